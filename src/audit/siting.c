/* Contacts between parts, and depth in the ground. */
#include "audit/tally.h"
#include "base/context.h"
#include "base/groups.h"
#include "base/map.h"
#include "base/random.h"
#include "spatial/ground.h"

static bool *flags_for(const tn_tally *tally, tn_indices shells) {
    bool *flags = tn_new(tally->scratch, bool, tally->anatomy->shell_count);
    for (uint32_t i = 0; i < shells.count; i++)
        flags[shells.items[i]] = true;
    return flags;
}

/* What is counted as one: a shell or, if the check says so, all the shells of a placed part. */
static uint64_t body_of(const tn_tally *tally, uint32_t shell) {
    return tally->check->whole ? tn_hash_text(tally->anatomy->labels[shell].node) : shell;
}

/* The picked shells, as places in `tally->of`, by their body. */
static tn_groups picked_bodies(const tn_tally *tally) {
    uint32_t *labels = tn_sets_new(tally->scratch, tally->of.count), count = tally->of.count;
    if (tally->check->whole) {
        tn_map numbers = tn_map_new(tally->scratch, count);
        count = 0;
        for (uint32_t i = 0; i < tally->of.count; i++) {
            uint32_t *number = tn_map_slot(&numbers, body_of(tally, tally->of.items[i]));
            labels[i] = *number = *number == TN_NONE ? count++ : *number;
        }
    }
    return tn_group_by(tally->scratch, labels, tally->of.count, count);
}

typedef struct touches {
    TN_LIST(uint64_t) bodies;
    uint32_t shell, other; /* of the last */
    tn_dvec3 where;
} touches;

static bool has_body(const touches *found, uint64_t body) {
    for (uint32_t i = 0; i < found->bodies.count; i++)
        if (found->bodies.items[i] == body)
            return true;
    return false;
}

static void add_touches(const tn_tally *tally, const bool *is_host, uint32_t index,
                        touches *found) {
    const tn_anatomy *anatomy = tally->anatomy;
    const tn_shell *shell = &anatomy->shells[index];
    for (tn_bvh_search s = tn_bvh_start(&anatomy->tree); tn_bvh_next_in(&s, &shell->bounds);) {
        tn_dvec3 where;
        if (!is_host[s.item] || body_of(tally, s.item) == body_of(tally, index) ||
            (tally->check->whole && has_body(found, body_of(tally, s.item))) ||
            !tn_shells_touch(shell, &anatomy->shells[s.item], 0, &where))
            continue;
        tn_push(tally->scratch, &found->bodies, body_of(tally, s.item));
        found->shell = index;
        found->other = s.item;
        found->where = where;
    }
}

void tn_measure_contacts(tn_tally *tally) {
    const tn_anatomy *anatomy = tally->anatomy;
    const bool *is_host = flags_for(tally, tally->hosts);
    tn_groups bodies = picked_bodies(tally);
    touches found = {0};
    for (uint32_t body = 0; body < bodies.count; body++) {
        found.bodies.count = 0;
        found.shell = tally->of.items[*tn_group_items(&bodies, body)];
        found.where = tn_box_center(anatomy->shells[found.shell].bounds);
        for (uint32_t i = bodies.starts[body]; i < bodies.starts[body + 1]; i++)
            add_touches(tally, is_host, tally->of.items[bodies.items[i]], &found);
        uint32_t count = found.bodies.count;
        if (tn_breaks(tally, count))
            tn_find(tally, tn_place_on(anatomy, found.shell, found.where), "touches %s%s",
                    count ? anatomy->labels[found.other].node : "nothing that should carry it",
                    count > 1 ? " and others" : "");
        tn_checkpoint(tn_context_of(tally->scratch));
    }
}

void tn_measure_unjoined_pieces(tn_tally *tally) {
    tn_components components = tally->survey->components;
    if (components.tolerance != 0)
        components = tn_find_components(tally->scratch, tally->anatomy, 0);
    bool *joined = tn_new(tally->scratch, bool, components.shells.count);
    for (uint32_t i = 0; i < tally->hosts.count; i++)
        joined[components.labels[tally->hosts.items[i]]] = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < components.shells.count; i++)
        count += !joined[i];
    if (!tn_breaks(tally, count))
        return;
    for (uint32_t i = 0; i < components.shells.count; i++)
        if (!joined[i])
            tn_find(tally, tn_place_of(tally->anatomy, *tn_group_items(&components.shells, i)),
                    "is joined to nothing that should carry it");
}

