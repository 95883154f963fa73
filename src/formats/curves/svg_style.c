/* Style sheets, and the CSS cascade over them, the style attribute and presentation attributes. */
#include "base/text.h"
#include "formats/curves/svg.h"

#include <string.h>

enum {
    MATCH_ALLOWANCE = 30000000,
    MAX_NESTING = 8
};

static const char *const property_names[SVG_PROPERTY_COUNT] = {"display",
                                                               "opacity",
                                                               "clip-path",
                                                               "mask",
                                                               "overflow",
                                                               "transform",
                                                               "transform-origin",
                                                               "transform-box",
                                                               "translate",
                                                               "rotate",
                                                               "scale",
                                                               "d",
                                                               "x",
                                                               "y",
                                                               "width",
                                                               "height",
                                                               "cx",
                                                               "cy",
                                                               "r",
                                                               "rx",
                                                               "ry",
                                                               "visibility",
                                                               "fill",
                                                               "fill-opacity",
                                                               "stroke",
                                                               "stroke-opacity",
                                                               "stroke-width"};

typedef struct declaration {
    svg_property property;
    bool important;
    const char *value;
} declaration;

typedef TN_LIST(declaration) declarations;

typedef struct rule {
    const svg_selector *selector;
    uint32_t specificity;
    declarations block;
    uint32_t next; /* with the same key, or TN_NONE */
} rule;

struct svg_styles {
    const tn_sketch *sketch;
    TN_LIST(rule) rules;
    tn_map by_key; /* the last rule with each */
    uint64_t allowance;
};

static char *trimmed(tn_arena *arena, const char *start, const char *end) {
    while (start < end && strchr(SVG_SPACES, *start))
        start++;
    while (end > start && strchr(SVG_SPACES, end[-1]))
        end--;
    return tn_substring(arena, start, (size_t)(end - start));
}

static const char *without_comments(tn_arena *arena, const char *css) {
    char *bare = tn_string(arena, css);
    for (char *at = bare; (at = strstr(at, "/*"));) {
        char *end = strstr(at + 2, "*/");
        size_t length = end ? (size_t)(end + 2 - at) : strlen(at);
        at = (char *)memset(at, ' ', length) + length;
    }
    return bare;
}

/* The first of the `marks` that is outside quotes and brackets, or the end of the text. */
static const char *find_mark(const char *at, const char *marks) {
    for (size_t depth = 0; *at && (depth || !strchr(marks, *at)); at++) {
        const char *closing = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
        if (closing)
            at = closing;
        else if (strchr("([{", *at))
            depth++;
        else if (depth && strchr(")]}", *at))
            depth--;
    }
    return at;
}

/* A browser drops a transform that it cannot read, such as one with no units. */
static bool is_valid(const tn_sketch *sketch, svg_property property, const char *value) {
    bool hides = property == SVG_DISPLAY || property == SVG_VISIBILITY || property == SVG_OPACITY;
    bool valid = property == SVG_TRANSFORM
                     ? tn_svg_transform(value, true, tn_d2(1, 1), &TN_IDENTITY)
                     : *value && !(hides && strstr(value, "var("));
    if (!valid && *value)
        tn_sketch_note(sketch, "the style '%s: %.60s' is not followed", property_names[property],
                       value);
    return valid;
}

static declarations parse_block(const tn_sketch *sketch, const char *text) {
    tn_arena *arena = sketch->arena;
    declarations block = {0};
    for (const char *end; *text; text = end + (*end != '\0')) {
        end = find_mark(text, ";");
        const char *colon = memchr(text, ':', (size_t)(end - text));
        const char *name = trimmed(arena, text, colon ? colon : text);
        for (svg_property property = 0; colon && property < SVG_PROPERTY_COUNT; property++) {
            if (!tn_equal_any_case(name, property_names[property]))
                continue;
            const char *bang = memchr(colon, '!', (size_t)(end - colon));
            const char *value = trimmed(arena, colon + 1, bang ? bang : end);
            if (is_valid(sketch, property, value))
                tn_push(arena, &block, (declaration){property, bang != NULL, value});
        }
    }
    return block;
}

