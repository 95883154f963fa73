/* A quadtree picks the columns. Each is searched for floors, and the player is stood on each floor
 * and eased away from what is near. Between two walls that ends in the middle, so an opening is
 * found even if it is only just wide enough. */
#include "geometry/walkways.h"

#include "asset/collidable.h"
#include "base/groups.h"
#include "base/parallel.h"
#include "base/random.h"
#include "mesh/copies.h"
#include "spatial/rays.h"

enum {
    MOST_COLUMNS = 300000,
    OPEN_COLUMNS = 10000, /* about as many as open floors get, however large */
    REPEATED_COLUMNS = 20000,
    BATCH = 128,
    BISECTIONS = 5,
    LOOKOUT_RAYS = 8
};

static const double WALKABLE = 0.7; /* the least upward part of a floor's normal: 45 degrees */

static const double ONE_SLOPE = 0.97; /* the cosine between two parts of a floor: 14 degrees */

static const double TALLEST_RISER = 1.6; /* in steps: stylised stairs are taken at a hop */

typedef struct square {
    double x, y, side;
} square;

typedef TN_LIST(square) squares;

typedef struct exploration {
    tn_surface surface;
    const tn_scene *scene; /* NULL if the mesh is too low to stand in */
    double radius, height, step;
    double roomy; /* a clearance that needs no care */
    double zero;  /* the height of the asset's own origin */
    uint64_t seed;
    squares columns;
    tn_walkways *found; /* for each batch of columns */
} exploration;

/* Columns ------------------------------------------------------------------------------------ */

typedef enum terrain {
    EMPTY,
    OPEN, /* only floors */
    BUSY
} terrain;

static bool is_walkable(const tn_triangle *triangle) {
    return tn_unit(tn_triangle_area_vector(triangle)).z >= WALKABLE;
}

static terrain terrain_of(const exploration *job, square area) {
    tn_dvec3 middle = {area.x + area.side / 2, area.y + area.side / 2, job->surface.bounds.low.z};
    tn_upright axis = {middle, tn_box_size(job->surface.bounds).z};
    double reach = area.side * sqrt(0.5) + job->roomy;
    tn_box near = tn_box_padded(tn_upright_bounds(axis), reach);
    terrain found = EMPTY;
    for (tn_bvh_search s = tn_bvh_start(&job->surface.tree); tn_bvh_next_in(&s, &near);) {
        tn_triangle triangle = tn_surface_triangle(&job->surface, s.item);
        bool underside = tn_triangle_bounds(&triangle).high.z <= middle.z;
        terrain kind = underside || is_walkable(&triangle) ? OPEN : BUSY;
        if (kind > found && tn_triangle_near_upright(&triangle, axis).distance <= reach)
            found = kind;
        if (found == BUSY)
            break;
    }
    return found;
}

static squares choose_columns(tn_arena *arena, const exploration *job) {
    tn_box bounds = tn_box_padded(job->surface.bounds, job->roomy);
    tn_dvec3 size = tn_box_size(bounds);
    double finest = job->radius / 2, side = finest;
    double open = fmax(2 * finest, 1.5 * sqrt(size.x * size.y / OPEN_COLUMNS));
    while (side < fmax(size.x, size.y))
        side *= 2;
    squares chosen = {0}, level = {0};
    tn_push(arena, &level, (square){bounds.low.x, bounds.low.y, side});
    while (level.count) {
        bool last = level.items[0].side <= finest || chosen.count + 4 * level.count > MOST_COLUMNS;
        squares next = {0};
        for (const square *at = level.items; at < level.items + level.count; at++) {
            terrain kind = last ? BUSY : terrain_of(job, *at);
            double half = at->side / 2;
            if (last || (kind == OPEN && at->side <= open))
                tn_push(arena, &chosen, *at);
            else
                for (int i = 0; i < 4 && kind != EMPTY; i++)
                    tn_push(arena, &next,
                            (square){at->x + (i & 1) * half, at->y + (i >> 1) * half, half});
        }
        level = next;
    }
    return chosen;
}

/* Floors ------------------------------------------------------------------------------------- */

/* Where a column passes through the surface, or the ground. */
typedef struct crossing {
    double z;
    int entering; /* on the way down: 1 into a solid, -1 out of one, and 0 for the ground */
    tn_dvec3 normal;
} crossing;

typedef TN_LIST(crossing) crossings;

