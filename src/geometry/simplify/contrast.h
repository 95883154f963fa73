/* What it would do to colour and shading if an edge moved: the appearance term of decimation. */
#pragma once

#include "geometry/simplify/draft.h"

/* How firmly the edge between two opposed sides should hold its course, as a multiple of its
 * squared length. At a `seam` that follows from the contrast across it. Elsewhere it follows from
 * how sharply colour, normals and UVs bend there, since what runs on evenly can be interpolated. */
double tn_contrast_weight(const tn_draft *draft, const tn_draft_part *part, const uint32_t sides[2],
                          bool seam);

/* The mean colour of what shows of a shell. The draft needs a sampler. */
tn_vec3 tn_shell_tone(const tn_draft *draft, uint32_t shell);
