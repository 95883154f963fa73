/* The polygon mesh. Faces share positions; everything else belongs to a face or to its corners,
 * so a UV seam or a hard edge never splits the surface. */
#pragma once

#include "base/arena.h"
#include "base/transform.h"

typedef enum tn_domain {
    TN_PER_CORNER,
    TN_PER_FACE
} tn_domain;

/* How a new corner gets its value from the corners round it. */
typedef enum tn_interpolation {
    TN_LINEAR,    /* floats, by weight */
    TN_DIRECTION, /* floats: a unit vector, and after it perhaps a sign, which is the nearest's */
    TN_NEAREST    /* 32-bit labels or indices, which are never mixed */
} tn_interpolation;

/* Values that a mesh has besides its positions. See attribute.h. */
typedef struct tn_attribute {
    const char *name; /* lasts as long as the mesh and its copies */
    tn_domain domain;
    tn_interpolation interpolation;
    uint32_t width; /* 32-bit components in each value, from 1 to 4 */
    void *values;
} tn_attribute;

typedef struct tn_mesh {
    uint32_t vertex_count, face_count, corner_count;
    tn_vec3 *positions;    /* a vertex that no corner uses is loose */
    uint32_t *face_starts; /* face f has the corners from face_starts[f] up to face_starts[f + 1] */
    uint32_t *corner_vertices; /* counter-clockwise from the front; 3 or more to a face */

    /* For each corner. Any may be NULL. */
    tn_vec3 *normals;
    tn_vec4 *tangents;        /* as glTF has them: the bitangent is cross(normal, tangent) * w */
    tn_vec2 *uvs[TN_UV_SETS]; /* as glTF has them: v runs down the image */
    tn_vec4 *colors;          /* linear RGBA */
    tn_vec3 *grain; /* metres: x along the member, following its bends; y and z across it */

    /* For each face: indices into the asset's lists. Any may be NULL, which means TN_NONE. */
    uint32_t *face_materials;
    uint32_t *face_members;
    uint32_t *face_origins;

    /* The attributes that have no field above. Shallow copies share this list, so it is replaced
     * and never changed. */
    const tn_attribute *extras;
    uint32_t extra_count;

    /* Points and lines, as a mesh whose faces have 1 or 2 corners. May be NULL. */
    struct tn_mesh *strokes;
} tn_mesh;

/* Zeroed positions and corners, and no attributes. If there are exactly three corners to a face,
 * the faces are set up as triangles; otherwise the caller fills face_starts. */
tn_mesh *tn_mesh_new(tn_arena *arena, uint32_t vertex_count, uint32_t face_count,
                     uint32_t corner_count);

/* Shares nothing with the original. */
tn_mesh *tn_mesh_copy(tn_arena *arena, const tn_mesh *mesh);

/* In place. A mirror also reverses the faces, so that they still look outward. */
void tn_mesh_transform(tn_mesh *mesh, const tn_transform *transform);

/* Turns a face over by reversing its corners after the first. Normals are left as they are. */
void tn_face_reverse(tn_mesh *mesh, uint32_t face);

static inline uint32_t tn_face_size(const tn_mesh *mesh, uint32_t face) {
    return mesh->face_starts[face + 1] - mesh->face_starts[face];
}

static inline uint32_t tn_next_corner(const tn_mesh *mesh, uint32_t face, uint32_t corner) {
    return corner + 1 < mesh->face_starts[face + 1] ? corner + 1 : mesh->face_starts[face];
}

static inline uint32_t tn_previous_corner(const tn_mesh *mesh, uint32_t face, uint32_t corner) {
    return (corner > mesh->face_starts[face] ? corner : mesh->face_starts[face + 1]) - 1;
}

static inline tn_dvec3 tn_corner_position(const tn_mesh *mesh, uint32_t corner) {
    return tn_widen(mesh->positions[mesh->corner_vertices[corner]]);
}

/* Reads one of the optional face arrays: `tn_face_value(mesh->face_materials, face)`. */
static inline uint32_t tn_face_value(const uint32_t *values, uint32_t face) {
    return values ? values[face] : TN_NONE;
}

static inline uint32_t tn_triangle_count(const tn_mesh *mesh) {
    return mesh->corner_count - 2 * mesh->face_count;
}

/* Normal to the face, and twice its area long. */
tn_dvec3 tn_face_area_vector(const tn_mesh *mesh, uint32_t face);

/* The mean of its corners. */
tn_dvec3 tn_face_center(const tn_mesh *mesh, uint32_t face);

/* The face of each corner. */
uint32_t *tn_corner_faces(tn_arena *arena, const tn_mesh *mesh);

/* Whether every position is; strokes are not looked at. */
bool tn_mesh_is_finite(const tn_mesh *mesh);

double tn_mesh_area(const tn_mesh *mesh);

/* Of all its vertices and strokes, after `placement`, which may be NULL. */
tn_box tn_mesh_bounds(const tn_mesh *mesh, const tn_transform *placement);
