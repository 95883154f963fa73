/* The lines, polygons and points of GeoJSON (RFC 7946), and the "crs" of its 2008 form. */
#include "base/json.h"
#include "base/text.h"
#include "formats/curves/crs.h"
#include "formats/curves/heading.h"
#include "formats/curves/sketch.h"

#include <string.h>

#define WEB_MERCATOR_RADIUS_M 6378137.0
#define WIDEST_SITE_DEGREES 0.5

typedef struct reading {
    tn_sketch *sketch;
    const json_t *properties; /* of the feature in hand */
    double width_scale;       /* to metres, for a width that states no unit */
    tn_error *error;
} reading;

/* A string, a number or a truth value; "" for anything else. */
static const char *text_of(tn_arena *arena, const json_t *value) {
    if (json_is_number(value))
        return tn_format(arena, "%.15g", json_number_value(value));
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    return json_is_string(value) ? json_string_value(value) : "";
}

static bool draw_marker(const reading *job, tn_dvec3 at) {
    tn_arena *arena = job->sketch->arena;
    tn_marker marker = {.at = at};
    const char *name;
    const json_t *value;
    json_object_foreach((json_t *)job->properties, name, value) {
        tn_heading heading = tn_heading_of(arena, name);
        const char *text = text_of(arena, value);
        if (heading.meaning != TN_MEANS_WIDTH) {
            tn_push(arena, &marker.fields, name);
            tn_push(arena, &marker.fields, text);
        } else if (tn_parse_number(text, &marker.width)) {
            marker.width *= heading.unit ? heading.unit->metres : job->width_scale;
        } else if (*text) {
            return tn_fail(job->error, TN_ERROR_INPUT, "its %s is '%.40s', which is not a number",
                           name, text);
        }
    }
    tn_draw_marker(job->sketch, marker);
    return true;
}

typedef struct geometry_kind {
    const char *type;
    int depth; /* of the lists round a position */
    bool closed, points;
} geometry_kind;

static bool draw_position(const reading *job, const json_t *position, const geometry_kind *kind,
                          size_t number) {
    const json_t *x = json_array_get(position, 0), *y = json_array_get(position, 1);
    if (!json_is_number(x) || !json_is_number(y))
        return tn_fail(job->error, TN_ERROR_INPUT, "position %zu is not two or three numbers",
                       number);
    tn_dvec3 at = {json_number_value(x), json_number_value(y),
                   json_number_value(json_array_get(position, 2))};
    if (kind->points)
        return draw_marker(job, at);
    tn_draw_to(job->sketch, at);
    return true;
}

static bool draw_lists(const reading *job, const json_t *list, const geometry_kind *kind,
                       int depth) {
    if (!json_is_array(list))
        return tn_fail(job->error, TN_ERROR_INPUT, "its coordinates are not lists of positions");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (!(depth > 1 ? draw_lists(job, item, kind, depth - 1)
                        : draw_position(job, item, kind, i + 1)))
            return false;
    }
    tn_lift_pen(job->sketch, kind->closed);
    return true;
}

/* Any property that is text may name the feature's layer. */
static bool is_wanted(const reading *job) {
    bool wanted = job->sketch->options->layers.count == 0;
    const char *name;
    const json_t *value;
    json_object_foreach((json_t *)job->properties, name, value) {
        if (!wanted && json_is_string(value))
            wanted = tn_wants_layer(job->sketch, json_string_value(value));
    }
    return wanted;
}

static bool draw_geometry(const reading *job, const json_t *coordinates,
                          const geometry_kind *kind) {
    if ((kind->points && !job->sketch->wants_markers) || !is_wanted(job))
        return true;
    return kind->depth ? draw_lists(job, coordinates, kind, kind->depth)
                       : draw_position(job, coordinates, kind, 1);
}

static bool draw_object(reading job, const json_t *object) {
    static const geometry_kind kinds[] = {
        {"Point", 0, false, true},       {"MultiPoint", 1, false, true},
        {"LineString", 1, false, false}, {"MultiLineString", 2, false, false},
        {"Polygon", 2, true, false},     {"MultiPolygon", 3, true, false}};
    const char *type = json_string_value(json_object_get(object, "type"));
    const json_t *coordinates = json_object_get(object, "coordinates");
    for (size_t i = 0; type && i < TN_COUNT(kinds); i++)
        if (tn_equal_any_case(type, kinds[i].type))
            return draw_geometry(&job, coordinates, &kinds[i]);
    if (coordinates)
        return tn_fail(job.error, TN_ERROR_INPUT, "'%.40s' is no type of geometry in GeoJSON",
                       type ? type : "");
    const json_t *geometry = json_object_get(object, "geometry"),
                 *features = json_is_array(object) ? object : json_object_get(object, "features"),
                 *members = features ? features : json_object_get(object, "geometries");
    if (geometry)
        job.properties = json_object_get(object, "properties");
    for (size_t i = 0; i < json_array_size(members); i++) {
        if (!draw_object(job, json_array_get(members, i))) {
            tn_error_locate(job.error, "%s %zu", features ? "feature" : "geometry", i + 1);
            return false;
        }
    }
    return !geometry || draw_object(job, geometry);
}

