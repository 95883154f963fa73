#include "formats/loose_maps.h"

#include "base/random.h"
#include "base/text.h"

#include <string.h>

tn_loose_maps tn_no_loose_maps(void) {
    tn_texture_use none = tn_texture_use_defaults(TN_NONE);
    return (tn_loose_maps){none, none, none, none, false};
}

/* Without pixels if there is no such texture, or it cannot be decoded. */
static tn_image decoded(tn_import *import, tn_arena *arena, uint32_t index, bool is_color) {
    if (index == TN_NONE)
        return (tn_image){0};
    const tn_texture *texture = &import->asset->textures.items[index];
    tn_image image = texture->image;
    tn_error error;
    if (image.pixels || !texture->file.size ||
        (is_color ? tn_image_decode_color(arena, texture->file, &image, &error)
                  : tn_image_decode(arena, texture->file, false, &image, &error)))
        return image;
    tn_import_warn(import, "the texture '%s' cannot be decoded: %s", texture->name, error.message);
    return (tn_image){0};
}

static tn_image pixels_of(tn_import *import, tn_arena *arena, uint32_t index) {
    return decoded(import, arena, index, false);
}

/* Stretches one channel of `from` over one of `to`. */
static void copy_channel(tn_image *to, uint32_t channel, const tn_image *from, uint32_t source) {
    for (uint32_t y = 0; from->pixels && y < to->height; y++)
        for (uint32_t x = 0; x < to->width; x++)
            tn_pixel(to, x, y)[channel] =
                tn_pixel(from, x * from->width / to->width, y * from->height / to->height)[source];
}

static uint32_t add_packed(tn_import *import, uint32_t source, const char *suffix, tn_image image) {
    tn_asset *asset = import->asset;
    tn_texture texture = {
        .name = tn_format(asset->arena, "%s_%s", asset->textures.items[source].name, suffix),
        .image = image};
    tn_push(asset->arena, &asset->textures, texture);
    return asset->textures.count - 1;
}

/* A map that cannot be read stays in the slot as it is, so that its name is not lost. */
static uint32_t pack_metal_rough(tn_import *import, tn_arena *scratch, uint32_t roughness,
                                 uint32_t metal) {
    tn_image green = pixels_of(import, scratch, roughness),
             blue = pixels_of(import, scratch, metal);
    if (!green.pixels && !blue.pixels)
        return TN_MIN(roughness, metal);
    tn_image packed = tn_image_new(import->asset->arena, TN_MAX(green.width, blue.width),
                                   TN_MAX(green.height, blue.height), 3);
    memset(packed.pixels, 0xff, (size_t)packed.width * packed.height * 3);
    copy_channel(&packed, 1, &green, green.channels < 3 ? 0 : 1);
    copy_channel(&packed, 2, &blue, blue.channels < 3 ? 0 : 2);
    return add_packed(import, TN_MIN(roughness, metal), "metal_rough", packed);
}

static uint32_t pack_metal_gloss(tn_import *import, tn_arena *scratch, uint32_t gloss,
                                 uint32_t metal) {
    uint32_t index = pack_metal_rough(import, scratch, gloss, metal);
    const tn_texture *textures = import->asset->textures.items;
    const tn_image *packed = &textures[index].image;
    size_t count = index != gloss && index != metal && !tn_texture_is_missing(&textures[gloss])
                       ? (size_t)packed->width * packed->height
                       : 0;
    for (size_t i = 0; i < count; i++)
        packed->pixels[3 * i + 1] ^= 0xff;
    return index;
}

static uint32_t pack_opacity(tn_import *import, tn_arena *scratch, uint32_t color,
                             uint32_t opacity) {
    tn_image paint = decoded(import, scratch, color, true),
             mask = pixels_of(import, scratch, opacity);
    if (!mask.pixels || (color != TN_NONE && !paint.pixels))
        return color;
    tn_image packed = tn_image_new(import->asset->arena, TN_MAX(paint.width, mask.width),
                                   TN_MAX(paint.height, mask.height), 4);
    memset(packed.pixels, 0xff, (size_t)packed.width * packed.height * 4);
    for (uint32_t channel = 0; channel < 3; channel++)
        copy_channel(&packed, channel, &paint, paint.channels < 3 ? 0 : channel);
    bool has_alpha = false;
    for (size_t i = 0; mask.channels % 2 == 0 && i < (size_t)mask.width * mask.height; i++)
        has_alpha |= mask.pixels[(i + 1) * mask.channels - 1] < 0xff;
    copy_channel(&packed, 3, &mask, has_alpha ? mask.channels - 1 : 0);
    return add_packed(import, color != TN_NONE ? color : opacity, "alpha", packed);
}

