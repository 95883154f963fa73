/* What kind of collider is asked for. */
#pragma once

#include "options/option.h"

#define TN_COLLIDER_MODES "auto|boxes|hulls|none"

typedef enum tn_collider_mode {
    TN_COLLIDERS_AUTO, /* what each member declares, or for a mesh what fits */
    TN_COLLIDERS_BOXES,
    TN_COLLIDERS_HULLS,
    TN_COLLIDERS_NONE
} tn_collider_mode;

/* Zero is the default of each. */
typedef struct tn_collider_options {
    tn_collider_mode mode;
    uint32_t max_shapes;   /* 40 */
    uint32_t max_vertices; /* of a hull, 4 or more: 32 */
    double tolerance_m; /* how far a shape may stand off the mesh: a fortieth of its longest side */
} tn_collider_options;

/* These set a tn_collider_options. The second is only for a collider that is fitted. */
extern const tn_option tn_collider_option_table[], tn_fitting_option_table[];
