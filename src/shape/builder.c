#include "shape/builder.h"

#include "mesh/attribute.h"
#include "mesh/normals.h"

uint32_t tn_add_vertex(tn_builder *builder, tn_dvec3 position) {
    tn_push(builder->arena, &builder->positions, tn_narrow(position));
    return builder->positions.count - 1;
}

void tn_begin_chart(tn_builder *builder) {
    builder->chart++;
}

void tn_add_face(tn_builder *builder, const tn_corner *corners, uint32_t count) {
    tn_push(builder->arena, &builder->face_charts, builder->chart);
    tn_push(builder->arena, &builder->face_starts, builder->corner_vertices.count);
    for (uint32_t i = 0; i < count; i++) {
        if (corners[i].vertex == corners[(i + count - 1) % count].vertex)
            continue;
        tn_dvec2 uv = corners[i].chart;
        tn_push(builder->arena, &builder->corner_vertices, corners[i].vertex);
        tn_push(builder->arena, &builder->uvs, tn_narrow2(tn_d2(uv.x, -uv.y)));
        tn_push(builder->arena, &builder->grain, tn_narrow(corners[i].grain));
    }
}

tn_mesh *tn_builder_mesh(tn_builder *builder, double smooth_radians) {
    tn_push(builder->arena, &builder->face_starts, builder->corner_vertices.count);
    tn_mesh *mesh = tn_new(builder->arena, tn_mesh, 1);
    *mesh = (tn_mesh){.vertex_count = builder->positions.count,
                      .face_count = builder->face_starts.count - 1,
                      .corner_count = builder->corner_vertices.count,
                      .positions = builder->positions.items,
                      .face_starts = builder->face_starts.items,
                      .corner_vertices = builder->corner_vertices.items,
                      .uvs = {builder->uvs.items},
                      .grain = builder->grain.items};
    tn_set_charts(builder->arena, mesh, builder->face_charts.items);
    mesh->normals = tn_smooth_normals(builder->arena, mesh, smooth_radians);
    return mesh;
}

void tn_high_reserve(tn_high_builder *builder, uint32_t vertices) {
    tn_reserve(builder->arena, &builder->positions, (size_t)vertices + 1);
    tn_reserve(builder->arena, &builder->normals, vertices);
    tn_reserve(builder->arena, &builder->grain, vertices);
    tn_reserve(builder->arena, &builder->triangles, 6 * (size_t)vertices);
}

void tn_add_high_vertex(tn_high_builder *builder, tn_dvec3 position, tn_dvec3 normal,
                        tn_dvec3 grain) {
    tn_push(builder->arena, &builder->positions, tn_narrow(position));
    tn_push(builder->arena, &builder->normals, tn_unit(tn_narrow(normal)));
    tn_push(builder->arena, &builder->grain, tn_narrow(grain));
}

void tn_span_high_grid(tn_high_builder *builder, uint32_t rows, uint32_t columns, bool wrap) {
    uint32_t first = builder->positions.count - rows * columns;
    for (uint32_t row = first; row + columns < builder->positions.count; row += columns) {
        for (uint32_t column = 0; column < columns - !wrap; column++) {
            uint32_t a = row + column, b = column + 1 < columns ? a + 1 : row;
            const uint32_t corners[] = {a, b, b + columns, a, b + columns, a + columns};
            for (size_t i = 0; i < TN_COUNT(corners); i++)
                tn_push(builder->arena, &builder->triangles, corners[i]);
        }
    }
}

tn_high_mesh tn_high_builder_mesh(tn_high_builder *builder, double reach_m) {
    tn_push(builder->arena, &builder->positions, tn_v3(0, 0, 0)); /* the spare */
    return (tn_high_mesh){.vertex_count = builder->normals.count,
                          .triangle_count = builder->triangles.count / 3,
                          .positions = builder->positions.items,
                          .normals = builder->normals.items,
                          .grain = builder->grain.items,
                          .triangles = builder->triangles.items,
                          .reach_m = reach_m};
}
