/* Turns the patterns of one material into one graph. */
#pragma once

#include "base/map.h"
#include "pattern/pattern.h"
#include "recipe/fields.h"

typedef struct tn_pattern_reader {
    tn_fields material;
    const char *key; /* that is being read, for errors */
    tn_pattern *pattern;
    float period;                /* of every wave and noise; 0 for none */
    tn_map by_table, by_content; /* the nodes so far */
} tn_pattern_reader;

tn_pattern_reader tn_pattern_reader_new(tn_fields material);

/* Each returns a node. The first pops a number or a pattern, which is all or part of `key`. */
uint32_t tn_pattern_read(tn_pattern_reader *reader, const char *key);
uint32_t tn_pattern_constant(tn_pattern_reader *reader, float value);

/* A lone number or pattern, as the bump of a graph. Its own seed is the recipe's. */
const tn_pattern *tn_pattern_field(tn_fields args, const char *key);

/* Pushes a field of the table on top, without consulting its metatable. Returns its type. */
static inline int tn_push_raw(lua_State *lua, const char *key) {
    lua_pushstring(lua, key);
    return lua_rawget(lua, -2);
}
