/* The page's reads and writes. A write names the version that it replaces, so none is lost. */
#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "base/watch.h"
#include "recipe/copy.h"
#include "recipe/recipe.h"
#include "studio/server.h"

#include <inttypes.h>

#define MAX_TEXT_BYTES ((size_t)16 << 20)

json_t *tn_version_json(uint64_t stamp) {
    return stamp ? json_sprintf("%016" PRIx64, stamp) : json_string("");
}

bool tn_read_route(tn_exchange *exchange, tn_error *error) {
    tn_arena *arena = exchange->arena;
    const char *path = tn_asked_text(exchange, "path");
    tn_bytes text;
    if (tn_strings_find(tn_shipped_recipes(arena), path) != TN_NONE) {
        text = tn_embedded_find(tn_format(arena, "recipes/%s.lua", path))->bytes;
        tn_answer(exchange, "version", tn_version_json(0));
    } else if (tn_confine(arena, path, error) &&
               tn_file_read(arena, path, MAX_TEXT_BYTES, &text, error)) {
        tn_answer(exchange, "version",
                  tn_version_json(tn_context_input_stamp(tn_context_of(arena), 0)));
    } else {
        return false;
    }
    tn_answer(exchange, "text", tn_json_text((const char *)tn_decode_text(arena, text).data));
    return true;
}

static bool is_at_version(const char *path, const json_t *version) {
    json_t *now = tn_version_json(tn_file_stamp(path));
    bool same = json_equal(now, version);
    json_decref(now);
    return same;
}

static bool save(void *data, tn_error *error) {
    tn_exchange *exchange = data;
    tn_output file = {tn_asked_text(exchange, "path"), exchange->upload, .make_folders = true};
    if (!tn_confine(exchange->arena, file.path, error))
        return false;
    if (file.bytes.size > TN_MAX_UPLOAD_BYTES)
        return tn_fail(error, TN_ERROR_LIMIT, "%s: the file has %zu bytes; the limit is %zu",
                       file.path, file.bytes.size, TN_MAX_UPLOAD_BYTES);
    if (!is_at_version(file.path, json_object_get(exchange->asked, "version"))) {
        tn_answer(exchange, "conflict", json_true());
        return tn_fail(error, TN_ERROR_IO, "%s: another program has changed it", file.path);
    }
    if (!tn_outputs_write(exchange->arena, (tn_outputs){&file, 1, 1}, error))
        return false;
    tn_answer(exchange, "version", tn_version_json(tn_file_stamp(file.path)));
    return true;
}

bool tn_save_route(tn_exchange *exchange, tn_error *error) {
    return tn_run_locked(&exchange->server->save_lock, save, exchange, error);
}

/* The stem and the ending, and then "stem-2ending" and so on. */
static const char *numbered(tn_arena *arena, const char *stem, const char *ending,
                            uint32_t number) {
    return number == 1 ? tn_format(arena, "%s%s", stem, ending)
                       : tn_format(arena, "%s-%u%s", stem, number, ending);
}

static bool is_taken(const char *path) {
    return tn_file_stamp(path) || tn_is_link(path);
}

bool tn_vacancy_route(tn_exchange *exchange, tn_error *error) {
    tn_arena *arena = exchange->arena;
    const char *stem = tn_asked_text(exchange, "stem"), *ending = tn_asked_text(exchange, "ending");
    const char *path = numbered(arena, stem, ending, 1);
    if (!tn_confine(arena, path, error))
        return false;
    for (uint32_t number = 2; is_taken(path); number++)
        path = numbered(arena, stem, ending, number);
    tn_answer(exchange, "path", tn_json_text(path));
    return true;
}

static bool any_is_taken(tn_outputs files) {
    for (uint32_t i = 0; i < files.count; i++)
        if (is_taken(files.items[i].path))
            return true;
    return false;
}

static bool copy(void *data, tn_error *error) {
    tn_exchange *exchange = data;
    tn_arena *arena = exchange->arena;
    const char *shipped = tn_asked_text(exchange, "source");
    const char *stem = tn_format(arena, "my-%s", shipped);
    tn_recipe_copy made = {0};
    for (uint32_t number = 1; number == 1 || any_is_taken(made.files); number++)
        if (!tn_copy_recipe(arena, shipped, numbered(arena, stem, ".lua", number), &made, error))
            return false;
    for (uint32_t i = 0; i < made.files.count; i++)
        if (!tn_confine(arena, made.files.items[i].path, error))
            return false;
    if (!tn_outputs_write(arena, made.files, error))
        return false;
    tn_answer(exchange, "path", tn_json_text(made.files.items[0].path));
    return true;
}

bool tn_copy_route(tn_exchange *exchange, tn_error *error) {
    return tn_run_locked(&exchange->server->save_lock, copy, exchange, error);
}
