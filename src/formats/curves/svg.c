/* The outlines of the shapes that a browser would draw, at their printed size. The page's lower
 * left corner is the origin. */
#include "formats/curves/svg.h"

#include "base/context.h"
#include "base/text.h"

#include <string.h>

enum {
    MAX_DEPTH = 200,
    MAX_VISITS = 4000000, /* to elements, counting each clone's */
    BYTES_IN_A_VISIT = 64 /* a long path costs as much as many elements */
};

#define EVERYWHERE ((tn_box){{-INFINITY, -INFINITY, -1}, {INFINITY, INFINITY, 1}})
#define EDGE_SHARE 1e-3 /* of the page: what is no further off it is on it */

typedef struct reading {
    tn_sketch *sketch;
    svg_document document;
    svg_styles *styles;
    tn_box page;
    uint32_t visits;
    uint32_t unpainted, outside, overhanging; /* shapes, and curves */
    tn_indices backdrops;                     /* among the curves */
    tn_error *error;
} reading;

/* What an element gets from those above it, and hands on. */
typedef struct scope {
    const struct scope *outer;
    const svg_element *element;
    int depth;
    tn_transform to_metres;
    tn_dvec2 viewport; /* in user units */
    tn_box window;     /* in metres: what lies outside it is clipped away */
    bool loose_window; /* the clip is only somewhere within it */
    bool wanted;       /* it is on a layer that is to be read */
    bool measuring;    /* only its extent is wanted, painted or not */
    const char *inherited[SVG_PROPERTY_COUNT - SVG_VISIBILITY];
} scope;

static bool draw_element(reading *job, svg_element *element, const scope *outer);
static bool draw_content(reading *job, svg_element *element, scope *own);

static const char *inherited(const scope *own, svg_property property) {
    return own->inherited[property - SVG_VISIBILITY];
}

static bool is_zero(const char *value) {
    return tn_svg_length(value, 1, 1) <= 0;
}

/* As in "transparent", "rgba(0, 0, 0, 0)", "rgb(0 0 0 / 0%)" and "#ffffff00". */
static bool is_clear(const char *paint) {
    size_t length = strlen(paint), commas = 0;
    if (*paint == '#')
        return (length == 5 && paint[4] == '0') || (length == 9 && tn_equal(paint + 7, "00"));
    for (const char *at = paint; *at && strncmp(paint, "url(", 4) != 0; at++)
        if (*at == '/' || (*at == ',' && ++commas == 3))
            return is_zero(at + 1);
    return tn_equal_any_case(paint, "none") || tn_equal_any_case(paint, "transparent");
}

static bool is_stroked(const scope *own) {
    return !is_clear(inherited(own, SVG_STROKE)) && !is_zero(inherited(own, SVG_STROKE_OPACITY)) &&
           !is_zero(inherited(own, SVG_STROKE_WIDTH));
}

static bool is_painted(const scope *own) {
    return is_stroked(own) ||
           (!is_clear(inherited(own, SVG_FILL)) && !is_zero(inherited(own, SVG_FILL_OPACITY)));
}

static tn_box bounds_of(const tn_curve *curves, uint32_t count) {
    tn_box bounds = TN_EMPTY_BOX;
    for (const tn_curve *curve = curves; curve < curves + count; curve++)
        for (uint32_t i = 0; i < curve->count; i++)
            bounds = tn_box_with(bounds, curve->points[i]);
    return bounds;
}

static bool box_holds(tn_box outer, tn_box inner) {
    return tn_box_distance2(outer, inner.low) == 0 && tn_box_distance2(outer, inner.high) == 0;
}

static bool is_backdrop(const reading *job, const scope *own, const tn_curve *curve) {
    double edge = 10 * EDGE_SHARE * tn_box_diagonal(job->page);
    return !job->sketch->options->keep_backdrop && !is_stroked(own) && curve->closed &&
           curve->count == 4 && isfinite(edge) &&
           box_holds(tn_box_padded(bounds_of(curve, 1), edge), job->page);
}

/* Of the curves from `first` on, drops those that are wholly clipped away. */
static void cull(reading *job, const scope *own, uint32_t first) {
    tn_curves *curves = &job->sketch->curves;
    double edge = EDGE_SHARE * tn_box_diagonal(own->window);
    tn_box window = tn_box_padded(own->window, isfinite(edge) ? edge : 0);
    uint32_t kept = first;
    for (const tn_curve *curve = curves->items + first; curve < curves->items + curves->count;
         curve++) {
        tn_box bounds = bounds_of(curve, 1);
        if (tn_box_is_empty(window) || !tn_boxes_overlap(window, bounds)) {
            job->outside++;
            continue;
        }
        if (is_backdrop(job, own, curve))
            tn_push(job->sketch->arena, &job->backdrops, kept);
        else
            job->overhanging += own->loose_window || !box_holds(window, bounds);
        curves->items[kept++] = *curve;
    }
    curves->count = kept;
}

