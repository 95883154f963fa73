/* How much there is, and how large. */
#include "audit/tally.h"
#include "base/text.h"

static void record_count(tn_tally *tally, uint64_t count, const char *what) {
    if (tn_breaks(tally, (double)count))
        tn_find(tally, TN_NOWHERE, "there are %llu %s", (unsigned long long)count, what);
}

void tn_measure_triangles(tn_tally *tally) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < tally->of.count; i++)
        count += tally->anatomy->shells[tally->of.items[i]].surface->triangle_count;
    record_count(tally, count, "triangles");
}

void tn_measure_faces(tn_tally *tally) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < tally->of.count; i++) {
        const tn_surface *surface = tally->anatomy->shells[tally->of.items[i]].surface;
        for (uint32_t t = 0; t < surface->triangle_count; t++)
            count += t == 0 || surface->faces[t] != surface->faces[t - 1];
    }
    record_count(tally, count, "faces");
}

void tn_measure_shells(tn_tally *tally) {
    record_count(tally, tally->of.count, "shells");
}

void tn_measure_materials(tn_tally *tally) {
    const tn_asset *asset = tally->anatomy->asset;
    bool *used = tn_materials_in_use(tally->scratch, asset);
    uint64_t count = 0;
    for (uint32_t i = 0; i < asset->materials.count; i++)
        count += used[i];
    record_count(tally, count, "materials in use");
}

void tn_measure_size(tn_tally *tally) {
    static const char *const words[] = {"wide", "deep", "tall"};
    const tn_check *check = tally->check;
    for (uint32_t i = 0; i < (check->of.given ? tally->of.count : 1); i++) {
        tn_box bounds = check->of.given ? tally->anatomy->shells[tally->of.items[i]].bounds
                                        : tally->anatomy->bounds;
        double size = tn_axis(tn_box_size(bounds), check->axis);
        if (tn_breaks(tally, size))
            tn_find(tally,
                    check->of.given ? tn_place_of(tally->anatomy, tally->of.items[i]) : TN_NOWHERE,
                    "is %.4f m %s%s", size, words[check->axis],
                    check->target != 0 ? tn_format(tally->scratch, ", not %.4f", check->target)
                                       : "");
    }
}

static void record_lowest(tn_tally *tally, uint32_t index) {
    const tn_shell *shell = &tally->anatomy->shells[index];
    if (!tn_breaks(tally, shell->bounds.low.z))
        return;
    tn_dvec3 lowest = tn_shell_vertex(shell, 0);
    for (uint32_t v = 1; v < shell->surface->vertex_count; v++)
        lowest = tn_shell_vertex(shell, v).z < lowest.z ? tn_shell_vertex(shell, v) : lowest;
    double gap = lowest.z - tally->check->target;
    tn_find(tally, tn_place_on(tally->anatomy, index, lowest),
            "its lowest point is %.4f m %s the ground", fabs(gap), gap > 0 ? "above" : "below");
}

void tn_measure_lowest(tn_tally *tally) {
    const tn_shell *shells = tally->anatomy->shells;
    uint32_t lowest = 0;
    for (uint32_t i = 0; i < tally->of.count; i++) {
        if (tally->check->of.given)
            record_lowest(tally, tally->of.items[i]);
        else if (shells[i].bounds.low.z < shells[lowest].bounds.low.z)
            lowest = i;
    }
    if (tally->of.count == 0)
        tn_find(tally, TN_NOWHERE, "there are no faces");
    else if (!tally->check->of.given)
        record_lowest(tally, lowest);
}

void tn_measure_lod_ratio(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    uint32_t level = tally->check->level;
    uint64_t full = tn_asset_triangles(asset, 0), reduced = tn_asset_triangles(asset, level);
    if (tn_asset_lod_count(asset) < level || full == 0)
        tn_find(tally, TN_NOWHERE, "the asset has no LOD%u", level);
    else if (tn_breaks(tally, (double)reduced / (double)full))
        tn_find(tally, TN_NOWHERE, "LOD%u has %llu of the %llu triangles", level,
                (unsigned long long)reduced, (unsigned long long)full);
}

void tn_measure_lod_growth(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    for (uint32_t level = 1; level <= tn_asset_lod_count(asset); level++) {
        uint64_t before = tn_asset_triangles(asset, level - 1),
                 after = tn_asset_triangles(asset, level);
        if (before > 0 && tn_breaks(tally, (double)after / (double)before))
            tn_find(tally, TN_NOWHERE, "LOD%u has %llu triangles, and LOD%u has %llu", level,
                    (unsigned long long)after, level - 1, (unsigned long long)before);
    }
}

void tn_measure_longest_side(tn_tally *tally) {
    tn_dvec3 size = tn_box_size(tally->anatomy->bounds);
    double longest = fmax(size.x, fmax(size.y, size.z));
    if (tally->anatomy->shell_count && tn_breaks(tally, longest))
        tn_find(tally, TN_NOWHERE, "its longest side is %s m; is it in another unit?",
                tn_figure_text(tally->scratch, longest));
}

/* A pivot may be a centre, a hook, the line of the soil, or the floor under a shelf. One that is
 * further off than the model is large has been left where the model lay in its scene. */
static bool pivot_may_be_meant(tn_box bounds, double aside) {
    const double storey_m = 4;
    double diagonal = tn_box_diagonal(bounds);
    return aside <= diagonal && bounds.low.z <= fmax(diagonal, storey_m) &&
           -bounds.high.z <= diagonal;
}

/* From the origin to the underside of the bounds, as a share of their diagonal. */
void tn_measure_pivot_offset(tn_tally *tally) {
    tn_dvec3 origin = tally->anatomy->asset->origin;
    tn_box underside = {tn_add(tally->anatomy->bounds.low, origin),
                        tn_add(tally->anatomy->bounds.high, origin)};
    double diagonal = tn_box_diagonal(underside), lowest = underside.low.z;
    const tn_box bounds = underside;
    underside.high.z = lowest;
    double offset = sqrt(tn_box_distance2(underside, tn_d3(0, 0, 0))),
           aside = sqrt(fmax(offset * offset - lowest * lowest, 0));
    if (tally->anatomy->shell_count == 0 || !(diagonal > 0) || !tn_breaks(tally, offset / diagonal))
        return;
    tn_place pivot = {.located = tn_length2(origin) == 0};
    tn_finding *finding =
        aside > fabs(lowest)
            ? tn_find(tally, pivot, "the pivot is %.3g m to one side of the model", aside)
            : tn_find(tally, pivot, "the pivot is %.3g m %s the lowest point, so the model will %s",
                      fabs(lowest), lowest < 0 ? "above" : "below",
                      lowest < 0 ? "sink into the ground" : "hover");
    if (finding)
        finding->minor = pivot_may_be_meant(bounds, aside);
}
