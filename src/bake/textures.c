#include "bake/textures.h"

#include "bake/padding.h"
#include "base/parallel.h"
#include "base/text.h"
#include "image/srgb.h"
#include "mesh/tangents.h"

bool tn_check_bake(const tn_asset *asset, const tn_bake_options *options, tn_error *error) {
    if (options->size_px < TN_MIN_BAKE_PX || options->size_px > TN_MAX_BAKE_PX)
        return tn_fail(error, TN_ERROR_LIMIT,
                       "a texture of %u px is out of range; it must be from %d to %d",
                       options->size_px, TN_MIN_BAKE_PX, TN_MAX_BAKE_PX);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        const tn_part *part = &asset->parts.items[i];
        if (part->mesh->face_count && (!part->mesh->uvs[0] || !part->mesh->normals))
            return tn_fail(error, TN_ERROR_INPUT, "part '%s' cannot be baked: it has no %s",
                           part->name, part->mesh->normals ? "UVs" : "normals");
    }
    return true;
}

tn_baked tn_baked_new(tn_arena *arena, const tn_bake_options *options, bool alpha, bool emission) {
    const unsigned needs[] = {TN_MAP_COLOR, TN_MAP_NORMAL, TN_MAP_ORM, emission ? TN_MAP_COLOR : 0};
    tn_baked baked = {0};
    for (int map = 0; map < TN_BAKED_COUNT; map++) {
        baked.textures[map] = TN_NONE;
        if (options->maps & needs[map])
            baked.images[map] = tn_image_new(arena, options->size_px, options->size_px,
                                             map == TN_BAKED_COLOR && alpha ? 4 : 3);
    }
    return baked;
}

static inline void store_texel(uint8_t *pixel, tn_baked_map map, bool alpha,
                               const tn_texel *texel) {
    const tn_finish *sum = &texel->finish;
    if (map == TN_BAKED_NORMAL) /* a shade over a half, so that flat is always 128 */
        tn_store_linear(pixel,
                        tn_step(tn_v3(0.5002F, 0.5002F, 0.5F), tn_unit(texel->normal), 0.5F));
    else if (map == TN_BAKED_ORM)
        tn_store_linear(
            pixel, tn_scale(tn_v3(sum->openness, sum->roughness, sum->metal), 1 / texel->weight));
    else
        tn_store_srgb(
            pixel, tn_scale(map == TN_BAKED_COLOR ? sum->color : sum->emission, 1 / texel->weight));
    if (alpha)
        pixel[3] = tn_unit_to_byte(sum->alpha / texel->weight);
}

void tn_baked_store(const tn_baked *baked, uint32_t x, uint32_t y, const tn_texel *texels,
                    uint32_t count) {
    for (tn_baked_map map = 0; map < TN_BAKED_COUNT; map++) {
        tn_image image = baked->images[map];
        for (uint32_t i = 0; image.pixels && i < count; i++)
            if (texels[i].weight > 0)
                store_texel(tn_pixel(&image, x + i, y), map, image.channels == 4, &texels[i]);
    }
}

void tn_baked_pad(tn_arena *scratch, const tn_baked *baked, const uint8_t *covered) {
    tn_image images[TN_BAKED_COUNT];
    uint32_t count = 0;
    for (int map = 0; map < TN_BAKED_COUNT; map++)
        if (baked->images[map].pixels)
            images[count++] = baked->images[map];
    tn_pad_images(scratch, images, count, covered);
}

typedef struct encoding {
    tn_texture *textures;
    tn_error errors[TN_BAKED_COUNT];
} encoding;

static void encode_texture(void *data, size_t index, const tn_worker *worker) {
    encoding *job = data;
    tn_texture *texture = &job->textures[index];
    if (!tn_image_encode(worker->results, &texture->image, TN_IMAGE_PNG, &texture->file,
                         &job->errors[index]))
        texture->file.size = 0;
}