static bool draw_shape(reading *job, const svg_element *element, const scope *own) {
    tn_sketch *sketch = job->sketch;
    const char *visibility = inherited(own, SVG_VISIBILITY);
    if (!own->measuring && (!own->wanted || tn_equal_any_case(visibility, "hidden") ||
                            tn_equal_any_case(visibility, "collapse")))
        return true;
    if (!own->measuring && !is_painted(own)) {
        job->unpainted++;
        return true;
    }
    const char *data = tn_svg_path_data(sketch->arena, element, own->viewport);
    job->visits += (uint32_t)(strlen(data) / BYTES_IN_A_VISIT);
    uint32_t first = sketch->curves.count;
    const char *fault = tn_draw_svg_path(sketch, data, &own->to_metres);
    if (fault)
        return tn_fail(job->error, TN_ERROR_INPUT, "%s:%u: cannot read the <%s> at '%.20s'",
                       sketch->path, element->line, element->name, fault);
    if (!own->measuring && sketch->curves.count > first)
        cull(job, own, first);
    return true;
}

static bool draw_children(reading *job, const svg_element *element, const scope *own) {
    for (svg_element *child = element->first_child; child; child = child->next)
        if (!draw_element(job, child, own))
            return false;
    return true;
}

/* What some content would cover, and whether that is just a rectangle. */
typedef struct extent {
    tn_box bounds;
    bool rectangular;
} extent;

static bool measure(reading *job, svg_element *element, scope own, extent *found) {
    tn_sketch *sketch = job->sketch;
    uint32_t first = sketch->curves.count, dots = sketch->dots;
    own.measuring = true;
    if (!(element == own.element ? draw_content(job, element, &own)
                                 : draw_children(job, element, &own)))
        return false;
    *found = (extent){TN_EMPTY_BOX, true};
    if (sketch->curves.count > first) {
        const tn_curve *curves = sketch->curves.items + first;
        found->bounds = bounds_of(curves, sketch->curves.count - first);
        tn_dvec3 size = tn_box_size(found->bounds);
        found->rectangular = fabs(tn_curve_area(curves)) > 0.99 * size.x * size.y;
    }
    sketch->curves.count = first;
    sketch->dots = dots;
    return true;
}

static void narrow_window(scope *own, tn_box to) {
    tn_box both = {tn_max(own->window.low, to.low), tn_min(own->window.high, to.high)};
    own->window = both.low.x <= both.high.x && both.low.y <= both.high.y ? both : TN_EMPTY_BOX;
}

static bool apply_clip(reading *job, const char *reference, scope *own) {
    svg_element *clip = tn_svg_find(&job->document, reference);
    if (own->measuring || !*reference || tn_equal(reference, "none"))
        return true;
    if (!clip || *tn_svg_attribute(clip, "clipPathUnits") == 'o' ||
        *tn_svg_attribute(clip, "maskContentUnits") == 'o') {
        own->loose_window |= clip || strncmp(reference, "url(", 4) != 0;
        return true;
    }
    scope inside = *own;
    extent found;
    tn_svg_transform(tn_svg_attribute(clip, "transform"), false, own->viewport, &inside.to_metres);
    if (!measure(job, clip, inside, &found))
        return false;
    narrow_window(own, found.bounds);
    own->loose_window |= !found.rectangular;
    return true;
}

/* The properties translate, rotate and scale come before the transform. */
static const char *transform_list(tn_arena *arena, const char **style) {
    static const char *const functions[] = {"translate", "rotate", "scale"};
    const char *list = style[SVG_TRANSFORM];
    for (int i = 2; i >= 0; i--)
        if (*style[SVG_TRANSLATE + i] && !tn_equal(style[SVG_TRANSLATE + i], "none"))
            list = tn_format(arena, "%s(%s) %s", functions[i], style[SVG_TRANSLATE + i], list);
    return list;
}

static void compose(scope *own, tn_transform step) {
    own->to_metres = tn_compose(&own->to_metres, &step);
}

