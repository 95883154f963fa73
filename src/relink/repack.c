/* Materials go through in waves. A wave decodes the images that it needs, plans, makes its
 * textures, and closes the images that no later material needs. */
#include "relink/repack.h"

#include "base/context.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/groups.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "image/thumbnail.h"

enum {
    SWATCH_PX = 96
};

typedef struct product {
    tn_mix mix;
    tn_slot slot;
    tn_texture texture;
    tn_bytes swatch;
    uint64_t content; /* a hash of the texture's file */
    uint64_t key;     /* for the memo; 0 if it has none */
} product;

typedef struct repacking {
    tn_arena *arena;
    tn_asset *asset;
    const tn_folder *folder;
    tn_repack_options options;
    tn_picture_file *pictures;
    bool *is_color;  /* for each file: a material takes light from it, and not data */
    bool *is_wanted; /* likewise: a texture is to be made from its pixels */
    uint32_t *uses;  /* for each file, by the materials that are not yet done */
    tn_indices open; /* the files, of which those from `first_new` on are not yet decoded */
    uint32_t first_new;
    size_t open_bytes;
    TN_LIST(product) products; /* those from `first_unmade` on are only planned */
    uint32_t first_unmade;
    tn_map planned;
} repacking;

static size_t size_when_open(const tn_picture_file *picture) {
    tn_image_header header =
        picture->file.size ? tn_image_probe(picture->file) : (tn_image_header){0};
    return picture->file.size + (size_t)header.width * header.height * 4;
}

static void open_picture(repacking *job, uint32_t index) {
    const tn_image_file *file = &job->folder->files.items[index];
    tn_picture_file *picture = &job->pictures[index];
    if (picture->arena || picture->fault)
        return;
    picture->arena = tn_arena_child(job->arena);
    tn_error error;
    if (file->texture) {
        picture->file = file->texture->file;
        picture->image = file->texture->image;
    } else if (!tn_file_read(picture->arena,
                             tn_path_join(picture->arena, job->folder->path, file->path),
                             TN_MAX_FILE_BYTES, &picture->file, &error)) {
        picture->fault = tn_string(job->arena, error.message);
    }
    job->open_bytes += size_when_open(picture);
    tn_push(job->arena, &job->open, index);
}

static bool decode(const repacking *job, uint32_t index, const tn_worker *worker) {
    tn_picture_file *picture = &job->pictures[index];
    tn_error error;
    if (picture->image.pixels ||
        (job->is_color[index]
             ? tn_image_decode_color(picture->arena, picture->file, &picture->image, &error)
             : tn_image_decode(picture->arena, picture->file, false, &picture->image, &error)))
        return true;
    picture->fault =
        tn_format(worker->results, "%s: %s", job->folder->files.items[index].path, error.message);
    return false;
}

static void study(void *data, size_t item, const tn_worker *worker) {
    const repacking *job = data;
    uint32_t index = job->open.items[job->first_new + item];
    tn_picture_file *picture = &job->pictures[index];
    if (picture->fault)
        return;
    if (job->options.memo && !picture->image.pixels) {
        tn_digest digest = {job->is_color[index], 0};
        tn_digest_bytes(&digest, picture->file.data, picture->file.size);
        picture->content = digest.low;
    }
    if (!tn_recall_picture(job->options.memo, picture) && decode(job, index, worker))
        picture->traits = tn_traits_of(&picture->image);
}

static void study_new_pictures(repacking *job) {
    tn_parallel_for(job->arena, job->open.count - job->first_new, study, job);
    for (uint32_t i = job->first_new; i < job->open.count; i++) {
        const tn_picture_file *picture = &job->pictures[job->open.items[i]];
        tn_remember_picture(job->options.memo, picture);
        if (picture->fault)
            tn_warn(tn_context_of(job->arena), "an image is left out: %s", picture->fault);
    }
}

/* It was decoded for an earlier model, so this cannot fail. */
static void decode_if_wanted(void *data, size_t item, const tn_worker *worker) {
    const repacking *job = data;
    if (job->is_wanted[job->open.items[item]])
        decode(job, job->open.items[item], worker);
}

/* Keeps those that are still wanted, up to half of what may be open. */
static void close_pictures(repacking *job) {
    uint32_t kept = 0;
    job->open_bytes = 0;
    for (uint32_t i = 0; i < job->open.count; i++) {
        uint32_t index = job->open.items[i];
        tn_picture_file *picture = &job->pictures[index];
        size_t size = size_when_open(picture);
        if (job->uses[index] && job->open_bytes + size <= job->options.open_bytes / 2) {
            job->open_bytes += size;
            job->open.items[kept++] = index;
        } else {
            tn_arena_free(picture->arena);
            *picture = (tn_picture_file){.fault = picture->fault};
        }
    }
    job->first_new = job->open.count = kept;
}

static uint32_t first_file(const tn_mix *mix) {
    for (const tn_tap *tap = mix->taps; tap < mix->taps + 4; tap++)
        if (tap->file != TN_NONE)
            return tap->file;
    return TN_NONE;
}

