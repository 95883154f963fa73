/* From the objects that a scene places to nodes, parts and materials. */
#include "formats/pov/parser.h"

#include "base/random.h"
#include "base/text.h"

typedef struct skipped_kind {
    const char *name;
    uint32_t count;
} skipped_kind;

typedef struct placer {
    pov_parser *pov;
    tn_map materials, parts;
    TN_LIST(skipped_kind) skipped;
} placer;

typedef struct visit {
    const pov_object *object;
    uint32_t parent;
    const pov_texture *texture; /* what it inherits */
    bool uv_mapped;
} visit;

/* Each use of a texture is a copy, so equal ones are found by their content. */
static uint32_t material_of(placer *state, const pov_texture *texture, bool uv_mapped, bool white) {
    if (!texture)
        return TN_NONE;
    tn_import *import = state->pov->import;
    tn_material material = tn_pov_material(texture);
    const tn_texture_use *image = &material.slots[TN_SLOT_COLOR];
    if (white) {
        material.name = "blend";
        material.color = tn_v4(1, 1, 1, 1);
    }
    const float facts[] = {material.color.x, material.color.y,      material.color.z,
                           material.color.w, material.roughness,    material.metal,
                           texture->glow,    (float)image->texture, image->scale.x,
                           image->scale.y,   image->offset.x,       image->offset.y,
                           image->rotation};
    uint32_t *index =
        tn_map_slot(&state->materials,
                    tn_hash_pair(tn_hash_text(material.name), tn_hash_bytes(facts, sizeof facts)));
    if (*index != TN_NONE)
        return *index;
    if (texture->patterned)
        tn_import_loses(import, "patterns; each becomes the mean of its colours");
    if (texture->bumped)
        tn_import_loses(import, "the bumps of normal { }");
    if (image->texture != TN_NONE && !uv_mapped && !texture->uv_mapped)
        tn_import_loses(import, "the projection of an image_map that has no uv_mapping");
    *index = tn_import_material(import, material.name);
    material.name = import->asset->materials.items[*index].name;
    import->asset->materials.items[*index] = material;
    return *index;
}

/* A mesh is one part for each texture that its bare faces are given. */
static uint32_t part_of(placer *state, const visit *at) {
    tn_import *import = state->pov->import;
    pov_mesh *source = at->object->mesh;
    uint32_t bare =
        source->has_bare_faces ? material_of(state, at->texture, at->uv_mapped, false) : TN_NONE;
    uint32_t *part = tn_map_slot(&state->parts, tn_hash_pair((uintptr_t)source, bare));
    if (*part != TN_NONE || (source->placed && !tn_import_count(import, source->mesh->face_count)))
        return *part;
    tn_mesh *mesh = source->placed ? tn_mesh_copy(import->asset->arena, source->mesh)
                                   : tn_copy(import->asset->arena, source->mesh, 1);
    uint32_t *materials = tn_new_unset(import->scratch, source->textures.count);
    mesh->face_materials = tn_new(import->asset->arena, uint32_t, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t own = source->mesh->face_materials[face];
        if (own != TN_NONE && materials[own] == TN_NONE)
            materials[own] =
                material_of(state, source->textures.items[own], at->uv_mapped, mesh->colors);
        mesh->face_materials[face] = own == TN_NONE ? bare : materials[own];
    }
    source->placed = true;
    return *part = tn_import_part(import, source->name ? source->name : import->asset->name, mesh);
}

static void count_skipped(placer *state, const char *kind) {
    for (uint32_t i = 0; i < state->skipped.count; i++) {
        if (state->skipped.items[i].name == kind) {
            state->skipped.items[i].count++;
            return;
        }
    }
    tn_push(state->pov->arena, &state->skipped, (skipped_kind){kind, 1});
}

