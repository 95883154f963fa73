/* Contact constraints for decimation, which keep shells that touch in contact. A bond is a pair of
 * triangles that shows one contact, and a collapse that disturbs either must leave another such
 * pair nearby. */
#pragma once

#include "geometry/simplify/draft.h"
#include "spatial/contact.h"

typedef struct tn_bonds {
    tn_draft *draft;
    tn_shell *placed; /* the draft's surfaces in the asset's frame */
    tn_slab *slabs;   /* round each of those: thin, if it is flat */
    uint32_t placed_count;
    uint32_t *placed_shells; /* the draft's shell for each of those */
    uint32_t *first_placed;  /* one of those for each of the draft's shells, or TN_NONE */
    tn_bvh tree;             /* of `placed`, perhaps without some that have been removed */
    uint32_t stale;          /* about how many of those in the tree have been removed */
    struct tn_bond *bonds;
    tn_groups shell_ends; /* for each shell, the ends of bonds on it: twice the bond, plus 0 or 1 */
    uint32_t *end_shells;
    uint32_t *first_ends; /* for each triangle, a list of the ends on it */
    TN_LIST(struct tn_bond_move) moves;
    tn_indices near[2];
    uint32_t *shell_marks, mark; /* these and `reached` serve searches from shell to shell */
    tn_indices reached;
} tn_bonds;

tn_bonds tn_find_bonds(tn_draft *draft);

/* Whether every contact would outlast a collapse; `corners` are the live ones at both vertices.
 * If so, the bonds are moved to suit, and the collapse must be made. */
bool tn_bonds_follow(tn_bonds *bonds, const tn_collapse *collapse, tn_indices corners);
