/* Penetration depth: how far a part goes into the part that carries it. */
#include "audit/hosts.h"

typedef struct bite {
    double depth;
    tn_dvec3 point;
    uint32_t host;
} bite;

typedef struct sounding {
    const tn_hosts *hosts;
    uint32_t guest;
    tn_dvec3 way;    /* toward the first of its two halves; zero if it is taken whole */
    bite deepest[2]; /* in each half */
} sounding;

static const tn_shell *shell_of(const sounding *job, uint32_t index) {
    return &job->hosts->anatomy->shells[index];
}

static bite *half_at(sounding *job, tn_dvec3 point) {
    tn_dvec3 middle = tn_box_center(shell_of(job, job->guest)->bounds);
    return &job->deepest[tn_dot(tn_sub(point, middle), job->way) < 0];
}

/* Tries a point of the guest against each host whose box is within `reach` of it. */
static void try_point(sounding *job, tn_dvec3 point, double reach) {
    bite *deepest = half_at(job, point);
    for (tn_bvh_search s = tn_bvh_start(&job->hosts->tree);
         tn_bvh_next_near(&s, point, reach * reach);) {
        uint32_t index = job->hosts->shells.items[s.item];
        const tn_shell *host = shell_of(job, index);
        if (index == job->guest || tn_box_distance2(host->bounds, point) > reach * reach)
            continue;
        tn_dvec3 local = tn_in_shell_frame(host, point);
        bool inside = tn_surface_holds(host->surface, local);
        if (!inside && reach == 0)
            continue;
        double distance =
            tn_surface_nearest(host->surface, local, inside ? INFINITY : reach).distance;
        if ((inside ? distance : -distance) > deepest->depth)
            *deepest = (bite){inside ? distance : -distance, point, index};
    }
}

/* The points at which one triangle of the guest meets a host's surface, in the host's frame. */
typedef struct meeting {
    tn_dvec3 sum;
    uint32_t count;
} meeting;

static void add_piercings(meeting *met, const tn_triangle *sides, const tn_triangle *face) {
    for (int i = 0; i < 3; i++) {
        tn_dvec3 from = sides->corners[i], to = sides->corners[(i + 1) % 3];
        double share = tn_segment_crossing(face, from, to);
        if (share >= 0)
            *met = (meeting){tn_add(met->sum, tn_lerp(from, to, share)), met->count + 1};
    }
}

static bool note_meeting(void *meetings, const tn_triangle_pair *pair) {
    meeting *met = (meeting *)meetings + pair->a_index;
    add_piercings(met, &pair->a, &pair->b);
    add_piercings(met, &pair->b, &pair->a);
    return false;
}

static bool holds_a_corner(const tn_shell *host, tn_triangle triangle) {
    for (int i = 0; i < 3; i++)
        if (tn_surface_holds(host->surface, tn_in_shell_frame(host, triangle.corners[i])))
            return true;
    return false;
}

/* A triangle that passes through a host with no corner in it is tried in the middle of its cut. */
static void try_faces(tn_arena *scratch, sounding *job, const tn_shell *host) {
    const tn_shell *guest = shell_of(job, job->guest);
    meeting *meetings = tn_new(scratch, meeting, guest->surface->triangle_count);
    tn_visit_near_triangles(guest, host, 0, note_meeting, meetings);
    for (uint32_t i = 0; i < guest->surface->triangle_count; i++) {
        if (meetings[i].count == 0 || holds_a_corner(host, tn_shell_triangle(guest, i)))
            continue;
        tn_dvec3 middle = tn_scale(meetings[i].sum, 1.0 / meetings[i].count);
        try_point(job, tn_transform_point(&host->placement, middle), 0);
    }
    tn_arena_clear(scratch);
}

static void sound(tn_arena *scratch, sounding *job) {
    const tn_shell *guest = shell_of(job, job->guest);
    for (uint32_t v = 0; v < guest->surface->vertex_count; v++)
        try_point(job, tn_shell_vertex(guest, v), 0);
    for (tn_bvh_search s = tn_bvh_start(&job->hosts->tree); tn_bvh_next_in(&s, &guest->bounds);) {
        const tn_shell *host = shell_of(job, job->hosts->shells.items[s.item]);
        if (host != guest && tn_boxes_overlap(host->bounds, guest->bounds))
            try_faces(scratch, job, host);
    }
    for (uint32_t v = 0; v < guest->surface->vertex_count; v++) {
        tn_dvec3 vertex = tn_shell_vertex(guest, v);
        if (half_at(job, vertex)->depth < 0)
            try_point(job, vertex, -half_at(job, vertex)->depth);
    }
}

/* Roughly along a long shell: toward the vertex furthest from its middle. */
static tn_dvec3 lengthwise(const tn_shell *shell) {
    tn_dvec3 middle = tn_box_center(shell->bounds), size = tn_box_size(shell->bounds), way = {0};
    for (uint32_t v = 0; v < shell->surface->vertex_count; v++) {
        tn_dvec3 out = tn_sub(tn_shell_vertex(shell, v), middle);
        way = tn_length2(out) > tn_length2(way) ? out : way;
    }
    return tn_mul(way, size); /* which leans it toward the longest axis */
}

void tn_measure_bite(tn_tally *tally) {
    tn_hosts hosts = tn_index_hosts(tally, tally->hosts);
    tn_arena *scratch = tn_arena_child(tally->scratch);
    for (uint32_t i = 0; i < tally->of.count; i++) {
        const tn_shell *guest = &tally->anatomy->shells[tally->of.items[i]];
        bite none = {-INFINITY, tn_box_center(guest->bounds), TN_NONE};
        sounding job = {&hosts,
                        tally->of.items[i],
                        tally->check->ends ? lengthwise(guest) : tn_d3(0, 0, 0),
                        {none, none}};
        sound(scratch, &job);
        for (const bite *half = job.deepest; half <= job.deepest + tally->check->ends; half++) {
            tn_place place = tn_place_on(tally->anatomy, job.guest, half->point);
            if (half->host == TN_NONE)
                tn_find(tally, place, "has nothing to bite into");
            else if (tn_breaks(tally, half->depth))
                tn_find(tally, place,
                        half->depth < 0 ? "stops %.5f m short of %s" : "is %.5f m into %s",
                        fabs(half->depth), tally->anatomy->labels[half->host].node);
        }
    }
}
