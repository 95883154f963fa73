/* The chamfered box. It unfolds into one chart with no stretch: a band round the grain, with the
 * end chamfers as flaps and the two ends hinged on the top's. */
#include "shape/builder.h"
#include "shape/high.h"

/* A vertex of the octagonal section. */
typedef struct section_point {
    double y, z;         /* along the body */
    double end_y, end_z; /* the corner of the end face that it leads to */
    double around;       /* distance from the first */
} section_point;

typedef struct box {
    tn_builder builder;
    section_point section[9];   /* the last repeats the first */
    double body_x, end_x, flap; /* half lengths, and a chamfer's width */
    uint32_t body[2][8], ends[2][4];
} box;

/* Counter-clockwise about x, starting across the top. Even sides are faces and odd ones chamfers.
 */
static void lay_out_section(box *shape, tn_dvec3 half, double chamfer) {
    static const double signs[4][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    for (int i = 0; i <= 8; i++) {
        const double *sign = signs[(i + 1) / 2 % 4];
        bool on_top_or_bottom = i / 2 % 2 == 0;
        section_point *point = &shape->section[i];
        point->end_y = sign[0] * (half.y - chamfer);
        point->end_z = sign[1] * (half.z - chamfer);
        point->y = on_top_or_bottom ? point->end_y : sign[0] * half.y;
        point->z = on_top_or_bottom ? sign[1] * half.z : point->end_z;
        if (i > 0)
            point->around =
                point[-1].around + hypot(point->y - point[-1].y, point->z - point[-1].z);
    }
}

static void add_vertices(box *shape, const tn_transform *frame) {
    for (int end = 0; end < 2; end++) {
        double way = end ? 1 : -1;
        for (int i = 0; i < 8; i += 2) {
            const section_point *at = &shape->section[i];
            shape->ends[end][i / 2] = tn_add_vertex(
                &shape->builder,
                tn_transform_point(frame, tn_d3(way * shape->end_x, at->end_y, at->end_z)));
        }
        for (int i = 0; i < 8; i++) {
            const section_point *at = &shape->section[i];
            shape->body[end][i] =
                shape->flap == 0
                    ? shape->ends[end][(i + 1) / 2 % 4]
                    : tn_add_vertex(
                          &shape->builder,
                          tn_transform_point(frame, tn_d3(way * shape->body_x, at->y, at->z)));
        }
    }
}

static tn_corner body_corner(const box *shape, int end, int i) {
    const section_point *at = &shape->section[i];
    double x = end ? shape->body_x : -shape->body_x;
    return (tn_corner){shape->body[end][i % 8], {x, at->around}, {x, at->y, at->z}};
}

/* The end face's corner that point `i` leads to, charted `beyond` the body's end. */
static tn_corner end_corner(const box *shape, int end, int i, double beyond, double around) {
    const section_point *at = &shape->section[i];
    double way = end ? 1 : -1;
    return (tn_corner){shape->ends[end][(i + 1) / 2 % 4],
                       {way * (shape->body_x + beyond), around},
                       {way * shape->end_x, at->end_y, at->end_z}};
}

/* Takes the corners as they run at the far end; at the near end they run the other way. */
static void add_end_face(box *shape, int end, const tn_corner *corners, uint32_t count) {
    tn_corner ordered[4];
    for (uint32_t i = 0; i < count; i++)
        ordered[i] = corners[end ? i : count - 1 - i];
    tn_add_face(&shape->builder, ordered, count);
}

static void add_end(box *shape, int end) {
    const section_point *at = shape->section;
    double flap = shape->flap, height = 2 * at[0].end_z;
    for (int i = 0; i < 8 && flap > 0; i++) {
        tn_corner corners[4] = {body_corner(shape, end, i), body_corner(shape, end, i + 1)};
        if (i % 2) {
            corners[2] = end_corner(shape, end, i, flap * sqrt(0.75), at[i].around + flap / 2);
        } else {
            corners[2] = end_corner(shape, end, i + 1, flap, at[i + 1].around);
            corners[3] = end_corner(shape, end, i, flap, at[i].around);
        }
        add_end_face(shape, end, corners, i % 2 ? 3 : 4);
    }
    tn_corner face[] = {end_corner(shape, end, 0, flap, 0),
                        end_corner(shape, end, 1, flap, at[1].around),
                        end_corner(shape, end, 4, flap + height, at[1].around),
                        end_corner(shape, end, 5, flap + height, 0)};
    add_end_face(shape, end, face, 4);
}

static tn_member rounded_member(tn_arena *arena, const tn_transform *frame, tn_dvec3 half,
                                double radius) {
    tn_dvec3 ends[] = {tn_step(frame->origin, frame->x, -half.x),
                       tn_step(frame->origin, frame->x, half.x)};
    tn_dvec2 corners[] = {
        {half.y, half.z}, {-half.y, half.z}, {-half.y, -half.z}, {half.y, -half.z}};
    tn_outline section = tn_outline_through(arena, corners, 4, true);
    tn_rounded_sweep high = {.path = tn_curve_through(arena, ends, 2, false),
                             .section = tn_copy(arena, &section, 1),
                             .radius = radius,
                             .largest_scale = 1,
                             .grain_start = -half.x};
    high.rings = tn_curve_frames(arena, &high.path, (tn_banking){.side = frame->y});
    return tn_member_of(arena, *frame, tn_sweep_high, &high);
}

tn_shape tn_box_shape(tn_arena *arena, const tn_transform *frame, tn_dvec3 size, double chamfer) {
    tn_dvec3 half = tn_scale(size, 0.5);
    box shape = {.builder = {.arena = arena},
                 .body_x = half.x - chamfer,
                 .end_x = half.x,
                 .flap = chamfer * sqrt(2)};
    lay_out_section(&shape, half, chamfer);
    add_vertices(&shape, frame);
    for (int i = 0; i<8; i += chamfer> 0 ? 1 : 2) {
        tn_corner side[] = {body_corner(&shape, 0, i), body_corner(&shape, 0, i + 1),
                            body_corner(&shape, 1, i + 1), body_corner(&shape, 1, i)};
        tn_add_face(&shape.builder, side, 4);
    }
    add_end(&shape, 0);
    add_end(&shape, 1);
    for (uint32_t c = 0; c < shape.builder.uvs.count; c++) /* from outside, `around` runs down */
        shape.builder.uvs.items[c].y *= -1;
    double radius =
        fmin(fmax(1.5 * chamfer, TN_EDGE_RADIUS_M), 0.9 * fmin(half.x, fmin(half.y, half.z)));
    return (tn_shape){tn_builder_mesh(&shape.builder, 0),
                      rounded_member(arena, frame, half, radius), .edge_radius = radius};
}
