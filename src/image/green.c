#include "image/green.h"

#include "base/vec.h"

enum {
    CURL_ROWS = 256
};

/* The slopes of a surface have no curl: X changes down the image as Y does across it. With green
 * up the image the two changes have opposite signs. */
tn_green tn_green_of(const tn_image *image, uint32_t x_offset) {
    int64_t product = 0, x_squares = 0, y_squares = 0, sloped = 0;
    uint32_t step = image->height / CURL_ROWS + 1, size = image->channels;
    for (uint32_t y = 0; y + 1 < image->height; y += step)
        for (uint32_t x = 0; x + 1 < image->width; x++) {
            const uint8_t *top = tn_pixel(image, x, y), *bottom = tn_pixel(image, x, y + 1);
            int down =
                bottom[x_offset] + bottom[size + x_offset] - top[x_offset] - top[size + x_offset];
            int across = top[size + 1] + bottom[size + 1] - top[1] - bottom[1];
            down = TN_CLAMP(down, -24, 24); /* so that seams do not outweigh surfaces */
            across = TN_CLAMP(across, -24, 24);
            product += down * across;
            x_squares += down * down;
            y_squares += across * across;
            sloped += down && across;
        }
    double agreement =
        sloped < 200 ? 0 : (double)product / sqrt((double)x_squares * (double)y_squares);
    return agreement > 0.25 ? TN_GREEN_DOWN : agreement < -0.25 ? TN_GREEN_UP : TN_GREEN_UNKNOWN;
}
