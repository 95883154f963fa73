/* The top of the JSON, and the files that it and the binary buffer go in. */
#include "formats/gltf/writer.h"

#include "base/path.h"

#include <string.h>

static void list_once(tn_arena *arena, tn_strings *names, const char *name) {
    if (tn_strings_find(*names, name) == TN_NONE)
        tn_push(arena, names, name);
}

void tn_gltf_use(gltf_writer *writer, const char *name) {
    list_once(writer->export->scratch, &writer->used, name);
}

void tn_gltf_open_extension(gltf_writer *writer, tn_buffer *out, const char *name) {
    tn_gltf_use(writer, name);
    put_raw(out, name, "{");
}

void tn_gltf_require(gltf_writer *writer, const char *name) {
    list_once(writer->export->scratch, &writer->required, name);
}

void tn_gltf_put_uri(tn_buffer *out, const char *name) {
    const char *plain = tn_plain_name(out->arena, name, "-./");
    put_raw(out, "uri", "\"");
    for (size_t i = 0; name[i]; i++)
        if (name[i] == plain[i])
            tn_append(out, &name[i], 1);
        else
            tn_appendf(out, "%%%02X", (unsigned char)name[i]);
    put_end(out, "\"");
}

static void put_names(tn_buffer *out, const char *key, tn_strings names) {
    tn_buffer items = {.arena = out->arena};
    for (uint32_t i = 0; i < names.count; i++)
        put_text(&items, NULL, names.items[i]);
    put_unless_empty(out, key, "[]", &items);
}

static void put_asset(gltf_writer *writer, tn_buffer *out, const gltf_json *source) {
    put_raw(out, "asset", "{");
    put_text(out, "version", "2.0");
    put_text(out, "generator", "Tenon " TN_VERSION);
    if (writer->export->asset->copyright)
        put_text(out, "copyright", writer->export->asset->copyright);
    tn_gltf_carry(writer, out, tn_gltf_member(source, "asset"));
    put_end(out, "}");
}

/* What the source could not be shown without, this file cannot either. But an engine
 * would refuse it for that, where it could have shown most of it. */
static void put_extension_lists(gltf_writer *writer, tn_buffer *out, const gltf_json *source) {
    const gltf_json *required = tn_gltf_member(source, "extensionsRequired");
    bool open = tn_engine_of(writer->export->options->target)->open;
    for (uint32_t i = 0; i < length_of(required) && open; i++) {
        const char *name = as_text(item_at(required, i));
        if (name && !tn_gltf_is_encoding(name) && tn_strings_find(writer->used, name) != TN_NONE)
            tn_gltf_require(writer, name);
    }
    put_names(out, "extensionsUsed", writer->used);
    put_names(out, "extensionsRequired", writer->required);
}

static void put_document(gltf_writer *writer, tn_buffer *out, const char *binary_name) {
    const gltf_json *source = writer->document ? writer->document->root : NULL;
    gltf_metadata more = no_metadata(writer);
    put_raw(out, NULL, "{");
    put_asset(writer, out, source);
    if (writer->shapes.count) {
        tn_gltf_open_extension(writer, &more.extensions, "OMI_physics_shape");
        put_unless_empty(&more.extensions, "shapes", "[]", &writer->shapes.text);
        put_end(&more.extensions, "}");
    }
    if (writer->lights.count) {
        tn_gltf_open_extension(writer, &more.extensions, "KHR_lights_punctual");
        put_unless_empty(&more.extensions, "lights", "[]", &writer->lights.text);
        put_end(&more.extensions, "}");
    }
    if (extension_of(source, GLTF_VARIANTS)) {
        tn_gltf_use(writer, GLTF_VARIANTS);
        tn_gltf_copy(writer, &more.extensions, tn_gltf_member(source, "extensions"), GLTF_VARIANTS);
    }
    tn_gltf_put_metadata(writer, out, source, more);
    if (length_of(tn_gltf_member(source, "cameras")))
        tn_gltf_copy(writer, out, source, "cameras");
    put_extension_lists(writer, out, source);
    put_count(out, "scene", writer->default_scene);
    put_unless_empty(out, "scenes", "[]", &writer->scenes.text);
    put_unless_empty(out, "skins", "[]", &writer->skins.text);
    put_unless_empty(out, "animations", "[]", &writer->animations.text);
    put_unless_empty(out, "nodes", "[]", &writer->nodes.text);
    put_unless_empty(out, "meshes", "[]", &writer->meshes.text);
    put_unless_empty(out, "materials", "[]", &writer->materials.text);
    put_unless_empty(out, "textures", "[]", &writer->textures.text);
    put_unless_empty(out, "images", "[]", &writer->images.text);
    put_unless_empty(out, "samplers", "[]", &writer->samplers.text);
    put_unless_empty(out, "accessors", "[]", &writer->accessors.text);
    put_unless_empty(out, "bufferViews", "[]", &writer->views.text);
    if (writer->binary_size) {
        put_raw(out, "buffers", "[{");
        put_count(out, "byteLength", writer->binary_size);
        if (binary_name)
            tn_gltf_put_uri(out, binary_name);
        put_end(out, "}");
        if (writer->decoded_size)
            tn_appendf(out, ",{\"byteLength\":%zu,\"extensions\":{\"%s\":{\"fallback\":true}}}",
                       writer->decoded_size, GLTF_MESHOPT);
        put_end(out, "]");
    }
    put_end(out, "}");
}

