#include "geometry/unwrap/flatten.h"

#include "geometry/unwrap/charting.h"

/* Whether float UVs might leave the face with no area, or turned over. */
static bool is_hairline(const tn_charting *charting, uint32_t face) {
    return tn_length2(charting->normals[face]) == 0;
}

/* A hairline face has held its chart together so far. Now it leaves for an island of its own, which
 * the packer will make large enough to see. */
static void set_apart(const tn_charting *charting, uint32_t face, tn_vec2 *uvs) {
    uint32_t count = tn_face_size(charting->mesh, face);
    double radius = charting->hair_m > 0 ? 100 * charting->hair_m : 1;
    for (uint32_t i = 0; i < count; i++)
        uvs[charting->mesh->face_starts[face] + i] =
            tn_narrow2(tn_scale(tn_d2(cos(TN_TAU * i / count), -sin(TN_TAU * i / count)), radius));
}

tn_sheet tn_flatten(tn_arena *arena, const tn_mesh *mesh, const tn_flatten_options *options) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_charting *charting = tn_charting_new(scratch, mesh, options->area_m2, options->gap_share);
    tn_cut_charts(charting, options->hints);
    tn_merge_charts(charting);
    tn_vec2 *uvs = tn_new(arena, tn_vec2, mesh->corner_count);
    uint32_t *charts = tn_copy(arena, charting->face_charts, mesh->face_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        uvs[c] = tn_narrow2(tn_d2(charting->flat[c].x, -charting->flat[c].y));
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        if (is_hairline(charting, face)) {
            set_apart(charting, face, uvs);
            charts[face] = charting->charts.count + face;
        }
    }
    tn_mesh *welded = tn_copy(arena, mesh, 1);
    welded->vertex_count = charting->mesh->vertex_count;
    welded->positions = tn_copy(arena, charting->mesh->positions, welded->vertex_count);
    welded->corner_vertices = tn_copy(arena, charting->mesh->corner_vertices, mesh->corner_count);
    tn_arena_free(scratch);
    return (tn_sheet){welded, uvs, charts};
}

tn_transform *tn_part_stretches(tn_arena *arena, const tn_asset *asset) {
    tn_transform *stretches = tn_new(arena, tn_transform, asset->parts.count);
    tn_placements placed = tn_asset_placements(arena, asset);
    for (uint32_t i = 0; i < placed.count; i++) {
        tn_transform world = placed.items[i].world, *kept = &stretches[placed.items[i].part];
        double volume = tn_determinant(&world), flip = volume < 0 ? -1 : 1;
        if (isfinite(volume) && fabs(volume) > tn_determinant(kept))
            *kept = (tn_transform){tn_scale(world.x, flip),
                                   tn_scale(world.y, flip),
                                   tn_scale(world.z, flip),
                                   {0, 0, 0}};
    }
    for (uint32_t i = 0; i < asset->parts.count; i++)
        if (tn_determinant(&stretches[i]) == 0 || tn_is_rigid(&stretches[i]))
            stretches[i] = TN_IDENTITY;
    return stretches;
}

const tn_mesh *tn_mesh_stretched(tn_arena *arena, const tn_mesh *mesh,
                                 const tn_transform *stretch) {
    if (tn_is_identity(stretch))
        return mesh;
    tn_mesh *stretched = tn_copy(arena, mesh, 1);
    tn_dvec3 center = tn_box_center(tn_mesh_bounds(mesh, NULL));
    stretched->positions = tn_new(arena, tn_vec3, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        stretched->positions[v] =
            tn_narrow(tn_transform_vector(stretch, tn_sub(tn_widen(mesh->positions[v]), center)));
    return stretched;
}
