#include "geometry/coplanar.h"

#include "base/context.h"
#include "base/groups.h"
#include "base/map.h"
#include "base/parallel.h"
#include "geometry/plane_sets.h"

#include <stdatomic.h>

enum {
    MAX_CLIPPED = 9,
    OVERLAPS_ALWAYS_SOUGHT = 20000,
    OVERLAPS_PER_TRIANGLE = 4 /* a copy of the whole asset, split another way, has fewer */
};

typedef struct search {
    const tn_anatomy *anatomy;
    const tn_plane_sets *planes;
    tn_coplanar_test test;
    tn_sites *found;                /* for each shell, with later shells */
    atomic_int_fast64_t *allowance; /* of overlaps, buried ones too */
} search;

static bool is_spent(const search *job) {
    return atomic_load(job->allowance) < 0;
}

typedef struct shell_pair {
    const search *job;
    const tn_worker *worker;
    uint32_t a, b;
    tn_map counted; /* pairs of faces; made on first use */
} shell_pair;

typedef struct polygon {
    int count;
    tn_dvec3 points[MAX_CLIPPED];
} polygon;

/* What lies on the side of the plane that `inward` points to (Sutherland and Hodgman 1974). */
static polygon clipped(const polygon *whole, tn_dvec3 on_plane, tn_dvec3 inward) {
    polygon kept = {0};
    for (int i = 0; i < whole->count && kept.count + 2 <= MAX_CLIPPED; i++) {
        tn_dvec3 from = whole->points[i], to = whole->points[(i + 1) % whole->count];
        double start = tn_dot(tn_sub(from, on_plane), inward),
               end = tn_dot(tn_sub(to, on_plane), inward);
        if (start >= 0)
            kept.points[kept.count++] = from;
        if ((start >= 0) != (end >= 0))
            kept.points[kept.count++] = tn_lerp(from, to, start / (start - end));
    }
    return kept;
}

/* Whether `a` covers part of `b` and lies on its plane there. `b` is first shrunk by the
 * tolerance, so that faces that only abut do not count. */
static bool overlaps_on_plane(const tn_triangle_pair *pair, tn_dvec3 normal, double tolerance,
                              tn_dvec3 *where) {
    const tn_dvec3 *a = pair->a.corners, *b = pair->b.corners;
    polygon shared = {3, {a[0], a[1], a[2]}};
    for (int side = 0; side < 3; side++) {
        tn_dvec3 inward = tn_unit(tn_cross(normal, tn_sub(b[(side + 1) % 3], b[side])));
        shared = clipped(&shared, tn_step(b[side], inward, tolerance), inward);
    }
    *where = tn_d3(0, 0, 0);
    for (int i = 0; i < shared.count; i++) {
        if (fabs(tn_dot(tn_sub(shared.points[i], b[0]), normal)) > tolerance)
            return false;
        *where = tn_step(*where, shared.points[i], 1.0 / shared.count);
    }
    return shared.count >= 3;
}

/* Whether a point just in front of the faces is under the prop, or inside a closed shell. */
static bool is_buried(const tn_anatomy *anatomy, tn_dvec3 point) {
    if (point.z < anatomy->bounds.low.z)
        return true;
    for (tn_bvh_search s = tn_bvh_start(&anatomy->tree);
         tn_bvh_next_in(&s, &(tn_box){point, point});) {
        const tn_shell *shell = &anatomy->shells[s.item];
        tn_transform to_shell = tn_inverse(&shell->placement);
        if (shell->surface->closed &&
            tn_surface_holds(shell->surface, tn_transform_point(&to_shell, point)))
            return true;
    }
    return false;
}

