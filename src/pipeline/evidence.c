#include "pipeline/evidence.h"

#include "asset/aspects.h"
#include "asset/edit.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/delivery/delivery.h"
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
    const tn_write_options *writing = &plan->writing;
    const tn_engine *engine = tn_engine_of(writing->target);
    const struct {
        tn_waiver waiver;
        bool given;
    } flags[] = {
        {TN_WAIVE_NAMES, plan->layout.merge || writing->gpu_instancing || !engine->open},
        {TN_WAIVE_MAPS, model->triangles || model->high || plan->relinking.textures},
        {TN_WAIVE_LENGTHS, model->scale > 0 || model->height_m > 0 || plan->relinking.has_cleanup},
        {TN_WAIVE_VALUES, model->triangles || model->repair || writing->compress == TN_YES},
        {TN_WAIVE_IMAGES, writing->texture_format || writing->max_texture_px || !engine->webp},
        {TN_WAIVE_MATERIAL_NAMES,
         writing->merge_materials == TN_YES || writing->target == TN_TARGET_GODOT}};
    unsigned waived = 0;
    for (size_t i = 0; i < TN_COUNT(flags); i++)
        waived |= flags[i].given ? flags[i].waiver : 0;
    return waived;
}

void tn_add_source(tn_arena *arena, const tn_plan *plan, const tn_asset *model,
                   tn_evidence *evidence) {
    tn_subject *subject = &evidence->subject;
    if (!tn_find_check(plan->budgets, TN_MEASURE_lost_data))
        return;
    tn_asset *source =
        tn_asset_fork(arena, model->sculpt ? tn_asset_without(arena, model, "_high") : model);
    if (plan->writing.compress == TN_YES)
        tn_drop_unused_materials(source);
    subject->source = source;
    subject->waived = waivers_of(plan);
    subject->source_inventory = tn_inventory_of(arena, source, subject->waived);
}

static bool needs_reading_back(tn_budgets budgets) {
    return tn_find_check(budgets, TN_MEASURE_lost_data) ||
           tn_find_check(budgets, TN_MEASURE_export_faults) ||
           tn_find_check(budgets, TN_MEASURE_reserved_names);
}

/* A recipe's file carries nothing that is only in its JSON, which in a large scene takes ten times
 * the memory of the asset. */
static const tn_asset *read_back_bare(tn_arena *arena, tn_outputs files, tn_error *error) {
    tn_arena *scratch = tn_arena_child(arena);
    const tn_asset *read = tn_asset_read_back(scratch, files, error);
    read = read ? tn_asset_clone(arena, read) : NULL;
    tn_arena_free(scratch);
    return read;
}

static void read_back(tn_arena *arena, tn_outputs files, const tn_subject *subject,
                      tn_exported *file) {
    tn_error error;
    file->asset = subject->asset->members.count ? read_back_bare(arena, files, &error)
                                                : tn_asset_read_back(arena, files, &error);
    file->error = file->asset ? NULL : tn_string(arena, error.message);
    if (file->asset && subject->source)
        file->inventory = tn_inventory_of(arena, file->asset, subject->waived);
}

/* glTF files share what they are meant to hold, since storing its textures may be slow. */
static const tn_asset *meant_for(tn_arena *arena, const tn_plan *plan, const char *path,
                                 const tn_subject *subject, tn_error *error) {
    for (uint32_t i = 0; i < subject->exports.count; i++)
        if (subject->exports.items[i].whole == tn_is_gltf(path))
            return subject->exports.items[i].meant;
    return tn_deliverable(arena, subject->asset, path, &plan->writing, error);
}

static bool add_export(tn_arena *arena, const tn_plan *plan, const char *path, const char *name,
                       tn_subject *subject, tn_outputs *all, tn_error *error) {
    bool gltf = tn_is_gltf(path);
    tn_exported file = {name,
                        .whole = gltf,
                        .textured = tn_path_has_extension(path, "obj"),
                        .instanced = gltf && plan->writing.gpu_instancing,
                        .quantized = gltf && plan->writing.compress == TN_YES,
                        .meant = meant_for(arena, plan, path, subject, error)};
    tn_outputs files = {0};
    if (!file.meant ||
        !tn_asset_encode(arena, tn_sabotage_export(arena, file.meant, tn_sabotage_of(plan)), path,
                         &plan->writing, &files, error))
        return false;
    for (uint32_t i = 0; i < files.count; i++) {
        file.bytes += files.items[i].bytes.size;
        tn_push(arena, all, files.items[i]);
    }
    if (needs_reading_back(plan->budgets))
        read_back(arena, files, subject, &file);
    tn_push(arena, &subject->exports, file);
    return true;
}

bool tn_add_exports(tn_arena *arena, const tn_plan *plan, tn_evidence *evidence, tn_error *error) {
    plan = tn_sabotage_plan(arena, plan);
    for (uint32_t i = 0; i < plan->model_paths.count; i++) {
        const char *path = plan->model_paths.items[i];
        if (!add_export(arena, plan, path, tn_path_name(path), &evidence->subject,
                        &evidence->models, error))
            return false;
    }
    bool needs_file = needs_reading_back(plan->budgets) ||
                      tn_find_check(plan->budgets, TN_MEASURE_file_size) ||
                      tn_find_check(plan->budgets, TN_MEASURE_texture_loss);
    return plan->model_paths.count || !needs_file ||
           add_export(arena, plan, "export.glb", "the export", &evidence->subject, &(tn_outputs){0},
                      error);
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

static double floor_of(tn_arena *arena, const tn_plan *plan, const tn_asset *asset,
                       const tn_scenery *scenery) {
    if (plan->still.floor == TN_FLOOR_GIVEN)
        return plan->still.floor_z;
    if (scenery)
        return tn_transform_box(&scenery->placement, tn_asset_bounds(scenery->asset)).low.z;
    return tn_ground_level(arena, asset, plan->builds_on_zero);
}

/* Plain lighting has no floor, and a camera under the floor is there to see what it hides. */
static const tn_drawable *on_its_floor(tn_arena *arena, const tn_still_options *still,
                                       const tn_drawable *drawable, double floor_z) {
    const tn_camera_options *camera = &still->camera;
    bool from_below =
        camera->has_position ? camera->position.z <= floor_z : camera->elevation_degrees < 0;
    return still->floor == TN_FLOOR_LOWEST || still->lighting == TN_LIGHTING_PLAIN || from_below
               ? drawable
               : tn_drawable_on_floor(arena, drawable, floor_z);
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
    drawable =
        on_its_floor(arena, &plan->still, drawable, floor_of(arena, plan, subject->asset, scenery));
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
