/* A wedge starts with the mean of the normals that it stands for. Where those differ much, each
 * triangle is then fitted alone, by least squares, to the normals of the surface beneath it. The
 * corners of a wedge that agree are averaged again, and those that do not part with a crease. */
#include "geometry/simplify/shading.h"

#include "base/parallel.h"

enum {
    BATCH = 128,
    MOST_CREASES = 8 /* that one wedge gains */
};

/* Normals whose mean is at least this long are as good as one. */
static const float EVEN_LENGTH = 0.99F;

/* Corners whose normals are further apart than this do not share one. */
static const float CREASE_COSINE = 0.9F;

/* A shading normal that has strayed further than this from its face is turned back. */
static const float LEAST_FACE_COSINE = 0.3F;

/* A triangle narrower than the first share of its part is too little of a pixel to be worth
 * fitting, and one narrower than the second gets three samples only. */
static const double LEAST_WIDTH = 0.0035, NARROW = 0.012;

/* The pull of a corner toward its wedge's mean, where a sample's weight is 1. */
static const double DAMPING = 0.05;

typedef struct wedge {
    tn_dvec3 sum; /* of the original's normals, by area */
    double area;
    bool fitted; /* one of its corners is */
} wedge;

typedef struct shading {
    const tn_draft *draft;
    const tn_draft_part *part;
    tn_mesh *mesh;
    const uint32_t *corners;
    uint32_t *labels; /* each corner's wedge */
    wedge *wedges;
    uint32_t wedge_count;
    tn_indices uneven; /* the triangles to fit */
} shading;

static const tn_draft_vertex *vertex_at(const shading *job, uint32_t corner) {
    uint32_t in_draft = 3 * job->part->first_triangle + job->corners[corner];
    return &job->draft->vertices[job->draft->corner_vertices[in_draft]];
}

static tn_dvec3 source_normal(const tn_draft_part *part, uint32_t corner) {
    return tn_widen(part->mesh->normals[part->triangles.corners[corner]]);
}

static void sum_wedges(tn_arena *scratch, shading *job) {
    uint32_t *sets = job->draft->wedges[TN_WEDGE_NORMAL], first = 3 * job->part->first_triangle;
    uint32_t *numbers = tn_new_unset(scratch, 3 * job->part->triangles.count);
    for (uint32_t c = 0; c < job->mesh->corner_count; c++) {
        uint32_t *number = &numbers[tn_sets_root(sets, first + job->corners[c]) - first];
        job->labels[c] = *number = *number == TN_NONE ? job->wedge_count++ : *number;
    }
    job->wedges = tn_new(scratch, wedge, job->wedge_count);
    for (uint32_t t = 0; t < job->part->triangles.count; t++) {
        tn_triangle at = tn_source_triangle(job->draft, job->part->first_triangle + t);
        double area = tn_length(tn_triangle_area_vector(&at));
        for (uint32_t c = 3 * t; c < 3 * t + 3; c++) {
            uint32_t number = numbers[tn_sets_root(sets, first + c) - first];
            if (number == TN_NONE)
                continue;
            job->wedges[number].sum =
                tn_step(job->wedges[number].sum, source_normal(job->part, c), area);
            job->wedges[number].area += area;
        }
    }
}

/* As a share of the part's size. */
static double width_of(const shading *job, uint32_t face) {
    double perimeter = 0;
    for (uint32_t i = 0; i < 3; i++)
        perimeter += tn_distance(tn_corner_position(job->mesh, 3 * face + i),
                                 tn_corner_position(job->mesh, 3 * face + (i + 1) % 3));
    return 2 * tn_length(tn_face_area_vector(job->mesh, face)) / (job->part->size * perimeter);
}

