/* The solids that recipes build with. Each is closed, and brings its normals, its grain, UV charts
 * in metres and a way to make its high mesh. */
#pragma once

#include "asset/asset.h"
#include "base/error.h"
#include "curve/curve.h"
#include "curve/outline.h"

enum {
    TN_MAX_OUTLINE_POINTS = 4096 /* with its holes; covering one takes more than linear time */
};

#define TN_EDGE_RADIUS_M 0.002 /* of an edge that has no chamfer */

typedef struct tn_shape {
    tn_mesh *mesh;    /* of triangles and quads */
    tn_member member; /* with its frame and high mesh set */
    uint32_t reworks; /* cuts, warps and new grains, each of which its high mesh must repeat */

    /* Above 0 if the high mesh, should there be one, does little but round the edges by this. The
     * shading can do that too, for any mesh. */
    double edge_radius;

    /* Operands of booleans that have real detail. A face's `face_members` says which it bakes from.
     */
    const tn_member *details;
    uint32_t detail_count;

    bool open;      /* it is a sheet, with no inside */
    bool may_pinch; /* it may touch itself */
} tn_shape;

/* Centred in `frame`, with the grain along x. The chamfer is under half the shortest side. */
tn_shape tn_box_shape(tn_arena *arena, const tn_transform *frame, tn_dvec3 size, double chamfer);

typedef struct tn_lathe {
    tn_transform frame; /* x is the axis, and the first segment starts toward y */
    tn_outline
        profile; /* x is the radius and y the height. If open, it starts and ends on the axis */
    uint32_t segments;
    double smooth_radians; /* edges that bend by less are shaded smooth */
} tn_lathe;

tn_shape tn_lathe_shape(tn_arena *arena, const tn_lathe *lathe);

/* The section's x is toward the frame's side, and its y is up. */
typedef struct tn_sweep {
    tn_curve path; /* one ring at each point, mitred where it bends */
    tn_banking banking;
    const tn_outline *section; /* closed, and then its holes, which run clockwise */
    uint32_t hole_count;
    double twist_radians;   /* over the whole length; whole turns, on a closed path */
    const tn_dvec2 *scales; /* of the section at each point of the path; may be NULL */
    double chamfer;         /* round the two flat ends of an open path */
    tn_dvec3 cuts[2]; /* normals of the planes that the two ends are cut to; zero for square */
    double smooth_radians;
} tn_sweep;

tn_shape tn_sweep_shape(tn_arena *arena, const tn_sweep *sweep);

/* A board cut to a section like a sweep's, whose x and y become X and Z. It is centred on Y = 0,
 * and its grain runs along Z. */
tn_shape tn_extruded_shape(tn_arena *arena, const tn_outline *section, uint32_t hole_count,
                           double thickness, double chamfer, double smooth_radians);

/* A skin over two or more closed, level outlines with as many points each, from the lowest up. */
tn_shape tn_lofted_shape(tn_arena *arena, const tn_outline *outlines, const double *heights,
                         uint32_t count, double smooth_radians);

/* Three strands laid together. The game mesh is a tube with three lobes, which advance by one
 * vertex at each ring, and an open end closes in a cone. The high mesh has the strands. */
typedef struct tn_rope {
    tn_curve path;
    tn_banking banking;
    double radius;
    uint32_t sides;
    double lobes;        /* their height, as a share of the radius */
    double roll_radians; /* moves the vertices round, but not the lobes */
    double lay;          /* metres in which a strand goes once round */
} tn_rope;

tn_shape tn_rope_shape(tn_arena *arena, const tn_rope *rope);

/* A copy, which may be scaled, sheared or mirrored. */
tn_shape tn_shape_transformed(tn_arena *arena, const tn_shape *shape,
                              const tn_transform *transform);

/* A copy whose grain runs straight along the x of a rigid frame. */
tn_shape tn_shape_grained(tn_arena *arena, const tn_shape *shape, const tn_transform *frame);

/* Takes away what lies on the side of a plane that its unit normal points to, and caps the cut.
 * The mesh becomes NULL if nothing is left. Fails if the result would not be closed. */
bool tn_cut_shape(tn_arena *arena, tn_shape *shape, tn_dvec3 through, tn_dvec3 normal,
                  tn_error *error);

void tn_add_decals(tn_arena *arena, tn_member *member, const struct tn_decal *decals,
                   uint32_t count);

/* Ready to be a part's member: with its edges rounded, and touching itself nowhere. */
tn_shape tn_shape_finished(tn_arena *arena, const tn_shape *shape);

/* A corner whose side does not meet exactly one other, running the other way; else TN_NONE. */
uint32_t tn_unsealed_corner(tn_arena *arena, const tn_mesh *mesh);

/* Scales the charts of a mesh that was stretched from `before`, to keep them near true size. */
void tn_keep_charts_true(tn_mesh *mesh, const tn_mesh *before);