/* The ground is at the lowest point, and also at 0 for an asset that reaches below that. */
static crossings crossings_of(tn_arena *arena, const exploration *job, tn_upright column) {
    crossings found = {0};
    tn_box line = tn_upright_bounds(column), bounds = job->surface.bounds;
    const double grounds[] = {bounds.low.z, job->zero};
    bool sunk = job->zero > bounds.low.z + job->step && job->zero < bounds.high.z;
    for (int i = 0; i <= sunk; i++)
        if (grounds[i] >= line.low.z && grounds[i] <= line.high.z)
            tn_push(arena, &found, (crossing){grounds[i], 0, {0, 0, 1}});
    for (tn_bvh_search s = tn_bvh_start(&job->surface.tree); tn_bvh_next_in(&s, &line);) {
        tn_triangle triangle = tn_surface_triangle(&job->surface, s.item);
        double share = tn_segment_crossing(&triangle, line.low, line.high);
        if (share >= 0)
            tn_push(arena, &found,
                    (crossing){column.foot.z + share * column.length,
                               tn_triangle_area_vector(&triangle).z > 0 ? 1 : -1,
                               tn_unit(tn_triangle_area_vector(&triangle))});
    }
    return found;
}

/* A floor or a flight of stairs goes on all round at one slope, and on one plane in some direction.
 * A rail, a rim or a heap does not. */
static bool is_floor(tn_arena *arena, const exploration *job, tn_dvec3 point, tn_dvec3 normal) {
    unsigned level = 0; /* a bit for each bearing */
    for (int i = 0; i < 8; i++) {
        tn_dvec3 offset =
            tn_scale(tn_d3(cos(i * TN_PI / 4), sin(i * TN_PI / 4), 0), 0.75 * job->radius);
        tn_upright column = {tn_add(point, offset), 2 * TALLEST_RISER * job->step};
        column.foot.z -= column.length / 2;
        crossings near = crossings_of(arena, job, column);
        bool any = false;
        for (const crossing *at = near.items; at < near.items + near.count; at++) {
            if (tn_dot(at->normal, normal) < ONE_SLOPE ||
                (!at->entering && point.z - at->z > job->step))
                continue;
            any = true;
            offset.z = at->z - point.z;
            level |= at->entering && fabs(tn_dot(offset, normal)) < job->step / 10 ? 1U << i : 0;
        }
        if (!any)
            return false;
    }
    return (level & level >> 4) != 0;
}

/* Tells the inside of a solid from a room under a roof that is one sheet. */
static bool is_walled_in(const exploration *job, tn_dvec3 point) {
    int backs = 0;
    for (int i = 0; i < LOOKOUT_RAYS; i++) {
        double angle = (i + 0.1) * TN_TAU / LOOKOUT_RAYS;
        tn_dvec3 way = {cos(angle), sin(angle), 0};
        tn_hit hit = tn_cast(job->scene, &(tn_ray){tn_narrow(point), tn_narrow(way), INFINITY});
        if (hit.triangle == TN_NONE)
            return false;
        tn_triangle triangle = tn_surface_triangle(&job->surface, hit.triangle);
        backs += tn_dot(tn_triangle_area_vector(&triangle), way) > 0;
    }
    return backs > 0;
}

/* Stances ------------------------------------------------------------------------------------ */

typedef struct pose {
    tn_stance stance;
    tn_dvec3 contact;
} pose;

static pose pose_at(const exploration *job, tn_upright axis) {
    tn_nearest nearest = tn_surface_near_upright(&job->surface, axis, job->roomy + job->radius);
    tn_dvec3 away = tn_sub(axis.foot, nearest.point);
    away.z = 0;
    bool beside = tn_length(away) > 0.3 * nearest.distance;
    return (pose){{axis, nearest.distance, beside ? tn_unit(away) : tn_d3(0, 0, 0)}, nearest.point};
}

static pose pose_between(const exploration *job, tn_upright axis, tn_dvec3 a, tn_dvec3 b) {
    axis.foot = tn_d3((a.x + b.x) / 2, (a.y + b.y) / 2, axis.foot.z);
    return pose_at(job, axis);
}

/* The roomiest pose between two that touch opposite sides of a way. */
static pose centered(const exploration *job, pose one, pose other) {
    tn_upright axis = one.stance.axis;
    tn_dvec3 across = one.stance.away;
    for (int i = 0; i < BISECTIONS; i++) {
        pose middle = pose_between(job, axis, one.stance.axis.foot, other.stance.axis.foot);
        *(tn_dot(middle.stance.away, across) > 0 ? &one : &other) = middle;
    }
    pose throat = pose_between(job, axis, one.contact, other.contact);
    if (throat.stance.clearance >= job->radius)
        return throat;
    return one.stance.clearance > other.stance.clearance ? one : other;
}

/* False if there is no room, or the player is only wedged in a corner. */
static bool ease(const exploration *job, pose first, tn_stance *stance) {
    pose last = first;
    bool overhead = tn_length2(first.stance.away) == 0;
    if (first.stance.clearance < job->roomy && !overhead) {
        tn_upright axis = first.stance.axis;
        axis.foot = tn_step(axis.foot, first.stance.away, job->roomy - first.stance.clearance);
        last = pose_at(job, axis);
        bool cramped = last.stance.clearance < 0.95 * job->roomy;
        if (cramped && tn_dot(first.stance.away, last.stance.away) < -0.5)
            last = centered(job, first, last);
        else if (cramped && tn_length2(last.stance.away) > 0)
            return false;
    }
    *stance = last.stance;
    return stance->clearance >= job->radius;
}

