/* The routes that build. Each gives the page a GLB to show, or writes what the command would. */
#include "base/file.h"
#include "base/text.h"
#include "formats/delivery/delivery.h"
#include "jobs/jobs.h"
#include "report/parameters.h"
#include "studio/server.h"

#define SHOWN "export.glb" /* as notes and findings name it */

static json_t *recipe_json(tn_arena *arena, const tn_recipe *recipe) {
    json_t *parameters = tn_parameters_json(arena, recipe->parameters);
    json_t *inputs = json_array(), *options = json_object();
    for (uint32_t i = 0; i < recipe->inputs.count; i++)
        tn_json_push(&inputs,
                     json_pack("{soso}", "name", tn_json_text(recipe->inputs.items[i].name), "help",
                               tn_json_text(recipe->inputs.items[i].help)));
    for (uint32_t i = 0; i < recipe->options.count; i++)
        tn_json_put(&options, recipe->options.items[i].name,
                    tn_json_text(recipe->options.items[i].value));
    return json_pack("{so so so so}", "about", tn_json_text(recipe->about), "parameters",
                     parameters, "inputs", inputs, "options", options);
}

/* In the layout that the page's loader reads, whatever the target. The user has not asked for this
 * file, so what it leaves out gets no note. */
static bool show(tn_exchange *exchange, const tn_asset *asset, tn_error *error) {
    tn_write_options writing = {.keep_order = true};
    tn_outputs files = {0};
    tn_context *context = tn_context_of(exchange->arena);
    uint32_t notes = tn_context_warnings(context).count;
    tn_settle_write_options(context, &writing);
    if (!tn_deliver(exchange->arena, asset, SHOWN, &writing, &files, error))
        return false;
    tn_context_forget_warnings(context, notes);
    exchange->download = files.items[0].bytes;
    return true;
}

/* If a value is refused, the page still needs the parameters, so that it can be put right. */
static void describe_unplanned(tn_exchange *exchange, const char *source) {
    const tn_recipe *recipe = tn_recipe_load(exchange->arena, source, &(tn_error){0});
    if (recipe)
        tn_answer(exchange, "recipe", recipe_json(exchange->arena, recipe));
}

static bool preview(tn_exchange *exchange, bool textured, tn_error *error) {
    tn_arena *arena = exchange->arena;
    tn_request request;
    if (!tn_read_order(exchange, &request, error))
        return false;
    const tn_plan *plan = tn_plan_shapes(arena, &request, NULL, error);
    if (!plan) {
        describe_unplanned(exchange, request.source);
        return false;
    }
    tn_answer(exchange, "recipe", recipe_json(arena, plan->recipe));
    const tn_asset *asset = tn_preview(arena, plan, textured, error);
    return asset && show(exchange, asset, error);
}

/* It needs no cache, so it does not wait for the build that it has cancelled to let go of that. */
bool tn_geometry_route(tn_exchange *exchange, tn_error *error) {
    return preview(exchange, false, error);
}

static bool preview_textures(void *exchange, tn_error *error) {
    return preview(exchange, true, error);
}

bool tn_textures_route(tn_exchange *exchange, tn_error *error) {
    return tn_run_locked(&exchange->server->cache_lock, preview_textures, exchange, error);
}

static void answer_verdict(tn_exchange *exchange, const tn_product *product) {
    tn_answer(exchange, "verdict",
              tn_verdict_json(exchange->arena, &product->verdict, product->asset->origin));
}

/* Returns the plan, or NULL on failure. */
static const tn_plan *build_to(tn_exchange *exchange, const tn_request *request,
                               const tn_destinations *to, tn_product *product, tn_error *error) {
    tn_arena *arena = exchange->arena;
    tn_checkpoint(tn_context_of(arena)); /* it may have been cancelled while it waited */
    const tn_plan *plan = tn_plan_build(arena, request, to, error);
    tn_opened source;
    if (!plan || !tn_open_source(arena, plan, true, &source, error) ||
        !tn_build_source(arena, plan, &source, product, error))
        return NULL;
    answer_verdict(exchange, product);
    return plan;
}

static bool build(void *data, tn_error *error) {
    tn_exchange *exchange = data;
    tn_request request;
    tn_destinations to = {0};
    tn_push(exchange->arena, &to.assets, SHOWN);
    tn_product product;
    const tn_plan *plan = tn_read_order(exchange, &request, error)
                              ? build_to(exchange, &request, &to, &product, error)
                              : NULL;
    if (!plan)
        return false;
    exchange->download = product.models.items[0].bytes;
    return tn_engine_of(plan->writing.target)->open || show(exchange, product.asset, error);
}

bool tn_build_route(tn_exchange *exchange, tn_error *error) {
    return tn_run_locked(&exchange->server->cache_lock, build, exchange, error);
}

bool tn_check_route(tn_exchange *exchange, tn_error *error) {
    tn_arena *arena = exchange->arena;
    tn_request request;
    const tn_plan *plan = tn_read_order(exchange, &request, error)
                              ? tn_plan_check(arena, &request, NULL, error)
                              : NULL;
    tn_opened source;
    tn_product product;
    if (!plan || !tn_open_source(arena, plan, false, &source, error) ||
        !tn_check_source(arena, plan, &source, &product, error))
        return false;
    answer_verdict(exchange, &product);
    return show(exchange, product.asset, error);
}

/* A file that is there already is replaced only once the page has asked its user. */
static bool write_models(tn_exchange *exchange, tn_outputs files, tn_error *error) {
    tn_arena *arena = exchange->arena;
    tn_strings paths = {0}, taken = {0};
    for (const tn_output *file = files.items; file < files.items + files.count; file++) {
        if (!tn_confine(arena, file->path, error))
            return false;
        tn_push(arena, &paths, file->path);
        if (tn_is_file(file->path) && !tn_asked_for(exchange, "replace"))
            tn_push(arena, &taken, file->path);
    }
    if (!taken.count && !tn_outputs_write(arena, files, error))
        return false;
    tn_answer(exchange, "taken", tn_json_texts(taken));
    tn_answer(exchange, "written", tn_json_texts(taken.count ? (tn_strings){0} : paths));
    return true;
}

static bool export(void *data, tn_error *error) {
    tn_exchange *exchange = data;
    tn_request request;
    tn_destinations to;
    if (!tn_read_order(exchange, &request, error) ||
        !tn_sort_outputs(exchange->arena, &request, &to, error))
        return false;
    if (!to.assets.count || to.stills.count || to.documents.count)
        return tn_fail(error, TN_ERROR_USAGE, "the studio exports models: %s",
                       tn_join(exchange->arena, tn_writable_extensions(exchange->arena), ", "));
    tn_product product;
    if (!build_to(exchange, &request, &to, &product, error))
        return false;
    bool allowed = product.verdict.exit == 0 || request.force;
    return write_models(exchange, allowed ? product.models : (tn_outputs){0}, error);
}

bool tn_export_route(tn_exchange *exchange, tn_error *error) {
    return tn_run_locked(&exchange->server->cache_lock, export, exchange, error);
}
