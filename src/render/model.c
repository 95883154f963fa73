#include "render/model.h"

#include "mesh/topology.h"
#include "render/brdf.h"
#include "render/render.h"

enum {
    MAX_LAYERS = 64 /* that one ray passes through */
};

#define FLOOR_SKIN 1e-5 /* of the diagonal: a face on the floor is not lost to rounding */

static void add_piece(tn_arena *arena, tn_model *model, const tn_mesh *mesh, tn_transform world) {
    world.origin = tn_sub(world.origin, model->center);
    tn_push(arena, &model->pieces, (tn_placed_mesh){mesh, world});
}

/* Whether some shell has a negative volume about its own middle, as a room or a mistake has. */
static bool faces_inward(tn_arena *arena, const tn_mesh *mesh) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_groups shells = tn_find_shells(scratch, mesh).faces;
    bool found = false;
    for (uint32_t shell = 0; shell < shells.count && !found; shell++) {
        tn_dvec3 middle = {0}, net_area = {0};
        double volume = 0, area = 0;
        for (uint32_t i = shells.starts[shell]; i < shells.starts[shell + 1]; i++) {
            tn_dvec3 across = tn_face_area_vector(mesh, shells.items[i]),
                     center = tn_face_center(mesh, shells.items[i]);
            middle = tn_step(middle, center, tn_length(across));
            net_area = tn_add(net_area, across);
            volume += tn_dot(across, center);
            area += tn_length(across);
        }
        found = volume - tn_dot(net_area, middle) / area < -0.01 * pow(area, 1.5);
    }
    tn_arena_free(scratch);
    return found;
}

tn_model tn_model_of(tn_arena *arena, const tn_asset *asset, uint32_t level, const tn_model *like) {
    tn_box bounds = tn_asset_bounds(asset);
    tn_model model = {.sampler = like ? like->sampler : tn_sampler_new(arena, asset),
                      .center = like ? like->center : tn_box_center(bounds)};
    model.bounds = (tn_box){tn_sub(bounds.low, model.center), tn_sub(bounds.high, model.center)};
    if (like) {
        model.bounds = like->bounds;
        model.buried = like->buried;
    }
    for (uint32_t i = 0; i < asset->materials.count; i++)
        model.see_through |= asset->materials.items[i].alpha_mode != TN_ALPHA_OPAQUE ||
                             asset->materials.items[i].layers.transmission > 0;
    const tn_mesh **meshes = tn_new(arena, const tn_mesh *, asset->parts.count);
    for (uint32_t part = 0; part < asset->parts.count; part++) {
        meshes[part] =
            tn_sampled_mesh(arena, asset, tn_part_mesh(&asset->parts.items[part], level));
        model.faces_inward = model.faces_inward || faces_inward(arena, meshes[part]);
    }
    tn_placements placed = tn_asset_placements(arena, asset);
    for (uint32_t i = 0; i < placed.count; i++)
        if (meshes[placed.items[i].part]->face_count)
            add_piece(arena, &model, meshes[placed.items[i].part], placed.items[i].world);
    model.scene = tn_scene_of(arena, model.pieces.items, model.pieces.count);
    return model;
}

tn_model tn_model_beside(tn_arena *arena, const tn_mesh *mesh, const tn_model *like) {
    tn_model model = {.center = like->center};
    add_piece(arena, &model, mesh, TN_IDENTITY);
    model.scene = tn_scene_of(arena, model.pieces.items, 1);
    return model;
}

const tn_drawable *tn_drawable_new(tn_arena *arena, const tn_asset *asset, tn_error *error) {
    double size = tn_box_diagonal(tn_asset_bounds(asset));
    if (!tn_asset_triangles(asset, 0) || size == 0) {
        tn_error_set(error, TN_ERROR_INPUT, "nothing to draw: '%s' has no faces with area",
                     asset->name);
        return NULL;
    }
    if (!(size >= 1e-7 && size <= 1e8)) {
        tn_error_set(error, TN_ERROR_INPUT, "'%s' is %g m across, which cannot be drawn",
                     asset->name, size);
        return NULL;
    }
    tn_drawable drawable = {asset, tn_model_of(arena, asset, 0, NULL)};
    return tn_copy(arena, &drawable, 1);
}

uint32_t tn_shown_corner(const tn_model *model, const tn_placed_mesh *piece, uint32_t face,
                         uint32_t corner, tn_dvec3 points[2]) {
    const tn_mesh *mesh = piece->mesh;
    tn_dvec3 at = tn_transform_point(&piece->placement, tn_corner_position(mesh, corner));
    points[0] = at;
    if (!model->buried)
        return 1;
    tn_dvec3 next = tn_transform_point(
        &piece->placement, tn_corner_position(mesh, tn_next_corner(mesh, face, corner)));
    double floor = model->bounds.low.z;
    uint32_t count = at.z >= floor;
    if ((at.z < floor) != (next.z < floor))
        points[count++] = tn_lerp(at, next, (floor - at.z) / (next.z - at.z));
    return count;
}

static tn_box shown_bounds(const tn_model *model, const tn_placed_mesh *piece) {
    const tn_mesh *mesh = piece->mesh;
    tn_box bounds = TN_EMPTY_BOX;
    tn_dvec3 points[2];
    for (uint32_t face = 0; face < mesh->face_count; face++)
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++)
            for (uint32_t k = tn_shown_corner(model, piece, face, c, points); k-- > 0;)
                bounds = tn_finite(points[k]) ? tn_box_with(bounds, points[k]) : bounds;
    return bounds;
}

