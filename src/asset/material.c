#include "asset/material.h"

tn_material tn_material_defaults(const char *name) {
    tn_material material = {.name = name,
                            .color = {1, 1, 1, 1},
                            .roughness = 1,
                            .normal_scale = 1,
                            .occlusion_strength = 1,
                            .ior = 1.5F,
                            .alpha_cutoff = 0.5F};
    material.layers = (tn_layers){.clearcoat_normal_scale = 1,
                                  .diffuse_transmission_color = {1, 1, 1},
                                  .glossy_diffuse = {1, 1, 1, 1},
                                  .glossy_specular = {1, 1, 1},
                                  .glossiness = 1,
                                  .iridescence_ior = 1.3F,
                                  .film_least_nm = 100,
                                  .film_most_nm = 400,
                                  .specular = 1,
                                  .specular_color = {1, 1, 1},
                                  .attenuation_m = INFINITY,
                                  .attenuation_color = {1, 1, 1}};
    for (int slot = 0; slot < TN_SLOT_COUNT; slot++)
        material.slots[slot] = tn_texture_use_defaults(TN_NONE);
    return material;
}

tn_texture_use tn_texture_use_defaults(uint32_t texture) {
    return (tn_texture_use){.texture = texture, .scale = {1, 1}};
}

/* Exporters often write a specular factor that hardly shows, so only its maps count. */
bool tn_material_is_layered(const tn_material *material) {
    const tn_layers *has = &material->layers;
    for (int slot = TN_CORE_SLOTS; slot < TN_SLOT_COUNT; slot++)
        if (material->slots[slot].texture != TN_NONE)
            return true;
    return material->varies || tn_has_layer(material, TN_LAYER_GLOSSY) || has->anisotropy > 0 ||
           has->clearcoat > 0 || has->diffuse_transmission > 0 || has->iridescence > 0 ||
           has->transmission > 0 || tn_length2(has->sheen_color) > 0;
}
