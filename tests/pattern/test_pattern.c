#include "support/scenes.h"

enum {
    BATCHES = 40
};

static tn_pattern *pattern_of(tn_arena *arena, tn_pattern_node node) {
    tn_pattern *pattern = new_pattern(arena);
    pattern->outputs[TN_OUT_BUMP] = add_node(arena, pattern, node);
    return pattern;
}

/* The pattern at points of the x axis, `step` apart. */
static float *along_x(tn_arena *arena, const tn_pattern *pattern, float step,
                      tn_pattern_scale scale) {
    tn_evaluator *evaluator = tn_evaluator_new(arena, pattern, TN_WANT_BUMP, scale);
    float *values = tn_new(arena, float, BATCHES *TN_BATCH);
    for (uint32_t first = 0; first < BATCHES * TN_BATCH; first += TN_BATCH) {
        for (uint32_t i = 0; i < TN_BATCH; i++)
            tn_evaluator_set_sheet(evaluator, i, tn_v2(step * (float)(first + i) - 2, 0.3F));
        tn_evaluate(evaluator);
        memcpy(values + first, evaluator->outputs[TN_OUT_BUMP], TN_BATCH * sizeof *values);
    }
    return values;
}

static const tn_pattern_scale fine = {.footprint_m = 1e-5F};

TEST(arithmetic_matches_the_c_library) {
    for (tn_operation operation = TN_OP_ADD; operation <= TN_OP_WAVE; operation++) {
        float *values = along_x(
            arena, pattern_of(arena, (tn_pattern_node){operation, {1, 2, 2}, .size.x = 0.7F}),
            0.01F, fine);
        for (uint32_t i = 0; i < 400 && operation != TN_OP_RANDOM && operation != TN_OP_SMOOTHSTEP;
             i += 7) {
            double a = 0.01F * (float)i - 2, b = 0.3F;
            double truths[TN_OP_COUNT] = {[TN_OP_ADD] = a + b,
                                          [TN_OP_SUBTRACT] = a - b,
                                          [TN_OP_MULTIPLY] = a * b,
                                          [TN_OP_DIVIDE] = a / b,
                                          [TN_OP_MIN] = fmin(a, b),
                                          [TN_OP_MAX] = fmax(a, b),
                                          [TN_OP_POWER] = pow(fmax(a, 0), b),
                                          [TN_OP_ATAN] = atan2(a, b),
                                          [TN_OP_ABS] = fabs(a),
                                          [TN_OP_FLOOR] = floor(a),
                                          [TN_OP_SQRT] = sqrt(fmax(a, 0)),
                                          [TN_OP_SIN] = sin(a),
                                          [TN_OP_COS] = cos(a),
                                          [TN_OP_MIX] = a + (b - a) * b,
                                          [TN_OP_WAVE] = sin(TN_TAU * a / 0.7)};
            check_near(values[i], truths[operation], operation == TN_OP_WAVE ? 0.0012 : 1e-5);
        }
    }
}

TEST(noise_is_smooth_centred_and_about_one_high) {
    tn_pattern *pattern = pattern_of(
        arena, (tn_pattern_node){TN_OP_NOISE, {1, 2, 3, 0}, .size = {1, 1, 1}, .octaves = 3});
    float *near = along_x(arena, pattern, 0.001F, fine),
          *far = along_x(arena, pattern, 0.77F, fine);
    double sum = 0, squares = 0;
    for (uint32_t i = 1; i < BATCHES * TN_BATCH; i++) {
        check_near(near[i], near[i - 1], 0.015);
        sum += far[i];
        squares += far[i] * far[i];
    }
    check_near(sum / (BATCHES * TN_BATCH), 0, 0.03);
    check_between(sqrt(squares / (BATCHES * TN_BATCH)), 0.3, 0.5);
    check(along_x(arena, pattern, 0.77F, (tn_pattern_scale){.footprint_m = 2})[5] == 0);
}

/* A distance can change no faster than the point moves, and a cell's tone only on a border. */
TEST(cells_measure_distances_to_fixed_points) {
    float *values[3];
    for (uint32_t k = 0; k < 3; k++)
        values[k] = along_x(
            arena,
            pattern_of(arena, (tn_pattern_node){TN_OP_CELLS + k, {1, 2, 3, 0}, .size = {1, 1, 1}}),
            0.004F, fine);
    uint32_t borders = 0;
    for (uint32_t i = 1; i < BATCHES * TN_BATCH; i++) {
        check_near(values[0][i], values[0][i - 1], 0.00401);
        if (values[2][i] != values[2][i - 1]) {
            check_between(values[1][i], 0, 0.00801);
            borders++;
        }
    }
    check_between(borders, 15, 45);
}

TEST(a_wave_is_stretched_to_fit_a_tile) {
    tn_pattern *pattern = pattern_of(arena, (tn_pattern_node){TN_OP_WAVE, {1}, .size.x = 0.3F});
    float *values = along_x(arena, pattern, 0.01F, (tn_pattern_scale){1e-5F, 1});
    for (uint32_t i = 0; i < 100; i++)
        check_near(values[i], values[i + 100], 1e-4);
}

TEST(wild_coordinates_are_harmless) {
    for (tn_operation operation = TN_OP_FLOOR; operation < TN_OP_COUNT; operation++) {
        tn_pattern *pattern = new_pattern(arena);
        uint32_t wild = add_with(arena, pattern, TN_OP_DIVIDE, 1, 0);
        tn_push(arena, &pattern->images, tn_image_new(arena, 2, 2, 4));
        pattern->outputs[TN_OUT_RED] = add_node(
            arena, pattern,
            (tn_pattern_node){operation, {wild, wild, 0, wild}, .size = {1, 1, 1}, .octaves = 2});
        float means[TN_OUT_COUNT];
        tn_pattern_means(arena, pattern, means);
        check(isfinite(means[TN_OUT_RED]));
        check(tn_pattern_reads(pattern, TN_WANT_COLOR) == 1U << TN_IN_GRAIN_X);
    }
}

RUN_TESTS(CASE(arithmetic_matches_the_c_library), CASE(noise_is_smooth_centred_and_about_one_high),
          CASE(cells_measure_distances_to_fixed_points), CASE(a_wave_is_stretched_to_fit_a_tile),
          CASE(wild_coordinates_are_harmless))
