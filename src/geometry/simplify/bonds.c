#include "geometry/simplify/bonds.h"

#include "base/parallel.h"

#include <float.h>

enum {
    MOST_PLACEMENTS = 1024 /* of one part whose contacts are kept; later ones are much the same */
};

/* Shells that do not cross, but come this near as a share of the smaller one, rest on each other.
 */
static const double RESTING_SHARE = 1e-3;

typedef struct tn_bond {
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
    bond_list *found;           /* for each placed shell, with later ones */
} bond_search;

static void find_later_bonds(void *data, size_t index, const tn_worker *worker) {
    const bond_search *job = data;
    const tn_bonds *bonds = job->bonds;
    const tn_shell *shell = &bonds->placed[index];
    bool repeat = bonds->first_placed[bonds->placed_shells[index]] != index;
    for (tn_bvh_search s = tn_bvh_start(&bonds->tree); tn_bvh_next_in(&s, &shell->bounds);) {
        const tn_shell *other = &bonds->placed[s.item];
        bond link;
        if (s.item > index && !(repeat && job->placements[s.item] == job->placements[index]) &&
            tn_boxes_overlap(tn_box_padded(shell->bounds, 1e-6 * tn_box_diagonal(shell->bounds)),
                             other->bounds) &&
            find_bond(shell, other, &link))
            tn_push(worker->results, &job->found[index], link);
    }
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
    bond_search job = {&bonds, placements.items, tn_new(arena, bond_list, placements.count)};
    tn_parallel_for(arena, placements.count, find_later_bonds, &job);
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
