#include "recipe/recipe.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "recipe/bindings.h"
#include "recipe/declaration.h"
#include "recipe/module.h"

#define VALUES "values" /* in the registry: a tn_value for each parameter */

/* One entry into Lua. */
typedef struct call {
    tn_recipe *recipe;
    const void *in;
    void *out;
} call;

static bool enter(tn_recipe *recipe, lua_CFunction function, const void *in, void *out,
                  tn_error *error) {
    if (tn_sandbox_call(recipe->sandbox, function, &(call){recipe, in, out}, error))
        return true;
    lua_State *lua = recipe->sandbox->lua;
    if (lua_getfield(lua, LUA_REGISTRYINDEX, TN_REFUSAL) == LUA_TUSERDATA)
        *error = *(const tn_error *)lua_touserdata(lua, -1);
    return false;
}

/* Pushes a field of the recipe's declaration, and returns its type. */
static int push_declared(lua_State *lua, const char *key) {
    lua_getfield(lua, LUA_REGISTRYINDEX, TN_DECLARATION);
    lua_pushstring(lua, key);
    int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

tn_strings tn_shipped_recipes(tn_arena *arena) {
    tn_strings names = {0};
    for (const tn_embedded_file *file = tn_embedded_files; file->path; file++)
        if (tn_equal(tn_path_folder(arena, file->path), "recipes"))
            tn_push(arena, &names, tn_path_stem(arena, file->path));
    return names;
}

bool tn_is_recipe(tn_arena *arena, const char *source) {
    return tn_path_has_extension(source, "lua") ||
           tn_strings_find(tn_shipped_recipes(arena), source) != TN_NONE;
}

static int run_file(lua_State *lua) {
    const call *job = lua_touserdata(lua, 1);
    tn_lua_open_library(lua);
    tn_lua_open_tenon(lua, job->recipe);
    tn_lua_load_file(lua, job->recipe->sandbox->name, *(const tn_bytes *)job->in);
    lua_call(lua, 0, 0);
    if (lua_getfield(lua, LUA_REGISTRYINDEX, TN_DECLARATION) != LUA_TTABLE ||
        job->recipe->parameters.count == 0)
        tn_lua_fail(
            lua, "the file declares no recipe; it should end with `return tenon.recipe { ... }`");
    return 0;
}

tn_recipe *tn_recipe_load(tn_arena *arena, const char *source, tn_error *error) {
    if (!tn_is_recipe(arena, source)) {
        const char *file = tn_format(arena, "%s.lua", source);
        tn_error_set(error, TN_ERROR_USAGE, "unknown recipe '%s'%s", source,
                     tn_is_file(file) ? tn_format(arena, "; did you mean '%s'?", file)
                                      : tn_suggestion(arena, source, tn_shipped_recipes(arena)));
        return NULL;
    }
    tn_recipe *recipe = tn_new(arena, tn_recipe, 1);
    recipe->name = tn_valid_utf8(arena, tn_path_stem(arena, source));
    recipe->shipped = !tn_path_has_extension(source, "lua");
    tn_bytes text;
    if (recipe->shipped)
        text = tn_embedded_find(tn_format(arena, "recipes/%s.lua", source))->bytes;
    else if (!tn_file_read(arena, source, TN_RECIPE_FILE_BYTES, &text, error))
        return NULL;
    recipe->sandbox = recipe->shipped
                          ? tn_sandbox_new(arena, tn_format(arena, "%s.lua", source), NULL)
                          : tn_sandbox_new(arena, source, tn_path_folder(arena, source));
    return enter(recipe, run_file, &text, NULL, error) ? recipe : NULL;
}

static void push_numbers(lua_State *lua, const double *numbers, uint32_t count) {
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_pushnumber(lua, numbers[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

static void push_value(lua_State *lua, tn_parameter_type type, const tn_value *value) {
    if (value->automatic) {
        lua_pushboolean(lua, false);
        return;
    }
    switch (type) {
    case TN_PARAMETER_NUMBER: lua_pushnumber(lua, value->numbers.items[0]); break;
    case TN_PARAMETER_INTEGER: lua_pushinteger(lua, (lua_Integer)value->numbers.items[0]); break;
    case TN_PARAMETER_BOOLEAN: lua_pushboolean(lua, value->numbers.items[0] != 0); break;
    case TN_PARAMETER_STRING:
    case TN_PARAMETER_CHOICE: lua_pushstring(lua, value->choice); break;
    default: push_numbers(lua, value->numbers.items, value->numbers.count);
    }
}

/* A new table each time, so that a build cannot pass anything to the budgets through it. */
static void push_parameters(lua_State *lua, const tn_recipe *recipe) {
    lua_getfield(lua, LUA_REGISTRYINDEX, VALUES);
    const tn_value *values = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    lua_newtable(lua);
    for (uint32_t i = 0; i < recipe->parameters.count; i++) {
        push_value(lua, recipe->parameters.items[i].type, &values[i]);
        lua_setfield(lua, -2, recipe->parameters.items[i].name);
    }
    for (uint32_t i = 0; i < recipe->inputs.count; i++) {
        tn_lua_push_input(lua, &recipe->inputs.items[i]);
        lua_setfield(lua, -2, recipe->inputs.items[i].name);
    }
    tn_lua_make_strict(lua, "parameter");
    recipe->sandbox->random.state = recipe->sandbox->seed;
}

static int store_values(lua_State *lua) {
    const call *job = lua_touserdata(lua, 1);
    lua_pushlightuserdata(lua, job->out);
    lua_setfield(lua, LUA_REGISTRYINDEX, VALUES);
    int type = push_declared(lua, "options");
    if (type == LUA_TFUNCTION) {
        push_parameters(lua, job->recipe);
        lua_call(lua, 1, 1);
    }
    if (type != LUA_TNIL)
        job->recipe->options = tn_lua_options(lua, -1);
    return 0;
}

static bool set_one(const tn_recipe *recipe, tn_setting setting, tn_value *values,
                    tn_error *error) {
    tn_arena *arena = recipe->sandbox->arena;
    tn_strings names = {0};
    for (uint32_t i = 0; i < recipe->parameters.count; i++) {
        const tn_parameter *parameter = &recipe->parameters.items[i];
        tn_push(arena, &names, parameter->name);
        if (!tn_same_name(parameter->name, setting.name))
            continue;
        if (tn_parameter_parse(arena, parameter, setting.value, &values[i], error))
            return true;
        tn_error_locate(error, "%s: parameter '%s'", recipe->name, parameter->name);
        return false;
    }
    return tn_fail(error, TN_ERROR_USAGE, "%s: unknown parameter '%s'%s", recipe->name,
                   setting.name, tn_suggestion(arena, setting.name, names));
}

static bool set_input(tn_recipe *recipe, tn_setting file, tn_error *error) {
    tn_arena *arena = recipe->sandbox->arena;
    tn_strings names = {0};
    for (uint32_t i = 0; i < recipe->inputs.count; i++) {
        tn_input *input = &recipe->inputs.items[i];
        tn_push(arena, &names, input->name);
        if (tn_same_name(input->name, file.name)) {
            input->path = file.value;
            return *file.value ||
                   tn_fail(error, TN_ERROR_USAGE, "--input %s: the file name is empty", file.name);
        }
    }
    return tn_fail(error, TN_ERROR_USAGE, "%s: unknown input '%s'%s", recipe->name, file.name,
                   tn_suggestion(arena, file.name, names));
}

bool tn_recipe_set_inputs(tn_recipe *recipe, tn_settings files, tn_error *error) {
    for (uint32_t i = 0; i < files.count; i++)
        if (!set_input(recipe, files.items[i], error))
            return false;
    return true;
}

bool tn_recipe_set_parameters(tn_recipe *recipe, tn_settings values, tn_error *error) {
    const tn_parameter *parameters = recipe->parameters.items;
    tn_value *parsed = tn_new(recipe->sandbox->arena, tn_value, recipe->parameters.count);
    for (uint32_t i = 0; i < recipe->parameters.count; i++)
        if (!tn_parameter_parse(recipe->sandbox->arena, &parameters[i], parameters[i].fallback,
                                &parsed[i], error))
            return false;
    for (uint32_t i = 0; i < values.count; i++)
        if (!set_one(recipe, values.items[i], parsed, error))
            return false;
    for (uint32_t i = 0; i < recipe->parameters.count; i++)
        if (tn_equal(parameters[i].name, "seed") && !parsed[i].automatic)
            recipe->sandbox->seed = tn_hash_pair(0, (uint64_t)(int64_t)parsed[i].numbers.items[0]);
    return enter(recipe, store_values, NULL, parsed, error);
}

const tn_falsifier *tn_recipe_falsifier(const tn_recipe *recipe, const char *name,
                                        tn_error *error) {
    tn_arena *arena = recipe->sandbox->arena;
    tn_strings names = {0};
    for (uint32_t i = 0; i < recipe->falsifiers.count; i++) {
        if (tn_same_name(recipe->falsifiers.items[i].name, name))
            return &recipe->falsifiers.items[i];
        tn_push(arena, &names, recipe->falsifiers.items[i].name);
    }
    tn_error_set(error, TN_ERROR_USAGE, "%s: unknown falsifier '%s'%s", recipe->name, name,
                 tn_suggestion(arena, name, names));
    return NULL;
}

/* Copies the flaw of the falsifier on top into the table at `flaws`: as it is if `chosen`, else as
 * 0 and false. */
static void copy_flaw(lua_State *lua, int flaws, bool chosen) {
    if (!lua_istable(lua, -1) || lua_getfield(lua, -1, "flaw") != LUA_TTABLE)
        return;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        lua_pushvalue(lua, -2);
        if (chosen)
            lua_pushvalue(lua, -2);
        else if (lua_isboolean(lua, -2))
            lua_pushboolean(lua, false);
        else
            lua_pushinteger(lua, 0);
        lua_rawset(lua, flaws);
    }
}

static void push_flaws(lua_State *lua, const tn_recipe *recipe, const tn_falsifier *falsifier) {
    lua_newtable(lua);
    int flaws = lua_gettop(lua);
    uint32_t count = recipe->falsifiers.count;
    for (uint32_t i = 0;
         i < count + (falsifier != NULL) && push_declared(lua, "falsifiers") == LUA_TTABLE; i++) {
        lua_rawgeti(lua, -1, 1 + (i < count ? i : falsifier - recipe->falsifiers.items));
        copy_flaw(lua, flaws, i == count);
        lua_settop(lua, flaws);
    }
    lua_settop(lua, flaws);
    tn_lua_make_strict(lua, "flaw");
}

static int run_build(lua_State *lua) {
    const call *job = lua_touserdata(lua, 1);
    tn_asset *asset = job->out;
    push_declared(lua, "build");
    tn_lua_push_prop(lua, asset, job->recipe->sandbox->seed);
    push_parameters(lua, job->recipe);
    push_flaws(lua, job->recipe, job->in);
    lua_call(lua, 3, 0);
    if (tn_asset_triangles(asset, 0) == 0)
        tn_lua_fail(lua, "the build made no faces; add a shape with prop:add(name, shape)");
    return 0;
}

tn_asset *tn_recipe_build(tn_recipe *recipe, const tn_falsifier *falsifier, tn_error *error) {
    tn_asset *asset = tn_asset_new(recipe->sandbox->arena, recipe->name);
    return enter(recipe, run_build, falsifier, asset, error) ? asset : NULL;
}

typedef struct seen_options {
    const tn_lod_options *lods;
    tn_collider_mode collider;
} seen_options;

static int run_budgets(lua_State *lua) {
    const call *job = lua_touserdata(lua, 1);
    const seen_options *options = job->in;
    int type = push_declared(lua, "budgets");
    if (type == LUA_TFUNCTION) {
        push_parameters(lua, job->recipe);
        lua_newtable(lua);
        push_numbers(lua, options->lods->ratios, options->lods->count);
        lua_setfield(lua, -2, "lods");
        lua_pushstring(
            lua, tn_split(tn_lua_arena(lua), TN_COLLIDER_MODES, '|').items[options->collider]);
        lua_setfield(lua, -2, "collider");
        tn_lua_make_strict(lua, "option");
        lua_call(lua, 2, 1);
    }
    if (type != LUA_TNIL)
        *(tn_budgets *)job->out = tn_lua_budgets(lua, lua_gettop(lua));
    return 0;
}

bool tn_recipe_budgets(tn_recipe *recipe, const tn_lod_options *lods, tn_collider_mode collider,
                       tn_budgets *budgets, tn_error *error) {
    *budgets = (tn_budgets){0};
    return enter(recipe, run_budgets, &(seen_options){lods, collider}, budgets, error);
}
