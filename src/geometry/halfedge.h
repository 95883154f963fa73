/* A closed triangle mesh of half-edges, for local edits. Every edit keeps it a 2-manifold in which
 * no two edges join the same vertices: where one would pinch it, it is cut apart there instead.
 *
 * Side s belongs to triangle s / 3, and runs from its vertex to that of the next side. */
#pragma once

#include "base/list.h"
#include "mesh/mesh.h"

typedef struct tn_halfedge_vertex {
    tn_dvec3 point;
    uint32_t side;   /* one that leaves it; TN_NONE once it is gone */
    uint32_t origin; /* its first number, which the copies that a cut makes of it share */
    uint32_t mark;   /* for tn_halfedges' own use */
} tn_halfedge_vertex;

typedef struct tn_halfedges {
    tn_arena *arena;
    TN_LIST(tn_halfedge_vertex) vertices;
    tn_indices starts; /* for each side; TN_NONE in a triangle that is gone */
    tn_indices labels; /* for each triangle: the caller's own */
    uint32_t *twins;   /* for each side */
} tn_halfedges;

uint32_t tn_halfedges_add_vertex(tn_halfedges *mesh, tn_dvec3 point);

/* One that repeats a vertex is dropped. */
void tn_halfedges_add_triangle(tn_halfedges *mesh, uint32_t a, uint32_t b, uint32_t c,
                               uint32_t label);

/* Pairs the sides, once all are added. False unless each edge is run as often one way as the
 * other. */
bool tn_halfedges_link(tn_halfedges *mesh);

/* From a mesh of triangles, each labelled with its own number, which it keeps. It is not linked. */
tn_halfedges tn_halfedges_of(tn_arena *arena, const tn_mesh *triangles);

/* The live triangles and the vertices that they use, each in order. */
tn_mesh *tn_halfedges_mesh(tn_arena *arena, const tn_halfedges *mesh);

/* Merges the side's start into its end, and removes the triangles on both sides of it. */
void tn_collapse_side(tn_halfedges *mesh, uint32_t side);

/* Turns an edge to the other diagonal of its two triangles. */
void tn_flip_side(tn_halfedges *mesh, uint32_t side);

/* Removes a triangle. Remove all of its shell before any other edit. */
void tn_remove_triangle(tn_halfedges *mesh, uint32_t triangle);

static inline uint32_t tn_side_after(uint32_t side) {
    return side % 3 == 2 ? side - 2 : side + 1;
}

static inline uint32_t tn_side_before(uint32_t side) {
    return side % 3 == 0 ? side + 2 : side - 1;
}

static inline bool tn_side_is_live(const tn_halfedges *mesh, uint32_t side) {
    return mesh->starts.items[side] != TN_NONE;
}

static inline uint32_t tn_side_end(const tn_halfedges *mesh, uint32_t side) {
    return mesh->starts.items[tn_side_after(side)];
}

/* Where the side starts. */
static inline tn_dvec3 tn_side_point(const tn_halfedges *mesh, uint32_t side) {
    return mesh->vertices.items[mesh->starts.items[side]].point;
}

static inline tn_dvec3 tn_side_vector(const tn_halfedges *mesh, uint32_t side) {
    return tn_sub(tn_side_point(mesh, tn_side_after(side)), tn_side_point(mesh, side));
}

/* Normal to the side's triangle, and twice its area long. */
static inline tn_dvec3 tn_side_area_vector(const tn_halfedges *mesh, uint32_t side) {
    return tn_cross(tn_side_vector(mesh, side), tn_side_vector(mesh, tn_side_after(side)));
}

/* The next side that leaves the same vertex, counter-clockwise. */
static inline uint32_t tn_side_round(const tn_halfedges *mesh, uint32_t side) {
    return mesh->twins[tn_side_before(side)];
}

/* Loops with `side` over all that leave the vertex that `first` leaves. */
#define TN_EACH_SIDE_ROUND(side, mesh, first)                                  \
    for (uint32_t side##_first = (first), (side) = side##_first, side##_n = 0; \
         side##_n == 0 || (side) != side##_first; (side) = tn_side_round(mesh, side), side##_n++)
