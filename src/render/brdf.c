/* Appendix B of the glTF 2.0 specification: GGX with Smith's height-correlated masking, over
 * Lambert. Visible normals are sampled from a spherical cap (Dupuy and Benyoub 2023). */
#include "render/brdf.h"

#include "spatial/hemisphere.h"

#define PI ((float)TN_PI)
#define MIN_ROUGHNESS 0.06F
#define MIN_VIEW_COSINE 0.05F

tn_brdf tn_brdf_of(const tn_finish *finish, float ior, tn_vec3 normal, tn_vec3 view) {
    float cosine = tn_dot(normal, view);
    if (cosine < MIN_VIEW_COSINE) /* a normal map can turn a surface away from its viewer */
        normal = tn_unit(tn_step(normal, view, MIN_VIEW_COSINE - cosine));
    float f0 = (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1));
    float metal = TN_CLAMP(finish->metal, 0.0F, 1.0F);
    float roughness = TN_CLAMP(finish->roughness, MIN_ROUGHNESS, 1.0F);
    tn_brdf brdf = {.normal = normal,
                    .view = view,
                    .diffuse = tn_scale(finish->color, 1 - metal),
                    .specular = tn_lerp(tn_v3(f0, f0, f0), finish->color, metal),
                    .dielectric_f0 = f0,
                    .alpha = roughness * roughness,
                    .view_cosine = tn_dot(normal, view)};
    float shine = tn_brightness(brdf.specular) + 0.01F +
                  (1 - roughness) * tn_fifth_power(1 - brdf.view_cosine);
    float alpha2 = brdf.alpha * brdf.alpha;
    brdf.view_root = sqrtf(alpha2 + (1 - alpha2) * brdf.view_cosine * brdf.view_cosine);
    brdf.specular_chance = shine / (shine + tn_brightness(brdf.diffuse));
    brdf.facet_density = brdf.specular_chance / (2 * (brdf.view_cosine + brdf.view_root));
    return brdf;
}

void tn_brdf_add_sheen(tn_brdf *brdf, tn_vec3 color, float roughness) {
    const float mean_albedo = 0.16F, least_roughness = 0.2F;
    float strength = fmaxf(color.x, fmaxf(color.y, color.z));
    if (!(strength > 0))
        return;
    roughness = TN_CLAMP(roughness, least_roughness, 1.0F);
    brdf->sheen = color;
    brdf->sheen_power = 1 / (roughness * roughness);
    brdf->diffuse = tn_scale(brdf->diffuse, 1 - mean_albedo * fminf(strength, 1));
    brdf->facet_density /= 2; /* the matt samples serve it, even on black cloth */
    brdf->specular_chance /= 2;
}

/* The distribution is Estevez and Kulla's (2017), and the visibility Neubelt and Pettineo's (2013).
 */
tn_vec3 tn_brdf_sheen(const tn_brdf *brdf, tn_vec3 light) {
    float cosine = TN_MAX(0.0F, tn_dot(brdf->normal, light));
    float half_cosine = tn_dot(brdf->normal, tn_unit(tn_add(light, brdf->view)));
    float fibres = (2 + brdf->sheen_power) / (2 * PI) *
                   powf(TN_MAX(0.0F, 1 - half_cosine * half_cosine), brdf->sheen_power / 2);
    float visible = 0.25F / (cosine + brdf->view_cosine - cosine * brdf->view_cosine);
    return tn_scale(brdf->sheen, fibres * visible * cosine);
}

/* Scales the part of `v` that lies across the normal. */
static tn_vec3 stretched(tn_vec3 v, tn_vec3 normal, float alpha) {
    return tn_unit(tn_step(tn_scale(v, alpha), normal, tn_dot(v, normal) * (1 - alpha)));
}

tn_vec3 tn_brdf_sample(const tn_brdf *brdf, tn_vec2 square) {
    float chance = brdf->specular_chance;
    if (square.x >= chance)
        return tn_about(brdf->normal,
                        tn_cosine_direction(tn_v2((square.x - chance) / (1 - chance), square.y)));
    tn_vec3 view = stretched(brdf->view, brdf->normal, brdf->alpha);
    float z = 1 - square.x / chance * (1 + tn_dot(view, brdf->normal));
    float radius = sqrtf(TN_MAX(0.0F, 1 - z * z)), angle = 2 * PI * square.y;
    tn_vec3 cap = tn_about(brdf->normal, tn_v3(radius * cosf(angle), radius * sinf(angle), z));
    tn_vec3 half = stretched(tn_add(cap, view), brdf->normal, brdf->alpha);
    return tn_sub(tn_scale(half, 2 * tn_dot(brdf->view, half)), brdf->view);
}
