/* A model's transform, which FBX makes of pivots, offsets and three sets of Euler angles. */
#pragma once

#include "formats/fbx/scene.h"

/* Each is a property that may be animated. */
typedef enum fbx_term {
    FBX_TRANSLATION,
    FBX_ROTATION,
    FBX_SCALING,
    FBX_PRE_ROTATION,
    FBX_POST_ROTATION,
    FBX_ROTATION_OFFSET,
    FBX_ROTATION_PIVOT,
    FBX_SCALING_OFFSET,
    FBX_SCALING_PIVOT,
    FBX_TERM_COUNT
} fbx_term;

extern const char *const tn_fbx_term_names[FBX_TERM_COUNT];

/* How a parent's scale reaches its child. */
typedef enum fbx_inheritance {
    FBX_SCALE_ALONG_OWN_AXES,
    FBX_SCALE_AS_MATRIX,
    FBX_SCALE_IGNORED /* Maya's segment scale compensation */
} fbx_inheritance;

typedef struct fbx_placement {
    tn_dvec3 terms[FBX_TERM_COUNT]; /* in the file's units, and degrees */
    const char *order;              /* in which the angles act, such as "XYZ" */
    fbx_inheritance inheritance;
    double unit_m;
} fbx_placement;

fbx_placement tn_fbx_placement_of(const fbx_scene *scene, const fbx_object *model);

/* The transform in its parent's frame, in metres, as a rigid one and the scale that acts before it.
 * They leave out the shear that an uneven `parent_scale` may call for. */
tn_transform tn_fbx_rigid_part(const fbx_placement *placement);
tn_dvec3 tn_fbx_scale_part(const fbx_placement *placement, tn_dvec3 parent_scale);

bool tn_fbx_needs_shear(const fbx_placement *placement, tn_dvec3 parent_scale);

/* The whole of that transform. */
tn_transform tn_fbx_local(const fbx_placement *placement, tn_dvec3 parent_scale);

/* From a model's geometry, in the file's units, to its frame. Its children do not share this. */
tn_transform tn_fbx_geometric(const fbx_scene *scene, const fbx_object *model);
