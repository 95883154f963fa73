#include "relink/engine/values.h"

#include "base/text.h"
#include "image/srgb.h"

#include <stdlib.h>
#include <string.h>

#define LARGEST_NUMBER 1e6 /* so that colours and UVs stay finite */

/* `*at` is after the backslash, and is left at the escape's last character. */
static char *put_escape(char *out, const char **at) {
    size_t length = **at == 'x' ? 2 : **at == 'u' ? 4 : **at == 'U' ? 8 : 0;
    char digits[9] = {0};
    if (!length || strspn(*at + 1, "0123456789abcdefABCDEF") < length) {
        *out = **at;
        return out + 1;
    }
    memcpy(digits, *at + 1, length);
    *at += length;
    return tn_put_code_point(out, (int32_t)(strtoul(digits, NULL, 16) % 0x110000));
}

const char *tn_unquoted(tn_arena *arena, const char *text) {
    char quote = *text, *plain = tn_string(arena, text), *out = plain;
    if (quote != '"' && quote != '\'')
        return plain;
    for (const char *at = text + 1; *at; at++) {
        if (*at == quote && (quote == '"' || *++at != quote))
            break;
        if (quote == '"' && *at == '\\' && at[1]) {
            at++;
            out = put_escape(out, &at);
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    return plain;
}

tn_vec4 tn_numbers_in(const char *value, tn_vec4 defaults) {
    float numbers[4] = {defaults.x, defaults.y, defaults.z, defaults.w};
    const char *at = !value ? "" : strchr(value, '(') ? strchr(value, '(') : value;
    for (size_t count = 0; *at && count < 4;) {
        double number;
        const char *end = tn_scan_number(at, &number);
        if (end)
            numbers[count++] = (float)TN_CLAMP(number, -LARGEST_NUMBER, LARGEST_NUMBER);
        at = end ? end : at + 1;
    }
    return tn_v4(numbers[0], numbers[1], numbers[2], numbers[3]);
}

tn_vec4 tn_linear_color(tn_vec4 coded) {
    return tn_v4(tn_srgb_to_linear(fmaxf(coded.x, 0)), tn_srgb_to_linear(fmaxf(coded.y, 0)),
                 tn_srgb_to_linear(fmaxf(coded.z, 0)), tn_saturate(coded.w));
}
