#include "collider/fitted.h"

#include "base/context.h"
#include "base/parallel.h"
#include "collider/pruning.h"
#include "collider/shaping.h"
#include "collider/triangle_mesh.h"
#include "geometry/hull.h"

enum {
    FEW_SHAPES = 12,
    USUAL_SHAPES = 40,
    SHAPES_FOR_WAYS = 400, /* the most that keeping ways open may take, unless a limit is given */
    MOST_HALVINGS = 3,     /* of a piece that is too round for one hull */
    MOST_SHELLS = 256      /* that start as pieces of their own */
};

/* Shares of the diagonal. A hull lies further inside its piece if it has to save triangles. */
static const double TOLERANCE_SHARE = 0.043, SHORTFALL_SHARES[] = {0.01, 0.02},
                    MOST_SHORTFALL_SHARE = 0.023;

/* Past this many widths of the player, a hull gets no coarser with size. */
static const double LARGE_WIDTHS = 7;

/* Past this many, an asset is scenery, which no game would give a dynamic body. */
static const double SCENERY_WIDTHS = 16;

static const double UNFELT_SHARE = 0.8; /* the rest is for the error of the grid */

static const double MOST_CELLS = 1.5e6;

typedef struct fitting {
    const tn_collider_options *options;
    tn_fit fit;
    tn_convex_pieces pieces;
    tn_shaping shaping;
    uint32_t given;      /* the most shapes, or 0 for no limit */
    tn_shaped *shaped;   /* for each piece */
    tn_collider *shapes; /* the same, but NONE where others make one needless */
} fitting;

/* In proportion, between what a player cannot feel and what one would bump into. */
static double tolerance_for(const tn_collider_options *options, double diagonal) {
    tn_player player = tn_player_or_usual(options->player);
    double least = options->to_scale ? 0 : UNFELT_SHARE * tn_unfelt_standoff(player);
    return options->tolerance_m > 0
               ? options->tolerance_m
               : TN_CLAMP(TOLERANCE_SHARE * diagonal, least, player.width_m / 2);
}

/* A third of the tolerance, if that makes neither too many cells nor too few. */
static double cell_for(tn_dvec3 size, double tolerance) {
    double longest = fmax(size.x, fmax(size.y, size.z));
    double cell = TN_CLAMP(tolerance / 3, longest / 4096, longest / 64);
    while ((size.x / cell + 5) * (size.y / cell + 5) * (size.z / cell + 5) > MOST_CELLS)
        cell *= 1.05;
    return cell;
}

/* Cuts until the pieces stand off by `fineness` of the tolerance. `given` is 0 for no limit. */
static tn_convex_pieces cut_and_joined(tn_arena *arena, const tn_fit *fit, tn_convex_pieces pieces,
                                       double fineness, uint32_t given) {
    uint32_t wanted = given ? given : USUAL_SHAPES, most = given ? given : SHAPES_FOR_WAYS;
    uint32_t uncut = pieces.count;
    tn_open_ways(arena, fit, &pieces, uncut + TN_MAX(most, 3 * wanted));
    uint32_t for_ways = pieces.count - uncut;
    tn_cut_pieces(arena, fit, &pieces, fmax(fineness * fit->tolerance_m, 0.75 * fit->field.cell_m),
                  pieces.count + TN_MIN(3 * wanted, wanted + 256));
    tn_join_pieces(arena, fit, &pieces, TN_MIN(wanted + for_ways, most), most);
    return pieces;
}

