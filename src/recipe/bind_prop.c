/* The prop that a recipe builds: turns shapes into the asset's parts, members and materials. */
#include "base/text.h"
#include "collider/declared.h"
#include "geometry/z_fighting.h"
#include "mesh/assemble.h"
#include "recipe/bindings.h"

enum {
    MAX_MATERIALS = 256,
    MAX_NAME_BYTES = 200
};

typedef struct prop {
    tn_asset *asset;
    uint64_t seed;
    TN_LIST(const tn_material *) materials; /* what each of the asset's was copied from */
} prop;

static const tn_material *remembered_material(lua_State *lua, int index) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "materials");
    lua_pushvalue(lua, index);
    if (lua_rawget(lua, -2) == LUA_TLIGHTUSERDATA)
        return lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    tn_sandbox_spend(tn_sandbox_of(lua), sizeof(tn_material));
    tn_material *material = tn_new(tn_lua_arena(lua), tn_material, 1);
    *material = tn_lua_material(lua, index);
    lua_pushvalue(lua, index);
    lua_pushlightuserdata(lua, material);
    lua_rawset(lua, -3);
    return material;
}

tn_style tn_lua_style(lua_State *lua, int index, const char *what) {
    static const tn_collider_wish kinds[] = {TN_WANTS_NONE, TN_WANTS_BOX, TN_WANTS_HULL,
                                             TN_WANTS_FIT};
    int top = lua_gettop(lua);
    if (lua_istable(lua, index) && tn_push_field((tn_fields){lua, index, what}, "name")) {
        tn_style style = {remembered_material(lua, index), TN_NONE};
        lua_settop(lua, top);
        return style;
    }
    tn_fields args = tn_fields_of(lua, index, what, "material collider");
    uint32_t choice = tn_choice_field(args, "collider", "none|box|hull|fit", TN_NONE);
    tn_style style = {tn_push_field(args, "material") ? remembered_material(lua, top + 1) : NULL,
                      choice == TN_NONE ? TN_NONE : kinds[choice]};
    lua_settop(lua, top);
    return style;
}

static uint32_t material_index(lua_State *lua, prop *self, const tn_material *material) {
    tn_asset *asset = self->asset;
    const char *name = material ? material->name : "plain";
    for (uint32_t i = 0; i < self->materials.count; i++) {
        if (self->materials.items[i] == material)
            return i;
        if (tn_equal(asset->materials.items[i].name, name))
            tn_lua_fail(
                lua, "two materials are named '%s'; make it once and share it, or name them apart",
                name);
    }
    if (self->materials.count == MAX_MATERIALS)
        tn_lua_fail(lua, "a prop may have at most %d materials", MAX_MATERIALS);
    tn_material plain = tn_material_defaults(name);
    plain.color = tn_v4(0.5F, 0.5F, 0.5F, 1);
    tn_push(asset->arena, &self->materials, material);
    tn_push(asset->arena, &asset->materials, material ? *material : plain);
    return self->materials.count - 1;
}

static void vary(tn_member *member, uint64_t seed) {
    tn_random random = {seed};
    member->seed = (uint32_t)tn_random_bits(&random);
    member->tone = (float)tn_random_between(&random, -1, 1);
}

static uint32_t add_member(prop *self, const tn_solid *solid, tn_style style) {
    tn_asset *asset = self->asset;
    tn_member member = solid->shape.member;
    uint32_t collider = solid->style.collider != TN_NONE ? solid->style.collider : style.collider;
    member.collider = collider == TN_NONE ? TN_WANTS_UNSAID : (tn_collider_wish)collider;
    vary(&member, tn_hash_pair(self->seed, asset->members.count));
    tn_push(asset->arena, &asset->members, member);
    return asset->members.count - 1;
}

static tn_mesh *part_mesh(lua_State *lua, prop *self, tn_solids solids, tn_style style) {
    tn_arena *arena = self->asset->arena;
    tn_placed_mesh *pieces = tn_new(arena, tn_placed_mesh, solids.count);
    for (uint32_t i = 0; i < solids.count; i++) {
        pieces[i] = (tn_placed_mesh){solids.items[i].shape.mesh, TN_IDENTITY};
        tn_lua_spend_on_corners(lua, pieces[i].mesh->corner_count / 2.0);
    }
    tn_mesh *mesh = tn_mesh_join(arena, pieces, solids.count);
    mesh->face_materials = tn_new(arena, uint32_t, mesh->face_count);
    mesh->face_members = tn_new(arena, uint32_t, mesh->face_count);
    for (uint32_t i = 0, face = 0; i < solids.count; i++) {
        const tn_solid *solid = &solids.items[i];
        uint32_t material = material_index(
            lua, self, solid->style.material ? solid->style.material : style.material);
        uint32_t member = add_member(self, solid, style);
        for (uint32_t end = face + solid->shape.mesh->face_count; face < end; face++) {
            mesh->face_materials[face] = material;
            mesh->face_members[face] = member;
        }
    }
    return mesh;
}

