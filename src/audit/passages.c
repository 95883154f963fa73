/* Walks a player over the mesh, and asks the finished collider to agree at each place. */
#include "asset/collidable.h"
#include "audit/tally.h"
#include "base/map.h"
#include "base/parallel.h"
#include "base/random.h"

enum {
    SEED = 1,
    SIDESTEPS = 8, /* for each quarter of the player's width */
    BATCH = 256
};

typedef enum mishap {
    NO_MISHAP,
    BLOCKED,
    RAISED,
    SUNKEN
} mishap;

typedef struct walk {
    tn_player player;
    tn_dvec3 origin; /* of the shapes and the walkways */
    TN_LIST(tn_surface) shapes;
    tn_bvh tree;
    tn_walkways ways;
    uint8_t *mishaps; /* for each stance, and then each footing */
} walk;

static void place_shapes(tn_arena *arena, walk *job, tn_colliders colliders, uint32_t carrier) {
    TN_LIST(tn_box) boxes = {0};
    for (const tn_collider *at = colliders.items; at < colliders.items + colliders.count; at++) {
        if (at->carrier != carrier)
            continue;
        tn_transform frame = at->frame;
        frame.origin = tn_sub(frame.origin, job->origin);
        tn_mesh *mesh = tn_collider_fine_mesh(arena, at);
        tn_mesh_transform(mesh, &frame);
        tn_push(arena, &job->shapes, tn_surface_of(arena, mesh));
        tn_last(&job->shapes)->closed = at->kind != TN_COLLIDER_MESH;
        tn_push(arena, &boxes, tn_last(&job->shapes)->bounds);
    }
    job->tree = tn_bvh_build(arena, boxes.items, boxes.count);
}

static bool collides(const walk *job, tn_upright axis, double radius) {
    tn_box near = tn_box_padded(tn_upright_bounds(axis), radius);
    for (tn_bvh_search s = tn_bvh_start(&job->tree); tn_bvh_next_in(&s, &near);) {
        const tn_surface *shape = &job->shapes.items[s.item];
        if (tn_boxes_overlap(near, shape->bounds) &&
            (tn_surface_near_upright(shape, axis, radius).triangle != TN_NONE ||
             (shape->closed && tn_surface_holds(shape, axis.foot))))
            return true;
    }
    return false;
}

/* A shape that only stands off a wall is not in the way if the player can step round it. */
static bool is_in_the_way(const walk *job, tn_upright axis, double radius, tn_dvec3 away) {
    if (!collides(job, axis, radius))
        return false;
    double stride = job->player.width_m / 4 / SIDESTEPS;
    for (int i = 2 * SIDESTEPS; i >= -SIDESTEPS && tn_length2(away) > 0; i--)
        if (!collides(job, (tn_upright){tn_step(axis.foot, away, i * stride), axis.length}, radius))
            return false;
    return true;
}

static mishap try_footing(const walk *job, const tn_footing *at) {
    double tolerance = tn_footing_tolerance(job->player), crack = job->player.width_m / 20;
    tn_upright shin = {tn_add(at->point, tn_d3(0, 0, tolerance)), job->player.height_m / 3};
    /* On a floor the sidestep is less than a tread, or a ramp would pass for stairs. */
    if (is_in_the_way(job, shin, 1e-9, tn_scale(at->away, at->on_ground ? 1 : 0.25)))
        return at->on_ground ? BLOCKED : RAISED;
    tn_upright sole = {tn_add(at->point, tn_d3(0, 0, crack - tolerance)), tolerance};
    return at->on_ground || collides(job, sole, fmin(crack, tolerance)) ? NO_MISHAP : SUNKEN;
}

static mishap try_stance(const walk *job, const tn_stance *at) {
    double radius = 0.49 * job->player.width_m; /* engines let shapes overlap by more */
    return is_in_the_way(job, at->axis, radius, at->away) ? BLOCKED : NO_MISHAP;
}

static size_t place_count(const walk *job) {
    return (size_t)job->ways.stances.count + job->ways.footings.count;
}

static void try_batch(void *data, size_t batch, const tn_worker *worker) {
    (void)worker;
    const walk *job = data;
    uint32_t stances = job->ways.stances.count;
    for (size_t i = batch * BATCH; i < place_count(job) && i < (batch + 1) * BATCH; i++)
        job->mishaps[i] =
            (uint8_t)(i < stances ? try_stance(job, &job->ways.stances.items[i])
                                  : try_footing(job, &job->ways.footings.items[i - stances]));
}

typedef struct trouble {
    mishap kind;
    tn_dvec3 position;
} trouble;

typedef TN_LIST(trouble) troubles;

/* One of each kind for each cube of the player's height. */
static void gather_troubles(tn_arena *arena, const walk *job, troubles *found) {
    tn_map seen = tn_map_new(arena, 0);
    uint32_t stances = job->ways.stances.count;
    for (size_t i = 0; i < place_count(job); i++) {
        if (job->mishaps[i] == NO_MISHAP)
            continue;
        tn_dvec3 at =
            tn_add(job->origin, i < stances ? job->ways.stances.items[i].axis.foot
                                            : job->ways.footings.items[i - stances].point);
        tn_dvec3 cell = tn_scale(at, 1 / job->player.height_m);
        const double key[] = {floor(cell.x + 0.5), floor(cell.y + 0.5), floor(cell.z + 0.25),
                              job->mishaps[i]};
        uint32_t *slot = tn_map_slot(&seen, tn_hash_bytes(key, sizeof key));
        if (*slot == TN_NONE)
            tn_push(arena, found, (trouble){(mishap)job->mishaps[i], at});
        *slot = 0;
    }
}

/* Each body is walked alone, so a doorway counts even while its door is shut. */
void tn_measure_collider_passages(tn_tally *tally) {
    const tn_subject *subject = tally->subject;
    tn_arena *arena = tally->scratch;
    tn_player player = tn_player_or_usual(subject->player);
    if (subject->asset->colliders.count == 0) {
        if (!subject->as_found)
            tn_find(tally, TN_NOWHERE, "the asset has no collider");
        return;
    }
    tn_bodies bodies = tn_asset_bodies(
        arena, tn_asset_collidable(arena, subject->asset, subject->collider_skip, NULL));
    troubles found = {0};
    for (const tn_body *body = bodies.items; body < bodies.items + bodies.count; body++) {
        tn_arena *scratch = tn_arena_child(arena);
        walk job = {player, .origin = tn_box_center(tn_asset_bounds(body->asset))};
        place_shapes(scratch, &job, subject->asset->colliders, body->carrier);
        if (job.shapes.count || body->carrier == 0)
            job.ways = tn_find_walkways(scratch, body->asset, job.origin, player, SEED, 1);
        job.mishaps = tn_new(scratch, uint8_t, place_count(&job));
        tn_parallel_for(scratch, (place_count(&job) + BATCH - 1) / BATCH, try_batch, &job);
        gather_troubles(arena, &job, &found);
        tn_arena_free(scratch);
    }
    if (!tn_breaks(tally, found.count))
        return;
    tally->last_value = 1;
    for (const trouble *at = found.items; at < found.items + found.count; at++) {
        tn_place place = {.located = true, .position = at->position};
        if (at->kind == BLOCKED)
            tn_find(tally, place,
                    "a player of %g by %g m fits here, but the collider is in the way",
                    player.width_m, player.height_m);
        else
            tn_find(tally, place, "a player would %s the floor by over %.2g m",
                    at->kind == RAISED ? "stand above" : "sink into", tn_footing_tolerance(player));
    }
}
