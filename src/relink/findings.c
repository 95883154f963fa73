#include "relink/findings.h"

#include "base/context.h"
#include "base/path.h"
#include "base/text.h"

enum {
    MOST_NAMED = 8
};

static bool lacks_material(const tn_mesh *mesh) {
    for (uint32_t face = 0; face < mesh->face_count; face++)
        if (tn_face_value(mesh->face_materials, face) == TN_NONE)
            return true;
    return false;
}

/* Returns whether any face needed it. Other assets may share the mesh, so it is copied. */
static bool fill_in(tn_arena *arena, tn_mesh **place, uint32_t material) {
    const tn_mesh *mesh = *place;
    if (!lacks_material(mesh))
        return false;
    uint32_t *materials = tn_new(arena, uint32_t, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        materials[face] = TN_MIN(tn_face_value(mesh->face_materials, face), material);
    *place = tn_copy(arena, mesh, 1);
    (*place)->face_materials = materials;
    return true;
}

void tn_add_missing_material(tn_asset *asset) {
    bool needed = false;
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_part *part = &asset->parts.items[i];
        needed |= fill_in(asset->arena, &part->mesh, asset->materials.count);
        for (uint32_t level = 0; level < part->lods.count; level++)
            needed |= fill_in(asset->arena, &part->lods.items[level].mesh, asset->materials.count);
    }
    if (needed)
        tn_push(asset->arena, &asset->materials, tn_material_defaults(asset->name));
}

static void keep_missing_texture(tn_asset *asset, const tn_relinking *job) {
    const char *path = tn_valid_utf8(asset->arena, job->color_name);
    job->material->slots[TN_SLOT_COLOR] = tn_texture_use_defaults(asset->textures.count);
    tn_push(asset->arena, &asset->textures, (tn_texture){.name = tn_path_name(path), .path = path});
}

const bool *tn_judge_materials(tn_asset *asset, const tn_relinking *materials, bool names_only) {
    tn_arena *arena = asset->arena;
    const bool *used = tn_materials_in_use(arena, asset);
    bool *magenta = tn_new(arena, bool, asset->materials.count);
    tn_strings plain = {0};
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const tn_relinking *job = &materials[i];
        tn_choice *choice = job->choice;
        magenta[i] = job->lost_color;
        if (job->lost_color) {
            choice->finding = TN_MATERIAL_MAGENTA;
        } else if (used[i] && !tn_has_map(choice, TN_ROLE_COLOR) &&
                   !tn_has_map(choice, TN_ROLE_EMISSIVE) && !tn_is_given(choice, TN_ROLE_COLOR)) {
            choice->finding = TN_MATERIAL_UNTEXTURED;
            tn_push(arena, &plain, tn_printable(arena, choice->name));
        }
        if (!job->lost_color || names_only)
            continue;
        keep_missing_texture(asset, job);
        tn_warn(tn_context_of(arena),
                "the material '%s' lacks its colour texture '%s', and is shown in magenta",
                choice->name, job->color_name);
    }
    if (plain.count && !names_only)
        tn_warn(tn_context_of(arena), "no colour map was found for these materials (%u): %s%s",
                plain.count,
                tn_join(arena, (tn_strings){plain.items, TN_MIN(plain.count, MOST_NAMED), 0}, ", "),
                plain.count > MOST_NAMED ? ", ..." : "");
    return magenta;
}
