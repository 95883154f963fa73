/* What a build does to a model that it has read. Zero is the default of each. */
#pragma once

#include "lod/lod.h"

typedef enum tn_pivot {
    TN_PIVOT_KEEP,
    TN_PIVOT_GROUND,
    TN_PIVOT_CENTER
} tn_pivot;

typedef struct tn_model_options {
    uint32_t triangles;
    tn_reduction reduction; /* to those */
    const char *high;
    double scale, height_m; /* at most one is set */
    tn_pivot pivot;
    bool repair;
} tn_model_options;

extern const tn_option tn_model_option_table[];
