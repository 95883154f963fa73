/* The container, the JSON in it, and what the file asks of a reader. */
#include "formats/gltf/reader.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/gltf/gltf.h"

#include <string.h>

static uint32_t word_at(tn_bytes file, size_t offset) {
    uint32_t word;
    memcpy(&word, file.data + offset, sizeof word);
    return word;
}

/* A header of three words, then chunks that each open with a length and a type. */
static bool split_glb(gltf_reader *reader, tn_bytes *json) {
    tn_import *import = reader->import;
    tn_bytes file = import->file;
    if (file.size < 20)
        return tn_import_fail(import, "the file is cut short in its header");
    if (word_at(file, 4) != 2)
        return tn_import_fail(import, "this is GLB version %u; only 2 is read", word_at(file, 4));
    if (word_at(file, 16) != GLB_JSON_CHUNK)
        return tn_import_fail(import, "the first chunk is not JSON");
    for (size_t at = 12; at + 8 <= TN_MIN(file.size, word_at(file, 8));) {
        tn_bytes chunk = {file.data + at + 8, word_at(file, at)};
        if (chunk.size > file.size - at - 8)
            return tn_import_fail(import,
                                  "the file is cut short: the chunk at byte %zu needs %zu bytes, "
                                  "and %zu are left",
                                  at, chunk.size, file.size - at - 8);
        if (at == 12)
            *json = chunk;
        else if (word_at(file, at + 4) == GLB_BINARY_CHUNK && !reader->binary_chunk.data)
            reader->binary_chunk = chunk;
        at += 8 + chunk.size;
    }
    return json->data || tn_import_fail(import, "the header gives too short a length");
}

static bool check_version(gltf_reader *reader) {
    gltf_item asset = member((gltf_item){.json = reader->root}, "asset");
    const char *version = text_of(asset, "version", NULL);
    if (!version && as_number(member(asset, "version").json) != 2)
        return tn_import_fail(reader->import, "this is not glTF: it has no asset.version");
    if (version && (version[0] != '2' || (version[1] && version[1] != '.')))
        return tn_import_fail(reader->import, "this is glTF %s; only version 2 is read", version);
    return true;
}

bool tn_glb_read_header(tn_import *import) {
    tn_bytes head = import->file;
    size_t size = word_at(head, 12);
    if (word_at(head, 0) != GLB_MAGIC || size > import->unread_bytes / 4)
        return true; /* mostly JSON, which is not worth parsing twice */
    if (20 + size > head.size)
        head = tn_file_head(import->scratch, import->path, 20 + size);
    if (20 + size > head.size)
        return true;
    char *text = tn_substring(import->scratch, (const char *)head.data + 20, size);
    gltf_reader reader = {import, .root = tn_gltf_parse_json(import, text)};
    return tn_gltf_expect_triangles(&reader);
}

bool tn_gltf_read(tn_import *import) {
    gltf_reader reader = {.import = import};
    tn_arena *scratch = import->scratch;
    tn_bytes json = {0};
    if (import->file.size < 4 || word_at(import->file, 0) != GLB_MAGIC)
        json = import->file;
    else if (!split_glb(&reader, &json))
        return false;
    json = tn_decode_text(scratch, json);
    char *text = tn_substring(import->asset->arena, (const char *)json.data, json.size);
    reader.root = tn_gltf_parse_json(import, text);
    if (!reader.root || !check_version(&reader) || !tn_gltf_expect_triangles(&reader))
        return false;
    import->asset->document = reader.document =
        tn_copy(import->asset->arena, (&(tn_document){reader.root, .text = text}), 1);
    if (!tn_gltf_sort_extensions(import, reader.document))
        return false;
    reader.keys = tn_new(scratch, tn_keys, list_size(&reader, "accessors"));
    reader.moving_nodes = tn_new(scratch, bool, list_size(&reader, "nodes"));
    reader.buffers = tn_new(scratch, tn_bytes, list_size(&reader, "buffers"));
    reader.views = tn_new(scratch, tn_bytes, list_size(&reader, "bufferViews"));
    reader.accessors = tn_new(scratch, gltf_accessor, list_size(&reader, "accessors"));
    reader.mesh_parts = tn_new_unset(scratch, list_size(&reader, "meshes"));
    reader.image_textures = tn_new_unset(scratch, list_size(&reader, "images"));
    import->asset->file_axes = TN_Y_UP;
    const char *notice =
        text_of(member((gltf_item){.json = reader.root}, "asset"), "copyright", NULL);
    import->asset->copyright = notice ? tn_string(import->asset->arena, notice) : NULL;
    tn_gltf_read_materials(&reader);
    tn_gltf_read_motion(&reader);
    tn_gltf_read_scene(&reader);
    return !import->failed;
}
