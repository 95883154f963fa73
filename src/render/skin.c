#include "render/skin.h"

enum {
    CHECKS = 64, /* across the UV square */
    CHECKS_TO_A_HUE = 8
};

#define HALF_LINE_PX 0.45F
#define WIDEST_LINE 0.12F /* of its triangle, so that a dense mesh does not turn black */

static const tn_finish clay = {.color = {0.34F, 0.32F, 0.3F}, .alpha = 1, .roughness = 0.6F};

/* The sides of a triangle that only split its face are not edges. */
static bool on_edge(const tn_landing *landing, tn_vec3 sight, float half_width,
                    const bool *creases) {
    const tn_mesh_point *point = &landing->point;
    float weights[] = {1 - point->weights.x - point->weights.y, point->weights.x, point->weights.y};
    for (int k = 0; k < 3; k++) {
        uint32_t from = point->corners[(k + 1) % 3], to = point->corners[(k + 2) % 3];
        if (tn_next_corner(point->mesh, point->face, from) == to && (!creases || creases[from]) &&
            tn_edge_distance(landing, k, sight) < half_width &&
            (creases || weights[k] < WIDEST_LINE))
            return true;
    }
    return false;
}

/* Magenta where there are no UVs. */
static tn_vec3 checker_color(const tn_mesh_point *point) {
    static const tn_vec3 hues[] = {
        {0.62F, 0.62F, 0.62F}, {0.7F, 0.36F, 0.1F}, {0.14F, 0.42F, 0.66F}, {0.28F, 0.56F, 0.2F}};
    const tn_vec2 *uvs = point->mesh->uvs[0];
    if (!uvs)
        return tn_v3(0.7F, 0.02F, 0.5F);
    tn_vec2 uv = tn_blend(uvs[point->corners[0]], uvs[point->corners[1]], uvs[point->corners[2]],
                          point->weights);
    if (!tn_finite(uv))
        return tn_v3(0.7F, 0.02F, 0.5F);
    uint32_t x = (uint32_t)((uv.x - floorf(uv.x)) * CHECKS),
             y = (uint32_t)((uv.y - floorf(uv.y)) * CHECKS);
    return tn_scale(hues[x / CHECKS_TO_A_HUE % 2 + y / CHECKS_TO_A_HUE % 2 * 2],
                    (x + y) % 2 ? 0.18F : 0.85F);
}

static tn_vec3 smooth_normal(const tn_mesh_point *point) {
    const tn_vec3 *normals = point->mesh->normals;
    return tn_blend(normals[point->corners[0]], normals[point->corners[1]],
                    normals[point->corners[2]], point->weights);
}

static tn_vec3 placed_normal(const tn_landing *landing, tn_vec3 own) {
    tn_vec3 normal = tn_narrow(tn_transform_normal(landing->placement, tn_widen(own)));
    return tn_length2(normal) > 0.5F ? normal : landing->face_normal;
}

tn_look tn_look_at(const tn_shot *shot, tn_landing *landing, tn_vec3 sight, float width,
                   bool direct) {
    const tn_sampler *sampler = shot->model->sampler;
    tn_mesh_point *point = &landing->point;
    point->footprint = 0.7F * width / (float)tn_length(landing->placement->x);
    tn_look look = {.finish = clay, .ior = 1.5F};
    bool own = shot->skin == TN_SKIN_OWN;
    if (own) {
        const tn_material *material = tn_material_at(sampler, point);
        look.finish = tn_finish_at(sampler, point);
        look.ior = material->ior;
        look.coating = direct && !material->unlit ? tn_coating_at(sampler, point) : (tn_coating){0};
        if (material->unlit)
            look.finish = (tn_finish){.emission = look.finish.color, .roughness = 1, .metal = 1};
    } else if (shot->skin == TN_SKIN_CHECKER) {
        look.finish.color = checker_color(point);
    }
    bool mapped = direct && (own || shot->skin == TN_SKIN_CLAY);
    look.normal =
        placed_normal(landing, mapped ? tn_normal_at(sampler, point) : smooth_normal(point));
    if (look.coating.clearcoat > 0)
        look.smooth_normal = placed_normal(landing, smooth_normal(point));
    if (direct && shot->skin == TN_SKIN_WIRE && on_edge(landing, sight, HALF_LINE_PX * width, NULL))
        look.finish = (tn_finish){.color = {0.01F, 0.015F, 0.03F}, .roughness = 1};
    return look;
}

tn_vec4 tn_overlay_at(const tn_shot *shot, const tn_ray *ray, float prop_distance) {
    const tn_overlay *overlay = shot->overlay;
    tn_hit hit = tn_cast(overlay->model.scene, ray);
    if (hit.triangle == TN_NONE)
        return tn_v4(0, 0, 0, 0);
    tn_landing landing = tn_landing_of(&overlay->model, &hit);
    float width = tn_pixel_width(&shot->camera, hit.distance);
    bool hidden = hit.distance > prop_distance + 2 * width;
    bool lined =
        !hidden && on_edge(&landing, ray->direction, 2 * HALF_LINE_PX * width, overlay->creases);
    float opacity = lined ? 1 : hidden ? overlay->hidden_opacity : overlay->opacity;
    float light = lined ? 1 : 0.35F + 0.5F * fabsf(tn_dot(landing.face_normal, ray->direction));
    tn_vec3 color = tn_scale(overlay->color, light * opacity);
    return tn_v4(color.x, color.y, color.z, opacity);
}
