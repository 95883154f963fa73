/* Each piece of an edge or a face is kept as often as the other operand's winding number there
 * says (Smith and Dodgson 2007, "A topologically robust algorithm for Boolean operations on
 * polyhedral shapes using approximate arithmetic"). That is counting, so the result always closes.
 *
 * Faces that were meant to coincide seldom do, once turned and rounded to floats. So the crossings
 * are found with both operands grown for a union, and shrunk otherwise, by a little more than the
 * rounding. The vertices then go back to their true places, and what is left with no size goes. */
#include "geometry/boolean/boolean.h"

#include "base/groups.h"
#include "base/map.h"
#include "geometry/boolean/crossings.h"
#include "geometry/boolean/loops.h"
#include "geometry/boolean/tidy.h"
#include "geometry/resample.h"
#include "mesh/assemble.h"
#include "mesh/triangulate.h"
#include "mesh/weld.h"

#define TOLERANCE_SHARE 0x1p-19
#define UNPINCH_TOLERANCES 4

typedef struct face_edge {
    uint32_t from, to;
} face_edge;

/* The result's vertices are the operands', and then one for each crossing. */
typedef struct combining {
    tn_arena *arena;
    tn_boolean_kind kind;
    const tn_mesh *source; /* both operands, as triangles */
    uint32_t split;        /* the first triangle of the second */
    double tolerance;
    tn_halfedges operands, result;
    tn_crossings crossings;
    bool *is_cut; /* for each triangle */
    TN_LIST(face_edge) edges;
    tn_indices edge_faces;
} combining;

double tn_boolean_tolerance(tn_box bounds) {
    tn_dvec3 far = tn_max(tn_scale(bounds.low, -1), bounds.high);
    return TOLERANCE_SHARE * fmax(far.x, fmax(far.y, far.z));
}

/* How many times the result has the vertex that a side starts at; negative for inside out. */
static int32_t inclusion(const combining *job, uint32_t side) {
    int32_t winding = job->crossings.windings[job->operands.starts.items[side]];
    if (job->kind == TN_UNION)
        return 1 - winding;
    return winding + (job->kind == TN_SUBTRACT && side / 3 < job->split);
}

/* Whether a kept piece of the crossing's side starts there. */
static bool starts_piece(const combining *job, const tn_crossing *crossing) {
    return (crossing->step > 0) != (job->kind == TN_UNION);
}

/* On the operands as they were given, unless the edge lies in the face. */
static tn_dvec3 true_point(const combining *job, const tn_crossing *crossing) {
    tn_dvec3 from = tn_side_point(&job->operands, crossing->side);
    tn_dvec3 along = tn_side_vector(&job->operands, crossing->side);
    tn_dvec3 normal = tn_unit(tn_side_area_vector(&job->operands, 3 * crossing->triangle));
    double rise = tn_dot(along, normal), share = crossing->share;
    if (fabs(rise) > job->tolerance)
        share =
            tn_dot(tn_sub(tn_side_point(&job->operands, 3 * crossing->triangle), from), normal) /
            rise;
    return tn_step(from, along, TN_CLAMP(share, 0, 1));
}

static tn_dvec3 grid_point(const combining *job, uint32_t vertex) {
    const tn_halfedges *operands = &job->operands;
    const tn_dvec3 *points = job->crossings.points;
    if (vertex < operands->vertices.count)
        return points[vertex];
    const tn_crossing *at = &job->crossings.list.items[vertex - operands->vertices.count];
    return tn_lerp(points[operands->starts.items[at->side]],
                   points[tn_side_end(operands, at->side)], at->share);
}

static void add_edge(combining *job, uint32_t face, uint32_t from, uint32_t to) {
    if (!job->is_cut[face])
        return;
    tn_push(job->arena, &job->edges, (face_edge){from, to});
    tn_push(job->arena, &job->edge_faces, face);
}

/* Each pair of triangles that cross does so along one segment, which both get, opposite ways. */
static void add_seams(combining *job) {
    tn_map first_ends = tn_map_new(job->arena, job->crossings.list.count);
    for (uint32_t i = 0; i < job->crossings.list.count; i++) {
        const tn_crossing *crossing = &job->crossings.list.items[i];
        uint32_t vertex = tn_halfedges_add_vertex(&job->result, true_point(job, crossing));
        for (int back = 0; back < 2; back++) {
            uint32_t own = (back ? job->operands.twins[crossing->side] : crossing->side) / 3;
            uint32_t other = crossing->triangle;
            job->is_cut[own] = job->is_cut[other] = true;
            uint32_t *end =
                tn_map_slot(&first_ends, tn_pair_key(TN_MIN(own, other), TN_MAX(own, other)));
            if (*end == TN_NONE) {
                *end = vertex;
                continue;
            }
            bool arrives = starts_piece(job, crossing) != back;
            add_edge(job, arrives ? own : other, *end, vertex);
            add_edge(job, arrives ? other : own, vertex, *end);
        }
    }
}

