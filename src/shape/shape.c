#include "shape/shape.h"

#include "asset/own_looks.h"
#include "mesh/topology.h"
#include "pattern/picture.h"
#include "shape/freeform.h"
#include "shape/rework.h"

void tn_keep_charts_true(tn_mesh *mesh, const tn_mesh *before) {
    if (tn_has_own_looks(mesh))
        return;
    float growth = (float)sqrt(tn_mesh_area(mesh) / tn_mesh_area(before));
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        mesh->uvs[0][c] = tn_scale(mesh->uvs[0][c], growth);
}

void tn_add_decals(tn_arena *arena, tn_member *member, const tn_decal *decals, uint32_t count) {
    if (count == 0)
        return;
    tn_decal *all = tn_new(arena, tn_decal, (size_t)member->decal_count + count);
    for (uint32_t i = 0; i < member->decal_count + count; i++)
        all[i] = i < member->decal_count ? member->decals[i] : decals[i - member->decal_count];
    member->decals = all;
    member->decal_count += count;
}

static void move_decals(tn_arena *arena, tn_member *member, const tn_transform *transform) {
    tn_transform back = tn_inverse(transform);
    tn_decal *decals = tn_copy(arena, member->decals, member->decal_count);
    for (uint32_t i = 0; i < member->decal_count; i++)
        decals[i].to_image = tn_compose(&decals[i].to_image, &back);
    member->decals = decals;
}

tn_shape tn_shape_transformed(tn_arena *arena, const tn_shape *shape,
                              const tn_transform *transform) {
    tn_shape moved = *shape;
    moved.mesh = tn_mesh_copy(arena, shape->mesh);
    moved.edge_radius *= tn_mean_scale(transform);
    tn_member *details = tn_copy(arena, shape->details, shape->detail_count);
    for (uint32_t i = 0; i < shape->detail_count; i++)
        details[i].high_frame = tn_compose(transform, &details[i].high_frame);
    moved.details = details;
    move_decals(arena, &moved.member, transform);
    tn_mesh_transform(moved.mesh, transform);
    tn_transform frame = tn_compose(transform, &shape->member.frame);
    moved.member.frame = tn_frame(frame.origin, frame.x, frame.y);
    moved.member.high_frame = tn_compose(transform, &shape->member.high_frame);
    if (!tn_is_rigid(transform))
        tn_keep_charts_true(moved.mesh, shape->mesh);
    /* A mirrored chart would show its texture backward. */
    if (tn_determinant(transform) < 0 && !tn_has_own_looks(moved.mesh))
        for (uint32_t c = 0; c < moved.mesh->corner_count; c++)
            moved.mesh->uvs[0][c].y *= -1;
    return moved;
}

tn_shape tn_shape_grained(tn_arena *arena, const tn_shape *shape, const tn_transform *frame) {
    tn_transform to_grain = tn_inverse(frame);
    tn_mesh *mesh = tn_lay_grain(arena, tn_copy(arena, shape->mesh, 1), &to_grain);
    return tn_reworked_shape(arena, shape, mesh,
                             (tn_rework){tn_lay_grain, tn_copy(arena, &to_grain, 1), 1, 0});
}

uint32_t tn_unsealed_corner(tn_arena *arena, const tn_mesh *mesh) {
    tn_edges edges = tn_find_edges(arena, mesh);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t other = tn_opposite_side(&edges, c);
        if (other == TN_NONE || mesh->corner_vertices[other] == mesh->corner_vertices[c])
            return c;
    }
    return TN_NONE;
}
