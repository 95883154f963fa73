#include "collider/primitive.h"

/* The asset's axes are kept unless others save this share of the box. */
static const double WORTH_TURNING = 0.02;

static tn_collider box_in(const tn_mesh *hull, tn_transform frame) {
    tn_transform to_frame = tn_inverse(&frame);
    tn_box bounds = tn_mesh_bounds(hull, &to_frame);
    frame.origin = tn_transform_point(&frame, tn_box_center(bounds));
    return (tn_collider){TN_COLLIDER_BOX, .frame = frame, tn_scale(tn_box_size(bounds), 0.5),
                         .hull = NULL};
}

double tn_collider_volume(const tn_collider *shape) {
    tn_dvec3 half = shape->half_size;
    double volume = 0;
    switch (shape->kind) {
    case TN_COLLIDER_BOX: return 8 * half.x * half.y * half.z;
    case TN_COLLIDER_SPHERE: return 4 * TN_PI / 3 * half.x * half.x * half.x;
    case TN_COLLIDER_CAPSULE: return TN_PI * half.x * half.x * (2 * half.z - 2 * half.x / 3);
    case TN_COLLIDER_HULL:
        for (uint32_t face = 0; face < shape->hull->face_count; face++)
            volume +=
                tn_dot(tn_face_area_vector(shape->hull, face), tn_face_center(shape->hull, face));
        return volume / 6;
    default: return 0;
    }
}

tn_collider tn_box_round(const tn_mesh *hull) {
    tn_collider best = box_in(hull, TN_IDENTITY);
    double least = tn_collider_volume(&best) * (1 - WORTH_TURNING);
    for (uint32_t c = 0; c < hull->corner_count; c++) {
        tn_dvec3 normal = tn_face_area_vector(hull, c / 3);
        tn_dvec3 side = tn_sub(tn_corner_position(hull, tn_next_corner(hull, c / 3, c)),
                               tn_corner_position(hull, c));
        if (tn_length2(normal) == 0)
            continue;
        tn_collider tried = box_in(hull, tn_frame(tn_d3(0, 0, 0), side, normal));
        if (tn_collider_volume(&tried) < least) {
            least = tn_collider_volume(&tried);
            best = tried;
        }
    }
    return best;
}

static tn_dvec3 farthest_vertex(const tn_mesh *hull, tn_dvec3 from) {
    tn_dvec3 farthest = from;
    for (uint32_t v = 0; v < hull->vertex_count; v++) {
        tn_dvec3 point = tn_widen(hull->positions[v]);
        if (tn_length2(tn_sub(point, from)) > tn_length2(tn_sub(farthest, from)))
            farthest = point;
    }
    return farthest;
}

/* The centre takes ever shorter steps toward the farthest vertex (Badoiu and Clarkson, 2003). */
tn_collider tn_sphere_round(const tn_mesh *hull, const tn_collider *box) {
    tn_dvec3 center = box->frame.origin, best = center;
    double radius = INFINITY;
    for (int step = 0; step < 200; step++) {
        tn_dvec3 reach = tn_sub(farthest_vertex(hull, center), center);
        if (tn_length(reach) < radius) {
            radius = tn_length(reach);
            best = center;
        }
        center = tn_add(center, tn_scale(reach, 1.0 / (100 + 8 * step)));
    }
    return (tn_collider){
        TN_COLLIDER_SPHERE, .frame = tn_translation(best), {radius, radius, radius}, .hull = NULL};
}

tn_collider tn_capsule_round(const tn_mesh *hull, const tn_collider *box) {
    tn_transform frame = box->frame;
    tn_dvec3 half = box->half_size;
    if (half.x > half.z && half.x >= half.y)
        frame = (tn_transform){frame.y, frame.z, frame.x, frame.origin};
    else if (half.y > half.z)
        frame = (tn_transform){frame.z, frame.x, frame.y, frame.origin};
    double radius2 = 0, straight = 0;
    for (uint32_t v = 0; v < hull->vertex_count; v++) {
        tn_dvec3 offset = tn_sub(tn_widen(hull->positions[v]), frame.origin);
        radius2 = fmax(radius2, tn_length2(tn_across(offset, frame.z)));
    }
    for (uint32_t v = 0; v < hull->vertex_count; v++) {
        tn_dvec3 offset = tn_sub(tn_widen(hull->positions[v]), frame.origin);
        double in_cap = sqrt(fmax(radius2 - tn_length2(tn_across(offset, frame.z)), 0));
        straight = fmax(straight, fabs(tn_dot(offset, frame.z)) - in_cap);
    }
    double radius = sqrt(radius2);
    return (tn_collider){
        TN_COLLIDER_CAPSULE, .frame = frame, {radius, radius, straight + radius}, .hull = NULL};
}
