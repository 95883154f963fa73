/* What the readers of shapes share. One that meets a number that is not known leaves its object
 * POV_UNREAD. */
#pragma once

#include "formats/pov/parser.h"

/* These also take the comma that may follow. */
tn_dvec3 tn_pov_listed_vector(pov_parser *pov);
double tn_pov_listed_float(pov_parser *pov);
uint32_t tn_pov_listed_count(pov_parser *pov);

/* With `solid`, the faces bound an inside, and some may be hidden. */
pov_mesh *tn_pov_shape_mesh(pov_parser *pov, const char *name, const tn_mesh *faces, bool solid);

void tn_pov_set_sphere(pov_parser *pov, pov_object *object, tn_dvec3 center, double radius);
void tn_pov_set_cone(pov_parser *pov, pov_object *object, const tn_dvec3 ends[2],
                     const double radii[2], bool open);

/* Each takes what stands between the opening brace and the modifiers. */
void tn_pov_prism(pov_parser *pov, pov_object *object);
void tn_pov_lathe(pov_parser *pov, pov_object *object);
void tn_pov_sor(pov_parser *pov, pov_object *object);
void tn_pov_polygon_shape(pov_parser *pov, pov_object *object);
void tn_pov_sphere_sweep(pov_parser *pov, pov_object *object);
