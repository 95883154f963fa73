/* Procedural materials: a graph of operations on plain numbers, evaluated a batch at a time.
 * A vector or a colour is three nodes. */
#pragma once

#include "base/list.h"
#include "base/vec.h"
#include "image/image.h"

// clang-format off
/* What a pattern can ask about a point of the surface. Lengths are in metres. */
#define TN_PATTERN_INPUTS(X)                                                                   \
    X(POSITION_X, x) X(POSITION_Y, y) X(POSITION_Z, z)     /* in the asset's frame */          \
    X(NORMAL_X, normal_x) X(NORMAL_Y, normal_y) X(NORMAL_Z, normal_z)                          \
    X(GRAIN_X, grain_x) X(GRAIN_Y, grain_y) X(GRAIN_Z, grain_z) /* as in tn_mesh */            \
    X(END_GRAIN, end_grain) /* 0 on faces along the grain, 1 on those across it */             \
    X(LOOP, loop)           /* the member's loop_m */                                          \
    X(TONE, tone)           /* the member's, from -1 to 1 */                                   \
    X(SEED, seed)           /* the member's, from 0 to 1 */                                    \
    X(CURVATURE, curvature) /* 1 / radius; negative in hollows */                              \
    X(CAVITY, cavity)       /* as in tn_high_mesh */                                           \
    X(OCCLUSION, occlusion) /* 0 in the open, 1 where no light reaches */                      \
    X(HEIGHT, height)       /* above the asset's lowest point */

#define TN_PATTERN_OUTPUTS(X)                                          \
    X(RED, red) X(GREEN, green) X(BLUE, blue) /* linear */             \
    X(ROUGHNESS, roughness) X(METAL, metal) X(BUMP, bump) /* metres */ \
    X(EMIT_RED, emit_red) X(EMIT_GREEN, emit_green) X(EMIT_BLUE, emit_blue) \
    X(OPACITY, opacity)

/* Each with its number of arguments. */
#define TN_PATTERN_OPERATIONS(X)                                                               \
    X(CONSTANT, constant, 0) X(INPUT, input, 0)                                                \
    X(ADD, add, 2) X(SUBTRACT, subtract, 2) X(MULTIPLY, multiply, 2) X(DIVIDE, divide, 2)      \
    X(MIN, min, 2) X(MAX, max, 2) X(POWER, power, 2) X(ATAN, atan, 2)                          \
    X(ABS, abs, 1) X(FLOOR, floor, 1) X(SQRT, sqrt, 1) X(SIN, sin, 1) X(COS, cos, 1)           \
    X(RANDOM, random, 1)         /* a hash, from 0 to 1 */                                     \
    X(MIX, mix, 3)               /* from, to, share; the share is kept within 0..1 */          \
    X(SMOOTHSTEP, smoothstep, 3) /* from, to, value */                                         \
    X(WAVE, wave, 1)             /* a sine of wavelength size.x, from -1 to 1 */               \
    X(IMAGE, image, 4)           /* x, y, channel, tiled; it covers size.x by size.y */        \
    X(NOISE, noise, 4)           /* x, y, z, seed; fractal, from about -1 to 1 */              \
    X(CELLS, cells, 4)           /* the distance to the nearest scattered point, in cells */   \
    X(CRACKS, cracks, 4)         /* 0 on the borders between those points' cells */            \
    X(CELL_TONE, cell_tone, 4)   /* from 0 to 1, the same throughout a cell */

#define TN_INPUT_CONSTANT(NAME, name) TN_IN_##NAME,
#define TN_OUTPUT_CONSTANT(NAME, name) TN_OUT_##NAME,
#define TN_OPERATION_CONSTANT(NAME, name, arity) TN_OP_##NAME,
typedef enum tn_pattern_input { TN_PATTERN_INPUTS(TN_INPUT_CONSTANT) TN_IN_COUNT } tn_pattern_input;
typedef enum tn_pattern_output { TN_PATTERN_OUTPUTS(TN_OUTPUT_CONSTANT) TN_OUT_COUNT } tn_pattern_output;
typedef enum tn_operation { TN_PATTERN_OPERATIONS(TN_OPERATION_CONSTANT) TN_OP_COUNT } tn_operation;
// clang-format on

enum {
    TN_MAX_PATTERN_NODES = 2048,
    TN_MAX_OCTAVES = 8,
    TN_BATCH = 128,

    /* Sets of outputs. */
    TN_WANT_COLOR = 7 << TN_OUT_RED | 7 << TN_OUT_EMIT_RED | 1 << TN_OUT_OPACITY,
    TN_WANT_SHINE = 1 << TN_OUT_ROUGHNESS | 1 << TN_OUT_METAL,
    TN_WANT_BUMP = 1 << TN_OUT_BUMP
};

typedef struct tn_pattern_node {
    tn_operation operation;
    uint32_t arguments[4]; /* earlier nodes */
    float constant;
    tn_pattern_input input;
    tn_vec3 size;     /* of a wave, a cell or the largest features of noise; positive */
    uint32_t octaves; /* of noise */
    uint32_t image;   /* among the pattern's */
    float period;     /* if not 0, a wave or a noise is stretched to repeat within this length */
} tn_pattern_node;

typedef struct tn_pattern {
    TN_LIST(tn_pattern_node) nodes;
    TN_LIST(tn_image) images;       /* 8-bit RGBA */
    uint32_t outputs[TN_OUT_COUNT]; /* a node for each */
    float emission_strength;        /* multiplies the emission outputs, which stop at 1 */
} tn_pattern;

uint32_t tn_operation_arity(tn_operation operation);

/* The inputs that a set of outputs depends on, as a bit for each. */
unsigned tn_pattern_reads(const tn_pattern *pattern, unsigned wanted);

/* Whether any emission output is other than the constant 0. */
bool tn_pattern_emits(const tn_pattern *pattern);

/* False for NULL. */
static inline bool tn_pattern_varies(const tn_pattern *pattern, tn_pattern_output output) {
    return pattern && pattern->nodes.items[pattern->outputs[output]].operation != TN_OP_CONSTANT;
}

typedef struct tn_pattern_scale {
    float footprint_m; /* between samples. Noise and waves too fine for it fade to their mean */
    float period_m;    /* if not 0, each wave is stretched to repeat within this length */
} tn_pattern_scale;

/* One thread's workspace. Fill `inputs`, run it, and read the wanted `outputs`. */
typedef struct tn_evaluator {
    float inputs[TN_IN_COUNT][TN_BATCH];
    const float *outputs[TN_OUT_COUNT]; /* NULL unless wanted; not always finite */
    const tn_pattern *pattern;
    tn_pattern_scale scale;
    tn_indices steps; /* the nodes to work out, in order */
    float **values;   /* for each node */
} tn_evaluator;

tn_evaluator *tn_evaluator_new(tn_arena *arena, const tn_pattern *pattern, unsigned wanted,
                               tn_pattern_scale scale);
void tn_evaluate(tn_evaluator *evaluator);

/* Sets one sample's inputs to a point of an endless, flat, open sheet, with the grain along x. */
void tn_evaluator_set_sheet(tn_evaluator *evaluator, uint32_t sample, tn_vec2 point_m);

/* Sets one sample's inputs to a point in space, which is also its grain. */
void tn_evaluator_set_point(tn_evaluator *evaluator, uint32_t sample, tn_vec3 point, tn_vec3 normal,
                            float ground_z);

/* Each output's mean over that sheet: the plain material that stands in for the pattern. */
void tn_pattern_means(tn_arena *arena, const tn_pattern *pattern, float means[TN_OUT_COUNT]);
