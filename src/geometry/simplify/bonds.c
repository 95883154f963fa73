#include "geometry/simplify/bonds.h"

#include "base/context.h"
#include "base/parallel.h"
#include "base/random.h"
#include "spatial/clusters.h"

#include <float.h>

enum {
    MOST_PLACEMENTS = 1024, /* of one part whose contacts are kept; later ones are much the same */
    /* A shell stops looking for hosts, which are larger shells, when it has this many or has missed
     * this many; a leaf, at half of each. It then gets only the bonds that connect the whole. */
    MOST_HOSTS = 16,
    MOST_MISSES = 32
};

/* Shells that do not cross, but come this near as a share of the smaller one, rest on each other.
 */
static const double RESTING_SHARE = 1e-3;

typedef struct tn_bond {
    uint32_t placed[2];
    uint32_t triangles[2];
    uint32_t nexts[2];      /* in each triangle's list of ends */
    tn_transform to_second; /* from the first triangle's frame */
    double tolerance;       /* 0 if the triangles cross */
    double depth;           /* how far past each other they must then be, to outlast rounding */
} bond;

typedef struct tn_bond_move {
    uint32_t bond, triangles[2];
} bond_move;

/* Whether an edge of `a` passes through `b` with `depth` to spare at both ends and all round. */
static bool pierces(const tn_triangle *a, const tn_triangle *b, double depth) {
    tn_dvec3 normal = tn_unit(tn_triangle_area_vector(b));
    double heights[3];
    for (int i = 0; i < 3; i++)
        heights[i] = tn_dot(normal, tn_sub(a->corners[i], b->corners[0]));
    for (int i = 0; i < 3; i++) {
        double from = heights[i], to = heights[(i + 1) % 3];
        if (!(TN_MIN(from, to) < -depth && TN_MAX(from, to) > depth))
            continue;
        tn_dvec3 hit = tn_lerp(a->corners[i], a->corners[(i + 1) % 3], from / (from - to));
        bool inside = true;
        for (int j = 0; j < 3 && inside; j++) {
            tn_dvec3 side = tn_sub(b->corners[(j + 1) % 3], b->corners[j]);
            double in = tn_dot(tn_cross(side, tn_sub(hit, b->corners[j])), normal);
            inside = in > 0 && in * in > depth * depth * tn_length2(side);
        }
        if (inside)
            return true;
    }
    return false;
}

/* Both are in the second triangle's frame. */
static bool shows_contact(const bond *link, const tn_triangle *first, const tn_triangle *second) {
    tn_dvec3 where;
    if (link->tolerance > 0)
        return tn_triangles_touch(first, second, link->tolerance, &where);
    return pierces(first, second, link->depth) || pierces(second, first, link->depth);
}

static bool note_contact(void *data, const tn_triangle_pair *pair) {
    bond *link = data;
    link->triangles[0] = pair->a_index;
    link->triangles[1] = pair->b_index;
    return shows_contact(link, &pair->a, &pair->b);
}

static double farthest_coordinate(tn_box box) {
    tn_dvec3 far = tn_max(tn_scale(box.low, -1), box.high);
    return fmax(far.x, fmax(far.y, far.z));
}

static bool find_bond(const tn_shell *a, const tn_shell *b, bond *link) {
    double size = tn_box_diagonal(b->surface->bounds);
    double shrink = size / tn_box_diagonal(b->bounds); /* about, from the asset's frame to b's */
    double smaller = fmin(size, shrink * tn_box_diagonal(a->bounds));
    tn_transform from_world = tn_inverse(&b->placement);
    *link = (bond){.to_second = tn_compose(&from_world, &a->placement),
                   .depth = fmin(8 * FLT_EPSILON * shrink * farthest_coordinate(b->bounds),
                                 RESTING_SHARE * smaller)};
    if (!(smaller > 0) || !tn_finite(link->to_second.origin))
        return false;
    bool found = tn_visit_near_triangles(a, b, 0, note_contact, link);
    if (!found) {
        link->tolerance = fmax(link->depth, DBL_MIN);
        found = tn_visit_near_triangles(a, b, link->tolerance, note_contact, link);
        link->tolerance = RESTING_SHARE * smaller;
    }
    if (found) {
        link->triangles[0] = a->surface->faces[link->triangles[0]];
        link->triangles[1] = b->surface->faces[link->triangles[1]];
    }
    return found;
}