/* In the owner's memory. An encoder that fails leaves it empty, which the writers report. */
static tn_bytes encoded(tn_arena *owner, tn_arena *scratch, const tn_image *image,
                        tn_image_format format) {
    tn_bytes file = {0};
    if (!tn_image_encode(scratch, image, format, &file, &(tn_error){0}))
        return (tn_bytes){0};
    return (tn_bytes){tn_copy(owner, file.data, file.size), file.size};
}

static tn_made_texture encode_mix(const repacking *job, const tn_mix *mix,
                                  const tn_worker *worker) {
    uint32_t original = tn_mix_original(mix, job->pictures), source = first_file(mix);
    const tn_picture_file *picture = &job->pictures[source];
    tn_image image =
        original == TN_NONE ? tn_mix_image(worker->scratch, mix, job->pictures) : picture->image;
    tn_made_texture made = {0};
    if (job->options.swatches) {
        tn_image shown = mix->taps[3].file == TN_NONE && image.channels != 3
                             ? tn_image_converted(worker->scratch, &image, 3)
                             : image;
        shown = tn_image_thumbnail(worker->scratch, &shown, SWATCH_PX);
        made.swatch = encoded(worker->results, worker->scratch, &shown, TN_IMAGE_WEBP);
    }
    if (job->options.plan_only)
        return made;
    made.file = picture->file;
    if (original == TN_NONE || !made.file.size ||
        tn_image_is_read_only(tn_image_probe(made.file).format))
        made.file = encoded(worker->results, worker->scratch, &image, TN_IMAGE_PNG);
    else if (!job->folder->files.items[source].texture)
        made.file.data = tn_copy(worker->results, made.file.data, made.file.size);
    return made;
}

static void make(void *data, size_t item, const tn_worker *worker) {
    static const char *const suffixes[TN_CORE_SLOTS] = {"_alpha", "_gl", "_orm", "_ao", ""};
    const repacking *job = data;
    product *made = &job->products.items[job->first_unmade + item];
    const tn_image_file *file = &job->folder->files.items[first_file(&made->mix)];
    const char *name =
        file->texture ? file->texture->name : tn_path_stem(worker->scratch, file->path);
    bool is_new = tn_mix_original(&made->mix, job->pictures) == TN_NONE;
    made->texture.name =
        tn_valid_utf8(worker->results,
                      tn_format(worker->scratch, "%s%s", name, is_new ? suffixes[made->slot] : ""));
    const tn_made_texture *known = tn_recall_texture(job->options.memo, made->key);
    tn_made_texture bytes = known ? *known : encode_mix(job, &made->mix, worker);
    made->texture.file = bytes.file;
    made->swatch = bytes.swatch;
    made->content = tn_hash_bytes(bytes.file.data, bytes.file.size);
}

/* Of the mix with its files' contents in place of their numbers. */
static uint64_t memo_key(const repacking *job, tn_mix mix) {
    uint64_t key = 0;
    for (tn_tap *tap = mix.taps; tap < mix.taps + 4; tap++) {
        uint64_t content = tap->file == TN_NONE ? 1 : job->pictures[tap->file].content;
        if (!content)
            return 0;
        key = tn_hash_pair(key, content);
        tap->file = 0;
    }
    return tn_hash_pair(key, tn_hash_bytes(&mix, sizeof mix));
}

static void make_products(repacking *job) {
    product *first = job->products.items + job->first_unmade,
            *end = job->products.items + job->products.count;
    for (product *made = first; made < end; made++) {
        made->key = memo_key(job, made->mix);
        for (int i = 0; i < 4 && !tn_recall_texture(job->options.memo, made->key); i++)
            if (made->mix.taps[i].file != TN_NONE)
                job->is_wanted[made->mix.taps[i].file] = true;
    }
    tn_parallel_for(job->arena, job->open.count, decode_if_wanted, job);
    tn_parallel_for(job->asset->arena, (size_t)(end - first), make, job);
    for (const product *made = first; made < end; made++)
        tn_remember_texture(job->options.memo, made->key,
                            (tn_made_texture){made->texture.file, made->swatch},
                            job->options.open_bytes);
}

/* A new map lies on the surface as the colour map does. */
static void order_textures(repacking *job, tn_relinking *material) {
    tn_texture_use *slots = material->material->slots, lead = slots[TN_SLOT_COLOR];
    for (tn_slot slot = 0; slot < TN_CORE_SLOTS; slot++) {
        const tn_mix *mix = &material->mixes[slot];
        slots[slot] = slots[slot].texture == TN_NONE && !material->definition ? lead : slots[slot];
        slots[slot].texture = TN_NONE;
        if (first_file(mix) == TN_NONE)
            continue;
        uint32_t *known = tn_map_slot(&job->planned, tn_hash_bytes(mix, sizeof *mix));
        if (*known == TN_NONE) {
            *known = job->products.count;
            tn_push(job->arena, &job->products, (product){.mix = *mix, .slot = slot});
        }
        slots[slot].texture = *known;
    }
}

