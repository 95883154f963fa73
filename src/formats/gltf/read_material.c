/* Reads materials, keeping their indices. An image becomes a texture when a material first uses it.
 */
#include "formats/gltf/reader.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/gltf/layers.h"

/* False for an image in a file of its own. */
static bool read_embedded(gltf_reader *reader, gltf_item image, tn_bytes *bytes) {
    const char *uri = text_of(image, "uri", NULL);
    gltf_item view = tn_gltf_follow(reader, member(image, "bufferView"), "bufferViews");
    if (uri && !tn_gltf_is_data_uri(uri))
        return false;
    if (uri ? !tn_gltf_uri_data(reader, image, uri, bytes)
            : view.json && !tn_gltf_view(reader, view, bytes))
        *bytes = (tn_bytes){0};
    return true;
}

static uint32_t read_image(gltf_reader *reader, gltf_item image) {
    tn_import *import = reader->import;
    const char *name = text_of(image, "name", "");
    tn_bytes bytes = {0};
    uint32_t texture =
        read_embedded(reader, image, &bytes)
            ? tn_import_texture_bytes(
                  import, *name ? name : tn_format(import->scratch, "image%u", image.index), bytes)
            : tn_import_texture_file(import, tn_path_folder(import->scratch, import->path),
                                     tn_gltf_uri_path(reader, text_of(image, "uri", "")));
    uint32_t *id = &import->asset->textures.items[texture].id;
    *id = *id ? *id : image.index + 1;
    return texture;
}

/* The id of the image that a texture is best read from, or 0. */
static uint32_t main_image(gltf_reader *reader, gltf_item texture) {
    const gltf_item choices[] = {texture, extension(texture, "EXT_texture_webp"),
                                 extension(texture, "KHR_texture_basisu")};
    for (size_t i = 0; i < TN_COUNT(choices); i++) {
        gltf_item image = tn_gltf_follow(reader, member(choices[i], "source"), "images");
        if (image.json)
            return image.index + 1;
    }
    return 0;
}

/* Keeps the bytes of the images that a texture offers in other formats. */
static void read_offers(gltf_reader *reader, gltf_item texture, uint32_t main_id) {
    tn_import *import = reader->import;
    gltf_item offers = member(texture, "extensions"), offer = offers;
    for (uint32_t i = 0; i < members_in(offers.json) && !import->options->skip_images; i++) {
        offer.json = &offers.json->items[i];
        if (!tn_gltf_offers_image(offer.json))
            continue;
        gltf_item image = tn_gltf_follow(reader, member(offer, "source"), "images");
        if (!image.json || image.index + 1 == main_id)
            continue;
        tn_bytes *kept = &reader->document->other_images[image.index], bytes = {0};
        const char *uri = text_of(image, "uri", NULL), *why;
        if (!kept->size && !read_embedded(reader, image, &bytes)) {
            const char *path = tn_import_find(import, tn_path_folder(import->scratch, import->path),
                                              tn_gltf_uri_path(reader, uri), &why);
            if (path)
                tn_import_load(import, path, &bytes);
            else
                tn_import_warn(import, "the texture '%s' %s", uri, why);
        }
        if (bytes.size && !import->failed)
            *kept = (tn_bytes){tn_copy(import->asset->arena, bytes.data, bytes.size), bytes.size};
    }
}

static tn_wrap read_wrap(gltf_reader *reader, gltf_item sampler, const char *key) {
    uint32_t code = tn_gltf_count(reader, sampler, key, 0);
    for (tn_wrap wrap = TN_WRAP_CLAMP; wrap <= TN_WRAP_MIRROR; wrap++)
        if (gltf_wraps[wrap] == code)
            return wrap;
    return TN_WRAP_REPEAT;
}

static float read_float(gltf_reader *reader, gltf_item item, const char *key, float otherwise) {
    return (float)tn_gltf_number(reader, item, key, otherwise);
}

static void read_floats(gltf_reader *reader, gltf_item item, const char *key, void *vector,
                        size_t count) {
    double values[4];
    if (tn_gltf_numbers(reader, item, key, values, count))
        for (size_t i = 0; i < count; i++)
            ((float *)vector)[i] = (float)values[i];
}

static tn_texture_use read_use(gltf_reader *reader, gltf_item info) {
    tn_texture_use use = tn_texture_use_defaults(TN_NONE);
    gltf_item texture = tn_gltf_follow(reader, member(info, "index"), "textures");
    uint32_t image_id = main_image(reader, texture);
    if (!image_id)
        return use;
    gltf_item image = tn_gltf_entry(reader, "images", image_id - 1);
    gltf_item transform = extension(info, "KHR_texture_transform");
    uint32_t set =
        tn_gltf_count(reader, transform, "texCoord", tn_gltf_count(reader, info, "texCoord", 0));
    if (set >= TN_UV_SETS) {
        tn_import_loses(reader->import, "a texture of materials[%u] on UV set %u", info.index, set);
        return use;
    }
    if (reader->image_textures[image.index] == TN_NONE)
        reader->image_textures[image.index] = read_image(reader, image);
    gltf_item sampler = tn_gltf_follow(reader, member(texture, "sampler"), "samplers");
    use.texture = reader->image_textures[image.index];
    use.id = texture.index + 1;
    if (!reader->document->texture_images[texture.index])
        read_offers(reader, texture, image_id);
    reader->document->texture_images[texture.index] =
        reader->import->asset->textures.items[use.texture].id;
    use.uv_set = set;
    use.wrap_u = read_wrap(reader, sampler, "wrapS");
    use.wrap_v = read_wrap(reader, sampler, "wrapT");
    use.nearest = tn_gltf_count(reader, sampler, "magFilter", 0) == GLTF_NEAREST;
    read_floats(reader, transform, "offset", &use.offset, 2);
    read_floats(reader, transform, "scale", &use.scale, 2);
    use.rotation = read_float(reader, transform, "rotation", 0);
    return use;
}

