#include "spatial/penetration.h"

enum {
    MAX_CUT_POINTS = 12
};

typedef struct probe {
    tn_arena *arena;
    const tn_shell *host;
    tn_cylinder ignored;
    tn_penetration deepest;
    /* Where the host cuts one triangle of the guest, in the host's frame. */
    uint32_t triangle;
    TN_LIST(tn_dvec3) cut;
} probe;

static void record(probe *job, tn_dvec3 local, double depth) {
    tn_dvec3 point = tn_transform_point(&job->host->placement, local);
    tn_dvec3 from_axis = tn_across(tn_sub(point, job->ignored.origin), job->ignored.axis);
    if (depth > job->deepest.depth && tn_length(from_axis) >= job->ignored.radius)
        job->deepest = (tn_penetration){depth, point};
}

static void try_point(probe *job, tn_dvec3 local) {
    const tn_surface *surface = job->host->surface;
    if (surface->closed && tn_surface_holds(surface, local))
        record(job, local, tn_surface_nearest(surface, local, INFINITY).distance);
}

/* The cut through a hollow host is a ring, whose middle is in no material. So the middles of its
 * chords are tried too. */
static void try_cut(probe *job) {
    uint32_t count = job->cut.count, stride = count / MAX_CUT_POINTS + 1;
    tn_dvec3 sum = {0};
    for (uint32_t i = 0; i < count; i++)
        sum = tn_add(sum, job->cut.items[i]);
    if (count)
        try_point(job, tn_scale(sum, 1.0 / count));
    for (uint32_t i = 0; i < count; i += stride)
        for (uint32_t k = i + 1; k < count; k += stride)
            try_point(job, tn_lerp(job->cut.items[i], job->cut.items[k], 0.5));
    job->cut.count = 0;
}

static void add_piercings(probe *job, const tn_triangle *sides, const tn_triangle *face) {
    for (int i = 0; i < 3; i++) {
        tn_dvec3 from = sides->corners[i], to = sides->corners[(i + 1) % 3];
        double share = tn_segment_crossing(face, from, to);
        if (share >= 0)
            tn_push(job->arena, &job->cut, tn_lerp(from, to, share));
    }
}

/* How far `a` reaches from the plane of `b`, on the side where that is less. */
static double protrusion(const tn_triangle *a, const tn_triangle *b) {
    tn_dvec3 normal = tn_unit(tn_triangle_area_vector(b));
    double above = 0, below = 0;
    for (int i = 0; i < 3; i++) {
        double height = tn_dot(tn_sub(a->corners[i], b->corners[0]), normal);
        above = fmax(above, height);
        below = fmax(below, -height);
    }
    return fmin(above, below);
}

/* Pairs come in runs that share the guest's triangle. */
static bool note_pair(void *data, const tn_triangle_pair *pair) {
    probe *job = data;
    if (pair->a_index != job->triangle)
        try_cut(job);
    job->triangle = pair->a_index;
    uint32_t before = job->cut.count;
    add_piercings(job, &pair->a, &pair->b);
    add_piercings(job, &pair->b, &pair->a);
    if (!job->host->surface->closed && job->cut.count > before)
        record(job, *tn_last(&job->cut),
               fmin(protrusion(&pair->a, &pair->b), protrusion(&pair->b, &pair->a)));
    return false;
}

static void sink(probe *job, const tn_shell *guest, const tn_shell *host) {
    job->host = host;
    tn_transform from_world = tn_inverse(&host->placement);
    for (uint32_t v = 0; v < guest->surface->vertex_count; v++)
        try_point(job, tn_transform_point(&from_world, tn_shell_vertex(guest, v)));
    tn_visit_near_triangles(guest, host, 0, note_pair, job);
    try_cut(job);
}

tn_penetration tn_shells_penetration(tn_arena *arena, const tn_shell *a, const tn_shell *b,
                                     tn_cylinder ignored) {
    probe job = {.arena = arena, .ignored = ignored, .triangle = TN_NONE};
    sink(&job, a, b);
    sink(&job, b, a);
    return job.deepest;
}
