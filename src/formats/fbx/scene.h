/* An FBX file's objects, their properties, and the connections between them. */
#pragma once

#include "formats/fbx/record.h"

typedef struct fbx_link {
    struct fbx_object *object;
    const char *property; /* of the owner; "" if it belongs to the owner as a whole */
} fbx_link;

typedef struct fbx_object {
    const fbx_record *record;
    const char *type, *subtype, *name;       /* such as Model, Mesh and Barrel */
    const fbx_record *properties, *defaults; /* the second are its type's; either may be NULL */
    TN_LIST(fbx_link) members, owners;       /* in the file's order */
    uint32_t index; /* of the node, material or texture that it became; TN_NONE until then */
} fbx_object;

typedef struct fbx_scene {
    tn_import *import;
    TN_LIST(fbx_object) objects;
    fbx_object *root; /* its members are the top models */
    fbx_object settings;
    uint32_t version; /* such as 7400 */
    double unit_m;
    bool text, from_blender, from_autodesk;
} fbx_scene;

bool tn_fbx_open(tn_import *import, fbx_scene *scene);

/* NULL if neither it nor its type has that property. Case does not count. */
const fbx_record *tn_fbx_property(const fbx_object *object, const char *name);

double tn_fbx_number(const fbx_object *object, const char *name, double otherwise);

/* A single number stands for all three. */
tn_dvec3 tn_fbx_vector(const fbx_object *object, const char *name, tn_dvec3 otherwise);

/* Its first member or owner of a type, or NULL. `object` may be NULL. */
fbx_object *tn_fbx_member(const fbx_object *object, const char *type);
fbx_object *tn_fbx_owner(const fbx_object *object, const char *type);

/* A property's values follow its name, two words for its type, and its flags. */
enum {
    FBX_FLAGS = 3,
    FBX_FIRST_VALUE
};

static inline bool is_a(const fbx_object *object, const char *type, const char *subtype) {
    return tn_equal(object->type, type) && (!subtype || tn_equal(object->subtype, subtype));
}

typedef TN_LIST(fbx_object *) fbx_objects;

/* All its members of a type. `object` and `subtype` may be NULL. */
fbx_objects tn_fbx_members(tn_arena *arena, const fbx_object *object, const char *type,
                           const char *subtype);
