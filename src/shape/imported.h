/* An asset from a file, as a shape that a recipe can build with. */
#pragma once

#include "shape/shape.h"

enum {
    TN_MAX_MODEL_TRIANGLES = 200000 /* so that unwrapping takes a few seconds at most */
};

typedef struct tn_import_options {
    double scale;          /* above 0 */
    double smooth_radians; /* below 0 to keep the file's normals, if it has any */
    bool may_be_open;
    bool keeps_looks; /* if its faces have materials */
} tn_import_options;

/* All that the asset places, as one mesh without materials. Its sound UV islands are kept, at
 * their true size, and the rest is unwrapped. Unless it may be open, it fails if welding and
 * turning faces cannot make it closed. The error does not name the file. A mesh that keeps its
 * looks has the UVs, vertex colours and numbers of materials that it had in the asset. */
tn_mesh *tn_imported_mesh(tn_arena *arena, const tn_asset *asset, const tn_import_options *options,
                          tn_error *error);

/* A copy of such a mesh, with the grain along its longest side. */
tn_shape tn_imported_shape(tn_arena *arena, const tn_mesh *mesh);
