#include "pipeline/spoil.h"

#include "asset/edit.h"
#include "asset/layout.h"
#include "bake/bake.h"
#include "collider/declared.h"
#include "mesh/assemble.h"
#include "mesh/normals.h"
#include "mesh/topology.h"

#include <string.h>

static void add_stray_vertex(tn_asset *asset) {
    tn_placement first = tn_asset_placements(asset->arena, asset).items[0];
    tn_transform to_part = tn_inverse(&first.world);
    tn_mesh *mesh = tn_mesh_copy(asset->arena, asset->parts.items[first.part].mesh);
    mesh->positions = tn_enlarge(asset->arena, mesh->positions, mesh->vertex_count,
                                 (size_t)mesh->vertex_count + 1, sizeof(tn_vec3));
    mesh->positions[mesh->vertex_count++] =
        tn_narrow(tn_transform_point(&to_part, tn_d3(0, 0, 0.9)));
    asset->parts.items[first.part].mesh = mesh;
}

static void lift(tn_asset *asset, double height) {
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (asset->nodes.items[i].parent == TN_NONE)
            asset->nodes.items[i].local.origin.z += height;
    for (uint32_t i = 0; i < asset->colliders.count; i++)
        asset->colliders.items[i].frame.origin.z += height;
}

static void undo_reduction(tn_asset *asset) {
    for (tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count; part++)
        for (uint32_t i = 0; i < part->lods.count; i++)
            part->lods.items[i] = (tn_lod){part->mesh, 0};
}

static void wrap_in_one_hull(tn_asset *asset) {
    if (asset->colliders.count == 0)
        return;
    asset->colliders.items[0] =
        tn_hull_collider(asset->arena, asset->name, tn_asset_flatten(asset->arena, asset, 0));
    asset->colliders.count = 1;
}

static void spoil_lods(tn_asset *asset, tn_sabotage how) {
    for (tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++) {
        tn_transform smaller = tn_scaling(tn_d3(2.0 / 3, 2.0 / 3, 2.0 / 3)),
                     higher = tn_translation(tn_d3(0, 0, 0.001));
        smaller.origin = tn_scale(tn_box_center(tn_mesh_bounds(part->mesh, NULL)), 1.0 / 3);
        for (uint32_t i = 0; i < part->lods.count; i++) {
            tn_mesh *mesh = part->lods.items[i].mesh =
                tn_mesh_copy(asset->arena, part->lods.items[i].mesh);
            if (how == TN_SABOTAGE_BLACKEN_LOD)
                mesh->colors = tn_new(asset->arena, tn_vec4, mesh->corner_count);
            else
                tn_mesh_transform(mesh, how == TN_SABOTAGE_SHRINK_LOD ? &smaller : &higher);
        }
    }
}

static void place_twice(tn_asset *asset) {
    for (uint32_t i = 0, count = asset->nodes.count; i < count; i++) {
        tn_node twin = asset->nodes.items[i];
        if (twin.part != TN_NONE)
            tn_push(asset->arena, &asset->nodes, twin);
    }
}

static void shift_collider(tn_asset *asset, tn_dvec3 shift) {
    for (uint32_t i = 0; i < asset->colliders.count; i++)
        asset->colliders.items[i].frame.origin =
            tn_add(asset->colliders.items[i].frame.origin, shift);
}

static void replace_uvs(tn_asset *asset, uint32_t set, uint32_t source_set) {
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_mesh *mesh = asset->parts.items[i].mesh;
        if (mesh->uvs[1])
            mesh->uvs[set] = source_set == TN_NONE ? NULL : mesh->uvs[source_set];
    }
}

static void sample_lightmap_uvs(tn_asset *asset) {
    for (uint32_t i = 0; i < asset->materials.count; i++)
        for (int slot = 0; slot < TN_SLOT_COUNT; slot++)
            asset->materials.items[i].slots[slot].uv_set = 1;
}

