#include "pattern/pattern.h"

#include "base/random.h"
#include "base/wide.h"
#include "pattern/noise.h"
#include "pattern/picture.h"

uint32_t tn_operation_arity(tn_operation operation) {
#define ARITY(NAME, name, arity) arity,
    static const uint32_t arities[] = {TN_PATTERN_OPERATIONS(ARITY)};
    return arities[operation];
}

static void mark_needed(const tn_pattern *pattern, unsigned wanted, bool *needed) {
    for (uint32_t output = 0; output < TN_OUT_COUNT; output++)
        if (wanted >> output & 1)
            needed[pattern->outputs[output]] = true;
    for (uint32_t i = pattern->nodes.count; i-- > 0;) {
        const tn_pattern_node *node = &pattern->nodes.items[i];
        for (uint32_t k = 0; needed[i] && k < tn_operation_arity(node->operation); k++)
            needed[node->arguments[k]] = true;
    }
}

unsigned tn_pattern_reads(const tn_pattern *pattern, unsigned wanted) {
    bool needed[TN_MAX_PATTERN_NODES] = {0};
    mark_needed(pattern, wanted, needed);
    unsigned inputs = 0;
    for (uint32_t i = 0; i < pattern->nodes.count; i++)
        if (needed[i] && pattern->nodes.items[i].operation == TN_OP_INPUT)
            inputs |= 1U << pattern->nodes.items[i].input;
    return inputs;
}

bool tn_pattern_emits(const tn_pattern *pattern) {
    for (int output = TN_OUT_EMIT_RED; output <= TN_OUT_EMIT_BLUE; output++) {
        const tn_pattern_node *node = &pattern->nodes.items[pattern->outputs[output]];
        if (node->operation != TN_OP_CONSTANT || node->constant != 0)
            return true;
    }
    return false;
}

tn_evaluator *tn_evaluator_new(tn_arena *arena, const tn_pattern *pattern, unsigned wanted,
                               tn_pattern_scale scale) {
    bool needed[TN_MAX_PATTERN_NODES] = {0};
    mark_needed(pattern, wanted, needed);
    tn_evaluator *evaluator = tn_new(arena, tn_evaluator, 1);
    evaluator->pattern = pattern;
    evaluator->scale = scale;
    float **values = evaluator->values = tn_new(arena, float *, pattern->nodes.count);
    for (uint32_t i = 0; i < pattern->nodes.count; i++) {
        const tn_pattern_node *node = &pattern->nodes.items[i];
        if (!needed[i])
            continue;
        if (node->operation == TN_OP_INPUT) {
            values[i] = evaluator->inputs[node->input];
            continue;
        }
        values[i] = tn_new(arena, float, TN_BATCH);
        if (node->operation != TN_OP_CONSTANT)
            tn_push(arena, &evaluator->steps, i);
        else
            for (int k = 0; k < TN_BATCH; k++)
                values[i][k] = node->constant;
    }
    for (uint32_t output = 0; output < TN_OUT_COUNT; output++)
        if (wanted >> output & 1)
            evaluator->outputs[output] = values[pattern->outputs[output]];
    return evaluator;
}

