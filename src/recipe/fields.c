#include "recipe/fields.h"

#include "base/text.h"
#include "options/option.h"

#include <stdio.h>
#include <stdlib.h>

static bool lists_key(const char *keys, const char *key) {
    size_t length = strlen(key);
    for (const char *at = keys; length && (at = strstr(at, key)); at++)
        if ((at == keys || at[-1] == ' ') && strchr(" !", at[length]))
            return true;
    return false;
}

static _Noreturn void fail_unknown_key(tn_fields fields, const char *keys, const char *key) {
    tn_arena *arena = tn_lua_arena(fields.lua);
    tn_strings listed = tn_split(arena, keys, ' '), names = {0};
    tn_sandbox_spend(tn_sandbox_of(fields.lua), 4096);
    for (uint32_t i = 0; i < listed.count; i++)
        if (!tn_equal(listed.items[i], "..."))
            tn_push(arena, &names,
                    tn_substring(arena, listed.items[i], strcspn(listed.items[i], "!")));
    tn_lua_fail_at(fields.lua, key, "%s: unknown key '%s'%s", fields.what, key,
                   tn_suggestion(arena, key, names));
}

static void check_keys(tn_fields fields, const char *keys) {
    lua_State *lua = fields.lua;
    const char *unknown = NULL; /* the least, since a table's own order varies */
    bool has_items = false;
    for (lua_pushnil(lua); lua_next(lua, fields.index); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : NULL;
        has_items |= !key;
        if (key && !lists_key(keys, key) && (!unknown || strcmp(key, unknown) < 0))
            unknown = key;
    }
    if (unknown)
        fail_unknown_key(fields, keys, unknown);
    if (has_items && !lists_key(keys, "..."))
        tn_lua_fail(lua, "%s: each value needs a key, as in `key = value`", fields.what);
}

tn_fields tn_fields_of(lua_State *lua, int index, const char *what, const char *keys) {
    tn_fields fields = {lua, lua_absindex(lua, index), what};
    luaL_checkstack(lua, 16, NULL);
    if (!lua_istable(lua, index))
        tn_lua_fail(lua, "%s needs a table, not %s", what, luaL_typename(lua, index));
    check_keys(fields, keys);
    for (const char *key = keys; *key; key += strspn(key, "! ")) {
        size_t length = strcspn(key, "! ");
        if (key[length] == '!') {
            lua_pushlstring(lua, key, length);
            if (lua_rawget(lua, fields.index) == LUA_TNIL)
                tn_lua_fail(lua, "%s needs '%.*s'", what, (int)length, key);
            lua_pop(lua, 1);
        }
        key += length;
    }
    return fields;
}

tn_fields tn_optional_fields(lua_State *lua, int index, const char *what, const char *keys) {
    if (lua_isnoneornil(lua, index)) {
        lua_settop(lua, index - 1);
        lua_newtable(lua);
    }
    return tn_fields_of(lua, index, what, keys);
}

bool tn_push_field(tn_fields fields, const char *key) {
    lua_pushstring(fields.lua, key);
    if (lua_rawget(fields.lua, fields.index) != LUA_TNIL)
        return true;
    lua_pop(fields.lua, 1);
    return false;
}

void tn_field_fail(tn_fields fields, const char *key, const char *format, ...) {
    char cause[768];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    tn_lua_fail_at(fields.lua, key, "%s: '%s' %s", fields.what, key, cause);
}

/* Leaves the value on the stack if it is there. */
static bool push_typed(tn_fields fields, const char *key, int type) {
    if (!tn_push_field(fields, key))
        return false;
    if (lua_type(fields.lua, -1) != type)
        tn_field_fail(fields, key, "must be a %s, not a %s", lua_typename(fields.lua, type),
                      luaL_typename(fields.lua, -1));
    return true;
}

double tn_number_field(tn_fields fields, const char *key, tn_range range, double fallback) {
    if (!push_typed(fields, key, LUA_TNUMBER))
        return fallback;
    double value = lua_tonumber(fields.lua, -1);
    lua_pop(fields.lua, 1);
    if (!tn_in_range(range, value))
        tn_field_fail(fields, key, "is %g, but must be from %g to %g", value, range.low,
                      range.high);
    return value;
}

uint32_t tn_count_field(tn_fields fields, const char *key, tn_range range, uint32_t fallback) {
    double value = tn_number_field(fields, key, range, fallback);
    if (value != floor(value))
        tn_field_fail(fields, key, "is %g, but must be a whole number", value);
    return (uint32_t)value;
}

