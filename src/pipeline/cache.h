/* The results of earlier steps, by a digest of their inputs. It belongs to the outermost context,
 * and drops the least recently used when it passes that context's cache_bytes or cache_results. One
 * build uses it at a time. */
#pragma once

#include "asset/asset.h"

typedef struct tn_cache tn_cache;

/* NULL if the context keeps no results. */
tn_cache *tn_cache_of(tn_context *context);

/* A copy in `arena`, or NULL if there is none. The notes that came with it are given again. */
const tn_asset *tn_cache_recall(tn_arena *arena, tn_cache *cache, tn_digest key);

/* Keeps a copy, if there is memory for one. */
void tn_cache_store(tn_cache *cache, tn_digest key, const tn_asset *result, tn_strings notes);
