/* Image-based comparison (after Lindstrom and Turk 2000): small orthographic pictures of a prop
 * from all round, under one light and against a mid grey, and how two sets of them differ. */
#pragma once

#include "geometry/sight.h"

/* Two looks can be compared if they share one of these. */
typedef struct tn_viewing {
    tn_box bounds; /* each picture is as wide as its diagonal */
    uint32_t side_px, views;
    double turn; /* of the first view about the vertical, in radians */
} tn_viewing;

/* At the size where the level takes over, which is when its error is one pixel. One that waits
 * until its triangles are specks is shown larger, as it would be by any distance set by hand. */
tn_viewing tn_viewing_of_level(const tn_asset *asset, uint32_t level, tn_box bounds);

typedef struct tn_look {
    tn_viewing viewing;
    tn_vec4 *pixels;  /* view by view: sRGB from 0 to 1, and the share that the prop covers */
    tn_vec3 *normals; /* likewise: the mean shading normal, times that share */
} tn_look;

/* The slots that a look shows, for tn_sampler_of_slots. */
#define TN_LOOK_SLOTS (1U << TN_SLOT_COLOR | 1U << TN_SLOT_NORMAL | 1U << TN_SLOT_EMISSION)

/* If the sight has no sampler, it is only a silhouette. */
tn_look tn_look_of(tn_arena *arena, const tn_sight *sight, const tn_viewing *viewing);

/* The root mean square of the difference in sRGB, from 0 to 1, over the pixels that either covers.
 */
double tn_look_error(const tn_look *a, const tn_look *b);

/* The share of what either covers that only one does. */
double tn_outline_error(const tn_look *a, const tn_look *b);

/* The difference that a player would notice. What has only moved by a pixel does not count, and a
 * change of slope does, since another light would show it. */
typedef struct tn_look_change {
    double mean;
    double worst;   /* over the square, an eighth of a picture wide, where it is greatest */
    double overall; /* the mean, or a quarter of the worst if that is more */
    tn_dvec3 where; /* a line of sight through the middle of that square */
    tn_dvec3 way;
} tn_look_change;

tn_look_change tn_noticed_change(tn_arena *scratch, const tn_look *original, const tn_look *other);
