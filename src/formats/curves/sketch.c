#include "formats/curves/sketch.h"

#include "base/context.h"
#include "base/text.h"

#include <stdio.h>

enum {
    LISTED_LAYERS = 12
};

void tn_draw_to(tn_sketch *sketch, tn_dvec3 point) {
    if (++sketch->point_count <= TN_MAX_DRAWN_POINTS)
        tn_push(sketch->arena, &sketch->stroke, point);
}

void tn_lift_pen(tn_sketch *sketch, bool closed) {
    if (sketch->stroke.count == 0)
        return;
    /* The unit is not known yet, and a ten-millionth of a degree is a centimetre. */
    tn_curve curve = tn_curve_measured(sketch->arena, sketch->stroke.items, sketch->stroke.count,
                                       closed, (tn_ruler){.weld_m = 1e-12});
    if (curve.count > 1)
        tn_push(sketch->arena, &sketch->curves, curve);
    sketch->dots += curve.count < 2;
    sketch->stroke.count = 0;
}

void tn_draw_marker(tn_sketch *sketch, tn_marker marker) {
    if (sketch->wants_markers && ++sketch->point_count <= TN_MAX_DRAWN_POINTS)
        tn_push(sketch->arena, &sketch->markers, marker);
}

static bool matches_any(tn_arena *arena, tn_strings patterns, const char *name) {
    tn_arena *scratch = tn_arena_child(arena);
    bool matches = false;
    for (uint32_t i = 0; i < patterns.count && !matches; i++)
        matches =
            tn_glob_matches(tn_caseless(scratch, patterns.items[i]), tn_caseless(scratch, name));
    tn_arena_free(scratch);
    return matches;
}

/* The map holds, for each name, whether it is wanted. */
bool tn_wants_layer(tn_sketch *sketch, const char *name) {
    tn_strings patterns = sketch->options->layers;
    if (!*name)
        return patterns.count == 0;
    uint32_t *wanted = tn_map_slot(&sketch->wanted_layers, tn_hash_any_case(name));
    if (*wanted == TN_NONE) {
        *wanted = patterns.count == 0 || matches_any(sketch->arena, patterns, name);
        tn_push(sketch->arena, &sketch->layers, tn_string(sketch->arena, name));
    }
    return *wanted;
}

const char *tn_layer_names(const tn_sketch *sketch) {
    tn_buffer list = {.arena = sketch->arena};
    for (uint32_t i = 0; i < sketch->layers.count && i < LISTED_LAYERS; i++)
        tn_appendf(&list, "%s'%.40s'", i ? ", " : "", sketch->layers.items[i]);
    if (sketch->layers.count > LISTED_LAYERS)
        tn_appendf(&list, " and %u more", sketch->layers.count - LISTED_LAYERS);
    return tn_buffer_text(&list);
}

void tn_sketch_note(const tn_sketch *sketch, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tn_warn(tn_context_of(sketch->arena), "%s: %s", sketch->path, text);
}
