/* Indexing: items whose bytes are equal in every column are written once. */
#pragma once

#include "mesh/mesh.h"

/* Labels equal items alike, in order of first use. */
typedef struct tn_distinct {
    uint32_t count;
    uint32_t *labels; /* for each item */
    uint32_t *firsts; /* for each label */
} tn_distinct;

typedef struct tn_column {
    const void *items; /* NULL leaves the column out */
    size_t size;       /* of one item, in bytes: a multiple of four */
} tn_column;

/* With every column left out, there are no labels. */
tn_distinct tn_find_distinct(tn_arena *arena, const tn_column *columns, size_t column_count,
                             uint32_t item_count);

/* Corners are equal if they also share a vertex. */
tn_distinct tn_distinct_corners(tn_arena *arena, const tn_mesh *mesh, const tn_column *columns,
                                size_t column_count);
