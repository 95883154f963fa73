/* POV-Ray's shapes as welded triangles with true normals. All but a polygon are closed and face
 * outward. Each face's material is TN_NONE, or POV_HIDDEN. */
#pragma once

#include "formats/pov/sides.h"
#include "mesh/mesh.h"

/* In place of a material, on faces that bound a solid and are not drawn. */
#define POV_HIDDEN (TN_NONE - 1) /* such as the ends of an open cylinder */
#define POV_BEYOND (TN_NONE - 2) /* where an endless solid was cut off */

typedef struct pov_sweep {
    double low, high; /* in y */
    bool conic;       /* the section is scaled by its height */
    bool open;
} pov_sweep;

/* A profile of radii and heights, turned about y. */
tn_mesh *tn_pov_revolved(tn_arena *arena, pov_sides profile);

/* A section in x and z, swept along y. */
tn_mesh *tn_pov_swept(tn_arena *arena, pov_sides section, pov_sweep sweep);

/* A section in x and y. It faces z. */
tn_mesh *tn_pov_polygon(tn_arena *arena, pov_sides section);

/* These reach from -1 to 1. The sphere has POV-Ray's UVs. */
tn_mesh *tn_pov_cube(tn_arena *arena);
tn_mesh *tn_pov_sphere(tn_arena *arena);
tn_mesh *tn_pov_superellipsoid(tn_arena *arena, double east_west, double north_south);

/* Its axis is y, and its major radius is 1 - `minor`. */
tn_mesh *tn_pov_torus(tn_arena *arena, double minor);

/* From a radius of 1 at y = 0 to `top` at y = 1. */
tn_mesh *tn_pov_cone(tn_arena *arena, double top, bool open);

/* In y = 0, facing y, with a radius of 1. */
tn_mesh *tn_pov_disc(tn_arena *arena, double hole);

/* A copy without the hidden faces, or those that repeat a vertex. */
tn_mesh *tn_pov_drawn_faces(tn_arena *arena, const tn_mesh *triangles);
