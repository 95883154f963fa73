/* Gradient noise (Perlin 2002) and cellular noise (Worley 1996). Lattice points are hashed, not
 * looked up in a table, so that the compiler can work on many samples at once. */
#include "pattern/noise.h"

#include "base/wide.h"

#include <string.h>

#define STRIDE_X 0x8da6b343U
#define STRIDE_Y 0xd8163841U
#define STRIDE_Z 0xcb1ab31fU

static inline uint32_t scramble(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    return (bits ^ bits >> 15) * 0x846ca68bU;
}

static inline uint32_t seed_bits(float seed) {
    uint32_t bits;
    memcpy(&bits, &seed, sizeof bits);
    return scramble(bits + 0x9e3779b9U);
}

/* The bits of a hash from `shift` down, as a number from -1 to 1. */
static inline float field(uint32_t hash, int shift) {
    return (float)(int32_t)(hash << shift) * 0x1p-31F;
}

/* A random ramp through a lattice point, 2^31 times too steep. */
static inline float slope(uint32_t key, float x, float y, float z) {
    uint32_t hash = (key ^ key >> 15) * 0x2c1b3c6dU;
    return (float)(int32_t)hash * x + (float)(int32_t)(hash << 8) * y +
           (float)(int32_t)(hash << 16) * z;
}

static inline float ease(float from, float to, float t) {
    return from + (to - from) * (t * t * t * (t * (t * 6 - 15) + 10));
}

/* A batch of points, each as its lattice cell and its place in that cell. */
typedef struct lattice {
    uint32_t keys[TN_BATCH];
    uint32_t ahead[3][TN_BATCH], behind[3][TN_BATCH]; /* to the next cell's key on each axis */
    float x[TN_BATCH], y[TN_BATCH], z[TN_BATCH];
} lattice;

static inline float lattice_edge(const lattice *points, int i, uint32_t key, float y, float z) {
    float x = points->x[i];
    return ease(slope(key, x, y, z), slope(key + points->ahead[0][i], x - 1, y, z), x);
}

static inline float lattice_face(const lattice *points, int i, uint32_t key, float z) {
    float y = points->y[i];
    return ease(lattice_edge(points, i, key, y, z),
                lattice_edge(points, i, key + points->ahead[1][i], y - 1, z), y);
}

/* Each octave's lattice is shifted, so that their zeros do not line up. With a period, the cells
 * wrap round. */
static inline void locate_axis(lattice *restrict points, int axis, const float *values,
                               const tn_pattern_node *node, uint32_t octave) {
    static const uint32_t strides[] = {STRIDE_X, STRIDE_Y, STRIDE_Z};
    float *within = axis == 0 ? points->x : axis == 1 ? points->y : points->z;
    float scale = (float)(1U << octave), shift = 0.37F * (float)(octave + 1);
    float size = tn_axis(node->size, axis), period = node->period;
    int32_t count = period > 0 ? (int32_t)fminf(scale * tn_repeats_in(period, size), 1e9F) : 0;
    float frequency = count ? (float)count / period : scale / size;
    uint32_t stride = strides[axis], lap = (uint32_t)count * stride;
    int32_t cells[TN_BATCH];
    for (int i = 0; i < TN_BATCH; i++) {
        float scaled = values[i] * frequency + shift;
        cells[i] = tn_floor_to_int(scaled);
        within[i] = scaled - (float)cells[i];
    }
    for (int i = 0; count && i < TN_BATCH; i++)
        cells[i] = (cells[i] % count + count) % count;
    for (int i = 0; i < TN_BATCH; i++) {
        points->keys[i] += (uint32_t)cells[i] * stride;
        points->ahead[axis][i] = stride - (cells[i] == count - 1 ? lap : 0);
        points->behind[axis][i] = (cells[i] == 0 ? lap : 0) - stride;
    }
}

