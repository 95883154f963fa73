/* Exact distances to primitives, and the cubic smooth minimum for blends. */
#include "geometry/field/field.h"

#include "spatial/surface.h"

typedef struct sampling {
    tn_arena *scratch;
    const tn_field_batch *points;
    float footprint_m;
} sampling;

typedef void sample_fn(const tn_field *field, const sampling *job, float *restrict out);

struct tn_field {
    sample_fn *sample;
    tn_box bounds;
    uint32_t size;
    double relief;
    const tn_field *a, *b;
    float numbers[4];      /* as each kind's function names them */
    tn_transform to_local; /* of a move */
    const void *data;      /* a surface or a pattern */
};

#define EACH for (int i = 0; i < TN_BATCH; i++)

static tn_vec3 point_of(const sampling *job, int i) {
    return tn_v3(job->points->x[i], job->points->y[i], job->points->z[i]);
}

static void set_point(tn_field_batch *batch, int i, tn_vec3 point) {
    batch->x[i] = point.x;
    batch->y[i] = point.y;
    batch->z[i] = point.z;
}

static const tn_field *primitive(tn_arena *arena, sample_fn *sample, tn_dvec3 half, tn_dvec3 first,
                                 double last) {
    tn_field field = {sample,
                      {tn_scale(half, -1), half},
                      1,
                      .numbers = {(float)first.x, (float)first.y, (float)first.z, (float)last}};
    return tn_copy(arena, &field, 1);
}

/* From the origin up Z. The nearest sphere along it is where the cone's normal meets the axis. */
static void sample_capsule(const tn_field *field, const sampling *job, float *restrict out) {
    float length = field->numbers[0], radius = field->numbers[1], taper = field->numbers[2];
    float lean = taper / sqrtf(1 - taper * taper);
    EACH {
        tn_vec3 p = point_of(job, i);
        float across = sqrtf(p.x * p.x + p.y * p.y), along = p.z + lean * across;
        along = TN_CLAMP(along, 0.0F, length);
        out[i] = tn_length(tn_v2(across, p.z - along)) - radius - taper * along;
    }
}

const tn_field *tn_capsule_field(tn_arena *arena, const tn_dvec3 ends[2], const double radii[2]) {
    int wide = radii[1] > radii[0];
    double length = tn_distance(ends[0], ends[1]), narrowing = radii[wide] - radii[!wide];
    bool sphere = narrowing >= 0.999 * length;
    tn_dvec3 axis = sphere ? tn_d3(0, 0, 1) : tn_sub(ends[!wide], ends[wide]);
    tn_transform frame = tn_frame(ends[wide], axis, tn_perpendicular(axis));
    const tn_field *upright = primitive(
        arena, sample_capsule, tn_d3(0, 0, 0),
        sphere ? tn_d3(0, radii[wide], 0) : tn_d3(length, radii[wide], -narrowing / length), 0);
    tn_field capsule =
        *tn_moved_field(arena, upright, &(tn_transform){frame.y, frame.z, frame.x, frame.origin});
    capsule.size = 1;
    capsule.bounds = tn_box_union(tn_box_padded((tn_box){ends[0], ends[0]}, radii[0]),
                                  tn_box_padded((tn_box){ends[1], ends[1]}, radii[1]));
    return tn_copy(arena, &capsule, 1);
}

/* From how far a point is beyond each pair of faces. */
static inline float box_distance(tn_vec3 beyond) {
    float most = TN_MAX(beyond.x, beyond.y);
    most = TN_MAX(most, beyond.z);
    return tn_length(tn_max(beyond, tn_v3(0, 0, 0))) + TN_MIN(most, 0.0F);
}

static void sample_box(const tn_field *field, const sampling *job, float *restrict out) {
    tn_vec3 core = {field->numbers[0], field->numbers[1], field->numbers[2]};
    EACH {
        tn_vec3 p = point_of(job, i);
        out[i] = box_distance(tn_sub(tn_v3(fabsf(p.x), fabsf(p.y), fabsf(p.z)), core)) -
                 field->numbers[3];
    }
}

const tn_field *tn_box_field(tn_arena *arena, tn_dvec3 size, double rounding) {
    tn_dvec3 half = tn_scale(size, 0.5);
    return primitive(arena, sample_box, half, tn_step(half, tn_d3(1, 1, 1), -rounding), rounding);
}

