/* After Barr 1984, "Global and local deformations of solid primitives". */
#include "shape/warp.h"

#include "base/random.h"
#include "geometry/slice.h"
#include "mesh/triangulate.h"
#include "shape/rework.h"

enum {
    MAX_CORNERS = 400000,
    HIGH_STEPS = 3,      /* of the high mesh, in each segment or lump */
    MAX_LUMP_STEPS = 16, /* across the high mesh */
    STRAY_STEPS = 4      /* along each side of a triangle, at which its straying is measured */
};

typedef struct warping {
    tn_warp warp;
    tn_transform to_frame;
    tn_box bounds; /* of the game mesh, before */
} warping;

static tn_dvec3 bent(const tn_warp *warp, tn_dvec3 at) {
    double along = TN_CLAMP(at.x, 0.0, warp->length), radius = warp->length / warp->radians;
    double c = cos(along / radius), s = sin(along / radius);
    double arm = radius - at.y, beyond = at.x - along;
    return tn_d3(arm * s + beyond * c, radius - arm * c + beyond * s, at.z);
}

/* The slope of the parabola through a scale and its two nearest neighbours. */
static double scale_slope(const tn_warp *warp, uint32_t index) {
    if (warp->scale_count == 2)
        return warp->scales[1] - warp->scales[0];
    uint32_t middle = TN_CLAMP(index, 1, warp->scale_count - 2);
    const double *s = warp->scales + middle;
    return (s[1] - s[-1]) / 2 + (s[1] - 2 * s[0] + s[-1]) * ((double)index - middle);
}

static tn_dvec3 tapered(const tn_warp *warp, tn_dvec3 at) {
    double place = TN_CLAMP(at.x / warp->length, 0.0, 1.0) * (warp->scale_count - 1);
    uint32_t i = TN_MIN((uint32_t)place, warp->scale_count - 2);
    double t = place - i, rise = warp->scales[i + 1] - warp->scales[i];
    double bulge = (1 - t) * (scale_slope(warp, i) - rise) + t * (rise - scale_slope(warp, i + 1));
    double scale = fmax(warp->scales[i] + t * rise + t * (1 - t) * bulge, 0);
    return tn_d3(at.x, at.y * scale, warp->only_y ? at.z : at.z * scale);
}

/* Value noise: a random shift at each point of a lattice, eased between them. */
static tn_dvec3 roughened(const tn_warp *warp, tn_dvec3 at) {
    int64_t cell[3];
    double eased[3];
    for (int axis = 0; axis < 3; axis++) {
        double place = tn_axis(at, axis) / warp->size, t = place - floor(place);
        cell[axis] = (int64_t)floor(place);
        eased[axis] = t * t * (3 - 2 * t);
    }
    for (int corner = 0; corner < 8; corner++) {
        uint64_t bits = warp->seed;
        double weight = warp->depth;
        for (int axis = 0; axis < 3; axis++) {
            bits = tn_hash(bits + (uint64_t)(cell[axis] + (corner >> axis & 1)));
            weight *= corner >> axis & 1 ? eased[axis] : 1 - eased[axis];
        }
        at = tn_step(at, tn_d3((int16_t)bits, (int16_t)(bits >> 16), (int16_t)(bits >> 32)),
                     weight / 32768);
    }
    return at;
}

static tn_dvec3 pushed(const tn_warp *warp, tn_dvec3 at) {
    double near = fmax(1 - tn_length2(tn_sub(at, warp->center)) / (warp->size * warp->size), 0);
    return tn_step(at, warp->shift, near * near);
}

/* Whether it makes lumps of its `size`, rather than acting along a line. */
static bool is_lumpy(const tn_warp *warp) {
    return warp->kind == TN_WARP_NOISE || warp->kind == TN_WARP_PUSH;
}

static tn_dvec3 warped(const warping *job, tn_dvec3 point) {
    const tn_warp *warp = &job->warp;
    if (is_lumpy(warp))
        return warp->kind == TN_WARP_NOISE ? roughened(warp, point) : pushed(warp, point);
    tn_dvec3 local = tn_transform_point(&job->to_frame, point);
    return tn_transform_point(&warp->frame, warp->kind == TN_WARP_BEND ? bent(warp, local)
                                                                       : tapered(warp, local));
}

/* What the warp does to a cube that reaches `step` each way from a point. */
static tn_transform jacobian(const warping *job, tn_dvec3 point, double step) {
    tn_transform change = TN_IDENTITY;
    tn_dvec3 *axes[] = {&change.x, &change.y, &change.z};
    for (int i = 0; i < 3; i++)
        *axes[i] = tn_scale(tn_sub(warped(job, tn_step(point, *axes[i], step)),
                                   warped(job, tn_step(point, *axes[i], -step))),
                            0.5 / step);
    return change;
}

static double longest_side(tn_box bounds) {
    tn_dvec3 size = tn_box_size(bounds);
    return fmax(size.x, fmax(size.y, size.z));
}

