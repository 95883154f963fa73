/* Whether hinged parts cut into others as they turn. Each pair of shells is stepped through the
 * range by conservative advancement (Mirtich 1996): no further at once than the gap between them.
 */
#include "audit/hosts.h"
#include "base/groups.h"
#include "spatial/ground.h"
#include "spatial/penetration.h"

static const double LEAST_STEP = 0.25 * TN_DEGREE, LEAST_TRAVEL_M = 0.001;
static const double GROUND_STEP = 5 * TN_DEGREE;

typedef struct swing {
    const tn_tally *tally;
    tn_arena *scratch;
    tn_hosts hosts;
    const uint32_t *hinges; /* for each shell, the nearest node above it that moves, or TN_NONE */
    uint32_t hinge;
    tn_cylinder knuckle;

    tn_penetration worst;
    double worst_radians;
    uint32_t worst_guest;
    const char *worst_host; /* NULL while it has cut into nothing */
} swing;

static const uint32_t *find_hinges(tn_arena *arena, const tn_anatomy *anatomy) {
    tn_placements placed = tn_asset_placements(arena, anatomy->asset); /* one for each instance */
    uint32_t *hinges = tn_new(arena, uint32_t, anatomy->shell_count);
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++)
        hinges[shell] =
            tn_moving_ancestor(anatomy->asset, placed.items[anatomy->labels[shell].instance].node);
    return hinges;
}

static bool turns_with_hinge(const swing *job, uint32_t shell) {
    const tn_asset *asset = job->tally->anatomy->asset;
    uint32_t node = job->hinges[shell];
    while (node != TN_NONE && node != job->hinge)
        node = tn_moving_ancestor(asset, asset->nodes.items[node].parent);
    return node != TN_NONE;
}

/* Where a shell lies about an axis, which turning does not change. */
typedef struct orbit {
    tn_range along;
    double radius;
} orbit;

static orbit orbit_of(const tn_shell *shell, tn_cylinder about) {
    orbit found = {TN_NO_VALUES, 0};
    for (uint32_t v = 0; v < shell->surface->vertex_count; v++) {
        tn_dvec3 offset = tn_sub(tn_shell_vertex(shell, v), about.origin);
        double along = tn_dot(offset, about.axis);
        found.along = (tn_range){fmin(found.along.low, along), fmax(found.along.high, along)};
        found.radius = fmax(found.radius, tn_length(tn_across(offset, about.axis)));
    }
    return found;
}

static tn_box orbit_bounds(orbit path, tn_cylinder about) {
    tn_box ends = tn_box_with(TN_EMPTY_BOX, tn_step(about.origin, about.axis, path.along.low));
    return tn_box_padded(tn_box_with(ends, tn_step(about.origin, about.axis, path.along.high)),
                         path.radius);
}

static tn_shell turned(const tn_shell *shell, tn_cylinder about, double radians) {
    tn_transform turn = tn_rotation(about.axis, radians);
    turn.origin = tn_sub(about.origin, tn_transform_vector(&turn, about.origin));
    tn_transform placement = tn_compose(&turn, &shell->placement);
    return tn_shell_placed(shell->surface, &placement);
}

/* A lower bound on the distance between two shells, which is 0 only if they touch. */
static double gap_between(const tn_shell *a, const tn_shell *b, double reach) {
    tn_dvec3 apart =
        tn_max(tn_sub(a->bounds.low, b->bounds.high), tn_sub(b->bounds.low, a->bounds.high));
    double between_boxes = tn_length(tn_max(apart, tn_d3(0, 0, 0)));
    return between_boxes > reach / 4 ? between_boxes : tn_shells_distance(a, b, reach, &apart);
}

static void keep_worst(swing *job, tn_penetration cut, double radians, uint32_t guest,
                       const char *host) {
    if (!(cut.depth > job->worst.depth))
        return;
    job->worst = cut;
    job->worst_radians = radians;
    job->worst_guest = guest;
    job->worst_host = host;
}

/* Ground above `ceiling` is a roof, and does not count. */
static void swing_over_ground(swing *job, uint32_t guest, double ceiling) {
    const tn_anatomy *anatomy = job->tally->anatomy;
    tn_range turn = job->tally->check->turn;
    int steps = (int)ceil((turn.high - turn.low) * TN_DEGREE / GROUND_STEP);
    for (int step = 0; step <= steps; step++) {
        double angle = (turn.low + (turn.high - turn.low) * step / fmax(steps, 1)) * TN_DEGREE;
        tn_shell moved = turned(&anatomy->shells[guest], job->knuckle, angle);
        for (uint32_t v = 0; v < moved.surface->vertex_count; v++) {
            tn_dvec3 vertex = tn_shell_vertex(&moved, v), origin = anatomy->asset->origin;
            double ground = tn_ground_below(job->tally->check->ground,
                                            tn_add(origin, tn_d3(vertex.x, vertex.y, ceiling)));
            keep_worst(job, (tn_penetration){ground - origin.z - vertex.z, vertex}, angle, guest,
                       "the ground");
        }
    }
}

