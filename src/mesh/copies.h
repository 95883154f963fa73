/* Thins out exact copies of a triangle. No spatial index can tell them apart, so each query would
 * test them all, and the first few give the same answer. */
#pragma once

#include "mesh/mesh.h"

enum {
    TN_COPIES_KEPT = 4
};

/* It remembers some tens of thousands of triangles, so among more it may miss a copy. */
typedef struct tn_copy_filter {
    struct tn_copy_count *counts;
    size_t mask;
} tn_copy_filter;

tn_copy_filter tn_copy_filter_new(tn_arena *arena, uint64_t triangle_count);

/* Counts a triangle. Returns whether TN_COPIES_KEPT with these corners in this order came before.
 */
bool tn_is_surplus_copy(tn_copy_filter *filter, tn_vec3 a, tn_vec3 b, tn_vec3 c);

/* A mesh of triangles without its surplus copies; the same mesh if it has none. */
const tn_mesh *tn_without_surplus_copies(tn_arena *arena, const tn_mesh *triangles);
