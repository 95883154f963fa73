#include "geometry/sight.h"

#include "base/groups.h"
#include "mesh/attribute.h"

enum {
    MOST_LAYERS = 48, /* that one ray passes through */
    VIEWPOINTS = 24,
    ENOUGH_VIEWPOINTS = 2
};

/* A blended surface that is fainter than this hides nothing. */
static const float LEAST_ALPHA = 0.25F;

/* Each face on its own, a hair toward its front. Of two that lie back to back, as a sheet's often
 * do, a ray then first meets the one that faces it. */
static const tn_mesh *faces_apart(tn_arena *arena, const tn_mesh *mesh, tn_box bounds) {
    double hair = 1e-6 * (8 * tn_box_diagonal(bounds) + tn_length(tn_box_center(bounds)));
    tn_mesh apart = tn_bare_mesh(mesh);
    apart.vertex_count = mesh->corner_count;
    apart.positions = tn_new(arena, tn_vec3, mesh->corner_count);
    apart.corner_vertices = tn_sets_new(arena, mesh->corner_count);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        tn_dvec3 normal = tn_unit(tn_face_area_vector(mesh, face)),
                 middle = tn_face_center(mesh, face);
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
            tn_dvec3 corner = tn_corner_position(mesh, c); /* spread too, so that no crack opens */
            apart.positions[c] =
                tn_narrow(tn_step(corner, tn_add(normal, tn_unit(tn_sub(corner, middle))), hair));
        }
    }
    return tn_copy(arena, &apart, 1);
}

const tn_sight *tn_sight_new(tn_arena *arena, const tn_asset *asset, uint32_t level,
                             const tn_sampler *sampler) {
    const tn_mesh **meshes = tn_new(arena, const tn_mesh *, asset->parts.count);
    const tn_mesh **targets = tn_new(arena, const tn_mesh *, asset->parts.count);
    tn_box *part_bounds = tn_new(arena, tn_box, asset->parts.count), bounds = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        const tn_mesh *mesh = tn_part_mesh(&asset->parts.items[i], level);
        meshes[i] = sampler ? tn_sampled_mesh(arena, asset, mesh) : mesh;
        part_bounds[i] = tn_mesh_bounds(mesh, NULL);
        targets[i] = faces_apart(arena, mesh, part_bounds[i]);
    }
    tn_placements placed = tn_asset_placements(arena, asset);
    tn_sight sight = {asset, sampler, tn_new(arena, tn_placed_mesh, placed.count),
                      .piece_count = placed.count};
    for (uint32_t i = 0; i < placed.count; i++) {
        const tn_placement *at = &placed.items[i];
        sight.pieces[i] = (tn_placed_mesh){meshes[at->part], at->world};
        if (!tn_box_is_empty(part_bounds[at->part]))
            bounds = tn_box_union(bounds, tn_transform_box(&at->world, part_bounds[at->part]));
    }
    sight.center = tn_box_center(bounds);
    sight.radius = tn_box_diagonal(bounds) / 2;
    tn_placed_mesh *centered = tn_copy(arena, sight.pieces, placed.count);
    for (uint32_t i = 0; i < placed.count; i++) {
        centered[i].mesh = targets[placed.items[i].part];
        centered[i].placement.origin = tn_sub(centered[i].placement.origin, sight.center);
    }
    sight.scene = tn_scene_of(arena, centered, placed.count);
    return tn_copy(arena, &sight, 1);
}

const tn_sampler *tn_sampler_of_slots(tn_arena *arena, const tn_asset *asset, unsigned slots) {
    tn_asset *fork = tn_asset_fork(arena, asset);
    for (uint32_t i = 0; i < fork->materials.count; i++) {
        tn_material *material = &fork->materials.items[i];
        unsigned read = slots | (material->alpha_mode == TN_ALPHA_OPAQUE ? 0 : 1U << TN_SLOT_COLOR);
        for (int slot = 0; slot < TN_SLOT_COUNT; slot++)
            if (!(read >> slot & 1))
                material->slots[slot].texture = TN_NONE;
    }
    return tn_sampler_new(arena, fork);
}

static tn_dvec3 front_of(const tn_sighting *seen) {
    const tn_mesh_point *at = &seen->point;
    return tn_transform_normal(seen->placement,
                               tn_area_vector(tn_corner_position(at->mesh, at->corners[0]),
                                              tn_corner_position(at->mesh, at->corners[1]),
                                              tn_corner_position(at->mesh, at->corners[2])));
}

static bool is_drawn(const tn_sight *sight, const tn_sighting *seen) {
    uint32_t material = tn_face_value(seen->point.mesh->face_materials, seen->point.face);
    if (seen->from_behind &&
        (material == TN_NONE || !sight->asset->materials.items[material].double_sided))
        return false;
    return !sight->sampler || tn_alpha_at(sight->sampler, &seen->point) >= LEAST_ALPHA;
}

tn_sighting tn_sight_cast(const tn_sight *sight, tn_dvec3 from, tn_dvec3 way, double reach) {
    double gone = 0, hair = 2e-6 * sight->radius;
    from = tn_sub(from, sight->center);
    for (int layer = 0; layer < MOST_LAYERS && gone < reach; layer++) {
        tn_ray ray = {tn_narrow(tn_step(from, way, gone)), tn_narrow(way), (float)(reach - gone)};
        tn_hit hit = tn_cast(sight->scene, &ray);
        if (hit.triangle == TN_NONE)
            break;
        const tn_triangles *triangles = tn_scene_triangles(sight->scene, hit.piece);
        const tn_placed_mesh *piece = &sight->pieces[hit.piece];
        tn_sighting seen = {.placement = &piece->placement,
                            .point = {piece->mesh, triangles->corners + 3 * (size_t)hit.triangle,
                                      triangles->faces[hit.triangle], hit.weights, 0},
                            .distance = gone + hit.distance};
        seen.from_behind = tn_dot(front_of(&seen), way) > 0;
        if (is_drawn(sight, &seen))
            return seen;
        gone = seen.distance + hair;
    }
    return (tn_sighting){0};
}

tn_sighting tn_sight_through(const tn_sight *sight, tn_dvec3 point, tn_dvec3 way) {
    double back = tn_dot(tn_sub(point, sight->center), way) + 1.01 * sight->radius;
    tn_sighting seen = tn_sight_cast(sight, tn_step(point, way, -back), way, 2.02 * sight->radius);
    seen.distance -= back;
    return seen;
}

tn_dvec3 tn_sighted_face(const tn_sighting *seen) {
    return tn_scale(front_of(seen), seen->from_behind ? -1 : 1);
}

tn_dvec3 tn_sighted_normal(const tn_sight *sight, const tn_sighting *seen) {
    tn_dvec3 local = tn_widen(tn_normal_at(sight->sampler, &seen->point));
    return tn_scale(tn_transform_normal(seen->placement, local), seen->from_behind ? -1 : 1);
}

bool tn_sight_shows(const tn_sight *sight, tn_dvec3 point) {
    int views = 0;
    for (uint32_t i = 0; i < VIEWPOINTS && views < ENOUGH_VIEWPOINTS; i++) {
        /* In steps of 7, so that the first few come from all sides. */
        tn_dvec3 way = tn_spiral_direction(i * 7 % VIEWPOINTS, VIEWPOINTS, -1, 0.3);
        tn_sighting seen = tn_sight_through(sight, point, way);
        views += seen.placement && fabs(seen.distance) < 1e-3 * sight->radius;
    }
    return views == ENOUGH_VIEWPOINTS;
}