/* Lists a vertex `count` times among the starts of pieces or, if negative, among their ends. */
static void list_tips(tn_arena *arena, tn_indices tips[2], uint32_t vertex, int32_t count) {
    for (int32_t i = 0; i < count || i < -count; i++)
        tn_push(arena, &tips[count < 0], vertex);
}

/* The kept pieces of each edge that borders a cut face. */
static void add_pieces(combining *job) {
    const tn_halfedges *operands = &job->operands;
    const tn_crossing *crossings = job->crossings.list.items;
    tn_indices tips[2] = {{0}};
    for (uint32_t side = 0, next = 0; side < operands->starts.count; side++) {
        uint32_t twin = operands->twins[side];
        if (twin < side || !(job->is_cut[side / 3] || job->is_cut[twin / 3]))
            continue;
        tips[0].count = tips[1].count = 0;
        list_tips(job->arena, tips, operands->starts.items[side], inclusion(job, side));
        for (; next < job->crossings.list.count && crossings[next].side == side; next++)
            list_tips(job->arena, tips, operands->vertices.count + next,
                      starts_piece(job, &crossings[next]) ? 1 : -1);
        list_tips(job->arena, tips, operands->starts.items[twin], -inclusion(job, twin));
        for (uint32_t i = 0; i < tips[0].count && i < tips[1].count; i++) {
            add_edge(job, side / 3, tips[0].items[i], tips[1].items[i]);
            add_edge(job, twin / 3, tips[1].items[i], tips[0].items[i]);
        }
    }
}

static void add_cut_face(tn_arena *scratch, combining *job, const tn_groups *edges, uint32_t face,
                         uint32_t label) {
    const uint32_t *corners = job->operands.starts.items + 3 * (size_t)face;
    tn_dvec3 origin = grid_point(job, corners[0]);
    tn_dvec3 normal =
        tn_unit(tn_area_vector(origin, grid_point(job, corners[1]), grid_point(job, corners[2])));
    tn_dvec3 x = tn_perpendicular(normal), y = tn_cross(normal, x);
    uint32_t count = tn_group_size(edges, face);
    tn_loop_edge *flat = tn_new(scratch, tn_loop_edge, count);
    for (uint32_t i = 0; i < count; i++) {
        face_edge edge = job->edges.items[tn_group_items(edges, face)[i]];
        tn_dvec3 point = tn_sub(grid_point(job, edge.from), origin);
        flat[i] = (tn_loop_edge){edge.from, edge.to, {tn_dot(point, x), tn_dot(point, y)}};
    }
    tn_indices triples = tn_fill_loops(scratch, flat, count);
    for (const uint32_t *at = triples.items; at < triples.items + triples.count; at += 3)
        tn_halfedges_add_triangle(&job->result, at[0], at[1], at[2], label);
    tn_arena_clear(scratch);
}

static void add_whole_face(combining *job, uint32_t face, uint32_t label) {
    const uint32_t *at = job->operands.starts.items + 3 * (size_t)face;
    int32_t count = inclusion(job, 3 * face);
    for (int32_t i = 0; i < count || i < -count; i++)
        tn_halfedges_add_triangle(&job->result, at[count < 0], at[count > 0], at[2], label);
}

/* Returns the triangles that came of cut faces. */
static tn_indices add_faces(combining *job) {
    uint32_t count = job->source->face_count;
    const uint32_t *labels =
        tn_linear_regions(job->arena, job->source, &job->operands, job->is_cut, job->tolerance / 2);
    tn_groups edges = tn_group_by(job->arena, job->edge_faces.items, job->edge_faces.count, count);
    tn_arena *scratch = tn_arena_child(job->arena);
    tn_indices pieces = {0};
    for (uint32_t face = 0; face < count; face++) {
        uint32_t first = job->result.labels.count;
        if (!job->is_cut[face]) {
            add_whole_face(job, face, labels[face]);
            continue;
        }
        add_cut_face(scratch, job, &edges, face, labels[face]);
        while (first < job->result.labels.count)
            tn_push(job->arena, &pieces, first++);
    }
    return pieces;
}

