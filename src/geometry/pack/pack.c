/* A trial drops the islands on to a canvas, largest first, each at the turn that lies lowest.
 * Trials close in on the density, two at a time whatever the number of threads. */
#include "geometry/pack/pack.h"

#include "base/parallel.h"
#include "base/random.h"
#include "geometry/pack/canvas.h"

enum {
    TRIALS_TO_A_ROUND = 2,
    ASKEW_TURNS = 12, /* in a half circle */
    FEW = 20          /* of islands: too few to fill each other's corners, so any may lie askew */
};

/* More than rounding a UV to a float can move it, as a share of the square. */
static const double ROUNDING = 2e-7;

/* Shares of its box. An island that fills more than the first is the same upside down. Among many,
 * only one that fills less than the second, as a bent strip does, packs better askew. */
static const double BOXY_FILL = 0.92, SPARSE_FILL = 0.4;

/* Lengths are in cells of the canvas, which need not be texels. */
typedef struct problem {
    tn_islands islands;
    const tn_pack_options *options;
    int32_t cells;
    double margin, min_side;
} problem;

typedef struct trial {
    const problem *job;
    double density; /* cells to a metre */
    uint32_t variant;
    tn_pose *poses;
    bool fits;
} trial;

static problem problem_of(tn_islands islands, const tn_pack_options *options) {
    double size = options->size_px, root = sqrt(islands.count);
    /* Four cells to a gap waste little, and a few islands do not repay a fine canvas. */
    double useful = TN_CLAMP(64 * root, 256, TN_MAX(1024, TN_MIN(32 * root, 8192)));
    double wanted = 4 * size / TN_MAX(options->gap_px, 1);
    double cells = ceil(TN_CLAMP(wanted, 128, useful));
    return (problem){islands, options, (int32_t)cells,
                     (options->gap_px / size / 2 + ROUNDING) * cells,
                     (options->min_island_px / size + ROUNDING) * cells};
}

static tn_dvec2 stretch_of(const problem *job, const tn_island *island, double density) {
    double flat = 1e-9 * island->size.x; /* no stretch gives width to a line */
    return tn_d2(island->size.x > 0 ? TN_MAX(density, job->min_side / island->size.x) : density,
                 island->size.y > flat ? TN_MAX(density, job->min_side / island->size.y) : density);
}

/* About how many cells an island's stencil covers. */
static double cells_needed(const problem *job, const tn_island *island, double density) {
    tn_dvec2 stretch = stretch_of(job, island, density), size = tn_mul(island->size, stretch);
    double rim = job->margin + 0.4;
    double perimeter = TN_MAX(island->perimeter * density, 1.6 * (size.x + size.y));
    double in_box = (size.x + 2 * rim) * (size.y + 2 * rim);
    return fmin(in_box, island->area * stretch.x * stretch.y + perimeter * rim + 4 * rim * rim);
}

static double share_needed(const problem *job, double density) {
    double cells = 0;
    for (uint32_t i = 0; i < job->islands.count; i++)
        cells += cells_needed(job, &job->islands.items[i], density);
    return cells / job->cells / job->cells;
}

static double longest_side(const problem *job) {
    double longest = 0;
    for (uint32_t i = 0; i < job->islands.count; i++)
        longest = TN_MAX(longest, job->islands.items[i].size.x);
    return longest > 0 ? longest : 1;
}

/* The density at which the stencils would cover this share of the square. */
static double density_for(const problem *job, double share) {
    double low = 1 / longest_side(job), high = low * job->cells * 4096;
    for (int step = 0; step < 16; step++) {
        double middle = sqrt(low * high);
        *(share_needed(job, middle) > share ? &high : &low) = middle;
    }
    return low;
}

/* Variants differ in how much length counts beside area, and later ones shuffle a little. */
static uint32_t *largest_first(tn_arena *arena, const trial *attempt) {
    const problem *job = attempt->job;
    tn_random random = {attempt->variant};
    double shuffle = attempt->variant < 6 ? 0 : 0.25;
    double *keys = tn_new(arena, double, job->islands.count);
    for (uint32_t i = 0; i < job->islands.count; i++) {
        const tn_island *island = &job->islands.items[i];
        tn_dvec2 size = tn_mul(island->size, stretch_of(job, island, attempt->density));
        double length = size.x + 2 * job->margin, width = size.y + 2 * job->margin;
        keys[i] = -length * (attempt->variant % 2 ? width : sqrt(length * width)) *
                  tn_random_between(&random, 1, 1 + shuffle);
    }
    return tn_order_by(arena, keys, job->islands.count);
}

