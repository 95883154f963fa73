/* The lightmap UVs of every part and LOD, and what making them did to the rest. */
#include "audit/uv_sheet.h"
#include "geometry/uv_gap.h"
#include "geometry/uv_overlap.h"

#define ASSUMED_PX 1024   /* for a set that does not say what size it was packed for */
#define GAP_REACH_PX 64.0 /* a wider gap is recorded as this */

typedef void record_fn(tn_tally *tally, const tn_uv_source *source);

static void for_each_lightmap(tn_tally *tally, record_fn *record) {
    const tn_asset *asset = tally->subject->asset;
    uint32_t set = tn_asset_lightmap_set(asset);
    for (uint32_t level = 0; level <= tn_asset_lod_count(asset); level++) {
        tn_uv_sources sources = tn_uv_sources_of(tally, set, level);
        for (const tn_uv_source *source = sources.items; source < sources.items + sources.count;
             source++) {
            if (source->uvs)
                record(tally, source);
            else if (!tally->subject->as_found)
                tn_find(tally, tn_uv_place(tally, source, 0), "has no lightmap UVs%s",
                        tn_uv_level_text(tally, source));
        }
    }
}

void tn_measure_lightmap_bounds(tn_tally *tally) {
    for_each_lightmap(tally, tn_record_uv_spill);
}

static void record_overlaps(tn_tally *tally, const tn_uv_source *source) {
    tn_record_uv_overlaps(tally, source, 1);
}

void tn_measure_lightmap_overlap(tn_tally *tally) {
    for_each_lightmap(tally, record_overlaps);
}

static void record_gap(tn_tally *tally, const tn_uv_source *source) {
    uint32_t size_px = tally->subject->asset->parts.items[source->part].lightmap_px;
    if (size_px || !tally->subject->as_found)
        tn_record_uv_gap(tally, source, size_px ? size_px : ASSUMED_PX, GAP_REACH_PX);
}

void tn_measure_lightmap_gap(tn_tally *tally) {
    for_each_lightmap(tally, record_gap);
}

/* Islands that overlap have their own measure. */
static void record_touching(tn_tally *tally, const tn_uv_source *source) {
    uint32_t size_px = tally->subject->asset->parts.items[source->part].lightmap_px, face;
    double least = size_px ? 1.0 / size_px : TN_TOUCHING_UV;
    bool touch = tn_uv_gap(tally->scratch, source->mesh, source->uvs, least, &face) < least &&
                 !tn_uv_overlaps(tally->scratch, source->mesh, source->uvs);
    if (tn_breaks(tally, touch))
        tn_find(tally, tn_uv_place(tally, source, face),
                "two lightmap islands touch%s, so light will bleed between them",
                tn_uv_level_text(tally, source));
}

void tn_measure_touching_islands(tn_tally *tally) {
    for_each_lightmap(tally, record_touching);
}

void tn_measure_uv_sets(tn_tally *tally) {
    tn_uv_sources sources = tn_uv_sources_of(tally, 0, 0);
    for (const tn_uv_source *source = sources.items; source < sources.items + sources.count;
         source++) {
        uint32_t count = 0;
        while (count < TN_UV_SETS && source->mesh->uvs[count])
            count++;
        if (tn_breaks(tally, count))
            tn_find(tally, tn_uv_place(tally, source, 0),
                    "has %u UV set%s, counting from the first", count, count == 1 ? "" : "s");
    }
}

void tn_measure_misused_uv_sets(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    for (const tn_material *at = asset->materials.items;
         at < asset->materials.items + asset->materials.count; at++) {
        uint32_t textures = 0, count = 0;
        for (int slot = 0; slot < TN_SLOT_COUNT; slot++) {
            textures += at->slots[slot].texture != TN_NONE;
            count += at->slots[slot].texture != TN_NONE && at->slots[slot].uv_set != 0;
        }
        if (textures && tn_breaks(tally, count))
            tn_find(tally, TN_NOWHERE,
                    "material '%s' samples %u of its textures through a set other than the first",
                    at->name, count);
    }
}

static void record_drift(tn_tally *tally, const tn_uv_source *source, const tn_mesh *before) {
    const tn_mesh *mesh = source->mesh;
    if (!source->uvs || mesh->corner_count != before->corner_count) {
        tn_find(tally, tn_uv_place(tally, source, 0),
                "lost corners or their UVs in the lightmap stage%s",
                tn_uv_level_text(tally, source));
        return;
    }
    double furthest = 0;
    uint32_t worst = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
            double drift = tn_finite(source->uvs[c]) == tn_finite(before->uvs[0][c])
                               ? tn_distance(source->uvs[c], before->uvs[0][c])
                               : INFINITY;
            worst = drift > furthest ? face : worst;
            furthest = TN_MAX(furthest, drift);
        }
    }
    if (tn_breaks(tally, furthest))
        tn_find(tally, tn_uv_place(tally, source, worst),
                "a texture UV moved by %.3g in the lightmap stage%s", furthest,
                tn_uv_level_text(tally, source));
}

void tn_measure_uv_drift(tn_tally *tally) {
    const tn_asset *before = tally->subject->before_lightmap;
    for (uint32_t level = 0; before && level <= tn_asset_lod_count(before); level++) {
        tn_uv_sources sources = tn_uv_sources_of(tally, 0, level);
        for (const tn_uv_source *source = sources.items; source < sources.items + sources.count;
             source++) {
            const tn_mesh *earlier = tn_part_mesh(&before->parts.items[source->part], level);
            if (earlier->uvs[0])
                record_drift(tally, source, earlier);
        }
    }
}
