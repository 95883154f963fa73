#include "render/render.h"

#include "render/draw.h"
#include "render/shot.h"

enum {
    SAMPLES = 2
};

static tn_mesh *mesh_of(tn_arena *arena, const tn_triangle *triangles, uint32_t count) {
    tn_mesh *mesh = tn_mesh_new(arena, 3 * count, count, 3 * count);
    for (uint32_t corner = 0; corner < 3 * count; corner++) {
        mesh->positions[corner] = tn_narrow(triangles[corner / 3].corners[corner % 3]);
        mesh->corner_vertices[corner] = corner;
    }
    return mesh;
}

tn_image tn_render_spot(tn_arena *arena, const tn_drawable *drawable, const tn_spot *spot,
                        uint32_t width, uint32_t height) {
    tn_arena *scratch = tn_arena_child(arena);
    const tn_model *model = &drawable->model;
    const tn_mesh *marked = mesh_of(scratch, spot->triangles, spot->triangle_count);
    double extent = 0, diagonal = tn_box_diagonal(model->bounds);
    for (uint32_t v = 0; v < marked->vertex_count; v++)
        extent = fmax(extent, tn_distance(tn_widen(marked->positions[v]), spot->point));
    double radius =
        spot->radius_m > 0 ? spot->radius_m : fmax(1.3 * extent, fmin(diagonal / 16, 1));
    tn_dvec3 normal = marked->face_count ? tn_unit(tn_face_area_vector(marked, 0)) : tn_d3(0, 0, 0);
    tn_overlay red = {
        tn_model_beside(scratch, marked, model), {1, 0.02F, 0.015F}, 0.92F, 0.7F, NULL};
    tn_shot shot = {.model = model,
                    .camera = tn_camera_close(model, tn_sub(spot->point, model->center), radius,
                                              normal, width, height),
                    .skin = TN_SKIN_CLAY,
                    .samples = SAMPLES,
                    .overlay = &red};
    shot.rig = tn_rig_for(TN_LIGHTING_STUDIO, &shot.camera);
    shot.rig.bounces = 1; /* enough for the shadow under a piece that floats */
    tn_image image = tn_shoot(arena, &shot).image;
    float side = (float)TN_MIN(width, height);
    if (extent < radius / 8)
        tn_draw_ring(&image, &(tn_pen){{255, 40, 32}, fmaxf(2, side / 90), 1},
                     tn_v2((float)width / 2, (float)height / 2), side / 11);
    tn_arena_free(scratch);
    return image;
}
