#include "formats/pov/tessellate.h"

#include "formats/import.h"
#include "geometry/boolean/loops.h"
#include "mesh/assemble.h"
#include "mesh/weld.h"

typedef struct corner {
    tn_dvec3 point, normal;
} corner;

/* Triangles that are not yet welded. */
typedef struct soup {
    tn_arena *scratch;
    TN_LIST(tn_vec3) points, normals;
    tn_indices materials;
} soup;

/* One whose corners meet, as at a pole, is dropped. */
static void add_triangle(soup *made, corner a, corner b, corner c, bool hidden) {
    const corner corners[] = {a, b, c};
    for (int k = 0; k < 3; k++)
        if (tn_same(tn_narrow(corners[k].point), tn_narrow(corners[(k + 1) % 3].point)))
            return;
    for (int k = 0; k < 3; k++) {
        tn_push(made->scratch, &made->points, tn_narrow(corners[k].point));
        tn_push(made->scratch, &made->normals, tn_narrow(tn_unit(corners[k].normal)));
    }
    tn_push(made->scratch, &made->materials, hidden ? POV_HIDDEN : TN_NONE);
}

static void add_quad(soup *made, const corner at[4], bool hidden) {
    add_triangle(made, at[0], at[1], at[2], hidden);
    add_triangle(made, at[0], at[2], at[3], hidden);
}

static tn_mesh *finish(tn_arena *arena, const soup *made) {
    uint32_t count = made->points.count;
    tn_mesh *mesh = tn_mesh_new(arena, count, count / 3, count);
    for (uint32_t c = 0; c < count; c++) {
        mesh->positions[c] = made->points.items[c];
        mesh->corner_vertices[c] = c;
    }
    mesh->normals = tn_copy(arena, made->normals.items, count);
    mesh->face_materials = tn_copy(arena, made->materials.items, count / 3);
    tn_import_weld(made->scratch, mesh);
    tn_arena_free(made->scratch);
    return mesh;
}

static tn_dvec3 turned(tn_dvec2 flat, tn_dvec2 way) {
    return tn_d3(flat.x * way.x, flat.y, flat.x * way.y);
}

static tn_dvec2 signed_power(tn_dvec2 v, double power) {
    return tn_d2(v.x == 0 ? 0 : copysign(pow(fabs(v.x), power), v.x),
                 v.y == 0 ? 0 : copysign(pow(fabs(v.y), power), v.y));
}

/* Its level sections are superellipses with the exponent `power`: circles for 1. */
static tn_mesh *revolve(tn_arena *arena, pov_sides profile, int around, double power) {
    soup made = {.scratch = tn_arena_child(arena)};
    tn_dvec2 *ring = tn_new(made.scratch, tn_dvec2, (size_t)around);
    tn_dvec2 *ring_normals = tn_new(made.scratch, tn_dvec2, (size_t)around);
    for (int step = 0; step < around; step++) {
        ring[step] = signed_power(tn_pov_on_circle(step, around), power);
        ring_normals[step] = signed_power(tn_pov_on_circle(step, around), 2 - power);
    }
    for (uint32_t i = 0; i < profile.count; i++) {
        const pov_side *side = &profile.items[i];
        for (int step = 0; step < around; step++) {
            corner at[4];
            for (int k = 0; k < 4; k++) {
                bool end = k == 1 || k == 2;
                int round = (step + k / 2) % around;
                at[k] = (corner){
                    turned(end ? side->to : side->from, ring[round]),
                    turned(end ? side->to_normal : side->from_normal, ring_normals[round])};
            }
            add_quad(&made, at, side->hidden);
        }
    }
    return finish(arena, &made);
}

tn_mesh *tn_pov_revolved(tn_arena *arena, pov_sides profile, int around) {
    return revolve(arena, profile, around, 1);
}

