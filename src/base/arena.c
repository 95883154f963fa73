#include "base/arena.h"

#include "base/context.h"
#include "base/guard.h"
#include "base/lock.h"
#include "base/vec.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

/* An allocation of this size or more has a block to itself, so it can grow in place. Under
 * AddressSanitizer every allocation does, or overruns would go unseen. */
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__)
#define OWN_BLOCK_BYTES ((size_t)1)
#else
#define OWN_BLOCK_BYTES ((size_t)32 << 10)
#endif
#define FIRST_BLOCK_BYTES ((size_t)4 << 10)
#define SHARED_BLOCK_BYTES ((size_t)96 << 10)

typedef struct block {
    struct block *older;
    size_t bytes;
    alignas(max_align_t) char data[];
} block;

typedef struct deferral {
    struct deferral *older;
    void (*release)(void *);
    void *resource;
} deferral;

struct tn_arena {
    tn_context *context;
    tn_arena *first_child, *next_sibling;
    tn_arena **link; /* the pointer in the tree that points here; NULL for a root */
    block *own_blocks, *shared_blocks;
    size_t shared_used; /* bytes taken from the newest shared block */
    deferral *deferrals;
};

static _Noreturn void abandon_for_memory(size_t bytes) {
    tn_abandon(TN_ERROR_LIMIT, "out of memory: the system refused %zu MB", (bytes >> 20) + 1);
}

static size_t product(size_t count, size_t size) {
    if (size && count > SIZE_MAX / 4 / size)
        abandon_for_memory(SIZE_MAX / 4);
    return count * size;
}

/* Enlarges `old`, or makes a zeroed block if that is NULL. */
static block *resize_block(tn_arena *arena, block *old, size_t bytes) {
    size_t more = bytes - (old ? old->bytes : 0);
    if (!tn_context_charge(arena->context, more))
        tn_abandon(TN_ERROR_LIMIT, "out of memory: the work needs more than the cap of %zu MB",
                   tn_context_memory_cap(arena->context) >> 20);
    block *made = old ? realloc(old, sizeof *old + bytes) : calloc(1, sizeof *old + bytes);
    if (!made) {
        tn_context_refund(arena->context, more);
        abandon_for_memory(bytes);
    }
    made->bytes = bytes;
    return made;
}

static void *push_block(tn_arena *arena, block **newest, size_t bytes) {
    block *made = resize_block(arena, NULL, bytes);
    made->older = *newest;
    *newest = made;
    return made->data;
}

static void free_blocks(tn_arena *arena, block **newest) {
    while (*newest) {
        block *doomed = *newest;
        *newest = doomed->older;
        tn_context_refund(arena->context, doomed->bytes);
        free(doomed);
    }
}

void *tn_allocate(tn_arena *arena, size_t count, size_t size) {
    size_t bytes = product(count, size);
    if (bytes >= OWN_BLOCK_BYTES)
        return push_block(arena, &arena->own_blocks, bytes);
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->shared_blocks || arena->shared_used + bytes > arena->shared_blocks->bytes) {
        /* Start small and double: many arenas hold only a few bytes. */
        size_t last = arena->shared_blocks ? arena->shared_blocks->bytes : 0;
        size_t room = TN_CLAMP(2 * TN_MAX(last, bytes), FIRST_BLOCK_BYTES, SHARED_BLOCK_BYTES);
        push_block(arena, &arena->shared_blocks, room);
        arena->shared_used = 0;
    }
    void *memory = arena->shared_blocks->data + arena->shared_used;
    arena->shared_used += bytes;
    return memory;
}

void *tn_duplicate(tn_arena *arena, const void *items, size_t count, size_t size) {
    return items ? memcpy(tn_allocate(arena, count, size), items, count * size) : NULL;
}

void *tn_enlarge(tn_arena *arena, void *items, size_t old_count, size_t new_count, size_t size) {
    /* A growing array is nearly always among the newest blocks; past those, copying is quicker. */
    block **link = &arena->own_blocks;
    for (int tries = 0; items && *link && tries < 64; tries++, link = &(*link)->older) {
        if ((*link)->data != items)
            continue;
        size_t bytes = product(new_count, size);
        if (bytes > (*link)->bytes)
            *link = resize_block(arena, *link, bytes);
        return (*link)->data;
    }
    void *moved = tn_allocate(arena, new_count, size);
    return items ? memcpy(moved, items, old_count * size) : moved;
}

uint32_t *tn_new_unset(tn_arena *arena, size_t count) {
    return memset(tn_new(arena, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

void tn_arena_defer(tn_arena *arena, void (*release)(void *), void *resource) {
    deferral *made = malloc(sizeof *made);
    if (!made) {
        release(resource);
        abandon_for_memory(sizeof *made);
    }
    *made = (deferral){arena->deferrals, release, resource};
    arena->deferrals = made;
}

size_t tn_arena_bytes(const tn_arena *arena) {
    size_t bytes = 0;
    for (const block *at = arena->own_blocks; at; at = at->older)
        bytes += at->bytes;
    for (const block *at = arena->shared_blocks; at; at = at->older)
        bytes += at->bytes;
    return bytes;
}

tn_context *tn_context_of(const tn_arena *arena) {
    return arena->context;
}

tn_arena *tn_arena_root(tn_context *context) {
    tn_arena *arena = calloc(1, sizeof *arena);
    if (arena)
        arena->context = context;
    return arena;
}

tn_arena *tn_arena_child(tn_arena *parent) {
    tn_arena *child = tn_arena_root(parent->context);
    if (!child)
        abandon_for_memory(sizeof *child);
    tn_lock_take(tn_context_lock(parent->context));
    child->link = &parent->first_child;
    child->next_sibling = parent->first_child;
    if (child->next_sibling)
        child->next_sibling->link = &child->next_sibling;
    parent->first_child = child;
    tn_lock_give(tn_context_lock(parent->context));
    return child;
}

/* Children and deferred resources go first, since they may point into this arena's blocks. */
static void release_dependents(tn_arena *arena) {
    for (tn_arena *child = arena->first_child, *next; child; child = next) {
        next = child->next_sibling;
        tn_arena_free(child);
    }
    while (arena->deferrals) {
        deferral *done = arena->deferrals;
        arena->deferrals = done->older;
        done->release(done->resource);
        free(done);
    }
}

void tn_arena_clear(tn_arena *arena) {
    release_dependents(arena);
    free_blocks(arena, &arena->own_blocks);
    if (arena->shared_blocks) {
        free_blocks(arena, &arena->shared_blocks->older);
        memset(arena->shared_blocks->data, 0, arena->shared_used);
        arena->shared_used = 0;
    }
}

void tn_arena_free(tn_arena *arena) {
    release_dependents(arena);
    free_blocks(arena, &arena->own_blocks);
    free_blocks(arena, &arena->shared_blocks);
    tn_lock_take(tn_context_lock(arena->context));
    if (arena->link)
        *arena->link = arena->next_sibling;
    if (arena->next_sibling)
        arena->next_sibling->link = arena->link;
    tn_lock_give(tn_context_lock(arena->context));
    free(arena);
}
