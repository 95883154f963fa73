/* Reads the graphs that tenon.pattern builds. A node is a table of its arguments, with its
 * operation's name under `operation`. Nodes that are alike become one. */
#include "recipe/bind_pattern.h"

#include "recipe/bindings.h"

#define NAME_OF(NAME, name) #name,
#define OPERATION_NAME_OF(NAME, name, arity) #name,
static const char *const input_names[] = {TN_PATTERN_INPUTS(NAME_OF) NULL};
static const char *const operation_names[] = {TN_PATTERN_OPERATIONS(OPERATION_NAME_OF) NULL};

tn_pattern_reader tn_pattern_reader_new(tn_fields material) {
    tn_arena *arena = tn_lua_arena(material.lua);
    tn_sandbox_spend(tn_sandbox_of(material.lua), 8192);
    return (tn_pattern_reader){.material = material,
                               .pattern = tn_new(arena, tn_pattern, 1),
                               .by_table = tn_map_new(arena, 64),
                               .by_content = tn_map_new(arena, 64)};
}

static _Noreturn void fail_too_large(const tn_pattern_reader *reader) {
    tn_field_fail(reader->material, reader->key, "takes the material past %d operations",
                  TN_MAX_PATTERN_NODES);
}

static uint32_t add_node(tn_pattern_reader *reader, tn_pattern_node node) {
    tn_pattern *pattern = reader->pattern;
    tn_sandbox_spend(tn_sandbox_of(reader->material.lua), 4 * sizeof node);
    uint32_t *index = tn_map_slot(&reader->by_content, tn_hash_bytes(&node, sizeof node));
    if (*index == TN_NONE) {
        if (pattern->nodes.count == TN_MAX_PATTERN_NODES)
            fail_too_large(reader);
        *index = pattern->nodes.count;
        tn_push(tn_lua_arena(reader->material.lua), &pattern->nodes, node);
    }
    return *index;
}

uint32_t tn_pattern_constant(tn_pattern_reader *reader, float value) {
    return add_node(reader, (tn_pattern_node){TN_OP_CONSTANT, .constant = value});
}

/* Which of `names` a field of the table on top is, or TN_NONE. */
static uint32_t name_in(lua_State *lua, const char *key, const char *const *names) {
    uint32_t found = TN_NONE;
    if (tn_push_raw(lua, key) == LUA_TSTRING)
        for (uint32_t i = 0; names[i] && found == TN_NONE; i++)
            found = strcmp(names[i], lua_tostring(lua, -1)) == 0 ? i : TN_NONE;
    lua_pop(lua, 1);
    return found;
}

static tn_vec3 read_size(lua_State *lua) {
    static const char what[] = "a pattern's size";
    tn_dvec3 size;
    if (tn_push_raw(lua, "size") == LUA_TTABLE)
        size = tn_lua_point(lua, lua_gettop(lua), what);
    else
        size = tn_scale(tn_d3(1, 1, 1), tn_lua_number(lua, lua_gettop(lua), what, TN_LUA_LENGTH));
    if (fmin(size.x, fmin(size.y, size.z)) < TN_LUA_LEAST_M)
        tn_lua_fail(lua, "%s must be three lengths of at least %g m", what, TN_LUA_LEAST_M);
    lua_pop(lua, 1);
    return tn_narrow(size);
}

static uint32_t read_octaves(lua_State *lua) {
    double octaves = tn_push_raw(lua, "octaves") == LUA_TNIL
                         ? 3
                         : tn_lua_number(lua, lua_gettop(lua), "a pattern's octaves",
                                         TN_LUA_RANGE(1, TN_MAX_OCTAVES));
    lua_pop(lua, 1);
    return (uint32_t)octaves;
}

static uint32_t read_image(tn_pattern_reader *reader) {
    lua_State *lua = reader->material.lua;
    int node = lua_gettop(lua);
    tn_image image = tn_picture_field((tn_fields){lua, node, "pattern.image"}, "file");
    lua_settop(lua, node);
    tn_pattern *pattern = reader->pattern;
    for (uint32_t i = 0; i < pattern->images.count; i++)
        if (pattern->images.items[i].pixels == image.pixels)
            return i;
    tn_push(tn_lua_arena(lua), &pattern->images, image);
    return pattern->images.count - 1;
}

static uint32_t read_value(tn_pattern_reader *reader, uint32_t depth);

static uint32_t read_operation(tn_pattern_reader *reader, uint32_t depth) {
    lua_State *lua = reader->material.lua;
    uint32_t operation = name_in(lua, "operation", operation_names);
    uint32_t input = operation == TN_OP_INPUT ? name_in(lua, "input", input_names) : 0;
    if (operation == TN_NONE || input == TN_NONE)
        tn_field_fail(reader->material, reader->key,
                      "has a colour or a table where a number belongs");
    tn_pattern_node node = {operation, .input = input};
    for (uint32_t k = 0; k < tn_operation_arity(node.operation); k++) {
        lua_rawgeti(lua, -1, k + 1);
        node.arguments[k] = read_value(reader, depth + 1);
    }
    if (node.operation >= TN_OP_WAVE)
        node.size = read_size(lua);
    if (node.operation == TN_OP_NOISE)
        node.octaves = read_octaves(lua);
    if (node.operation == TN_OP_IMAGE)
        node.image = read_image(reader);
    if (node.operation >= TN_OP_WAVE)
        node.period = reader->period;
    return add_node(reader, node);
}

/* Pops a number or a node. */
static uint32_t read_value(tn_pattern_reader *reader, uint32_t depth) {
    lua_State *lua = reader->material.lua;
    if (depth > TN_MAX_PATTERN_NODES || !lua_checkstack(lua, LUA_MINSTACK))
        fail_too_large(reader);
    uint32_t index;
    if (lua_istable(lua, -1)) {
        uintptr_t address = (uintptr_t)lua_topointer(lua, -1);
        index = tn_map_get(&reader->by_table, address);
        if (index == TN_NONE) {
            index = read_operation(reader, depth);
            *tn_map_slot(&reader->by_table, address) = index;
        }
    } else if (lua_type(lua, -1) == LUA_TNUMBER && fabs(lua_tonumber(lua, -1)) < 1e30) {
        index = tn_pattern_constant(reader, (float)lua_tonumber(lua, -1));
    } else {
        tn_field_fail(reader->material, reader->key,
                      "must be made of finite numbers and patterns, but holds a %s value",
                      lua_type(lua, -1) == LUA_TNUMBER ? "non-finite" : luaL_typename(lua, -1));
    }
    lua_pop(lua, 1);
    return index;
}

uint32_t tn_pattern_read(tn_pattern_reader *reader, const char *key) {
    reader->key = key;
    return read_value(reader, 0);
}

const tn_pattern *tn_pattern_field(tn_fields args, const char *key) {
    tn_pattern_reader reader = tn_pattern_reader_new(args);
    tn_pattern *pattern = reader.pattern;
    tn_push_field(args, key);
    pattern->outputs[TN_OUT_BUMP] = tn_pattern_read(&reader, key);
    tn_random random = {tn_sandbox_of(args.lua)->seed};
    tn_pattern_node seed = {TN_OP_CONSTANT, .constant = (float)tn_random_between(&random, 0, 1)};
    for (tn_pattern_node *at = pattern->nodes.items;
         at < pattern->nodes.items + pattern->nodes.count; at++)
        if (at->operation == TN_OP_INPUT && at->input == TN_IN_SEED)
            *at = seed;
    return pattern;
}
