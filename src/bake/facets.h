/* The triangles that a bake paints. */
#pragma once

#include "asset/asset.h"
#include "base/groups.h"

typedef struct tn_facet {
    const tn_mesh *mesh;
    const uint32_t *corners; /* three of the mesh's */
    const tn_vec3 *normals;  /* for each corner: to bake, which may not be the mesh's own */
    const tn_vec3 *cage;     /* for each vertex: the way that rays look, unbroken at hard edges */
    uint32_t part, material, member;
    float scale; /* metres to one unit of the part's frame */
    tn_vec3 normal;
    float heights_m[3];             /* of each corner above the side that faces it */
    unsigned creases;               /* bit k: that side is bent or open. See tn_find_creases */
    tn_vec2 tile;                   /* the least UV of the square that is baked */
    tn_vec3 u_gradient, v_gradient; /* across the surface, for each unit */
} tn_facet;

typedef struct tn_facets {
    const tn_asset *asset;
    tn_facet *items; /* in the order of parts, then faces; each has area, and UV area */
    uint32_t count;
    double area_m2, uv_area;
    tn_placements placements;
    tn_dvec3 center; /* has been subtracted from them */
    tn_groups part_placements;
    double ground_z;
} tn_facets;

/* Every part needs normals and UV set 0. */
tn_facets tn_find_facets(tn_arena *arena, const tn_asset *asset);

/* Moves the placements round the origin, where rays, which are floats, are at their finest. */
void tn_center_facets(tn_facets *facets);

/* The first facet after `first` that is of another part. */
static inline uint32_t tn_end_of_part(const tn_facets *facets, uint32_t first) {
    uint32_t end = first;
    while (end < facets->count && facets->items[end].part == facets->items[first].part)
        end++;
    return end;
}

/* Where a part stands. Each `turn` picks another of its placements, spread through them all. */
static inline const tn_transform *tn_part_placement(const tn_facets *facets, uint32_t part,
                                                    uint32_t turn) {
    uint64_t golden_share = (uint32_t)(turn * 0x9e3779b9U);
    uint64_t pick = golden_share * tn_group_size(&facets->part_placements, part) >> 32;
    return &facets->placements.items[tn_group_items(&facets->part_placements, part)[pick]].world;
}

static inline tn_vec3 tn_facet_position(const tn_facet *facet, int corner) {
    return facet->mesh->positions[facet->mesh->corner_vertices[facet->corners[corner]]];
}

static inline tn_vec2 tn_facet_uv(const tn_facet *facet, int corner) {
    return tn_sub(facet->mesh->uvs[0][facet->corners[corner]], facet->tile);
}

/* Blends one of the mesh's corner attributes. */
#define tn_facet_blend(facet, values, weights)                             \
    tn_blend((values)[(facet)->corners[0]], (values)[(facet)->corners[1]], \
             (values)[(facet)->corners[2]], weights)
