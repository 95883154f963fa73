#include "formats/gltf/document.h"

#include "base/text.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/layers.h"

#include <stdlib.h>
#include <string.h>

static bool is_listed(const char *const *names, const char *name) {
    while (*names && !tn_equal(*names, name))
        names++;
    return *names != NULL;
}

uint32_t tn_gltf_pointer_id(const char *pointer, const char *list, const char **rest) {
    size_t length = strlen(list);
    if (*pointer != '/' || strncmp(pointer + 1, list, length) != 0 || pointer[1 + length] != '/')
        return 0;
    char *end;
    unsigned long index = strtoul(pointer + length + 2, &end, 10);
    *rest = end;
    return *end == '/' && index < TN_NONE ? (uint32_t)index + 1 : 0;
}

bool tn_gltf_is_encoding(const char *name) {
    static const char *const encodings[] = {
        "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_draco_mesh_compression",
        "KHR_mesh_quantization",   "KHR_meshopt_compression", "MSFT_lod",
        "OMI_physics_body",        "OMI_physics_shape",       NULL};
    return is_listed(encodings, name);
}

bool tn_gltf_is_understood(const char *name) {
    static const char *const others[] = {
        "EXT_texture_webp",   "KHR_animation_pointer", "KHR_materials_emissive_strength",
        "KHR_materials_ior",  "KHR_materials_unlit",   GLTF_VARIANTS,
        "KHR_texture_basisu", "KHR_texture_transform", NULL};
    return tn_gltf_is_encoding(name) || is_listed(others, name) || is_listed(gltf_layers, name);
}

bool tn_gltf_offers_image(const gltf_json *extension) {
    return members_in(extension) == 1 && id_of(tn_gltf_member(extension, "source"));
}

bool tn_gltf_is_our_extra(const char *key) {
    static const char *const ours[] = {GLTF_WRAPPER_KEY, GLTF_PIVOT_KEY,        "lightmap_px",
                                       "lod_error_m",    "MSFT_screencoverage", NULL};
    return is_listed(ours, key);
}

bool tn_gltf_has_metadata(const tn_document *document, const gltf_json *object) {
    const gltf_json *extras = tn_gltf_member(object, "extras");
    const gltf_json *extensions = tn_gltf_member(object, "extensions");
    bool any = extras && !is_a(extras, GLTF_OBJECT);
    for (uint32_t i = 0; extras && i < members_in(extras); i++)
        any |= !tn_gltf_is_our_extra(extras->items[i].key);
    for (uint32_t i = 0; extensions && i < members_in(extensions); i++)
        any |= tn_strings_find(document->carried, extensions->items[i].key) != TN_NONE;
    return any;
}

const gltf_storage *tn_gltf_storage_of(const tn_document *document, const char *name) {
    for (uint32_t i = 0; document && i < document->attributes.count; i++)
        if (tn_equal(document->attributes.items[i].name, name))
            return &document->attributes.items[i];
    return NULL;
}

/* Unknown extensions ------------------------------------------------------------------------- */

static bool ends_in_word(const char *key, const char *word) {
    size_t length = strlen(key), size = strlen(word);
    if (length < size || !tn_equal_any_case(key + length - size, word))
        return false;
    const char *start = key + length - size;
    return start == key || *start != tn_lower(*start) || start[-1] == '_';
}

/* An index has no type of its own, so it is known by its key, as "node" or "specularImages". */
static bool names_renumbered_list(const char *key) {
    static const char *const words[] = {
        "accessor", "accessors", "attributes", "buffer",    "bufferView", "bufferViews",
        "ids",      "image",     "images",     "index",     "indices",    "joint",
        "joints",   "material",  "materials",  "mesh",      "meshes",     "node",
        "nodes",    "primitive", "primitives", "sampler",   "samplers",   "source",
        "texture",  "textures",  "values",     "attribute", "texCoord"};
    for (size_t i = 0; key && i < TN_COUNT(words); i++)
        if (ends_in_word(key, words[i]))
            return true;
    return false;
}

static bool is_index(const gltf_json *value) {
    return id_of(value) && value->number == floor(value->number);
}

static bool may_hold_index(const gltf_json *value, bool suspect) {
    if (value->kind != GLTF_OBJECT && value->kind != GLTF_ARRAY)
        return suspect && is_index(value);
    for (const gltf_json *item = value->items; item < value->items + value->count; item++) {
        bool inherits =
            suspect && (!item->key || tn_equal(value->key ? value->key : "", "attributes"));
        if (!(item->key && tn_equal(item->key, "extras")) &&
            may_hold_index(item, inherits || names_renumbered_list(item->key)))
            return true;
    }
    return false;
}

