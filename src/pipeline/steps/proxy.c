/* Puts a baked proxy in place of each decimated level that it clearly betters, and adds cards. */
#include "lod/proxy.h"
#include "bake/projection.h"
#include "base/context.h"
#include "base/parallel.h"
#include "base/text.h"
#include "geometry/look.h"
#include "geometry/simplify/simplify.h"
#include "lod/cards.h"
#include "lod/pile.h"
#include "mesh/normals.h"
#include "pipeline/steps.h"
#include "uv/unwrap.h"

enum {
    MOST_CELLS = 9000,      /* of a skin */
    MOST_TRIANGLES = 16000, /* of a proxy that is not asked for: more would outnumber its texels */
    CARD_MAP_PX = 256,
    LARGEST_MAP_PX = 512,
    VIEW_PX = 72,
    VIEWS = 8
};

static const double CREASE_DEGREES = 60;

/* A decimated level whose look error is below this is left as it is. The second is for one that
 * keeps over a third of the triangles, and so saves little to pay for maps with. */
static const double GOOD_ENOUGH = 0.017, GOOD_ENOUGH_NEAR = 0.04;

/* A level that saves so few triangles gets maps only if it would otherwise be noticed. */
static const uint64_t SMALL_SAVING = 300;
static const double UNNOTICED = 0.014;

/* The error of cards, as a multiple of their RMS distance. */
static const double CARD_ERROR = 2;

/* New maps cost memory and a material, so they must bring the look error down to this share: of
 * the decimated level's, and of that of one that shares the maps before. */
static const double WORTH_MAPS = 0.9, WORTH_MORE_MAPS = 0.8;

/* For a level that shares the maps of the one before. */
static const tn_draft_options KEEPING_UVS = {.seam_weight = 0.02, .hidden_weight = 0.1};

typedef struct proxying {
    tn_asset *asset; /* the result */
    const tn_lod_options *options;
    tn_arena *scratch;
    tn_pile pile;
    const tn_original *original; /* the pile, if it is one */
    tn_look look;                /* of the original */

    /* The last proxy to be adopted, and where its material went. */
    const tn_asset *shared;
    uint32_t shared_material;
    double shared_texel_m;
} proxying;

/* One way to make a level. */
typedef struct offer {
    const tn_asset *asset; /* NULL if there is none */
    const tn_sight *sight;
    double error, texel_m;
} offer;

static const offer NO_OFFER = {.error = INFINITY};

static double look_error(const proxying *job, const tn_sight *sight) {
    tn_look look = tn_look_of(job->scratch, sight, &job->look.viewing);
    return tn_look_error(&job->look, &look);
}

static offer offer_of(const proxying *job, const tn_asset *proxy, double texel_m) {
    const tn_sight *sight = tn_sight_new(job->scratch, proxy, 0,
                                         tn_sampler_of_slots(job->scratch, proxy, TN_LOOK_SLOTS));
    return (offer){proxy, sight, look_error(job, sight), texel_m};
}

/* Unwraps and bakes a shape, at a larger size if its islands need that. */
static offer baked(const proxying *job, tn_asset *shape, uint32_t size_px) {
    if (!shape)
        return NO_OFFER;
    shape = tn_asset_fork(job->scratch, shape);
    for (tn_part *part = shape->parts.items; part < shape->parts.items + shape->parts.count;
         part++) {
        part->mesh = tn_copy(job->scratch, part->mesh, 1);
        part->mesh->normals =
            tn_smooth_normals(job->scratch, part->mesh, CREASE_DEGREES * TN_DEGREE);
    }
    for (; size_px <= LARGEST_MAP_PX; size_px *= 2) {
        tn_atlas_options atlas = {
            .size_px = size_px, .gap_px = 2, .min_island_px = 1, .quick = true};
        double density;
        if (!tn_unwrap_asset(shape, &atlas, &density, &(tn_error){0}))
            continue;
        double texel_m = tn_bake_projection(shape, job->original->parts, size_px);
        return texel_m > 0 ? offer_of(job, shape, texel_m) : NO_OFFER;
    }
    return NO_OFFER;
}

