/* A glTF mesh becomes one part. Vertices that no primitive draws are not part of it. */
#include "formats/gltf/reader.h"

#include "base/text.h"
#include "formats/pose.h"
#include "mesh/assemble.h"

typedef struct primitive {
    gltf_item attributes;
    gltf_draco draco;
    const gltf_accessor *positions;
    uint32_t face_size, corner_count;
    uint32_t *elements; /* for each corner, its place in the accessors */
} primitive;

/* `owner` is the primitive's attributes, or one of its morph targets. NULL if it lacks that one. */
static const gltf_accessor *column_of(gltf_reader *reader, const primitive *shape, gltf_item owner,
                                      const char *name, uint32_t least_width, uint32_t width) {
    const gltf_json *id =
        owner.json == shape->attributes.json ? tn_gltf_member(shape->draco.ids, name) : NULL;
    if (!id)
        return tn_gltf_accessor(reader, member(owner, name), least_width, width);
    const gltf_accessor *column = &shape->draco.columns[id - shape->draco.ids->items];
    if (column->width >= least_width && column->width <= width)
        return column;
    tn_gltf_error(reader, owner, "its Draco data has a %s for %s", gltf_types[column->width], name);
    return NULL;
}

static uint32_t face_count_of(gltf_mode mode, uint32_t count) {
    switch (mode) {
    case GLTF_POINTS: return count;
    case GLTF_LINES: return count / 2;
    case GLTF_LINE_LOOP: return count < 2 ? 0 : count;
    case GLTF_LINE_STRIP: return count < 2 ? 0 : count - 1;
    case GLTF_TRIANGLES: return count / 3;
    default: return count < 3 ? 0 : count - 2;
    }
}

static uint32_t whole_number(const gltf_json *value, uint32_t otherwise) {
    double number = as_number(value);
    return is_a(value, GLTF_NUMBER) && number >= 0 ? (uint32_t)TN_MIN(number, UINT32_MAX)
                                                   : otherwise;
}

/* Faults are passed over, for the reading proper to name. */
static uint32_t stated_faces(const gltf_json *accessors, gltf_item item) {
    const gltf_json *positions = member(member(item, "attributes"), "POSITION").json;
    uint32_t corners = whole_number(member(item, "indices").json, whole_number(positions, TN_NONE));
    return face_count_of(whole_number(member(item, "mode").json, GLTF_TRIANGLES),
                         whole_number(tn_gltf_member(item_at(accessors, corners), "count"), 0));
}

bool tn_gltf_expect_triangles(gltf_reader *reader) {
    const gltf_json *meshes = tn_gltf_member(reader->root, "meshes");
    const gltf_json *accessors = tn_gltf_member(reader->root, "accessors");
    double faces = 0;
    for (uint32_t i = 0; i < length_of(meshes); i++) {
        const gltf_json *list = tn_gltf_member(item_at(meshes, i), "primitives");
        for (uint32_t k = 0; k < length_of(list); k++)
            faces += stated_faces(accessors, (gltf_item){.json = item_at(list, k)});
    }
    return tn_import_expect(reader->import, faces);
}

/* Which of `count` indices is corner k of a face. */
static uint32_t place_of(gltf_mode mode, uint32_t face, uint32_t k, uint32_t count) {
    switch (mode) {
    case GLTF_TRIANGLES: return 3 * face + k;
    case GLTF_LINES: return 2 * face + k;
    case GLTF_TRIANGLE_STRIP: return face + (k && face % 2 ? 3 - k : k);
    case GLTF_TRIANGLE_FAN: return k == 2 ? 0 : face + k + 1;
    default: return (face + k) % count;
    }
}

static bool list_corners(gltf_reader *reader, tn_arena *scratch, gltf_item item, primitive *shape) {
    gltf_mode mode = tn_gltf_count(reader, item, "mode", GLTF_TRIANGLES);
    const gltf_accessor *indexed = shape->draco.ids
                                       ? &shape->draco.indices
                                       : tn_gltf_accessor(reader, member(item, "indices"), 1, 1);
    mode = shape->draco.ids ? GLTF_TRIANGLES : mode;
    if (mode > GLTF_TRIANGLE_FAN)
        return tn_gltf_fail(reader, item, "%u is not a primitive mode", mode);
    if (indexed && indexed->component == GLTF_FLOAT)
        return tn_gltf_fail(reader, item, "its indices are not whole numbers");
    uint32_t count = (indexed ? indexed : shape->positions)->count;
    uint32_t faces = face_count_of(mode, count);
    if (reader->import->failed || !tn_import_count(reader->import, faces))
        return false;
    shape->face_size = mode == GLTF_POINTS ? 1 : mode < GLTF_TRIANGLES ? 2 : 3;
    shape->corner_count = faces * shape->face_size;
    if (mode == GLTF_TRIANGLES && count % 3)
        tn_import_warn(reader->import, "meshes[%u]: %u corners do not make whole triangles",
                       item.index, count);
    uint32_t *indices = indexed ? tn_gltf_indices(scratch, indexed) : NULL;
    for (uint32_t i = 0; indices && i < count; i++)
        if (indices[i] >= shape->positions->count)
            return tn_gltf_fail(reader, item, "the index %u is past its %u vertices", indices[i],
                                shape->positions->count);
    if (indices && mode == GLTF_TRIANGLES) {
        shape->elements = indices;
        return true;
    }
    uint32_t *out = shape->elements = tn_new(scratch, uint32_t, shape->corner_count);
    for (uint32_t face = 0; face < faces; face++) {
        for (uint32_t k = 0; k < shape->face_size; k++) {
            uint32_t place = place_of(mode, face, k, count);
            *out++ = indices ? indices[place] : place;
        }
    }
    return true;
}

