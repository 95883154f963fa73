#include "geometry/resample.h"

#include "base/groups.h"
#include "mesh/attribute.h"

#define DIRECTION_TOLERANCE 0.01F
#define LINEAR_SHARE 1e-4 /* of a triangle's size, for values in metres */

typedef TN_LIST(tn_attribute) attributes;

static attributes attributes_of(tn_arena *arena, const tn_mesh *mesh) {
    attributes all = {0};
    for (tn_attribute_walk walk = {.mesh = mesh}; tn_next_attribute(&walk);)
        tn_push(arena, &all, walk.at);
    return all;
}

tn_vec3 tn_weights_in(const tn_mesh *mesh, uint32_t triangle, tn_dvec3 point) {
    tn_dvec3 first = tn_corner_position(mesh, 3 * triangle), to = tn_sub(point, first);
    tn_dvec3 a = tn_sub(tn_corner_position(mesh, 3 * triangle + 1), first);
    tn_dvec3 b = tn_sub(tn_corner_position(mesh, 3 * triangle + 2), first);
    tn_dvec3 normal = tn_cross(a, b);
    if (!isnormal(tn_length2(normal)))
        return tn_v3(1, 0, 0);
    double second = tn_dot(tn_cross(to, b), normal) / tn_length2(normal);
    double third = tn_dot(tn_cross(a, to), normal) / tn_length2(normal);
    return tn_narrow(tn_d3(1 - second - third, second, third));
}

static void sample(void *out, const tn_attribute *attribute, uint32_t triangle, tn_vec3 weights) {
    tn_interpolate(out, attribute, (uint32_t[]){3 * triangle, 3 * triangle + 1, 3 * triangle + 2},
                   weights);
}

static bool are_close(const tn_attribute *attribute, const float *a, const float *b,
                      float tolerance) {
    if (attribute->interpolation == TN_NEAREST)
        return memcmp(a, b, tn_value_size(attribute)) == 0;
    tolerance = attribute->interpolation == TN_DIRECTION ? DIRECTION_TOLERANCE : tolerance;
    for (uint32_t i = 0; i < attribute->width; i++)
        if (!(fabsf(a[i] - b[i]) <= tolerance))
            return false;
    return true;
}

/* Whether the plane and the attributes of `seed` go on over another triangle. */
static bool continues(const tn_mesh *mesh, attributes all, uint32_t seed, uint32_t other,
                      double tolerance) {
    tn_dvec3 normal = tn_unit(tn_face_area_vector(mesh, seed));
    tn_dvec3 origin = tn_corner_position(mesh, 3 * seed);
    if (!(tn_dot(normal, tn_face_area_vector(mesh, other)) > 0))
        return false;
    for (uint32_t c = 3 * other; c < 3 * other + 3; c++) {
        tn_dvec3 point = tn_corner_position(mesh, c);
        if (fabs(tn_dot(normal, tn_sub(point, origin))) > tolerance)
            return false;
        tn_vec3 weights = tn_weights_in(mesh, seed, point);
        for (const tn_attribute *at = all.items; at < all.items + all.count; at++) {
            float expected[4];
            if (at->domain == TN_PER_CORNER)
                sample(expected, at, seed, weights);
            if (at->domain == TN_PER_FACE
                    ? !tn_same_values(at, seed, other)
                    : !are_close(at, expected, tn_value_at(at, c), (float)(4 * tolerance)))
                return false;
        }
    }
    return true;
}

uint32_t *tn_linear_regions(tn_arena *arena, const tn_mesh *source, const tn_halfedges *linked,
                            const bool *wanted, double tolerance) {
    tn_arena *scratch = tn_arena_child(arena);
    attributes all = attributes_of(scratch, source);
    uint32_t *labels = tn_new_unset(arena, source->face_count);
    tn_indices seeds = {0}, front = {0};
    TN_LIST(double) smallness = {0};
    for (uint32_t t = 0; t < source->face_count; t++) {
        if (wanted[t]) {
            tn_push(scratch, &seeds, t);
            tn_push(scratch, &smallness, -tn_length2(tn_face_area_vector(source, t)));
        }
    }
    const uint32_t *order = tn_order_by(scratch, smallness.items, smallness.count);
    for (uint32_t i = 0; i < seeds.count; i++) { /* the largest have the surest planes */
        uint32_t seed = seeds.items[order[i]];
        if (labels[seed] == TN_NONE)
            tn_push(scratch, &front, labels[seed] = seed);
        while (front.count) {
            uint32_t triangle = front.items[--front.count];
            for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++) {
                uint32_t other = linked->twins[side] / 3;
                if (labels[other] == TN_NONE && continues(source, all, seed, other, tolerance)) {
                    labels[other] = seed;
                    tn_push(scratch, &front, other);
                }
            }
        }
    }
    for (uint32_t t = 0; t < source->face_count; t++)
        labels[t] = labels[t] == TN_NONE ? t : labels[t];
    tn_arena_free(scratch);
    return labels;
}

