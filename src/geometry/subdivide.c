/* Catmull and Clark 1978, with the semi-sharp creases of DeRose, Kass and Truong 1998. */
#include "geometry/subdivide.h"

#include "base/context.h"
#include "mesh/topology.h"

/* Sums over what is round a vertex. */
typedef struct ring {
    tn_dvec3 neighbours, centers, along_creases;
    uint32_t edges, faces, creases;
    float sharpness;
} ring;

typedef struct level {
    const tn_mesh *mesh;
    const float *sharpness;
} level;

static float edge_sharpness(const level *from, const tn_edges *edges, uint32_t edge) {
    const uint32_t *sides = tn_group_items(&edges->sides, edge);
    return tn_group_size(&edges->sides, edge) == 2
               ? fmaxf(from->sharpness[sides[0]], from->sharpness[sides[1]])
               : INFINITY;
}

static void add_neighbour(ring *own, tn_dvec3 neighbour, float sharpness) {
    own->neighbours = tn_add(own->neighbours, neighbour);
    own->edges++;
    if (sharpness > 0) {
        own->along_creases = tn_add(own->along_creases, neighbour);
        own->sharpness += sharpness;
        own->creases++;
    }
}

static tn_dvec3 moved_vertex(tn_dvec3 point, const ring *own) {
    if (own->faces < 2)
        return point;
    double n = own->edges;
    tn_dvec3 smooth = tn_step(tn_step(tn_scale(point, (n - 2) / n), own->neighbours, 1 / (n * n)),
                              own->centers, 1 / (n * own->faces));
    if (own->creases < 2)
        return smooth;
    tn_dvec3 sharp =
        own->creases > 2 ? point : tn_step(tn_scale(point, 0.75), own->along_creases, 0.125);
    return tn_lerp(smooth, sharp, fminf(own->sharpness / (float)own->creases, 1));
}

/* The old vertices come first, then one for each face, then one for each edge. */
static void place_vertices(tn_arena *scratch, const level *from, const tn_edges *edges,
                           tn_vec3 *positions) {
    const tn_mesh *mesh = from->mesh;
    tn_vec3 *centers = positions + mesh->vertex_count, *middles = centers + mesh->face_count;
    ring *rings = tn_new(scratch, ring, mesh->vertex_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        centers[face] = tn_narrow(tn_face_center(mesh, face));
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        ring *own = &rings[mesh->corner_vertices[c]];
        own->centers = tn_add(own->centers, tn_widen(centers[edges->corner_faces[c]]));
        own->faces++;
    }
    for (uint32_t edge = 0; edge < edges->sides.count; edge++) {
        uint32_t side = *tn_group_items(&edges->sides, edge), face = edges->corner_faces[side];
        uint32_t end = tn_next_corner(mesh, face, side), twin = tn_opposite_side(edges, side);
        tn_dvec3 a = tn_corner_position(mesh, side), b = tn_corner_position(mesh, end);
        float sharpness = edge_sharpness(from, edges, edge);
        add_neighbour(&rings[mesh->corner_vertices[side]], b, sharpness);
        add_neighbour(&rings[mesh->corner_vertices[end]], a, sharpness);
        middles[edge] = tn_narrow(tn_lerp(a, b, 0.5));
        if (sharpness < 1)
            middles[edge] = tn_lerp(
                middles[edge], tn_lerp(centers[face], centers[edges->corner_faces[twin]], 0.5F),
                (1 - sharpness) / 2);
    }
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        positions[v] = tn_narrow(moved_vertex(tn_widen(mesh->positions[v]), &rings[v]));
}

static level next_level(tn_arena *scratch, const level *from) {
    const tn_mesh *mesh = from->mesh;
    tn_edges edges = tn_find_edges(scratch, mesh);
    uint32_t first_middle = mesh->vertex_count + mesh->face_count;
    tn_mesh *quads = tn_mesh_new(scratch, first_middle + edges.sides.count, mesh->corner_count,
                                 4 * mesh->corner_count);
    float *sharpness = tn_new(scratch, float, quads->corner_count);
    place_vertices(scratch, from, &edges, quads->positions);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t face = edges.corner_faces[c], ahead = edges.corner_edges[c];
        uint32_t behind = edges.corner_edges[tn_previous_corner(mesh, face, c)];
        uint32_t *corners = quads->corner_vertices + 4 * (size_t)c;
        corners[0] = mesh->corner_vertices[c];
        corners[1] = ahead == TN_NONE ? corners[0] : first_middle + ahead;
        corners[2] = mesh->vertex_count + face;
        corners[3] = behind == TN_NONE ? corners[0] : first_middle + behind;
        quads->face_starts[c + 1] = 4 * (c + 1);
        sharpness[4 * c] = ahead == TN_NONE ? 0 : fmaxf(edge_sharpness(from, &edges, ahead) - 1, 0);
        sharpness[4 * c + 3] =
            behind == TN_NONE ? 0 : fmaxf(edge_sharpness(from, &edges, behind) - 1, 0);
    }
    return (level){quads, sharpness};
}

tn_mesh *tn_mesh_subdivided(tn_arena *arena, const tn_mesh *cage, const float *sharpness,
                            uint32_t levels) {
    tn_arena *scratch = tn_arena_child(arena);
    level at = {cage, sharpness};
    for (uint32_t i = 0; i < levels; i++) {
        at = next_level(scratch, &at);
        tn_checkpoint(tn_context_of(arena));
    }
    tn_mesh *mesh = tn_mesh_copy(arena, at.mesh);
    tn_arena_free(scratch);
    return mesh;
}
