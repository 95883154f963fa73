#include "collider/soup.h"

#include "base/map.h"
#include "base/random.h"
#include "mesh/copies.h"
#include "mesh/topology.h"
#include "mesh/triangulate.h"

enum {
    FINELY_CUT_TRIANGLES = 30000
};

static const double ALIKE_SIZE = 1.25;

uint64_t tn_cell_key(tn_dvec3 point, tn_dvec3 cells_per_m) {
    tn_dvec3 at = tn_mul(point, cells_per_m);
    uint64_t x = (uint64_t)(int64_t)floor(at.x), y = (uint64_t)(int64_t)floor(at.y);
    return tn_hash(((uint64_t)(int64_t)floor(at.z) << 42) + (y << 21) + x + TN_GOLDEN_GAMMA);
}

typedef struct gathering {
    tn_arena *arena;
    tn_dvec3 origin, cells_per_m;
    bool thinning;
    tn_map seen; /* triangles, by the cells of their corners */
    tn_copy_filter copies;
    tn_soups soups;
} gathering;

static bool is_new(gathering *job, const tn_triangle *triangle) {
    const tn_dvec3 *at = triangle->corners;
    if (!job->thinning)
        return !tn_is_surplus_copy(&job->copies, tn_narrow(at[0]), tn_narrow(at[1]),
                                   tn_narrow(at[2]));
    uint64_t key = 0;
    for (int i = 0; i < 3; i++)
        key += tn_cell_key(at[i], job->cells_per_m);
    uint32_t *slot = tn_map_slot(&job->seen, key), before = *slot;
    *slot = 0;
    return before == TN_NONE;
}

typedef struct part_shells {
    tn_triangles triangles;
    tn_face_sets shells;
} part_shells;

static void add_placement(gathering *job, const tn_mesh *mesh, const part_shells *part,
                          tn_transform world) {
    uint32_t first = job->soups.count;
    for (uint32_t i = 0; i < part->shells.faces.count; i++)
        tn_push(job->arena, &job->soups, (tn_soup){0});
    world.origin = tn_sub(world.origin, job->origin);
    bool mirrored = tn_determinant(&world) < 0;
    for (uint32_t t = 0; t < part->triangles.count; t++) {
        tn_triangle placed;
        for (uint32_t i = 0; i < 3; i++)
            placed.corners[mirrored ? 2 - i : i] = tn_transform_point(
                &world, tn_corner_position(mesh, part->triangles.corners[3 * t + i]));
        tn_soup *soup = &job->soups.items[first + part->shells.labels[part->triangles.faces[t]]];
        if (is_new(job, &placed))
            tn_push(job->arena, soup, placed);
    }
}

/* The last soup has all the rest. Shells that are hardly larger than those go there too. */
static tn_soups keep_largest(tn_arena *arena, tn_soups all, uint32_t most) {
    double *keys = tn_new(arena, double, all.count);
    for (uint32_t i = 0; i < all.count; i++) {
        tn_box bounds = TN_EMPTY_BOX;
        for (uint32_t t = 0; t < all.items[i].count; t++)
            bounds = tn_box_union(bounds, tn_triangle_bounds(&all.items[i].items[t]));
        keys[i] = -tn_box_diagonal(bounds);
    }
    const uint32_t *order = tn_order_by(arena, keys, all.count);
    tn_soups kept = {0};
    if (all.count > most) {
        double like_the_rest = ALIKE_SIZE * keys[order[most]];
        while (most > 1 && keys[order[most - 2]] > like_the_rest)
            most--;
    }
    for (uint32_t i = 0; i < all.count && keys[order[i]] < 0; i++) {
        tn_soup soup = all.items[order[i]];
        if (kept.count == 0 || kept.count < most)
            tn_push(arena, &kept, soup);
        else
            for (uint32_t t = 0; t < soup.count; t++)
                tn_push(arena, tn_last(&kept), soup.items[t]);
    }
    return kept;
}

tn_soups tn_shell_soups(tn_arena *arena, const tn_asset *asset, tn_dvec3 origin, double grain,
                        uint32_t most_shells) {
    tn_arena *scratch = tn_arena_child(arena);
    gathering job = {.arena = arena,
                     .origin = origin,
                     .cells_per_m = {1 / grain, 1 / grain, 1 / grain},
                     .thinning = tn_asset_triangles(asset, 0) > FINELY_CUT_TRIANGLES,
                     .seen = tn_map_new(scratch, FINELY_CUT_TRIANGLES),
                     .copies = tn_copy_filter_new(scratch, tn_asset_triangles(asset, 0))};
    part_shells *parts = tn_new(scratch, part_shells, asset->parts.count);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        const tn_mesh *mesh = asset->parts.items[i].mesh;
        parts[i] = (part_shells){tn_triangulate(scratch, mesh), tn_find_shells(scratch, mesh)};
    }
    tn_placements placed = tn_asset_placements(scratch, asset);
    for (uint32_t i = 0; i < placed.count; i++) {
        uint32_t part = placed.items[i].part;
        add_placement(&job, asset->parts.items[part].mesh, &parts[part], placed.items[i].world);
    }
    tn_arena_free(scratch);
    return keep_largest(arena, job.soups, most_shells);
}

static void cut_triangle(tn_arena *arena, const tn_triangle *whole, const tn_plane *plane,
                         tn_soup *halves) {
    tn_dvec3 outlines[2][4];
    uint32_t counts[2] = {0, 0};
    for (int i = 0; i < 3; i++) {
        tn_dvec3 from = whole->corners[i], to = whole->corners[(i + 1) % 3];
        double start = tn_plane_height(plane, from), end = tn_plane_height(plane, to);
        int side = start > 0;
        outlines[side][counts[side]++] = from;
        for (int half = 0; half < 2 && side != (end > 0); half++)
            outlines[half][counts[half]++] = tn_lerp(from, to, start / (start - end));
    }
    for (int half = 0; half < 2; half++)
        for (uint32_t i = 2; i < counts[half]; i++)
            tn_push(arena, &halves[half],
                    (tn_triangle){{outlines[half][0], outlines[half][i - 1], outlines[half][i]}});
}

void tn_cut_soup(tn_arena *arena, tn_soup soup, const tn_plane *plane, tn_soup *halves) {
    for (uint32_t t = 0; t < soup.count; t++)
        cut_triangle(arena, &soup.items[t], plane, halves);
}
