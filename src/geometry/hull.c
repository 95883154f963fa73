/* Quickhull (Barber, Dobkin and Huhdanpaa 1996), by Qhull. */
#include "geometry/hull.h"

#include "base/list.h"

#include <libqhull_r/qhull_ra.h>

static void release_qhull(void *qh) {
    int blocks, bytes;
    qh_freeqhull(qh, !qh_ALL);
    qh_memfreeshort(qh, &blocks, &bytes);
}

static void close_stream(void *stream) {
    fclose(stream);
}

static tn_mesh *mesh_of(tn_arena *arena, tn_arena *scratch, qhT *qh, const tn_dvec3 *points,
                        uint32_t count) {
    uint32_t faces = (uint32_t)qh->num_facets, *numbers = tn_new_unset(scratch, count), face = 0;
    tn_mesh *mesh = tn_mesh_new(arena, (uint32_t)qh->num_vertices, faces, 3 * faces);
    mesh->vertex_count = 0;
    for (facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next, face++) {
        for (int k = 0; k < 3; k++) {
            const vertexT *vertex = SETelem_(facet->vertices, facet->toporient ? 2 - k : k);
            int point = qh_pointid(qh, vertex->point);
            if (numbers[point] == TN_NONE) {
                numbers[point] = mesh->vertex_count++;
                mesh->positions[numbers[point]] = tn_narrow(points[point]);
            }
            mesh->corner_vertices[3 * face + (uint32_t)k] = numbers[point];
        }
    }
    return mesh;
}

/* NULL if the points span no volume. */
static tn_mesh *run_qhull(tn_arena *arena, tn_arena *scratch, tn_dvec3 *points, uint32_t count,
                          uint32_t max_vertices) {
    char command[64], complaints[16];
    snprintf(command, sizeof command, "qhull Qt Q9 Pp TA%u", max_vertices - 4);
    FILE *sink = fmemopen(complaints, sizeof complaints, "w"); /* the library never prints */
    if (!sink)
        return NULL;
    tn_arena *run = tn_arena_child(scratch);
    tn_arena_defer(run, close_stream, sink);
    qhT *qh = tn_new(run, qhT, 1);
    qh_zero(qh, sink);
    bool made = qh_new_qhull(qh, 3, (int)count, &points->x, False, command, NULL, sink) == 0;
    tn_arena_defer(run, release_qhull, qh);
    tn_mesh *mesh = made ? mesh_of(arena, run, qh, points, count) : NULL;
    tn_arena_free(run);
    return mesh;
}

tn_mesh *tn_convex_hull(tn_arena *arena, const tn_vec3 *points, uint32_t count,
                        uint32_t max_vertices) {
    static const tn_dvec3 tetrahedron[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    tn_arena *scratch = tn_arena_child(arena);
    tn_dvec3 *wide = tn_new(scratch, tn_dvec3, 4 * (size_t)count);
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        wide[i] = tn_widen(points[i]);
        bounds = tn_box_with(bounds, wide[i]);
    }
    double thickness = 1e-3 * tn_box_diagonal(bounds);
    tn_mesh *hull = count >= 4 ? run_qhull(arena, scratch, wide, count, max_vertices) : NULL;
    if (!hull && thickness > 0) {
        for (uint32_t i = 0; i < 4 * count; i++)
            wide[i] = tn_step(tn_widen(points[i / 4]), tetrahedron[i % 4], thickness);
        hull = run_qhull(arena, scratch, wide, 4 * count, max_vertices);
    }
    tn_arena_free(scratch);
    return hull;
}
