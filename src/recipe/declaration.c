#include "recipe/declaration.h"

#include "asset/layout.h"
#include "bake/bake.h"
#include "base/text.h"
#include "collider/options.h"
#include "formats/formats.h"
#include "lod/lod.h"
#include "render/options.h"
#include "uv/lightmap.h"
#include "uv/options.h"

enum {
    MAX_LIST_ITEMS = 256
};

static const tn_parameter common_parameters[] = {
    {"seed",
     "",
     "another prop of the same kind",
     TN_PARAMETER_INTEGER,
     "1",
     {0, 4294967295.0},
     NULL},
    {"tint",
     "",
     "multiplies every colour",
     TN_PARAMETER_COLOR,
     "#ffffff",
     {-INFINITY, INFINITY},
     NULL},
    {"wear", "", "0 is new and 1 is derelict", TN_PARAMETER_NUMBER, "0.35", {0, 1}, NULL},
};

static void append_plain(lua_State *lua, int index, tn_buffer *text) {
    if (lua_type(lua, index) == LUA_TNUMBER)
        tn_appendf(text, "%.15g", lua_tonumber(lua, index));
    else if (lua_isboolean(lua, index))
        tn_append_text(text, lua_toboolean(lua, index) ? "true" : "false");
    else
        tn_appendf(text, "%.1000s",
                   lua_isstring(lua, index) ? lua_tostring(lua, index) : luaL_typename(lua, index));
}

/* Pops a value and gives it as a user would type it. A list or a vec has `separator` inside. */
static const char *pop_as_text(lua_State *lua, const char *separator) {
    tn_buffer text = {.arena = tn_lua_arena(lua)};
    if (!lua_istable(lua, -1)) {
        append_plain(lua, -1, &text);
    } else if (luaL_getmetafield(lua, -1, "__name") != LUA_TNIL) {
        lua_pop(lua, 1);
        tn_dvec3 point = tn_lua_point(lua, -1, "a point");
        tn_appendf(&text, "%.15g,%.15g,%.15g", point.x, point.y, point.z);
    } else {
        for (int item = 1; item <= MAX_LIST_ITEMS && item <= (lua_Integer)lua_rawlen(lua, -1);
             item++) {
            tn_append_text(&text, item > 1 ? separator : "");
            lua_rawgeti(lua, -1, item);
            append_plain(lua, -1, &text);
            lua_pop(lua, 1);
        }
        tn_append_text(&text, text.size ? "" : "none");
    }
    lua_pop(lua, 1);
    return tn_buffer_text(&text);
}

static bool is_word(const char *text, const char *extra) {
    for (const char *at = text; *at; at++)
        if (!(tn_lower(*at) >= 'a' && tn_lower(*at) <= 'z') && !strchr("0123456789_", *at) &&
            !strchr(extra, *at))
            return false;
    return *text && *text != '-';
}

static void read_parameter(lua_State *lua, tn_recipe *recipe) {
    tn_arena *arena = tn_lua_arena(lua);
    tn_fields args =
        tn_fields_of(lua, -1, "parameter", "name! default! type unit min max choices help");
    tn_parameter parameter = {.name = tn_text_field(args, "name", ""),
                              .unit = tn_text_field(args, "unit", ""),
                              .help = tn_text_field(args, "help", ""),
                              .range = {tn_number_field(args, "min", TN_ANY_VALUE, -INFINITY),
                                        tn_number_field(args, "max", TN_ANY_VALUE, INFINITY)},
                              .choices =
                                  tn_push_field(args, "choices") ? pop_as_text(lua, "|") : NULL};
    args.what = tn_format(arena, "parameter '%s'", parameter.name);
    tn_push_field(args, "default");
    uint32_t implied = parameter.choices        ? TN_PARAMETER_CHOICE
                       : lua_isboolean(lua, -1) ? TN_PARAMETER_BOOLEAN
                       : lua_type(lua, -1) == LUA_TSTRING && !lua_isnumber(lua, -1) &&
                               !tn_equal(lua_tostring(lua, -1), "auto")
                           ? TN_PARAMETER_STRING
                           : TN_PARAMETER_NUMBER;
    parameter.fallback = pop_as_text(lua, ",");
    parameter.type = (tn_parameter_type)tn_choice_field(args, "type", TN_PARAMETER_TYPES, implied);
    if (!is_word(parameter.name, ""))
        tn_lua_fail(lua, "%s: a name has only letters, digits and underscores", args.what);
    if ((parameter.type == TN_PARAMETER_CHOICE) != (parameter.choices != NULL))
        tn_lua_fail(lua, "%s: the type 'choice' and 'choices' go together", args.what);
    tn_value value;
    tn_error error;
    if (!tn_parameter_parse(arena, &parameter, parameter.fallback, &value, &error))
        tn_lua_fail(lua, "%s: the default: %s", args.what, error.message);
    for (uint32_t i = 0; i < recipe->parameters.count; i++)
        if (tn_equal_any_case(recipe->parameters.items[i].name, parameter.name))
            tn_lua_fail(lua, "%s is declared twice", args.what);
    tn_push(arena, &recipe->parameters, parameter);
}

