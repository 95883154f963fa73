#include "lod/pile.h"

#include "asset/layout.h"

/* Fewer parts may each be something that a game moves, such as a door, though no file says so. */
enum {
    FEWEST_PLACEMENTS = 16
};

/* Any other transform would skew the tangents that its normal map was baked for. */
static bool keeps_angles(const tn_transform *world) {
    double longest = fmax(tn_length(world->x), fmax(tn_length(world->y), tn_length(world->z)));
    return tn_determinant(world) > 0.9999 * longest * longest * longest;
}

/* The largest part that is placed once, whose lightmap is the nearest in size. NULL if none is. */
static const tn_placement *find_host(tn_arena *arena, const tn_asset *asset, tn_placements placed) {
    uint32_t *uses = tn_new(arena, uint32_t, asset->parts.count);
    for (uint32_t i = 0; i < placed.count; i++)
        uses[placed.items[i].part]++;
    const tn_placement *host = NULL;
    double largest = 0;
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        if (uses[at->part] > 1 || !keeps_angles(&at->world))
            continue;
        double size =
            sqrt(tn_mesh_area(asset->parts.items[at->part].mesh)) * tn_mean_scale(&at->world);
        host = size > largest ? at : host;
        largest = fmax(largest, size);
    }
    return host;
}

bool tn_is_pile(const tn_asset *asset) {
    uint32_t placements = 0;
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        placements += asset->nodes.items[i].part != TN_NONE;
    return placements >= FEWEST_PLACEMENTS && !asset->rigged && !tn_asset_moves(asset);
}

tn_pile tn_pile_of(tn_arena *arena, const tn_asset *asset) {
    const tn_placement *host =
        tn_is_pile(asset) ? find_host(arena, asset, tn_asset_placements(arena, asset)) : NULL;
    if (!host)
        return (tn_pile){0};
    tn_asset *joined = tn_asset_new(arena, asset->name);
    joined->materials = asset->materials;
    joined->textures = asset->textures;
    tn_asset_add_mesh(joined, asset->name, tn_asset_flatten(arena, asset, 0));
    return (tn_pile){joined, host->part, tn_inverse(&host->world)};
}

tn_mesh *tn_share_of(tn_arena *arena, const tn_pile *pile, const tn_asset *stand_in,
                     uint32_t part) {
    if (pile->joined && part != pile->host)
        return tn_mesh_new(arena, 0, 0, 0);
    tn_mesh *mesh = tn_mesh_copy(arena, stand_in->parts.items[pile->joined ? 0 : part].mesh);
    if (pile->joined)
        tn_mesh_transform(mesh, &pile->to_host);
    return mesh;
}
