/* A model's geometry becomes a part, with the model's geometric transform in its vertices. */
#include "formats/fbx/reader.h"

#include "image/srgb.h"
#include "mesh/assemble.h"
#include "mesh/attribute.h"

#include <string.h>

typedef struct mesh_reader {
    fbx_reader *reader;
    tn_arena *arena;
    fbx_shape shape;
    uint32_t *corner_faces;
} mesh_reader;

static fbx_numbers array_in(const mesh_reader *job, const fbx_record *owner, const char *name) {
    return tn_fbx_array(job->reader->import, job->arena, owner, name);
}

/* The last corner of each polygon has its index complemented. */
static bool read_polygons(mesh_reader *job, fbx_numbers coordinates, fbx_numbers corners) {
    tn_import *import = job->reader->import;
    uint32_t faces = 0;
    for (uint32_t c = 0; c < corners.count; c++)
        faces += corners.items[c] < 0 || c + 1 == corners.count;
    if (!tn_import_count(import, TN_MAX(corners.count, 3 * (uint64_t)faces) - 2 * (uint64_t)faces))
        return false;
    tn_mesh *mesh = job->shape.mesh = tn_mesh_new(job->arena, corners.count, faces, corners.count);
    uint32_t *points = tn_new(job->arena, uint32_t, corners.count);
    job->shape.points = points;
    job->shape.point_count = coordinates.count / 3;
    for (uint32_t c = 0, face = 0; c < corners.count; c++) {
        double point = corners.items[c] < 0 ? -1 - corners.items[c] : corners.items[c];
        if (!(point >= 0 && point < job->shape.point_count))
            return tn_import_fail(import, "mesh '%s': the index %g is past its %u vertices",
                                  job->shape.model->name, point, job->shape.point_count);
        const double *at = coordinates.items + 3 * (size_t)(points[c] = (uint32_t)point);
        mesh->positions[c] = tn_narrow(tn_d3(at[0], at[1], at[2]));
        mesh->corner_vertices[c] = c;
        if (corners.items[c] < 0 || c + 1 == corners.count)
            mesh->face_starts[++face] = c + 1;
    }
    job->corner_faces = tn_corner_faces(job->arena, mesh);
    return true;
}

/* Layers ------------------------------------------------------------------------------------- */

/* For each corner, its place in a layer's arrays. NULL if they all share the first. */
static const uint32_t *places_in(const mesh_reader *job, const fbx_record *layer) {
    const char *mapping = child_text(layer, "MappingInformationType");
    return tn_equal(mapping, "ByPolygonVertex") ? job->shape.mesh->corner_vertices
           : tn_equal(mapping, "ByPolygon")     ? job->corner_faces
           : strncmp(mapping, "ByVert", 6) == 0 || tn_equal(mapping, "ByControlPoint")
               ? job->shape.points
               : NULL;
}

/* `width` floats for each corner, which are 0 where the layer has none. NULL if it is empty. */
static void *read_layer(const mesh_reader *job, const fbx_record *layer, const char *name,
                        const char *index_name, uint32_t width) {
    fbx_numbers values = array_in(job, layer, name), indices = {0};
    if (!tn_equal(child_text(layer, "ReferenceInformationType"), "Direct"))
        indices = array_in(job, layer, index_name);
    if (values.count < width)
        return NULL;
    uint32_t corners = job->shape.mesh->corner_count, value_count = values.count / width;
    const uint32_t *places = places_in(job, layer);
    float *out = tn_new(job->arena, float, (size_t)corners *width);
    for (size_t c = 0; c < corners; c++) {
        uint32_t place = places ? places[c] : 0;
        double index = !indices.count          ? (double)place
                       : place < indices.count ? indices.items[place]
                                               : -1;
        for (size_t k = 0; k < width && index >= 0 && index < value_count; k++)
            out[c * width + k] = (float)values.items[(size_t)index * width + k];
    }
    return out;
}

enum {
    MOST_SETS = 8 /* of UVs, and of colours */
};