static void sample_cylinder(const tn_field *field, const sampling *job, float *restrict out) {
    float radius = field->numbers[0], half = field->numbers[1], rounding = field->numbers[3];
    EACH {
        tn_vec3 p = point_of(job, i);
        out[i] = box_distance(
                     tn_v3(sqrtf(p.x * p.x + p.y * p.y) - radius, fabsf(p.z) - half, -INFINITY)) -
                 rounding;
    }
}

const tn_field *tn_cylinder_field(tn_arena *arena, double radius, double length, double rounding) {
    return primitive(arena, sample_cylinder, tn_d3(radius, radius, length / 2),
                     tn_d3(radius - rounding, length / 2 - rounding, 0), rounding);
}

static void sample_torus(const tn_field *field, const sampling *job, float *restrict out) {
    float radius = field->numbers[0], tube = field->numbers[3];
    EACH {
        tn_vec3 p = point_of(job, i);
        out[i] = tn_length(tn_v2(sqrtf(p.x * p.x + p.y * p.y) - radius, p.z)) - tube;
    }
}

const tn_field *tn_torus_field(tn_arena *arena, double radius, double tube_radius) {
    double outer = radius + tube_radius;
    return primitive(arena, sample_torus, tn_d3(outer, outer, tube_radius), tn_d3(radius, 0, 0),
                     tube_radius);
}

/* Each point's distance bounds the next one's, and often settles its sign too. */
static void sample_mesh(const tn_field *field, const sampling *job, float *restrict out) {
    tn_dvec3 before = {0}, nearest = {0};
    EACH {
        tn_dvec3 point = tn_widen(point_of(job, i));
        double reach = i ? 1.000001 * tn_distance(point, nearest) : INFINITY;
        tn_nearest found = tn_surface_nearest(field->data, point, reach);
        bool same_side =
            i && tn_distance(point, before) < 0.99 * (fabsf(out[i - 1]) + found.distance);
        bool inside = same_side ? out[i - 1] < 0 : tn_surface_holds(field->data, point);
        out[i] = (float)(inside ? -found.distance : found.distance);
        nearest = found.triangle == TN_NONE ? nearest : found.point;
        before = point;
    }
}

const tn_field *tn_mesh_field(tn_arena *arena, const tn_mesh *mesh) {
    tn_surface surface = tn_surface_of(arena, mesh);
    tn_field field = {sample_mesh, surface.bounds, 1, .data = tn_copy(arena, &surface, 1)};
    return tn_copy(arena, &field, 1);
}

/* Each kind is a minimum, with the signs of `a` and the result, or of `b`, turned over. */
static void sample_combined(const tn_field *field, const sampling *job, float *restrict out) {
    float blend = field->numbers[0], sign = field->numbers[1], other_sign = field->numbers[2];
    field->a->sample(field->a, job, out);
    bool matters = other_sign < 0;
    for (int i = 0; i < TN_BATCH && !matters; i++) {
        double reach = fmaxf(sign * out[i] + blend, 0) + field->b->relief;
        matters = tn_box_distance2(field->b->bounds, tn_widen(point_of(job, i))) <= reach * reach;
    }
    if (!matters)
        return;
    float other[TN_BATCH];
    field->b->sample(field->b, job, other);
    EACH {
        float a = sign * out[i], b = other_sign * other[i], overlap = blend - fabsf(a - b);
        overlap = TN_MAX(0.0F, overlap);
        out[i] = sign * (TN_MIN(a, b) - overlap * overlap * overlap / (6 * blend * blend + 1e-30F));
    }
}

