/* A C face for the Draco library, which has none. Nothing here throws. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tn_draco tn_draco;

/* What the stream's header says, without decoding it. 0 if it is damaged or older than glTF's. */
uint32_t tn_draco_stated_triangles(const void *data, size_t size);

/* NULL on failure, with the cause in `why`. */
tn_draco *tn_draco_decode(const void *data, size_t size, char *why, size_t why_size);
void tn_draco_free(void *mesh);

uint32_t tn_draco_vertex_count(const tn_draco *mesh);
uint32_t tn_draco_triangle_count(const tn_draco *mesh);

/* Writes three vertices for each triangle. */
void tn_draco_triangles(const tn_draco *mesh, uint32_t *out);

typedef struct tn_draco_format {
    uint32_t width, component; /* as glTF numbers it; 0 for a type that glTF lacks */
} tn_draco_format;

/* Zeroed if the mesh has no attribute with that id. */
tn_draco_format tn_draco_format_of(const tn_draco *mesh, uint32_t id);

/* Writes `size` bytes for each vertex. False if the attribute does not cover them all. */
bool tn_draco_values(const tn_draco *mesh, uint32_t id, void *out, size_t size);

#ifdef __cplusplus
}
#endif
