/* Fewer materials, for fewer draw calls. */
#include "formats/delivery/parts.h"

#include "asset/aspects.h"
#include "asset/edit.h"
#include "asset/godot_names.h"
#include "base/text.h"
#include "formats/gltf/document.h"
#include <string.h>

static void mark_materials(const tn_mesh *mesh, bool *marks, uint32_t count) {
    for (; mesh; mesh = mesh->strokes)
        for (uint32_t face = 0; mesh->face_materials && face < mesh->face_count; face++)
            if (mesh->face_materials[face] < count)
                marks[mesh->face_materials[face]] = true;
}

/* For each material, whether a variant, an animation or a mesh outside the scene finds it by its
 * id. */
static bool *find_referenced(const tn_asset *asset) {
    uint32_t most_id = 0;
    for (uint32_t i = 0; i < asset->materials.count; i++)
        most_id = TN_MAX(most_id, asset->materials.items[i].id);
    bool *by_id = tn_new(asset->arena, bool, (size_t)most_id + 1),
         *referenced = tn_new(asset->arena, bool, asset->materials.count);
    for (uint32_t i = 0; i < asset->offstage_parts.count; i++)
        mark_materials(asset->offstage_parts.items[i].mesh, by_id + 1, most_id);
    for (uint32_t i = 0; i < asset->materials.count; i++)
        referenced[i] = by_id[asset->materials.items[i].id] || asset->materials.items[i].varies;
    return referenced;
}

void tn_merge_like_materials(tn_asset *asset) {
    const bool *referenced = find_referenced(asset);
    uint32_t *numbers = tn_new(asset->arena, uint32_t, asset->materials.count);
    tn_map firsts = tn_map_new(asset->arena, 0);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const tn_material *material = &asset->materials.items[i];
        const gltf_json *source = source_entry(asset->document, "materials", material->id);
        bool own = referenced[i] || (source && tn_gltf_has_metadata(asset->document, source));
        uint32_t *first = own ? &(uint32_t){TN_NONE} : tn_map_slot(&firsts, tn_look_key(material));
        numbers[i] = *first = TN_MIN(*first, i);
    }
    tn_replace_materials(asset, numbers);
}

void tn_drop_unused_materials(tn_asset *asset) {
    bool *used = find_referenced(asset);
    for (const tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++)
        for (uint32_t level = 0; level <= part->lods.count; level++)
            mark_materials(tn_part_mesh(part, level), used, asset->materials.count);
    uint32_t *numbers = tn_new(asset->arena, uint32_t, asset->materials.count);
    for (uint32_t i = 0; i < asset->materials.count; i++)
        numbers[i] = used[i] ? i : TN_NONE;
    tn_replace_materials(asset, numbers);
}

void tn_rename_for_godot(tn_asset *asset) {
    for (tn_material *at = asset->materials.items;
         at < asset->materials.items + asset->materials.count; at++) {
        if (!tn_godot_reserves_material(at->name))
            continue;
        char *name = tn_format(asset->arena, "%s_material", at->name);
        for (char *sign = name; (sign = strchr(sign, '$'));)
            *sign = '_';
        tn_warn(tn_context_of(asset->arena),
                "Godot would change the material '%s' for its name, so it is '%s'", at->name, name);
        at->name = name;
    }
}
