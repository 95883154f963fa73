/* Stills of an asset, as it is exported. */
#pragma once

#include "asset/asset.h"
#include "render/options.h"
#include "spatial/triangle.h"

/* An asset made ready to draw, any number of times. It borrows the asset. */
typedef struct tn_drawable tn_drawable;

/* Fails if the asset has no face with area. */
const tn_drawable *tn_drawable_new(tn_arena *arena, const tn_asset *asset, tn_error *error);

/* The same drawable on a floor at this height, and not at its lowest point. What lies under the
 * floor is neither drawn nor framed. It is the drawable itself if nothing would be left. */
const tn_drawable *tn_drawable_on_floor(tn_arena *arena, const tn_drawable *drawable,
                                        double floor_z);

/* In ground_level.c. The height at which the asset meets the ground: 0 if what lies below that is
 * meant to be buried, and otherwise its lowest point. An asset that is `built_on_zero`, as a
 * recipe's prop is, needs no other evidence of that than not to be centred on it. */
double tn_ground_level(tn_arena *arena, const tn_asset *asset, bool built_on_zero);

typedef struct tn_still {
    tn_image image; /* sRGB */
    /* One channel: the share of each pixel that the prop covers. It has no pixels for the views
     * that are made of several panels. */
    tn_image mask;
} tn_still;

tn_still tn_render(tn_arena *arena, const tn_drawable *drawable, const tn_still_options *options);

/* A place to point out, in the asset's frame. */
typedef struct tn_spot {
    tn_dvec3 point;
    double radius_m; /* how much to show round it; 0 to take it from the triangles or the asset */
    const tn_triangle *triangles; /* shown in red, even through the prop */
    uint32_t triangle_count;      /* with none, the point gets a red ring */
} tn_spot;

/* A quick clay picture, from a side that has a clear view. */
tn_image tn_render_spot(tn_arena *arena, const tn_drawable *drawable, const tn_spot *spot,
                        uint32_t width, uint32_t height);

/* The square from 0 to 1 of one UV set, which the meshes share, with overlaps in red. A mesh
 * without that set adds nothing. */
tn_image tn_draw_uv_layout(tn_arena *arena, const tn_mesh *const *meshes, uint32_t count,
                           uint32_t uv_set, uint32_t size_px);