/* "" if the file names none. A collection's first feature may name it for all. */
static const char *crs_name(tn_arena *arena, const json_t *root) {
    const json_t *first = json_array_get(json_object_get(root, "features"), 0);
    const json_t *owners[] = {root, first, json_object_get(first ? first : root, "geometry")};
    for (size_t i = 0; i < TN_COUNT(owners); i++) {
        const json_t *crs = json_object_get(owners[i], "crs"),
                     *properties = json_object_get(crs, "properties"),
                     *code = json_object_get(properties, "code");
        if (code)
            return tn_format(arena, "EPSG:%s", text_of(arena, code));
        if (crs && !json_is_null(crs))
            return text_of(arena, json_is_string(crs) ? crs : json_object_get(properties, "name"));
    }
    return "";
}

/* The first whole number of four to six digits, which passes over a version such as 6.6. */
static int crs_code(const char *name) {
    for (const char *at = name; *(at += strcspn(at, "0123456789"));) {
        size_t digits = strspn(at, "0123456789");
        double code;
        if (digits >= 4 && digits <= 6 && tn_scan_number(at, &code) && code < 1e6)
            return (int)code;
        at += digits;
    }
    return 0;
}

static void for_each_point(tn_sketch *sketch, void (*visit)(tn_dvec3 *point, void *data),
                           void *data) {
    for (uint32_t i = 0; i < sketch->curves.count; i++)
        for (uint32_t k = 0; k < sketch->curves.items[i].count; k++)
            visit(&sketch->curves.items[i].points[k], data);
    for (uint32_t i = 0; i < sketch->markers.count; i++)
        visit(&sketch->markers.items[i].at, data);
}

static void grow_bounds(tn_dvec3 *point, void *bounds) {
    *(tn_box *)bounds = tn_box_with(*(tn_box *)bounds, *point);
}

static void unproject_mercator(tn_dvec3 *point, void *data) {
    (void)data;
    point->x /= WEB_MERCATOR_RADIUS_M * TN_DEGREE;
    point->y = atan(sinh(point->y / WEB_MERCATOR_RADIUS_M)) / TN_DEGREE;
}

/* There are hundreds of geographic systems. A site in any of them spans less than a degree, and no
 * site on a grid is so small and so near its origin. */
static bool is_in_degrees(tn_sketch *sketch, const char *crs) {
    static const char *const geographic[] = {"CRS84", "CRS83", ":4326", ":4258",
                                             ":4269", ":4283", ":4979"};
    tn_box bounds = TN_EMPTY_BOX;
    for_each_point(sketch, grow_bounds, &bounds);
    tn_dvec3 size = tn_box_size(bounds);
    bool named = !*crs || fmax(size.x, size.y) < WIDEST_SITE_DEGREES;
    for (size_t i = 0; i < TN_COUNT(geographic); i++)
        named |= tn_contains_any_case(crs, geographic[i]);
    return named && fmax(-bounds.low.x, bounds.high.x) <= 360 &&
           fmax(-bounds.low.y, bounds.high.y) <= 90;
}

static const tn_unit_info *grid_unit(tn_grid_kind grid) {
    if (grid == TN_GRID_FEET || grid == TN_GRID_US_FEET)
        return &tn_units[grid == TN_GRID_FEET ? TN_UNIT_FOOT : TN_UNIT_US_FOOT];
    return &tn_units[grid == TN_GRID_WEB_MERCATOR ? TN_UNIT_DEGREE : TN_UNIT_METRE];
}

bool tn_draw_geojson(tn_sketch *sketch, tn_error *error) {
    const json_t *root = tn_json_read(sketch->arena, sketch->path, error);
    if (!root)
        return false;
    const char *crs = crs_name(sketch->arena, root);
    tn_grid_kind grid = tn_grid_kind_of(crs_code(crs));
    sketch->unit = grid_unit(grid);
    if (!draw_object((reading){sketch, NULL, sketch->unit->metres, error}, root)) {
        tn_error_locate(error, "%s", sketch->path);
        return false;
    }
    if (grid == TN_GRID_WEB_MERCATOR) {
        for_each_point(sketch, unproject_mercator, NULL);
        tn_sketch_note(sketch, "Web Mercator stretches lengths, so it is turned back into degrees");
    } else if (sketch->unit->metres == 1 && is_in_degrees(sketch, crs)) {
        sketch->unit = &tn_units[TN_UNIT_DEGREE];
    } else if (!*crs) {
        tn_sketch_note(sketch, "its coordinates are not degrees and it names no crs, so they are "
                               "taken as metres");
    } else if (grid == TN_GRID_UNKNOWN || crs_code(crs) == 4326) {
        tn_sketch_note(sketch, "its coordinates are taken as metres, though its crs is '%.80s'",
                       crs);
    }
    return true;
}
