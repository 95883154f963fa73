/* Rounds a mesh's hard edges in its shading alone, as a bevel shader does. It needs no high mesh,
 * so it suits whatever a cut or a boolean has left. */
#include "geometry/boolean/boolean.h"
#include "mesh/topology.h"
#include "shape/high.h"
#include "spatial/bvh.h"
#include "spatial/triangle.h"

#define HARD_COSINE 0.99F   /* of 8 degrees, between the normals on the two sides of an edge */
#define ALIKE_COSINE 0.9F   /* normals this alike are those of one surface */
#define CHAMFER_COSINE 0.6F /* an edge that bends by less is a chamfer's, and takes the radius */

enum {
    MAX_NEIGHBOURS = 3
};

typedef struct hard_edge {
    tn_dvec3 ends[2];
    tn_vec3 normals[2]; /* on its two sides */
    double reach;
} hard_edge;

typedef struct hard_edges {
    TN_LIST(hard_edge) list;
    tn_bvh tree;
} hard_edges;

typedef struct rounding {
    const tn_mesh *mesh;
    double radius;
} rounding;

/* A face across an edge, and how far the shading leans toward it. */
typedef struct neighbour {
    tn_vec3 normal, lean;
    float share;
} neighbour;

/* The many edges along one curved border must count once, so the nearest stands for them. */
static void note_neighbour(neighbour found[MAX_NEIGHBOURS], neighbour next) {
    for (int i = 0; i < MAX_NEIGHBOURS; i++) {
        if (found[i].share == 0 || tn_dot(found[i].normal, next.normal) > ALIKE_COSINE) {
            found[i] = next.share > found[i].share ? next : found[i];
            return;
        }
    }
}

static tn_vec3 rounded_normal(const void *data, tn_vec3 position, tn_vec3 normal) {
    const hard_edges *edges = data;
    tn_dvec3 point = tn_widen(position);
    tn_box box = {point, point};
    neighbour found[MAX_NEIGHBOURS] = {0};
    for (tn_bvh_search s = tn_bvh_start(&edges->tree); tn_bvh_next_in(&s, &box);) {
        const hard_edge *edge = &edges->list.items[s.item];
        bool second = tn_dot(normal, edge->normals[1]) > tn_dot(normal, edge->normals[0]);
        tn_vec3 own = edge->normals[second], other = edge->normals[!second];
        if (tn_dot(normal, own) < ALIKE_COSINE)
            continue;
        tn_dvec3 nearest = tn_nearest_on_segment(edge->ends[0], edge->ends[1], point);
        float share = (float)(1 - tn_distance(nearest, point) / edge->reach);
        if (share > 0)
            note_neighbour(found,
                           (neighbour){other, tn_sub(tn_unit(tn_add(own, other)), own), share});
    }
    for (int i = 0; i < MAX_NEIGHBOURS; i++)
        normal = tn_step(normal, found[i].lean, found[i].share);
    return tn_unit(normal);
}

static tn_vec3 normal_along(const tn_mesh *mesh, const tn_edges *edges, uint32_t side) {
    uint32_t next = tn_next_corner(mesh, edges->corner_faces[side], side);
    return tn_unit(tn_add(mesh->normals[side], mesh->normals[next]));
}

static tn_high_mesh rounded_high(tn_arena *arena, const void *shape, double detail_m) {
    const rounding *job = shape;
    const tn_mesh *mesh = job->mesh;
    tn_edges edges = tn_find_edges(arena, mesh);
    hard_edges *hard = tn_new(arena, hard_edges, 1);
    TN_LIST(tn_box) boxes = {0};
    for (uint32_t side = 0; side < mesh->corner_count; side++) {
        uint32_t twin = tn_opposite_side(&edges, side);
        if (twin == TN_NONE || twin < side)
            continue;
        hard_edge edge = {{tn_corner_position(mesh, side), tn_corner_position(mesh, twin)},
                          {normal_along(mesh, &edges, side), normal_along(mesh, &edges, twin)},
                          0};
        float cosine = tn_dot(edge.normals[0], edge.normals[1]);
        if (cosine > HARD_COSINE)
            continue;
        /* Any narrower than a texel, and it would show in dashes. */
        edge.reach = fmax(cosine > CHAMFER_COSINE ? 0.45 * job->radius : 0,
                          fmax(fmin(job->radius, 2 * TN_EDGE_RADIUS_M), 1.25 * detail_m));
        tn_push(arena, &hard->list, edge);
        tn_push(arena, &boxes,
                tn_box_padded(tn_box_with(tn_box_with(TN_EMPTY_BOX, edge.ends[0]), edge.ends[1]),
                              edge.reach));
    }
    hard->tree = tn_bvh_build(arena, boxes.items, boxes.count);
    return (tn_high_mesh){.shade = rounded_normal, .shading = hard};
}

tn_shape tn_shape_finished(tn_arena *arena, const tn_shape *shape) {
    tn_shape done = *shape;
    if (shape->may_pinch)
        done.mesh = tn_mesh_unpinched(arena, shape->mesh);
    if (!shape->member.make_high && shape->edge_radius > 0) {
        done.member.make_high = rounded_high;
        done.member.shape = tn_copy(arena, (&(rounding){done.mesh, shape->edge_radius}), 1);
        done.member.high_frame = TN_IDENTITY;
    }
    return done;
}
