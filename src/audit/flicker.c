/* Z-fighting, and faces that are wound against their neighbours. Two faces on one plane show only
 * where they differ in colour or shading, and a turned face only if its back is left undrawn. */
#include "audit/swatches.h"
#include "audit/viewer.h"
#include "base/map.h"
#include "base/parallel.h"
#include "base/random.h"

enum {
    MOST_SITES = 20000,   /* that are traced to their faces, spread over all */
    MOST_LOOKED_AT = 2000 /* of the patches, largest first */
};

/* What a player can tell apart: about 6 steps of 8-bit sRGB, and a tilt of 15 degrees. */
static const double ALIKE_COLOR = 0.025, ALIKE_SHINE = 0.15, ALIKE_COSINE = 0.966;

/* The faces under suspicion in one shell. */
typedef struct patch {
    tn_triangle_list triangles;
    double share;
} patch;

typedef struct inquiry {
    tn_viewer viewer;
    const tn_sampler *sampler;
    TN_LIST(patch) patches;
    const uint32_t *order;
} inquiry;

typedef struct look {
    tn_finish finish;
    tn_dvec3 normal;
} look;

static look look_of(const inquiry *job, const tn_placed_face *facet, tn_dvec3 point) {
    const tn_anatomy *anatomy = job->viewer.anatomy;
    const tn_placement *placed = &job->viewer.placed.items[anatomy->labels[facet->shell].instance];
    const tn_mesh *mesh = anatomy->asset->parts.items[placed->part].mesh;
    tn_transform to_part = tn_inverse(&placed->world);
    uint32_t corners[3];
    tn_mesh_point at =
        tn_point_on_face(mesh, facet->face, tn_transform_point(&to_part, point), corners);
    look found = {tn_finish_at(job->sampler, &at), facet->normal};
    if (mesh->normals)
        found.normal = tn_transform_normal(
            &placed->world, tn_widen(tn_blend(mesh->normals[corners[0]], mesh->normals[corners[1]],
                                              mesh->normals[corners[2]], at.weights)));
    return found;
}

/* Square roots stand in for sRGB. */
static bool colors_differ(tn_vec3 a, tn_vec3 b) {
    for (int i = 0; i < 3; i++)
        if (fabsf(sqrtf(tn_axis(a, i)) - sqrtf(tn_axis(b, i))) > ALIKE_COLOR)
            return true;
    return false;
}

static bool looks_differ(const look *a, const look *b) {
    return a->finish.alpha > 0 && b->finish.alpha > 0 &&
           (colors_differ(a->finish.color, b->finish.color) ||
            colors_differ(a->finish.emission, b->finish.emission) ||
            fabsf(a->finish.roughness - b->finish.roughness) > ALIKE_SHINE ||
            fabsf(a->finish.metal - b->finish.metal) > ALIKE_SHINE ||
            tn_dot(a->normal, b->normal) < ALIKE_COSINE);
}

/* Whether the point is clear of the triangle's sides, where neighbours merely meet. */
static bool is_well_inside(const tn_triangle *triangle, tn_dvec3 point, double margin) {
    for (int i = 0; i < 3; i++)
        if (tn_distance(
                tn_nearest_on_segment(triangle->corners[i], triangle->corners[(i + 1) % 3], point),
                point) <= margin)
            return false;
    return true;
}

static bool fights(const inquiry *job, const tn_target_point *at) {
    tn_face_stack there = tn_faces_at(&job->viewer, at->point);
    look first = {0};
    uint32_t layers = 0;
    for (const tn_placed_face *facet = there.items; facet < there.items + there.count; facet++) {
        if (tn_dot(facet->normal, at->normal) < 0.999 ||
            !is_well_inside(&facet->triangle, at->point, 2 * job->viewer.skin_m))
            continue;
        look next = look_of(job, facet, at->point);
        if (layers++ == 0)
            first = next;
        else if (looks_differ(&first, &next))
            return true;
    }
    return false;
}

