/* Repairs, sizes and places a model, and sets aside what it will be baked from. */
#include "pipeline/steps/prepare.h"

#include "asset/edit.h"
#include "base/context.h"
#include "image/codec.h"
#include "mesh/normals.h"
#include "mesh/repair.h"
#include "mesh/weld.h"
#include "pipeline/steps.h"

#define WELD_SHARE 2e-6 /* of a part's diagonal */
#define SOURCE_CREASE_DEGREES 45

static bool has_sound_positions(const tn_asset *asset, tn_error *error) {
    for (const tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++)
        if (!tn_mesh_is_finite(part->mesh))
            return tn_fail(error, TN_ERROR_INPUT,
                           "mesh '%s' has a position that is not finite; `tenon check` says where",
                           part->name);
    return tn_asset_triangles(asset, 0) > 0 ||
           tn_fail(error, TN_ERROR_INPUT, "it has no faces to build from");
}

static void repair(tn_asset *asset) {
    tn_repairs done = {0};
    for (tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count; part++)
        part->mesh =
            tn_mesh_repaired(asset->arena, part->mesh,
                             WELD_SHARE * tn_box_diagonal(tn_mesh_bounds(part->mesh, NULL)), &done);
    if (done.welded_vertices || done.dropped_faces || done.turned_faces)
        tn_warn(tn_context_of(asset->arena),
                "repaired: vertices welded %llu, faces dropped %llu, faces turned over %llu",
                (unsigned long long)done.welded_vertices, (unsigned long long)done.dropped_faces,
                (unsigned long long)done.turned_faces);
}

/* The sculpt, if there is one, is kept in the same frame. */
static bool size_and_place(tn_asset *asset, tn_asset *sculpt, const tn_model_options *options,
                           tn_error *error) {
    tn_box bounds = tn_asset_bounds(asset);
    if (options->height_m > 0 && !(tn_box_size(bounds).z > 1e-6 * tn_box_diagonal(bounds)))
        return tn_fail(
            error, TN_ERROR_INPUT,
            "it is flat, so --height cannot size it; use --scale, or --up if it lies on its side");
    double factor = options->height_m > 0 ? options->height_m / tn_box_size(bounds).z
                    : options->scale > 0  ? options->scale
                                          : 1;
    tn_dvec3 pivot = options->pivot == TN_PIVOT_KEEP ? tn_d3(0, 0, 0) : tn_box_center(bounds);
    pivot.z = options->pivot == TN_PIVOT_GROUND ? bounds.low.z : pivot.z;
    if (sculpt)
        tn_asset_resize(sculpt, factor,
                        tn_scale(tn_sub(tn_sub(sculpt->origin, asset->origin), pivot), factor));
    tn_asset_resize(asset, factor, tn_scale(pivot, -factor));
    if (options->pivot != TN_PIVOT_KEEP)
        asset->origin = tn_d3(0, 0, 0);
    return true;
}

static bool has_uvs(const tn_asset *asset) {
    for (uint32_t i = 0; i < asset->parts.count; i++)
        if (asset->parts.items[i].mesh->face_count && !asset->parts.items[i].mesh->uvs[0])
            return false;
    return true;
}

void tn_supply_normals(tn_asset *asset, double crease_degrees) {
    for (tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++) {
        if (!part->mesh->normals) {
            part->mesh = tn_mesh_welded(asset->arena, part->mesh, 0);
            part->mesh->normals =
                tn_smooth_normals(asset->arena, part->mesh, crease_degrees * TN_DEGREE);
        }
    }
}

static tn_asset *as_bake_source(tn_arena *arena, const tn_asset *asset) {
    tn_asset *source = tn_asset_fork(arena, asset);
    source->sculpt = NULL;
    tn_supply_normals(source, SOURCE_CREASE_DEGREES);
    return source;
}

/* Specular-glossiness would override the maps that are about to be baked. */
static void drop_glossy_layers(tn_asset *asset) {
    for (uint32_t i = 0; i < asset->materials.count; i++)
        asset->materials.items[i].layers.present &= ~(1U << TN_LAYER_GLOSSY);
}

static bool can_be_baked_from(const tn_asset *asset, tn_error *error) {
    for (uint32_t i = 0; i < asset->textures.count; i++)
        if (tn_image_probe(asset->textures.items[i].file).format == TN_IMAGE_KTX2)
            return tn_fail(error, TN_ERROR_INPUT,
                           "new UVs need a bake, which cannot read the KTX2 texture '%s'; use a "
                           "PNG or JPEG of it",
                           asset->textures.items[i].name);
    return true;
}

static const tn_asset *prepare(tn_arena *arena, const tn_asset *model, const void *data,
                               tn_error *error) {
    const tn_model_options *options = data;
    /* One file may hold both meshes of each pair. */
    tn_asset *asset =
        tn_asset_fork(arena, model->sculpt ? tn_asset_without(arena, model, "_high") : model);
    tn_asset *sculpt =
        model->sculpt ? tn_asset_fork(arena, tn_asset_without(arena, model->sculpt, "_low")) : NULL;
    if (sculpt && !has_sound_positions(sculpt, error)) {
        tn_error_locate(error, "--high %s", options->high);
        return NULL;
    }
    if (!has_sound_positions(asset, error))
        return NULL;
    for (uint32_t i = 0; i < asset->parts.count; i++)
        asset->parts.items[i].lods.count = 0;
    if (options->repair)
        repair(asset);
    if (!has_sound_positions(asset, error) || !size_and_place(asset, sculpt, options, error))
        return NULL;
    if (options->triangles || (sculpt && !has_uvs(asset))) {
        if (!can_be_baked_from(asset, error))
            return NULL;
        drop_glossy_layers(asset);
        asset->original = as_bake_source(arena, asset);
    }
    asset->sculpt = sculpt ? as_bake_source(arena, sculpt) : NULL;
    if (sculpt && !options->triangles)
        tn_supply_normals(asset, TN_BAKED_CREASE_DEGREES);
    return asset;
}

static bool applies(const tn_plan *plan, const tn_asset *asset) {
    return !tn_is_from_recipe(plan, asset);
}

const tn_build_step tn_prepare_step = {.stage = "prepare",
                                       .applies = applies,
                                       .run = prepare,
                                       .options = TN_OPTIONS(model),
                                       .reads = TN_ASPECT_ALL,
                                       .writes = TN_ASPECT_ALL,
                                       .uncached = true};