typedef TN_LIST(bond) bond_list;

typedef struct bond_search {
    const tn_bonds *bonds;
    const uint32_t *placements; /* of each placed shell */
    double *sizes;
    bond_list *found; /* for each placed shell, with its hosts */
    uint32_t *misses; /* likewise: larger shells whose boxes it meets, but not their surfaces */
} bond_search;

/* The larger of two shells is the host. Equals are shuffled, or one would be host to all. */
static bool is_host_of(const bond_search *job, uint32_t host, uint32_t guest) {
    return job->sizes[host] != job->sizes[guest] ? job->sizes[host] > job->sizes[guest]
                                                 : tn_hash(host) > tn_hash(guest);
}

static bool try_host(const bond_search *job, tn_arena *arena, uint32_t guest, uint32_t host) {
    const tn_bonds *bonds = job->bonds;
    uint32_t a = TN_MIN(guest, host), b = TN_MAX(guest, host);
    bond link;
    if (!is_host_of(job, host, guest) ||
        (job->placements[a] == job->placements[b] &&
         bonds->first_placed[bonds->placed_shells[a]] != a) ||
        !tn_boxes_overlap(tn_box_padded(bonds->placed[a].bounds, 1e-6 * job->sizes[a]),
                          bonds->placed[b].bounds))
        return false;
    if (!find_bond(&bonds->placed[a], &bonds->placed[b], &link)) {
        job->misses[guest]++;
        return false;
    }
    link.placed[0] = a;
    link.placed[1] = b;
    tn_push(arena, &job->found[guest], link);
    return true;
}

static bool is_crowded(const bond_search *job, uint32_t guest) {
    uint32_t weight = job->bonds->draft->shells[job->bonds->placed_shells[guest]].leaf ? 2 : 1;
    return weight * job->found[guest].count >= MOST_HOSTS ||
           weight * job->misses[guest] >= MOST_MISSES;
}

static void find_nearest_hosts(void *data, size_t place, const tn_worker *worker) {
    const bond_search *job = data;
    const tn_bonds *bonds = job->bonds;
    uint32_t guest = bonds->tree.items[place];
    for (tn_bvh_search s = tn_bvh_start_at(&bonds->tree, (uint32_t)place);
         !is_crowded(job, guest) && tn_bvh_next_in(&s, &bonds->placed[guest].bounds);)
        try_host(job, worker->results, guest, s.item);
}

static bool try_further_host(void *data, uint32_t guest, uint32_t host) {
    const bond_search *job = data;
    return try_host(job, job->bonds->draft->arena, guest, host);
}

/* A shell in a crowd stopped looking. It may yet be all that joins two groups of others. */
static void connect_crowds(bond_search *job, uint32_t count) {
    const tn_bonds *bonds = job->bonds;
    tn_arena *scratch = tn_arena_child(bonds->draft->arena);
    tn_clusters clusters = tn_clusters_new(scratch, &bonds->tree, count);
    for (const bond_list *list = job->found; list < job->found + count; list++)
        for (uint32_t i = 0; i < list->count; i++)
            tn_sets_join(clusters.sets, list->items[i].placed[0], list->items[i].placed[1]);
    for (uint32_t guest = 0; guest < count; guest++) {
        if (!is_crowded(job, guest))
            continue;
        bond_list *own = &job->found[guest];
        own->items = tn_copy(bonds->draft->arena, own->items, own->count);
        own->capacity = own->count; /* it grows in this arena now */
        tn_clusters_join_near(&clusters, guest, bonds->placed[guest].bounds, try_further_host, job);
        tn_checkpoint(tn_context_of(scratch));
    }
    tn_arena_free(scratch);
}

