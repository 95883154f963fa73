/* Prints the names that no command lists: those of the `tenon` module, of the other modules that
 * are given and of their objects' methods, and the measures and standard budgets. */
#include "base/context.h"
#include "base/guard.h"
#include "base/text.h"
#include "budget/standard.h"
#include "recipe/recipe.h"
#include "recipe/sandbox.h"

#include <stdio.h>

/* Of the table on top of the stack and, `depth` times over, of the tables in it. */
static void print_keys(lua_State *lua, const char *prefix, int depth) {
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "_";
        if (*key == '_')
            continue;
        if (depth > 0 && lua_istable(lua, -1))
            print_keys(lua, tn_format(tn_lua_arena(lua), "%s%s.", prefix, key), depth - 1);
        else
            printf("%s%s\n", prefix, key);
    }
}

static void print_methods(lua_State *lua) {
    for (lua_pushnil(lua); lua_next(lua, LUA_REGISTRYINDEX); lua_pop(lua, 1)) {
        int top = lua_gettop(lua);
        if (lua_istable(lua, top) && lua_getfield(lua, top, "__name") == LUA_TSTRING &&
            lua_getfield(lua, top, "__index") == LUA_TTABLE)
            print_keys(lua, tn_format(tn_lua_arena(lua), "method %s:", lua_tostring(lua, -2)), 0);
        lua_settop(lua, top);
    }
}

static void print_module(lua_State *lua, const char *name, int depth) {
    lua_getglobal(lua, "require");
    lua_pushstring(lua, name);
    lua_call(lua, 1, 1);
    print_keys(lua, tn_format(tn_lua_arena(lua), "name %s.", name), depth);
}

static int print_lua(lua_State *lua) {
    for (char **module = lua_touserdata(lua, 1); *module; module++)
        print_module(lua, *module, 0);
    print_module(lua, "tenon", 1);
    print_methods(lua);
    return 0;
}

static void print_tables(void) {
    for (int i = 0; i < TN_MEASURE_COUNT; i++)
        printf("measure %s %s\n", tn_measures[i].name, tn_measures[i].keys);
    for (const tn_standard *at = tn_standards; at < tn_standards + tn_standard_count; at++)
        printf("budget %s %s exit %d\n", at->name, tn_group_names[tn_measures[at->measure].group],
               at->exit);
}

static bool run(void *modules, tn_error *error) {
    tn_context *context = tn_context_create((tn_context_options){.threads = 1});
    tn_arena *arena = tn_context_arena(context);
    tn_recipe *recipe = tn_recipe_load(arena, tn_shipped_recipes(arena).items[0], error);
    bool printed = recipe && tn_sandbox_call(recipe->sandbox, print_lua, modules, error);
    tn_context_destroy(context);
    return printed;
}

int main(int count, char **words) {
    tn_error error;
    print_tables();
    if (count == 0 || tn_guard(run, words + 1, &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
