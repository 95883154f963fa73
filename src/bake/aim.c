#include "bake/aim.h"

#include "base/map.h"

static const float FLAT_COSINE = 0.9999F;

static uint32_t vertex_of(const tn_facet *facet, int corner) {
    return facet->mesh->corner_vertices[facet->corners[corner % 3]];
}

static void find_part_creases(tn_arena *scratch, tn_facet *facets, uint32_t count) {
    tn_map sides = tn_map_new(scratch, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        facets[i].creases = 7;
        for (int k = 0; k < 3; k++) {
            uint32_t a = vertex_of(&facets[i], k + 1), b = vertex_of(&facets[i], k + 2);
            uint32_t *other = tn_map_slot(&sides, tn_pair_key(TN_MIN(a, b), TN_MAX(a, b)));
            if (*other == TN_NONE) {
                *other = 3 * i + (uint32_t)k;
            } else if (tn_dot(facets[*other / 3].normal, facets[i].normal) > FLAT_COSINE) {
                facets[i].creases &= ~(1U << k);
                facets[*other / 3].creases &= ~(1U << *other % 3);
            }
        }
    }
}

void tn_find_creases(tn_arena *arena, tn_facets *facets) {
    tn_arena *scratch = tn_arena_child(arena);
    for (uint32_t first = 0, end; first < facets->count; first = end) {
        end = tn_end_of_part(facets, first);
        find_part_creases(scratch, facets->items + first, end - first);
        tn_arena_clear(scratch);
    }
    tn_arena_free(scratch);
}

static float weight_of(const tn_sample *sample, int corner) {
    tn_vec2 weights = sample->weights;
    return corner == 0 ? 1 - weights.x - weights.y : corner == 1 ? weights.x : weights.y;
}

/* To the nearest crease, or to a corner where others end; at most `limit_m`. */
static float distance_to_crease(const tn_sample *sample, float limit_m) {
    const tn_facet *facet = sample->facet;
    for (int k = 0; k < 3; k++) {
        float distance_m = limit_m;
        if (facet->creases >> k & 1)
            distance_m = weight_of(sample, k) * facet->heights_m[k];
        limit_m = TN_MIN(limit_m, distance_m);
        bool between_flat_sides = (facet->creases & ~(1U << k)) == 0;
        if (between_flat_sides &&
            tn_dot(facet->cage[vertex_of(facet, k)], facet->normal) < FLAT_COSINE)
            limit_m = fminf(
                limit_m, facet->scale * tn_distance(sample->position, tn_facet_position(facet, k)));
    }
    return limit_m;
}

/* Toward the point that is furthest from the facet's sides, or all the way to it. */
static tn_vec3 moved_inward(const tn_sample *sample, float distance_m) {
    const tn_facet *facet = sample->facet;
    tn_vec3 weights = {1 / facet->heights_m[0], 1 / facet->heights_m[1], 1 / facet->heights_m[2]};
    weights = tn_scale(weights, 1 / (weights.x + weights.y + weights.z));
    tn_vec3 incenter = tn_blend(tn_facet_position(facet, 0), tn_facet_position(facet, 1),
                                tn_facet_position(facet, 2), tn_v2(weights.y, weights.z));
    float whole_m = facet->scale * tn_distance(sample->position, incenter);
    return whole_m > distance_m ? tn_lerp(sample->position, incenter, distance_m / whole_m)
                                : incenter;
}

tn_aim tn_aim_of(const tn_sample *sample, float band_m, float inset_m) {
    float clear_m = distance_to_crease(sample, TN_MAX(band_m, inset_m));
    tn_vec3 normal = sample->facet->normal;
    return (tn_aim){clear_m < inset_m ? moved_inward(sample, inset_m) : sample->position,
                    clear_m < band_m ? tn_lerp(tn_sample_outward(sample), normal, clear_m / band_m)
                                     : normal};
}