/* Three of the section's points to a triangle, counter-clockwise. Point i starts side i. */
static tn_indices fill(tn_arena *scratch, pov_sides section) {
    uint32_t count = section.count, *labels = tn_new(scratch, uint32_t, 2 * (size_t)count);
    tn_vec3 *ends = tn_new(scratch, tn_vec3, 2 * (size_t)count);
    double reach = 0;
    for (uint32_t i = 0; i < count; i++) {
        const pov_side *side = &section.items[i];
        ends[i] = tn_narrow(tn_d3(side->from.x, side->from.y, 0));
        ends[count + i] = tn_narrow(tn_d3(side->to.x, side->to.y, 0));
        reach = fmax(reach, tn_length(side->from));
    }
    uint32_t points = tn_weld(scratch, labels, ends, 2 * count, 0);
    uint32_t *starters = tn_new(scratch, uint32_t, points);
    int32_t *surplus = tn_new(scratch, int32_t, points);
    TN_LIST(tn_loop_edge) edges = {0};
    for (uint32_t i = 0; i < count; i++) {
        tn_loop_edge edge = {labels[i], labels[count + i],
                             tn_scale(section.items[i].from, 0x1p39 / reach)};
        starters[edge.from] = i;
        surplus[edge.from]++;
        surplus[edge.to]--;
        if (edge.from != edge.to)
            tn_push(scratch, &edges, edge);
    }
    for (uint32_t point = 0; point < points; point++)
        if (surplus[point]) /* rounding has left a gap */
            return (tn_indices){0};
    tn_indices triples = tn_fill_loops(scratch, edges.items, edges.count);
    for (uint32_t i = 0; i < triples.count; i++)
        triples.items[i] = starters[triples.items[i]];
    return triples;
}

tn_mesh *tn_pov_polygon(tn_arena *arena, pov_sides section) {
    soup made = {.scratch = tn_arena_child(arena)};
    tn_indices triples = fill(made.scratch, section);
    for (uint32_t i = 0; i < triples.count; i += 3) {
        corner at[3];
        for (uint32_t k = 0; k < 3; k++) {
            tn_dvec2 point = section.items[triples.items[i + k]].from;
            at[k] = (corner){{point.x, point.y, 0}, {0, 0, 1}};
        }
        add_triangle(&made, at[0], at[1], at[2], false);
    }
    return finish(arena, &made);
}

static tn_dvec3 lifted(const pov_sweep *sweep, tn_dvec2 point, double height) {
    double scale = sweep->conic ? height : 1;
    return tn_d3(point.x * scale, height, point.y * scale);
}

/* Of a sweep that does not pass through its apex. */
static void add_walls(soup *made, pov_sides section, const pov_sweep *sweep) {
    double sign = sweep->conic && sweep->low < 0 ? -1 : 1;
    for (uint32_t i = 0; i < section.count; i++) {
        const pov_side *side = &section.items[i];
        corner at[4];
        for (int k = 0; k < 4; k++) {
            tn_dvec2 point = k < 2 ? side->from : side->to;
            tn_dvec2 normal = tn_scale(k < 2 ? side->from_normal : side->to_normal, sign);
            at[k] = (corner){lifted(sweep, point, k == 1 || k == 2 ? sweep->high : sweep->low),
                             {normal.x, sweep->conic ? -tn_dot(normal, point) : 0, normal.y}};
        }
        add_quad(made, at, false);
    }
}

tn_mesh *tn_pov_swept(tn_arena *arena, pov_sides section, pov_sweep sweep) {
    soup made = {.scratch = tn_arena_child(arena)};
    if (sweep.conic && sweep.low < 0 && sweep.high > 0) {
        add_walls(&made, section, &(pov_sweep){sweep.low, 0, .conic = true});
        add_walls(&made, section, &(pov_sweep){0, sweep.high, .conic = true});
    } else {
        add_walls(&made, section, &sweep);
    }
    tn_indices triples = fill(made.scratch, section);
    for (uint32_t i = 0; i < triples.count; i += 3) {
        corner low[3], high[3];
        for (uint32_t k = 0; k < 3; k++) {
            tn_dvec2 point = section.items[triples.items[i + k]].from;
            low[k] = (corner){lifted(&sweep, point, sweep.low), {0, -1, 0}};
            high[k] = (corner){lifted(&sweep, point, sweep.high), {0, 1, 0}};
        }
        add_triangle(&made, low[0], low[1], low[2], sweep.open);
        add_triangle(&made, high[0], high[2], high[1], sweep.open);
    }
    return finish(arena, &made);
}

static pov_sides square(tn_arena *arena) {
    const tn_dvec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    return tn_pov_spline(arena, POV_LINEAR, corners, 4, true);
}