typedef struct resampling {
    const tn_halfedges *edited;
    const tn_mesh *source;
    tn_mesh *mesh;
    uint32_t *corners; /* for each live side */
    uint32_t *labels;  /* for each face */
    uint32_t *copied;  /* for each corner: the source's corner at the same place, or TN_NONE */
    bool *sampled;     /* for each vertex: whether any of its corners is not a copy */
} resampling;

static uint32_t corner_at(const tn_mesh *source, uint32_t triangle, tn_dvec3 point) {
    for (uint32_t c = 3 * triangle; c < 3 * triangle + 3; c++)
        if (tn_same(tn_corner_position(source, c), point))
            return c;
    return TN_NONE;
}

static void find_sources(resampling *job) {
    const tn_halfedges *edited = job->edited;
    for (uint32_t side = 0, corner = 0; side < edited->starts.count; side++) {
        if (!tn_side_is_live(edited, side))
            continue;
        uint32_t label = job->labels[corner / 3] = edited->labels.items[side / 3];
        job->copied[corner] = corner_at(job->source, label, tn_side_point(edited, side));
        job->sampled[edited->starts.items[side]] |= job->copied[corner] == TN_NONE;
        job->corners[side] = corner++;
    }
}

/* Values from two triangles differ by rounding on the edge between them, which would make a seam.
 */
static void close_seams(const resampling *job, const tn_attribute *attribute, uint32_t first) {
    const tn_halfedges *edited = job->edited;
    float tolerance = (float)(LINEAR_SHARE * fmax(tn_length(tn_side_point(edited, first)),
                                                  tn_length(tn_side_vector(edited, first))));
    const float *at_first = tn_value_at(attribute, job->corners[first]), *before = at_first;
    TN_EACH_SIDE_ROUND(side, edited, first) {
        float *value = tn_value_at(attribute, job->corners[side]);
        if (are_close(attribute, value, at_first, tolerance))
            memmove(value, at_first, tn_value_size(attribute));
        else if (are_close(attribute, value, before, tolerance))
            memmove(value, before, tn_value_size(attribute));
        before = value;
    }
}

static void take_attribute(tn_arena *arena, const resampling *job, const tn_attribute *from) {
    tn_mesh *mesh = job->mesh;
    tn_attribute to = *from;
    uint32_t count = tn_domain_size(mesh, to.domain), width = to.width;
    uint32_t *words = to.values = tn_new(arena, uint32_t, (size_t)count * width);
    const uint32_t *copied = to.domain == TN_PER_FACE ? job->labels : job->copied;
    for (uint32_t i = 0; i < count; i++, words += width) {
        if (copied[i] != TN_NONE)
            memcpy(words, tn_value_at(from, copied[i]), tn_value_size(from));
        else
            sample(words, from, job->labels[i / 3],
                   tn_weights_in(job->source, job->labels[i / 3], tn_corner_position(mesh, i)));
    }
    for (uint32_t v = 0; to.domain == TN_PER_CORNER && v < job->edited->vertices.count; v++)
        if (job->sampled[v])
            close_seams(job, &to, job->edited->vertices.items[v].side);
    tn_mesh_set_attribute(arena, mesh, to);
}

tn_mesh *tn_resampled_mesh(tn_arena *arena, const tn_halfedges *edited, const tn_mesh *source) {
    tn_arena *scratch = tn_arena_child(arena);
    resampling job = {.edited = edited,
                      .source = source,
                      .mesh = tn_halfedges_mesh(arena, edited),
                      .corners = tn_new(scratch, uint32_t, edited->starts.count),
                      .labels = tn_new(scratch, uint32_t, edited->labels.count),
                      .copied = tn_new(scratch, uint32_t, edited->starts.count),
                      .sampled = tn_new(scratch, bool, edited->vertices.count)};
    find_sources(&job);
    for (tn_attribute_walk walk = {.mesh = source}; tn_next_attribute(&walk);)
        take_attribute(arena, &job, &walk.at);
    tn_arena_free(scratch);
    return job.mesh;
}
