#include "audit/uv_sheet.h"

#include "base/text.h"
#include "geometry/overlap_search.h"
#include "geometry/uv_gap.h"
#include "mesh/topology.h"
#include "mesh/triangulate.h"

/* Triangles must overlap by more than this, in UV units: a few steps of a float near 1. */
#define OVERLAP_DEPTH 3e-7

tn_uv_sources tn_uv_sources_of(const tn_tally *tally, uint32_t set, uint32_t level) {
    const tn_asset *asset = tally->subject->asset;
    tn_placements placed = tn_asset_placements(tally->scratch, asset);
    bool *seen = tn_new(tally->scratch, bool, asset->parts.count);
    tn_uv_sources sources = {0};
    for (uint32_t i = 0; i < placed.count; i++) {
        uint32_t part = placed.items[i].part;
        const tn_mesh *mesh = tn_part_mesh(&asset->parts.items[part], level);
        if (!seen[part] && level <= asset->parts.items[part].lods.count && mesh->face_count)
            tn_push(tally->scratch, &sources,
                    (tn_uv_source){mesh, set < TN_UV_SETS ? mesh->uvs[set] : NULL,
                                   &tally->anatomy->instances.items[i], placed.items[i].world, part,
                                   level});
        seen[part] = true;
    }
    return sources;
}

tn_place tn_uv_place(const tn_tally *tally, const tn_uv_source *source, uint32_t face) {
    const tn_asset *asset = tally->subject->asset;
    uint32_t origin = tn_face_value(source->mesh->face_origins, face);
    return (tn_place){
        origin < asset->origins.count ? asset->origins.items[origin].node : source->instance->node,
        true, tn_transform_point(&source->placement, tn_face_center(source->mesh, face)), NULL};
}

const char *tn_uv_level_text(const tn_tally *tally, const tn_uv_source *source) {
    return source->level ? tn_format(tally->scratch, " in LOD%u", source->level) : "";
}

void tn_record_uv_spill(tn_tally *tally, const tn_uv_source *source) {
    const tn_mesh *mesh = source->mesh;
    double furthest = 0;
    uint32_t worst = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
            tn_dvec2 uv = tn_widen2(source->uvs[c]);
            double spill =
                tn_finite(uv) ? fmax(fabs(uv.x - 0.5), fabs(uv.y - 0.5)) - 0.5 : INFINITY;
            worst = spill > furthest ? face : worst;
            furthest = TN_MAX(furthest, spill);
        }
    }
    if (tn_breaks(tally, furthest))
        tn_find(tally, tn_uv_place(tally, source, worst), "a UV is %.5f outside the square%s",
                furthest, tn_uv_level_text(tally, source));
}

typedef struct uv_triangle {
    uint32_t source, face, corners[3];
} uv_triangle;

typedef struct sheet {
    TN_LIST(uv_triangle) triangles;
    TN_LIST(tn_flat_triangle) shapes; /* of each triangle */
    const bool *overlapped;
} sheet;

static void add_triangles(tn_arena *arena, sheet *square, const tn_uv_source *source,
                          uint32_t index) {
    tn_triangles split = tn_triangulate(arena, source->mesh);
    tn_reserve(arena, &square->triangles, split.count);
    tn_reserve(arena, &square->shapes, split.count);
    for (uint32_t i = 0; i < split.count; i++) {
        const uint32_t *c = split.corners + 3 * (size_t)i;
        const tn_vec2 *uvs = source->uvs;
        double area = tn_uv_area(uvs[c[0]], uvs[c[1]], uvs[c[2]]);
        if (area == 0 || !isfinite(area))
            continue;
        tn_push(arena, &square->triangles,
                (uv_triangle){index, split.faces[i], {c[0], c[1], c[2]}});
        tn_push(
            arena, &square->shapes,
            (tn_flat_triangle){{uvs[c[0]], uvs[c[area > 0 ? 2 : 1]], uvs[c[area > 0 ? 1 : 2]]}});
    }
}

/* Whether one of the sides of `a` has all of `b` outside it. */
static bool separates(const tn_flat_triangle *a, const tn_flat_triangle *b) {
    for (int i = 0; i < 3; i++) {
        tn_dvec2 from = tn_widen2(a->at[i]), side = tn_sub(tn_widen2(a->at[(i + 1) % 3]), from);
        double inward = -INFINITY;
        for (int k = 0; k < 3; k++) {
            double depth = tn_cross(side, tn_sub(tn_widen2(b->at[k]), from));
            inward = TN_MAX(inward, depth);
        }
        if (inward <= 0 || inward * inward <= OVERLAP_DEPTH * OVERLAP_DEPTH * tn_length2(side))
            return true;
    }
    return false;
}

static bool overlap(const tn_flat_triangle *a, const tn_flat_triangle *b) {
    return !separates(a, b) && !separates(b, a);
}

static void find_overlaps(tn_tally *tally, const sheet *square, const tn_uv_source *sources) {
    const uv_triangle *all = square->triangles.items, *end = all + square->triangles.count;
    for (const uv_triangle *first = all, *after; first < end; first = after) {
        const tn_uv_source *source = &sources[first->source];
        const uv_triangle *example = NULL;
        uint32_t count = 0;
        for (after = first; after < end && after->source == first->source; after++)
            if (square->overlapped[after - all] && count++ == 0)
                example = after;
        if (!example)
            continue;
        tally->last_value = count;
        tn_finding *finding =
            tn_find(tally, tn_uv_place(tally, source, example->face),
                    "%u triangle%s another in the UV square%s", count,
                    count == 1 ? " overlaps" : "s overlap", tn_uv_level_text(tally, source));
        for (const uv_triangle *at = example; at < after; at++) {
            tn_triangle local = {{tn_corner_position(source->mesh, at->corners[0]),
                                  tn_corner_position(source->mesh, at->corners[1]),
                                  tn_corner_position(source->mesh, at->corners[2])}};
            if (square->overlapped[at - all])
                tn_mark(tally, finding, tn_triangle_moved(&local, &source->placement));
        }
    }
}

void tn_record_uv_overlaps(tn_tally *tally, const tn_uv_source *sources, uint32_t count) {
    tn_arena *scratch = tn_arena_child(tally->scratch);
    sheet square = {0};
    for (uint32_t i = 0; i < count; i++)
        if (sources[i].uvs)
            add_triangles(scratch, &square, &sources[i], i);
    uint32_t triangles = square.triangles.count, overlapping = 0;
    square.overlapped =
        tn_find_overlapped(scratch, square.shapes.items, triangles, OVERLAP_DEPTH / 2, overlap);
    for (uint32_t i = 0; i < triangles; i++)
        overlapping += square.overlapped[i];
    if (tn_breaks(tally, overlapping))
        find_overlaps(tally, &square, sources);
    tn_arena_free(scratch);
}

void tn_record_uv_gap(tn_tally *tally, const tn_uv_source *source, double size_px,
                      double reach_px) {
    uint32_t face;
    double least = tn_uv_gap(tally->scratch, source->mesh, source->uvs, reach_px / size_px, &face);
    if (tn_breaks(tally, least * size_px))
        tn_find(tally, tn_uv_place(tally, source, face),
                "two islands are %.2f texels apart at %g px%s", least * size_px, size_px,
                tn_uv_level_text(tally, source));
}
