#include "jobs/pack.h"

#include "asset/edit.h"
#include "base/context.h"
#include "base/file.h"
#include "base/file_name.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/side_files.h"
#include "uv/spare_sets.h"

#include <string.h>

static uint32_t *next_number_for(tn_arena *arena, tn_pack *pack, const char *name) {
    return tn_map_slot(&pack->names, tn_hash_text(tn_caseless(arena, name)));
}

/* A name that is safe as a file's on any system, and that none takes for an earlier output's. */
static const char *claim_name(tn_arena *arena, tn_pack *pack, const char *wanted) {
    const char *stem = tn_portable_stem(arena, wanted), *name = stem;
    while (*next_number_for(arena, pack, name) != TN_NONE)
        name = tn_format(arena, "%s_%u", stem, (*next_number_for(arena, pack, stem))++);
    *next_number_for(arena, pack, name) = 2;
    return name;
}

/* In a folder, the outputs lie side by side so that they can share textures. */
static const char *source_name(tn_arena *arena, const tn_pack *pack, const char *source) {
    const char *stem = tn_path_stem(arena, source);
    if (!tn_is_folder(pack->top) || strncmp(source, pack->top, strlen(pack->top)) != 0)
        return stem;
    const char *below = source + strlen(pack->top);
    return tn_path_join(arena, tn_path_folder(arena, below + strspn(below, "/")), stem);
}

static tn_strings renamed(tn_arena *arena, const tn_pack *pack, tn_strings paths,
                          const char *name) {
    tn_strings named = {0};
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i], *extension = tn_path_extension(path);
        tn_push(arena, &named,
                pack->folder
                    ? tn_path_join(arena, pack->folder, tn_format(arena, "%s.%s", name, extension))
                    : tn_format(arena, "%.*s_%s.%s", (int)(extension - path - 1), path, name,
                                extension));
    }
    return named;
}

bool tn_pack_sources(tn_arena *arena, const tn_pack *pack, tn_strings arguments,
                     tn_strings *sources, tn_error *error) {
    tn_strings found = {0};
    if (!tn_gather_models(arena, arguments, &found, error))
        return false;
    if (pack->folder && !tn_make_folder(arena, pack->folder, error))
        return false;
    /* Outputs of an earlier run, in a folder under the source, are not sources. */
    bool nested = pack->folder && tn_is_inside(arena, pack->folder, pack->top);
    for (uint32_t i = 0; i < found.count; i++)
        if (!nested || !tn_is_inside(arena, found.items[i], pack->folder))
            tn_push(arena, sources, found.items[i]);
    for (uint32_t i = 0; i < sources->count; i++)
        if (pack->folder && tn_is_folder(pack->top) &&
            tn_is_inside(arena, sources->items[i], pack->folder))
            return tn_fail(error, TN_ERROR_USAGE,
                           "--out-dir %s holds the source %s; choose another folder", pack->folder,
                           sources->items[i]);
    return true;
}

static tn_destinations destinations_named(tn_arena *arena, tn_pack *pack, const char *wanted) {
    if (!pack->names.arena) {
        pack->names = tn_map_new(pack->arena, 0);
        pack->side_files = tn_map_new(pack->arena, 0);
        pack->written = tn_map_new(pack->arena, 0);
    }
    const char *name = claim_name(arena, pack, wanted), *usual = "model.glb";
    tn_destinations to = pack->to;
    to.assets =
        renamed(arena, pack,
                to.assets.count || !pack->folder ? to.assets : (tn_strings){&usual, 1, 1}, name);
    to.stills = renamed(arena, pack, to.stills, name);
    to.share_textures = pack->folder != NULL;
    to.side_tags =
        tn_claim_side_files(&pack->side_files, pack->count++, to.assets, to.share_textures);
    return to;
}

tn_destinations tn_pack_destinations(tn_arena *arena, tn_pack *pack, const char *source) {
    return destinations_named(arena, pack, source_name(arena, pack, source));
}

/* Shared textures are named by content, so any model may write them again. */
static void reserve_written(tn_arena *arena, tn_pack *pack, tn_strings paths) {
    const char *shared = pack->folder ? tn_path_join(arena, pack->folder, "textures") : NULL;
    for (uint32_t i = 0; i < paths.count; i++)
        if (!shared || !tn_is_inside(arena, paths.items[i], shared))
            *tn_map_slot(&pack->written, tn_path_key(arena, paths.items[i])) = pack->count;
}

static bool build_named(tn_arena *arena, tn_pack *pack, const tn_request *request,
                        const tn_asset *object, const char *wanted, tn_error *error) {
    tn_destinations to = destinations_named(arena, pack, wanted);
    tn_verdict verdict;
    tn_context_reserve(tn_context_of(arena), &pack->written, pack->count);
    if (!tn_build_into(arena, request, object, &to, &verdict, error))
        return false;
    reserve_written(arena, pack, verdict.written);
    pack->report(pack->user, &verdict);
    return true;
}

bool tn_build_for_pack(tn_arena *arena, tn_pack *pack, const tn_request *request, tn_error *error) {
    const char *name = source_name(arena, pack, request->source);
    if (!pack->split)
        return build_named(arena, pack, request, NULL, name, error);
    const tn_plan *plan = tn_plan_files(arena, request, NULL, NULL, error);
    const tn_asset *whole = plan ? tn_read_model(arena, plan, plan->reading, error) : NULL;
    if (!whole)
        return false;
    tn_indices objects = tn_asset_objects(arena, whole);
    const char **node_names = tn_unique_node_names(arena, whole);
    for (uint32_t i = 0; i < objects.count; i++) {
        tn_arena *scratch = tn_arena_child(arena);
        tn_asset *one =
            tn_asset_subset(scratch, whole, tn_nodes_under(scratch, whole, objects.items[i]));
        const char *object = one->name = node_names[objects.items[i]];
        if (!tn_sort_uv_sets(one, plan->reading.lightmap_set, error) ||
            !build_named(scratch, pack, request, one,
                         tn_is_folder(pack->top) ? tn_format(scratch, "%s_%s", name, object)
                                                 : object,
                         error))
            return false;
        tn_arena_free(scratch);
    }
    return objects.count ||
           tn_fail(error, TN_ERROR_INPUT, "%s: it has no faces to build from", request->source);
}
