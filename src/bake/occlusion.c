/* Interleaved sampling (Keller and Heidrich 2001): the nine texels of each 3 by 3 block split one
 * large, even set of directions between them, and a 3 by 3 blur puts it together again. Texels of
 * one phase share their directions, so their rays also trace well side by side. */
#include "bake/occlusion.h"

#include "bake/members.h"
#include "bake/padding.h"
#include "base/parallel.h"
#include "image/srgb.h"
#include "spatial/hemisphere.h"

enum {
    PHASES = 9,
    MAX_IN_PHASE = (TN_PATCH_STRIDE + 2) / 3 * ((TN_PATCH_STRIDE + 2) / 3)
};

typedef struct occluding {
    const tn_occlusion_options *options;
    const tn_scene *scene;
    float ground_z, texel_m;
    tn_vec3 *directions; /* about +z; ray r of phase p is at r * PHASES + p */
    tn_grid grid;
    tn_image image;
    uint8_t *covered;
} occluding;

/* A Fibonacci spiral, weighted by the cosine. */
static tn_vec3 *spiral_directions(tn_arena *arena, uint32_t count) {
    tn_vec3 *directions = tn_new(arena, tn_vec3, count);
    for (uint32_t i = 0; i < count; i++)
        directions[i] = tn_cosine_direction(
            tn_v2(((float)i + 0.5F) / (float)count, (float)(i * 0x9e3779b9U) * 0x1p-32F));
    return directions;
}

static const tn_scene *placed_parts(tn_arena *arena, const tn_facets *facets) {
    tn_placed_mesh *pieces = tn_new(arena, tn_placed_mesh, facets->placements.count);
    for (uint32_t i = 0; i < facets->placements.count; i++) {
        const tn_placement *placement = &facets->placements.items[i];
        pieces[i] =
            (tn_placed_mesh){facets->asset->parts.items[placement->part].mesh, placement->world};
    }
    return tn_scene_of(arena, pieces, facets->placements.count);
}

/* Where a sample's rays start, in the asset's frame. */
typedef struct lookout {
    tn_sample *sample;
    tn_vec3 origin, x, y, z;
    tn_vec3 floor; /* the normal of its own face, which rays stay above */
    uint32_t open_rays;
} lookout;

/* A part that is placed many times takes each phase from another placement. */
static lookout lookout_at(const occluding *job, tn_sample *sample, uint32_t phase) {
    const tn_facet *facet = sample->facet;
    bool probed = job->options->source;
    const tn_transform *world =
        tn_part_placement(job->grid.facets, facet->part, probed ? 0 : phase);
    tn_vec3 position = tn_narrow(tn_transform_point(world, tn_widen(sample->position)));
    tn_vec3 normal = tn_narrow(tn_transform_normal(world, tn_widen(sample->normal)));
    tn_vec3 floor =
        probed ? normal : tn_narrow(tn_transform_normal(world, tn_widen(facet->normal)));
    return (lookout){.sample = sample,
                     .origin = tn_lifted(position, floor, 0.02F * job->texel_m),
                     .x = tn_about(normal, tn_v3(1, 0, 0)),
                     .y = tn_about(normal, tn_v3(0, 1, 0)),
                     .z = normal,
                     .floor = floor};
}

static tn_ray ray_from(const occluding *job, const lookout *from, tn_vec3 local) {
    tn_vec3 way = tn_step(tn_step(tn_scale(from->x, local.x), from->y, local.y), from->z, local.z);
    float rise = tn_dot(way, from->floor), reach = job->options->reach_m;
    if (rise < 0)
        way = tn_step(way, from->floor, -2 * rise);
    bool grounded = from->origin.z + way.z * reach < job->ground_z;
    return (tn_ray){from->origin, way, grounded ? 0 : reach};
}

static void trace_phase(const occluding *job, lookout *lookouts, uint32_t count, uint32_t phase) {
    tn_ray rays[MAX_IN_PHASE];
    bool blocked[MAX_IN_PHASE];
    for (uint32_t ray = 0; ray < job->options->rays; ray++) {
        for (uint32_t i = 0; i < count; i++)
            rays[i] = ray_from(job, &lookouts[i], job->directions[ray * PHASES + phase]);
        tn_blocked_all(job->scene, rays, count, blocked);
        for (uint32_t i = 0; i < count; i++)
            lookouts[i].open_rays += !blocked[i] && rays[i].reach > 0;
    }
    for (uint32_t i = 0; i < count; i++)
        lookouts[i].sample->finish.openness =
            (float)lookouts[i].open_rays / (float)job->options->rays;
}