static bool reaches(const tn_viewer *viewer, tn_dvec3 eye, tn_dvec3 point, tn_glimpse *seen) {
    *seen = tn_glance(viewer, eye, tn_unit(tn_sub(point, eye)));
    return fabs(seen->distance_m - tn_distance(eye, point)) <= 8 * viewer->skin_m;
}

static bool shows_face(const tn_viewer *viewer, const void *data, tn_dvec3 eye,
                       const tn_target_point *target) {
    (void)data;
    tn_glimpse seen;
    return reaches(viewer, eye, target->point, &seen) &&
           (tn_dot(target->normal, tn_sub(eye, target->point)) > 0 ||
            tn_back_is_drawn(viewer, &seen));
}

static bool shows_gap(const tn_viewer *viewer, const void *data, tn_dvec3 eye,
                      const tn_target_point *target) {
    (void)data;
    tn_glimpse seen;
    tn_dvec3 way = tn_unit(tn_sub(target->point, eye));
    return tn_dot(target->normal, way) > 0 && reaches(viewer, eye, target->point, &seen) &&
           !tn_back_is_drawn(viewer, &seen) && tn_is_bare_back(viewer, &seen, way);
}

static void look_for_fighting(void *data, size_t turn, const tn_worker *worker) {
    const inquiry *job = data;
    patch *faces = &job->patches.items[job->order[turn]];
    tn_scatter scatter = tn_scatter_over(worker->scratch, &job->viewer, faces->triangles);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scatter.points.count; i++)
        if (fights(job, &scatter.points.items[i]))
            scatter.points.items[kept++] = scatter.points.items[i];
    scatter.points.count = kept;
    faces->share = tn_screen_share(&job->viewer, &scatter, shows_face, NULL);
}

static void look_for_gaps(void *data, size_t turn, const tn_worker *worker) {
    const inquiry *job = data;
    patch *faces = &job->patches.items[job->order[turn]];
    tn_scatter scatter = tn_scatter_over(worker->scratch, &job->viewer, faces->triangles);
    faces->share = tn_screen_share(&job->viewer, &scatter, shows_gap, NULL);
}

/* Patches ------------------------------------------------------------------------------------ */

static double twice_area(const tn_triangle *triangle) {
    return tn_length(tn_triangle_area_vector(triangle));
}

/* Where faces overlap, the smallest holds all of the overlap and the least besides. */
static void keep_smallest(tn_face_stack *facets, tn_dvec3 normal) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < facets->count; i++)
        if (tn_dot(facets->items[i].normal, normal) > 0.999 &&
            (kept == 0 ||
             twice_area(&facets->items[i].triangle) < twice_area(&facets->items[0].triangle))) {
            facets->items[0] = facets->items[i];
            kept = 1;
        }
    facets->count = kept;
}

typedef struct gathering {
    tn_arena *arena;
    inquiry *job;
    tn_map by_shell, taken;
} gathering;

static uint32_t add_to_patch(gathering *state, const tn_face_stack *facets) {
    uint32_t *number = tn_map_slot(&state->by_shell, facets->items[0].shell);
    if (*number == TN_NONE) {
        *number = state->job->patches.count;
        tn_push(state->arena, &state->job->patches, (patch){0});
    }
    for (const tn_placed_face *at = facets->items; at < facets->items + facets->count; at++) {
        tn_dvec3 center = tn_triangle_center(&at->triangle);
        tn_vec3 rounded = tn_narrow(tn_sub(center, state->job->viewer.middle));
        uint32_t *taken = tn_map_slot(&state->taken, tn_hash_bytes(&rounded, sizeof rounded) +
                                                         (tn_dot(at->normal, tn_d3(3, 5, 7)) > 0));
        if (*taken == TN_NONE)
            tn_push(state->arena, &state->job->patches.items[*number].triangles, at->triangle);
        *taken = 0;
    }
    return *number;
}

/* For each site, the share of the screen that `examine` finds for the faces there. A site is on an
 * edge, or in the middle of an overlap. */
