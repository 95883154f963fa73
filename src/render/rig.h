/* The light rig. All lights are far away, so one rig suits a prop of any size. */
#pragma once

#include "render/camera.h"
#include "spatial/hemisphere.h"

enum {
    TN_MAX_LAMPS = 4
};

/* A disc of even light. */
typedef struct tn_lamp {
    tn_vec3 toward;     /* unit */
    float spread;       /* 1 less the cosine of its angular radius */
    tn_vec3 irradiance; /* on a surface that faces it */
} tn_lamp;

typedef struct tn_rig {
    tn_lamp lamps[TN_MAX_LAMPS]; /* the first is the key */
    uint32_t lamp_count;
    tn_vec3 zenith, horizon, nadir; /* the sky's radiance */
    uint32_t bounces; /* with none, lamps also cast no shadows, as in a plain rasteriser */
    bool staged;      /* a floor under the prop, a backdrop, and highlights that roll off */
} tn_rig;

/* The lamps turn with the camera. */
tn_rig tn_rig_for(tn_lighting lighting, const tn_camera *camera);

/* `disc` is a point of the unit disc. */
static inline tn_vec3 tn_lamp_direction(const tn_lamp *lamp, tn_vec2 disc) {
    float drop = tn_length2(disc) * lamp->spread, scale = sqrtf(lamp->spread * (2 - drop));
    return tn_about(lamp->toward, tn_v3(disc.x * scale, disc.y * scale, 1 - drop));
}

static inline float tn_lamp_density(const tn_lamp *lamp) {
    return 1 / ((float)TN_TAU * lamp->spread);
}

static inline tn_vec3 tn_sky(const tn_rig *rig, tn_vec3 way) {
    return tn_lerp(rig->horizon, way.z > 0 ? rig->zenith : rig->nadir, fabsf(way.z));
}
