#include "shape/dense.h"

#include "geometry/boolean/boolean.h"
#include "geometry/halfedge.h"
#include "geometry/simplify/extract.h"
#include "geometry/simplify/rough.h"
#include "geometry/simplify/simplify.h"
#include "geometry/subdivide.h"
#include "mesh/attribute.h"
#include "mesh/normals.h"
#include "mesh/topology.h"
#include "shape/freeform.h"
#include "shape/rework.h"
#include "spatial/surface.h"

#define GAME_SMOOTH_RADIANS (65 * TN_DEGREE)
#define DENSE_SMOOTH_RADIANS (35 * TN_DEGREE)

enum {
    ROUGH_FACTOR = 4, /* the quick decimator stops at this many times the triangles wanted */
    REACH_SAMPLES = 8192
};

typedef struct dense_source {
    const tn_mesh *mesh;
    double reach_m;
} dense_source;

/* Cut apart wherever decimation has pinched it. NULL if it is open, or nothing is left. */
static tn_mesh *mended(tn_arena *scratch, const tn_mesh *triangles) {
    tn_halfedges linked = tn_halfedges_of(scratch, triangles);
    return triangles->face_count && tn_halfedges_link(&linked)
               ? tn_mesh_unpinched(scratch, tn_halfedges_mesh(scratch, &linked))
               : NULL;
}

static tn_mesh *decimated(tn_arena *scratch, const tn_mesh *dense, uint32_t triangles) {
    tn_mesh *bare = tn_copy(scratch, (tn_mesh[]){tn_bare_mesh(dense)}, 1);
    if (tn_triangle_count(bare) <= triangles)
        return bare;
    if (bare->corner_count != 3 * bare->face_count)
        bare = tn_mesh_triangulated(scratch, bare);
    tn_asset *asset = tn_asset_new(scratch, "");
    tn_asset_add_mesh(asset, "",
                      tn_roughly_decimated(scratch, bare, (size_t)ROUGH_FACTOR * triangles));
    tn_draft *draft = tn_draft_new(scratch, asset, &(tn_draft_options){.hidden_weight = 1});
    tn_simplify(tn_simplifier_new(draft), triangles, true);
    tn_mesh *game = tn_extract_asset(scratch, draft, asset)->parts.items[0].mesh;
    tn_mesh *closed = mended(scratch, game);
    return closed ? closed : game;
}

static double gap_between(tn_arena *scratch, const tn_mesh *game, const tn_mesh *dense) {
    tn_surface surface = tn_surface_of(scratch, game);
    double most = 1e-3 * tn_box_diagonal(surface.bounds);
    for (uint32_t v = 0; v < dense->vertex_count; v += dense->vertex_count / REACH_SAMPLES + 1)
        most = fmax(most,
                    tn_surface_nearest(&surface, tn_widen(dense->positions[v]), INFINITY).distance);
    return most;
}

/* Corners share a vertex where they have one normal. It takes its grain from the game mesh. */
static tn_high_mesh dense_high(tn_arena *arena, const void *shape, double detail_m) {
    (void)detail_m;
    const dense_source *source = shape;
    const tn_mesh *mesh = source->mesh;
    TN_LIST(tn_vec3) positions = {0}, normals = {0};
    uint32_t *newest = tn_new_unset(arena, mesh->vertex_count);
    tn_triangles triangles = tn_triangulate(arena, mesh);
    for (uint32_t *at = triangles.corners; at < triangles.corners + 3 * (size_t)triangles.count;
         at++) {
        uint32_t vertex = mesh->corner_vertices[*at];
        if (newest[vertex] == TN_NONE ||
            !tn_same(normals.items[newest[vertex]], mesh->normals[*at])) {
            newest[vertex] = normals.count;
            tn_push(arena, &positions, mesh->positions[vertex]);
            tn_push(arena, &normals, mesh->normals[*at]);
        }
        *at = newest[vertex];
    }
    tn_push(arena, &positions, tn_v3(0, 0, 0)); /* the spare */
    return (tn_high_mesh){normals.count,
                          triangles.count,
                          positions.items,
                          normals.items,
                          .triangles = triangles.corners,
                          .reach_m = source->reach_m};
}

tn_shape tn_dense_shape(tn_arena *arena, const tn_mesh *dense, uint32_t triangles) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_mesh bare = tn_bare_mesh(decimated(scratch, dense, triangles));
    tn_shape shape = tn_freeform_shape(arena, tn_mesh_copy(arena, &bare), GAME_SMOOTH_RADIANS);
    dense_source source = {dense, gap_between(scratch, shape.mesh, dense)};
    shape.member.make_high = dense_high;
    shape.member.shape = tn_copy(arena, &source, 1);
    shape.edge_radius = 0;
    shape.may_pinch = true;
    tn_arena_free(scratch);
    return shape;
}

/* Returns whether any edge lies on the segment. */
static bool crease_segment(const tn_mesh *mesh, const tn_edges *edges, const tn_dvec3 ends[2],
                           float value, float *sharpness) {
    double near = 1e-3 * tn_distance(ends[0], ends[1]);
    bool found = false;
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        tn_dvec3 a = tn_corner_position(mesh, c);
        tn_dvec3 b = tn_corner_position(mesh, tn_next_corner(mesh, edges->corner_faces[c], c));
        if (tn_distance(tn_nearest_on_segment(ends[0], ends[1], a), a) < near &&
            tn_distance(tn_nearest_on_segment(ends[0], ends[1], b), b) < near) {
            sharpness[c] = value;
            found = true;
        }
    }
    return found;
}

static float *creases_of(tn_arena *arena, const tn_mesh *mesh, const tn_subdivision *how,
                         tn_error *error) {
    tn_edges edges = tn_find_edges(arena, mesh);
    float *sharpness = tn_new(arena, float, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t twin = tn_opposite_side(&edges, c);
        if (twin != TN_NONE &&
            tn_angle_between(tn_face_area_vector(mesh, edges.corner_faces[c]),
                             tn_face_area_vector(mesh, edges.corner_faces[twin])) >
                how->crease_radians)
            sharpness[c] = how->sharpness;
    }
    for (uint32_t i = 0; i < how->edge_count; i++) {
        if (!crease_segment(mesh, &edges, how->edges + 2 * (size_t)i, how->sharpness, sharpness)) {
            tn_error_set(error, TN_ERROR_INPUT, "item %u of 'edges' is on no edge of the shape",
                         i + 1);
            return NULL;
        }
    }
    return sharpness;
}

bool tn_subdivide_shape(tn_arena *arena, tn_shape *shape, const tn_subdivision *how,
                        tn_error *error) {
    double quads = ldexp(shape->mesh->corner_count, 2 * (int)how->levels - 2);
    if (quads > TN_MAX_SUBDIVIDED_QUADS)
        return tn_fail(error, TN_ERROR_LIMIT,
                       "it would have %.0f quads, and the limit is %d; ask for fewer levels", quads,
                       TN_MAX_SUBDIVIDED_QUADS);
    const float *sharpness = creases_of(arena, shape->mesh, how, error);
    if (!sharpness)
        return false;
    tn_mesh *dense = tn_mesh_subdivided(arena, shape->mesh, sharpness, how->levels);
    dense->normals = tn_smooth_normals(arena, dense, DENSE_SMOOTH_RADIANS);
    tn_shape cage = *shape;
    *shape = tn_dense_shape(arena, dense, how->triangles);
    shape->open = cage.open;
    tn_add_decals(arena, &shape->member, cage.member.decals, cage.member.decal_count);
    return true;
}
