/* Writes materials, keeping their indices. Core factors are clamped to the ranges that glTF allows.
 * What the source spelt out is written even at its default, since an animation may point at it. */
#include "formats/gltf/layers.h"
#include "formats/gltf/write_texture.h"

#include <string.h>

typedef struct material_writer {
    gltf_writer *writer;
    gltf_textures *textures;
    const tn_material *material;
    const gltf_json *source; /* may be NULL */
} material_writer;

static float unit(float value) {
    return TN_CLAMP(value, 0, 1);
}

static void put_transform(gltf_writer *writer, tn_buffer *out, const tn_texture_use *use,
                          const gltf_json *source) {
    if (!source && tn_same(use->offset, tn_v2(0, 0)) && tn_same(use->scale, tn_v2(1, 1)) &&
        use->rotation == 0)
        return;
    tn_gltf_open_extension(writer, out, "KHR_texture_transform");
    put_floats(out, "offset", (float[]){use->offset.x, use->offset.y}, 2);
    put_float(out, "rotation", use->rotation);
    put_floats(out, "scale", (float[]){use->scale.x, use->scale.y}, 2);
    tn_gltf_carry(writer, out, source);
    put_end(out, "}");
}

/* `owner` is the object of the source that has the slot. */
static void put_slot(const material_writer *state, tn_buffer *out, tn_slot slot,
                     const gltf_json *owner) {
    const tn_material *material = state->material;
    const tn_texture_use *use = &material->slots[slot];
    if (!has_texture(state->writer, use))
        return;
    const char *key = slot < TN_CORE_SLOTS ? gltf_slots[slot] : gltf_layer_maps[slot].key;
    const gltf_json *source = use->id ? tn_gltf_member(owner, key) : NULL;
    float scale = slot == TN_SLOT_NORMAL             ? material->normal_scale
                  : slot == TN_SLOT_CLEARCOAT_NORMAL ? material->layers.clearcoat_normal_scale
                                                     : 1;
    put_raw(out, key, "{");
    put_count(out, "index", tn_gltf_texture_of(state->textures, use));
    if (use->uv_set)
        put_count(out, "texCoord", use->uv_set);
    if (scale != 1)
        put_float(out, "scale", scale);
    if (slot == TN_SLOT_OCCLUSION && material->occlusion_strength != 1)
        put_float(out, "strength", unit(material->occlusion_strength));
    gltf_metadata more = no_metadata(state->writer);
    put_transform(state->writer, &more.extensions, use,
                  extension_of(source, "KHR_texture_transform"));
    tn_gltf_put_metadata(state->writer, out, source, more);
    put_end(out, "}");
}

static void put_layer(const material_writer *state, tn_buffer *out, tn_layer layer) {
    const gltf_json *source = extension_of(state->source, gltf_layers[layer]);
    tn_layers defaults = tn_material_defaults("").layers;
    tn_gltf_open_extension(state->writer, out, gltf_layers[layer]);
    for (const gltf_factor *at = gltf_factors; at < gltf_factors + TN_COUNT(gltf_factors); at++) {
        const char *values = (const char *)&state->material->layers + at->offset;
        bool set = memcmp(values, (char *)&defaults + at->offset, at->width * sizeof(float)) != 0;
        if (at->layer != layer || !(set || tn_gltf_member(source, at->key)))
            continue;
        if (at->width > 1)
            put_floats(out, at->key, (const float *)values, at->width);
        else if (isfinite(*(const float *)values))
            put_float(out, at->key, *(const float *)values);
    }
    for (tn_slot slot = TN_CORE_SLOTS; slot < TN_SLOT_COUNT; slot++)
        if (gltf_layer_maps[slot].layer == layer)
            put_slot(state, out, slot, source);
    tn_gltf_carry(state->writer, out, source);
    put_end(out, "}");
}

/* For an extension with one number or none. An unlit material should have no other. */
static void put_simple_extension(const material_writer *state, tn_buffer *out, const char *name,
                                 bool needed, const char *key, float value) {
    const gltf_json *source = extension_of(state->source, name);
    if (key ? !source && (!needed || state->material->unlit) : !needed)
        return;
    tn_gltf_open_extension(state->writer, out, name);
    if (key)
        put_float(out, key, value);
    tn_gltf_carry(state->writer, out, source);
    put_end(out, "}");
}