/* Heights are grey or painted, where normals are on the whole blue. A missing map counts. */
static uint32_t only_if_normals(tn_import *import, tn_arena *scratch, uint32_t bump,
                                uint32_t otherwise) {
    tn_image image = pixels_of(import, scratch, bump);
    int64_t count = (int64_t)image.width * image.height, blueness = 0;
    for (int64_t i = 0; image.channels >= 3 && i < count; i++) {
        const uint8_t *pixel = image.pixels + i * image.channels;
        blueness += 2 * pixel[2] - pixel[0] - pixel[1];
    }
    if (blueness >= 20 * count)
        return bump;
    tn_import_loses(import, "the height map '%s'", import->asset->textures.items[bump].name);
    return otherwise;
}

typedef uint32_t combine_fn(tn_import *import, tn_arena *scratch, uint32_t first, uint32_t second);

/* Many materials may share their maps, so each result is made once. */
static tn_texture_use combined(tn_import *import, combine_fn *combine, tn_texture_use first,
                               tn_texture_use second) {
    uint64_t key = tn_hash_pair((uintptr_t)combine, tn_pair_key(first.texture, second.texture));
    uint32_t *known = tn_map_slot(&import->texture_files, key);
    if (*known == TN_NONE) {
        tn_arena *scratch = tn_arena_child(import->scratch);
        *known = combine(import, scratch, first.texture, second.texture) + 1; /* TN_NONE is 0 */
        tn_arena_free(scratch);
    }
    tn_texture_use use = first.texture != TN_NONE ? first : second;
    use.texture = *known - 1;
    return use;
}

void tn_apply_loose_maps(tn_import *import, tn_material *material, const tn_loose_maps *maps) {
    tn_texture_use *slots = material->slots;
    bool glossy = maps->glossy && maps->roughness.texture != TN_NONE;
    if (maps->roughness.texture == maps->metal.texture && !glossy)
        slots[TN_SLOT_METAL_ROUGH] = maps->metal;
    else
        slots[TN_SLOT_METAL_ROUGH] = combined(import, glossy ? pack_metal_gloss : pack_metal_rough,
                                              maps->roughness, maps->metal);
    if (maps->bump.texture != TN_NONE && slots[TN_SLOT_NORMAL].texture == TN_NONE)
        slots[TN_SLOT_NORMAL] =
            combined(import, only_if_normals, maps->bump, slots[TN_SLOT_NORMAL]);
    if (maps->opacity.texture != TN_NONE && maps->opacity.texture != slots[TN_SLOT_COLOR].texture)
        slots[TN_SLOT_COLOR] = combined(import, pack_opacity, slots[TN_SLOT_COLOR], maps->opacity);
    if (maps->opacity.texture != TN_NONE || material->color.w < 1)
        material->alpha_mode = TN_ALPHA_BLEND;
}

static void encode_as_srgb(tn_import *import, uint32_t index) {
    tn_texture *textures = import->asset->textures.items;
    if (index == TN_NONE || !tn_image_is_linear(textures[index].file))
        return;
    textures[index].image = decoded(import, import->asset->arena, index, true);
    textures[index].file = (tn_bytes){0};
}

void tn_encode_linear_colors(tn_import *import) {
    for (uint32_t i = 0; i < import->asset->materials.count; i++) {
        const tn_texture_use *slots = import->asset->materials.items[i].slots;
        encode_as_srgb(import, slots[TN_SLOT_COLOR].texture);
        encode_as_srgb(import, slots[TN_SLOT_EMISSION].texture);
    }
}