static void add_common_parameters(lua_State *lua, tn_recipe *recipe) {
    for (const tn_parameter *common = common_parameters;
         common < common_parameters + TN_COUNT(common_parameters); common++) {
        const tn_parameter *own = NULL;
        for (uint32_t i = 0; i < recipe->parameters.count; i++)
            own = tn_equal(recipe->parameters.items[i].name, common->name)
                      ? &recipe->parameters.items[i]
                      : own;
        if (own && own->type != common->type)
            tn_lua_fail(lua, "parameter '%s' is common to all recipes, so its type must be '%s'",
                        own->name,
                        tn_split(tn_lua_arena(lua), TN_PARAMETER_TYPES, '|').items[common->type]);
        if (!own)
            tn_push(tn_lua_arena(lua), &recipe->parameters, *common);
    }
}

static void read_input(lua_State *lua, tn_recipe *recipe) {
    tn_fields args = tn_fields_of(lua, -1, "input", "name! help");
    tn_input input = {.name = tn_text_field(args, "name", ""),
                      .help = tn_text_field(args, "help", "")};
    if (!is_word(input.name, ""))
        tn_lua_fail(lua, "input '%s': a name has only letters, digits and underscores", input.name);
    bool taken = false;
    for (uint32_t i = 0; i < recipe->parameters.count; i++)
        taken |= tn_equal_any_case(recipe->parameters.items[i].name, input.name);
    for (uint32_t i = 0; i < recipe->inputs.count; i++)
        taken |= tn_equal_any_case(recipe->inputs.items[i].name, input.name);
    if (taken)
        tn_lua_fail(lua, "input '%s': a parameter or another input has that name", input.name);
    tn_push(tn_lua_arena(lua), &recipe->inputs, input);
}

static tn_falsifier general_falsifier(lua_State *lua, const char *name) {
    tn_sabotage sabotage;
    tn_error error;
    if (!tn_find_general_falsifier(tn_lua_arena(lua), name, &sabotage, &error))
        tn_lua_fail(lua, "falsifier '%s' needs a 'flaw', since %s", name, error.message);
    return tn_general_falsifiers[sabotage];
}

static void check_flaw(lua_State *lua, const char *name) {
    bool sound = lua_istable(lua, -1);
    for (lua_pushnil(lua); sound && lua_next(lua, -2); lua_pop(lua, 1))
        sound = lua_type(lua, -2) == LUA_TSTRING &&
                (lua_type(lua, -1) == LUA_TNUMBER || lua_isboolean(lua, -1));
    if (!sound)
        tn_lua_fail(lua, "falsifier '%s': 'flaw' must be a table of named numbers and booleans",
                    name);
    lua_pop(lua, 1);
}

static tn_falsifier falsifier_in_full(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, -1, "falsifier", "name! trips! help flaw");
    tn_falsifier falsifier = {.name = tn_text_field(args, "name", ""), .help = ""};
    if (!is_word(falsifier.name, "-"))
        tn_lua_fail(lua, "falsifier '%s': a name has only letters, digits, hyphens and underscores",
                    falsifier.name);
    if (tn_push_field(args, "flaw"))
        check_flaw(lua, falsifier.name);
    else
        falsifier = general_falsifier(lua, falsifier.name);
    falsifier.help = tn_text_field(args, "help", falsifier.help);
    falsifier.trips = tn_text_field(args, "trips", "");
    return falsifier;
}

static void read_falsifier(lua_State *lua, tn_recipe *recipe) {
    tn_falsifier falsifier = lua_type(lua, -1) == LUA_TSTRING
                                 ? general_falsifier(lua, lua_tostring(lua, -1))
                                 : falsifier_in_full(lua);
    for (uint32_t i = 0; i < recipe->falsifiers.count; i++)
        if (tn_equal(recipe->falsifiers.items[i].name, falsifier.name))
            tn_lua_fail(lua, "falsifier '%s' is declared twice", falsifier.name);
    tn_push(tn_lua_arena(lua), &recipe->falsifiers, falsifier);
}