static void stand_on(const exploration *job, const tn_worker *worker, tn_dvec2 at, crossing on,
                     bool under_solid, tn_walkways *found) {
    tn_dvec3 floor = {at.x, at.y, on.z};
    bool on_ground = on.entering == 0;
    /* The axis starts high enough for the next steps of a stair not to count. */
    double top = job->height - job->radius, bottom = fmin(job->step + job->roomy, top);
    pose first = pose_at(job, (tn_upright){tn_add(floor, tn_d3(0, 0, bottom)), top - bottom});
    if (first.stance.clearance < job->radius / 3 ||
        (under_solid && (!job->scene || is_walled_in(job, first.stance.axis.foot))))
        return;
    tn_stance stance;
    if (ease(job, first, &stance))
        tn_push(worker->results, &found->stances, stance);
    if (first.stance.clearance < job->radius)
        return;
    tn_stance legs =
        pose_at(job, (tn_upright){tn_add(floor, tn_d3(0, 0, job->radius)), bottom - job->radius})
            .stance;
    if (on_ground ? legs.clearance >= job->radius
                  : is_floor(worker->scratch, job, floor, on.normal))
        tn_push(worker->results, &found->footings, (tn_footing){floor, legs.away, on_ground});
}

static void explore_column(const exploration *job, const tn_worker *worker, tn_dvec2 at,
                           tn_walkways *found) {
    tn_box bounds = job->surface.bounds;
    tn_upright column = {{at.x, at.y, bounds.low.z - job->step},
                         tn_box_size(bounds).z + 2 * job->step};
    crossings all = crossings_of(worker->scratch, job, column);
    /* Of faces at one height, a floor comes first, then the ground, and an underside last. */
    double *depths = tn_new(worker->scratch, double, all.count), hair = 1e-3 * job->step;
    for (uint32_t i = 0; i < all.count; i++)
        depths[i] = -all.items[i].z - hair * all.items[i].entering;
    const uint32_t *order = tn_order_by(worker->scratch, depths, all.count);
    double ceiling = INFINITY;
    for (uint32_t i = 0, solids = 0; i < all.count; i++) {
        crossing next = all.items[order[i]];
        if (next.normal.z >= WALKABLE && ceiling - next.z >= job->height)
            stand_on(job, worker, at, next, solids > 0, found);
        solids += next.entering > 0;
        solids -= next.entering < 0 && solids > 0;
        ceiling = next.entering ? next.z : ceiling;
    }
}

static void explore_batch(void *data, size_t batch, const tn_worker *worker) {
    const exploration *job = data;
    for (size_t i = batch * BATCH; i < job->columns.count && i < (batch + 1) * BATCH; i++) {
        square area = job->columns.items[i];
        tn_random random = {tn_hash_pair(job->seed, i)};
        double x = area.x + tn_random_between(&random, 0, area.side);
        double y = area.y + tn_random_between(&random, 0, area.side);
        explore_column(job, worker, tn_d2(x, y), &job->found[batch]);
    }
}

tn_walkways tn_find_walkways(tn_arena *arena, const tn_asset *asset, tn_dvec3 origin,
                             tn_player player, uint64_t seed, uint32_t passes) {
    tn_arena *scratch = tn_arena_child(arena);
    const tn_mesh *mesh =
        tn_without_surplus_copies(scratch, tn_bare_triangles(scratch, asset, origin));
    exploration job = {.surface = tn_surface_of(scratch, mesh),
                       .radius = player.width_m / 2,
                       .height = player.height_m,
                       .step = player.height_m / 5,
                       .roomy = 0.75 * player.width_m,
                       .zero = -origin.z,
                       .seed = seed};
    tn_dvec3 size = tn_box_size(job.surface.bounds);
    if (size.z >= job.height)
        job.scene = tn_scene_of(scratch, &(tn_placed_mesh){mesh, TN_IDENTITY}, 1);
    if (mesh->face_count && tn_finite(size))
        job.columns = choose_columns(scratch, &job);
    uint32_t once = job.columns.count;
    for (uint32_t i = 0; i < (passes - 1) * once && job.columns.count < REPEATED_COLUMNS; i++) {
        square again = job.columns.items[i];
        tn_push(scratch, &job.columns, again);
    }
    size_t batches = ((size_t)job.columns.count + BATCH - 1) / BATCH;
    job.found = tn_new(scratch, tn_walkways, batches);
    tn_parallel_for(scratch, batches, explore_batch, &job);
    tn_walkways all = {0};
    for (const tn_walkways *some = job.found; some < job.found + batches; some++) {
        for (uint32_t i = 0; i < some->stances.count; i++)
            tn_push(arena, &all.stances, some->stances.items[i]);
        for (uint32_t i = 0; i < some->footings.count; i++)
            tn_push(arena, &all.footings, some->footings.items[i]);
    }
    tn_arena_free(scratch);
    return all;
}
