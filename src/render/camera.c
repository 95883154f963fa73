#include "render/camera.h"

#include <limits.h>

enum {
    MAX_FRAMED_CORNERS = 4000000, /* past this, a piece is framed by its box */
    SIDES_TRIED = 24
};

#define SENSOR_MM 36.0
#define FILL 0.84 /* of the frame's width or height */

typedef TN_LIST(tn_vec3) points;

static tn_camera aimed(tn_dvec3 forward, double lens_mm, uint32_t width, uint32_t height) {
    tn_camera camera = {.forward = tn_unit(forward),
                        .width = width,
                        .height = height,
                        .pixel = SENSOR_MM / lens_mm / TN_MAX(width, height)};
    bool vertical = camera.forward.x == 0 && camera.forward.y == 0;
    camera.right = vertical ? tn_d3(1, 0, 0) : tn_unit(tn_cross(camera.forward, tn_d3(0, 0, 1)));
    camera.up = tn_cross(camera.right, camera.forward);
    return camera;
}

static tn_dvec3 orbit_forward(double azimuth_degrees, double elevation_degrees) {
    double round = azimuth_degrees * TN_DEGREE, up = elevation_degrees * TN_DEGREE;
    return tn_d3(-sin(round) * cos(up), cos(round) * cos(up), -sin(up));
}

static void add_point(tn_arena *arena, points *list, const tn_camera *camera, tn_dvec3 at) {
    if (tn_finite(at))
        tn_push(arena, list,
                tn_narrow(tn_d3(tn_dot(at, camera->right), tn_dot(at, camera->up),
                                tn_dot(at, camera->forward))));
}

static void add_box(tn_arena *arena, points *list, const tn_camera *camera, const tn_model *model,
                    const tn_placed_mesh *piece) {
    tn_box box = tn_mesh_bounds(piece->mesh, NULL);
    for (int k = 0; k < 8; k++) {
        tn_dvec3 at = tn_transform_point(&piece->placement, tn_box_corner(box, k));
        at.z = tn_is_buried(model, at.z) ? model->bounds.low.z : at.z;
        add_point(arena, list, camera, at);
    }
}

static void add_corners(tn_arena *arena, points *list, const tn_camera *camera,
                        const tn_model *model, const tn_placed_mesh *piece) {
    const tn_mesh *mesh = piece->mesh;
    tn_dvec3 shown[2];
    for (uint32_t face = 0; face < mesh->face_count; face++)
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++)
            for (uint32_t k = tn_shown_corner(model, piece, face, c, shown); k-- > 0;)
                add_point(arena, list, camera, shown[k]);
}

/* The corners of the model's faces, along the camera's right, up and forward. */
static points seen_points(tn_arena *arena, const tn_model *model, const tn_camera *camera) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < model->pieces.count; i++)
        total += model->pieces.items[i].mesh->corner_count;
    bool boxes = total > MAX_FRAMED_CORNERS && model->pieces.count > 100;
    points list = {0};
    for (uint32_t i = 0; i < model->pieces.count; i++)
        (boxes ? add_box : add_corners)(arena, &list, camera, model, &model->pieces.items[i]);
    return list;
}

/* The nearest place from which all points lie within `slope` to either side along one axis: its
 * coordinate on that axis, and its depth. */
static tn_dvec2 wedge_tip(points list, int axis, double slope) {
    double high = -INFINITY, low = -INFINITY;
    for (uint32_t i = 0; i < list.count; i++) {
        double across = tn_axis(list.items[i], axis), spread = slope * list.items[i].z;
        high = TN_MAX(high, across - spread);
        low = TN_MAX(low, -across - spread);
    }
    return tn_d2((high - low) / 2, -(high + low) / (2 * slope));
}

/* Along one axis, the coordinate that centres the points for a camera at this depth. Narrowing a
 * wedge moves its tip back, so the wedge that just reaches the depth is found by halving. */
static double centred(points list, int axis, double slope, double depth) {
    double narrow = 0, wide = slope;
    for (int step = 0; step < 10; step++) {
        double middle = (narrow + wide) / 2;
        *(wedge_tip(list, axis, middle).y < depth ? &narrow : &wide) = middle;
    }
    return wedge_tip(list, axis, wide).x;
}

static tn_dvec3 framing_position(tn_arena *arena, const tn_model *model, const tn_camera *camera) {
    tn_arena *scratch = tn_arena_child(arena);
    points list = seen_points(scratch, model, camera);
    double across = FILL * camera->pixel * camera->width / 2;
    double up = FILL * camera->pixel * camera->height / 2;
    double depth = fmin(wedge_tip(list, 0, across).y, wedge_tip(list, 1, up).y);
    tn_dvec3 position = tn_scale(camera->forward, depth);
    position = tn_step(position, camera->right, centred(list, 0, across, depth));
    position = tn_step(position, camera->up, centred(list, 1, up, depth));
    tn_arena_free(scratch);
    return position;
}

