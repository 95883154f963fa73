/* Texel density, and the size of islands in texels. */
#include "audit/swatches.h"
#include "audit/uv_sheet.h"
#include "mesh/topology.h"

static double face_uv_area(const tn_mesh *mesh, const tn_vec2 *uvs, uint32_t face) {
    double area = 0;
    for (uint32_t first = mesh->face_starts[face], c = first + 1;
         uvs && c + 1 < mesh->face_starts[face + 1]; c++)
        area += tn_uv_area(uvs[first], uvs[c], uvs[c + 1]);
    return fabs(area);
}

static double face_area(const tn_uv_source *source, uint32_t face) {
    const tn_transform *t = &source->placement;
    tn_transform cofactors = {
        .x = tn_cross(t->y, t->z), .y = tn_cross(t->z, t->x), .z = tn_cross(t->x, t->y)};
    double area =
        tn_length(tn_transform_vector(&cofactors, tn_face_area_vector(source->mesh, face))) / 2;
    return isfinite(area) ? area : 0;
}

static const tn_texture_use *face_texture(const tn_asset *asset, const tn_mesh *mesh, uint32_t face,
                                          tn_slot slot) {
    uint32_t material = tn_face_value(mesh->face_materials, face);
    const tn_texture_use *use =
        material == TN_NONE ? NULL : &asset->materials.items[material].slots[slot];
    return use && use->texture != TN_NONE && use->uv_set < TN_UV_SETS ? use : NULL;
}

/* With no UV area a face has no tangent frame, so its normal map cannot be applied. */
void tn_measure_unmapped_normals(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    tn_uv_sources sources = tn_uv_sources_of(tally, 0, 0);
    double total = 0, unmapped = 0;
    tn_sites faces = {0};
    for (const tn_uv_source *source = sources.items; source < sources.items + sources.count;
         source++) {
        for (uint32_t face = 0; face < source->mesh->face_count; face++) {
            const tn_texture_use *use = face_texture(asset, source->mesh, face, TN_SLOT_NORMAL);
            double area = use ? face_area(source, face) : 0;
            total += area;
            if (use && area > 0 &&
                !(face_uv_area(source->mesh, source->mesh->uvs[use->uv_set], face) > 1e-16)) {
                unmapped += area;
                tn_add_site(
                    tally->scratch, &faces,
                    (tn_site){(uint32_t)(source->instance - tally->anatomy->instances.items), face,
                              .position = tn_uv_place(tally, source, face).position});
            }
        }
    }
    if (total > 0 && tn_breaks(tally, unmapped / total))
        tn_find_sites(tally, &faces, "face has a normal map but no UV area",
                      "faces have a normal map but no UV area");
}

typedef struct sample {
    const tn_uv_source *source;
    uint32_t face;
    double area;
} sample;

typedef struct densities {
    TN_LIST(sample) samples;
    TN_LIST(double) texels_per_m;
    double area;
} densities;

/* For each texture, its area in texels; 0 if density means nothing for it. */
static const double *detailed_texels(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    const tn_swatch *swatches = tn_swatches_for(tally)->items;
    double *texels = tn_new(tally->scratch, double, asset->textures.count);
    for (uint32_t i = 0; i < asset->textures.count; i++) {
        tn_image_header size = tn_image_probe(asset->textures.items[i].file);
        if (swatches[i].is_normal_map || (swatches[i].image.pixels && !swatches[i].is_palette))
            texels[i] = (double)size.width * size.height;
    }
    return texels;
}

static densities gather_densities(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    const double *texels = detailed_texels(tally);
    tn_uv_sources sources = tn_uv_sources_of(tally, 0, 0);
    densities found = {0};
    for (const tn_uv_source *source = sources.items; source < sources.items + sources.count;
         source++) {
        for (uint32_t face = 0; face < source->mesh->face_count; face++) {
            const tn_texture_use *use = face_texture(asset, source->mesh, face, TN_SLOT_NORMAL);
            use = use ? use : face_texture(asset, source->mesh, face, TN_SLOT_COLOR);
            double covered =
                use ? face_uv_area(source->mesh, source->mesh->uvs[use->uv_set], face) *
                          fabsf(use->scale.x * use->scale.y) * texels[use->texture]
                    : 0;
            double area = covered > 0 && isfinite(covered) ? face_area(source, face) : 0;
            if (area == 0)
                continue;
            tn_push(tally->scratch, &found.samples, (sample){source, face, area});
            tn_push(tally->scratch, &found.texels_per_m, sqrt(covered / area));
            found.area += area;
        }
    }
    return found;
}

/* The sample below which this share of the surface lies. */
static uint32_t percentile(const densities *found, const uint32_t *order, double share) {
    uint32_t i = 0;
    for (double below = 0; i + 1 < found->samples.count; i++) {
        below += found->samples.items[order[i]].area;
        if (below >= share * found->area)
            break;
    }
    return order[i];
}

void tn_measure_density_spread(tn_tally *tally) {
    densities found = gather_densities(tally);
    if (found.samples.count == 0)
        return;
    const double *density = found.texels_per_m.items;
    const uint32_t *order = tn_order_by(tally->scratch, density, found.samples.count);
    uint32_t coarse = percentile(&found, order, 0.05), fine = percentile(&found, order, 0.95);
    const sample *example = &found.samples.items[coarse];
    if (tn_breaks(tally, density[fine] / density[coarse]))
        tn_find(tally, tn_uv_place(tally, example->source, example->face),
                "%.0f texels a metre here, and %.0f on the finest surfaces", density[coarse],
                density[fine]);
}