static tn_slab slab_round(const tn_shell *shell) {
    tn_triangle first = tn_shell_triangle(shell, 0);
    tn_slab slab = {tn_unit(tn_triangle_area_vector(&first)), INFINITY, -INFINITY};
    for (uint32_t v = 0; v < shell->surface->vertex_count; v++) {
        double height = tn_dot(slab.normal, tn_shell_vertex(shell, v));
        slab.low = TN_MIN(slab.low, height);
        slab.high = TN_MAX(slab.high, height);
    }
    return slab;
}

/* Fills in the placed shells and their tree. Returns the placement of each. */
static tn_indices place_shells(tn_bonds *bonds) {
    const tn_draft *draft = bonds->draft;
    tn_arena *arena = draft->arena;
    uint32_t shell_count = draft->shell_triangles.count;
    uint32_t *shell_parts = tn_new(arena, uint32_t, shell_count);
    for (uint32_t i = 0; i < shell_count; i++)
        shell_parts[i] = draft->shells[i].part;
    tn_groups by_part = tn_group_by(arena, shell_parts, shell_count, draft->part_count);
    uint32_t *times_placed = tn_new(arena, uint32_t, draft->part_count);
    TN_LIST(tn_shell) placed = {0};
    tn_indices shells = {0}, placements = {0};
    for (uint32_t p = 0; p < draft->placements.count; p++) {
        const tn_placement *placement = &draft->placements.items[p];
        if (times_placed[placement->part]++ >= MOST_PLACEMENTS)
            continue;
        for (uint32_t i = 0; i < tn_group_size(&by_part, placement->part); i++) {
            uint32_t shell = tn_group_items(&by_part, placement->part)[i];
            bonds->first_placed[shell] = TN_MIN(bonds->first_placed[shell], placed.count);
            tn_push(arena, &placed, tn_shell_placed(&draft->surfaces[shell], &placement->world));
            tn_push(arena, &shells, shell);
            tn_push(arena, &placements, p);
        }
    }
    bonds->placed = placed.items;
    bonds->placed_count = placed.count;
    bonds->slabs = tn_new(arena, tn_slab, placed.count);
    for (uint32_t i = 0; i < placed.count; i++)
        bonds->slabs[i] = slab_round(&placed.items[i]);
    bonds->placed_shells = shells.items;
    bonds->tree = tn_shell_tree(arena, placed.items, placed.count);
    return placements;
}

static void attach(tn_bonds *bonds, uint32_t end, uint32_t triangle) {
    bond *link = &bonds->bonds[end / 2];
    link->triangles[end % 2] = triangle;
    link->nexts[end % 2] = bonds->first_ends[triangle];
    bonds->first_ends[triangle] = end;
}

static void detach(tn_bonds *bonds, uint32_t end) {
    uint32_t *at = &bonds->first_ends[bonds->bonds[end / 2].triangles[end % 2]];
    while (*at != end)
        at = &bonds->bonds[*at / 2].nexts[*at % 2];
    *at = bonds->bonds[end / 2].nexts[end % 2];
}

tn_bonds tn_find_bonds(tn_draft *draft) {
    tn_arena *arena = draft->arena;
    uint32_t shell_count = draft->shell_triangles.count;
    tn_bonds bonds = {.draft = draft,
                      .first_placed = tn_new_unset(arena, shell_count),
                      .shell_marks = tn_new(arena, uint32_t, shell_count),
                      .first_ends = tn_new_unset(arena, draft->source->face_count)};
    bond_list all = {0};
    tn_indices placements = place_shells(&bonds);
    bond_search job = {&bonds, placements.items, tn_new(arena, double, placements.count),
                       tn_new(arena, bond_list, placements.count),
                       tn_new(arena, uint32_t, placements.count)};
    for (uint32_t i = 0; i < placements.count; i++)
        job.sizes[i] = tn_box_diagonal(bonds.placed[i].bounds);
    tn_parallel_for(arena, bonds.tree.count, find_nearest_hosts, &job);
    connect_crowds(&job, placements.count);
    for (uint32_t i = 0; i < placements.count; i++)
        for (uint32_t j = 0; j < job.found[i].count; j++)
            tn_push(arena, &all, job.found[i].items[j]);
    bonds.bonds = all.items;
    bonds.end_shells = tn_new(arena, uint32_t, 2 * (size_t)all.count);
    for (uint32_t end = 0; end < 2 * all.count; end++) {
        uint32_t triangle = all.items[end / 2].triangles[end % 2];
        bonds.end_shells[end] = draft->vertices[draft->source->corner_vertices[3 * triangle]].shell;
        attach(&bonds, end, triangle);
    }
    bonds.shell_ends = tn_group_by(arena, bonds.end_shells, 2 * all.count, shell_count);
    return bonds;
}

