/* A shape cut by a plane, and capped. */
#include "geometry/region.h"
#include "geometry/slice.h"
#include "mesh/assemble.h"
#include "mesh/attribute.h"
#include "mesh/topology.h"
#include "shape/builder.h"
#include "shape/rework.h"

#define SNAP_M 1e-4     /* a vertex this near the plane moves on to it, so as to leave no sliver */
#define SNAP_SHARE 1e-3 /* of the diagonal, for a shape so small that this is less */

typedef struct cutting {
    tn_planes plane;
    const tn_mesh *cap;
} cutting;

/* The open edges that a cut leaves, as loops seen from the side that is gone. */
typedef struct rim {
    TN_LIST(tn_outline) loops;
    tn_indices corners; /* for each of their points, a corner of the mesh there */
} rim;

/* For each vertex, the corner that starts the open side which arrives at it. NULL if two do. */
static uint32_t *open_arrivals(tn_arena *arena, const tn_mesh *mesh) {
    tn_edges edges = tn_find_edges(arena, mesh);
    uint32_t *arrivals = tn_new_unset(arena, mesh->vertex_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        if (tn_opposite_side(&edges, c) != TN_NONE)
            continue;
        uint32_t end = mesh->corner_vertices[tn_next_corner(mesh, edges.corner_faces[c], c)];
        if (arrivals[end] != TN_NONE)
            return NULL;
        arrivals[end] = c;
    }
    return arrivals;
}

/* The frame's x is the plane's normal. Moves the rim's vertices on to the plane. */
static rim trace_rim(tn_arena *arena, tn_mesh *mesh, uint32_t *arrivals,
                     const tn_transform *frame) {
    rim found = {0};
    for (uint32_t start = 0; start < mesh->vertex_count; start++) {
        TN_LIST(tn_dvec2) points = {0};
        for (uint32_t vertex = start; arrivals[vertex] != TN_NONE;) {
            uint32_t corner = arrivals[vertex];
            arrivals[vertex] = TN_NONE;
            vertex = mesh->corner_vertices[corner];
            tn_dvec3 offset = tn_sub(tn_widen(mesh->positions[vertex]), frame->origin);
            mesh->positions[vertex] = tn_narrow(tn_add(frame->origin, tn_across(offset, frame->x)));
            tn_push(arena, &points, tn_d2(tn_dot(offset, frame->y), tn_dot(offset, frame->z)));
            tn_push(arena, &found.corners, corner);
        }
        if (points.count)
            tn_push(arena, &found.loops, (tn_outline){points.count, true, points.items});
    }
    return found;
}

static uint32_t unused_chart(const tn_mesh *mesh) {
    const uint32_t *charts = tn_charts_of(mesh);
    uint32_t unused = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++)
        unused = TN_MAX(unused, charts[face] + 1);
    return unused;
}

/* Its vertices are the rim's points, in order. */
static tn_mesh *cap_of(tn_arena *arena, const tn_mesh *mesh, const rim *edge,
                       const tn_transform *frame, uint32_t chart) {
    tn_builder builder = {.arena = arena, .chart = chart};
    tn_corner *corners = tn_new(arena, tn_corner, edge->corners.count);
    tn_dvec3 hub = tn_corner_position(mesh, edge->corners.items[0]);
    for (uint32_t i = 0; i < edge->corners.count; i++) {
        tn_dvec3 at = tn_corner_position(mesh, edge->corners.items[i]), out = tn_sub(at, hub);
        corners[i] = (tn_corner){tn_add_vertex(&builder, at),
                                 {tn_dot(out, frame->y), tn_dot(out, frame->z)},
                                 tn_widen(mesh->grain[edge->corners.items[i]])};
    }
    tn_indices triples = tn_triangulate_region(arena, edge->loops.items, edge->loops.count);
    for (const uint32_t *at = triples.items; at < triples.items + triples.count; at += 3)
        tn_add_face(&builder, (tn_corner[]){corners[at[0]], corners[at[1]], corners[at[2]]}, 3);
    tn_mesh *cap = tn_builder_mesh(&builder, 0);
    for (uint32_t c = 0; c < cap->corner_count; c++)
        cap->normals[c] = tn_narrow(frame->x);
    return cap;
}

