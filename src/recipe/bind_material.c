/* Materials, which are plain tables in Lua. Each value is a constant or a pattern. */
#include "recipe/bindings.h"

#include "options/parameter.h"
#include "recipe/bind_pattern.h"

static void read_number(tn_pattern_reader *reader, const char *key, tn_pattern_output output,
                        tn_range range, double fallback) {
    lua_State *lua = reader->material.lua;
    int top = lua_gettop(lua);
    bool varies = tn_push_field(reader->material, key) && lua_istable(lua, -1);
    reader->pattern->outputs[output] =
        varies ? tn_pattern_read(reader, key)
               : tn_pattern_constant(
                     reader, (float)tn_number_field(reader->material, key, range, fallback));
    lua_settop(lua, top);
}

/* Pushes red, green or blue of the colour on top. A number or a lone pattern is a grey. */
static void push_channel(const tn_pattern_reader *reader, const char *key, int channel) {
    static const char *const axes[] = {"x", "y", "z"};
    lua_State *lua = reader->material.lua;
    int color = lua_gettop(lua);
    if (lua_type(lua, color) == LUA_TSTRING) {
        double linear[3];
        tn_error error;
        if (!tn_parse_color(tn_lua_arena(lua), lua_tostring(lua, color), linear, &error))
            tn_field_fail(reader->material, key, "is wrong: %s", error.message);
        lua_pushnumber(lua, linear[channel]);
        return;
    }
    bool grey = !lua_istable(lua, color) || tn_push_raw(lua, "operation") != LUA_TNIL;
    lua_settop(lua, color);
    if (grey) {
        lua_pushvalue(lua, color);
    } else if (tn_push_raw(lua, axes[channel]) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_rawgeti(lua, color, channel + 1);
    }
}

static void read_color(tn_pattern_reader *reader, const char *key, tn_pattern_output red,
                       double fallback) {
    lua_State *lua = reader->material.lua;
    if (!tn_push_field(reader->material, key))
        lua_pushnumber(lua, fallback);
    for (int channel = 0; channel < 3; channel++) {
        push_channel(reader, key, channel);
        reader->pattern->outputs[(int)red + channel] = tn_pattern_read(reader, key);
    }
    lua_pop(lua, 1);
}

static bool varies(const tn_pattern *pattern, tn_pattern_output first, tn_pattern_output last) {
    for (tn_pattern_output output = first; output <= last; output++)
        if (tn_pattern_varies(pattern, output))
            return true;
    return false;
}

/* The factors are the pattern's means, which show if no texture is baked. */
static void set_factors(tn_arena *arena, tn_material *material, const tn_pattern *pattern) {
    float means[TN_OUT_COUNT], unit[TN_OUT_COUNT];
    tn_pattern_means(arena, pattern, means);
    for (int output = 0; output < TN_OUT_COUNT; output++)
        unit[output] = TN_CLAMP(means[output], 0.0F, 1.0F);
    material->color =
        tn_v4(unit[TN_OUT_RED], unit[TN_OUT_GREEN], unit[TN_OUT_BLUE], unit[TN_OUT_OPACITY]);
    material->roughness = unit[TN_OUT_ROUGHNESS];
    material->metal = unit[TN_OUT_METAL];
    tn_vec3 emission = {means[TN_OUT_EMIT_RED], means[TN_OUT_EMIT_GREEN], means[TN_OUT_EMIT_BLUE]};
    material->emission = tn_scale(tn_max(emission, tn_v3(0, 0, 0)), pattern->emission_strength);
}

tn_vec3 tn_color_field(tn_fields args, const char *key, double fallback) {
    tn_pattern_reader reader = tn_pattern_reader_new(args);
    read_color(&reader, key, TN_OUT_RED, fallback);
    if (varies(reader.pattern, TN_OUT_RED, TN_OUT_BLUE))
        tn_field_fail(args, key, "must be a plain colour, not a pattern");
    const tn_pattern_node *nodes = reader.pattern->nodes.items;
    const uint32_t *red = &reader.pattern->outputs[TN_OUT_RED];
    return tn_max(tn_v3(nodes[red[0]].constant, nodes[red[1]].constant, nodes[red[2]].constant),
                  tn_v3(0, 0, 0));
}