static void read_list(tn_fields args, const char *key, void (*read_item)(lua_State *, tn_recipe *),
                      tn_recipe *recipe) {
    lua_State *lua = args.lua;
    if (!tn_push_field(args, key))
        return;
    int list =
        tn_fields_of(lua, -1, lua_istable(lua, -1) ? "this is a list of tables" : key, "...").index;
    if (lua_rawlen(lua, list) > MAX_LIST_ITEMS)
        tn_field_fail(args, key, "has more than %d items", MAX_LIST_ITEMS);
    for (int item = 1; item <= (int)lua_rawlen(lua, list); item++) {
        lua_rawgeti(lua, list, item);
        read_item(lua, recipe);
        lua_settop(lua, list);
    }
    lua_pop(lua, 1);
}

/* Those that a recipe may give defaults for. */
static const tn_option *const option_tables[] = {tn_uv_option_table,       tn_bake_option_table,
                                                 tn_lightmap_option_table, tn_lod_option_table,
                                                 tn_collider_option_table, tn_layout_option_table,
                                                 tn_write_option_table,    tn_still_option_table};

/* Tries the value now, so that an error can name its line. */
static void check_option(lua_State *lua, tn_setting setting) {
    union {
        tn_uv_options uv;
        tn_bake_options bake;
        tn_lightmap_options lightmap;
        tn_lod_options lods;
        tn_collider_options collider;
        tn_layout_options layout;
        tn_write_options writing;
        tn_still_options still;
    } trial = {.still = tn_still_defaults()};
    tn_error error;
    for (size_t i = 0; i < TN_COUNT(option_tables); i++) {
        const tn_option *option = tn_option_find(option_tables[i], setting.name);
        if (option && !tn_option_set(tn_lua_arena(lua), option, &trial, setting.value, &error))
            tn_lua_fail_at(lua, setting.name, "options: %s", error.message);
    }
}

/* The options' names as Lua spells them, with spaces between. */
static const char *option_keys(tn_arena *arena) {
    tn_buffer keys = {.arena = arena};
    for (size_t i = 0; i < TN_COUNT(option_tables); i++)
        for (const tn_option *option = option_tables[i]; option->name; option++)
            tn_appendf(&keys, "%s ", option->name);
    for (size_t i = 0; i < keys.size; i++)
        if (keys.data[i] == '-')
            keys.data[i] = '_';
    return tn_buffer_text(&keys);
}

tn_settings tn_lua_options(lua_State *lua, int index) {
    tn_arena *arena = tn_lua_arena(lua);
    const char *keys = option_keys(arena);
    tn_fields args = tn_fields_of(lua, index, "options", keys);
    tn_strings names = tn_split(arena, keys, ' ');
    tn_settings settings = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        if (!tn_push_field(args, names.items[i]))
            continue;
        tn_push(arena, &settings, (tn_setting){names.items[i], pop_as_text(lua, ",")});
        check_option(lua, *tn_last(&settings));
    }
    return settings;
}

/* This comes before the check of the keys, since a newer format may have new ones. */
static void check_format(tn_fields args) {
    uint32_t format = tn_count_field(args, "format", TN_LUA_RANGE(1, 1e6), 1);
    if (format > TN_RECIPE_FORMAT)
        tn_field_fail(args, "format", "is %u, and this Tenon reads up to %d; a newer one is needed",
                      format, TN_RECIPE_FORMAT);
}

void tn_read_declaration(lua_State *lua, int index, tn_recipe *recipe) {
    if (lua_istable(lua, index))
        check_format((tn_fields){lua, lua_absindex(lua, index), "tenon.recipe"});
    tn_fields args =
        tn_fields_of(lua, index, "tenon.recipe",
                     "format! name about parameters inputs options build! budgets falsifiers");
    recipe->name = tn_text_field(args, "name", recipe->name);
    recipe->about = tn_text_field(args, "about", "");
    read_list(args, "parameters", read_parameter, recipe);
    add_common_parameters(lua, recipe);
    read_list(args, "inputs", read_input, recipe);
    read_list(args, "falsifiers", read_falsifier, recipe);
    if (tn_push_field(args, "build") && !lua_isfunction(lua, -1))
        tn_field_fail(args, "build", "must be a function");
    if (tn_push_field(args, "options") && !lua_isfunction(lua, -1))
        tn_lua_options(lua, -1);
}
