/* Lists what a file holds. For glTF that comes from its JSON, so it has what a reader passed over.
 */
#include "formats/formats.h"

#include "base/digest.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/gltf/document.h"
#include "formats/gltf/layers.h"

typedef struct stocktake {
    tn_arena *arena;
    const tn_asset *asset;
    const tn_document *document;
    unsigned waived;
    tn_inventory items;
    tn_map nodes, parts, images; /* by id */
    tn_holding next;             /* with the owner, waivers and counting of the object in hand */
} stocktake;

static void add(stocktake *job, const char *what, uint64_t value) {
    tn_holding item = job->next;
    item.key = tn_hash_pair(tn_hash_text(what), value);
    item.what = what;
    tn_push(job->arena, &job->items, item);
}

static const char *name_of(const gltf_json *object) {
    const char *name = as_text(tn_gltf_member(object, "name"));
    return name ? name : "";
}

/* The order of an object's members does not count. Numbers count as floats if `rounded`. */
static uint64_t hash_json(const stocktake *job, const gltf_json *value, bool rounded) {
    if (!value || value->kind < GLTF_NUMBER)
        return value ? value->kind : GLTF_NULL;
    if (value->kind == GLTF_STRING)
        return tn_hash_text(tn_valid_utf8(job->arena, value->text));
    if (value->kind == GLTF_NUMBER) {
        double number = !isfinite(value->number) ? 0
                        : rounded                ? (float)value->number + 0.0
                                                 : value->number;
        return tn_hash_bytes(&number, sizeof number);
    }
    uint64_t sum = value->kind;
    for (uint32_t i = 0; i < value->count; i++) {
        const gltf_json *item = &value->items[i];
        sum += tn_hash_pair(item->key ? tn_hash_text(tn_valid_utf8(job->arena, item->key)) : i,
                            hash_json(job, item, rounded));
    }
    return sum;
}

static void add_extras(stocktake *job, const char *list, const gltf_json *extras) {
    const char *what = tn_format(job->arena, "the extras of %s", list);
    if (extras->kind != GLTF_OBJECT && extras->kind != GLTF_NULL)
        add(job, what, hash_json(job, extras, false));
    for (uint32_t i = 0; i < members_in(extras); i++) {
        gltf_json alone = {GLTF_OBJECT, 1, .items = &extras->items[i]};
        if (!tn_gltf_is_our_extra(alone.items->key) &&
            tn_gltf_member(extras, alone.items->key) == alone.items)
            add(job, what, hash_json(job, &alone, false));
    }
}

static const char *extension_text(const stocktake *job, const char *name) {
    return tn_format(job->arena, "the extension %s", tn_printable(job->arena, name));
}

/* The extras and unknown extensions of a value, and of all that is in it. */
static void add_metadata(stocktake *job, const char *list, const gltf_json *value) {
    if (!value || value->kind < GLTF_ARRAY)
        return;
    bool extensions = value->key && tn_equal(value->key, "extensions");
    for (const gltf_json *item = value->items; item < value->items + value->count; item++) {
        if (item->key && tn_equal(item->key, "extras"))
            add_extras(job, list, item);
        else if (extensions && job->waived & TN_WAIVE_IMAGES && tn_gltf_offers_image(item))
            continue;
        else if (extensions && item->key && !tn_gltf_is_understood(item->key))
            add(job, extension_text(job, item->key),
                tn_gltf_offers_image(item) ? 0 : hash_json(job, item, false));
        else if (!extensions || !item->key || !tn_gltf_is_encoding(item->key))
            add_metadata(job, list, item);
    }
}

/* Materials ---------------------------------------------------------------------------------- */

static uint64_t hash_bytes(tn_bytes bytes) {
    tn_digest digest = {0};
    tn_digest_bytes(&digest, bytes.data, bytes.size);
    return tn_hash_bytes(&digest, sizeof digest);
}

/* An image that the source lacked, or that has to be converted, is not expected to be there. */
static void add_map(stocktake *job, const gltf_json *info, uint64_t place) {
    const tn_document *document = job->document;
    uint32_t id = id_of(tn_gltf_member(info, "index"));
    const gltf_json *texture = source_entry(document, "textures", id);
    uint32_t index = texture ? tn_map_get(&job->images, document->texture_images[id - 1]) : TN_NONE;
    const tn_texture *image = index == TN_NONE ? NULL : &job->asset->textures.items[index];
    if (!image || !image->file.size || tn_image_is_read_only(tn_image_probe(image->file).format))
        return;
    const char *what = tn_format(job->arena, "the map %s", tn_printable(job->arena, info->key));
    const gltf_json *transform = extension_of(info, "KHR_texture_transform");
    bool any_image = job->waived & TN_WAIVE_IMAGES;
    add(job, what, tn_hash_pair(place, any_image ? 0 : hash_bytes(image->file)));
    for (uint32_t i = 0; i < members_in(transform); i++)
        if (!tn_equal(transform->items[i].key, "texCoord"))
            add(job, "a map's transform",
                tn_hash_pair(place, hash_json(job, &transform->items[i], true)));
    const gltf_json *offers = tn_gltf_member(texture, "extensions");
    for (uint32_t i = 0; i < members_in(offers) && !any_image; i++)
        add(job, extension_text(job, offers->items[i].key), place);
    add_metadata(job, "textures", info);
    add_metadata(job, "textures", texture);
    add_metadata(job, "images", source_entry(document, "images", image->id));
    add_metadata(job, "samplers",
                 source_entry(document, "samplers", id_of(tn_gltf_member(texture, "sampler"))));
}

