/* Chooses the reader, and brings what it drew into metres. */
#include "asset/asset.h"
#include "base/file.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/curves/sketch.h"

#define MAX_TEXT_BYTES ((size_t)128 << 20)
#define FURTHEST_M 1e8
#define EQUATOR_M 6378137.0 /* WGS 84 */
#define ECCENTRICITY2 6.69437999014e-3

static const tn_curve_options usual_options = {.up = TN_CURVE_UP_AUTO};

static bool is_one_of(const tn_sketch *sketch, const char *extensions) {
    tn_strings list = tn_split(sketch->arena, extensions, ' ');
    for (uint32_t i = 0; i < list.count; i++)
        if (tn_path_has_extension(sketch->path, list.items[i]))
            return true;
    return false;
}

static bool is_model(const tn_sketch *sketch) {
    return is_one_of(sketch, "obj gltf glb");
}

static bool draw_file(tn_sketch *sketch, tn_error *error) {
    if (is_model(sketch))
        return tn_draw_model(sketch, error);
    if (is_one_of(sketch, "geojson json"))
        return tn_draw_geojson(sketch, error);
    if (!is_one_of(sketch, "csv tsv txt svg dxf"))
        return tn_fail(error, TN_ERROR_INPUT,
                       "%s: curves are read from CSV, SVG, GeoJSON, DXF, OBJ and glTF files",
                       sketch->path);
    tn_bytes file;
    if (!tn_file_read(sketch->arena, sketch->path, MAX_TEXT_BYTES, &file, error))
        return false;
    tn_bytes text = tn_decode_text(sketch->arena, file);
    if (is_one_of(sketch, "dxf"))
        return tn_draw_dxf(sketch, text, error);
    return (is_one_of(sketch, "svg") ? tn_draw_svg : tn_draw_csv)(sketch, text, error);
}

static bool draw(tn_sketch *sketch, tn_error *error) {
    sketch->wanted_layers = tn_map_new(sketch->arena, 16);
    if (!draw_file(sketch, error))
        return false;
    if (tn_sketch_is_full(sketch))
        return tn_fail(error, TN_ERROR_LIMIT, "%s: it has more than %d points", sketch->path,
                       TN_MAX_DRAWN_POINTS);
    tn_strings wanted = sketch->options->layers;
    if (wanted.count && sketch->point_count == 0)
        return tn_fail(error, TN_ERROR_INPUT, "%s: nothing is on the layer '%.200s'; it has %s",
                       sketch->path, tn_join(sketch->arena, wanted, "' or '"),
                       sketch->layers.count ? tn_layer_names(sketch) : "no layers");
    if (sketch->unit && sketch->unit->metres != 1)
        tn_sketch_note(sketch, "its lengths are %s, and are turned into metres",
                       sketch->unit->name);
    return true;
}

/* From a file's own coordinates to ours. */
typedef struct conversion {
    tn_transform to_metres; /* which leaves degrees as they are */
    bool geographic;
    tn_datum datum;
} conversion;

/* From the Earth's centre, with X through the meridian of `home`. */
static tn_dvec3 on_ellipsoid(tn_dvec3 place, tn_dvec3 home) {
    double east = (place.x - home.x) * TN_DEGREE, north = place.y * TN_DEGREE;
    double radius = EQUATOR_M / sqrt(1 - ECCENTRICITY2 * sin(north) * sin(north));
    return tn_d3(radius * cos(north) * cos(east), radius * cos(north) * sin(east),
                 radius * (1 - ECCENTRICITY2) * sin(north));
}

/* Metres east and north, on the plane that touches the Earth at `home`. NaN if it is no place. */
static tn_dvec3 on_tangent_plane(tn_dvec3 place, tn_dvec3 home) {
    tn_dvec3 apart = tn_sub(on_ellipsoid(place, home), on_ellipsoid(home, home));
    double north = home.y * TN_DEGREE;
    if (!(fabs(place.x) <= 360 && fabs(place.y) <= 90))
        return tn_d3(NAN, NAN, NAN);
    return tn_d3(apart.y, apart.z * cos(north) - apart.x * sin(north), place.z - home.z);
}

static tn_dvec3 converted(const conversion *how, tn_dvec3 point) {
    point = tn_transform_point(&how->to_metres, point);
    if (how->geographic)
        return on_tangent_plane(point, how->datum.point);
    return how->datum.geographic ? point : tn_sub(point, how->datum.point);
}

static bool plan_conversion(const tn_sketch *sketch, tn_dvec3 first, conversion *how,
                            tn_error *error) {
    const tn_curve_options *options = sketch->options;
    bool geographic = tn_is_degrees(sketch->unit);
    double metres = sketch->unit ? sketch->unit->metres : 1;
    tn_transform scale = tn_scaling(
        tn_d3(metres, metres, sketch->height_unit ? sketch->height_unit->metres : metres));
    bool turns = options->up == TN_CURVE_UP_Y && !geographic && !is_model(sketch);
    tn_transform turn = tn_axes_to_asset(turns ? TN_Y_UP : TN_Z_UP);
    *how = (conversion){tn_compose(&turn, &scale), geographic, {.geographic = geographic}};
    if (options->datum) {
        how->datum = *options->datum;
    } else if (options->anchor) {
        how->datum.point = tn_transform_point(&how->to_metres, *options->anchor);
    } else if (geographic) {
        how->datum.point = tn_d3(first.x, first.y, 0);
        tn_sketch_note(sketch, "its degrees become metres east and north of %.10g, %.10g", first.x,
                       first.y);
    }
    if (geographic && !how->datum.geographic)
        return tn_fail(error, TN_ERROR_INPUT,
                       "%s: it is in degrees, and what it must line up with is not", sketch->path);
    tn_dvec3 home = how->datum.point;
    return !geographic || tn_finite(on_tangent_plane(home, home)) ||
           tn_fail(error, TN_ERROR_INPUT, "%s: %.10g, %.10g is no longitude and latitude",
                   sketch->path, home.x, home.y);
}

