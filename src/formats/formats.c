#include "formats/formats.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/assimp/assimp.h"
#include "formats/axes.h"
#include "formats/fbx/fbx.h"
#include "formats/gltf/gltf.h"
#include "formats/loose_maps.h"
#include "formats/obj/obj.h"
#include "formats/ply/ply.h"
#include "formats/pose.h"
#include "formats/pov/pov.h"
#include "formats/roles.h"
#include "formats/stl.h"

typedef struct format {
    const char *extension;
    bool (*read)(tn_import *import);
    bool (*write)(tn_export *export);       /* may be NULL */
    bool (*read_header)(tn_import *import); /* from the start of the file alone; may be NULL */
} format;

static const format formats[] = {
    {"glb", tn_gltf_read, tn_gltf_write, tn_glb_read_header},
    {"gltf", tn_gltf_read, tn_gltf_write, NULL},
    {"obj", tn_obj_read, tn_obj_write, NULL},
    {"stl", tn_stl_read, tn_stl_write, tn_stl_read_header},
    {"ply", tn_ply_read, tn_ply_write, tn_ply_read_header},
    {"pov", tn_pov_read, tn_pov_write, NULL},
    {"inc", tn_pov_read, tn_pov_write, NULL},
    {"comp", .read = tn_pov_read},
    {"fbx", .read = tn_fbx_read},
    {"dae", .read = tn_assimp_read},
    {"3ds", .read = tn_assimp_read},
    {"3mf", .read = tn_assimp_read},
    {"dxf", .read = tn_assimp_read},
    {"lwo", .read = tn_assimp_read},
    {"ms3d", .read = tn_assimp_read},
    {"off", tn_assimp_read, NULL, tn_assimp_read_header},
    {"x", .read = tn_assimp_read},
};

static tn_strings extensions(tn_arena *arena, bool writable) {
    tn_strings list = {0};
    for (size_t i = 0; i < TN_COUNT(formats); i++)
        if (formats[i].write || !writable)
            tn_push(arena, &list, formats[i].extension);
    return list;
}

tn_strings tn_readable_extensions(tn_arena *arena) {
    return extensions(arena, false);
}

tn_strings tn_writable_extensions(tn_arena *arena) {
    return extensions(arena, true);
}

static const format *format_of(tn_arena *arena, const char *path, bool writing, tn_error *error) {
    for (size_t i = 0; i < TN_COUNT(formats); i++)
        if (tn_path_has_extension(path, formats[i].extension) && (formats[i].write || !writing))
            return &formats[i];
    tn_error_set(error, writing ? TN_ERROR_USAGE : TN_ERROR_INPUT,
                 "%s: cannot %s this kind of file; the model formats are %s", path,
                 writing ? "write" : "read", tn_join(arena, extensions(arena, writing), ", "));
    return NULL;
}

bool tn_is_gltf(const char *path) {
    return tn_path_has_extension(path, "glb") || tn_path_has_extension(path, "gltf");
}

bool tn_can_decode(const char *path) {
    for (size_t i = 0; i < TN_COUNT(formats); i++)
        if (tn_path_has_extension(path, formats[i].extension))
            return true;
    return false;
}

bool tn_can_encode(tn_arena *arena, const char *path, tn_error *error) {
    return format_of(arena, path, true, error) != NULL;
}

static bool finish(tn_import *import) {
    tn_asset *asset = import->asset;
    import->line = 0;
    if (import->options->override_axes)
        asset->file_axes = import->options->axes;
    tn_turn_from_file_axes(import);
    tn_apply_roles(import);
    tn_encode_linear_colors(import);
    if (!tn_take_rest_pose(import))
        return false;
    return tn_asset_triangles(asset, 0) <= TN_MAX_PLACED_TRIANGLES ||
           tn_import_over_limit(import, "placed triangles", TN_MAX_PLACED_TRIANGLES);
}

/* Refuses a large file by its header, without loading it. Any other fault is left for the reader.
 */
static bool header_is_within_limit(tn_arena *arena, const format *kind, const char *path,
                                   tn_error *error) {
    enum {
        HEAD_BYTES = 1 << 20,
        LARGE_BYTES = 32 << 20
    };
    uint64_t size = tn_file_size(path);
    if (!kind->read_header || size < LARGE_BYTES || size > TN_MAX_FILE_BYTES)
        return true;
    tn_arena *scratch = tn_arena_child(arena);
    tn_error fault;
    tn_import head = {tn_asset_new(scratch, ""),
                      scratch,
                      path,
                      tn_file_head(scratch, path, HEAD_BYTES),
                      .unread_bytes = size - HEAD_BYTES,
                      .error = &fault};
    if (head.file.size == HEAD_BYTES)
        kind->read_header(&head);
    tn_arena_free(scratch);
    if (head.expected_triangles <= TN_MAX_TRIANGLES)
        return true;
    *error = fault;
    return false;
}