bool tn_switch_field(tn_fields fields, const char *key, bool fallback) {
    if (!push_typed(fields, key, LUA_TBOOLEAN))
        return fallback;
    bool value = lua_toboolean(fields.lua, -1);
    lua_pop(fields.lua, 1);
    return value;
}

const char *tn_text_field(tn_fields fields, const char *key, const char *fallback) {
    if (!push_typed(fields, key, LUA_TSTRING))
        return fallback;
    tn_sandbox_spend(tn_sandbox_of(fields.lua), 4.0 * (double)lua_rawlen(fields.lua, -1) + 64);
    const char *text = tn_valid_utf8(tn_lua_arena(fields.lua), lua_tostring(fields.lua, -1));
    lua_pop(fields.lua, 1);
    return text;
}

uint32_t tn_choice_field(tn_fields fields, const char *key, const char *choices,
                         uint32_t fallback) {
    const char *text = tn_text_field(fields, key, NULL);
    tn_error error;
    if (text && !tn_parse_choice(tn_lua_arena(fields.lua), text, choices, &fallback, &error))
        tn_field_fail(fields, key, "has the %s", error.message);
    return fallback;
}

/* The number under a name or a place in the table at `index`; NaN if it is something else. */
static double coordinate(lua_State *lua, int index, const char *name, int place, double fallback) {
    lua_pushstring(lua, name);
    if (lua_rawget(lua, index) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_rawgeti(lua, index, place);
    }
    double value = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1)
                   : lua_isnil(lua, -1)             ? fallback
                                                    : NAN;
    lua_pop(lua, 1);
    return value;
}

static bool read_point(lua_State *lua, int index, tn_dvec3 *point) {
    if (!lua_istable(lua, index))
        return false;
    index = lua_absindex(lua, index);
    *point = tn_d3(coordinate(lua, index, "x", 1, NAN), coordinate(lua, index, "y", 2, NAN),
                   coordinate(lua, index, "z", 3, 0));
    return tn_length(*point) <= TN_LUA_MOST_M;
}

#define NOT_A_POINT "must be a vec or {x, y, z} of finite numbers"

tn_dvec3 tn_point_field(tn_fields fields, const char *key, tn_dvec3 fallback) {
    if (!tn_push_field(fields, key))
        return fallback;
    if (!read_point(fields.lua, -1, &fallback))
        tn_field_fail(fields, key, NOT_A_POINT);
    lua_pop(fields.lua, 1);
    return fallback;
}

tn_dvec3 tn_direction_field(tn_fields fields, const char *key, tn_dvec3 fallback) {
    tn_dvec3 way = tn_point_field(fields, key, tn_d3(NAN, 0, 0));
    if (tn_length2(way) < 1e-24)
        tn_field_fail(fields, key, "is a direction, so it cannot be zero");
    return isnan(way.x) ? fallback : tn_unit(way);
}

tn_range tn_range_field(tn_fields fields, const char *key, tn_range fallback) {
    lua_State *lua = fields.lua;
    if (!tn_push_field(fields, key))
        return fallback;
    tn_range range = {NAN, NAN};
    if (lua_type(lua, -1) == LUA_TNUMBER) {
        range.low = range.high = lua_tonumber(lua, -1);
    } else if (lua_istable(lua, -1)) {
        int table = tn_fields_of(lua, -1, key, "min max ...").index;
        range = (tn_range){coordinate(lua, table, "min", 1, -INFINITY),
                           coordinate(lua, table, "max", 2, INFINITY)};
    }
    if (!(range.low <= range.high))
        tn_field_fail(fields, key, "must be a number, {low, high}, {min = low} or {max = high}");
    lua_pop(lua, 1);
    return range;
}

double tn_lua_number(lua_State *lua, int index, const char *what, tn_range range) {
    if (lua_type(lua, index) != LUA_TNUMBER || !tn_in_range(range, lua_tonumber(lua, index)))
        tn_lua_fail(lua, "%s must be a number from %g to %g", what, range.low, range.high);
    return lua_tonumber(lua, index);
}

tn_dvec3 tn_lua_point(lua_State *lua, int index, const char *what) {
    tn_dvec3 point;
    if (!read_point(lua, index, &point))
        tn_lua_fail(lua, "%s " NOT_A_POINT, what);
    return point;
}

tn_dvec3 tn_lua_optional_point(lua_State *lua, int index, const char *what) {
    return lua_isnoneornil(lua, index) ? tn_d3(0, 0, 0) : tn_lua_point(lua, index, what);
}

