/* The working mesh of decimation: the triangles of all of an asset's parts, part way through. Each
 * part keeps its own frame. Corner c belongs to triangle c / 3. */
#pragma once

#include "asset/sampling.h"
#include "geometry/simplify/quadric.h"
#include "mesh/attribute.h"
#include "mesh/topology.h"
#include "mesh/triangulate.h"
#include "spatial/surface.h"

/* While collapses cost c, nothing may stray further than the root of this times c / usual_area. */
#define TN_MAX_DRIFT 6.0

typedef struct tn_draft_options {
    /* How firmly a UV or material seam holds its course, as a multiple of its squared length. If
     * it is 0, the result will be painted anew, and appearance is not looked at. */
    double seam_weight;
    double hidden_weight;      /* what an error counts for where it cannot be seen, up to 1 */
    const tn_sampler *sampler; /* for the colours of materials and textures; may be NULL */
} tn_draft_options;

typedef struct tn_draft_part {
    const tn_mesh *mesh;
    TN_LIST(tn_attribute) paint; /* its corners' attributes, but for the directions */
    tn_triangles triangles;      /* of `mesh`; the draft has them from first_triangle on */
    uint32_t first_triangle, first_vertex, vertex_count;
    uint32_t uses;       /* how many nodes place it */
    double scale;        /* of its placements, on average */
    double size;         /* its diagonal, in its own frame */
    tn_dvec3 up;         /* a point p is up.p + above_ground metres above the asset's lowest */
    double above_ground; /* for the placement that reaches lowest */
    uint32_t live_shells;
} tn_draft_part;

typedef struct tn_draft_shell {
    uint32_t part;
    uint32_t live_triangles; /* 0 once it has been removed */
    tn_dvec3 origin;         /* of its quadrics, which would lose precision far from it */
    double area;
    double shown_area; /* with each triangle weighted by its exposure */
    double heritage;   /* of a leaf: the area of removed leaves that it stands in for */
    double isolation;  /* a lower bound on its mean squared distance from the other shells */
    struct tn_distance_sample
        *distance_samples; /* what that was worked out from; NULL until it is */
    tn_vec3 tone;          /* its mean colour, near enough in sRGB; 0 without a sampler */
    bool open, grounded;
    bool held; /* it has a border that must not move */
    bool leaf; /* it is a small, nearly flat sheet */
} tn_draft_shell;

/* From the weakest. */
typedef enum tn_hold {
    TN_HOLD_NONE,
    TN_HOLD_IN_LINE, /* it is on a straight border, and may merge with a neighbour along that */
    TN_HOLD_STILL
} tn_hold;

typedef struct tn_draft_vertex {
    double area;  /* of the original surface that it stands for */
    double error; /* its quadric's value where it is */
    tn_vec3 position;
    uint32_t shell;
    uint32_t first_corner; /* of a list that next_corners links; it may hold dead triangles */
    uint32_t next_member;  /* in a ring of the original vertices that have been merged into one */
    float weight;          /* of an error here, by its exposure */
    tn_hold hold;
    bool on_border, grounded;
    bool changed; /* it has moved, or stands for several */
} tn_draft_vertex;

/* A wedge is the corners round one vertex that have one value. There are two kinds, so that a hard
 * edge does not tear the texture, nor a UV seam the shading. */
typedef enum tn_wedge_kind {
    TN_WEDGE_PAINT, /* the material, and UVs, colour and the like */
    TN_WEDGE_NORMAL,
    TN_WEDGE_KINDS
} tn_wedge_kind;

typedef struct tn_draft {
    tn_arena *arena;
    const tn_mesh *source;   /* the triangles as they began, with no attributes */
    tn_vec3 *source_normals; /* of those triangles */
    tn_placements placements;
    tn_draft_part *parts;
    tn_draft_shell *shells;
    tn_groups shell_triangles;
    const tn_surface *surfaces; /* of the shells as they began */
    uint32_t part_count, grounded_shells;

    tn_draft_vertex *vertices;
    tn_quadric *quadrics;
    uint32_t *corner_vertices; /* a dead triangle's first is TN_NONE */
    uint32_t *next_corners;
    uint32_t *wedges[TN_WEDGE_KINDS]; /* disjoint sets of corners */
    uint32_t *corner_edges;           /* the edge that each side began on */
    uint32_t edge_count;
    tn_draft_options options;
    bool has_held_borders;
    double usual_area; /* in square metres: of the triangles round a vertex of a coarse LOD */
    uint64_t placed_triangles; /* the live ones, counting every placement */
} tn_draft;

tn_draft *tn_draft_new(tn_arena *arena, const tn_asset *asset, const tn_draft_options *options);

/* Kills a live triangle. */
void tn_draft_remove(tn_draft *draft, uint32_t triangle);

static inline bool tn_draft_has(const tn_draft *draft, uint32_t triangle) {
    return draft->corner_vertices[3 * (size_t)triangle] != TN_NONE;
}

static inline uint32_t tn_corner_after(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline uint32_t tn_corner_before(uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

/* The corner at `vertex` in the same triangle as `corner`, or TN_NONE. */
static inline uint32_t tn_corner_beside(const tn_draft *draft, uint32_t corner, uint32_t vertex) {
    uint32_t after = tn_corner_after(corner), before = tn_corner_before(corner);
    return draft->corner_vertices[after] == vertex    ? after
           : draft->corner_vertices[before] == vertex ? before
                                                      : TN_NONE;
}

static inline tn_dvec3 tn_draft_position(const tn_draft *draft, uint32_t corner) {
    return tn_widen(draft->vertices[draft->corner_vertices[corner]].position);
}

static inline tn_triangle tn_source_triangle(const tn_draft *draft, uint32_t triangle) {
    const tn_mesh *source = draft->source;
    return (tn_triangle){{tn_corner_position(source, 3 * triangle),
                          tn_corner_position(source, 3 * triangle + 1),
                          tn_corner_position(source, 3 * triangle + 2)}};
}

/* The barycentric weights of a point of a triangle. */
static inline tn_vec3 tn_weights_in(const tn_triangle *at, tn_dvec3 point) {
    double areas[3], sum = 0;
    for (int i = 0; i < 3; i++)
        sum += areas[i] =
            tn_length(tn_area_vector(point, at->corners[(i + 1) % 3], at->corners[(i + 2) % 3]));
    return sum > 0 ? tn_narrow(tn_scale(tn_d3(areas[0], areas[1], areas[2]), 1 / sum))
                   : tn_v3(1, 0, 0);
}

static inline double tn_height_above_ground(const tn_draft_part *part, tn_dvec3 point) {
    return tn_dot(part->up, point) + part->above_ground;
}

/* A proposed change: two vertices become one at `position`. */
typedef struct tn_collapse {
    uint32_t kept, lost;
    tn_vec3 position;
} tn_collapse;