/* `radius` bounds how far from the axis the two can meet, and so how fast they close. */
static void swing_past(swing *job, uint32_t guest, uint32_t host, double radius) {
    const tn_shell *shells = job->tally->anatomy->shells;
    tn_range turn = job->tally->check->turn;
    for (double angle = turn.low * TN_DEGREE, last = turn.high * TN_DEGREE;;) {
        tn_shell moved = turned(&shells[guest], job->knuckle, angle);
        double gap = gap_between(&moved, &shells[host], radius / 4);
        tn_penetration cut =
            gap > 0 ? (tn_penetration){0}
                    : tn_shells_penetration(job->scratch, &moved, &shells[host], job->knuckle);
        tn_arena_clear(job->scratch);
        keep_worst(job, cut, angle, guest, job->tally->anatomy->labels[host].node);
        if (angle >= last)
            return;
        angle = fmin(last, angle + fmax(fmax(gap, LEAST_TRAVEL_M) / radius, LEAST_STEP));
    }
}

static void swing_shell(swing *job, uint32_t guest) {
    const tn_shell *shells = job->tally->anatomy->shells;
    orbit own = orbit_of(&shells[guest], job->knuckle);
    tn_box swept = orbit_bounds(own, job->knuckle);
    for (tn_bvh_search s = tn_bvh_start(&job->hosts.tree); tn_bvh_next_in(&s, &swept);) {
        uint32_t host = job->hosts.shells.items[s.item];
        if (!tn_boxes_overlap(swept, shells[host].bounds) || turns_with_hinge(job, host))
            continue;
        orbit other = orbit_of(&shells[host], job->knuckle);
        double radius = fmin(own.radius, other.radius);
        if (radius > job->knuckle.radius && own.along.low < other.along.high &&
            other.along.low < own.along.high)
            swing_past(job, guest, host, radius);
    }
}

/* `places` are in `tally->of`. */
static void swing_leaf(swing *job, const uint32_t *places, uint32_t count) {
    const tn_tally *tally = job->tally;
    double top = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        swing_shell(job, tally->of.items[places[i]]);
        top = fmax(top, tally->anatomy->shells[tally->of.items[places[i]]].bounds.high.z);
    }
    for (uint32_t i = 0; i < count && tally->check->ground; i++)
        swing_over_ground(job, tally->of.items[places[i]], top);
}

static tn_indices all_shells(const tn_tally *tally) {
    tn_indices all = {0};
    for (uint32_t shell = 0; shell < tally->anatomy->shell_count; shell++)
        tn_push(tally->scratch, &all, shell);
    return all;
}

/* The picked shells, as places in `tally->of`, by their hinge. */
static tn_groups group_by_hinge(tn_tally *tally, const uint32_t *hinges) {
    uint32_t *labels = tn_new(tally->scratch, uint32_t, tally->of.count);
    for (uint32_t i = 0; i < tally->of.count; i++) {
        labels[i] = hinges[tally->of.items[i]];
        if (labels[i] == TN_NONE && tally->check->of.given)
            tn_find(tally, tn_place_of(tally->anatomy, tally->of.items[i]), "hangs from no pivot");
    }
    return tn_group_by(tally->scratch, labels, tally->of.count, tally->anatomy->asset->nodes.count);
}

static void report(tn_tally *tally, const swing *job) {
    if (!tn_breaks(tally, job->worst.depth))
        return;
    tn_place place = tn_place_on(tally->anatomy, job->worst_guest, job->worst.point);
    if (!job->worst_host)
        tn_find(tally, place, "cuts into nothing as it swings");
    else
        tn_find(tally, place, "cuts %.5f m into %s when turned by %.1f degrees", job->worst.depth,
                job->worst_host, job->worst_radians / TN_DEGREE);
}

void tn_measure_swing(tn_tally *tally) {
    const tn_asset *asset = tally->anatomy->asset;
    swing start = {
        .tally = tally,
        .scratch = tn_arena_child(tally->scratch),
        .hosts = tn_index_hosts(tally, tally->check->host.given ? tally->hosts : all_shells(tally)),
        .hinges = find_hinges(tally->scratch, tally->anatomy)};
    const tn_transform *frames = tn_node_worlds(tally->scratch, asset);
    tn_groups leaves = group_by_hinge(tally, start.hinges);
    for (uint32_t node = 0; node < leaves.count; node++) {
        const uint32_t *places = tn_group_items(&leaves, node);
        if (tn_group_size(&leaves, node) == 0)
            continue;
        swing job = start;
        job.hinge = node;
        job.knuckle =
            (tn_cylinder){frames[node].origin, tn_unit(frames[node].z), tally->check->within};
        job.worst_guest = tally->of.items[places[0]];
        job.worst.point = frames[node].origin;
        swing_leaf(&job, places, tn_group_size(&leaves, node));
        report(tally, &job);
    }
}
