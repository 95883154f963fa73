/* Whether each LOD looks like LOD0, at the size at which an engine changes to it. */
#include "audit/tally.h"
#include "geometry/look.h"

static tn_place place_of(const tn_look_change *error, const tn_sight *full,
                         const tn_sight *reduced) {
    tn_sighting seen = tn_sight_through(full, error->where, error->way);
    seen = seen.placement ? seen : tn_sight_through(reduced, error->where, error->way);
    return (tn_place){.located = seen.placement != NULL,
                      .position = tn_step(error->where, error->way, seen.distance)};
}

void tn_measure_lod_appearance(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    tn_box bounds = tn_asset_bounds(asset);
    if (tn_asset_lod_count(asset) == 0 || !isnormal(tn_box_diagonal(bounds)))
        return;
    const tn_sampler *sampler = tn_sampler_of_slots(tally->scratch, asset, TN_LOOK_SLOTS);
    const tn_sight *full = tn_sight_new(tally->scratch, asset, 0, sampler);
    tn_look expected = {0};
    for (uint32_t level = 1; level <= tn_asset_lod_count(asset); level++) {
        tn_viewing viewing = tn_viewing_of_level(asset, level, bounds);
        if (viewing.side_px != expected.viewing.side_px)
            expected = tn_look_of(tally->scratch, full, &viewing);
        const tn_sight *reduced = tn_sight_new(tally->scratch, asset, level, sampler);
        tn_look look = tn_look_of(tally->scratch, reduced, &viewing);
        tn_look_change error = tn_noticed_change(tally->scratch, &expected, &look);
        if (tn_breaks(tally, error.overall))
            tn_find(tally, place_of(&error, full, reduced),
                    "at %u px, LOD%u looks %.0f%% different from LOD0 here, and %.0f%% on average",
                    viewing.side_px, level, 100 * error.worst, 100 * error.mean);
    }
}