/* Patches start on multiples of 3, so a sample has one phase in every patch that holds it. */
static uint32_t phase_of(const tn_patch *patch, const tn_sample *sample) {
    _Static_assert(TN_PATCH_SIDE % 3 == 0, "patches must hold whole blocks");
    uint32_t index = (uint32_t)(sample - patch->samples);
    return index / TN_PATCH_STRIDE % 3 * 3 + index % TN_PATCH_STRIDE % 3;
}

/* Over the neighbours that also lie beside it on the surface. */
static float blurred(const occluding *job, const tn_sample *sample) {
    float sum = 0, count = 0, near = 4 * job->texel_m / sample->facet->scale;
    for (int k = 0; k < 9; k++) {
        const tn_sample *other = sample + (k / 3 - 1) * TN_PATCH_STRIDE + k % 3 - 1;
        if (other->facet && other->facet->part == sample->facet->part &&
            tn_length2(tn_sub(other->position, sample->position)) <= near * near) {
            sum += other->finish.openness;
            count++;
        }
    }
    return sum / count;
}

static void occlude_patch(void *data, size_t index, const tn_worker *worker) {
    const occluding *job = data;
    tn_patch patch = tn_patch_at(worker->scratch, &job->grid, index);
    if (job->options->source)
        tn_probe_source(job->options->source, &patch, false, job->texel_m);
    else
        tn_probe_members(NULL, &patch);
    if (!patch.covered_count)
        return;
    lookout lookouts[MAX_IN_PHASE];
    for (uint32_t phase = 0; phase < PHASES; phase++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < patch.covered_count; i++)
            if (phase_of(&patch, patch.covered[i]) == phase)
                lookouts[count++] = lookout_at(job, patch.covered[i], phase);
        trace_phase(job, lookouts, count, phase);
    }
    int32_t side = (int32_t)job->image.width;
    for (int32_t y = 0; y < TN_PATCH_SIDE && patch.top + y < side; y++) {
        for (int32_t x = 0; x < TN_PATCH_SIDE && patch.left + x < side; x++) {
            const tn_sample *sample = tn_patch_sample(&patch, x, y);
            ptrdiff_t texel = (ptrdiff_t)(patch.top + y) * side + patch.left + x;
            job->covered[texel] = sample->facet != NULL;
            if (sample->facet)
                job->image.pixels[texel] = tn_unit_to_byte(blurred(job, sample));
        }
    }
}

tn_image tn_bake_occlusion(tn_arena *arena, const tn_facets *facets,
                           const tn_occlusion_options *options) {
    tn_arena *scratch = tn_arena_child(arena);
    uint32_t side = options->side_px;
    occluding job = {.options = options,
                     .scene = options->source ? tn_source_scene(options->source)
                                              : placed_parts(scratch, facets),
                     .ground_z = options->source ? -INFINITY : (float)facets->ground_z,
                     .texel_m = (float)(sqrt(facets->area_m2 / facets->uv_area) / side),
                     .directions = spiral_directions(scratch, PHASES * options->rays),
                     .grid = tn_grid_new(scratch, facets, side, 0.75F),
                     .image = tn_image_new(arena, side, side, 1),
                     .covered = tn_new(scratch, uint8_t, (size_t)side * side)};
    tn_parallel_stage(scratch, "occlusion", job.grid.patches.count, occlude_patch, &job);
    tn_pad_images(scratch, &job.image, 1, job.covered);
    tn_arena_free(scratch);
    return job.image;
}

void tn_apply_occlusion(const tn_image *occlusion, tn_patch *patch) {
    float side = (float)occlusion->width;
    for (uint32_t i = 0; i < patch->covered_count; i++) {
        tn_sample *sample = patch->covered[i];
        const tn_facet *facet = sample->facet;
        tn_vec2 uv =
            tn_sub(tn_facet_blend(facet, facet->mesh->uvs[0], sample->weights), facet->tile);
        float x = TN_CLAMP(uv.x * side - 0.5F, 0.0F, side - 1.001F);
        float y = TN_CLAMP(uv.y * side - 0.5F, 0.0F, side - 1.001F);
        const uint8_t *upper = tn_pixel(occlusion, (uint32_t)x, (uint32_t)y);
        const uint8_t *lower = upper + occlusion->width;
        float across = x - (float)(uint32_t)x, down = y - (float)(uint32_t)y;
        float above = (float)upper[0] + (float)(upper[1] - upper[0]) * across;
        float below = (float)lower[0] + (float)(lower[1] - lower[0]) * across;
        sample->finish.openness = (above + (below - above) * down) / 255;
    }
}
