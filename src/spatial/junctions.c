#include "spatial/junctions.h"

#include "base/context.h"
#include "base/groups.h"
#include "base/map.h"
#include "base/random.h"
#include "spatial/bvh.h"

#include <stdlib.h>

#define PARALLEL_SINE 0.08 /* under about 4.6 degrees, two paths run together and do not cross */
#define ROUNDING_M 1e-6

typedef struct segment {
    uint32_t curve, index;
    tn_dvec2 from, way; /* the second is a unit vector */
    double start, length;
} segment;

/* A stretch of one curve that another runs along, or a point at which it crosses. */
typedef struct contact {
    uint32_t curve, other;
    double from, to;
    bool crosses;
} contact;

typedef struct search {
    tn_arena *arena, *scratch;
    tn_curves curves;
    tn_junction_rules rules;
    TN_LIST(segment) segments;
    tn_bvh tree;
    TN_LIST(contact) contacts;
    bool **fixed; /* for each point of each curve: it is an end or a corner */
    tn_junctions *found;
    tn_map occupied; /* stretches of the curves, each `reach` long, that have a junction */
} search;

static tn_dvec2 in_plan(tn_dvec3 point) {
    return tn_d2(point.x, point.y);
}

static tn_box box_round(tn_dvec2 a, tn_dvec2 b, double margin) {
    tn_dvec3 first = {a.x, a.y, 0};
    return tn_box_padded(tn_box_with((tn_box){first, first}, tn_d3(b.x, b.y, 0)), margin);
}

static tn_box box_of(const segment *line, double margin) {
    return box_round(line->from, tn_step(line->from, line->way, line->length), margin);
}

static void index_segments(search *job) {
    TN_LIST(tn_box) boxes = {0};
    for (uint32_t c = 0; c < job->curves.count; c++) {
        const tn_curve *curve = &job->curves.items[c];
        for (uint32_t i = 0; i < tn_curve_segments(curve); i++) {
            tn_push(job->scratch, &job->segments,
                    (segment){c, i, in_plan(curve->points[i]),
                              tn_unit(in_plan(tn_curve_heading(curve, i))), curve->distances[i],
                              curve->distances[i + 1] - curve->distances[i]});
            tn_push(job->scratch, &boxes, box_of(tn_last(&job->segments), 0));
        }
    }
    job->tree = tn_bvh_build(job->scratch, boxes.items, boxes.count);
}

static double nearest_along(const segment *line, tn_dvec2 point) {
    return fmin(fmax(tn_dot(tn_sub(point, line->from), line->way), 0), line->length);
}

/* Whether two places that are near in plan are neither on different floors nor merely neighbours
 * on one curve. */
static bool can_meet(const search *job, uint32_t a, double on_a, uint32_t b, double on_b) {
    const tn_curve *curves = job->curves.items;
    double apart = fabs(on_a - on_b);
    apart = curves[a].closed ? fmin(apart, tn_curve_length(&curves[a]) - apart) : apart;
    return (a != b || apart > 4 * job->rules.reach) &&
           fabs(tn_curve_at(&curves[a], on_a).point.z - tn_curve_at(&curves[b], on_b).point.z) <=
               job->rules.height;
}

/* Sets `from` and `to` to the part of `a` that is beside `b`, which is nearly parallel. */
static void part_beside(const segment *a, const segment *b, double within, contact *part) {
    double first = nearest_along(a, b->from);
    double second = nearest_along(a, tn_step(b->from, b->way, b->length));
    double offset = tn_cross(b->way, tn_sub(a->from, b->from)), drift = tn_cross(b->way, a->way);
    drift = fabs(drift) < 1e-12 ? 1e-12 : drift;
    double enters = (-within - offset) / drift, leaves = (within - offset) / drift;
    part->from = fmax(fmin(first, second), fmin(enters, leaves));
    part->to = fmin(fmax(first, second), fmax(enters, leaves));
}

static bool lies_on(const segment *line, double along) {
    return along >= -ROUNDING_M && along <= line->length + ROUNDING_M;
}

static void test_pair(search *job, const segment *a, const segment *b) {
    double sine = tn_cross(a->way, b->way);
    contact met = {a->curve, b->curve, .crosses = fabs(sine) >= PARALLEL_SINE};
    if (met.crosses) {
        tn_dvec2 apart = tn_sub(b->from, a->from);
        met.from = met.to = tn_cross(apart, b->way) / sine;
        if (!lies_on(a, met.from) || !lies_on(b, tn_cross(apart, a->way) / sine))
            return;
    } else {
        part_beside(a, b, job->rules.within, &met);
        if (met.to - met.from < ROUNDING_M)
            return;
    }
    double middle = (met.from + met.to) / 2;
    met.from += a->start;
    met.to += a->start;
    if (can_meet(job, a->curve, a->start + middle, b->curve,
                 b->start + nearest_along(b, tn_step(a->from, a->way, middle))))
        tn_push(job->scratch, &job->contacts, met);
}