static void finish_wave(repacking *job, tn_relinking *materials, const uint32_t *wave,
                        uint32_t count) {
    study_new_pictures(job);
    for (uint32_t i = 0; i < count; i++) {
        tn_relinking *material = &materials[wave[i]];
        for (tn_image_role role = 0; role < TN_ROLE_NONE; role++)
            if (tn_has_map(material->choice, role))
                job->uses[material->choice->files[role]]--;
        material->pictures = job->pictures;
        tn_weigh_pixels(material);
        tn_decide_kind(material);
        tn_plan_channels(material);
        order_textures(job, material);
    }
    if (job->products.count && (!job->options.plan_only || job->options.swatches))
        make_products(job);
    job->first_unmade = job->products.count;
    close_pictures(job);
}

/* Materials that share images come together, so that those need not stay open for long. */
static const uint32_t *working_order(repacking *job, const tn_relinking *materials,
                                     uint32_t count) {
    uint32_t *families = tn_sets_new(job->arena, count),
             *first_user = tn_new_unset(job->arena, job->folder->files.count);
    for (uint32_t i = 0; i < count; i++)
        for (tn_image_role role = 0; role < TN_ROLE_NONE; role++) {
            uint32_t file = materials[i].choice->files[role];
            if (file == TN_NONE)
                continue;
            job->uses[file]++;
            job->is_color[file] |= role == TN_ROLE_COLOR || role == TN_ROLE_EMISSIVE;
            first_user[file] = TN_MIN(first_user[file], i);
            tn_sets_join(families, first_user[file], i);
        }
    uint32_t family_count = tn_sets_label(families, count);
    return tn_group_by(job->arena, families, count, family_count).items;
}

/* The maps of clearcoat and the other layers are not repacked, and stay as they were. */
static void keep_layer_maps(const repacking *job, const tn_texture *before, uint32_t count) {
    tn_asset *asset = job->asset;
    uint32_t *numbers = tn_new_unset(job->arena, count);
    for (uint32_t i = 0; i < asset->materials.count; i++)
        for (tn_slot slot = TN_CORE_SLOTS; slot < TN_SLOT_COUNT; slot++) {
            uint32_t *texture = &asset->materials.items[i].slots[slot].texture;
            if (*texture == TN_NONE)
                continue;
            if (numbers[*texture] == TN_NONE) {
                numbers[*texture] = asset->textures.count;
                tn_push(asset->arena, &asset->textures, before[*texture]);
            }
            *texture = numbers[*texture];
        }
}

/* Products with the same bytes become one texture. */
static void deliver(const repacking *job, const tn_relinking *materials) {
    tn_asset *asset = job->asset;
    tn_map stored = tn_map_new(job->arena, job->products.count);
    asset->textures.items = NULL;
    asset->textures.count = asset->textures.capacity = 0;
    for (uint32_t i = 0; i < asset->materials.count; i++)
        for (tn_slot slot = 0; slot < TN_CORE_SLOTS; slot++) {
            uint32_t *texture = &asset->materials.items[i].slots[slot].texture;
            if (*texture == TN_NONE)
                continue;
            const product *made = &job->products.items[*texture];
            uint32_t *index =
                tn_map_slot(&stored, job->options.plan_only ? *texture : made->content);
            if (*index == TN_NONE) {
                *index = asset->textures.count;
                tn_push(asset->arena, &asset->textures, made->texture);
            }
            *texture = *index;
            materials[i].choice->swatches[slot] = made->swatch;
        }
}

void tn_repack(tn_asset *asset, const tn_folder *folder, tn_relinking *jobs,
               tn_repack_options options) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    repacking job = {.arena = scratch,
                     .asset = asset,
                     .folder = folder,
                     .options = options,
                     .pictures = tn_new(scratch, tn_picture_file, folder->files.count),
                     .is_color = tn_new(scratch, bool, folder->files.count),
                     .is_wanted = tn_new(scratch, bool, folder->files.count),
                     .uses = tn_new(scratch, uint32_t, folder->files.count),
                     .planned = tn_map_new(scratch, 0)};
    uint32_t count = asset->materials.count, first = 0;
    const uint32_t *order = working_order(&job, jobs, count);
    for (uint32_t i = 0; i < count; i++) {
        for (tn_image_role role = 0; role < TN_ROLE_NONE; role++)
            if (tn_has_map(jobs[order[i]].choice, role))
                open_picture(&job, jobs[order[i]].choice->files[role]);
        if (job.open_bytes < options.open_bytes && i + 1 < count)
            continue;
        finish_wave(&job, jobs, order + first, i + 1 - first);
        first = i + 1;
        tn_progress(tn_context_of(scratch), "materials", (double)first / count);
    }
    const tn_texture *before = asset->textures.items;
    uint32_t count_before = asset->textures.count;
    deliver(&job, jobs);
    keep_layer_maps(&job, before, count_before);
    tn_arena_free(scratch);
}
