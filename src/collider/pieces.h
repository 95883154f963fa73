/* An approximate convex decomposition: cut what is too hollow, then join what fits together. */
#pragma once

#include "collider/coarse_hull.h"
#include "collider/distance_field.h"

typedef struct tn_convex_piece {
    tn_soup soup;
    tn_coarse_hull hull;
    double standoff; /* of the hull from the asset */
} tn_convex_piece;

typedef TN_LIST(tn_convex_piece) tn_convex_pieces;

/* Far below what a field can tell, and far above rounding. */
static inline double tn_jitter_for(const tn_distance_field *field) {
    return 1e-3 * field->cell_m;
}

/* The search ends at the first standoff that is above `enough`. */
double tn_hull_standoff(const tn_distance_field *field, const tn_coarse_hull *hull, double enough);

/* The soup has at least one triangle. */
tn_convex_piece tn_convex_piece_of(tn_arena *arena, const tn_distance_field *field, tn_soup soup);

/* Cuts the worst piece in two until all are within the tolerance, or there are `most`. */
void tn_cut_pieces(tn_arena *arena, const tn_distance_field *field, tn_convex_pieces *pieces,
                   double tolerance, uint32_t most);

/* Joins the pair that fits best, while one is within the tolerance or there are more than `most`.
 */
void tn_join_pieces(tn_arena *arena, const tn_distance_field *field, tn_convex_pieces *pieces,
                    double tolerance, uint32_t most);
