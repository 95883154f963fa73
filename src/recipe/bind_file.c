/* The files that a recipe may read: those under its own folder, and those that the user gave. */
#include "base/file.h"
#include "base/lookup.h"
#include "base/path.h"
#include "base/text.h"
#include "recipe/bindings.h"

enum {
    MAX_PICTURE_SIDE = 8192
};

#define MAX_FILE_BYTES ((size_t)64 << 20)

/* A file outside gets the same answer whether or not it exists. */
static const char *own_file(tn_fields args, const char *key, const char *extensions) {
    tn_sandbox *sandbox = tn_sandbox_of(args.lua);
    const char *name = tn_text_field(args, key, "");
    tn_sandbox_spend(sandbox, 16384); /* for the paths made here */
    const char *path = sandbox->folder ? tn_path_join(sandbox->arena, sandbox->folder, name) : NULL;
    if (!path || !tn_seek_file(sandbox->arena, path) ||
        !tn_is_inside(sandbox->arena, path, sandbox->folder))
        tn_field_fail(args, key,
                      "is '%.200s', and there is no such file under the recipe's own folder; copy "
                      "it there, or take it as an input",
                      name);
    tn_strings allowed = tn_split(sandbox->arena, extensions ? extensions : "", '|');
    for (uint32_t i = 0; i < allowed.count; i++)
        if (tn_path_has_extension(name, allowed.items[i]))
            return path;
    return extensions ? NULL : path;
}

tn_input tn_file_field(tn_fields args, const char *key, const char *extensions) {
    tn_push_field(args, key);
    tn_input *const *input = luaL_testudata(args.lua, -1, "input");
    if (lua_isboolean(args.lua, -1))
        tn_field_fail(args, key, "is an input that was not given; use --input NAME=FILE");
    return input ? **input : (tn_input){.path = own_file(args, key, extensions)};
}

/* Pushes the table of what has been read as this kind, and returns what it has for the path. */
static void *recall(lua_State *lua, const char *kind, const char *path) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, kind);
    lua_getfield(lua, -1, path);
    void *known = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return known;
}

static void remember(lua_State *lua, const char *path, void *value) {
    lua_pushlightuserdata(lua, value);
    lua_setfield(lua, -2, path);
}

tn_bytes tn_bytes_field(tn_fields args, const char *key) {
    const char *path = tn_file_field(args, key, NULL).path;
    tn_bytes *bytes = recall(args.lua, "files", path);
    if (bytes)
        return *bytes;
    tn_error error;
    bytes = tn_new(tn_lua_arena(args.lua), tn_bytes, 1);
    if (!tn_file_read(tn_lua_arena(args.lua), path, MAX_FILE_BYTES, bytes, &error))
        tn_field_fail(args, key, "cannot be read: %s", error.message);
    if (bytes->size == 0)
        tn_field_fail(args, key, "is an empty file");
    tn_sandbox_spend(tn_sandbox_of(args.lua), (double)bytes->size);
    remember(args.lua, path, bytes);
    return *bytes;
}

tn_image tn_picture_field(tn_fields args, const char *key) {
    tn_arena *arena = tn_lua_arena(args.lua);
    const char *path = tn_file_field(args, key, NULL).path;
    tn_bytes file = tn_bytes_field(args, key);
    tn_image *picture = recall(args.lua, "pictures", path), decoded;
    if (picture)
        return *picture;
    tn_image_header header = tn_image_probe(file);
    if (header.width > MAX_PICTURE_SIDE || header.height > MAX_PICTURE_SIDE)
        tn_field_fail(args, key, "is %u by %u px; the limit is %d", header.width, header.height,
                      MAX_PICTURE_SIDE);
    tn_sandbox_spend(tn_sandbox_of(args.lua), 4.0 * header.width * header.height);
    tn_arena *scratch = tn_arena_child(arena);
    tn_error error;
    if (!tn_image_decode_color(scratch, file, &decoded, &error))
        tn_field_fail(args, key, "cannot be read: %s: %s", path, error.message);
    picture = tn_copy(arena, (tn_image[]){tn_image_converted(arena, &decoded, 4)}, 1);
    tn_arena_free(scratch);
    remember(args.lua, path, picture);
    return *picture;
}
