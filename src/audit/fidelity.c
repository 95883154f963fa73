/* How far LODs lie from LOD0, as a share of the diagonal, from points spread over each surface. */
#include "audit/shell_set.h"
#include "audit/tally.h"
#include "geometry/sight.h"

/* Rays are spent only on points that lie further off than this share of the radius. */
static const double NEGLIGIBLE = 2e-3;

typedef struct straying {
    double squares, count, furthest;
    tn_dvec3 where;
} straying;

static void add_stray(straying *sum, tn_dvec3 point, double distance) {
    sum->squares += distance * distance;
    sum->count++;
    if (distance > sum->furthest) {
        sum->furthest = distance;
        sum->where = point;
    }
}

typedef enum visibility {
    UNTRIED,
    SHOWN,
    HIDDEN /* buried, or cut out by alpha */
} visibility;

typedef struct samples {
    tn_surface_points points;
    const tn_sight *sight;
    visibility *known; /* for each point */
} samples;

static samples samples_of(tn_arena *arena, const tn_shell_set *shells, const tn_sight *sight) {
    tn_surface_points points = tn_spread_over(arena, shells);
    return (samples){points, sight, tn_new(arena, visibility, points.count)};
}

/* A hidden point does not count. */
static void compare_surfaces(straying *sum, samples from, const tn_shell_set *to) {
    for (uint32_t i = 0; i < from.points.count; i++) {
        tn_dvec3 point = from.points.items[i].point;
        double distance = tn_distance_to_shells(to, point);
        bool negligible = distance < NEGLIGIBLE * from.sight->radius;
        if (!negligible && from.known[i] == UNTRIED)
            from.known[i] = tn_sight_shows(from.sight, point) ? SHOWN : HIDDEN;
        if (negligible || from.known[i] == SHOWN)
            add_stray(sum, point, distance);
    }
}

/* Cards are cut out with a material of their own, which is the last to be added. */
uint32_t tn_solid_lod_count(const tn_subject *subject) {
    const tn_asset *asset = subject->asset;
    uint32_t levels = tn_asset_lod_count(asset);
    for (uint32_t i = 0; i < asset->parts.count && subject->cards && levels; i++) {
        const tn_mesh *last = tn_part_mesh(&asset->parts.items[i], levels);
        uint32_t material = last->face_count ? tn_face_value(last->face_materials, 0) : TN_NONE;
        if (material != TN_NONE && material + 1 == asset->materials.count &&
            !asset->materials.items[material].id &&
            asset->materials.items[material].alpha_mode == TN_ALPHA_MASK)
            return levels - 1;
    }
    return levels;
}

/* The root mean square, both ways. */
void tn_measure_lod_distance(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    const tn_sampler *sampler = tn_sampler_of_slots(tally->scratch, asset, 0);
    tn_shell_set full = tn_shells_of(tally->scratch, tally->anatomy);
    samples on_full =
        samples_of(tally->scratch, &full, tn_sight_new(tally->scratch, asset, 0, sampler));
    for (uint32_t level = 1; level <= tn_solid_lod_count(tally->subject) && on_full.points.count;
         level++) {
        tn_arena *scratch = tn_arena_child(tally->scratch);
        tn_shell_set reduced = tn_shells_of(scratch, tn_anatomy_of(scratch, asset, level));
        straying sum = {0};
        compare_surfaces(&sum, on_full, &reduced);
        compare_surfaces(
            &sum, samples_of(scratch, &reduced, tn_sight_new(scratch, asset, level, sampler)),
            &full);
        if (sum.count > 0 && tn_breaks(tally, sqrt(sum.squares / sum.count) /
                                                  tn_box_diagonal(tally->anatomy->bounds)))
            tn_find(tally, (tn_place){.located = true, .position = sum.where},
                    "LOD%u strays from LOD0 by %.3g m here, and %.3g m on average", level,
                    sum.furthest, sqrt(sum.squares / sum.count));
        tn_arena_free(scratch);
    }
}
