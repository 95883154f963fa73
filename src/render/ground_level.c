/* Tells a prop with buried posts or footings from one that merely has its origin inside it. */
#include "render/render.h"

#include "mesh/triangulate.h"

/* A footing is short and slight beside what it carries. An origin at the middle of a model's box
 * has half its height below it, and one at its centre of mass about half its surface. */
#define DEEPEST_FOOTING 0.4 /* of the height */
#define LARGEST_FOOTING 0.2 /* of the surface */
#define CENTRED 0.01        /* of the height: the most between the origin and the middle */

/* The share of a triangle's area that lies below 0, from the heights of its corners. */
static double share_below(double a, double b, double c) {
    double low = fmin(a, fmin(b, c)), high = fmax(a, fmax(b, c)), middle = a + b + c - low - high;
    if (low >= 0 || high <= 0)
        return low < 0;
    return middle > 0 ? low * low / ((middle - low) * (high - low))
                      : 1 - high * high / ((high - middle) * (high - low));
}

static double surface_below(tn_arena *arena, const tn_asset *asset) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_placements placed = tn_asset_placements(scratch, asset);
    tn_triangles *of_part = tn_new(scratch, tn_triangles, asset->parts.count);
    double below = 0, total = 0;
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        const tn_mesh *mesh = asset->parts.items[at->part].mesh;
        tn_triangles *triangles = &of_part[at->part];
        if (!triangles->count)
            *triangles = tn_triangulate(scratch, mesh);
        for (size_t i = 0; i < triangles->count; i++) {
            tn_dvec3 p[3];
            for (size_t k = 0; k < 3; k++)
                p[k] = tn_transform_point(&at->world,
                                          tn_corner_position(mesh, triangles->corners[3 * i + k]));
            double area = tn_length(tn_area_vector(p[0], p[1], p[2]));
            if (!isfinite(area))
                continue;
            below += area * share_below(p[0].z, p[1].z, p[2].z);
            total += area;
        }
    }
    tn_arena_free(scratch);
    return below / total;
}

double tn_ground_level(tn_arena *arena, const tn_asset *asset, bool built_on_zero) {
    tn_box bounds = tn_asset_bounds(asset);
    if (!(bounds.low.z < 0 && bounds.high.z > 0))
        return bounds.low.z;
    double depth = -bounds.low.z / tn_box_size(bounds).z;
    bool buried = built_on_zero
                      ? fabs(depth - 0.5) > CENTRED
                      : depth <= DEEPEST_FOOTING && surface_below(arena, asset) <= LARGEST_FOOTING;
    return buried ? 0 : bounds.low.z;
}