static const double *shares_of(tn_tally *tally, const tn_sites *sites, bool on_edges,
                               tn_item_fn *examine) {
    tn_arena *arena = tally->scratch;
    uint32_t count = sites->listed.count, *numbers = tn_new_unset(arena, count);
    double *shares = tn_new(arena, double, count);
    if (count == 0 || !tn_finite(tn_box_size(tally->anatomy->bounds)))
        return shares;
    inquiry job = {tn_viewer_of(tally), .sampler = tn_swatches_for(tally)->sampler};
    gathering state = {arena, &job, tn_map_new(arena, 16), tn_map_new(arena, 16)};
    for (uint32_t i = 0; i < count; i += 1 + count / MOST_SITES) {
        const tn_site *site = &sites->listed.items[i];
        tn_face_stack facets = tn_faces_at(&job.viewer, site->position);
        if (!on_edges)
            keep_smallest(&facets, tn_site_normal(tally->anatomy, site));
        numbers[i] = facets.count ? add_to_patch(&state, &facets) : TN_NONE;
    }
    double *keys = tn_new(arena, double, job.patches.count);
    for (uint32_t i = 0; i < job.patches.count; i++)
        for (uint32_t t = 0; t < job.patches.items[i].triangles.count; t++)
            keys[i] -= twice_area(&job.patches.items[i].triangles.items[t]);
    job.order = tn_order_by(arena, keys, job.patches.count);
    tn_parallel_for(arena, TN_MIN(job.patches.count, (uint32_t)MOST_LOOKED_AT), examine, &job);
    for (uint32_t i = 0; i < count; i++)
        shares[i] = numbers[i] == TN_NONE ? 0 : job.patches.items[numbers[i]].share;
    return shares;
}

static void add_sites(tn_tally *tally, tn_seen_sites *seen, const tn_sites *sites,
                      const double *shares) {
    for (uint32_t i = 0; i < sites->listed.count; i++)
        tn_add_seen_site(tally->scratch, seen, sites->listed.items[i], shares[i]);
    seen->sites.count += sites->count - sites->listed.count;
    seen->sites.partial |= sites->partial;
}

/* A face that is there twice in one shell shows up as non-manifold edges. */
static void add_doubled_faces(tn_tally *tally, tn_seen_sites *seen) {
    const tn_sites *edges = &tally->survey->faults[TN_FAULT_non_manifold_edges];
    const double *shares = shares_of(tally, edges, true, look_for_fighting);
    tn_map counted = tn_map_new(tally->scratch, 16);
    for (uint32_t i = 0; i < edges->listed.count; i++) {
        const tn_site *site = &edges->listed.items[i];
        if (shares[i] < TN_NOTICED_SHARE)
            continue;
        uint32_t *mark = tn_map_slot(&counted, tn_pair_key(site->instance, site->face));
        if (*mark == TN_NONE)
            tn_add_seen_site(tally->scratch, seen, *site, shares[i]);
        *mark = 0;
    }
}

void tn_measure_flickering_faces(tn_tally *tally) {
    tn_sites pairs = {0};
    if (tally->survey->faults[TN_FAULT_coplanar_pairs].count)
        pairs = tn_find_coplanar_pairs(
            tally->scratch, tally->anatomy,
            (tn_coplanar_test){TN_COPLANAR_M * tally->survey->scale, 0, true});
    tn_seen_sites seen = {0};
    add_sites(tally, &seen, &pairs, shares_of(tally, &pairs, false, look_for_fighting));
    add_doubled_faces(tally, &seen);
    if (tn_breaks(tally, (double)seen.sites.count))
        tn_find_seen_sites(tally, &seen, "pair of faces overlaps on one plane, and may flicker",
                           "pairs of faces overlap on one plane, and may flicker");
    tn_find_unfinished_search(tally, &pairs);
}

void tn_measure_non_manifold_edges(tn_tally *tally) {
    const tn_sites *edges = &tally->survey->faults[TN_FAULT_non_manifold_edges];
    if (!tn_breaks(tally, (double)edges->count))
        return;
    tn_seen_sites seen = {0};
    add_sites(tally, &seen, edges, shares_of(tally, edges, true, look_for_gaps));
    tn_find_seen_sites(tally, &seen, "non-manifold edge", "non-manifold edges");
}
