#include "collider/fitted.h"

#include "base/context.h"
#include "base/parallel.h"
#include "collider/inflate.h"
#include "collider/pieces.h"
#include "collider/primitive.h"
#include "geometry/hull.h"

enum {
    DEFAULT_SHAPES = 40,
    MOST_SHELLS = 128,  /* that start as pieces of their own */
    FINE_VERTICES = 128 /* of the hull that simpler shapes are fitted to */
};

static const double DEFAULT_TOLERANCE_SHARE = 0.025, MOST_CELLS = 1.5e6;

/* A simpler shape may be this much larger than the hull. */
static const double MOST_SWELLING = 1.08;

typedef struct fitting {
    tn_collider_options options;
    tn_distance_field field;
    tn_convex_pieces pieces;
    tn_collider *shapes;
} fitting;

static tn_collider_options with_defaults(tn_collider_options options, double longest) {
    options.max_shapes = options.max_shapes ? options.max_shapes : DEFAULT_SHAPES;
    options.max_vertices =
        options.max_vertices ? TN_MAX(options.max_vertices, 4) : TN_HULL_VERTICES;
    options.tolerance_m =
        options.tolerance_m > 0 ? options.tolerance_m : DEFAULT_TOLERANCE_SHARE * longest;
    return options;
}

/* A third of the tolerance, if that makes neither too many cells nor too few. */
static double cell_for(tn_dvec3 size, double longest, double tolerance) {
    double cell = TN_CLAMP(tolerance / 3, longest / 4096, longest / 64);
    while ((size.x / cell + 5) * (size.y / cell + 5) * (size.z / cell + 5) > MOST_CELLS)
        cell *= 1.05;
    return cell;
}

static double shape_standoff(tn_arena *scratch, const tn_distance_field *field,
                             const tn_collider *shape) {
    const tn_mesh *mesh = tn_collider_mesh(scratch, shape);
    double most = 0;
    for (uint32_t c = 0; c < mesh->corner_count; c += 3) {
        tn_triangle local = {{tn_corner_position(mesh, c), tn_corner_position(mesh, c + 1),
                              tn_corner_position(mesh, c + 2)}};
        tn_triangle placed = tn_triangle_moved(&local, &shape->frame);
        most = fmax(most, tn_standoff(field, &placed, INFINITY));
    }
    return most;
}

static double hull_volume(tn_mesh *hull) {
    return hull ? tn_collider_volume(&(tn_collider){TN_COLLIDER_HULL, .hull = hull}) : 0;
}

/* A hull of few vertices lies well inside a round piece, so a shape may stand out by as much. */
static double most_volume(tn_arena *scratch, const fitting *job, tn_mesh *fine) {
    double volume = hull_volume(fine);
    double capped = hull_volume(
        tn_convex_hull(scratch, fine->positions, fine->vertex_count, job->options.max_vertices));
    return fmax(MOST_SWELLING * volume, volume + (volume - capped));
}

/* The simplest shape that is about as close as the hull, or NONE. */
static tn_collider simpler_shape(tn_arena *scratch, const fitting *job,
                                 const tn_convex_piece *piece, tn_mesh *fine) {
    tn_collider box = tn_box_round(fine);
    if (job->options.mode == TN_COLLIDERS_BOXES)
        return box;
    tn_collider shapes[] = {box, tn_sphere_round(fine, &box), tn_capsule_round(fine, &box)};
    double volume = most_volume(scratch, job, fine);
    double skin = piece->hull.area * job->field.cell_m / 10; /* so that a sheet can be a box */
    double allowed = fmax(piece->standoff, job->options.tolerance_m / 2);
    for (size_t i = 0; i < TN_COUNT(shapes) && job->options.mode == TN_COLLIDERS_AUTO; i++)
        if (tn_collider_volume(&shapes[i]) <= volume + skin &&
            shape_standoff(scratch, &job->field, &shapes[i]) <= allowed)
            return shapes[i];
    return (tn_collider){TN_COLLIDER_NONE, .hull = NULL};
}