const tn_field *tn_combined_field(tn_arena *arena, const tn_field *a, const tn_field *b,
                                  tn_boolean_kind kind, double blend) {
    tn_field field = {
        sample_combined,
        a->bounds,
        a->size + b->size + 1,
        fmax(a->relief, b->relief),
        a,
        b,
        .numbers = {(float)blend, kind == TN_UNION ? 1 : -1, kind == TN_INTERSECT ? -1 : 1}};
    /* A blend swells only where both are near. */
    tn_box near_a = tn_box_padded(a->bounds, blend), near_b = tn_box_padded(b->bounds, blend);
    tn_box swell = tn_box_padded(tn_box_union(a->bounds, b->bounds), blend / 6);
    swell.low = tn_max(swell.low, tn_max(near_a.low, near_b.low));
    swell.high = tn_min(swell.high, tn_min(near_a.high, near_b.high));
    if (kind == TN_UNION)
        field.bounds = tn_box_union(tn_box_union(a->bounds, b->bounds),
                                    tn_boxes_overlap(near_a, near_b) ? swell : a->bounds);
    if (kind == TN_INTERSECT && tn_boxes_overlap(a->bounds, b->bounds))
        field.bounds =
            (tn_box){tn_max(a->bounds.low, b->bounds.low), tn_min(a->bounds.high, b->bounds.high)};
    return tn_copy(arena, &field, 1);
}

static tn_field *wrapped(tn_arena *arena, const tn_field *inner, sample_fn *sample, double number) {
    tn_field field = {sample,        inner->bounds, inner->size + 1,
                      inner->relief, inner,         .numbers = {(float)number}};
    return tn_copy(arena, &field, 1);
}

static void sample_offset(const tn_field *field, const sampling *job, float *restrict out) {
    field->a->sample(field->a, job, out);
    EACH out[i] -= field->numbers[0];
}

const tn_field *tn_offset_field(tn_arena *arena, const tn_field *field, double outward) {
    tn_field *offset = wrapped(arena, field, sample_offset, outward);
    offset->bounds = tn_box_padded(field->bounds, fmax(2 * outward, 0)); /* a seam's mitre */
    return offset;
}

static void sample_moved(const tn_field *field, const sampling *job, float *restrict out) {
    tn_field_batch local;
    EACH set_point(&local, i,
                   tn_narrow(tn_transform_point(&field->to_local, tn_widen(point_of(job, i)))));
    float scale = field->numbers[0];
    field->a->sample(field->a, &(sampling){job->scratch, &local, job->footprint_m / scale}, out);
    EACH out[i] *= scale;
}

/* Distances take the least of the scales, so that they are never too long. */
const tn_field *tn_moved_field(tn_arena *arena, const tn_field *field, const tn_transform *by) {
    tn_dvec3 scales = {tn_length(by->x), tn_length(by->y), tn_length(by->z)};
    tn_field *moved = wrapped(arena, field, sample_moved, fmin(scales.x, fmin(scales.y, scales.z)));
    moved->to_local = tn_inverse(by);
    moved->bounds = tn_transform_box(by, field->bounds);
    moved->relief *= moved->numbers[0];
    return moved;
}

static void sample_displaced(const tn_field *field, const sampling *job, float *restrict out) {
    field->a->sample(field->a, job, out);
    if (job->footprint_m == 0)
        return;
    tn_evaluator *evaluator = tn_evaluator_new(job->scratch, field->data, TN_WANT_BUMP,
                                               (tn_pattern_scale){.footprint_m = job->footprint_m});
    EACH tn_evaluator_set_point(evaluator, (uint32_t)i, point_of(job, i), tn_v3(0, 0, 1),
                                (float)field->a->bounds.low.z);
    tn_evaluate(evaluator);
    EACH out[i] -= field->numbers[0] * TN_CLAMP(evaluator->outputs[TN_OUT_BUMP][i], -1.0F, 1.0F);
}

const tn_field *tn_displaced_field(tn_arena *arena, const tn_field *field,
                                   const tn_pattern *pattern, double depth) {
    tn_field *displaced = wrapped(arena, field, sample_displaced, depth);
    displaced->data = pattern;
    displaced->bounds = tn_box_padded(field->bounds, depth);
    displaced->relief += depth;
    return displaced;
}

tn_box tn_field_bounds(const tn_field *field) {
    return field->bounds;
}

uint32_t tn_field_size(const tn_field *field) {
    return field->size;
}

double tn_field_relief(const tn_field *field) {
    return field->relief;
}

void tn_sample_field(tn_arena *scratch, const tn_field *field, const tn_field_batch *points,
                     float footprint_m, float *distances) {
    field->sample(field, &(sampling){scratch, points, footprint_m}, distances);
}
