/* In each round, every chart picks the larger neighbour that it shares most of its boundary with. A
 * host and its guests touch nothing else, so hosts work in parallel and the result is repeatable.
 */
#include "geometry/unwrap/charting.h"

#include "base/groups.h"
#include "base/map.h"
#include "base/parallel.h"
#include "base/random.h"
#include "geometry/unwrap/join.h"

enum {
    MOST_ROUNDS = 24
};

/* A chart that shares less of its boundary than this with a neighbour has too little to gain. */
static const double LEAST_SHARE = 0.05;

typedef struct merging {
    tn_charting *charting;
    tn_map refused;   /* the pairs that have been tried */
    uint32_t *hosts;  /* for each chart in this round: itself if it is a host; TN_NONE if idle */
    double *gains;    /* for each chart, from the one in hand; otherwise 0 */
    tn_indices busy;  /* the hosts */
    tn_groups guests; /* for each host, as places in `order` */
    const uint32_t *order;
} merging;

static uint32_t chart_beyond(const tn_charting *charting, uint32_t side) {
    uint32_t mate = charting->mates[side];
    return mate == TN_NONE ? TN_NONE : charting->face_charts[charting->corner_faces[mate]];
}

/* A pair is worth another try once the guest has grown, or the host has doubled. */
static uint64_t pair_key(const tn_charting *charting, uint32_t guest, uint32_t host) {
    const tn_chart *charts = charting->charts.items;
    return tn_hash_pair(
        tn_pair_key(guest, host),
        tn_pair_key(charts[guest].faces.count, (uint32_t)ilogb(charts[host].faces.count)));
}

static bool may_host(const merging *job, uint32_t host, uint32_t guest) {
    const tn_distortion *large = &job->charting->charts.items[host].distortion;
    const tn_distortion *small = &job->charting->charts.items[guest].distortion;
    return (large->area > small->area || (large->area == small->area && host < guest)) &&
           tn_is_tolerable(tn_distortion_sum(*large, *small), 1) &&
           tn_map_get(&job->refused, pair_key(job->charting, guest, host)) == TN_NONE;
}

/* TN_NONE if there is none. `share` is about the share of the guest's boundary that would be sewn.
 */
static uint32_t best_host(const merging *job, uint32_t guest, double *share) {
    const tn_charting *charting = job->charting;
    tn_indices boundary = charting->charts.items[guest].boundary;
    double perimeter = 0;
    for (uint32_t i = 0; i < boundary.count; i++) {
        uint32_t side = boundary.items[i], other = chart_beyond(charting, side);
        double length = tn_side_length(charting, side);
        perimeter += length;
        if (other != TN_NONE)
            job->gains[other] += length * (1 + tn_seam_worth(charting, side) / charting->gap_m) / 2;
    }
    uint32_t best = TN_NONE;
    *share = LEAST_SHARE;
    for (uint32_t i = 0; i < boundary.count; i++) {
        uint32_t other = chart_beyond(charting, boundary.items[i]);
        if (other == TN_NONE)
            continue;
        if (job->gains[other] > *share * perimeter && may_host(job, other, guest)) {
            *share = job->gains[other] / perimeter;
            best = other;
        }
        job->gains[other] = 0;
    }
    return best;
}

static void choose_hosts(tn_arena *arena, merging *job) {
    uint32_t count = job->charting->charts.count;
    uint32_t *wanted = tn_new(arena, uint32_t, count), *granted = tn_new_unset(arena, count);
    double *keys = tn_new(arena, double, count);
    for (uint32_t chart = 0; chart < count; chart++) {
        wanted[chart] = best_host(job, chart, &keys[chart]);
        keys[chart] = -keys[chart];
    }
    job->order = tn_order_by(arena, keys, count);
    job->hosts = tn_new_unset(arena, count);
    job->busy = (tn_indices){0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t guest = job->order[i], host = wanted[guest];
        if (host == TN_NONE || job->hosts[guest] != TN_NONE ||
            (job->hosts[host] != TN_NONE && job->hosts[host] != host))
            continue;
        if (job->hosts[host] == TN_NONE)
            tn_push(arena, &job->busy, host);
        granted[i] = job->hosts[guest] = job->hosts[host] = host;
        *tn_map_slot(&job->refused, pair_key(job->charting, guest, host)) = guest;
    }
    job->guests = tn_group_by(arena, granted, count, count);
}

static void receive_guests(void *data, size_t index, const tn_worker *worker) {
    const merging *job = data;
    tn_charting *charting = job->charting;
    tn_chart *charts = charting->charts.items;
    uint32_t host = job->busy.items[index];
    for (uint32_t i = job->guests.starts[host]; i < job->guests.starts[host + 1]; i++) {
        tn_chart *guest = &charts[job->order[job->guests.items[i]]];
        tn_indices shared = {0};
        for (uint32_t j = 0; j < guest->boundary.count; j++) {
            uint32_t other = chart_beyond(charting, guest->boundary.items[j]);
            if (other != TN_NONE && job->hosts[other] == host &&
                (other == host || charts[other].faces.count == 0))
                tn_push(worker->scratch, &shared, guest->boundary.items[j]);
        }
        tn_join_charts(worker->results, worker->scratch, charting, &charts[host], guest, shared);
        tn_arena_clear(worker->scratch);
    }
}

void tn_merge_charts(tn_charting *charting) {
    tn_arena *scratch = tn_arena_child(charting->arena), *round_arena = tn_arena_child(scratch);
    merging job = {.charting = charting,
                   .refused = tn_map_new(scratch, charting->charts.count),
                   .gains = tn_new(scratch, double, charting->charts.count)};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        tn_arena_clear(round_arena);
        choose_hosts(round_arena, &job);
        if (job.busy.count == 0)
            break;
        tn_parallel_for(charting->arena, job.busy.count, receive_guests, &job);
        for (uint32_t face = 0; face < charting->mesh->face_count; face++)
            if (charting->charts.items[charting->face_charts[face]].faces.count == 0)
                charting->face_charts[face] = job.hosts[charting->face_charts[face]];
    }
    tn_arena_free(scratch);
}
