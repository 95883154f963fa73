/* The values that Unity's and Godot's text files have in common. */
#pragma once

#include "base/arena.h"
#include "base/vec.h"

/* The text of a YAML or Godot string, which may be in quotes. */
const char *tn_unquoted(tn_arena *arena, const char *text);

/* The numbers in a value such as {r: 1, g: 0.5} or Color(1, 0.5), over the defaults. */
tn_vec4 tn_numbers_in(const char *value, tn_vec4 defaults);

/* From sRGB, as both engines store colours. Alpha is clamped, and the colour may pass 1. */
tn_vec4 tn_linear_color(tn_vec4 coded);

static inline float tn_saturate(float value) {
    return TN_CLAMP(value, 0.0F, 1.0F);
}
