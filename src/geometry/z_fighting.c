#include "geometry/z_fighting.h"

#include "base/groups.h"
#include "base/random.h"
#include "geometry/coplanar.h"

/* What has moved is separated by this much, so that rounding in an export cannot undo the work. */
#define FLUSH_M (1.1 * TN_COPLANAR_M)

enum {
    MAX_ROUNDS = 256,
    EFFORT = 8 /* times the placements may be searched; a small prop gets all its rounds */
};

typedef struct separation {
    tn_asset *asset;
    tn_placements placed;
    const tn_anatomy *whole; /* as it was at first */
    tn_dvec3 *offsets;       /* of each placement */
    double most_m;
} separation;

/* Draws the offset again along the face's normal. It depends only on where the placement is. */
static void nudge(separation *job, uint32_t index, uint32_t face, uint32_t round) {
    const tn_placement *at = &job->placed.items[index];
    const tn_mesh *mesh = job->asset->parts.items[at->part].mesh;
    tn_dvec3 normal = tn_unit(tn_transform_vector(&at->world, tn_face_area_vector(mesh, face)));
    tn_random random = {tn_hash_pair(tn_hash_bytes(&at->world, sizeof at->world), round)};
    tn_dvec3 offset = tn_step(tn_across(job->offsets[index], normal), normal,
                              tn_random_between(&random, -job->most_m, job->most_m));
    job->offsets[index] = tn_scale(offset, fmin(1, job->most_m / tn_length(offset)));
}

/* The placements that have moved, and those near them. */
static tn_indices neighbourhood(tn_arena *arena, const separation *job, const bool *moved) {
    const tn_anatomy *whole = job->whole;
    bool *near = tn_new(arena, bool, job->placed.count);
    for (uint32_t shell = 0; shell < whole->shell_count; shell++) {
        if (!moved[whole->labels[shell].instance])
            continue;
        tn_box reach = tn_box_padded(whole->shells[shell].bounds, 2 * job->most_m + FLUSH_M);
        for (tn_bvh_search s = tn_bvh_start(&whole->tree); tn_bvh_next_in(&s, &reach);)
            near[whole->labels[s.item].instance] |=
                tn_boxes_overlap(reach, whole->shells[s.item].bounds);
    }
    tn_indices found = {0};
    for (uint32_t i = 0; i < job->placed.count; i++)
        if (near[i])
            tn_push(arena, &found, i);
    return found;
}

static const tn_anatomy *anatomy_of_some(tn_arena *arena, const separation *job, tn_indices some) {
    tn_asset *few = tn_copy(arena, job->asset, 1);
    few->nodes.items = tn_new(arena, tn_node, some.count);
    few->nodes.count = some.count;
    for (uint32_t i = 0; i < some.count; i++) {
        tn_placement at = job->placed.items[some.items[i]];
        at.world.origin = tn_add(at.world.origin, job->offsets[some.items[i]]);
        few->nodes.items[i] = (tn_node){"", TN_NONE, at.part, .local = at.world};
    }
    return tn_anatomy_of(arena, few, 0);
}

void tn_separate_flush_faces(tn_asset *asset, double most_m) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    tn_placements placed = tn_asset_placements(scratch, asset);
    separation job = {asset, placed, tn_anatomy_of(scratch, asset, 0),
                      tn_new(scratch, tn_dvec3, placed.count), most_m};
    tn_indices suspects = {tn_sets_new(scratch, placed.count), placed.count, placed.count};
    double allowance = (double)EFFORT * placed.count + 100.0 * MAX_ROUNDS;
    for (uint32_t round = 0; round < MAX_ROUNDS && suspects.count && allowance > 0; round++) {
        allowance -= suspects.count;
        tn_arena *work = tn_arena_child(scratch);
        const tn_anatomy *anatomy = round ? anatomy_of_some(work, &job, suspects) : job.whole;
        tn_sites flush =
            tn_find_coplanar_pairs(work, anatomy, (tn_coplanar_test){.plane_m = TN_COPLANAR_M});
        if (flush.partial)
            break; /* there is no room to part so many */
        if (round > 0 && flush.count == 0)
            flush = tn_find_coplanar_pairs(work, anatomy, (tn_coplanar_test){.plane_m = FLUSH_M});
        bool *moved = tn_new(work, bool, placed.count);
        for (const tn_site *at = flush.listed.items; at < flush.listed.items + flush.listed.count;
             at++) {
            uint32_t index = suspects.items[at->instance];
            if (!moved[index])
                nudge(&job, index, at->face, round);
            moved[index] = true;
        }
        tn_indices next = neighbourhood(work, &job, moved);
        suspects = (tn_indices){tn_copy(scratch, next.items, next.count), next.count, next.count};
        tn_arena_free(work);
    }
    for (uint32_t i = 0; i < placed.count; i++) {
        tn_node *node = &asset->nodes.items[placed.items[i].node];
        node = node->parent == TN_NONE ? node : &asset->nodes.items[node->parent];
        node->local.origin = tn_add(node->local.origin, job.offsets[i]);
    }
    tn_arena_free(scratch);
}