const tn_drawable *tn_drawable_on_floor(tn_arena *arena, const tn_drawable *drawable,
                                        double floor_z) {
    tn_drawable *floored = tn_copy(arena, drawable, 1);
    tn_model *model = &floored->model;
    double floor = floor_z - model->center.z;
    model->buried = floor - model->bounds.low.z > FLOOR_SKIN * tn_box_diagonal(model->bounds);
    model->bounds.low.z = model->buried ? floor : fmin(floor, model->bounds.low.z);
    if (!model->buried)
        return floored;
    tn_box shown = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < model->pieces.count; i++)
        shown = tn_box_union(shown, shown_bounds(model, &model->pieces.items[i]));
    model->bounds = shown;
    model->bounds.low.z = floor;
    return tn_box_diagonal(shown) > 0 ? floored : drawable;
}

bool tn_is_buried(const tn_model *model, double z) {
    return model->buried && z < model->bounds.low.z - FLOOR_SKIN * tn_box_diagonal(model->bounds);
}

tn_landing tn_landing_of(const tn_model *model, const tn_hit *hit) {
    const tn_placed_mesh *piece = &model->pieces.items[hit->piece];
    const tn_triangles *triangles = tn_scene_triangles(model->scene, hit->piece);
    tn_landing landing = {.point = {piece->mesh, triangles->corners + 3 * (size_t)hit->triangle,
                                    triangles->faces[hit->triangle], hit->weights, 0},
                          .placement = &piece->placement,
                          .distance = hit->distance};
    tn_dvec3 at[3];
    for (int k = 0; k < 3; k++) {
        at[k] = tn_transform_point(landing.placement,
                                   tn_corner_position(piece->mesh, landing.point.corners[k]));
        landing.corners[k] = tn_narrow(at[k]);
    }
    landing.position = tn_narrow(tn_blend(at[0], at[1], at[2], hit->weights));
    tn_dvec3 across = tn_area_vector(at[0], at[1], at[2]);
    landing.face_normal =
        tn_narrow(tn_scale(tn_unit(across), copysign(1, tn_determinant(landing.placement))));
    return landing;
}

float tn_edge_distance(const tn_landing *landing, int corner, tn_vec3 sight) {
    tn_vec3 from = landing->corners[(corner + 1) % 3], to = landing->corners[(corner + 2) % 3];
    return fabsf(
        tn_dot(tn_sub(landing->position, from), tn_unit(tn_cross(tn_sub(to, from), sight))));
}

static bool is_culled(const tn_model *model, const tn_landing *landing, tn_vec3 way,
                      tn_ray_kind kind) {
    bool from_behind = tn_dot(landing->face_normal, way) > 0;
    bool shows_back = kind == TN_RAY_CAMERA
                          ? from_behind
                          : kind == TN_RAY_SHADOW && model->faces_inward && !from_behind;
    return shows_back && !tn_material_at(model->sampler, &landing->point)->double_sided;
}

static float opacity_at(const tn_model *model, const tn_mesh_point *point, tn_ray_kind kind) {
    const float clearest = 0.85F; /* even clear glass has some shadow */
    float alpha = model->see_through ? tn_alpha_at(model->sampler, point) : 1;
    if (kind == TN_RAY_CAMERA || !model->see_through ||
        tn_material_at(model->sampler, point)->layers.transmission == 0)
        return alpha;
    tn_finish finish = tn_finish_at(model->sampler, point);
    return alpha * (1 - clearest * tn_coating_at(model->sampler, point).transmission *
                            (1 - finish.metal) * tn_brightness(finish.color));
}

static float step_past(const tn_landing *landing) {
    return landing->distance + 4e-6F * (landing->distance + tn_length(landing->position));
}

tn_ray tn_ray_beyond(tn_ray ray, const tn_landing *landing) {
    float step = step_past(landing);
    return (tn_ray){tn_step(ray.origin, ray.direction, step), ray.direction, ray.reach - step};
}

bool tn_model_cast(const tn_model *model, tn_ray ray, float chance, tn_ray_kind kind,
                   tn_landing *landing) {
    float gone = 0;
    for (int layer = 0; layer < MAX_LAYERS; layer++) {
        tn_hit hit = tn_cast(model->scene, &ray);
        if (hit.triangle == TN_NONE)
            return false;
        *landing = tn_landing_of(model, &hit);
        float alpha = tn_is_buried(model, landing->position.z) ||
                              is_culled(model, landing, ray.direction, kind)
                          ? 0
                          : opacity_at(model, &landing->point, kind);
        if (chance < alpha) {
            landing->distance += gone;
            return true;
        }
        chance = (chance - alpha) / (1 - alpha);
        gone += step_past(landing);
        ray = tn_ray_beyond(ray, landing);
    }
    return false;
}

bool tn_model_blocks(const tn_model *model, const tn_ray *ray, float chance) {
    tn_landing landing;
    return model->see_through || model->faces_inward
               ? tn_model_cast(model, *ray, chance, TN_RAY_SHADOW, &landing)
               : tn_blocked(model->scene, ray);
}