static void find_contacts(search *job) {
    const segment *all = job->segments.items;
    for (uint32_t i = 0; i < job->segments.count; i++) {
        tn_box near = box_of(&all[i], job->rules.within);
        for (tn_bvh_search s = tn_bvh_start(&job->tree); tn_bvh_next_in(&s, &near);)
            if (s.item != i)
                test_pair(job, &all[i], &all[s.item]);
        tn_checkpoint(tn_context_of(job->arena));
    }
}

static uint64_t stretch_key(const search *job, uint32_t curve, double distance) {
    return tn_hash_pair(curve, (uint64_t)(int64_t)floor(distance / job->rules.reach));
}

static void add_junction(search *job, uint32_t curve, double distance, tn_dvec3 point) {
    tn_push(job->arena, &job->found[curve], (tn_junction){distance, point});
    *tn_map_slot(&job->occupied, stretch_key(job, curve, distance)) = 0;
}

static void add_junction_at(search *job, uint32_t curve, double distance) {
    add_junction(job, curve, distance, tn_curve_at(&job->curves.items[curve], distance).point);
}

static int compare_contacts(const void *left, const void *right) {
    const contact *a = left, *b = right;
    const double keys[][2] = {
        {a->curve, b->curve}, {a->other, b->other}, {a->from, b->from}, {a->to, b->to}};
    for (size_t i = 0; i < TN_COUNT(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

/* Contacts with one other curve that follow closely make one meeting. A long one has a junction at
 * each end, and a short one has just one. */
static void join_contacts(search *job) {
    contact *all = job->contacts.items;
    uint32_t count = job->contacts.count;
    if (count)
        qsort(all, count, sizeof *all, compare_contacts);
    for (uint32_t first = 0, next = 0; first < count; first = next) {
        double to = all[first].to, crossing = NAN;
        for (; next < count && all[next].curve == all[first].curve &&
               all[next].other == all[first].other && all[next].from <= to + job->rules.reach;
             next++) {
            to = fmax(to, all[next].to);
            crossing = all[next].crosses && isnan(crossing) ? all[next].from : crossing;
        }
        if (to - all[first].from > job->rules.reach) {
            add_junction_at(job, all[first].curve, all[first].from);
            add_junction_at(job, all[first].curve, to);
        } else if (!isnan(crossing)) {
            add_junction_at(job, all[first].curve, crossing);
        }
    }
}

static void find_fixed_points(search *job) {
    job->fixed = tn_new(job->scratch, bool *, job->curves.count);
    for (uint32_t c = 0; c < job->curves.count; c++) {
        const tn_curve *curve = &job->curves.items[c];
        bool *fixed = job->fixed[c] = tn_new(job->scratch, bool, curve->count);
        fixed[0] = fixed[curve->count - 1] = !curve->closed;
        tn_indices corners = tn_curve_corners(job->scratch, curve, job->rules.corner_radians);
        for (uint32_t i = 0; i < corners.count; i++)
            fixed[corners.items[i]] = true;
    }
}

static bool is_near_fixed_point(const search *job, const segment *line, double distance,
                                double within) {
    const tn_curve *curve = &job->curves.items[line->curve];
    const bool *fixed = job->fixed[line->curve];
    bool near = false;
    for (uint32_t i = line->index + 1; i-- > 0 && distance - curve->distances[i] < within;)
        near |= fixed[i];
    for (uint32_t i = line->index + 1;
         i <= tn_curve_segments(curve) && curve->distances[i] - distance < within; i++)
        near |= fixed[i % curve->count];
    return near;
}

static bool has_junction_near(const search *job, uint32_t curve, double distance) {
    for (int step = -1; step <= 1; step++)
        if (tn_map_get(&job->occupied,
                       stretch_key(job, curve, distance + step * job->rules.reach)) != TN_NONE)
            return true;
    return false;
}

/* An end that stops short of a path, but not near an end or a corner of that. */
static void find_near_miss(search *job, uint32_t c, uint32_t index) {
    const tn_curve *curve = &job->curves.items[c];
    double least = job->rules.reach, own = curve->distances[index], met = 0;
    if (curve->closed || has_junction_near(job, c, own))
        return;
    tn_dvec2 point = in_plan(curve->points[index]);
    tn_box near = box_round(point, point, least);
    const segment *nearest = NULL;
    for (tn_bvh_search s = tn_bvh_start(&job->tree); tn_bvh_next_in(&s, &near);) {
        const segment *line = &job->segments.items[s.item];
        double along = nearest_along(line, point);
        double gap = tn_distance(point, tn_step(line->from, line->way, along));
        if (gap < least && can_meet(job, c, own, line->curve, line->start + along)) {
            least = gap;
            nearest = line;
            met = line->start + along;
        }
    }
    if (!nearest || is_near_fixed_point(job, nearest, met, job->rules.reach))
        return;
    tn_dvec3 at = tn_curve_at(&job->curves.items[nearest->curve], met).point;
    add_junction(job, nearest->curve, met, at);
    add_junction(job, c, own, at);
}

/* Whether the curve comes nearer to the point on this segment than just before or after it. */
static bool passes_nearest(const search *job, const segment *line, tn_dvec2 point) {
    const tn_curve *curve = &job->curves.items[line->curve];
    tn_dvec2 out = tn_sub(point, line->from);
    tn_dvec2 before =
        in_plan(tn_curve_heading(curve, (line->index + curve->count - 1) % curve->count));
    double along = tn_dot(out, line->way);
    return along < line->length && (along > 0 || tn_dot(out, before) >= 0);
}

/* Gives a junction to each path that passes this place on one of them. */
static void share_place(search *job, tn_map *shared, uint32_t c, tn_junction place) {
    tn_dvec2 point = in_plan(place.point);
    tn_dvec3 millimetres = {round(1e3 * point.x), round(1e3 * point.y), round(1e3 * place.point.z)};
    uint32_t *seen = tn_map_slot(shared, tn_hash_bytes(&millimetres, sizeof millimetres));
    if (*seen != TN_NONE)
        return;
    *seen = 0;
    tn_box near = box_round(point, point, job->rules.within);
    for (tn_bvh_search s = tn_bvh_start(&job->tree); tn_bvh_next_in(&s, &near);) {
        const segment *line = &job->segments.items[s.item];
        double along = nearest_along(line, point), met = line->start + along;
        if (tn_distance(point, tn_step(line->from, line->way, along)) < job->rules.within &&
            passes_nearest(job, line, point) &&
            can_meet(job, c, place.distance, line->curve, met) &&
            !is_near_fixed_point(job, line, met, job->rules.within))
            add_junction_at(job, line->curve, met);
    }
    tn_checkpoint(tn_context_of(job->arena));
}

/* So paths that run together are divided alike, by all their ends, corners and junctions. */
static void share_places(search *job) {
    tn_map shared = tn_map_new(job->scratch, 16);
    const tn_junctions *before = tn_copy(job->scratch, job->found, job->curves.count);
    for (uint32_t c = 0; c < job->curves.count; c++) {
        const tn_curve *curve = &job->curves.items[c];
        for (uint32_t i = 0; i < before[c].count; i++)
            share_place(job, &shared, c, job->found[c].items[i]);
        for (uint32_t i = 0; i < curve->count; i++)
            if (job->fixed[c][i])
                share_place(job, &shared, c, (tn_junction){curve->distances[i], curve->points[i]});
    }
}

static void put_in_order(tn_arena *scratch, tn_junctions list) {
    const tn_junction *unsorted = tn_copy(scratch, list.items, list.count);
    double *distances = tn_new(scratch, double, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        distances[i] = unsorted[i].distance;
    const uint32_t *order = tn_order_by(scratch, distances, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        list.items[i] = unsorted[order[i]];
}

tn_junctions *tn_find_junctions(tn_arena *arena, tn_curves curves, tn_junction_rules rules) {
    search job = {arena, tn_arena_child(arena), curves, rules,
                  .found = tn_new(arena, tn_junctions, curves.count)};
    job.occupied = tn_map_new(job.scratch, 16);
    index_segments(&job);
    find_contacts(&job);
    join_contacts(&job);
    find_fixed_points(&job);
    for (uint32_t c = 0; c < curves.count; c++) {
        find_near_miss(&job, c, 0);
        find_near_miss(&job, c, curves.items[c].count - 1);
    }
    share_places(&job);
    for (uint32_t c = 0; c < curves.count; c++)
        put_in_order(job.scratch, job.found[c]);
    tn_arena_free(job.scratch);
    return job.found;
}
