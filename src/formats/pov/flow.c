/* Directives: conditions and loops here, and the rest handed on. None touches a file but #include.
 */
#include "formats/pov/parser.h"

static bool is_directive(const pov_token *token, const char *name) {
    return token_is(token, POV_DIRECTIVE, name);
}

/* Passes over text up to the block's #end, or one of its own `directives`, and returns that. */
pov_token tn_pov_skip_to(pov_parser *pov, const char *directives) {
    pov_place start = cursor_of(pov)->place;
    for (uint32_t depth = 0;;) {
        pov_token token = tn_pov_raw(pov);
        if (token.kind == POV_END) {
            tn_pov_error(pov, start, "this directive has no #end");
            return token;
        }
        if (token.kind != POV_DIRECTIVE)
            continue;
        bool ends = is_directive(&token, "end");
        if (depth == 0 && (ends || tn_pov_is_among(&token, directives)))
            return token;
        depth += tn_pov_is_among(&token, "if ifdef ifndef while for switch macro ");
        depth -= ends;
    }
}

/* Returns how many there were. */
static int take_floats(pov_parser *pov, double *values, int least, int most) {
    int count = 0;
    tn_pov_expect(pov, '(');
    while (count < least || (count < most && !is_sign(tn_pov_peek(pov), ')'))) {
        pov_value value = tn_pov_argument(pov);
        values[count++] = term_of(&value, 0);
        tn_pov_accept(pov, ',');
    }
    tn_pov_expect(pov, ')');
    return count;
}

static bool is_zero(double value) {
    return fabs(value) <= 1e-10;
}

static bool take_condition(pov_parser *pov) {
    double value = 0;
    take_floats(pov, &value, 1, 1);
    if (isnan(value) && pov->unknown)
        tn_import_warn(pov->import,
                       "a condition needs '%s', which is not known, and counts as false",
                       pov->unknown);
    return !is_zero(value) && !isnan(value);
}

static void open_block(pov_parser *pov, pov_block block) {
    block.start = block.start.at ? block.start : *cursor_of(pov);
    tn_push(pov->arena, &pov->blocks, block);
}

static void run_if(pov_parser *pov, bool holds) {
    while (!holds) {
        pov_token next = tn_pov_skip_to(pov, "else elseif ");
        if (next.kind == POV_END || is_directive(&next, "end"))
            return;
        holds = is_directive(&next, "else") || take_condition(pov);
    }
    open_block(pov, (pov_block){.kind = POV_IF});
}

static bool take_case(pov_parser *pov, bool range, double value) {
    double limits[2] = {0};
    take_floats(pov, limits, 1 + range, 1 + range);
    return range ? value >= limits[0] && value <= limits[1] : is_zero(value - limits[0]);
}

/* Goes on to the first clause that holds. */
static void run_switch(pov_parser *pov, double value) {
    for (;;) {
        pov_token next = tn_pov_skip_to(pov, "case range else ");
        if (next.kind == POV_END || is_directive(&next, "end"))
            return;
        if (is_directive(&next, "else") || take_case(pov, is_directive(&next, "range"), value))
            break;
    }
    open_block(pov, (pov_block){.kind = POV_SWITCH});
}

static void run_while(pov_parser *pov) {
    pov_cursor start = *cursor_of(pov);
    if (take_condition(pov))
        open_block(pov, (pov_block){.kind = POV_WHILE, .start = start});
    else
        tn_pov_skip_to(pov, "");
}

/* Sets the counter, and says whether the body is to run. */
static bool count_to(pov_parser *pov, const pov_block *loop, double value) {
    *tn_pov_bind(pov, loop->counter, pov->frame_count - 1, NULL) = float_value(value);
    return (value - loop->last) * copysign(1, loop->step) <= 1e-10;
}

static void run_for(pov_parser *pov, pov_place place) {
    tn_pov_expect(pov, '(');
    pov_token name = tn_pov_raw(pov);
    double numbers[3] = {0, 0, 1};
    tn_pov_expect(pov, ',');
    for (int i = 0; i < 3 && (i < 2 || !is_sign(tn_pov_peek(pov), ')')); i++) {
        numbers[i] = tn_pov_float(pov);
        tn_pov_accept(pov, ',');
    }
    tn_pov_expect(pov, ')');
    if (name.kind != POV_NAME || is_zero(numbers[2]))
        tn_pov_error(pov, place, "#for needs a name, and a step that is not 0");
    pov_block loop = {POV_FOR, .counter = tn_pov_symbol(pov, name.text, (size_t)name.length),
                      .last = numbers[1], .step = numbers[2]};
    if (count_to(pov, &loop, numbers[0]))
        open_block(pov, loop);
    else
        tn_pov_skip_to(pov, "");
}

