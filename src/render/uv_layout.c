#include "render/render.h"

#include "base/context.h"
#include "mesh/triangulate.h"
#include "render/draw.h"

#include <string.h>

/* How many triangles lie on each pixel's middle, up to 2. */
typedef struct layers {
    uint8_t *counts;
    uint32_t size;
} layers;

/* The x at which an edge crosses a row. Both triangles on an edge get the same answer. */
static double crossing(tn_dvec2 upper, tn_dvec2 lower, double y) {
    return upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y);
}

static uint32_t first_pixel_from(double coordinate, uint32_t size) {
    return (uint32_t)ceil(TN_CLAMP(coordinate - 0.5, 0, size));
}

static void count_triangle(layers *sheet, tn_dvec2 at[3]) {
    for (int k = 0; k < 3; k++) { /* sorts them from the top */
        if (at[k % 2].y > at[k % 2 + 1].y) {
            tn_dvec2 lower = at[k % 2];
            at[k % 2] = at[k % 2 + 1];
            at[k % 2 + 1] = lower;
        }
    }
    for (uint32_t y = first_pixel_from(at[0].y, sheet->size);
         y < first_pixel_from(at[2].y, sheet->size); y++) {
        int upper = y + 0.5 >= at[1].y;
        double a = crossing(at[0], at[2], y + 0.5), b = crossing(at[upper], at[upper + 1], y + 0.5);
        uint8_t *row = sheet->counts + (size_t)y * sheet->size;
        uint32_t end = first_pixel_from(fmax(a, b), sheet->size);
        for (uint32_t x = first_pixel_from(fmin(a, b), sheet->size); x < end; x++)
            row[x] = (uint8_t)(row[x] + (row[x] < 2));
    }
}

static void count_mesh(tn_arena *arena, layers *sheet, const tn_mesh *mesh, const tn_vec2 *uvs) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_triangles triangles = tn_triangulate(scratch, mesh);
    for (size_t i = 0; i < triangles.count; i++) {
        tn_dvec2 at[3];
        for (size_t k = 0; k < 3; k++)
            at[k] = tn_scale(tn_widen2(uvs[triangles.corners[3 * i + k]]), sheet->size);
        if (tn_finite(tn_add(at[0], tn_add(at[1], at[2]))))
            count_triangle(sheet, at);
        tn_checkpoint(tn_context_of(arena));
    }
    tn_arena_free(scratch);
}

static void line_faces(const tn_image *image, const tn_pen *pen, const tn_mesh *mesh,
                       const tn_vec2 *uvs) {
    for (uint32_t face = 0; face < mesh->face_count; face++)
        for (uint32_t corner = mesh->face_starts[face]; corner < mesh->face_starts[face + 1];
             corner++)
            tn_draw_line(image, pen, tn_scale(uvs[corner], (float)image->width),
                         tn_scale(uvs[tn_next_corner(mesh, face, corner)], (float)image->width));
}

tn_image tn_draw_uv_layout(tn_arena *arena, const tn_mesh *const *meshes, uint32_t count,
                           uint32_t uv_set, uint32_t size_px) {
    static const uint8_t colors[][3] = {{24, 28, 35}, {74, 112, 148}, {240, 40, 32}};
    tn_arena *scratch = tn_arena_child(arena);
    size_t pixels = (size_t)size_px * size_px, corners = 1;
    layers sheet = {tn_new(scratch, uint8_t, pixels), size_px};
    for (uint32_t i = 0; i < count; i++) {
        if (meshes[i]->uvs[uv_set])
            count_mesh(scratch, &sheet, meshes[i], meshes[i]->uvs[uv_set]);
        corners += meshes[i]->corner_count;
    }
    tn_image image = tn_image_new(arena, size_px, size_px, 3);
    for (size_t i = 0; i < pixels; i++)
        memcpy(image.pixels + 3 * i, colors[sheet.counts[i]], 3);
    /* The more edges, the fainter, so that a dense mesh does not turn white. */
    tn_pen pen = {
        {214, 228, 240}, 0.8F, fminf(0.4F, 0.04F * sqrtf((float)pixels / (float)corners))};
    for (uint32_t i = 0; i < count; i++)
        if (meshes[i]->uvs[uv_set])
            line_faces(&image, &pen, meshes[i], meshes[i]->uvs[uv_set]);
    for (size_t i = 0; i < pixels; i++)
        if (sheet.counts[i] > 1)
            memcpy(image.pixels + 3 * i, colors[2], 3);
    tn_arena_free(scratch);
    return image;
}
