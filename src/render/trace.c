/* Path tracing (Kajiya 1986), with lamps and the BRDF both sampled and weighted after the power
 * heuristic (Veach and Guibas 1995). */
#include "render/trace.h"

#include "render/brdf.h"
#include "render/floor.h"
#include "render/skin.h"
#include "spatial/hemisphere.h"

#define MATT_DENSITY 0.6F  /* above any that a matt surface has */
#define SHADED_FLOOR 0.15F /* of its full light */
/* Rare bright paths are cut to this, or they would show as specks. */
#define BRIGHTEST_BOUNCE 4.0F

enum {
    MOST_PANES = 8 /* of glass, that a camera ray goes through */
};

/* A point on a path. */
typedef struct vertex {
    tn_brdf brdf;
    tn_vec3 emission;
    tn_vec3 start; /* for rays that leave it */
} vertex;

/* On smooth shading, rays leave from the curved surface that the normals imply, so that facets do
 * not shadow themselves (Hanika 2021). */
static tn_vec3 start_of(const tn_landing *landing, tn_vec3 face_normal, float least) {
    const tn_mesh_point *point = &landing->point;
    float weights[] = {1 - point->weights.x - point->weights.y, point->weights.x, point->weights.y};
    float side = copysignf(1, tn_dot(face_normal, landing->face_normal)), rise = 0;
    for (int k = 0; k < 3; k++) {
        tn_dvec3 own = tn_widen(point->mesh->normals[point->corners[k]]);
        tn_vec3 normal = tn_unit(tn_narrow(tn_transform_vector(landing->placement, own)));
        float below = side * tn_dot(tn_sub(landing->corners[k], landing->position), normal);
        rise += weights[k] * TN_MAX(0.0F, below);
    }
    return tn_lifted(landing->position, face_normal, least + TN_MIN(0.5F * rise, 300 * least));
}

static float side_of(const tn_landing *landing, tn_vec3 sight) {
    return tn_dot(landing->face_normal, sight) > 0 ? -1 : 1;
}

static vertex vertex_at(const tn_landing *landing, const tn_look *look, tn_vec3 sight,
                        float pixel) {
    float side = side_of(landing, sight);
    vertex at = {
        tn_brdf_of(&look->finish, look->ior, tn_scale(look->normal, side), tn_scale(sight, -1)),
        look->finish.emission,
        start_of(landing, tn_scale(landing->face_normal, side), 0.02F * pixel)};
    at.brdf.diffuse = tn_scale(at.brdf.diffuse, 1 - look->coating.transmission);
    at.brdf.specular = tn_step(at.brdf.specular, look->coating.dulling,
                               -at.brdf.dielectric_f0 * (1 - look->finish.metal));
    tn_brdf_add_sheen(&at.brdf, look->coating.sheen, look->coating.sheen_roughness);
    return at;
}

/* The share of a lamp's light that is left to rays which the BRDF picks with this density. Only a
 * tight highlight gains from them; on a matt surface their rare hits would be specks. */
static float glint_weight(const tn_lamp *lamp, float density) {
    if (density <= MATT_DENSITY)
        return 0;
    float ratio = (density - MATT_DENSITY) / tn_lamp_density(lamp);
    return ratio * ratio / (1 + ratio * ratio);
}

static tn_vec2 disc_point(tn_vec2 square) {
    tn_vec3 direction = tn_cosine_direction(square);
    return tn_v2(direction.x, direction.y);
}

static tn_vec3 capped(tn_vec3 light) {
    float brightness = tn_brightness(light);
    return brightness > BRIGHTEST_BOUNCE ? tn_scale(light, BRIGHTEST_BOUNCE / brightness) : light;
}

/* Lights a vertex from every lamp, but traces one shadow ray for each of `rays` picks, which go by
 * brightness. Adds the light without shadows to `unshadowed`. */
static tn_vec3 lamp_light(const tn_shot *shot, const vertex *at, uint32_t rays,
                          tn_sequence *sequence, tn_vec3 *unshadowed) {
    const tn_rig *rig = &shot->rig;
    tn_vec2 disc = disc_point(tn_next_pair(sequence)), chances = tn_next_pair(sequence);
    tn_vec3 ways[TN_MAX_LAMPS], lights[TN_MAX_LAMPS], sum = {0}, all = {0};
    for (uint32_t i = 0; i < rig->lamp_count; i++)
        ways[i] = tn_lamp_direction(&rig->lamps[i], disc);
    for (uint32_t i = 0; i < rig->lamp_count; i++) {
        float density;
        tn_vec3 light =
            tn_mul(tn_brdf_reflect(&at->brdf, ways[i], &density), rig->lamps[i].irradiance);
        lights[i] = tn_scale(light, 1 - glint_weight(&rig->lamps[i], density));
        all = tn_add(all, lights[i]);
    }
    *unshadowed = tn_add(*unshadowed, all);
    float total = tn_brightness(all);
    float step = total / (float)rays, next_pick = chances.x * step, reached = 0;
    for (uint32_t i = 0; i < rig->lamp_count && total > 0; i++) {
        float brightness = tn_brightness(lights[i]), picks = 0;
        reached += brightness;
        while (next_pick < reached && picks < (float)rays) {
            next_pick += step;
            picks++;
        }
        if (picks > 0 && brightness > 0 &&
            !tn_model_blocks(shot->model, &(tn_ray){at->start, ways[i], INFINITY}, chances.y))
            sum = tn_step(sum, lights[i], picks * step / brightness);
    }
    return sum;
}

