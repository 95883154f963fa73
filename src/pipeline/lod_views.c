#include "pipeline/lod_views.h"

#include "render/render.h"

enum {
    VIEW_PX = 96,
    VIEW_SAMPLES = 4
}; /* about as large as a LOD is seen */

static tn_asset *at_level(tn_arena *arena, const tn_asset *asset, uint32_t level) {
    tn_asset *fork = tn_asset_fork(arena, asset);
    for (tn_part *part = fork->parts.items; part < fork->parts.items + fork->parts.count; part++) {
        part->mesh = tn_copy(arena, tn_part_mesh(part, level), 1);
        part->lods.count = 0;
    }
    fork->colliders.count = 0;
    return fork;
}

/* Every level is seen from the same places, round and above the asset. */
static tn_still_options view_options(tn_box bounds, int view) {
    tn_still_options options = tn_still_defaults();
    double turn = 0.6 + TN_TAU * view / TN_LOD_VIEWS;
    options.width = options.height = VIEW_PX;
    options.samples = VIEW_SAMPLES;
    options.lighting = TN_LIGHTING_PLAIN;
    options.camera.has_position = options.camera.has_target = true;
    options.camera.lens_mm = 72;
    options.camera.target = tn_box_center(bounds);
    options.camera.position = tn_step(options.camera.target, tn_d3(sin(turn), -cos(turn), 0.5),
                                      1.8 * tn_box_diagonal(bounds));
    return options;
}

const tn_lod_view *tn_draw_lod_views(tn_arena *arena, const tn_asset *asset) {
    uint32_t levels = tn_asset_lod_count(asset);
    tn_box bounds = tn_asset_bounds(asset);
    tn_lod_view *views = tn_new(arena, tn_lod_view, ((size_t)levels + 1) * TN_LOD_VIEWS);
    for (uint32_t level = 0; level <= levels && levels > 0; level++) {
        tn_arena *scratch = tn_arena_child(arena);
        tn_error nothing_to_draw;
        const tn_drawable *drawable =
            tn_drawable_new(scratch, at_level(scratch, asset, level), &nothing_to_draw);
        for (int view = 0; view < TN_LOD_VIEWS && drawable; view++) {
            tn_still_options options = view_options(bounds, view);
            tn_still still = tn_render(arena, drawable, &options);
            views[level * TN_LOD_VIEWS + (uint32_t)view] = (tn_lod_view){still.image, still.mask};
        }
        tn_arena_free(scratch);
    }
    return views;
}
