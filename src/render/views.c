/* Each view, as one shot or as panels of several. */
#include "render/render.h"

#include "base/context.h"
#include "base/random.h"
#include "base/text.h"
#include "mesh/topology.h"
#include "render/draw.h"
#include "render/shot.h"

enum {
    DETAIL_PROBES = 1024,
    GUTTER_PX = 2
};

static tn_shot shot_from(const tn_model *model, const tn_still_options *options, tn_camera camera) {
    return (tn_shot){.model = model,
                     .camera = camera,
                     .rig = tn_rig_for(options->lighting, &camera),
                     .samples = options->samples};
}

/* The collider in green, with its creases lined. */
static tn_overlay collider_overlay(tn_arena *arena, const tn_drawable *drawable) {
    tn_colliders shapes = drawable->asset->colliders;
    tn_placed_mesh *pieces = tn_new(arena, tn_placed_mesh, shapes.count);
    for (uint32_t i = 0; i < shapes.count; i++)
        pieces[i] =
            (tn_placed_mesh){tn_collider_mesh(arena, &shapes.items[i]), shapes.items[i].frame};
    const tn_mesh *mesh = tn_mesh_join(arena, pieces, shapes.count);
    tn_edges edges = tn_find_edges(arena, mesh);
    bool *creases = tn_new(arena, bool, mesh->corner_count);
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        uint32_t other = tn_opposite_side(&edges, corner);
        creases[corner] =
            other == TN_NONE ||
            tn_angle_between(tn_face_area_vector(mesh, edges.corner_faces[corner]),
                             tn_face_area_vector(mesh, edges.corner_faces[other])) > TN_DEGREE;
    }
    return (tn_overlay){
        tn_model_beside(arena, mesh, &drawable->model), {0.05F, 0.85F, 0.3F}, 0.4F, 0.08F, creases};
}

static tn_still single_view(tn_arena *arena, tn_arena *scratch, const tn_drawable *drawable,
                            const tn_still_options *options) {
    static const tn_skin skins[TN_VIEW_ATLAS + 1] = {[TN_VIEW_CLAY] = TN_SKIN_CLAY,
                                                     [TN_VIEW_WIRE] = TN_SKIN_WIRE,
                                                     [TN_VIEW_CHECKER] = TN_SKIN_CHECKER,
                                                     [TN_VIEW_COLLIDER] = TN_SKIN_CLAY};
    const tn_model *model = &drawable->model;
    tn_shot shot = shot_from(
        model, options,
        options->view == TN_VIEW_TOP
            ? tn_camera_above(model, &options->camera, options->width, options->height)
            : tn_camera_for(scratch, model, &options->camera, options->width, options->height));
    shot.skin = skins[options->view];
    shot.stage = "render";
    tn_overlay overlay;
    if (options->view == TN_VIEW_COLLIDER && drawable->asset->colliders.count) {
        overlay = collider_overlay(scratch, drawable);
        shot.overlay = &overlay;
    } else if (options->view == TN_VIEW_COLLIDER) {
        tn_warn(tn_context_of(arena), "'%s' has no collider to show", drawable->asset->name);
    }
    return tn_shoot(arena, &shot);
}

/* An image that is divided evenly. */
typedef struct panels {
    tn_image image;
    uint32_t count, columns, width, height;
} panels;

static panels panels_new(tn_arena *arena, const tn_still_options *options, uint32_t count,
                         uint32_t columns) {
    uint32_t rows = (count + columns - 1) / columns,
             gutter = options->width > 128 && options->height > 128 ? GUTTER_PX : 0;
    return (panels){tn_image_new(arena, options->width, options->height, 3), count, columns,
                    (options->width + gutter) / columns - gutter,
                    (options->height + gutter) / rows - gutter};
}

static void fill_panel(tn_arena *scratch, panels *sheet, uint32_t index, const tn_shot *shot,
                       const char *label) {
    tn_progress(tn_context_of(scratch), "render", (double)index / sheet->count);
    tn_image picture = tn_shoot(scratch, shot).image;
    float height = fmaxf(8, (float)sheet->image.height / 52);
    tn_draw_label(&picture, &(tn_pen){{225, 228, 232}, height / 9, 1}, label, tn_v2(height, height),
                  height);
    uint32_t columns = sheet->columns, rows = (sheet->count + columns - 1) / columns;
    tn_image_paste(&sheet->image, &picture,
                   index % columns * (sheet->image.width - sheet->width) / TN_MAX(columns - 1, 1U),
                   index / columns * (sheet->image.height - sheet->height) / TN_MAX(rows - 1, 1U));
}

