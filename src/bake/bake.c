/* Bakes to one atlas. Each patch is rasterised, probed, painted and averaged into texels. */
#include "bake/bake.h"

#include "bake/aim.h"
#include "bake/baking.h"
#include "bake/occlusion.h"
#include "bake/paint.h"
#include "bake/udim.h"
#include "base/parallel.h"

enum {
    OCCLUSION_RAYS = 24,
    FINE_TEXTURE_PX = 2048 /* from this size, a texel is too small to need antialiasing */
};

#define GROOVE_OCCLUSION 0.6F /* grooves in a high mesh are too fine for the occlusion grid */

static bool sum_texel(const tn_sample *first, uint32_t across, tn_texel *texel) {
    for (uint32_t k = 0; k < across * across; k++) {
        const tn_sample *sample = first + k / 2 * TN_PATCH_STRIDE + k % 2;
        if (!sample->facet)
            continue;
        tn_texel_add(texel, &sample->finish, 1);
        texel->finish.openness -= GROOVE_OCCLUSION * sample->cavity * sample->finish.openness;
        texel->normal = tn_add(texel->normal, sample->normal);
    }
    return texel->weight > 0;
}

static void store_row(const tn_baking *job, const tn_patch *patch, int32_t y) {
    uint32_t across = job->across, size_px = job->options->size_px;
    uint32_t left = (uint32_t)patch->left / across, row = (uint32_t)(patch->top + y) / across;
    uint32_t count = TN_MIN(TN_PATCH_SIDE / across, size_px - left);
    const tn_sample *samples = tn_patch_sample(patch, 0, y);
    uint8_t *covered = job->covered + (size_t)row * size_px + left;
    tn_texel texels[TN_PATCH_SIDE] = {0};
    for (uint32_t x = 0; x < count; x++) {
        covered[x] |= across == 1 ? sum_texel(samples + x, 1, &texels[x])
                                  : sum_texel(samples + 2 * x, 2, &texels[x]);
        texels[x].finish.emission = tn_scale(texels[x].finish.emission, job->emission_scale);
    }
    tn_baked_store(&job->baked, left, row, texels, count);
}

static void bake_patch(void *data, size_t index, const tn_worker *worker) {
    tn_baking *job = data;
    tn_patch patch = tn_patch_at(worker->scratch, &job->grid, index);
    if (!patch.covered_count)
        return;
    job->samples += patch.covered_count;
    if (job->source)
        job->misses += tn_probe_source(job->source, &patch, true, job->footprint_m);
    else
        tn_probe_members(job->members, &patch);
    if (job->occlusion.pixels)
        tn_apply_occlusion(&job->occlusion, &patch);
    if (!job->source)
        tn_paint_patch(worker->scratch, &job->facets, &patch,
                       tn_outputs_for_maps(job->options->maps), job->footprint_m);
    for (uint32_t i = 0; i < patch.covered_count && job->options->maps & TN_MAP_NORMAL; i++)
        patch.covered[i]->normal = tn_in_tangent_frame(patch.covered[i]);
    for (int32_t y = 0; y < TN_PATCH_SIDE && patch.top + y < (int32_t)job->grid.side;
         y += (int32_t)job->across)
        store_row(job, &patch, y);
}

static bool needs_occlusion(const tn_asset *asset, unsigned maps) {
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const tn_pattern *pattern = asset->materials.items[i].pattern;
        if (pattern && tn_pattern_reads(pattern, tn_outputs_for_maps(maps)) & 1U << TN_IN_OCCLUSION)
            return true;
    }
    return maps & TN_MAP_ORM;
}

static tn_occlusion_options occlusion_options(const tn_baking *job) {
    const tn_bake_options *options = job->options;
    uint32_t side_px = TN_MAX(options->size_px / 4, TN_MIN(options->size_px, 1024U) / 2);
    double reach_m = 0.15 * sqrt(job->facets.area_m2);
    return (tn_occlusion_options){
        .side_px = options->occlusion_px ? TN_MAX(options->occlusion_px, 2U) : side_px,
        .rays = options->occlusion_rays ? options->occlusion_rays : OCCLUSION_RAYS,
        .reach_m = (float)(options->occlusion_reach_m > 0 ? options->occlusion_reach_m : reach_m),
        .source = job->source};
}

static bool begin_bake(tn_arena *scratch, const tn_asset *asset, tn_baking *job, tn_error *error) {
    const tn_bake_options *options = job->options;
    job->facets = tn_find_facets(scratch, asset);
    if (!job->facets.count)
        return tn_fail(error, TN_ERROR_INPUT, "nothing to bake: no face has area in UV set 0");
    job->texel_m = (float)(sqrt(job->facets.area_m2 / job->facets.uv_area) / options->size_px);
    /* High meshes and bumps are smooth at the scale of a texel. Colour has sharp edges. */
    job->across = options->maps == TN_MAP_NORMAL ? 1 : 2;
    job->footprint_m = job->texel_m * (job->across == 1 ? 1 : 0.55F);
    return true;
}

