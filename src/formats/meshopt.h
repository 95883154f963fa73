/* The calls of meshoptimizer that allocate, with their memory from an arena and under its cap. */
#pragma once

#include "base/arena.h"

#include <meshoptimizer.h>

/* As meshopt_generateVertexRemapMulti. */
uint32_t tn_meshopt_remap(tn_arena *arena, uint32_t *remap, const uint32_t *indices,
                          size_t index_count, size_t vertex_count,
                          const struct meshopt_Stream *streams, size_t stream_count);

/* Reorders triangles in place, for the GPU's vertex cache. */
void tn_meshopt_reorder(tn_arena *arena, uint32_t *indices, size_t index_count,
                        size_t vertex_count);
