/* Writes materials, keeping their indices. Factors are clamped to the ranges that glTF allows. */
#include "formats/gltf/writer.h"

typedef struct material_writer {
    gltf_writer *writer;
    uint32_t *images; /* for each of the asset's textures */
    tn_map samplers, textures;
} material_writer;

static float unit(float value) {
    return TN_CLAMP(value, 0, 1);
}

static uint32_t image_of(material_writer *state, uint32_t texture) {
    gltf_writer *writer = state->writer;
    if (state->images[texture] != TN_NONE)
        return state->images[texture];
    const char *name = writer->export->asset->textures.items[texture].name;
    tn_bytes file = writer->image_files[texture];
    tn_buffer *out = open_entry(&writer->images);
    put_text(out, "name", name);
    put_text(out, "mimeType", tn_image_mime_type(tn_image_probe(file).format));
    if (writer->embed_images)
        put_count(out, "bufferView", tn_gltf_add_view(writer, file, 0));
    else
        tn_gltf_put_uri(out, tn_export_image_beside(writer->export, name, file));
    put_end(out, "}");
    return state->images[texture] = writer->images.count - 1;
}

static uint32_t sampler_of(material_writer *state, const tn_texture_use *use) {
    uint32_t *sampler =
        tn_map_slot(&state->samplers, use->wrap_u << 8 | use->wrap_v << 4 | use->nearest);
    if (*sampler == TN_NONE) {
        *sampler = state->writer->samplers.count;
        tn_buffer *out = open_entry(&state->writer->samplers);
        put_count(out, "magFilter", use->nearest ? GLTF_NEAREST : GLTF_LINEAR);
        put_count(out, "minFilter", use->nearest ? GLTF_NEAREST_MIPMAPS : GLTF_LINEAR_MIPMAPS);
        put_count(out, "wrapS", gltf_wraps[use->wrap_u]);
        put_count(out, "wrapT", gltf_wraps[use->wrap_v]);
        put_end(out, "}");
    }
    return *sampler;
}

static uint32_t texture_of(material_writer *state, const tn_texture_use *use) {
    gltf_writer *writer = state->writer;
    uint32_t image = image_of(state, use->texture), sampler = sampler_of(state, use);
    uint32_t *texture = tn_map_slot(&state->textures, tn_pair_key(image, sampler));
    if (*texture != TN_NONE)
        return *texture;
    bool webp = tn_image_probe(writer->image_files[use->texture]).format == TN_IMAGE_WEBP;
    tn_buffer *out = open_entry(&writer->textures);
    put_count(out, "sampler", sampler);
    if (webp) {
        put_raw(out, "extensions", "{");
        tn_gltf_open_extension(writer, out, "EXT_texture_webp");
        tn_gltf_require(writer, "EXT_texture_webp");
    }
    put_count(out, "source", image);
    put_end(out, webp ? "}}}" : "}");
    return *texture = writer->textures.count - 1;
}

static void put_slot(material_writer *state, tn_buffer *out, const tn_material *material,
                     tn_slot slot) {
    const tn_texture_use *use = &material->slots[slot];
    if (!has_texture(state->writer, use))
        return;
    put_raw(out, gltf_slots[slot], "{");
    put_count(out, "index", texture_of(state, use));
    if (use->uv_set)
        put_count(out, "texCoord", use->uv_set);
    if (slot == TN_SLOT_NORMAL && material->normal_scale != 1)
        put_float(out, "scale", material->normal_scale);
    if (slot == TN_SLOT_OCCLUSION && material->occlusion_strength != 1)
        put_float(out, "strength", unit(material->occlusion_strength));
    if (!tn_same(use->offset, tn_v2(0, 0)) || !tn_same(use->scale, tn_v2(1, 1)) ||
        use->rotation != 0) {
        put_raw(out, "extensions", "{");
        tn_gltf_open_extension(state->writer, out, "KHR_texture_transform");
        put_floats(out, "offset", (float[]){use->offset.x, use->offset.y}, 2);
        put_float(out, "rotation", use->rotation);
        put_floats(out, "scale", (float[]){use->scale.x, use->scale.y}, 2);
        put_end(out, "}}");
    }
    put_end(out, "}");
}

/* An unlit material may have no other extension. */
static void put_extensions(gltf_writer *writer, tn_buffer *out, const tn_material *material,
                           float glow) {
    tn_buffer extensions = {.arena = out->arena};
    if (material->unlit) {
        tn_gltf_open_extension(writer, &extensions, "KHR_materials_unlit");
        put_end(&extensions, "}");
    }
    if (!material->unlit && glow > 1) {
        tn_gltf_open_extension(writer, &extensions, "KHR_materials_emissive_strength");
        put_float(&extensions, "emissiveStrength", glow);
        put_end(&extensions, "}");
    }
    if (!material->unlit && material->ior != 1.5F && material->ior >= 1) {
        tn_gltf_open_extension(writer, &extensions, "KHR_materials_ior");
        put_float(&extensions, "ior", material->ior);
        put_end(&extensions, "}");
    }
    put_unless_empty(out, "extensions", "{}", &extensions);
}

static void put_material(material_writer *state, const tn_material *material) {
    tn_buffer *out = open_entry(&state->writer->materials);
    tn_vec4 color = material->color;
    put_text(out, "name", material->name);
    put_raw(out, "pbrMetallicRoughness", "{");
    put_floats(out, "baseColorFactor",
               (float[]){unit(color.x), unit(color.y), unit(color.z), unit(color.w)}, 4);
    put_float(out, "metallicFactor", unit(material->metal));
    put_float(out, "roughnessFactor", unit(material->roughness));
    put_slot(state, out, material, TN_SLOT_COLOR);
    put_slot(state, out, material, TN_SLOT_METAL_ROUGH);
    put_end(out, "}");
    put_slot(state, out, material, TN_SLOT_NORMAL);
    put_slot(state, out, material, TN_SLOT_OCCLUSION);
    put_slot(state, out, material, TN_SLOT_EMISSION);
    tn_vec3 emission = material->emission;
    float glow = fmaxf(emission.x, fmaxf(emission.y, emission.z)), over = fmaxf(glow, 1);
    if (glow > 0)
        put_floats(
            out, "emissiveFactor",
            (float[]){unit(emission.x / over), unit(emission.y / over), unit(emission.z / over)},
            3);
    if (material->alpha_mode != TN_ALPHA_OPAQUE)
        put_text(out, "alphaMode", gltf_alpha_modes[material->alpha_mode]);
    if (material->alpha_mode == TN_ALPHA_MASK)
        put_float(out, "alphaCutoff", fmaxf(material->alpha_cutoff, 0));
    if (material->double_sided)
        put_raw(out, "doubleSided", "true");
    put_extensions(state->writer, out, material, glow);
    put_end(out, "}");
}

void tn_gltf_write_materials(gltf_writer *writer) {
    const tn_asset *asset = writer->export->asset;
    tn_arena *scratch = writer->export->scratch;
    material_writer state = {writer, tn_new_unset(scratch, asset->textures.count),
                             tn_map_new(scratch, 0), tn_map_new(scratch, 0)};
    for (uint32_t i = 0; i < asset->materials.count; i++)
        put_material(&state, &asset->materials.items[i]);
}
