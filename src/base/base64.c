#include "base/base64.h"

void tn_append_base64(tn_buffer *out, tn_bytes bytes) {
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    char *text = tn_buffer_extend(out, (bytes.size + 2) / 3 * 4);
    for (size_t i = 0; i < bytes.size; i += 3) {
        uint32_t group = 0;
        for (size_t k = i; k < i + 3; k++)
            group = group << 8 | (k < bytes.size ? bytes.data[k] : 0);
        for (size_t k = 0; k < 4; k++)
            *text++ = digits[i + k <= bytes.size ? group >> (18 - 6 * k) & 63 : 64];
    }
}

bool tn_decode_base64(uint8_t *text, size_t *size) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {['-'] = 63, ['_'] = 64}; /* one more than each digit's value */
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    size_t done = 0;
    uint32_t bits = 0, held = 0;
    for (size_t i = 0; i < *size; i++) {
        if (!values[text[i]]) {
            if (text[i] != '=' && text[i] > ' ')
                return false;
            continue;
        }
        bits = bits << 6 | (values[text[i]] - 1U);
        if ((held += 6) >= 8)
            text[done++] = (uint8_t)(bits >> (held -= 8));
    }
    *size = done;
    return true;
}
