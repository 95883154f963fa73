/* tenon.room, and the frames and blocks that place things. */
#include "recipe/bindings.h"

#define MAX_CELLS 1e5

tn_transform tn_lua_rigid_frame(tn_fields args) {
    tn_dvec3 z = tn_direction_field(args, "z", tn_d3(0, 0, 0));
    if (tn_length2(z) > 0) {
        tn_transform about = tn_frame(tn_point_field(args, "origin", tn_d3(0, 0, 0)), z,
                                      tn_direction_field(args, "x", tn_d3(1, 0, 0)));
        return (tn_transform){about.y, about.z, about.x, about.origin};
    }
    return tn_frame(tn_point_field(args, "origin", tn_d3(0, 0, 0)),
                    tn_direction_field(args, "x", tn_d3(1, 0, 0)),
                    tn_direction_field(args, "y", tn_d3(0, 1, 0)));
}

tn_block tn_lua_block(lua_State *lua, int index, const char *what) {
    tn_fields args = tn_fields_of(lua, index, what, "size! origin x y");
    tn_dvec3 size = tn_point_field(args, "size", tn_d3(0, 0, 0));
    if (fmin(size.x, fmin(size.y, size.z)) < TN_LUA_LEAST_M)
        tn_field_fail(args, "size", "must be above 0 on all three axes");
    return (tn_block){tn_lua_rigid_frame(args), tn_scale(size, 0.5)};
}

static int claim(lua_State *lua) {
    tn_room *room = luaL_checkudata(lua, 1, "room");
    uint32_t moved = lua_isnoneornil(lua, 3)
                         ? TN_NONE
                         : (uint32_t)tn_lua_number(lua, 3, "room:claim: the claim to move",
                                                   TN_LUA_RANGE(1, room->blocks.count)) -
                               1;
    tn_block block = tn_lua_block(lua, 2, "room:claim");
    double cells = tn_room_cells(room, &block);
    if (cells > MAX_CELLS)
        tn_lua_fail(lua, "room:claim: the block is too large for cells of %g m", room->cell_m);
    tn_sandbox_spend(tn_sandbox_of(lua), 2.0 * sizeof block + 48 * cells);
    uint32_t blocker = tn_room_blocker(room, &block, moved);
    lua_pushboolean(lua, blocker == TN_NONE);
    lua_pushinteger(lua, 1 + (blocker == TN_NONE ? tn_room_claim(room, &block, moved) : blocker));
    return 2;
}

static int new_room(lua_State *lua) {
    double cell_m = tn_lua_number(lua, 1, "tenon.room: the cell's size", TN_LUA_LENGTH);
    tn_sandbox_spend(tn_sandbox_of(lua), 1024);
    tn_room room = tn_room_new(tn_lua_arena(lua), cell_m);
    tn_lua_push_object(lua, "room", &room, sizeof room);
    return 1;
}

void tn_lua_open_rooms(lua_State *lua) {
    tn_lua_define_type(lua, "room", (const luaL_Reg[]){{"claim", claim}, {0}});
    lua_pushcfunction(lua, new_room);
    lua_setfield(lua, -2, "room");
}
