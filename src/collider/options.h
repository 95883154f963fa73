/* What kind of collider is asked for. */
#pragma once

#include "geometry/walkways.h"
#include "options/option.h"

#define TN_COLLIDER_MODES "auto|boxes|hulls|none|simple|mesh"

typedef enum tn_collider_mode {
    TN_COLLIDERS_AUTO, /* what each member declares, or for a mesh what fits */
    TN_COLLIDERS_BOXES,
    TN_COLLIDERS_HULLS,
    TN_COLLIDERS_NONE,
    TN_COLLIDERS_SIMPLE, /* one shape for each body */
    TN_COLLIDERS_MESH
} tn_collider_mode;

/* Zero is the default of each. */
typedef struct tn_collider_options {
    tn_collider_mode mode;
    uint32_t max_shapes;   /* of each body: 40, or more to keep ways open */
    uint32_t max_vertices; /* of a hull, 4 or more: 32 */
    double tolerance_m;    /* how far a shape may stand off the mesh */
    bool to_scale;         /* the default tolerance is not widened for a small prop */
    tn_player player;
    char skip[512]; /* as tn_asset_collidable takes it; in place, since it is part of a cache key */
} tn_collider_options;

/* These set a tn_collider_options. The second is for a collider that is fitted. */
extern const tn_option tn_collider_option_table[], tn_fitting_option_table[];
