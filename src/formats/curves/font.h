/* Text as outlines, from a TrueType or OpenType font. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "curve/plan.h"

enum {
    TN_MAX_TEXT_CHARACTERS = 1024,
    TN_MAX_TEXT_POINTS = 200000
};

typedef struct tn_lettering {
    const char *text; /* UTF-8, in lines */
    tn_bytes font;    /* empty for the built-in one */
    double align;     /* the share of each line that lies left of x = 0 */
    double tolerance; /* how far a straight piece may stray from a curve */
} tn_lettering;

/* Closed curves in x and y, in units of a capital letter's height. The first baseline is y = 0.
 * Fails if the font lacks a glyph, or if nothing would show. */
bool tn_text_outlines(tn_arena *arena, const tn_lettering *lettering, tn_curves *outlines,
                      tn_error *error);

/* DejaVu Sans Bold and DejaVu Serif Bold, which the build takes from the system. */
extern const tn_bytes tn_default_font, tn_serif_font;