tn_camera tn_camera_for(tn_arena *arena, const tn_model *model, const tn_camera_options *options,
                        uint32_t width, uint32_t height) {
    tn_dvec3 target =
        options->has_target ? tn_sub(options->target, model->center) : tn_box_center(model->bounds);
    tn_dvec3 position = tn_sub(options->position, model->center);
    tn_dvec3 forward = options->has_position && !tn_same(target, position)
                           ? tn_sub(target, position)
                           : orbit_forward(options->azimuth_degrees, options->elevation_degrees);
    tn_camera camera = aimed(forward, options->lens_mm, width, height);
    camera.position = options->has_position ? position : framing_position(arena, model, &camera);
    if (options->has_target && !options->has_position) /* zoom by walking closer */
        camera.position =
            tn_step(target, camera.forward,
                    -tn_distance(camera.position, tn_box_center(model->bounds)) / options->zoom);
    else
        camera.pixel /= options->zoom;
    return camera;
}

tn_camera tn_camera_above(const tn_model *model, const tn_camera_options *options, uint32_t width,
                          uint32_t height) {
    tn_camera camera = aimed(tn_d3(0, 0, -1), options->lens_mm, width, height);
    tn_dvec3 size = tn_box_size(model->bounds);
    double diagonal = tn_length(size);
    camera.parallel = true;
    camera.pixel =
        fmax(fmax(size.x, diagonal / 100) / width, size.y / height) / FILL / options->zoom;
    camera.position =
        options->has_target ? tn_sub(options->target, model->center) : tn_box_center(model->bounds);
    camera.position.z = model->bounds.high.z + diagonal / 10;
    return camera;
}

/* Of nine lines of sight to the ball, how many something stops on the way. */
static int obstructions(const tn_model *model, const tn_camera *camera, tn_dvec3 point,
                        double radius) {
    int count = 0;
    for (int k = 0; k < 9; k++) {
        int row = k / 3 - 1, column = k % 3 - 1;
        tn_dvec3 aim = tn_step(tn_step(point, camera->right, column * radius / 2), camera->up,
                               row * radius / 2);
        tn_dvec3 way = tn_sub(aim, camera->position);
        double short_of = row || column ? radius : radius / 20;
        count +=
            tn_blocked(model->scene, &(tn_ray){tn_narrow(camera->position), tn_narrow(tn_unit(way)),
                                               (float)(tn_length(way) - short_of)});
    }
    return count;
}

/* Little light reaches a camera inside a prop, even one with a door. */
static bool is_shut_in(const tn_model *model, const tn_camera *camera) {
    const tn_dvec3 axes[] = {camera->forward, camera->right, camera->up};
    int open = 0;
    for (int k = 0; k < 6; k++) {
        tn_dvec3 way = tn_scale(axes[k / 2], k % 2 ? 1 : -1);
        open += !tn_blocked(model->scene,
                            &(tn_ray){tn_narrow(camera->position), tn_narrow(way), INFINITY});
    }
    return open <= 1;
}

static tn_camera clearest_view(const tn_model *model, tn_dvec3 point, double radius,
                               tn_dvec3 normal, bool from_outside, uint32_t width,
                               uint32_t height) {
    static const double elevations[] = {22, 55, -25},
                        turns[] = {0, -64, 50, -114, 116, 180, 80, -150};
    tn_camera_options usual = tn_still_defaults().camera;
    tn_camera best = {0};
    int fewest = INT_MAX;
    for (int side = 0; side < SIDES_TRIED && fewest; side++) {
        tn_camera camera =
            aimed(orbit_forward(usual.azimuth_degrees + turns[side % 8], elevations[side / 8]),
                  usual.lens_mm, width, height);
        camera.position =
            tn_step(point, camera.forward, -2 * radius / (camera.pixel * TN_MIN(width, height)));
        bool edge_on = fabs(tn_dot(normal, camera.forward)) < 0.35 * tn_length(normal);
        bool underground = tn_is_buried(model, camera.position.z);
        int count = obstructions(model, &camera, point, radius) +
                    (edge_on || underground ? 10 : 0) +
                    (from_outside && is_shut_in(model, &camera) ? 10 : 0);
        if (count < fewest) {
            fewest = count;
            best = camera;
        }
    }
    return best;
}

tn_camera tn_camera_close(const tn_model *model, tn_dvec3 point, double radius, tn_dvec3 normal,
                          uint32_t width, uint32_t height) {
    return clearest_view(model, point, radius, normal, false, width, height);
}

tn_camera tn_camera_on_detail(const tn_model *model, tn_dvec3 point, double radius, uint32_t width,
                              uint32_t height) {
    return clearest_view(model, point, radius, tn_d3(0, 0, 0), true, width, height);
}

tn_ray tn_camera_ray(const tn_camera *camera, double x, double y) {
    tn_dvec3 aside = tn_step(tn_scale(camera->right, (x - camera->width / 2.0) * camera->pixel),
                             camera->up, (camera->height / 2.0 - y) * camera->pixel);
    if (camera->parallel)
        return (tn_ray){tn_narrow(tn_add(camera->position, aside)), tn_narrow(camera->forward),
                        INFINITY};
    return (tn_ray){tn_narrow(camera->position), tn_unit(tn_narrow(tn_add(camera->forward, aside))),
                    INFINITY};
}
