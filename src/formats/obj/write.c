/* One object for each placement, with its polygons as they are. */
#include "formats/distinct.h"
#include "formats/obj/records.h"

#include "base/digits.h"
#include "base/text.h"
#include "formats/axes.h"
#include "formats/colors.h"

#include <string.h>

typedef struct obj_writer {
    tn_export *export;
    tn_buffer out;
    const char **material_names;
    uint32_t material;               /* the one in force */
    uint64_t vertices, uvs, normals; /* written so far */
} obj_writer;

const char *tn_obj_name(tn_arena *arena, const char *name) {
    char *word = tn_string(arena, tn_valid_utf8(arena, *name ? name : "unnamed"));
    for (char *at = word; *at; at++)
        if ((unsigned char)*at <= ' ' || strchr("#\\\"", *at))
            *at = '_';
    return word;
}

static void put_row(tn_buffer *out, const char *key, const float *values, size_t count) {
    tn_append_text(out, key);
    tn_append_floats(out, values, count, " ");
    tn_append_text(out, "\n");
}

/* A colour belongs to a vertex here, so one whose corners differ takes the first's. */
static const tn_vec4 *vertex_colors(obj_writer *writer, tn_arena *scratch, const tn_mesh *mesh) {
    tn_vec4 *colors = mesh->colors ? tn_new(scratch, tn_vec4, mesh->vertex_count) : NULL;
    bool lossy = false;
    for (uint32_t c = mesh->corner_count; colors && c-- > 0;)
        colors[mesh->corner_vertices[c]] = mesh->colors[c];
    for (uint32_t c = 0; colors && c < mesh->corner_count; c++)
        lossy |= !tn_same(tn_xyz(colors[mesh->corner_vertices[c]]), tn_xyz(mesh->colors[c])) ||
                 mesh->colors[c].w != 1;
    if (lossy)
        tn_export_loses(writer->export, "alpha and hard edges in vertex colours");
    return colors;
}

static void put_vertices(obj_writer *writer, tn_arena *scratch, const tn_mesh *mesh) {
    tn_buffer *out = &writer->out;
    tn_dvec3 origin = writer->export->asset->origin;
    const double offset[3] = {origin.x, origin.z, -origin.y};
    const tn_vec4 *colors = vertex_colors(writer, scratch, mesh);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        tn_vec3 point = tn_to_y_up(mesh->positions[v]);
        tn_append_text(out, "v");
        for (int axis = 0; axis < 3; axis++) {
            tn_append_text(out, " ");
            if (offset[axis] == 0)
                tn_append_float(out, tn_axis(point, axis));
            else
                tn_append_real(out, offset[axis] + tn_axis(point, axis), 13);
        }
        tn_vec3 color = colors ? tn_xyz(tn_color_to_srgb(colors[v])) : tn_v3(0, 0, 0);
        for (int axis = 0; colors && axis < 3; axis++) {
            tn_append_text(out, " ");
            tn_append_real(out, tn_axis(color, axis), 5);
        }
        tn_append_text(out, "\n");
    }
}

static void use_material(obj_writer *writer, uint32_t material) {
    material = TN_MIN(material, writer->export->asset->materials.count);
    if (material != writer->material)
        tn_appendf(&writer->out, "usemtl %s\n",
                   writer->material_names[writer->material = material]);
}

static void put_faces(obj_writer *writer, const tn_mesh *mesh, const uint32_t *uvs,
                      const uint32_t *normals) {
    tn_buffer *out = &writer->out;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t size = tn_face_size(mesh, face);
        use_material(writer, tn_face_value(mesh->face_materials, face));
        tn_append_text(out, size == 1 ? "p" : size == 2 ? "l" : "f");
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
            tn_append_text(out, " ");
            tn_append_count(out, writer->vertices + mesh->corner_vertices[c] + 1);
            if (uvs || normals)
                tn_append_text(out, "/");
            if (uvs)
                tn_append_count(out, writer->uvs + uvs[c] + 1);
            if (normals) {
                tn_append_text(out, "/");
                tn_append_count(out, writer->normals + normals[c] + 1);
            }
        }
        tn_append_text(out, "\n");
    }
}

static void put_mesh(obj_writer *writer, tn_arena *scratch, const tn_mesh *mesh) {
    const tn_vec3 *unit_normals = mesh->normals ? tn_export_normals(scratch, mesh) : NULL;
    tn_distinct uvs = tn_find_distinct(scratch, &(tn_column){mesh->uvs[0], sizeof(tn_vec2)}, 1,
                                       mesh->corner_count);
    tn_distinct normals = tn_find_distinct(scratch, &(tn_column){unit_normals, sizeof(tn_vec3)}, 1,
                                           mesh->corner_count);
    put_vertices(writer, scratch, mesh);
    for (uint32_t i = 0; mesh->uvs[0] && i < uvs.count; i++) {
        tn_vec2 uv = mesh->uvs[0][uvs.firsts[i]];
        put_row(&writer->out, "vt ", (float[]){uv.x, 1 - uv.y}, 2);
    }
    for (uint32_t i = 0; unit_normals && i < normals.count; i++) {
        tn_vec3 normal = tn_to_y_up(unit_normals[normals.firsts[i]]);
        put_row(&writer->out, "vn ", (float[]){normal.x, normal.y, normal.z}, 3);
    }
    put_faces(writer, mesh, uvs.count ? uvs.labels : NULL, normals.count ? normals.labels : NULL);
    writer->vertices += mesh->vertex_count;
    writer->uvs += uvs.count;
    writer->normals += normals.count;
}

/* The name after the last is for faces with no material, which the format has no way to say. */
static const char **name_materials(tn_arena *arena, const tn_asset *asset) {
    const char **names = tn_new(arena, const char *, asset->materials.count + 1);
    tn_map taken = tn_map_new(arena, asset->materials.count);
    names[asset->materials.count] = tn_claim_name(&taken, "(null)");
    for (uint32_t i = 0; i < asset->materials.count; i++)
        names[i] = tn_claim_name(&taken, tn_obj_name(arena, asset->materials.items[i].name));
    return names;
}

bool tn_obj_write(tn_export *export) {
    const tn_asset *asset = export->asset;
    tn_export_keeps(export, ~0U);
    obj_writer writer = {export,
                         {.arena = export->arena},
                         name_materials(export->scratch, asset),
                         .material = asset->materials.count};
    tn_append_text(&writer.out, "# Tenon " TN_VERSION "\n");
    if (asset->materials.count)
        tn_appendf(&writer.out, "mtllib %s\n", tn_mtl_write(export, writer.material_names));
    const char **names = tn_unique_node_names(export->scratch, asset);
    tn_placements placed = tn_asset_placements(export->scratch, asset);
    tn_arena *scratch = tn_arena_child(export->scratch);
    for (uint32_t i = 0; i < placed.count; i++) {
        tn_mesh *mesh = tn_mesh_copy(scratch, asset->parts.items[placed.items[i].part].mesh);
        tn_mesh_transform(mesh, &placed.items[i].world);
        tn_appendf(&writer.out, "o %s\n", tn_obj_name(scratch, names[placed.items[i].node]));
        put_mesh(&writer, scratch, mesh);
        if (mesh->strokes) {
            mesh->strokes->normals = NULL;
            mesh->strokes->uvs[0] = NULL;
            put_mesh(&writer, scratch, mesh->strokes);
        }
        tn_arena_clear(scratch);
    }
    export->bytes = tn_buffer_bytes(&writer.out);
    return true;
}
