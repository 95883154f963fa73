/* What the parts of the glTF reader share. The first error stands and the getters then give
 * their defaults, so callers test for failure only where it is unsafe to go on. */
#pragma once

#include "formats/gltf/document.h"
#include "formats/gltf/gltf.h"

/* An array of numbers, with sparse changes applied. Every element lies within its buffer. */
typedef struct gltf_accessor {
    const uint8_t *data; /* NULL until it has been read */
    size_t stride;
    uint32_t count, width;
    gltf_component component;
    bool normalized;
} gltf_accessor;

/* An entry of one of the file's lists, such as nodes[3]. */
typedef struct gltf_item {
    const gltf_json *json; /* NULL if there is none */
    const char *list;
    uint32_t index;
} gltf_item;

typedef struct gltf_reader {
    tn_import *import;
    const gltf_json *root;
    tn_document *document;
    tn_bytes binary_chunk;
    /* For each entry of the file's lists, filled in on first use. */
    tn_bytes *buffers, *views;
    gltf_accessor *accessors;
    uint32_t *mesh_parts, *image_textures;
    tn_keys *keys;
    bool *moving_nodes;
} gltf_reader;

static inline uint32_t list_size(const gltf_reader *reader, const char *list) {
    return length_of(tn_gltf_member(reader->root, list));
}

/* Another object in the same entry. */
static inline gltf_item member(gltf_item item, const char *key) {
    item.json = tn_gltf_member(item.json, key);
    return item;
}

static inline gltf_item extension(gltf_item item, const char *name) {
    return member(member(item, "extensions"), name);
}

static inline const char *text_of(gltf_item item, const char *key, const char *otherwise) {
    const char *text = as_text(tn_gltf_member(item.json, key));
    return text ? text : otherwise;
}

/* Names the entry before the cause. */
void tn_gltf_error(gltf_reader *reader, gltf_item item, const char *format, ...) TN_PRINTF(3);
#define tn_gltf_fail(...) (tn_gltf_error(__VA_ARGS__), tn_false())

/* These give the default for a missing key, and fail on a value of the wrong kind. */
double tn_gltf_number(gltf_reader *reader, gltf_item item, const char *key, double otherwise);
uint32_t tn_gltf_count(gltf_reader *reader, gltf_item item, const char *key, uint32_t otherwise);
bool tn_gltf_numbers(gltf_reader *reader, gltf_item item, const char *key, double *values,
                     size_t count);

gltf_item tn_gltf_entry(gltf_reader *reader, const char *list, uint32_t index);

/* The entry of `list` that `reference` points to. Its json is NULL if the reference is, or is bad.
 */
gltf_item tn_gltf_follow(gltf_reader *reader, gltf_item reference, const char *list);

/* Holds the triangles that the accessors state against the limit, before any buffer is loaded. */
bool tn_gltf_expect_triangles(gltf_reader *reader);

/* A relative address as a path, and the content of a data: address. */
const char *tn_gltf_uri_path(gltf_reader *reader, const char *uri);
bool tn_gltf_is_data_uri(const char *uri);
bool tn_gltf_uri_data(gltf_reader *reader, gltf_item item, const char *uri, tn_bytes *bytes);

bool tn_gltf_view(gltf_reader *reader, gltf_item view, tn_bytes *bytes);

/* NULL if `reference` is missing, or on failure. */
const gltf_accessor *tn_gltf_accessor(gltf_reader *reader, gltf_item reference,
                                      uint32_t least_width, uint32_t most_width);

/* Writes the listed elements, or with NULL the first, `width` floats apart. Floats past the
 * accessor's width become 1. */
void tn_gltf_gather(const gltf_accessor *accessor, const uint32_t *elements, uint32_t count,
                    float *out, uint32_t width);

/* The values of an accessor of whole numbers. */
uint32_t *tn_gltf_indices(tn_arena *arena, const gltf_accessor *accessor);

/* A primitive's arrays as Draco gives them. */
typedef struct gltf_draco {
    const gltf_json *ids;   /* the extension's attributes; NULL if it is not compressed */
    gltf_accessor *columns; /* for each of those */
    gltf_accessor indices;
} gltf_draco;

bool tn_gltf_read_draco(gltf_reader *reader, tn_arena *arena, gltf_item primitive,
                        gltf_draco *decoded);

void tn_gltf_read_materials(gltf_reader *reader);

/* After the materials, and before the scene. */
void tn_gltf_read_motion(gltf_reader *reader);

/* A node's skin and morph weights. */
void tn_gltf_read_rig(gltf_reader *reader, gltf_item node);

/* The "weights" of a mesh or node. NULL if it has none. */
const float *tn_gltf_morph_weights(gltf_reader *reader, gltf_item owner, uint32_t count);

/* The part for a mesh, read on first use. TN_NONE on failure. */
uint32_t tn_gltf_read_mesh(gltf_reader *reader, gltf_item mesh);

void tn_gltf_read_scene(gltf_reader *reader);