typedef struct island {
    tn_indices corners;
    tn_box bounds;
} island;

/* Of a UV set, counting from the largest. */
static island nth_island(tn_arena *arena, const tn_mesh *mesh, int set, uint32_t rank) {
    tn_face_sets islands = tn_find_islands(arena, mesh, mesh->uvs[set]);
    double *less_area = tn_new(arena, double, islands.faces.count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        less_area[islands.labels[face]] -= tn_length(tn_face_area_vector(mesh, face));
    uint32_t chosen =
        tn_order_by(arena, less_area, islands.faces.count)[TN_MIN(rank, islands.faces.count - 1)];
    island found = {.bounds = TN_EMPTY_BOX};
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        for (uint32_t c = mesh->face_starts[face];
             c < mesh->face_starts[face + 1] && islands.labels[face] == chosen; c++) {
            tn_push(arena, &found.corners, c);
            found.bounds =
                tn_box_with(found.bounds, tn_d3(mesh->uvs[set][c].x, mesh->uvs[set][c].y, 0));
        }
    }
    return found;
}

/* Drags the largest island over the edge, or the next on to the largest and no further out. */
static void drag_island(tn_arena *arena, tn_mesh *mesh, int set, bool over_the_edge) {
    if (!mesh->uvs[set] || mesh->face_count == 0)
        return;
    island largest = nth_island(arena, mesh, set, 0),
           dragged = over_the_edge ? largest : nth_island(arena, mesh, set, 1);
    tn_dvec3 shift = tn_sub(tn_box_center(largest.bounds), tn_box_center(dragged.bounds));
    shift = tn_max(tn_min(shift, tn_sub(tn_d3(1, 1, 0), dragged.bounds.high)),
                   tn_scale(dragged.bounds.low, -1));
    if (over_the_edge)
        shift.x = 1.05 - dragged.bounds.high.x;
    mesh->uvs[set] = tn_copy(arena, mesh->uvs[set], mesh->corner_count);
    for (const uint32_t *c = dragged.corners.items;
         c < dragged.corners.items + dragged.corners.count; c++)
        mesh->uvs[set][*c] = tn_add(mesh->uvs[set][*c], tn_narrow2(tn_d2(shift.x, shift.y)));
}

static void drop_last_face(tn_asset *asset) {
    tn_part *part = asset->parts.items;
    uint32_t count = part->mesh->face_count;
    if (count > 1)
        part->mesh =
            tn_mesh_select(asset->arena, part->mesh, tn_sets_new(asset->arena, count), count - 1);
}

static void use_one_material(tn_asset *asset) {
    for (uint32_t i = 0; i < asset->parts.count && asset->materials.count; i++) {
        tn_mesh *mesh = asset->parts.items[i].mesh;
        mesh->face_materials = tn_new(asset->arena, uint32_t, mesh->face_count);
    }
}

static void misplace(tn_arena *arena, const tn_asset **source) {
    if (!*source)
        return;
    tn_asset *moved = tn_asset_fork(arena, *source);
    tn_asset_resize(moved, 1, tn_scale(tn_box_size(tn_asset_bounds(moved)), 0.3));
    *source = moved;
}

static void drop_uvs(tn_mesh *mesh) {
    for (int set = 0; set < TN_UV_SETS; set++)
        mesh->uvs[set] = NULL;
}

static void shrink_some_uvs(tn_arena *arena, tn_mesh *mesh) {
    tn_vec2 *uvs = mesh->uvs[0] = tn_copy(arena, mesh->uvs[0], mesh->corner_count);
    for (uint32_t face = 0; uvs && face < mesh->face_count; face += 2)
        for (uint32_t first = mesh->face_starts[face], c = first; c < mesh->face_starts[face + 1];
             c++)
            uvs[c] = tn_lerp(uvs[first], uvs[c], 0.125F);
}