/* Primitives may share one large accessor, so the time must depend only on their own size. */
static tn_mesh *read_positions(tn_arena *arena, tn_arena *scratch, const primitive *shape) {
    uint32_t corners = shape->corner_count, faces = corners / shape->face_size;
    tn_mesh *mesh = tn_mesh_new(arena, 0, faces, corners);
    for (uint32_t face = 0; shape->face_size < 3 && face < faces; face++)
        mesh->face_starts[face] = face * shape->face_size;
    uint32_t *numbers = shape->positions->count <= 4 * (size_t)corners
                            ? tn_new_unset(scratch, shape->positions->count)
                            : NULL;
    uint32_t *used =
        tn_new(scratch, uint32_t, TN_MIN(corners, numbers ? shape->positions->count : corners));
    for (uint32_t c = 0; c < corners; c++) {
        uint32_t fresh = TN_NONE, *number = numbers ? &numbers[shape->elements[c]] : &fresh;
        if (*number == TN_NONE)
            used[ *number = mesh->vertex_count++] = shape->elements[c];
        mesh->corner_vertices[c] = *number;
    }
    mesh->positions = tn_new(arena, tn_vec3, mesh->vertex_count);
    tn_gltf_gather(shape->positions, used, mesh->vertex_count, (float *)mesh->positions, 3);
    return mesh;
}

static float *gather_corners(gltf_reader *reader, tn_arena *arena, const primitive *shape,
                             const gltf_accessor *accessor, const char *name, uint32_t width) {
    if (accessor->count < shape->positions->count) {
        tn_gltf_error(reader, shape->attributes, "%s has %u elements, but POSITION has %u", name,
                      accessor->count, shape->positions->count);
        return NULL;
    }
    float *values = tn_new(arena, float, (size_t)shape->corner_count *width);
    tn_gltf_gather(accessor, shape->elements, shape->corner_count, values, width);
    return values;
}

