/* bench_collider MODEL: fits a collider, and prints as JSON the CPU seconds
 * that took, the model's triangles and each shape's vertices. For collider.py. */
#include "asset/layout.h"
#include "collider/fitted.h"
#include "formats/formats.h"
#include "mesh/triangulate.h"
#include "program.h"

#include <time.h>

static void print_point(tn_dvec3 point, bool first) {
    printf("%s[%.9g,%.9g,%.9g]", first ? "" : ",", point.x, point.y, point.z);
}

static void print_result(tn_arena *arena, const tn_asset *asset, double seconds) {
    const tn_mesh *mesh = tn_mesh_triangulated(arena, tn_asset_flatten(arena, asset, 0));
    printf("{\"seconds\":%g,\"corners\":[", seconds);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        print_point(tn_corner_position(mesh, c), c == 0);
    printf("],\"shapes\":[");
    for (uint32_t i = 0; i < asset->colliders.count; i++) {
        const tn_collider *shape = &asset->colliders.items[i];
        mesh = tn_collider_mesh(arena, shape);
        printf("%s[", i ? "," : "");
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            print_point(tn_transform_point(&shape->frame, tn_widen(mesh->positions[v])), v == 0);
        printf("]");
    }
    printf("]}\n");
}

static bool run(tn_arena *arena, tn_strings words, tn_error *error) {
    if (words.count != 1)
        return tn_fail(error, TN_ERROR_USAGE, "usage: bench_collider MODEL");
    tn_asset *asset = tn_asset_read(arena, words.items[0], NULL, error);
    if (!asset)
        return false;
    clock_t began = clock();
    tn_fitted_colliders(arena, asset, &(tn_collider_options){0}, &asset->colliders);
    print_result(arena, asset, (double)(clock() - began) / CLOCKS_PER_SEC);
    return true;
}