static uint32_t map_size_for(uint64_t triangles) {
    return triangles <= TN_FEW_TRIANGLES ? 128 : triangles <= 400 ? 256 : LARGEST_MAP_PX;
}

/* The worse the best so far looks, the looser the skins that are tried. */
static offer best_proxy(const proxying *job, uint64_t triangles) {
    static const struct {
        double above_error;
        uint32_t closing;
    } skins[] = {{0.029, 1}, {0.07, 4}};
    uint32_t size_px = map_size_for(triangles);
    double cells = fmin(tn_cells_for(triangles), MOST_CELLS);
    bool has_held_borders;
    offer best =
        baked(job, tn_decimated_shape(job->scratch, job->original, triangles, &has_held_borders),
              size_px);
    bool may_skin =
        !has_held_borders && 2 * (double)triangles < cells; /* or it would be too coarse */
    for (size_t i = 0; i < TN_COUNT(skins) && may_skin && best.error > skins[i].above_error; i++) {
        offer skin = baked(
            job, tn_skin_shape(job->scratch, job->original, triangles, cells, skins[i].closing),
            size_px);
        best = skin.error < best.error ? skin : best;
    }
    return best;
}

/* One that fails keeps its pixels, and the export reports it. */
static void encode_map(void *data, size_t index, const tn_worker *worker) {
    tn_texture *texture = (tn_texture *)data + index;
    if (!tn_image_encode(worker->results, &texture->image, TN_IMAGE_PNG, &texture->file,
                         &(tn_error){0}))
        texture->file = (tn_bytes){0};
}

static void adopt_material(proxying *job, const offer *proxy, uint32_t level) {
    tn_asset *asset = job->asset;
    tn_material material = proxy->asset->materials.items[0];
    uint32_t first = asset->textures.count;
    material.name = tn_format(asset->arena, "%s_proxy%u", asset->name, level);
    for (int slot = 0; slot < TN_SLOT_COUNT; slot++)
        material.slots[slot].texture += material.slots[slot].texture == TN_NONE ? 0 : first;
    for (uint32_t i = 0; i < proxy->asset->textures.count; i++) {
        const tn_texture *map = &proxy->asset->textures.items[i];
        tn_push(asset->arena, &asset->textures,
                (tn_texture){
                    .name = tn_format(asset->arena, "%s_%s", material.name, map->name),
                    .image = tn_image_converted(asset->arena, &map->image, map->image.channels)});
    }
    tn_parallel_for(asset->arena, asset->textures.count - first, encode_map,
                    asset->textures.items + first);
    job->shared_material = asset->materials.count;
    job->shared_texel_m = proxy->texel_m;
    tn_push(asset->arena, &asset->materials, material);
}

/* A level is not shown until its texels too are as small as a pixel. A card is off mostly in depth,
 * which hardly shows, so its greatest distance says little. */
static double error_of(const proxying *job, const offer *proxy, uint32_t level) {
    const tn_gauge *whole = job->original->whole, *own = tn_gauge_new(job->scratch, proxy->sight);
    if (level <= tn_asset_lod_count(job->asset))
        return fmax(tn_greatest_deviation(job->scratch, whole, own), proxy->texel_m);
    double before_m = level > 1 ? job->asset->parts.items[0].lods.items[level - 2].error_m : 0;
    return fmax(CARD_ERROR * tn_rms_deviation(job->scratch, whole, own),
                fmax(proxy->texel_m, before_m));
}

static void adopt_meshes(proxying *job, const offer *proxy, uint32_t level) {
    double error_m = error_of(job, proxy, level);
    for (uint32_t i = 0; i < job->asset->parts.count; i++) {
        tn_part *part = &job->asset->parts.items[i];
        tn_lod lod = {tn_share_of(job->asset->arena, &job->pile, proxy->asset, i), error_m};
        for (uint32_t face = 0; face < lod.mesh->face_count; face++)
            lod.mesh->face_materials[face] = job->shared_material;
        if (level > part->lods.count)
            tn_push(job->asset->arena, &part->lods, lod);
        part->lods.items[level - 1] = lod;
    }
    job->shared = proxy->asset;
}

