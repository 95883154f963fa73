/* What the start page lists: the shipped recipes, and the files under the current folder. */
#include "base/file.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/formats.h"
#include "recipe/recipe.h"
#include "studio/server.h"

#include <string.h>

enum {
    MAX_ENTRIES = 5000, /* that are looked at, so that a home folder lists quickly */
    MAX_RECIPE_BYTES = 1 << 20
};

/* Breadth first, so that a limit leaves out the deepest. Returns whether that is all of them. */
static bool find_files(tn_arena *arena, tn_strings *files) {
    tn_strings folders = {0}, names;
    uint32_t seen = 0;
    tn_push(arena, &folders, "");
    for (uint32_t f = 0; f < folders.count; f++) {
        const char *folder = folders.items[f];
        if (!tn_folder_list(arena, *folder ? folder : ".", &names, &(tn_error){0}))
            continue;
        for (uint32_t i = 0; i < names.count; i++) {
            const char *path = tn_path_join(arena, folder, names.items[i]);
            if (++seen > MAX_ENTRIES)
                return false;
            if (*names.items[i] == '.' || tn_equal(names.items[i], "node_modules"))
                continue;
            if (tn_is_folder(path) && !tn_is_link(path))
                tn_push(arena, &folders, path);
            else if (tn_is_file(path) && (!tn_is_link(path) || tn_is_inside(arena, path, ".")))
                tn_push(arena, files, path);
        }
    }
    return true;
}

/* Without running it. A module declares none. */
static bool declares_recipe(tn_arena *arena, const char *path) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_bytes text;
    bool declares = tn_file_read(scratch, path, MAX_RECIPE_BYTES, &text, &(tn_error){0}) &&
                    strstr((const char *)tn_decode_text(scratch, text).data, ".recipe");
    tn_arena_free(scratch);
    return declares;
}

static const char *kind_of(tn_arena *arena, const char *path, tn_strings model_extensions) {
    if (tn_path_has_extension(path, "lua"))
        return declares_recipe(arena, path) ? "recipe" : "other";
    for (uint32_t i = 0; i < model_extensions.count; i++)
        if (tn_path_has_extension(path, model_extensions.items[i]))
            return tn_path_has_extension(path, "inc") ? "other" : "model";
    return "other";
}

static void answer_files(tn_exchange *exchange) {
    tn_arena *arena = exchange->arena;
    tn_strings paths = {0}, kinds = {0}, extensions = tn_readable_extensions(arena);
    tn_answer(exchange, "complete", json_boolean(find_files(arena, &paths)));
    for (uint32_t i = 0; i < paths.count; i++)
        tn_push(arena, &kinds, kind_of(arena, paths.items[i], extensions));
    json_t *files = json_array();
    for (uint32_t i = 0; i < paths.count; i++)
        tn_json_push(&files,
                     json_pack("{so ss sI}", "path", tn_json_text(paths.items[i]), "kind",
                               kinds.items[i], "bytes", (json_int_t)tn_file_size(paths.items[i])));
    tn_answer(exchange, "files", files);
    tn_answer(exchange, "modelExtensions", tn_json_texts(extensions));
}

static bool answer_catalogue(tn_exchange *exchange, tn_error *error) {
    tn_strings names = tn_shipped_recipes(exchange->arena), abouts = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        tn_arena *scratch = tn_arena_child(exchange->arena);
        const tn_recipe *recipe = tn_recipe_load(scratch, names.items[i], error);
        if (!recipe)
            return false;
        tn_push(exchange->arena, &abouts, tn_string(exchange->arena, recipe->about));
        tn_arena_free(scratch);
    }
    json_t *catalogue = json_array();
    for (uint32_t i = 0; i < names.count; i++)
        tn_json_push(&catalogue,
                     json_pack("{ssss}", "name", names.items[i], "about", abouts.items[i]));
    tn_answer(exchange, "catalogue", catalogue);
    return true;
}

bool tn_home_route(tn_exchange *exchange, tn_error *error) {
    const char *folder = tn_real_path(exchange->arena, ".");
    if (!folder)
        return tn_fail(error, TN_ERROR_IO, "the folder that the studio was started in is gone");
    tn_answer(exchange, "folder", tn_json_text(tn_path_name(folder)));
    tn_answer(exchange, "folderId", tn_version_json(tn_hash_text(folder)));
    answer_files(exchange);
    if (tn_asked_for(exchange, "filesOnly"))
        return true;
    tn_answer(exchange, "source", tn_json_text(exchange->server->source));
    tn_answer(exchange, "uploadLimit", json_integer((json_int_t)TN_MAX_UPLOAD_BYTES));
    tn_answer(exchange, "formats", tn_json_texts(tn_writable_extensions(exchange->arena)));
    tn_answer(exchange, "flags", tn_flag_groups_json());
    return answer_catalogue(exchange, error);
}