static void flatten_normal_maps(tn_asset *asset) {
    tn_image flat = tn_image_new(asset->arena, 1, 1, 3);
    memcpy(flat.pixels, (uint8_t[]){128, 128, 255}, 3);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        uint32_t index = asset->materials.items[i].slots[TN_SLOT_NORMAL].texture;
        if (index != TN_NONE)
            asset->textures.items[index] =
                (tn_texture){asset->textures.items[index].name, .image = flat};
    }
}

static void lose_textures(tn_asset *asset) {
    for (uint32_t i = 0; i < asset->textures.count; i++)
        asset->textures.items[i] =
            (tn_texture){.name = asset->textures.items[i].name, .path = "lost.png"};
}

static void flip_green(tn_asset *asset) {
    const tn_texture *before = tn_copy(asset->arena, asset->textures.items, asset->textures.count);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        uint32_t index = asset->materials.items[i].slots[TN_SLOT_NORMAL].texture;
        tn_image map = index == TN_NONE ? (tn_image){0} : before[index].image;
        tn_error error;
        if (index == TN_NONE || (!map.pixels && !tn_image_decode(asset->arena, before[index].file,
                                                                 false, &map, &error)))
            continue;
        map = tn_image_converted(asset->arena, &map, 3);
        for (size_t pixel = 0; pixel < (size_t)map.width * map.height; pixel++)
            map.pixels[3 * pixel + 1] ^= 255;
        asset->textures.items[index] = (tn_texture){.name = before[index].name, .image = map};
    }
}

static void make_black_metal(tn_asset *asset) {
    for (tn_material *at = asset->materials.items;
         at < asset->materials.items + asset->materials.count; at++) {
        at->color = tn_v4(0.01F, 0.01F, 0.01F, 1);
        at->metal = 1;
        at->slots[TN_SLOT_METAL_ROUGH].texture = TN_NONE;
    }
}

static void stall_lods(tn_asset *asset) {
    for (tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count; part++)
        for (uint32_t i = 1; i < part->lods.count; i++)
            part->lods.items[i] = part->lods.items[0];
}

static void double_collider(tn_asset *asset) {
    for (uint32_t i = 0, count = asset->colliders.count; i < count; i++) {
        tn_collider twin = asset->colliders.items[i];
        tn_push(asset->arena, &asset->colliders, twin);
    }
}

static void spoil_one_normal(tn_arena *arena, tn_mesh *mesh) {
    mesh->normals = mesh->normals ? tn_copy(arena, mesh->normals, mesh->corner_count)
                                  : tn_smooth_normals(arena, mesh, 0);
    if (mesh->corner_count)
        mesh->normals[0].x = NAN;
}

static void turn_inside_out(tn_arena *arena, tn_mesh *mesh) {
    *mesh = *tn_mesh_copy(arena, mesh);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        tn_face_reverse(mesh, face);
}

static void drop_all_faces(tn_asset *asset) {
    for (tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++) {
        part->mesh->face_count = part->mesh->corner_count = 0;
        part->lods.count = 0;
    }
}

/* Adds the first face again, as it is or with all its corners on one vertex. */
static void repeat_first_face(tn_arena *arena, tn_mesh *mesh, bool collapsed) {
    uint32_t count = mesh->face_count, *faces = tn_sets_new(arena, count + 1);
    if (count == 0)
        return;
    faces[count] = 0;
    *mesh = *tn_mesh_select(arena, mesh, faces, count + 1);
    for (uint32_t c = mesh->face_starts[count]; collapsed && c < mesh->corner_count; c++)
        mesh->corner_vertices[c] = mesh->corner_vertices[0];
}

