/* `require`, for the shipped modules and for files under the recipe's own folder. */
#include "recipe/sandbox.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/lookup.h"
#include "base/path.h"
#include "base/text.h"

#define SHIPPED_FOLDER "recipes/"

/* "parts.wheel" is parts/wheel.lua. */
static const char *file_of(lua_State *lua, const char *module) {
    if (!*module || strlen(module) > 200 || strchr("./", *module) || strstr(module, "..") ||
        strpbrk(module, "\\:"))
        tn_lua_fail(lua,
                    "cannot require '%.200s': a recipe may require only files under its own "
                    "folder, named as in parts.wheel",
                    module);
    char *file = tn_format(tn_lua_arena(lua), "%s.lua", module);
    for (size_t i = 0; module[i]; i++)
        if (file[i] == '.')
            file[i] = '/';
    return file;
}

static tn_strings shipped_modules(tn_arena *arena) {
    tn_strings names = {0};
    tn_push(arena, &names, "tenon");
    for (const tn_embedded_file *file = tn_embedded_files; file->path; file++)
        if (tn_equal(tn_path_folder(arena, file->path), SHIPPED_FOLDER "tenon"))
            tn_push(arena, &names, tn_format(arena, "tenon.%s", tn_path_stem(arena, file->path)));
    return names;
}

static void load_module(lua_State *lua, const char *module) {
    tn_sandbox *sandbox = tn_sandbox_of(lua);
    tn_arena *arena = sandbox->arena;
    tn_sandbox_spend(sandbox, 8192); /* for the strings made here */
    const char *file = file_of(lua, module);
    const tn_embedded_file *shipped = tn_embedded_find(tn_format(arena, SHIPPED_FOLDER "%s", file));
    if (shipped && strncmp(file, "tenon/", 6) == 0) {
        tn_lua_load_internal(lua, shipped->bytes);
        return;
    }
    const char *path = sandbox->folder ? tn_path_join(arena, sandbox->folder, file) : NULL;
    if (!path || !tn_seek_file(arena, path))
        tn_lua_fail(
            lua,
            "cannot require '%s': there is no %s beside the recipe, and no such shipped module%s",
            module, file, tn_suggestion(arena, module, shipped_modules(arena)));
    if (!tn_is_inside(arena, path, sandbox->folder))
        tn_lua_fail(lua, "cannot require '%s': %s is a link that leads out of the recipe's folder",
                    module, path);
    tn_bytes text;
    tn_error error;
    if (!tn_file_read(arena, path, TN_RECIPE_FILE_BYTES, &text, &error))
        tn_lua_fail(lua, "%s", error.message);
    tn_lua_load_file(lua, path, text);
}

int tn_lua_require(lua_State *lua) {
    const char *module = luaL_checkstring(lua, 1);
    lua_settop(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    int kind = lua_getfield(lua, 2, module);
    if (kind == LUA_TLIGHTUSERDATA)
        tn_lua_fail(lua, "cannot require '%s': it requires itself, or failed before", module);
    if (kind != LUA_TNIL)
        return 1;
    load_module(lua, module);
    lua_pushlightuserdata(lua, NULL); /* marks it as loading */
    lua_setfield(lua, 2, module);
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1))
        lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, 2, module);
    return 1;
}
