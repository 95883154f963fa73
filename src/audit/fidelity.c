/* How closely LODs and a bake follow what they stand for. Distances are shares of the
 * asset's diagonal, from points spread evenly over each surface. */
#include "audit/shell_set.h"
#include "audit/tally.h"

#include <stdlib.h>

typedef struct straying {
    double squares, count, furthest;
    tn_dvec3 where;
} straying;

static void add_stray(straying *sum, tn_dvec3 point, double distance) {
    sum->squares += distance * distance;
    sum->count++;
    if (distance > sum->furthest) {
        sum->furthest = distance;
        sum->where = point;
    }
}

static void compare_surfaces(straying *sum, tn_surface_points from, const tn_shell_set *to) {
    for (uint32_t i = 0; i < from.count; i++)
        add_stray(sum, from.items[i].point, tn_distance_to_shells(to, from.items[i].point));
}

/* The root mean square, both ways. */
void tn_measure_lod_distance(tn_tally *tally) {
    tn_shell_set full = tn_shells_of(tally->anatomy);
    tn_surface_points on_full = tn_spread_over(tally->scratch, &full);
    for (uint32_t level = 1; level <= tn_asset_lod_count(tally->subject->asset) && on_full.count;
         level++) {
        tn_arena *scratch = tn_arena_child(tally->scratch);
        tn_shell_set reduced = tn_shells_of(tn_anatomy_of(scratch, tally->subject->asset, level));
        straying sum = {0};
        compare_surfaces(&sum, on_full, &reduced);
        compare_surfaces(&sum, tn_spread_over(scratch, &reduced), &full);
        if (tn_breaks(tally,
                      sqrt(sum.squares / sum.count) / tn_box_diagonal(tally->anatomy->bounds)))
            tn_find(tally, (tn_place){.located = true, .position = sum.where},
                    "LOD%u strays from LOD0 by %.3g m here, and %.3g m on average", level,
                    sum.furthest, sqrt(sum.squares / sum.count));
        tn_arena_free(scratch);
    }
}

/* The mean difference in colour or cover, from 0 to 1, over the pixels that either level covers. */
void tn_measure_lod_appearance(tn_tally *tally) {
    const tn_lod_view *views = tally->subject->lod_views;
    for (uint32_t level = 1; views && level <= tn_asset_lod_count(tally->subject->asset); level++) {
        double difference = 0, covered = 0;
        for (const tn_lod_view *full = views, *reduced = views + level * TN_LOD_VIEWS;
             full < views + TN_LOD_VIEWS; full++, reduced++) {
            for (size_t i = 0;
                 i < (size_t)full->mask.width * full->mask.height && reduced->mask.pixels; i++) {
                int most = abs(full->mask.pixels[i] - reduced->mask.pixels[i]);
                for (size_t c = i * full->image.channels; c < (i + 1) * full->image.channels; c++)
                    most = TN_MAX(most, abs(full->image.pixels[c] - reduced->image.pixels[c]));
                covered += full->mask.pixels[i] || reduced->mask.pixels[i] ? 255 : 0;
                difference += most;
            }
        }
        if (covered > 0 && tn_breaks(tally, difference / covered))
            tn_find(tally, TN_NOWHERE, "LOD%u looks %.0f%% different from LOD0", level,
                    100 * difference / covered);
    }
}
