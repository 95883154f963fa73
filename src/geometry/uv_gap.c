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

typedef struct search {
    rim_sides rims;
    tn_box *boxes;
    tn_bvh tree;
    uint32_t *islands; /* for each node, the island of all its sides, or TN_NONE if they differ */
    double least;
    uint32_t face;
} search;

static uint32_t sole_island(const search *job, const tn_bvh_node *node) {
    if (node->count == 0)
        return job->islands[node->first] == job->islands[node->first + 1]
                   ? job->islands[node->first]
                   : TN_NONE;
    const uint32_t *items = job->tree.items + node->first;
    for (uint32_t i = 1; i < node->count; i++)
        if (job->rims.items[items[i]].island != job->rims.items[items[0]].island)
            return TN_NONE;
    return job->rims.items[items[0]].island;
}

/* A side's own island is passed over by whole branches, however fine its rims are. */
static void narrow_under(search *job, uint32_t side, uint32_t index) {
    const rim_side *own = &job->rims.items[side];
    const tn_bvh_node *node = &job->tree.nodes[index];
    if (job->islands[index] == own->island ||
        !(tn_bvh_node_distance2(node, job->boxes[side]) < job->least * job->least))
        return;
    if (node->count == 0) {
        narrow_under(job, side, node->first);
        narrow_under(job, side, node->first + 1);
    }
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        const rim_side *other = &job->rims.items[job->tree.items[i]];
        double gap = other->island == own->island ? INFINITY : gap_between(own, other);
        if (gap < job->least) {
            job->least = gap;
            job->face = own->face;
        }
    }
}

double tn_uv_gap(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs, double reach,
                 uint32_t *face) {
    tn_arena *scratch = tn_arena_child(arena);
    rim_sides rims = island_rims(scratch, tn_mesh_welded(scratch, mesh, 0), uvs);
    search job = {rims, tn_new(scratch, tn_box, rims.count), .least = reach};
    for (uint32_t i = 0; i < rims.count; i++)
        job.boxes[i] =
            tn_box_with((tn_box){rims.items[i].from, rims.items[i].from}, rims.items[i].to);
    job.tree = tn_bvh_build(scratch, job.boxes, rims.count);
    job.islands = tn_new(scratch, uint32_t, job.tree.node_count);
    for (uint32_t node = job.tree.node_count; node-- > 0;)
        job.islands[node] = sole_island(&job, &job.tree.nodes[node]);
    for (uint32_t i = 0; i < rims.count && job.tree.nodes; i++)
        if (tn_finite(rims.items[i].from) && tn_finite(rims.items[i].to))
            narrow_under(&job, i, 0);
    *face = job.face;
    tn_arena_free(scratch);
    return job.least;
}
