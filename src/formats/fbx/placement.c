/* The order of the terms is that of "Computing transformation matrices" in the FBX SDK's guide. */
#include "formats/fbx/placement.h"

const char *const tn_fbx_term_names[FBX_TERM_COUNT] = {
    "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation", "PostRotation",
    "RotationOffset",  "RotationPivot", "ScalingOffset", "ScalingPivot"};

static const tn_dvec3 ZERO = {0, 0, 0}, ONES = {1, 1, 1};

fbx_placement tn_fbx_placement_of(const fbx_scene *scene, const fbx_object *model) {
    static const char *const orders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX", "XYZ"};
    double order = tn_fbx_number(model, "RotationOrder", 0),
           inheritance = tn_fbx_number(model, "InheritType", 1);
    fbx_placement placement = {.order = orders[order > 0 && order < 6 ? (int)order : 0],
                               .inheritance = inheritance == 0   ? FBX_SCALE_ALONG_OWN_AXES
                                              : inheritance == 2 ? FBX_SCALE_IGNORED
                                                                 : FBX_SCALE_AS_MATRIX,
                               .unit_m = scene->unit_m};
    for (int term = 0; term < FBX_TERM_COUNT; term++)
        placement.terms[term] =
            tn_fbx_vector(model, tn_fbx_term_names[term], term == FBX_SCALING ? ONES : ZERO);
    if (tn_fbx_number(model, "RotationActive", 1) == 0 ||
        tn_fbx_number(model, "RotationSpaceForLimitOnly", 0) != 0) {
        placement.order = orders[0];
        placement.terms[FBX_PRE_ROTATION] = placement.terms[FBX_POST_ROTATION] = ZERO;
    }
    return placement;
}

static tn_transform from_euler(tn_dvec3 degrees, const char *order) {
    static const tn_dvec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    tn_transform turn = TN_IDENTITY;
    for (; *order; order++) {
        tn_transform next =
            tn_rotation(axes[*order - 'X'], tn_axis(degrees, *order - 'X') * TN_DEGREE);
        turn = tn_compose(&next, &turn);
    }
    return turn;
}

tn_transform tn_fbx_rigid_part(const fbx_placement *placement) {
    const tn_dvec3 *terms = placement->terms;
    tn_transform pre = from_euler(terms[FBX_PRE_ROTATION], "XYZ");
    tn_transform own = from_euler(terms[FBX_ROTATION], placement->order);
    tn_transform undone_post = from_euler(tn_scale(terms[FBX_POST_ROTATION], -1), "ZYX");
    tn_transform turn = tn_compose(&own, &undone_post);
    turn = tn_compose(&pre, &turn);
    tn_dvec3 scaled = tn_add(terms[FBX_SCALING_OFFSET],
                             tn_mul(terms[FBX_SCALING_PIVOT], tn_sub(ONES, terms[FBX_SCALING])));
    tn_dvec3 turned = tn_add(terms[FBX_ROTATION_PIVOT],
                             tn_transform_vector(&turn, tn_sub(scaled, terms[FBX_ROTATION_PIVOT])));
    turn.origin =
        tn_scale(tn_add(tn_add(terms[FBX_TRANSLATION], terms[FBX_ROTATION_OFFSET]), turned),
                 placement->unit_m);
    return turn;
}

/* Nothing brings back an axis that the parent flattened. */
static tn_dvec3 undoing(tn_dvec3 scale) {
    return tn_d3(scale.x != 0 ? 1 / scale.x : 1, scale.y != 0 ? 1 / scale.y : 1,
                 scale.z != 0 ? 1 / scale.z : 1);
}

tn_dvec3 tn_fbx_scale_part(const fbx_placement *placement, tn_dvec3 parent_scale) {
    tn_dvec3 own = placement->terms[FBX_SCALING];
    return placement->inheritance == FBX_SCALE_IGNORED ? tn_mul(own, undoing(parent_scale)) : own;
}

bool tn_fbx_needs_shear(const fbx_placement *placement, tn_dvec3 parent_scale) {
    double unevenness =
        fabs(parent_scale.x - parent_scale.y) + fabs(parent_scale.x - parent_scale.z);
    return placement->inheritance != FBX_SCALE_AS_MATRIX &&
           unevenness > 1e-5 * fabs(parent_scale.x);
}

tn_transform tn_fbx_local(const fbx_placement *placement, tn_dvec3 parent_scale) {
    tn_transform rigid = tn_fbx_rigid_part(placement);
    tn_transform scaling = tn_scaling(tn_fbx_scale_part(placement, parent_scale));
    if (!tn_fbx_needs_shear(placement, parent_scale))
        return tn_compose(&rigid, &scaling);
    tn_transform undo = tn_scaling(undoing(parent_scale));
    scaling = tn_scaling(tn_mul(placement->terms[FBX_SCALING],
                                placement->inheritance == FBX_SCALE_IGNORED ? ONES : parent_scale));
    tn_transform local = tn_compose(&rigid, &scaling);
    local = tn_compose(&undo, &local);
    local.origin = rigid.origin;
    return local;
}

tn_transform tn_fbx_geometric(const fbx_scene *scene, const fbx_object *model) {
    tn_transform turn = from_euler(tn_fbx_vector(model, "GeometricRotation", ZERO), "XYZ");
    tn_transform scaling =
        tn_scaling(tn_scale(tn_fbx_vector(model, "GeometricScaling", ONES), scene->unit_m));
    turn.origin = tn_scale(tn_fbx_vector(model, "GeometricTranslation", ZERO), scene->unit_m);
    return tn_compose(&turn, &scaling);
}
