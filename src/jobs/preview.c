/* The start of a recipe's build, to look at while the rest is still to come. */
#include "jobs/judge.h"

enum {
    PREVIEW_PX = 256,
    PREVIEW_OCCLUSION_PX = 96,
    PREVIEW_OCCLUSION_RAYS = 12
};

/* The UVs are packed as for the full build, which then finds them in the cache. */
const tn_asset *tn_preview(tn_arena *arena, const tn_plan *plan, bool textured, tn_error *error) {
    tn_opened source;
    if (!tn_open_source(arena, plan, true, &source, error))
        return NULL;
    if (!textured)
        return source.asset;
    tn_plan *quick = tn_copy(arena, plan, 1);
    quick->bake.preview_px = PREVIEW_PX;
    quick->bake.occlusion_px = PREVIEW_OCCLUSION_PX;
    quick->bake.occlusion_rays = PREVIEW_OCCLUSION_RAYS;
    tn_stopwatch watch = tn_stopwatch_after(arena, quick, &source);
    tn_made made;
    bool baked = tn_make(arena, quick, source.asset, &tn_paint_step, &watch, &made, error);
    return baked ? made.asset : NULL;
}
