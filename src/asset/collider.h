/* The shapes of a compound collider. */
#pragma once

#include "base/list.h"
#include "mesh/mesh.h"

typedef struct tn_collider {
    tn_collider_kind kind;
    uint32_t carrier;   /* one more than the index of the node that moves it; 0 if it is static */
    const char *name;   /* of what it stands for */
    tn_transform frame; /* rigid, in the asset's frame, at the middle of a box, sphere or capsule */
    /* A box's half sides. A sphere's or capsule's radius is x, and a capsule lies along z, which
     * is its half length with the cap. */
    tn_dvec3 half_size;
    tn_mesh *hull; /* a hull's or a mesh's triangles in `frame`; NULL for other kinds */
} tn_collider;

typedef TN_LIST(tn_collider) tn_colliders;

/* What a recipe says of one member's collider. */
typedef enum tn_collider_wish {
    TN_WANTS_UNSAID,
    TN_WANTS_NONE,
    TN_WANTS_BOX,
    TN_WANTS_HULL,
    TN_WANTS_FIT
} tn_collider_wish;

/* As many as tn_collider_mesh makes. */
uint32_t tn_collider_triangles(const tn_collider *collider);

/* Triangles in the collider's own frame, closed unless it is a mesh. Round shapes are faceted. */
tn_mesh *tn_collider_mesh(tn_arena *arena, const tn_collider *collider);

/* The same, for measuring: its facets lie within 0.5% of the radius. */
tn_mesh *tn_collider_fine_mesh(tn_arena *arena, const tn_collider *collider);