/* Reads (name, shape, style) from the arguments after the prop, and adds a part and its node. */
static uint32_t add_part(lua_State *lua, prop *self, const char *what) {
    if (lua_type(lua, 2) != LUA_TSTRING || lua_rawlen(lua, 2) == 0 ||
        lua_rawlen(lua, 2) > MAX_NAME_BYTES)
        tn_lua_fail(lua, "%s needs a name first, of 1 to %d bytes", what, MAX_NAME_BYTES);
    tn_solids solids = tn_lua_solids(lua, 3, what);
    tn_style style = lua_isnoneornil(lua, 4) ? TN_NO_STYLE : tn_lua_style(lua, 4, what);
    const char *name = tn_valid_utf8(self->asset->arena, lua_tostring(lua, 2));
    uint32_t part = tn_asset_add_mesh(self->asset, name, part_mesh(lua, self, solids, style));
    tn_lua_push_solids(lua, solids);
    return part;
}

static int add(lua_State *lua) {
    add_part(lua, luaL_checkudata(lua, 1, "prop"), "prop:add");
    return 1;
}

static tn_asset *asset_of(lua_State *lua) {
    return ((prop *)luaL_checkudata(lua, 1, "prop"))->asset;
}

/* With a key, the part's grain and tone do not depend on what was made before it. */
static int define(lua_State *lua) {
    prop *self = luaL_checkudata(lua, 1, "prop");
    tn_asset *asset = self->asset;
    const char *key = luaL_optstring(lua, 5, NULL);
    uint32_t first = asset->members.count, part = add_part(lua, self, "prop:define");
    asset->nodes.count--;
    for (uint32_t i = first; key && i < asset->members.count; i++)
        vary(&asset->members.items[i], tn_hash_pair(self->seed ^ tn_hash_text(key), i - first));
    tn_lua_push_object(lua, "part", &part, sizeof part);
    return 1;
}

/* With a pivot, the part hangs from a node of that name, which is what a game turns. */
static int place(lua_State *lua) {
    tn_asset *asset = asset_of(lua);
    uint32_t part = *(const uint32_t *)luaL_checkudata(lua, 2, "part");
    tn_fields args = tn_fields_of(lua, 3, "prop:place", "origin x y pivot");
    tn_node node = {asset->parts.items[part].name, TN_NONE, part,
                    .local = tn_lua_rigid_frame(args)};
    const char *pivot = tn_text_field(args, "pivot", NULL);
    tn_sandbox_spend(tn_sandbox_of(lua), 4.0 * sizeof node);
    if (pivot) {
        tn_push(asset->arena, &asset->nodes,
                (tn_node){pivot, TN_NONE, TN_NONE, .local = node.local, .moves = true});
        node.parent = asset->nodes.count - 1;
        node.local = TN_IDENTITY;
    }
    tn_push(asset->arena, &asset->nodes, node);
    return 0;
}

static int set_origin(lua_State *lua) {
    asset_of(lua)->origin = tn_lua_point(lua, 2, "prop:set_origin: the origin");
    return 0;
}

static int separate_flush_faces(lua_State *lua) {
    tn_asset *asset = asset_of(lua);
    double most_m = tn_lua_number(lua, 2, "prop:separate_flush_faces: the distance", TN_LUA_LENGTH);
    tn_separate_flush_faces(asset, most_m);
    return 0;
}

static int add_block_collider(lua_State *lua) {
    tn_asset *asset = asset_of(lua);
    tn_block block = tn_lua_block(lua, 2, "prop:add_block_collider");
    tn_sandbox_spend(tn_sandbox_of(lua), 512);
    tn_push(
        asset->arena, &asset->colliders,
        (tn_collider){TN_COLLIDER_BOX, asset->name, block.frame, block.half_size, .hull = NULL});
    return 0;
}

static int add_collider(lua_State *lua) {
    tn_asset *asset = asset_of(lua);
    tn_solids solids = tn_lua_solids(lua, 2, "prop:add_collider");
    bool hull = luaL_checkoption(lua, 3, "box", (const char *const[]){"box", "hull", NULL}) == 1;
    for (const tn_solid *at = solids.items; at < solids.items + solids.count; at++) {
        tn_sandbox_spend(tn_sandbox_of(lua), hull ? 2048 : 512);
        tn_collider shape =
            hull ? tn_hull_collider(asset->arena, asset->name, at->shape.mesh)
                 : tn_box_collider(asset->name, at->shape.mesh, at->shape.member.frame);
        if (shape.kind != TN_COLLIDER_NONE)
            tn_push(asset->arena, &asset->colliders, shape);
    }
    return 0;
}

void tn_lua_define_prop(lua_State *lua) {
    static const luaL_Reg methods[] = {{"add", add},
                                       {"define", define},
                                       {"place", place},
                                       {"set_origin", set_origin},
                                       {"separate_flush_faces", separate_flush_faces},
                                       {"add_collider", add_collider},
                                       {"add_block_collider", add_block_collider},
                                       {0}};
    tn_lua_define_type(lua, "part", (const luaL_Reg[]){{0}});
    tn_lua_define_type(lua, "prop", methods);
}

void tn_lua_push_prop(lua_State *lua, tn_asset *asset, uint64_t seed) {
    tn_lua_push_object(lua, "prop", &(prop){.asset = asset, .seed = seed}, sizeof(prop));
}
