/* Contacts between parts, and depth in the ground. */
#include "audit/tally.h"
#include "base/context.h"
#include "spatial/ground.h"

static bool *flags_for(const tn_tally *tally, tn_indices shells) {
    bool *flags = tn_new(tally->scratch, bool, tally->anatomy->shell_count);
    for (uint32_t i = 0; i < shells.count; i++)
        flags[shells.items[i]] = true;
    return flags;
}

void tn_measure_contacts(tn_tally *tally) {
    const tn_anatomy *anatomy = tally->anatomy;
    const bool *is_host = flags_for(tally, tally->hosts);
    for (uint32_t i = 0; i < tally->of.count; i++) {
        uint32_t index = tally->of.items[i], count = 0, other = index;
        const tn_shell *shell = &anatomy->shells[index];
        tn_dvec3 place = tn_box_center(shell->bounds), where;
        for (tn_bvh_search s = tn_bvh_start(&anatomy->tree); tn_bvh_next_in(&s, &shell->bounds);) {
            if (s.item != index && is_host[s.item] &&
                tn_shells_touch(shell, &anatomy->shells[s.item], 0, &where)) {
                count++;
                other = s.item;
                place = where;
            }
        }
        if (tn_breaks(tally, count))
            tn_find(tally, tn_place_on(anatomy, index, place), "touches %s%s",
                    count ? anatomy->labels[other].node : "nothing that should carry it",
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

void tn_measure_burial(tn_tally *tally) {
    const tn_anatomy *anatomy = tally->anatomy;
    tn_dvec3 origin = anatomy->asset->origin;
    for (uint32_t i = 0; i < tally->of.count; i++) {
        const tn_shell *shell = &anatomy->shells[tally->of.items[i]];
        double ground = tally->check->ground ? lowest_ground(tally->check->ground, shell, origin)
                                             : tally->check->at;
        double depth = ground - origin.z - shell->bounds.low.z;
        if (isnan(depth))
            tn_find(tally, tn_place_of(anatomy, tally->of.items[i]), "is off the ground");
        else if (tn_breaks(tally, depth))
            tn_find(tally, tn_place_of(anatomy, tally->of.items[i]), "its foot is %.4f m %s ground",
                    fabs(depth), depth < 0 ? "above" : "below");
    }
}