/* A triangle as the collapse would leave it. False if it would not be there. */
static bool triangle_after(const tn_draft *draft, const tn_collapse *collapse, uint32_t triangle,
                           tn_triangle *after) {
    int moved = 0;
    for (uint32_t i = 0; i < 3 && tn_draft_has(draft, triangle); i++) {
        uint32_t vertex = draft->corner_vertices[3 * triangle + i];
        bool moves = vertex == collapse->kept || vertex == collapse->lost;
        after->corners[i] = tn_widen(moves ? collapse->position : draft->vertices[vertex].position);
        moved += moves;
    }
    return tn_draft_has(draft, triangle) && moved < 2;
}

/* Lists a live triangle, then those that share a vertex with it. */
static void list_around(const tn_draft *draft, uint32_t triangle, tn_indices *list) {
    list->count = 0;
    tn_push(draft->arena, list, triangle);
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t vertex = draft->corner_vertices[3 * triangle + i];
        for (uint32_t c = draft->vertices[vertex].first_corner; c != TN_NONE;
             c = draft->next_corners[c])
            if (c / 3 != triangle && tn_draft_has(draft, c / 3))
                tn_push(draft->arena, list, c / 3);
    }
}

/* Looks round a bond's triangles for a pair that would show its contact after the collapse. */
static bool find_move(tn_bonds *bonds, const tn_collapse *collapse, bond_move *move) {
    const tn_draft *draft = bonds->draft;
    const bond *link = &bonds->bonds[move->bond];
    for (int side = 0; side < 2; side++)
        list_around(draft, link->triangles[side], &bonds->near[side]);
    for (uint32_t i = 0; i < bonds->near[0].count; i++) {
        tn_triangle first, second;
        move->triangles[0] = bonds->near[0].items[i];
        if (!triangle_after(draft, collapse, move->triangles[0], &first))
            continue;
        first = tn_triangle_moved(&first, &link->to_second);
        tn_box reach = tn_box_padded(tn_triangle_bounds(&first), link->tolerance);
        for (uint32_t j = 0; j < bonds->near[1].count; j++) {
            move->triangles[1] = bonds->near[1].items[j];
            if (triangle_after(draft, collapse, move->triangles[1], &second) &&
                tn_boxes_overlap(reach, tn_triangle_bounds(&second)) &&
                shows_contact(link, &first, &second))
                return true;
        }
    }
    return false;
}

bool tn_bonds_follow(tn_bonds *bonds, const tn_collapse *collapse, tn_indices corners) {
    const tn_draft *draft = bonds->draft;
    bonds->moves.count = 0;
    for (uint32_t i = 0; i < corners.count; i++) {
        for (uint32_t end = bonds->first_ends[corners.items[i] / 3]; end != TN_NONE;
             end = bonds->bonds[end / 2].nexts[end % 2]) {
            bond_move move = {.bond = end / 2};
            if (!tn_draft_has(draft, bonds->bonds[end / 2].triangles[1 - end % 2]))
                continue; /* the other shell has gone */
            if (!find_move(bonds, collapse, &move))
                return false;
            tn_push(draft->arena, &bonds->moves, move);
        }
    }
    for (uint32_t i = 0; i < 2 * bonds->moves.count; i++) {
        const bond_move *move = &bonds->moves.items[i / 2];
        detach(bonds, 2 * move->bond + i % 2);
        attach(bonds, 2 * move->bond + i % 2, move->triangles[i % 2]);
    }
    return true;
}
