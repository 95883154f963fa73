/* From the objects that a scene places to nodes, parts and materials. */
#include "formats/pov/parser.h"

#include "base/path.h"
#include "base/random.h"
#include "base/text.h"

typedef struct placer {
    pov_parser *pov;
    double gamma;
    tn_map materials, parts;
} placer;

typedef struct visit {
    const pov_object *object;
    uint32_t parent;
    const pov_texture *texture; /* what it inherits */
    bool uv_mapped;
} visit;

/* Each use of a texture is a copy, so equal ones are found by their content. */
static uint32_t material_of(placer *state, const pov_texture *texture, bool uv_mapped) {
    tn_import *import = state->pov->import;
    uint32_t *index = tn_map_slot(&state->materials, tn_pov_texture_key(texture));
    if (*index != TN_NONE)
        return *index;
    if (texture->patterned)
        tn_import_loses(import, "patterns; each becomes the mean of its colours");
    if (texture->bumped)
        tn_import_loses(import, "the bumps of normal { }");
    if (texture->image.texture != TN_NONE && !uv_mapped && !texture->uv_mapped)
        tn_import_loses(import, "the projection of an image_map that has no uv_mapping");
    tn_material material = tn_pov_material(texture, state->gamma);
    *index = tn_import_material(import, material.name);
    material.name = import->asset->materials.items[*index].name;
    import->asset->materials.items[*index] = material;
    return *index;
}

/* Only a material can say that a face has two sides, so such a face always gets one. */
static uint32_t bare_material(placer *state, const pov_mesh *source, const visit *at) {
    pov_texture plain = tn_pov_plain_texture();
    if (!source->has_bare_faces || !(at->texture || source->two_sided))
        return TN_NONE;
    return material_of(state, at->texture ? at->texture : &plain, at->uv_mapped);
}

/* Returns whether any of the materials has an image. */
static bool set_materials(placer *state, tn_mesh *mesh, const pov_mesh *source, const visit *at) {
    tn_asset *asset = state->pov->import->asset;
    uint32_t bare = bare_material(state, source, at);
    uint32_t *materials = tn_new_unset(state->pov->arena, source->textures.count);
    bool has_image = false;
    mesh->face_materials = tn_new(asset->arena, uint32_t, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t own = source->mesh->face_materials[face];
        if (own != TN_NONE && materials[own] == TN_NONE)
            materials[own] = material_of(state, source->textures.items[own], at->uv_mapped);
        uint32_t index = mesh->face_materials[face] = own == TN_NONE ? bare : materials[own];
        if (index == TN_NONE)
            continue;
        asset->materials.items[index].double_sided |= source->two_sided;
        has_image |= asset->materials.items[index].slots[TN_SLOT_COLOR].texture != TN_NONE;
    }
    return has_image;
}

/* A mesh is one part for each texture that its bare faces are given. */
static uint32_t part_of(placer *state, pov_mesh *source, const visit *at) {
    tn_import *import = state->pov->import;
    tn_arena *arena = import->asset->arena;
    uint32_t *part = tn_map_slot(&state->parts,
                                 tn_hash_pair((uintptr_t)source, bare_material(state, source, at)));
    bool copied = source->used || source->generated;
    if (*part != TN_NONE || (copied && !tn_import_count(import, source->mesh->face_count)))
        return *part;
    tn_mesh kept = *source->mesh;
    bool has_image = set_materials(state, &kept, source, at);
    if (source->generated && has_image && !kept.uvs[0])
        tn_import_loses(import, "the mapping of images on shapes other than spheres");
    if (source->generated && !has_image)
        kept.uvs[0] = NULL;
    tn_mesh *mesh = copied ? tn_mesh_copy(arena, &kept) : tn_copy(arena, &kept, 1);
    mesh->colors = tn_copy(arena, kept.colors, kept.corner_count);
    for (uint32_t c = 0; mesh->colors && c < mesh->corner_count; c++)
        mesh->colors[c] = tn_pov_linear(mesh->colors[c], state->gamma);
    source->used = true;
    return *part = tn_import_part(import, source->name ? source->name : import->asset->name, mesh);
}

static uint32_t add_node(placer *state, const visit *at, pov_mesh *mesh) {
    const pov_object *object = at->object;
    tn_transform local = object->transform;
    if (mesh)
        local.origin = tn_transform_point(&local, mesh->origin);
    return tn_import_node(state->pov->import,
                          (tn_node){object->name ? object->name : "", at->parent,
                                    mesh ? part_of(state, mesh, at) : TN_NONE, .local = local});
}

