/* What the parts of the glTF writer share. */
#pragma once

#include "formats/gltf/document.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/json_text.h"
#include "formats/gltf/layout.h"

/* The entries of one of the file's lists, as JSON without the brackets. */
typedef struct gltf_list {
    tn_buffer text;
    uint32_t count;
} gltf_list;

/* Arrays that will be compressed together. */
typedef struct gltf_stream {
    uint32_t target;
    size_t stride;
    const char *mode, *filter;
    tn_buffer data;
} gltf_stream;

typedef struct gltf_writer {
    tn_export *export;
    const tn_document *document; /* the asset's; may be NULL */
    gltf_layout layout;
    bool embed_images, compress;
    gltf_list nodes, meshes, materials, textures, images, samplers, accessors, views, shapes;
    gltf_list skins, animations, scenes, lights;
    uint32_t default_scene;
    uint32_t *skin_numbers; /* for each of the asset's skins; TN_NONE if it is left out */
    tn_map materials_by_id;
    tn_strings used, required; /* extensions */
    TN_LIST(tn_bytes) blocks;  /* of the binary buffer, one for each view */
    TN_LIST(gltf_stream) streams;
    tn_map known_arrays;              /* from a digest to its accessor */
    size_t binary_size, decoded_size; /* the second is of the streams */
    tn_bytes *image_files; /* for each of the asset's textures; empty if it is left out */
} gltf_writer;

/* Opens an entry's object, and returns the text to go on with. Its index is count - 1. */
static inline tn_buffer *open_entry(gltf_list *list) {
    list->count++;
    put_raw(&list->text, NULL, "{");
    return &list->text;
}

/* Opens the object of an extension in `out`, and lists the extension as used. */
void tn_gltf_open_extension(gltf_writer *writer, tn_buffer *out, const char *name);
void tn_gltf_use(gltf_writer *writer, const char *name);
void tn_gltf_require(gltf_writer *writer, const char *name);

/* `bytes` must outlive the writer. `target` is 0 for what is not vertices or indices, and `stride`
 * is 0 if the elements are packed. */
uint32_t tn_gltf_add_view(gltf_writer *writer, tn_bytes bytes, uint32_t target, size_t stride);

static inline size_t aligned(size_t size) {
    return (size + 3) & ~(size_t)3;
}

typedef struct gltf_array {
    const void *data; /* NULL if there is none. For vertices, each element is padded to 4 bytes */
    uint32_t count, width;
    gltf_component component;
    bool normalized;
    bool bounded;    /* floats whose least and greatest are to be given */
    bool sparse;     /* floats that may be mostly zeros */
    bool triangles;  /* indices, three to each */
    bool octahedral; /* directions, as that filter stores them */
} gltf_array;

static inline gltf_array float_array(const void *data, uint32_t count, uint32_t width) {
    return (gltf_array){data, count, width, .component = GLTF_FLOAT};
}

/* Floats, rounded to 8 or 16 bits. */
gltf_array tn_gltf_as_integers(tn_arena *arena, gltf_array floats, gltf_component component,
                               bool normalized, bool for_vertices);

/* Equal arrays share one. */
uint32_t tn_gltf_add_accessor(gltf_writer *writer, gltf_array array, uint32_t target);

/* Adds to an accessor where its array will be. No plain view may be added afterwards. */
void tn_gltf_put_in_stream(gltf_writer *writer, tn_buffer *out, gltf_array array, uint32_t target,
                           size_t stride);

/* The members so far of an object's extensions and extras. */
typedef struct gltf_metadata {
    tn_buffer extensions, extras;
} gltf_metadata;

static inline gltf_metadata no_metadata(const gltf_writer *writer) {
    return (gltf_metadata){{.arena = writer->export->scratch}, {.arena = writer->export->scratch}};
}

/* Writes `ours`, with the extras and the carried extensions of `source`, which may be NULL. */
void tn_gltf_put_metadata(gltf_writer *writer, tn_buffer *out, const gltf_json *source,
                          gltf_metadata ours);

static inline void tn_gltf_carry(gltf_writer *writer, tn_buffer *out, const gltf_json *source) {
    tn_gltf_put_metadata(writer, out, source, no_metadata(writer));
}

/* Copies one member of an object of the document, if it is there. */
void tn_gltf_copy(gltf_writer *writer, tn_buffer *out, const gltf_json *object, const char *key);

/* An address for a file beside the model. */
void tn_gltf_put_uri(tn_buffer *out, const char *name);

/* Whether the slot is filled with a texture that will be written. */
static inline bool has_texture(const gltf_writer *writer, const tn_texture_use *use) {
    return use->texture != TN_NONE && use->uv_set < TN_UV_SETS &&
           writer->image_files[use->texture].size;
}

/* In this order. */
void tn_gltf_write_materials(gltf_writer *writer);
void tn_gltf_write_meshes(gltf_writer *writer);
void tn_gltf_write_motion(gltf_writer *writer);
void tn_gltf_write_nodes(gltf_writer *writer);
void tn_gltf_write_streams(gltf_writer *writer);
