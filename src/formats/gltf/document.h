/* What is kept of a glTF file that was read, so that a writer can carry over what Tenon does not
 * interpret: extras, cameras, lights, other scenes and unknown extensions. */
#pragma once

#include "formats/gltf/json_tree.h"
#include "formats/gltf/schema.h"

/* How the file stores one of the attributes that are carried. */
typedef struct gltf_storage {
    const char *name;
    uint32_t width;
    gltf_component component;
    bool normalized;
} gltf_storage;

typedef struct tn_document {
    const gltf_json *root;
    const char *text;   /* in which each number's spelling can be found */
    tn_strings carried; /* the extensions that are copied as they are */
    TN_LIST(gltf_storage) attributes;
    TN_LIST(const gltf_json *) primitives; /* by a face's GLTF_PRIMITIVE attribute */
    uint32_t
        *texture_images;    /* for each of the file's textures, the id of the image that is read */
    tn_bytes *other_images; /* for each image that a texture only offers in another's place */
} tn_document;

/* The face attribute of a primitive that has extras, extensions or variants. */
#define GLTF_PRIMITIVE "primitive"

/* The entry that an id stands for. NULL if the id is 0, or `document` is NULL. */
static inline const gltf_json *source_entry(const tn_document *document, const char *list,
                                            uint32_t id) {
    return document && id ? item_at(tn_gltf_member(document->root, list), id - 1) : NULL;
}

static inline const gltf_json *extension_of(const gltf_json *object, const char *name) {
    return tn_gltf_member(tn_gltf_member(object, "extensions"), name);
}

/* An index as an id: one more, or 0 if it is missing or no index. */
static inline uint32_t id_of(const gltf_json *index) {
    double number = as_number(index);
    return is_a(index, GLTF_NUMBER) && number >= 0 && number < TN_NONE ? (uint32_t)number + 1 : 0;
}

/* For a JSON pointer such as /nodes/3/scale into `list`, the id and what follows it; else 0. */
uint32_t tn_gltf_pointer_id(const char *pointer, const char *list, const char **rest);

/* An extension that only says how data is stored or laid out. Its effect is read, and it is not
 * written again unless a flag asks. */
bool tn_gltf_is_encoding(const char *name);

/* An extension that is read into the asset and written from it, or an encoding. */
bool tn_gltf_is_understood(const char *name);

/* An extension by which a texture offers an image in another format. */
bool tn_gltf_offers_image(const gltf_json *extension);

/* A key that the writer itself puts in extras. */
bool tn_gltf_is_our_extra(const char *key);

/* Whether an object has extras or extensions to be carried over. */
bool tn_gltf_has_metadata(const tn_document *document, const gltf_json *object);

/* Sets `carried`, and reports the extensions that cannot be. Fails if one of those is required. */
bool tn_gltf_sort_extensions(tn_import *import, tn_document *document);

/* NULL if the document has no such attribute. */
const gltf_storage *tn_gltf_storage_of(const tn_document *document, const char *name);
