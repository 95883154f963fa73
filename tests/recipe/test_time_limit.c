/* The sandbox's time limit, shortened. Recipes and custom measures both run through this call. */
#include "support/check.h"

#include "base/guard.h"
#include "base/parallel.h"
#include "base/pool.h"
#include "base/system.h"
#include "base/watch.h"
#include "recipe/sandbox.h"

#include <stdatomic.h>

#define LIMIT_S 0.05

/* What a busy machine does to a thread. */
static int stall(lua_State *lua) {
    (void)lua;
    tn_sleep(4 * LIMIT_S);
    return 0;
}

static int run_code(lua_State *lua) {
    const char *code = lua_touserdata(lua, 1);
    tn_lua_open_library(lua);
    lua_register(lua, "stall", stall);
    tn_lua_load_file(lua, "a.lua", (tn_bytes){(const uint8_t *)code, strlen(code)});
    lua_call(lua, 0, 0);
    return 0;
}

typedef struct trial {
    tn_sandbox *sandbox;
    const char *code;
} trial;

static bool run_trial(void *data, tn_error *error) {
    const trial *self = data;
    return tn_sandbox_call(self->sandbox, run_code, (void *)self->code, error);
}

static bool runs(tn_arena *arena, const char *code, tn_error *error) {
    trial self = {tn_sandbox_new(arena, "a.lua", "."), code};
    self.sandbox->limit_s = LIMIT_S;
    return tn_guard(run_trial, &self, error);
}

TEST(time_spent_waiting_does_not_count) {
    tn_error error;
    check_ok(runs(arena, "stall() for i = 1, 1000 do math.abs(i) end", &error), error);
}

TEST(endless_loops_are_stopped_whatever_catches_errors) {
    static const char *const loops[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "local function spin() while true do end end while true do xpcall(spin, spin) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local x <close> = setmetatable({}, { __close = function() while 1 do end end }) error()",
        "table.concat(setmetatable({}, { __index = table.concat }), '', 1, 1 << 60)"};
    for (size_t i = 0; i < TN_COUNT(loops); i++) {
        tn_error error;
        check(!runs(arena, loops[i], &error));
        check_contains(error.message,
                       "a.lua:1: stopped: the recipe ran for more than 0.05 seconds");
    }
}

/* Neither item ends before both have begun, so a helper must do one. */
static void work_for_a_while(void *data, size_t index, const tn_worker *worker) {
    (void)index, (void)worker;
    atomic_int *begun = data;
    for (++*begun; *begun < 2;)
        tn_sleep(0.001);
    for (double start = tn_thread_seconds(); tn_thread_seconds() - start < LIMIT_S;)
        continue;
}

TEST(the_work_of_helper_threads_counts) {
    atomic_int begun = 0;
    double start = tn_work_seconds();
    tn_parallel_for(arena_with_threads(arena, 2), 2, work_for_a_while, &begun);
    check(tn_work_seconds() - start >= 2 * LIMIT_S);
}

RUN_TESTS(CASE(time_spent_waiting_does_not_count),
          CASE(endless_loops_are_stopped_whatever_catches_errors),
          CASE(the_work_of_helper_threads_counts))
