#include "base/file.h"
#include "cli/commands.h"
#include "cli/series.h"
#include "cli/watch.h"
#include "jobs/pack.h"
#include "recipe/recipe.h"

typedef struct build_flags {
    const char *folder;
    bool split, watch;
} build_flags;

static bool set_folder(tn_arena *arena, void *flags, const char *text, tn_error *error) {
    (void)arena;
    ((build_flags *)flags)->folder = text;
    return *text || tn_fail(error, TN_ERROR_USAGE, "the folder's name is empty");
}

static bool set_split(tn_arena *arena, void *flags, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &((build_flags *)flags)->split, error);
}

static bool set_watch(tn_arena *arena, void *flags, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &((build_flags *)flags)->watch, error);
}

static const tn_option own_flags[] = {
    {"out-dir", "DIR", "one output for each model of a folder, sharing textures", set_folder},
    {"split", NULL, "one output for each top-level object of a model", set_split},
    {"watch", NULL, "build again whenever the source or an input changes", set_watch},
    {0}};

static bool build_member(tn_arena *work, tn_series *series, const tn_request *request,
                         tn_error *error) {
    return tn_build_for_pack(work, series->user, request, error);
}

static bool build_pack(tn_invocation *call, tn_pack *pack, tn_error *error) {
    tn_strings sources = {0};
    if (pack->split && tn_is_recipe(call->arena, pack->top))
        return tn_fail(error, TN_ERROR_USAGE, "--split is for a model, and %s is a recipe",
                       pack->top);
    if (!tn_sort_outputs(call->arena, &call->request, &pack->to, error) ||
        !tn_pack_sources(call->arena, pack, call->arguments, &sources, error) ||
        (tn_request_has(&call->request, "textures") &&
         !tn_share_catalog(call->arena, &call->request, error)))
        return false;
    tn_series series = {.call = call, .documents = pack->to.documents, .many = true, .user = pack};
    pack->user = &series;
    bool ran = tn_run_series(&series, sources, build_member, error);
    if (call->request.catalog)
        tn_warn_of_unused_rules(call->request.catalog);
    return ran;
}

static bool build_once(tn_invocation *call, tn_error *error) {
    const build_flags *flags = call->own;
    tn_pack pack = {flags->folder, flags->split, .top = call->request.source, .arena = call->arena,
                    .report = tn_series_report};
    if (!pack.folder && tn_is_folder(pack.top) && !tn_is_recipe(call->arena, pack.top))
        return tn_fail(error, TN_ERROR_USAGE,
                       "%s is a folder; name a folder for its outputs with --out-dir", pack.top);
    if (pack.folder || pack.split)
        return build_pack(call, &pack, error);
    tn_verdict verdict;
    if (!tn_run_build(call->arena, &call->request, &verdict, error))
        return false;
    tn_print_verdict(call, &verdict, false);
    call->exit = verdict.exit;
    return true;
}

static bool build(tn_invocation *call, tn_error *error) {
    const build_flags *flags = call->own;
    return flags->watch ? tn_watch(call, build_once, error) : build_once(call, error);
}

const tn_command tn_build_command = {.name = "build",
                                     .usage = "SOURCE [-o FILE]...",
                                     .summary = "Make a prop from a recipe or a mesh, and audit it",
                                     .least_arguments = 1,
                                     .most_arguments = 1,
                                     .flags = {{"Outputs", tn_output_flags},
                                               {NULL, tn_write_option_table},
                                               {NULL, own_flags},
                                               {"Recipes", tn_recipe_flags},
                                               {"Models", tn_read_option_table},
                                               {NULL, tn_uv_set_option_table},
                                               {NULL, tn_model_option_table},
                                               {NULL, tn_fitting_option_table},
                                               {"Materials", tn_relink_option_table},
                                               TN_STAGE_FLAGS,
                                               {"Budgets", tn_budget_flags},
                                               {NULL, tn_falsify_flags},
                                               {NULL, tn_force_flags},
                                               {"Stills", tn_still_option_table}},
                                     .own_flags = own_flags,
                                     .own_size = sizeof(build_flags),
                                     .run = build};
