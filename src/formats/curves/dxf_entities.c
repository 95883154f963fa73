/* The curves of DXF's entities. Splines are evaluated by de Boor's algorithm (1972). */
#include "base/text.h"
#include "formats/curves/dxf.h"

enum {
    CLOSED = 1,
    THREE_DIMENSIONAL = 8,
    MESH = 16 | 64,
    FRAME_VERTEX = 16, /* of a spline that the other vertices follow */
    MAX_DEGREE = 11,
    MAX_HALVINGS = 7,
    MAX_ARC_STEPS = 4096
};

#define SAGITTA_M 0.005 /* the furthest that a curve is from its chords */

typedef struct pen {
    tn_sketch *sketch;
    tn_transform to_world;
} pen;

static void draw_to(const pen *self, tn_dvec3 point) {
    tn_draw_to(self->sketch, tn_transform_point(&self->to_world, point));
}

static double metres_of(const pen *self, tn_dvec3 vector) {
    return tn_length(tn_transform_vector(&self->to_world, vector)) * self->sketch->unit->metres;
}

/* DXF's "arbitrary axis algorithm". */
tn_transform tn_dxf_object_frame(const dxf_record *entity) {
    tn_dvec3 z = tn_unit(tn_d3(tn_dxf_number(entity, 210, 0), tn_dxf_number(entity, 220, 0),
                               tn_dxf_number(entity, 230, 1)));
    if (tn_length2(z) == 0)
        return TN_IDENTITY;
    bool near_pole = fabs(z.x) < 1.0 / 64 && fabs(z.y) < 1.0 / 64;
    tn_dvec3 x = tn_unit(tn_cross(tn_d3(0, near_pole, !near_pole), z));
    return (tn_transform){x, tn_cross(z, x), z, {0, 0, 0}};
}

static pen in_object_frame(pen self, const dxf_record *entity) {
    tn_transform frame = tn_dxf_object_frame(entity);
    self.to_world = tn_compose(&self.to_world, &frame);
    return self;
}

/* Of the ellipse that is the unit circle in `frame`. */
static tn_dvec3 point_on(const tn_transform *frame, double radians) {
    return tn_transform_point(frame, tn_d3(cos(radians), sin(radians), 0));
}

/* Leaves out both ends. */
static void draw_between(const pen *self, const tn_transform *frame, double from, double sweep) {
    double radius_m = metres_of(self, frame->x);
    double step = fmin(TN_ARC_STEP_RADIANS, sqrt(8 * SAGITTA_M / radius_m));
    double steps = fmin(ceil(fabs(sweep) / step - 1e-6), MAX_ARC_STEPS);
    for (int i = 1; i < steps; i++)
        draw_to(self, point_on(frame, from + sweep * i / steps));
}

static void draw_arc(const pen *self, const tn_transform *frame, double from, double to) {
    double sweep = to - from - TN_TAU * floor((to - from) / TN_TAU);
    bool whole = !(sweep > 1e-6 && sweep < TN_TAU - 1e-6);
    draw_to(self, point_on(frame, from));
    draw_between(self, frame, from, whole ? TN_TAU : sweep);
    if (!whole)
        draw_to(self, point_on(frame, to));
    tn_lift_pen(self->sketch, whole);
}

static void draw_circle(pen self, const dxf_record *entity) {
    double radius = tn_dxf_number(entity, 40, 0);
    self = in_object_frame(self, entity);
    draw_arc(&self,
             &(tn_transform){{radius, 0, 0}, {0, radius, 0}, .origin = tn_dxf_point(entity, 10)},
             tn_dxf_number(entity, 50, 0) * TN_DEGREE, tn_dxf_number(entity, 51, 0) * TN_DEGREE);
}

static void draw_ellipse(pen self, const dxf_record *entity) {
    tn_dvec3 major = tn_dxf_point(entity, 11);
    tn_dvec3 minor =
        tn_scale(tn_cross(tn_dxf_object_frame(entity).z, major), tn_dxf_number(entity, 40, 1));
    draw_arc(&self, &(tn_transform){major, minor, .origin = tn_dxf_point(entity, 10)},
             tn_dxf_number(entity, 41, 0), tn_dxf_number(entity, 42, 0));
}

