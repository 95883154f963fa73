#include "mesh/attribute.h"

typedef struct field {
    tn_attribute kind;
    size_t offset;
} field;

// clang-format off
#define FIELD(name, domain, rule, member) \
    {{name, TN_PER_##domain, TN_##rule, sizeof *((tn_mesh *)0)->member / sizeof(uint32_t), NULL}, offsetof(tn_mesh, member)}

static const field fields[] = {
    FIELD("normal",   CORNER, DIRECTION, normals),
    FIELD("tangent",  CORNER, DIRECTION, tangents),
    FIELD("uv0",      CORNER, LINEAR,    uvs[0]),
    FIELD("uv1",      CORNER, LINEAR,    uvs[1]),
    FIELD("uv2",      CORNER, LINEAR,    uvs[2]),
    FIELD("uv3",      CORNER, LINEAR,    uvs[3]),
    FIELD("color",    CORNER, LINEAR,    colors),
    FIELD("grain",    CORNER, LINEAR,    grain),
    FIELD("material", FACE,   NEAREST,   face_materials),
    FIELD("member",   FACE,   NEAREST,   face_members),
    FIELD("origin",   FACE,   NEAREST,   face_origins),
};
// clang-format on

static void *values_in(const tn_mesh *mesh, const field *place) {
    void *values;
    memcpy(&values, (const char *)mesh + place->offset, sizeof values);
    return values;
}

static const field *find_field(const char *name) {
    for (size_t i = 0; i < TN_COUNT(fields); i++)
        if (*name == *fields[i].kind.name && strcmp(name, fields[i].kind.name) == 0)
            return &fields[i];
    return NULL;
}

bool tn_next_attribute(tn_attribute_walk *walk) {
    while (walk->next < TN_COUNT(fields)) {
        const field *place = &fields[walk->next++];
        walk->at = place->kind;
        walk->at.values = values_in(walk->mesh, place);
        if (walk->at.values)
            return true;
    }
    size_t extra = walk->next++ - TN_COUNT(fields);
    if (extra >= walk->mesh->extra_count)
        return false;
    walk->at = walk->mesh->extras[extra];
    return true;
}

void *tn_attribute_values(const tn_mesh *mesh, const char *name) {
    const field *place = find_field(name);
    if (place)
        return values_in(mesh, place);
    for (uint32_t i = 0; i < mesh->extra_count; i++)
        if (strcmp(mesh->extras[i].name, name) == 0)
            return mesh->extras[i].values;
    return NULL;
}

void tn_mesh_set_attribute(tn_arena *arena, tn_mesh *mesh, tn_attribute attribute) {
    const field *place = find_field(attribute.name);
    if (place) {
        memcpy((char *)mesh + place->offset, &attribute.values, sizeof attribute.values);
        return;
    }
    tn_attribute *extras = tn_new(arena, tn_attribute, (size_t)mesh->extra_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->extra_count; i++)
        if (strcmp(mesh->extras[i].name, attribute.name) != 0)
            extras[count++] = mesh->extras[i];
    extras[count] = attribute;
    mesh->extras = extras;
    mesh->extra_count = count + (attribute.values != NULL);
}

tn_mesh tn_bare_mesh(const tn_mesh *mesh) {
    return (tn_mesh){.vertex_count = mesh->vertex_count,
                     .face_count = mesh->face_count,
                     .corner_count = mesh->corner_count,
                     .positions = mesh->positions,
                     .face_starts = mesh->face_starts,
                     .corner_vertices = mesh->corner_vertices};
}

void tn_interpolate(void *out, const tn_attribute *attribute, const uint32_t corners[3],
                    tn_vec3 weights) {
    int nearest = weights.x >= fmaxf(weights.y, weights.z) ? 0 : weights.y >= weights.z ? 1 : 2;
    memcpy(out, tn_value_at(attribute, corners[nearest]), tn_value_size(attribute));
    if (attribute->interpolation == TN_NEAREST)
        return;
    const float *a = tn_value_at(attribute, corners[0]), *b = tn_value_at(attribute, corners[1]),
                *c = tn_value_at(attribute, corners[2]);
    bool direction = attribute->interpolation == TN_DIRECTION;
    for (uint32_t i = 0; i < (direction ? 3 : attribute->width); i++)
        ((float *)out)[i] = a[i] + (b[i] - a[i]) * weights.y + (c[i] - a[i]) * weights.z;
    if (direction)
        *(tn_vec3 *)out = tn_unit(*(tn_vec3 *)out);
}

bool tn_same_values(const tn_attribute *attribute, uint32_t a, uint32_t b) {
    if (attribute->interpolation == TN_NEAREST)
        return memcmp(tn_value_at(attribute, a), tn_value_at(attribute, b),
                      tn_value_size(attribute)) == 0;
    const float *one = tn_value_at(attribute, a), *other = tn_value_at(attribute, b);
    for (uint32_t i = 0; i < attribute->width; i++)
        if (one[i] != other[i])
            return false;
    return true;
}
