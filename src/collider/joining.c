/* Greedy merging of convex pieces, with lazy costs. A pair is measured only when a lower bound on
 * its cost comes to the top: half the gap between the two at first, and then a search that stops
 * soon after it passes the best cost so far. */
#include "collider/pieces.h"

#include "base/context.h"

typedef struct merge_cost {
    double standoff; /* a lower bound, unless exact */
    double swelling; /* the volume that joining would add, as a length */
    bool exact, blocks;
} merge_cost;

typedef struct merge_queue {
    const tn_fit *fit;
    tn_convex_piece *pieces; /* one that has been joined to another has an empty soup */
    uint32_t count, left;
    tn_box *bounds;
    merge_cost *costs;    /* of a and b, where b < a, at a * count + b */
    uint32_t *partners;   /* for each piece, the earlier one that is cheapest to join; or TN_NONE */
    double most_standoff; /* of a pair that may be joined */
    bool may_block;
    tn_arena *scratch;
} merge_queue;

static tn_box hull_bounds(const tn_coarse_hull *hull) {
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t v = 0; v < hull->vertex_count; v++)
        bounds = tn_box_with(bounds, hull->vertices[v]);
    return bounds;
}

static merge_cost *cost_of(const merge_queue *job, uint32_t a, uint32_t b) {
    return &job->costs[(size_t)TN_MAX(a, b) * job->count + TN_MIN(a, b)];
}

/* A hull that spans a gap may run through other pieces, but then it is they that it should join. */
static merge_cost first_guess(const merge_queue *job, uint32_t a, uint32_t b) {
    tn_box one = job->bounds[a], other = job->bounds[b];
    tn_dvec3 gap =
        tn_max(tn_d3(0, 0, 0), tn_max(tn_sub(one.low, other.high), tn_sub(other.low, one.high)));
    return (merge_cost){.standoff = tn_length(gap) / 2};
}

static void hull_of_both(const merge_queue *job, uint32_t a, uint32_t b, tn_coarse_hull *both) {
    const tn_coarse_hull *one = &job->pieces[a].hull, *other = &job->pieces[b].hull;
    tn_dvec3 points[2 * TN_COARSE_HULL_VERTICES];
    for (uint32_t v = 0; v < one->vertex_count + other->vertex_count; v++)
        points[v] =
            v < one->vertex_count ? one->vertices[v] : other->vertices[v - one->vertex_count];
    tn_find_coarse_hull(job->scratch, both, points, one->vertex_count + other->vertex_count,
                        TN_COARSE_HULL_VERTICES, tn_jitter_for(job->fit));
    tn_arena_clear(job->scratch);
}

static void look_closer(const merge_queue *job, uint32_t a, uint32_t b) {
    merge_cost *known = cost_of(job, a, b);
    tn_coarse_hull both;
    hull_of_both(job, a, b, &both);
    double enough = 2 * fmax(known->standoff, job->fit->tolerance_m);
    double added = both.volume - job->pieces[a].hull.volume - job->pieces[b].hull.volume;
    known->standoff = tn_hull_standoff(job->fit, &both, enough);
    known->swelling = fmax(added, 0) / both.area;
    known->exact = known->standoff <= enough;
    known->blocks = tn_hull_blocks(job->scratch, job->fit, &both) != NULL;
}

static double total(const merge_cost *known) {
    return known->standoff + 2 * known->swelling;
}

/* Finds again the cheapest partner of `a` among the pieces before it. */
static void rank_partners(const merge_queue *job, uint32_t a) {
    double least = INFINITY;
    job->partners[a] = TN_NONE;
    for (uint32_t b = 0; b < a && job->pieces[a].soup.count; b++) {
        const merge_cost *known = cost_of(job, a, b);
        if (total(known) < least && known->standoff <= job->most_standoff &&
            (!known->blocks || job->may_block) && job->pieces[b].soup.count) {
            least = total(known);
            job->partners[a] = b;
        }
    }
}

/* The later piece of the cheapest pair, or TN_NONE. */
static uint32_t cheapest_pair(const merge_queue *job) {
    uint32_t best = TN_NONE;
    double least = INFINITY;
    for (uint32_t a = 0; a < job->count; a++) {
        double cost =
            job->partners[a] == TN_NONE ? INFINITY : total(cost_of(job, a, job->partners[a]));
        best = cost < least ? a : best;
        least = fmin(least, cost);
    }
    return best;
}

static void join(tn_arena *arena, merge_queue *job, uint32_t kept, uint32_t lost) {
    tn_convex_piece *piece = &job->pieces[kept], *other = &job->pieces[lost];
    tn_coarse_hull both;
    hull_of_both(job, kept, lost, &both);
    piece->hull = both;
    piece->blocked = tn_hull_blocks(job->scratch, job->fit, &both);
    piece->standoff = cost_of(job, kept, lost)->standoff;
    for (uint32_t t = 0; t < other->soup.count; t++)
        tn_push(arena, &piece->soup, other->soup.items[t]);
    other->soup.count = 0;
    /* A larger hull seldom stands off less, so the better of the old costs is the new bound. */
    for (uint32_t i = 0; i < job->count; i++) {
        if (i == kept || i == lost)
            continue;
        merge_cost one = *cost_of(job, kept, i), another = *cost_of(job, lost, i);
        *cost_of(job, kept, i) = (merge_cost){.standoff = fmin(one.standoff, another.standoff),
                                              .blocks = one.blocks || another.blocks};
    }
    job->left--;
    for (uint32_t i = kept; i < job->count; i++)
        if (i == kept || i == lost || job->partners[i] == kept || job->partners[i] == lost ||
            job->partners[i] == TN_NONE ||
            total(cost_of(job, i, kept)) < total(cost_of(job, i, job->partners[i])))
            rank_partners(job, i);
}

static void join_down_to(tn_arena *arena, merge_queue *job, uint32_t count) {
    for (uint32_t a = 0; a < job->count; a++)
        rank_partners(job, a);
    for (uint32_t a; job->left > count && (a = cheapest_pair(job)) != TN_NONE;) {
        uint32_t b = job->partners[a];
        if (cost_of(job, a, b)->exact) {
            join(arena, job, b, a);
        } else {
            look_closer(job, b, a);
            rank_partners(job, a);
        }
        tn_checkpoint(tn_context_of(arena));
    }
}

void tn_join_pieces(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces, uint32_t wanted,
                    uint32_t most) {
    tn_arena *scratch = tn_arena_child(arena);
    uint32_t count = pieces->count;
    merge_queue job = {.fit = fit,
                       .pieces = pieces->items,
                       .count = count,
                       .left = count,
                       .bounds = tn_new(scratch, tn_box, count),
                       .costs = tn_new(scratch, merge_cost, (size_t)count * count),
                       .partners = tn_new(scratch, uint32_t, count),
                       .most_standoff = fit->tolerance_m,
                       .scratch = tn_arena_child(scratch)};
    for (uint32_t i = 0; i < count; i++) {
        job.bounds[i] = hull_bounds(&job.pieces[i].hull);
        for (uint32_t j = 0; j < i; j++)
            *cost_of(&job, i, j) = first_guess(&job, i, j);
    }
    join_down_to(arena, &job, 1);
    job.most_standoff = INFINITY;
    join_down_to(arena, &job, wanted);
    job.may_block = true;
    join_down_to(arena, &job, most);
    pieces->count = 0;
    for (uint32_t i = 0; i < job.count; i++)
        if (job.pieces[i].soup.count)
            pieces->items[pieces->count++] = job.pieces[i];
    tn_arena_free(scratch);
}
