/* Visibility: rays that meet only what an engine would draw. They pass through back faces that are
 * culled and through texels that are cut out. Any thread may cast them. */
#pragma once

#include "asset/sampling.h"
#include "spatial/rays.h"

/* A corner attribute of cards: how far in front of its card, and behind, lies what it shows. */
#define TN_SLAB_ATTRIBUTE "slab"

/* One level of an asset, as placed. */
typedef struct tn_sight {
    const tn_asset *asset;
    const tn_sampler *sampler; /* if NULL, nothing is cut out and nothing can be shaded */
    tn_placed_mesh *pieces;    /* one for each placement */
    uint32_t piece_count;
    const tn_scene *scene; /* of the pieces, moved so that `center` is its origin */
    tn_dvec3 center;       /* of a sphere round them */
    double radius;
} tn_sight;

const tn_sight *tn_sight_new(tn_arena *arena, const tn_asset *asset, uint32_t level,
                             const tn_sampler *sampler);

/* A sampler of only some of the materials' slots, as bits, so that the others are not decoded. The
 * colour of a material that is not opaque is always read. */
const tn_sampler *tn_sampler_of_slots(tn_arena *arena, const tn_asset *asset, unsigned slots);

typedef struct tn_sighting {
    const tn_transform *placement; /* NULL for a miss */
    tn_mesh_point point;
    double distance;
    bool from_behind; /* on a double-sided face */
} tn_sighting;

/* In the asset's frame. `way` is unit length. */
tn_sighting tn_sight_cast(const tn_sight *sight, tn_dvec3 from, tn_dvec3 way, double reach);

/* The same, along the whole line through a point, from which the distance is then measured. */
tn_sighting tn_sight_through(const tn_sight *sight, tn_dvec3 point, tn_dvec3 way);

/* In the asset's frame: the unit normal of the side that was seen, flat or as it is shaded. */
tn_dvec3 tn_sighted_face(const tn_sighting *seen);
tn_dvec3 tn_sighted_normal(const tn_sight *sight, const tn_sighting *seen);

/* Whether a point of the surface is drawn, and can be seen through more than a chink. */
bool tn_sight_shows(const tn_sight *sight, tn_dvec3 point);

/* One of `count` unit vectors spread evenly over the sphere from its top down to the height
 * `lowest`, on a Fibonacci spiral that starts at the angle `turn`. */
static inline tn_dvec3 tn_spiral_direction(uint32_t index, uint32_t count, double lowest,
                                           double turn) {
    double z = 1 - (1 - lowest) * (index + 0.5) / count, angle = turn + index * 2.399963229728653;
    return tn_d3(sqrt(1 - z * z) * cos(angle), sqrt(1 - z * z) * sin(angle), z);
}
