/* Constructive solid geometry as POV-Ray has it, where what is drawn need not be the whole of what
 * bounds an inside, and an inside may be endless. All meshes are triangles, in one frame. */
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "mesh/mesh.h"

typedef struct pov_body {
    const tn_mesh *solid; /* closed, and some faces may be hidden; NULL if it is empty */
    bool inverted;        /* the inside is all that the solid is not */
    const tn_mesh *sheet; /* what is drawn besides, which bounds nothing; may be NULL */
} pov_body;

typedef TN_LIST(pov_body) pov_bodies;

/* Once it has failed, every result is empty. */
typedef struct pov_combiner {
    tn_arena *arena;
    int64_t triangles_left; /* that may yet go into booleans */
    tn_error error;
    bool failed;
} pov_combiner;

enum {
    POV_MAX_COMBINED = 20000000 /* triangles, for one object */
};

/* Takes from the budget. False if it is spent, or the job had failed. */
bool tn_pov_afford(pov_combiner *job, uint64_t triangles);

/* Each surface is kept where it is inside all the others. */
pov_body tn_pov_intersection(pov_combiner *job, pov_bodies bodies);

/* Each surface is kept where it is outside all the others. */
pov_body tn_pov_merge(pov_combiner *job, pov_bodies bodies);

/* Every surface is kept, unless closed surfaces hide it. */
pov_body tn_pov_union(pov_combiner *job, pov_bodies bodies);

/* The same inside, with nothing drawn: each face of the solid gets `mark`. */
pov_body tn_pov_unseen(tn_arena *arena, pov_body body, uint32_t mark);

/* The mesh, with a cone of hidden faces to close each shell that is open. */
const tn_mesh *tn_pov_closed(tn_arena *arena, const tn_mesh *mesh);

/* All that is drawn of a body. `open` is set if the back of a face can be seen. */
tn_mesh *tn_pov_surface_of(tn_arena *arena, pov_body body, bool *open);
