#include "formats/export.h"

#include "base/context.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/gltf/gltf.h"
#include "formats/side_files.h"
#include "mesh/attribute.h"
#include "mesh/normals.h"

#include <string.h>

void tn_export_loses(const tn_export *export, const char *format, ...) {
    tn_buffer what = {.arena = export->scratch};
    va_list arguments;
    va_start(arguments, format);
    tn_vappendf(&what, format, arguments);
    va_end(arguments);
    tn_warn(tn_context_of(export->scratch), "%s: left out: %s", export->path,
            tn_printable(export->scratch, what.data));
}

static const char *path_beside(const tn_export *export, const char *name) {
    return tn_path_join(export->arena, tn_path_folder(export->scratch, export->path), name);
}

void tn_export_beside(tn_export *export, const char *name, tn_bytes bytes) {
    tn_push(export->arena, export->files,
            (tn_output){path_beside(export, name), bytes, strchr(name, '/') != NULL});
}

tn_bytes tn_export_image(tn_export *export, const tn_texture *texture, bool for_gltf) {
    tn_bytes file = texture->file;
    tn_image_format format = file.size ? tn_image_probe(file).format : TN_IMAGE_UNKNOWN;
    if (format == TN_IMAGE_PNG || format == TN_IMAGE_JPEG ||
        ((format == TN_IMAGE_WEBP || format == TN_IMAGE_KTX2) && for_gltf))
        return file;
    tn_image image = texture->image;
    tn_error error = {.message = "it is missing"};
    if ((image.pixels ||
         (file.size && tn_image_decode(export->scratch, file, false, &image, &error))) &&
        tn_image_encode(export->arena, &image, TN_IMAGE_PNG, &file, &error))
        return file;
    tn_export_loses(export, "the texture '%s': %s", texture->name, error.message);
    return (tn_bytes){0};
}

/* What `path` is already bound to hold: another output, or an input, which is never replaced. */
static bool is_spoken_for(tn_export *export, const char *path, tn_bytes *bytes) {
    for (uint32_t i = 0; i < export->files->count; i++) {
        *bytes = export->files->items[i].bytes;
        if (tn_equal(export->files->items[i].path, path))
            return true;
    }
    return tn_file_set_has(&export->inputs, path) &&
           tn_file_read(export->scratch, path, TN_MAX_FILE_BYTES, bytes, &(tn_error){0});
}

/* "village_color" is a map of the kit "village", and "village_proxy1_color" is not. */
static bool is_map_of(const char *kit, const char *name) {
    size_t length = strlen(kit);
    return strncmp(name, kit, length) == 0 && strrchr(name, '_') == name + length;
}

static const char *image_stem(const tn_export *export, const char *name, tn_bytes file) {
    tn_arena *arena = export->scratch;
    name = tn_plain_name(arena, *name ? name : "texture", "-");
    if (export->options->kit && is_map_of(export->options->kit, name))
        return tn_format(arena, "textures/%s", name);
    if (export->options->share_textures)
        return tn_format(arena, "textures/%.80s-%08x", name,
                         (unsigned)tn_hash_bytes(file.data, file.size));
    const char *model = tn_plain_name(arena, tn_path_stem(arena, export->path), "-");
    size_t length = strlen(model);
    if (strncmp(name, model, length) == 0 && (name[length] == '_' || name[length] == '-'))
        name += length + 1;
    return tn_format(arena, "%s_%.80s",
                     tn_texture_prefix(arena, export->path, export->options->side_tags), name);
}

const char *tn_export_image_beside(tn_export *export, const char *name, tn_bytes file) {
    const char *stem = image_stem(export, name, file);
    const char *extension = tn_image_extension(tn_image_probe(file).format);
    name = tn_format(export->scratch, "%s.%s", stem, extension);
    tn_bytes there;
    for (uint32_t number = 2; is_spoken_for(export, path_beside(export, name), &there); number++) {
        if (tn_same_bytes(there, file))
            return name;
        name = tn_format(export->scratch, "%s_%u.%s", stem, number, extension);
    }
    tn_export_beside(export, name, file);
    return name;
}

