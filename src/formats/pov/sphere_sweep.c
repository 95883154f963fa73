/* A sphere_sweep, as a union of spheres and of the cones that join them. */
#include "formats/pov/shapes.h"

enum {
    SWEEP_STEPS = 8 /* to a curved segment */
};

typedef struct ball {
    tn_dvec3 center;
    double radius;
} ball;

/* A sphere, and the cone that touches both it and the one before. */
static void add_link(pov_parser *pov, pov_object *sweep, const ball *before, ball next) {
    pov_object *joint = tn_pov_new_object(pov, "sphere", POV_UNREAD);
    tn_pov_set_sphere(pov, joint, next.center, next.radius);
    if (next.radius != 0)
        tn_pov_add_child(pov, sweep, joint);
    if (!before)
        return;
    tn_dvec3 way = tn_sub(next.center, before->center);
    double sine = (before->radius - next.radius) / tn_length(way);
    if (!(fabs(sine) < 1) || (before->radius == 0 && next.radius == 0))
        return;
    double cosine = sqrt(1 - sine * sine);
    pov_object *link = tn_pov_new_object(pov, "cone", POV_UNREAD);
    tn_pov_set_cone(pov, link,
                    (tn_dvec3[]){tn_step(before->center, tn_unit(way), sine * before->radius),
                                 tn_step(next.center, tn_unit(way), sine * next.radius)},
                    (double[]){cosine * before->radius, cosine * next.radius}, false);
    tn_pov_add_child(pov, sweep, link);
}

/* Between at[1] and at[2], on a uniform B-spline or a Catmull-Rom spline. */
static ball ball_between(const ball at[4], double t, bool b_spline) {
    double s = 1 - t;
    const double smooth[] = {s * s * s / 6, (3 * t * t * (t - 2) + 4) / 6,
                             (3 * s * s * (s - 2) + 4) / 6, t * t * t / 6};
    const double through[] = {-t * s * s / 2, (t * t * (3 * t - 5) + 2) / 2,
                              (s * s * (3 * s - 5) + 2) / 2, -s * t * t / 2};
    ball sum = {0};
    for (int i = 0; i < 4; i++) {
        double weight = b_spline ? smooth[i] : through[i];
        sum = (ball){tn_step(sum.center, at[i].center, weight), sum.radius + weight * at[i].radius};
    }
    return (ball){sum.center, fabs(sum.radius)};
}

void tn_pov_sphere_sweep(pov_parser *pov, pov_object *object) {
    pov_token kind = tn_pov_take(pov);
    tn_pov_accept(pov, ',');
    TN_LIST(ball) balls = {0}, path = {0};
    bool known = true;
    for (uint32_t count = tn_pov_listed_count(pov); balls.count < count && !pov->import->failed;) {
        tn_dvec3 center = tn_pov_listed_vector(pov);
        tn_push(pov->arena, &balls, (ball){center, fabs(tn_pov_listed_float(pov))});
        known &= tn_finite(center) && isfinite(tn_last(&balls)->radius);
    }
    if (!known)
        return;
    if (is_word(&kind, "linear_spline"))
        path = balls;
    for (uint32_t i = 0; path.items != balls.items && i + 4 <= balls.count; i++)
        for (int step = i > 0; step <= SWEEP_STEPS; step++)
            tn_push(pov->arena, &path,
                    ball_between(balls.items + i, (double)step / SWEEP_STEPS,
                                 is_word(&kind, "b_spline")));
    tn_pov_set_form(object, POV_UNION, NULL);
    for (uint32_t i = 0; i < path.count && !pov->import->failed; i++)
        add_link(pov, object, i ? &path.items[i - 1] : NULL, path.items[i]);
}
