#include "recipe/model.h"

#include "asset/aspects.h"
#include "asset/own_looks.h"
#include "base/context.h"
#include "base/guard.h"

typedef struct loading {
    const tn_model_plan *plan;
    tn_arena *arena; /* of a context with its own memory cap */
    tn_mesh *mesh;
    tn_asset *asset;
} loading;

static bool load(void *data, tn_error *error) {
    loading *job = data;
    const char *path = job->plan->path;
    const tn_asset *asset = job->asset =
        tn_asset_read(job->arena, path, &job->plan->reading, error);
    if (!asset)
        return false;
    job->mesh = tn_imported_mesh(job->arena, asset, &job->plan->shaping, error);
    if (!job->mesh)
        tn_error_locate(error, "%s", path);
    return job->mesh != NULL;
}

static void destroy_context(void *context) {
    tn_context_destroy(context);
}

bool tn_model_shape(tn_arena *arena, const tn_model_plan *plan, tn_shape *shape,
                    const tn_asset **looks, tn_error *error) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_context *capped = tn_context_create((tn_context_options){
        .threads = 1, .memory_cap_bytes = plan->memory_bytes, .parent = tn_context_of(arena)});
    if (!capped)
        tn_abandon(TN_ERROR_LIMIT, "%s: there is no memory to read it", plan->path);
    tn_arena_defer(scratch, destroy_context, capped);
    loading job = {plan, tn_context_arena(capped), NULL, NULL};
    bool loaded = tn_guard(load, &job, error);
    tn_checkpoint(capped);
    tn_context_adopt_inputs(tn_context_of(arena), capped);
    if (loaded)
        *shape = tn_imported_shape(arena, job.mesh);
    *looks = NULL;
    if (loaded && tn_has_own_looks(job.mesh))
        *looks = tn_asset_clone(arena, tn_asset_view(scratch, job.asset, TN_ASPECT_LOOKS));
    tn_arena_free(scratch);
    return loaded;
}