static bool apply_transform(reading *job, svg_element *element, scope *own) {
    tn_arena *arena = job->sketch->arena;
    const char *list = transform_list(arena, element->style);
    if (!*list)
        return true;
    extent box = {.bounds.high = {own->viewport.x, own->viewport.y, 0}};
    if (*element->style[SVG_TRANSFORM_BOX] &&
        !tn_equal(element->style[SVG_TRANSFORM_BOX], "view-box")) {
        scope unmoved = *own;
        unmoved.to_metres = TN_IDENTITY;
        if (!measure(job, element, unmoved, &box))
            return false;
    }
    tn_dvec3 size = tn_box_size(box.bounds);
    const char *about = element->style[SVG_TRANSFORM_ORIGIN];
    tn_dvec3 origin =
        tn_add(tn_step(tn_box_center(box.bounds), size, -0.5),
               tn_svg_transform_origin(arena, *about || element->parent ? about : "center",
                                       tn_d2(size.x, size.y)));
    compose(own, tn_translation(origin));
    if (!tn_svg_transform(list, false, tn_d2(size.x, size.y), &own->to_metres))
        return tn_fail(job->error, TN_ERROR_INPUT, "%s:%u: cannot read the transform '%.60s'",
                       job->sketch->path, element->line, list);
    compose(own, tn_translation(tn_scale(origin, -1)));
    return true;
}

static void move_to_place(const svg_element *element, scope *own) {
    compose(own,
            tn_translation(tn_d3(tn_svg_length(element->style[SVG_X], own->viewport.x, 0),
                                 tn_svg_length(element->style[SVG_Y], own->viewport.y, 0), 0)));
}

/* An inner <svg>'s or a <symbol>'s size, which its <use> may set. */
static double viewport_side(const scope *own, svg_property side, double whole) {
    const svg_element *user = own->outer->element;
    double length = tn_svg_length(own->element->style[side], whole, whole);
    return user && tn_equal(user->name, "use") ? tn_svg_length(user->style[side], whole, length)
                                               : length;
}

static void enter_viewport(const svg_element *element, scope *own) {
    if (element->parent) {
        move_to_place(element, own);
        own->viewport = tn_d2(viewport_side(own, SVG_WIDTH, own->viewport.x),
                              viewport_side(own, SVG_HEIGHT, own->viewport.y));
        tn_box frame = {.high = {own->viewport.x, own->viewport.y, 0}};
        if (!tn_is_among(element->style[SVG_OVERFLOW], "visible auto") && own->viewport.x > 0)
            narrow_window(own, tn_transform_box(&own->to_metres, frame));
    }
    tn_box view_box;
    if (tn_svg_view_box(element, &view_box)) {
        compose(own, tn_svg_fit(element, view_box, own->viewport));
        own->viewport = tn_d2(tn_box_size(view_box).x, tn_box_size(view_box).y);
    }
}

static bool draw_clone(reading *job, const svg_element *use, scope *own) {
    const char *reference = tn_svg_attribute(use, "href");
    svg_element *original = tn_svg_find(&job->document, reference);
    if (!original) {
        tn_sketch_note(job->sketch, "left out: clones of '%.60s', which is not in the file",
                       reference);
        return true;
    }
    for (const scope *above = own->outer; above; above = above->outer)
        if (above->element == original)
            return true; /* a browser draws no clone of what holds it */
    move_to_place(use, own);
    return draw_element(job, original, own);
}

static bool meets_conditions(const svg_element *element) {
    const char *languages = tn_svg_attribute(element, "systemLanguage");
    return !*tn_svg_attribute(element, "requiredExtensions") &&
           (!*languages || strstr(languages, "en"));
}

static bool draw_content(reading *job, svg_element *element, scope *own) {
    if (tn_equal(element->name, "use"))
        return draw_clone(job, element, own);
    if (tn_equal(element->name, "switch")) {
        svg_element *child = element->first_child;
        while (child && (!meets_conditions(child) || strchr(child->name, ':') ||
                         tn_is_among(child->name, "title desc metadata")))
            child = child->next;
        return !child || draw_element(job, child, own);
    }
    if (tn_is_among(element->name, "svg symbol"))
        enter_viewport(element, own);
    return tn_is_among(element->name, "svg symbol g a") ? draw_children(job, element, own)
                                                        : draw_shape(job, element, own);
}

/* Others, such as <defs> and an editor's own, hide what they hold. */
static bool is_drawn(const svg_element *element, const scope *outer) {
    bool cloned = outer->element && tn_equal(outer->element->name, "use");
    return (tn_is_among(element->name,
                        "path g use rect line polyline polygon circle ellipse svg a switch") ||
            (cloned && tn_equal(element->name, "symbol"))) &&
           meets_conditions(element);
}

static bool is_on_wanted_layer(tn_sketch *sketch, const svg_element *element) {
    static const char *const naming[] = {"inkscape:label", "data-name", "id", "class"};
    for (size_t i = 0; i < TN_COUNT(naming); i++)
        if (tn_wants_layer(sketch, tn_svg_attribute(element, naming[i])))
            return true;
    return false;
}

