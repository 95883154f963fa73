#include "geometry/look.h"

#include "base/parallel.h"
#include "image/srgb.h"

enum {
    REGIONS_ACROSS = 8,
    SMALLEST_REGION_PX = 6, /* a smaller one would measure single pixels */
    LEVEL_VIEWS = 8,
    SMALLEST_PX = 24,
    LARGEST_PX = 96 /* a larger picture costs more, and shows no other fault */
};

/* Pictures of a level are at least this many pixels wide for each triangle across it. */
static const double PX_TO_A_TRIANGLE = 3.5;

/* The worst region may be this many times as wrong as the whole. */
static const double REGION_ALLOWANCE = 4;

static const float BACKGROUND = 0.18F, AMBIENT = 0.3F;

/* Props are mostly seen from above, and at times from a little below. */
static const double LOWEST_VIEW = -0.3;

tn_viewing tn_viewing_of_level(const tn_asset *asset, uint32_t level, tn_box bounds) {
    double error_m = 0;
    for (const tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++)
        if (part->lods.count)
            error_m = fmax(error_m, part->lods.items[TN_MIN(level, part->lods.count) - 1].error_m);
    double px = fmax(tn_box_diagonal(bounds) / error_m,
                     PX_TO_A_TRIANGLE * sqrt((double)tn_asset_triangles(asset, level)));
    return (tn_viewing){bounds, (uint32_t)TN_CLAMP(px, SMALLEST_PX, LARGEST_PX), LEVEL_VIEWS, 0.9};
}

typedef struct camera {
    tn_dvec3 corner, right, down; /* the picture's top left, and a pixel's step each way */
    tn_dvec3 way, light;
} camera;

static camera camera_for(const tn_viewing *viewing, uint32_t view) {
    tn_dvec3 eye = tn_spiral_direction(view, viewing->views, LOWEST_VIEW, viewing->turn);
    tn_dvec3 right = tn_unit(tn_cross(tn_d3(0, 0, 1), eye)), down = tn_cross(right, eye);
    double width = tn_box_diagonal(viewing->bounds), pixel = width / viewing->side_px;
    return (camera){
        .corner = tn_step(tn_box_center(viewing->bounds), tn_add(right, down), -width / 2),
        .right = tn_scale(right, pixel),
        .down = tn_scale(down, pixel),
        .way = tn_scale(eye, -1),
        .light = tn_unit(tn_step(tn_step(eye, right, view % 2 ? 0.6 : -0.6), down, -0.8))};
}

static tn_dvec3 point_in(const camera *from, double x, double y) {
    return tn_step(tn_step(from->corner, from->right, x), from->down, y);
}

static tn_vec3 shade(const tn_sight *sight, const camera *from, const tn_sighting *seen,
                     tn_dvec3 normal) {
    tn_finish finish = tn_finish_at(sight->sampler, &seen->point);
    float lit = fmaxf((float)tn_dot(normal, from->light), 0);
    return tn_step(finish.emission, finish.color, AMBIENT + (1 - AMBIENT) * lit);
}

