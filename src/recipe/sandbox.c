#include "recipe/sandbox.h"

#include "base/context.h"
#include "base/guard.h"
#include "base/pool.h"
#include "base/system.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>

#define INTERNAL_NAME "[tenon]"
#define LOOK_S 0.005 /* between looks at the processor time, which is slow to read */

enum {
    INSTRUCTIONS_PER_LOOK = 200,
    MAX_FRAMES_SEARCHED = 200
};

/* The file of the innermost frame that is the user's, with its line; NULL if there is none. */
static const tn_lua_file *user_frame(lua_State *lua, int *line) {
    const tn_sandbox *sandbox = tn_sandbox_of(lua);
    lua_Debug frame;
    for (int level = 0; level < MAX_FRAMES_SEARCHED && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        *line = frame.currentline;
        for (uint32_t i = 0; i < sandbox->files.count && frame.source[0] == '@'; i++)
            if (tn_equal(frame.source + 1, sandbox->files.items[i].name))
                return &sandbox->files.items[i];
    }
    return NULL;
}

static bool sets_key(const char *text, const char *at, const char *key) {
    size_t length = strlen(key);
    if (strncmp(at, key, length) != 0 ||
        (at > text && (isalnum((unsigned char)at[-1]) || at[-1] == '_' || at[-1] == '.')))
        return false;
    at += length + strspn(at + length, " \t");
    return at[0] == '=' && at[1] != '=';
}

/* The first line that sets `key` inside the call that starts on line `first`; else `first`. */
static int line_of_key(const tn_lua_file *file, int first, const char *key) {
    const char *text = (const char *)file->text.data;
    int line = 1, depth = 0;
    for (const char *at = text; *at && (line <= first || depth > 0); line += *at++ == '\n') {
        if (line < first)
            continue;
        if (sets_key(text, at, key))
            return line;
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
    }
    return first;
}

static const char *place_of(lua_State *lua, const char *key, char *place, size_t size) {
    int line = 0;
    const tn_lua_file *file = user_frame(lua, &line);
    if (file)
        snprintf(place, size, "%s:%d", file->name,
                 key && *key ? line_of_key(file, line, key) : line);
    else
        snprintf(place, size, "%s", tn_sandbox_of(lua)->name);
    return place;
}

void tn_lua_fail_at(lua_State *lua, const char *key, const char *format, ...) {
    char cause[1024], place[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    lua_pushfstring(lua, "%s: %s", place_of(lua, key, place, sizeof place), cause);
    lua_error(lua);
    __builtin_unreachable();
}

void tn_sandbox_spend(tn_sandbox *sandbox, double bytes) {
    tn_checkpoint(tn_context_of(sandbox->arena));
    if (bytes > (double)(TN_RECIPE_BYTES - sandbox->bytes_used))
        tn_abandon(TN_ERROR_LIMIT, "%s: stopped: the recipe needs more than its %zu MB of memory",
                   sandbox->name, TN_RECIPE_BYTES >> 20);
    sandbox->bytes_used += (size_t)bytes;
}

static void stop_if_overdue(void *data) {
    lua_State *lua = data;
    tn_sandbox *sandbox = tn_sandbox_of(lua);
    if (!sandbox->folder || tn_seconds() < sandbox->next_look)
        return;
    sandbox->next_look = tn_seconds() + LOOK_S;
    char place[512];
    if (tn_work_seconds() > sandbox->deadline)
        tn_abandon(TN_ERROR_LIMIT,
                   "%s: stopped: the recipe ran for more than %g seconds; is this loop endless?",
                   place_of(lua, NULL, place, sizeof place), sandbox->limit_s);
}

void tn_lua_check_time(lua_State *lua) {
    tn_checkpoint(tn_context_of(tn_lua_arena(lua)));
    stop_if_overdue(lua);
}

void tn_lua_begin_work(lua_State *lua) {
    tn_set_watchdog(stop_if_overdue, lua);
}

void tn_lua_end_work(lua_State *lua, bool done, const char *what, const tn_error *error) {
    tn_set_watchdog(NULL, NULL);
    if (!done)
        tn_lua_fail(lua, "%s: %s", what, error->message);
}

/* Runs on every call too, since one call into C can take as long as a million instructions. */
static void watch_the_clock(lua_State *lua, lua_Debug *event) {
    (void)event;
    tn_lua_check_time(lua);
}

/* The rest of a message after "name:12: ", or NULL if it does not start so. */
static const char *after_place(const char *message) {
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits && colon[digits + 1] == ':' && colon[digits + 2] == ' ')
            return colon + digits + 3;
    }
    return NULL;
}

