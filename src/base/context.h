/* What one run shares: threads, the memory cap, progress, warnings and the files it read.
 * Read the lists only while no other thread works; all else but destroy is safe from any thread. */
#pragma once

#include "base/dependency.h"
#include "base/digest.h"
#include "base/error.h"
#include "base/list.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/output.h"

enum {
    TN_MAX_THREADS = 256
};

typedef struct tn_context_options {
    uint32_t threads;         /* 0 for one on each core */
    size_t memory_cap_bytes;  /* 0 for no cap */
    tn_progress_fn *progress; /* may be NULL */
    void *user;
    tn_context *parent; /* whose cap and cancelling apply too, and whose shared objects serve; may
                           be NULL */
    size_t cache_bytes; /* of results to keep for later runs; only the outermost context's counts */
    uint32_t cache_results; /* the most that are kept, likewise; 0 for any number */
    bool confined;          /* it reads no file outside the current folder; nor do those under it */
} tn_context_options;

/* NULL if the system has no memory for it. Destroying it frees all its arenas. */
tn_context *tn_context_create(tn_context_options options);
void tn_context_destroy(tn_context *context);

tn_arena *tn_context_arena(tn_context *context);
uint32_t tn_context_threads(const tn_context *context);
tn_lock *tn_context_lock(tn_context *context);

/* Counts memory against the cap. Returns false, and counts nothing, if it would not fit. */
bool tn_context_charge(tn_context *context, size_t bytes);
/* The same for memory that is already taken, which counts even if it does not fit. */
bool tn_context_overdraw(tn_context *context, size_t bytes);
void tn_context_refund(tn_context *context, size_t bytes);
size_t tn_context_memory_cap(const tn_context *context);
size_t tn_context_cache_bytes(const tn_context *context);
uint32_t tn_context_cache_results(const tn_context *context);
bool tn_context_is_confined(const tn_context *context);

/* One object for the outermost context and all under it, such as the ray tracer's device. `make`
 * is called on first use, and its address is the key. Its arena lives as long as that context. */
void *tn_context_shared(tn_context *context, void *(*make)(tn_arena *arena));

/* Asks the work to stop at its next checkpoint. Safe in a signal handler. */
void tn_cancel(tn_context *context);
bool tn_cancelled(const tn_context *context);

/* Takes that back, once the work has stopped. */
void tn_resume(tn_context *context);

/* Abandons the work if it was cancelled. Parallel loops do this between items. */
void tn_checkpoint(const tn_context *context);

/* Reports progress, and is a checkpoint. */
void tn_progress(tn_context *context, const char *stage, double share);

/* Tells the user of something that did not stop the work. Repeats are dropped. Warn from one
 * thread, so that the order is repeatable. */
void tn_warn(tn_context *context, const char *format, ...) TN_PRINTF(2);
tn_strings tn_context_warnings(tn_context *context);

/* Drops all but the first `kept`, while no other thread works. */
void tn_context_forget_warnings(tn_context *context, uint32_t kept);

/* The paths of the files read so far, which no output may replace. */
void tn_context_add_input(tn_context *context, const char *path);
void tn_context_adopt_inputs(tn_context *context, const tn_context *other);
tn_strings tn_context_inputs(tn_context *context);

/* The tn_file_stamp that an input had just before it was read. */
uint64_t tn_context_input_stamp(const tn_context *context, uint32_t index);

/* Has the context list what its run, and those under it, depend on. Call it before the work starts.
 */
void tn_context_track(tn_context *context);
bool tn_context_is_tracked(const tn_context *context);
tn_dependencies tn_context_dependencies(const tn_context *context);

/* Adds a copy to the nearest tracked context, if there is one. Repeats are dropped. */
void tn_context_depend(tn_context *context, tn_dependency dependency);

/* The outputs of many runs, from tn_path_key to their owners. This run is `owner`, and may write no
 * file that is another's. Set it before the work starts. It is not copied. */
void tn_context_reserve(tn_context *context, const tn_map *outputs, uint32_t owner);
bool tn_context_may_write(const tn_context *context, uint64_t path_key);

/* A digest of the files that the run has read, in any order. It is kept only under a cache. */
void tn_context_digest_input(tn_context *context, const char *path, const void *data, size_t size);
tn_digest tn_context_input_digest(const tn_context *context);

/* For one of many runs: a tn_file_set of the inputs of them all, which no output may replace
 * either. Set it before the work starts. It is not copied, and is NULL until then. */
void tn_context_spare(tn_context *context, const tn_map *files);
const tn_map *tn_context_spared(const tn_context *context);

/* Files that are not saved yet: tn_file_read gives their bytes, whatever the disk has at those
 * paths. Set them before the work starts. They are not copied. */
void tn_context_set_unsaved(tn_context *context, tn_outputs files);

/* NULL if the path is not one of them. */
const tn_bytes *tn_context_unsaved(const tn_context *context, const char *path);