static tn_asset *read_model(tn_arena *arena, const char *path, const tn_read_options *options,
                            tn_outputs memory, tn_error *error) {
    const format *kind = format_of(arena, path, false, error);
    if (!kind || (!memory.count && !header_is_within_limit(arena, kind, path, error)))
        return NULL;
    tn_arena *kept = tn_arena_child(arena);
    tn_import import = {.path = path, .options = options, .memory = memory, .error = error};
    bool read =
        tn_import_open(kept, &import) && kind->read(&import) && !import.failed && finish(&import);
    tn_arena_free(read ? import.scratch : kept);
    return read ? import.asset : NULL;
}

tn_asset *tn_asset_read(tn_arena *arena, const char *path, const tn_read_options *options,
                        tn_error *error) {
    tn_asset *asset =
        read_model(arena, path, options ? options : &(tn_read_options){0}, (tn_outputs){0}, error);
    if (asset)
        tn_import_recenter(asset);
    return asset;
}

static bool has_file(tn_outputs files, const char *path) {
    for (uint32_t i = 0; i < files.count; i++)
        if (tn_equal(files.items[i].path, path))
            return true;
    return false;
}

tn_asset *tn_asset_read_back(tn_arena *arena, tn_outputs files, tn_error *error) {
    const tn_read_options options = {.ignore_losses = true};
    tn_asset *asset = read_model(arena, files.items[0].path, &options, files, error);
    for (uint32_t level = 1; asset; level++) {
        const char *path = tn_lod_path(arena, files.items[0].path, level);
        if (!has_file(files, path))
            break;
        const tn_asset *lower = read_model(arena, path, &options, files, error);
        if (!lower)
            return NULL;
        for (uint32_t i = 0; i < TN_MIN(asset->parts.count, lower->parts.count); i++)
            tn_push(asset->arena, &asset->parts.items[i].lods,
                    (tn_lod){lower->parts.items[i].mesh, 0});
    }
    return asset;
}

static bool is_finite(const tn_mesh *mesh) {
    return tn_mesh_is_finite(mesh) && (!mesh->strokes || tn_mesh_is_finite(mesh->strokes));
}

/* Files hold floats, so a placement must be finite as those. */
static bool is_finite_place(const tn_transform *at) {
    return tn_finite(tn_narrow(at->x)) && tn_finite(tn_narrow(at->y)) &&
           tn_finite(tn_narrow(at->z)) && tn_finite(tn_narrow(at->origin));
}

static bool check_finite(tn_arena *scratch, const tn_asset *asset, const char *path,
                         tn_error *error) {
    tn_placements placed = tn_asset_placements(scratch, asset);
    for (uint32_t i = 0, next = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        if (!is_finite_place(&node->local) ||
            (node->part != TN_NONE && !is_finite_place(&placed.items[next++].world)))
            return tn_fail(error, TN_ERROR_INPUT, "%s: the placement of '%s' is not finite", path,
                           tn_printable(scratch, node->name));
    }
    for (uint32_t i = 0; i < asset->parts.count; i++)
        for (uint32_t level = 0; level <= asset->parts.items[i].lods.count; level++)
            if (!is_finite(tn_part_mesh(&asset->parts.items[i], level)))
                return tn_fail(error, TN_ERROR_INPUT, "%s: '%s' has a position that is not finite",
                               path, tn_printable(scratch, asset->parts.items[i].name));
    return true;
}

bool tn_asset_encode(tn_arena *arena, const tn_asset *asset, const char *path,
                     const tn_write_options *options, tn_outputs *files, tn_error *error) {
    const format *kind = format_of(arena, path, true, error);
    if (!kind)
        return false;
    uint32_t first = files->count;
    tn_export export = {.asset = asset,
                        .arena = arena,
                        .scratch = tn_arena_child(arena),
                        .path = tn_string(arena, path),
                        .options = options ? options : &(tn_write_options){0},
                        .files = files,
                        .error = error};
    export.inputs = tn_input_set(export.scratch);
    if (!tn_is_gltf(path)) { /* it holds no LODs, so it needs none of their maps */
        tn_asset *near = tn_copy(export.scratch, asset, 1);
        near->materials.count = tn_lod0_material_count(export.scratch, asset);
        export.asset = near;
    }
    tn_push(arena, files, (tn_output){.path = export.path});
    bool written = check_finite(export.scratch, asset, path, error) && kind->write(&export);
    files->items[first].bytes = export.bytes;
    files->count = written ? files->count : first;
    tn_arena_free(export.scratch);
    return written;
}