static void place_tree(placer *state, const pov_object *top) {
    pov_parser *pov = state->pov;
    TN_LIST(visit) stack = {0};
    tn_push(pov->arena, &stack, (visit){top, TN_NONE, NULL, false});
    while (stack.count && tn_pov_spend(pov, 1)) {
        visit at = stack.items[--stack.count];
        const pov_object *object = at.object;
        at.texture = object->texture ? object->texture : at.texture;
        at.uv_mapped |= object->uv_mapped;
        if (object->has_meshes)
            at.parent =
                tn_import_node(pov->import, (tn_node){object->name ? object->name : "", at.parent,
                                                      object->mesh ? part_of(state, &at) : TN_NONE,
                                                      .local = object->transform});
        else if (!object->is_group)
            count_skipped(state, object->kind);
        for (uint32_t i = object->children.count; i-- > 0;) {
            at.object = object->children.items[i];
            tn_push(pov->arena, &stack, at);
        }
    }
}

static tn_dvec3 nearest_axis(tn_dvec3 v) {
    if (fabs(v.z) > fmax(fabs(v.x), fabs(v.y)))
        return tn_d3(0, 0, copysign(1, v.z));
    return fabs(v.x) > fabs(v.y) ? tn_d3(copysign(1, v.x), 0, 0) : tn_d3(0, v.y < 0 ? -1 : 1, 0);
}

/* Axes that have no name of their own are turned to Z up on the top nodes. */
static void follow_camera(const pov_parser *pov) {
    const pov_camera *camera = pov->camera;
    tn_asset *asset = pov->import->asset;
    tn_dvec3 up = camera ? nearest_axis(camera->aimed ? camera->sky : camera->up) : tn_d3(0, 1, 0);
    /* With `up z` and the default direction this is 0, which POV-Ray takes as right-handed. */
    bool left_handed =
        !camera || !(tn_dot(tn_cross(camera->up, camera->direction), camera->right) <= 0);
    asset->file_axes = up.y <= 0 ? TN_Z_UP : left_handed ? TN_Y_UP_LEFT_HANDED : TN_Y_UP;
    if (up.y > 0 || pov->import->options->override_axes)
        return;
    tn_dvec3 across = up.x == 0 ? tn_d3(1, 0, 0) : tn_d3(0, 1, 0);
    tn_transform axes = {
        across, tn_scale(tn_cross(up, across), left_handed ? -1 : 1), up, {0, 0, 0}};
    tn_transform turn = tn_inverse(&axes);
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (asset->nodes.items[i].parent == TN_NONE)
            asset->nodes.items[i].local = tn_compose(&turn, &asset->nodes.items[i].local);
}

static void report_leftovers(const placer *state) {
    const pov_parser *pov = state->pov;
    tn_strings counts = {0};
    for (uint32_t i = 0; i < state->skipped.count; i++)
        tn_push(pov->arena, &counts,
                tn_format(pov->arena, "%u %s", state->skipped.items[i].count,
                          state->skipped.items[i].name));
    if (counts.count)
        tn_import_loses(pov->import, "what is not a mesh: %s", tn_join(pov->arena, counts, ", "));
    uint32_t unplaced = 0;
    for (uint32_t i = 0; i < pov->declared.count; i++) {
        pov_mesh *mesh = pov->declared.items[i]->mesh;
        if (mesh && !mesh->placed)
            unplaced += mesh->placed = true;
    }
    if (unplaced)
        tn_import_loses(pov->import, "meshes that are declared but never placed (%u)", unplaced);
}

void tn_pov_place(pov_parser *pov) {
    placer state = {pov, tn_map_new(pov->arena, 0), .parts = tn_map_new(pov->arena, 0)};
    for (uint32_t i = 0; i < pov->placed.count; i++)
        place_tree(&state, pov->placed.items[i]);
    if (!pov->import->asset->parts.count && pov->declared.count) {
        tn_import_warn(pov->import, "it places no mesh, so those that it declares are used");
        for (uint32_t i = 0; i < pov->declared.count; i++)
            if (!pov->declared.items[i]->reused)
                place_tree(&state, pov->declared.items[i]);
    }
    follow_camera(pov);
    report_leftovers(&state);
}
