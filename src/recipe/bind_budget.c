/* tenon.measure and tenon.budget, which turn tables into plain data for the audit. */
#include "asset/asset.h"
#include "base/text.h"
#include "budget/standard.h"
#include "recipe/bindings.h"
#include "spatial/ground.h"

enum {
    MAX_BUDGETS = 256,
    MAX_CHECKS = 64
};

static tn_selector selector_field(tn_fields args, const char *key, tn_selector fallback) {
    static const char *const sizes[] = {"width", "depth", "height"}, *const axes[] = {"x", "y",
                                                                                      "z"};
    if (!tn_push_field(args, key))
        return fallback;
    const char *what = lua_pushfstring(args.lua, "%s: '%s'", args.what, key);
    tn_fields table =
        tn_fields_of(args.lua, -2, what, "part material width depth height x y z count");
    tn_selector selector = {.given = true,
                            .part = tn_text_field(table, "part", NULL),
                            .material = tn_text_field(table, "material", NULL),
                            .count = tn_range_field(table, "count", (tn_range){1, INFINITY})};
    for (int axis = 0; axis < 3; axis++) {
        selector.size[axis] = tn_range_field(table, sizes[axis], TN_ANY_VALUE);
        selector.center[axis] = tn_range_field(table, axes[axis], TN_ANY_VALUE);
    }
    lua_pop(args.lua, 2);
    return selector;
}

static void read_site(tn_fields args, tn_check *check) {
    lua_State *lua = args.lua;
    if (tn_push_field(args, "ground")) {
        const tn_ground *ground = luaL_testudata(lua, -1, "ground");
        if (!ground)
            tn_field_fail(args, "ground", "must come from input:ground");
        tn_sandbox_spend(tn_sandbox_of(lua), sizeof *ground);
        check->ground = tn_copy(tn_lua_arena(lua), ground, 1);
    }
    if (tn_push_field(args, "points")) {
        tn_points points = tn_lua_points(lua, -1, "'points'");
        check->points = points.items;
        check->point_count = points.count;
    }
}

static void default_to_no_keys(lua_State *lua) {
    if (lua_isnoneornil(lua, 1)) {
        lua_settop(lua, 0);
        lua_newtable(lua);
    }
}

static int measure(lua_State *lua) {
    tn_check check = {.measure = (tn_measure)lua_tointeger(lua, lua_upvalueindex(1))};
    const tn_measure_info *info = &tn_measures[check.measure];
    default_to_no_keys(lua);
    const char *what = lua_pushfstring(lua, "measure.%s", info->name);
    tn_fields args = tn_fields_of(lua, 1, what, lua_pushfstring(lua, "target %s", info->keys));
    check.of = selector_field(args, "of", check.of);
    static const char *const host_keys[] = {"into", "on", "over", "with", "through", "from"};
    for (size_t i = 0; i < TN_COUNT(host_keys); i++)
        check.host = selector_field(args, host_keys[i], check.host);
    read_site(args, &check);
    check.target = tn_number_field(args, "target", TN_LUA_ANY, 0);
    check.within = tn_number_field(args, "within", TN_LUA_RANGE(0, TN_LUA_MOST_M), 0);
    check.at = tn_number_field(args, "at", TN_LUA_ANY, 0);
    check.span = tn_number_field(args, "span", TN_LUA_LENGTH, 0);
    check.degrees = tn_number_field(args, "degrees", TN_LUA_RANGE(0, 90), 0);
    check.turn = tn_range_field(args, "turn", check.turn);
    if (check.turn.low < -360 || check.turn.high > 360)
        tn_field_fail(args, "turn", "must be {from, to}, in degrees from -360 to 360");
    check.axis = (int)tn_choice_field(args, "axis", "x|y|z", 0);
    check.level = tn_count_field(args, "level", TN_LUA_RANGE(1, TN_MAX_LODS), 0);
    check.ends = tn_switch_field(args, "ends", false);
    check.whole = tn_switch_field(args, "whole", false);
    if (check.measure == TN_MEASURE_custom)
        tn_read_script(args, &check);
    tn_lua_push_object(lua, "measure", &check, sizeof check);
    return 1;
}

