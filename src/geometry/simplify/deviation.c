/* A point is done with as soon as any triangle is within the greatest distance so far (Taha and
 * Hanbury 2015). A sparse first pass makes that distance large early. */
#include "geometry/simplify/deviation.h"

#include "base/parallel.h"
#include "spatial/probe.h"

enum {
    SPARSE_STRIDE = 32
};

typedef struct sweep {
    tn_probe probe;
    double greatest2;
} sweep;

static void measure(sweep *state, tn_dvec3 point) {
    if (tn_probe_reaches(&state->probe, point, state->greatest2))
        return;
    double distance = tn_surface_nearest(state->probe.surface, point, INFINITY).distance;
    state->greatest2 = TN_MAX(state->greatest2, distance * distance);
}

/* Sweeps every so many triangles of `from`, and returns the new greatest squared distance. */
static double sweep_over(tn_arena *scratch, const tn_surface *from, const tn_surface *to,
                         uint32_t stride, double greatest2) {
    sweep state = {tn_probe_of(to), greatest2};
    bool *seen = tn_new(scratch, bool, from->vertex_count);
    bool coarser = from->triangle_count <= to->triangle_count;
    for (uint32_t t = 0; t < from->triangle_count; t += stride) {
        tn_triangle at = tn_surface_triangle(from, t);
        for (uint32_t i = 0; i < 3; i++) {
            if (!seen[from->triangles[3 * t + i]])
                measure(&state, at.corners[i]);
            seen[from->triangles[3 * t + i]] = true;
        }
        if (coarser)
            measure(&state, tn_triangle_center(&at));
    }
    return state.greatest2;
}

typedef struct both_ways {
    const tn_surface *surfaces[2];
    double greatest2[2];
} both_ways;

static void sweep_one_way(void *data, size_t way, const tn_worker *worker) {
    both_ways *job = data;
    job->greatest2[way] = sweep_over(worker->scratch, job->surfaces[way], job->surfaces[!way], 1,
                                     job->greatest2[way]);
}

double tn_deviation(tn_arena *scratch, const tn_surface *original, const tn_surface *simple) {
    if (original->triangle_count == 0 || simple->triangle_count == 0)
        return 0;
    double least2 = sweep_over(scratch, original, simple, SPARSE_STRIDE, 0);
    least2 = sweep_over(scratch, simple, original, SPARSE_STRIDE, least2);
    both_ways job = {{original, simple}, {least2, least2}};
    tn_parallel_for(scratch, 2, sweep_one_way, &job);
    return sqrt(fmax(job.greatest2[0], job.greatest2[1]));
}
