#include "geometry/simplify/contrast.h"

enum {
    TONE_SAMPLES = 16
};

/* Each is the weight for a squared difference of 1. */
static const double SEAM_COLOR_WEIGHT = 1, COLOR_BEND_WEIGHT = 2, NORMAL_BEND_WEIGHT = 0.008,
                    TEXTURE_SLIDE_WEIGHT = 2;

/* No edge of colour matters more than an outline. */
static const double GREATEST_WEIGHT = 0.2;

/* Two triangles that share an edge, in the part's numbering. */
typedef struct hinge {
    const tn_draft_part *part;
    const tn_sampler *sampler;
    uint32_t corners[2][3]; /* of each, from the start of its side */
    uint32_t faces[2];
    tn_vec3 beyond; /* the second's far corner, laid flat, as weights of the first's corners */
} hinge;

static tn_vec3 unfolded_weights(const tn_mesh *mesh, const hinge *pair) {
    tn_dvec3 start = tn_corner_position(mesh, pair->corners[0][0]);
    tn_dvec3 edge = tn_sub(tn_corner_position(mesh, pair->corners[0][1]), start);
    double along[2], height[2];
    for (int i = 0; i < 2; i++) {
        tn_dvec3 far = tn_sub(tn_corner_position(mesh, pair->corners[i][2]), start);
        along[i] = tn_dot(far, edge) / tn_length2(edge);
        height[i] = tn_length(tn_step(far, edge, -along[i]));
    }
    double third = -height[1] / height[0], second = along[1] - third * along[0];
    return tn_narrow(tn_d3(1 - second - third, second, third));
}

/* By how much the second triangle's far corner departs from what the first one leads to, squared.
 * It is scaled as if the two were equally high. */
static double bend_of(const hinge *pair, const float *values, size_t width, size_t used) {
    const uint32_t *first = pair->corners[0];
    double sum = 0;
    for (size_t k = 0; k < used; k++) {
        double off = values[pair->corners[1][2] * width + k] -
                     pair->beyond.x * values[first[0] * width + k] -
                     pair->beyond.y * values[first[1] * width + k] -
                     pair->beyond.z * values[first[2] * width + k];
        sum += off * off;
    }
    return sum / fmax(pair->beyond.z * pair->beyond.z, 1);
}

/* Its square root is near enough to sRGB. */
static tn_vec3 color_at(const hinge *pair, int side, tn_vec2 weights) {
    tn_mesh_point point = {pair->part->mesh, pair->corners[side], pair->faces[side], weights,
                           (float)(pair->part->size / 256)};
    tn_vec3 color = tn_max(tn_finish_at(pair->sampler, &point).color, tn_v3(0, 0, 0));
    return tn_v3(sqrtf(color.x), sqrtf(color.y), sqrtf(color.z));
}

static double difference(tn_vec3 a, tn_vec3 b) {
    return tn_length2(tn_sub(a, b)) / 3;
}

/* The variance of colour over the two triangles. */
static double detail_of(const hinge *pair) {
    double sum = 0;
    for (int side = 0; side < 2; side++)
        sum += difference(color_at(pair, side, tn_v2(0.15F, 0.15F)),
                          color_at(pair, side, tn_v2(0.5F, 0.35F)));
    return sum / 4;
}

/* The square of how far the texture slides, for each unit that the edge moves. */
static double slide_of(const hinge *pair) {
    const tn_vec2 *uvs = pair->part->mesh->uvs[0];
    const uint32_t *first = pair->corners[0];
    double area =
        fabsf(tn_cross(tn_sub(uvs[first[1]], uvs[first[0]]), tn_sub(uvs[first[2]], uvs[first[0]])));
    return area > 0 ? fmin(bend_of(pair, &uvs->x, 2, 2) / area, 1) : 0;
}

double tn_contrast_weight(const tn_draft *draft, const tn_draft_part *part, const uint32_t sides[2],
                          bool seam) {
    const tn_mesh *mesh = part->mesh;
    hinge pair = {.part = part, .sampler = draft->options.sampler};
    for (int i = 0; i < 2; i++) {
        uint32_t side = sides[i] - 3 * part->first_triangle;
        pair.corners[i][0] = part->triangles.corners[side];
        pair.corners[i][1] = part->triangles.corners[tn_corner_after(side)];
        pair.corners[i][2] = part->triangles.corners[tn_corner_before(side)];
        pair.faces[i] = part->triangles.faces[side / 3];
    }
    pair.beyond = unfolded_weights(mesh, &pair);
    double weight = 0;
    if (seam && pair.sampler) {
        tn_vec2 by_edge = {0.42F, 0.16F};
        weight += SEAM_COLOR_WEIGHT *
                  (difference(color_at(&pair, 0, by_edge), color_at(&pair, 1, by_edge)) +
                   detail_of(&pair));
    } else if (!seam && tn_finite(pair.beyond)) {
        if (mesh->colors)
            weight += COLOR_BEND_WEIGHT * bend_of(&pair, &mesh->colors->x, 4, 4);
        double slide = pair.sampler && mesh->uvs[0] ? slide_of(&pair) : 0;
        if (slide > 1e-3)
            weight += TEXTURE_SLIDE_WEIGHT * slide * detail_of(&pair);
    }
    if (mesh->normals && tn_finite(pair.beyond))
        weight += NORMAL_BEND_WEIGHT * fmin(bend_of(&pair, &mesh->normals->x, 3, 3), 1);
    return TN_CLAMP(weight, 0, GREATEST_WEIGHT);
}

tn_vec3 tn_shell_tone(const tn_draft *draft, uint32_t shell) {
    const tn_draft_part *part = &draft->parts[draft->shells[shell].part];
    const uint32_t *triangles = tn_group_items(&draft->shell_triangles, shell);
    uint32_t count = tn_group_size(&draft->shell_triangles, shell);
    tn_dvec3 sum = {0, 0, 0};
    double total = 0;
    for (uint32_t i = 0; i < count; i += 1 + count / TONE_SAMPLES) {
        size_t own = triangles[i] - part->first_triangle;
        hinge one = {part, draft->options.sampler, .faces = {part->triangles.faces[own]}};
        memcpy(one.corners[0], part->triangles.corners + 3 * own, sizeof one.corners[0]);
        tn_triangle at = tn_source_triangle(draft, triangles[i]);
        double weight = tn_length(tn_triangle_area_vector(&at)) *
                        draft->vertices[draft->corner_vertices[3 * (size_t)triangles[i]]].weight;
        sum = tn_step(sum, tn_widen(color_at(&one, 0, tn_v2(0.33F, 0.33F))), weight);
        total += weight;
    }
    return total > 0 ? tn_narrow(tn_scale(sum, 1 / total)) : tn_v3(0, 0, 0);
}
