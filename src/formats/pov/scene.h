/* What a scene is made of, between its text and the asset. */
#pragma once

#include "asset/material.h"
#include "formats/pov/lexer.h"
#include "formats/pov/tessellate.h"

typedef struct pov_texture {
    const char *name;
    tn_vec4 color; /* in the scene's assumed_gamma */
    tn_texture_use image;
    tn_transform frame;        /* of its image */
    float highlight, exponent; /* the strength and the tightness of its specular spot */
    float metal;
    float glow; /* the share of its colour that it gives off */
    bool uv_mapped, patterned, bumped;
    bool on_corners; /* the mesh has its colour, as vertex colours */
} pov_texture;

typedef TN_LIST(pov_texture *) pov_textures;

typedef struct pov_mesh {
    const char *name;
    tn_mesh *mesh;        /* the triangles that are drawn; its face_materials count in `textures` */
    const tn_mesh *solid; /* of a shape that has an inside: closed, with any hidden faces */
    pov_standard standard; /* what it was made from, if it can be made again finer */
    tn_box bounds;
    tn_dvec3 origin; /* of the mesh, in its object's frame */
    pov_textures textures;
    bool has_bare_faces; /* which take the object's texture */
    bool has_inside;     /* by its inside_vector */
    bool two_sided;      /* the back of a face may be seen */
    bool generated;      /* it is in scratch memory, and its triangles are not yet counted */
    bool used;
} pov_mesh;

typedef enum pov_form {
    POV_UNREAD, /* it is left out, and counts as empty */
    POV_MESH,
    POV_BOX,   /* a mesh, from -1 to 1 */
    POV_DISC,  /* a mesh, whose inside is a plane's */
    POV_PLANE, /* its inside is below y = 0 */
    POV_UNION,
    POV_MERGE,
    POV_INTERSECTION /* a difference is one whose later children are inverted */
} pov_form;

typedef struct pov_extent {
    tn_box box;     /* holds all that is drawn; may be empty, or endless */
    bool confines;  /* the box holds the inside too */
    bool surrounds; /* all that is beyond the box is inside */
} pov_extent;

typedef TN_LIST(const struct pov_object *) pov_objects;

typedef struct pov_object {
    const char *name, *kind;
    pov_place place;
    pov_form form;
    pov_mesh *mesh; /* NULL for a group or a plane */
    pov_objects children, clips;
    tn_transform transform;
    pov_texture *texture; /* may be NULL */

    /* In its own frame: of its mesh or children, and of its clips. Equal keys mean equal content.
     */
    pov_extent extent, clips_extent;
    uint64_t key, clips_key;

    uint64_t triangles; /* here and below, before any cut */
    uint32_t depth;     /* of the objects below it */
    bool has_meshes;    /* a mesh or a mesh2, here or below */
    bool unmeasured;    /* something that is left out would add to its extent */
    bool uv_mapped, inverse, cutaway, no_image;
    bool reused; /* another object was made from it */
} pov_object;

typedef struct pov_camera {
    tn_dvec3 right, up, direction, sky;
    bool aimed; /* by look_at, so that `sky` says which way is up */
} pov_camera;

static inline bool tn_pov_is_endless(tn_box box) {
    return !tn_box_is_empty(box) && !isfinite(tn_box_diagonal(box));
}

static inline tn_box tn_pov_box_overlap(tn_box a, tn_box b) {
    return tn_boxes_overlap(a, b) ? (tn_box){tn_max(a.low, b.low), tn_min(a.high, b.high)}
                                  : TN_EMPTY_BOX;
}