/* Sets that the mesh has no field for go under glTF's names. */
static void carry(const mesh_reader *job, const char *prefix, uint32_t set, uint32_t width,
                  void *values) {
    const char *name = tn_format(job->reader->import->asset->arena, "%s_%u", prefix, set);
    if (set < MOST_SETS)
        tn_mesh_set_attribute(job->arena, job->shape.mesh,
                              (tn_attribute){name, TN_PER_CORNER, TN_LINEAR, width, values});
    else
        tn_import_loses(job->reader->import, "the attribute %s", name);
}

static tn_strings read_uvs(const mesh_reader *job) {
    tn_mesh *mesh = job->shape.mesh;
    tn_strings names = {0};
    for (const fbx_record *layer = child_named(job->shape.geometry->record, "LayerElementUV");
         layer && names.count <= MOST_SETS; layer = next_alike(layer)) {
        tn_vec2 *uvs = read_layer(job, layer, "UV", "UVIndex", 2);
        if (!uvs)
            continue;
        for (uint32_t c = 0; c < mesh->corner_count; c++)
            uvs[c].y = 1 - uvs[c].y;
        if (names.count < TN_UV_SETS)
            mesh->uvs[names.count] = uvs;
        else
            carry(job, "TEXCOORD", names.count, 2, uvs);
        tn_push(job->arena, &names, child_text(layer, "Name"));
    }
    return names;
}

/* FBX holds them in sRGB. */
static void read_colors(const mesh_reader *job) {
    tn_mesh *mesh = job->shape.mesh;
    uint32_t set = 0;
    for (const fbx_record *layer = child_named(job->shape.geometry->record, "LayerElementColor");
         layer && set <= MOST_SETS; layer = next_alike(layer)) {
        float *colors = read_layer(job, layer, "Colors", "ColorIndex", 4);
        for (size_t i = 0; colors && i < 4 * (size_t)mesh->corner_count; i++)
            colors[i] = i % 4 < 3 ? tn_srgb_to_linear(TN_CLAMP(colors[i], 0, 1))
                                  : TN_CLAMP(colors[i], 0, 1);
        if (colors && set)
            carry(job, "COLOR", set, 4, colors);
        else if (colors)
            mesh->colors = (tn_vec4 *)colors;
        set += colors != NULL;
    }
}

/* Materials ---------------------------------------------------------------------------------- */

/* A map names its UV set, and glTF numbers it. The first mesh that has the name decides. */
static void find_uv_sets(fbx_reader *reader, uint32_t material, tn_strings names) {
    const char **wanted = reader->uv_names.items[material].of_slot;
    for (int slot = 0; slot < TN_CORE_SLOTS; slot++) {
        uint32_t set = wanted[slot] ? tn_strings_find(names, wanted[slot]) : TN_NONE;
        if (set < TN_UV_SETS) {
            reader->import->asset->materials.items[material].slots[slot].uv_set = set;
            wanted[slot] = NULL;
        }
    }
}

/* A face gives a place in its model's list of materials. */
static void read_materials(const mesh_reader *job, tn_strings uv_names) {
    fbx_objects materials = tn_fbx_members(job->arena, job->shape.model, "Material", NULL);
    if (!materials.count)
        return;
    const fbx_record *layer = child_named(job->shape.geometry->record, "LayerElementMaterial");
    fbx_numbers choices = array_in(job, layer, "Materials");
    bool by_face = places_in(job, layer) == job->corner_faces;
    bool *used = tn_new(job->arena, bool, materials.count);
    tn_mesh *mesh = job->shape.mesh;
    mesh->face_materials = tn_new(job->arena, uint32_t, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t place = by_face ? face : 0;
        double given = place < choices.count ? choices.items[place] : 0;
        uint32_t choice = given >= 0 && given < materials.count ? (uint32_t)given : 0;
        mesh->face_materials[face] = tn_fbx_material(job->reader, materials.items[choice]);
        if (!used[choice])
            find_uv_sets(job->reader, mesh->face_materials[face], uv_names);
        used[choice] = true;
    }
}

