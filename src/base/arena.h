/* Memory with one owner, one free and one cap.
 *
 * Arenas form a tree under their context. An arena is for one thread at a time, but any thread
 * may take a child of it. Allocation never returns NULL: see guard.h. */
#pragma once

#include "tenon/tenon.h"

typedef struct tn_context tn_context;
typedef struct tn_arena tn_arena;

/* An arena for temporaries. It dies with its parent unless it is freed sooner. */
tn_arena *tn_arena_child(tn_arena *parent);
void tn_arena_free(tn_arena *arena);

/* Frees what the arena holds and keeps it for use. Cheap enough to call for each work item. */
void tn_arena_clear(tn_arena *arena);

/* What the arena holds, without its children. */
size_t tn_arena_bytes(const tn_arena *arena);

tn_context *tn_context_of(const tn_arena *arena);

/* Calls release(resource) when the arena dies, last deferred first. For other libraries' handles.
 * If there is no memory to remember it, it is released at once and the work is abandoned. */
void tn_arena_defer(tn_arena *arena, void (*release)(void *), void *resource);

/* Zeroed, and aligned for any type. A count of 0 gives a valid pointer. */
void *tn_allocate(tn_arena *arena, size_t count, size_t size)
    __attribute__((malloc, returns_nonnull));

/* Copies `count` items. NULL stays NULL, which suits optional arrays. */
void *tn_duplicate(tn_arena *arena, const void *items, size_t count, size_t size);

/* Moves an allocation to a larger one. The old pointer is dead, and the new tail is not zeroed. */
void *tn_enlarge(tn_arena *arena, void *items, size_t old_count, size_t new_count, size_t size)
    __attribute__((returns_nonnull));

#define tn_new(arena, type, count) ((type *)tn_allocate(arena, count, sizeof(type)))
#define tn_copy(arena, items, count) tn_duplicate(arena, items, count, sizeof *(items))
#define TN_COUNT(array) (sizeof(array) / sizeof *(array))

/* `count` indices, each TN_NONE. */
uint32_t *tn_new_unset(tn_arena *arena, size_t count);

/* For context.c: the top of a tree. NULL if the system has no memory for it. */
tn_arena *tn_arena_root(tn_context *context);