/* Across the length of a bend or a taper, or for lumps across all three axes. May be NULL. */
static tn_mesh *divided(tn_arena *arena, const warping *job, const tn_mesh *mesh, uint32_t steps,
                        uint32_t max_corners) {
    const tn_warp *warp = &job->warp;
    if (!is_lumpy(warp)) {
        double spacing = warp->length / steps;
        tn_planes planes = {warp->frame.origin, warp->frame.x, steps + 1, spacing, spacing / 50, 0};
        return tn_mesh_sliced(arena, mesh, &planes, max_corners);
    }
    tn_mesh *sliced = tn_mesh_copy(arena, mesh);
    for (int axis = 0; axis < 3 && sliced; axis++) {
        double side = tn_axis(tn_box_size(job->bounds), axis);
        uint32_t count = (uint32_t)round(steps * side / longest_side(job->bounds));
        if (count < 2)
            continue;
        tn_dvec3 normal = tn_d3(axis == 0, axis == 1, axis == 2);
        double spacing = side / count;
        tn_planes planes = {
            tn_step(job->bounds.low, normal, spacing), normal, count - 1, spacing, spacing / 8, 0};
        sliced = tn_mesh_sliced(arena, sliced, &planes, max_corners);
    }
    return sliced;
}

/* Normals ignore lumps smaller than `blur_m`. Returns the most that any length grows, or 0 if the
 * mesh folds. */
static double apply(const warping *job, tn_mesh *mesh, double blur_m) {
    double stretch = 1, least_volume = INFINITY;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        tn_dvec3 center = tn_face_center(mesh, face);
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
            /* Just inside the face, so that the end of a taper is a crease. */
            tn_dvec3 at = tn_lerp(tn_corner_position(mesh, c), center, 1e-3);
            tn_transform change = jacobian(job, at, blur_m + 1e-7 * longest_side(job->bounds));
            mesh->normals[c] = tn_narrow(tn_transform_normal(&change, tn_widen(mesh->normals[c])));
            least_volume = fmin(least_volume, tn_determinant(&change));
            stretch = fmax(fmax(stretch, tn_length(change.x)),
                           fmax(tn_length(change.y), tn_length(change.z)));
        }
    }
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        mesh->positions[v] = tn_narrow(warped(job, tn_widen(mesh->positions[v])));
    return least_volume > 1e-6 ? stretch : 0;
}

static tn_mesh *warp_high(tn_arena *arena, tn_mesh *high, const void *how) {
    const warping *job = how;
    uint32_t steps = HIGH_STEPS * job->warp.segments;
    if (is_lumpy(&job->warp)) {
        double lumps = longest_side(job->bounds) / job->warp.size;
        steps = TN_MAX(job->warp.segments, (uint32_t)fmin(HIGH_STEPS * lumps, MAX_LUMP_STEPS));
    }
    high = divided(arena, job, high, steps, UINT32_MAX);
    apply(job, high, 0);
    return high;
}

/* How far the truly warped surface lies from the flat triangles between its warped vertices. */
static double straying(tn_arena *scratch, const warping *job, const tn_mesh *mesh) {
    tn_triangles triangles = tn_triangulate(scratch, mesh);
    double most = 0;
    for (const uint32_t *c = triangles.corners; c < triangles.corners + 3 * (size_t)triangles.count;
         c += 3) {
        tn_dvec3 a = tn_corner_position(mesh, c[0]), b = tn_corner_position(mesh, c[1]),
                 d = tn_corner_position(mesh, c[2]), moved = warped(job, a);
        tn_transform before = {tn_sub(b, a), tn_sub(d, a), {0, 0, 0}, a};
        tn_transform after = {
            tn_sub(warped(job, b), moved), tn_sub(warped(job, d), moved), {0, 0, 0}, moved};
        for (int u = 0; u < STRAY_STEPS; u++) {
            for (int v = u == 0; u + v <= STRAY_STEPS; v++) {
                tn_dvec3 at = tn_scale(tn_d3(u, v, 0), 1.0 / STRAY_STEPS);
                most = fmax(most, tn_distance(warped(job, tn_transform_point(&before, at)),
                                              tn_transform_point(&after, at)));
            }
        }
    }
    return most;
}

bool tn_warp_shape(tn_arena *arena, tn_shape *shape, const tn_warp *warp, tn_error *error) {
    bool lumpy = is_lumpy(warp);
    warping job = {*warp, lumpy ? TN_IDENTITY : tn_inverse(&warp->frame),
                   tn_mesh_bounds(shape->mesh, NULL)};
    tn_arena *scratch = tn_arena_child(arena);
    tn_mesh *mesh = divided(scratch, &job, shape->mesh, warp->segments, MAX_CORNERS);
    double strays_m = mesh ? 1.5 * straying(scratch, &job, mesh) : 0;
    double blur_m = warp->kind == TN_WARP_NOISE  ? longest_side(job.bounds) / warp->segments / 2
                    : warp->kind == TN_WARP_PUSH ? warp->size / 2
                                                 : 0;
    double stretch = mesh ? apply(&job, mesh, blur_m) : 0;
    mesh = mesh ? tn_mesh_copy(arena, mesh) : NULL;
    tn_arena_free(scratch);
    if (!mesh)
        return tn_fail(error, TN_ERROR_LIMIT,
                       "one solid would have over %d corners; ask for fewer segments", MAX_CORNERS);
    if (stretch == 0)
        return tn_fail(error, TN_ERROR_INPUT, "this would fold the shape through itself");
    tn_keep_charts_true(mesh, shape->mesh);
    if (lumpy) {
        tn_supply_high_mesh(shape);
        shape->edge_radius = 0;
    }
    *shape = tn_reworked_shape(arena, shape, mesh,
                               (tn_rework){warp_high, tn_copy(arena, &job, 1), stretch, strays_m});
    return true;
}