static bool covers(const tn_shell *shell, tn_dvec3 point, double within) {
    point.z = 0;
    for (uint32_t t = 0; t < shell->surface->triangle_count; t++) {
        tn_triangle flat = tn_shell_triangle(shell, t);
        for (int i = 0; i < 3; i++)
            flat.corners[i].z = 0;
        if (tn_distance(tn_nearest_on_triangle(&flat, point), point) <= within + 1e-9)
            return true;
    }
    return false;
}

void tn_measure_shells_at(tn_tally *tally) {
    const tn_anatomy *anatomy = tally->anatomy;
    const tn_check *check = tally->check;
    const bool *picked = flags_for(tally, tally->of);
    for (uint32_t i = 0; i < check->point_count; i++) {
        tn_dvec3 point = tn_sub(check->points[i], anatomy->asset->origin);
        tn_box column = tn_box_padded((tn_box){tn_d3(point.x, point.y, anatomy->bounds.low.z),
                                               tn_d3(point.x, point.y, anatomy->bounds.high.z)},
                                      check->within);
        uint32_t count = 0;
        for (tn_bvh_search s = tn_bvh_start(&anatomy->tree); tn_bvh_next_in(&s, &column);)
            count += picked[s.item] && tn_boxes_overlap(column, anatomy->shells[s.item].bounds) &&
                     covers(&anatomy->shells[s.item], point, check->within);
        if (tn_breaks(tally, count))
            tn_find(tally, (tn_place){.located = true, .position = point},
                    "%u shells stand within %.3f m of this point", count, check->within);
    }
}

/* The lowest ground under a shell's middle and the vertices of its foot; NaN if there is none.
 * Under an overhang or against a cliff, only the middle counts. */
static double lowest_ground(const tn_ground *ground, const tn_shell *shell, tn_dvec3 origin) {
    const double foot_m = 0.001;
    tn_dvec3 head = tn_add(tn_box_center(shell->bounds), origin);
    head.z = shell->bounds.high.z + origin.z;
    double lowest = tn_ground_below(ground, head);
    for (uint32_t v = 0; v < shell->surface->vertex_count; v++) {
        tn_dvec3 vertex = tn_shell_vertex(shell, v);
        if (vertex.z < shell->bounds.low.z + foot_m)
            lowest = fmin(lowest, tn_ground_below(ground, tn_d3(vertex.x + origin.x,
                                                                vertex.y + origin.y, INFINITY)));
    }
    return lowest;
}

static uint32_t lowest_shell(const tn_tally *tally, const tn_groups *bodies, uint32_t body) {
    const tn_shell *shells = tally->anatomy->shells;
    uint32_t lowest = tally->of.items[*tn_group_items(bodies, body)];
    for (uint32_t i = bodies->starts[body]; i < bodies->starts[body + 1]; i++)
        if (shells[tally->of.items[bodies->items[i]]].bounds.low.z < shells[lowest].bounds.low.z)
            lowest = tally->of.items[bodies->items[i]];
    return lowest;
}

void tn_measure_burial(tn_tally *tally) {
    const tn_anatomy *anatomy = tally->anatomy;
    tn_dvec3 origin = anatomy->asset->origin;
    tn_groups bodies = picked_bodies(tally);
    for (uint32_t body = 0; body < bodies.count; body++) {
        uint32_t index = lowest_shell(tally, &bodies, body);
        const tn_shell *shell = &anatomy->shells[index];
        double ground = tally->check->ground ? lowest_ground(tally->check->ground, shell, origin)
                                             : tally->check->at;
        double depth = ground - origin.z - shell->bounds.low.z;
        if (isnan(depth))
            tn_find(tally, tn_place_of(anatomy, index), "is off the ground");
        else if (tn_breaks(tally, depth))
            tn_find(tally, tn_place_of(anatomy, index), "its foot is %.4f m %s ground", fabs(depth),
                    depth < 0 ? "above" : "below");
    }
}
