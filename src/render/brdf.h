/* glTF's metallic-roughness reflection. */
#pragma once

#include "asset/sampling.h"

/* A surface as seen from one direction. Directions have unit length and point away from it. */
typedef struct tn_brdf {
    tn_vec3 normal, view;
    tn_vec3 diffuse, specular; /* the colours of the two layers, seen straight on */
    float dielectric_f0, alpha, view_cosine;
    float view_root;       /* the part of Smith's masking that depends on the view */
    float facet_density;   /* turns the density of facets into that of samples */
    float specular_chance; /* with which that layer is sampled */
    tn_vec3 sheen;
    float sheen_power; /* 1 over its alpha; 0 if it has no sheen */
} tn_brdf;

tn_brdf tn_brdf_of(const tn_finish *finish, float ior, tn_vec3 normal, tn_vec3 view);

/* Adds the glow of fibres at grazing angles, which dims what lies under them. */
void tn_brdf_add_sheen(tn_brdf *brdf, tn_vec3 color, float roughness);

/* What the sheen adds to tn_brdf_reflect. */
tn_vec3 tn_brdf_sheen(const tn_brdf *brdf, tn_vec3 light);

static inline float tn_fifth_power(float x) {
    return x * x * (x * x) * x;
}

/* The BRDF times the cosine. `density` is that with which tn_brdf_sample picks `light`. */
static inline tn_vec3 tn_brdf_reflect(const tn_brdf *brdf, tn_vec3 light, float *density) {
    const float per_pi = (float)(1 / TN_PI);
    float rise = tn_dot(brdf->normal, light), cosine = TN_MAX(0.0F, rise);
    float alpha2 = brdf->alpha * brdf->alpha, both = cosine + brdf->view_cosine;
    float sum2 = tn_length2(tn_add(light, brdf->view)) + 1e-12F; /* of the unscaled half vector */
    float spread = TN_MAX(0.0F, sum2 - both * both) + alpha2 * both * both;
    float facets = per_pi * alpha2 * sum2 * sum2 / (spread * spread);
    float light_root = sqrtf(alpha2 + (1 - alpha2) * cosine * cosine);
    float visible = 0.5F / (cosine * brdf->view_root + brdf->view_cosine * light_root);
    float grazing = tn_fifth_power(1 - sqrtf(sum2) / 2);
    float through = (1 - brdf->dielectric_f0) * (1 - grazing);
    *density =
        rise > 0 ? brdf->facet_density * facets + (1 - brdf->specular_chance) * cosine * per_pi : 0;
    tn_vec3 reflected =
        tn_step(tn_scale(brdf->diffuse, through * cosine * per_pi),
                tn_lerp(brdf->specular, tn_v3(1, 1, 1), grazing), facets * visible * cosine);
    return brdf->sheen_power > 0 ? tn_add(reflected, tn_brdf_sheen(brdf, light)) : reflected;
}

tn_vec3 tn_brdf_sample(const tn_brdf *brdf, tn_vec2 square);

/* The share of light that it reflects as a smooth dielectric (Schlick 1994). */
static inline float tn_fresnel(const tn_brdf *brdf) {
    return brdf->dielectric_f0 + (1 - brdf->dielectric_f0) * tn_fifth_power(1 - brdf->view_cosine);
}

static inline float tn_brightness(tn_vec3 color) {
    return 0.2126F * color.x + 0.7152F * color.y + 0.0722F * color.z;
}