void tn_spoil(tn_asset *asset, tn_sabotage sabotage) {
    tn_arena *arena = asset->arena;
    tn_mesh *first = asset->parts.items[0].mesh;
    switch (sabotage) {
    case TN_SABOTAGE_MISPLACE_SOURCE:
        misplace(arena, &asset->original);
        misplace(arena, &asset->sculpt);
        break;
    case TN_SABOTAGE_LOW_BAKE:
        asset->texture_px = TN_MAX(asset->texture_px / 4, TN_MIN_BAKE_PX);
        break;
    case TN_SABOTAGE_OPEN_PART: drop_last_face(asset); break;
    case TN_SABOTAGE_ONE_MATERIAL: use_one_material(asset); break;
    case TN_SABOTAGE_SKIP_DECIMATE: undo_reduction(asset); break;
    case TN_SABOTAGE_STRAY_VERT: add_stray_vertex(asset); break;
    case TN_SABOTAGE_LIFT_Z: lift(asset, 0.05); break;
    case TN_SABOTAGE_HULL_COLLIDER: wrap_in_one_hull(asset); break;
    case TN_SABOTAGE_DROP_LIGHTMAP: replace_uvs(asset, 1, TN_NONE); break;
    case TN_SABOTAGE_CLOBBER_UV0: replace_uvs(asset, 0, 1); break;
    case TN_SABOTAGE_SWAP_UV_ROLES: sample_lightmap_uvs(asset); break;
    case TN_SABOTAGE_SPILL_UVS: drag_island(arena, first, 0, true); break;
    case TN_SABOTAGE_OVERLAP_UVS: drag_island(arena, first, 0, false); break;
    case TN_SABOTAGE_SPILL_ISLAND: drag_island(arena, first, 1, true); break;
    case TN_SABOTAGE_OVERLAP_ISLANDS: drag_island(arena, first, 1, false); break;
    case TN_SABOTAGE_SHRINK_LOD:
    case TN_SABOTAGE_LIFT_LOD:
    case TN_SABOTAGE_BLACKEN_LOD: spoil_lods(asset, sabotage); break;
    case TN_SABOTAGE_DOUBLE_UP: place_twice(asset); break;
    case TN_SABOTAGE_OVERSIZE: tn_asset_resize(asset, 1.1, tn_d3(0, 0, 0)); break;
    case TN_SABOTAGE_SHIFT_COLLIDER:
        shift_collider(asset, tn_scale(tn_box_size(tn_asset_bounds(asset)), 0.25));
        break;
    case TN_SABOTAGE_LIFT_COLLIDER: shift_collider(asset, tn_d3(0, 0, 0.15)); break;
    case TN_SABOTAGE_LOSE_TEXTURES: lose_textures(asset); break;
    case TN_SABOTAGE_FLIP_GREEN: flip_green(asset); break;
    case TN_SABOTAGE_BLACK_METAL: make_black_metal(asset); break;
    case TN_SABOTAGE_DROP_UVS: drop_uvs(first); break;
    case TN_SABOTAGE_STRETCH_UVS: shrink_some_uvs(arena, first); break;
    case TN_SABOTAGE_FLAT_BAKE: flatten_normal_maps(asset); break;
    case TN_SABOTAGE_STALL_LODS: stall_lods(asset); break;
    case TN_SABOTAGE_DOUBLE_COLLIDER: double_collider(asset); break;
    case TN_SABOTAGE_NAN_NORMAL: spoil_one_normal(arena, first); break;
    case TN_SABOTAGE_INSIDE_OUT: turn_inside_out(arena, first); break;
    case TN_SABOTAGE_NO_FACES: drop_all_faces(asset); break;
    case TN_SABOTAGE_STRAY_FIN: repeat_first_face(arena, first, false); break;
    case TN_SABOTAGE_EMPTY_FACE: repeat_first_face(arena, first, true); break;
    case TN_SABOTAGE_WRONG_UNITS: tn_asset_resize(asset, 1000, tn_d3(0, 0, 0)); break;
    case TN_SABOTAGE_RESERVED_NAME: asset->nodes.items[0].name = "prop-noimp"; break;
    default: break;
    }
}
