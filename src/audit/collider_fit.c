/* How closely the collider follows the surface, as a share of the asset's diagonal. */
#include "asset/collidable.h"
#include "audit/shell_set.h"
#include "audit/tally.h"
#include "spatial/rays.h"

enum {
    ESCAPE_RAYS = 512
};

/* The most triangles that one measure reads to tell what open shells enclose. */
#define WINDING_TRIANGLES 5000000

/* The share of all directions in which a point must see the backs of faces. */
#define WRAPPED_FROM 0.75

static bool is_inside(const tn_shell_set *set, tn_dvec3 point, uint32_t ignored) {
    for (tn_bvh_search s = tn_bvh_start(&set->tree); tn_bvh_next_in(&s, &(tn_box){point, point});)
        if (s.item != ignored && set->shells[s.item].surface->closed &&
            tn_surface_holds(set->shells[s.item].surface,
                             tn_in_shell_frame(&set->shells[s.item], point)))
            return true;
    return false;
}

static tn_shell_set collider_shells(const tn_tally *tally) {
    tn_colliders colliders = tally->subject->asset->colliders;
    tn_shell *shapes =
        tn_copy(tally->scratch, tn_collider_shells(tally->scratch, colliders), colliders.count);
    for (uint32_t i = 0; i < colliders.count; i++) {
        tn_surface *surface = tn_copy(tally->scratch, shapes[i].surface, 1);
        surface->closed = colliders.items[i].kind != TN_COLLIDER_MESH;
        shapes[i].surface = surface;
    }
    return (tn_shell_set){shapes, colliders.count,
                          .tree = tn_shell_tree(tally->scratch, shapes, colliders.count)};
}

/* Without foliage, and without what the user left out. */
static tn_shell_set collidable_shells(const tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    tn_asset *solid =
        tn_asset_collidable(tally->scratch, asset, tally->subject->collider_skip, NULL);
    tn_drop_waived_members(solid);
    bool all = tn_asset_triangles(solid, 0) == tn_asset_triangles(asset, 0);
    return tn_shells_of(tally->scratch,
                        all ? tally->anatomy : tn_anatomy_of(tally->scratch, solid, 0));
}

/* Whether shells that are open one by one enclose the point together, as a head and a body do: the
 * generalised winding number (Jacobson, Kavan and Sorkine-Hornung 2013). It reads every triangle,
 * and says no once `allowance` of them are spent. */
static bool is_wrapped(const tn_shell_set *set, tn_dvec3 point, int64_t *allowance) {
    double half_angles = 0;
    for (const tn_shell *shell = set->shells; shell < set->shells + set->count; shell++) {
        uint32_t count = shell->surface->closed ? 0 : shell->surface->triangle_count;
        *allowance -= count + 1;
        if (*allowance < 0)
            return false;
        for (uint32_t t = 0; t < count; t++) {
            tn_triangle at = tn_shell_triangle(shell, t);
            tn_dvec3 a = tn_unit(tn_sub(at.corners[0], point)),
                     b = tn_unit(tn_sub(at.corners[1], point)),
                     c = tn_unit(tn_sub(at.corners[2], point));
            half_angles +=
                atan2(tn_dot(a, tn_cross(b, c)), 1 + tn_dot(a, b) + tn_dot(b, c) + tn_dot(c, a));
        }
    }
    return half_angles / (2 * TN_PI) > WRAPPED_FROM;
}

/* Whether the point is in a hollow that the surface seals, alone or with the ground at `-half.z`.
 * `half` is of the scene's bounds. */
