/* Damped least squares on planes, as in point-to-plane ICP (Chen and Medioni 1992). Points of each
 * face ask to move along its normal to the original's surface. Points of the outline, from many
 * sides, ask to move across the line of sight to the original's outline. */
#include "lod/fit.h"

#include "base/parallel.h"
#include "base/random.h"
#include "geometry/simplify/quadric.h"
#include "mesh/topology.h"

enum {
    ROUNDS = 5,
    VIEWS = 16,
    SURFACE_SAMPLES = 3000,
    SAMPLES_TO_A_RADIUS = 24, /* of outline */
    MARCH_STEPS = 3,
    BISECTIONS = 3
};

static const double OUTLINE_WEIGHT = 1.5; /* for each length, as a width in reaches */
static const double DAMPING = 0.08;

typedef struct fitting {
    tn_mesh *mesh;
    const tn_sight *original;
    tn_edges edges;
    tn_box bounds;
    double reach;
    uint32_t round;
    tn_dvec3 *area_vectors; /* of the faces, this round */
    const tn_scene *scene;  /* likewise, about the original's centre */
    tn_quadric *wishes[2];  /* for each vertex, on its move: from the surface, and the outline */
} fitting;

static void wish(tn_quadric *sum, tn_dvec3 way, double distance, double weight) {
    tn_quadric plane = tn_plane_quadric(way, tn_scale(way, distance), weight);
    tn_quadric_add(sum, &plane);
}

static void follow_surface(const fitting *job) {
    const tn_mesh *mesh = job->mesh;
    double whole = 2 * tn_mesh_area(mesh);
    tn_random random = {job->round};
    for (uint32_t face = 0; face < mesh->face_count && whole > 0; face++) {
        double area = tn_length(job->area_vectors[face]);
        tn_dvec3 normal = tn_unit(job->area_vectors[face]);
        int count = 2 + (int)(SURFACE_SAMPLES * area / whole);
        for (int i = 0; i < count && area > 0; i++) {
            double out = sqrt(tn_random_between(&random, i, i + 1) / count),
                   side = tn_random_between(&random, 0, 1);
            double weights[] = {1 - out, out * side, out * (1 - side)};
            tn_dvec3 from = tn_scale(normal, job->reach);
            for (uint32_t k = 0; k < 3; k++)
                from = tn_step(from, tn_corner_position(mesh, 3 * face + k), weights[k]);
            tn_sighting seen =
                tn_sight_cast(job->original, from, tn_scale(normal, -1), 2 * job->reach);
            double rise = seen.placement ? job->reach - seen.distance : 0;
            double trust = 1 - fabs(rise) / job->reach; /* what is far off may be a neighbour */
            for (uint32_t k = 0; k < 3; k++)
                wish(&job->wishes[0][mesh->corner_vertices[3 * face + k]], normal, rise,
                     trust * weights[k] * area / 2 / count);
        }
    }
}

static bool mesh_covers(const fitting *job, tn_dvec3 point, tn_dvec3 way) {
    double back = 2.5 * job->original->radius;
    tn_dvec3 from = tn_step(tn_sub(point, job->original->center), way, -back);
    return tn_blocked(job->scene, &(tn_ray){tn_narrow(from), tn_narrow(way), (float)(2 * back)});
}

static bool original_covers(const fitting *job, tn_dvec3 point, tn_dvec3 way) {
    return tn_sight_through(job->original, point, way).placement != NULL;
}

/* How far along `out` the original's outline lies from the point; NaN if it is out of reach. */
static double offset_of_outline(const fitting *job, tn_dvec3 point, tn_dvec3 out, tn_dvec3 way) {
    bool inside = original_covers(job, point, way);
    double near = 0, far = (inside ? job->reach : -job->reach) / (1 << (MARCH_STEPS - 1));
    for (int step = 1; original_covers(job, tn_step(point, out, far), way) == inside; step++) {
        if (step == MARCH_STEPS)
            return NAN;
        near = far;
        far *= 2;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (near + far) / 2;
        *(original_covers(job, tn_step(point, out, middle), way) == inside ? &near : &far) = middle;
    }
    return (near + far) / 2;
}

