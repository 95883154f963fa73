/* The stream of tokens, with directives carried out and macros expanded. */
#include "formats/pov/parser.h"

#include "base/context.h"

void tn_pov_error(pov_parser *pov, pov_place place, const char *format, ...) {
    tn_import *import = pov->import;
    if (import->failed)
        return;
    tn_buffer text = {.arena = pov->arena};
    va_list arguments;
    va_start(arguments, format);
    tn_vappendf(&text, format, arguments);
    va_end(arguments);
    for (const pov_place *from = place.from; from; from = from->from)
        tn_appendf(&text, "%s %s:%u%s", from == place.from ? " (included from" : ", from",
                   from->file, from->line, from->from ? "" : ")");
    import->within = place.file;
    import->line = place.line;
    tn_import_error(import, "%s", tn_buffer_text(&text));
}

void tn_pov_expected(pov_parser *pov, const char *what) {
    const pov_token *token = tn_pov_peek(pov);
    if (token->kind == POV_END)
        tn_pov_error(pov, token->place, "the file ends where %s should be", what);
    else
        tn_pov_error(pov, token->place, "found '%.*s' where %s should be",
                     TN_MIN(token->length, 60), token->text, what);
}

bool tn_pov_reach_limit(pov_parser *pov, const char *things, int limit) {
    if (!pov->import->failed) {
        tn_pov_error(pov, cursor_of(pov)->place, "over the limit of %d %s", limit, things);
        pov->import->error->kind = TN_ERROR_LIMIT;
    }
    return false;
}

bool tn_pov_spend(pov_parser *pov, uint64_t steps) {
    tn_checkpoint(tn_context_of(pov->arena));
    pov->steps_left -= (int64_t)TN_MIN(steps, UINT32_MAX);
    return (pov->steps_left >= 0 ||
            tn_pov_reach_limit(pov, "steps; does a loop never end?", POV_MAX_STEPS)) &&
           !pov->import->failed;
}

bool tn_pov_descend(pov_parser *pov) {
    return (++pov->nesting <= POV_MAX_NESTING ||
            tn_pov_reach_limit(pov, "levels of nesting", POV_MAX_NESTING)) &&
           !pov->import->failed;
}

pov_frame *tn_pov_push_frame(pov_parser *pov, pov_cursor cursor, bool is_file) {
    if (pov->frame_count == POV_MAX_NESTING) {
        tn_pov_reach_limit(pov, "macros within macros", POV_MAX_NESTING);
        return NULL;
    }
    pov->frames[pov->frame_count] = (pov_frame){cursor, is_file, pov->blocks.count, NULL};
    return &pov->frames[pov->frame_count++];
}

pov_token tn_pov_raw(pov_parser *pov) {
    pov_cursor *cursor = cursor_of(pov);
    const char *start = cursor->at;
    pov_token token = tn_pov_lex(cursor);
    if (token.kind == POV_FAULT)
        tn_pov_error(pov, token.place, "%s", token.text);
    if (!tn_pov_spend(pov, 1 + (uint64_t)(cursor->at - start) / POV_BYTES_TO_A_STEP))
        token.kind = POV_END;
    return token;
}

/* The outermost frame stays, since it holds what #declare made. */
static bool leave_frame(pov_parser *pov) {
    pov_frame *frame = &pov->frames[pov->frame_count - 1];
    if (pov->blocks.count > frame->first_block)
        tn_pov_error(pov, tn_last(&pov->blocks)->start.place, "this directive has no #end");
    if (pov->frame_count == 1 || pov->import->failed)
        return false;
    tn_pov_unbind_frame(pov, frame);
    pov->frame_count--;
    return true;
}

/* Acts on a directive, a macro's name or the end of a frame. False for any other token. */
static bool act_on(pov_parser *pov, const pov_token *token) {
    if (token->kind == POV_END)
        return leave_frame(pov);
    const pov_value *value = tn_pov_lookup(pov, token);
    if (token->kind != POV_DIRECTIVE && !(value && value->kind == POV_MACRO))
        return false;
    uint32_t declaring = pov->declaring;
    pov->declaring = 0;
    if (tn_pov_descend(pov)) {
        if (value)
            tn_pov_call_macro(pov, value->macro, token->place);
        else
            tn_pov_directive(pov, token);
    }
    pov->nesting--;
    pov->declaring = declaring;
    return true;
}

static bool would_act(pov_parser *pov) {
    tn_pov_skip_space(cursor_of(pov));
    pov_cursor ahead = *cursor_of(pov);
    pov_token next = tn_pov_lex(&ahead);
    const pov_value *value = tn_pov_lookup(pov, &next);
    return next.kind == POV_END || next.kind == POV_DIRECTIVE ||
           (value && value->kind == POV_MACRO);
}

static const pov_token *peek(pov_parser *pov, uint32_t declaring) {
    static const pov_token none = {POV_END, .text = ""};
    while (!pov->has_token) {
        if (pov->frame_count <= declaring && would_act(pov))
            return &none;
        pov_token token = tn_pov_raw(pov);
        if (!act_on(pov, &token)) {
            pov->token = token;
            pov->has_token = true;
        }
    }
    if (pov->import->failed)
        pov->token.kind = POV_END;
    return &pov->token;
}

const pov_token *tn_pov_peek(pov_parser *pov) {
    return peek(pov, 0);
}

const pov_token *tn_pov_peek_after(pov_parser *pov) {
    return peek(pov, pov->declaring);
}

pov_token tn_pov_take(pov_parser *pov) {
    pov_token token = *tn_pov_peek(pov);
    pov->has_token = false;
    return token;
}

bool tn_pov_accept(pov_parser *pov, char sign) {
    bool found = is_sign(tn_pov_peek(pov), sign);
    pov->has_token = !found;
    return found;
}

bool tn_pov_accept_word(pov_parser *pov, const char *word) {
    bool found = is_word(tn_pov_peek(pov), word);
    pov->has_token = !found;
    return found;
}

void tn_pov_expect(pov_parser *pov, char sign) {
    if (!tn_pov_accept(pov, sign))
        tn_pov_expected(pov, (char[]){'\'', sign, '\'', '\0'});
}

bool tn_pov_inside(pov_parser *pov, char closer) {
    if (tn_pov_peek(pov)->kind != POV_END)
        return !tn_pov_accept(pov, closer);
    tn_pov_expect(pov, closer);
    return false;
}

void tn_pov_skip(pov_parser *pov) {
    pov_token opener = tn_pov_take(pov);
    char closer = (char)(is_sign(&opener, '{') ? '}' : is_sign(&opener, '(') ? ')' : 0);
    for (uint32_t depth = closer != 0; depth;) {
        pov_token token = tn_pov_take(pov);
        if (token.kind == POV_END) {
            tn_pov_error(pov, opener.place, "this '%c' is never closed", *opener.text);
            return;
        }
        depth += is_sign(&token, *opener.text);
        depth -= is_sign(&token, closer);
    }
}
