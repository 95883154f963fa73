/* A Lua state that a stranger's recipe can run in.
 *
 * Its memory belongs to an arena and it is never closed. A limit is enforced with tn_abandon, which
 * no pcall can catch, and the state must not be used after that. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"
#include "base/lock.h"
#include "base/random.h"

#include <lauxlib.h>
#include <lua.h>

/* Of processor time, for each call into a user's recipe. A shipped one has no limit. */
#define TN_RECIPE_SECONDS 8.0
#define TN_RECIPE_BYTES ((size_t)512 << 20)
#define TN_RECIPE_FILE_BYTES ((size_t)16 << 20)

typedef struct tn_lua_file {
    const char *name; /* as errors show it */
    tn_bytes text;
} tn_lua_file;

typedef struct tn_sandbox {
    lua_State *lua;
    tn_arena *arena;
    const char *name;           /* of the recipe's file */
    const char *folder;         /* under which it may require files; NULL for none */
    TN_LIST(tn_lua_file) files; /* the user's, as loaded so far */
    TN_LIST(const struct tn_material *) materials; /* that faces of its shapes name */
    TN_LIST(const struct tn_texture *) textures;   /* that those from models name */
    uint64_t seed;                                 /* from the parameter */
    tn_random random;                              /* behind math.random */
    double limit_s;                                /* TN_RECIPE_SECONDS */
    double deadline;                               /* by tn_work_seconds */
    double next_look;                              /* at that clock, by tn_seconds */
    size_t bytes_used;
    struct tn_lua_heap *heap;
    struct tn_measuring { /* see bind_measure.c */
        tn_lock lock;
        struct tn_tally *tally; /* NULL unless a measure is running */
        lua_Integer runs;
        bool failed;
        tn_error error;
    } measuring;
} tn_sandbox;

tn_sandbox *tn_sandbox_new(tn_arena *arena, const char *name, const char *folder);

static inline tn_sandbox *tn_sandbox_of(lua_State *lua) {
    return *(tn_sandbox **)lua_getextraspace(lua);
}

static inline tn_arena *tn_lua_arena(lua_State *lua) {
    return tn_sandbox_of(lua)->arena;
}

/* Calls `function` with `data` as its one argument, and turns a Lua error into ours. */
bool tn_sandbox_call(tn_sandbox *sandbox, lua_CFunction function, void *data, tn_error *error);

/* Counts memory that C is about to take on the recipe's behalf. */
void tn_sandbox_spend(tn_sandbox *sandbox, double bytes);

/* Stops a user's recipe that is past its deadline. For loops in C, which the hook cannot see. */
void tn_lua_check_time(lua_State *lua);

/* Go round long work in C, which must raise no Lua error. The deadline then holds at each of its
 * checkpoints. If it was not `done`, its error is raised as that of the call `what`. */
void tn_lua_begin_work(lua_State *lua);
void tn_lua_end_work(lua_State *lua, bool done, const char *what, const tn_error *error);

/* Pushes a user's file as a function. */
void tn_lua_load_file(lua_State *lua, const char *name, tn_bytes text);

/* Pushes one of our own embedded files as a function. Errors in it are laid to its caller. */
void tn_lua_load_internal(lua_State *lua, tn_bytes text);

/* Raises an error at the innermost line of the user's code. With a `key`, it is the line from
 * there on that sets the key, since a table often spans many. */
_Noreturn void tn_lua_fail_at(lua_State *lua, const char *key, const char *format, ...)
    TN_PRINTF(3);
#define tn_lua_fail(lua, ...) tn_lua_fail_at(lua, NULL, __VA_ARGS__)

/* In heap.c. */
void *tn_lua_allocate(void *data, void *block, size_t old_size, size_t new_size);
struct tn_lua_heap *tn_lua_heap_new(tn_arena *arena);

/* Rises with the moment at which a table or a Lua function was made. */
uint64_t tn_lua_birth(const void *object);

/* In library.c and require.c: what a recipe has of Lua's standard library. */
void tn_lua_open_library(lua_State *lua);
int tn_lua_require(lua_State *lua);
