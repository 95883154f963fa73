/* An asset at one LOD level, split into shells: its connected components, as placed. A mesh is
 * studied once, however often it is placed. After tn_anatomy_of, nothing here changes, so any
 * thread may read it. */
#pragma once

#include "asset/asset.h"
#include "spatial/contact.h"

typedef struct tn_piece {
    const tn_mesh *mesh; /* at its placed scale, with vertices that a format split joined again */
    tn_surfaces surfaces;
    tn_indices loose_vertices;
} tn_piece;

typedef struct tn_instance {
    uint32_t piece, first_shell;
    tn_transform placement; /* rigid */
    const char *part, *node;
} tn_instance;

typedef struct tn_shell_label {
    uint32_t instance;
    const char *part, *node, *material; /* a shell goes by its first face */
} tn_shell_label;

typedef struct tn_anatomy {
    const tn_asset *asset;
    TN_LIST(tn_piece) pieces;
    TN_LIST(tn_instance) instances;
    uint32_t shell_count;
    tn_shell *shells;
    tn_shell_label *labels; /* for each shell */
    tn_bvh tree;            /* of the shells */
    tn_box bounds;          /* with loose vertices and lines */
} tn_anatomy;

tn_anatomy *tn_anatomy_of(tn_arena *arena, const tn_asset *asset, uint32_t level);

static inline const tn_mesh *tn_shell_mesh(const tn_anatomy *anatomy, uint32_t shell) {
    return anatomy->pieces.items[anatomy->instances.items[anatomy->labels[shell].instance].piece]
        .mesh;
}

/* The name of the node that a face came from, before any merge. */
const char *tn_face_node(const tn_anatomy *anatomy, const tn_instance *instance, uint32_t face);

/* Gives each shell the part and node names of the shell at the same place in `named`. */
void tn_anatomy_borrow_names(tn_anatomy *anatomy, const tn_anatomy *named);

/* One closed shell for each shape. */
const tn_shell *tn_collider_shells(tn_arena *arena, tn_colliders colliders);

enum {
    TN_MAX_LISTED_SITES = 300000
};

/* Where one fault is. */
typedef struct tn_site {
    uint32_t instance, face; /* the face may be TN_NONE */
    tn_dvec3 position;       /* as placed */
    uint32_t corner;         /* where the side starts, if the fault is an edge */
    const tn_shell *shell;   /* NULL unless the fault is that of a whole shell */
} tn_site;

typedef struct tn_sites {
    uint64_t count;
    TN_LIST(tn_site) listed; /* the first few hundred thousand */
    bool partial;            /* the search stopped early, so there may be more than `count` */
} tn_sites;

void tn_add_site(tn_arena *arena, tn_sites *sites, tn_site site);

/* Of its face, as placed. */
tn_dvec3 tn_site_normal(const tn_anatomy *anatomy, const tn_site *site);