static void add_checks(tn_fields args, tn_budget *budget) {
    lua_State *lua = args.lua;
    lua_Unsigned count = lua_rawlen(lua, args.index);
    if (count == 0 || count > MAX_CHECKS)
        tn_lua_fail(lua, "budget '%s' needs from 1 to %d measures, such as measure.triangles()",
                    budget->name, MAX_CHECKS);
    for (int item = 1; item <= (int)count; item++) {
        lua_rawgeti(lua, args.index, item);
        const tn_check *check = luaL_testudata(lua, -1, "measure");
        if (!check)
            tn_lua_fail(lua, "budget '%s': item %d is a %s, not the result of calling a measure",
                        budget->name, item, luaL_typename(lua, -1));
        tn_sandbox_spend(tn_sandbox_of(lua), 4.0 * sizeof *check);
        tn_push(tn_lua_arena(lua), &budget->checks, *check);
        const tn_measure_info *first = tn_budget_measure(budget), *info = tn_check_measure(check);
        if (info->group != first->group || !tn_equal(info->unit, first->unit))
            tn_lua_fail(
                lua, "budget '%s': %s and %s differ in group or unit, so they cannot share a limit",
                budget->name, first->name, info->name);
        lua_pop(lua, 1);
    }
}

static int exit_field(tn_fields args, int fallback) {
    return (int)tn_count_field(
        args, "exit", TN_LUA_RANGE(TN_FIRST_BUDGET_EXIT, TN_LAST_BUDGET_EXIT), (uint32_t)fallback);
}

static int make_budget(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "budget", "name! exit min max warn ...");
    tn_budget budget = {.name = tn_text_field(args, "name", ""),
                        .exit = exit_field(args, TN_FIRST_BUDGET_EXIT),
                        .limit = {tn_number_field(args, "min", TN_ANY_VALUE, -INFINITY),
                                  tn_number_field(args, "max", TN_ANY_VALUE, INFINITY)},
                        .warns = tn_switch_field(args, "warn", false)};
    if (!*budget.name || strpbrk(budget.name, ", "))
        tn_field_fail(args, "name", "must be one word with no comma, so that --only can name it");
    if (isinf(budget.limit.low) && isinf(budget.limit.high))
        tn_lua_fail(lua, "budget '%s' needs a min or a max, or it could never fail", budget.name);
    if (budget.limit.low > budget.limit.high)
        tn_field_fail(args, "min", "is above 'max'");
    add_checks(args, &budget);
    tn_lua_push_object(lua, "budget", &budget, sizeof budget);
    return 1;
}

static bool has_budget(tn_budgets budgets, const char *name) {
    for (uint32_t i = 0; i < budgets.count; i++)
        if (tn_equal(budgets.items[i].name, name))
            return true;
    return false;
}

/* Adds the standard budget that the value on top names, or else the group of them. */
static void pick_standard(lua_State *lua, tn_budgets all, tn_budgets *picked) {
    tn_arena *arena = tn_lua_arena(lua);
    const char *name = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : luaL_typename(lua, -1);
    bool is_group = !has_budget(all, name);
    tn_strings known = {0};
    tn_sandbox_spend(tn_sandbox_of(lua), 2048);
    for (const tn_budget *budget = all.items; budget < all.items + all.count; budget++) {
        const char *group = tn_group_names[tn_budget_measure(budget)->group];
        tn_push(arena, &known, budget->name);
        tn_push(arena, &known, group);
        if (tn_equal(name, is_group ? group : budget->name) && !has_budget(*picked, budget->name))
            tn_push(arena, picked, *budget);
    }
    if (tn_strings_find(known, name) == TN_NONE)
        tn_lua_fail(lua, "standard_budgets: unknown budget or group '%.200s'%s", name,
                    tn_suggestion(arena, name, known));
}

static int standard_budgets(lua_State *lua) {
    default_to_no_keys(lua);
    tn_fields args = tn_fields_of(lua, 1, "standard_budgets", "exit strict ...");
    tn_sandbox_spend(tn_sandbox_of(lua), 16.0 * sizeof(tn_check) * tn_standard_count);
    tn_budgets all = tn_standard_budgets(tn_lua_arena(lua), NULL, true);
    tn_budgets picked = lua_rawlen(lua, 1) ? (tn_budgets){0} : all;
    for (lua_Integer item = 1; item <= (lua_Integer)lua_rawlen(lua, 1); item++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 1, item);
        pick_standard(lua, all, &picked);
    }
    for (tn_budget *budget = picked.items; budget < picked.items + picked.count; budget++) {
        budget->exit = exit_field(args, budget->exit);
        budget->warns &= !tn_switch_field(args, "strict", false);
    }
    tn_lua_push_object(lua, "standard budgets", &picked, sizeof picked);
    return 1;
}

