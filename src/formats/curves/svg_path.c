/* Path data, as in SVG 1.1 section 8.3. Arcs follow its appendix F.6. */
#include "base/text.h"
#include "formats/curves/svg.h"

#include <string.h>

typedef struct pen {
    tn_sketch *sketch;
    const tn_transform *to_metres;
    tn_dvec2 at, start, handle; /* the handle is the last curve's second control point */
    char last;                  /* the command before, in lower case */
} pen;

static void line_to(pen *self, tn_dvec2 to) {
    if (self->sketch->stroke.count == 0)
        tn_draw_to(self->sketch,
                   tn_transform_point(self->to_metres, tn_d3(self->at.x, self->at.y, 0)));
    tn_draw_to(self->sketch, tn_transform_point(self->to_metres, tn_d3(to.x, to.y, 0)));
    self->at = to;
}

static double angle_from(tn_dvec2 a, tn_dvec2 b) {
    return atan2(tn_cross(a, b), tn_dot(a, b));
}

/* Halves the curve until its control polygon is nearly straight (de Casteljau). */
static void cubic_to(pen *self, tn_dvec2 first, tn_dvec2 second, tn_dvec2 to, int depth) {
    tn_dvec2 from = self->at, chord = tn_sub(to, from);
    double turn =
        fabs(angle_from(tn_sub(first, from), chord)) + fabs(angle_from(chord, tn_sub(to, second)));
    if (depth == 8 || (depth > 1 && !(turn > TN_ARC_STEP_RADIANS))) {
        line_to(self, to);
        return;
    }
    tn_dvec2 a = tn_lerp(from, first, 0.5), b = tn_lerp(first, second, 0.5),
             c = tn_lerp(second, to, 0.5), ab = tn_lerp(a, b, 0.5), bc = tn_lerp(b, c, 0.5);
    cubic_to(self, a, ab, tn_lerp(ab, bc, 0.5), depth + 1);
    cubic_to(self, bc, c, to, depth + 1);
}

static void quadratic_to(pen *self, tn_dvec2 handle, tn_dvec2 to) {
    cubic_to(self, tn_lerp(self->at, handle, 2.0 / 3), tn_lerp(to, handle, 2.0 / 3), to, 0);
}

static tn_dvec2 turned(tn_dvec2 v, double radians) {
    return tn_d2(v.x * cos(radians) - v.y * sin(radians), v.x * sin(radians) + v.y * cos(radians));
}

/* Works in the frame in which the ellipse is a unit circle. */
static void arc_to(pen *self, const double *numbers, tn_dvec2 to) {
    tn_dvec2 radii = {fabs(numbers[0]), fabs(numbers[1])}, middle = tn_lerp(self->at, to, 0.5);
    double tilt = numbers[2] * TN_DEGREE, way = numbers[4] != 0 ? 1 : -1;
    tn_dvec2 half = tn_mul(turned(tn_sub(to, middle), -tilt), tn_d2(1 / radii.x, 1 / radii.y));
    double reach = tn_length(half);
    if (reach > 0 && isfinite(reach)) {
        radii = tn_scale(radii, fmax(reach, 1));
        half = tn_scale(half, 1 / fmax(reach, 1));
        double narrow = 2 * asin(fmin(reach, 1)),
               sweep = numbers[3] != 0 ? TN_TAU - narrow : narrow;
        tn_dvec2 center = tn_scale(tn_unit(tn_d2(-half.y, half.x)), way * cos(sweep / 2));
        tn_dvec2 spoke = tn_scale(tn_add(half, center), -1);
        for (int i = 1, steps = (int)ceil(sweep / TN_ARC_STEP_RADIANS - 1e-6); i < steps; i++) {
            tn_dvec2 on_circle = tn_add(center, turned(spoke, way * sweep * i / steps));
            line_to(self, tn_add(middle, turned(tn_mul(on_circle, radii), tilt)));
        }
    }
    line_to(self, to);
}

static void obey(pen *self, char command, const double *n, tn_dvec2 base) {
    tn_dvec2 first = {base.x + n[0], base.y + n[1]}, second = {base.x + n[2], base.y + n[3]};
    bool flows = strchr(command == 's' ? "cs" : "qt", self->last) != NULL;
    tn_dvec2 mirrored = flows ? tn_lerp(self->handle, self->at, 2) : self->at;
    switch (command) {
    case 'm':
        tn_lift_pen(self->sketch, false);
        self->at = self->start = first;
        break;
    case 'z':
        tn_lift_pen(self->sketch, true);
        self->at = self->start;
        break;
    case 'l': line_to(self, first); break;
    case 'h': line_to(self, tn_d2(first.x, self->at.y)); break;
    case 'v': line_to(self, tn_d2(self->at.x, base.y + n[0])); break;
    case 'c':
        cubic_to(self, first, self->handle = second, tn_d2(base.x + n[4], base.y + n[5]), 0);
        break;
    case 's': cubic_to(self, mirrored, self->handle = first, second, 0); break;
    case 'q': quadratic_to(self, self->handle = first, second); break;
    case 't': quadratic_to(self, self->handle = mirrored, first); break;
    default: arc_to(self, n, tn_d2(base.x + n[5], base.y + n[6]));
    }
    self->last = command;
}

/* An arc's two flags need nothing between them. */
static bool take_flag(const char **at, double *value) {
    *at += strspn(*at, " \t\r\n,");
    *value = **at == '1';
    return (**at == '0' || **at == '1') && *(*at)++;
}

const char *tn_draw_svg_path(tn_sketch *sketch, const char *data, const tn_transform *to_metres) {
    static const char commands[] = "zhvmltsqca", counts[] = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    pen self = {sketch, to_metres, .last = 'm'};
    char letter = 'z';
    while (*(data += strspn(data, " \t\r\n,")) && !tn_sketch_is_full(sketch)) {
        const char *start = data;
        if (strchr(commands, tn_lower(*data)))
            letter = *data++;
        else if (tn_lower(letter) == 'z')
            return start;
        else if (tn_lower(letter) == 'm')
            letter = letter == 'm' ? 'l' : 'L';
        char command = tn_lower(letter);
        double numbers[7] = {0};
        for (int i = 0; i < counts[strchr(commands, command) - commands]; i++)
            if (!(command == 'a' && (i == 3 || i == 4) ? take_flag
                                                       : tn_take_svg_number)(&data, &numbers[i]))
                return start;
        obey(&self, command, numbers, letter == command ? self.at : tn_d2(0, 0));
    }
    tn_lift_pen(sketch, false);
    return NULL;
}