bool tn_baked_add(tn_asset *asset, tn_baked *baked, const char *name, tn_error *error) {
    static const char *const endings[] = {"color", "normal", "orm", "emission"};
    tn_texture textures[TN_BAKED_COUNT];
    uint32_t count = 0;
    for (int map = 0; map < TN_BAKED_COUNT; map++) {
        if (!baked->images[map].pixels)
            continue;
        baked->textures[map] = asset->textures.count + count;
        textures[count++] =
            (tn_texture){.name = tn_format(asset->arena, "%s_%s", name, endings[map]),
                         .image = baked->images[map]};
    }
    encoding job = {textures, {{0}}};
    tn_parallel_for(asset->arena, count, encode_texture, &job);
    for (uint32_t i = 0; i < count; i++) {
        if (!textures[i].file.size) {
            *error = job.errors[i];
            return false;
        }
        tn_push(asset->arena, &asset->textures, textures[i]);
    }
    return true;
}

static bool fill_slot(tn_material *material, tn_slot slot, uint32_t texture, tn_wrap wrap) {
    if (texture == TN_NONE)
        return false;
    material->slots[slot] = tn_texture_use_defaults(texture);
    material->slots[slot].wrap_u = material->slots[slot].wrap_v = wrap;
    return true;
}

void tn_baked_assign(const tn_baked *baked, tn_material *material, tn_wrap wrap,
                     float emission_strength) {
    const uint32_t *textures = baked->textures;
    if (fill_slot(material, TN_SLOT_COLOR, textures[TN_BAKED_COLOR], wrap))
        material->color =
            tn_v4(1, 1, 1, baked->images[TN_BAKED_COLOR].channels == 4 ? 1 : material->color.w);
    if (fill_slot(material, TN_SLOT_NORMAL, textures[TN_BAKED_NORMAL], wrap))
        material->normal_scale = 1;
    if (fill_slot(material, TN_SLOT_METAL_ROUGH, textures[TN_BAKED_ORM], wrap))
        material->roughness = material->metal = 1;
    if (fill_slot(material, TN_SLOT_OCCLUSION, textures[TN_BAKED_ORM], wrap))
        material->occlusion_strength = 1;
    if (emission_strength > 0 &&
        fill_slot(material, TN_SLOT_EMISSION, textures[TN_BAKED_EMISSION], wrap))
        material->emission = tn_v3(emission_strength, emission_strength, emission_strength);
}

static void add_part_tangents(void *data, size_t index, const tn_worker *worker) {
    tn_part *part = &((tn_asset *)data)->parts.items[index];
    if (!part->mesh->face_count)
        return;
    part->mesh = tn_copy(worker->results, part->mesh, 1);
    part->mesh->tangents = tn_mikk_tangents(worker->results, part->mesh, part->mesh->uvs[0]);
}

void tn_add_tangents(tn_asset *asset) {
    tn_parallel_for(asset->arena, asset->parts.count, add_part_tangents, asset);
}

static void add_missing_tangents(void *data, size_t index, const tn_worker *worker) {
    if (!((tn_asset *)data)->parts.items[index].mesh->tangents)
        add_part_tangents(data, index, worker);
}

bool tn_prepare_bake(tn_asset *asset, const tn_bake_options *options, tn_error *error) {
    if (!tn_check_bake(asset, options, error))
        return false;
    if (options->maps & TN_MAP_NORMAL)
        tn_parallel_for(asset->arena, asset->parts.count, add_missing_tangents, asset);
    return true;
}

void tn_drop_unused_textures(tn_asset *asset) {
    tn_texture *old = tn_copy(asset->arena, asset->textures.items, asset->textures.count);
    uint32_t *kept = tn_new_unset(asset->arena, asset->textures.count);
    asset->textures.count = 0;
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        for (int slot = 0; slot < TN_SLOT_COUNT; slot++) {
            uint32_t *texture = &asset->materials.items[i].slots[slot].texture;
            if (*texture == TN_NONE)
                continue;
            if (kept[*texture] == TN_NONE)
                asset->textures.items[kept[*texture] = asset->textures.count++] = old[*texture];
            *texture = kept[*texture];
        }
    }
}
