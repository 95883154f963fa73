#include "image/samples.h"

void tn_remove_matte(tn_image *image, float matte) {
    uint32_t colors = image->channels - 1;
    for (size_t at = 0; colors % 2 && at < tn_sample_count(image); at += image->channels) {
        float alpha = tn_get_sample(image, at + colors);
        for (size_t i = at; alpha > 0 && alpha < 1 && i < at + colors; i++)
            tn_set_sample(image, i, matte + (tn_get_sample(image, i) - matte) / alpha);
    }
}
