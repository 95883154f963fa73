/* The first charts: regions that face one way, grown from the largest faces, projected along that
 * way and relaxed. A region that folds or overlaps is grown again in smaller pieces, down to single
 * faces, which cannot fail. */
#include "geometry/unwrap/charting.h"

#include "base/parallel.h"
#include "geometry/unwrap/patch.h"
#include "mesh/topology.h"

enum {
    MOST_FACES = 8192, /* in a region: the solver's time grows faster than its size */
    CHARTS_TO_A_BATCH = 16,
    RELAXING_STEPS = 3
};

/* A face joins a region if its normal is within 30 degrees of the region's. Beyond a radius, as a
 * share of the square's side, it must lie in the region's very plane. */
static const double CONE_COSINE = 0.87, REGION_RADIUS = 0.15;

/* The tip of a spike changes region only over an edge that bends less than this. */
static const float SPIKE_COSINE = 0.5F;

/* Someone chose an existing island, so it may stretch more than one of ours. */
static const double HINT_LENIENCY = 3;

/* Stretch below this is rounding. */
static const double NO_STRETCH = 1e-6;

typedef struct cutting {
    tn_charting *charting;
    const tn_vec2 *hints; /* NULL once they have had their turn */
    uint32_t *limits;     /* for each face, the most faces that its region may have */
    uint32_t first_chart; /* of those not yet flattened */
} cutting;

static bool is_thin(const tn_charting *charting, uint32_t face) {
    return tn_length2(charting->normals[face]) == 0;
}

static bool hints_agree(const cutting *job, uint32_t side, uint32_t mate) {
    return tn_same(job->hints[side], job->hints[tn_side_end(job->charting, mate)]) &&
           tn_same(job->hints[mate], job->hints[tn_side_end(job->charting, side)]);
}

static void grow_region(cutting *job, uint32_t seed) {
    tn_charting *charting = job->charting;
    const tn_mesh *mesh = charting->mesh;
    uint32_t index = charting->face_charts[seed] = charting->charts.count;
    tn_chart chart = {0};
    tn_push(charting->arena, &chart.faces, seed);
    tn_dvec3 sum = {0, 0, 0}, center = tn_face_center(mesh, seed);
    for (uint32_t i = 0; i < chart.faces.count; i++) {
        uint32_t face = chart.faces.items[i];
        sum = tn_add(sum, tn_face_area_vector(mesh, face));
        tn_vec3 facing = tn_narrow(tn_unit(sum));
        bool far =
            tn_distance(center, tn_face_center(mesh, face)) > REGION_RADIUS * charting->side_m;
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
            uint32_t mate = charting->mates[c];
            uint32_t next = mate == TN_NONE ? face : charting->corner_faces[mate];
            if (charting->face_charts[next] != TN_NONE || chart.faces.count >= job->limits[seed])
                continue;
            float cosine = is_thin(charting, next) ? 1 : tn_dot(facing, charting->normals[next]);
            if (job->hints ? hints_agree(job, c, mate) : cosine > (far ? 0.9999 : CONE_COSINE)) {
                charting->face_charts[next] = index;
                tn_push(charting->arena, &chart.faces, next);
            }
        }
    }
    tn_push(charting->arena, &charting->charts, chart);
}

/* The region that a face should move to, if it is the tip of a spike; otherwise its own. */
static uint32_t region_round(const cutting *job, uint32_t face) {
    const tn_charting *charting = job->charting;
    uint32_t own = charting->face_charts[face], other = TN_NONE, own_sides = 0;
    double gain = 0;
    for (uint32_t c = charting->mesh->face_starts[face]; c < charting->mesh->face_starts[face + 1];
         c++) {
        uint32_t next =
            charting->mates[c] == TN_NONE ? face : charting->corner_faces[charting->mates[c]];
        uint32_t region = charting->face_charts[next];
        if (next == face || region < job->first_chart)
            continue;
        double length = tn_distance(tn_corner_position(charting->mesh, c),
                                    tn_corner_position(charting->mesh, tn_side_end(charting, c)));
        if (region == own) {
            own_sides++;
            gain -= length;
        } else if ((other == TN_NONE || other == region) &&
                   tn_dot(charting->normals[face], charting->normals[next]) > SPIKE_COSINE) {
            other = region;
            gain += length;
        }
    }
    return own_sides == 1 && gain > charting->hair_m
               ? other
               : own; /* so that no region is parted or emptied */
}

