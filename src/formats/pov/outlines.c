/* The shapes that are drawn through a list of points: prisms, lathes, sors and polygons. */
#include "formats/pov/shapes.h"

#include "base/random.h"

enum {
    SIDE_PAIRS_TO_A_STEP = 64
};

typedef TN_LIST(tn_dvec2) flat_points;

/* Empty if one of them is not known. */
static flat_points take_flat_points(pov_parser *pov) {
    flat_points points = {0};
    bool known = true;
    for (uint32_t count = tn_pov_listed_count(pov); points.count < count && !pov->import->failed;) {
        tn_dvec3 point = tn_pov_listed_vector(pov);
        known &= tn_finite(tn_narrow(point));
        tn_push(pov->arena, &points, tn_d2(point.x + 0.0, point.y + 0.0));
    }
    return known ? points : (flat_points){0};
}

static pov_spline take_spline_kind(pov_parser *pov, bool *conic) {
    static const char *const names[] = {"linear_spline", "quadratic_spline", "cubic_spline",
                                        "bezier_spline"};
    pov_spline kind = POV_LINEAR;
    while (tn_pov_is_among(tn_pov_peek(pov), "linear_spline quadratic_spline cubic_spline "
                                             "bezier_spline linear_sweep conic_sweep ")) {
        pov_token word = tn_pov_take(pov);
        *conic |= is_word(&word, "conic_sweep");
        for (pov_spline named = POV_LINEAR; named <= POV_BEZIER; named++)
            kind = is_word(&word, names[named]) ? named : kind;
    }
    return kind;
}

static bool take_open(pov_parser *pov) {
    tn_pov_accept_word(pov, "sturm");
    return tn_pov_accept_word(pov, "open");
}

static pov_sides border_of(pov_parser *pov, pov_sides loops) {
    pov_sides border = {0};
    if (!pov->import->failed && !tn_pov_even_odd(pov->arena, loops, &border))
        tn_pov_reach_limit(pov, "sides in an outline", POV_MAX_SIDES);
    uint64_t count = TN_MAX(loops.count, border.count);
    tn_pov_spend(pov, count * count / SIDE_PAIRS_TO_A_STEP);
    return border;
}

/* Gives the object the mesh of an earlier shape with these points and facts, if there was one. */
static bool recall(pov_parser *pov, pov_object *object, flat_points points, const double facts[5],
                   uint64_t *key) {
    *key = tn_hash_pair(tn_hash_bytes(points.items, points.count * sizeof(tn_dvec2)),
                        tn_hash_bytes(facts, 5 * sizeof(double)) ^ tn_hash_text(object->kind));
    pov_mesh **known = tn_pov_known_mesh(pov, *key);
    if (known)
        tn_pov_set_form(object, POV_MESH, *known);
    return known;
}

static void set_mesh(pov_parser *pov, pov_object *object, uint64_t key, const tn_mesh *faces,
                     bool solid) {
    tn_pov_set_form(object, POV_MESH,
                    tn_pov_keep_mesh(pov, key, tn_pov_shape_mesh(pov, object->kind, faces, solid)));
}

void tn_pov_prism(pov_parser *pov, pov_object *object) {
    pov_sweep sweep = {0};
    pov_spline kind = take_spline_kind(pov, &sweep.conic);
    double first = tn_pov_listed_float(pov), second = tn_pov_listed_float(pov);
    flat_points points = take_flat_points(pov);
    sweep = (pov_sweep){fmin(first, second), fmax(first, second), sweep.conic, take_open(pov)};
    uint64_t key;
    if (!points.count || !isfinite(first + second) ||
        recall(pov, object, points, (double[]){kind, first, second, sweep.conic, sweep.open}, &key))
        return;
    pov_sides section =
        border_of(pov, tn_pov_spline(pov->arena, kind, points.items, points.count, true));
    if (first != second) {
        set_mesh(pov, object, key, tn_pov_swept(pov->arena, section, sweep), true);
        return;
    }
    tn_mesh *flat = tn_pov_polygon(pov->arena, section);
    double scale = sweep.conic ? first : 1;
    tn_mesh_transform(flat,
                      &(tn_transform){{scale, 0, 0}, {0, 0, scale}, {0, -1, 0}, {0, first, 0}});
    set_mesh(pov, object, key, flat, false);
}