typedef struct vertex {
    tn_dvec3 at;
    /* Of the segment that leaves it: the tangent of a quarter of its arc, counter-clockwise. */
    double bulge;
} vertex;

typedef TN_LIST(vertex) vertices;

static void draw_polyline(const pen *self, vertices list, bool closed) {
    for (uint32_t i = 0; i < list.count && !tn_sketch_is_full(self->sketch); i++) {
        vertex from = list.items[i];
        draw_to(self, from.at);
        if (fabs(from.bulge) < 1e-9 || (i + 1 == list.count && !closed))
            continue;
        tn_dvec3 half = tn_scale(tn_sub(list.items[(i + 1) % list.count].at, from.at), 0.5);
        tn_dvec3 center = tn_step(tn_add(from.at, half), tn_d3(-half.y, half.x, 0),
                                  (1 / from.bulge - from.bulge) / 2);
        tn_dvec3 spoke = tn_sub(from.at, center);
        draw_between(self, &(tn_transform){spoke, {-spoke.y, spoke.x, 0}, .origin = center}, 0,
                     4 * atan(from.bulge));
    }
    tn_lift_pen(self->sketch, closed);
}

/* The points whose x has this code, each with any group of `extra_code` that follows it. */
static vertices listed_points(tn_arena *arena, const dxf_record *entity, int x_code,
                              int extra_code) {
    vertices list = {0};
    double elevation = tn_dxf_number(entity, 38, 0);
    for (uint32_t i = 0; i < entity->count; i++) {
        const dxf_group *group = &entity->groups[i];
        if (group->code == x_code)
            tn_push(arena, &list, (vertex){{group->number, 0, elevation}, 0});
        else if (list.count && group->code == x_code + 10)
            tn_last(&list)->at.y = group->number;
        else if (list.count && group->code == x_code + 20)
            tn_last(&list)->at.z = group->number;
        else if (list.count && group->code == extra_code)
            tn_last(&list)->bulge = group->number;
    }
    return list;
}

static void draw_old_polyline(tn_arena *scratch, pen self, const dxf_record *entity) {
    bool flat = !tn_dxf_flag(entity, 70, THREE_DIMENSIONAL);
    double elevation = tn_dxf_number(entity, 30, 0);
    vertices list = {0};
    for (const dxf_record *at = entity + 1; tn_equal(at->type, "VERTEX"); at++) {
        vertex next = {tn_dxf_point(at, 10), flat ? tn_dxf_number(at, 42, 0) : 0};
        next.at.z = flat && elevation != 0 ? elevation : next.at.z;
        if (!tn_dxf_flag(at, 70, FRAME_VERTEX))
            tn_push(scratch, &list, next);
    }
    self = flat ? in_object_frame(self, entity) : self;
    draw_polyline(&self, list, tn_dxf_flag(entity, 70, CLOSED));
}

typedef TN_LIST(double) numbers;

typedef struct nurbs {
    uint32_t degree;
    vertices controls;
    numbers knots, weights;
} nurbs;

static numbers listed_numbers(tn_arena *arena, const dxf_record *entity, int code) {
    numbers list = {0};
    for (uint32_t i = 0; i < entity->count; i++)
        if (entity->groups[i].code == code)
            tn_push(arena, &list, entity->groups[i].number);
    return list;
}

/* `t` lies between the knots `span` and `span` + 1. */
static tn_dvec3 nurbs_point(const nurbs *spline, uint32_t span, double t) {
    uint32_t degree = spline->degree, first = span - degree;
    tn_dvec3 points[MAX_DEGREE + 1] = {0};
    double weights[MAX_DEGREE + 1] = {0};
    for (uint32_t i = 0; i <= degree; i++) {
        weights[i] = spline->weights.count ? spline->weights.items[first + i] : 1;
        points[i] = tn_scale(spline->controls.items[first + i].at, weights[i]);
    }
    for (uint32_t round = 1; round <= degree; round++) {
        for (uint32_t i = degree; i >= round; i--) {
            double low = spline->knots.items[first + i],
                   high = spline->knots.items[span + 1 + i - round],
                   share = (t - low) / (high - low);
            points[i] = tn_lerp(points[i - 1], points[i], share);
            weights[i] = weights[i - 1] + (weights[i] - weights[i - 1]) * share;
        }
    }
    return tn_scale(points[degree], 1 / weights[degree]);
}