static uint64_t material_key(const stocktake *job, const char *name) {
    return job->waived & TN_WAIVE_MATERIAL_NAMES ? 0
                                                 : tn_hash_text(tn_valid_utf8(job->arena, name));
}

static bool is_map(const gltf_json *value) {
    return tn_gltf_member(value, "index") != NULL;
}

static void add_layer(stocktake *job, const gltf_json *layer, uint64_t material) {
    bool baked = tn_equal(layer->key, gltf_layers[TN_LAYER_GLOSSY]) ||
                 tn_equal(layer->key, "KHR_materials_emissive_strength");
    const char *what = extension_text(job, layer->key);
    job->next.waived_by = baked ? TN_WAIVE_MAPS : 0;
    add(job, what, material);
    for (uint32_t i = 0; i < members_in(layer); i++) {
        const gltf_json *value = &layer->items[i];
        uint64_t place = tn_hash_pair(material, tn_hash_text(value->key));
        bool length =
            tn_equal(value->key, "thicknessFactor") || tn_equal(value->key, "attenuationDistance");
        job->next.waived_by = baked ? TN_WAIVE_MAPS : length ? TN_WAIVE_LENGTHS : 0;
        if (is_map(value))
            add_map(job, value, place);
        else if (tn_equal(value->key, "extras"))
            add_extras(job, "materials", value);
        else if (value->kind != GLTF_NULL)
            add(job, what, tn_hash_pair(place, hash_json(job, value, true)));
    }
}

/* `object` is a material, or its pbrMetallicRoughness. */
static void add_material(stocktake *job, const gltf_json *object, uint64_t name) {
    for (uint32_t i = 0; i < members_in(object); i++) {
        const gltf_json *value = &object->items[i];
        job->next.waived_by = is_map(value) ? TN_WAIVE_MAPS : 0;
        if (is_map(value) && !tn_equal(value->key, "extras"))
            add_map(job, value, tn_hash_pair(name, tn_hash_text(value->key)));
        else if (tn_equal(value->key, "extras"))
            add_extras(job, "materials", value);
        else if (!tn_equal(value->key, "extensions"))
            add_material(job, value, name);
    }
    const gltf_json *layers = tn_gltf_member(object, "extensions");
    for (uint32_t i = 0; i < members_in(layers); i++)
        add_layer(job, &layers->items[i], name);
}

/* The scene ---------------------------------------------------------------------------------- */

static void add_mesh(stocktake *job, const gltf_json *mesh) {
    const gltf_json *primitives = tn_gltf_member(mesh, "primitives");
    add_metadata(job, "meshes", mesh);
    for (uint32_t i = 0; i < length_of(primitives); i++) {
        const gltf_json *primitive = item_at(primitives, i);
        const gltf_json *mappings =
            tn_gltf_member(extension_of(primitive, GLTF_VARIANTS), "mappings");
        if (length_of(tn_gltf_member(primitive, "targets")))
            add(job, "morph targets", length_of(tn_gltf_member(primitive, "targets")));
        for (uint32_t k = 0; k < length_of(mappings); k++) {
            const gltf_json *mapping = item_at(mappings, k);
            const gltf_json *material = source_entry(job->document, "materials",
                                                     id_of(tn_gltf_member(mapping, "material")));
            add(job, "a material variant",
                tn_hash_pair(material_key(job, name_of(material)),
                             hash_json(job, tn_gltf_member(mapping, "variants"), false)));
        }
    }
}

/* A node that became a LOD or a collider's shape has no match of its own. */
static void add_node(stocktake *job, const gltf_json *node, uint32_t id) {
    uint32_t index = tn_map_get(&job->nodes, id);
    const tn_node *kept = index == TN_NONE ? NULL : &job->asset->nodes.items[index];
    job->next.counted = kept != NULL;
    add_metadata(job, "nodes", node);
    if (tn_gltf_member(node, "camera"))
        add(job, "a camera",
            hash_json(job,
                      source_entry(job->document, "cameras", id_of(tn_gltf_member(node, "camera"))),
                      false));
    if (kept && kept->offstage && tn_gltf_member(node, "mesh"))
        add(job, "a mesh outside the default scene", 0);
    job->next.waived_by = TN_WAIVE_NAMES;
    if (kept && *kept->name)
        add(job, "a node's name", tn_hash_text(kept->name));
}

