/* Makes triangle winding consistent. POV-Ray draws both sides, so its files have no rule. */
#pragma once

#include "mesh/mesh.h"

/* Turns triangles over until neighbours agree and each shell faces the way its normals do; or
 * outward, if it has none and is closed; or as most of it did. Then a corner with no normal, and a
 * face that POV-Ray would draw flat, take the face's. */
void tn_pov_settle_winding(tn_arena *scratch, tn_mesh *mesh);
