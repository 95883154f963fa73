/* assimp's nodes and meshes. It has a mesh for each material, so a node's meshes make one part. */
#include "formats/assimp/assimp.h"

#ifdef TN_ASSIMP_LIBRARY
#include "asset/edit.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/assimp/scene.h"
#include "formats/assimp/unit.h"
#include "mesh/assemble.h"

static void copy_corner(tn_mesh *mesh, uint32_t c, const struct aiMesh *source, unsigned v) {
    const struct aiVector3D *at = &source->mVertices[v];
    mesh->corner_vertices[c] = c;
    mesh->positions[c] = tn_v3(at->x, at->y, at->z);
    if (mesh->normals)
        mesh->normals[c] =
            tn_unit(tn_v3(source->mNormals[v].x, source->mNormals[v].y, source->mNormals[v].z));
    for (int set = 0; set < TN_UV_SETS; set++)
        if (mesh->uvs[set])
            mesh->uvs[set][c] =
                tn_v2(source->mTextureCoords[set][v].x, 1 - source->mTextureCoords[set][v].y);
    if (mesh->colors) {
        struct aiColor4D color = source->mColors[0][v];
        mesh->colors[c] = tn_v4(color.r, color.g, color.b, color.a);
    }
}

static bool is_wanted(const struct aiFace *face, bool strokes) {
    return face->mNumIndices > 0 && (face->mNumIndices < 3) == strokes;
}

/* Its polygons, or else its points and lines, with a vertex for each corner. */
static tn_mesh *read_faces(tn_import *import, tn_arena *arena, const struct aiMesh *source,
                           bool strokes) {
    uint64_t faces = 0, corners = 0;
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        faces += is_wanted(&source->mFaces[i], strokes);
        corners += is_wanted(&source->mFaces[i], strokes) ? source->mFaces[i].mNumIndices : 0;
    }
    if (!tn_import_count(import, strokes ? faces : corners - 2 * faces) || !faces)
        return tn_mesh_new(arena, 0, 0, 0);
    tn_mesh *mesh = tn_mesh_new(arena, (uint32_t)corners, (uint32_t)faces, (uint32_t)corners);
    mesh->normals = source->mNormals && !strokes ? tn_new(arena, tn_vec3, corners) : NULL;
    mesh->colors = source->mColors[0] ? tn_new(arena, tn_vec4, corners) : NULL;
    for (int set = 0; set < TN_UV_SETS; set++)
        mesh->uvs[set] = source->mTextureCoords[set] ? tn_new(arena, tn_vec2, corners) : NULL;
    mesh->face_materials = tn_new(arena, uint32_t, faces);
    for (uint32_t i = 0, face = 0, c = 0; i < source->mNumFaces; i++) {
        if (!is_wanted(&source->mFaces[i], strokes))
            continue;
        mesh->face_materials[face] = source->mMaterialIndex;
        mesh->face_starts[face++] = c;
        for (unsigned k = 0; k < source->mFaces[i].mNumIndices; k++)
            copy_corner(mesh, c++, source, source->mFaces[i].mIndices[k]);
    }
    return mesh;
}

static uint32_t read_part(tn_import *import, const struct aiScene *scene,
                          const struct aiNode *node) {
    tn_arena *scratch = tn_arena_child(import->scratch);
    tn_placed_mesh *pieces = tn_new(scratch, tn_placed_mesh, node->mNumMeshes);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *source = scene->mMeshes[node->mMeshes[i]];
        tn_mesh *piece = read_faces(import, scratch, source, false);
        tn_mesh *strokes = read_faces(import, scratch, source, true);
        piece->strokes = strokes->face_count ? strokes : NULL;
        pieces[i] = (tn_placed_mesh){piece, TN_IDENTITY};
    }
    tn_mesh *mesh = tn_mesh_join(import->asset->arena, pieces, node->mNumMeshes);
    tn_import_weld(scratch, mesh);
    tn_arena_free(scratch);
    return tn_import_part(import, node->mName.data, mesh);
}

static tn_transform transform_of(const struct aiMatrix4x4 *m) {
    return (tn_transform){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

static void read_nodes(tn_import *import, const struct aiScene *scene) {
    typedef struct visit {
        const struct aiNode *node;
        uint32_t parent;
    } visit;
    TN_LIST(visit) stack = {0};
    tn_map parts = tn_map_new(import->scratch, 0);
    tn_push(import->scratch, &stack, (visit){scene->mRootNode, TN_NONE});
    while (stack.count && !import->failed) {
        visit at = stack.items[--stack.count];
        uint32_t *part = tn_map_slot(
            &parts, tn_hash_bytes(at.node->mMeshes, at.node->mNumMeshes * sizeof(unsigned)));
        if (*part == TN_NONE && at.node->mNumMeshes)
            *part = read_part(import, scene, at.node);
        uint32_t node =
            tn_import_node(import, (tn_node){at.node->mName.data, at.parent, *part,
                                             .local = transform_of(&at.node->mTransformation)});
        for (unsigned i = at.node->mNumChildren; i-- > 0;)
            tn_push(import->scratch, &stack, (visit){at.node->mChildren[i], node});
    }
    import->roles.items[0].wrapper = true;
}

bool tn_assimp_read(tn_import *import) {
    const assimp_scene *loaded = tn_assimp_read_header(import) ? tn_assimp_load(import) : NULL;
    if (!loaded)
        return false;
    const struct aiScene *scene = loaded->scene;
    tn_assimp_read_materials(loaded);
    read_nodes(import, scene);
    /* assimp turns most formats to Y up on the root node, but not those made for printing. */
    bool printable = tn_path_has_extension(import->path, "3mf");
    import->asset->file_axes =
        printable || tn_path_has_extension(import->path, "off") ? TN_Z_UP : TN_Y_UP;
    if (printable)
        tn_asset_resize(import->asset, tn_3mf_unit_m(import), tn_d3(0, 0, 0));
    if (scene->mNumAnimations)
        tn_import_loses(import, "skins, morphs or animation");
    if (scene->mNumCameras || scene->mNumLights)
        tn_import_loses(import, "cameras and lights");
    return !import->failed;
}
#endif
