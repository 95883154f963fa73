/* Mesh booleans (constructive solid geometry): union, difference and intersection. */
#pragma once

#include "base/error.h"
#include "mesh/mesh.h"

typedef enum tn_boolean_kind {
    TN_UNION,
    TN_SUBTRACT,
    TN_INTERSECT
} tn_boolean_kind;

enum {
    TN_MAX_CROSSINGS = 1000000 /* of one operand's edges through the other's faces, and back */
};

/* Faces closer than this, in a mesh with these bounds, count as coincident. It is two millionths
 * of the largest coordinate: a few times what turning a mesh of floats moves it by. */
double tn_boolean_tolerance(tn_box bounds);

/* Combines two closed meshes. The result is triangles, closed and manifold whatever the operands'
 * geometry, and has no faces if nothing is left. It is the true solid if neither operand passes
 * through itself. Each face keeps the attributes of the one that it is part of; where faces
 * coincide, those of `a`. Fails if an operand is open, or past TN_MAX_CROSSINGS. */
tn_mesh *tn_boolean(tn_arena *arena, const tn_mesh *a, const tn_mesh *b, tn_boolean_kind kind,
                    tn_error *error);

/* A result may touch itself at an edge or a corner, where it has two vertices in one place. This
 * copy has them a few tolerances apart, so that it stays manifold when a reader welds it. */
tn_mesh *tn_mesh_unpinched(tn_arena *arena, const tn_mesh *mesh);
