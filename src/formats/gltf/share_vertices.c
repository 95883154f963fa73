/* A level whose vertices are all among LOD0's, as many simplifiers leave them, needs only indices.
 */
#include "formats/gltf/pack_mesh.h"

#include "base/digest.h"

enum {
    OWN_COLUMNS = 4 + TN_UV_SETS
};

/* Each of a primitive's vertex arrays in turn. */
static gltf_array *column_at(gltf_primitive *primitive, uint32_t index) {
    gltf_array *named[] = {&primitive->positions, &primitive->normals, &primitive->tangents,
                           &primitive->colors};
    return index < TN_COUNT(named) ? named[index]
           : index < OWN_COLUMNS   ? &primitive->uvs[index - TN_COUNT(named)]
                                   : &primitive->carried.items[index - OWN_COLUMNS].array;
}

static uint64_t key_of(gltf_primitive *primitive, size_t vertex) {
    tn_digest digest = {0};
    for (uint32_t i = 0; i < OWN_COLUMNS + primitive->carried.count; i++) {
        const gltf_array *column = column_at(primitive, i);
        size_t size = column->data ? aligned(column->width * component_size(column->component)) : 0;
        tn_digest_bytes(&digest, size ? (const uint8_t *)column->data + vertex * size : NULL, size);
    }
    return digest.low;
}

/* Few levels can, and their first vertex says so at the cost of one pass over the positions. */
static bool may_share(const gltf_primitive *base, const gltf_primitive *level) {
    const tn_vec3 *positions = base->positions.data,
                  *last = (const tn_vec3 *)level->positions.data + level->positions.count - 1;
    for (uint32_t v = 0; v < base->positions.count && base->material == level->material &&
                         base->mode == level->mode && base->carried.count == level->carried.count;
         v++)
        if (tn_same(positions[v], *last))
            return true;
    return false;
}

static bool share(tn_arena *arena, gltf_primitive *base, gltf_primitive *level) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_map places = tn_map_new(scratch, base->positions.count);
    for (uint32_t v = 0; v < base->positions.count; v++)
        *tn_map_slot(&places, key_of(base, v)) = v;
    uint32_t *numbers = tn_new(scratch, uint32_t, level->positions.count), found = 0;
    while (found < level->positions.count &&
           (numbers[found] = tn_map_get(&places, key_of(level, found))) != TN_NONE)
        found++;
    bool all = found == level->positions.count;
    if (all) {
        gltf_array old = level->indices;
        uint32_t *indices = tn_new(scratch, uint32_t, old.count);
        for (uint32_t i = 0; i < old.count; i++)
            indices[i] = numbers[old.component == GLTF_UINT16 ? ((const uint16_t *)old.data)[i]
                                                              : ((const uint32_t *)old.data)[i]];
        level->indices = tn_gltf_pack_indices(arena, indices, old.count, base->positions.count);
        for (uint32_t i = 0; i < OWN_COLUMNS + level->carried.count; i++)
            *column_at(level, i) = *column_at(base, i);
    }
    tn_arena_free(scratch);
    return all;
}

void tn_gltf_share_vertices(tn_arena *arena, const gltf_packed_mesh *base,
                            const gltf_packed_mesh *level) {
    for (gltf_primitive *own = level->primitives.items;
         own < level->primitives.items + level->primitives.count; own++)
        for (gltf_primitive *other = base->primitives.items;
             other < base->primitives.items + base->primitives.count; other++)
            if (may_share(other, own) && share(arena, other, own))
                break;
}
