/* A mesh's named attributes, for code that treats them all alike. The usual ones, such as "normal"
 * and "uv0", are also fields of the mesh. */
#pragma once

#include "mesh/mesh.h"

#include <string.h>

/* Visits the attributes that a mesh has:
 * `for (tn_attribute_walk walk = {.mesh = mesh}; tn_next_attribute(&walk);) use(&walk.at);` */
typedef struct tn_attribute_walk {
    const tn_mesh *mesh;
    tn_attribute at;
    uint32_t next;
} tn_attribute_walk;

bool tn_next_attribute(tn_attribute_walk *walk);

/* NULL if the mesh has no attribute of that name. */
void *tn_attribute_values(const tn_mesh *mesh, const char *name);

/* Adds or replaces the attribute of its name. Without values, it removes it. */
void tn_mesh_set_attribute(tn_arena *arena, tn_mesh *mesh, tn_attribute attribute);

/* Which UV chart each face is in, until they are packed. Two faces that share an edge are on one
 * island only if their charts and their UVs both agree. NULL if the UVs alone say. */
static inline uint32_t *tn_charts_of(const tn_mesh *mesh) {
    return tn_attribute_values(mesh, "chart");
}

static inline void tn_set_charts(tn_arena *arena, tn_mesh *mesh, uint32_t *charts) {
    tn_mesh_set_attribute(arena, mesh, (tn_attribute){"chart", TN_PER_FACE, TN_NEAREST, 1, charts});
}

/* Whether it came from a file under glTF's name, such as COLOR_1 or _WIND, and goes out again. Our
 * own names are in lower case. Its values are floats, and stay in glTF's axes. */
static inline bool tn_is_carried(const tn_attribute *attribute) {
    return attribute->domain == TN_PER_CORNER && (*attribute->name < 'a' || *attribute->name > 'z');
}

/* A shallow copy with positions and faces alone. */
tn_mesh tn_bare_mesh(const tn_mesh *mesh);

static inline uint32_t tn_domain_size(const tn_mesh *mesh, tn_domain domain) {
    return domain == TN_PER_CORNER ? mesh->corner_count : mesh->face_count;
}

/* In bytes. */
static inline size_t tn_value_size(const tn_attribute *attribute) {
    return attribute->width * sizeof(uint32_t);
}

static inline void *tn_value_at(const tn_attribute *attribute, size_t index) {
    return (char *)attribute->values + index * tn_value_size(attribute);
}

/* Writes to `out` the value at a point of the triangle of three corners. The weights sum to 1, and
 * three equal values give that value exactly. */
void tn_interpolate(void *out, const tn_attribute *attribute, const uint32_t corners[3],
                    tn_vec3 weights);

bool tn_same_values(const tn_attribute *attribute, uint32_t a, uint32_t b);
