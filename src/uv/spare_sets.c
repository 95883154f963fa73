/* A lightmap gives nearly all of the surface an area of its own in the unit square. One with a few
 * faults is still a lightmap, so that it can be reported and repacked. */
#include "uv/spare_sets.h"

#include "mesh/triangulate.h"

enum {
    GRID = 128 /* samples along each side of the set's bounds */
};

static const double MOST_UNMAPPED = 0.1; /* of the surface: collapsed, or outside the square */
static const double MOST_SHARED = 0.1;   /* of the covered samples */

typedef struct coverage {
    tn_vec2 low, per_unit;
    uint8_t counts[GRID][GRID];
} coverage;

/* The samples lie off the grid's lines, on which laid-out edges tend to run. */
static void cover(coverage *grid, const tn_vec2 uvs[3]) {
    tn_vec2 at[3];
    for (int k = 0; k < 3; k++)
        at[k] = tn_sub(tn_mul(tn_sub(uvs[k], grid->low), grid->per_unit), tn_v2(0.437F, 0.571F));
    tn_vec2 low = tn_min(at[0], tn_min(at[1], at[2])), high = tn_max(at[0], tn_max(at[1], at[2]));
    for (int y = (int)fmaxf(ceilf(low.y), 0); y < GRID && (float)y <= high.y; y++) {
        for (int x = (int)fmaxf(ceilf(low.x), 0); x < GRID && (float)x <= high.x; x++) {
            int left_of = 0;
            for (int k = 0; k < 3; k++)
                left_of += tn_cross(tn_sub(at[(k + 1) % 3], at[k]),
                                    tn_sub(tn_v2((float)x, (float)y), at[k])) > 0;
            if (left_of % 3 == 0 && grid->counts[y][x] < 2)
                grid->counts[y][x]++;
        }
    }
}

static bool is_in_square(tn_vec2 uv) {
    return fabsf(uv.x - 0.5F) <= 0.55F && fabsf(uv.y - 0.5F) <= 0.55F;
}

static coverage *start_coverage(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs) {
    coverage *grid = tn_new(arena, coverage, 1);
    tn_vec2 high = {-1, -1};
    grid->low = tn_v2(2, 2);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        grid->low = is_in_square(uvs[c]) ? tn_min(grid->low, uvs[c]) : grid->low;
        high = is_in_square(uvs[c]) ? tn_max(high, uvs[c]) : high;
    }
    grid->per_unit =
        tn_v2(GRID / fmaxf(high.x - grid->low.x, 1e-6F), GRID / fmaxf(high.y - grid->low.y, 1e-6F));
    return grid;
}

static bool looks_like_lightmap(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs) {
    tn_triangles triangles = tn_triangulate(arena, mesh);
    coverage *grid = start_coverage(arena, mesh, uvs);
    double area = 0, unmapped = 0, uv_area = 0;
    for (const uint32_t *c = triangles.corners; c < triangles.corners + 3 * (size_t)triangles.count;
         c += 3) {
        const tn_vec2 own[] = {uvs[c[0]], uvs[c[1]], uvs[c[2]]};
        double size =
            tn_length(tn_area_vector(tn_corner_position(mesh, c[0]), tn_corner_position(mesh, c[1]),
                                     tn_corner_position(mesh, c[2])));
        float uv_size = fabsf(tn_cross(tn_sub(own[1], own[0]), tn_sub(own[2], own[0]))) / 2;
        bool mapped =
            is_in_square(own[0]) && is_in_square(own[1]) && is_in_square(own[2]) && uv_size > 0;
        area += size;
        unmapped += mapped ? 0 : size;
        uv_area += mapped ? uv_size * grid->per_unit.x * grid->per_unit.y : 0;
        if (uv_area > 2 * GRID * GRID) /* it must overlap, and drawing it all could take long */
            return false;
        if (mapped)
            cover(grid, own);
    }
    uint32_t samples[3] = {0};
    for (int i = 0; i < GRID * GRID; i++)
        samples[grid->counts[i / GRID][i % GRID]]++;
    return !(unmapped > MOST_UNMAPPED * area) &&
           samples[2] <= MOST_SHARED * (samples[1] + samples[2]);
}

static uint32_t last_set_of(const tn_mesh *mesh) {
    uint32_t set = TN_UV_SETS - 1;
    while (set && !mesh->uvs[set])
        set--;
    return set;
}

/* A part that says what size its lightmap was packed for has one, however bad, in its last set. */
static bool holds_data(tn_arena *scratch, const tn_asset *asset, uint32_t set) {
    bool data = false;
    for (const tn_part *part = asset->parts.items;
         part < asset->parts.items + asset->parts.count && !data; part++) {
        if (part->mesh->uvs[set] && !(part->lightmap_px && set == last_set_of(part->mesh)))
            data = !looks_like_lightmap(scratch, part->mesh, part->mesh->uvs[set]);
        tn_arena_clear(scratch);
    }
    return data;
}

static uint32_t find_data_sets(const tn_asset *asset) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    tn_asset rest = *asset; /* its lightmap set is the next spare one to look at */
    uint32_t data = 0;
    rest.data_uv_sets = 0;
    for (uint32_t set; (set = tn_asset_lightmap_set(&rest)) != TN_NONE;
         rest.data_uv_sets |= 1U << set)
        data |= holds_data(scratch, asset, set) ? 1U << set : 0;
    tn_arena_free(scratch);
    return data;
}

bool tn_sort_uv_sets(tn_asset *asset, uint32_t asked, tn_error *error) {
    asset->data_uv_sets = find_data_sets(asset);
    if (asked == 0)
        return true;
    uint32_t passed_over = (1U << asked) - 2;
    asset->data_uv_sets = (asset->data_uv_sets | passed_over) & ~(1U << asked);
    return tn_asset_lightmap_set(asset) == asked ||
           tn_fail(error, TN_ERROR_INPUT,
                   "--lightmap-set %u: a material of '%s' samples that UV set", asked, asset->name);
}
