/* Seamless tiles. Waves are stretched to fit the tile a whole number of times. Everything else is
 * faded, near the far edges, into the pattern as it is one tile back. */
#include "bake/bake.h"

#include "bake/paint.h"
#include "bake/textures.h"
#include "base/parallel.h"

enum {
    ACROSS = 2, /* samples along each side of a texel */
    STRIP_TEXELS = 16
};

#define FADED_SHARE 0.15F

typedef struct tiling {
    const tn_pattern *pattern;
    unsigned wanted;
    uint32_t side; /* in samples */
    float tile_m;
    tn_baked baked;
} tiling;

typedef struct tile_sample {
    tn_texel sum;
    float bump_m;
} tile_sample;

static float place_of(const tiling *job, uint32_t sample) {
    return ((float)sample + 0.5F) / (float)job->side;
}

/* How much of the pattern at `place`, or at `back` tiles before it, shows. */
static float share_of(float place, int back) {
    float fade = TN_MAX(0.0F, (place - 1) / FADED_SHARE + 1);
    fade = fade * fade * (3 - 2 * fade);
    return back ? fade : 1 - fade;
}

static void add_batch(const tiling *job, tn_evaluator *evaluator, tile_sample *samples,
                      uint32_t first, uint32_t y, int back_x, int back_y) {
    uint32_t count = TN_MIN(job->side - first, (uint32_t)TN_BATCH);
    float v = place_of(job, y), row_share = share_of(v, back_y);
    if (row_share == 0 || (back_x && share_of(place_of(job, first + count - 1), 1) == 0))
        return;
    for (uint32_t i = 0; i < count; i++) {
        tn_vec2 place = {place_of(job, first + i) - (float)back_x, (float)back_y + 0.5F - v};
        tn_evaluator_set_sheet(evaluator, i, tn_scale(place, job->tile_m));
    }
    tn_evaluate(evaluator);
    for (uint32_t i = 0; i < count; i++) {
        tn_finish finish = {.openness = 1};
        float bump_m, share = row_share * share_of(place_of(job, first + i), back_x);
        tn_take_outputs(evaluator, i, &finish, &bump_m);
        tn_texel_add(&samples[first + i].sum, &finish, share);
        samples[first + i].bump_m += share * bump_m;
    }
}

static tile_sample *sample_row(tn_arena *arena, const tiling *job, tn_evaluator *evaluator,
                               uint32_t y) {
    tile_sample *samples = tn_new(arena, tile_sample, job->side);
    for (uint32_t first = 0; first < job->side; first += TN_BATCH)
        for (int copy = 0; copy < 4; copy++)
            add_batch(job, evaluator, samples, first, y, copy % 2, copy / 2);
    return samples;
}

/* The slope within a texel's four samples gives its normal. */
static void store_row(const tiling *job, uint32_t y, const tile_sample *upper,
                      const tile_sample *lower) {
    for (uint32_t x = 0; x < job->side; x += ACROSS) {
        const tile_sample *four[] = {&upper[x], &upper[x + 1], &lower[x], &lower[x + 1]};
        tn_texel texel = {.normal.z = 2 * job->tile_m / (float)job->side};
        for (int k = 0; k < 4; k++) {
            tn_texel_add(&texel, &four[k]->sum.finish, 1);
            texel.normal.x += k % 2 ? -four[k]->bump_m : four[k]->bump_m;
            texel.normal.y += k / 2 ? four[k]->bump_m : -four[k]->bump_m;
        }
        tn_baked_store(&job->baked, x / ACROSS, y, &texel, 1);
    }
}

static void bake_strip(void *data, size_t index, const tn_worker *worker) {
    const tiling *job = data;
    tn_pattern_scale scale = {1.1F * job->tile_m / (float)job->side, job->tile_m};
    tn_evaluator *evaluator = tn_evaluator_new(worker->scratch, job->pattern, job->wanted, scale);
    tn_arena *rows = tn_arena_child(worker->scratch);
    uint32_t first = (uint32_t)index * STRIP_TEXELS;
    for (uint32_t y = first; y < first + STRIP_TEXELS && y < job->side / ACROSS; y++) {
        const tile_sample *upper = sample_row(rows, job, evaluator, ACROSS * y);
        store_row(job, y, upper, sample_row(rows, job, evaluator, ACROSS * y + 1));
        tn_arena_clear(rows);
    }
}

bool tn_bake_tiles(tn_asset *asset, const tn_bake_options *options, double tile_m,
                   tn_error *error) {
    if (!(options->maps & TN_MAP_ALL))
        return true;
    if (!tn_prepare_bake(asset, options, error))
        return false;
    if (!(tile_m >= 1e-4 && tile_m <= 1e4))
        return tn_fail(error, TN_ERROR_USAGE, "a tile of %g m is out of range", tile_m);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        tn_material *material = &asset->materials.items[i];
        const tn_pattern *pattern = material->pattern;
        if (!pattern)
            continue;
        tiling job = {pattern, tn_outputs_for_maps(options->maps), ACROSS * options->size_px,
                      (float)tile_m,
                      tn_baked_new(asset->arena, options, material->alpha_mode != TN_ALPHA_OPAQUE,
                                   tn_pattern_emits(pattern))};
        tn_parallel_stage(asset->arena, "bake",
                          (options->size_px + STRIP_TEXELS - 1) / STRIP_TEXELS, bake_strip, &job);
        if (!tn_baked_add(asset, &job.baked, material->name, error))
            return false;
        tn_baked_assign(&job.baked, material, TN_WRAP_REPEAT, pattern->emission_strength);
        material->slots[TN_SLOT_OCCLUSION] = tn_texture_use_defaults(TN_NONE);
    }
    return true;
}
