#include "audit/costs.h"

#include "audit/tally.h"
#include "image/codec.h"

const tn_asset *tn_as_shipped(const tn_subject *subject) {
    return subject->exports.count ? subject->exports.items[0].meant : subject->asset;
}

/* For each part. */
static const uint32_t *count_materials(tn_arena *arena, const tn_asset *asset) {
    uint32_t *counts = tn_new(arena, uint32_t, asset->parts.count);
    uint32_t *last_users = tn_new_unset(arena, (size_t)asset->materials.count + 1);
    for (uint32_t part = 0; part < asset->parts.count; part++) {
        const tn_mesh *mesh = asset->parts.items[part].mesh;
        for (uint32_t face = 0; face < mesh->face_count; face++) {
            uint32_t material = tn_face_value(mesh->face_materials, face);
            uint32_t *user = &last_users[material == TN_NONE ? asset->materials.count : material];
            counts[part] += *user != part;
            *user = part;
        }
    }
    return counts;
}

uint64_t tn_draw_calls(tn_arena *scratch, const tn_subject *subject) {
    const tn_asset *asset = tn_as_shipped(subject);
    bool instanced = subject->exports.count && subject->exports.items[0].instanced;
    const uint32_t *materials = count_materials(scratch, asset);
    const bool *may_join = tn_instanceable_nodes(scratch, asset);
    tn_map batches = tn_map_new(scratch, 0);
    uint64_t calls = 0;
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        uint32_t *first = instanced && may_join[i]
                              ? tn_map_slot(&batches, tn_pair_key(node->parent, node->part))
                              : &(uint32_t){TN_NONE};
        calls += node->part != TN_NONE && *first == TN_NONE ? materials[node->part] : 0;
        *first = i;
    }
    return calls;
}

static const bool *materials_of_any_level(tn_arena *arena, const tn_asset *asset) {
    bool *used = tn_materials_in_use(arena, asset);
    for (const tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++)
        for (const tn_lod *lod = part->lods.items; lod < part->lods.items + part->lods.count; lod++)
            for (uint32_t face = 0; face < lod->mesh->face_count; face++)
                if (tn_face_value(lod->mesh->face_materials, face) != TN_NONE)
                    used[lod->mesh->face_materials[face]] = true;
    return used;
}

uint64_t tn_texture_memory(tn_arena *scratch, const tn_subject *subject) {
    const tn_asset *asset = tn_as_shipped(subject);
    const bool *in_use = materials_of_any_level(scratch, asset);
    bool *counted = tn_new(scratch, bool, asset->textures.count);
    uint64_t texels = 0;
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        for (int slot = 0; slot < TN_SLOT_COUNT && in_use[i]; slot++) {
            uint32_t index = asset->materials.items[i].slots[slot].texture;
            if (index == TN_NONE || counted[index])
                continue;
            const tn_texture *texture = &asset->textures.items[index];
            tn_image_header size = tn_image_probe(texture->file);
            texels += size.width ? (uint64_t)size.width * size.height
                                 : (uint64_t)texture->image.width * texture->image.height;
            counted[index] = true;
        }
    }
    return 4 * texels * 4 / 3;
}

void tn_measure_draw_calls(tn_tally *tally) {
    uint64_t calls = tn_draw_calls(tally->scratch, tally->subject);
    if (tn_breaks(tally, (double)calls))
        tn_find(tally, TN_NOWHERE, "there are %llu draw calls", (unsigned long long)calls);
}

void tn_measure_texture_memory(tn_tally *tally) {
    double bytes = (double)tn_texture_memory(tally->scratch, tally->subject);
    if (tn_breaks(tally, bytes))
        tn_find(tally, TN_NOWHERE, "the textures take %.1f MB, uncompressed and with mipmaps",
                bytes / 1e6);
}
