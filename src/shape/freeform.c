#include "shape/freeform.h"

#include "geometry/unwrap/flatten.h"
#include "geometry/weighted_normals.h"
#include "mesh/attribute.h"
#include "mesh/normals.h"
#include "mesh/repair.h"
#include "mesh/topology.h"
#include "mesh/triangulate.h"
#include "shape/builder.h"

#define USUAL_GAP_SHARE (4.0 / 512) /* between islands, as if it had a quarter of an atlas */
#define WALL_SMOOTH_RADIANS (40 * TN_DEGREE)
#define LONGEST_MITRE 3.0

void tn_unwrap_shape_mesh(tn_arena *arena, tn_mesh *mesh) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_flatten_options options = {tn_mesh_area(mesh), USUAL_GAP_SHARE, mesh->uvs[0]};
    tn_sheet sheet = tn_flatten(scratch, mesh, &options);
    tn_set_charts(arena, mesh, tn_copy(arena, sheet.charts, mesh->face_count));
    mesh->uvs[0] = tn_copy(arena, sheet.uvs, mesh->corner_count);
    tn_arena_free(scratch);
}

tn_mesh *tn_lay_grain(tn_arena *arena, tn_mesh *mesh, const void *to_grain) {
    mesh->grain = tn_new(arena, tn_vec3, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        mesh->grain[c] = tn_narrow(tn_transform_point(to_grain, tn_corner_position(mesh, c)));
    return mesh;
}

tn_transform tn_lengthwise_frame(const tn_mesh *mesh) {
    tn_box bounds = tn_mesh_bounds(mesh, NULL);
    tn_dvec3 size = tn_box_size(bounds);
    const tn_dvec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int x = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return (tn_transform){axes[x], axes[(x + 1) % 3], axes[(x + 2) % 3], tn_box_center(bounds)};
}

static bool has_ngons(const tn_mesh *mesh) {
    for (uint32_t face = 0; face < mesh->face_count; face++)
        if (tn_face_size(mesh, face) > 4)
            return true;
    return false;
}

tn_shape tn_freeform_shape(tn_arena *arena, tn_mesh *mesh, double smooth_radians) {
    tn_transform frame = tn_lengthwise_frame(mesh), to_grain = tn_inverse(&frame);
    mesh->normals = tn_smooth_normals(arena, mesh, smooth_radians);
    tn_favour_flat_faces(arena, mesh);
    mesh = has_ngons(mesh) ? tn_mesh_triangulated(arena, mesh) : mesh;
    mesh = mesh->grain ? mesh : tn_lay_grain(arena, mesh, &to_grain);
    tn_unwrap_shape_mesh(arena, mesh);
    return (tn_shape){
        mesh, {.frame = frame, .high_frame = TN_IDENTITY}, .edge_radius = TN_EDGE_RADIUS_M};
}

bool tn_polygon_shape(tn_arena *arena, const tn_mesh *polygons, double smooth_radians,
                      bool may_be_open, tn_shape *shape, tn_error *error) {
    tn_mesh *mesh = tn_mesh_repaired(arena, polygons, 0, &(tn_repairs){0});
    if (mesh->face_count == 0)
        return tn_fail(error, TN_ERROR_INPUT, "none of its faces has any area");
    uint32_t open = may_be_open ? TN_NONE : tn_unsealed_corner(arena, mesh);
    if (open != TN_NONE) {
        tn_dvec3 at = tn_corner_position(mesh, open);
        return tn_fail(error, TN_ERROR_INPUT,
                       "it is not closed: the edge at (%g, %g, %g) does not join exactly two "
                       "faces; `open = true` takes it as a sheet",
                       at.x, at.y, at.z);
    }
    *shape = tn_freeform_shape(arena, mesh, smooth_radians);
    shape->open = may_be_open && tn_unsealed_corner(arena, mesh) != TN_NONE;
    return true;
}

tn_shape tn_sheet_shape(tn_arena *arena, tn_dvec2 size, uint32_t segments) {
    tn_builder builder = {.arena = arena};
    tn_corner quad[4] = {0};
    for (uint32_t row = 0; row <= segments; row++) {
        quad[0] = quad[3];
        quad[1] = quad[2];
        for (int k = 2; k < 4; k++) {
            tn_dvec2 share = {2.5 - k, (double)row / segments}, at = tn_mul(share, size);
            quad[k] = (tn_corner){
                tn_add_vertex(&builder, tn_d3(at.x, 0, at.y)), at, {share.y, share.x, 0}};
        }
        if (row > 0)
            tn_add_face(&builder, quad, 4);
    }
    return (tn_shape){tn_builder_mesh(&builder, TN_PI),
                      .member = {.frame = TN_IDENTITY, .high_frame = TN_IDENTITY}, .open = true};
}

/* For each vertex, the move that takes the faces round it out by about 1. */
static tn_dvec3 *mitres_of(tn_arena *arena, const tn_mesh *mesh) {
    const tn_vec3 *smooth = tn_smooth_normals(arena, mesh, TN_PI);
    tn_dvec3 *mitres = tn_new(arena, tn_dvec3, mesh->vertex_count);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        tn_dvec3 normal = tn_unit(tn_face_area_vector(mesh, face));
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
            tn_dvec3 way = tn_widen(smooth[c]), *mitre = &mitres[mesh->corner_vertices[c]];
            way = tn_scale(way, 1 / fmax(tn_dot(way, normal), 1 / LONGEST_MITRE));
            *mitre = tn_length2(way) > tn_length2(*mitre) ? way : *mitre;
        }
    }
    return mitres;
}

