/* CSS selectors: names, ids, classes, attributes, the plainer pseudo-classes, and combinators. */
#include "base/random.h"
#include "base/text.h"
#include "formats/curves/svg.h"

#include <string.h>

enum {
    MAX_CONDITIONS = 64,
    NAME_WEIGHT = 1,
    CLASS_WEIGHT = 1 << 8,
    ID_WEIGHT = 1 << 16
};

/* One test of an element, or a step to another. A selector is a chain of them, from right to left.
 */
struct svg_selector {
    /* 0 for a name, [ for an attribute, : for a pseudo-class, or one of the combinators " >+~" */
    char kind;
    char comparison; /* of an attribute: 0 if it need only be there, or one of "=~^$*" */
    const char *name, *value;
    const svg_selector *next;
};

uint64_t tn_svg_selector_key(char kind, const char *name, size_t length) {
    return tn_hash_pair((uint64_t)kind, tn_hash_bytes(name, length));
}

/* A backslash stands for the character after it. */
static const char *take_name(tn_arena *arena, const char **at, const char *ends) {
    tn_buffer name = {.arena = arena};
    for (; **at && !strchr(ends, **at); ++*at) {
        *at += **at == '\\' && (*at)[1];
        tn_append(&name, *at, 1);
    }
    return tn_buffer_text(&name);
}

static bool take_attribute(tn_arena *arena, const char **at, svg_selector *test) {
    *at += strspn(*at, SVG_SPACES);
    test->name = take_name(arena, at, SVG_SPACES "=~^$*|]");
    *at += strspn(*at, SVG_SPACES);
    if (**at && strchr("=~^$*", **at)) {
        test->comparison = **at;
        *at += 1 + (**at != '=' && (*at)[1] == '=');
        *at += strspn(*at, SVG_SPACES);
        bool quoted = **at == '"' || **at == '\'';
        const char *ends = !quoted ? SVG_SPACES "]" : **at == '"' ? "\"" : "'";
        *at += quoted;
        test->value = take_name(arena, at, ends);
        *at += quoted && **at;
        *at += strspn(*at, SVG_SPACES);
    }
    return **at == ']' && *(*at)++;
}

static bool is_known_pseudo_class(const char *name) {
    return tn_is_among(name, "root first-child last-child only-child hover active focus visited "
                             "target focus-visible focus-within");
}

static bool take_test(tn_arena *arena, const char **at, svg_selector *test,
                      svg_selector_info *info) {
    static const char ends[] = SVG_SPACES ".#[]:>+~*()|";
    char mark = (char)(strchr(".#[:", **at) ? *(*at)++ : 0);
    info->specificity += mark == '#' ? ID_WEIGHT : mark ? CLASS_WEIGHT : NAME_WEIGHT;
    *test = (svg_selector){.kind = (char)(mark == '.' || mark == '#' ? '[' : mark)};
    if (mark == '[')
        return take_attribute(arena, at, test);
    const char *name = test->name = take_name(arena, at, ends);
    if (mark == ':')
        return is_known_pseudo_class(name);
    if (mark)
        *test =
            (svg_selector){'[', mark == '#' ? '=' : '~', mark == '#' ? "id" : "class", name, NULL};
    info->key = tn_svg_selector_key(mark, name, strlen(name));
    return *name;
}

static char take_combinator(const char **at) {
    *at += strspn(*at, SVG_SPACES);
    char kind = (char)(**at && strchr(">+~", **at) ? *(*at)++ : ' ');
    *at += strspn(*at, SVG_SPACES);
    return kind;
}

const svg_selector *tn_svg_parse_selector(tn_arena *arena, const char *text,
                                          svg_selector_info *info) {
    const uint64_t any = tn_svg_selector_key('*', "", 0);
    const svg_selector *chain = tn_copy(arena, &(svg_selector){.kind = '*'}, 1);
    *info = (svg_selector_info){.key = any};
    for (int count = 0; *text; count++) {
        svg_selector test = {.kind = '*'};
        if (strchr(SVG_SPACES ">+~", *text)) {
            test.kind = take_combinator(&text);
            info->key = any;
        } else if (*text == '*') {
            text++;
        } else if (!take_test(arena, &text, &test, info)) {
            return NULL;
        }
        if (count == MAX_CONDITIONS)
            return NULL;
        test.next = chain;
        chain = tn_copy(arena, &test, 1);
    }
    return chain;
}

static bool has_attribute(const svg_selector *test, const svg_element *element) {
    const char *value = tn_svg_attribute(element, test->name);
    size_t length = strlen(value), wanted = test->value ? strlen(test->value) : 0;
    if (!test->value)
        return length > 0;
    switch (test->comparison) {
    case '=': return tn_equal(value, test->value);
    case '~': return tn_is_among(test->value, value);
    case '^': return strncmp(value, test->value, wanted) == 0;
    case '$': return length >= wanted && tn_equal(value + length - wanted, test->value);
    default: return strstr(value, test->value) != NULL;
    }
}

/* Nothing is hovered over, or has the focus. */
static bool is_in_pseudo_class(const char *name, const svg_element *element) {
    return (tn_equal(name, "root") && !element->parent) ||
           (tn_equal(name, "first-child") && !element->previous) ||
           (tn_equal(name, "last-child") && !element->next) ||
           (tn_equal(name, "only-child") && !element->previous && !element->next);
}

static bool passes(const svg_selector *test, const svg_element *element) {
    switch (test->kind) {
    case 0: return tn_equal(element->name, test->name);
    case '[': return has_attribute(test, element);
    case ':': return is_in_pseudo_class(test->name, element);
    default: return true;
    }
}

static bool relative_matches(const svg_selector *step, const svg_element *element,
                             uint64_t *allowance) {
    bool upward = step->kind == ' ' || step->kind == '>';
    bool repeats = step->kind == ' ' || step->kind == '~';
    while ((element = upward ? element->parent : element->previous) && *allowance) {
        if (tn_svg_matches(step->next, element, allowance))
            return true;
        if (!repeats)
            break;
    }
    return false;
}

bool tn_svg_matches(const svg_selector *selector, const svg_element *element, uint64_t *allowance) {
    if (*allowance == 0)
        return false;
    --*allowance;
    for (const svg_selector *test = selector; test; test = test->next) {
        if (test->kind && strchr(" >+~", test->kind))
            return relative_matches(test, element, allowance);
        if (!passes(test, element))
            return false;
    }
    return true;
}