bool tn_fill_islands(tn_arena *scratch, const tn_asset *asset, tn_baking *job, tn_error *error) {
    if (needs_occlusion(asset, job->options->maps)) {
        tn_occlusion_options options = occlusion_options(job);
        job->occlusion = tn_bake_occlusion(scratch, &job->facets, &options);
    }
    job->grid = tn_grid_new(scratch, &job->facets, job->options->size_px * job->across, 0.75F);
    tn_parallel_stage(scratch, "bake", job->grid.patches.count, bake_patch, job);
    if (job->samples == job->misses)
        return tn_fail(error, TN_ERROR_INPUT, "nothing to bake: %s",
                       job->samples
                           ? "no ray met the high mesh; it must lie where the game mesh does"
                           : "UV set 0 lies outside the square from 0 to 1");
    return true;
}

uint8_t *tn_new_coverage(tn_arena *arena, const tn_bake_options *options) {
    return tn_new(arena, uint8_t, (size_t)options->size_px * options->size_px);
}

static bool fill_atlas(tn_arena *scratch, tn_asset *asset, tn_baking *job, const char *name,
                       tn_error *error) {
    job->covered = tn_new_coverage(scratch, job->options);
    if (!tn_fill_islands(scratch, asset, job, error))
        return false;
    tn_baked_pad(scratch, &job->baked, job->covered);
    return tn_baked_add(asset, &job->baked, name, error);
}

void tn_give_materials(tn_asset *asset) {
    uint32_t plain = asset->materials.count;
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_mesh *mesh = asset->parts.items[i].mesh =
            tn_copy(asset->arena, asset->parts.items[i].mesh, 1);
        const uint32_t *old = mesh->face_materials;
        mesh->face_materials = tn_new(asset->arena, uint32_t, mesh->face_count);
        for (uint32_t face = 0; face < mesh->face_count; face++) {
            bool bare = tn_face_value(old, face) == TN_NONE;
            mesh->face_materials[face] = bare ? plain : old[face];
            if (bare && asset->materials.count == plain)
                tn_push(asset->arena, &asset->materials, tn_material_defaults(asset->name));
        }
    }
}

static float emission_strength_of(const tn_material *material) {
    const tn_pattern *pattern = material->pattern;
    return pattern && tn_pattern_emits(pattern) ? pattern->emission_strength : 0;
}

tn_bake_needs tn_needs_of_patterns(const tn_asset *asset) {
    tn_bake_needs needs = {0};
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const tn_material *material = &asset->materials.items[i];
        needs.emission = fmaxf(needs.emission, emission_strength_of(material));
        needs.alpha |= material->alpha_mode != TN_ALPHA_OPAQUE &&
                       tn_pattern_varies(material->pattern, TN_OUT_OPACITY);
    }
    return needs;
}

tn_bake_needs tn_needs_of_source(const tn_asset *source) {
    tn_bake_needs needs = {0};
    for (uint32_t i = 0; i < source->materials.count; i++) {
        tn_vec3 emission = source->materials.items[i].emission;
        needs.alpha |= source->materials.items[i].alpha_mode != TN_ALPHA_OPAQUE;
        needs.emission = fmaxf(needs.emission, fmaxf(emission.x, fmaxf(emission.y, emission.z)));
    }
    return needs;
}

bool tn_begin_from_members(tn_arena *scratch, tn_asset *asset, tn_baking *job, tn_error *error) {
    tn_give_materials(asset);
    if (!tn_prepare_bake(asset, job->options, error) || !begin_bake(scratch, asset, job, error))
        return false;
    if (job->across > 1 && job->options->size_px >= FINE_TEXTURE_PX) {
        job->across = 1;
        job->footprint_m = 0.7F * job->texel_m;
    }
    job->members = tn_make_high_members(scratch, &job->facets, job->texel_m);
    job->emission_scale = 1;
    return true;
}

bool tn_begin_from_source(tn_arena *scratch, tn_asset *asset, const tn_asset *source,
                          tn_baking *job, tn_error *error) {
    if (job->options->maps & TN_MAP_NORMAL)
        tn_add_tangents(asset);
    if (!begin_bake(scratch, asset, job, error))
        return false;
    tn_center_facets(&job->facets);
    tn_find_creases(scratch, &job->facets);
    job->source = tn_source_new(scratch, &job->facets, source);
    job->emission_scale = 1 / fmaxf(tn_needs_of_source(source).emission, 1);
    return true;
}

void tn_assign_patterns(tn_asset *asset, const tn_baked *baked) {
    for (uint32_t i = 0; i < asset->materials.count; i++)
        tn_baked_assign(baked, &asset->materials.items[i], TN_WRAP_CLAMP,
                        emission_strength_of(&asset->materials.items[i]));
}

