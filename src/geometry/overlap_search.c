/* A box tree serves most triangles. Long, slanting ones, as in a fan, all have boxes that overlap,
 * so for those each node is bounded again by a convex polygon of a few corners. */
#include "geometry/overlap_search.h"

#include "base/parallel.h"
#include "geometry/hull2d.h"
#include "spatial/bvh.h"

#include <string.h>

enum {
    BATCH = 1024,
    MOST_BOXES_TRIED = 192,
    MOST_CORNERS = 6
};

/* Convex, and counter-clockwise. */
typedef struct polygon {
    tn_dvec2 at[MOST_CORNERS];
    uint32_t count;
} polygon;

typedef struct search {
    const tn_flat_triangle *triangles;
    uint32_t count;
    double slack;
    tn_overlap_fn *overlap;
    tn_box *boxes;
    tn_bvh tree;
    polygon *hulls; /* for each node */
    bool *overlapped, *undecided;
} search;

static bool overlaps(const search *job, uint32_t own, uint32_t other) {
    return own != other && tn_boxes_overlap(job->boxes[own], job->boxes[other]) &&
           job->overlap(&job->triangles[own], &job->triangles[other]);
}

static void search_by_boxes(void *data, size_t batch, const tn_worker *worker) {
    (void)worker;
    const search *job = data;
    for (uint32_t i = (uint32_t)batch * BATCH; i < TN_MIN(job->count, (batch + 1) * BATCH); i++) {
        uint32_t tried = 0;
        for (tn_bvh_search s = tn_bvh_start(&job->tree);
             !job->overlapped[i] && !job->undecided[i] && tn_bvh_next_in(&s, &job->boxes[i]);) {
            job->overlapped[i] = overlaps(job, i, s.item);
            job->undecided[i] = !job->overlapped[i] && ++tried == MOST_BOXES_TRIED;
        }
    }
}

/* Drops the side that adds least area when its neighbours run on to meet. Of five or more sides,
 * there is always one whose neighbours do meet, but for rounding. */
static bool drop_side(tn_dvec2 *at, uint32_t count) {
    uint32_t best = TN_NONE;
    double least = INFINITY;
    tn_dvec2 meeting = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        tn_dvec2 in = tn_sub(at[i], at[(i + count - 1) % count]),
                 side = tn_sub(at[(i + 1) % count], at[i]),
                 out = tn_sub(at[(i + 2) % count], at[(i + 1) % count]);
        double turn = tn_cross(in, out), run = tn_cross(side, out) / turn;
        double added = fabs(run * tn_cross(in, side));
        if (turn > 0 && run >= 0 && added < least) {
            least = added;
            best = i;
            meeting = tn_step(at[i], in, run);
        }
    }
    if (best == TN_NONE)
        return false;
    at[best] = meeting;
    for (uint32_t i = (best + 1) % count; i + 1 < count; i++)
        at[i] = at[i + 1];
    return true;
}

static polygon polygon_round(tn_arena *scratch, tn_dvec2 *points, uint32_t point_count,
                             const tn_bvh_node *node) {
    polygon round;
    tn_dvec2 *hull = tn_convex_hull2d(scratch, points, point_count, &round.count);
    round.count--; /* the first point came again */
    while (round.count > MOST_CORNERS && drop_side(hull, round.count))
        round.count--;
    if (round.count < 3 || round.count > MOST_CORNERS) {
        tn_vec3 low = node->low, high = node->high;
        return (polygon){{{low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}}, 4};
    }
    memcpy(round.at, hull, round.count * sizeof *hull);
    return round;
}

static polygon *bound_nodes(tn_arena *arena, const search *job) {
    polygon *hulls = tn_new(arena, polygon, job->tree.node_count);
    tn_arena *scratch = tn_arena_child(arena);
    for (uint32_t index = job->tree.node_count; index-- > 0; tn_arena_clear(scratch)) {
        const tn_bvh_node *node = &job->tree.nodes[index];
        tn_dvec2 *points = tn_new(scratch, tn_dvec2, 3 * node->count + 2 * MOST_CORNERS);
        uint32_t count = 0;
        for (; count < 3 * node->count; count++)
            points[count] =
                tn_widen2(job->triangles[job->tree.items[node->first + count / 3]].at[count % 3]);
        for (uint32_t child = node->first; !node->count && child < node->first + 2; child++)
            for (uint32_t i = 0; i < hulls[child].count; i++)
                points[count++] = hulls[child].at[i];
        hulls[index] = polygon_round(scratch, points, count, node);
    }
    return hulls;
}

/* Whether all of `b` is outside one side of `a`, give or take the slack. */
static bool keeps_out(const polygon *a, const polygon *b, double slack) {
    for (uint32_t i = 0, last = a->count - 1; i < a->count; last = i++) {
        tn_dvec2 side = tn_sub(a->at[i], a->at[last]);
        double inward = 0;
        for (uint32_t k = 0; k < b->count; k++) {
            double depth = tn_cross(side, tn_sub(b->at[k], a->at[last]));
            inward = TN_MAX(inward, depth);
        }
        if (inward * inward < slack * slack * tn_length2(side))
            return true;
    }
    return false;
}

static bool overlaps_under(const search *job, uint32_t own, const polygon *shape, uint32_t index) {
    const tn_bvh_node *node = &job->tree.nodes[index];
    if (!tn_boxes_overlap(tn_bvh_node_box(node), job->boxes[own]) ||
        keeps_out(shape, &job->hulls[index], job->slack) ||
        keeps_out(&job->hulls[index], shape, job->slack))
        return false;
    if (!node->count)
        return overlaps_under(job, own, shape, node->first) ||
               overlaps_under(job, own, shape, node->first + 1);
    for (uint32_t i = node->first; i < node->first + node->count; i++)
        if (overlaps(job, own, job->tree.items[i]))
            return true;
    return false;
}

static void search_by_hulls(void *data, size_t batch, const tn_worker *worker) {
    (void)worker;
    const search *job = data;
    for (uint32_t i = (uint32_t)batch * BATCH; i < TN_MIN(job->count, (batch + 1) * BATCH); i++) {
        const tn_vec2 *at = job->triangles[i].at;
        polygon shape = {{tn_widen2(at[0]), tn_widen2(at[1]), tn_widen2(at[2])}, 3};
        if (job->undecided[i])
            job->overlapped[i] = overlaps_under(job, i, &shape, 0);
    }
}

bool *tn_find_overlapped(tn_arena *arena, const tn_flat_triangle *triangles, uint32_t count,
                         double slack, tn_overlap_fn *overlap) {
    tn_arena *scratch = tn_arena_child(arena);
    search job = {triangles,
                  count,
                  slack,
                  overlap,
                  tn_new(scratch, tn_box, count),
                  .overlapped = tn_new(arena, bool, count),
                  .undecided = tn_new(scratch, bool, count)};
    for (uint32_t i = 0; i < count; i++) {
        job.boxes[i] = TN_EMPTY_BOX;
        for (const tn_vec2 *at = triangles[i].at; at < triangles[i].at + 3; at++)
            job.boxes[i] = tn_box_with(job.boxes[i], tn_d3(at->x, at->y, 0));
    }
    job.tree = tn_bvh_build(scratch, job.boxes, count);
    size_t batches = ((size_t)count + BATCH - 1) / BATCH;
    tn_parallel_for(scratch, batches, search_by_boxes, &job);
    if (memchr(job.undecided, true, count)) {
        job.hulls = bound_nodes(scratch, &job);
        tn_parallel_for(scratch, batches, search_by_hulls, &job);
    }
    tn_arena_free(scratch);
    return job.overlapped;
}
