/* Downsampling by area, for textures. */
#pragma once

#include "image/lossy.h"

/* An 8-bit image with its longer side brought down to `most_px`. Colour is averaged as light, and
 * by its alpha; normals come out at unit length. One that is small enough comes back as it is. */
tn_image tn_image_shrunk(tn_arena *arena, const tn_image *image, uint32_t most_px,
                         tn_image_role role);
