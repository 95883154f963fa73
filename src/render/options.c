#include "render/options.h"

#include "base/text.h"

#include <string.h>

enum {
    MIN_SIDE_PX = 16,
    MAX_SIDE_PX = 8192,
    MAX_SAMPLES = 4096
};

#define FARTHEST_M 1e9

tn_still_options tn_still_defaults(void) {
    return (tn_still_options){
        .width = 1280,
        .height = 720,
        .samples = 16,
        .camera = {.azimuth_degrees = 32, .elevation_degrees = 18, .lens_mm = 50, .zoom = 1}};
}

static tn_camera_options *camera_of(void *options) {
    return &((tn_still_options *)options)->camera;
}

static bool set_view(tn_arena *arena, void *options, const char *text, tn_error *error) {
    uint32_t index;
    if (!tn_parse_choice(arena, text, TN_VIEW_NAMES, &index, error))
        return false;
    ((tn_still_options *)options)->view = index;
    return true;
}

static bool set_lighting(tn_arena *arena, void *options, const char *text, tn_error *error) {
    uint32_t index;
    if (!tn_parse_choice(arena, text, "studio|plain", &index, error))
        return false;
    ((tn_still_options *)options)->lighting = index;
    return true;
}

static bool set_size(tn_arena *arena, void *options, const char *text, tn_error *error) {
    tn_still_options *still = options;
    size_t length = strcspn(text, "xX,");
    const char *height = text[length] ? text + length + 1 : text;
    height += strspn(height, " ");
    if (!length || !*height)
        return tn_fail(error, TN_ERROR_USAGE, "'%s' is not a size such as 1280x720", text);
    return tn_parse_count(tn_substring(arena, text, length), MIN_SIDE_PX, MAX_SIDE_PX,
                          &still->width, error) &&
           tn_parse_count(height, MIN_SIDE_PX, MAX_SIDE_PX, &still->height, error);
}

static bool set_samples(tn_arena *arena, void *options, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_count(text, 1, MAX_SAMPLES, &((tn_still_options *)options)->samples, error);
}

static bool parse_point(tn_arena *arena, const char *text, tn_dvec3 *point, tn_error *error) {
    double values[3];
    if (!tn_parse_reals(arena, text, 3, values, error))
        return false;
    *point = tn_d3(values[0], values[1], values[2]);
    return tn_length(*point) <= FARTHEST_M ||
           tn_fail(error, TN_ERROR_USAGE, "%s is more than %g m from the origin", text, FARTHEST_M);
}

static bool set_camera(tn_arena *arena, void *options, const char *text, tn_error *error) {
    camera_of(options)->has_position = true;
    return parse_point(arena, text, &camera_of(options)->position, error);
}

static bool set_look_at(tn_arena *arena, void *options, const char *text, tn_error *error) {
    camera_of(options)->has_target = true;
    return parse_point(arena, text, &camera_of(options)->target, error);
}

static bool set_orbit(tn_arena *arena, void *options, const char *text, tn_error *error) {
    tn_camera_options *camera = camera_of(options);
    double angles[2] = {0, camera->elevation_degrees};
    if (!tn_parse_reals(arena, text, strchr(text, ',') ? 2 : 1, angles, error))
        return false;
    if (fabs(angles[1]) > 90)
        return tn_fail(error, TN_ERROR_USAGE,
                       "the elevation %g is out of range; it must be from -90 to 90", angles[1]);
    camera->azimuth_degrees = fmod(angles[0], 360);
    camera->elevation_degrees = angles[1];
    camera->has_position = false;
    return true;
}

static bool set_lens(tn_arena *arena, void *options, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_real(text, 8, 1000, &camera_of(options)->lens_mm, error);
}

static bool set_zoom(tn_arena *arena, void *options, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_real(text, 0.01, 1e5, &camera_of(options)->zoom, error);
}

static bool set_floor(tn_arena *arena, void *options, const char *text, tn_error *error) {
    tn_still_options *still = options;
    uint32_t choice = TN_FLOOR_GIVEN;
    bool read = tn_scan_number(text, &still->floor_z)
                    ? tn_parse_real(text, -FARTHEST_M, FARTHEST_M, &still->floor_z, error)
                    : tn_parse_choice(arena, text, "auto|lowest", &choice, error);
    still->floor = choice;
    return read;
}

const tn_option tn_still_option_table[] = {
    {"view", TN_VIEW_NAMES, "what the still shows (beauty)", set_view},
    {"size", "WxH", "the still's size in pixels (1280x720)", set_size},
    {"samples", "N", "paths for each pixel (16)", set_samples},
    {"orbit", "AZ,EL", "degrees round from the front and up; the camera frames itself (32,18)",
     set_orbit},
    {"camera", "X,Y,Z", "where the camera stands, in metres with Z up", set_camera},
    {"look-at", "X,Y,Z", "the point in the middle of the still", set_look_at},
    {"lens", "MM", "focal length (50)", set_lens},
    {"zoom", "F", "magnify the view (1)", set_zoom},
    {"lighting", "studio|plain", "plain is one sun, to compare with other viewers", set_lighting},
    {"floor", "Z|auto|lowest", "the height of the floor, which hides what is under it (auto)",
     set_floor},
    {0}};