/* Halves the stretch until it is nearly straight, and draws to its end. */
static void draw_span(const pen *self, const nurbs *spline, uint32_t span, double from, double to,
                      int depth) {
    double half = (from + to) / 2, turn = 0;
    tn_dvec3 thirds[4];
    for (int i = 0; i < 4; i++) /* two angles, so that an inflection is not taken for straight */
        thirds[i] = nurbs_point(spline, span, from + (to - from) * i / 3);
    for (int i = 1; i < 3; i++)
        turn +=
            tn_angle_between(tn_sub(thirds[i], thirds[i - 1]), tn_sub(thirds[i + 1], thirds[i]));
    turn *= 1.5; /* as the whole stretch turns */
    double sagitta_m = turn * metres_of(self, tn_sub(thirds[3], thirds[0])) / 8;
    if (depth == MAX_HALVINGS || !(turn > TN_ARC_STEP_RADIANS || sagitta_m > SAGITTA_M)) {
        draw_to(self, thirds[3]);
        return;
    }
    draw_span(self, spline, span, from, half, depth + 1);
    draw_span(self, spline, span, half, to, depth + 1);
}

static bool draw_spline(tn_arena *scratch, const pen *self, const dxf_record *entity) {
    nurbs spline = {(uint32_t)fmin(fmax(tn_dxf_number(entity, 71, 3), 0), MAX_DEGREE + 1),
                    listed_points(scratch, entity, 10, 0), listed_numbers(scratch, entity, 40),
                    listed_numbers(scratch, entity, 41)};
    uint32_t count = spline.controls.count, degree = spline.degree;
    if (count == 0) {
        tn_sketch_note(self->sketch, "a spline with no control points is drawn as straight lines "
                                     "between its fit points");
        draw_polyline(self, listed_points(scratch, entity, 11, 0), tn_dxf_flag(entity, 70, CLOSED));
        return true;
    }
    if (degree < 1 || degree > MAX_DEGREE || count <= degree ||
        spline.knots.count != count + degree + 1 ||
        (spline.weights.count && spline.weights.count != count))
        return false;
    for (uint32_t span = degree; span < count && !tn_sketch_is_full(self->sketch); span++) {
        double from = spline.knots.items[span], to = spline.knots.items[span + 1];
        if (from < to && self->sketch->stroke.count == 0)
            draw_to(self, nurbs_point(&spline, span, from));
        if (from < to)
            draw_span(self, &spline, span, from, to, 0);
    }
    tn_lift_pen(self->sketch, tn_dxf_flag(entity, 70, CLOSED));
    return true;
}

static dxf_outcome draw_entity(tn_arena *scratch, pen self, const dxf_record *entity) {
    const char *type = entity->type;
    if (tn_equal(type, "LINE")) {
        draw_to(&self, tn_dxf_point(entity, 10));
        draw_to(&self, tn_dxf_point(entity, 11));
        tn_lift_pen(self.sketch, false);
    } else if (tn_equal(type, "LWPOLYLINE")) {
        self = in_object_frame(self, entity);
        draw_polyline(&self, listed_points(scratch, entity, 10, 42),
                      tn_dxf_flag(entity, 70, CLOSED));
    } else if (tn_equal(type, "POLYLINE") && !tn_dxf_flag(entity, 70, MESH)) {
        draw_old_polyline(scratch, self, entity);
    } else if (tn_is_among(type, "ARC CIRCLE")) {
        draw_circle(self, entity);
    } else if (tn_equal(type, "ELLIPSE")) {
        draw_ellipse(self, entity);
    } else if (tn_equal(type, "SPLINE")) {
        return draw_spline(scratch, &self, entity) ? DXF_DRAWN : DXF_MALFORMED;
    } else {
        return DXF_NO_CURVE;
    }
    return DXF_DRAWN;
}

dxf_outcome tn_dxf_draw_entity(tn_sketch *sketch, const dxf_record *entity,
                               const tn_transform *to_world) {
    tn_arena *scratch = tn_arena_child(sketch->arena);
    dxf_outcome outcome = draw_entity(scratch, (pen){sketch, *to_world}, entity);
    tn_arena_free(scratch);
    return outcome;
}
