/* Gathers into one mesh the triangles and polygons that a scene lists as objects of their own. */
#include "formats/pov/meshes.h"

#include "base/text.h"

static uint32_t number_of(pov_parser *pov, pov_mesh_lists *loose, pov_texture *texture) {
    if (!texture)
        return TN_NONE;
    uint32_t *number = tn_map_slot(&loose->texture_numbers, tn_pov_texture_key(texture));
    if (*number == TN_NONE) {
        *number = loose->textures.count;
        tn_push(pov->arena, &loose->textures, texture);
    }
    return *number;
}

/* `vectors` are its point, and its normal and UV or NULL. */
static void add_corner(pov_parser *pov, pov_mesh_lists *to, const tn_transform *place,
                       const tn_vec3 *const vectors[3], pov_texture *texture) {
    const tn_vec3 *point = vectors[0], *normal = vectors[1], *uv = vectors[2];
    tn_push(pov->arena, &to->faces, to->positions.count);
    tn_push(pov->arena, &to->positions, tn_narrow(tn_transform_point(place, tn_widen(*point))));
    tn_push(pov->arena, &to->normal_indices, normal ? to->normals.count : TN_NONE);
    if (normal)
        tn_push(pov->arena, &to->normals, tn_narrow(tn_transform_normal(place, tn_widen(*normal))));
    tn_push(pov->arena, &to->uv_indices, uv ? to->uvs.count : TN_NONE);
    if (uv)
        tn_push(pov->arena, &to->uvs, *uv);
    uint32_t number = number_of(pov, to, texture);
    tn_push(pov->arena, &to->texture_indices, number);
}

static uint32_t index_at(tn_indices indices, uint32_t corner) {
    return corner < indices.count ? indices.items[corner] : TN_NONE;
}

static const tn_vec3 *vector_at(pov_vectors vectors, tn_indices indices, uint32_t corner) {
    return index_at(indices, corner) < vectors.count ? &vectors.items[indices.items[corner]] : NULL;
}

/* A mirror reverses a triangle, and this turns it back. */
static uint32_t in_order(const pov_object *object, uint32_t corner) {
    return tn_determinant(&object->transform) < 0 ? corner + 2 - 2 * (corner % 3) : corner;
}

static void add_triangle(pov_parser *pov, pov_mesh_lists *loose, const pov_object *object,
                         const pov_mesh_lists *own) {
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t c = in_order(object, k), texture = index_at(own->texture_indices, c);
        const tn_vec3 *vectors[] = {&own->positions.items[own->faces.items[c]],
                                    vector_at(own->normals, own->normal_indices, c),
                                    own->uvs.count > 1 ? vector_at(own->uvs, own->uv_indices, c)
                                                       : NULL};
        add_corner(pov, loose, &object->transform, vectors,
                   texture == TN_NONE ? object->texture : own->textures.items[texture]);
    }
}

static void add_polygon(pov_parser *pov, pov_mesh_lists *loose, const pov_object *object) {
    const tn_mesh *mesh = object->mesh->mesh;
    if (!tn_import_count(pov->import, mesh->face_count))
        return;
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        const tn_vec3 *vectors[3] = {&mesh->positions[mesh->corner_vertices[in_order(object, c)]]};
        add_corner(pov, loose, &object->transform, vectors, object->texture);
    }
}

bool tn_pov_gather(pov_parser *pov, pov_mesh_lists **loose, const pov_object *object,
                   pov_mesh_lists *own) {
    bool polygon = object->form == POV_MESH && tn_equal(object->kind, "polygon");
    if (!(own ? own->faces.count == 3 : polygon) || object->clips.count || object->inverse ||
        object->no_image || object->uv_mapped || pov->import->failed)
        return false;
    if (!*loose) {
        *loose = tn_new(pov->arena, pov_mesh_lists, 1);
        (*loose)->texture_numbers = tn_map_new(pov->arena, 0);
        (*loose)->has_normal_indices = true;
    }
    if (!own)
        add_polygon(pov, *loose, object);
    else if (tn_pov_settle_indices(pov, own, object->place))
        add_triangle(pov, *loose, object, own);
    return true;
}

pov_object *tn_pov_gathered(pov_parser *pov, pov_mesh_lists *loose) {
    if (!loose || !loose->faces.count)
        return NULL;
    pov_object *object = tn_pov_new_object(pov, "triangle", POV_UNREAD);
    object->place = cursor_of(pov)->place;
    object->has_meshes = true;
    tn_pov_finish_mesh(pov, loose, object);
    return object;
}
