#include "shape/imported.h"

#include "asset/layout.h"
#include "asset/own_looks.h"
#include "mesh/normals.h"
#include "mesh/repair.h"
#include "mesh/triangulate.h"
#include "shape/freeform.h"

#define WELD_SHARE 1e-6 /* of the diagonal */
#define USUAL_SMOOTH_RADIANS (40 * TN_DEGREE)

static bool has_ngons(const tn_mesh *mesh) {
    for (uint32_t face = 0; face < mesh->face_count; face++)
        if (tn_face_size(mesh, face) > 4)
            return true;
    return false;
}

static bool has_unit_normals(const tn_mesh *mesh) {
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        if (!mesh->normals || !(fabsf(tn_length(mesh->normals[c]) - 1) < 0.01F))
            return false;
    return true;
}

static bool has_materials(const tn_mesh *mesh) {
    for (uint32_t face = 0; face < mesh->face_count; face++)
        if (tn_face_value(mesh->face_materials, face) != TN_NONE)
            return true;
    return false;
}

/* UV sets that no material samples are left behind, to make room for a lightmap. */
static void take_looks(tn_arena *arena, tn_mesh *mesh, const tn_asset *asset,
                       const tn_mesh *whole) {
    mesh->face_materials = whole->face_materials;
    mesh->colors = whole->colors;
    mesh->uvs[0] = whole->uvs[0] ? whole->uvs[0] : tn_new(arena, tn_vec2, whole->corner_count);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        for (int slot = 0; slot < TN_SLOT_COUNT; slot++) {
            const tn_texture_use *use = &asset->materials.items[i].slots[slot];
            if (use->texture != TN_NONE && use->uv_set > 0 && use->uv_set < TN_UV_SETS)
                mesh->uvs[use->uv_set] = whole->uvs[use->uv_set];
        }
    }
    tn_keep_own_looks(arena, mesh);
}

/* `whole` is the asset as one mesh. */
static tn_mesh *mended_mesh(tn_arena *arena, const tn_import_options *options,
                            const tn_asset *asset, const tn_mesh *whole, tn_error *error) {
    tn_mesh bare = {whole->vertex_count,    whole->face_count,        whole->corner_count,
                    whole->positions,       whole->face_starts,       whole->corner_vertices,
                    .uvs = {whole->uvs[0]}, .normals = whole->normals};
    if (options->keeps_looks && (has_materials(whole) || whole->colors))
        take_looks(arena, &bare, asset, whole);
    tn_repairs repairs = {0};
    double radius = WELD_SHARE * tn_box_diagonal(tn_mesh_bounds(&bare, NULL));
    tn_mesh *mesh = tn_mesh_repaired(arena, &bare, radius, &repairs);
    mesh = has_ngons(mesh) ? tn_mesh_triangulated(arena, mesh) : mesh;
    uint32_t open = options->may_be_open ? TN_NONE : tn_unsealed_corner(arena, mesh);
    if (mesh->face_count == 0) {
        tn_error_set(error, TN_ERROR_INPUT, "none of its faces has any area");
        return NULL;
    }
    if (open != TN_NONE) {
        tn_transform to_asset = tn_axes_to_asset(asset->file_axes), back = tn_inverse(&to_asset);
        tn_dvec3 at = tn_transform_point(&back, tn_corner_position(mesh, open));
        tn_error_set(error, TN_ERROR_INPUT,
                     "it is not closed: the edge at (%g, %g, %g) does not join exactly two "
                     "faces; `open = true` takes it as it is",
                     at.x + 0.0, at.y + 0.0, at.z + 0.0);
        return NULL;
    }
    double smooth = options->smooth_radians;
    if (smooth >= 0 || repairs.turned_faces || !has_unit_normals(mesh))
        mesh->normals = tn_smooth_normals(arena, mesh, smooth >= 0 ? smooth : USUAL_SMOOTH_RADIANS);
    return mesh;
}

static bool has_usable_size(const tn_asset *asset, tn_error *error) {
    uint64_t triangles = tn_asset_triangles(asset, 0);
    return (triangles > 0 && triangles <= TN_MAX_MODEL_TRIANGLES) ||
           tn_fail(error, TN_ERROR_INPUT,
                   "it has %llu triangles, and a shape may have from 1 to %d",
                   (unsigned long long)triangles, TN_MAX_MODEL_TRIANGLES);
}

static bool is_finite(const tn_mesh *mesh, const char *otherwise, tn_error *error) {
    return tn_mesh_is_finite(mesh) || tn_fail(error, TN_ERROR_INPUT, "%s", otherwise);
}

tn_mesh *tn_imported_mesh(tn_arena *arena, const tn_asset *asset, const tn_import_options *options,
                          tn_error *error) {
    if (!has_usable_size(asset, error))
        return NULL;
    const tn_mesh *whole = tn_asset_flatten(arena, asset, 0);
    if (!is_finite(whole, "a position is not finite", error))
        return NULL;
    tn_mesh *mesh = mended_mesh(arena, options, asset, whole, error);
    if (!mesh)
        return NULL;
    tn_transform to_metres = tn_scaling(tn_scale(tn_d3(1, 1, 1), options->scale));
    tn_mesh_transform(mesh, &to_metres);
    if (!is_finite(mesh, "it is too large at this scale", error))
        return NULL;
    if (!tn_has_own_looks(mesh))
        tn_unwrap_shape_mesh(arena, mesh);
    return mesh;
}

tn_shape tn_imported_shape(tn_arena *arena, const tn_mesh *mesh) {
    tn_member member = {.frame = tn_lengthwise_frame(mesh), .high_frame = TN_IDENTITY};
    return tn_shape_grained(arena,
                            &(tn_shape){tn_mesh_copy(arena, mesh), member,
                                        .open = tn_unsealed_corner(arena, mesh) != TN_NONE},
                            &member.frame);
}
