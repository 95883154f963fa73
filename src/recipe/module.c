#include "recipe/module.h"

#include "base/context.h"
#include "base/embedded.h"
#include "recipe/bindings.h"
#include "recipe/declaration.h"

static tn_recipe *recipe_of(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int declare(lua_State *lua) {
    if (lua_getfield(lua, LUA_REGISTRYINDEX, TN_DECLARATION) != LUA_TNIL)
        tn_lua_fail(lua, "a file declares only one recipe");
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, TN_DECLARATION);
    tn_read_declaration(lua, 1, recipe_of(lua));
    lua_settop(lua, 1);
    return 1;
}

void tn_lua_reject(lua_State *lua, const tn_error *error) {
    *(tn_error *)lua_newuserdatauv(lua, sizeof *error, 0) = *error;
    lua_setfield(lua, LUA_REGISTRYINDEX, TN_REFUSAL);
    tn_lua_fail(lua, "%s", error->message);
}

static int refuse(lua_State *lua) {
    tn_input *const *input = lua_isnoneornil(lua, 2) ? NULL : luaL_checkudata(lua, 2, "input");
    tn_error error;
    tn_error_set(&error, input ? TN_ERROR_INPUT : TN_ERROR_USAGE, "%s: %s",
                 input ? (*input)->path : recipe_of(lua)->name, luaL_checkstring(lua, 1));
    tn_lua_reject(lua, &error);
}

static int note(lua_State *lua) {
    tn_sandbox_spend(tn_sandbox_of(lua), 1 << 20); /* which keeps them few */
    tn_warn(tn_context_of(tn_lua_arena(lua)), "%.500s", luaL_checkstring(lua, 1));
    return 0;
}

static int draw(lua_State *lua) {
    double low = luaL_optnumber(lua, 1, 0), high = luaL_optnumber(lua, 2, 1);
    lua_pushnumber(lua, tn_random_between(lua_touserdata(lua, lua_upvalueindex(1)), low, high));
    return 1;
}

/* A stream of its own for each list of keys, so that drawing more from one leaves the others. */
static int random_stream(lua_State *lua) {
    tn_random random = {tn_sandbox_of(lua)->seed};
    for (int i = 1; i <= lua_gettop(lua); i++) {
        if (lua_type(lua, i) == LUA_TNUMBER) {
            double number = lua_tonumber(lua, i) + 0.0; /* 1 and 1.0 are one key, as are 0 and -0 */
            random.state = tn_hash_pair(random.state, tn_hash_bytes(&number, sizeof number));
        } else {
            random.state = tn_hash_pair(random.state, tn_hash_text(luaL_checkstring(lua, i)));
        }
    }
    *(tn_random *)lua_newuserdatauv(lua, sizeof random, 0) = random;
    lua_pushcclosure(lua, draw, 1);
    return 1;
}

static void open_vec(lua_State *lua) {
    tn_lua_load_internal(lua, tn_embedded_find("src/recipe/vec.lua")->bytes);
    luaL_newmetatable(lua, "vec");
    lua_call(lua, 1, 1);
    lua_setfield(lua, -2, "vec");
}

/* Runs a file that adds to the module on top of the stack, and to the methods of one type. */
static void extend(lua_State *lua, const char *path, const char *type) {
    tn_lua_load_internal(lua, tn_embedded_find(path)->bytes);
    lua_pushvalue(lua, -2);
    luaL_getmetatable(lua, type);
    lua_getfield(lua, -1, "__index");
    lua_remove(lua, -2);
    lua_pushcfunction(lua, tn_lua_require);
    lua_pushliteral(lua, "tenon.strict");
    lua_call(lua, 1, 1);
    lua_call(lua, 3, 0);
}

void tn_lua_open_tenon(lua_State *lua, tn_recipe *recipe) {
    static const luaL_Reg functions[] = {
        {"recipe", declare}, {"refuse", refuse}, {"note", note}, {"random", random_stream}, {0}};
    tn_lua_define_shape(lua);
    tn_lua_define_shell(lua);
    tn_lua_define_prop(lua);
    tn_lua_define_inputs(lua);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_newtable(lua);
    lua_pushlightuserdata(lua, recipe);
    luaL_setfuncs(lua, functions, 1);
    open_vec(lua);
    tn_lua_open_curves(lua);
    tn_lua_open_shapes(lua);
    tn_lua_open_materials(lua);
    tn_lua_open_budgets(lua);
    tn_lua_open_rooms(lua);
    tn_lua_open_fields(lua);
    extend(lua, "src/recipe/curves.lua", "curve");
    extend(lua, "src/recipe/solids.lua", "shape");
    extend(lua, "src/recipe/measures.lua", "measure");
    tn_lua_make_strict(lua, "name in tenon:");
    lua_setfield(lua, -2, "tenon");
    lua_pop(lua, 1);
}
