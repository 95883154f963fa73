/* Which way a normal map's green runs, from the curl of its slopes. */
#pragma once

#include "image/image.h"

typedef enum tn_green {
    TN_GREEN_UNKNOWN,
    TN_GREEN_UP,  /* OpenGL, glTF and Unity */
    TN_GREEN_DOWN /* DirectX and Unreal */
} tn_green;

/* For an 8-bit image with Y in green, and X at this offset in a pixel. Unknown unless it has enough
 * relief to tell. */
tn_green tn_green_of(const tn_image *image, uint32_t x_offset);
