#include "pipeline/cache.h"

#include "asset/aspects.h"
#include "base/context.h"
#include "base/guard.h"
#include "base/text.h"

typedef struct entry {
    struct entry *older;
    tn_arena *arena; /* holds the entry and all that it points to */
    tn_digest key;
    const tn_asset *result;
    tn_strings notes;
} entry;

struct tn_cache {
    tn_arena *arena;
    entry *newest;
};

static void *open_cache(tn_arena *arena) {
    tn_cache *cache = tn_new(arena, tn_cache, 1);
    cache->arena = tn_arena_child(arena);
    return cache;
}

tn_cache *tn_cache_of(tn_context *context) {
    return tn_context_cache_bytes(context) ? tn_context_shared(context, open_cache) : NULL;
}

const tn_asset *tn_cache_recall(tn_arena *arena, tn_cache *cache, tn_digest key) {
    entry **link = &cache->newest;
    while (*link && !tn_same_digest((*link)->key, key))
        link = &(*link)->older;
    entry *found = *link;
    if (!found)
        return NULL;
    *link = found->older;
    found->older = cache->newest;
    cache->newest = found;
    for (uint32_t i = 0; i < found->notes.count; i++)
        tn_warn(tn_context_of(arena), "%s", found->notes.items[i]);
    return tn_asset_clone(arena, found->result);
}

/* Keeps the newest entries that fit. */
static void trim(tn_cache *cache) {
    size_t room = tn_context_cache_bytes(tn_context_of(cache->arena));
    uint32_t places = tn_context_cache_results(tn_context_of(cache->arena));
    for (entry **link = &cache->newest; *link;) {
        entry *at = *link;
        size_t bytes = tn_arena_bytes(at->arena);
        if (bytes <= room && places > 0) {
            room -= bytes;
            places--;
            link = &at->older;
        } else {
            *link = at->older;
            tn_arena_free(at->arena);
        }
    }
}

typedef struct storing {
    tn_cache *cache;
    entry borrowed;
} storing;

static bool add_entry(void *data, tn_error *error) {
    (void)error;
    storing *job = data;
    tn_arena *arena = job->borrowed.arena = tn_arena_child(job->cache->arena);
    entry own = {job->cache->newest, arena, job->borrowed.key,
                 .result = tn_asset_clone(arena, job->borrowed.result)};
    for (uint32_t i = 0; i < job->borrowed.notes.count; i++)
        tn_push(arena, &own.notes, tn_string(arena, job->borrowed.notes.items[i]));
    job->cache->newest = tn_copy(arena, &own, 1);
    return true;
}

void tn_cache_store(tn_cache *cache, tn_digest key, const tn_asset *result, tn_strings notes) {
    storing job = {cache, {.key = key, .result = result, .notes = notes}};
    if (tn_guard(add_entry, &job, &(tn_error){0}))
        trim(cache);
    else if (job.borrowed.arena)
        tn_arena_free(job.borrowed.arena);
}
