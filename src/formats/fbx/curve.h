/* One animated number: keys joined by steps, lines or cubic Bézier segments. */
#pragma once

#include "formats/fbx/scene.h"

typedef struct fbx_key {
    double seconds, value;
    tn_easing easing; /* from this key to the next, as is all that follows */
    bool steps_early; /* a step takes the next key's value at once */
    float slopes[2];  /* for each second, at the start and the end */
    float handles[2]; /* their lengths, as shares of the time between the keys */
} fbx_key;

/* In order of time. */
typedef TN_LIST(fbx_key) fbx_curve;

#define FBX_TICKS_A_SECOND 46186158000.0

/* Empty on failure. */
fbx_curve tn_fbx_read_curve(const fbx_scene *scene, tn_arena *arena, const fbx_object *object);

/* It is flat before its first key and after its last. It must not be empty. */
double tn_fbx_curve_at(const fbx_curve *curve, double seconds);
