/* Grows a shape's mesh face by face, and its high mesh row by row. */
#pragma once

#include "shape/shape.h"

/* Start with `tn_builder builder = {.arena = arena};` and finish with tn_builder_mesh. */
typedef struct tn_builder {
    tn_arena *arena;
    TN_LIST(tn_vec3) positions, grain;
    TN_LIST(tn_vec2) uvs;
    tn_indices face_starts, corner_vertices, face_charts;
    uint32_t chart;
} tn_builder;

typedef struct tn_corner {
    uint32_t vertex;
    tn_dvec2 chart; /* metres, with y up as seen from the front */
    tn_dvec3 grain;
} tn_corner;

uint32_t tn_add_vertex(tn_builder *builder, tn_dvec3 position);

/* Faces added after this are never on one island with those before it. */
void tn_begin_chart(tn_builder *builder);

/* A corner on the same vertex as the one before it is dropped, so a quad at a pole is a triangle.
 */
void tn_add_face(tn_builder *builder, const tn_corner *corners, uint32_t count);

/* With normals that are smooth across edges that bend by less than `smooth_radians`. */
tn_mesh *tn_builder_mesh(tn_builder *builder, double smooth_radians);

typedef struct tn_high_builder {
    tn_arena *arena;
    TN_LIST(tn_vec3) positions, normals, grain;
    tn_indices triangles;
} tn_high_builder;

/* Makes room for a grid, so that it need not grow bit by bit. */
void tn_high_reserve(tn_high_builder *builder, uint32_t vertices);

void tn_add_high_vertex(tn_high_builder *builder, tn_dvec3 position, tn_dvec3 normal,
                        tn_dvec3 grain);

/* Spans the last `rows` rows of `columns` vertices with triangles. They face the side from which
 * columns run to the right and rows run up. With `wrap`, the last column joins the first. */
void tn_span_high_grid(tn_high_builder *builder, uint32_t rows, uint32_t columns, bool wrap);

tn_high_mesh tn_high_builder_mesh(tn_high_builder *builder, double reach_m);
