/* Changes a model's format, and nothing else. */
#include "formats/delivery/delivery.h"
#include "jobs/jobs.h"
#include "uv/spare_sets.h"

static bool check_outputs(tn_arena *arena, tn_strings paths, tn_error *error) {
    if (!paths.count)
        return tn_fail(error, TN_ERROR_USAGE, "name the file to write, as in -o model.glb");
    for (uint32_t i = 0; i < paths.count; i++)
        if (!tn_can_encode(arena, paths.items[i], error) ||
            !tn_output_check(arena, paths.items[i], error))
            return false;
    return true;
}

/* From glTF's layouts to glTF, meshes named as LODs and colliders stay as they are unless a target
 * is given. Any other format would draw them all on top of each other. */
static bool keeps_layout(const tn_plan *plan) {
    for (uint32_t i = 0; i < plan->model_paths.count; i++)
        if (!tn_is_gltf(plan->model_paths.items[i]))
            return false;
    return !plan->names_target;
}

bool tn_convert_asset(tn_arena *arena, const tn_plan *plan, const tn_asset *asset,
                      tn_outputs *files, tn_error *error) {
    if (!plan->model_paths.count)
        return true;
    tn_write_options writing = plan->writing;
    writing.keep_order = true;
    tn_asset *sorted = tn_asset_fork(arena, asset);
    if (!tn_engine_of(writing.target)->open && !tn_sort_uv_sets(sorted, 0, error))
        return false;
    for (uint32_t i = 0; i < plan->model_paths.count; i++)
        if (!tn_deliver(arena, sorted, plan->model_paths.items[i], &writing, files, error))
            return false;
    return true;
}

bool tn_run_convert(tn_arena *arena, const tn_request *request, tn_outputs *written,
                    tn_error *error) {
    const tn_plan *plan =
        tn_plan_files(arena, request, NULL, &(tn_destinations){.assets = request->outputs}, error);
    if (!plan || !check_outputs(arena, plan->model_paths, error))
        return false;
    tn_read_options reading = plan->reading;
    reading.ignore_names = keeps_layout(plan);
    const tn_asset *asset = tn_read_model(arena, plan, reading, error);
    *written = (tn_outputs){0};
    return asset && tn_convert_asset(arena, plan, asset, written, error) &&
           tn_outputs_write(arena, *written, error);
}
