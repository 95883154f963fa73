/* POV-Ray's shapes as welded triangles with true normals. Those that are not flat are closed
 * and face outward. Each face's material is TN_NONE, or POV_HIDDEN. */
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
tn_mesh *tn_pov_revolved(tn_arena *arena, pov_sides profile, int around);

/* A section in x and z, swept along y. */
tn_mesh *tn_pov_swept(tn_arena *arena, pov_sides section, pov_sweep sweep);

/* A section in x and y. It faces z. */
tn_mesh *tn_pov_polygon(tn_arena *arena, pov_sides section);

/* Each reaches to 1 from its middle or its axis, which is y. */
typedef struct pov_standard {
    enum {
        POV_NOT_STANDARD,
        POV_CUBE,
        POV_SQUARE, /* facing z */
        POV_SPHERE, /* with POV-Ray's UVs */
        POV_CONE,   /* from y = 0 to a radius of `a` at y = 1 */
        POV_OPEN_CONE,
        POV_TORUS,         /* its minor radius is `a` */
        POV_RING,          /* facing y, with a hole of radius `a` */
        POV_SUPERELLIPSOID /* its exponents are `a`, east to west, and `b` */
    } shape;
    double a, b;
} pov_standard;

static inline bool tn_pov_is_round(pov_standard standard) {
    return standard.shape >= POV_SPHERE;
}

static inline bool tn_pov_is_cylinder(pov_standard standard) {
    return (standard.shape == POV_CONE || standard.shape == POV_OPEN_CONE) && standard.a == 1;
}

/* With `around` sides to a turn: a multiple of 8. */
tn_mesh *tn_pov_standard(tn_arena *arena, pov_standard standard, int around);

/* A copy without the hidden faces, or those that repeat a vertex. */
tn_mesh *tn_pov_drawn_faces(tn_arena *arena, const tn_mesh *triangles);
