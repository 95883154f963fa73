/* Where a player can stand in an asset and squeeze through it: samples of its free space, taken
 * column by column as a navigation mesh builder does. */
#pragma once

#include "asset/asset.h"
#include "spatial/upright.h"

/* An upright capsule. */
typedef struct tn_player {
    double width_m, height_m;
} tn_player;

/* The one that is given, or the usual one for zeros. */
static inline tn_player tn_player_or_usual(tn_player player) {
    return player.width_m > 0 ? player : (tn_player){0.6, 1.8};
}

/* How far from a floor a player may stand before it shows: 5 cm for the usual one. */
static inline double tn_footing_tolerance(tn_player player) {
    return player.height_m / 36;
}

/* How far a shape may stand off a small prop before a player can feel it: 7.5 cm for the usual one.
 */
static inline double tn_unfelt_standoff(tn_player player) {
    return player.width_m / 8;
}

/* A place where the player's body is clear of the mesh. It is either in the middle of a narrow way
 * or a quarter of the player's width from everything. */
typedef struct tn_stance {
    tn_upright axis;
    double clearance; /* from the axis to the mesh: at least half the player's width */
    tn_dvec3 away;    /* level, from what is nearest; zero if nothing is beside it */
} tn_stance;

/* A place where the player's feet can be. */
typedef struct tn_footing {
    tn_dvec3 point;
    tn_dvec3 away;
    bool on_ground; /* under the asset, and not on a floor or a stair of its own */
} tn_footing;

typedef struct tn_walkways {
    TN_LIST(tn_stance) stances;
    TN_LIST(tn_footing) footings;
} tn_walkways;

/* Measured from `origin`, which should be near the asset. The seed shifts the columns. They are a
 * quarter of the player's width apart beside walls and steps, until there are 300,000 of them.
 * A small asset is sampled up to `passes` times over. */
tn_walkways tn_find_walkways(tn_arena *arena, const tn_asset *asset, tn_dvec3 origin,
                             tn_player player, uint64_t seed, uint32_t passes);
