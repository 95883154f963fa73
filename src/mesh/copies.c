/* A direct-mapped table of hashes, small enough to stay in the processor's cache. */
#include "mesh/copies.h"

#include "base/list.h"
#include "base/random.h"
#include "mesh/assemble.h"

enum {
    FEWEST_SLOTS = 64,
    MOST_SLOTS = 1 << 16
};

typedef struct tn_copy_count {
    uint64_t hash, count;
} copy_count;

tn_copy_filter tn_copy_filter_new(tn_arena *arena, uint64_t triangle_count) {
    size_t slots = FEWEST_SLOTS;
    while (slots < MOST_SLOTS && slots < triangle_count)
        slots *= 2;
    return (tn_copy_filter){tn_new(arena, copy_count, slots), slots - 1};
}

bool tn_is_surplus_copy(tn_copy_filter *filter, tn_vec3 a, tn_vec3 b, tn_vec3 c) {
    const tn_vec3 corners[] = {a, b, c};
    uint64_t hash = tn_hash_bytes(corners, sizeof corners);
    copy_count *slot = &filter->counts[hash & filter->mask];
    if (slot->hash != hash)
        *slot = (copy_count){hash, 0};
    return ++slot->count > TN_COPIES_KEPT;
}

const tn_mesh *tn_without_surplus_copies(tn_arena *arena, const tn_mesh *triangles) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_copy_filter filter = tn_copy_filter_new(scratch, triangles->face_count);
    const tn_vec3 *at = triangles->positions;
    tn_indices kept = {0};
    for (uint32_t face = 0; face < triangles->face_count; face++) {
        const uint32_t *vertices = triangles->corner_vertices + 3 * (size_t)face;
        if (!tn_is_surplus_copy(&filter, at[vertices[0]], at[vertices[1]], at[vertices[2]]))
            tn_push(scratch, &kept, face);
    }
    if (kept.count < triangles->face_count)
        triangles = tn_mesh_select(arena, triangles, kept.items, kept.count);
    tn_arena_free(scratch);
    return triangles;
}
