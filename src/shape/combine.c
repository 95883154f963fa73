#include "shape/combine.h"

#include "base/context.h"
#include "base/groups.h"
#include "mesh/assemble.h"
#include "mesh/attribute.h"
#include "mesh/triangulate.h"
#include "shape/freeform.h"

#define OPERAND "operand"
#define STRAIGHT_SHARE 0.05 /* of the diagonal: how far a grain may stray and count as straight */

typedef TN_LIST(tn_member) members;

/* A shallow copy whose faces name the details that they bake from, which are added to `details`.
 * A high mesh that only rounds edges is dropped, since the edges are about to change. */
static tn_mesh *with_details(tn_arena *arena, const tn_shape *shape, members *details) {
    if (!shape->detail_count && (!shape->member.make_high || shape->edge_radius > 0))
        return tn_copy(arena, shape->mesh, 1);
    uint32_t first = details->count, own = TN_NONE;
    for (uint32_t i = 0; i < shape->detail_count; i++)
        tn_push(arena, details, shape->details[i]);
    if (shape->member.make_high && shape->edge_radius == 0) {
        own = details->count;
        tn_push(arena, details, shape->member);
    }
    tn_mesh *mesh = tn_copy(arena, shape->mesh, 1);
    mesh->face_members = tn_new(arena, uint32_t, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t detail = tn_face_value(shape->mesh->face_members, face);
        mesh->face_members[face] = detail == TN_NONE ? own : first + detail;
    }
    return mesh;
}

/* Renumbers a shallow copy's charts from `*next`, which then passes them. */
static void shift_charts(tn_arena *arena, tn_mesh *mesh, uint32_t *next) {
    uint32_t *charts = tn_copy(arena, tn_charts_of(mesh), mesh->face_count), first = *next;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        charts[face] += first;
        *next = TN_MAX(*next, charts[face] + 1);
    }
    tn_set_charts(arena, mesh, charts);
}

/* All but the mesh of a shape that is made from these. Their own go to `pieces`, ready to join. */
static tn_shape merge(tn_arena *arena, const tn_shape *shapes, uint32_t count,
                      tn_placed_mesh *pieces) {
    tn_shape merged = {.member = {.frame = shapes[0].member.frame, .high_frame = TN_IDENTITY},
                       .edge_radius = fmax(shapes[0].edge_radius, TN_EDGE_RADIUS_M),
                       .may_pinch = true};
    members details = {0};
    for (uint32_t i = 0, charts = 0; i < count; i++) {
        tn_mesh *mesh = with_details(arena, &shapes[i], &details);
        shift_charts(arena, mesh, &charts);
        tn_add_decals(arena, &merged.member, shapes[i].member.decals, shapes[i].member.decal_count);
        pieces[i] = (tn_placed_mesh){mesh, TN_IDENTITY};
        if (shapes[i].detail_count || shapes[i].edge_radius == 0)
            merged.reworks = TN_MAX(merged.reworks, shapes[i].reworks);
    }
    merged.details = details.items;
    merged.detail_count = details.count;
    return merged;
}

tn_shape tn_shapes_joined(tn_arena *arena, const tn_shape *shapes, uint32_t count) {
    if (count == 1)
        return shapes[0];
    tn_placed_mesh *pieces = tn_new(arena, tn_placed_mesh, count);
    tn_shape joined = merge(arena, shapes, count, pieces);
    joined.mesh = tn_mesh_join(arena, pieces, count);
    return joined;
}

uint32_t tn_batch_shapes(tn_arena *arena, const tn_shape *shapes, uint32_t count,
                         tn_shape *batches) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_box *boxes = tn_new(scratch, tn_box, count);
    uint32_t *labels = tn_new(scratch, uint32_t, count), batch_count = 0;
    uint32_t *barred = tn_new_unset(scratch, count); /* for each batch: the last shape it barred */
    for (uint32_t i = 0; i < count; i++) {
        boxes[i] = tn_mesh_bounds(shapes[i].mesh, NULL);
        boxes[i] = tn_box_padded(boxes[i], 8 * tn_boolean_tolerance(boxes[i]));
        for (uint32_t k = 0; k < i; k++)
            if (tn_boxes_overlap(boxes[i], boxes[k]))
                barred[labels[k]] = i;
        while (barred[labels[i]] == i)
            labels[i]++;
        batch_count = TN_MAX(batch_count, labels[i] + 1);
        tn_checkpoint(tn_context_of(arena));
    }
    tn_groups groups = tn_group_by(scratch, labels, count, batch_count);
    tn_shape *sorted = tn_new(scratch, tn_shape, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = shapes[groups.items[i]];
    for (uint32_t i = 0; i < batch_count; i++)
        batches[i] = tn_shapes_joined(arena, sorted + groups.starts[i], tn_group_size(&groups, i));
    tn_arena_free(scratch);
    return batch_count;
}

/* The affine map from position to grain that fits best, by least squares. False if it fits badly.
 */
