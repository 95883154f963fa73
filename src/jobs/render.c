/* Draws stills of an asset, with their scenery. */
#include "jobs/jobs.h"
#include "uv/atlas.h"

enum {
    DISPLAY_TEXTURE_PX = 512
};

static tn_asset *build_display(tn_arena *arena, const char *label, tn_error *error) {
    tn_recipe *recipe = tn_recipe_load(arena, "uv-display", error);
    tn_setting setting = {"label", label};
    if (!recipe || !tn_recipe_set_parameters(recipe, (tn_settings){&setting, 1, 1}, error))
        return NULL;
    tn_asset *display = tn_recipe_build(recipe, NULL, error);
    tn_atlas_options atlas = {.size_px = DISPLAY_TEXTURE_PX, .gap_px = 2, .min_island_px = 2};
    tn_bake_options bake = {.size_px = DISPLAY_TEXTURE_PX, .maps = TN_MAP_COLOR | TN_MAP_NORMAL};
    bool made = display && tn_pack_atlas(display, &atlas, &(double){0}, error) &&
                tn_bake(display, &bake, error);
    return made ? display : NULL;
}

static bool show_atlas(tn_arena *arena, const tn_plan *plan, const tn_asset *asset,
                       tn_scenery *scenery, tn_error *error) {
    tn_uv_sample uvs = tn_uvs_to_show(arena, asset);
    if (!uvs.mesh)
        return tn_fail(error, TN_ERROR_INPUT, "--view atlas: '%s' has no UVs to show", asset->name);
    const tn_asset *display = build_display(arena, uvs.set ? "UVLight" : "UVMap", error);
    if (display)
        *scenery = tn_atlas_scenery(arena, asset, uvs, display, &plan->still.camera);
    return display != NULL;
}

/* The first that a recipe was given, if the view suits one. */
static const tn_ground *ground_to_show(const tn_plan *plan) {
    tn_view view = plan->still.view;
    if (!plan->recipe || (view != TN_VIEW_BEAUTY && view != TN_VIEW_CLAY && view != TN_VIEW_TOP))
        return NULL;
    for (uint32_t i = 0; i < plan->recipe->inputs.count; i++)
        if (plan->recipe->inputs.items[i].ground)
            return plan->recipe->inputs.items[i].ground;
    return NULL;
}

bool tn_render_asset(tn_arena *arena, const tn_plan *plan, tn_evidence *evidence, tn_error *error) {
    const tn_asset *asset = evidence->subject.asset;
    const tn_ground *ground = ground_to_show(plan);
    tn_scenery scenery = {0};
    if (plan->still_paths.count == 0)
        return true;
    if (ground)
        scenery = tn_ground_scenery(arena, asset, ground);
    else if (plan->still.view == TN_VIEW_ATLAS && !show_atlas(arena, plan, asset, &scenery, error))
        return false;
    return tn_add_stills(arena, plan, scenery.asset ? &scenery : NULL, evidence, error);
}

static bool check_outputs(tn_arena *arena, tn_strings paths, tn_error *error) {
    if (!paths.count)
        return tn_fail(error, TN_ERROR_USAGE, "name the still to write, as in -o still.png");
    for (uint32_t i = 0; i < paths.count; i++) {
        tn_image_format format = tn_image_format_of(paths.items[i]);
        if (format == TN_IMAGE_UNKNOWN || tn_image_is_read_only(format))
            return tn_fail(error, TN_ERROR_USAGE, "%s: a still is a .png, .webp or .jpg file",
                           paths.items[i]);
        if (!tn_output_check(arena, paths.items[i], error))
            return false;
    }
    return true;
}

bool tn_run_render(tn_arena *arena, const tn_request *request, tn_outputs *written,
                   tn_error *error) {
    const tn_plan *plan =
        tn_plan_files(arena, request, NULL, &(tn_destinations){.stills = request->outputs}, error);
    tn_opened source;
    if (!plan || !check_outputs(arena, plan->still_paths, error) ||
        !tn_open_source(arena, plan, false, &source, error))
        return false;
    tn_evidence evidence = {.subject.asset = source.asset};
    if (!tn_render_asset(arena, plan, &evidence, error))
        return false;
    *written = evidence.stills;
    return tn_outputs_write(arena, *written, error);
}