/* Four samples, on a rotated grid. */
static tn_vec4 draw_pixel(const tn_sight *sight, const camera *from, uint32_t x, uint32_t y,
                          tn_vec3 *mean_normal) {
    static const tn_dvec2 offsets[] = {
        {0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
    tn_vec3 sum = {0, 0, 0};
    float covered = 0;
    for (size_t i = 0; i < TN_COUNT(offsets); i++) {
        tn_sighting seen =
            tn_sight_through(sight, point_in(from, x + offsets[i].x, y + offsets[i].y), from->way);
        covered += seen.placement ? 0.25F : 0;
        if (seen.placement && sight->sampler) {
            seen.point.footprint =
                (float)(tn_length(from->right) / 2 / tn_mean_scale(seen.placement));
            tn_dvec3 normal = tn_sighted_normal(sight, &seen);
            sum = tn_step(sum, shade(sight, from, &seen, normal), 0.25F);
            *mean_normal = tn_step(*mean_normal, tn_narrow(normal), 0.25F);
        }
    }
    float behind = (1 - covered) * BACKGROUND;
    return tn_v4(tn_linear_to_srgb(fminf(sum.x + behind, 1)),
                 tn_linear_to_srgb(fminf(sum.y + behind, 1)),
                 tn_linear_to_srgb(fminf(sum.z + behind, 1)), covered);
}

typedef struct drawing {
    const tn_sight *sight;
    tn_look look;
} drawing;

static void draw_view(void *data, size_t view, const tn_worker *worker) {
    (void)worker;
    const drawing *job = data;
    const tn_viewing *viewing = &job->look.viewing;
    camera from = camera_for(viewing, (uint32_t)view);
    uint32_t side = viewing->side_px;
    /* No ray is cast further than two pixels outside the bounds. */
    tn_dvec3 size = tn_box_size(viewing->bounds);
    double reach[2] = {2, 2};
    for (int axis = 0; axis < 3; axis++) {
        double half = tn_axis(size, axis) / 2 / tn_length2(from.right);
        reach[0] += half * fabs(tn_axis(from.right, axis));
        reach[1] += half * fabs(tn_axis(from.down, axis));
    }
    float grey = tn_linear_to_srgb(BACKGROUND);
    size_t at = view * side * side;
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++, at++)
            job->look.pixels[at] =
                fabs(x + 0.5 - side / 2.0) < reach[0] && fabs(y + 0.5 - side / 2.0) < reach[1]
                    ? draw_pixel(job->sight, &from, x, y, &job->look.normals[at])
                    : tn_v4(grey, grey, grey, 0);
}

static size_t pixel_count(const tn_viewing *viewing) {
    return (size_t)viewing->views * viewing->side_px * viewing->side_px;
}

tn_look tn_look_of(tn_arena *arena, const tn_sight *sight, const tn_viewing *viewing) {
    size_t count = pixel_count(viewing);
    drawing job = {sight, {*viewing, tn_new(arena, tn_vec4, count), tn_new(arena, tn_vec3, count)}};
    tn_parallel_for(arena, viewing->views, draw_view, &job);
    return job.look;
}

/* A prop that is as grey as the background would seem the same whatever its outline, so a change
 * of cover counts as at least this contrast. */
static const float LEAST_CONTRAST = 0.15F;

/* Visual masking: a change is not seen up to this share of the original's contrast round it, so one
 * tangle of leaves may stand for another. */
static const float MASKING = 0.25F;

/* The contrast that a change of 1 in the normal counts as. */
static const float SLOPE_CONTRAST = 0.1F;

double tn_look_error(const tn_look *a, const tn_look *b) {
    double sum = 0, covered = 0;
    for (size_t i = 0; i < pixel_count(&a->viewing); i++) {
        float cover = LEAST_CONTRAST * (a->pixels[i].w - b->pixels[i].w);
        sum += fmaxf(tn_length2(tn_sub(tn_xyz(a->pixels[i]), tn_xyz(b->pixels[i]))) / 3,
                     cover * cover);
        covered += a->pixels[i].w > 0 || b->pixels[i].w > 0;
    }
    return covered > 0 ? sqrt(sum / covered) : 0;
}

double tn_outline_error(const tn_look *a, const tn_look *b) {
    double apart = 0, covered = 0;
    for (size_t i = 0; i < pixel_count(&a->viewing); i++) {
        apart += fabsf(a->pixels[i].w - b->pixels[i].w);
        covered += fmaxf(a->pixels[i].w, b->pixels[i].w);
    }
    return covered > 0 ? apart / covered : 0;
}

/* The colours and the normals of the nine pixels round one. */
typedef struct spread {
    tn_vec3 low[2], high[2];
} spread;

static spread spread_at(const tn_look *look, size_t at) {
    size_t side = look->viewing.side_px;
    tn_vec3 color = tn_xyz(look->pixels[at]), normal = look->normals[at];
    spread found = {{color, normal}, {color, normal}};
    for (size_t k = 0; k < 9; k++) {
        size_t near = at + k / 3 * side + k % 3 - side - 1;
        tn_vec3 values[] = {tn_xyz(look->pixels[near]), look->normals[near]};
        for (int i = 0; i < 2; i++) {
            found.low[i] = tn_min(found.low[i], values[i]);
            found.high[i] = tn_max(found.high[i], values[i]);
        }
    }
    return found;
}

/* How far a pixel lies outside a spread, squared, beyond what the original's own clutter masks. */
static float excess_at(const tn_look *look, size_t at, const spread *other,
                       const spread *original) {
    const tn_vec3 own[] = {tn_xyz(look->pixels[at]), look->normals[at]};
    float excess[2];
    for (int i = 0; i < 2; i++)
        excess[i] =
            fmaxf(tn_distance(own[i], tn_max(other->low[i], tn_min(other->high[i], own[i]))) -
                      MASKING * tn_distance(original->low[i], original->high[i]),
                  0);
    return excess[0] * excess[0] / 3 + powf(SLOPE_CONTRAST * excess[1], 2);
}

static float change_at(const tn_look *original, const tn_look *other, size_t at) {
    spread was = spread_at(original, at), now = spread_at(other, at);
    return fmaxf(excess_at(original, at, &now, &was), excess_at(other, at, &was, &was));
}

static void note_worst_region(tn_look_change *change, const tn_viewing *viewing, uint32_t view,
                              const float *squares) {
    uint32_t side = viewing->side_px,
             region = TN_MAX(side / REGIONS_ACROSS, (uint32_t)SMALLEST_REGION_PX);
    camera from = camera_for(viewing, view);
    for (uint32_t top = 0; top + region <= side; top += region / 2) {
        for (uint32_t left = 0; left + region <= side; left += region / 2) {
            double sum = 0;
            for (size_t y = top; y < top + region; y++)
                for (size_t x = left; x < left + region; x++)
                    sum += squares[y * side + x];
            if (sqrt(sum) / region > change->worst)
                *change = (tn_look_change){
                    .worst = sqrt(sum) / region,
                    .where = point_in(&from, left + region / 2.0, top + region / 2.0),
                    .way = from.way};
        }
    }
}

tn_look_change tn_noticed_change(tn_arena *scratch, const tn_look *original, const tn_look *other) {
    size_t side = original->viewing.side_px;
    float *squares = tn_new(scratch, float, side *side);
    double sum = 0, covered = 0;
    tn_look_change change = {0};
    for (uint32_t view = 0; view < original->viewing.views; view++) {
        for (size_t i = side + 1; i < side * side - side - 1; i++) {
            size_t at = view * side * side + i;
            bool shown = original->pixels[at].w > 0 || other->pixels[at].w > 0;
            sum += squares[i] = shown ? change_at(original, other, at) : 0;
            covered += shown;
        }
        note_worst_region(&change, &original->viewing, view, squares);
    }
    change.mean = covered > 0 ? sqrt(sum / covered) : 0;
    change.overall = fmax(change.mean, change.worst / REGION_ALLOWANCE);
    return change;
}
