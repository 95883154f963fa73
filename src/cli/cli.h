/* What the commands share. Each command is one file that defines one tn_command. */
#pragma once

#include "base/buffer.h"
#include "base/context.h"
#include "jobs/jobs.h"

typedef struct tn_invocation {
    tn_arena *arena;
    tn_strings arguments; /* the words that are not flags */
    tn_request request;   /* its source is the first argument */
    void *own;            /* what the command's own flags have set */
    bool json, quiet;
    uint32_t threads;
    int exit; /* a command that ran to its end sets this if it is not 0 */
} tn_invocation;

/* A table of flags. They go to the request, unless it is the command's own table. */
typedef struct tn_flag_group {
    const char *title;
    const tn_option *table;
} tn_flag_group;

extern const tn_option tn_common_flags[]; /* --json, --quiet, --threads: every command has them */

enum {
    TN_MAX_FLAG_GROUPS = 24
};

/* The flags of the steps that recipes and models share. */
#define TN_STAGE_FLAGS                                                 \
    {"Stages", tn_uv_option_table}, {NULL, tn_bake_option_table},      \
        {NULL, tn_lightmap_option_table}, {NULL, tn_lod_option_table}, \
        {NULL, tn_collider_option_table}, {                            \
        NULL, tn_layout_option_table                                   \
    }

typedef struct tn_command {
    const char *name;
    const char *usage; /* what follows the name: "FILE -o OUT" */
    const char *summary;
    uint32_t least_arguments, most_arguments;
    bool models_only; /* its arguments are model files, and a recipe is a likely mistake */
    tn_flag_group flags[TN_MAX_FLAG_GROUPS];
    /* One of those tables, which sets a struct of the command's that starts zeroed. May be NULL. */
    const tn_option *own_flags;
    size_t own_size;
    /* Runs under a guard. main prints the warnings, and the error if it returns false. */
    bool (*run)(tn_invocation *call, tn_error *error);
} tn_command;

/* In arguments.c. `words` follow the command's name. */
bool tn_parse_arguments(tn_invocation *call, const tn_command *command, tn_strings words,
                        tn_error *error);

/* In terminal.c. A context with a progress bar on a terminal, which Ctrl-C stops cleanly. It dies
 * with `owner`. It has the threads and the cache of `parent`, which may be NULL. */
tn_arena *tn_open_work(tn_arena *owner, const tn_invocation *call, tn_context *parent);

/* Prints to standard output, or to standard error with the program's name, below any bar. */
void tn_print(const tn_buffer *text);
void tn_complain(tn_arena *arena, const char *kind, const char *message);
void tn_complain_of_warnings(tn_arena *arena);

/* On standard error and, with --json, as a report too. */
void tn_report_error(const tn_invocation *call, const char *source, const tn_error *error);
