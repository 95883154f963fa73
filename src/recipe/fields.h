/* Reads the tables that recipes pass as arguments. Each function raises a Lua error, with the line
 * and the key, if the value is not what it should be. */
#pragma once

#include "base/vec.h"
#include "budget/budget.h"
#include "recipe/sandbox.h"

/* No length in a recipe is beyond these, in metres. */
#define TN_LUA_LEAST_M 1e-5
#define TN_LUA_MOST_M 1e8
#define TN_LUA_LENGTH ((tn_range){TN_LUA_LEAST_M, TN_LUA_MOST_M})
#define TN_LUA_ANY ((tn_range){-TN_LUA_MOST_M, TN_LUA_MOST_M})
#define TN_LUA_RANGE(low, high) ((tn_range){low, high})

typedef struct tn_fields {
    lua_State *lua;
    int index;
    const char *what; /* names the call in errors: "shape.beam" */
} tn_fields;

/* Checks that the value at `index` is a table with only these keys. They are separated by spaces;
 * `!` after one means that it is required, and the key `...` allows list items. */
tn_fields tn_fields_of(lua_State *lua, int index, const char *what, const char *keys);

/* The same for the last argument, which may be left out. */
tn_fields tn_optional_fields(lua_State *lua, int index, const char *what, const char *keys);

/* Pushes the value and returns true, or pushes nothing if it is nil. */
bool tn_push_field(tn_fields fields, const char *key);

/* Says what is wrong with a key: "shape.beam: 'width' must be ...". */
_Noreturn void tn_field_fail(tn_fields fields, const char *key, const char *format, ...)
    TN_PRINTF(3);

/* Each gives `fallback` if the key is absent. */
double tn_number_field(tn_fields fields, const char *key, tn_range range, double fallback);
uint32_t tn_count_field(tn_fields fields, const char *key, tn_range range, uint32_t fallback);
bool tn_switch_field(tn_fields fields, const char *key, bool fallback);
const char *tn_text_field(tn_fields fields, const char *key,
                          const char *fallback); /* a lasting copy */
uint32_t tn_choice_field(tn_fields fields, const char *key, const char *choices, uint32_t fallback);
tn_dvec3 tn_point_field(tn_fields fields, const char *key, tn_dvec3 fallback);
tn_dvec3 tn_direction_field(tn_fields fields, const char *key, tn_dvec3 fallback); /* made unit */

/* A number for exactly that, {low, high}, or a table with `min` or `max`. */
tn_range tn_range_field(tn_fields fields, const char *key, tn_range fallback);

/* The same for arguments. A point is a vec, {x, y, z} or {x, y}; `what` names it in errors. */
double tn_lua_number(lua_State *lua, int index, const char *what, tn_range range);
tn_dvec3 tn_lua_point(lua_State *lua, int index, const char *what);
tn_dvec3 tn_lua_optional_point(lua_State *lua, int index, const char *what); /* or the origin */
tn_dvec3 tn_lua_direction(lua_State *lua, int index, const char *what);

typedef TN_LIST(tn_dvec3) tn_points;

tn_points tn_lua_points(lua_State *lua, int index, const char *what);

void tn_lua_push_vec(lua_State *lua, tn_dvec3 value);

/* Makes reading an absent key of the table on top such an error. */
void tn_lua_make_strict(lua_State *lua, const char *what);

/* Registers a kind of userdata whose methods are looked up strictly. */
void tn_lua_define_type(lua_State *lua, const char *type, const luaL_Reg *methods);

/* Pushes a copy of `value` as userdata of that kind. */
void *tn_lua_push_object(lua_State *lua, const char *type, const void *value, size_t size);