static void run_end(pov_parser *pov) {
    pov_block block = pov->blocks.items[--pov->blocks.count];
    if (block.kind == POV_WHILE) {
        *cursor_of(pov) = block.start;
        run_while(pov);
    } else if (block.kind == POV_FOR) {
        const pov_value *counter = tn_pov_value_of(block.counter);
        if (counter && count_to(pov, &block, term_of(counter, 0) + block.step)) {
            *cursor_of(pov) = block.start;
            pov->blocks.count++;
        }
    }
}

/* Leaves the nearest loop or switch, or failing those the macro. */
static void run_break(pov_parser *pov) {
    const pov_frame *frame = &pov->frames[pov->frame_count - 1];
    while (pov->blocks.count > frame->first_block) {
        tn_pov_skip_to(pov, "");
        if (pov->blocks.items[--pov->blocks.count].kind != POV_IF)
            return;
    }
    cursor_of(pov)->at = cursor_of(pov)->end;
}

/* These are met only at the end of a clause that ran. */
static void run_closer(pov_parser *pov, const pov_token *token) {
    if (pov->blocks.count == pov->frames[pov->frame_count - 1].first_block) {
        tn_pov_error(pov, token->place, "this #%.*s belongs to nothing", token->length,
                     token->text);
    } else if (is_directive(token, "end")) {
        run_end(pov);
    } else if (tn_pov_is_among(token, "case range ")) {
        take_case(pov, is_directive(token, "range"), 0);
    } else {
        tn_pov_skip_to(pov, "");
        pov->blocks.count--;
    }
}

static void pass_over_file_directive(pov_parser *pov, const pov_token *token) {
    tn_import_warn(pov->import, "#%.*s is never carried out", token->length, token->text);
    tn_pov_skip(pov);
    if (is_directive(token, "fopen")) {
        tn_pov_text(pov);
        tn_pov_take(pov);
    }
}

static void run_other(pov_parser *pov, const pov_token *token) {
    if (is_directive(token, "undef")) {
        pov_token name = tn_pov_raw(pov);
        pov_value *value = tn_pov_lookup(pov, &name);
        if (value)
            value->kind = POV_NOTHING;
    } else if (is_directive(token, "version")) {
        pov->declaring = pov->frame_count;
        if (tn_pov_accept_word(pov, "unofficial"))
            tn_pov_take(pov);
        tn_pov_set_version(pov, tn_pov_float(pov));
        tn_pov_end_statement(pov);
    } else if (is_directive(token, "default")) {
        tn_pov_take_default(pov);
    } else if (is_directive(token, "error")) {
        const char *text = tn_pov_text(pov);
        tn_pov_error(pov, token->place, "#error: %s", text);
    } else if (tn_pov_is_among(token, "debug warning render statistics ")) {
        tn_pov_text(pov);
    } else if (tn_pov_is_among(token, "fopen fclose read write ")) {
        pass_over_file_directive(pov, token);
    } else if (token->length) {
        tn_pov_error(pov, token->place, "#%.*s is not a directive", token->length, token->text);
    }
}

void tn_pov_directive(pov_parser *pov, const pov_token *directive) {
    double value = 0;
    if (tn_pov_is_among(directive, "local declare "))
        tn_pov_declare(pov, is_directive(directive, "local"));
    else if (tn_pov_is_among(directive, "end else elseif case range "))
        run_closer(pov, directive);
    else if (is_directive(directive, "if"))
        run_if(pov, take_condition(pov));
    else if (tn_pov_is_among(directive, "ifdef ifndef "))
        run_if(pov, tn_pov_is_defined(pov) == is_directive(directive, "ifdef"));
    else if (is_directive(directive, "while"))
        run_while(pov);
    else if (is_directive(directive, "for"))
        run_for(pov, directive->place);
    else if (is_directive(directive, "switch") && take_floats(pov, &value, 1, 1))
        run_switch(pov, value);
    else if (is_directive(directive, "break"))
        run_break(pov);
    else if (is_directive(directive, "macro"))
        tn_pov_define_macro(pov);
    else if (is_directive(directive, "include"))
        tn_pov_include(pov, directive->place);
    else
        run_other(pov, directive);
}
