#include "geometry/uv_gap.h"

#include "base/list.h"
#include "mesh/topology.h"
#include "mesh/weld.h"
#include "spatial/bvh.h"
#include "spatial/triangle.h"

typedef struct rim_side {
    tn_dvec3 from, to;
    uint32_t island, face;
} rim_side;

typedef TN_LIST(rim_side) rim_sides;

static rim_sides island_rims(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs) {
    tn_edges edges = tn_find_edges(arena, mesh);
    const uint32_t *islands = tn_find_islands(arena, mesh, uvs).labels;
    rim_sides rims = {0};
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t face = edges.corner_faces[c], next = tn_next_corner(mesh, face, c),
                 other = tn_opposite_side(&edges, c);
        bool inner = other != TN_NONE && tn_same(uvs[other], uvs[next]) &&
                     tn_same(uvs[tn_next_corner(mesh, edges.corner_faces[other], other)], uvs[c]);
        if (!inner && !tn_same(uvs[c], uvs[next]))
            tn_push(
                arena, &rims,
                (rim_side){
                    {uvs[c].x, uvs[c].y, 0}, {uvs[next].x, uvs[next].y, 0}, islands[face], face});
    }
    return rims;
}

/* Sides that cross are an overlap, which has its own measure, so the ends are enough here. */
static double gap_between(const rim_side *a, const rim_side *b) {
    return fmin(tn_distance(a->from, tn_nearest_on_segment(b->from, b->to, a->from)),
                tn_distance(a->to, tn_nearest_on_segment(b->from, b->to, a->to)));
}

double tn_uv_gap(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs, double reach,
                 uint32_t *face) {
    tn_arena *scratch = tn_arena_child(arena);
    rim_sides rims = island_rims(scratch, tn_mesh_welded(scratch, mesh, 0), uvs);
    tn_box *boxes = tn_new(scratch, tn_box, rims.count);
    for (uint32_t i = 0; i < rims.count; i++)
        boxes[i] = tn_box_with((tn_box){rims.items[i].from, rims.items[i].from}, rims.items[i].to);
    tn_bvh tree = tn_bvh_build(scratch, boxes, rims.count);
    double least = reach;
    *face = 0;
    for (uint32_t i = 0; i < rims.count; i++) {
        tn_box near = tn_box_padded(boxes[i], least);
        for (tn_bvh_search s = tn_bvh_start(&tree); least > 0 && tn_bvh_next_in(&s, &near);) {
            double gap = rims.items[s.item].island == rims.items[i].island
                             ? INFINITY
                             : gap_between(&rims.items[i], &rims.items[s.item]);
            *face = gap < least ? rims.items[i].face : *face;
            least = fmin(least, gap);
        }
    }
    tn_arena_free(scratch);
    return least;
}