static void *read_attribute(gltf_reader *reader, tn_arena *arena, const primitive *shape,
                            const char *name, uint32_t least_width, uint32_t width) {
    const gltf_accessor *accessor =
        column_of(reader, shape, shape->attributes, name, least_width, width);
    return accessor ? gather_corners(reader, arena, shape, accessor, name, width) : NULL;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool has_own_field(const char *name) {
    static const char *const known[] = {"POSITION", "NORMAL", "TANGENT", "COLOR_0"};
    bool found = false;
    for (size_t i = 0; i < TN_COUNT(known); i++)
        found |= tn_equal(name, known[i]);
    for (size_t set = 0; set < TN_UV_SETS; set++)
        found |= tn_equal(name, gltf_uv_sets[set]);
    return found;
}

/* Meshes may be joined, so one name has one width in a file. Floats hold what is stored in several
 * ways. False if the widths differ. */
static bool note_storage(gltf_reader *reader, gltf_storage storage) {
    gltf_storage *known = (gltf_storage *)tn_gltf_storage_of(reader->document, storage.name);
    if (!known)
        tn_push(reader->import->asset->arena, &reader->document->attributes, storage);
    else if (known->component != storage.component || known->normalized != storage.normalized)
        known->component = GLTF_FLOAT;
    return !known || known->width == storage.width;
}

/* Nothing is known of a custom attribute, so its values are never mixed, and nor are a skin's. */
static void read_carried(gltf_reader *reader, tn_arena *arena, const primitive *shape,
                         const char *name, tn_mesh *mesh) {
    bool color = starts_with(name, "COLOR_"), uv = starts_with(name, "TEXCOORD_");
    bool skin = starts_with(name, "JOINTS_") || starts_with(name, "WEIGHTS_");
    const gltf_accessor *accessor =
        column_of(reader, shape, shape->attributes, name, skin ? 4 : 1, GLTF_MAT4);
    if (!accessor)
        return;
    if (starts_with(name, "JOINTS_") && accessor->component != GLTF_UINT8 &&
        accessor->component != GLTF_UINT16)
        tn_gltf_error(reader, shape->attributes, "%s is not of unsigned bytes or shorts", name);
    tn_attribute own = {name, TN_PER_CORNER, color || uv ? TN_LINEAR : TN_NEAREST,
                        color ? 4 : accessor->width, NULL};
    if (own.width > 4 || !tn_is_carried(&own) || starts_with(name, TN_MORPH_PREFIX) ||
        !note_storage(reader, (gltf_storage){name, own.width, uv ? GLTF_FLOAT : accessor->component,
                                             accessor->normalized})) {
        tn_import_loses(reader->import, "the attribute %s", name);
        return;
    }
    own.values = gather_corners(reader, arena, shape, accessor, name, own.width);
    tn_mesh_set_attribute(arena, mesh, own);
}

static void read_morph(gltf_reader *reader, tn_arena *arena, const primitive *shape,
                       gltf_item target, uint32_t number, tn_mesh *mesh) {
    for (uint32_t k = 0; k < members_in(target.json); k++) {
        const char *base = target.json->items[k].key;
        if (!has_own_field(base)) {
            tn_import_loses(reader->import, "the morphing of %s", base);
            continue;
        }
        bool color = starts_with(base, "COLOR_");
        uint32_t least = starts_with(base, "TEXCOORD_") ? 2 : 3, width = least + color;
        const gltf_accessor *accessor = column_of(reader, shape, target, base, least, width);
        const char *name =
            tn_format(reader->import->asset->arena, TN_MORPH_PREFIX "%u:%s", number, base);
        float *values =
            accessor ? gather_corners(reader, arena, shape, accessor, name, width) : NULL;
        for (size_t i = 0; values && i < (size_t)shape->corner_count * width; i++) {
            values[i] = i % width < accessor->width ? values[i] : 0;
            if (!isfinite(values[i]))
                tn_gltf_error(reader, target, "morph target %u has a %s that is not finite", number,
                              base);
        }
        tn_mesh_set_attribute(arena, mesh,
                              (tn_attribute){name, TN_PER_CORNER, TN_LINEAR, width, values});
    }
}

static void read_more_attributes(gltf_reader *reader, tn_arena *arena, gltf_item item,
                                 const primitive *shape, tn_mesh *mesh) {
    enum {
        MOST_ATTRIBUTES = 256
    };
    const gltf_json *targets = member(item, "targets").json;
    for (uint32_t k = 0; k < members_in(shape->attributes.json); k++) {
        if (reader->document->attributes.count > MOST_ATTRIBUTES)
            tn_import_over_limit(reader->import, "names of attributes", MOST_ATTRIBUTES);
        else if (!has_own_field(shape->attributes.json->items[k].key))
            read_carried(reader, arena, shape, shape->attributes.json->items[k].key, mesh);
    }
    for (uint32_t i = 0; i < length_of(targets) && !reader->import->failed; i++)
        read_morph(reader, arena, shape, (gltf_item){item_at(targets, i), item.list, item.index}, i,
                   mesh);
}

static uint32_t *for_every_face(tn_arena *arena, const tn_mesh *mesh, uint32_t value) {
    uint32_t *values = tn_new(arena, uint32_t, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        values[face] = value;
    return values;
}

static void mark_varying(gltf_reader *reader, gltf_item owner) {
    gltf_item material = tn_gltf_follow(reader, member(owner, "material"), "materials");
    if (material.json && !reader->import->failed)
        reader->import->asset->materials.items[material.index].varies = true;
}

/* Its faces remember a primitive that has more than attributes and a material. */
static void tag_primitive(gltf_reader *reader, tn_arena *arena, gltf_item item, tn_mesh *mesh) {
    const gltf_json *mappings = member(extension(item, GLTF_VARIANTS), "mappings").json;
    for (uint32_t i = 0; i < length_of(mappings); i++) {
        mark_varying(reader, item);
        mark_varying(reader, (gltf_item){item_at(mappings, i), item.list, item.index});
    }
    tn_document *document = reader->document;
    if (!length_of(mappings) && !tn_gltf_has_metadata(document, item.json))
        return;
    tn_mesh_set_attribute(arena, mesh,
                          (tn_attribute){GLTF_PRIMITIVE, TN_PER_FACE, TN_NEAREST, 1,
                                         for_every_face(arena, mesh, document->primitives.count)});
    tn_push(reader->import->asset->arena, &document->primitives, item.json);
}

/* A file may hold the plain arrays too, which are the more exact. */
static bool needs_draco(gltf_reader *reader, gltf_item item) {
    gltf_item positions = member(member(item, "attributes"), "POSITION");
    return extension(item, "KHR_draco_mesh_compression").json &&
           !member(tn_gltf_follow(reader, positions, "accessors"), "bufferView").json;
}

/* NULL if it draws nothing, or on failure. Points and lines are the strokes of an empty mesh. */
static tn_mesh *read_primitive(gltf_reader *reader, tn_arena *arena, tn_arena *scratch,
                               gltf_item item) {
    primitive shape = {.attributes = member(item, "attributes")};
    if (needs_draco(reader, item) && !tn_gltf_read_draco(reader, scratch, item, &shape.draco))
        return NULL;
    shape.positions = column_of(reader, &shape, shape.attributes, "POSITION", 3, 3);
    if (!shape.positions)
        tn_import_loses(reader->import, "a primitive of meshes[%u] with no POSITION", item.index);
    if (!shape.positions || !list_corners(reader, scratch, item, &shape) || !shape.corner_count)
        return NULL;
    tn_mesh *mesh = read_positions(arena, scratch, &shape);
    mesh->normals = read_attribute(reader, arena, &shape, "NORMAL", 3, 3);
    mesh->tangents = mesh->normals ? read_attribute(reader, arena, &shape, "TANGENT", 4, 4) : NULL;
    mesh->colors = read_attribute(reader, arena, &shape, "COLOR_0", 3, 4);
    for (size_t set = 0; set < TN_UV_SETS; set++)
        mesh->uvs[set] = read_attribute(reader, arena, &shape, gltf_uv_sets[set], 2, 2);
    gltf_item material = tn_gltf_follow(reader, member(item, "material"), "materials");
    mesh->face_materials = material.json ? for_every_face(arena, mesh, material.index) : NULL;
    read_more_attributes(reader, arena, item, &shape, mesh);
    tag_primitive(reader, arena, item, mesh);
    if (shape.face_size == 3)
        return mesh;
    tn_mesh *holder = tn_mesh_new(arena, 0, 0, 0);
    holder->strokes = mesh;
    return holder;
}

/* A lone primitive is read straight into the asset's memory; several are joined there. */
static tn_mesh *read_primitives(gltf_reader *reader, tn_arena *scratch, gltf_item mesh) {
    tn_arena *kept = reader->import->asset->arena;
    const gltf_json *list = member(mesh, "primitives").json;
    size_t count = length_of(list);
    TN_LIST(tn_placed_mesh) pieces = {0};
    for (size_t i = 0; i < count && !reader->import->failed; i++) {
        mesh.json = item_at(list, i);
        tn_mesh *piece = read_primitive(reader, count == 1 ? kept : scratch, scratch, mesh);
        if (piece && count == 1)
            return piece;
        if (piece)
            tn_push(scratch, &pieces, (tn_placed_mesh){piece, TN_IDENTITY});
    }
    return tn_mesh_join(kept, pieces.items, pieces.count);
}

static void read_morph_weights(gltf_reader *reader, gltf_item mesh) {
    const gltf_json *list = member(mesh, "primitives").json;
    uint32_t count = length_of(tn_gltf_member(item_at(list, 0), "targets"));
    for (uint32_t i = 1; i < length_of(list); i++)
        if (length_of(tn_gltf_member(item_at(list, i), "targets")) != count)
            tn_gltf_error(reader, mesh, "its primitives differ in their number of morph targets");
    if (count > TN_MAX_MORPHS)
        tn_import_over_limit(reader->import, "morph targets in a mesh", TN_MAX_MORPHS);
    else if (count)
        *tn_import_part_rig(reader->import, mesh.index + 1) =
            (tn_part_rig){count, .weights = tn_gltf_morph_weights(reader, mesh, count)};
}

uint32_t tn_gltf_read_mesh(gltf_reader *reader, gltf_item mesh) {
    tn_import *import = reader->import;
    uint32_t *part = &reader->mesh_parts[mesh.index];
    if (*part != TN_NONE || import->failed)
        return *part;
    tn_arena *scratch = tn_arena_child(import->scratch);
    read_morph_weights(reader, mesh);
    tn_mesh *joined = read_primitives(reader, scratch, mesh);
    tn_import_weld(scratch, joined);
    tn_arena_free(scratch);
    *part = tn_import_part(import, text_of(mesh, "name", ""), joined);
    double size_px = as_number(member(member(mesh, "extras"), "lightmap_px").json);
    import->asset->parts.items[*part].lightmap_px = (uint32_t)TN_CLAMP(size_px, 0, 1 << 20);
    import->asset->parts.items[*part].id = mesh.index + 1;
    return *part;
}