/* `out` is zeroed, which pads each block. */
static void copy_blocks(const gltf_writer *writer, uint8_t *out) {
    for (uint32_t i = 0; i < writer->blocks.count; i++) {
        memcpy(out, writer->blocks.items[i].data, writer->blocks.items[i].size);
        out += aligned(writer->blocks.items[i].size);
    }
}

static bool finish_glb(gltf_writer *writer, tn_bytes *file) {
    tn_export *export = writer->export;
    tn_buffer json = {.arena = export->scratch};
    put_document(writer, &json, NULL);
    tn_append(&json, "   ", aligned(json.size) - json.size);
    size_t size = 20 + json.size + (writer->binary_size ? 8 + writer->binary_size : 0);
    if (size > UINT32_MAX)
        return tn_fail(export->error, TN_ERROR_LIMIT, "%s: a GLB holds at most 4 GB", export->path);
    uint8_t *data = tn_new(export->arena, uint8_t, size + 1), *binary = data + 20 + json.size;
    const uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)size, (uint32_t)json.size, GLB_JSON_CHUNK};
    memcpy(data, header, sizeof header);
    memcpy(data + sizeof header, json.data, json.size);
    if (writer->binary_size) {
        const uint32_t chunk[] = {(uint32_t)writer->binary_size, GLB_BINARY_CHUNK};
        memcpy(binary, chunk, sizeof chunk);
        copy_blocks(writer, binary + sizeof chunk);
    }
    *file = (tn_bytes){data, size};
    return true;
}

static void finish_text(gltf_writer *writer, const char *path, tn_bytes *file) {
    tn_export *export = writer->export;
    const char *name = tn_format(export->scratch, "%s.bin", tn_path_stem(export->scratch, path));
    tn_buffer json = {.arena = export->arena};
    put_document(writer, &json, name);
    tn_append_text(&json, "\n");
    *file = tn_buffer_bytes(&json);
    uint8_t *binary = tn_new(export->arena, uint8_t, writer->binary_size);
    copy_blocks(writer, binary);
    if (writer->binary_size)
        tn_export_beside(export, name, (tn_bytes){binary, writer->binary_size});
}

static bool write_file(tn_export *export, const char *path, uint32_t level, tn_bytes *image_files,
                       tn_bytes *file) {
    bool glb = tn_path_has_extension(path, "glb");
    gltf_list empty = {.text = {.arena = export->scratch}};
    gltf_writer writer = {.export = export,
                          .layout = tn_gltf_layout(export, level),
                          .embed_images = glb && !export->options->share_textures,
                          .compress = export->options->compress == TN_YES,
                          .known_arrays = tn_map_new(export->scratch, 0),
                          .document = export->asset->document,
                          .materials_by_id = tn_map_new(export->scratch, 0),
                          .image_files = image_files};
    writer.nodes = writer.meshes = writer.materials = writer.textures = writer.images =
        writer.samplers = writer.accessors = writer.views = writer.shapes = writer.skins =
            writer.animations = writer.scenes = empty;
    tn_gltf_write_materials(&writer);
    tn_gltf_write_meshes(&writer);
    tn_gltf_write_motion(&writer);
    tn_gltf_write_nodes(&writer);
    tn_gltf_write_streams(&writer);
    if (glb)
        return finish_glb(&writer, file);
    finish_text(&writer, path, file);
    return true;
}

/* Only the textures that a material uses, from the `first` on. */
static tn_bytes *encode_images(tn_export *export, uint32_t first) {
    const tn_asset *asset = export->asset;
    tn_bytes *files = tn_new(export->scratch, tn_bytes, asset->textures.count);
    for (uint32_t i = first; i < asset->materials.count; i++) {
        for (int slot = 0; slot < TN_SLOT_COUNT; slot++) {
            uint32_t texture = asset->materials.items[i].slots[slot].texture;
            if (texture != TN_NONE && !files[texture].size)
                files[texture] = tn_export_image(export, &asset->textures.items[texture], true);
        }
    }
    return files;
}

bool tn_gltf_write(tn_export *export) {
    tn_bytes *images = encode_images(export, 0);
    if (!write_file(export, export->path, 0, images, &export->bytes))
        return false;
    if (export->options->target != TN_TARGET_UNREAL)
        return true;
    /* A LOD's file repeats no texture that LOD0 brings. */
    tn_bytes *lod_images =
                 encode_images(export, tn_lod0_material_count(export->scratch, export->asset)),
             file;
    for (uint32_t level = 1; level <= tn_asset_lod_count(export->asset); level++) {
        const char *path = tn_lod_path(export->arena, export->path, level);
        if (!write_file(export, path, level, lod_images, &file))
            return false;
        tn_push(export->arena, export->files, (tn_output){.path = path, .bytes = file});
    }
    return true;
}