/* Makes sure that a message names a place, and that the place is in the user's code. */
static int locate_error(lua_State *lua) {
    const char *message = lua_isstring(lua, 1) ? lua_tostring(lua, 1)
                                               : lua_pushfstring(lua, "raised a %s as an error",
                                                                 luaL_typename(lua, 1));
    const char *cause = after_place(message), *name = tn_sandbox_of(lua)->name;
    char place[512];
    bool internal = cause && strncmp(message, INTERNAL_NAME, strlen(INTERNAL_NAME)) == 0;
    if (!internal && (cause || strncmp(message, name, strlen(name)) == 0))
        lua_pushstring(lua, message);
    else
        lua_pushfstring(lua, "%s: %s", place_of(lua, NULL, place, sizeof place),
                        internal ? cause : message);
    return 1;
}

bool tn_sandbox_call(tn_sandbox *sandbox, lua_CFunction function, void *data, tn_error *error) {
    lua_State *lua = sandbox->lua;
    sandbox->deadline = tn_work_seconds() + sandbox->limit_s;
    lua_settop(lua, 0);
    lua_pushcfunction(lua, locate_error);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, data);
    return lua_pcall(lua, 1, 0, 1) == LUA_OK ||
           tn_fail(error, TN_ERROR_RECIPE, "%s", lua_tostring(lua, -1));
}

static void load_text(lua_State *lua, const char *chunk_name, tn_bytes text) {
    if (luaL_loadbufferx(lua, (const char *)text.data, text.size, chunk_name, "t") != LUA_OK)
        lua_error(lua);
}

void tn_lua_load_file(lua_State *lua, const char *name, tn_bytes text) {
    tn_sandbox *sandbox = tn_sandbox_of(lua);
    tn_sandbox_spend(sandbox, 3.0 * (double)text.size);
    text = tn_decode_text(sandbox->arena, text);
    if (text.size && text.data[0] == '#') { /* a "#!" line, whose end stays to keep the numbering */
        size_t skipped = strcspn((const char *)text.data, "\n");
        text = (tn_bytes){text.data + skipped, text.size - skipped};
    }
    tn_push(sandbox->arena, &sandbox->files, (tn_lua_file){tn_string(sandbox->arena, name), text});
    load_text(lua, tn_format(sandbox->arena, "@%s", name), text);
}

void tn_lua_load_internal(lua_State *lua, tn_bytes text) {
    load_text(lua, "=" INTERNAL_NAME, text);
}

tn_sandbox *tn_sandbox_new(tn_arena *arena, const char *name, const char *folder) {
    tn_sandbox *sandbox = tn_new(arena, tn_sandbox, 1);
    *sandbox = (tn_sandbox){.arena = arena,
                            .name = name,
                            .folder = folder,
                            .limit_s = TN_RECIPE_SECONDS,
                            .heap = tn_lua_heap_new(arena),
                            .measuring.lock = TN_LOCK_FREE};
    sandbox->lua = lua_newstate(tn_lua_allocate, sandbox);
    *(tn_sandbox **)lua_getextraspace(sandbox->lua) = sandbox;
    if (folder) /* a user's recipe; the hook also slows every instruction */
        lua_sethook(sandbox->lua, watch_the_clock, LUA_MASKCOUNT | LUA_MASKCALL,
                    INSTRUCTIONS_PER_LOOK);
    return sandbox;
}