/* Returns whether the pair is new. */
static bool count_once(shell_pair *pair, uint32_t a_face, uint32_t b_face, tn_dvec3 where) {
    if (!pair->counted.keys)
        pair->counted = tn_map_new(pair->worker->scratch, 16);
    uint32_t *seen = tn_map_slot(&pair->counted, tn_pair_key(a_face, b_face));
    bool fresh = *seen == TN_NONE;
    if (fresh)
        tn_add_site(
            pair->worker->results, &pair->job->found[pair->a],
            (tn_site){pair->job->anatomy->labels[pair->a].instance, a_face, .position = where});
    *seen = 0;
    return fresh;
}

static bool test_triangles(void *data, const tn_triangle_pair *triangles) {
    shell_pair *pair = data;
    const tn_coplanar_test *test = &pair->job->test;
    const tn_shell *a = &pair->job->anatomy->shells[pair->a],
                   *b = &pair->job->anatomy->shells[pair->b];
    tn_dvec3 a_area = tn_triangle_area_vector(&triangles->a),
             b_area = tn_triangle_area_vector(&triangles->b), where;
    double dot = tn_dot(a_area, b_area);
    if (!(dot * dot >
          (1 - TN_PARALLEL) * (1 - TN_PARALLEL) * tn_length2(a_area) * tn_length2(b_area)) ||
        (test->visible && dot < 0) ||
        !overlaps_on_plane(triangles, tn_unit(b_area), test->plane_m, &where))
        return false;
    atomic_fetch_sub(pair->job->allowance, 1);
    tn_dvec3 in_front =
        tn_transform_point(&b->placement, tn_step(where, tn_unit(b_area), 4 * test->plane_m));
    if (!test->visible || !is_buried(pair->job->anatomy, in_front))
        count_once(pair, a->surface->faces[triangles->a_index],
                   b->surface->faces[triangles->b_index], tn_transform_point(&b->placement, where));
    return is_spent(pair->job);
}

typedef struct facet {
    uint32_t face;
    tn_dvec3 center, normal;
} facet;

typedef TN_LIST(facet) facets;

static facets facets_near(const shell_pair *pair, uint32_t shell, uint32_t other) {
    const tn_anatomy *anatomy = pair->job->anatomy;
    const tn_shell *placed = &anatomy->shells[shell];
    const tn_mesh *mesh = tn_shell_mesh(anatomy, shell);
    tn_box region = tn_box_padded(anatomy->shells[other].bounds, pair->job->test.centers_m);
    tn_transform to_shell = tn_inverse(&placed->placement);
    tn_box local = tn_transform_box(&to_shell, region);
    facets near = {0};
    for (tn_bvh_search s = tn_bvh_start(&placed->surface->tree); tn_bvh_next_in(&s, &local);) {
        uint32_t face = placed->surface->faces[s.item];
        tn_dvec3 center = tn_transform_point(&placed->placement, tn_face_center(mesh, face));
        if (tn_box_distance2(region, center) == 0 &&
            (near.count == 0 || tn_last(&near)->face != face))
            tn_push(pair->worker->scratch, &near,
                    (facet){face, center,
                            tn_transform_vector(&placed->placement,
                                                tn_unit(tn_face_area_vector(mesh, face)))});
    }
    return near;
}

