#include "formats/pov/body.h"

#include "formats/pov/tessellate.h"
#include "geometry/boolean/boolean.h"
#include "mesh/assemble.h"
#include "mesh/topology.h"
#include "spatial/bvh.h"

enum {
    TRIANGLES_FOR_OVERLAP = 64 /* what two solids whose bounds overlap count as */
};

typedef TN_LIST(const tn_mesh *) meshes;

static void add_mesh(tn_arena *arena, meshes *list, const tn_mesh *mesh) {
    if (mesh && mesh->face_count)
        tn_push(arena, list, mesh);
}

/* NULL if there are none. */
static const tn_mesh *joined(tn_arena *arena, meshes list) {
    if (list.count < 2)
        return list.count ? list.items[0] : NULL;
    tn_placed_mesh *pieces = tn_new(arena, tn_placed_mesh, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        pieces[i] = (tn_placed_mesh){list.items[i], TN_IDENTITY};
    return tn_mesh_join(arena, pieces, list.count);
}

static tn_box reach_of(const tn_mesh *mesh) {
    tn_box bounds = tn_mesh_bounds(mesh, NULL);
    return tn_box_padded(bounds, 8 * tn_boolean_tolerance(bounds));
}

bool tn_pov_afford(pov_combiner *job, uint64_t triangles) {
    job->triangles_left -= (int64_t)triangles;
    if (!job->failed && job->triangles_left < 0)
        job->failed = !tn_fail(&job->error, TN_ERROR_LIMIT,
                               "over the limit of %d triangles in booleans", POV_MAX_COMBINED);
    return !job->failed;
}

/* NULL stands for the empty solid. */
static const tn_mesh *combined(pov_combiner *job, const tn_mesh *a, const tn_mesh *b,
                               tn_boolean_kind kind) {
    if (!a || !b)
        return kind == TN_INTERSECT ? NULL : kind == TN_SUBTRACT || a ? a : b;
    if (!tn_pov_afford(job, a->face_count + b->face_count))
        return NULL;
    const tn_mesh *result = tn_boolean(job->arena, a, b, kind, &job->error);
    job->failed = !result;
    return result && result->face_count ? result : NULL;
}

/* Joins solids that lie apart, by a greedy colouring of those whose bounds overlap. A thousand
 * holes are then one cutter. */
static meshes batched(pov_combiner *job, meshes solids) {
    tn_arena *arena = job->arena;
    tn_box *boxes = tn_new(arena, tn_box, solids.count);
    for (uint32_t i = 0; i < solids.count; i++)
        boxes[i] = reach_of(solids.items[i]);
    tn_bvh tree = tn_bvh_build(arena, boxes, solids.count);
    uint32_t *labels = tn_new(arena, uint32_t, solids.count);
    uint32_t *barred = tn_new_unset(arena, solids.count); /* the last solid that a batch barred */
    meshes *members = tn_new(arena, meshes, solids.count), batches = {0};
    for (uint32_t i = 0; i < solids.count; i++) {
        for (tn_bvh_search s = tn_bvh_start(&tree); !job->failed && tn_bvh_next_in(&s, &boxes[i]);)
            if (s.item < i && tn_boxes_overlap(boxes[i], boxes[s.item]) &&
                tn_pov_afford(job, TRIANGLES_FOR_OVERLAP))
                barred[labels[s.item]] = i;
        while (barred[labels[i]] == i)
            labels[i]++;
        add_mesh(arena, &members[labels[i]], solids.items[i]);
    }
    for (uint32_t i = 0; i < solids.count; i++)
        add_mesh(arena, &batches, joined(arena, members[i]));
    return batches;
}

/* In pairs, so that no triangle goes through many booleans. */
static const tn_mesh *reduced(pov_combiner *job, meshes solids, tn_boolean_kind kind) {
    for (uint32_t gap = 1; gap < solids.count; gap *= 2)
        for (uint32_t i = 0; i + gap < solids.count; i += 2 * gap)
            solids.items[i] = combined(job, solids.items[i], solids.items[i + gap], kind);
    return solids.count ? solids.items[0] : NULL;
}

static const tn_mesh *marked(tn_arena *arena, const tn_mesh *mesh, uint32_t mark) {
    tn_mesh *copy = tn_copy(arena, mesh, 1);
    copy->face_materials = tn_new(arena, uint32_t, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        copy->face_materials[face] = mesh->face_materials[face] == POV_BEYOND ? POV_BEYOND : mark;
    return copy;
}

pov_body tn_pov_unseen(tn_arena *arena, pov_body body, uint32_t mark) {
    return (pov_body){body.solid ? marked(arena, body.solid, mark) : NULL, body.inverted, NULL};
}

typedef struct rim_side {
    uint32_t from, to, face;
} rim_side;

typedef TN_LIST(rim_side) rim_sides;

/* The sides that no other runs against. */
static rim_sides rim_of(tn_arena *arena, const tn_mesh *mesh) {
    tn_edges edges = tn_find_edges(arena, mesh);
    rim_sides rim = {0};
    for (uint32_t edge = 0; edge < edges.sides.count; edge++) {
        const uint32_t *sides = tn_group_items(&edges.sides, edge);
        uint32_t face = sides[0] / 3, from = mesh->corner_vertices[sides[0]];
        uint32_t to = mesh->corner_vertices[tn_next_corner(mesh, face, sides[0])];
        int32_t surplus = 0;
        for (uint32_t i = 0; i < tn_group_size(&edges.sides, edge); i++)
            surplus += mesh->corner_vertices[sides[i]] == from ? 1 : -1;
        for (int32_t i = 0; i < surplus || i < -surplus; i++)
            tn_push(arena, &rim,
                    surplus > 0 ? (rim_side){from, to, face} : (rim_side){to, from, face});
    }
    return rim;
}

/* Behind some faces, and off any plane that a scene is likely to have. */
static tn_vec3 apex_of(const tn_mesh *mesh, const uint32_t *faces, uint32_t count) {
    tn_box bounds = TN_EMPTY_BOX;
    tn_dvec3 front = {0};
    for (uint32_t i = 0; i < count; i++) {
        front = tn_add(front, tn_face_area_vector(mesh, faces[i]));
        for (uint32_t k = 0; k < 3; k++)
            bounds = tn_box_with(bounds, tn_corner_position(mesh, 3 * faces[i] + k));
    }
    tn_dvec3 way = tn_sub(tn_d3(0.0137, 0.0291, 0.0419), tn_scale(tn_unit(front), 0.25));
    return tn_narrow(tn_step(tn_box_center(bounds), way, tn_box_diagonal(bounds)));
}

const tn_mesh *tn_pov_closed(tn_arena *arena, const tn_mesh *mesh) {
    rim_sides rim = rim_of(arena, mesh);
    if (!rim.count)
        return mesh;
    tn_face_sets shells = tn_find_shells(arena, mesh);
    tn_mesh *cones = tn_mesh_new(arena, shells.faces.count, rim.count, 3 * rim.count);
    for (uint32_t i = 0; i < shells.faces.count; i++)
        cones->positions[i] =
            apex_of(mesh, tn_group_items(&shells.faces, i), tn_group_size(&shells.faces, i));
    tn_mesh *closed =
        tn_mesh_join(arena, (tn_placed_mesh[]){{mesh, TN_IDENTITY}, {cones, TN_IDENTITY}}, 2);
    for (size_t i = 0; i < rim.count; i++) {
        uint32_t *corners = closed->corner_vertices + mesh->corner_count + 3 * i;
        corners[0] = rim.items[i].to;
        corners[1] = rim.items[i].from;
        corners[2] = mesh->vertex_count + shells.labels[rim.items[i].face];
        closed->face_materials[mesh->face_count + i] = POV_HIDDEN;
    }
    return closed;
}

/* A boolean keeps a face by the other operand's inside alone, so any way of closing a sheet will
 * do, even one that passes through itself. */
static const tn_mesh *clipped(pov_combiner *job, const tn_mesh *sheet, const pov_body *by) {
    if (!by->solid || !tn_pov_afford(job, 1 + (sheet->face_count + by->solid->face_count) / 64) ||
        !tn_boxes_overlap(reach_of(sheet), reach_of(by->solid)))
        return by->inverted ? sheet : NULL;
    const tn_mesh *cut =
        combined(job, tn_pov_closed(job->arena, sheet), marked(job->arena, by->solid, POV_HIDDEN),
                 by->inverted ? TN_SUBTRACT : TN_INTERSECT);
    cut = cut ? tn_pov_drawn_faces(job->arena, cut) : NULL;
    return cut && cut->face_count ? cut : NULL;
}

static const tn_mesh *common_sheet(pov_combiner *job, pov_bodies bodies) {
    meshes sheets = {0};
    for (uint32_t i = 0; i < bodies.count; i++) {
        const tn_mesh *sheet = bodies.items[i].sheet;
        for (uint32_t k = 0; sheet && k < bodies.count && !job->failed; k++)
            sheet = k == i ? sheet : clipped(job, sheet, &bodies.items[k]);
        add_mesh(job->arena, &sheets, sheet);
    }
    return joined(job->arena, sheets);
}

pov_body tn_pov_intersection(pov_combiner *job, pov_bodies bodies) {
    meshes solids = {0}, cutters = {0};
    pov_body result = {.sheet = common_sheet(job, bodies)};
    for (uint32_t i = 0; i < bodies.count; i++) {
        const pov_body *body = &bodies.items[i];
        if (!body->solid && !body->inverted)
            return result;
        add_mesh(job->arena, body->inverted ? &cutters : &solids, body->solid);
    }
    result.inverted = solids.count == 0;
    const tn_mesh *cutter = reduced(job, batched(job, cutters), TN_UNION);
    result.solid = result.inverted
                       ? cutter
                       : combined(job, reduced(job, solids, TN_INTERSECT), cutter, TN_SUBTRACT);
    return result;
}

/* By De Morgan's law. */
pov_body tn_pov_merge(pov_combiner *job, pov_bodies bodies) {
    bodies.items = tn_copy(job->arena, bodies.items, bodies.count);
    for (uint32_t i = 0; i < bodies.count; i++)
        bodies.items[i].inverted ^= true;
    pov_body result = tn_pov_intersection(job, bodies);
    result.inverted ^= true;
    return result;
}

static bool has_gaps(const tn_mesh *solid) {
    for (uint32_t face = 0; solid && face < solid->face_count; face++)
        if (solid->face_materials[face] == POV_HIDDEN)
            return true;
    return false;
}

pov_body tn_pov_union(pov_combiner *job, pov_bodies bodies) {
    tn_arena *arena = job->arena;
    meshes sheets = {0};
    pov_bodies insides = {0};
    bool gaps = false;
    for (uint32_t i = 0; i < bodies.count; i++)
        gaps |= has_gaps(bodies.items[i].solid);
    for (uint32_t i = 0; i < bodies.count; i++) {
        pov_body body = bodies.items[i];
        add_mesh(arena, &sheets, body.sheet);
        body.sheet = NULL;
        if (gaps && body.solid)
            add_mesh(arena, &sheets, tn_pov_drawn_faces(arena, body.solid));
        tn_push(arena, &insides, gaps ? tn_pov_unseen(arena, body, POV_HIDDEN) : body);
    }
    pov_body result = tn_pov_merge(job, insides);
    result.sheet = joined(arena, sheets);
    return result;
}

tn_mesh *tn_pov_surface_of(tn_arena *arena, pov_body body, bool *open) {
    meshes pieces = {0};
    if (body.solid)
        add_mesh(arena, &pieces, tn_pov_drawn_faces(arena, body.solid));
    add_mesh(arena, &pieces, body.sheet);
    const tn_mesh *all = joined(arena, pieces);
    *open = all && rim_of(arena, all).count;
    return all ? tn_mesh_unpinched(arena, all) : tn_mesh_new(arena, 0, 0, 0);
}