static bool needs_booleans(const pov_object *object) {
    return object->form == POV_MERGE || object->form == POV_INTERSECTION ||
           (object->clips.count && object->form != POV_UNREAD);
}

/* Returns whether the object's children are to be placed, under `at->parent`. */
static bool place_object(placer *state, visit *at) {
    const pov_object *object = at->object;
    bool group = object->form == POV_UNION || object->form == POV_MERGE;
    pov_mesh *mesh = needs_booleans(object) ? tn_pov_combined(state->pov, object) : object->mesh;
    if (mesh && mesh->mesh->face_count)
        add_node(state, at, mesh);
    else if (!mesh && group && object->triangles)
        at->parent = add_node(state, at, NULL);
    else if (!mesh && !group)
        tn_pov_leave_out(state->pov, object->kind);
    return !mesh && group;
}

static void place_tree(placer *state, const pov_object *top, const pov_texture *texture) {
    pov_parser *pov = state->pov;
    tn_arena *scratch = tn_arena_child(pov->arena);
    TN_LIST(visit) stack = {0};
    tn_push(scratch, &stack, (visit){top, TN_NONE, texture, false});
    while (stack.count && tn_pov_spend(pov, 1)) {
        visit at = stack.items[--stack.count];
        const pov_object *object = at.object;
        at.texture = object->texture ? object->texture : at.texture;
        at.uv_mapped |= object->uv_mapped;
        if (object->no_image || !place_object(state, &at))
            continue;
        for (uint32_t i = object->children.count; i-- > 0;) {
            at.object = object->children.items[i];
            tn_push(scratch, &stack, at);
        }
    }
    tn_arena_free(scratch);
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

/* Such as "1 plane, 2 text". NULL if nothing was left out. */
static const char *omissions(const pov_parser *pov) {
    tn_strings counts = {0};
    for (uint32_t i = 0; i < pov->omissions.count; i++)
        tn_push(pov->arena, &counts,
                tn_format(pov->arena, "%u %s", pov->omissions.items[i].count,
                          pov->omissions.items[i].kind));
    return counts.count ? tn_join(pov->arena, counts, ", ") : NULL;
}

static void report_leftovers(const pov_parser *pov) {
    const char *left_out = omissions(pov);
    /* What was just written and is being read back may rightly be empty. */
    if (!pov->import->asset->parts.count && !pov->import->memory.count)
        tn_import_error(pov->import, "the scene gives no face%s%s",
                        left_out ? "; these are endless or not read: " : "",
                        left_out ? left_out : "");
    if (left_out)
        tn_import_loses(pov->import, "what is endless or not read: %s", left_out);
    uint32_t unplaced = 0;
    for (uint32_t i = 0; i < pov->declared.count; i++) {
        pov_mesh *mesh = pov->declared.items[i]->mesh;
        if (mesh && !mesh->generated && !mesh->used)
            unplaced += mesh->used = true;
    }
    if (unplaced)
        tn_import_loses(pov->import, "meshes that are declared but never placed (%u)", unplaced);
}

/* A library places nothing. A scene's declared shapes are mostly tools, but its meshes are not. */
static void place_declared(placer *state) {
    pov_parser *pov = state->pov;
    for (uint32_t i = 0; i < pov->declared.count; i++) {
        const pov_object *object = pov->declared.items[i];
        if (!object->reused && (object->has_meshes || !pov->placed.count))
            place_tree(state, object, pov->default_texture);
    }
    if (pov->import->asset->parts.count)
        tn_import_warn(pov->import, "it places no mesh, so those that it declares are used");
}

/* Before version 3.7, POV-Ray showed a scene's colours on the screen as they stood. A file with no
 * camera is a piece of some scene, whose version is not known. */
static double gamma_of(const pov_parser *pov) {
    if (pov->gamma != 0)
        return pov->gamma;
    bool whole = pov->camera && tn_path_has_extension(pov->import->path, "pov");
    return whole && pov->version < 3.7 - 1e-6 ? POV_SRGB : 1;
}

void tn_pov_place(pov_parser *pov) {
    placer state = {pov, gamma_of(pov), tn_map_new(pov->arena, 0), tn_map_new(pov->arena, 0)};
    for (uint32_t i = 0; i < pov->placed.count; i++)
        place_tree(&state, pov->placed.items[i].object, pov->placed.items[i].texture);
    if (!pov->import->asset->parts.count)
        place_declared(&state);
    follow_camera(pov);
    report_leftovers(pov);
}
