/* Bakes normals from a high mesh, or occlusion if it is given a count of rays, and prints the
 * seconds that the bake took. */
#include "bake/bake.h"
#include "base/system.h"
#include "formats/formats.h"
#include "program.h"

#include <stdlib.h>

static bool run(tn_arena *arena, tn_strings words, tn_error *error) {
    if (words.count < 4)
        return tn_fail(error, TN_ERROR_USAGE,
                       "usage: bench_bake_source LOW HIGH OUT.png SIZE [OCCLUSION_RAYS]");
    tn_asset *low = tn_asset_read(arena, words.items[0], NULL, error);
    tn_asset *high = low ? tn_asset_read(arena, words.items[1], NULL, error) : NULL;
    if (!high)
        return false;
    tn_bake_options options = {.size_px = (uint32_t)strtoul(words.items[3], NULL, 10),
                               .maps = TN_MAP_NORMAL};
    if (words.count > 4) {
        options.maps = TN_MAP_ORM;
        options.occlusion_px = options.size_px;
        options.occlusion_rays = (uint32_t)strtoul(words.items[4], NULL, 10);
        options.occlusion_reach_m = tn_box_diagonal(tn_asset_bounds(high));
    }
    double began = tn_seconds();
    if (!tn_bake_from(low, &(tn_bake_source){high, true}, &options, error))
        return false;
    printf("{\"seconds\": %f}\n", tn_seconds() - began);
    tn_output file = {words.items[2], tn_last(&low->textures)->file, false};
    return tn_outputs_write(arena, (tn_outputs){&file, 1, 1}, error);
}
