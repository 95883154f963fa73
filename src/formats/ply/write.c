/* One merged mesh of polygons. A vertex is split where its corners' attributes differ. */
#include "formats/distinct.h"
#include "formats/ply/ply.h"

#include "asset/layout.h"
#include "base/text.h"
#include "formats/colors.h"

/* The attributes that every vertex in the file has. */
typedef struct ply_columns {
    bool doubles, normals, uvs, colors;
} ply_columns;

/* A mesh or its strokes, with the vertices that it gives the file. */
typedef struct ply_piece {
    const tn_mesh *mesh;
    tn_distinct corners;
    tn_indices loose;
    uint32_t first; /* of its vertices, in the file */
} ply_piece;

static ply_piece plan_piece(tn_arena *arena, const tn_mesh *mesh, uint32_t first) {
    const tn_column columns[] = {{mesh->normals, sizeof(tn_vec3)},
                                 {mesh->uvs[0], sizeof(tn_vec2)},
                                 {mesh->colors, sizeof(tn_vec4)}};
    ply_piece piece = {mesh, tn_distinct_corners(arena, mesh, columns, TN_COUNT(columns)),
                       .first = first};
    bool *used = tn_new(arena, bool, mesh->vertex_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        used[mesh->corner_vertices[c]] = true;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        if (!used[v])
            tn_push(arena, &piece.loose, v);
    return piece;
}

static uint32_t end_of(const ply_piece *piece) {
    return piece->first + piece->corners.count + piece->loose.count;
}

static void put_vertices(tn_buffer *out, const ply_piece *piece, ply_columns has, tn_dvec3 origin) {
    const tn_mesh *mesh = piece->mesh;
    for (uint32_t i = 0; i < end_of(piece) - piece->first; i++) {
        bool used = i < piece->corners.count;
        uint32_t c = used ? piece->corners.firsts[i] : 0;
        tn_vec3 point = mesh->positions[used ? mesh->corner_vertices[c]
                                             : piece->loose.items[i - piece->corners.count]];
        tn_dvec3 far = tn_add(tn_widen(point), origin);
        tn_vec3 normal = used && mesh->normals ? mesh->normals[c] : tn_v3(0, 0, 1);
        tn_vec2 uv = used && mesh->uvs[0] ? mesh->uvs[0][c] : tn_v2(0, 0);
        tn_vec4 color =
            used && mesh->colors ? tn_color_to_srgb(mesh->colors[c]) : tn_v4(1, 1, 1, 1);
        tn_append(out, has.doubles ? (void *)&far : &point,
                  has.doubles ? sizeof far : sizeof point);
        tn_append(out, &normal, has.normals * sizeof normal);
        tn_append(out, &tn_v2(uv.x, 1 - uv.y), has.uvs * sizeof uv);
        tn_append(out,
                  (uint8_t[]){tn_unit_to_byte(color.x), tn_unit_to_byte(color.y),
                              tn_unit_to_byte(color.z), tn_unit_to_byte(color.w)},
                  has.colors ? 4 : 0);
    }
}

/* `length_bytes` is 0 for edges, whose length is not written. Points are only vertices. */
static void put_faces(tn_buffer *out, const ply_piece *piece, size_t length_bytes) {
    const tn_mesh *mesh = piece->mesh;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t size = tn_face_size(mesh, face);
        tn_append(out, &size, length_bytes);
        for (uint32_t k = 0; size > 1 && k < size; k++)
            tn_append(
                out, &(uint32_t){piece->first + piece->corners.labels[mesh->face_starts[face] + k]},
                sizeof(uint32_t));
    }
}

/* By MeshLab's convention, which suits a model with one colour texture. */
static void put_texture(tn_export *export, tn_buffer *out) {
    const tn_asset *asset = export->asset;
    uint32_t index = asset->materials.items[0].slots[TN_SLOT_COLOR].texture;
    for (uint32_t i = 0; i < asset->materials.count; i++)
        if (asset->materials.items[i].slots[TN_SLOT_COLOR].texture != index)
            return;
    tn_bytes file = index == TN_NONE
                        ? (tn_bytes){0}
                        : tn_export_image(export, &asset->textures.items[index], false);
    if (file.size)
        tn_appendf(out, "comment TextureFile %s\n",
                   tn_export_image_beside(export, asset->textures.items[index].name, file));
}

static void put_vertex_header(tn_buffer *out, ply_columns has, uint32_t count) {
    tn_appendf(out, "element vertex %u\n", count);
    for (const char *axis = "xyz"; *axis; axis++)
        tn_appendf(out, "property %s %c\n", has.doubles ? "double" : "float", *axis);
    if (has.normals)
        tn_append_text(out, "property float nx\nproperty float ny\nproperty float nz\n");
    if (has.uvs)
        tn_append_text(out, "property float s\nproperty float t\n");
    if (has.colors)
        tn_append_text(out, "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                            "property uchar alpha\n");
}

bool tn_ply_write(tn_export *export) {
    const tn_asset *asset = export->asset;
    tn_arena *scratch = export->scratch;
    tn_export_keeps(export,
                    TN_KEEPS_UVS | TN_KEEPS_COLORS | TN_KEEPS_STROKES | TN_KEEPS_LOOSE_VERTICES);
    const tn_mesh *mesh = tn_asset_flatten(scratch, asset, 0);
    ply_piece faces = plan_piece(scratch, mesh, 0);
    ply_piece strokes = plan_piece(
        scratch, mesh->strokes ? mesh->strokes : tn_mesh_new(scratch, 0, 0, 0), end_of(&faces));
    ply_columns has = {tn_length2(asset->origin) > 0, mesh->normals, mesh->uvs[0],
                       mesh->colors || strokes.mesh->colors};
    size_t length_bytes = 1;
    for (uint32_t face = 0; face < mesh->face_count; face++)
        length_bytes = tn_face_size(mesh, face) > UINT8_MAX ? 4 : length_bytes;
    uint32_t edges = strokes.mesh->corner_count - strokes.mesh->face_count;

    tn_buffer out = {.arena = export->arena};
    tn_append_text(&out, "ply\nformat binary_little_endian 1.0\ncomment Tenon " TN_VERSION "\n");
    if (has.uvs && asset->materials.count)
        put_texture(export, &out);
    put_vertex_header(&out, has, end_of(&strokes));
    tn_appendf(&out, "element face %u\nproperty list %s int vertex_indices\n", mesh->face_count,
               length_bytes == 1 ? "uchar" : "int");
    if (edges)
        tn_appendf(&out, "element edge %u\nproperty int vertex1\nproperty int vertex2\n", edges);
    tn_append_text(&out, "end_header\n");
    put_vertices(&out, &faces, has, asset->origin);
    put_vertices(&out, &strokes, has, asset->origin);
    put_faces(&out, &faces, length_bytes);
    put_faces(&out, &strokes, 0);
    export->bytes = tn_buffer_bytes(&out);
    return true;
}
