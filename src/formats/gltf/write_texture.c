/* Writes the images, samplers and textures that materials use, each once. */
#include "formats/gltf/write_texture.h"

#include "base/path.h"
#include "base/random.h"
#include "base/text.h"

gltf_textures tn_gltf_start_textures(gltf_writer *writer) {
    tn_arena *scratch = writer->export->scratch;
    return (gltf_textures){writer, tn_map_new(scratch, 0), tn_map_new(scratch, 0),
                           tn_map_new(scratch, 0)};
}

/* `source` is the document's entry for it, or NULL. Only that can name a format that we lack. */
static uint32_t put_image(gltf_writer *writer, const char *name, tn_bytes file,
                          const gltf_json *source) {
    tn_image_format format = tn_image_probe(file).format;
    const char *own_name = as_text(tn_gltf_member(source, "name"));
    const char *own_type = as_text(tn_gltf_member(source, "mimeType"));
    const char *uri = as_text(tn_gltf_member(source, "uri"));
    if (format == TN_IMAGE_UNKNOWN && !own_type && uri && *tn_path_extension(uri))
        own_type = tn_path_has_extension(uri, "dds")
                       ? "image/vnd-ms.dds"
                       : tn_format(writer->export->scratch, "image/%.8s", tn_path_extension(uri));
    tn_buffer *out = open_entry(&writer->images);
    put_text(out, "name", own_name ? own_name : name);
    put_text(out, "mimeType",
             format == TN_IMAGE_UNKNOWN && own_type ? own_type : tn_image_mime_type(format));
    if (writer->embed_images)
        put_count(out, "bufferView", tn_gltf_add_view(writer, file, 0, 0));
    else
        tn_gltf_put_uri(out, tn_export_image_beside(writer->export, name, file));
    tn_gltf_carry(writer, out, source);
    put_end(out, "}");
    return writer->images.count - 1;
}

static uint32_t image_of(gltf_textures *state, uint32_t index) {
    gltf_writer *writer = state->writer;
    const tn_texture *texture = &writer->export->asset->textures.items[index];
    uint32_t *image = tn_map_slot(&state->images, index);
    if (*image == TN_NONE)
        *image = put_image(writer, texture->name, writer->image_files[index],
                           source_entry(writer->document, "images", texture->id));
    return *image;
}

static void put_offers(gltf_textures *state, tn_buffer *out, const gltf_json *texture) {
    gltf_writer *writer = state->writer;
    const gltf_json *offers = tn_gltf_member(texture, "extensions");
    bool as_they_were =
        !writer->export->options->texture_format && !writer->export->options->max_texture_px;
    for (uint32_t i = 0; i < members_in(offers) && as_they_were; i++) {
        const gltf_json *offer = &offers->items[i];
        uint32_t id = tn_gltf_offers_image(offer) ? id_of(tn_gltf_member(offer, "source")) : 0;
        const gltf_json *source = source_entry(writer->document, "images", id);
        if (!source || !writer->document->other_images[id - 1].size)
            continue;
        uint32_t *image = tn_map_slot(&state->images, tn_pair_key(id, 0));
        if (*image == TN_NONE)
            *image = put_image(writer, tn_format(out->arena, "image%u", id - 1),
                               writer->document->other_images[id - 1], source);
        tn_gltf_use(writer, offer->key);
        put_any_key(out, offer->key);
        tn_appendf(out, "{\"source\":%u}", *image);
    }
}

/* A texture that is unchanged keeps its own sampler, whose filters we do not all tell apart. */
static uint32_t sampler_of(gltf_textures *state, const tn_texture_use *use, uint32_t id) {
    gltf_writer *writer = state->writer;
    const gltf_json *source = source_entry(writer->document, "samplers", id);
    uint32_t *sampler = tn_map_slot(
        &state->samplers,
        tn_pair_key(source ? id : 0, use->wrap_u << 8 | use->wrap_v << 4 | use->nearest));
    if (*sampler != TN_NONE)
        return *sampler;
    tn_buffer *out = open_entry(&writer->samplers);
    put_count(out, "magFilter", use->nearest ? GLTF_NEAREST : GLTF_LINEAR);
    if (tn_gltf_member(source, "minFilter"))
        tn_gltf_copy(writer, out, source, "minFilter");
    else
        put_count(out, "minFilter", use->nearest ? GLTF_NEAREST_MIPMAPS : GLTF_LINEAR_MIPMAPS);
    put_count(out, "wrapS", gltf_wraps[use->wrap_u]);
    put_count(out, "wrapT", gltf_wraps[use->wrap_v]);
    tn_gltf_copy(writer, out, source, "name");
    tn_gltf_carry(writer, out, source);
    put_end(out, "}");
    return *sampler = writer->samplers.count - 1;
}

/* 0 unless it still shows the image that it came with. */
static uint32_t unchanged_id(const gltf_writer *writer, const tn_texture_use *use) {
    uint32_t image_id = writer->export->asset->textures.items[use->texture].id;
    bool same = source_entry(writer->document, "textures", use->id) &&
                writer->document->texture_images[use->id - 1] == image_id;
    return same ? use->id : 0;
}

uint32_t tn_gltf_texture_of(gltf_textures *state, const tn_texture_use *use) {
    gltf_writer *writer = state->writer;
    uint32_t id = unchanged_id(writer, use), image = image_of(state, use->texture);
    const gltf_json *source = source_entry(writer->document, "textures", id);
    uint32_t sampler = sampler_of(state, use, id_of(tn_gltf_member(source, "sampler")));
    uint32_t *texture =
        tn_map_slot(&state->textures, tn_hash_pair(tn_pair_key(image, sampler), id));
    if (*texture != TN_NONE)
        return *texture;
    tn_image_format format = tn_image_probe(writer->image_files[use->texture]).format;
    const char *needed = format == TN_IMAGE_WEBP   ? "EXT_texture_webp"
                         : format == TN_IMAGE_KTX2 ? "KHR_texture_basisu"
                                                   : NULL;
    gltf_metadata more = no_metadata(writer);
    tn_buffer *out = open_entry(&writer->textures);
    put_count(out, "sampler", sampler);
    if (needed) {
        tn_gltf_open_extension(writer, &more.extensions, needed);
        tn_gltf_require(writer, needed);
    }
    put_count(needed ? &more.extensions : out, "source", image);
    if (needed)
        put_end(&more.extensions, "}");
    put_offers(state, &more.extensions, source);
    tn_gltf_copy(writer, out, source, "name");
    tn_gltf_put_metadata(writer, out, source, more);
    put_end(out, "}");
    return *texture = writer->textures.count - 1;
}