/* Finds the extensions that cannot be carried: those that may refer to a list that the writer
 * renumbers, and those on the arrays that it packs anew. */
static void find_bound(const gltf_json *value, const char *list, tn_strings names, bool *bound) {
    static const char *const repacked[] = {"accessors", "bufferViews", "buffers", NULL};
    if (value->kind != GLTF_OBJECT && value->kind != GLTF_ARRAY)
        return;
    for (const gltf_json *item = value->items; item < value->items + value->count; item++) {
        if (item->key && tn_equal(item->key, "extras"))
            continue;
        bool extensions = item->key && tn_equal(item->key, "extensions");
        for (uint32_t i = 0; extensions && i < members_in(item); i++) {
            const gltf_json *use = &item->items[i];
            uint32_t name = tn_strings_find(names, use->key);
            bool offer = list && tn_equal(list, "textures") && tn_gltf_offers_image(use);
            if (name != TN_NONE && !offer)
                bound[name] |= (list && is_listed(repacked, list)) || may_hold_index(use, false);
        }
        find_bound(item, list ? list : item->key, names, bound);
    }
}

/* What an unknown extension requires may be that the meshes are read in another way. These change
 * only how they look or what goes with them. */
static bool leaves_meshes_alone(const char *name) {
    static const char *const known[] = {"KHR_lights_punctual", "KHR_node_visibility",
                                        "KHR_xmp_json_ld", NULL};
    return is_listed(known, name) || strncmp(name, "KHR_materials_", 14) == 0;
}

bool tn_gltf_sort_extensions(tn_import *import, tn_document *document) {
    enum {
        MOST_EXTENSIONS = 256
    };
    const gltf_json *used = tn_gltf_member(document->root, "extensionsUsed");
    const gltf_json *required = tn_gltf_member(document->root, "extensionsRequired");
    if (length_of(used) > MOST_EXTENSIONS)
        return tn_import_over_limit(import, "extensions", MOST_EXTENSIONS);
    tn_strings unknown = {0};
    for (uint32_t i = 0; i < length_of(used); i++) {
        const char *name = as_text(item_at(used, i));
        if (name && !tn_gltf_is_understood(name) && tn_strings_find(unknown, name) == TN_NONE)
            tn_push(import->scratch, &unknown, name);
    }
    bool *bound = tn_new(import->scratch, bool, unknown.count);
    if (unknown.count)
        find_bound(document->root, NULL, unknown, bound);
    for (uint32_t i = 0; i < unknown.count; i++) {
        if (bound[i])
            tn_import_loses(import, "the extension %s", unknown.items[i]);
        else
            tn_push(import->asset->arena, &document->carried, unknown.items[i]);
    }
    for (uint32_t i = 0; i < length_of(required); i++) {
        const char *name = as_text(item_at(required, i));
        if (name && !tn_gltf_is_understood(name) && !leaves_meshes_alone(name))
            return tn_import_fail(import,
                                  "it requires the extension %s, which Tenon does not read; "
                                  "export it again without that",
                                  name);
    }
    return true;
}

static bool has_extras(const tn_document *document) {
    static const char *const lists[] = {"scenes", "nodes", "meshes", "materials"};
    bool any = tn_gltf_member(document->root, "extras") ||
               tn_gltf_member(tn_gltf_member(document->root, "asset"), "extras");
    for (size_t i = 0; i < TN_COUNT(lists); i++)
        for (uint32_t id = 1; !any && source_entry(document, lists[i], id); id++)
            any = tn_gltf_has_metadata(&(tn_document){0}, source_entry(document, lists[i], id));
    return any;
}

void tn_gltf_report_carried(const tn_export *export) {
    const tn_document *document = export->asset->document;
    if (!document)
        return;
    const gltf_json *used = tn_gltf_member(document->root, "extensionsUsed");
    for (uint32_t i = 0; i < length_of(used); i++) {
        const char *name = as_text(item_at(used, i));
        if (name && (is_listed(gltf_layers, name) || tn_equal(name, GLTF_VARIANTS) ||
                     tn_strings_find(document->carried, name) != TN_NONE))
            tn_export_loses(export, "the extension %s", name);
    }
    if (source_entry(document, "cameras", 1))
        tn_export_loses(export, "cameras");
    if (source_entry(document, "scenes", 2) || export->asset->offstage_parts.count)
        tn_export_loses(export, "what is outside the default scene");
    if (has_extras(document))
        tn_export_loses(export, "custom properties (extras)");
}
