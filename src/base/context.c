#include "base/context.h"

#include "base/guard.h"
#include "base/system.h"
#include "base/text.h"
#include "base/vec.h"

#include "base/watch.h"
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WARNINGS = 200,
    MAX_SHARED = 8
};

typedef struct shared_object {
    void *(*make)(tn_arena *arena);
    void *object;
} shared_object;

struct tn_context {
    tn_context_options options;
    atomic_size_t bytes_used;
    atomic_bool cancelled;
    atomic_uint_least64_t read_low, read_high; /* sums of digests */
    tn_context *tracker;                       /* itself, an ancestor or NULL */
    const tn_map *reserved;
    uint32_t owner;
    tn_arena *root;
    const tn_map *spared;
    tn_outputs unsaved;
    tn_lock tree_lock, progress_lock;

    tn_lock records_lock; /* guards all below */
    tn_arena *records;
    tn_strings warnings, inputs;
    TN_LIST(uint64_t) input_stamps;
    tn_dependencies dependencies;
    tn_map known_dependencies;
    shared_object shared[MAX_SHARED];
};

tn_context *tn_context_create(tn_context_options options) {
    tn_context *context = calloc(1, sizeof *context);
    if (!context)
        return NULL;
    context->options = options;
    context->tracker = options.parent ? options.parent->tracker : NULL;
    if (options.threads == 0)
        context->options.threads = tn_core_count();
    context->tree_lock = context->progress_lock = context->records_lock = TN_LOCK_FREE;
    context->root = tn_arena_root(context);
    context->records = tn_arena_root(context);
    if (context->root && context->records)
        return context;
    tn_context_destroy(context);
    return NULL;
}

void tn_context_destroy(tn_context *context) {
    if (context->root)
        tn_arena_free(context->root);
    if (context->records)
        tn_arena_free(context->records); /* last, because shared objects outlive their users */
    free(context);
}

tn_arena *tn_context_arena(tn_context *context) {
    return context->root;
}

uint32_t tn_context_threads(const tn_context *context) {
    return context->options.threads;
}

tn_lock *tn_context_lock(tn_context *context) {
    return &context->tree_lock;
}

bool tn_context_overdraw(tn_context *context, size_t bytes) {
    size_t used = atomic_fetch_add(&context->bytes_used, bytes) + bytes;
    bool fits = context->options.memory_cap_bytes == 0 || used <= context->options.memory_cap_bytes;
    return (!context->options.parent || tn_context_overdraw(context->options.parent, bytes)) &&
           fits;
}

bool tn_context_charge(tn_context *context, size_t bytes) {
    if (tn_context_overdraw(context, bytes))
        return true;
    tn_context_refund(context, bytes);
    return false;
}

void tn_context_refund(tn_context *context, size_t bytes) {
    for (; context; context = context->options.parent)
        atomic_fetch_sub(&context->bytes_used, bytes);
}

size_t tn_context_memory_cap(const tn_context *context) {
    size_t own = context->options.memory_cap_bytes;
    size_t above = context->options.parent ? tn_context_memory_cap(context->options.parent) : 0;
    return own && above ? TN_MIN(own, above) : own + above;
}

size_t tn_context_cache_bytes(const tn_context *context) {
    return context->options.parent ? tn_context_cache_bytes(context->options.parent)
                                   : context->options.cache_bytes;
}

uint32_t tn_context_cache_results(const tn_context *context) {
    while (context->options.parent)
        context = context->options.parent;
    return context->options.cache_results ? context->options.cache_results : UINT32_MAX;
}

bool tn_context_is_confined(const tn_context *context) {
    return context->options.confined ||
           (context->options.parent && tn_context_is_confined(context->options.parent));
}

void tn_resume(tn_context *context) {
    atomic_store(&context->cancelled, false);
}

void tn_cancel(tn_context *context) {
    atomic_store(&context->cancelled, true);
}

bool tn_cancelled(const tn_context *context) {
    return atomic_load(&context->cancelled) ||
           (context->options.parent && tn_cancelled(context->options.parent));
}

void tn_checkpoint(const tn_context *context) {
    tn_call_watchdog();
    if (tn_cancelled(context))
        tn_abandon(TN_ERROR_CANCELLED, "cancelled");
}

void tn_progress(tn_context *context, const char *stage, double share) {
    if (context->options.progress) {
        tn_lock_take(&context->progress_lock);
        context->options.progress(context->options.user, stage, share);
        tn_lock_give(&context->progress_lock);
    }
    tn_checkpoint(context);
}

typedef struct record {
    tn_context *context;
    const char *text;
    shared_object wanted;
    uint64_t stamp;
    const tn_dependency *dependency;
} record;

/* Runs `change` under the lock, and gives the lock back even if memory runs out. */
static void change_records(tn_work *change, record *entry) {
    tn_error error;
    tn_lock_take(&entry->context->records_lock);
    bool changed = tn_guard(change, entry, &error);
    tn_lock_give(&entry->context->records_lock);
    if (!changed)
        tn_abandon(error.kind, "%s", error.message);
}

