#include "base/transform.h"

/* The inverse transpose times the determinant, which exists even where the inverse does not. */
static tn_transform cofactors(const tn_transform *t) {
    return (tn_transform){
        tn_cross(t->y, t->z), tn_cross(t->z, t->x), tn_cross(t->x, t->y), {0, 0, 0}};
}

tn_dvec3 tn_transform_normal(const tn_transform *t, tn_dvec3 normal) {
    tn_transform c = cofactors(t);
    return tn_scale(tn_unit(tn_transform_vector(&c, normal)), tn_dot(t->x, c.x) < 0 ? -1 : 1);
}

static tn_dvec3 magnitudes(tn_dvec3 v) {
    return tn_d3(fabs(v.x), fabs(v.y), fabs(v.z));
}

tn_box tn_transform_box(const tn_transform *t, tn_box box) {
    if (tn_box_is_empty(box))
        return box;
    tn_transform spread = {magnitudes(t->x), magnitudes(t->y), magnitudes(t->z), {0, 0, 0}};
    tn_dvec3 center = tn_transform_point(t, tn_box_center(box));
    tn_dvec3 reach = tn_transform_vector(&spread, tn_scale(tn_box_size(box), 0.5));
    return (tn_box){tn_sub(center, reach), tn_add(center, reach)};
}

tn_transform tn_compose(const tn_transform *outer, const tn_transform *inner) {
    return (tn_transform){
        tn_transform_vector(outer, inner->x), tn_transform_vector(outer, inner->y),
        tn_transform_vector(outer, inner->z), tn_transform_point(outer, inner->origin)};
}

tn_transform tn_inverse(const tn_transform *t) {
    tn_transform c = cofactors(t);
    double share = 1 / tn_determinant(t);
    tn_transform inverse = {.x = tn_scale(tn_d3(c.x.x, c.y.x, c.z.x), share),
                            .y = tn_scale(tn_d3(c.x.y, c.y.y, c.z.y), share),
                            .z = tn_scale(tn_d3(c.x.z, c.y.z, c.z.z), share)};
    inverse.origin = tn_scale(tn_transform_vector(&inverse, t->origin), -1);
    return inverse;
}

tn_transform tn_translation(tn_dvec3 offset) {
    return (tn_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, offset};
}

tn_transform tn_scaling(tn_dvec3 factors) {
    return (tn_transform){{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}, {0, 0, 0}};
}

static tn_dvec3 turned(tn_dvec3 v, tn_dvec3 axis, double radians) {
    tn_dvec3 moving = tn_across(v, axis);
    return tn_step(tn_step(v, moving, cos(radians) - 1), tn_cross(axis, v), sin(radians));
}

tn_transform tn_rotation(tn_dvec3 axis, double radians) {
    return (tn_transform){.x = turned(tn_d3(1, 0, 0), axis, radians),
                          .y = turned(tn_d3(0, 1, 0), axis, radians),
                          .z = turned(tn_d3(0, 0, 1), axis, radians)};
}

tn_transform tn_frame(tn_dvec3 origin, tn_dvec3 forward, tn_dvec3 side) {
    tn_dvec3 x = tn_unit(forward), y = tn_across(tn_unit(side), x);
    y = tn_length2(y) > 1e-12 ? tn_unit(y) : tn_perpendicular(x);
    return (tn_transform){x, y, tn_cross(x, y), origin};
}

bool tn_is_identity(const tn_transform *t) {
    return tn_same(t->x, tn_d3(1, 0, 0)) && tn_same(t->y, tn_d3(0, 1, 0)) &&
           tn_same(t->z, tn_d3(0, 0, 1)) && tn_same(t->origin, tn_d3(0, 0, 0));
}

bool tn_is_rigid(const tn_transform *t) {
    const double slack = 1e-6;
    return fabs(tn_length2(t->x) - 1) < slack && fabs(tn_length2(t->y) - 1) < slack &&
           fabs(tn_dot(t->x, t->y)) < slack && tn_distance(tn_cross(t->x, t->y), t->z) < slack;
}

static bool leans(tn_dvec3 a, tn_dvec3 b) {
    double dot = tn_dot(a, b);
    return dot * dot > 1e-11 * tn_length2(a) * tn_length2(b);
}

bool tn_is_sheared(const tn_transform *t) {
    return leans(t->x, t->y) || leans(t->y, t->z) || leans(t->z, t->x);
}
