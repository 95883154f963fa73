/* Quickhull (Barber, Dobkin and Huhdanpaa 1996), farthest point first. With so few vertices, a bit
 * for each possible edge finds the horizon, and faces need no links. Qhull makes the final hulls,
 * but takes ten times as long over these. */
#include "collider/coarse_hull.h"

#include "base/random.h"

typedef struct face {
    uint8_t corners[3];
    bool live;
    tn_dvec3 normal;
    double offset;
} face;

/* A point outside the hull so far, and a face that it is above. */
typedef struct outlier {
    tn_dvec3 point;
    double height;
    uint32_t face;
} outlier;

typedef struct wrapping {
    tn_coarse_hull *hull;
    face faces[4 * TN_COARSE_HULL_VERTICES];
    uint32_t face_count; /* live or not */
    outlier *outliers;
    uint32_t outlier_count;
    double flat; /* a point no higher than this is on the hull */
} wrapping;

static double height_over(const face *plane, tn_dvec3 point) {
    return tn_dot(plane->normal, point) - plane->offset;
}

static face face_of(const tn_coarse_hull *hull, uint32_t a, uint32_t b, uint32_t c) {
    const tn_dvec3 *at = hull->vertices;
    tn_dvec3 normal = tn_unit(tn_area_vector(at[a], at[b], at[c]));
    return (face){{(uint8_t)a, (uint8_t)b, (uint8_t)c}, true, normal, tn_dot(normal, at[a])};
}

/* The point farthest from the vertices so far: from their point, their line or their plane. */
static tn_dvec3 farthest(const wrapping *job, uint32_t known) {
    const tn_dvec3 *at = job->hull->vertices;
    tn_dvec3 way = known == 2   ? tn_sub(at[1], at[0])
                   : known == 3 ? tn_area_vector(at[0], at[1], at[2])
                                : tn_d3(0, 0, 0);
    tn_dvec3 best = at[0];
    double most = -1;
    for (uint32_t i = 0; i < job->outlier_count; i++) {
        tn_dvec3 offset = tn_sub(job->outliers[i].point, at[0]);
        double far = known == 3 ? fabs(tn_dot(offset, way))
                                : tn_length2(known == 2 ? tn_cross(offset, way) : offset);
        if (far > most) {
            most = far;
            best = job->outliers[i].point;
        }
    }
    return best;
}

static void start_with_tetrahedron(wrapping *job) {
    tn_coarse_hull *hull = job->hull;
    hull->vertices[0] = job->outliers[0].point;
    hull->vertices[0] = farthest(job, 1);
    for (uint32_t known = 1; known < 4; known++)
        hull->vertices[known] = farthest(job, known);
    hull->vertex_count = job->face_count = 4;
    face base = face_of(hull, 0, 1, 2);
    uint32_t b = height_over(&base, hull->vertices[3]) > 0 ? 2 : 1, c = 3 - b;
    job->faces[0] = face_of(hull, 0, b, c);
    job->faces[1] = face_of(hull, b, 0, 3);
    job->faces[2] = face_of(hull, c, b, 3);
    job->faces[3] = face_of(hull, 0, c, 3);
}

/* Gives each outlier whose face has gone one of the `fresh` faces, or drops it. Returns the place
 * of the highest. */
static uint32_t rehome_outliers(wrapping *job, const uint32_t *fresh, uint32_t fresh_count) {
    uint32_t kept = 0, highest = 0;
    for (uint32_t i = 0; i < job->outlier_count; i++) {
        outlier next = job->outliers[i];
        if (next.face == TN_NONE || !job->faces[next.face].live) {
            next.height = 0;
            for (uint32_t j = 0; j < fresh_count; j++) {
                double height = height_over(&job->faces[fresh[j]], next.point);
                next.face = height > next.height ? fresh[j] : next.face;
                next.height = TN_MAX(next.height, height);
            }
            if (next.height <= job->flat)
                continue;
        }
        job->outliers[kept] = next;
        highest = next.height > job->outliers[highest].height ? kept : highest;
        kept++;
    }
    job->outlier_count = kept;
    return highest;
}

