/* Floats, vectors, colours and strings. Operators work term by term. */
#include "formats/pov/parser.h"

#include "image/srgb.h"

#include <string.h>

#define COLOR_FORMS "rgb rgbf rgbt rgbft srgb srgbf srgbt srgbft "
#define COLOR_TERMS "red green blue filter transmit "

enum {
    LOGIC,
    COMPARISON,
    SUM,
    PRODUCT,
    FACTOR
};

static pov_value take_level(pov_parser *pov, int level);

pov_value tn_pov_unknown(pov_parser *pov, const pov_token *name) {
    pov->unknown = tn_pov_symbol(pov, name->text, (size_t)name->length)->name;
    return float_value(NAN);
}

static pov_value need_number(pov_parser *pov, pov_value value, pov_place place) {
    if (value.kind == POV_VECTOR)
        return value;
    if (!pov->in_texture)
        tn_pov_error(pov, place, "a number or a vector should be here");
    return float_value(NAN);
}

/* Within brackets, a directive does not end a #declare. */
static pov_value take_enclosed(pov_parser *pov, int level) {
    uint32_t declaring = pov->declaring;
    pov->declaring = 0;
    pov_value value = take_level(pov, level);
    if (level == LOGIC && tn_pov_accept(pov, '?')) {
        pov_value chosen = tn_pov_descend(pov) ? take_enclosed(pov, LOGIC) : value;
        tn_pov_expect(pov, ':');
        pov_value other = pov->import->failed ? value : take_enclosed(pov, LOGIC);
        pov->nesting--;
        value = isnan(term_of(&value, 0)) ? value : term_of(&value, 0) != 0 ? chosen : other;
    }
    pov->declaring = declaring;
    return value;
}

pov_value tn_pov_argument(pov_parser *pov) {
    return take_enclosed(pov, LOGIC);
}

static pov_value take_vector(pov_parser *pov, pov_place place) {
    pov_value vector = {.kind = POV_VECTOR};
    while (tn_pov_inside(pov, '>')) {
        pov_value term = need_number(pov, take_enclosed(pov, SUM), place);
        if (vector.size == POV_MAX_TERMS || term.size != 1)
            tn_pov_error(pov, place, "a vector is made of 2 to %d numbers", POV_MAX_TERMS);
        else
            vector.terms[vector.size++] = term.terms[0];
        tn_pov_accept(pov, ',');
    }
    vector.size = TN_MAX(vector.size, 2);
    return vector;
}

pov_value *tn_pov_reference(pov_parser *pov) {
    pov_value *value = tn_pov_lookup(pov, tn_pov_peek(pov));
    if (!value)
        return NULL;
    pov_token name = tn_pov_take(pov);
    while (value->kind == POV_ARRAY && tn_pov_next_char(cursor_of(pov)) == '[') {
        pov_value array = *value;
        tn_pov_expect(pov, '[');
        pov_value subscript = take_enclosed(pov, SUM);
        double index = term_of(&subscript, 0) + 1e-8;
        tn_pov_expect(pov, ']');
        if (!(index >= 0 && index < array.size)) {
            tn_pov_error(pov, name.place, "%.*s has no item %.0f; it has %u", name.length,
                         name.text, index, array.size);
            break;
        }
        value = &array.items[(uint32_t)index];
    }
    return value;
}

/* Which term a word such as `y`, `v` or `green` picks, or POV_MAX_TERMS. */
static uint32_t term_named(const pov_token *word) {
    static const char *const names[POV_MAX_TERMS] = {"x u red ", "y v green ", "z blue ",
                                                     "t filter ", "transmit "};
    uint32_t term = 0;
    while (term < POV_MAX_TERMS && !tn_pov_is_among(word, names[term]))
        term++;
    return term;
}

static pov_value as_color(const pov_value *value) {
    pov_value color = {POV_VECTOR, .size = POV_MAX_TERMS};
    for (uint32_t term = 0; term < POV_MAX_TERMS; term++)
        color.terms[term] = term_of(value, term);
    return color;
}

