#include "jobs/stamp.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/json.h"
#include "base/lookup.h"
#include "base/output.h"
#include "base/random.h"
#include "base/text.h"

#include <inttypes.h>

const char *tn_stamp_path(tn_arena *arena, const char *folder, tn_strings words) {
    uint64_t key = tn_hash_text(TN_VERSION);
    for (const tn_embedded_file *file = tn_embedded_files; file->path; file++)
        key = tn_hash_pair(key, tn_hash_bytes(file->bytes.data, file->bytes.size));
    for (uint32_t i = 0; i < words.count; i++)
        key = tn_hash_pair(key, tn_hash_text(words.items[i]));
    return tn_format(arena, "%s/%016" PRIx64 ".json", folder, key);
}

static tn_strings texts_of(tn_arena *arena, const json_t *list) {
    tn_strings texts = {0};
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_string(json_array_get(list, i)))
            tn_push(arena, &texts, json_string_value(json_array_get(list, i)));
    return texts;
}

/* [kind, path, the digest's halves, entries] */
static json_t *dependency_json(const tn_dependency *seen) {
    json_t *entries = json_array();
    for (uint32_t i = 0; i < seen->entries.count; i++)
        if (tn_entry_matters(seen->entries.items[i]))
            tn_json_push(&entries, tn_json_text(seen->entries.items[i]));
    return json_pack("[ioIIo]", (int)seen->kind, tn_json_text(seen->path),
                     (json_int_t)seen->digest.low, (json_int_t)seen->digest.high, entries);
}

static bool is_unchanged(tn_arena *arena, json_t *dependency, const tn_written_set *written) {
    int kind = 0;
    const char *path = NULL;
    json_int_t low = 0, high = 0;
    json_t *entries = NULL;
    if (json_unpack(dependency, "[isIIo]", &kind, &path, &low, &high, &entries) != 0 || kind < 0 ||
        kind >= TN_DEPENDENCY_KINDS)
        return false;
    tn_arena *scratch = tn_arena_child(arena);
    tn_dependency then = {(tn_dependency_kind)kind,
                          path,
                          {(uint64_t)low, (uint64_t)high},
                          .entries = texts_of(scratch, entries)};
    tn_dependency now = tn_look_again(scratch, then.kind, path);
    bool same =
        tn_same_digest(tn_state_of(scratch, &then, written), tn_state_of(scratch, &now, written));
    tn_arena_free(scratch);
    return same;
}

static json_t *read_stamp(tn_arena *arena, const char *path) {
    return tn_is_file(path) ? tn_json_read(arena, path, &(tn_error){0}) : NULL;
}

bool tn_stamp_recall(tn_arena *arena, const char *path, const tn_written_set *written,
                     tn_batch_row *row) {
    json_t *stamp = read_stamp(arena, path);
    json_t *read = NULL, *outputs = NULL, *still = NULL, *dependencies = NULL;
    if (!stamp || json_unpack(stamp, "{si ss s?o so so so}", "exit", &row->exit, "verdict",
                              &row->verdict, "still", &still, "read", &read, "written", &outputs,
                              "dependencies", &dependencies) != 0)
        return false;
    row->still = json_string_value(still);
    row->read = texts_of(arena, read);
    row->written = texts_of(arena, outputs);
    for (size_t i = 0; i < json_array_size(dependencies); i++)
        if (!is_unchanged(arena, json_array_get(dependencies, i), written))
            return false;
    return json_is_array(dependencies);
}

tn_strings tn_stamp_outputs(tn_arena *arena, const char *path) {
    return texts_of(arena, json_object_get(read_stamp(arena, path), "written"));
}

bool tn_stamp_write(tn_arena *arena, const char *path, const tn_batch_row *row,
                    tn_dependencies dependencies, tn_error *error) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < dependencies.count; i++)
        tn_json_push(&list, dependency_json(&dependencies.items[i]));
    tn_buffer text = {.arena = arena};
    tn_json_append(&text,
                   json_pack("{si so so so so so}", "exit", row->exit, "verdict",
                             tn_json_text(row->verdict), "still", tn_json_text(row->still), "read",
                             tn_json_texts(row->read), "written", tn_json_texts(row->written),
                             "dependencies", list),
                   false);
    tn_output file = {path, tn_buffer_bytes(&text), true};
    return tn_outputs_write(arena, (tn_outputs){&file, 1, 1}, error);
}