static scope scope_within(reading *job, const svg_element *element, const scope *outer) {
    scope own = *outer;
    own.outer = outer;
    own.element = element;
    own.depth++;
    own.wanted = own.wanted || is_on_wanted_layer(job->sketch, element);
    for (svg_property property = SVG_VISIBILITY; property < SVG_PROPERTY_COUNT; property++)
        if (*element->style[property] && !tn_is_among(element->style[property], "inherit unset"))
            own.inherited[property - SVG_VISIBILITY] = element->style[property];
    return own;
}

static bool cascade(reading *job, svg_element *element) {
    return tn_svg_cascade(job->styles, element) ||
           tn_fail(job->error, TN_ERROR_LIMIT, "%s:%u: its style rules take too long to match",
                   job->sketch->path, element->line);
}

static bool draw_element(reading *job, svg_element *element, const scope *outer) {
    if (++job->visits > MAX_VISITS || outer->depth > MAX_DEPTH)
        return tn_fail(job->error, TN_ERROR_LIMIT,
                       "%s:%u: with its clones, it has over %d elements, or nests over %d deep",
                       job->sketch->path, element->line, MAX_VISITS, MAX_DEPTH);
    tn_checkpoint(tn_context_of(job->sketch->arena));
    if (!is_drawn(element, outer) || tn_sketch_is_full(job->sketch))
        return true;
    if (!cascade(job, element))
        return false;
    const char **style = element->style;
    if (tn_equal_any_case(style[SVG_DISPLAY], "none") ||
        (is_zero(style[SVG_OPACITY]) && !outer->measuring))
        return true;
    scope own = scope_within(job, element, outer);
    return apply_transform(job, element, &own) && apply_clip(job, style[SVG_CLIP_PATH], &own) &&
           apply_clip(job, style[SVG_MASK], &own) && draw_content(job, element, &own);
}

/* In pixels. A side that is not stated, or is a percentage, follows the view box; else it is 0. */
static tn_dvec2 page_size(const svg_element *root) {
    tn_dvec2 size = {tn_svg_length(root->style[SVG_WIDTH], 0, 0),
                     tn_svg_length(root->style[SVG_HEIGHT], 0, 0)};
    tn_box view_box;
    if (!tn_svg_view_box(root, &view_box))
        return size;
    tn_dvec3 box = tn_box_size(view_box);
    size.x = size.x > 0 ? size.x : size.y > 0 ? size.y * box.x / box.y : box.x;
    return tn_d2(size.x, size.y > 0 ? size.y : size.x * box.y / box.x);
}

/* They are kept if there is nothing else. */
static void drop_backdrops(reading *job) {
    tn_curves *curves = &job->sketch->curves;
    if (job->backdrops.count == 0 || job->backdrops.count == curves->count)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0, next = 0; i < curves->count; i++) {
        if (next < job->backdrops.count && job->backdrops.items[next] == i)
            next++;
        else
            curves->items[kept++] = curves->items[i];
    }
    curves->count = kept;
    tn_sketch_note(job->sketch, "left out: a rectangle with no stroke that fills the page");
}

static void note_omissions(const reading *job) {
    if (job->unpainted)
        tn_sketch_note(job->sketch, "left out: shapes with neither fill nor stroke (%u)",
                       job->unpainted);
    if (job->outside)
        tn_sketch_note(job->sketch, "left out: curves that are off the page, or clipped away (%u)",
                       job->outside);
    if (job->overhanging)
        tn_sketch_note(job->sketch,
                       "curves that the page's edge, a clip or a mask may cut are kept whole (%u)",
                       job->overhanging);
}

bool tn_draw_svg(tn_sketch *sketch, tn_bytes text, tn_error *error) {
    reading job = {sketch, .page = EVERYWHERE, .error = error};
    if (!tn_svg_parse(sketch, text, &job.document, error))
        return false;
    job.styles = tn_svg_styles(sketch, &job.document);
    if (!cascade(&job, job.document.root))
        return false;
    tn_dvec2 size = page_size(job.document.root), metres = tn_scale(size, SVG_PIXEL_M);
    if (size.x > 0 && size.y > 0)
        job.page = (tn_box){.high = {metres.x, metres.y, 0}};
    scope top = {
        .to_metres = {{SVG_PIXEL_M, 0, 0}, {0, -SVG_PIXEL_M, 0}, {0, 0, 1}, {0, metres.y, 0}},
        .viewport = size,
        .window = job.page,
        .wanted = sketch->options->layers.count == 0,
        .inherited = {"visible", "black", "1", "none", "1", "1"}};
    if (!draw_element(&job, job.document.root, &top))
        return false;
    drop_backdrops(&job);
    note_omissions(&job);
    return true;
}
