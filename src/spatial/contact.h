/* Shells, and which of them touch. */
#pragma once

#include "base/list.h"
#include "spatial/surface.h"

typedef struct tn_surfaces {
    tn_surface *items;
    uint32_t count;
} tn_surfaces;

/* One surface for each shell, in the order of tn_find_shells, each with its own positions. */
tn_surfaces tn_shell_surfaces(tn_arena *arena, const tn_mesh *mesh);

/* A surface in place. Queries run in its own frame, so they stay exact far from the origin. */
typedef struct tn_shell {
    const tn_surface *surface;
    tn_transform placement; /* rigid */
    tn_box bounds;          /* as placed */
} tn_shell;

tn_shell tn_shell_placed(const tn_surface *surface, const tn_transform *placement);

static inline tn_dvec3 tn_shell_vertex(const tn_shell *shell, uint32_t vertex) {
    return tn_transform_point(&shell->placement, tn_widen(shell->surface->positions[vertex]));
}

static inline tn_dvec3 tn_in_shell_frame(const tn_shell *shell, tn_dvec3 point) {
    tn_transform to_shell = tn_inverse(&shell->placement);
    return tn_transform_point(&to_shell, point);
}

/* From the guest's own frame to the host's. */
tn_transform tn_into_frame_of(const tn_shell *host, const tn_shell *guest);

typedef struct tn_mass {
    double volume;   /* negative for the wall of a hollow */
    tn_dvec3 center; /* as placed */
} tn_mass;

/* At an even density. A shell with no inside has no volume, and the middle of its bounds. */
tn_mass tn_shell_mass(const tn_shell *shell);

static inline tn_triangle tn_shell_triangle(const tn_shell *shell, uint32_t triangle) {
    tn_triangle local = tn_surface_triangle(shell->surface, triangle);
    return tn_triangle_moved(&local, &shell->placement);
}

/* A triangle of each of two shells, both in the second shell's frame. */
typedef struct tn_triangle_pair {
    uint32_t a_index, b_index;
    tn_triangle a, b;
} tn_triangle_pair;

typedef bool tn_pair_fn(void *data, const tn_triangle_pair *pair);

/* Offers each pair of triangles whose boxes come within `margin`, until `visit` returns true.
 * Returns whether it did. */
bool tn_visit_near_triangles(const tn_shell *a, const tn_shell *b, double margin, tn_pair_fn *visit,
                             void *data);

/* Two shells are in contact if their surfaces cross or come within the tolerance, or if one holds
 * the other. If so, `where` is a point of the contact, as placed. */
bool tn_shells_touch(const tn_shell *a, const tn_shell *b, double tolerance, tn_dvec3 *where);

/* The least distance between two shells, which is 0 in contact; or `reach`, if that is less. If it
 * is not, `where` is a point on one of them, as placed. */
double tn_shells_distance(const tn_shell *a, const tn_shell *b, double reach, tn_dvec3 *where);

/* A tree of the shells' bounds. */
tn_bvh tn_shell_tree(tn_arena *arena, const tn_shell *shells, uint32_t count);

/* The same, without any shell that is an exact copy of an earlier one. It suits distances. */
tn_bvh tn_distinct_shell_tree(tn_arena *arena, const tn_shell *shells, uint32_t count);
