#include "pipeline/evidence.h"

#include "asset/edit.h"
#include "base/path.h"
#include "base/text.h"
#include "pipeline/sabotage.h"
#include "render/render.h"

tn_evidence tn_evidence_of(const tn_plan *plan, const tn_made *made) {
    return (tn_evidence){.subject = {.asset = made->asset,
                                     .before_lightmap = made->before_lightmap,
                                     .lod_count = plan->lods.count,
                                     .cards = plan->lods.cards,
                                     .maps = plan->bake.maps != 0,
                                     .normal_map = plan->bake.maps & TN_MAP_NORMAL,
                                     .lightmap = plan->lightmap.mode != TN_LIGHTMAP_NONE,
                                     .collider = plan->collider.mode != TN_COLLIDERS_NONE,
                                     .player = plan->collider.player,
                                     .collider_skip = plan->collider.skip,
                                     .as_found = plan->as_found}};
}

static unsigned waivers_of(const tn_plan *plan) {
    const tn_model_options *model = &plan->model;
    bool renames = plan->layout.merge || plan->writing.gpu_instancing ||
                   plan->writing.target != TN_TARGET_GENERIC;
    return (renames ? TN_WAIVE_NAMES : 0) |
           (model->triangles || model->high || plan->relinking.textures ? TN_WAIVE_MAPS : 0) |
           (model->scale > 0 || model->height_m > 0 || plan->relinking.has_cleanup
                ? TN_WAIVE_LENGTHS
                : 0) |
           (model->triangles || model->repair ? TN_WAIVE_VALUES : 0);
}

void tn_add_source(tn_arena *arena, const tn_plan *plan, const tn_asset *model,
                   tn_evidence *evidence) {
    tn_subject *subject = &evidence->subject;
    if (!tn_find_check(plan->budgets, TN_MEASURE_lost_data))
        return;
    subject->source = model->sculpt ? tn_asset_without(arena, model, "_high") : model;
    subject->source_inventory = tn_inventory_of(arena, subject->source);
    subject->waived = waivers_of(plan);
}

static bool needs_reading_back(tn_budgets budgets) {
    return tn_find_check(budgets, TN_MEASURE_lost_data) ||
           tn_find_check(budgets, TN_MEASURE_export_faults) ||
           tn_find_check(budgets, TN_MEASURE_reserved_names);
}

static void add_export(tn_arena *arena, const tn_plan *plan, const char *name, tn_outputs files,
                       tn_subject *subject) {
    tn_exported file = {name, .whole = tn_is_gltf(files.items[0].path),
                        .textured = tn_path_has_extension(files.items[0].path, "obj")};
    for (uint32_t i = 0; i < files.count; i++)
        file.bytes += files.items[i].bytes.size;
    if (needs_reading_back(plan->budgets)) {
        tn_error error;
        file.asset = tn_asset_read_back(arena, files, &error);
        file.error = file.asset ? NULL : tn_string(arena, error.message);
    }
    if (file.asset && subject->source)
        file.inventory = tn_inventory_of(arena, file.asset);
    tn_push(arena, &subject->exports, file);
}

bool tn_add_exports(tn_arena *arena, const tn_plan *plan, tn_evidence *evidence, tn_error *error) {
    const tn_asset *asset =
        tn_sabotage_export(arena, evidence->subject.asset, tn_sabotage_of(plan));
    for (uint32_t i = 0; i < plan->model_paths.count; i++) {
        const char *path = plan->model_paths.items[i];
        tn_outputs files = {0};
        if (!tn_asset_encode(arena, asset, path, &plan->writing, &files, error))
            return false;
        add_export(arena, plan, tn_path_name(path), files, &evidence->subject);
        for (uint32_t k = 0; k < files.count; k++)
            tn_push(arena, &evidence->models, files.items[k]);
    }
    if (plan->model_paths.count ||
        !(needs_reading_back(plan->budgets) || tn_find_check(plan->budgets, TN_MEASURE_file_size)))
        return true;
    tn_outputs unwritten = {0};
    if (!tn_asset_encode(arena, asset, "export.glb", &plan->writing, &unwritten, error))
        return false;
    add_export(arena, plan, "the export", unwritten, &evidence->subject);
    return true;
}

/* A still that cannot be written is an error, unless a budget is there to answer for it. */
static bool check_still_paths(tn_arena *arena, const tn_plan *plan, tn_subject *subject,
                              tn_strings *writable, tn_error *error) {
    for (uint32_t i = 0; i < plan->still_paths.count; i++) {
        const char *path = plan->still_paths.items[i];
        if (tn_output_check(arena, path, error))
            tn_push(arena, writable, path);
        else if (tn_find_check(plan->budgets, TN_MEASURE_unwritten_stills))
            tn_push(arena, &subject->still_errors, tn_string(arena, error->message));
        else
            return false;
    }
    return true;
}

bool tn_add_stills(tn_arena *arena, const tn_plan *plan, const tn_scenery *scenery,
                   tn_evidence *evidence, tn_error *error) {
    tn_subject *subject = &evidence->subject;
    tn_strings paths = {0};
    plan = tn_sabotage_plan(arena, plan);
    subject->has_stills = plan->still_paths.count > 0;
    if (!check_still_paths(arena, plan, subject, &paths, error))
        return false;
    if (paths.count == 0)
        return true;
    const tn_asset *scene =
        scenery ? tn_with_scenery(arena, subject->asset, scenery) : subject->asset;
    const tn_drawable *drawable = tn_drawable_new(arena, scene, error);
    if (!drawable)
        return false;
    tn_still still = tn_render(arena, drawable, &plan->still);
    if (still.mask.pixels && plan->judges_framing && !(scenery && scenery->fills_frame))
        subject->silhouette = tn_copy(arena, &still.mask, 1);
    for (uint32_t i = 0; i < paths.count; i++) {
        tn_output file = {.path = paths.items[i]};
        if (!tn_image_encode(arena, &still.image, tn_image_format_of(file.path), &file.bytes,
                             error))
            return false;
        tn_push(arena, &evidence->stills, file);
    }
    return true;
}