/* Barr 1981, "Superquadrics and angle-preserving transformations". */
static tn_mesh *superellipsoid(tn_arena *arena, double east_west, double north_south, int around) {
    pov_sides profile = {0};
    for (int step = -around / 4; step < around / 4; step++) {
        tn_dvec2 from = tn_pov_on_circle(step, around), to = tn_pov_on_circle(step + 1, around);
        tn_pov_add_side(arena, &profile,
                        (pov_side){signed_power(from, north_south), signed_power(to, north_south),
                                   signed_power(from, 2 - north_south),
                                   signed_power(to, 2 - north_south), false});
    }
    return revolve(arena, profile, around, east_west);
}

/* Within half a turn of `near`, which is also the answer at a pole. */
static double longitude(tn_dvec3 point, double near) {
    if (point.x == 0 && point.z == 0)
        return near;
    return near + remainder(atan2(point.z, point.x) / TN_TAU - near, 1);
}

static tn_mesh *sphere(tn_arena *arena, int around) {
    tn_mesh *mesh = superellipsoid(arena, 1, 1, around);
    mesh->uvs[0] = tn_new(arena, tn_vec2, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        tn_dvec3 point = tn_corner_position(mesh, c);
        double u = longitude(point, longitude(tn_face_center(mesh, c / 3), 0.5));
        mesh->uvs[0][c] = tn_narrow2(tn_d2(u, acos(point.y) / TN_PI));
    }
    return mesh;
}

/* A tube wider than its hole stops at the axis. */
static tn_mesh *torus(tn_arena *arena, double minor, int around) {
    tn_dvec2 center = {1 - minor, 0};
    pov_sides profile = {0};
    for (int step = 0; step < around / 2; step++) {
        tn_dvec2 normals[2], ends[2];
        for (int k = 0; k < 2; k++) {
            normals[k] = tn_pov_on_circle(step + k, around / 2);
            ends[k] = tn_step(center, normals[k], minor);
            if (ends[k].x < 0)
                ends[k] = tn_d2(0, copysign(sqrt(minor * minor - center.x * center.x), ends[k].y));
        }
        tn_pov_add_side(arena, &profile,
                        (pov_side){ends[0], ends[1], normals[0], normals[1], false});
    }
    return tn_pov_revolved(arena, profile, around);
}

static tn_mesh *cone(tn_arena *arena, double top, bool open, int around) {
    pov_sides profile = {0};
    tn_pov_add_line(arena, &profile, tn_d2(0, 0), tn_d2(1, 0), open);
    tn_pov_add_line(arena, &profile, tn_d2(1, 0), tn_d2(top, 1), false);
    tn_pov_add_line(arena, &profile, tn_d2(top, 1), tn_d2(0, 1), open);
    return tn_pov_revolved(arena, profile, around);
}

static tn_mesh *disc(tn_arena *arena, double hole, int around) {
    pov_sides profile = {0};
    tn_pov_add_line(arena, &profile, tn_d2(1, 0), tn_d2(hole, 0), false);
    return tn_pov_revolved(arena, profile, around);
}

tn_mesh *tn_pov_standard(tn_arena *arena, pov_standard standard, int around) {
    switch (standard.shape) {
    case POV_CUBE: return tn_pov_swept(arena, square(arena), (pov_sweep){.low = -1, .high = 1});
    case POV_SQUARE: return tn_pov_polygon(arena, square(arena));
    case POV_SPHERE: return sphere(arena, around);
    case POV_TORUS: return torus(arena, standard.a, around);
    case POV_RING: return disc(arena, standard.a, around);
    case POV_SUPERELLIPSOID: return superellipsoid(arena, standard.a, standard.b, around);
    default: return cone(arena, standard.a, standard.shape == POV_OPEN_CONE, around);
    }
}

tn_mesh *tn_pov_drawn_faces(tn_arena *arena, const tn_mesh *triangles) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_indices faces = {0};
    for (uint32_t face = 0; face < triangles->face_count; face++) {
        const uint32_t *at = triangles->corner_vertices + 3 * (size_t)face;
        uint32_t material = tn_face_value(triangles->face_materials, face);
        if (material != POV_HIDDEN && material != POV_BEYOND && at[0] != at[1] && at[1] != at[2] &&
            at[2] != at[0])
            tn_push(scratch, &faces, face);
    }
    tn_mesh *drawn = tn_mesh_select(arena, triangles, faces.items, faces.count);
    tn_arena_free(scratch);
    return drawn;
}