static offer sharing_maps(const proxying *job, uint64_t triangles) {
    const tn_asset *coarser =
        job->shared ? tn_decimated(job->scratch, job->shared, triangles, &KEEPING_UVS, NULL) : NULL;
    bool sound = coarser && tn_asset_triangles(coarser, 0) <= triangles &&
                 tn_stands_like(job->scratch, job->original, coarser);
    return sound ? offer_of(job, coarser, job->shared_texel_m) : NO_OFFER;
}

/* A level that decimation could not bring down to its ratio may get there as a proxy, so long as it
 * stays above the next, which has `coarser` triangles. */
static uint64_t triangles_for(const proxying *job, uint32_t level, uint64_t coarser) {
    double has = (double)tn_asset_triangles(job->asset, level);
    double asked = job->options->ratios[level - 1] * (double)tn_asset_triangles(job->asset, 0);
    bool stalled = !job->options->chosen && has > 1.05 * asked;
    return (uint64_t)(stalled
                          ? fmin(has, fmax(fmax(asked, TN_FEW_TRIANGLES), 1.2 * (double)coarser))
                          : has);
}

typedef struct choice {
    uint64_t triangles;
    double decimated_error;
    offer fresh;
} choice;

static bool is_good_enough(const proxying *job, uint32_t level, const tn_sight *decimated,
                           const choice *at) {
    uint64_t whole = tn_asset_triangles(job->asset, 0);
    bool near = 3 * at->triangles > whole && level < tn_asset_lod_count(job->asset);
    if (at->triangles > MOST_TRIANGLES ||
        at->decimated_error < (near ? GOOD_ENOUGH_NEAR : GOOD_ENOUGH))
        return true;
    if (!near && whole - at->triangles >= SMALL_SAVING)
        return false;
    tn_viewing viewing = tn_viewing_of_level(job->asset, level, job->original->bounds);
    tn_look wanted = tn_look_of(job->scratch, job->original->whole->sight, &viewing);
    tn_look made = tn_look_of(job->scratch, decimated, &viewing);
    return tn_noticed_change(job->scratch, &wanted, &made).overall < UNNOTICED;
}

/* From the coarsest level up, since a finer one gains less, and where a proxy does not pay, the
 * finer ones need not be tried. Returns the finest level that a proxy betters. */
static uint32_t weigh_levels(const proxying *job, choice *choices) {
    const tn_sampler *sampler = job->original->whole->sight->sampler;
    bool forced = job->options->reduction.method == TN_LOD_PROXY;
    uint32_t level = tn_asset_lod_count(job->asset);
    for (uint64_t coarser = 0; level > 0; level--) {
        choice *at = &choices[level];
        at->triangles = triangles_for(job, level, coarser);
        const tn_sight *decimated =
            forced ? NULL : tn_sight_new(job->scratch, job->asset, level, sampler);
        at->decimated_error = forced ? INFINITY : look_error(job, decimated);
        if (!forced && is_good_enough(job, level, decimated, at))
            break;
        at->fresh = best_proxy(job, at->triangles);
        if (!forced && at->fresh.asset && at->fresh.error >= WORTH_MAPS * at->decimated_error)
            break;
        coarser = at->fresh.asset ? at->triangles : tn_asset_triangles(job->asset, level);
    }
    return level + 1;
}

static void replace_levels(proxying *job) {
    choice choices[TN_MAX_LODS + 1];
    for (uint32_t level = weigh_levels(job, choices); level <= tn_asset_lod_count(job->asset);
         level++) {
        const choice *at = &choices[level];
        offer sharing = sharing_maps(job, at->triangles);
        if (at->fresh.error <
            fmin(WORTH_MAPS * at->decimated_error, WORTH_MORE_MAPS * sharing.error)) {
            adopt_material(job, &at->fresh, level);
            adopt_meshes(job, &at->fresh, level);
        } else if (sharing.error < at->decimated_error) {
            adopt_meshes(job, &sharing, level);
        } else if (job->options->reduction.method == TN_LOD_PROXY) {
            tn_warn(tn_context_of(job->scratch),
                    "LOD%u is decimated: no proxy of that size keeps the parts in contact", level);
        }
    }
}

