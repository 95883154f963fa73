#include "uv/atlas.h"

#include "base/parallel.h"
#include "geometry/pack/pack.h"
#include "geometry/unwrap/flatten.h"
#include "mesh/attribute.h"
#include "uv/unwrap.h"

/* Packs a sheet for each part, and makes the results UV set 0. */
static bool pack_sheets(tn_arena *scratch, tn_asset *asset, const tn_sheet *sheets,
                        const tn_pack_options *options, double *texels_per_m, tn_error *error) {
    tn_islands islands = {0};
    for (uint32_t i = 0; i < asset->parts.count; i++)
        tn_add_islands(scratch, &islands, &sheets[i]);
    *texels_per_m = islands.count ? tn_pack(scratch, islands, options).texels_per_m : 0;
    if (islands.count && *texels_per_m == 0)
        return tn_fail_to_pack(scratch, islands, options, "texture", error);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        /* A fork of the asset may share the mesh. */
        tn_mesh *packed = tn_copy(asset->arena, asset->parts.items[i].mesh, 1);
        packed->uvs[0] = tn_copy(asset->arena, sheets[i].uvs, packed->corner_count);
        tn_set_charts(asset->arena, packed, NULL);
        packed->tangents = NULL; /* islands turn */
        asset->parts.items[i].mesh = packed;
    }
    return true;
}

static tn_pack_options packing_for(const tn_atlas_options *options) {
    return (tn_pack_options){.size_px = options->size_px,
                             .gap_px = options->gap_px,
                             .min_island_px = options->min_island_px,
                             .longest_share = 1,
                             .rounds = 2};
}

static bool has_finite_uvs(const tn_mesh *mesh) {
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        if (!mesh->uvs[0] || !tn_finite(mesh->uvs[0][c]))
            return false;
    return true;
}

bool tn_pack_atlas(tn_asset *asset, const tn_atlas_options *options, double *texels_per_m,
                   tn_error *error) {
    for (uint32_t i = 0; i < asset->parts.count; i++)
        if (!has_finite_uvs(asset->parts.items[i].mesh))
            return tn_fail(error, TN_ERROR_INPUT, "part '%s' has no finite UVs to pack",
                           asset->parts.items[i].name);
    tn_arena *scratch = tn_arena_child(asset->arena);
    tn_sheet *sheets = tn_new(scratch, tn_sheet, asset->parts.count);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        const tn_mesh *mesh = asset->parts.items[i].mesh;
        sheets[i] = (tn_sheet){mesh, tn_copy(scratch, mesh->uvs[0], mesh->corner_count),
                               tn_charts_of(mesh)};
    }
    tn_pack_options packing = packing_for(options);
    bool packed = pack_sheets(scratch, asset, sheets, &packing, texels_per_m, error);
    tn_arena_free(scratch);
    return packed;
}

void tn_scale_uvs(tn_asset *asset, double factor) {
    for (tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++) {
        tn_mesh *mesh = part->mesh = tn_copy(asset->arena, part->mesh, 1);
        tn_vec2 *uvs = mesh->uvs[0] = tn_copy(asset->arena, mesh->uvs[0], mesh->corner_count);
        for (uint32_t c = 0; uvs && c < mesh->corner_count; c++)
            uvs[c] = tn_narrow2(tn_scale(tn_widen2(uvs[c]), factor));
    }
}

typedef struct unwrapping {
    tn_flatten_options options;
    tn_sheet *sheets;
} unwrapping;

static void flatten_part(void *data, size_t part, const tn_worker *worker) {
    const unwrapping *job = data;
    job->sheets[part] = tn_flatten(worker->results, job->sheets[part].mesh, &job->options);
}

bool tn_unwrap_asset(tn_asset *asset, const tn_atlas_options *options, double *texels_per_m,
                     tn_error *error) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    const tn_transform *stretches = tn_part_stretches(scratch, asset);
    unwrapping job = {{.gap_share = fmax(options->gap_px, 1) / options->size_px},
                      tn_new(scratch, tn_sheet, asset->parts.count)};
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        job.sheets[i].mesh = tn_mesh_stretched(scratch, asset->parts.items[i].mesh, &stretches[i]);
        job.options.area_m2 += tn_mesh_area(job.sheets[i].mesh);
    }
    tn_parallel_for(scratch, asset->parts.count, flatten_part, &job);
    tn_pack_options packing = packing_for(options);
    packing.any_angle = true;
    packing.rounds = options->quick ? 1 : 4;
    bool packed = pack_sheets(scratch, asset, job.sheets, &packing, texels_per_m, error);
    tn_arena_free(scratch);
    return packed;
}