static inline float saturated(float value) {
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

static inline float smoothed(float share) {
    return share * share * (3 - 2 * share);
}

/* The sine of a number of turns, to within 0.001. */
static inline float sine(float turns) {
    float t = 1 - 2 * (turns - (float)tn_floor_to_int(turns));
    float parabola = 4 * t * (1 - fabsf(t));
    return parabola * (0.775F + 0.225F * fabsf(parabola));
}

#define EACH(expression)               \
    for (int i = 0; i < TN_BATCH; i++) \
    out[i] = (expression)

static inline void wave(float *restrict out, const float *along, const tn_pattern_node *node,
                        tn_pattern_scale scale) {
    float period = scale.period_m > 0 ? scale.period_m : node->period;
    float wavelength = period > 0 ? period / tn_repeats_in(period, node->size.x) : node->size.x;
    float amplitude = tn_detail_kept(wavelength, scale.footprint_m);
    EACH(amplitude * sine(along[i] / wavelength));
}

TN_WIDE static void operate(float *restrict out, const tn_pattern_node *node,
                            const float *const arguments[4], tn_pattern_scale scale) {
    const float *a = arguments[0], *b = arguments[1], *c = arguments[2];
    switch (node->operation) {
    case TN_OP_ADD: EACH(a[i] + b[i]); break;
    case TN_OP_SUBTRACT: EACH(a[i] - b[i]); break;
    case TN_OP_MULTIPLY: EACH(a[i] * b[i]); break;
    case TN_OP_DIVIDE: EACH(a[i] / b[i]); break;
    case TN_OP_MIN: EACH(TN_MIN(a[i], b[i])); break;
    case TN_OP_MAX: EACH(TN_MAX(a[i], b[i])); break;
    case TN_OP_POWER: EACH(powf(TN_MAX(0.0F, a[i]), b[i])); break;
    case TN_OP_ATAN: EACH(atan2f(a[i], b[i])); break;
    case TN_OP_ABS: EACH(fabsf(a[i])); break;
    case TN_OP_FLOOR: EACH((float)tn_floor_to_int(a[i])); break;
    case TN_OP_SQRT: EACH(sqrtf(TN_MAX(0.0F, a[i]))); break;
    case TN_OP_SIN: EACH(sinf(a[i])); break;
    case TN_OP_COS: EACH(cosf(a[i])); break;
    case TN_OP_RANDOM: tn_white_noise(a, out); break;
    case TN_OP_MIX: EACH(a[i] + (b[i] - a[i]) * saturated(c[i])); break;
    case TN_OP_SMOOTHSTEP: EACH(smoothed(saturated((c[i] - a[i]) / (b[i] - a[i])))); break;
    case TN_OP_WAVE: wave(out, a, node, scale); break;
    case TN_OP_NOISE: tn_fractal_noise(node, arguments, scale.footprint_m, out); break;
    default: tn_cell_noise(node, arguments, out); break;
    }
}

static void look_up(float *restrict out, const tn_image *image, tn_vec3 size,
                    const float *const arguments[4], float footprint_m) {
    for (int i = 0; i < TN_BATCH; i++) {
        tn_vec4 found = tn_sample_picture(
            image, tn_v2(arguments[0][i] / size.x, arguments[1][i] / size.y),
            tn_v2(footprint_m / size.x, footprint_m / size.y), arguments[3][i] > 0);
        float channel = arguments[2][i];
        out[i] = channel < 1 ? found.x : channel < 2 ? found.y : channel < 3 ? found.z : found.w;
    }
}

void tn_evaluate(tn_evaluator *evaluator) {
    for (uint32_t step = 0; step < evaluator->steps.count; step++) {
        uint32_t index = evaluator->steps.items[step];
        const tn_pattern_node *node = &evaluator->pattern->nodes.items[index];
        const float *arguments[4];
        for (uint32_t k = 0; k < 4; k++)
            arguments[k] = evaluator->values[node->arguments[k]];
        if (node->operation == TN_OP_IMAGE)
            look_up(evaluator->values[index], &evaluator->pattern->images.items[node->image],
                    node->size, arguments, evaluator->scale.footprint_m);
        else
            operate(evaluator->values[index], node, arguments, evaluator->scale);
    }
}

void tn_evaluator_set_sheet(tn_evaluator *evaluator, uint32_t sample, tn_vec2 point_m) {
    const float inputs[TN_IN_COUNT] = {[TN_IN_POSITION_X] = point_m.x,
                                       [TN_IN_POSITION_Y] = point_m.y,
                                       [TN_IN_POSITION_Z] = 1,
                                       [TN_IN_GRAIN_X] = point_m.x,
                                       [TN_IN_GRAIN_Y] = point_m.y,
                                       [TN_IN_NORMAL_Z] = 1,
                                       [TN_IN_SEED] = 0.5F,
                                       [TN_IN_HEIGHT] = 1};
    for (int input = 0; input < TN_IN_COUNT; input++)
        evaluator->inputs[input][sample] = inputs[input];
}

void tn_evaluator_set_point(tn_evaluator *evaluator, uint32_t sample, tn_vec3 point, tn_vec3 normal,
                            float ground_z) {
    for (int axis = 0; axis < 3; axis++) {
        evaluator->inputs[TN_IN_POSITION_X + axis][sample] = tn_axis(point, axis);
        evaluator->inputs[TN_IN_GRAIN_X + axis][sample] = tn_axis(point, axis);
        evaluator->inputs[TN_IN_NORMAL_X + axis][sample] = tn_axis(normal, axis);
    }
    evaluator->inputs[TN_IN_HEIGHT][sample] = point.z - ground_z;
}

void tn_pattern_means(tn_arena *arena, const tn_pattern *pattern, float means[TN_OUT_COUNT]) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_evaluator *evaluator =
        tn_evaluator_new(scratch, pattern, ~0U, (tn_pattern_scale){.footprint_m = 0.001F});
    tn_random random = {0};
    for (uint32_t i = 0; i < TN_BATCH; i++) {
        float x = (float)tn_random_between(&random, -2, 2);
        tn_evaluator_set_sheet(evaluator, i, tn_v2(x, (float)tn_random_between(&random, -1, 1)));
    }
    tn_evaluate(evaluator);
    for (int output = 0; output < TN_OUT_COUNT; output++) {
        double sum = 0; /* exact for a constant */
        for (int i = 0; i < TN_BATCH; i++)
            sum += isfinite(evaluator->outputs[output][i]) ? evaluator->outputs[output][i] : 0;
        means[output] = (float)(sum / TN_BATCH);
    }
    tn_arena_free(scratch);
}