static double from_srgb(double term, double gamma) {
    double linear = tn_srgb_to_linear((float)term);
    return gamma == POV_SRGB ? term : gamma > 0 && linear > 0 ? pow(linear, 1 / gamma) : linear;
}

/* The letters of the word say which terms follow it. */
static pov_value take_color(pov_parser *pov, const pov_token *form) {
    bool coded = *form->text == 's';
    pov_value given = take_level(pov, SUM), color = {POV_VECTOR, .size = POV_MAX_TERMS};
    for (int i = coded; i < form->length; i++) {
        double term = term_of(&given, (uint32_t)(i - coded));
        size_t place = strcspn("rgbft", (char[]){form->text[i], '\0'});
        color.terms[place] = coded && place < 3 ? from_srgb(term, pov->gamma) : term;
    }
    return color;
}

bool tn_pov_at_color(pov_parser *pov) {
    const pov_token *next = tn_pov_peek(pov);
    const pov_value *value = tn_pov_lookup(pov, next);
    return value ? value->kind == POV_VECTOR && value->size == POV_MAX_TERMS
                 : tn_pov_is_among(next, "color colour " COLOR_FORMS COLOR_TERMS);
}

bool tn_pov_at_value(pov_parser *pov) {
    const pov_token *next = tn_pov_peek(pov);
    return next->kind == POV_NUMBER || tn_pov_lookup(pov, next) || tn_pov_at_color(pov) ||
           is_sign(next, '<') || is_sign(next, '(') || is_sign(next, '-');
}

static pov_value take_named(pov_parser *pov) {
    pov_token name = *tn_pov_peek(pov);
    const pov_value *known = tn_pov_reference(pov);
    if (known && known->kind == POV_NOTHING)
        tn_pov_error(pov, name.place, "this item of %.*s was never set", name.length, name.text);
    if (known && (known->kind != POV_OTHER || tn_pov_next_char(cursor_of(pov)) != '('))
        return *known;
    if (!known && tn_pov_is_among(&name, COLOR_TERMS))
        return (pov_value){POV_VECTOR, .size = POV_MAX_TERMS};
    pov_value value;
    if (!known) {
        tn_pov_take(pov);
        if (tn_pov_is_among(&name, "color colour ")) {
            value = take_level(pov, SUM);
            return as_color(&value);
        }
        if (tn_pov_is_among(&name, COLOR_FORMS))
            return take_color(pov, &name);
        if (tn_pov_call(pov, &name, &value))
            return value;
        if (!pov->in_texture && !pov->lacks_library && !pov->import->failed) {
            pov->needs_context = true;
            tn_pov_error(pov, name.place, "'%.*s' is not declared", name.length, name.text);
        }
    }
    if (tn_pov_next_char(cursor_of(pov)) == '(')
        tn_pov_skip(pov);
    return tn_pov_unknown(pov, &name);
}

static pov_value take_primary(pov_parser *pov) {
    pov_token token = *tn_pov_peek(pov);
    if (token.kind == POV_NAME)
        return take_named(pov);
    if (token.kind != POV_NUMBER && token.kind != POV_STRING &&
        (token.kind != POV_SIGN || token.length > 1 || !strchr("<(-+!", *token.text))) {
        tn_pov_expected(pov, "a value");
        return float_value(0);
    }
    tn_pov_take(pov);
    if (token.kind == POV_NUMBER)
        return float_value(token.number);
    if (token.kind == POV_STRING)
        return (pov_value){POV_TEXT, .text = tn_pov_unquote(pov->arena, &token)};
    if (*token.text == '<')
        return take_vector(pov, token.place);
    if (*token.text == '(') {
        pov_value value = tn_pov_argument(pov);
        tn_pov_expect(pov, ')');
        return value;
    }
    pov_value value = need_number(pov, take_level(pov, FACTOR), token.place);
    for (uint32_t i = 0; i < value.size && *token.text != '+'; i++)
        value.terms[i] = *token.text == '-' ? -value.terms[i] : fabs(value.terms[i]) <= 1e-10;
    return value;
}

