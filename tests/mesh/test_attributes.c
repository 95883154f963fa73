/* An attribute that no stage knows by name goes through them all, by its rule. */
#include "support/check.h"
#include "support/meshes.h"

#include "geometry/slice.h"
#include "lod/lod.h"
#include "mesh/assemble.h"
#include "mesh/attribute.h"

/* "height" is each corner's z, and "side" is 7 or 9, by the sign of its face's x. */
static tn_mesh *marked_torus(tn_arena *arena) {
    tn_mesh *mesh = torus_mesh(arena, 1, 0.3, 32, 16);
    float *heights = tn_new(arena, float, mesh->corner_count);
    uint32_t *sides = tn_new(arena, uint32_t, mesh->corner_count);
    const uint32_t *faces = tn_corner_faces(arena, mesh);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        heights[c] = (float)tn_corner_position(mesh, c).z;
        sides[c] = tn_face_center(mesh, faces[c]).x < 0 ? 7 : 9;
    }
    tn_mesh_set_attribute(arena, mesh,
                          (tn_attribute){"height", TN_PER_CORNER, TN_LINEAR, 1, heights});
    tn_mesh_set_attribute(arena, mesh, (tn_attribute){"side", TN_PER_CORNER, TN_NEAREST, 1, sides});
    return mesh;
}

static void check_marks(const tn_mesh *mesh, uint32_t first, double tolerance) {
    const float *heights = tn_attribute_values(mesh, "height");
    const uint32_t *sides = tn_attribute_values(mesh, "side");
    check(heights && sides && first < mesh->corner_count);
    for (uint32_t c = first; c < mesh->corner_count; c++) {
        tn_dvec3 at = tn_corner_position(mesh, c);
        check_near(heights[c], at.z, tolerance);
        check(sides[c] == 7 || sides[c] == 9);
        check(fabs(at.x) < 0.2 || sides[c] == (at.x < 0 ? 7U : 9U));
    }
}

TEST(slicing_interpolates_numbers_and_not_labels) {
    const tn_mesh *mesh = marked_torus(arena);
    tn_planes planes = {{0, 0, -0.21}, {0, 0, 1}, 5, 0.11, 1e-5, false};
    const tn_mesh *sliced = tn_mesh_sliced(arena, mesh, &planes, UINT32_MAX);
    check(sliced->face_count > mesh->face_count);
    check_marks(sliced, 0, 1e-6);
}

TEST(decimation_resamples_them) {
    tn_asset *asset = tn_asset_new(arena, "torus");
    tn_asset_add_mesh(asset, "torus", marked_torus(arena));
    tn_make_lods(asset, &(tn_lod_options){.count = 1, .ratios = {0.4}}, NULL);
    check_marks(tn_part_mesh(asset->parts.items, 1), 0, 0.03);
}

TEST(joining_fills_in_zeros_and_turning_keeps_each_with_its_corner) {
    tn_placed_mesh pieces[] = {{box_mesh(arena, tn_d3(0, 0, 0), tn_d3(1, 1, 1)), TN_IDENTITY},
                               {marked_torus(arena), tn_scaling(tn_d3(1, -1, 1))}};
    const tn_mesh *joined = tn_mesh_join(arena, pieces, 2);
    check_marks(joined, 36, 0);
    for (uint32_t c = 0; c < 36; c++)
        check(((const float *)tn_attribute_values(joined, "height"))[c] == 0);
}

TEST(a_change_to_a_shallow_copy_leaves_the_original) {
    const tn_mesh *mesh = marked_torus(arena);
    tn_mesh copy = *mesh;
    tn_mesh_set_attribute(arena, &copy, (tn_attribute){.name = "height"});
    tn_mesh_set_attribute(arena, &copy, (tn_attribute){.name = "normal"});
    check(!tn_attribute_values(&copy, "height") && !copy.normals &&
          tn_attribute_values(&copy, "side"));
    check_marks(mesh, 0, 0);
}

RUN_TESTS(CASE(slicing_interpolates_numbers_and_not_labels), CASE(decimation_resamples_them),
          CASE(joining_fills_in_zeros_and_turning_keeps_each_with_its_corner),
          CASE(a_change_to_a_shallow_copy_leaves_the_original))
