/* The one model that every stage reads and writes. Metres, Z up, right-handed. */
#pragma once

#include "asset/collider.h"
#include "asset/material.h"
#include "asset/motion.h"
#include "base/digest.h"
#include "base/map.h"
#include "mesh/high.h"

enum {
    TN_MAX_LODS = 7
}; /* beyond LOD0 */

typedef struct tn_lod {
    tn_mesh *mesh;
    double error_m; /* its measured distance from LOD0, as placed; 0 if unknown */
} tn_lod;

/* A mesh that nodes place, once or many times. */
typedef struct tn_part {
    const char *name;     /* not unique: every plank is "plank" */
    tn_mesh *mesh;        /* LOD0 */
    TN_LIST(tn_lod) lods; /* LOD1 onward */
    uint32_t lightmap_px; /* the size that its lightmap set was packed for; 0 if unknown */
    uint32_t id;          /* see tn_asset.document */
} tn_part;

typedef TN_LIST(tn_part) tn_parts;

typedef enum tn_light_kind {
    TN_LIGHT_NONE,
    TN_LIGHT_POINT,
    TN_LIGHT_SPOT /* it shines along its node's y */
} tn_light_kind;

/* A recipe's light. Those of a file stay in its document. */
typedef struct tn_light {
    tn_light_kind kind;
    tn_vec3 color;
    float candelas;
    float range_m;      /* 0 for no limit */
    float cone_radians; /* from the middle of a spot to its edge */
} tn_light;

typedef struct tn_node {
    const char *name;   /* may be "", and need not be unique */
    uint32_t parent;    /* an earlier node, or TN_NONE */
    uint32_t part;      /* TN_NONE if it only groups others */
    tn_transform local; /* in its parent's frame */
    uint32_t id;        /* see tn_asset.document */
    bool moves;         /* it is animated, a joint, or a pivot that a game turns */
    bool pinned;        /* it holds more than geometry, such as a light, so merging keeps it */
    bool offstage;      /* it is not in the default scene, and so places no part */
    tn_light light;
} tn_node;

/* One shape from a recipe: a board, a spoke, a rope. A part has one or more. */
typedef struct tn_member {
    tn_transform frame; /* rigid, in the part's frame; a box collider lines up with it */
    uint32_t seed;      /* so that no two boards have one grain */
    float tone;         /* -1 to 1, evenly spread: this board's shade among its kind */
    float loop_m;       /* the length of its grain, if that runs round to its start; or 0 */
    tn_collider_wish collider;
    bool continues;                /* it is more of the member before it, with another high mesh */
    tn_high_fn *make_high;         /* NULL if the game mesh is all there is */
    const void *shape;             /* for make_high, whose result lies in `high_frame` */
    tn_transform high_frame;       /* in the part's frame; may scale or mirror */
    const struct tn_decal *decals; /* in the part's frame; later ones go over earlier */
    uint32_t decal_count;
} tn_member;

/* Where a merged face came from, so that a finding can still name it. */
typedef struct tn_origin {
    const char *part, *node;
} tn_origin;

typedef enum tn_axes {
    TN_Z_UP,
    TN_Y_UP,
    TN_Y_UP_LEFT_HANDED
} tn_axes;

/* Each field belongs to an aspect: a new one goes into aspects.c too. */
typedef struct tn_asset {
    tn_arena *arena; /* owns all that the asset points to */
    const char *name;
    const char *copyright; /* NULL if none was given */
    tn_dvec3 origin;       /* survey coordinates of the asset's frame; exported on the root node */
    tn_parts parts;
    TN_LIST(tn_node) nodes;
    TN_LIST(tn_material) materials;
    TN_LIST(tn_texture) textures;
    TN_LIST(tn_member) members;
    TN_LIST(tn_origin) origins;
    tn_colliders colliders;
    tn_axes file_axes; /* of the file that it was read from, in which findings are given */

    /* What came with the file and is only carried over, to glTF. A node, part, material or texture
     * finds its share by its id: one more than its number in the file, or 0 if it is new. */
    const struct tn_document *document; /* NULL unless the file was glTF */
    const tn_motion *motion;            /* NULL if it had none */
    tn_parts offstage_parts;            /* those outside the default scene */
    tn_strings unread;                  /* what it had that the asset has no place for */
    bool rigged;  /* it has motion, lights, cameras or other scenes, which depend on its nodes */
    bool excerpt; /* it is only some of the file's objects */

    uint32_t data_uv_sets; /* a bit for each spare UV set that must not become a lightmap */

    /* What UV set 0 was laid out for. Each is 0 if unknown. */
    uint32_t texture_px;
    double tile_m;

    /* What a bake reads besides the members. Each may be NULL. */
    const struct tn_asset *original;   /* as it was before its UVs were given up */
    const struct tn_asset *unsoftened; /* the same parts, with the normals that the map restores */
    const struct tn_asset *sculpt;
    tn_digest recipe_key; /* stands for the members' shapes, which cannot be looked into */
} tn_asset;

