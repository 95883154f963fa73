/* Prints, as JSON, how like one model the last LOD of another looks: its triangles, and the RMS
 * difference in sRGB over 14 views, none of which a build uses. */
#include "formats/formats.h"
#include "geometry/look.h"
#include "options/option.h"
#include "program.h"

#include <inttypes.h>

static tn_look look_of(tn_arena *arena, const tn_asset *asset, uint32_t level,
                       const tn_viewing *viewing) {
    const tn_sampler *sampler = tn_sampler_of_slots(arena, asset, TN_LOOK_SLOTS);
    return tn_look_of(arena, tn_sight_new(arena, asset, level, sampler), viewing);
}

static bool run(tn_arena *arena, tn_strings words, tn_error *error) {
    tn_viewing viewing = {.views = 14, .turn = 2};
    if (words.count != 3)
        return tn_fail(error, TN_ERROR_USAGE, "usage: bench_likeness ORIGINAL SIMPLIFIED PX");
    if (!tn_parse_count(words.items[2], 16, 1024, &viewing.side_px, error))
        return false;
    const tn_asset *first = tn_asset_read(arena, words.items[0], NULL, error);
    const tn_asset *second = first ? tn_asset_read(arena, words.items[1], NULL, error) : NULL;
    if (!second)
        return false;
    viewing.bounds = tn_asset_bounds(first);
    tn_look original = look_of(arena, first, 0, &viewing),
            simple = look_of(arena, second, TN_MAX_LODS, &viewing);
    printf("{\"triangles\": %" PRIu64 ", \"error\": %g}\n", tn_asset_triangles(second, TN_MAX_LODS),
           tn_look_error(&original, &simple));
    return true;
}
