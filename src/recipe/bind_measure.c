/* Runs a measure that is written in Lua, over a read-only view of the finished shells. */
#include "audit/board.h"
#include "base/guard.h"
#include "recipe/bindings.h"

typedef struct run {
    tn_sandbox *sandbox;
    tn_tally *tally;
} run;

/* Shells and `report` know the run that made them, since a recipe could keep them for later. */
typedef struct shell_view {
    lua_Integer run;
    uint32_t index;
} shell_view;

static tn_tally *tally_of(lua_State *lua, lua_Integer run_number) {
    const struct tn_measuring *state = &tn_sandbox_of(lua)->measuring;
    if (!state->tally || run_number != state->runs)
        tn_lua_fail(lua, "this is from a measure that has ended");
    return state->tally;
}

static const shell_view *view_of(lua_State *lua) {
    return luaL_checkudata(lua, 1, "shell");
}

static const tn_shell *shell_of(lua_State *lua) {
    return &tally_of(lua, view_of(lua)->run)->anatomy->shells[view_of(lua)->index];
}

static const tn_shell_label *label_of(lua_State *lua) {
    return &tally_of(lua, view_of(lua)->run)->anatomy->labels[view_of(lua)->index];
}

static int part(lua_State *lua) {
    lua_pushstring(lua, label_of(lua)->part);
    return 1;
}

static int material(lua_State *lua) {
    lua_pushstring(lua, label_of(lua)->material);
    return 1;
}

static int bounds(lua_State *lua) {
    tn_lua_push_vec(lua, shell_of(lua)->bounds.low);
    tn_lua_push_vec(lua, shell_of(lua)->bounds.high);
    return 2;
}

static int center(lua_State *lua) {
    tn_lua_push_vec(lua, tn_shell_mass(shell_of(lua)).center);
    return 1;
}

static int volume(lua_State *lua) {
    lua_pushnumber(lua, tn_shell_mass(shell_of(lua)).volume);
    return 1;
}

static int area(lua_State *lua) {
    lua_pushnumber(lua, tn_surface_area(shell_of(lua)->surface));
    return 1;
}

static int vertices(lua_State *lua) {
    const tn_shell *shell = shell_of(lua);
    lua_newtable(lua);
    for (uint32_t v = 0; v < shell->surface->vertex_count; v++) {
        tn_lua_push_vec(lua, tn_shell_vertex(shell, v));
        lua_rawseti(lua, -2, (lua_Integer)v + 1);
    }
    return 1;
}

static int triangles(lua_State *lua) {
    const tn_surface *surface = shell_of(lua)->surface;
    lua_newtable(lua);
    for (uint32_t t = 0; t < surface->triangle_count; t++) {
        lua_createtable(lua, 3, 0);
        for (uint32_t k = 0; k < 3; k++) {
            lua_pushinteger(lua, (lua_Integer)surface->triangles[3 * (size_t)t + k] + 1);
            lua_rawseti(lua, -2, k + 1);
        }
        lua_rawseti(lua, -2, (lua_Integer)t + 1);
    }
    return 1;
}

static int top(lua_State *lua) {
    uint32_t index = view_of(lua)->index;
    tn_tops tops = tn_find_tops(tally_of(lua, view_of(lua)->run), (tn_indices){&index, 1, 1});
    if (tops.count == 0)
        return 0;
    tn_lua_push_vec(lua, tops.items[0].center);
    tn_lua_push_vec(lua, tops.items[0].normal);
    return 2;
}

void tn_lua_define_shell(lua_State *lua) {
    static const luaL_Reg methods[] = {{"part", part},         {"material", material},
                                       {"bounds", bounds},     {"center", center},
                                       {"volume", volume},     {"area", area},
                                       {"vertices", vertices}, {"triangles", triangles},
                                       {"top", top},           {0}};
    tn_lua_define_type(lua, "shell", methods);
}

static void push_shells(lua_State *lua, tn_indices picked) {
    lua_newtable(lua);
    for (uint32_t i = 0; i < picked.count; i++) {
        shell_view view = {tn_sandbox_of(lua)->measuring.runs, picked.items[i]};
        tn_lua_push_object(lua, "shell", &view, sizeof view);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

static tn_place place_of(tn_fields args) {
    bool located = tn_push_field(args, "at");
    tn_dvec3 at = tn_point_field(args, "at", tn_d3(0, 0, 0));
    if (!tn_push_field(args, "shell"))
        return (tn_place){.located = located, .position = at};
    const shell_view *view = luaL_testudata(args.lua, -1, "shell");
    if (!view)
        tn_field_fail(args, "shell", "must be one of those that the measure was given");
    const tn_anatomy *anatomy = tally_of(args.lua, view->run)->anatomy;
    return located ? tn_place_on(anatomy, view->index, at) : tn_place_of(anatomy, view->index);
}

static int report(lua_State *lua) {
    tn_tally *tally = tally_of(lua, lua_tointeger(lua, lua_upvalueindex(1)));
    tn_fields args = tn_fields_of(lua, 1, "report", "value shell at message");
    bool has_value = tn_push_field(args, "value");
    double value = has_value ? luaL_checknumber(lua, -1) : 0;
    const char *message = tn_push_field(args, "message") ? luaL_checkstring(lua, -1) : NULL;
    if (!has_value && !message)
        tn_lua_fail(lua, "report needs a 'value', a 'message' or both");
    tn_place place = place_of(args);
    if (has_value && !tn_breaks(tally, value))
        return 0;
    if (message)
        tn_find(tally, place, "%.500s", message);
    else
        tn_find(tally, place, "measures %g", value);
    return 0;
}

static int call(lua_State *lua) {
    const tn_tally *tally = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, tally->check->script.number);
    push_shells(lua, tally->of);
    lua_pushinteger(lua, tn_sandbox_of(lua)->measuring.runs);
    lua_pushcclosure(lua, report, 1);
    push_shells(lua, tally->check->host.given ? tally->hosts : (tn_indices){0});
    lua_call(lua, 3, 0);
    return 0;
}

static bool call_guarded(void *data, tn_error *error) {
    const run *job = data;
    return tn_sandbox_call(job->sandbox, call, job->tally, error);
}

/* Budgets are measured on several threads, and a Lua state serves one at a time. Once a limit has
 * stopped it, it serves none. */
static void run_measure(tn_tally *tally) {
    tn_sandbox *sandbox = tally->check->script.data;
    struct tn_measuring *state = &sandbox->measuring;
    tn_lock_take(&state->lock);
    state->tally = tally;
    state->runs++;
    bool failed = state->failed =
        state->failed || !tn_guard(call_guarded, &(run){sandbox, tally}, &state->error);
    state->tally = NULL;
    tn_lock_give(&state->lock);
    if (failed)
        tn_abandon(state->error.kind, "%s", state->error.message);
}

void tn_read_script(tn_fields args, tn_check *check) {
    lua_State *lua = args.lua;
    if (lua_rawlen(lua, args.index) != 1 || lua_rawgeti(lua, args.index, 1) != LUA_TFUNCTION)
        tn_lua_fail(lua, "%s needs one function(shells, report, others)", args.what);
    check->script.number = luaL_ref(lua, LUA_REGISTRYINDEX);
    check->script.run = run_measure;
    check->script.data = tn_sandbox_of(lua);
    tn_measure_info info = tn_measures[check->measure];
    info.unit = tn_text_field(args, "unit", "");
    tn_sandbox_spend(tn_sandbox_of(lua), sizeof info);
    check->info = tn_copy(tn_lua_arena(lua), &info, 1);
}