/* The shells are usually the best start. For a few shapes, cutting the whole is tried too. */
static void decompose(tn_arena *arena, fitting *job, tn_soups shells) {
    const tn_fit *fit = &job->fit;
    tn_soup whole = {0};
    for (uint32_t i = 0; i < shells.count; i++)
        for (uint32_t t = 0; t < shells.items[i].count; t++)
            tn_push(arena, &whole, shells.items[i].items[t]);
    tn_convex_piece first = tn_convex_piece_of(arena, fit, whole);
    if ((first.standoff <= fit->tolerance_m && !first.blocked) || job->given == 1) {
        tn_push(arena, &job->pieces, first);
        return;
    }
    tn_convex_pieces by_shell = {0}, as_one = {0};
    for (uint32_t i = 0; i < shells.count; i++)
        tn_push(arena, &by_shell, tn_convex_piece_of(arena, fit, shells.items[i]));
    /* Finer pieces than are wanted leave the joining some choice. */
    job->pieces = cut_and_joined(arena, fit, by_shell, 0.5, job->given);
    if (job->pieces.count <= 2 || job->pieces.count > FEW_SHAPES)
        return;
    tn_push(arena, &as_one, first);
    as_one = cut_and_joined(arena, fit, as_one, 1, job->pieces.count - 1);
    bool fits = true;
    for (uint32_t i = 0; i < as_one.count; i++)
        fits &= as_one.items[i].standoff <= fit->tolerance_m && !as_one.items[i].blocked;
    job->pieces = fits ? as_one : job->pieces;
}

static void shape_piece(void *data, size_t index, const tn_worker *worker) {
    const fitting *job = data;
    tn_shaped *made = &job->shaped[index];
    if (made->shape.kind == TN_COLLIDER_NONE)
        *made =
            tn_shape_of_piece(worker->results, &job->fit, &job->shaping, &job->pieces.items[index]);
}

/* A piece that is too round for one hull gets more, while the limit allows. */
static void shape_or_halve(tn_arena *arena, fitting *job) {
    uint32_t most = job->given ? job->given : job->pieces.count + USUAL_SHAPES;
    job->shaped = tn_new(arena, tn_shaped, TN_MAX(most, job->pieces.count));
    for (uint32_t round = 0, before = 0; before < job->pieces.count; round++) {
        before = job->pieces.count;
        tn_parallel_for(arena, before, shape_piece, job);
        for (uint32_t i = 0; i < before && round < MOST_HALVINGS && job->pieces.count < most; i++)
            if (job->shaped[i].too_round && tn_halve_piece(arena, &job->fit, &job->pieces, i))
                job->shaped[i] = (tn_shaped){0};
    }
    job->shapes = tn_new(arena, tn_collider, job->pieces.count);
    for (uint32_t i = 0; i < job->pieces.count; i++)
        job->shapes[i] = job->shaped[i].shape;
}

/* Tries again more thriftily if the shapes have more triangles than the mesh. */
static void shape_pieces(tn_arena *arena, fitting *job, tn_dvec3 size, uint64_t mesh_triangles) {
    const tn_collider_options *options = job->options;
    double diagonal = tn_length(size);
    double scale = fmin(fmin(diagonal, job->fit.tolerance_m / TOLERANCE_SHARE),
                        LARGE_WIDTHS * tn_player_or_usual(options->player).width_m);
    for (size_t attempt = 0; attempt < TN_COUNT(SHORTFALL_SHARES); attempt++) {
        job->shaping = (tn_shaping){
            .mode = options->mode,
            .max_vertices =
                options->max_vertices ? TN_MAX(options->max_vertices, 4) : TN_HULL_VERTICES,
            .shortfall_m = SHORTFALL_SHARES[attempt] * scale,
            .most_shortfall_m = MOST_SHORTFALL_SHARE * diagonal,
            .room = tn_box_padded((tn_box){tn_scale(size, -0.5), tn_scale(size, 0.5)},
                                  fmin(job->fit.tolerance_m, SHORTFALL_SHARES[0] * diagonal)),
            .round_shapes = attempt == 0 || job->pieces.count == 1};
        shape_or_halve(arena, job);
        tn_prune_shapes(arena, &job->fit, job->pieces, job->shapes,
                        fmin(SHORTFALL_SHARES[1] * diagonal, 2 * job->fit.ways.footing_m));
        uint64_t triangles = 0;
        for (uint32_t i = 0; i < job->pieces.count; i++)
            triangles += tn_collider_triangles(&job->shapes[i]);
        if (triangles <= mesh_triangles)
            break;
    }
}

