/* Left to itself, meshoptimizer throws a C++ exception when memory runs out, which would end the
 * program. Its allocator is set for the whole process, so a host's own calls go on to malloc. */
#include "geometry/meshopt.h"

#include "base/lock.h"

#include <stdlib.h>

enum {
    CACHE_VERTICES = 16
};

static _Thread_local tn_arena *lender; /* NULL outside our calls */

static void *allocate(size_t bytes) {
    tn_arena *arena = lender;
    if (!arena)
        return malloc(bytes);
    lender = NULL; /* in case the work is abandoned */
    void *memory = tn_allocate(arena, bytes, 1);
    lender = arena;
    return memory;
}

static void release(void *memory) {
    if (!lender)
        free(memory);
}

static void set_up(void) {
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    meshopt_setAllocator(allocate, release);
}

static void set_up_once(void) {
    static tn_once once = TN_NOT_YET;
    tn_run_once(&once, set_up);
}

static void start_lending(tn_arena *arena) {
    set_up_once();
    lender = tn_arena_child(arena);
}

static void stop_lending(void) {
    tn_arena_free(lender);
    lender = NULL;
}

uint32_t tn_meshopt_simplify(tn_arena *arena, uint32_t *kept, const tn_mesh *mesh, float error) {
    start_lending(arena);
    size_t count = meshopt_simplify(kept, mesh->corner_vertices, mesh->corner_count,
                                    &mesh->positions->x, mesh->vertex_count, sizeof(tn_vec3), 0,
                                    error, meshopt_SimplifyLockBorder, NULL);
    stop_lending();
    return (uint32_t)count;
}

void tn_meshopt_reorder(tn_arena *arena, uint32_t *indices, size_t index_count,
                        size_t vertex_count) {
    start_lending(arena);
    meshopt_optimizeVertexCacheFifo(indices, indices, index_count, vertex_count, CACHE_VERTICES);
    stop_lending();
}

void tn_meshopt_reorder_for_size(tn_arena *arena, uint32_t *indices, size_t index_count,
                                 size_t vertex_count) {
    start_lending(arena);
    meshopt_optimizeVertexCacheStrip(indices, indices, index_count, vertex_count);
    stop_lending();
}

tn_bytes tn_meshopt_encode_vertices(tn_arena *arena, const void *vertices, size_t count,
                                    size_t stride) {
    set_up_once();
    size_t room = meshopt_encodeVertexBufferBound(count, stride);
    uint8_t *packed = tn_new(arena, uint8_t, room);
    return (tn_bytes){packed, meshopt_encodeVertexBuffer(packed, room, vertices, count, stride)};
}

tn_bytes tn_meshopt_encode_indices(tn_arena *arena, const uint32_t *indices, size_t count,
                                   bool triangles) {
    set_up_once();
    size_t room = (triangles ? meshopt_encodeIndexBufferBound
                             : meshopt_encodeIndexSequenceBound)(count, UINT32_MAX);
    uint8_t *packed = tn_new(arena, uint8_t, room);
    return (tn_bytes){packed, (triangles ? meshopt_encodeIndexBuffer : meshopt_encodeIndexSequence)(
                                  packed, room, indices, count)};
}