/* More cards must earn their overdraw, as new maps earn their memory. */
static void add_cards(proxying *job) {
    static const tn_card_layout layouts[] = {{4, 0, 1}, {4, 2, 2}, {8, 0, 4}, {8, 2, 2}};
    uint32_t level = tn_asset_lod_count(job->asset) + 1;
    uint64_t before = tn_asset_triangles(job->asset, level - 1);
    offer best = NO_OFFER;
    for (size_t i = 0; i < TN_COUNT(layouts); i++) {
        tn_asset *shape = tn_card_shape(job->scratch, job->original, &layouts[i]);
        if (4 * tn_asset_triangles(shape, 0) > 3 * before)
            continue;
        offer cards = baked(job, shape, CARD_MAP_PX);
        best = cards.error < 0.95 * best.error ? cards : best;
    }
    if (!best.asset) {
        tn_warn(tn_context_of(job->scratch), "the cards are left out: they would save too little");
        return;
    }
    adopt_material(job, &best, level);
    adopt_meshes(job, &best, level);
}

/* A face that has no material is baked as glTF would draw it, white. Returns the same asset if
 * there is none. */
static const tn_asset *with_materials(tn_arena *arena, const tn_asset *prop) {
    tn_asset *fork = tn_asset_fork_parts(arena, prop);
    tn_give_materials(fork);
    return fork->materials.count > prop->materials.count ? fork : prop;
}

static bool begin(proxying *job, const tn_asset *source) {
    job->pile =
        job->options->reduction.keeps_parts ? (tn_pile){0} : tn_pile_of(job->scratch, source);
    if (!job->pile.joined && source->parts.count > TN_MOST_PROXY_PARTS)
        return false;
    const tn_sampler *sampler = tn_sampler_new(job->scratch, source);
    job->original =
        tn_original_of(job->scratch, job->pile.joined ? job->pile.joined : source, sampler);
    tn_viewing viewing = {job->original->bounds, VIEW_PX, VIEWS, 0};
    job->look = tn_look_of(job->scratch, job->original->whole->sight, &viewing);
    return true;
}

static const tn_asset *add_proxies(tn_arena *arena, const tn_asset *prop, const void *data,
                                   tn_error *error) {
    (void)error;
    const tn_lod_options *options = data;
    proxying job = {tn_asset_fork_parts(arena, prop), options, .scratch = tn_arena_child(arena)};
    const char *obstacle = tn_proxy_obstacle(job.scratch, prop);
    /* A prop with no material gets one in the engine, which a proxy's would not match. */
    const tn_asset *source = with_materials(job.scratch, prop);
    bool replaces =
        tn_asset_lod_count(prop) && (options->reduction.method == TN_LOD_PROXY ||
                                     (options->reduction.method == TN_LOD_AUTO && source == prop));
    if (!obstacle && (replaces || options->cards) && !begin(&job, source))
        obstacle = "has too many meshes; try --parts merge";
    if (obstacle && (options->reduction.method == TN_LOD_PROXY || options->cards))
        tn_warn(tn_context_of(arena), "the prop gets no proxies or cards, since it %s", obstacle);
    if (!obstacle && replaces)
        replace_levels(&job);
    if (!obstacle && options->cards)
        add_cards(&job);
    tn_arena_free(job.scratch);
    return job.asset;
}

static bool applies(const tn_plan *plan, const tn_asset *asset) {
    (void)asset;
    const tn_lod_options *lods = &plan->lods;
    bool bakes = lods->reduction.method == TN_LOD_PROXY ||
                 (lods->reduction.method == TN_LOD_AUTO && plan->bake.maps == TN_MAP_ALL);
    return lods->count && (bakes || lods->cards);
}

const tn_build_step tn_proxy_step = {.stage = "proxy",
                                     .applies = applies,
                                     .run = add_proxies,
                                     .options = TN_OPTIONS(lods),
                                     .reads = TN_ASPECT_MESHES | TN_ASPECT_LOOKS,
                                     .writes = TN_ASPECT_MESHES | TN_ASPECT_LOOKS};
