#include "jobs/stamp.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/json.h"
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

/* Of the files' contents, in order. A file that cannot be read changes it too. */
static const char *digest(tn_arena *arena, const tn_batch_row *row) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < row->read.count + row->written.count; i++) {
        const char *path =
            i < row->read.count ? row->read.items[i] : row->written.items[i - row->read.count];
        tn_arena *scratch = tn_arena_child(arena);
        tn_bytes bytes;
        tn_error ignored;
        bool read = tn_file_read(scratch, path, TN_MAX_FILE_BYTES, &bytes, &ignored);
        hash = tn_hash_pair(hash, read ? tn_hash_bytes(bytes.data, bytes.size) : 0);
        tn_arena_free(scratch);
    }
    return tn_format(arena, "%016" PRIx64, hash);
}

static tn_strings texts_of(tn_arena *arena, const json_t *list) {
    tn_strings texts = {0};
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_string(json_array_get(list, i)))
            tn_push(arena, &texts, json_string_value(json_array_get(list, i)));
    return texts;
}

bool tn_stamp_recall(tn_arena *arena, const char *path, tn_batch_row *row) {
    tn_error ignored;
    json_t *stamp = tn_is_file(path) ? tn_json_read(arena, path, &ignored) : NULL;
    json_t *read = NULL, *written = NULL, *still = NULL;
    const char *recorded = NULL;
    if (!stamp ||
        json_unpack(stamp, "{si ss s?o so so ss}", "exit", &row->exit, "verdict", &row->verdict,
                    "still", &still, "read", &read, "written", &written, "digest", &recorded) != 0)
        return false;
    row->still = json_string_value(still);
    row->read = texts_of(arena, read);
    row->written = texts_of(arena, written);
    return tn_equal(recorded, digest(arena, row));
}

bool tn_stamp_write(tn_arena *arena, const char *path, const tn_batch_row *row, tn_error *error) {
    tn_buffer text = {.arena = arena};
    const char *hash = digest(arena, row);
    tn_json_append(&text,
                   json_pack("{si so so so so ss}", "exit", row->exit, "verdict",
                             tn_json_text(row->verdict), "still", tn_json_text(row->still), "read",
                             tn_json_texts(row->read), "written", tn_json_texts(row->written),
                             "digest", hash),
                   false);
    tn_output file = {path, tn_buffer_bytes(&text), true};
    return tn_outputs_write(arena, (tn_outputs){&file, 1, 1}, error);
}