static void follow_outline(const fitting *job, tn_dvec3 way) {
    const tn_mesh *mesh = job->mesh;
    double spacing = job->original->radius / SAMPLES_TO_A_RADIUS, owed = 0.5;
    for (uint32_t side = 0; side < mesh->corner_count; side++) {
        uint32_t other = tn_opposite_side(&job->edges, side),
                 next = tn_next_corner(mesh, side / 3, side);
        if (other == TN_NONE || tn_dot(job->area_vectors[side / 3], way) >= 0 ||
            tn_dot(job->area_vectors[other / 3], way) < 0)
            continue;
        tn_dvec3 from = tn_corner_position(mesh, side),
                 along = tn_sub(tn_corner_position(mesh, next), from);
        tn_dvec3 out = tn_cross(way, along);
        double samples = tn_length(out) / spacing;
        out = tn_unit(out);
        int count = (int)fmin(fmax(ceil(samples - owed), 0), 4 * SAMPLES_TO_A_RADIUS);
        for (int i = 0; i < count; i++) {
            double share = (owed + i) / samples;
            tn_dvec3 point = tn_step(from, along, share);
            if (mesh_covers(job, tn_step(point, out, job->reach / 16), way))
                continue;
            double offset = offset_of_outline(job, point, out, way),
                   weight = OUTLINE_WEIGHT * spacing * job->reach;
            if (isnan(offset))
                continue;
            wish(&job->wishes[1][mesh->corner_vertices[side]], out, offset, (1 - share) * weight);
            wish(&job->wishes[1][mesh->corner_vertices[next]], out, offset, share * weight);
        }
        owed = fmax(owed + count - samples, 0);
    }
}

static void gather_wishes(void *data, size_t kind, const tn_worker *worker) {
    (void)worker;
    const fitting *job = data;
    if (kind == 0)
        follow_surface(job);
    for (uint32_t view = 0; view < VIEWS && kind == 1;
         view++) /* the far side has the same outline */
        follow_outline(job, tn_scale(tn_spiral_direction(view, VIEWS, -0.1, 1.1 * job->round), -1));
}

static double within_bounds(const fitting *job, tn_dvec3 was, tn_dvec3 moved, int axis) {
    double low = tn_axis(job->bounds.low, axis), high = tn_axis(job->bounds.high, axis);
    double at = tn_axis(was, axis), near = 1e-5 * job->original->radius;
    if (fabs(at - low) <= near || fabs(at - high) <= near)
        return at;
    return axis == 2 ? fmax(tn_axis(moved, axis), low) : tn_axis(moved, axis);
}

static tn_vec3 granted(const fitting *job, uint32_t vertex) {
    tn_quadric sum = job->wishes[0][vertex];
    tn_quadric_add(&sum, &job->wishes[1][vertex]);
    tn_quadric damper = tn_point_quadric(
        tn_d3(0, 0, 0), DAMPING * (sum.diagonal.x + sum.diagonal.y + sum.diagonal.z));
    tn_quadric_add(&sum, &damper);
    tn_dvec3 move = tn_quadric_minimum(&sum), was = tn_widen(job->mesh->positions[vertex]);
    if (!tn_finite(move))
        return job->mesh->positions[vertex];
    tn_dvec3 moved = tn_step(was, move, fmin(1, job->reach / 2 / tn_length(move)));
    return tn_narrow(tn_d3(within_bounds(job, was, moved, 0), within_bounds(job, was, moved, 1),
                           within_bounds(job, was, moved, 2)));
}

/* Moves every vertex, then takes back those of open sides and of faces that turned too far. */
static void move_vertices(tn_arena *scratch, const fitting *job) {
    tn_mesh *mesh = job->mesh;
    const tn_vec3 *before = tn_copy(scratch, mesh->positions, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        mesh->positions[v] = granted(job, v);
    for (bool undone = true; undone;) {
        undone = false;
        for (uint32_t c = 0; c < mesh->corner_count; c++) {
            uint32_t v = mesh->corner_vertices[c];
            if (tn_same(mesh->positions[v], before[v]))
                continue;
            if (tn_opposite_side(&job->edges, c) == TN_NONE ||
                tn_dot(tn_unit(tn_face_area_vector(mesh, c / 3)),
                       tn_unit(job->area_vectors[c / 3])) < 0.7) {
                mesh->positions[v] = before[v];
                undone = true;
            }
        }
    }
}

void tn_fit_mesh(tn_arena *arena, tn_mesh *mesh, const tn_sight *original, tn_box bounds,
                 double reach) {
    tn_arena *own = tn_arena_child(arena), *scratch = tn_arena_child(own);
    fitting job = {mesh,   original, tn_find_edges(own, mesh),
                   bounds, reach,    .area_vectors = tn_new(own, tn_dvec3, mesh->face_count)};
    tn_placed_mesh centered = {mesh, tn_translation(tn_scale(original->center, -1))};
    for (; job.round < ROUNDS && reach > 0; job.round++) {
        for (uint32_t face = 0; face < mesh->face_count; face++)
            job.area_vectors[face] = tn_face_area_vector(mesh, face);
        job.scene = tn_scene_of(scratch, &centered, 1);
        for (int kind = 0; kind < 2; kind++)
            job.wishes[kind] = tn_new(scratch, tn_quadric, mesh->vertex_count);
        tn_parallel_for(scratch, 2, gather_wishes, &job);
        move_vertices(scratch, &job);
        tn_arena_clear(scratch);
    }
    tn_arena_free(own);
}
