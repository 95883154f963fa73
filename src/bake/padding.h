/* Edge padding (dilation): fills the space between UV islands. */
#pragma once

#include "image/image.h"

/* Gives every texel that is not `covered` the value of the nearest that is, so that neither
 * filtering nor mipmaps bring in a background. The images are of one size, as is `covered`. */
void tn_pad_images(tn_arena *arena, const tn_image *images, uint32_t count, const uint8_t *covered);
