/* Penetration depth of two shells. */
#pragma once

#include "spatial/contact.h"

typedef struct tn_penetration {
    double depth;   /* 0 if they are apart, or only touch */
    tn_dvec3 point; /* as placed */
} tn_penetration;

/* A line, and the points within `radius` of it. A radius of 0 holds none. */
typedef struct tn_cylinder {
    tn_dvec3 origin, axis; /* the axis is a unit vector */
    double radius;
} tn_cylinder;

/* How far below the surface of either shell the other's gets, outside `ignored`. It is sampled at
 * vertices and within each cut face, so it is a lower bound. A shell with no inside is penetrated
 * by as much as a face that crosses it comes out on the nearer side. */
tn_penetration tn_shells_penetration(tn_arena *arena, const tn_shell *a, const tn_shell *b,
                                     tn_cylinder ignored);
