/* The calls of meshoptimizer that allocate, with their memory from an arena and under its cap. */
#pragma once

#include "base/buffer.h"
#include "mesh/mesh.h"

#include <meshoptimizer.h>

/* Decimates triangles into `kept`, leaving open borders where they are, and returns how many
 * indices that holds. `error` is a share of the mesh's longest side. */
uint32_t tn_meshopt_simplify(tn_arena *arena, uint32_t *kept, const tn_mesh *mesh, float error);

/* Reorders triangles in place, for the GPU's vertex cache. */
void tn_meshopt_reorder(tn_arena *arena, uint32_t *indices, size_t index_count,
                        size_t vertex_count);

/* The same, in long strips, which compress best. */
void tn_meshopt_reorder_for_size(tn_arena *arena, uint32_t *indices, size_t index_count,
                                 size_t vertex_count);

/* These give the versions of the codecs that EXT_meshopt_compression names. */
tn_bytes tn_meshopt_encode_vertices(tn_arena *arena, const void *vertices, size_t count,
                                    size_t stride);
tn_bytes tn_meshopt_encode_indices(tn_arena *arena, const uint32_t *indices, size_t count,
                                   bool triangles);
