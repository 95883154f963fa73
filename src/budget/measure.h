/* The things that a budget can measure. docs/budgets.md defines each one. */
#pragma once

// clang-format off
/* X(name, group, unit, keys). The keys are what a recipe may give; `!` marks those it must. */
#define TN_MEASURES(X)                                                      \
    X(triangles,          GEOMETRY, "",      "of")                          \
    X(faces,              GEOMETRY, "",      "of")                          \
    X(shells,             GEOMETRY, "",      "of")                          \
    X(materials,          GEOMETRY, "",      "")                            \
    X(draw_calls,         GEOMETRY, "",      "")                            \
    X(size,               GEOMETRY, "m",     "of axis!")                    \
    X(longest_side,       GEOMETRY, "m",     "")                            \
    X(lowest,             GEOMETRY, "m",     "of")                          \
    X(pivot_offset,       GEOMETRY, "",      "")                            \
    X(hygiene,            GEOMETRY, "",      "within")                      \
    X(non_finite,         GEOMETRY, "",      "")                            \
    X(inverted_shells,    GEOMETRY, "",      "")                            \
    X(unsealed_shells,    GEOMETRY, "",      "of")                          \
    X(see_through_edges,  GEOMETRY, "",      "")                            \
    X(non_manifold_edges, GEOMETRY, "",      "")                            \
    X(zero_area_faces,    GEOMETRY, "",      "")                            \
    X(flickering_faces,   GEOMETRY, "",      "")                            \
    X(right_angle_edges,  GEOMETRY, "",      "of degrees!")                 \
    X(blockout_signs,     GEOMETRY, "",      "")                            \
    X(components,         GEOMETRY, "",      "within")                      \
    X(floating_pieces,    GEOMETRY, "",      "within")                      \
    X(bite,               GEOMETRY, "m",     "of! into! ends")              \
    X(seat,               GEOMETRY, "m",     "of! on!")                     \
    X(breakout,           GEOMETRY, "m",     "of! through!")                \
    X(clearance,          GEOMETRY, "m",     "of! from!")                   \
    X(swing,              GEOMETRY, "m",     "of from turn! within ground") \
    X(contacts,           GEOMETRY, "",      "of! with! whole")             \
    X(unjoined_pieces,    GEOMETRY, "",      "on!")                         \
    X(shells_at,          GEOMETRY, "",      "of points! within")           \
    X(burial,             GEOMETRY, "m",     "of! ground at whole")         \
    X(plumb,              GEOMETRY, "m",     "of!")                         \
    X(balance,            GEOMETRY, "m",     "of on within")                \
    X(mirror_error,       GEOMETRY, "m",     "of axis! at")                 \
    X(circle_error,       GEOMETRY, "m",     "of! axis!")                   \
    X(roundness_error,    GEOMETRY, "m",     "of! axis!")                   \
    X(custom,             GEOMETRY, "",      "of over unit ...")            \
    X(unmapped_parts,     UV,       "",      "")                            \
    X(unmapped_normals,   UV,       "",      "")                            \
    X(uv_bounds,          UV,       "",      "")                            \
    X(uv_overlap,         UV,       "",      "")                            \
    X(density_spread,     UV,       "",      "")                            \
    X(uv_sets,            LIGHTMAP, "",      "")                            \
    X(misused_uv_sets,    LIGHTMAP, "",      "")                            \
    X(uv_drift,           LIGHTMAP, "",      "")                            \
    X(lightmap_bounds,    LIGHTMAP, "",      "")                            \
    X(lightmap_overlap,   LIGHTMAP, "",      "")                            \
    X(lightmap_gap,       LIGHTMAP, "px",    "")                            \
    X(touching_islands,   LIGHTMAP, "",      "")                            \
    X(normal_relief,      BAKE,     "deg",   "")                            \
    X(island_texels,      BAKE,     "px",    "")                            \
    X(texture_size,       BAKE,     "px",    "")                            \
    X(bake_misses,        BAKE,     "",      "")                            \
    X(texture_memory,     MATERIAL, "bytes", "")                            \
    X(missing_textures,   MATERIAL, "",      "")                            \
    X(faulty_normal_maps, MATERIAL, "",      "")                            \
    X(implausible_finish, MATERIAL, "",      "")                            \
    X(lod_ratio,          LOD,      "",      "level!")                      \
    X(lod_growth,         LOD,      "",      "")                            \
    X(lod_components,     LOD,      "",      "within")                      \
    X(lod_distance,       LOD,      "",      "")                            \
    X(lod_appearance,     LOD,      "",      "")                            \
    X(collider_excess,    COLLIDER, "",      "")                            \
    X(collider_shortfall, COLLIDER, "",      "")                            \
    X(collider_passages,  COLLIDER, "",      "")                            \
    X(collider_triangles, COLLIDER, "",      "")                            \
    X(collider_top,       COLLIDER, "m",     "of!")                         \
    X(export_faults,      EXPORT,   "",      "")                            \
    X(lost_data,          EXPORT,   "",      "")                            \
    X(reserved_names,     EXPORT,   "",      "")                            \
    X(texture_loss,       EXPORT,   "",      "")                            \
    X(file_size,          EXPORT,   "bytes", "")                            \
    X(framing,            STILL,    "",      "")                            \
    X(unwritten_stills,   STILL,    "",      "")

#define TN_GROUPS(X)                                                                             \
    X(GEOMETRY, "geometry") X(UV, "uv") X(LIGHTMAP, "lightmap") X(BAKE, "bake") X(LOD, "lod")    \
    X(COLLIDER, "collider") X(EXPORT, "export") X(STILL, "still") X(MATERIAL, "material")

#define TN_MEASURE_CONSTANT(name, group, unit, keys) TN_MEASURE_##name,
#define TN_GROUP_CONSTANT(constant, name) TN_GROUP_##constant,
typedef enum tn_measure { TN_MEASURES(TN_MEASURE_CONSTANT) TN_MEASURE_COUNT } tn_measure;
typedef enum tn_group { TN_GROUPS(TN_GROUP_CONSTANT) TN_GROUP_COUNT } tn_group;
// clang-format on

typedef struct tn_measure_info {
    const char *name;
    tn_group group;
    const char *unit, *keys;
} tn_measure_info;

extern const tn_measure_info tn_measures[TN_MEASURE_COUNT];
extern const char *const tn_group_names[TN_GROUP_COUNT];