static bool fit_grain(const tn_mesh *mesh, tn_transform *to_grain) {
    tn_dvec3 center = {0}, mean = {0};
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        center = tn_step(center, tn_corner_position(mesh, c), 1.0 / mesh->corner_count);
        mean = tn_step(mean, tn_widen(mesh->grain[c]), 1.0 / mesh->corner_count);
    }
    tn_transform spread = {0}, together = {0};
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        tn_dvec3 p = tn_sub(tn_corner_position(mesh, c), center);
        tn_dvec3 g = tn_sub(tn_widen(mesh->grain[c]), mean);
        spread = (tn_transform){tn_step(spread.x, p, p.x), tn_step(spread.y, p, p.y),
                                tn_step(spread.z, p, p.z), spread.origin};
        together = (tn_transform){tn_step(together.x, g, p.x), tn_step(together.y, g, p.y),
                                  tn_step(together.z, g, p.z), together.origin};
    }
    tn_transform inverse = tn_inverse(&spread);
    *to_grain = tn_compose(&together, &inverse);
    to_grain->origin = tn_sub(mean, tn_transform_vector(to_grain, center));
    double most = STRAIGHT_SHARE * tn_box_diagonal(tn_mesh_bounds(mesh, NULL));
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        if (!(tn_distance(tn_transform_point(to_grain, tn_corner_position(mesh, c)),
                          tn_widen(mesh->grain[c])) <= most))
            return false;
    return true;
}

static tn_high_mesh reversed_high(tn_arena *arena, const void *shape, double detail_m) {
    const tn_member *member = shape;
    tn_high_mesh high = member->make_high(arena, member->shape, detail_m);
    for (uint32_t v = 0; v < high.vertex_count; v++)
        high.normals[v] = tn_scale(high.normals[v], -1);
    high.grain = NULL; /* that of the game mesh is the host's */
    high.cavity = NULL;
    return high;
}

static tn_shape as_cutter(tn_arena *arena, const tn_shape *shape, const tn_mesh *host,
                          tn_boolean_kind kind) {
    tn_shape cutter = *shape;
    tn_transform to_grain;
    if (kind != TN_UNION && fit_grain(host, &to_grain))
        cutter.mesh = tn_lay_grain(arena, tn_copy(arena, shape->mesh, 1), &to_grain);
    if (kind != TN_SUBTRACT)
        return cutter;
    tn_member *details = tn_copy(arena, shape->details, shape->detail_count);
    for (uint32_t i = 0; i <= shape->detail_count; i++) {
        tn_member *member = i < shape->detail_count ? &details[i] : &cutter.member;
        if (member->make_high) {
            member->shape = tn_copy(arena, member, 1);
            member->make_high = reversed_high;
        }
    }
    cutter.details = details;
    return cutter;
}

static void set_operand(tn_arena *arena, tn_mesh *mesh, uint32_t *values) {
    tn_mesh_set_attribute(arena, mesh, (tn_attribute){OPERAND, TN_PER_FACE, TN_NEAREST, 1, values});
}

static tn_mesh *beveled(tn_arena *arena, const tn_mesh *triangles, const tn_bevel *bevel,
                        tn_error *error) {
    tn_mesh *mesh = tn_mesh_beveled(arena, triangles, bevel, error);
    if (mesh) {
        set_operand(arena, mesh, NULL);
        tn_unwrap_shape_mesh(arena, mesh);
    }
    return mesh;
}

bool tn_combine_shapes(tn_arena *arena, tn_shape *shape, const tn_shape *other,
                       tn_boolean_kind kind, const tn_bevel *bevel, tn_error *error) {
    tn_placed_mesh pieces[2];
    tn_shape result =
        merge(arena, (tn_shape[]){*shape, as_cutter(arena, other, shape->mesh, kind)}, 2, pieces);
    tn_mesh first = *pieces[0].mesh;
    if (bevel) /* the second's faces get TN_NONE */
        set_operand(arena, &first, tn_new(arena, uint32_t, first.face_count));
    result.mesh = tn_boolean(arena, &first, pieces[1].mesh, kind, error);
    if (result.mesh && result.mesh->face_count && bevel) {
        tn_bevel seams = *bevel;
        seams.sides = tn_attribute_values(result.mesh, OPERAND);
        result.mesh = beveled(arena, result.mesh, &seams, error);
    }
    if (!result.mesh)
        return false;
    result.mesh = result.mesh->face_count ? result.mesh : NULL;
    *shape = result;
    return true;
}

bool tn_bevel_shape(tn_arena *arena, tn_shape *shape, const tn_bevel *bevel, tn_error *error) {
    tn_placed_mesh piece;
    tn_shape result = merge(arena, shape, 1, &piece);
    result.mesh = beveled(arena, tn_mesh_triangulated(arena, piece.mesh), bevel, error);
    result.edge_radius = TN_EDGE_RADIUS_M / 2; /* so that a chamfer stays crisp */
    *shape = result.mesh ? result : *shape;
    return result.mesh != NULL;
}
