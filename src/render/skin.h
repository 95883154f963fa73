/* The material override of each view, such as clay, wire or checker. */
#pragma once

#include "render/shot.h"

typedef struct tn_look {
    tn_finish finish;
    tn_vec3 normal; /* for shading, in the model's frame, on the front */
    float ior;
    tn_coating coating;
    tn_vec3 smooth_normal; /* the same without the normal map; only under a clear coat */
} tn_look;

/* `width` is that of the area which the ray stands for. Edges are lined only if `direct`. */
tn_look tn_look_at(const tn_shot *shot, tn_landing *landing, tn_vec3 sight, float width,
                   bool direct);

/* The overlay's colour along a camera ray, premultiplied, with its opacity in w. `prop_distance`
 * is where that ray met the prop, or infinite. */
tn_vec4 tn_overlay_at(const tn_shot *shot, const tn_ray *ray, float prop_distance);
