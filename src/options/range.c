#include "options/range.h"

#include "base/text.h"

#include <string.h>

const char *tn_figure_text(tn_arena *arena, double value) {
    if (!isfinite(value) || fabs(value) >= 1e15)
        return tn_format(arena, "%g", value);
    int decimals = fabs(value) < 1 ? 6 : fabs(value) < 1e4 ? 4 - (int)log10(fabs(value)) : 0;
    char *text = tn_format(arena, "%.*f", decimals, value), *end = text + strlen(text);
    while (decimals > 0 && end[-1] == '0')
        *--end = '\0';
    if (end[-1] == '.')
        end[-1] = '\0';
    return tn_equal(text, "-0") ? "0" : text;
}

const char *tn_range_text(tn_arena *arena, tn_range range) {
    const char *low = tn_figure_text(arena, range.low), *high = tn_figure_text(arena, range.high);
    if (tn_equal(low, high))
        return low;
    if (isinf(range.low))
        return isinf(range.high) ? "any" : tn_format(arena, "at most %s", high);
    return isinf(range.high) ? tn_format(arena, "at least %s", low)
                             : tn_format(arena, "%s to %s", low, high);
}