tn_dvec3 tn_lua_direction(lua_State *lua, int index, const char *what) {
    tn_dvec3 way = tn_lua_point(lua, index, what);
    if (tn_length2(way) < 1e-24)
        tn_lua_fail(lua, "%s cannot be zero", what);
    return tn_unit(way);
}

tn_points tn_lua_points(lua_State *lua, int index, const char *what) {
    if (!lua_istable(lua, index))
        tn_lua_fail(lua, "%s must be a list of points, not %s", what, luaL_typename(lua, index));
    index = lua_absindex(lua, index);
    tn_sandbox_spend(tn_sandbox_of(lua),
                     96.0 * (double)lua_rawlen(lua, index)); /* and their curve */
    uint32_t count = (uint32_t)lua_rawlen(lua, index);
    tn_points points = {tn_new(tn_lua_arena(lua), tn_dvec3, count), count, count};
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, index, i + 1);
        if (!read_point(lua, -1, &points.items[i]))
            tn_lua_fail(lua, "%s: point %u " NOT_A_POINT, what, i + 1);
        lua_pop(lua, 1);
    }
    return points;
}

void tn_lua_push_vec(lua_State *lua, tn_dvec3 value) {
    static const char *const names[] = {"x", "y", "z"};
    lua_createtable(lua, 0, 3);
    for (int axis = 0; axis < 3; axis++) {
        lua_pushnumber(lua, tn_axis(value, axis));
        lua_setfield(lua, -2, names[axis]);
    }
    luaL_setmetatable(lua, "vec");
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* For someone who comes from another modeller. NULL unless the table at `index` is where ours
 * would be looked for. */
static const char *our_word_for(lua_State *lua, int index, const char *name) {
    static const struct {
        const char *stem, *neighbour, *ours;
    } words[] = {{"rotat", "turned", "turned"},          {"translat", "moved", "moved"},
                 {"difference", "subtract", "subtract"}, {"solidif", "thickened", "thickened"},
                 {"array", "repeated", "repeated"},      {"symmetr", "paired", "paired"},
                 {"polyline", "through", "through"},     {"cylinder", "cone", "stock.cylinder"},
                 {"tube", "cone", "stock.rod"}};
    for (size_t i = 0; i < TN_COUNT(words); i++) {
        lua_pushstring(lua, words[i].neighbour);
        bool here = lua_rawget(lua, index) != LUA_TNIL;
        lua_pop(lua, 1);
        if (here && tn_contains_any_case(name, words[i].stem))
            return words[i].ours;
    }
    return NULL;
}

/* Raises "unknown <what> 'name'", with the nearest key of the table at `index`. */
static _Noreturn void fail_unknown(lua_State *lua, int index, const char *what, const char *name) {
    tn_arena *arena = tn_lua_arena(lua);
    tn_strings names = {0};
    index = lua_absindex(lua, index);
    const char *ours = our_word_for(lua, index, name);
    if (ours)
        tn_lua_fail(lua, "unknown %s '%s'; did you mean '%s'?", what, name, ours);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            tn_push(arena, &names, lua_tostring(lua, -2));
    tn_sandbox_spend(tn_sandbox_of(lua), 64.0 * names.count + 1024);
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    tn_lua_fail(lua, "unknown %s '%s'%s", what, name, tn_suggestion(arena, name, names));
}

static int refuse_unknown(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    fail_unknown(lua, 1, lua_tostring(lua, lua_upvalueindex(1)),
                 lua_isstring(lua, 2) ? lua_tostring(lua, 2) : "?");
}

void tn_lua_make_strict(lua_State *lua, const char *what) {
    lua_newtable(lua);
    lua_pushstring(lua, what);
    lua_pushcclosure(lua, refuse_unknown, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

void tn_lua_define_type(lua_State *lua, const char *type, const luaL_Reg *methods) {
    luaL_newmetatable(lua, type);
    lua_pushboolean(lua, false); /* hides the metatable, or a recipe could give it a finaliser */
    lua_setfield(lua, -2, "__metatable");
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    tn_lua_make_strict(lua, tn_format(tn_lua_arena(lua), "method of a %s:", type));
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}

void *tn_lua_push_object(lua_State *lua, const char *type, const void *value, size_t size) {
    void *object = memcpy(lua_newuserdatauv(lua, size, 0), value, size);
    luaL_setmetatable(lua, type);
    return object;
}
