/* Scenery: what a still shows besides the asset. It is never audited or exported. */
#pragma once

#include "asset/asset.h"
#include "render/options.h"
#include "spatial/ground.h"

typedef struct tn_scenery {
    const tn_asset *asset;
    tn_transform placement; /* in the prop's frame */
    bool fills_frame;       /* so the picture cannot show how well the prop is framed */
} tn_scenery;

/* A fork of the asset with the scenery as one more part. */
const tn_asset *tn_with_scenery(tn_arena *arena, const tn_asset *asset, const tn_scenery *scenery);

/* In scenery_ground.c. The ground round the asset, without overhangs. */
tn_scenery tn_ground_scenery(tn_arena *arena, const tn_asset *asset, const tn_ground *ground);

/* In scenery_atlas.c. One UV set to show: the lightmap set of the first part that has an overlap,
 * or else of the first part. Without a lightmap set, it is set 0 of all the parts. */
typedef struct tn_uv_sample {
    const tn_mesh *mesh; /* NULL if the asset has no UVs */
    uint32_t set;
} tn_uv_sample;

tn_uv_sample tn_uvs_to_show(tn_arena *arena, const tn_asset *asset);

/* A display that stands beside the asset and faces the camera, with the UV islands laid on the
 * front of its largest part, which is a square. */
tn_scenery tn_atlas_scenery(tn_arena *arena, const tn_asset *asset, tn_uv_sample uvs,
                            const tn_asset *display, const tn_camera_options *camera);
