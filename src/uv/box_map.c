#include "uv/box_map.h"

#include "base/random.h"
#include "mesh/attribute.h"

static tn_dvec3 grain_normal(const tn_mesh *mesh, uint32_t face) {
    tn_dvec3 sum = {0};
    for (uint32_t first = mesh->face_starts[face], c = first + 1;
         c + 1 < mesh->face_starts[face + 1]; c++)
        sum = tn_add(sum, tn_area_vector(tn_widen(mesh->grain[first]), tn_widen(mesh->grain[c]),
                                         tn_widen(mesh->grain[c + 1])));
    return sum;
}

static void map_face(tn_mesh *mesh, uint32_t face, tn_dvec2 shift, double tile_m, double loop_m) {
    /* A loop takes a whole number of tiles, so that its ends meet. */
    double stretch = loop_m > 0 ? fmax(round(loop_m / tile_m), 1) * tile_m / loop_m : 1;
    tn_dvec3 normal = grain_normal(mesh, face);
    /* A chamfer faces two axes equally. The bias settles that, in favour of running with the grain.
     */
    bool on_end = fabs(normal.x) > 1.01 * fmax(fabs(normal.y), fabs(normal.z));
    bool on_side = !on_end && fabs(normal.y) > 1.01 * fabs(normal.z);
    double facing = on_end ? normal.x : on_side ? -normal.y : normal.z;
    for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
        tn_vec3 at = mesh->grain[c];
        tn_dvec2 flat = {on_end ? at.y : at.x * stretch,
                         (on_end || on_side ? at.z : at.y) * (facing > 0 ? -1.0 : 1.0)};
        mesh->uvs[0][c] = tn_narrow2(tn_step(shift, flat, 1 / tile_m));
    }
}

void tn_box_map(tn_asset *asset, double tile_m) {
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_mesh *mesh = asset->parts.items[i].mesh =
            tn_copy(asset->arena, asset->parts.items[i].mesh, 1);
        tn_set_charts(asset->arena, mesh, NULL);
        mesh->uvs[0] = tn_new(asset->arena, tn_vec2, mesh->corner_count);
        for (uint32_t face = 0; face < mesh->face_count; face++) {
            const tn_member *member = &asset->members.items[mesh->face_members[face]];
            tn_random random = {member->seed};
            double u = tn_random_between(&random, 0, 1), v = tn_random_between(&random, 0, 1);
            map_face(mesh, face, tn_d2(u, v), tile_m, member->loop_m);
        }
    }
}