/* The emission as a factor of at most 1 and a strength: the source's own, if they still give it. */
static float split_emission(const material_writer *state, tn_vec3 *factor) {
    const gltf_json *given = tn_gltf_member(state->source, "emissiveFactor");
    const gltf_json *own = tn_gltf_member(
        extension_of(state->source, "KHR_materials_emissive_strength"), "emissiveStrength");
    tn_vec3 emission = state->material->emission;
    *factor = tn_narrow(tn_d3(as_number(item_at(given, 0)), as_number(item_at(given, 1)),
                              as_number(item_at(given, 2))));
    if (own && tn_same(tn_scale(*factor, (float)as_number(own)), emission))
        return (float)as_number(own);
    float strength = fmaxf(fmaxf(emission.x, 1), fmaxf(emission.y, emission.z));
    *factor = tn_v3(emission.x / strength, emission.y / strength, emission.z / strength);
    return strength;
}

static void put_extensions(const material_writer *state, tn_buffer *out, float strength) {
    const tn_material *material = state->material;
    gltf_metadata more = no_metadata(state->writer);
    bool fit_ior = material->ior >= 1 || (material->ior == 0 && state->source);
    put_simple_extension(state, &more.extensions, "KHR_materials_unlit", material->unlit, NULL, 0);
    put_simple_extension(state, &more.extensions, "KHR_materials_emissive_strength", strength > 1,
                         "emissiveStrength", strength);
    put_simple_extension(state, &more.extensions, "KHR_materials_ior",
                         fit_ior && material->ior != 1.5F, "ior", fit_ior ? material->ior : 1.5F);
    for (tn_layer layer = 0; layer < TN_LAYER_COUNT; layer++)
        if (tn_has_layer(material, layer))
            put_layer(state, &more.extensions, layer);
    tn_gltf_put_metadata(state->writer, out, state->source, more);
}

static void put_surface(const material_writer *state, tn_buffer *out) {
    const gltf_json *source = tn_gltf_member(state->source, "pbrMetallicRoughness");
    tn_vec4 color = state->material->color;
    put_raw(out, "pbrMetallicRoughness", "{");
    put_floats(out, "baseColorFactor",
               (float[]){unit(color.x), unit(color.y), unit(color.z), unit(color.w)}, 4);
    put_float(out, "metallicFactor", unit(state->material->metal));
    put_float(out, "roughnessFactor", unit(state->material->roughness));
    put_slot(state, out, TN_SLOT_COLOR, source);
    put_slot(state, out, TN_SLOT_METAL_ROUGH, source);
    tn_gltf_carry(state->writer, out, source);
    put_end(out, "}");
}

static void put_material(const material_writer *state) {
    const tn_material *material = state->material;
    tn_buffer *out = open_entry(&state->writer->materials);
    put_text(out, "name", material->name);
    put_surface(state, out);
    put_slot(state, out, TN_SLOT_NORMAL, state->source);
    put_slot(state, out, TN_SLOT_OCCLUSION, state->source);
    put_slot(state, out, TN_SLOT_EMISSION, state->source);
    tn_vec3 glow;
    float strength = split_emission(state, &glow);
    if (glow.x > 0 || glow.y > 0 || glow.z > 0)
        put_floats(out, "emissiveFactor", (float[]){unit(glow.x), unit(glow.y), unit(glow.z)}, 3);
    if (material->alpha_mode != TN_ALPHA_OPAQUE)
        put_text(out, "alphaMode", gltf_alpha_modes[material->alpha_mode]);
    if (material->alpha_mode == TN_ALPHA_MASK)
        put_float(out, "alphaCutoff", fmaxf(material->alpha_cutoff, 0));
    if (material->double_sided)
        put_raw(out, "doubleSided", "true");
    put_extensions(state, out, strength);
    put_end(out, "}");
}

void tn_gltf_write_materials(gltf_writer *writer) {
    const tn_asset *asset = writer->export->asset;
    gltf_textures textures = tn_gltf_start_textures(writer);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const tn_material *material = &asset->materials.items[i];
        uint32_t *first = tn_map_slot(&writer->materials_by_id, material->id);
        *first = material->id ? TN_MIN(*first, i) : TN_NONE;
        put_material(&(material_writer){writer, &textures, material,
                                        source_entry(writer->document, "materials", material->id)});
    }
}