static void shape_piece(void *data, size_t index, const tn_worker *worker) {
    const fitting *job = data;
    tn_convex_piece *piece = &job->pieces.items[index];
    uint32_t count = 3 * piece->soup.count;
    tn_vec3 *points = tn_new(worker->scratch, tn_vec3, count);
    for (uint32_t i = 0; i < count; i++)
        points[i] = tn_narrow(piece->soup.items[i / 3].corners[i % 3]);
    tn_mesh *fine = tn_convex_hull(worker->scratch, points, count,
                                   TN_MAX(FINE_VERTICES, job->options.max_vertices));
    if (!fine)
        return;
    tn_collider shape = simpler_shape(worker->scratch, job, piece, fine);
    if (shape.kind == TN_COLLIDER_NONE) {
        tn_mesh *hull = tn_convex_hull(worker->results, fine->positions, fine->vertex_count,
                                       job->options.max_vertices);
        if (hull && fine->vertex_count > job->options.max_vertices)
            hull = tn_inflated_hull(worker->results, hull, fine, job->options.tolerance_m / 2);
        shape = (tn_collider){hull ? TN_COLLIDER_HULL : TN_COLLIDER_NONE, NULL, TN_IDENTITY,
                              .hull = hull};
    } else {
        piece->standoff = shape_standoff(worker->scratch, &job->field, &shape);
    }
    job->shapes[index] = shape;
}

static void decompose(tn_arena *arena, fitting *job, tn_soups shells) {
    double tolerance = fmax(job->options.tolerance_m, 1.5 * job->field.cell_m);
    uint32_t most = job->options.max_shapes;
    tn_soup whole = {0};
    for (uint32_t i = 0; i < shells.count; i++)
        for (uint32_t t = 0; t < shells.items[i].count; t++)
            tn_push(arena, &whole, shells.items[i].items[t]);
    tn_push(arena, &job->pieces, tn_convex_piece_of(arena, &job->field, whole));
    if (job->pieces.items[0].standoff <= tolerance || most == 1)
        return;
    job->pieces.count = 0;
    for (uint32_t i = 0; i < shells.count; i++)
        tn_push(arena, &job->pieces, tn_convex_piece_of(arena, &job->field, shells.items[i]));
    /* Finer pieces than are wanted leave the joining some choice. */
    tn_cut_pieces(arena, &job->field, &job->pieces, tolerance / 2,
                  shells.count + TN_MIN(3 * most, most + 256));
    tn_join_pieces(arena, &job->field, &job->pieces, tolerance, most);
}

double tn_fitted_colliders(tn_arena *arena, const tn_asset *asset,
                           const tn_collider_options *options, tn_colliders *colliders) {
    tn_box bounds = tn_asset_bounds(asset);
    tn_dvec3 size = tn_box_size(bounds), center = tn_box_center(bounds);
    double longest = fmax(size.x, fmax(size.y, size.z)), standoff = 0;
    if (options->mode == TN_COLLIDERS_NONE || !(longest > 0) || !tn_finite(size))
        return 0;
    tn_arena *scratch = tn_arena_child(arena);
    fitting job = {.options = with_defaults(*options, longest)};
    double cell_m = cell_for(size, longest, job.options.tolerance_m);
    tn_soups shells = tn_shell_soups(scratch, asset, center, cell_m, MOST_SHELLS);
    job.field = tn_distance_field_of(scratch, shells,
                                     (tn_box){tn_scale(size, -0.5), tn_scale(size, 0.5)}, cell_m);
    if (shells.count)
        decompose(scratch, &job, shells);
    job.shapes = tn_new(scratch, tn_collider, job.pieces.count);
    tn_parallel_for(arena, job.pieces.count, shape_piece, &job);
    for (uint32_t i = 0; i < job.pieces.count; i++) {
        tn_collider shape = job.shapes[i];
        shape.name = asset->name;
        shape.frame.origin = tn_add(shape.frame.origin, center);
        if (shape.kind != TN_COLLIDER_NONE)
            tn_push(arena, colliders, shape);
        standoff = fmax(standoff, job.pieces.items[i].standoff);
    }
    if (standoff > job.options.tolerance_m + cell_m)
        tn_warn(tn_context_of(arena),
                "the collider's %u shapes stand up to %.3g m off the mesh; the tolerance is %.3g m",
                job.pieces.count, standoff, job.options.tolerance_m);
    tn_arena_free(scratch);
    return standoff;
}
