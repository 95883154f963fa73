/* Evaluates procedural materials at the samples of a patch. */
#pragma once

#include "bake/patch.h"
#include "pattern/pattern.h"

/* Sets each sample's finish, but for its openness, and tilts its normal by the bump.
 * `wanted` is a set of pattern outputs. */
void tn_paint_patch(tn_arena *scratch, const tn_facets *facets, tn_patch *patch, unsigned wanted,
                    float footprint_m);

/* Copies the outputs that the evaluator has, for one of its samples. */
void tn_take_outputs(const tn_evaluator *evaluator, uint32_t index, tn_finish *finish,
                     float *bump_m);

/* The pattern outputs that a set of tn_maps needs. */
unsigned tn_outputs_for_maps(unsigned maps);
