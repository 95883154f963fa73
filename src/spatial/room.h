/* Collision tests between oriented boxes, so that things can be placed clear of each other. */
#pragma once

#include "base/list.h"
#include "base/map.h"
#include "base/transform.h"

typedef struct tn_block {
    tn_transform frame; /* rigid, at its middle */
    tn_dvec3 half_size;
} tn_block;

typedef struct tn_room_link {
    uint32_t block, next;
} tn_room_link;

typedef struct tn_room {
    tn_arena *arena;
    double cell_m;
    TN_LIST(tn_block) blocks;
    TN_LIST(tn_room_link) links;
    tn_map cells; /* from a square of the plan to its last link */
} tn_room;

/* It is quickest if a block is about `cell_m` across, as seen from above. */
tn_room tn_room_new(tn_arena *arena, double cell_m);

/* The squares that a block covers: what it costs to look up or to claim. */
double tn_room_cells(const tn_room *room, const tn_block *block);

/* The earliest block that overlaps this one, other than `except`; TN_NONE if it is clear. */
uint32_t tn_room_blocker(const tn_room *room, const tn_block *block, uint32_t except);

/* Adds a block or, unless `replaced` is TN_NONE, moves that one. Returns its index. */
uint32_t tn_room_claim(tn_room *room, const tn_block *block, uint32_t replaced);
