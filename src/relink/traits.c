#include "relink/traits.h"

#include "base/vec.h"

#include <stdlib.h>

enum {
    GREY_SPREAD = 12, /* between channels: what JPEG and block compression may add */
    TONE_MARGIN = 16
};

static void measure_channel(const tn_image *image, uint32_t channel, tn_traits *traits) {
    size_t count = (size_t)image->width * image->height;
    uint32_t offset = tn_channel_offset(image, channel);
    uint8_t low = 255, high = offset == TN_NONE ? 255 : 0;
    uint64_t sum = 0, between = 0;
    for (size_t i = 0; offset != TN_NONE && i < count; i++) {
        uint8_t value = image->pixels[i * image->channels + offset];
        low = TN_MIN(low, value);
        high = TN_MAX(high, value);
        sum += value;
        between += value >= TONE_MARGIN && value <= 255 - TONE_MARGIN;
    }
    traits->two_tone[channel] = between * 10 <= count;
    traits->low[channel] = low;
    traits->high[channel] = high;
    traits->mean[channel] = (uint8_t)(offset == TN_NONE ? 255 : sum / TN_MAX(count, 1U));
}

static bool is_grey(const tn_image *image) {
    size_t count = (size_t)image->width * image->height, tinted = 0;
    for (size_t i = 0; image->channels >= 3 && i < count; i++) {
        const uint8_t *pixel = image->pixels + i * image->channels;
        tinted += abs(pixel[0] - pixel[1]) + abs(pixel[1] - pixel[2]) > GREY_SPREAD;
    }
    return tinted * 200 <= count;
}

static bool is_middling(uint8_t mean) {
    return mean > 64 && mean < 192;
}

static tn_normal_packing packing_of(const tn_traits *traits) {
    if (!is_middling(traits->mean[1]))
        return TN_NOT_NORMALS;
    if (is_middling(traits->mean[3]) && (traits->mean[0] >= 230 || traits->grey))
        return TN_NORMALS_UNITY;
    if (!is_middling(traits->mean[0]) || traits->grey)
        return TN_NOT_NORMALS;
    return traits->high[2] < TONE_MARGIN ? TN_NORMALS_XY
           : traits->mean[2] > 150       ? TN_NORMALS_XYZ
                                         : TN_NOT_NORMALS;
}

tn_traits tn_traits_of(const tn_image *image) {
    tn_traits traits = {.grey = is_grey(image)};
    for (uint32_t channel = 0; channel < 4; channel++)
        measure_channel(image, channel, &traits);
    traits.cut_out =
        traits.low[3] < TONE_MARGIN && traits.high[3] > 255 - TONE_MARGIN && traits.two_tone[3];
    traits.normals = packing_of(&traits);
    if (traits.normals && image->channels >= 3)
        traits.green = tn_green_of(image, traits.normals == TN_NORMALS_UNITY ? 3 : 0);
    return traits;
}