bool tn_bake(tn_asset *asset, const tn_bake_options *options, tn_error *error) {
    if (!(options->maps & TN_MAP_ALL))
        return true;
    tn_arena *scratch = tn_arena_child(asset->arena);
    tn_baking job = {.options = options};
    bool baked = tn_begin_from_members(scratch, asset, &job, error);
    if (baked) {
        tn_bake_needs needs = tn_needs_of_patterns(asset);
        job.baked = tn_baked_new(asset->arena, options, needs.alpha, needs.emission > 0);
        baked = fill_atlas(scratch, asset, &job, asset->name, error);
    }
    if (baked)
        tn_assign_patterns(asset, &job.baked);
    tn_arena_free(scratch);
    return baked;
}

void tn_assign_from_source(tn_material *material, const tn_baking *job, tn_wrap wrap,
                           bool shape_only) {
    tn_material before = *material;
    for (int slot = 0; slot < TN_SLOT_COUNT && !shape_only; slot++)
        material->slots[slot] = tn_texture_use_defaults(TN_NONE); /* their UVs are gone */
    if (material->slots[TN_SLOT_EMISSION].texture != before.slots[TN_SLOT_EMISSION].texture)
        material->emission = tn_v3(0, 0, 0);
    tn_baked_assign(&job->baked, material, wrap, 1 / job->emission_scale);
    if (shape_only) {
        material->slots[TN_SLOT_METAL_ROUGH] = before.slots[TN_SLOT_METAL_ROUGH];
        material->roughness = before.roughness;
        material->metal = before.metal;
    }
}

static tn_facets facets_in_tile(tn_arena *arena, const tn_facets *all, const tn_udim *udim,
                                uint32_t tile) {
    tn_facets own = *all;
    own.items = tn_new(arena, tn_facet, all->count);
    own.count = 0;
    for (const tn_facet *facet = all->items; facet < all->items + all->count; facet++) {
        if (udim->material_tiles.items[facet->material] == tile) {
            own.items[own.count] = *facet;
            own.items[own.count++].tile = udim->tiles.items[tile].corner;
        }
    }
    return own;
}

/* The UVs stay where they are, so a tile beyond the first needs its textures to repeat. A material
 * that no face has goes with the first. */
static bool bake_tile(tn_asset *asset, const tn_baking *whole, const tn_bake_source *source,
                      const tn_udim *udim, uint32_t tile, tn_error *error) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    tn_baking job = {whole->options,
                     facets_in_tile(scratch, &whole->facets, udim, tile),
                     .source = whole->source,
                     .emission_scale = whole->emission_scale,
                     .across = whole->across,
                     .texel_m = whole->texel_m,
                     .footprint_m = whole->footprint_m};
    if (job.facets.count == 0) {
        tn_arena_free(scratch);
        return true;
    }
    tn_bake_needs needs = tn_needs_of_source(source->asset);
    job.baked = tn_baked_new(asset->arena, job.options, needs.alpha, needs.emission > 0);
    bool baked = fill_atlas(scratch, asset, &job, udim->tiles.items[tile].name, error);
    if (!baked && udim->tiles.count > 1)
        tn_error_locate(error, "UDIM tile %s", udim->tiles.items[tile].name);
    tn_wrap wrap =
        tn_same(udim->tiles.items[tile].corner, tn_v2(0, 0)) ? TN_WRAP_CLAMP : TN_WRAP_REPEAT;
    for (uint32_t i = 0; baked && i < asset->materials.count; i++)
        if (udim->material_tiles.items[i] == tile ||
            (udim->material_tiles.items[i] == TN_NONE && tile == 0))
            tn_assign_from_source(&asset->materials.items[i], &job, wrap, source->shape_only);
    tn_arena_free(scratch);
    return baked;
}

void tn_drop_vertex_colors(tn_asset *asset, unsigned maps) {
    for (uint32_t i = 0; i < asset->parts.count && maps & TN_MAP_COLOR; i++)
        asset->parts.items[i].mesh->colors = NULL;
}

bool tn_bake_from(tn_asset *asset, const tn_bake_source *source, const tn_bake_options *options,
                  tn_error *error) {
    tn_bake_options own = *options;
    own.maps &= source->shape_only ? TN_MAP_NORMAL | TN_MAP_ORM : TN_MAP_ALL;
    if (!own.maps)
        return true;
    tn_give_materials(asset);
    tn_arena *scratch = tn_arena_child(asset->arena);
    tn_baking job = {.options = &own};
    tn_udim udim;
    bool baked = tn_check_bake(asset, &own, error) && tn_split_udim(scratch, asset, &udim, error) &&
                 tn_begin_from_source(scratch, asset, source->asset, &job, error);
    for (uint32_t tile = 0; baked && tile < udim.tiles.count; tile++)
        baked = bake_tile(asset, &job, source, &udim, tile, error);
    tn_arena_free(scratch);
    tn_drop_vertex_colors(asset, own.maps);
    tn_drop_unused_textures(asset);
    return baked;
}
