/* Times the stages of one job, one after another. */
#pragma once

#include "base/context.h"
#include "base/system.h"
#include "base/text.h"
#include "budget/verdict.h"

typedef struct tn_stopwatch {
    tn_arena *arena;
    double start;
    tn_timings timings;
} tn_stopwatch;

static inline tn_stopwatch tn_stopwatch_start(tn_arena *arena) {
    return (tn_stopwatch){arena, .start = tn_seconds()};
}

/* Steps of one name are one stage, which was reused if the last of them was. */
static inline void tn_add_timing(tn_stopwatch *watch, tn_timing timing) {
    for (uint32_t i = 0; i < watch->timings.count; i++) {
        tn_timing *earlier = &watch->timings.items[i];
        if (tn_equal(earlier->stage, timing.stage)) {
            *earlier = (tn_timing){timing.stage, earlier->seconds + timing.seconds, timing.reused};
            return;
        }
    }
    tn_push(watch->arena, &watch->timings, timing);
}

/* Records the time since the last stage ended, and reports this one as done. It is a checkpoint. */
static inline void tn_lap(tn_stopwatch *watch, const char *stage) {
    double now = tn_seconds();
    tn_add_timing(watch, (tn_timing){stage, now - watch->start, false});
    watch->start = now;
    tn_progress(tn_context_of(watch->arena), stage, 1);
}
