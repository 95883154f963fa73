/* The texture UVs, and what was baked onto them. */
#include "audit/costs.h"
#include "audit/uv_sheet.h"
#include "mesh/topology.h"

void tn_measure_unmapped_parts(tn_tally *tally) {
    tn_uv_sources sources = tn_uv_sources_of(tally, 0, 0);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sources.count; i++)
        count += !sources.items[i].uvs;
    if (sources.count == 0)
        tn_find(tally, TN_NOWHERE, "there are no faces");
    else if (tn_breaks(tally, count))
        for (uint32_t i = 0; i < sources.count; i++)
            if (!sources.items[i].uvs)
                tn_find(tally, tn_uv_place(tally, &sources.items[i], 0), "has no UVs");
}

void tn_measure_uv_bounds(tn_tally *tally) {
    if (tn_tiles_its_textures(tally->subject->asset))
        return;
    tn_uv_sources sources = tn_uv_sources_of(tally, 0, 0);
    for (uint32_t i = 0; i < sources.count; i++) {
        if (sources.items[i].uvs)
            tn_record_uv_spill(tally, &sources.items[i]);
        else
            tn_find(tally, tn_uv_place(tally, &sources.items[i], 0), "has no UVs");
    }
}

void tn_measure_uv_overlap(tn_tally *tally) {
    if (tn_tiles_its_textures(tally->subject->asset))
        return;
    tn_uv_sources sources = tn_uv_sources_of(tally, 0, 0);
    tn_record_uv_overlaps(tally, sources.items, sources.count);
}

/* The size of the smallest texture that a material samples; 0 if it has none. */
static tn_dvec2 smallest_texture(const tn_asset *asset, uint32_t material) {
    tn_dvec2 smallest = {0};
    for (int slot = 0; slot < TN_SLOT_COUNT && material != TN_NONE; slot++) {
        uint32_t index = asset->materials.items[material].slots[slot].texture;
        tn_image_header size = index == TN_NONE ? (tn_image_header){0}
                                                : tn_image_probe(asset->textures.items[index].file);
        if (size.width && (smallest.x == 0 || size.width < smallest.x))
            smallest = tn_d2(size.width, size.height);
    }
    return smallest;
}

static void record_islands(tn_tally *tally, const tn_uv_source *source) {
    const tn_mesh *mesh = source->mesh;
    tn_groups islands = tn_find_islands(tally->scratch, mesh, source->uvs).faces;
    for (uint32_t island = 0; island < islands.count; island++) {
        const uint32_t *faces = tn_group_items(&islands, island);
        tn_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
        for (uint32_t i = 0; i < tn_group_size(&islands, island); i++) {
            for (uint32_t c = mesh->face_starts[faces[i]]; c < mesh->face_starts[faces[i] + 1];
                 c++) {
                low = tn_min(low, source->uvs[c]);
                high = tn_max(high, source->uvs[c]);
            }
        }
        tn_dvec2 size =
            smallest_texture(tally->subject->asset, tn_face_value(mesh->face_materials, faces[0]));
        tn_dvec2 texels = tn_mul(tn_sub(tn_widen2(high), tn_widen2(low)), size);
        if (size.x > 0 && tn_breaks(tally, fmin(texels.x, texels.y)))
            tn_find(tally, tn_uv_place(tally, source, faces[0]),
                    "an island is %.2f texels wide at %g px", fmin(texels.x, texels.y), size.x);
    }
}

void tn_measure_island_texels(tn_tally *tally) {
    if (tn_tiles_its_textures(tally->subject->asset))
        return;
    tn_uv_sources sources = tn_uv_sources_of(tally, 0, 0);
    for (uint32_t i = 0; i < sources.count; i++)
        if (sources.items[i].uvs)
            record_islands(tally, &sources.items[i]);
    if (tally->outcome->status == TN_SKIP)
        tn_find(tally, TN_NOWHERE, "no face has both UVs and a texture");
}

/* The root mean square angle by which the normals lean from straight up, in degrees. */
static double relief(const tn_image *map) {
    uint32_t stride = 1 + map->width / 256;
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t y = 0; y < map->height && map->channels >= 3; y += stride) {
        for (uint32_t x = 0; x < map->width; x += stride, count++) {
            const uint8_t *pixel = tn_pixel(map, x, y);
            sum += tn_length2(tn_d2(pixel[0] / 127.5 - 1, pixel[1] / 127.5 - 1));
        }
    }
    return count > 0 ? asin(fmin(sqrt(sum / count), 1)) / TN_DEGREE : 0;
}

void tn_measure_normal_relief(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    const bool *used = tn_materials_in_use(tally->scratch, asset);
    bool *measured = tn_new(tally->scratch, bool, asset->textures.count);
    if (!tally->subject->normal_map)
        return;
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const tn_material *material = &asset->materials.items[i];
        uint32_t index = material->slots[TN_SLOT_NORMAL].texture;
        if (!used[i] || (index != TN_NONE && measured[index]))
            continue;
        tn_image map = index == TN_NONE ? (tn_image){0} : asset->textures.items[index].image;
        tn_error error;
        if (index == TN_NONE ||
            (!map.pixels && !tn_image_decode(tally->scratch, asset->textures.items[index].file,
                                             false, &map, &error))) {
            tn_find(tally, TN_NOWHERE, "material '%s' has no normal map that can be read",
                    material->name);
            continue;
        }
        measured[index] = true;
        if (tn_breaks(tally, relief(&map)))
            tn_find(tally, TN_NOWHERE, "the normals of material '%s' lean by %.2f degrees",
                    material->name, tally->last_value);
    }
    if (tally->outcome->status == TN_SKIP)
        tn_find(tally, TN_NOWHERE, "the asset has no material, so no normal map");
}

void tn_measure_texture_size(tn_tally *tally) {
    const tn_asset *asset = tn_as_shipped(tally->subject);
    for (const tn_texture *texture = asset->textures.items;
         texture < asset->textures.items + asset->textures.count; texture++) {
        tn_image_header size = tn_image_probe(texture->file);
        if (size.width && tn_breaks(tally, TN_MAX(size.width, size.height)))
            tn_find(tally, TN_NOWHERE, "texture '%s' is %u x %u px", texture->name, size.width,
                    size.height);
    }
}
