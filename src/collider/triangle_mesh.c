/* Welded positions have no seams to stall at, so meshoptimizer's simplifier serves. Open borders
 * stay, so that the tiles of a level still meet. */
#include "collider/triangle_mesh.h"

#include "asset/collidable.h"
#include "base/groups.h"
#include "collider/ways.h"
#include "geometry/meshopt.h"
#include "mesh/assemble.h"
#include "mesh/weld.h"

enum {
    ATTEMPTS = 4 /* each with a third of the error of the last */
};

static const double TOLERANCE_SHARE = 0.005; /* of the diagonal */

static tn_mesh *decimated(tn_arena *arena, const tn_mesh *mesh, double error_m) {
    tn_dvec3 size = tn_box_size(tn_mesh_bounds(mesh, NULL));
    uint32_t *corners = tn_new(arena, uint32_t, mesh->corner_count);
    uint32_t count = tn_meshopt_simplify(arena, corners, mesh,
                                         (float)(error_m / fmax(size.x, fmax(size.y, size.z))));
    tn_mesh *reduced = tn_mesh_new(arena, mesh->vertex_count, count / 3, count);
    reduced->positions = mesh->positions;
    reduced->corner_vertices = corners;
    return reduced;
}

tn_collider tn_mesh_collider(tn_arena *arena, const tn_asset *asset,
                             const tn_collider_options *options) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_box bounds = tn_asset_bounds(asset);
    tn_dvec3 center = tn_box_center(bounds);
    tn_ways ways = tn_ways_of(scratch, asset, center, tn_player_or_usual(options->player));
    const tn_mesh *mesh = tn_mesh_welded(scratch, tn_bare_triangles(scratch, asset, center), 0);
    double error_m = options->tolerance_m > 0
                         ? options->tolerance_m
                         : fmin(TOLERANCE_SHARE * tn_box_diagonal(bounds), ways.footing_m / 2);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const tn_mesh *reduced = decimated(scratch, mesh, error_m / pow(3, attempt));
        tn_surface surface = tn_surface_of(scratch, reduced);
        if (reduced->face_count && tn_surface_keeps_ways(&ways, &surface)) {
            mesh = reduced;
            break;
        }
    }
    tn_mesh *kept =
        tn_mesh_select(arena, mesh, tn_sets_new(scratch, mesh->face_count), mesh->face_count);
    tn_arena_free(scratch);
    return (tn_collider){.kind = TN_COLLIDER_MESH,
                         .name = asset->name,
                         .frame = tn_translation(center),
                         .hull = kept};
}