static inline void locate(lattice *points, const float *const arguments[4],
                          const tn_pattern_node *node, uint32_t octave) {
    for (int i = 0; i < TN_BATCH; i++)
        points->keys[i] = seed_bits(arguments[3][i]) + octave * 0x632be5abU;
    locate_axis(points, 0, arguments[0], node, octave);
    locate_axis(points, 1, arguments[1], node, octave);
    locate_axis(points, 2, arguments[2], node, octave);
}

TN_WIDE static void add_octave(float *restrict out, const float *const arguments[4],
                               const tn_pattern_node *node, uint32_t octave, float amplitude) {
    lattice points;
    locate(&points, arguments, node, octave);
    for (int i = 0; i < TN_BATCH; i++) {
        float z = points.z[i];
        out[i] += 0x1p-31F * amplitude *
                  ease(lattice_face(&points, i, points.keys[i], z),
                       lattice_face(&points, i, points.keys[i] + points.ahead[2][i], z - 1), z);
    }
}

void tn_fractal_noise(const tn_pattern_node *node, const float *const arguments[4],
                      float footprint_m, float *out) {
    float wavelength = 2 * fminf(node->size.x, fminf(node->size.y, node->size.z));
    float amplitude = 1.8F; /* brings all but the rarest values within -1 and 1 */
    memset(out, 0, TN_BATCH * sizeof *out);
    for (uint32_t octave = 0; octave < node->octaves; octave++) {
        float kept = tn_detail_kept(wavelength, footprint_m);
        if (kept > 0)
            add_octave(out, arguments, node, octave, amplitude * kept);
        wavelength /= 2;
        amplitude *= 0.55F;
    }
}

typedef struct nearest_points {
    float first[TN_BATCH], second[TN_BATCH]; /* squared distances */
    float tones[TN_BATCH];
} nearest_points;

static inline const uint32_t *steps_of(const lattice *points, int axis, int way) {
    static const uint32_t none[TN_BATCH];
    return way > 0 ? points->ahead[axis] : way < 0 ? points->behind[axis] : none;
}

TN_WIDE static void try_neighbour(nearest_points *restrict found, const lattice *points, int x,
                                  int y, int z) {
    const uint32_t *step_x = steps_of(points, 0, x), *step_y = steps_of(points, 1, y),
                   *step_z = steps_of(points, 2, z);
    for (int i = 0; i < TN_BATCH; i++) {
        uint32_t hash = scramble(points->keys[i] + step_x[i] + step_y[i] + step_z[i]);
        float dx = (float)x + 0.5F + 0.45F * field(hash, 0) - points->x[i];
        float dy = (float)y + 0.5F + 0.45F * field(hash, 8) - points->y[i];
        float dz = (float)z + 0.5F + 0.45F * field(hash, 16) - points->z[i];
        float distance = dx * dx + dy * dy + dz * dz, first = found->first[i];
        float farther = distance > first ? distance : first, second = found->second[i];
        float tone = field(hash, 22), old_tone = found->tones[i];
        found->second[i] = farther < second ? farther : second;
        found->tones[i] = distance < first ? tone : old_tone;
        found->first[i] = distance < first ? distance : first;
    }
}

void tn_cell_noise(const tn_pattern_node *node, const float *const arguments[4], float *out) {
    lattice points;
    nearest_points found = {0};
    locate(&points, arguments, node, 0);
    for (int i = 0; i < TN_BATCH; i++)
        found.first[i] = found.second[i] = 9;
    for (int neighbour = 0; neighbour < 27; neighbour++)
        try_neighbour(&found, &points, neighbour % 3 - 1, neighbour / 3 % 3 - 1, neighbour / 9 - 1);
    for (int i = 0; i < TN_BATCH; i++) {
        float nearest = sqrtf(found.first[i]);
        out[i] = node->operation == TN_OP_CELLS    ? nearest
                 : node->operation == TN_OP_CRACKS ? sqrtf(found.second[i]) - nearest
                                                   : 0.5F + 0.5F * found.tones[i];
    }
}

void tn_white_noise(const float *seeds, float *out) {
    for (int i = 0; i < TN_BATCH; i++)
        out[i] = (float)(int32_t)(seed_bits(seeds[i]) >> 8) * 0x1p-24F;
}
