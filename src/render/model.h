/* The ray tracing scene of placed meshes, and the surface at a hit. */
#pragma once

#include "asset/sampling.h"
#include "spatial/rays.h"

/* Rays and surfaces are measured from `center`, so that floats hold them well. */
typedef struct tn_model {
    const tn_sampler *sampler;
    TN_LIST(tn_placed_mesh) pieces;
    const tn_scene *scene;
    tn_dvec3 center;   /* in the asset's frame */
    tn_box bounds;     /* of what shows, down to the floor */
    bool buried;       /* some of it lies under the floor */
    bool see_through;  /* some material is masked, blended or glass */
    bool faces_inward; /* some shell does, so that culling changes its shadows */
} tn_model;

struct tn_drawable {
    const tn_asset *asset;
    tn_model model; /* LOD0 */
};

/* One LOD level. `like` lends its sampler, centre and floor, and may be NULL. */
tn_model tn_model_of(tn_arena *arena, const tn_asset *asset, uint32_t level, const tn_model *like);

/* A mesh in the asset's frame, for rays only. */
tn_model tn_model_beside(tn_arena *arena, const tn_mesh *mesh, const tn_model *like);

bool tn_is_buried(const tn_model *model, double z);

/* The points that stand for a corner when the floor cuts its face: itself unless it is buried, and
 * where its edge to the next goes through the floor. Returns how many. */
uint32_t tn_shown_corner(const tn_model *model, const tn_placed_mesh *piece, uint32_t face,
                         uint32_t corner, tn_dvec3 points[2]);

/* Where a ray met a model. */
typedef struct tn_landing {
    tn_mesh_point point;
    const tn_transform *placement;
    tn_vec3 corners[3], position;
    tn_vec3 face_normal; /* out of the front */
    float distance;
} tn_landing;

tn_landing tn_landing_of(const tn_model *model, const tn_hit *hit);

/* The distance from a landing to the edge that faces one corner of its triangle, as it appears
 * along the unit vector `sight`. */
float tn_edge_distance(const tn_landing *landing, int corner, tn_vec3 sight);

/* An engine culls the back of a one-sided face: from the camera, and from each lamp. */
typedef enum tn_ray_kind {
    TN_RAY_CAMERA,
    TN_RAY_BOUNCE,
    TN_RAY_SHADOW
} tn_ray_kind;

/* Finds the first surface that stops a ray: one whose alpha is above `chance`, and that is not
 * culled. Glass stops every camera ray, but few others. */
bool tn_model_cast(const tn_model *model, tn_ray ray, float chance, tn_ray_kind kind,
                   tn_landing *landing);

/* The rest of a ray, past where it landed. */
tn_ray tn_ray_beyond(tn_ray ray, const tn_landing *landing);

bool tn_model_blocks(const tn_model *model, const tn_ray *ray, float chance);