/* What a ray sees that meets nothing. The BRDF chose it with this density. */
static tn_vec3 far_light(const tn_rig *rig, tn_vec3 way, float density) {
    tn_vec3 light = tn_sky(rig, way);
    for (uint32_t i = 0; i < rig->lamp_count; i++) {
        const tn_lamp *lamp = &rig->lamps[i];
        if (1 - tn_dot(way, lamp->toward) < lamp->spread)
            light = tn_step(light, lamp->irradiance,
                            tn_lamp_density(lamp) * glint_weight(lamp, density));
    }
    return light;
}

static tn_vec3 escaped_light(const tn_shot *shot, const tn_ray *ray, float density,
                             tn_sequence *sequence) {
    tn_vec3 light = far_light(&shot->rig, ray->direction, density), point;
    if (!tn_floor_point(shot, ray, &point))
        return light;
    return tn_scale(light, tn_floor_is_lit(shot, point, sequence) ? 1 : SHADED_FLOOR);
}

/* The BRDF's pick of a way on from a vertex, and the share of the light from there that it passes.
 */
typedef struct bounce {
    tn_ray ray;
    tn_vec3 weight;
    float density;
} bounce;

static bounce bounce_from(const vertex *at, tn_sequence *sequence) {
    bounce next = {.ray = {at->start, tn_brdf_sample(&at->brdf, tn_next_pair(sequence)), INFINITY}};
    tn_vec3 reflected = tn_brdf_reflect(&at->brdf, next.ray.direction, &next.density);
    next.weight = tn_scale(reflected, next.density > 0 ? 1 / next.density : 0);
    return next;
}

/* The light that comes back along the first bounce, with its weight. */
static tn_vec3 bounced_light(const tn_shot *shot, bounce next, float pixel, tn_sequence *sequence) {
    tn_vec3 carried = {1, 1, 1}, sum = {0}, ignored = {0};
    for (uint32_t count = 0; count < shot->rig.bounces; count++) {
        carried = tn_mul(carried, next.weight);
        tn_vec2 chances = tn_next_pair(sequence);
        float strength = fmaxf(carried.x, fmaxf(carried.y, carried.z));
        float survival = count == 0 && strength > 0 ? 1 : TN_MIN(3 * strength, 1.0F);
        if (!(chances.y < survival))
            break;
        carried = tn_scale(carried, 1 / survival);
        tn_landing landing;
        if (!tn_model_cast(shot->model, next.ray, chances.x, TN_RAY_BOUNCE, &landing)) {
            tn_vec3 light = tn_mul(carried, escaped_light(shot, &next.ray, next.density, sequence));
            return tn_add(sum, count ? capped(light) : light);
        }
        tn_look look = tn_look_at(shot, &landing, next.ray.direction, 8 * pixel, false);
        vertex at = vertex_at(&landing, &look, next.ray.direction, pixel);
        tn_vec3 light = tn_add(at.emission, lamp_light(shot, &at, 1, sequence, &ignored));
        sum = tn_add(sum, capped(tn_mul(carried, light)));
        next = bounce_from(&at, sequence);
    }
    return sum;
}

/* Adds to the path the light that a vertex sends toward the camera, of which `share` gets there. */
static void add_light(const tn_shot *shot, const vertex *at, tn_vec3 share, float pixel,
                      tn_sequence *sequence, tn_path *path) {
    tn_vec3 unshadowed = {0}, reflected = lamp_light(shot, at, 2, sequence, &unshadowed);
    if (shot->rig.bounces) {
        bounce next = bounce_from(at, sequence);
        tn_vec3 open = far_light(&shot->rig, next.ray.direction, next.density);
        unshadowed = tn_add(unshadowed, tn_mul(next.weight, open));
        reflected = tn_add(reflected, bounced_light(shot, next, pixel, sequence));
    }
    path->emitted = tn_add(path->emitted, tn_mul(share, at->emission));
    path->unshadowed = tn_add(path->unshadowed, tn_mul(share, unshadowed));
    path->reflected =
        tn_add(path->reflected, tn_mul(share, shot->rig.bounces ? reflected : unshadowed));
}

