/* A conservative coverage mask: pixels outside it show only the backdrop, and need no rays. */
#pragma once

#include "render/shot.h"

enum {
    TN_OUTLINE_CELL_PX = 4
};

typedef struct tn_outline_map {
    bool *cells; /* NULL if any pixel may */
    uint32_t columns, rows;
} tn_outline_map;

tn_outline_map tn_map_outline(tn_arena *arena, const tn_shot *shot);

static inline bool tn_may_show(const tn_outline_map *map, uint32_t x, uint32_t y) {
    return !map->cells ||
           map->cells[y / TN_OUTLINE_CELL_PX * map->columns + x / TN_OUTLINE_CELL_PX];
}
