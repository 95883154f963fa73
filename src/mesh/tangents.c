/* Mikkelsen 2008, "Simulation of Wrinkled Surfaces Revisited", the basis of MikkTSpace.
 *
 * A wedge is one corner of one triangle. Wedges with the same position, normal and UV share a
 * tangent if edges connect them round that point and their UVs wind the same way. The tangent is
 * the mean of their triangles' directions of rising u, weighted by angle. */
#include "mesh/tangents.h"

#include "base/groups.h"
#include "base/map.h"
#include "base/random.h"
#include "mesh/triangulate.h"

#include <float.h>

typedef struct wedges {
    const tn_mesh *mesh;
    const uint32_t *corners; /* each wedge's corner of the mesh */
    uint32_t count;
    uint32_t *points; /* for each corner of the mesh: one label for equal corners */
    uint32_t point_count;
    tn_vec4
        *slopes; /* for each triangle: the way u rises, and w as a tangent's; 0 if it has none */
} wedges;

static uint64_t float_pair_bits(float a, float b) {
    uint64_t bits;
    memcpy(&bits, (float[]){a + 0.0F, b + 0.0F}, sizeof bits); /* adding 0 turns -0 into 0 */
    return bits;
}

static void label_points(tn_arena *arena, wedges *all, const tn_vec2 *uvs) {
    const tn_mesh *mesh = all->mesh;
    tn_map seen = tn_map_new(arena, mesh->vertex_count * (size_t)2);
    all->points = tn_new(arena, uint32_t, mesh->corner_count);
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        tn_vec3 at = mesh->positions[mesh->corner_vertices[corner]], normal = mesh->normals[corner];
        uint64_t key = tn_hash(float_pair_bits(at.x, at.y));
        key = tn_hash(key + float_pair_bits(at.z, normal.x));
        key = tn_hash(key + float_pair_bits(normal.y, normal.z));
        uint32_t *label = tn_map_slot(&seen, key + float_pair_bits(uvs[corner].x, uvs[corner].y));
        if (*label == TN_NONE)
            *label = all->point_count++;
        all->points[corner] = *label;
    }
}

static bool is_collapsed(const tn_mesh *mesh, const uint32_t *corners) {
    tn_dvec3 a = tn_corner_position(mesh, corners[0]), b = tn_corner_position(mesh, corners[1]),
             c = tn_corner_position(mesh, corners[2]);
    return tn_same(a, b) || tn_same(b, c) || tn_same(c, a);
}

static tn_vec4 triangle_slope(const tn_mesh *mesh, const tn_vec2 *uvs, const uint32_t *corners) {
    tn_dvec3 first = tn_corner_position(mesh, corners[0]);
    tn_dvec3 a = tn_sub(tn_corner_position(mesh, corners[1]), first);
    tn_dvec3 b = tn_sub(tn_corner_position(mesh, corners[2]), first);
    tn_dvec2 s = tn_widen2(tn_sub(uvs[corners[1]], uvs[corners[0]]));
    tn_dvec2 t = tn_widen2(tn_sub(uvs[corners[2]], uvs[corners[0]]));
    double area = tn_cross(s, t);
    tn_dvec3 rise = tn_step(tn_scale(a, t.y), b, -s.y);
    if (is_collapsed(mesh, corners) || !(fabs(area) > FLT_MIN) || !tn_finite(rise) ||
        tn_length2(rise) == 0)
        return tn_v4(0, 0, 0, 0);
    tn_vec3 way = tn_narrow(tn_scale(rise, copysign(1, area) / tn_length(rise)));
    return tn_v4(way.x, way.y, way.z, area > 0 ? -1 : 1); /* v runs down the image */
}

/* A triangle with no UV area has no slope, but still joins the fans on either side of it. It winds
 * as a triangle that it touches does. */
static void wind_flat_triangles(tn_arena *arena, const wedges *all) {
    float *signs = tn_new(arena, float, all->point_count);
    for (uint32_t wedge = all->count; wedge-- > 0;)
        if (all->slopes[wedge / 3].w != 0)
            signs[all->points[all->corners[wedge]]] = all->slopes[wedge / 3].w;
    for (uint32_t wedge = 0; wedge < all->count; wedge++)
        if (all->slopes[wedge / 3].w == 0 && !is_collapsed(all->mesh, all->corners + wedge / 3 * 3))
            all->slopes[wedge / 3].w = signs[all->points[all->corners[wedge]]];
}

static uint32_t turned(uint32_t wedge, uint32_t steps) {
    return wedge - wedge % 3 + (wedge + steps) % 3;
}

/* Names the edge from a wedge to the one `steps` further round, among wedges at one point. */
static size_t spoke(const wedges *all, uint32_t wedge, uint32_t steps) {
    return 2 * (size_t)all->points[all->corners[turned(wedge, steps)]] +
           (all->slopes[wedge / 3].w > 0);
}