/* Shortens the borders between the new regions, which on a rough surface are ragged. */
static void trim_spikes(const cutting *job) {
    tn_charting *charting = job->charting;
    tn_arena *scratch = tn_arena_child(charting->arena);
    tn_indices waiting = {tn_sets_new(scratch, charting->mesh->face_count),
                          charting->mesh->face_count, charting->mesh->face_count};
    while (waiting.count) {
        uint32_t face = waiting.items[--waiting.count], own = charting->face_charts[face];
        if (own < job->first_chart ||
            (charting->face_charts[face] = region_round(job, face)) == own)
            continue;
        for (uint32_t c = charting->mesh->face_starts[face];
             c < charting->mesh->face_starts[face + 1]; c++)
            if (charting->mates[c] != TN_NONE)
                tn_push(scratch, &waiting, charting->corner_faces[charting->mates[c]]);
    }
    tn_arena_free(scratch);
    for (uint32_t i = job->first_chart; i < charting->charts.count; i++)
        charting->charts.items[i].faces.count = 0;
    for (uint32_t face = 0; face < charting->mesh->face_count; face++)
        if (charting->face_charts[face] >= job->first_chart)
            tn_push(charting->arena, &charting->charts.items[charting->face_charts[face]].faces,
                    face);
}

/* Sews the chart's faces to one another, and lists the sides that are left. */
static void sew_inside(const cutting *job, tn_chart *chart, tn_arena *arena) {
    tn_charting *charting = job->charting;
    for (uint32_t i = 0; i < chart->faces.count; i++) {
        uint32_t face = chart->faces.items[i];
        for (uint32_t c = charting->mesh->face_starts[face];
             c < charting->mesh->face_starts[face + 1]; c++) {
            uint32_t mate = charting->mates[c];
            uint32_t other = mate == TN_NONE ? face : charting->corner_faces[mate];
            charting->sewn[c] = other != face &&
                                charting->face_charts[other] == charting->face_charts[face] &&
                                (!job->hints || hints_agree(job, c, mate));
            if (!charting->sewn[c])
                tn_push(arena, &chart->boundary, c);
        }
    }
}

static void project(tn_uv_patch *patch, const tn_chart *chart) {
    const tn_charting *charting = patch->charting;
    tn_dvec3 facing = {0, 0, 0};
    for (uint32_t i = 0; i < chart->faces.count; i++)
        facing = tn_add(facing, tn_face_area_vector(charting->mesh, chart->faces.items[i]));
    facing = tn_length2(facing) > 0 ? tn_unit(facing) : tn_d3(0, 0, 1);
    tn_dvec3 x = tn_perpendicular(facing), y = tn_cross(facing, x);
    tn_dvec3 origin = tn_corner_position(charting->mesh, patch->corners.items[0]);
    for (uint32_t i = 0; i < patch->corners.count; i++) {
        uint32_t corner = patch->corners.items[i];
        tn_dvec3 offset = tn_sub(tn_corner_position(charting->mesh, corner), origin);
        patch->points[charting->slots[corner]] = tn_d2(tn_dot(offset, x), tn_dot(offset, y));
    }
}

/* Lays the points as the hints have them, unmirrored and in metres. False if they have no area. */
static bool follow_hints(tn_uv_patch *patch, const tn_vec2 *hints) {
    tn_dvec2 origin = tn_widen2(hints[patch->corners.items[0]]);
    for (uint32_t i = 0; i < patch->corners.count; i++) {
        uint32_t corner = patch->corners.items[i];
        patch->points[patch->charting->slots[corner]] = tn_sub(tn_widen2(hints[corner]), origin);
    }
    double area = 0, hinted = 0;
    for (uint32_t t = 0; t < patch->triangle_count; t++) {
        const uint32_t *at = patch->triangles[t].points;
        area += patch->triangles[t].area;
        hinted += tn_cross(tn_sub(patch->points[at[1]], patch->points[at[0]]),
                           tn_sub(patch->points[at[2]], patch->points[at[0]])) /
                  2;
    }
    double scale = sqrt(area / fabs(hinted));
    for (uint32_t point = 0; point < patch->point_count; point++)
        patch->points[point] = tn_mul(patch->points[point], tn_d2(scale, copysign(scale, hinted)));
    return isfinite(scale) && scale > 0;
}

/* The last resort for one face. Corners on a circle suit any way of splitting it into triangles. */
static void lay_on_circle(tn_charting *charting, tn_chart *chart) {
    uint32_t face = chart->faces.items[0], count = tn_face_size(charting->mesh, face);
    double area = tn_length(tn_face_area_vector(charting->mesh, face)) / 2;
    double radius = fmax(sqrt(area / 2), 100 * charting->hair_m);
    for (uint32_t i = 0; i < count; i++)
        charting->flat[charting->mesh->face_starts[face] + i] =
            tn_scale(tn_d2(cos(TN_TAU * i / count), sin(TN_TAU * i / count)), radius);
    chart->distortion = (tn_distortion){area, INFINITY, INFINITY}; /* so nothing merges with it */
}

