/* A small asset that uses most of the model, and ways to send it through a format. */
#pragma once

#include "support/check.h"
#include "support/meshes.h"

#include "asset/layout.h"
#include "base/text.h"
#include "formats/formats.h"

static inline tn_texture sample_texture(tn_arena *arena, const char *name, uint8_t blue) {
    tn_texture texture = {.name = name, .image = tn_image_new(arena, 4, 4, 3)};
    for (uint32_t i = 0; i < 16; i++)
        memcpy(tn_pixel(&texture.image, i % 4, i / 4), (uint8_t[]){120 + i, 128, blue}, 3);
    tn_error error;
    check_ok(tn_image_encode(arena, &texture.image, TN_IMAGE_PNG, &texture.file, &error), error);
    return texture;
}

static inline tn_mesh *sample_ring(tn_arena *arena, uint32_t around) {
    tn_mesh *ring = torus_mesh(arena, 1, 0.25, around, 4);
    ring->face_materials = tn_new(arena, uint32_t, ring->face_count);
    for (uint32_t face = 0; face < ring->face_count; face++)
        ring->face_materials[face] = face >= ring->face_count / 2;
    return ring;
}

/* A ring of quads with two materials and two LODs, placed plainly, mirrored and sheared; a box
 * under the first ring; and one collider of each kind. It has 3 x 64 + 12 triangles. */
static inline tn_asset *sample_asset(tn_arena *arena) {
    tn_asset *asset = tn_asset_new(arena, "prop");
    tn_push(arena, &asset->textures, sample_texture(arena, "color", 40));
    tn_push(arena, &asset->textures, sample_texture(arena, "normal", 255));
    tn_push(arena, &asset->materials, tn_material_defaults("oak \"old\""));
    tn_push(arena, &asset->materials, tn_material_defaults("iron"));
    asset->materials.items[0].slots[TN_SLOT_COLOR].texture = 0;
    asset->materials.items[0].slots[TN_SLOT_NORMAL].texture = 1;
    asset->materials.items[1].color = tn_v4(0.25F, 0.5F, 0.75F, 1);
    asset->materials.items[1].metal = 1;
    asset->materials.items[1].roughness = 0.5F;

    tn_asset_add_mesh(asset, "cart_wheel", sample_ring(arena, 8));
    tn_push(arena, &asset->parts.items[0].lods, (tn_lod){sample_ring(arena, 6), 0.02});
    tn_push(arena, &asset->parts.items[0].lods, (tn_lod){sample_ring(arena, 4), 0.05});
    asset->parts.items[0].lightmap_px = 256;
    asset->nodes.items[0].local = tn_frame(tn_d3(1, 2, 3), tn_d3(1, 2, 0.5), tn_d3(0, 0, 1));
    tn_asset_add_mesh(asset, "box", box_mesh(arena, tn_d3(0, 0.5, 0), tn_d3(0.2, 0.4, 0.6)));
    asset->nodes.items[1].parent = 0;
    tn_push(arena, &asset->nodes,
            (tn_node){"cart_wheel", TN_NONE, 0, .local = tn_scaling(tn_d3(-1, 2, 3))});
    tn_push(arena, &asset->nodes,
            (tn_node){"leaning", TN_NONE, 0,
                      .local = {{1, 0, 0}, {0.5, 1, 0}, {0.2, 0.3, 2}, {-4, 0, 0}}});

    tn_transform frame = tn_frame(tn_d3(0, 1, 2), tn_d3(1, 1, 0), tn_d3(0, 1, 1));
    const tn_collider colliders[] = {
        {TN_COLLIDER_BOX, .name = "box", frame, {0.1, 0.2, 0.3}, .hull = NULL},
        {TN_COLLIDER_SPHERE, .name = "box", frame, {0.5, 0.5, 0.5}, .hull = NULL},
        {TN_COLLIDER_CAPSULE, .name = "box", frame, {0.25, 0.25, 1}, .hull = NULL},
        {TN_COLLIDER_HULL,
         .name = "box",
         frame,
         {0, 0, 0},
         .hull = box_mesh(arena, tn_d3(1, 0, 0), tn_d3(1, 2, 3))}};
    for (size_t i = 0; i < TN_COUNT(colliders); i++)
        tn_push(arena, &asset->colliders, colliders[i]);
    return asset;
}

static inline tn_outputs encoded(tn_arena *arena, const tn_asset *asset, const char *path,
                                 tn_write_options options) {
    tn_outputs files = {0};
    tn_error error;
    check_ok(tn_asset_encode(arena, asset, path, &options, &files, &error), error);
    return files;
}

static inline tn_asset *round_trip(tn_arena *arena, const tn_asset *asset, const char *path,
                                   tn_write_options options) {
    tn_error error;
    tn_asset *back = tn_asset_read_back(arena, encoded(arena, asset, path, options), &error);
    check_ok(back, error);
    return back;
}

static inline tn_asset *read_file(tn_arena *arena, const char *path) {
    tn_error error;
    tn_asset *asset = tn_asset_read(arena, path, NULL, &error);
    check_ok(asset, error);
    return asset;
}

static inline tn_asset *read_text(tn_arena *arena, const char *name, const char *text) {
    return read_file(arena, write_text(arena, temporary_folder(arena), name, text));
}

/* The message with which a file is refused. */
static inline const char *refusal_of(tn_arena *arena, const char *path) {
    tn_error error;
    check(!tn_asset_read(arena, path, NULL, &error));
    return tn_string(arena, error.message);
}

static inline const char *refusal(tn_arena *arena, const char *name, const char *text) {
    return refusal_of(arena, write_text(arena, temporary_folder(arena), name, text));
}

static inline const char *warnings(tn_arena *arena) {
    return tn_join(arena, tn_context_warnings(tn_context_of(arena)), "\n");
}

static inline void check_point(tn_dvec3 point, tn_dvec3 expected) {
    check_near(point.x, expected.x, 1e-5);
    check_near(point.y, expected.y, 1e-5);
    check_near(point.z, expected.z, 1e-5);
}

/* Negative if the faces look inward. */
static inline double volume_of(const tn_mesh *mesh) {
    double volume = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++)
        volume += tn_dot(tn_face_area_vector(mesh, face), tn_face_center(mesh, face)) / 6;
    return volume;
}

/* The same triangles, bounds and signed volume at one level. */
static inline void check_same_shape(tn_arena *arena, const tn_asset *got, const tn_asset *expected,
                                    uint32_t level) {
    const tn_mesh *a = tn_asset_flatten(arena, got, level);
    const tn_mesh *b = tn_asset_flatten(arena, expected, level);
    assert_int_equal(tn_triangle_count(a), tn_triangle_count(b));
    check_point(tn_mesh_bounds(a, NULL).low, tn_mesh_bounds(b, NULL).low);
    check_point(tn_mesh_bounds(a, NULL).high, tn_mesh_bounds(b, NULL).high);
    check_near(volume_of(a), volume_of(b), 1e-4);
}