tn_asset *tn_asset_new(tn_arena *arena, const char *name);

/* A copy whose lists are its own. It shares meshes, pixels and names with the original. */
tn_asset *tn_asset_fork(tn_arena *arena, const tn_asset *asset);

/* The same, but it shares the list of nodes too, which a large scene makes long. Do not change any
 * of them, or add one. */
tn_asset *tn_asset_fork_parts(tn_arena *arena, const tn_asset *asset);

/* Adds a part, and a top node of the same name that places it. Returns the part's index. */
uint32_t tn_asset_add_mesh(tn_asset *asset, const char *name, tn_mesh *mesh);

/* Level 0 is the part's own mesh. Past its last LOD, a part stays as it is. */
const tn_mesh *tn_part_mesh(const tn_part *part, uint32_t level);

/* The most LODs that any part has, not counting LOD0. */
uint32_t tn_asset_lod_count(const tn_asset *asset);

/* Each node's transform in the asset's frame. */
tn_transform *tn_node_worlds(tn_arena *arena, const tn_asset *asset);

/* From an id to the first node that has it. */
tn_map tn_nodes_by_id(tn_arena *arena, const tn_asset *asset);

/* A node that has a part, with its transform in the asset's frame. */
typedef struct tn_placement {
    uint32_t node, part;
    tn_transform world;
} tn_placement;

typedef TN_LIST(tn_placement) tn_placements;

tn_placements tn_asset_placements(tn_arena *arena, const tn_asset *asset);

/* Of LOD0, exactly, in the asset's frame. */
tn_box tn_asset_bounds(const tn_asset *asset);

/* Counts every placement. */
uint64_t tn_asset_triangles(const tn_asset *asset, uint32_t level);

/* Whether UV set 0 is box-mapped, and so overlaps itself and leaves the square by design. */
static inline bool tn_tiles_its_textures(const tn_asset *asset) {
    return asset->tile_m > 0;
}

/* Whether the part that the node places is skinned or morphed. */
bool tn_node_deforms(const tn_asset *asset, uint32_t node);

/* The nearest node that moves, from this one up. TN_NONE if it is static. */
uint32_t tn_moving_ancestor(const tn_asset *asset, uint32_t node);

bool tn_asset_moves(const tn_asset *asset);

/* Where a lightmap belongs: the first UV set after 0 that holds no data and that no material
 * samples, or TN_NONE. */
uint32_t tn_asset_lightmap_set(const tn_asset *asset);

/* A name for each node, unique and not empty: repeats become plank_001, plank_002 and so on. */
const char **tn_unique_node_names(tn_arena *arena, const tn_asset *asset);

/* From a file's axes to ours. Its inverse goes back. */
tn_transform tn_axes_to_asset(tn_axes axes);

/* For each material, whether a face of LOD0 has it. */
bool *tn_materials_in_use(tn_arena *arena, const tn_asset *asset);

/* How many materials come before those, such as a proxy's, that only LODs have. */
uint32_t tn_lod0_material_count(tn_arena *arena, const tn_asset *asset);

/* For each texture, the most exacting tn_image_role that a material gives it, or TN_NONE. */
uint32_t *tn_texture_roles(tn_arena *arena, const tn_asset *asset);

/* For each node, whether it may be drawn in one call with its siblings that place its part. */
bool *tn_instanceable_nodes(tn_arena *arena, const tn_asset *asset);
