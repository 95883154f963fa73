/* A UV layout as scenery, for `--view atlas`. */
#include "geometry/uv_overlap.h"
#include "mesh/assemble.h"
#include "mesh/topology.h"
#include "pipeline/scenery.h"

enum {
    ISLAND_COLORS = 4 /* the next material is the red one, for overlaps */
};

#define ISLAND_DEPTH_M 0.0015 /* in front of the square */

/* NULL if no part has the set. */
static const tn_mesh *mesh_to_show(tn_arena *arena, const tn_asset *asset, uint32_t set) {
    const tn_mesh *first = NULL;
    TN_LIST(tn_placed_mesh) mapped = {0};
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        const tn_mesh *mesh = asset->parts.items[i].mesh;
        if (!mesh->uvs[set])
            continue;
        if (set && tn_uv_overlaps(arena, mesh, mesh->uvs[set]))
            return mesh;
        first = first ? first : mesh;
        tn_push(arena, &mapped, (tn_placed_mesh){mesh, TN_IDENTITY});
    }
    return set || !first ? first : tn_mesh_join(arena, mapped.items, mapped.count);
}

static void add_island_materials(tn_asset *display) {
    static const tn_vec4 colors[ISLAND_COLORS + 1] = {{0.62F, 0.66F, 0.68F, 1},
                                                      {0.25F, 0.48F, 0.62F, 1},
                                                      {0.3F, 0.56F, 0.42F, 1},
                                                      {0.66F, 0.58F, 0.3F, 1},
                                                      {0.3F, 0, 0, 1}};
    for (int i = 0; i <= ISLAND_COLORS; i++) {
        tn_material material = tn_material_defaults("island");
        material.color = colors[i];
        material.emission = i == ISLAND_COLORS ? tn_v3(1.2F, 0.02F, 0.01F) : tn_v3(0, 0, 0);
        material.double_sided = true;
        tn_push(display->arena, &display->materials, material);
    }
}

/* The mesh's faces, laid where their UVs fall on the front of `square`. UVs that tile past 0 and
 * 1 are shrunk to fit. */
static tn_mesh *island_mesh(tn_arena *arena, const tn_mesh *mesh, uint32_t set, tn_box square,
                            uint32_t first_material) {
    const tn_vec2 *uvs = mesh->uvs[set];
    tn_vec2 low = {0, 0}, high = {1, 1};
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        low = tn_min(low, uvs[corner]);
        high = tn_max(high, uvs[corner]);
    }
    double scale = tn_box_size(square).x / fmaxf(high.x - low.x, high.y - low.y);
    tn_face_sets islands = tn_find_islands(arena, mesh, uvs);
    const bool *overlaps = tn_uv_overlaps(arena, mesh, uvs);
    bool *red = tn_new(arena, bool, islands.faces.count);
    for (uint32_t face = 0; overlaps && face < mesh->face_count; face++)
        red[islands.labels[face]] |= overlaps[face];

    tn_mesh *flat = tn_mesh_new(arena, mesh->corner_count, mesh->face_count, mesh->corner_count);
    flat->face_starts = mesh->face_starts;
    flat->face_materials = tn_new(arena, uint32_t, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t island = islands.labels[face];
        flat->face_materials[face] =
            first_material + (red[island] ? ISLAND_COLORS : island % ISLAND_COLORS);
        for (uint32_t corner = mesh->face_starts[face]; corner < mesh->face_starts[face + 1];
             corner++) {
            tn_dvec2 at = tn_scale(tn_widen2(tn_sub(uvs[corner], low)), scale);
            flat->corner_vertices[corner] = corner;
            flat->positions[corner] = tn_narrow(
                tn_d3(square.low.x + at.x, square.low.y - ISLAND_DEPTH_M * (1 + red[island]),
                      square.high.z - at.y));
        }
    }
    return flat;
}

static tn_box largest_part(tn_arena *arena, const tn_asset *display) {
    tn_placements placed = tn_asset_placements(arena, display);
    tn_box bounds = TN_EMPTY_BOX;
    double most = 0;
    for (uint32_t i = 0; i < placed.count; i++) {
        const tn_mesh *mesh = display->parts.items[placed.items[i].part].mesh;
        if (tn_mesh_area(mesh) > most) {
            most = tn_mesh_area(mesh);
            bounds = tn_mesh_bounds(mesh, &placed.items[i].world);
        }
    }
    return bounds;
}

/* To the camera's right of the prop, on the same ground, and about as tall. */
static tn_transform place_beside(tn_box prop, tn_box display, const tn_camera_options *camera) {
    tn_dvec3 center = tn_box_center(prop), size = tn_box_size(prop),
             back = tn_sub(camera->position, center);
    double turn =
        camera->has_position ? atan2(back.x, -back.y) : camera->azimuth_degrees * TN_DEGREE;
    double scale = fmax(0.9 * size.z, 0.45 * hypot(size.x, size.y)) / tn_box_size(display).z;
    tn_transform facing = tn_rotation(tn_d3(0, 0, 1), turn - 15 * TN_DEGREE);
    tn_dvec3 right = {cos(turn), sin(turn), 0};
    double clear = (fabs(right.x) * size.x + fabs(right.y) * size.y) / 2 +
                   0.62 * scale * tn_box_size(display).x;
    return (tn_transform){tn_scale(facing.x, scale), tn_scale(facing.y, scale),
                          tn_scale(facing.z, scale),
                          tn_step(tn_d3(center.x, center.y, prop.low.z), right, clear)};
}

tn_uv_sample tn_uvs_to_show(tn_arena *arena, const tn_asset *asset) {
    uint32_t set = tn_asset_lightmap_set(asset);
    const tn_mesh *lit = set < TN_UV_SETS ? mesh_to_show(arena, asset, set) : NULL;
    return lit ? (tn_uv_sample){lit, set} : (tn_uv_sample){mesh_to_show(arena, asset, 0), 0};
}

tn_scenery tn_atlas_scenery(tn_arena *arena, const tn_asset *asset, tn_uv_sample uvs,
                            const tn_asset *display, const tn_camera_options *camera) {
    tn_asset *filled = tn_asset_fork(arena, display);
    tn_asset_add_mesh(filled, "islands",
                      island_mesh(arena, uvs.mesh, uvs.set, largest_part(arena, display),
                                  display->materials.count));
    add_island_materials(filled);
    return (tn_scenery){
        filled, place_beside(tn_asset_bounds(asset), tn_asset_bounds(display), camera), false};
}