/* Replaces the faces that the point sees with a cone. Returns the number of `fresh` faces. */
static uint32_t add_vertex(wrapping *job, tn_dvec3 point, uint32_t *fresh) {
    tn_coarse_hull *hull = job->hull;
    uint32_t apex = hull->vertex_count++, count = 0, slot = 0;
    hull->vertices[apex] = point;
    uint64_t sides[TN_COARSE_HULL_VERTICES] = {
        0}; /* bit b of sides[a]: a seen face runs from a to b */
    bool vacant[TN_COUNT(job->faces)];
    for (uint32_t f = 0; f < job->face_count; f++) {
        face *seen = &job->faces[f];
        vacant[f] = !seen->live; /* outliers may still name a face that dies now */
        if (seen->live && height_over(seen, point) > 0) {
            seen->live = false;
            for (int i = 0; i < 3; i++)
                sides[seen->corners[i]] |= (uint64_t)1 << seen->corners[(i + 1) % 3];
        }
    }
    for (uint32_t a = 0, old_count = job->face_count; a < apex; a++) {
        for (uint64_t ends = sides[a]; ends; ends &= ends - 1) {
            uint32_t b = (uint32_t)__builtin_ctzll(ends);
            while (slot < old_count && !vacant[slot])
                slot++;
            if (sides[b] >> a & 1 || slot == TN_COUNT(job->faces))
                continue;
            job->faces[slot] = face_of(hull, a, b, apex);
            fresh[count++] = slot++;
            job->face_count = TN_MAX(job->face_count, slot);
        }
    }
    return count;
}

static void list_faces(const wrapping *job) {
    tn_coarse_hull *hull = job->hull;
    const tn_dvec3 *at = hull->vertices;
    hull->face_count = 0;
    hull->volume = hull->area = 0;
    for (uint32_t f = 0; f < job->face_count && hull->face_count < TN_COUNT(hull->faces); f++) {
        const uint8_t *corners = job->faces[f].corners;
        if (!job->faces[f].live)
            continue;
        memcpy(hull->faces[hull->face_count++], corners, 3);
        tn_dvec3 normal = tn_area_vector(at[corners[0]], at[corners[1]], at[corners[2]]);
        hull->area += tn_length(normal) / 2;
        hull->volume += tn_dot(normal, tn_sub(at[corners[0]], at[0])) / 6;
    }
}

/* Points on a plane are above no face of their hull, however far out they lie, so each is doubled
 * to give the hull sides. */
static void thicken_if_flat(tn_arena *scratch, wrapping *job) {
    const face *base = &job->faces[0];
    double half = 8 * job->flat;
    if (-height_over(base, job->hull->vertices[3]) > half)
        return;
    outlier *doubled = tn_new(scratch, outlier, 2 * (size_t)job->outlier_count);
    for (uint32_t i = 0; i < 2 * job->outlier_count; i++)
        doubled[i] = (outlier){
            tn_step(job->outliers[i / 2].point, base->normal, i % 2 ? half : -half), 0, TN_NONE};
    job->outliers = doubled;
    job->outlier_count *= 2;
    start_with_tetrahedron(job);
}

void tn_find_coarse_hull(tn_arena *scratch, tn_coarse_hull *hull, const tn_dvec3 *points,
                         uint32_t count, uint32_t most, double jitter) {
    wrapping job;
    job.hull = hull;
    job.flat = 4 * jitter;
    job.outlier_count = TN_MAX(count, 4);
    job.outliers = tn_new(scratch, outlier, job.outlier_count);
    for (uint32_t i = 0; i < job.outlier_count; i++) {
        uint64_t bits = tn_hash(i + 1);
        tn_dvec3 nudge = {(int16_t)bits, (int16_t)(bits >> 16), (int16_t)(bits >> 32)};
        job.outliers[i] =
            (outlier){tn_step(points[i < count ? i : 0], nudge, jitter / 32768), 0, TN_NONE};
    }
    start_with_tetrahedron(&job);
    thicken_if_flat(scratch, &job);
    uint32_t fresh[TN_COUNT(job.faces)] = {0, 1, 2, 3};
    uint32_t highest = rehome_outliers(&job, fresh, 4);
    while (job.outlier_count && hull->vertex_count < most)
        highest =
            rehome_outliers(&job, fresh, add_vertex(&job, job.outliers[highest].point, fresh));
    list_faces(&job);
}
