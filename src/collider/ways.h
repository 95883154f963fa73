/* The space that a collider must leave free for a player, and the floors that it must bear. */
#pragma once

#include "collider/soup.h"
#include "geometry/walkways.h"

/* An upright capsule that no shape may enter. Over a floor, it is a line. */
typedef struct tn_keep_clear {
    tn_upright axis;
    double radius;
    bool over_floor;
} tn_keep_clear;

/* Zeroed, it asks for nothing. */
typedef struct tn_ways {
    TN_LIST(tn_keep_clear) spaces;
    tn_bvh tree;
    tn_player player;
    double footing_m; /* how far from a floor a shape's top may be */
} tn_ways;

/* Measured from `origin`. */
tn_ways tn_ways_of(tn_arena *arena, const tn_asset *asset, tn_dvec3 origin, tn_player player);

/* The first space that the solid with these convex faces enters, or NULL. */
const tn_keep_clear *tn_way_blocked(tn_arena *scratch, const tn_ways *ways, tn_soup faces);

/* Whether the convex `shape` bears every floor that the convex `piece` does. */
bool tn_floors_borne(tn_arena *scratch, const tn_ways *ways, tn_soup piece, tn_soup shape);

bool tn_bears_a_floor(const tn_ways *ways, const tn_surface *surface);

/* Whether a surface of any form leaves every space free and bears every floor. */
bool tn_surface_keeps_ways(const tn_ways *ways, const tn_surface *surface);