static void average_wedges(tn_arena *scratch, shading *job) {
    for (uint32_t face = 0; face < job->mesh->face_count; face++) {
        bool uneven = false;
        for (uint32_t c = 3 * face; c < 3 * face + 3; c++) {
            const wedge *own = &job->wedges[job->labels[c]];
            if (!vertex_at(job, c)->changed || !isnormal(tn_length2(own->sum)))
                continue;
            job->mesh->normals[c] = tn_narrow(tn_unit(own->sum));
            uneven |= tn_length(own->sum) < EVEN_LENGTH * own->area;
        }
        uneven = uneven && width_of(job, face) >= LEAST_WIDTH;
        if (uneven)
            tn_push(scratch, &job->uneven, face);
        for (uint32_t c = 3 * face; c < 3 * face + 3; c++)
            job->wedges[job->labels[c]].fitted |= uneven;
    }
}

/* The nearest point of a shell that faces the same way, as the back of a thin wall does not. */
typedef struct foot {
    uint32_t triangle; /* of the draft; TN_NONE if there is none within reach */
    tn_dvec3 point;
    double distance2;
} foot;

static void try_foot(const tn_draft *draft, foot *best, uint32_t triangle, tn_dvec3 point,
                     tn_dvec3 facing) {
    if (tn_dot(tn_widen(draft->source_normals[triangle]), facing) <= 0)
        return;
    tn_triangle at = tn_source_triangle(draft, triangle);
    if (tn_box_distance2(tn_triangle_bounds(&at), point) >= best->distance2)
        return;
    tn_dvec3 on_it = tn_nearest_on_triangle(&at, point);
    if (tn_length2(tn_sub(on_it, point)) < best->distance2)
        *best = (foot){triangle, on_it, tn_length2(tn_sub(on_it, point))};
}

/* The original's normal under a point of a face, or zero. The triangle that the face began as is
 * tried first, which rules most others out. */
static tn_dvec3 normal_beneath(const shading *job, uint32_t face, tn_dvec3 point, tn_dvec3 facing) {
    const tn_surface *shell = &job->draft->surfaces[vertex_at(job, 3 * face)->shell];
    foot best = {TN_NONE, point, tn_length(facing)};
    try_foot(job->draft, &best, job->part->first_triangle + job->corners[3 * (size_t)face] / 3,
             point, facing);
    for (tn_bvh_search s = tn_bvh_start(&shell->tree); tn_bvh_next_near(&s, point, best.distance2);)
        try_foot(job->draft, &best, shell->faces[s.item], point, facing);
    if (best.triangle == TN_NONE)
        return tn_d3(0, 0, 0);
    tn_triangle at = tn_source_triangle(job->draft, best.triangle);
    tn_vec3 weights = tn_weights_in(&at, best.point);
    tn_dvec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < 3; i++)
        sum = tn_step(sum,
                      source_normal(job->part, 3 * (best.triangle - job->part->first_triangle) + i),
                      tn_axis(weights, (int)i));
    return tn_unit(sum);
}

/* The quadrics here are over the three corners' values, one for each axis of the normal. */
static void fit_triangle(const shading *job, uint32_t face) {
    static const tn_dvec3 ninths[] = {{6, 1.5, 1.5}, {1.5, 6, 1.5}, {1.5, 1.5, 6}, {4, 4, 1},
                                      {4, 1, 4},     {1, 4, 4},     {3, 3, 3}};
    size_t samples = width_of(job, face) < NARROW ? 3 : TN_COUNT(ninths);
    const tn_mesh *mesh = job->mesh;
    tn_vec3 *normals = mesh->normals + 3 * (size_t)face;
    tn_dvec3 at[3], facing = tn_face_area_vector(mesh, face);
    tn_quadric sums[3];
    for (int i = 0; i < 3; i++) {
        at[i] = tn_corner_position(mesh, 3 * face + (uint32_t)i);
        sums[i] = tn_point_quadric(
            tn_d3(tn_axis(normals[0], i), tn_axis(normals[1], i), tn_axis(normals[2], i)), DAMPING);
    }
    for (size_t k = 0; k < samples; k++) {
        tn_dvec3 weights = tn_scale(ninths[k], 1.0 / 9);
        tn_dvec3 point =
            tn_step(tn_step(tn_scale(at[0], weights.x), at[1], weights.y), at[2], weights.z);
        tn_dvec3 wanted = normal_beneath(job, face, point, facing);
        for (int i = 0; i < 3 && tn_length2(wanted) > 0; i++) {
            double value = tn_axis(wanted, i); /* equal corners of this value would give it */
            tn_quadric plane = tn_plane_quadric(weights, tn_d3(value, value, value), 1);
            tn_quadric_add(&sums[i], &plane);
        }
    }
    tn_dvec3 x = tn_quadric_minimum(&sums[0]), y = tn_quadric_minimum(&sums[1]),
             z = tn_quadric_minimum(&sums[2]);
    for (int i = 0; i < 3; i++) {
        tn_dvec3 fit = {tn_axis(x, i), tn_axis(y, i), tn_axis(z, i)};
        normals[i] = isnormal(tn_length2(fit)) ? tn_narrow(tn_unit(fit)) : normals[i];
    }
}