char *tn_plain_name(tn_arena *arena, const char *name, const char *also) {
    char *plain = tn_string(arena, name);
    for (char *at = plain; *at; at++) {
        bool letter = tn_lower(*at) >= 'a' && tn_lower(*at) <= 'z';
        if (!letter && (*at < '0' || *at > '9') && !strchr(also, *at))
            *at = '_';
    }
    return plain;
}

const char *tn_claim_name(tn_map *taken, const char *name) {
    const char *claimed = name;
    uint32_t *next_number = tn_map_slot(taken, tn_hash_any_case(name));
    while (tn_map_get(taken, tn_hash_any_case(claimed)) != TN_NONE)
        claimed = tn_format(taken->arena, "%s_%u", name, (*next_number)++);
    *tn_map_slot(taken, tn_hash_any_case(claimed)) = 2;
    return claimed;
}

const char *tn_lod_path(tn_arena *arena, const char *path, uint32_t level) {
    const char *extension = tn_path_extension(path);
    return tn_format(arena, "%.*s_LOD%u.%s", (int)(extension - path) - 1, path, level, extension);
}

static bool is_unit(tn_vec3 v) {
    return fabsf(tn_length2(v) - 1) < 1e-4F;
}

const tn_vec3 *tn_export_normals(tn_arena *arena, const tn_mesh *mesh) {
    uint32_t c = 0;
    while (mesh->normals && c < mesh->corner_count && is_unit(mesh->normals[c]))
        c++;
    if (mesh->normals && c == mesh->corner_count)
        return mesh->normals;
    tn_vec3 *normals = tn_smooth_normals(arena, mesh, 0);
    for (c = 0; mesh->normals && c < mesh->corner_count; c++) {
        tn_vec3 own = tn_narrow(tn_unit(tn_widen(mesh->normals[c])));
        if (is_unit(own))
            normals[c] = own;
    }
    return normals;
}

uint32_t tn_count_loose_vertices(tn_arena *scratch, const tn_mesh *mesh) {
    bool *used = tn_new(scratch, bool, mesh->vertex_count);
    uint32_t loose = mesh->vertex_count;
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        loose -= !used[mesh->corner_vertices[c]];
        used[mesh->corner_vertices[c]] = true;
    }
    return loose;
}

static void report_mesh_losses(const tn_export *export, const tn_mesh *mesh, unsigned kept) {
    if (mesh->uvs[0] && !(kept & TN_KEEPS_UVS))
        tn_export_loses(export, "UVs");
    if (mesh->uvs[1] || mesh->uvs[2] || mesh->uvs[3])
        tn_export_loses(export, "UV sets after the first, such as a lightmap's");
    for (uint32_t i = 0; i < mesh->extra_count; i++)
        if (tn_is_carried(&mesh->extras[i]) && !export->asset->motion)
            tn_export_loses(export, "the attribute %s", mesh->extras[i].name);
    if (mesh->colors && !(kept & TN_KEEPS_COLORS))
        tn_export_loses(export, "vertex colours");
    if (mesh->strokes && !(kept & TN_KEEPS_STROKES))
        tn_export_loses(export, "points and lines");
    if (!(kept & TN_KEEPS_LOOSE_VERTICES) && tn_count_loose_vertices(export->scratch, mesh))
        tn_export_loses(export, "vertices that no face uses");
}

void tn_export_keeps(const tn_export *export, unsigned kept) {
    const tn_asset *asset = export->asset;
    bool nested = false;
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        nested |= asset->nodes.items[i].parent != TN_NONE;
    if (kept & TN_KEEPS_NAMES ? nested : asset->nodes.count > 1)
        tn_export_loses(export, kept & TN_KEEPS_NAMES
                                    ? "the hierarchy; each part is in its place"
                                    : "names and hierarchy; the parts are merged");
    if (asset->materials.count && !(kept & TN_KEEPS_MATERIALS))
        tn_export_loses(export, "materials");
    if (tn_asset_lod_count(asset))
        tn_export_loses(export, "LODs");
    if (asset->copyright)
        tn_export_loses(export, "the copyright notice, '%s'", asset->copyright);
    if (asset->colliders.count)
        tn_export_loses(export, "the collider");
    if (asset->motion)
        tn_export_loses(export, "skins, morphs and animation; the rest pose is written");
    tn_gltf_report_carried(export);
    for (uint32_t i = 0; i < asset->parts.count; i++)
        report_mesh_losses(export, asset->parts.items[i].mesh, kept);
}