/* The front, the back, and a quad on each open side, which `rim` lists. */
static tn_mesh *wall_of(tn_arena *arena, const tn_mesh *sheet, const tn_edges *edges,
                        tn_indices rim) {
    uint32_t count = sheet->vertex_count, faces = sheet->face_count, corners = sheet->corner_count;
    tn_mesh *wall =
        tn_mesh_new(arena, 2 * count, 2 * faces + rim.count, 2 * corners + 4 * rim.count);
    for (uint32_t face = 0; face < wall->face_count; face++)
        wall->face_starts[face + 1] =
            wall->face_starts[face] + (face < 2 * faces ? tn_face_size(sheet, face % faces) : 4);
    for (uint32_t c = 0; c < corners; c++) {
        wall->corner_vertices[c] = sheet->corner_vertices[c];
        wall->corner_vertices[corners + c] = count + sheet->corner_vertices[c];
    }
    for (uint32_t face = faces; face < 2 * faces; face++)
        tn_face_reverse(wall, face);
    for (uint32_t i = 0; i < rim.count; i++) {
        uint32_t side = rim.items[i], from = sheet->corner_vertices[side];
        uint32_t to =
            sheet->corner_vertices[tn_next_corner(sheet, edges->corner_faces[side], side)];
        memcpy(wall->corner_vertices + 2 * corners + 4 * i,
               (uint32_t[]){to, from, count + from, count + to}, 4 * sizeof from);
    }
    return wall;
}

bool tn_thicken_shape(tn_arena *arena, tn_shape *shape, double thickness, tn_error *error) {
    const tn_mesh *sheet = shape->mesh;
    tn_edges edges = tn_find_edges(arena, sheet);
    tn_indices rim = {0};
    for (uint32_t c = 0; c < sheet->corner_count; c++)
        if (tn_opposite_side(&edges, c) == TN_NONE)
            tn_push(arena, &rim, c);
    tn_mesh *wall = wall_of(arena, sheet, &edges, rim);
    const tn_dvec3 *mitres = mitres_of(arena, sheet);
    for (uint32_t v = 0; v < wall->vertex_count; v++) {
        uint32_t own = v % sheet->vertex_count;
        wall->positions[v] = tn_narrow(tn_step(tn_widen(sheet->positions[own]), mitres[own],
                                               v == own ? thickness / 2 : -thickness / 2));
    }
    if (tn_unsealed_corner(arena, wall) != TN_NONE)
        return tn_fail(error, TN_ERROR_INPUT,
                       "the sheet branches, or touches itself at a corner, so it has no two sides");
    tn_member before = shape->member;
    *shape = tn_freeform_shape(arena, wall, WALL_SMOOTH_RADIANS);
    tn_add_decals(arena, &shape->member, before.decals, before.decal_count);
    return true;
}
