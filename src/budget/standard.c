#include "budget/standard.h"

#define AT_MOST(most) \
    { -INFINITY, most }
#define AT_LEAST(least) \
    { least, INFINITY }
#define UNSET \
    { -INFINITY, INFINITY }

// clang-format off
#define ROW(name_, exit_, level_, measure_, ...) \
    {.name = (name_), .exit = (exit_), .level = TN_LEVEL_##level_, .measure = TN_MEASURE_##measure_, .limit = __VA_ARGS__}

const tn_standard tn_standards[] = {
    /* Wrong in any engine. */
    ROW("finite",             30, FAIL, non_finite,         AT_MOST(0)),
    ROW("inside-out",         31, FAIL, inverted_shells,    AT_MOST(0)),
    ROW("normal-map-uvs",     32, FAIL, unmapped_normals,   AT_MOST(0.05)),
    ROW("lightmap-bounds",    33, FAIL, lightmap_bounds,    AT_MOST(1e-5), .of_our_making = true),
    ROW("lightmap-overlap",   34, FAIL, lightmap_overlap,   AT_MOST(0), .of_our_making = true),
    ROW("lightmap-gap",       35, FAIL, lightmap_gap,       AT_LEAST(4), .of_our_making = true, .build_only = true),
    ROW("uv0-drift",          36, FAIL, uv_drift,           AT_MOST(1e-6), .of_our_making = true, .build_only = true),
    ROW("export",             37, FAIL, export_faults,      AT_MOST(0), .of_our_making = true, .build_only = true),

    /* May be meant. */
    ROW("has-faces",          40, WARN, faces,              AT_LEAST(1)),
    ROW("floating-pieces",    41, WARN, floating_pieces,    AT_MOST(0)),
    ROW("flicker",            42, WARN, flickering_faces,   AT_MOST(0)),
    ROW("open-edges",         43, WARN, see_through_edges,  AT_MOST(0)),
    ROW("non-manifold-edges", 44, WARN, non_manifold_edges, AT_MOST(0)),
    ROW("degenerate-faces",   45, WARN, zero_area_faces,    AT_MOST(0)),
    ROW("pivot",              46, WARN, pivot_offset,       AT_MOST(0.005)),
    ROW("scale",              47, WARN, longest_side,       {0.01, 100}),
    ROW("texel-density",      48, WARN, density_spread,     AT_MOST(4)),
    ROW("lods-shrink",        49, WARN, lod_growth,         AT_MOST(0.95)),
    ROW("godot-names",        50, WARN, reserved_names,     AT_MOST(0)),
    ROW("missing-textures",   51, WARN, missing_textures,   AT_MOST(0)),
    ROW("lightmap-touching",  52, WARN, touching_islands,   AT_MOST(0), .check_only = true),
    ROW("normal-maps",        53, WARN, faulty_normal_maps, AT_MOST(0)),
    ROW("material-values",    54, WARN, implausible_finish, AT_MOST(0.5)),

    /* How closely what a build makes follows the model. */
    ROW("texture-loss",       58, WARN, texture_loss,       AT_MOST(0.05), .build_only = true),
    ROW("lost-data",          59, WARN, lost_data,          AT_MOST(0), .build_only = true),
    ROW("lod-distance",       60, WARN, lod_distance,       AT_MOST(0.015), .build_only = true),
    ROW("lod-appearance",     61, WARN, lod_appearance,     AT_MOST(0.021), .build_only = true),
    ROW("collider-excess",    62, WARN, collider_excess,    AT_MOST(0.05), .build_only = true),
    ROW("collider-shortfall", 63, WARN, collider_shortfall, AT_MOST(0.025), .build_only = true),
    ROW("bake-misses",        64, WARN, bake_misses,        AT_MOST(0.02), .build_only = true),
    ROW("collider-passages",  65, WARN, collider_passages,  AT_MOST(0), .build_only = true),

    /* A team's own limits. */
    ROW("triangles",          70, OFF,  triangles,          UNSET),
    ROW("materials",          71, OFF,  materials,          UNSET),
    ROW("texture-size",       72, OFF,  texture_size,       UNSET),
    ROW("file-size",          73, OFF,  file_size,          UNSET),
    ROW("width",              74, OFF,  size,               UNSET, .axis = 0),
    ROW("depth",              74, OFF,  size,               UNSET, .axis = 1),
    ROW("height",             74, OFF,  size,               UNSET, .axis = 2),
    ROW("draw-calls",         75, OFF,  draw_calls,         UNSET),
    ROW("texture-memory",     76, OFF,  texture_memory,     UNSET),
};
// clang-format on

const uint32_t tn_standard_count = TN_COUNT(tn_standards);

static tn_level level_of(const tn_standard *standard, const tn_amendment *amendment,
                         bool building) {
    if (building ? standard->check_only : standard->build_only)
        return TN_LEVEL_OFF;
    if (amendment->has_level)
        return amendment->level;
    if (amendment->has_limit)
        return TN_LEVEL_FAIL;
    return building && standard->level == TN_LEVEL_FAIL && !standard->of_our_making
               ? TN_LEVEL_WARN
               : standard->level;
}

tn_budgets tn_standard_budgets(tn_arena *arena, const tn_amendment *amendments, bool building) {
    tn_budgets budgets = {0};
    for (uint32_t i = 0; i < tn_standard_count; i++) {
        const tn_standard *standard = &tn_standards[i];
        tn_amendment amendment = amendments ? amendments[i] : (tn_amendment){0};
        tn_level level = level_of(standard, &amendment, building);
        if (level == TN_LEVEL_OFF)
            continue;
        tn_budget budget = {
            .name = standard->name,
            .exit = standard->exit,
            .warns = level == TN_LEVEL_WARN,
            .lenient = !amendment.has_level && !amendment.has_limit,
            .standard = true,
            .limit = amendment.has_limit ? amendment.limit : standard->limit,
            .known = {amendment.known.items, amendment.known.count, amendment.known.count}};
        tn_push(arena, &budget.checks,
                (tn_check){.measure = standard->measure, .axis = standard->axis});
        tn_push(arena, &budgets, budget);
    }
    return budgets;
}