/* The inside of a turned shape reaches from its profile to the axis. */
static void set_turned(pov_parser *pov, pov_object *object, uint64_t key, pov_sides profile,
                       bool open) {
    for (uint32_t i = 0; i < profile.count; i++) {
        profile.items[i].from.x = fmax(profile.items[i].from.x, 0);
        profile.items[i].to.x = fmax(profile.items[i].to.x, 0);
    }
    pov_sides loop = {0};
    for (uint32_t i = 0; i < profile.count; i++)
        tn_pov_add_side(pov->arena, &loop, profile.items[i]);
    if (loop.count) {
        tn_dvec2 first = loop.items[0].from, last = tn_last(&loop)->to;
        const tn_dvec2 way_back[] = {last, {0, last.y}, {0, first.y}, first};
        for (int i = 0; i < 3 && !tn_same(first, last); i++)
            tn_pov_add_line(pov->arena, &loop, way_back[i], way_back[i + 1], open);
    }
    set_mesh(pov, object, key,
             tn_pov_revolved(pov->arena, border_of(pov, loop), POV_SIDES_TO_A_TURN), true);
    /* A level side at either end bounds nothing if the way back runs along it, but it is drawn. */
    tn_mesh *whole = tn_pov_revolved(pov->arena, profile, POV_SIDES_TO_A_TURN);
    if (open && tn_mesh_area(whole) > tn_mesh_area(object->mesh->mesh) * (1 + 1e-5)) {
        object->mesh->mesh = whole;
        object->mesh->bounds = tn_mesh_bounds(whole, NULL);
        object->mesh->two_sided = true;
        tn_pov_set_form(object, POV_MESH, object->mesh);
    }
}

void tn_pov_lathe(pov_parser *pov, pov_object *object) {
    pov_spline kind = take_spline_kind(pov, &(bool){0});
    flat_points points = take_flat_points(pov);
    uint64_t key;
    if (points.count && !recall(pov, object, points, (double[5]){kind}, &key))
        set_turned(pov, object, key,
                   tn_pov_spline(pov->arena, kind, points.items, points.count, false), true);
}

void tn_pov_sor(pov_parser *pov, pov_object *object) {
    flat_points points = take_flat_points(pov);
    bool open = take_open(pov);
    uint64_t key;
    if (points.count && !recall(pov, object, points, (double[5]){open}, &key))
        set_turned(pov, object, key, tn_pov_sor_profile(pov->arena, points.items, points.count),
                   open);
}

/* A frame whose z is normal to the points' plane. Its determinant is 0 if they lie on a line. */
static tn_transform plane_through(const tn_dvec3 *points, uint32_t count) {
    tn_dvec3 way = {0}, normal = {0};
    for (uint32_t i = 1; i < count; i++)
        if (tn_distance(points[i], points[0]) > tn_length(way))
            way = tn_sub(points[i], points[0]);
    for (uint32_t i = 1; i < count; i++)
        if (tn_length2(tn_cross(way, tn_sub(points[i], points[0]))) > tn_length2(normal))
            normal = tn_cross(way, tn_sub(points[i], points[0]));
    way = tn_unit(way), normal = tn_unit(normal);
    return (tn_transform){way, tn_cross(normal, way), normal, points[0]};
}

void tn_pov_polygon_shape(pov_parser *pov, pov_object *object) {
    TN_LIST(tn_dvec3) points = {0};
    bool known = true;
    for (uint32_t count = tn_pov_listed_count(pov); points.count < count && !pov->import->failed;) {
        tn_push(pov->arena, &points, tn_pov_listed_vector(pov));
        known &= tn_finite(tn_narrow(*tn_last(&points)));
    }
    if (!known || !points.count)
        return;
    const tn_transform *frame = &object->transform;
    object->transform = plane_through(points.items, points.count);
    flat_points flat = {0};
    for (uint32_t i = 0; i < points.count; i++) {
        tn_dvec3 offset = tn_sub(points.items[i], frame->origin);
        tn_push(pov->arena, &flat, tn_d2(tn_dot(offset, frame->x), tn_dot(offset, frame->y)));
    }
    uint64_t key;
    if (recall(pov, object, flat, (double[5]){0}, &key))
        return;
    pov_sides loops = tn_pov_spline(pov->arena, POV_LINEAR, flat.items, flat.count, true);
    set_mesh(pov, object, key, tn_pov_polygon(pov->arena, border_of(pov, loops)), false);
}