static bool add_warning(void *data, tn_error *error) {
    (void)error;
    const record *entry = data;
    tn_arena *arena = entry->context->records;
    tn_strings *warnings = &entry->context->warnings;
    for (uint32_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->items[i], entry->text) == 0)
            return true;
    if (warnings->count < MAX_WARNINGS)
        tn_push(arena, warnings, tn_string(arena, entry->text));
    else if (warnings->count == MAX_WARNINGS)
        tn_push(arena, warnings, "further warnings are not listed");
    return true;
}

static bool add_input(void *data, tn_error *error) {
    (void)error;
    const record *entry = data;
    tn_arena *arena = entry->context->records;
    tn_push(arena, &entry->context->input_stamps, entry->stamp);
    tn_push(arena, &entry->context->inputs, tn_string(arena, entry->text));
    return true;
}

static uint64_t key_of(const tn_dependency *dependency) {
    tn_digest key = dependency->digest;
    tn_digest_value(&key, dependency->kind);
    tn_digest_text(&key, dependency->path);
    for (uint32_t i = 0; i < dependency->entries.count; i++)
        tn_digest_text(&key, dependency->entries.items[i]);
    return key.low;
}

static bool add_dependency(void *data, tn_error *error) {
    (void)error;
    const record *entry = data;
    tn_context *context = entry->context;
    if (!context->known_dependencies.arena)
        context->known_dependencies = tn_map_new(context->records, 0);
    uint32_t *known = tn_map_slot(&context->known_dependencies, key_of(entry->dependency));
    if (*known != TN_NONE)
        return true;
    tn_dependency copy = *entry->dependency;
    copy.path = tn_string(context->records, copy.path);
    copy.entries = tn_strings_copy(context->records, copy.entries);
    tn_push(context->records, &context->dependencies, copy);
    *known = context->dependencies.count - 1;
    return true;
}

static bool find_shared(void *data, tn_error *error) {
    record *entry = data;
    for (int i = 0; i < MAX_SHARED; i++) {
        shared_object *slot = &entry->context->shared[i];
        if (!slot->make)
            *slot =
                (shared_object){entry->wanted.make, entry->wanted.make(entry->context->records)};
        if (slot->make == entry->wanted.make) {
            entry->wanted = *slot;
            return true;
        }
    }
    return tn_fail(error, TN_ERROR_LIMIT, "too many shared objects");
}

void *tn_context_shared(tn_context *context, void *(*make)(tn_arena *arena)) {
    while (context->options.parent)
        context = context->options.parent;
    record entry = {context, .wanted.make = make};
    change_records(find_shared, &entry);
    return entry.wanted.object;
}

void tn_warn(tn_context *context, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    change_records(add_warning, &(record){context, .text = text});
}

void tn_context_add_input(tn_context *context, const char *path) {
    change_records(add_input, &(record){context, .text = path, .stamp = tn_file_stamp(path)});
}

void tn_context_adopt_inputs(tn_context *context, const tn_context *other) {
    for (uint32_t i = 0; i < other->inputs.count; i++)
        change_records(add_input, &(record){context, .text = other->inputs.items[i],
                                            .stamp = other->input_stamps.items[i]});
}

uint64_t tn_context_input_stamp(const tn_context *context, uint32_t index) {
    return context->input_stamps.items[index];
}

tn_strings tn_context_warnings(tn_context *context) {
    return context->warnings;
}

void tn_context_forget_warnings(tn_context *context, uint32_t kept) {
    context->warnings.count = kept;
}

tn_strings tn_context_inputs(tn_context *context) {
    return context->inputs;
}

void tn_context_track(tn_context *context) {
    context->tracker = context;
}

bool tn_context_is_tracked(const tn_context *context) {
    return context->tracker != NULL;
}

tn_dependencies tn_context_dependencies(const tn_context *context) {
    return context->dependencies;
}

void tn_context_depend(tn_context *context, tn_dependency dependency) {
    if (context->tracker)
        change_records(add_dependency, &(record){context->tracker, .dependency = &dependency});
}

void tn_context_reserve(tn_context *context, const tn_map *outputs, uint32_t owner) {
    context->reserved = outputs;
    context->owner = owner;
}

bool tn_context_may_write(const tn_context *context, uint64_t path_key) {
    uint32_t owner = context->reserved ? tn_map_get(context->reserved, path_key) : TN_NONE;
    return owner == TN_NONE || owner == context->owner;
}

void tn_context_digest_input(tn_context *context, const char *path, const void *data, size_t size) {
    if (!tn_context_cache_bytes(context))
        return;
    tn_digest digest = {0};
    tn_digest_text(&digest, path);
    tn_digest_bytes(&digest, data, size);
    for (; context; context = context->options.parent) {
        context->read_low += digest.low;
        context->read_high += digest.high;
    }
}

tn_digest tn_context_input_digest(const tn_context *context) {
    return (tn_digest){context->read_low, context->read_high};
}

void tn_context_spare(tn_context *context, const tn_map *files) {
    context->spared = files;
}

const tn_map *tn_context_spared(const tn_context *context) {
    return context->spared;
}

void tn_context_set_unsaved(tn_context *context, tn_outputs files) {
    context->unsaved = files;
}

const tn_bytes *tn_context_unsaved(const tn_context *context, const char *path) {
    for (uint32_t i = 0; i < context->unsaved.count; i++)
        if (tn_equal(context->unsaved.items[i].path, path))
            return &context->unsaved.items[i].bytes;
    return NULL;
}