/* Leaves out the standard ones. */
static tn_budgets own_budgets(lua_State *lua, int index) {
    tn_budgets own = {0};
    for (int item = 1; item <= (int)lua_rawlen(lua, index); item++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, index, item);
        const tn_budget *budget = luaL_testudata(lua, -1, "budget");
        if (!budget && !luaL_testudata(lua, -1, "standard budgets"))
            tn_lua_fail(lua, "budget %d is %s; make each with tenon.budget", item,
                        luaL_typename(lua, -1));
        if (budget && has_budget(own, budget->name))
            tn_lua_fail(lua, "two budgets are named '%s'", budget->name);
        if (budget)
            tn_push(tn_lua_arena(lua), &own, *budget);
    }
    return own;
}

/* Whether the table on top has items or is empty. One with names alone is a forgotten call. */
static bool is_list(lua_State *lua) {
    lua_pushnil(lua);
    if (!lua_next(lua, -2))
        return true;
    lua_pop(lua, 2);
    return lua_rawlen(lua, -1) > 0;
}

/* Appends the items of the list on top to the one at `flat`, with each inner list in its place. */
static void flatten(lua_State *lua, int flat, bool outermost) {
    for (int item = 1; item <= MAX_BUDGETS + 1 && item <= (int)lua_rawlen(lua, -1); item++) {
        if (lua_rawgeti(lua, -1, item) == LUA_TTABLE && outermost && is_list(lua)) {
            flatten(lua, flat, false);
            lua_pop(lua, 1);
        } else if (lua_isnil(lua, -1)) {
            tn_lua_fail(lua, "budget %d is nil; make each with tenon.budget", item);
        } else {
            lua_rawseti(lua, flat, (lua_Integer)lua_rawlen(lua, flat) + 1);
        }
    }
}

tn_budgets tn_lua_budgets(lua_State *lua, int list) {
    lua_newtable(lua);
    int index = lua_gettop(lua);
    lua_pushvalue(lua, list);
    if (lua_istable(lua, list))
        flatten(lua, index, true);
    if (!lua_istable(lua, list) || lua_rawlen(lua, index) > MAX_BUDGETS)
        tn_lua_fail(lua, "'budgets' must give a list of at most %d budgets", MAX_BUDGETS);
    tn_budgets own = own_budgets(lua, index), budgets = {0};
    for (int item = 1; item <= (int)lua_rawlen(lua, index); item++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, index, item);
        const tn_budgets *standard = luaL_testudata(lua, -1, "standard budgets");
        if (!standard)
            tn_push(tn_lua_arena(lua), &budgets, *(const tn_budget *)lua_touserdata(lua, -1));
        for (uint32_t i = 0; standard && i < standard->count; i++)
            if (!has_budget(own, standard->items[i].name) &&
                !has_budget(budgets, standard->items[i].name))
                tn_push(tn_lua_arena(lua), &budgets, standard->items[i]);
    }
    return budgets;
}

void tn_lua_open_budgets(lua_State *lua) {
    tn_lua_define_type(lua, "measure", (const luaL_Reg[]){{0}});
    tn_lua_define_type(lua, "budget", (const luaL_Reg[]){{0}});
    lua_pushcfunction(lua, make_budget);
    lua_setfield(lua, -2, "budget");
    tn_lua_define_type(lua, "standard budgets", (const luaL_Reg[]){{0}});
    lua_pushcfunction(lua, standard_budgets);
    lua_setfield(lua, -2, "standard_budgets");
    lua_newtable(lua);
    for (int i = 0; i < TN_MEASURE_COUNT; i++) {
        lua_pushinteger(lua, i);
        lua_pushcclosure(lua, measure, 1);
        lua_setfield(lua, -2, tn_measures[i].name);
    }
    tn_lua_make_strict(lua, "measure");
    lua_setfield(lua, -2, "measure");
}