static void turn_inside_out(tn_mesh *mesh, uint32_t first_face) {
    for (uint32_t face = first_face; face < mesh->face_count; face++)
        tn_face_reverse(mesh, face);
    for (uint32_t c = 3 * first_face; c < mesh->corner_count; c++) {
        if (mesh->normals)
            mesh->normals[c] = tn_scale(mesh->normals[c], -1);
        if (mesh->uvs[0]) /* or the chart would be mirrored */
            mesh->uvs[0][c].y *= -1;
    }
}

/* A difference is an intersection with the second operand inside out. */
static tn_mesh *both_operands(tn_arena *arena, const tn_mesh *a, const tn_mesh *b,
                              tn_boolean_kind kind) {
    tn_mesh *both = tn_mesh_join(arena, (tn_placed_mesh[]){{a, TN_IDENTITY}, {b, TN_IDENTITY}}, 2);
    if (both->corner_count != 3 * both->face_count)
        both = tn_mesh_triangulated(arena, both);
    if (kind == TN_SUBTRACT)
        turn_inside_out(both, tn_triangle_count(a));
    return both;
}

static bool combine(combining *job, tn_error *error) {
    job->tolerance = tn_boolean_tolerance(tn_mesh_bounds(job->source, NULL));
    job->operands = tn_halfedges_of(job->arena, job->source);
    if (!tn_halfedges_link(&job->operands))
        return tn_fail(error, TN_ERROR_INPUT, "an open shape has no inside");
    /* The first moves further, so that its faces win where two coincide. */
    double margin = (job->kind == TN_UNION ? 1 : -1) * job->tolerance / 8;
    if (!tn_find_crossings(job->arena, &job->operands, job->split, (double[]){4 * margin, margin},
                           TN_MAX_CROSSINGS, &job->crossings))
        return tn_fail(error, TN_ERROR_LIMIT, "the shapes cross at more than %d points",
                       TN_MAX_CROSSINGS);
    job->is_cut = tn_new(job->arena, bool, job->source->face_count);
    job->result.arena = job->arena;
    for (uint32_t v = 0; v < job->operands.vertices.count; v++)
        tn_halfedges_add_vertex(&job->result, job->operands.vertices.items[v].point);
    add_seams(job);
    add_pieces(job);
    tn_indices pieces = add_faces(job);
    tn_halfedges_link(&job->result);
    tn_tidy(&job->result, job->source, pieces, job->tolerance);
    return true;
}

tn_mesh *tn_boolean(tn_arena *arena, const tn_mesh *a, const tn_mesh *b, tn_boolean_kind kind,
                    tn_error *error) {
    tn_arena *scratch = tn_arena_child(arena);
    combining job = {.arena = scratch,
                     .kind = kind,
                     .source = both_operands(scratch, a, b, kind),
                     .split = tn_triangle_count(a)};
    tn_mesh *mesh = combine(&job, error) ? tn_resampled_mesh(arena, &job.result, job.source) : NULL;
    tn_arena_free(scratch);
    return mesh;
}

tn_mesh *tn_mesh_unpinched(tn_arena *arena, const tn_mesh *mesh) {
    tn_arena *scratch = tn_arena_child(arena);
    double tolerance = tn_boolean_tolerance(tn_mesh_bounds(mesh, NULL));
    uint32_t count = mesh->vertex_count, *places = tn_new(scratch, uint32_t, count);
    tn_groups together = tn_group_by(scratch, places, count,
                                     tn_weld(scratch, places, mesh->positions, count, tolerance));
    tn_dvec3 *inward = tn_new(scratch, tn_dvec3, count); /* along the edges that leave it */
    for (uint32_t face = 0; together.count < count && face < mesh->face_count; face++)
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++)
            inward[mesh->corner_vertices[c]] =
                tn_add(inward[mesh->corner_vertices[c]],
                       tn_unit(tn_sub(tn_corner_position(mesh, tn_next_corner(mesh, face, c)),
                                      tn_corner_position(mesh, c))));
    tn_mesh *parted = tn_copy(arena, mesh, 1);
    parted->positions = tn_copy(arena, mesh->positions, count);
    for (uint32_t v = 0; v < count; v++)
        if (tn_group_size(&together, places[v]) > 1)
            parted->positions[v] = tn_narrow(tn_step(
                tn_widen(mesh->positions[v]), tn_unit(inward[v]), UNPINCH_TOLERANCES * tolerance));
    tn_arena_free(scratch);
    return parted;
}