static void add_rules(svg_styles *styles, const char *selectors, declarations block) {
    tn_arena *arena = styles->sketch->arena;
    for (const char *end; block.count && *selectors; selectors = end + (*end != '\0')) {
        end = find_mark(selectors, ",");
        const char *text = trimmed(arena, selectors, end);
        svg_selector_info info;
        const svg_selector *selector = *text ? tn_svg_parse_selector(arena, text, &info) : NULL;
        if (!selector) {
            tn_sketch_note(styles->sketch, "the style rule for '%.60s' is not followed", text);
            continue;
        }
        uint32_t *last = tn_map_slot(&styles->by_key, info.key);
        tn_push(arena, &styles->rules, (rule){selector, info.specificity, block, *last});
        *last = styles->rules.count - 1;
    }
}

static void parse_sheet(svg_styles *styles, const char *css, int depth) {
    tn_arena *arena = styles->sketch->arena;
    while (*css) {
        const char *open = find_mark(css, "{;"), *prelude = trimmed(arena, css, open);
        const char *close = *open == '{' ? find_mark(open + 1, "}") : open;
        const char *body = trimmed(arena, open + (*open == '{'), close);
        css = close + (*close != '\0');
        bool on_screen = tn_equal(prelude, "@media screen") || tn_equal(prelude, "@media all");
        if (*prelude != '@')
            add_rules(styles, prelude, parse_block(styles->sketch, body));
        else if (on_screen && depth < MAX_NESTING)
            parse_sheet(styles, body, depth + 1);
        else if (!strstr(prelude, "font") && !strstr(prelude, "print") &&
                 !strstr(prelude, "@charset") && !strstr(prelude, "@namespace"))
            tn_sketch_note(styles->sketch, "the style rule '%.60s' is not followed", prelude);
    }
}

svg_styles *tn_svg_styles(const tn_sketch *sketch, const svg_document *document) {
    svg_styles *styles = tn_new(sketch->arena, svg_styles, 1);
    *styles =
        (svg_styles){sketch, .by_key = tn_map_new(sketch->arena, 16), .allowance = MATCH_ALLOWANCE};
    parse_sheet(styles, without_comments(sketch->arena, tn_buffer_text(&document->css)), 0);
    if (document->has_outside_css)
        tn_sketch_note(sketch, "the style sheet that it links to is not read");
    return styles;
}

/* For each property, the value that wins so far, and its rank. */
typedef struct contest {
    const char **values;
    uint64_t ranks[SVG_PROPERTY_COUNT];
} contest;

/* Importance outranks specificity, which outranks order. */
static void enter(contest *best, declarations block, uint32_t specificity, uint32_t order) {
    for (const declaration *at = block.items; at < block.items + block.count; at++) {
        uint64_t rank = (uint64_t)at->important << 63 | (uint64_t)specificity << 32 | order;
        if (rank >= best->ranks[at->property]) {
            best->ranks[at->property] = rank;
            best->values[at->property] = at->value;
        }
    }
}

static void enter_rules(svg_styles *styles, const svg_element *element, uint64_t key,
                        contest *best) {
    for (uint32_t i = tn_map_get(&styles->by_key, key); i != TN_NONE && styles->allowance;
         i = styles->rules.items[i].next) {
        const rule *at = &styles->rules.items[i];
        if (tn_svg_matches(at->selector, element, &styles->allowance))
            enter(best, at->block, at->specificity, i);
    }
}

bool tn_svg_cascade(svg_styles *styles, svg_element *element) {
    const uint32_t inline_specificity = 1U << 30;
    tn_arena *arena = styles->sketch->arena;
    if (element->style)
        return true;
    contest best = {.values = element->style = tn_new(arena, const char *, SVG_PROPERTY_COUNT)};
    for (svg_property property = 0; property < SVG_PROPERTY_COUNT; property++) {
        bool css_only = property >= SVG_TRANSFORM_BOX && property <= SVG_SCALE;
        best.values[property] = css_only ? "" : tn_svg_attribute(element, property_names[property]);
    }
    const char *id = tn_svg_attribute(element, "id"), *own = tn_svg_attribute(element, "style");
    enter_rules(styles, element, tn_svg_selector_key('*', "", 0), &best);
    enter_rules(styles, element, tn_svg_selector_key(0, element->name, strlen(element->name)),
                &best);
    enter_rules(styles, element, tn_svg_selector_key('#', id, strlen(id)), &best);
    for (const char *at = tn_svg_attribute(element, "class"); *(at += strspn(at, SVG_SPACES));) {
        size_t length = strcspn(at, SVG_SPACES);
        enter_rules(styles, element, tn_svg_selector_key('.', at, length), &best);
        at += length;
    }
    if (*own)
        enter(&best, parse_block(styles->sketch, without_comments(arena, own)), inline_specificity,
              0);
    return styles->allowance > 0;
}