static bool convert_point(const conversion *how, tn_dvec3 *point, tn_error *error) {
    *point = converted(how, *point);
    if (tn_length(*point) < FURTHEST_M)
        return true;
    return how->geographic
               ? tn_fail(error, TN_ERROR_INPUT, "it is no longitude and latitude")
               : tn_fail(error, TN_ERROR_INPUT, "it is not within %g m of the origin", FURTHEST_M);
}

static uint64_t key_of(const tn_curve *curve) {
    uint64_t key = 0;
    for (uint32_t i = 0; i < curve->count; i++) {
        tn_dvec3 point = tn_add(curve->points[i], tn_d3(0, 0, 0)); /* so that zero has no sign */
        key = tn_hash_pair(key, tn_hash_bytes(&point, sizeof point));
    }
    return key;
}

static bool convert_curve(const tn_sketch *sketch, const conversion *how, uint32_t index,
                          tn_error *error) {
    const tn_curve *curve = &sketch->curves.items[index];
    for (uint32_t k = 0; k < curve->count; k++) {
        if (!convert_point(how, &curve->points[k], error)) {
            tn_error_locate(error, "%s: curve %u, point %u", sketch->path, index + 1, k + 1);
            return false;
        }
    }
    return true;
}

static bool take_curves(tn_arena *arena, tn_sketch *sketch, tn_drawn_curves *drawn,
                        tn_error *error) {
    conversion how = {0};
    if (sketch->curves.count &&
        !plan_conversion(sketch, sketch->curves.items[0].points[0], &how, error))
        return false;
    *drawn = (tn_drawn_curves){.keys = tn_new(arena, uint64_t, sketch->curves.count), how.datum};
    for (uint32_t i = 0; i < sketch->curves.count; i++) {
        const tn_curve *raw = &sketch->curves.items[i];
        drawn->keys[drawn->curves.count] = key_of(raw);
        if (!convert_curve(sketch, &how, i, error))
            return false;
        tn_curve curve = tn_curve_through(arena, raw->points, raw->count, raw->closed);
        if (curve.count > 1)
            tn_push(arena, &drawn->curves, curve);
        sketch->dots += curve.count < 2;
    }
    if (drawn->curves.count == 0)
        return tn_fail(
            error, TN_ERROR_INPUT,
            "%s: it holds no curve; one needs a visible line between two different points",
            sketch->path);
    if (sketch->dots)
        tn_sketch_note(sketch, "left out: curves of only one point (%u)", sketch->dots);
    return true;
}

bool tn_curves_read(tn_arena *arena, const char *path, const tn_curve_options *options,
                    tn_drawn_curves *drawn, tn_error *error) {
    tn_sketch sketch = {tn_arena_child(arena), path, options ? options : &usual_options,
                        .wants_markers = false};
    bool read = draw(&sketch, error) && take_curves(arena, &sketch, drawn, error);
    tn_arena_free(sketch.arena);
    return read;
}

static tn_marker marker_for(const tn_curve *curve) {
    tn_dvec3 first = curve->points[0], last = curve->points[curve->count - 1];
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < curve->count; i++)
        bounds = tn_box_with(bounds, curve->points[i]);
    if (curve->closed)
        return (tn_marker){.at = tn_box_center(bounds)};
    return (tn_marker){tn_lerp(first, last, 0.5),
                       .width = hypot(last.x - first.x, last.y - first.y)};
}

static bool take_markers(tn_arena *arena, const tn_sketch *sketch, tn_markers *markers,
                         tn_error *error) {
    uint32_t points = sketch->markers.count, curves = points ? 0 : sketch->curves.count;
    conversion how;
    if (points + curves == 0)
        return true;
    if (!plan_conversion(sketch,
                         points ? sketch->markers.items[0].at : sketch->curves.items[0].points[0],
                         &how, error))
        return false;
    for (uint32_t i = 0; i < curves; i++) {
        if (!convert_curve(sketch, &how, i, error))
            return false;
        tn_push(arena, markers, marker_for(&sketch->curves.items[i]));
    }
    for (uint32_t i = 0; i < points; i++) {
        const tn_marker *drawn = &sketch->markers.items[i];
        tn_marker marker = {drawn->at, .width = drawn->width};
        if (!convert_point(&how, &marker.at, error)) {
            tn_error_locate(error, "%s: point %u", sketch->path, i + 1);
            return false;
        }
        for (uint32_t k = 0; k < drawn->fields.count; k++)
            tn_push(arena, &marker.fields,
                    tn_valid_utf8(arena, tn_string(arena, drawn->fields.items[k])));
        tn_push(arena, markers, marker);
    }
    return true;
}

bool tn_markers_read(tn_arena *arena, const char *path, const tn_curve_options *options,
                     tn_markers *markers, tn_error *error) {
    tn_sketch sketch = {tn_arena_child(arena), path, options ? options : &usual_options,
                        .wants_markers = true};
    *markers = (tn_markers){0};
    bool read = draw(&sketch, error) && take_markers(arena, &sketch, markers, error);
    tn_arena_free(sketch.arena);
    return read;
}