/* Corners of the model, drawn evenly from all of them. */
static tn_dvec3 *scattered_corners(tn_arena *arena, const tn_model *model) {
    uint64_t total = 0, passed = 0;
    for (uint32_t i = 0; i < model->pieces.count; i++)
        total += model->pieces.items[i].mesh->corner_count;
    tn_dvec3 *points = tn_new(arena, tn_dvec3, DETAIL_PROBES);
    const tn_placed_mesh *piece = model->pieces.items;
    for (uint32_t i = 0; i < DETAIL_PROBES; i++) {
        uint64_t corner = (i * total + tn_hash(i) % TN_MAX(total, 1U)) / DETAIL_PROBES;
        for (; corner - passed >= piece->mesh->corner_count; piece++)
            passed += piece->mesh->corner_count;
        points[i] = tn_transform_point(
            &piece->placement, tn_corner_position(piece->mesh, (uint32_t)(corner - passed)));
    }
    return points;
}

/* The point above the floor with the most others near it. With `unlike`, those at another height
 * are favoured, since a prop's repeats mostly stand level with each other. */
static tn_dvec3 busiest(const tn_model *model, const tn_dvec3 *points, double radius,
                        const tn_dvec3 *unlike) {
    tn_dvec3 best = points[0];
    double most = -1;
    for (uint32_t i = 0; i < DETAIL_PROBES; i++) {
        double score = 0;
        for (uint32_t k = 0; k < DETAIL_PROBES; k++)
            score += fmax(0, 1 - tn_length2(tn_sub(points[i], points[k])) / (radius * radius));
        if (unlike)
            score *= fmin(1, tn_distance(points[i], *unlike) / (4 * radius)) *
                     fmin(1, 0.2 + fabs(points[i].z - unlike->z) / (2 * radius));
        if (score > most && !tn_is_buried(model, points[i].z)) {
            most = score;
            best = points[i];
        }
    }
    return best;
}

/* A close-up shows this much round its point. */
static double detail_radius(const tn_model *model) {
    return fmin(tn_box_diagonal(model->bounds) / 8, fmax(tn_box_size(model->bounds).z / 5, 0.25));
}

/* A column for each level: as it looks, and below that a close-up of its wires. */
static tn_image lods_view(tn_arena *arena, tn_arena *scratch, const tn_drawable *drawable,
                          const tn_still_options *options) {
    uint32_t levels = tn_asset_lod_count(drawable->asset) + 1;
    if (levels == 1)
        tn_warn(tn_context_of(arena), "'%s' has no LODs to show", drawable->asset->name);
    panels sheet = panels_new(arena, options, 2 * levels, levels);
    tn_camera camera =
        tn_camera_for(scratch, &drawable->model, &options->camera, sheet.width, sheet.height);
    double radius = detail_radius(&drawable->model);
    tn_dvec3 detail =
        busiest(&drawable->model, scattered_corners(scratch, &drawable->model), radius, NULL);
    tn_camera close =
        tn_camera_on_detail(&drawable->model, detail, radius, sheet.width, sheet.height);
    for (uint32_t level = 0; level < levels; level++) {
        tn_model model = level ? tn_model_of(scratch, drawable->asset, level, &drawable->model)
                               : drawable->model;
        tn_shot shot = shot_from(&model, options, camera);
        fill_panel(scratch, &sheet, level, &shot,
                   tn_format(scratch, "LOD%u  %llu", level,
                             (unsigned long long)tn_asset_triangles(drawable->asset, level)));
        shot = shot_from(&model, options, close);
        shot.skin = TN_SKIN_WIRE;
        fill_panel(scratch, &sheet, levels + level, &shot, "");
    }
    return sheet.image;
}

/* Four sides, and on the right two close-ups of where the detail is. */
static tn_image sheet_view(tn_arena *arena, tn_arena *scratch, const tn_drawable *drawable,
                           const tn_still_options *options) {
    const tn_model *model = &drawable->model;
    panels sheet = panels_new(arena, options, 6, 3);
    double radius = detail_radius(model);
    const tn_dvec3 *points = scattered_corners(scratch, model);
    tn_dvec3 details[2] = {busiest(model, points, radius, NULL)};
    details[1] = busiest(model, points, radius, &details[0]);
    tn_camera_options side = {.azimuth_degrees = 12,
                              .elevation_degrees = 14,
                              .lens_mm = options->camera.lens_mm,
                              .zoom = 1};
    for (uint32_t panel = 0; panel < sheet.count; panel++) {
        bool close = panel % 3 == 2;
        tn_shot shot =
            shot_from(model, options,
                      close ? tn_camera_on_detail(model, details[panel / 3], radius, sheet.width,
                                                  sheet.height)
                            : tn_camera_for(scratch, model, &side, sheet.width, sheet.height));
        fill_panel(scratch, &sheet, panel, &shot, "");
        side.azimuth_degrees += close ? 0 : 90;
    }
    return sheet.image;
}

tn_still tn_render(tn_arena *arena, const tn_drawable *drawable, const tn_still_options *options) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_still still = {0};
    if (options->view == TN_VIEW_LODS)
        still.image = lods_view(arena, scratch, drawable, options);
    else if (options->view == TN_VIEW_SHEET)
        still.image = sheet_view(arena, scratch, drawable, options);
    else
        still = single_view(arena, scratch, drawable, options);
    tn_arena_free(scratch);
    return still;
}
