/* Times the stages of one job, one after another. */
#pragma once

#include "base/context.h"
#include "base/system.h"
#include "budget/verdict.h"

typedef struct tn_stopwatch {
    tn_arena *arena;
    double start;
    tn_timings timings;
} tn_stopwatch;

static inline tn_stopwatch tn_stopwatch_start(tn_arena *arena) {
    return (tn_stopwatch){arena, .start = tn_seconds()};
}

/* Records the time since the last stage ended, and reports this one as done. It is a checkpoint. */
static inline void tn_lap(tn_stopwatch *watch, const char *stage) {
    double now = tn_seconds();
    tn_push(watch->arena, &watch->timings, (tn_timing){stage, now - watch->start, false});
    watch->start = now;
    tn_progress(tn_context_of(watch->arena), stage, 1);
}