static bool is_shut_in(const tn_scene *scene, tn_dvec3 point, tn_dvec3 half) {
    point.z = fmax(point.z, -0.999 * half.z);
    for (int i = 0; i < ESCAPE_RAYS; i++) {
        double z = 1 - (2 * i + 1.0) / ESCAPE_RAYS, out = sqrt(1 - z * z),
               turn = i * TN_PI * (3 - sqrt(5));
        tn_dvec3 way = {out * cos(turn), out * sin(turn), z};
        tn_dvec3 landing = tn_step(point, way, (point.z + half.z) / -z);
        bool grounded = z < 0 && fabs(landing.x) < half.x && fabs(landing.y) < half.y;
        if (!grounded && !tn_blocked(scene, &(tn_ray){tn_narrow(point), tn_narrow(way), INFINITY}))
            return false;
    }
    return true;
}

/* Clears the gaps that are over the limit only because they are inside the asset. */
static void excuse_sealed_hollows(const tn_tally *tally, tn_surface_points taken, double *gaps) {
    tn_dvec3 middle = tn_box_center(tally->anatomy->bounds);
    double most = tally->outcome->budget->limit.high * tn_box_diagonal(tally->anatomy->bounds);
    const tn_scene *scene = NULL;
    for (uint32_t i = 0; i < taken.count; i++) {
        if (!(gaps[i] > most))
            continue;
        if (!scene)
            scene = tn_scene_of(
                tally->scratch,
                &(tn_placed_mesh){tn_bare_triangles(tally->scratch, tally->subject->asset, middle),
                                  TN_IDENTITY},
                1);
        if (is_shut_in(scene, tn_sub(taken.items[i].point, middle),
                       tn_scale(tn_box_size(tally->anatomy->bounds), 0.5)))
            gaps[i] = 0;
    }
}

/* The furthest that the outside of `from` lies outside `to`. With `outward`, `from` is the
 * collider. */
static void record_protrusion(tn_tally *tally, const tn_shell_set *from, const tn_shell_set *to,
                              bool outward) {
    const char *what =
        outward ? "the collider stands off the surface" : "the surface sticks out of the collider";
    if (from->count == 0 || to->count == 0) {
        if (!tally->subject->as_found)
            tn_find(tally, TN_NOWHERE, "the asset has no collider");
        return;
    }
    /* Where two shapes abut, or nearly, their facing sides are no part of the outside. */
    double seam = 0.02 * tn_box_diagonal(tally->anatomy->bounds);
    tn_surface_points taken = tn_spread_over(tally->scratch, from);
    double *gaps = tn_new(tally->scratch, double, taken.count);
    for (const tn_surface_point *at = taken.items; at < taken.items + taken.count; at++)
        if (!is_inside(to, at->point, TN_NONE) &&
            !is_inside(from, tn_step(at->point, at->normal, seam), at->shell))
            gaps[at - taken.items] = tn_distance_to_shells(to, at->point);
    if (outward)
        excuse_sealed_hollows(tally, taken, gaps);
    const uint32_t *order = tn_order_by(tally->scratch, gaps, taken.count);
    uint32_t worst = TN_NONE;
    int64_t allowance = WINDING_TRIANGLES;
    for (uint32_t i = taken.count; i-- > 0 && worst == TN_NONE;)
        if (gaps[order[i]] == 0 || !is_wrapped(to, taken.items[order[i]].point, &allowance))
            worst = order[i];
    if (worst == TN_NONE ||
        !tn_breaks(tally, gaps[worst] / tn_box_diagonal(tally->anatomy->bounds)))
        return;
    tn_finding *finding =
        tn_find(tally, (tn_place){.located = true, .position = taken.items[worst].point},
                "%s by %.3g m", what, gaps[worst]);
    if (finding && outward)
        finding->minor =
            gaps[worst] <= tn_unfelt_standoff(tn_player_or_usual(tally->subject->player));
}

void tn_measure_collider_excess(tn_tally *tally) {
    tn_shell_set shapes = collider_shells(tally),
                 surface = tn_shells_of(tally->scratch, tally->anatomy);
    record_protrusion(tally, &shapes, &surface, true);
}

void tn_measure_collider_shortfall(tn_tally *tally) {
    tn_shell_set shapes = collider_shells(tally), surface = collidable_shells(tally);
    record_protrusion(tally, &surface, &shapes, false);
}
