/* Turns a convex piece into the cheapest shape that a player could not tell from it. */
#pragma once

#include "collider/options.h"
#include "collider/pieces.h"

typedef struct tn_shaping {
    tn_collider_mode mode;
    uint32_t max_vertices;
    double shortfall_m;      /* how far a hull may lie inside its piece, to save vertices */
    double most_shortfall_m; /* and how far, once it has no more vertices to add */
    tn_box room;       /* no primitive reaches beyond it, or the prop would not stand or stack */
    bool round_shapes; /* whether spheres and capsules may be used */
} tn_shaping;

typedef struct tn_shaped {
    tn_collider shape; /* NONE if the piece has no extent */
    double standoff;   /* from the asset */
    bool too_round;    /* for a hull's few vertices to follow it, or to bear its floors */
} tn_shaped;

/* A box, a sphere, a capsule or a hull, in that order of choice. */
tn_shaped tn_shape_of_piece(tn_arena *arena, const tn_fit *fit, const tn_shaping *shaping,
                            const tn_convex_piece *piece);
