/* Where a picture is taken from. Points are in a model's frame. */
#pragma once

#include "render/model.h"
#include "render/options.h"

typedef struct tn_camera {
    tn_dvec3 position, right, up, forward;
    uint32_t width, height;
    double pixel;  /* its width at a depth of 1; for a parallel camera, at any depth */
    bool parallel; /* orthographic */
} tn_camera;

/* Where the options leave it free, the model is centred and fills most of the frame. */
tn_camera tn_camera_for(tn_arena *arena, const tn_model *model, const tn_camera_options *options,
                        uint32_t width, uint32_t height);

/* Straight down, without perspective. */
tn_camera tn_camera_above(const tn_model *model, const tn_camera_options *options, uint32_t width,
                          uint32_t height);

/* Shows a ball round a point, from a side on which little stands in the way. A surface with the
 * unit `normal`, which may be zero, is not seen edge on. */
tn_camera tn_camera_close(const tn_model *model, tn_dvec3 point, double radius, tn_dvec3 normal,
                          uint32_t width, uint32_t height);

/* The same, but from outside the prop, where there is light. */
tn_camera tn_camera_on_detail(const tn_model *model, tn_dvec3 point, double radius, uint32_t width,
                              uint32_t height);

/* Through a point of the picture, in pixels from its top left. The direction has unit length. */
tn_ray tn_camera_ray(const tn_camera *camera, double x, double y);

/* A pixel's width at this distance. */
static inline float tn_pixel_width(const tn_camera *camera, float distance) {
    return (float)camera->pixel * (camera->parallel ? 1 : distance);
}
