/* Rays against triangles, from any thread. Both sides of a triangle stop a ray. */
#pragma once

#include "mesh/assemble.h"
#include "mesh/high.h"
#include "mesh/triangulate.h"

/* Dies with the arena that it was made in. */
typedef struct tn_scene tn_scene;

/* It borrows the arrays. */
const tn_scene *tn_scene_of_high_mesh(tn_arena *arena, const tn_high_mesh *mesh);

/* A mesh that is placed very many times is stored once. Of many exact copies of a triangle, rays
 * meet only the first few. */
const tn_scene *tn_scene_of(tn_arena *arena, const tn_placed_mesh *pieces, uint32_t count);

/* What a hit's `triangle` counts in, for a scene of placed meshes. */
const tn_triangles *tn_scene_triangles(const tn_scene *scene, uint32_t piece);

/* Distances are in lengths of `direction`. A ray that is not finite hits nothing. */
typedef struct tn_ray {
    tn_vec3 origin, direction;
    float reach;
} tn_ray;

typedef struct tn_hit {
    uint32_t piece, triangle; /* both TN_NONE for a miss */
    float distance;
    tn_vec2 weights; /* of the triangle's second and third corners */
} tn_hit;

tn_hit tn_cast(const tn_scene *scene, const tn_ray *ray);
bool tn_blocked(const tn_scene *scene, const tn_ray *ray);

/* The vertices round a hit on a high mesh. It makes the hit's weights theirs. */
void tn_high_triangle(const tn_high_mesh *mesh, tn_hit *hit, uint32_t vertices[3]);

/* Many rays at once. Quicker if neighbours in the list run side by side. */
void tn_cast_all(const tn_scene *scene, const tn_ray *rays, uint32_t count, tn_hit *hits);
void tn_blocked_all(const tn_scene *scene, const tn_ray *rays, uint32_t count, bool *blocked);

/* A value inside a triangle, from those at its corners and a hit's weights. */
#define tn_blend(a, b, c, weights) \
    tn_step(tn_step(a, tn_sub(b, a), (weights).x), tn_sub(c, a), (weights).y)
