#include "geometry/plane_sets.h"

enum {
    MOST_TRIANGLES = 32 /* of a small shell; a larger one is better searched by its tree */
};

/* In its shell's own frame. */
typedef struct disc {
    tn_dvec3 normal, center;
    double lift; /* how far from a parallel plane the centre may be, if the triangle meets it */
} disc;

struct tn_plane_sets {
    const tn_anatomy *anatomy;
    const disc **discs; /* for each shell, round its triangles; NULL unless it is small */
};

static const disc *discs_round(tn_arena *arena, const tn_surface *surface) {
    if (surface->triangle_count > MOST_TRIANGLES)
        return NULL;
    disc *discs = tn_new(arena, disc, surface->triangle_count);
    for (uint32_t t = 0; t < surface->triangle_count; t++) {
        tn_triangle at = tn_surface_triangle(surface, t);
        discs[t] = (disc){tn_unit(tn_triangle_area_vector(&at)), tn_triangle_center(&at),
                          sqrt(2 * TN_PARALLEL) * tn_box_diagonal(tn_triangle_bounds(&at))};
    }
    return discs;
}

const tn_plane_sets *tn_plane_sets_of(tn_arena *arena, const tn_anatomy *anatomy) {
    tn_plane_sets sets = {anatomy, tn_new(arena, const disc *, anatomy->shell_count)};
    uint32_t *firsts = tn_new_unset(arena, anatomy->pieces.count); /* shell of each piece */
    for (uint32_t i = 0; i < anatomy->instances.count; i++) {
        const tn_instance *instance = &anatomy->instances.items[i];
        const tn_surfaces *surfaces = &anatomy->pieces.items[instance->piece].surfaces;
        uint32_t first = firsts[instance->piece];
        for (uint32_t k = 0; k < surfaces->count; k++)
            sets.discs[instance->first_shell + k] =
                first == TN_NONE ? discs_round(arena, &surfaces->items[k]) : sets.discs[first + k];
        firsts[instance->piece] = instance->first_shell;
    }
    return tn_copy(arena, &sets, 1);
}

static bool meets_any(disc one, const disc *others, uint32_t count, double tolerance) {
    for (const disc *other = others; other < others + count; other++)
        if (fabs(tn_dot(one.normal, other->normal)) > 1 - 2 * TN_PARALLEL &&
            fabs(tn_dot(tn_sub(one.center, other->center), other->normal)) <= tolerance + one.lift)
            return true;
    return false;
}

bool tn_may_share_plane(const tn_plane_sets *sets, uint32_t a, uint32_t b, double tolerance) {
    if (!sets->discs[a] || !sets->discs[b])
        return true;
    const tn_shell *guest = &sets->anatomy->shells[a], *host = &sets->anatomy->shells[b];
    bool one_frame = sets->anatomy->labels[a].instance == sets->anatomy->labels[b].instance;
    tn_transform to_host = one_frame ? TN_IDENTITY : tn_into_frame_of(host, guest);
    for (uint32_t t = 0; t < guest->surface->triangle_count; t++) {
        disc moved = sets->discs[a][t];
        if (!one_frame) {
            moved.normal = tn_transform_vector(&to_host, moved.normal);
            moved.center = tn_transform_point(&to_host, moved.center);
        }
        if (meets_any(moved, sets->discs[b], host->surface->triangle_count, tolerance))
            return true;
    }
    return false;
}