static void add_entry(stocktake *job, const char *list, const gltf_json *entry, uint32_t id) {
    bool whole = !job->asset->excerpt;
    job->next = (tn_holding){.owner = name_of(entry)};
    if (tn_equal(list, "nodes")) {
        if (whole || tn_map_get(&job->nodes, id) != TN_NONE)
            add_node(job, entry, id);
    } else if (tn_equal(list, "meshes")) {
        if (whole || tn_map_get(&job->parts, id) != TN_NONE)
            add_mesh(job, entry);
    } else if (whole) {
        add_metadata(job, list, entry);
    }
    bool other_scene = tn_equal(list, "scenes") && whole &&
                       id != TN_MAX(id_of(tn_gltf_member(job->document->root, "scene")), 1);
    job->next.counted = true;
    for (uint32_t i = 0; other_scene && i < length_of(tn_gltf_member(entry, "nodes")); i++)
        add(job, "a node of another scene", id);
}

static void add_document(stocktake *job) {
    static const char *const lists[] = {"accessors", "animations", "bufferViews",
                                        "buffers",   "cameras",    "meshes",
                                        "nodes",     "scenes",     "skins"};
    const gltf_json *root = job->document->root;
    for (size_t i = 0; i < TN_COUNT(lists); i++)
        for (uint32_t id = 1; id <= length_of(tn_gltf_member(root, lists[i])); id++)
            add_entry(job, lists[i], source_entry(job->document, lists[i], id), id);
    for (uint32_t i = 0; i < job->asset->materials.count; i++) {
        const tn_material *material = &job->asset->materials.items[i];
        job->next = (tn_holding){.owner = material->name};
        add_material(job, source_entry(job->document, "materials", material->id),
                     material_key(job, material->name));
    }
    job->next = (tn_holding){.owner = ""};
    add_metadata(job, "the asset", tn_gltf_member(root, "asset"));
    add_metadata(job, "the file", tn_gltf_member(root, "extensions"));
    if (tn_gltf_member(root, "extras"))
        add_extras(job, "the file", tn_gltf_member(root, "extras"));
    if (extension_of(root, GLTF_VARIANTS))
        add(job, "the names of variants", hash_json(job, extension_of(root, GLTF_VARIANTS), false));
}

static uint64_t hash_keys(tn_keys keys) {
    return hash_bytes(
        (tn_bytes){(const uint8_t *)keys.values, sizeof(float) * keys.count * keys.width});
}

static void add_motion(stocktake *job, const tn_motion *motion) {
    for (uint32_t i = 0; i < motion->animations.count; i++) {
        const tn_animation *animation = &motion->animations.items[i];
        job->next = (tn_holding){.owner = animation->name, .counted = true};
        for (uint32_t k = 0; k < animation->channels.count; k++) {
            const tn_channel *at = &animation->channels.items[k];
            if (!job->asset->excerpt || tn_map_get(&job->nodes, at->node_id) != TN_NONE)
                add(job, "a channel of an animation",
                    tn_hash_pair(tn_hash_pair(hash_keys(at->times), hash_keys(at->values)),
                                 tn_pair_key(at->path, at->easing)));
        }
    }
    for (uint32_t i = 0; i < job->asset->nodes.count; i++) {
        const tn_node *node = &job->asset->nodes.items[i];
        uint32_t skin = tn_rig_of_node(motion, node->id).skin;
        job->next = (tn_holding){.owner = node->name, .counted = true};
        if (skin && node->part != TN_NONE)
            add(job, "a skin", motion->skins.items[skin - 1].joint_ids.count);
    }
}

tn_inventory tn_inventory_of(tn_arena *arena, const tn_asset *asset, unsigned waived) {
    stocktake job = {arena,
                     asset,
                     asset->document,
                     waived,
                     .nodes = tn_nodes_by_id(arena, asset),
                     .parts = tn_map_new(arena, 0),
                     .images = tn_map_new(arena, 0),
                     .next.owner = ""};
    for (uint32_t i = 0; i < asset->parts.count; i++)
        *tn_map_slot(&job.parts, asset->parts.items[i].id) = i;
    for (uint32_t i = 0; i < asset->textures.count; i++)
        if (asset->textures.items[i].id)
            *tn_map_slot(&job.images, asset->textures.items[i].id) = i;
    if (asset->copyright)
        add(&job, "the copyright notice", tn_hash_text(tn_valid_utf8(arena, asset->copyright)));
    if (asset->document)
        add_document(&job);
    if (asset->motion)
        add_motion(&job, asset->motion);
    return job.items;
}
