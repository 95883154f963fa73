#include "api/results.h"

#include "formats/distinct.h"
#include "formats/export.h"
#include "mesh/triangulate.h"
#include "report/report.h"

#include <string.h>

/* Sets `list` to `count` pointers, each made by `item` from the index `i`. Callers get lists of
 * pointers, not arrays of structs, so that the structs can grow. */
#define FILL(arena, list, count, item)                              \
    do {                                                            \
        const void **pointers = tn_new(arena, const void *, count); \
        for (uint32_t i = 0; i < (count); i++)                      \
            pointers[i] = (item);                                   \
        (list) = (const void *)pointers;                            \
    } while (0)

/* The chosen items of an array, in turn. NULL stays NULL. */
static void *picked(tn_arena *arena, const void *items, size_t size, const uint32_t *chosen,
                    uint32_t count) {
    char *copy = items ? tn_allocate(arena, count, size) : NULL;
    for (uint32_t i = 0; copy && i < count; i++)
        memcpy(copy + i * size, (const char *)items + chosen[i] * size, size);
    return copy;
}

#define PICKED(arena, items, chosen, count) picked(arena, items, sizeof *(items), chosen, count)

/* Corners that agree in everything become one vertex. */
static const tn_mesh_data *describe_mesh(tn_arena *arena, const tn_mesh *mesh) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_column columns[3 + TN_UV_SETS] = {{mesh->normals, sizeof *mesh->normals},
                                         {mesh->tangents, sizeof *mesh->tangents},
                                         {mesh->colors, sizeof *mesh->colors}};
    for (int set = 0; set < TN_UV_SETS; set++)
        columns[3 + set] = (tn_column){mesh->uvs[set], sizeof(tn_vec2)};
    tn_distinct kept = tn_distinct_corners(scratch, mesh, columns, TN_COUNT(columns));
    tn_triangles triangles = tn_triangulate(scratch, mesh);
    const uint32_t *vertices = PICKED(scratch, mesh->corner_vertices, kept.firsts, kept.count);

    tn_mesh_data data = tn_mesh_defaults();
    data.vertex_count = kept.count;
    data.triangle_count = triangles.count;
    data.positions = PICKED(arena, mesh->positions, vertices, kept.count);
    data.indices = PICKED(arena, kept.labels, triangles.corners, 3 * triangles.count);
    data.normals = PICKED(arena, mesh->normals, kept.firsts, kept.count);
    data.tangents = PICKED(arena, mesh->tangents, kept.firsts, kept.count);
    data.colors = PICKED(arena, mesh->colors, kept.firsts, kept.count);
    for (int set = 0; set < TN_UV_SETS; set++)
        data.uvs[set] = PICKED(arena, mesh->uvs[set], kept.firsts, kept.count);
    data.materials = PICKED(arena, mesh->face_materials, triangles.faces, triangles.count);
    tn_arena_free(scratch);
    return tn_copy(arena, &data, 1);
}

static const tn_level_data *describe_level(tn_arena *arena, const tn_part *part, uint32_t level) {
    tn_level_data data = {describe_mesh(arena, tn_part_mesh(part, level)),
                          level ? part->lods.items[level - 1].error_m : 0};
    return tn_copy(arena, &data, 1);
}

static const tn_part_data *describe_part(tn_arena *arena, const tn_part *part) {
    tn_part_data data = {part->name, NULL, part->lods.count + 1, part->lightmap_px};
    FILL(arena, data.levels, data.level_count, describe_level(arena, part, i));
    return tn_copy(arena, &data, 1);
}

static void put_point(double *out, tn_dvec3 point) {
    memcpy(out, (double[]){point.x, point.y, point.z}, 3 * sizeof *out);
}

/* `matrix` starts zeroed. */
static void put_matrix(double matrix[16], const tn_transform *frame) {
    put_point(matrix, frame->x);
    put_point(matrix + 4, frame->y);
    put_point(matrix + 8, frame->z);
    put_point(matrix + 12, frame->origin);
    matrix[15] = 1;
}

static const tn_placement_data *describe_placement(tn_arena *arena, const tn_placement *placement,
                                                   const char **node_names) {
    tn_placement_data data = {node_names[placement->node], .part = placement->part};
    put_matrix(data.matrix, &placement->world);
    return tn_copy(arena, &data, 1);
}

static const tn_collider_data *describe_collider(tn_arena *arena, const tn_collider *collider) {
    tn_collider_data data = {collider->kind,
                             .mesh = describe_mesh(arena, tn_collider_mesh(arena, collider))};
    put_matrix(data.matrix, &collider->frame);
    put_point(data.half_size, collider->half_size);
    return tn_copy(arena, &data, 1);
}

const tn_prop_data *tn_describe_asset(tn_arena *arena, const tn_asset *asset) {
    tn_placements placed = tn_asset_placements(arena, asset);
    const char **node_names = tn_unique_node_names(arena, asset);
    tn_prop_data data = {.name = asset->name,
                         .part_count = asset->parts.count,
                         .placement_count = placed.count,
                         .collider_count = asset->colliders.count,
                         .material_count = asset->materials.count,
                         .lightmap_uv_set = tn_asset_lightmap_set(asset)};
    put_point(data.origin, asset->origin);
    FILL(arena, data.parts, data.part_count, describe_part(arena, &asset->parts.items[i]));
    FILL(arena, data.placements, data.placement_count,
         describe_placement(arena, &placed.items[i], node_names));
    FILL(arena, data.colliders, data.collider_count,
         describe_collider(arena, &asset->colliders.items[i]));
    FILL(arena, data.material_names, data.material_count, asset->materials.items[i].name);
    return tn_copy(arena, &data, 1);
}

static const tn_finding_data *describe_finding(tn_arena *arena, const tn_finding *finding) {
    double *position = finding->located ? tn_new(arena, double, 3) : NULL;
    if (position)
        put_point(position, finding->position);
    tn_finding_data data = {finding->part, finding->message, finding->value, position,
                            finding->minor};
    return tn_copy(arena, &data, 1);
}

static const tn_budget_data *describe_outcome(tn_arena *arena, const tn_outcome *outcome) {
    const tn_budget *budget = outcome->budget;
    const tn_measure_info *measure = tn_budget_measure(budget);
    tn_range measured =
        outcome->measured.low <= outcome->measured.high ? outcome->measured : (tn_range){NAN, NAN};
    tn_budget_data data = {.name = budget->name,
                           .group = tn_group_names[measure->group],
                           .unit = measure->unit,
                           .status = outcome->status,
                           .exit_code = budget->exit,
                           .limit = {budget->limit.low, budget->limit.high},
                           .measured = {measured.low, measured.high},
                           .finding_count = outcome->findings.count};
    FILL(arena, data.findings, data.finding_count,
         describe_finding(arena, &outcome->findings.items[i]));
    return tn_copy(arena, &data, 1);
}

const tn_report_data *tn_describe_verdict(tn_arena *arena, const tn_verdict *verdict) {
    tn_buffer json = {.arena = arena};
    tn_report_json(&json, verdict);
    tn_report_data data = {verdict->exit, verdict->outcomes.count, .json = tn_buffer_text(&json)};
    FILL(arena, data.budgets, data.budget_count,
         describe_outcome(arena, &verdict->outcomes.items[i]));
    return tn_copy(arena, &data, 1);
}