/* It is the colour's fourth component, if it has one and no opacity is given. */
static void read_opacity(tn_pattern_reader *reader) {
    lua_State *lua = reader->material.lua;
    int top = lua_gettop(lua);
    bool from_color = !tn_push_field(reader->material, "opacity") &&
                      tn_push_field(reader->material, "color") && lua_istable(lua, top + 1) &&
                      tn_push_raw(lua, "operation") == LUA_TNIL &&
                      lua_rawgeti(lua, top + 1, 4) != LUA_TNIL;
    if (from_color)
        reader->pattern->outputs[TN_OUT_OPACITY] = tn_pattern_read(reader, "color");
    else
        read_number(reader, "opacity", TN_OUT_OPACITY, TN_LUA_RANGE(0, 1), 1);
    lua_settop(lua, top);
}

static void read_transparency(tn_fields args, tn_material *material, const tn_pattern *pattern) {
    double cutoff = tn_number_field(args, "cutoff", TN_LUA_RANGE(0, 1), -1);
    bool varied = tn_pattern_varies(pattern, TN_OUT_OPACITY);
    if (cutoff >= 0) {
        material->alpha_mode = TN_ALPHA_MASK;
        material->alpha_cutoff = (float)cutoff;
        material->color.w = varied ? 1 : material->color.w; /* or without maps it would vanish */
    } else if (varied || material->color.w < 1) {
        material->alpha_mode = TN_ALPHA_BLEND;
    }
    material->double_sided = tn_switch_field(args, "double_sided", false);
    material->ior = (float)tn_number_field(args, "ior", TN_LUA_RANGE(1, 4), material->ior);
    material->layers.transmission =
        (float)tn_number_field(args, "transmission", TN_LUA_RANGE(0, 1), 0);
    if (material->layers.transmission > 0)
        material->layers.present |= 1U << TN_LAYER_TRANSMISSION;
}

tn_material tn_lua_material(lua_State *lua, int index) {
    tn_fields args = tn_fields_of(lua, index, "material",
                                  "name! color roughness metal bump emission emission_strength "
                                  "opacity cutoff double_sided transmission ior period");
    tn_material material = tn_material_defaults(tn_text_field(args, "name", ""));
    tn_pattern_reader reader = tn_pattern_reader_new(args);
    tn_pattern *pattern = reader.pattern;
    reader.period = (float)tn_number_field(args, "period", TN_LUA_LENGTH, 0);
    read_opacity(&reader);
    read_color(&reader, "color", TN_OUT_RED, 1);
    read_color(&reader, "emission", TN_OUT_EMIT_RED, 0);
    read_number(&reader, "roughness", TN_OUT_ROUGHNESS, TN_LUA_RANGE(0, 1), 1);
    read_number(&reader, "metal", TN_OUT_METAL, TN_LUA_RANGE(0, 1), 0);
    read_number(&reader, "bump", TN_OUT_BUMP, TN_LUA_ANY, 0);
    pattern->emission_strength =
        (float)tn_number_field(args, "emission_strength", TN_LUA_RANGE(0, 1e6), 1);
    set_factors(tn_lua_arena(lua), &material, pattern);
    read_transparency(args, &material, pattern);

    if (!varies(pattern, TN_OUT_EMIT_RED, TN_OUT_EMIT_BLUE)) /* the factor needs no texture */
        for (int output = TN_OUT_EMIT_RED; output <= TN_OUT_EMIT_BLUE; output++)
            pattern->outputs[output] = tn_pattern_constant(&reader, 0);
    if (varies(pattern, TN_OUT_RED, TN_OUT_OPACITY))
        material.pattern = pattern;
    return material;
}

static int check_material(lua_State *lua) {
    tn_lua_material(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

void tn_lua_open_materials(lua_State *lua) {
    lua_pushcfunction(lua, check_material);
    lua_setfield(lua, -2, "material");
}
