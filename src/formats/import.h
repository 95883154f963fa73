/* What every reader shares: errors that name their place, limits, and the files that a model
 * names. A reader fills in `asset` in the file's own axes, and sets file_axes. */
#pragma once

#include "base/map.h"
#include "formats/formats.h"

/* What a node is for, if it is more than a placed mesh. */
typedef struct tn_role {
    uint32_t lod_level; /* above 0, it stands in for the node `lod_of` */
    uint32_t lod_of;
    double error_m;            /* of its mesh, as a LOD */
    tn_collider_kind collider; /* its mesh is a collider's shape */
    bool hidden;               /* its mesh is kept, but not drawn */
    bool wrapper;              /* it only carries its children, which take its place */
} tn_role;

typedef struct tn_import {
    tn_asset *asset;
    tn_arena *scratch;     /* dies when the reading ends */
    const char *path;      /* of the model */
    tn_bytes file;         /* with a 0 byte beyond its end */
    uint64_t unread_bytes; /* above 0 while `file` is only its start, for a look at the header */
    const tn_read_options *options;
    tn_outputs memory; /* files that are looked for before the disk */

    const char *within; /* for messages: the file being read, if it is not the model */
    uint32_t line;      /* for messages; 0 if there is none */
    tn_error *error;
    bool failed; /* the first error stands, so a reader may go on and ask later */

    TN_LIST(tn_role) roles; /* for each node */
    tn_indices offstage;    /* the parts that other scenes place, or that none does */
    tn_motion *motion;      /* the asset's, while it may be changed */
    tn_map texture_files;
    uint64_t triangles;
    double expected_triangles; /* as its headers state them */
} tn_import;

/* Loads the file and makes an empty asset in `arena`. The path, options, memory and error are set.
 */
bool tn_import_open(tn_arena *arena, tn_import *import);

void tn_import_error(tn_import *import, const char *format, ...) TN_PRINTF(2);
#define tn_import_fail(...) (tn_import_error(__VA_ARGS__), tn_false())

/* Fails with "more than `limit` `things`". */
bool tn_import_over_limit(tn_import *import, const char *things, uint64_t limit);

void tn_import_warn(tn_import *import, const char *format, ...) TN_PRINTF(2);

/* Reports something sound that the asset has no place for, such as "gloss maps". */
void tn_import_loses(tn_import *import, const char *format, ...) TN_PRINTF(2);

/* Counts triangles against the limit. Call it before making room for them. It is also a
 * checkpoint. */
bool tn_import_count(tn_import *import, uint64_t triangles);

/* Counts the faces that a header states, each at least a triangle, so that a file with too many is
 * refused before any are read. They must still be counted when they are. */
bool tn_import_expect(tn_import *import, double faces);

/* These copy the name, as valid UTF-8, and return the new index. Past the limit on nodes the
 * import fails, but the node is still added. */
uint32_t tn_import_part(tn_import *import, const char *name, tn_mesh *mesh);
uint32_t tn_import_node(tn_import *import, tn_node node);
uint32_t tn_import_material(tn_import *import, const char *name);

/* These make the asset's motion, and room in it, on first use. */
tn_motion *tn_import_motion(tn_import *import);
tn_node_rig *tn_import_node_rig(tn_import *import, uint32_t id);
tn_part_rig *tn_import_part_rig(tn_import *import, uint32_t id);

/* A part, and a top node that places it. */
void tn_import_mesh(tn_import *import, const char *name, tn_mesh *mesh);

/* Narrows points to floats. If they lie far off, as survey coordinates do, the asset's origin is
 * moved to them first, so that they keep their detail. */
tn_vec3 *tn_import_points(tn_import *import, tn_arena *arena, const tn_dvec3 *points,
                          uint32_t count);

/* The same for an asset whose nodes carry it far off, unless it is rigged. */
void tn_import_recenter(tn_asset *asset);

/* A mesh that has only vertices is a point cloud: each becomes a stroke. `colors` is for each
 * vertex, and may be NULL. */
tn_mesh *tn_point_cloud(tn_arena *arena, const tn_vec3 *points, const tn_vec4 *colors,
                        uint32_t count);

/* Joins the vertices that have equal positions, in place. */
void tn_import_weld(tn_arena *scratch, tn_mesh *mesh);

/* Reads a file into scratch memory, or fails the import. */
bool tn_import_load(tn_import *import, const char *path, tn_bytes *bytes);

/* The file that the model means by `name`, seen from `folder`. It may be a file: URL. Backslashes,
 * the wrong case and another Unicode normal form are forgiven, and a path from another machine is
 * tried by its last parts. A file outside the model's folder must have been allowed. On NULL, `why`
 * completes the sentence "'name' ...". */
const char *tn_import_find(tn_import *import, const char *folder, const char *name,
                           const char **why);
extern const char tn_not_found[]; /* the one `why` that the user cannot mend with a flag */

/* The index of a texture that is in a file, or in `bytes`. One that is missing or damaged is a
 * warning, and stays in the list without bytes. */
uint32_t tn_import_texture_file(tn_import *import, const char *folder, const char *name);
uint32_t tn_import_texture_bytes(tn_import *import, const char *name, tn_bytes bytes);
