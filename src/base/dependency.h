/* What a run found on the disk, and what it left there. A tracked context lists these. */
#pragma once

#include "base/digest.h"
#include "base/list.h"

typedef enum tn_dependency_kind {
    TN_FILE_READ,    /* the digest is of its bytes, or zero if it could not be read */
    TN_FILE_WRITTEN, /* the digest is of its bytes */
    TN_FILE_SOUGHT,  /* by tn_seek_file; the digest is of the answer */
    TN_NAME_SOUGHT,  /* by tn_seek_in_any_case; likewise */
    TN_FOLDER_LISTED,
    TN_FOLDER_WALKED,
    TN_DEPENDENCY_KINDS
} tn_dependency_kind;

typedef struct tn_dependency {
    tn_dependency_kind kind;
    const char *path;
    tn_digest digest;
    uint64_t stamp;     /* of a file: its tn_file_stamp just before it was read */
    tn_strings entries; /* of a folder, as paths from it */
} tn_dependency;

typedef TN_LIST(tn_dependency) tn_dependencies;