static void test_centers(shell_pair *pair) {
    const tn_coplanar_test *test = &pair->job->test;
    facets ours = facets_near(pair, pair->a, pair->b), theirs = facets_near(pair, pair->b, pair->a);
    tn_dvec3 spread = tn_box_size(pair->job->anatomy->shells[pair->b].bounds);
    int axis = spread.x > fmax(spread.y, spread.z) ? 0 : spread.y > spread.z ? 1 : 2;
    double *keys = tn_new(pair->worker->scratch, double, (size_t)ours.count + theirs.count),
           *their_keys = keys + ours.count;
    for (uint32_t i = 0; i < ours.count + theirs.count; i++)
        keys[i] =
            tn_axis((i < ours.count ? ours.items[i] : theirs.items[i - ours.count]).center, axis);
    const uint32_t *our_order = tn_order_by(pair->worker->scratch, keys, ours.count);
    const uint32_t *their_order = tn_order_by(pair->worker->scratch, their_keys, theirs.count);
    for (uint32_t i = 0, first = 0; i < ours.count && !is_spent(pair->job);
         i++) { /* a sweep along that axis */
        const facet *a = &ours.items[our_order[i]];
        while (first < theirs.count &&
               their_keys[their_order[first]] < keys[our_order[i]] - test->centers_m)
            first++;
        for (uint32_t j = first;
             j < theirs.count && their_keys[their_order[j]] <= keys[our_order[i]] + test->centers_m;
             j++) {
            const facet *b = &theirs.items[their_order[j]];
            tn_dvec3 apart = tn_sub(b->center, a->center);
            if (fabs(tn_dot(a->normal, b->normal)) >= 1 - TN_PARALLEL &&
                tn_length(apart) <= test->centers_m &&
                fmax(fabs(tn_dot(apart, a->normal)), fabs(tn_dot(apart, b->normal))) <=
                    test->plane_m &&
                count_once(pair, a->face, b->face, tn_lerp(a->center, b->center, 0.5)))
                atomic_fetch_sub(pair->job->allowance, 1);
        }
    }
}

static void search_shell(void *data, size_t index, const tn_worker *worker) {
    const search *job = data;
    const tn_shell *shells = job->anatomy->shells;
    tn_box near = tn_box_padded(shells[index].bounds, fmax(job->test.plane_m, job->test.centers_m));
    for (tn_bvh_search s = tn_bvh_start(&job->anatomy->tree);
         !is_spent(job) && tn_bvh_next_in(&s, &near);) {
        if (s.item <= index || !tn_boxes_overlap(near, shells[s.item].bounds))
            continue;
        shell_pair pair = {job, worker, (uint32_t)index, s.item, {0}};
        if (tn_may_share_plane(job->planes, pair.a, pair.b, job->test.plane_m))
            tn_visit_near_triangles(&shells[index], &shells[s.item], job->test.plane_m,
                                    test_triangles, &pair);
        if (job->test.centers_m > 0)
            test_centers(&pair);
        if (pair.counted.keys || job->test.centers_m > 0)
            tn_arena_clear(worker->scratch);
    }
}

/* Where a parallel search runs out depends on timing, so one that does is made again in order. */
static void search_in_order(tn_arena *arena, search *job) {
    tn_worker worker = {tn_arena_child(arena), arena};
    job->found = tn_new(arena, tn_sites, job->anatomy->shell_count);
    for (uint32_t shell = 0; shell < job->anatomy->shell_count && !is_spent(job); shell++) {
        search_shell(job, shell, &worker);
        tn_checkpoint(tn_context_of(arena));
    }
}

static int64_t overlaps_sought(const tn_anatomy *anatomy) {
    int64_t triangles = 0;
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++)
        triangles += anatomy->shells[shell].surface->triangle_count;
    return TN_MAX(OVERLAPS_PER_TRIANGLE * triangles, OVERLAPS_ALWAYS_SOUGHT);
}

tn_sites tn_find_coplanar_pairs(tn_arena *arena, const tn_anatomy *anatomy, tn_coplanar_test test) {
    tn_arena *scratch = tn_arena_child(arena);
    atomic_int_fast64_t allowance = overlaps_sought(anatomy);
    search job = {anatomy, tn_plane_sets_of(scratch, anatomy), test,
                  tn_new(scratch, tn_sites, anatomy->shell_count), &allowance};
    tn_parallel_for(scratch, anatomy->shell_count, search_shell, &job);
    tn_sites all = {.partial = is_spent(&job)};
    if (all.partial) {
        atomic_store(&allowance, overlaps_sought(anatomy));
        search_in_order(scratch, &job);
    }
    for (const tn_sites *some = job.found; some < job.found + anatomy->shell_count; some++) {
        for (uint32_t i = 0; i < some->listed.count; i++)
            tn_add_site(arena, &all, some->listed.items[i]);
        all.count += some->count - some->listed.count;
    }
    tn_arena_free(scratch);
    return all;
}
