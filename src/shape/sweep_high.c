/* The high mesh of a sweep or a box: every sharp edge is rounded, as a plane or the weather would.
 */
#include "geometry/region.h"
#include "shape/builder.h"
#include "shape/high.h"

enum {
    END_STEPS = 4
};

typedef struct carving {
    tn_high_builder builder;
    const tn_rounded_sweep *sweep;
    tn_rounded section; /* the loop in hand */
    double end_radius;
    uint32_t rows;
    tn_indices ends[2]; /* the vertices of each loop's first ring, and of its last */
} carving;

/* A ring at path point `index`, moved `shift` along it. `tilt` leans its normals along the path,
 * as on a rounded end; otherwise they are square to `heading`. */
static void add_ring(carving *job, uint32_t index, tn_dvec3 heading, double shift, double tilt) {
    const tn_rounded_sweep *sweep = job->sweep;
    const tn_transform *frame = &sweep->rings[index % sweep->path.count];
    double inset = 0.98 * job->end_radius * (1 - cos(tilt));
    /* Crossed over, so that they stay normal to a section that is scaled or mitred. */
    tn_dvec3 side = tn_cross(frame->z, heading), up = tn_cross(heading, frame->y);
    for (uint32_t i = 0; i < job->section.outline.count; i++) {
        tn_dvec2 out = job->section.normals[i],
                 point = tn_step(job->section.outline.points[i], out, -inset);
        tn_dvec3 normal = tn_unit(tn_step(tn_scale(side, out.x), up, out.y));
        tn_add_high_vertex(
            &job->builder, tn_transform_point(frame, tn_d3(shift, point.x, point.y)),
            tn_step(tn_scale(normal, cos(tilt)), heading, sin(tilt)),
            tn_d3(sweep->grain_start + sweep->path.distances[index] + shift, point.x, point.y));
    }
    job->rows++;
}

static void add_rounded_end(carving *job, uint32_t index, double way) {
    for (int step = 0; step <= END_STEPS; step++) {
        double tilt = way * TN_PI / 2 * (way < 0 ? END_STEPS - step : step) / END_STEPS;
        add_ring(job, index, job->sweep->rings[index].x, job->end_radius * (sin(tilt) - way), tilt);
    }
}

/* A gentle bend is smooth. A sharp one has a ring for each side of the mitre. */
static void add_bend(carving *job, uint32_t index) {
    const tn_curve *path = &job->sweep->path;
    tn_dvec3 arriving = tn_curve_heading(path, (index + path->count - 1) % path->count);
    tn_dvec3 leaving = tn_curve_heading(path, index % path->count);
    if (tn_angle_between(arriving, leaving) < job->sweep->smooth_radians) {
        add_ring(job, index, job->sweep->rings[index % path->count].x, 0, 0);
    } else {
        add_ring(job, index, arriving, 0, 0);
        add_ring(job, index, leaving, 0, 0);
    }
}

static void add_wall(carving *job) {
    const tn_curve *path = &job->sweep->path;
    tn_high_builder *builder = &job->builder;
    uint32_t first = builder->positions.count, count = job->section.outline.count;
    job->rows = 0;
    if (!path->closed)
        add_rounded_end(job, 0, -1);
    for (uint32_t i = !path->closed; i < (path->closed ? path->count + 1 : path->count - 1); i++)
        add_bend(job, i);
    if (!path->closed)
        add_rounded_end(job, path->count - 1, 1);
    tn_span_high_grid(builder, job->rows, count, true);
    for (uint32_t i = 0; i < count; i++) {
        tn_push(builder->arena, &job->ends[0], first + i);
        tn_push(builder->arena, &job->ends[1], builder->positions.count - count + i);
    }
}

static void add_flat_ends(carving *job, const tn_outline *loops) {
    tn_high_builder *builder = &job->builder;
    tn_indices triples = tn_triangulate_region(builder->arena, loops, 1 + job->sweep->hole_count);
    for (uint32_t i = 0; i < triples.count; i++)
        tn_push(builder->arena, &builder->triangles, job->ends[1].items[triples.items[i]]);
    for (uint32_t i = triples.count; i-- > 0;)
        tn_push(builder->arena, &builder->triangles, job->ends[0].items[triples.items[i]]);
}

tn_high_mesh tn_sweep_high(tn_arena *arena, const void *shape, double detail_m) {
    (void)detail_m; /* interpolated normals are already finer than any texel */
    const tn_rounded_sweep *sweep = shape;
    const tn_curve *path = &sweep->path;
    double shortest_end =
        fmin(path->distances[1], tn_curve_length(path) - path->distances[path->count - 2]);
    carving job = {{.arena = arena}, sweep, .end_radius = fmin(sweep->radius, 0.45 * shortest_end)};
    tn_outline *loops = tn_new(arena, tn_outline, 1 + sweep->hole_count);
    double strays_m = 0;
    for (uint32_t i = 0; i <= sweep->hole_count; i++) {
        job.section =
            tn_outline_rounded(arena, &sweep->section[i], sweep->radius, sweep->smooth_radians);
        loops[i] = job.section.outline;
        strays_m = fmax(strays_m, job.section.strays_m);
        add_wall(&job);
    }
    if (!path->closed)
        add_flat_ends(&job, loops);
    return tn_high_builder_mesh(&job.builder,
                                sweep->largest_scale * (strays_m + job.end_radius) + 0.001);
}
