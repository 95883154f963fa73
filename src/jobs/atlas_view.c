#include "jobs/atlas_view.h"

#include "asset/layout.h"
#include "bake/bake.h"
#include "base/text.h"
#include "geometry/uv_overlap.h"
#include "mesh/assemble.h"
#include "mesh/topology.h"
#include "recipe/recipe.h"
#include "uv/atlas.h"

enum {
    DISPLAY_TEXTURE_PX = 512,
    CHALKS = 4 /* colours of islands; the next material is the red one */
};

#define CHALK_DEPTH_M 0.0015 /* in front of the slate, and behind its rules */

static tn_asset *build_display(tn_arena *arena, const char *label, tn_error *error) {
    tn_recipe *recipe = tn_recipe_load(arena, "uv-display", error);
    tn_setting setting = {"label", label};
    if (!recipe || !tn_recipe_set_parameters(recipe, (tn_settings){&setting, 1, 1}, error))
        return NULL;
    tn_asset *display = tn_recipe_build(recipe, NULL, error);
    tn_atlas_options atlas = {.size_px = DISPLAY_TEXTURE_PX, .gap_px = 2, .min_island_px = 2};
    tn_bake_options bake = {.size_px = DISPLAY_TEXTURE_PX, .maps = TN_MAP_COLOR | TN_MAP_NORMAL};
    double density;
    return display && tn_pack_atlas(display, &atlas, &density, error) &&
                   tn_bake(display, &bake, error)
               ? display
               : NULL;
}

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

static void add_chalks(tn_asset *display) {
    static const tn_vec4 colors[CHALKS + 1] = {{0.62F, 0.66F, 0.68F, 1},
                                               {0.25F, 0.48F, 0.62F, 1},
                                               {0.3F, 0.56F, 0.42F, 1},
                                               {0.66F, 0.58F, 0.3F, 1},
                                               {0.3F, 0, 0, 1}};
    for (int i = 0; i <= CHALKS; i++) {
        tn_material chalk = tn_material_defaults("island");
        chalk.color = colors[i];
        chalk.emission = i == CHALKS ? tn_v3(1.2F, 0.02F, 0.01F) : tn_v3(0, 0, 0);
        chalk.double_sided = true;
        tn_push(display->arena, &display->materials, chalk);
    }
}

/* The mesh's faces, laid where their UVs fall on the front of `slate`. UVs that tile past the
 * square are shrunk to fit. */
static tn_mesh *island_mesh(tn_arena *arena, const tn_mesh *mesh, uint32_t set, tn_box slate,
                            uint32_t first_chalk) {
    const tn_vec2 *uvs = mesh->uvs[set];
    tn_vec2 low = {0, 0}, high = {1, 1};
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        low = tn_min(low, uvs[corner]);
        high = tn_max(high, uvs[corner]);
    }
    double scale = tn_box_size(slate).x / fmaxf(high.x - low.x, high.y - low.y);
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
        flat->face_materials[face] = first_chalk + (red[island] ? CHALKS : island % CHALKS);
        for (uint32_t corner = mesh->face_starts[face]; corner < mesh->face_starts[face + 1];
             corner++) {
            tn_dvec2 at = tn_scale(tn_widen2(tn_sub(uvs[corner], low)), scale);
            flat->corner_vertices[corner] = corner;
            flat->positions[corner] =
                tn_narrow(tn_d3(slate.low.x + at.x, slate.low.y - CHALK_DEPTH_M * (1 + red[island]),
                                slate.high.z - at.y));
        }
    }
    return flat;
}

static tn_box slate_of(tn_arena *arena, const tn_asset *display) {
    tn_placements placed = tn_asset_placements(arena, display);
    for (uint32_t i = 0; i < placed.count; i++) {
        const tn_part *part = &display->parts.items[placed.items[i].part];
        if (tn_equal(part->name, "slate"))
            return tn_mesh_bounds(part->mesh, &placed.items[i].world);
    }
    return TN_EMPTY_BOX;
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

static void adopt(tn_asset *scene, const tn_asset *display, const tn_transform *placement) {
    tn_mesh *mesh = tn_asset_flatten(scene->arena, display, 0);
    tn_mesh_transform(mesh, placement);
    mesh->face_members = NULL;
    for (uint32_t face = 0; face < mesh->face_count; face++)
        mesh->face_materials[face] += scene->materials.count;
    for (uint32_t i = 0; i < display->materials.count; i++) {
        tn_material material = display->materials.items[i];
        for (int slot = 0; slot < TN_SLOT_COUNT; slot++)
            if (material.slots[slot].texture != TN_NONE)
                material.slots[slot].texture += scene->textures.count;
        tn_push(scene->arena, &scene->materials, material);
    }
    for (uint32_t i = 0; i < display->textures.count; i++)
        tn_push(scene->arena, &scene->textures, display->textures.items[i]);
    tn_asset_add_mesh(scene, display->name, mesh);
}

const tn_asset *tn_with_atlas_display(tn_arena *arena, const tn_asset *asset,
                                      const tn_camera_options *camera, tn_error *error) {
    uint32_t set = tn_asset_lightmap_set(asset);
    const tn_mesh *shown = set < TN_UV_SETS ? mesh_to_show(arena, asset, set) : NULL;
    if (!shown)
        shown = mesh_to_show(arena, asset, set = 0);
    if (!shown) {
        tn_error_set(error, TN_ERROR_INPUT, "--view atlas: '%s' has no UVs to show", asset->name);
        return NULL;
    }
    tn_asset *display = build_display(arena, set ? "UVLight" : "UVMap", error);
    if (!display)
        return NULL;
    tn_transform placement = place_beside(tn_asset_bounds(asset), tn_asset_bounds(display), camera);
    tn_asset_add_mesh(
        display, "islands",
        island_mesh(arena, shown, set, slate_of(arena, display), display->materials.count));
    add_chalks(display);
    tn_asset *scene = tn_asset_fork(arena, asset);
    adopt(scene, display, &placement);
    return scene;
}