/* The part ----------------------------------------------------------------------------------- */

/* Its polygons, or else its points and lines. */
static tn_mesh *select_faces(tn_arena *arena, const tn_mesh *mesh, bool strokes) {
    tn_indices faces = {0}, corners = {0};
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        if ((tn_face_size(mesh, face) < 3) != strokes)
            continue;
        tn_push(arena, &faces, face);
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++)
            tn_push(arena, &corners, c);
    }
    tn_mesh *kept = tn_mesh_new(arena, corners.count, faces.count, corners.count);
    for (uint32_t i = 0; i < faces.count; i++)
        kept->face_starts[i + 1] = kept->face_starts[i] + tn_face_size(mesh, faces.items[i]);
    for (uint32_t c = 0; c < corners.count; c++) {
        kept->positions[c] = mesh->positions[corners.items[c]];
        kept->corner_vertices[c] = c;
    }
    tn_mesh_gather_attributes(arena, kept, mesh, corners.items, faces.items);
    return kept;
}

static tn_mesh *with_strokes_apart(tn_arena *arena, tn_mesh *mesh) {
    tn_mesh *strokes = select_faces(arena, mesh, true);
    if (!strokes->face_count)
        return mesh;
    mesh = select_faces(arena, mesh, false);
    mesh->strokes = strokes;
    strokes->normals = NULL;
    return mesh;
}

/* A line's runs of points, as polygons of two corners. */
static fbx_numbers segments_of(tn_arena *arena, fbx_numbers runs) {
    TN_LIST(double) corners = {0};
    for (uint32_t i = 1; i < runs.count; i++) {
        if (runs.items[i - 1] < 0)
            continue;
        tn_push(arena, &corners, runs.items[i - 1]);
        tn_push(arena, &corners, runs.items[i] < 0 ? runs.items[i] : -1 - runs.items[i]);
    }
    return (fbx_numbers){corners.items, corners.count};
}

static bool read_shape(mesh_reader *job) {
    const fbx_record *record = job->shape.geometry->record;
    if (is_a(job->shape.geometry, "Geometry", "Line"))
        return read_polygons(job, array_in(job, record, "Points"),
                             segments_of(job->arena, array_in(job, record, "PointsIndex")));
    if (!read_polygons(job, array_in(job, record, "Vertices"),
                       array_in(job, record, "PolygonVertexIndex")))
        return false;
    job->shape.mesh->normals =
        read_layer(job, child_named(record, "LayerElementNormal"), "Normals", "NormalsIndex", 3);
    read_colors(job);
    read_materials(job, read_uvs(job));
    return true;
}

uint32_t tn_fbx_read_part(fbx_reader *reader, uint32_t node) {
    tn_import *import = reader->import;
    const fbx_node *source = &reader->nodes.items[node];
    mesh_reader job = {reader, tn_arena_child(import->scratch),
                       .shape = {source->model, source->geometry,
                                 .geometric = tn_fbx_geometric(&reader->scene, source->model)}};
    if (!read_shape(&job) || !job.shape.mesh->face_count)
        return TN_NONE;
    uint32_t skin = tn_fbx_read_skin(reader, job.arena, &job.shape);
    tn_part_rig rig = tn_fbx_read_morphs(reader, job.arena, &job.shape);
    tn_mesh *mesh = with_strokes_apart(job.arena, job.shape.mesh);
    tn_mesh_transform(mesh, &job.shape.geometric);
    tn_import_weld(job.arena, mesh);
    uint32_t part =
        tn_import_part(import, source->model->name, tn_mesh_copy(import->asset->arena, mesh));
    import->asset->parts.items[part].id = part + 1;
    if (skin)
        tn_import_node_rig(import, node + 1)->skin = skin;
    if (rig.morph_count)
        *tn_import_part_rig(import, part + 1) = rig;
    tn_arena_free(job.arena);
    return part;
}
