/* Writing files whole or not at all. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

typedef struct tn_output {
    const char *path;
    tn_bytes bytes;
    bool make_folders; /* for a file that we place in a subfolder; the user's own folder must exist
                        */
} tn_output;

typedef TN_LIST(tn_output) tn_outputs;

/* Whether a file could be written at `path` now, so that a long run can fail at its start. */
bool tn_output_check(tn_arena *arena, const char *path, tn_error *error);

/* Makes a folder, and those above it, unless they are there. */
bool tn_make_folder(tn_arena *arena, const char *folder, tn_error *error);

/* Writes every file beside its destination, then renames them all into place. If any cannot be
 * written, or is an input of the run, no existing file changes. A path may be listed twice only
 * with the same bytes. Of two runs that write the same files at once, one leaves all of its own. */
bool tn_outputs_write(tn_arena *arena, tn_outputs outputs, tn_error *error);

/* While this stage's progress is below 1, drafts are on the disk: cancel the work, do not kill it.
 */
#define TN_WRITE_STAGE "write"
