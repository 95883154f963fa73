/* Rasterises by distance to the edges (after Pineda 1988). A sample goes to the facet that it is
 * deepest in or nearest to, so that no sliver is lost and the order of facets does not matter. */
#include "bake/patch.h"

typedef struct span {
    int32_t first, last;
} span;

typedef struct outline {
    tn_dvec2 corners[3]; /* in the grid, where samples lie on whole numbers */
    tn_dvec2 low, high;  /* with the margin */
} outline;

static outline outline_of(const tn_grid *grid, const tn_facet *facet) {
    outline shape;
    for (int k = 0; k < 3; k++)
        shape.corners[k] = tn_step(tn_d2(-0.5, -0.5), tn_widen2(tn_facet_uv(facet, k)), grid->side);
    tn_dvec2 *at = shape.corners, margin = {grid->margin, grid->margin};
    shape.low = tn_sub(tn_min(tn_min(at[0], at[1]), at[2]), margin);
    shape.high = tn_add(tn_max(tn_max(at[0], at[1]), at[2]), margin);
    return shape;
}

/* The whole numbers from `low` to `high` that are also from `first` to `last`. */
static span span_within(double low, double high, int32_t first, int32_t last) {
    low = TN_CLAMP(low, first, last + 1);
    high = TN_CLAMP(high, first - 1, last);
    span whole = {(int32_t)low, (int32_t)high};
    return (span){whole.first + (whole.first < low), whole.last - (whole.last > high)};
}

static span patches_touching(const tn_grid *grid, double low, double high) {
    return span_within(low / TN_PATCH_SIDE - 1, (high + 1) / TN_PATCH_SIDE, 0,
                       (int32_t)grid->patches_across - 1);
}

tn_grid tn_grid_new(tn_arena *arena, const tn_facets *facets, uint32_t side, float margin) {
    tn_grid grid = {facets, side, (side + TN_PATCH_SIDE - 1) / TN_PATCH_SIDE, margin, NULL, {0}};
    tn_indices pair_facets = {0}, pair_patches = {0};
    for (uint32_t i = 0; i < facets->count; i++) {
        outline shape = outline_of(&grid, &facets->items[i]);
        span columns = patches_touching(&grid, shape.low.x, shape.high.x);
        span rows = patches_touching(&grid, shape.low.y, shape.high.y);
        for (int32_t row = rows.first; row <= rows.last; row++) {
            for (int32_t column = columns.first; column <= columns.last; column++) {
                tn_push(arena, &pair_facets, i);
                tn_push(arena, &pair_patches,
                        (uint32_t)row * grid.patches_across + (uint32_t)column);
            }
        }
    }
    grid.pairs = pair_facets.items;
    grid.patches = tn_group_by(arena, pair_patches.items, pair_patches.count,
                               grid.patches_across * grid.patches_across);
    return grid;
}

/* A facet as seen from one patch. For the edge that faces each corner, the distance inside it is
 * x * edge.x + y * edge.y + edge.z, with x and y counted from the start of the apron. */
typedef struct edges {
    tn_vec3 lines[3];
    float per_height[3]; /* turns that distance into the corner's weight */
    span columns, rows;
} edges;

static edges edges_of(const tn_grid *grid, const tn_patch *patch, const tn_facet *facet) {
    outline shape = outline_of(grid, facet);
    tn_dvec2 start = {patch->left - 1, patch->top - 1}, *at = shape.corners;
    edges found = {
        .columns = span_within(shape.low.x - start.x, shape.high.x - start.x, 0, TN_PATCH_SIDE + 1),
        .rows = span_within(shape.low.y - start.y, shape.high.y - start.y, 0, TN_PATCH_SIDE + 1)};
    double area = tn_cross(tn_sub(at[1], at[0]), tn_sub(at[2], at[0]));
    for (int k = 0; k < 3; k++) {
        tn_dvec2 from = at[(k + 1) % 3], along = tn_sub(at[(k + 2) % 3], from);
        double length = copysign(tn_length(along), area);
        tn_dvec2 inward = tn_scale(tn_d2(-along.y, along.x), 1 / length);
        found.lines[k] = tn_narrow(tn_d3(inward.x, inward.y, tn_dot(inward, tn_sub(start, from))));
        found.per_height[k] = (float)(length / area);
    }
    return found;
}

static float inside(const edges *facet, int edge, int32_t x, int32_t y) {
    tn_vec3 line = facet->lines[edge];
    return (float)x * line.x + ((float)y * line.y + line.z);
}

static void claim_samples(const edges *facet, uint32_t owner, float *restrict depths,
                          uint32_t *restrict owners) {
    for (int32_t y = facet->rows.first; y <= facet->rows.last; y++) {
        for (int32_t x = facet->columns.first; x <= facet->columns.last; x++) {
            float a = inside(facet, 0, x, y), b = inside(facet, 1, x, y),
                  c = inside(facet, 2, x, y);
            float depth = TN_MIN(a, b);
            depth = TN_MIN(depth, c);
            int32_t at = y * TN_PATCH_STRIDE + x;
            owners[at] = depth > depths[at] ? owner : owners[at];
            depths[at] = TN_MAX(depths[at], depth);
        }
    }
}

