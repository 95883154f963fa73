/* A mesh while it is being read. */
#pragma once

#include "formats/pov/parser.h"

typedef TN_LIST(tn_vec3) pov_vectors;

struct pov_mesh_lists {
    pov_vectors positions, normals, uvs;
    tn_indices faces, normal_indices, uv_indices; /* three to a triangle; TN_NONE if flat */
    tn_indices texture_indices;                   /* likewise, but it may stop short */
    pov_textures textures;
    tn_map texture_numbers; /* by key, for loose triangles */
    bool has_normal_indices, has_inside;
};

/* Empty lists. Those that are given back are used again, since a scene may have a million. */
pov_mesh_lists *tn_pov_new_lists(pov_parser *pov);
void tn_pov_give_back_lists(pov_parser *pov, pov_mesh_lists *lists);

/* Takes what is next if it belongs to a mesh or a mesh2. */
bool tn_pov_mesh_item(pov_parser *pov, pov_mesh_lists *to);

/* Takes a triangle's three points, with their normals if `smooth`. False if one is not finite. */
bool tn_pov_corners(pov_parser *pov, pov_mesh_lists *lists, bool smooth);

/* Checks the lists against each other, and supplies the indices that may be left out. */
bool tn_pov_settle_indices(pov_parser *pov, pov_mesh_lists *lists, pov_place place);

/* Makes the lists the object's mesh. */
void tn_pov_finish_mesh(pov_parser *pov, pov_mesh_lists *lists, pov_object *object);

/* loose.c. Adds an object to `*loose`, if it is a lone triangle or a polygon. `own` has its
 * triangle, or is NULL. */
bool tn_pov_gather(pov_parser *pov, pov_mesh_lists **loose, const pov_object *object,
                   pov_mesh_lists *own);

/* All that were gathered, as one object. NULL if there were none. */
pov_object *tn_pov_gathered(pov_parser *pov, pov_mesh_lists *loose);
