#include "curve/chain.h"

#include "base/groups.h"
#include "base/map.h"
#include "base/random.h"

/* Curve i has the ends 2i and 2i + 1. */
static tn_dvec3 end_point(tn_curves curves, uint32_t end) {
    const tn_curve *curve = &curves.items[end / 2];
    return curve->points[end % 2 ? curve->count - 1 : 0];
}

/* The grid is offset by an odd share of a cell, so that round numbers are not on its lines. */
static uint64_t cell_key(tn_dvec3 point, double side) {
    const double offset = 0.4813;
    tn_dvec3 cell = {floor(point.x / side + offset), floor(point.y / side + offset),
                     floor(point.z / side + offset)};
    return tn_hash_bytes(&cell, sizeof cell);
}

/* For each end, the one other that it meets, or TN_NONE. */
static uint32_t *find_partners(tn_arena *arena, tn_curves curves, double within) {
    uint32_t count = 2 * curves.count, *joints = tn_new_unset(arena, count), joint_count = 0;
    tn_map cells = tn_map_new(arena, count);
    for (uint32_t end = 0; end < count; end++) {
        if (curves.items[end / 2].closed)
            continue;
        uint32_t *joint = tn_map_slot(&cells, cell_key(end_point(curves, end), within));
        joints[end] = *joint = *joint == TN_NONE ? joint_count++ : *joint;
    }
    tn_groups ends = tn_group_by(arena, joints, count, joint_count);
    uint32_t *partners = tn_new_unset(arena, count);
    for (uint32_t joint = 0; joint < joint_count; joint++) {
        const uint32_t *met = tn_group_items(&ends, joint);
        if (tn_group_size(&ends, joint) == 2) {
            partners[met[0]] = met[1];
            partners[met[1]] = met[0];
        }
    }
    return partners;
}

/* The end by which the chain that holds this curve is entered. A loop starts at the curve itself.
 */
static uint32_t chain_start(const uint32_t *partners, uint32_t curve) {
    uint32_t end = 2 * curve;
    while (partners[end] != TN_NONE) {
        end = partners[end] ^ 1;
        if (end / 2 == curve)
            return 2 * curve;
    }
    return end;
}

tn_curves tn_chain_curves(tn_arena *arena, tn_curves curves, double within) {
    tn_arena *scratch = tn_arena_child(arena);
    const uint32_t *partners = find_partners(scratch, curves, within);
    bool *taken = tn_new(scratch, bool, curves.count);
    TN_LIST(tn_dvec3) points = {0};
    tn_curves chains = {0};
    for (uint32_t i = 0; i < curves.count; i++, points.count = 0) {
        if (taken[i])
            continue;
        uint32_t end = chain_start(partners, i);
        for (; end != TN_NONE && !taken[end / 2]; end = partners[end ^ 1]) {
            const tn_curve *curve = &curves.items[end / 2];
            taken[end / 2] = true;
            for (uint32_t k = points.count > 0; k < curve->count; k++)
                tn_push(scratch, &points, curve->points[end % 2 ? curve->count - 1 - k : k]);
        }
        bool loop = end != TN_NONE;
        tn_push(arena, &chains,
                tn_curve_through(arena, points.items, points.count - (loop && points.count > 3),
                                 loop || curves.items[i].closed));
    }
    tn_arena_free(scratch);
    return chains;
}
