/* Textures at the size and in the format that were asked for, or that the engine takes. */
#include "formats/delivery/parts.h"

#include "base/parallel.h"
#include "image/shrink.h"

typedef struct storing {
    tn_texture *textures;
    const uint32_t *roles; /* TN_NONE for a texture that no material uses */
    const tn_write_options *options;
    bool takes_webp;
    tn_error *errors; /* for each texture */
} storing;

/* TN_IMAGE_UNKNOWN if its file may stay as it is. */
static tn_image_format format_for(const storing *job, tn_image_header has, bool shrinks) {
    tn_image_format wanted = job->options->texture_format;
    if (!wanted || (job->options->only_if_smaller && has.format == TN_IMAGE_JPEG && !shrinks))
        wanted =
            has.format == TN_IMAGE_JPEG || has.format == TN_IMAGE_WEBP ? has.format : TN_IMAGE_PNG;
    if (wanted == TN_IMAGE_WEBP && !job->takes_webp)
        wanted = TN_IMAGE_PNG;
    bool left_to_writer =
        wanted == TN_IMAGE_PNG && has.format != TN_IMAGE_JPEG && has.format != TN_IMAGE_WEBP;
    return !shrinks && (wanted == has.format || left_to_writer) ? TN_IMAGE_UNKNOWN : wanted;
}

static void store_texture(void *data, size_t index, const tn_worker *worker) {
    const storing *job = data;
    tn_texture *texture = &job->textures[index];
    tn_image image = texture->image;
    tn_image_header has = image.pixels && !texture->file.size
                              ? (tn_image_header){TN_IMAGE_UNKNOWN, image.width, image.height}
                              : tn_image_probe(texture->file);
    uint32_t most_px =
        job->options->max_texture_px ? job->options->max_texture_px : TN_MAX_IMAGE_SIDE;
    bool shrinks = TN_MAX(has.width, has.height) > most_px;
    tn_image_format format = format_for(job, has, shrinks);
    if (job->roles[index] == TN_NONE || !has.width || has.format == TN_IMAGE_KTX2 || !format)
        return;
    if (!image.pixels &&
        !tn_image_decode(worker->results, texture->file, false, &image, &job->errors[index]))
        return;
    tn_image_role role = (tn_image_role)job->roles[index];
    image = image.bits == 8 ? image : tn_image_converted(worker->results, &image, image.channels);
    image = tn_image_shrunk(worker->results, &image, most_px, role);
    tn_bytes file;
    if (!tn_image_encode_for(worker->results, &image, format, role, job->options->crude_textures,
                             &file, &job->errors[index]))
        return;
    job->errors[index] = (tn_error){0};
    if (job->options->only_if_smaller && !shrinks && has.format == TN_IMAGE_PNG &&
        file.size >= texture->file.size)
        return;
    texture->file = file;
    texture->image = image;
}

static void report_misfit(const tn_asset *asset, const tn_texture *before, const tn_texture *after,
                          const tn_write_options *options, bool for_gltf) {
    tn_context *context = tn_context_of(asset->arena);
    const tn_engine *engine = tn_engine_of(options->target);
    tn_image_header was = tn_image_probe(before->file), now = tn_image_probe(after->file);
    if (for_gltf && was.format == TN_IMAGE_WEBP && !engine->webp)
        tn_warn(context, "%s refuses WebP, so such textures are converted", engine->name);
    if (for_gltf && now.format == TN_IMAGE_KTX2 && !engine->ktx2)
        tn_warn(context, "%s does not read KTX2 textures, and Tenon cannot convert them",
                engine->name);
    if (now.format == TN_IMAGE_KTX2 &&
        (options->max_texture_px || (options->texture_format && !options->only_if_smaller)))
        tn_warn(context, "KTX2 textures keep their size and format");
    if (now.format == TN_IMAGE_PNG && options->texture_format == TN_IMAGE_JPEG)
        tn_warn(context, "'%s' is a PNG, since a JPEG would lose its alpha or too much else",
                after->name);
}

bool tn_store_textures(tn_asset *asset, const tn_write_options *options, bool for_gltf,
                       tn_error *error) {
    uint32_t count = asset->textures.count;
    const tn_texture *before = tn_copy(asset->arena, asset->textures.items, count);
    storing job = {asset->textures.items, tn_texture_roles(asset->arena, asset), options,
                   for_gltf && tn_engine_of(options->target)->webp,
                   tn_new(asset->arena, tn_error, count)};
    tn_parallel_for(asset->arena, count, store_texture, &job);
    for (uint32_t i = 0; i < count; i++) {
        if (*job.errors[i].message)
            return tn_fail(error, job.errors[i].kind, "the texture '%s': %s", before[i].name,
                           job.errors[i].message);
        if (job.roles[i] != TN_NONE)
            report_misfit(asset, &before[i], &job.textures[i], options, for_gltf);
    }
    return true;
}
