/* A profile turned about an axis. The profile is cut into runs that each flatten with little
 * stretch: discs at the poles, rectangles where the radius hardly changes, and cones elsewhere. */
#include "shape/builder.h"
#include "shape/high.h"

#define BAND_RADIUS_RATIO 1.3 /* the most that the radius may change within a rectangle */
#define DISC_SQUEEZE 0.85     /* the least true radius for each unit of a disc's */

typedef struct turning {
    tn_builder builder;
    const tn_lathe *lathe;
    uint32_t *first_vertices; /* for each profile point */
    double *arcs;             /* the distance to each along the profile */
} turning;

/* How a run of the profile lies flat. */
typedef struct run {
    uint32_t first, last;
    double band_radius; /* above 0 for a rectangle */
    double apex_arc;    /* otherwise: the distance along the profile at which the cone's tip lies */
    double spread;      /* and the share of a full turn that it covers */
} run;

/* The point after a closed profile's last is its first, and likewise for segments. */
static uint32_t wrapped(uint32_t index, uint32_t count) {
    return index == count ? 0 : index;
}

static tn_dvec2 point_at(const turning *job, uint32_t index) {
    return job->lathe->profile.points[wrapped(index, job->lathe->profile.count)];
}

static tn_dvec3 local_position(const turning *job, uint32_t index, uint32_t segment) {
    tn_dvec2 point = point_at(job, index);
    double angle = TN_TAU * wrapped(segment, job->lathe->segments) / job->lathe->segments;
    return tn_d3(point.y, point.x * cos(angle), point.x * sin(angle));
}

static tn_corner corner_at(const turning *job, const run *flat, uint32_t index, uint32_t segment) {
    uint32_t segments = job->lathe->segments;
    tn_corner corner = {job->first_vertices[wrapped(index, job->lathe->profile.count)],
                        .grain = local_position(job, index, segment)};
    corner.vertex += point_at(job, index).x > 0 ? wrapped(segment, segments) : 0;
    double turn = TN_TAU * (flat->spread == 1 ? wrapped(segment, segments) : segment) / segments;
    double from_apex = job->arcs[index] - flat->apex_arc;
    double angle = from_apex > 0 ? -turn * flat->spread : turn * flat->spread;
    corner.chart = flat->band_radius > 0 ? tn_d2(job->arcs[index], -turn * flat->band_radius)
                                         : tn_scale(tn_d2(cos(angle), sin(angle)), fabs(from_apex));
    return corner;
}

static bool suits_disc(const turning *job, uint32_t pole, uint32_t index) {
    return point_at(job, index).x >= DISC_SQUEEZE * fabs(job->arcs[index] - job->arcs[pole]);
}

static run cone_run(const turning *job, uint32_t first) {
    double from = point_at(job, first).x, to = point_at(job, first + 1).x;
    double slope = (to - from) / (job->arcs[first + 1] - job->arcs[first]);
    double apex = job->arcs[first] - from / slope;
    return (run){first, first + 1, 0, to == 0 ? job->arcs[first + 1] : apex,
                 fabs(slope) > DISC_SQUEEZE ? 1 : fabs(slope)};
}

/* The longest run from `first` that ends by `limit`. */
static run next_run(const turning *job, uint32_t first, uint32_t limit) {
    run flat = {first, first, .apex_arc = job->arcs[first], .spread = 1};
    double least = point_at(job, first).x, most = least, weighted = 0;
    for (; flat.last < limit; flat.last++) {
        double radius = point_at(job, flat.last + 1).x;
        if (least == 0 ? !suits_disc(job, first, flat.last + 1)
                       : fmax(most, radius) > BAND_RADIUS_RATIO * fmin(least, radius))
            break;
        least = fmin(least, radius);
        most = fmax(most, radius);
        weighted += (radius + point_at(job, flat.last).x) / 2 *
                    (job->arcs[flat.last + 1] - job->arcs[flat.last]);
    }
    if (flat.last == first)
        return cone_run(job, first);
    if (least > 0) { /* the facets' width, not the circle's */
        double half_step = TN_PI / job->lathe->segments;
        flat.band_radius =
            weighted / (job->arcs[flat.last] - job->arcs[first]) * sin(half_step) / half_step;
        flat.spread = 0;
    }
    return flat;
}

static void add_run(turning *job, const run *flat) {
    tn_begin_chart(&job->builder);
    for (uint32_t i = flat->first; i < flat->last; i++) {
        for (uint32_t s = 0; s < job->lathe->segments; s++) {
            tn_corner quad[] = {corner_at(job, flat, i, s), corner_at(job, flat, i, s + 1),
                                corner_at(job, flat, i + 1, s + 1), corner_at(job, flat, i + 1, s)};
            tn_add_face(&job->builder, quad, 4);
        }
    }
}

tn_shape tn_lathe_shape(tn_arena *arena, const tn_lathe *lathe) {
    uint32_t count = lathe->profile.count, end = count - !lathe->profile.closed;
    turning job = {
        {.arena = arena}, lathe, tn_new(arena, uint32_t, count), tn_new(arena, double, count + 1)};
    for (uint32_t i = 0; i < count; i++) {
        job.first_vertices[i] = job.builder.positions.count;
        job.arcs[i + 1] = job.arcs[i] + tn_distance(point_at(&job, i), point_at(&job, i + 1));
        for (uint32_t s = 0; s < (point_at(&job, i).x > 0 ? lathe->segments : 1); s++)
            tn_add_vertex(&job.builder,
                          tn_transform_point(&lathe->frame, local_position(&job, i, s)));
    }
    run top = {end, end, .apex_arc = job.arcs[end], .spread = 1};
    while (!lathe->profile.closed && top.first > 1 && suits_disc(&job, end, top.first - 1))
        top.first--;
    for (run flat = {0}; flat.last < top.first;) {
        flat = next_run(&job, flat.last, top.first);
        add_run(&job, &flat);
    }
    add_run(&job, &top);
    bool faceted = TN_TAU / lathe->segments >= lathe->smooth_radians;
    return (tn_shape){tn_builder_mesh(&job.builder, lathe->smooth_radians),
                      tn_member_of(arena, lathe->frame, faceted ? NULL : tn_lathe_high, lathe),
                      .edge_radius = TN_EDGE_RADIUS_M};
}