/* A face that lies in its plane is cut into triangles that do not overlap, even if its outline
 * touches itself, as round a hole. */
static bool is_triangulated_flat(const tn_charting *charting, const tn_chart *chart) {
    return !is_thin(charting, chart->faces.items[0]) && chart->distortion.area > 0 &&
           chart->distortion.stretch <= NO_STRETCH * chart->distortion.area;
}

static bool flatten(const cutting *job, tn_chart *chart, tn_arena *scratch) {
    tn_uv_patch patch = tn_uv_patch_of(scratch, job->charting, chart->faces);
    if (!job->hints)
        project(&patch, chart);
    else if (!follow_hints(&patch, job->hints))
        return false;
    chart->distortion = tn_uv_patch_distortion(&patch);
    bool good = job->hints ? tn_is_tolerable(chart->distortion, 1)
                           : chart->distortion.stretch <= NO_STRETCH * chart->distortion.area;
    if (!good) {
        tn_uv_patch_relax(scratch, &patch, RELAXING_STEPS);
        chart->distortion = tn_uv_patch_distortion(&patch);
    }
    tn_uv_patch_store(&patch);
    return chart->distortion.area > 0 &&
           tn_is_tolerable(chart->distortion, job->hints ? HINT_LENIENCY : 1) &&
           (patch.triangle_count == 1 ||
            (tn_boundary_has_one_outside(job->charting, chart->boundary) &&
             tn_boundary_is_clear(scratch, job->charting, chart->boundary)));
}

/* A chart that fails is left with no boundary. */
static void flatten_batch(void *data, size_t batch, const tn_worker *worker) {
    const cutting *job = data;
    uint32_t first = job->first_chart + (uint32_t)batch * CHARTS_TO_A_BATCH;
    for (uint32_t i = first; i < job->charting->charts.count && i < first + CHARTS_TO_A_BATCH;
         i++) {
        tn_chart *chart = &job->charting->charts.items[i];
        sew_inside(job, chart, worker->results);
        bool sound = flatten(job, chart, worker->scratch);
        if (!sound && (chart->faces.count > 1 || job->hints))
            chart->boundary.count = 0;
        else if (!sound && !is_triangulated_flat(job->charting, chart))
            lay_on_circle(job->charting, chart);
        tn_arena_clear(worker->scratch);
    }
}

/* Frees the faces of the charts that failed, and returns whether there were any. */
static bool unpick_failures(cutting *job) {
    tn_charting *charting = job->charting;
    bool any = false;
    for (uint32_t i = job->first_chart; i < charting->charts.count; i++) {
        tn_indices *faces = &charting->charts.items[i].faces;
        if (charting->charts.items[i].boundary.count)
            continue;
        for (uint32_t j = 0; j < faces->count; j++) {
            charting->face_charts[faces->items[j]] = TN_NONE;
            job->limits[faces->items[j]] = job->hints ? MOST_FACES : faces->count / 2;
        }
        faces->count = 0;
        any = true;
    }
    return any;
}

void tn_cut_charts(tn_charting *charting, const tn_vec2 *hints) {
    tn_arena *scratch = tn_arena_child(charting->arena);
    uint32_t count = charting->mesh->face_count;
    cutting job = {charting, hints, tn_new(scratch, uint32_t, count), 0};
    double *keys = tn_new(scratch, double, count);
    for (uint32_t face = 0; face < count; face++) {
        keys[face] =
            is_thin(charting, face) ? 0 : -tn_length(tn_face_area_vector(charting->mesh, face));
        job.limits[face] = MOST_FACES;
    }
    const uint32_t *largest_first = tn_order_by(scratch, keys, count);
    bool again = true;
    for (int round = hints ? 0 : 1; again; round++, job.hints = NULL) {
        job.first_chart = charting->charts.count;
        for (uint32_t i = 0; i < count; i++)
            if (charting->face_charts[largest_first[i]] == TN_NONE)
                grow_region(&job, largest_first[i]);
        if (round == 1) /* later regions must shrink, or this would never end */
            trim_spikes(&job);
        size_t batches = (charting->charts.count - job.first_chart) / CHARTS_TO_A_BATCH + 1;
        tn_parallel_for(charting->arena, batches, flatten_batch, &job);
        again = unpick_failures(&job);
    }
    tn_arena_free(scratch);
}
