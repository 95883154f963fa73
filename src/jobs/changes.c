#include "jobs/changes.h"

#include "base/file.h"
#include "base/file_name.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/formats.h"
#include "relink/engine/project.h"
#include "relink/words.h"

void tn_written_set_add(tn_written_set *set, const char *path) {
    *tn_map_slot(set, tn_path_key(set->arena, path)) = 0;
}

bool tn_entry_matters(const char *entry) {
    bool is_image = entry[tn_length_before_extension(entry)];
    return is_image || tn_is_project_file(entry) || tn_can_decode(entry);
}

tn_digest tn_state_of(tn_arena *arena, const tn_dependency *seen, const tn_written_set *written) {
    tn_digest state = seen->digest;
    const char *top = seen->entries.count ? tn_real_path(arena, seen->path) : NULL;
    tn_arena *scratch = tn_arena_child(arena);
    for (uint32_t i = 0; i < seen->entries.count; i++) {
        const char *entry = tn_valid_utf8(scratch, seen->entries.items[i]); /* as JSON keeps it */
        uint64_t key = top ? tn_real_path_key(scratch, tn_path_join(scratch, top, entry)) : 0;
        if (tn_entry_matters(entry) && tn_map_get(written, key) == TN_NONE)
            tn_digest_text(&state, entry);
        tn_arena_clear(scratch);
    }
    tn_arena_free(scratch);
    return state;
}