static pov_value take_factor(pov_parser *pov) {
    pov_value value = tn_pov_descend(pov) ? take_primary(pov) : float_value(0);
    pov->nesting--;
    while (value.kind == POV_VECTOR && is_sign(tn_pov_peek_after(pov), '.')) {
        tn_pov_take(pov);
        if (term_named(tn_pov_peek(pov)) == POV_MAX_TERMS &&
            !tn_pov_is_among(&pov->token, "gray grey "))
            tn_pov_expected(pov, "the name of a term");
        uint32_t term = term_named(&pov->token);
        tn_pov_take(pov);
        value =
            float_value(term < POV_MAX_TERMS ? term_of(&value, term)
                                             : tn_dot(xyz_of(&value), tn_d3(0.297, 0.589, 0.114)));
    }
    return value;
}

static double operate(const pov_token *sign, double a, double b) {
    const double slack = 1e-10;
    bool same = fabs(a - b) <= slack, or_equal = sign->length == 2;
    if (isnan(a) || isnan(b))
        return NAN;
    switch (*sign->text) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return a / b;
    case '<': return a < b || (or_equal && same);
    case '>': return a > b || (or_equal && same);
    case '=': return same;
    case '!': return !same;
    case '&': return fabs(a) > slack && fabs(b) > slack;
    default: return fabs(a) > slack || fabs(b) > slack;
    }
}

static pov_value combine(pov_parser *pov, const pov_token *sign, pov_value a, pov_value b,
                         int level) {
    if (level == COMPARISON && a.kind == POV_TEXT && b.kind == POV_TEXT)
        return float_value(operate(sign, (double)strcmp(a.text, b.text), 0));
    a = need_number(pov, a, sign->place);
    b = need_number(pov, b, sign->place);
    pov_value result = {POV_VECTOR, .size = TN_MAX(a.size, b.size)};
    for (uint32_t i = 0; i < result.size; i++)
        result.terms[i] = operate(sign, term_of(&a, i), term_of(&b, i));
    return result;
}

/* Nothing follows a string outside brackets, and looking for more would read past an #include. */
static pov_value take_level(pov_parser *pov, int level) {
    static const char *const signs[] = {"&|", "<>=!", "+-", "*/"};
    if (level == FACTOR)
        return take_factor(pov);
    pov_value value = take_level(pov, level + 1);
    while (value.kind == POV_VECTOR || level < SUM) {
        const pov_token *next = tn_pov_peek_after(pov);
        if (next->kind != POV_SIGN || !strchr(signs[level], *next->text))
            break;
        pov_token sign = tn_pov_take(pov);
        value = combine(pov, &sign, value, take_level(pov, level + 1), level);
    }
    return value;
}

pov_value tn_pov_expression(pov_parser *pov) {
    pov_value value = take_level(pov, SUM);
    while (value.kind == POV_VECTOR && value.size == POV_MAX_TERMS &&
           tn_pov_is_among(tn_pov_peek_after(pov), COLOR_TERMS)) {
        pov_token word = tn_pov_take(pov);
        pov_value term = take_level(pov, SUM);
        value.terms[term_named(&word) % POV_MAX_TERMS] = term_of(&term, 0);
    }
    return value;
}

tn_dvec3 tn_pov_vector(pov_parser *pov) {
    pov_place place = tn_pov_peek(pov)->place;
    pov_value value = need_number(pov, tn_pov_expression(pov), place);
    return xyz_of(&value);
}

double tn_pov_float(pov_parser *pov) {
    return tn_pov_vector(pov).x;
}

const char *tn_pov_text(pov_parser *pov) {
    pov_place place = tn_pov_peek(pov)->place;
    pov_value value = take_factor(pov);
    if (value.kind != POV_TEXT && !isnan(term_of(&value, 0)))
        tn_pov_error(pov, place, "a string should be here");
    return value.kind == POV_TEXT ? value.text : "";
}