static tn_mesh *joined(tn_arena *arena, const tn_mesh *body, const tn_mesh *cap) {
    return tn_mesh_join(arena, (tn_placed_mesh[]){{body, TN_IDENTITY}, {cap, TN_IDENTITY}}, 2);
}

static tn_mesh *capped(tn_arena *arena, const tn_mesh *body, const tn_mesh *cap, const rim *edge) {
    tn_mesh *mesh = joined(arena, body, cap);
    for (uint32_t c = 0; c < cap->corner_count; c++)
        mesh->corner_vertices[body->corner_count + c] =
            body->corner_vertices[edge->corners.items[cap->corner_vertices[c]]];
    mesh->vertex_count = body->vertex_count;
    return mesh;
}

static tn_mesh *cut_high(tn_arena *arena, tn_mesh *high, const void *how) {
    const cutting *cut = how;
    return joined(arena, tn_mesh_sliced(arena, high, &cut->plane, UINT32_MAX), cut->cap);
}

static tn_box heights_of(const tn_mesh *mesh, const tn_transform *frame) {
    tn_transform to_plane = tn_inverse(frame);
    return tn_mesh_bounds(mesh, &to_plane);
}

static bool cut_through(tn_arena *arena, tn_arena *scratch, tn_shape *shape,
                        const tn_transform *frame, double snap, tn_error *error) {
    if (tn_unsealed_corner(scratch, shape->mesh) != TN_NONE)
        return tn_fail(error, TN_ERROR_INPUT, "an open model has no inside to cap");
    cutting cut = {.plane = {frame->origin, frame->x, 1, 1, snap, true}};
    tn_mesh *body = tn_mesh_sliced(scratch, shape->mesh, &cut.plane, UINT32_MAX);
    uint32_t *arrivals = open_arrivals(scratch, body);
    rim edge = arrivals ? trace_rim(scratch, body, arrivals, frame) : (rim){0};
    if (edge.corners.count > TN_MAX_OUTLINE_POINTS)
        return tn_fail(error, TN_ERROR_LIMIT, "the cut would have %u corners; the limit is %d",
                       edge.corners.count, TN_MAX_OUTLINE_POINTS);
    cut.cap = edge.corners.count ? cap_of(arena, body, &edge, frame, unused_chart(body))
                                 : tn_mesh_new(arena, 0, 0, 0); /* it fell between two shells */
    tn_mesh *mesh = capped(arena, body, cut.cap, &edge);
    if (tn_unsealed_corner(scratch, mesh) != TN_NONE)
        return tn_fail(error, TN_ERROR_INPUT,
                       "the plane just touches an edge or a corner of a hollow, where the shape "
                       "would have no thickness; move it a little");
    cut.plane.snap = 0;
    if (shape->edge_radius > 0) /* the shading will round the new edges with the old */
        shape->member.make_high = NULL;
    *shape = tn_reworked_shape(arena, shape, mesh,
                               (tn_rework){cut_high, tn_copy(arena, &cut, 1), 1, snap});
    return true;
}

bool tn_cut_shape(tn_arena *arena, tn_shape *shape, tn_dvec3 through, tn_dvec3 normal,
                  tn_error *error) {
    tn_transform frame = tn_frame(through, normal, tn_perpendicular(normal));
    tn_box heights = heights_of(shape->mesh, &frame);
    double snap = fmin(SNAP_M, SNAP_SHARE * tn_box_diagonal(heights));
    if (heights.high.x <= snap)
        return true;
    if (heights.low.x >= -snap) {
        shape->mesh = NULL;
        return true;
    }
    tn_arena *scratch = tn_arena_child(arena);
    bool done = cut_through(arena, scratch, shape, &frame, snap, error);
    tn_arena_free(scratch);
    return done;
}
