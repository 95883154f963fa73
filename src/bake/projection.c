/* A texel is the mean of what the original shows along the lines of sight through it, from a cone
 * of directions: in least squares, the best that one texture can do for all those views. A card
 * looks straight through its slab. */
#include "bake/projection.h"

#include "bake/padding.h"
#include "bake/patch.h"
#include "bake/textures.h"
#include "base/parallel.h"
#include "base/text.h"
#include "image/srgb.h"
#include "mesh/attribute.h"
#include "spatial/hemisphere.h"

#include <stdlib.h>

enum {
    MOST_RAYS = 8
};

/* The sine of the cone's half angle. A wider one would blur what a player looks straight at. */
static const double CONE = 0.55;

/* How far in and out it looks first, as a share of a usual edge. */
static const double REACH = 0.35;

/* Alpha testing costs an engine time, so it is used only if this share of texels is cut out.
 * A few stray ones would only fray a solid's edges, so the second is for an opaque original. */
static const double LEAST_CUT_OUT = 0.005, LEAST_CUT_OUT_OF_SOLID = 0.06;

typedef struct part_view {
    const tn_sight *original;
    const tn_scene *own;  /* about the original's centre */
    const tn_vec2 *slabs; /* NULL unless it is cards */
    double reach;
} part_view;

typedef struct projecting {
    part_view *parts;
    tn_grid grid;
    uint32_t ray_count;
    tn_vec3 ways[MOST_RAYS];    /* about +z */
    tn_vec2 offsets[MOST_RAYS]; /* in texels */
    float texel_m, emission_scale;
    tn_baked baked;
    tn_image alpha;
    uint8_t *on_facet, *painted;
} projecting;

/* Finding nothing near, it looks on for as long as it is inside the proxy: a dent that was skinned
 * over is painted, and only a true hole is cut out. */
static tn_sighting look_through(const part_view *part, tn_dvec3 point, tn_dvec3 way) {
    tn_sighting seen =
        tn_sight_cast(part->original, tn_step(point, way, -part->reach), way, 2 * part->reach);
    if (seen.placement)
        return seen;
    tn_dvec3 inside =
        tn_step(tn_sub(point, part->original->center), way, 1e-4 * part->original->radius);
    tn_hit far_side = tn_cast(part->own, &(tn_ray){tn_narrow(inside), tn_narrow(way), INFINITY});
    return far_side.triangle == TN_NONE
               ? seen
               : tn_sight_cast(part->original, point, way, far_side.distance + part->reach);
}

/* Returns the sum over the rays that hit. */
static tn_texel sample_texel(const projecting *job, tn_sample *sample) {
    const tn_facet *facet = sample->facet;
    const part_view *part = &job->parts[facet->part];
    float texel_size = job->texel_m / facet->scale;
    tn_texel sum = {0};
    for (uint32_t i = 0; i < job->ray_count; i++) {
        tn_vec3 aside = tn_about(facet->normal, tn_v3(job->offsets[i].x, job->offsets[i].y, 0));
        tn_dvec3 point = tn_widen(tn_step(sample->position, aside, texel_size));
        tn_dvec3 out =
            tn_widen(part->slabs ? facet->normal : tn_about(facet->normal, job->ways[i]));
        tn_vec2 slab = part->slabs ? part->slabs[facet->corners[0]] : tn_v2(0, 0);
        tn_sighting seen = part->slabs ? tn_sight_cast(part->original, tn_step(point, out, slab.x),
                                                       tn_scale(out, -1), slab.x + slab.y)
                                       : look_through(part, point, tn_scale(out, -1));
        if (!seen.placement)
            continue;
        seen.point.footprint = texel_size / 2;
        tn_finish finish = tn_finish_at(part->original->sampler, &seen.point);
        tn_texel_add(&sum, &finish, 1);
        sample->normal =
            tn_add(sample->normal, tn_narrow(tn_sighted_normal(part->original, &seen)));
    }
    sum.finish.emission = tn_scale(sum.finish.emission, job->emission_scale);
    sum.normal = tn_in_tangent_frame(sample);
    return sum;
}