static void read_surface(gltf_reader *reader, gltf_item item, tn_material *material) {
    gltf_item pbr = member(item, "pbrMetallicRoughness");
    gltf_item glossy = extension(item, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.json && !member(pbr, gltf_slots[TN_SLOT_COLOR]).json) {
        read_floats(reader, glossy, "diffuseFactor", &material->color, 4);
        material->slots[TN_SLOT_COLOR] = read_use(reader, member(glossy, "diffuseTexture"));
        bool mapped = member(glossy, "specularGlossinessTexture").json != NULL;
        material->roughness =
            1 - read_float(reader, glossy, "glossinessFactor", 1) * (mapped ? 0.5F : 1);
        return;
    }
    read_floats(reader, pbr, "baseColorFactor", &material->color, 4);
    material->metal = read_float(reader, pbr, "metallicFactor", 1);
    material->roughness = read_float(reader, pbr, "roughnessFactor", 1);
    material->slots[TN_SLOT_COLOR] = read_use(reader, member(pbr, gltf_slots[TN_SLOT_COLOR]));
    material->slots[TN_SLOT_METAL_ROUGH] =
        read_use(reader, member(pbr, gltf_slots[TN_SLOT_METAL_ROUGH]));
}

static tn_alpha_mode read_alpha_mode(gltf_reader *reader, gltf_item item) {
    const char *given = text_of(item, "alphaMode", "OPAQUE");
    for (tn_alpha_mode mode = TN_ALPHA_OPAQUE; mode <= TN_ALPHA_BLEND; mode++)
        if (tn_equal_any_case(given, gltf_alpha_modes[mode]))
            return mode;
    tn_import_warn(reader->import, "materials[%u]: the alphaMode '%s' is taken as OPAQUE",
                   item.index, given);
    return TN_ALPHA_OPAQUE;
}

static void read_layers(gltf_reader *reader, gltf_item item, tn_material *material) {
    for (tn_layer layer = 0; layer < TN_LAYER_COUNT; layer++)
        material->layers.present |= extension(item, gltf_layers[layer]).json ? 1U << layer : 0;
    for (const gltf_factor *at = gltf_factors; at < gltf_factors + TN_COUNT(gltf_factors); at++) {
        gltf_item layer = extension(item, gltf_layers[at->layer]);
        float *values = (float *)((char *)&material->layers + at->offset);
        if (at->width == 1)
            *values = read_float(reader, layer, at->key, *values);
        else
            read_floats(reader, layer, at->key, values, at->width);
    }
    for (tn_slot slot = TN_CORE_SLOTS; slot < TN_SLOT_COUNT; slot++) {
        gltf_layer_map map = gltf_layer_maps[slot];
        gltf_item info = member(extension(item, gltf_layers[map.layer]), map.key);
        material->slots[slot] = read_use(reader, info);
        if (slot == TN_SLOT_CLEARCOAT_NORMAL)
            material->layers.clearcoat_normal_scale = read_float(reader, info, "scale", 1);
    }
}

static void read_material(gltf_reader *reader, gltf_item item, tn_material *material) {
    read_surface(reader, item, material);
    gltf_item normal = member(item, gltf_slots[TN_SLOT_NORMAL]);
    gltf_item occlusion = member(item, gltf_slots[TN_SLOT_OCCLUSION]);
    material->slots[TN_SLOT_NORMAL] = read_use(reader, normal);
    material->slots[TN_SLOT_OCCLUSION] = read_use(reader, occlusion);
    material->slots[TN_SLOT_EMISSION] =
        read_use(reader, member(item, gltf_slots[TN_SLOT_EMISSION]));
    material->normal_scale = read_float(reader, normal, "scale", 1);
    material->occlusion_strength = read_float(reader, occlusion, "strength", 1);
    read_floats(reader, item, "emissiveFactor", &material->emission, 3);
    gltf_item strength = extension(item, "KHR_materials_emissive_strength");
    material->emission =
        tn_scale(material->emission, read_float(reader, strength, "emissiveStrength", 1));
    material->ior = read_float(reader, extension(item, "KHR_materials_ior"), "ior", material->ior);
    material->unlit = extension(item, "KHR_materials_unlit").json != NULL;
    material->double_sided = is_a(member(item, "doubleSided").json, GLTF_TRUE);
    material->alpha_cutoff = read_float(reader, item, "alphaCutoff", material->alpha_cutoff);
    material->alpha_mode = read_alpha_mode(reader, item);
    material->id = item.index + 1;
    read_layers(reader, item, material);
}

void tn_gltf_read_materials(gltf_reader *reader) {
    tn_import *import = reader->import;
    reader->document->texture_images =
        tn_new(import->asset->arena, uint32_t, list_size(reader, "textures"));
    reader->document->other_images =
        tn_new(import->asset->arena, tn_bytes, list_size(reader, "images"));
    for (uint32_t i = 0; i < list_size(reader, "materials") && !import->failed; i++) {
        gltf_item item = tn_gltf_entry(reader, "materials", i);
        tn_import_material(import, text_of(item, "name", ""));
        read_material(reader, item, tn_last(&import->asset->materials));
    }
}
