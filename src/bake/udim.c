#include "bake/udim.h"

#include "base/context.h"
#include "base/text.h"

static const float OVERHANG = 0.02F; /* how far a face may stray over its tile's edge */

static tn_vec2 tile_of(const tn_mesh *mesh, uint32_t face) {
    tn_vec2 sum = {0, 0};
    for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++)
        sum = tn_add(sum, mesh->uvs[0][c]);
    tn_vec2 middle = tn_scale(sum, 1 / (float)tn_face_size(mesh, face));
    return tn_v2(floorf(middle.x), floorf(middle.y));
}

static bool lies_in(const tn_mesh *mesh, uint32_t face, tn_vec2 corner) {
    for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
        tn_vec2 uv = tn_sub(mesh->uvs[0][c], corner);
        if (fabsf(uv.x - 0.5F) > 0.5F + OVERHANG || fabsf(uv.y - 0.5F) > 0.5F + OVERHANG)
            return false;
    }
    return true;
}

static bool keeps_to_tiles(const tn_asset *asset) {
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        const tn_mesh *mesh = asset->parts.items[i].mesh;
        for (uint32_t face = 0; face < mesh->face_count; face++)
            if (!lies_in(mesh, face, tile_of(mesh, face)))
                return false;
    }
    return true;
}

static uint32_t find_or_add(tn_arena *arena, tn_udim *udim, tn_vec2 corner) {
    for (uint32_t i = 0; i < udim->tiles.count; i++)
        if (tn_same(udim->tiles.items[i].corner, corner))
            return i;
    tn_push(arena, &udim->tiles, (tn_udim_tile){.corner = corner});
    return udim->tiles.count - 1;
}

/* Tiles count from 1001, ten to a row, and rows go up the image, against v. */
static const char *numbered(tn_arena *arena, const char *name, tn_vec2 corner) {
    if (corner.x >= 0 && corner.x < 10 && corner.y <= 0)
        return tn_format(arena, "%s_%.0f", name, 1001 + corner.x - 10.0 * corner.y);
    return tn_format(arena, "%s_u%.0f_v%.0f", name, corner.x + 1.0, 1.0 - corner.y);
}

/* The first tile to use a material keeps it, and the others get copies. */
static uint32_t material_for(tn_arena *arena, tn_asset *asset, tn_udim *udim, tn_map *copies,
                             uint32_t material, uint32_t tile) {
    uint32_t *owner = &udim->material_tiles.items[material];
    *owner = *owner == TN_NONE ? tile : *owner;
    if (*owner == tile)
        return material;
    uint32_t *copy = tn_map_slot(copies, tn_pair_key(material, tile));
    if (*copy == TN_NONE) {
        tn_material twin = asset->materials.items[material];
        twin.name = numbered(asset->arena, twin.name, udim->tiles.items[tile].corner);
        *copy = asset->materials.count;
        tn_push(asset->arena, &asset->materials, twin);
        tn_push(arena, &udim->material_tiles, tile);
    }
    return *copy;
}

bool tn_split_udim(tn_arena *arena, tn_asset *asset, tn_udim *udim, tn_error *error) {
    *udim = (tn_udim){0};
    for (uint32_t i = 0; i < asset->materials.count; i++)
        tn_push(arena, &udim->material_tiles, TN_NONE);
    bool tiled = keeps_to_tiles(asset);
    if (!tiled)
        tn_warn(tn_context_of(arena), "UV set 0 repeats, and is not laid out in UDIM tiles; only "
                                      "the square from 0 to 1 is baked");
    tn_map copies = tn_map_new(arena, 0);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_mesh *mesh = asset->parts.items[i].mesh;
        for (uint32_t face = 0; face < mesh->face_count; face++) {
            tn_vec2 corner =
                tiled && !lies_in(mesh, face, tn_v2(0, 0)) ? tile_of(mesh, face) : tn_v2(0, 0);
            uint32_t tile = find_or_add(arena, udim, corner);
            if (tile == TN_MAX_UDIM_TILES)
                return tn_fail(error, TN_ERROR_LIMIT,
                               "part '%s': UV set 0 takes up more than %d UDIM tiles",
                               asset->parts.items[i].name, TN_MAX_UDIM_TILES);
            mesh->face_materials[face] =
                material_for(arena, asset, udim, &copies, mesh->face_materials[face], tile);
        }
    }
    for (tn_udim_tile *at = udim->tiles.items; at < udim->tiles.items + udim->tiles.count; at++)
        at->name = udim->tiles.count > 1 ? numbered(arena, asset->name, at->corner) : asset->name;
    return true;
}
