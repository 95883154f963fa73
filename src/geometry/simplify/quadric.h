/* Weighted sums of squared distances to planes (Garland and Heckbert 1997). */
#pragma once

#include "base/vec.h"

/* At p, its value is p.Ap + 2 b.p + c, where A is symmetric. */
typedef struct tn_quadric {
    tn_dvec3 diagonal; /* of A: xx, yy, zz */
    tn_dvec3 mixed;    /* of A: yz, zx, xy */
    tn_dvec3 b;
    double c;
} tn_quadric;

static inline tn_quadric tn_plane_quadric(tn_dvec3 normal, tn_dvec3 point, double weight) {
    tn_dvec3 n = tn_scale(normal, weight);
    double offset = -tn_dot(normal, point);
    return (tn_quadric){tn_mul(n, normal),
                        {n.y * normal.z, n.z * normal.x, n.x * normal.y},
                        tn_scale(n, offset),
                        weight * offset * offset};
}

static inline tn_quadric tn_point_quadric(tn_dvec3 point, double weight) {
    return (tn_quadric){
        {weight, weight, weight}, {0, 0, 0}, tn_scale(point, -weight), weight * tn_length2(point)};
}

static inline void tn_quadric_add(tn_quadric *sum, const tn_quadric *more) {
    sum->diagonal = tn_add(sum->diagonal, more->diagonal);
    sum->mixed = tn_add(sum->mixed, more->mixed);
    sum->b = tn_add(sum->b, more->b);
    sum->c += more->c;
}

static inline tn_dvec3 tn_symmetric_times(tn_dvec3 diagonal, tn_dvec3 mixed, tn_dvec3 v) {
    return tn_d3(diagonal.x * v.x + mixed.z * v.y + mixed.y * v.z,
                 mixed.z * v.x + diagonal.y * v.y + mixed.x * v.z,
                 mixed.y * v.x + mixed.x * v.y + diagonal.z * v.z);
}

static inline double tn_quadric_at(const tn_quadric *q, tn_dvec3 p) {
    return tn_dot(p, tn_step(tn_symmetric_times(q->diagonal, q->mixed, p), q->b, 2)) + q->c;
}

/* The inverse of A times v. Not finite if A is singular. */
static inline tn_dvec3 tn_quadric_solve(const tn_quadric *q, tn_dvec3 v) {
    tn_dvec3 d = q->diagonal, m = q->mixed;
    tn_dvec3 diagonal = {d.y * d.z - m.x * m.x, d.z * d.x - m.y * m.y, d.x * d.y - m.z * m.z};
    tn_dvec3 mixed = {m.y * m.z - d.x * m.x, m.z * m.x - d.y * m.y, m.x * m.y - d.z * m.z};
    double determinant = d.x * diagonal.x + m.z * mixed.z + m.y * mixed.y;
    return tn_scale(tn_symmetric_times(diagonal, mixed, v), 1 / determinant);
}

static inline tn_dvec3 tn_quadric_minimum(const tn_quadric *q) {
    return tn_quadric_solve(q, tn_scale(q->b, -1));
}

static inline tn_dvec3 tn_quadric_minimum_between(const tn_quadric *q, tn_dvec3 from, tn_dvec3 to) {
    tn_dvec3 way = tn_sub(to, from), bent = tn_symmetric_times(q->diagonal, q->mixed, way);
    double curvature = tn_dot(way, bent), slope = tn_dot(from, bent) + tn_dot(q->b, way);
    return tn_lerp(from, to, curvature > 0 ? TN_CLAMP(-slope / curvature, 0, 1) : 0.5);
}
