/* How to draw a still. */
#pragma once

#include "base/vec.h"
#include "options/option.h"

#define TN_VIEW_NAMES "beauty|clay|wire|checker|lods|collider|top|sheet|atlas"

typedef enum tn_view {
    TN_VIEW_BEAUTY,
    TN_VIEW_CLAY,
    TN_VIEW_WIRE,
    TN_VIEW_CHECKER,
    TN_VIEW_LODS,
    TN_VIEW_COLLIDER,
    TN_VIEW_TOP,
    TN_VIEW_SHEET,
    TN_VIEW_ATLAS /* drawn as `beauty`; the caller stands the display beside the prop */
} tn_view;

typedef enum tn_lighting {
    TN_LIGHTING_STUDIO,
    TN_LIGHTING_PLAIN /* one white sun without shadows, to compare with other viewers */
} tn_lighting;

typedef enum tn_floor {
    TN_FLOOR_AUTO, /* at the ground level that the caller works out */
    TN_FLOOR_LOWEST,
    TN_FLOOR_GIVEN
} tn_floor;

/* Points are in the asset's frame. Without a position, the camera frames the prop itself. */
typedef struct tn_camera_options {
    bool has_position, has_target;
    tn_dvec3 position, target;
    double azimuth_degrees; /* counter-clockwise from the front, which looks along +y */
    double elevation_degrees;
    double lens_mm; /* on a sensor whose longer side is 36 mm */
    double zoom;
} tn_camera_options;

typedef struct tn_still_options {
    uint32_t width, height, samples;
    tn_view view;
    tn_lighting lighting;
    tn_floor floor;
    double floor_z; /* if it is given; in the asset's frame */
    tn_camera_options camera;
} tn_still_options;

tn_still_options tn_still_defaults(void);

/* Sets a tn_still_options. A later option wins: `orbit` undoes `camera`. */
extern const tn_option tn_still_option_table[];