static void note_misfit(tn_context *context, const fitting *job, double tolerance) {
    if (job->options->mode == TN_COLLIDERS_SIMPLE)
        return;
    double standoff = 0;
    bool blocked = false;
    for (uint32_t i = 0; i < job->pieces.count; i++) {
        standoff = fmax(standoff, job->shaped[i].standoff);
        blocked |= job->pieces.items[i].blocked != NULL;
    }
    if (standoff > tolerance + job->fit.field.cell_m)
        tn_warn(context,
                "the collider's %u shapes stand up to %.3g m off the mesh; the tolerance is %.3g m",
                job->pieces.count, standoff, tolerance);
    else if (blocked && job->pieces.count >= USUAL_SHAPES)
        tn_warn(context,
                "%u convex shapes cannot follow every floor and opening; try --collider mesh",
                job->pieces.count);
}

/* Whether it is scenery with floors or ways that several of its convex pieces cannot follow. */
static bool needs_a_mesh(const fitting *job, double diagonal) {
    uint32_t astray = 0;
    for (uint32_t i = 0; i < job->pieces.count; i++)
        astray += job->pieces.items[i].blocked || job->shaped[i].too_round;
    return job->options->mode == TN_COLLIDERS_AUTO && !job->given && !job->options->max_vertices &&
           astray > 2 && diagonal > SCENERY_WIDTHS * job->fit.ways.player.width_m;
}

static void add_shapes(tn_arena *arena, const fitting *job, const char *name, tn_dvec3 center,
                       tn_colliders *colliders) {
    for (uint32_t i = 0; i < job->pieces.count; i++) {
        tn_collider shape = job->shapes[i];
        shape.name = name;
        shape.frame.origin = tn_add(shape.frame.origin, center);
        shape.hull = shape.hull ? tn_mesh_copy(arena, shape.hull) : NULL;
        if (shape.kind != TN_COLLIDER_NONE)
            tn_push(arena, colliders, shape);
    }
}

void tn_fitted_colliders(tn_arena *arena, const tn_asset *asset, const tn_collider_options *options,
                         tn_colliders *colliders) {
    tn_box bounds = tn_asset_bounds(asset);
    tn_dvec3 size = tn_box_size(bounds), center = tn_box_center(bounds);
    if (options->mode == TN_COLLIDERS_NONE || !(tn_length(size) > 0) || !tn_finite(size))
        return;
    tn_arena *scratch = tn_arena_child(arena);
    tn_player player = tn_player_or_usual(options->player);
    bool simple = options->mode == TN_COLLIDERS_SIMPLE;
    double tolerance = tolerance_for(options, tn_length(size));
    double cell_m = cell_for(size, tolerance);
    fitting job = {
        options, .given = simple ? 1 : options->max_shapes,
        .fit = {.tolerance_m = fmax(tolerance, 1.5 * cell_m),
                .grain_m = fmax(fmin(cell_m, player.width_m / 40), 1e-5 * tn_length(size))}};
    tn_soups shells =
        tn_shell_soups(scratch, asset, center, fmin(cell_m, 2 * job.fit.grain_m), MOST_SHELLS);
    job.fit.field = tn_distance_field_of(
        scratch, shells, (tn_box){tn_scale(size, -0.5), tn_scale(size, 0.5)}, cell_m);
    if (!simple)
        job.fit.ways = tn_ways_of(scratch, asset, center, player);
    if (shells.count)
        decompose(scratch, &job, shells);
    shape_pieces(scratch, &job, size, tn_asset_triangles(asset, 0));
    if (needs_a_mesh(&job, tn_length(size))) {
        tn_push(arena, colliders, tn_mesh_collider(arena, asset, options));
        tn_warn(tn_context_of(arena),
                "convex shapes cannot follow the floors of '%s', so its collider is a mesh; "
                "--collider hulls insists on them",
                asset->name);
    } else {
        add_shapes(arena, &job, asset->name, center, colliders);
        note_misfit(tn_context_of(arena), &job,
                    options->tolerance_m > 0 ? tolerance
                                             : fmax(tolerance, TOLERANCE_SHARE * tn_length(size)));
    }
    tn_arena_free(scratch);
}