typedef struct placing {
    tn_canvas canvas;
    tn_stencil drawn, best;
    tn_cell place;
    double height; /* of the middle of `best` at `place`; infinite until it has one */
} placing;

static void consider(placing *state) {
    const tn_stencil *drawn = &state->drawn;
    double middle = (drawn->center.y + drawn->height / 2.0) / 2;
    double last_row = fmin(ceil(state->height - middle) - 1, state->canvas.size);
    tn_cell place;
    if (last_row < 0 || !tn_canvas_find(&state->canvas, drawn, (int32_t)last_row, &place))
        return;
    state->place = place;
    state->height = place.y + middle;
    state->best.pose = drawn->pose;
    state->best.spans.count = 0;
    tn_reserve(drawn->arena, &state->best.spans, drawn->spans.count);
    memcpy(state->best.spans.items, drawn->spans.items, drawn->spans.count * sizeof(tn_span));
    state->best.spans.count = drawn->spans.count;
}

static bool place_island(const trial *attempt, placing *state, const tn_island *island) {
    const problem *job = attempt->job;
    tn_dvec2 stretch = stretch_of(job, island, attempt->density);
    double fill = island->area / (island->size.x * island->size.y);
    bool boxy = fill > BOXY_FILL;
    bool large = island->size.x * stretch.x > job->cells / 12.0;
    bool askew = large && fill < (job->islands.count <= FEW ? BOXY_FILL : SPARSE_FILL);
    int turns = job->options->any_angle && askew ? ASKEW_TURNS : 2;
    state->height = INFINITY;
    for (int i = 0; i < turns; i++) {
        double angle = TN_PI * i / turns;
        tn_dvec2 turn = 2 * i == turns ? tn_d2(0, 1) : tn_d2(cos(angle), sin(angle));
        if (!tn_stencil_draw(&state->drawn, island, stretch, turn, job->margin, job->cells))
            continue;
        consider(state);
        if (!boxy) {
            tn_stencil_spin(&state->drawn);
            consider(state);
        }
    }
    return state->height < INFINITY;
}

static void run_trial(void *data, size_t index, const tn_worker *worker) {
    trial *attempt = (trial *)data + index;
    const problem *job = attempt->job;
    const uint32_t *order = largest_first(worker->scratch, attempt);
    placing state = {tn_canvas_new(worker->scratch, job->cells, job->islands.count),
                     .drawn.arena = worker->scratch};
    attempt->fits = false;
    for (uint32_t i = 0; i < job->islands.count; i++) {
        if (!place_island(attempt, &state, &job->islands.items[order[i]]))
            return;
        tn_canvas_take(&state.canvas, &state.best, state.place);
        tn_pose *pose = &attempt->poses[order[i]];
        *pose = state.best.pose;
        pose->shift = tn_add(pose->shift, tn_d2(state.place.x, state.place.y));
    }
    attempt->fits = true;
}

/* The search runs over the share of the square that the stencils are to cover, which unlike the
 * density has much the same range for every asset. */
typedef struct bracket {
    double fitted, failed; /* 0 and 1 until a trial has done so */
} bracket;

static double share_to_try(bracket known, uint32_t round, uint32_t index) {
    double step = (index + 1.0) / (TRIALS_TO_A_ROUND + 1);
    if (round == 0)
        return 0.80 + 0.08 * index;
    if (known.fitted == 0)
        return known.failed * pow(0.9, (TRIALS_TO_A_ROUND - index) * round);
    /* A failure is partly luck, so the bracket never quite closes. */
    return known.fitted + step * fmax(known.failed - known.fitted, 0.012);
}

