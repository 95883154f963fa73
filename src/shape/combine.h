/* Booleans and bevels on shapes, which carry their looks and their high meshes along. */
#pragma once

#include "geometry/bevel/bevel.h"
#include "geometry/boolean/boolean.h"
#include "shape/shape.h"

/* Several as one shape, with no regard for where they overlap. It takes after the first. */
tn_shape tn_shapes_joined(tn_arena *arena, const tn_shape *shapes, uint32_t count);

/* Sorts shapes into as few as is easy, each of which joins some that lie apart. The first shape
 * goes into the first. Returns how many, which it writes to `batches`. */
uint32_t tn_batch_shapes(tn_arena *arena, const tn_shape *shapes, uint32_t count,
                         tn_shape *batches);

/* Replaces `shape` with the result, whose mesh is NULL if nothing is left. What `other` cuts shows
 * the grain of `shape`, if that is straight. `bevel` is for the new edges, and may be NULL. */
bool tn_combine_shapes(tn_arena *arena, tn_shape *shape, const tn_shape *other,
                       tn_boolean_kind kind, const tn_bevel *bevel, tn_error *error);

bool tn_bevel_shape(tn_arena *arena, tn_shape *shape, const tn_bevel *bevel, tn_error *error);