static void fit_batch(void *data, size_t batch, const tn_worker *worker) {
    (void)worker;
    const shading *job = data;
    for (size_t i = batch * BATCH; i < TN_MIN((batch + 1) * BATCH, job->uneven.count); i++)
        fit_triangle(job, job->uneven.items[i]);
}

/* Leader clustering: each corner joins the most like of the sets so far, or starts one. */
static void smooth_wedge(tn_mesh *mesh, const uint32_t *corners, uint32_t count, uint32_t *sets) {
    tn_dvec3 sums[MOST_CREASES];
    uint32_t set_count = 0;
    for (const uint32_t *c = corners; c < corners + count; c++) {
        tn_dvec3 normal = tn_widen(mesh->normals[*c]);
        double best = set_count < MOST_CREASES ? CREASE_COSINE : -INFINITY;
        sets[*c] = set_count % MOST_CREASES;
        for (uint32_t set = 0; set < set_count; set++) {
            double cosine = tn_dot(tn_unit(sums[set]), normal);
            sets[*c] = cosine > best ? set : sets[*c];
            best = fmax(best, cosine);
        }
        if (sets[*c] == set_count)
            sums[set_count++] = tn_d3(0, 0, 0);
        sums[sets[*c]] =
            tn_step(sums[sets[*c]], normal, tn_length(tn_face_area_vector(mesh, *c / 3)));
    }
    for (const uint32_t *c = corners; c < corners + count; c++)
        if (isnormal(tn_length2(sums[sets[*c]])))
            mesh->normals[*c] = tn_narrow(tn_unit(sums[sets[*c]]));
}

/* Normals that the artist bent away from their faces, as on foliage, stay bent. */
static void turn_to_faces(const shading *job) {
    tn_mesh *mesh = job->mesh;
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        tn_vec3 was = job->draft->source_normals[job->part->first_triangle + job->corners[c] / 3];
        tn_vec3 face = tn_narrow(tn_unit(tn_face_area_vector(mesh, c / 3)));
        float short_by = LEAST_FACE_COSINE - tn_dot(face, mesh->normals[c]);
        if (short_by > 0 && tn_dot(source_normal(job->part, job->corners[c]), tn_widen(was)) >= 0)
            mesh->normals[c] = tn_unit(tn_step(mesh->normals[c], face, short_by));
    }
}

void tn_fit_normals(tn_arena *scratch, const tn_draft *draft, const tn_draft_part *part,
                    tn_mesh *mesh, const uint32_t *corners) {
    shading job = {draft, part, mesh, corners,
                   .labels = tn_new(scratch, uint32_t, mesh->corner_count)};
    sum_wedges(scratch, &job);
    average_wedges(scratch, &job);
    tn_parallel_for(scratch, (job.uneven.count + BATCH - 1) / BATCH, fit_batch, &job);
    tn_groups wedges = tn_group_by(scratch, job.labels, mesh->corner_count, job.wedge_count);
    uint32_t *sets = tn_new(scratch, uint32_t, mesh->corner_count);
    for (uint32_t i = 0; i < job.wedge_count; i++)
        if (job.wedges[i].fitted)
            smooth_wedge(mesh, tn_group_items(&wedges, i), tn_group_size(&wedges, i), sets);
    turn_to_faces(&job);
}