static void project_patch(void *data, size_t index, const tn_worker *worker) {
    const projecting *job = data;
    tn_patch patch = tn_patch_at(worker->scratch, &job->grid, index);
    int32_t side = (int32_t)job->grid.side;
    for (int32_t y = 0; y < TN_PATCH_SIDE && patch.top + y < side && patch.covered_count; y++) {
        for (int32_t x = 0; x < TN_PATCH_SIDE && patch.left + x < side; x++) {
            tn_sample *sample = tn_patch_sample(&patch, x, y);
            if (!sample->facet)
                continue;
            tn_texel texel = sample_texel(job, sample);
            ptrdiff_t at = (ptrdiff_t)(patch.top + y) * side + patch.left + x;
            job->on_facet[at] = true;
            job->painted[at] = texel.weight > 0;
            job->alpha.pixels[at] = tn_unit_to_byte(texel.weight / (float)job->ray_count);
            tn_baked_store(&job->baked, (uint32_t)(patch.left + x), (uint32_t)(patch.top + y),
                           &texel, 1);
        }
    }
}

/* Rays come in opposite pairs, so that nothing is shifted. */
static void aim_rays(projecting *job, uint32_t size_px) {
    job->ray_count = size_px > 256 ? 2 : size_px > 128 ? 4 : MOST_RAYS;
    for (uint32_t i = 0; i < job->ray_count; i++) {
        uint32_t pair = i / 2, pairs = job->ray_count / 2;
        double turn = TN_PI * ((double)pair / pairs + i % 2), out = sqrt((pair + 0.5) / pairs);
        double lean = CONE * out, aside = 0.45 * sqrt(1 - out * out);
        job->ways[i] = tn_narrow(tn_d3(lean * cos(turn), lean * sin(turn), sqrt(1 - lean * lean)));
        job->offsets[i] = tn_narrow2(tn_d2(aside * cos(turn + 1), aside * sin(turn + 1)));
    }
}

static part_view view_of(tn_arena *arena, const tn_mesh *mesh, const tn_sight *original) {
    tn_placed_mesh centered = {mesh, tn_translation(tn_scale(original->center, -1))};
    double edge = sqrt(tn_mesh_area(mesh) / TN_MAX(tn_triangle_count(mesh), 1U));
    return (part_view){original, tn_scene_of(arena, &centered, 1),
                       tn_attribute_values(mesh, TN_SLAB_ATTRIBUTE),
                       fmax(REACH * edge, 0.02 * original->radius)};
}

/* What the one material must be able to do. Its emission is that of the brightest. */
static tn_material blank_for(tn_arena *scratch, const tn_asset *proxy,
                             const tn_sight *const *originals) {
    tn_material blank = tn_material_defaults("");
    for (uint32_t i = 0; i < proxy->parts.count; i++) {
        const bool *used = tn_materials_in_use(scratch, originals[i]->asset);
        bool cards = tn_attribute_values(proxy->parts.items[i].mesh, TN_SLAB_ATTRIBUTE);
        for (uint32_t m = 0; m < originals[i]->asset->materials.count; m++) {
            const tn_material *material = &originals[i]->asset->materials.items[m];
            blank.double_sided |= used[m] && material->double_sided && !cards;
            if (cards || (used[m] && material->alpha_mode != TN_ALPHA_OPAQUE))
                blank.alpha_mode = TN_ALPHA_MASK;
            blank.unlit |= used[m] && material->unlit;
            blank.emission = used[m] ? tn_max(blank.emission, material->emission) : blank.emission;
        }
    }
    return blank;
}

/* Returns whether enough is cut out to give the colour map an alpha channel. */
static bool add_alpha(tn_arena *arena, projecting *job, bool solid) {
    size_t texels = (size_t)job->alpha.width * job->alpha.height, covered = 0, cut = 0;
    for (size_t i = 0; i < texels; i++) {
        covered += job->on_facet[i];
        cut += job->on_facet[i] && job->alpha.pixels[i] < 128;
    }
    if ((double)cut < (solid ? LEAST_CUT_OUT_OF_SOLID : LEAST_CUT_OUT) * (double)covered)
        return false;
    tn_pad_images(arena, &job->alpha, 1, job->on_facet);
    tn_image *color = &job->baked.images[TN_BAKED_COLOR];
    *color = tn_image_converted(arena, color, 4);
    for (size_t i = 0; i < texels; i++)
        color->pixels[4 * i + 3] = job->alpha.pixels[i];
    return true;
}