/* Disjoint sets of the wedges that share a tangent. */
static uint32_t *join_fans(tn_arena *arena, const wedges *all, const tn_groups *fans) {
    uint32_t *sets = tn_sets_new(arena, all->count);
    uint32_t *leaving = tn_new_unset(arena, 2 * (size_t)all->point_count);
    for (uint32_t point = 0; point < fans->count; point++) {
        const uint32_t *fan = tn_group_items(fans, point);
        uint32_t size = tn_group_size(fans, point);
        for (uint32_t i = size; i-- > 0;)
            leaving[spoke(all, fan[i], 1)] = fan[i];
        for (uint32_t i = 0; i < size; i++)
            if (leaving[spoke(all, fan[i], 2)] != TN_NONE)
                tn_sets_join(sets, fan[i], leaving[spoke(all, fan[i], 2)]);
        for (uint32_t i = 0; i < size; i++)
            leaving[spoke(all, fan[i], 1)] = TN_NONE;
    }
    return sets;
}

static tn_vec3 flattened(tn_vec3 v, tn_vec3 normal) {
    return tn_step(v, normal, -tn_dot(v, normal));
}

static tn_vec3 weighted_slope(const wedges *all, uint32_t wedge) {
    const tn_mesh *mesh = all->mesh;
    tn_vec3 normal = mesh->normals[all->corners[wedge]], at[3];
    for (uint32_t k = 0; k < 3; k++)
        at[k] = mesh->positions[mesh->corner_vertices[all->corners[turned(wedge, k)]]];
    float cosine = tn_dot(tn_unit(flattened(tn_sub(at[1], at[0]), normal)),
                          tn_unit(flattened(tn_sub(at[2], at[0]), normal)));
    return tn_scale(tn_unit(flattened(tn_xyz(all->slopes[wedge / 3]), normal)),
                    acosf(TN_CLAMP(cosine, -1, 1)));
}

static tn_vec4 unit_tangent(tn_vec3 sum, tn_vec3 normal, float sign) {
    tn_vec3 way =
        tn_length2(sum) > 1e-20F ? tn_unit(sum) : tn_narrow(tn_perpendicular(tn_widen(normal)));
    return tn_length2(way) > 0.5F ? tn_v4(way.x, way.y, way.z, sign) : tn_v4(1, 0, 0, sign);
}

tn_vec4 *tn_mikk_tangents(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_triangles triangles = tn_triangulate(scratch, mesh);
    wedges all = {.mesh = mesh,
                  .corners = triangles.corners,
                  .count = 3 * triangles.count,
                  .slopes = tn_new(scratch, tn_vec4, triangles.count)};
    label_points(scratch, &all, uvs);
    uint32_t *sound_points = tn_new(scratch, uint32_t, all.count);
    for (uint32_t wedge = 0; wedge < all.count; wedge += 3)
        all.slopes[wedge / 3] = triangle_slope(mesh, uvs, all.corners + wedge);
    wind_flat_triangles(scratch, &all);
    for (uint32_t wedge = 0; wedge < all.count; wedge++)
        sound_points[wedge] =
            all.slopes[wedge / 3].w != 0 ? all.points[all.corners[wedge]] : TN_NONE;
    tn_groups fans = tn_group_by(scratch, sound_points, all.count, all.point_count);
    uint32_t *sets = join_fans(scratch, &all, &fans);

    tn_vec3 *sums = tn_new(scratch, tn_vec3, all.count);
    uint32_t *corner_sets = tn_new_unset(scratch, mesh->corner_count);
    uint32_t *point_sets = tn_new_unset(scratch, all.point_count); /* for a corner with none */
    for (uint32_t wedge = 0; wedge < all.count; wedge++) {
        if (tn_length2(tn_xyz(all.slopes[wedge / 3])) == 0)
            continue;
        uint32_t set = corner_sets[all.corners[wedge]] = tn_sets_root(sets, wedge);
        sums[set] = tn_add(sums[set], weighted_slope(&all, wedge));
        if (point_sets[sound_points[wedge]] == TN_NONE)
            point_sets[sound_points[wedge]] = set;
    }

    tn_vec4 *tangents = tn_new(arena, tn_vec4, mesh->corner_count);
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        uint32_t set =
            corner_sets[corner] != TN_NONE ? corner_sets[corner] : point_sets[all.points[corner]];
        tangents[corner] =
            set == TN_NONE ? unit_tangent(tn_v3(0, 0, 0), mesh->normals[corner], 1)
                           : unit_tangent(sums[set], mesh->normals[corner], all.slopes[set / 3].w);
    }
    tn_arena_free(scratch);
    return tangents;
}
