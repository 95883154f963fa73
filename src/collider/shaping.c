#include "collider/shaping.h"

#include "collider/inflate.h"
#include "collider/primitive.h"
#include "collider/reduced_hull.h"
#include "geometry/hull.h"

enum {
    FINE_VERTICES = 192 /* of the hull that shapes are fitted to */
};

/* A primitive that is no more than this much larger than the piece is as good as its hull. */
static const double MOST_SWELLING = 1.1;

static tn_soup faces_of(tn_arena *arena, const tn_mesh *mesh, const tn_transform *frame) {
    tn_soup faces = {0};
    for (uint32_t c = 0; c < mesh->corner_count; c += 3) {
        tn_triangle local = {{tn_corner_position(mesh, c), tn_corner_position(mesh, c + 1),
                              tn_corner_position(mesh, c + 2)}};
        tn_push(arena, &faces, tn_triangle_moved(&local, frame));
    }
    return faces;
}

static double standoff_of(tn_arena *scratch, const tn_fit *fit, const tn_collider *shape,
                          double enough) {
    tn_soup faces = faces_of(scratch, tn_collider_mesh(scratch, shape), &shape->frame);
    double most = 0;
    for (uint32_t i = 0; i < faces.count && most <= enough; i++)
        most = fmax(most, tn_standoff(&fit->field, &faces.items[i], enough));
    return most;
}

static bool blocks_a_way(tn_arena *scratch, const tn_fit *fit, const tn_collider *shape) {
    tn_soup faces = faces_of(scratch, tn_collider_fine_mesh(scratch, shape), &shape->frame);
    return tn_way_blocked(scratch, &fit->ways, faces) != NULL;
}

static bool lies_in(tn_arena *scratch, const tn_collider *shape, tn_box room) {
    tn_box bounds = tn_mesh_bounds(tn_collider_mesh(scratch, shape), &shape->frame);
    return tn_box_distance2(room, bounds.low) == 0 && tn_box_distance2(room, bounds.high) == 0;
}

static tn_collider hull_shape(tn_mesh *hull) {
    return (tn_collider){
        .kind = hull ? TN_COLLIDER_HULL : TN_COLLIDER_NONE, .frame = TN_IDENTITY, .hull = hull};
}

/* The box if it fits, unless a round shape that fits is smaller; or NONE. */
static tn_collider primitive_for(tn_arena *scratch, const tn_fit *fit, const tn_shaping *shaping,
                                 const tn_convex_piece *piece, const tn_mesh *fine) {
    tn_collider box = tn_box_round(fine), best = hull_shape(NULL);
    if (shaping->mode == TN_COLLIDERS_BOXES)
        return box;
    tn_collider shapes[] = {box, tn_sphere_round(fine, &box), tn_capsule_round(fine, &box)};
    double least = INFINITY;
    for (size_t i = 0; i < (shaping->round_shapes ? TN_COUNT(shapes) : 1); i++) {
        double volume = tn_collider_volume(&shapes[i]);
        bool snug = volume <= MOST_SWELLING * piece->hull.volume;
        double allowed = snug && shaping->mode == TN_COLLIDERS_SIMPLE
                             ? INFINITY
                             : fmax(fit->tolerance_m, piece->standoff);
        if (MOST_SWELLING * volume < least && lies_in(scratch, &shapes[i], shaping->room) &&
            standoff_of(scratch, fit, &shapes[i], allowed) <= allowed &&
            !blocks_a_way(scratch, fit, &shapes[i])) {
            best = shapes[i];
            least = volume;
        }
    }
    return best;
}

/* It gains vertices until it bears the piece's floors. With too few for that, it is inflated. */
static tn_shaped hull_for(tn_arena *scratch, const tn_fit *fit, const tn_shaping *shaping,
                          const tn_mesh *fine) {
    tn_soup piece = faces_of(scratch, fine, &TN_IDENTITY);
    double enough = shaping->shortfall_m, missed;
    tn_mesh *hull = tn_reduced_hull(scratch, fine, shaping->max_vertices, enough, &missed);
    while (hull && missed <= enough && enough > fit->ways.footing_m / 4 &&
           !tn_floors_borne(scratch, &fit->ways, piece, faces_of(scratch, hull, &TN_IDENTITY))) {
        enough = fmin(enough / 2, fit->ways.footing_m);
        hull = tn_reduced_hull(scratch, fine, shaping->max_vertices, enough, &missed);
    }
    if (!hull || missed <= enough)
        return (tn_shaped){.shape = hull_shape(hull)};
    tn_collider inflated = hull_shape(tn_inflated_hull(scratch, hull, fine, enough));
    hull = blocks_a_way(scratch, fit, &inflated) ? hull : inflated.hull;
    bool borne = tn_floors_borne(scratch, &fit->ways, piece, faces_of(scratch, hull, &TN_IDENTITY));
    return (tn_shaped){hull_shape(hull), .too_round = !borne};
}

static bool is_beyond(tn_soup hull, tn_dvec3 point, double reach) {
    bool outside = false;
    for (const tn_triangle *face = hull.items; face < hull.items + hull.count; face++) {
        if (tn_dot(tn_triangle_area_vector(face), tn_sub(point, face->corners[0])) <= 0)
            continue;
        if (tn_distance(point, tn_nearest_on_triangle(face, point)) <= reach)
            return false;
        outside = true;
    }
    return outside;
}

static bool falls_short(tn_soup hull, tn_soup piece, double most) {
    for (uint32_t i = 0; i < 3 * piece.count; i++)
        if (is_beyond(hull, piece.items[i / 3].corners[i % 3], most))
            return true;
    return false;
}

tn_shaped tn_shape_of_piece(tn_arena *arena, const tn_fit *fit, const tn_shaping *shaping,
                            const tn_convex_piece *piece) {
    tn_arena *scratch = tn_arena_child(arena);
    uint32_t count = 3 * piece->soup.count;
    tn_vec3 *points = tn_new(scratch, tn_vec3, count);
    for (uint32_t i = 0; i < count; i++)
        points[i] = tn_narrow(piece->soup.items[i / 3].corners[i % 3]);
    tn_mesh *fine =
        tn_convex_hull(scratch, points, count, TN_MAX(FINE_VERTICES, shaping->max_vertices));
    tn_shaped made = {.shape = hull_shape(NULL)};
    if (fine && shaping->mode != TN_COLLIDERS_HULLS)
        made.shape = primitive_for(scratch, fit, shaping, piece, fine);
    if (made.shape.kind) {
        made.standoff = standoff_of(scratch, fit, &made.shape, INFINITY);
    } else if (fine) {
        made = hull_for(scratch, fit, shaping, fine);
        made.standoff = piece->standoff;
        made.too_round |=
            made.shape.hull && falls_short(faces_of(scratch, made.shape.hull, &TN_IDENTITY),
                                           piece->soup, shaping->most_shortfall_m);
    }
    made.shape.hull = made.shape.hull ? tn_mesh_copy(arena, made.shape.hull) : NULL;
    tn_arena_free(scratch);
    return made;
}
