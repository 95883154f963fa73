/* Draws stills of an asset, with their scenery. */
#include "base/text.h"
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

/* A file that is named again is read once. */
static const tn_asset **read_models(tn_arena *arena, const tn_plan *plan, tn_strings files,
                                    tn_error *error) {
    const tn_asset **models = tn_new(arena, const tn_asset *, files.count);
    tn_plan own = *plan;
    for (uint32_t i = 0; i < files.count; i++) {
        own.source = files.items[i];
        tn_opened source = {.asset = models[tn_strings_find(files, own.source)]};
        if (!source.asset && !tn_open_source(arena, &own, false, &source, error))
            return NULL;
        models[i] = source.asset;
        if (files.count > 1 && !tn_asset_triangles(models[i], 0)) {
            tn_error_set(error, TN_ERROR_INPUT, "%s: nothing to draw: it has no faces", own.source);
            return NULL;
        }
    }
    return models;
}

bool tn_run_render(tn_arena *arena, const tn_request *request, tn_strings files,
                   const tn_arrangement *arrangement, tn_outputs *written, tn_error *error) {
    tn_plan *plan =
        tn_plan_files(arena, request, NULL, &(tn_destinations){.stills = request->outputs}, error);
    if (!plan || !check_outputs(arena, plan->still_paths, error) ||
        !tn_check_arrangement(arrangement, files.count, error))
        return false;
    if (files.count > 1 && plan->still.view == TN_VIEW_ATLAS)
        return tn_fail(error, TN_ERROR_USAGE, "--view atlas shows one file, and %u are named",
                       files.count);
    const tn_asset **models = read_models(arena, plan, files, error);
    if (!models)
        return false;
    tn_evidence evidence = {.subject.asset = models[0]};
    if (files.count > 1 || arrangement->kind == TN_ARRANGE_PLACES)
        evidence.subject.asset = tn_arrange(arena, models, files.count, arrangement, &plan->still);
    if (!tn_render_asset(arena, plan, &evidence, error))
        return false;
    *written = evidence.stills;
    return tn_outputs_write(arena, *written, error);
}