/* A clear coat is a black dielectric over the surface. Returns the share that it lets through. */
static float add_clearcoat(const tn_shot *shot, const tn_landing *landing, const tn_look *under,
                           tn_vec3 sight, tn_vec3 share, float pixel, tn_sequence *sequence,
                           tn_path *path) {
    tn_look coat = {
        {.roughness = under->coating.clearcoat_roughness}, under->smooth_normal, .ior = 1.5F};
    vertex at = vertex_at(landing, &coat, sight, pixel);
    add_light(shot, &at, tn_scale(share, under->coating.clearcoat), pixel, sequence, path);
    return 1 - under->coating.clearcoat * tn_fresnel(&at.brdf);
}

/* The share of the light from behind that glass passes: tinted at its surface, and by its depth. */
static tn_vec3 transmittance(const tn_shot *shot, const tn_landing *landing, const tn_look *look,
                             const tn_brdf *brdf) {
    const tn_layers *layers = &tn_material_at(shot->model->sampler, &landing->point)->layers;
    float depth =
        look->coating.thickness * (float)tn_mean_scale(landing->placement) / layers->attenuation_m;
    tn_vec3 left = layers->attenuation_color;
    left = depth > 0 ? tn_v3(powf(left.x, depth), powf(left.y, depth), powf(left.z, depth))
                     : tn_v3(1, 1, 1);
    return tn_scale(tn_mul(look->finish.color, left),
                    look->coating.transmission * (1 - look->finish.metal) * (1 - tn_fresnel(brdf)));
}

/* As in an engine, a solid bends the view once: the more, the more of the prop's size that its
 * thickness is. Roughness scatters the view. */
static tn_vec3 refracted(const tn_look *look, const tn_brdf *brdf, float solidity, tn_vec2 square) {
    float ratio = 1 / (1 + (TN_MAX(look->ior, 1.0F) - 1) * solidity), cosine = brdf->view_cosine;
    float inside = sqrtf(TN_MAX(0.0F, 1 - ratio * ratio * (1 - cosine * cosine)));
    tn_vec3 way =
        tn_unit(tn_step(tn_scale(brdf->view, -ratio), brdf->normal, ratio * cosine - inside));
    tn_vec2 aside = tn_scale(disc_point(square), brdf->alpha);
    return tn_unit(tn_about(way, tn_v3(aside.x, aside.y, 1)));
}

/* Lights the surface that a ray has met, and turns the ray to go on through it. Returns the share
 * of what lies behind that reaches the camera. */
static tn_vec3 add_surface(const tn_shot *shot, tn_landing *landing, tn_ray *ray, tn_vec3 share,
                           tn_sequence *sequence, tn_path *path) {
    float pixel = tn_pixel_width(&shot->camera, path->distance);
    tn_look look = tn_look_at(shot, landing, ray->direction, pixel, true);
    if (look.coating.clearcoat > 0)
        share = tn_scale(share, add_clearcoat(shot, landing, &look, ray->direction, share, pixel,
                                              sequence, path));
    vertex at = vertex_at(landing, &look, ray->direction, pixel);
    add_light(shot, &at, share, pixel, sequence, path);
    if (look.coating.transmission == 0)
        return tn_v3(0, 0, 0);
    *ray = tn_ray_beyond(*ray, landing);
    double solidity = 4 * look.coating.thickness * tn_mean_scale(landing->placement) /
                      tn_box_diagonal(shot->model->bounds);
    ray->direction =
        refracted(&look, &at.brdf, (float)TN_CLAMP(solidity, 0, 1), tn_next_pair(sequence));
    return tn_mul(share, transmittance(shot, landing, &look, &at.brdf));
}

tn_path tn_trace(const tn_shot *shot, const tn_ray *ray, tn_sequence *sequence) {
    tn_landing landing;
    tn_ray sight = *ray;
    float chance = shot->model->see_through ? tn_next_pair(sequence).x : 0;
    if (!tn_model_cast(shot->model, sight, chance, TN_RAY_CAMERA, &landing))
        return (tn_path){.distance = INFINITY};
    tn_path path = {.distance = landing.distance,
                    .normal = tn_scale(landing.face_normal, side_of(&landing, sight.direction))};
    tn_vec3 share = add_surface(shot, &landing, &sight, tn_v3(1, 1, 1), sequence, &path);
    for (int pane = 1; pane <= MOST_PANES && tn_brightness(share) > 0; pane++) {
        if (!tn_model_cast(shot->model, sight, chance, TN_RAY_CAMERA, &landing)) {
            path.backdrop = share;
            break;
        }
        share = add_surface(shot, &landing, &sight, share, sequence, &path);
    }
    if (!tn_finite(
            tn_add(tn_add(path.emitted, path.backdrop), tn_add(path.reflected, path.unshadowed))))
        return (tn_path){path.distance, .normal = path.normal};
    return path;
}