static bool is_one_colour(const tn_image *image) {
    size_t size = (size_t)image->width * image->height * image->channels;
    for (size_t i = image->channels; i < size; i++)
        if (abs(image->pixels[i] - image->pixels[i % image->channels]) > 1)
            return false;
    return true;
}

static void assign(tn_asset *proxy, projecting *job, tn_material material) {
    static const char *const endings[] = {"color", "normal", "orm", "emission"};
    tn_image *orm = &job->baked.images[TN_BAKED_ORM];
    if (is_one_colour(orm) && orm->pixels[0] == 255) {
        material.roughness = (float)orm->pixels[1] / 255;
        material.metal = (float)orm->pixels[2] / 255;
        orm->pixels = NULL;
    }
    if (material.unlit)
        orm->pixels = job->baked.images[TN_BAKED_NORMAL].pixels = NULL;
    proxy->materials.count = proxy->textures.count = 0;
    for (int map = 0; map < TN_BAKED_COUNT; map++) {
        if (!job->baked.images[map].pixels)
            continue;
        job->baked.textures[map] = proxy->textures.count;
        tn_push(proxy->arena, &proxy->textures,
                (tn_texture){.name = endings[map], .image = job->baked.images[map]});
    }
    tn_baked_assign(&job->baked, &material, TN_WRAP_CLAMP, 1 / job->emission_scale);
    tn_push(proxy->arena, &proxy->materials, material);
    for (tn_part *part = proxy->parts.items; part < proxy->parts.items + proxy->parts.count;
         part++) {
        part->mesh = tn_copy(proxy->arena, part->mesh, 1);
        part->mesh->face_materials = tn_new(proxy->arena, uint32_t, part->mesh->face_count);
        part->mesh->colors = NULL;
        tn_mesh_set_attribute(proxy->arena, part->mesh, (tn_attribute){.name = TN_SLAB_ATTRIBUTE});
    }
}

double tn_bake_projection(tn_asset *proxy, const tn_sight *const *originals, uint32_t size_px) {
    tn_add_tangents(proxy);
    tn_arena *scratch = tn_arena_child(proxy->arena);
    tn_facets facets = tn_find_facets(scratch, proxy);
    tn_material material = blank_for(scratch, proxy, originals);
    float brightest = fmaxf(material.emission.x, fmaxf(material.emission.y, material.emission.z));
    projecting job = {
        .parts = tn_new(scratch, part_view, proxy->parts.count),
        .grid = tn_grid_new(scratch, &facets, size_px, 0.75F),
        .texel_m = facets.count ? (float)(sqrt(facets.area_m2 / facets.uv_area) / size_px) : 0,
        .emission_scale = 1 / fmaxf(brightest, 1),
        .baked =
            tn_baked_new(proxy->arena, &(tn_bake_options){.size_px = size_px, .maps = TN_MAP_ALL},
                         false, brightest > 0),
        .alpha = tn_image_new(scratch, size_px, size_px, 1),
        .on_facet = tn_new(scratch, uint8_t, (size_t)size_px * size_px),
        .painted = tn_new(scratch, uint8_t, (size_t)size_px * size_px)};
    for (uint32_t i = 0; i < proxy->parts.count; i++)
        job.parts[i] = view_of(scratch, proxy->parts.items[i].mesh, originals[i]);
    aim_rays(&job, size_px);
    tn_parallel_for(scratch, job.grid.patches.count, project_patch, &job);
    tn_baked_pad(scratch, &job.baked, job.painted);
    bool solid = material.alpha_mode == TN_ALPHA_OPAQUE;
    material.alpha_mode = add_alpha(proxy->arena, &job, solid) ? TN_ALPHA_MASK : TN_ALPHA_OPAQUE;
    assign(proxy, &job, material);
    tn_arena_free(scratch);
    return job.texel_m;
}
