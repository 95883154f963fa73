/* Makes triangle winding consistent. POV-Ray draws both sides, so its files have no rule. */
#pragma once

#include "mesh/mesh.h"

/* Turns triangles over until neighbours agree and each shell faces the way its normals do; or
 * as most of it did. A closed shell faces outward instead, unless its normals make it a cavity in
 * another. Normals are turned to their face's side. Then a corner with no normal, and a face that
 * POV-Ray would draw flat, take the face's. Returns whether the back of a face may be in sight. */
bool tn_pov_settle_winding(tn_arena *scratch, tn_mesh *mesh);