/* The densest trial that fitted, if any did. */
static trial search_density(tn_arena *arena, const problem *job) {
    trial best = {.poses = tn_new(arena, tn_pose, job->islands.count)}, trials[TRIALS_TO_A_ROUND];
    for (uint32_t i = 0; i < TRIALS_TO_A_ROUND; i++)
        trials[i] = (trial){job, .poses = tn_new(arena, tn_pose, job->islands.count)};
    double least = share_needed(job, 1 / longest_side(job));
    double densest = (job->cells - 2 * job->margin) * (1 - 1e-6) / longest_side(job);
    double most = fmin(share_needed(job, densest), 1);
    bracket known = {0, fmin(1.1 * most, 1)};
    for (uint32_t round = 0; least < 1 && (round < job->options->rounds || !best.fits); round++) {
        double shares[TRIALS_TO_A_ROUND];
        for (uint32_t i = 0; i < TRIALS_TO_A_ROUND; i++) {
            shares[i] = fmin(share_to_try(known, round, i), most);
            trials[i].density = shares[i] < most ? density_for(job, shares[i]) : densest;
            trials[i].variant = round * TRIALS_TO_A_ROUND + (i + round) % TRIALS_TO_A_ROUND;
        }
        tn_parallel_for(arena, TRIALS_TO_A_ROUND, run_trial, trials);
        for (uint32_t i = 0; i < TRIALS_TO_A_ROUND; i++) {
            if (trials[i].fits && trials[i].density > best.density) {
                tn_pose *spare = best.poses;
                best = trials[i];
                trials[i].poses = spare;
                known.fitted = shares[i];
            }
        }
        for (uint32_t i = 0; i < TRIALS_TO_A_ROUND; i++)
            if (!trials[i].fits && shares[i] > known.fitted)
                known.failed = fmin(known.failed, shares[i]);
        if (best.fits ? best.density == densest : shares[0] <= least)
            break;
    }
    return best;
}

static void write_uvs(const tn_island *island, const tn_pose *pose, int32_t cells) {
    const tn_mesh *mesh = island->sheet->mesh;
    tn_vec2 *uvs = island->sheet->uvs;
    for (uint32_t i = 0; i < island->face_count; i++) {
        uint32_t face = island->faces[i];
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++)
            uvs[c] =
                tn_narrow2(tn_scale(tn_posed(pose, tn_island_point(island, uvs[c])), 1.0 / cells));
    }
}

static problem with_long_islands_cut(tn_arena *arena, tn_islands islands,
                                     const tn_pack_options *options) {
    problem job = problem_of(islands, options);
    double room = options->longest_share * (job.cells - 2 * job.margin);
    if (room <= 0)
        return job;
    return problem_of(tn_cut_islands(arena, islands, room / density_for(&job, 0.92)), options);
}

tn_packing tn_pack(tn_arena *arena, tn_islands islands, const tn_pack_options *options) {
    tn_arena *scratch = tn_arena_child(arena);
    problem job = with_long_islands_cut(scratch, islands, options);
    trial best = search_density(scratch, &job);
    for (uint32_t i = 0; best.fits && i < job.islands.count; i++)
        write_uvs(&job.islands.items[i], &best.poses[i], job.cells);
    tn_arena_free(scratch);
    return (tn_packing){best.density * options->size_px / job.cells, job.islands.count};
}

bool tn_fail_to_pack(tn_arena *arena, tn_islands islands, const tn_pack_options *options,
                     const char *what, tn_error *error) {
    tn_pack_options larger = *options;
    larger.rounds = 1;
    for (larger.size_px = 1; larger.size_px <= TN_LARGEST_SQUARE_PX; larger.size_px *= 2) {
        if (larger.size_px <= options->size_px)
            continue;
        tn_arena *scratch = tn_arena_child(arena);
        problem job = with_long_islands_cut(scratch, islands, &larger);
        bool fits = search_density(scratch, &job).fits;
        tn_arena_free(scratch);
        if (fits)
            return tn_fail(error, TN_ERROR_INPUT,
                           "%u UV islands do not fit a %u px %s with %g px gaps; %u px would do",
                           islands.count, options->size_px, what, options->gap_px, larger.size_px);
    }
    return tn_fail(error, TN_ERROR_INPUT, "%u UV islands fit no %s up to %d px with %g px gaps",
                   islands.count, what, TN_LARGEST_SQUARE_PX, options->gap_px);
}
