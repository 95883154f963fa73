/* What an image is to a material, and the kinds of material. */
#pragma once

typedef enum tn_image_role {
    TN_ROLE_COLOR,
    TN_ROLE_NORMAL,
    TN_ROLE_ROUGHNESS,
    TN_ROLE_GLOSS,
    TN_ROLE_METALLIC,
    TN_ROLE_OCCLUSION,
    TN_ROLE_ORM,  /* packed as glTF has it */
    TN_ROLE_MASK, /* packed in any other way */
    TN_ROLE_EMISSIVE,
    TN_ROLE_OPACITY,
    TN_ROLE_HEIGHT,
    TN_ROLE_SPECULAR,
    TN_ROLE_NONE /* a preview, say, or a map that no material here has a use for */
} tn_image_role;

/* In order of precedence. */
typedef enum tn_material_kind {
    TN_KIND_EMISSIVE,
    TN_KIND_WATER,
    TN_KIND_TRANSPARENT,
    TN_KIND_OPAQUE,
    TN_KIND_UNDECIDED
} tn_material_kind;

enum {
    TN_ROLE_COUNT = TN_ROLE_NONE
};

extern const char *const tn_role_names[], *const tn_kind_names[];
