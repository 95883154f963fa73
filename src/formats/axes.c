#include "formats/axes.h"
#include "asset/edit.h"

static tn_dvec3 turned(tn_dvec3 v, double y_sign, double z_sign) {
    return tn_d3(v.x, 0 + y_sign * v.z, 0 + z_sign * v.y);
}

static tn_transform conjugated(const tn_transform *t, double y_sign, double z_sign) {
    return (tn_transform){
        turned(t->x, y_sign, z_sign), turned(tn_scale(t->z, y_sign), y_sign, z_sign),
        turned(tn_scale(t->y, z_sign), y_sign, z_sign), turned(t->origin, y_sign, z_sign)};
}

tn_transform tn_placement_in(tn_axes axes, const tn_transform *placement) {
    return axes == TN_Z_UP ? *placement : conjugated(placement, 1, axes == TN_Y_UP ? -1 : 1);
}

tn_transform tn_placement_from_y_up(const tn_transform *placement) {
    return conjugated(placement, -1, 1);
}

static void turn_vectors(tn_vec3 *vectors, uint32_t count, float y_sign) {
    for (uint32_t i = 0; vectors && i < count; i++)
        vectors[i] = tn_v3(vectors[i].x, 0 + y_sign * vectors[i].z, vectors[i].y);
}

static void turn_mesh(tn_mesh *mesh, float y_sign) {
    turn_vectors(mesh->positions, mesh->vertex_count, y_sign);
    turn_vectors(mesh->normals, mesh->corner_count, y_sign);
    for (uint32_t c = 0; mesh->tangents && c < mesh->corner_count; c++) {
        tn_vec4 old = mesh->tangents[c];
        mesh->tangents[c] = tn_v4(old.x, 0 + y_sign * old.z, old.y, -y_sign * old.w);
    }
    for (uint32_t face = 0; y_sign > 0 && face < mesh->face_count; face++)
        tn_face_reverse(mesh, face);
    if (mesh->strokes)
        turn_mesh(mesh->strokes, y_sign);
}

void tn_turn_asset(tn_asset *asset, tn_axes axes) {
    if (axes == TN_Z_UP)
        return;
    float y_sign = axes == TN_Y_UP ? -1 : 1;
    for (uint32_t i = 0; i < asset->parts.count; i++)
        turn_mesh(asset->parts.items[i].mesh, y_sign);
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        asset->nodes.items[i].local = conjugated(&asset->nodes.items[i].local, y_sign, 1);
    asset->origin = turned(asset->origin, y_sign, 1);
}

void tn_turn_from_file_axes(tn_import *import) {
    tn_asset *asset = import->asset;
    tn_axes axes = asset->rigged ? TN_Y_UP : asset->file_axes;
    tn_turn_asset(asset, axes);
    if (axes == asset->file_axes)
        return;
    tn_transform wanted = tn_axes_to_asset(asset->file_axes), done = tn_axes_to_asset(axes);
    done = tn_inverse(&done);
    tn_asset_add_root(asset, tn_compose(&wanted, &done));
    tn_push(import->scratch, &import->roles, (tn_role){0});
    for (uint32_t i = import->roles.count - 1; i > 0; i--) {
        import->roles.items[i] = import->roles.items[i - 1];
        import->roles.items[i].lod_of++;
    }
    import->roles.items[0] = (tn_role){0};
}