/* Outside the facet: the nearest point of the edge that the sample is furthest beyond. */
static tn_vec2 weights_at(const edges *facet, int32_t x, int32_t y) {
    float depths[] = {inside(facet, 0, x, y), inside(facet, 1, x, y), inside(facet, 2, x, y)};
    float least = TN_MIN(depths[0], depths[1]);
    if (TN_MIN(least, depths[2]) >= 0)
        return tn_v2(depths[1] * facet->per_height[1], depths[2] * facet->per_height[2]);
    int far = depths[2] < least ? 2 : depths[1] < depths[0], next = (far + 1) % 3;
    tn_vec3 crossed = facet->lines[far], other = facet->lines[next];
    float turn = crossed.x * other.x + crossed.y * other.y;
    float along = (depths[next] - depths[far] * turn) * facet->per_height[next], weights[3] = {0};
    weights[next] = TN_CLAMP(along, 0.0F, 1.0F);
    weights[(far + 2) % 3] = 1 - weights[next];
    return tn_v2(weights[1], weights[2]);
}

static void place_sample(tn_sample *sample, const tn_facet *facet, tn_vec2 weights) {
    sample->facet = facet;
    sample->weights = weights;
    sample->position = tn_blend(tn_facet_position(facet, 0), tn_facet_position(facet, 1),
                                tn_facet_position(facet, 2), weights);
    sample->finish.openness = 1;
}

tn_patch tn_patch_at(tn_arena *arena, const tn_grid *grid, size_t index) {
    tn_patch patch = {.left = (int32_t)(index % grid->patches_across * TN_PATCH_SIDE),
                      .top = (int32_t)(index / grid->patches_across * TN_PATCH_SIDE),
                      .grid_side = grid->side};
    uint32_t count = tn_group_size(&grid->patches, (uint32_t)index);
    const uint32_t *pairs = tn_group_items(&grid->patches, (uint32_t)index);
    if (!count)
        return patch;

    float depths[TN_PATCH_SAMPLES];
    uint32_t owners[TN_PATCH_SAMPLES];
    for (int i = 0; i < TN_PATCH_SAMPLES; i++) {
        depths[i] = -grid->margin;
        owners[i] = TN_NONE;
    }
    edges *shapes = tn_new(arena, edges, count);
    for (uint32_t i = 0; i < count; i++) {
        shapes[i] = edges_of(grid, &patch, &grid->facets->items[grid->pairs[pairs[i]]]);
        claim_samples(&shapes[i], i, depths, owners);
    }

    tn_groups owned = tn_group_by(arena, owners, TN_PATCH_SAMPLES, count);
    patch.samples = tn_new(arena, tn_sample, TN_PATCH_SAMPLES);
    patch.covered_count = owned.starts[count];
    patch.covered = tn_new(arena, tn_sample *, patch.covered_count);
    for (uint32_t i = 0; i < patch.covered_count; i++) {
        int32_t at = (int32_t)owned.items[i];
        patch.covered[i] = &patch.samples[at];
        place_sample(patch.covered[i], &grid->facets->items[grid->pairs[pairs[owners[at]]]],
                     weights_at(&shapes[owners[at]], at % TN_PATCH_STRIDE, at / TN_PATCH_STRIDE));
    }
    return patch;
}

/* Undoes what a MikkTSpace shader does with the blended normal and tangent, which it does not
 * normalise. Their bitangent is square to both, which leaves two equations. The result is
 * of about unit length. */
tn_vec3 tn_in_tangent_frame(const tn_sample *sample) {
    const tn_facet *facet = sample->facet;
    const tn_vec4 *tangents = facet->mesh->tangents;
    tn_vec3 normal = tn_facet_blend(facet, facet->mesh->normals, sample->weights);
    tn_vec3 tangent =
        tn_blend(tn_xyz(tangents[facet->corners[0]]), tn_xyz(tangents[facet->corners[1]]),
                 tn_xyz(tangents[facet->corners[2]]), sample->weights);
    float along_tangent = tn_dot(sample->normal, tangent),
          along_normal = tn_dot(sample->normal, normal);
    float skew = tn_dot(tangent, normal);
    tn_vec3 local = {along_tangent * tn_length2(normal) - along_normal * skew,
                     tn_dot(sample->normal, tn_cross(normal, tangent)) *
                         tangents[facet->corners[0]].w,
                     along_normal * tn_length2(tangent) - along_tangent * skew};
    local.z = TN_MAX(1e-6F, local.z); /* engines that store two channels assume that it faces out */
    return local;
}
