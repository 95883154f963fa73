/* The prop that a recipe builds: turns shapes into the asset's parts, members and materials. */
#include "asset/own_looks.h"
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
    tn_indices textures;                    /* likewise, as numbers in the sandbox */
    TN_LIST(bool) from_model;               /* for each material */
} prop;

/* What Lua calls a prop: the whole, or one of its pivots. */
typedef struct carrier {
    prop *whole;
    uint32_t node;          /* TN_NONE for the whole */
    tn_transform from_prop; /* to the node's frame */
} carrier;

static const carrier *carrier_of(lua_State *lua) {
    return luaL_checkudata(lua, 1, "prop");
}

/* `node` is given in the prop's frame, and hangs from the carrier. Returns its index. */
static uint32_t hang(lua_State *lua, const carrier *from, tn_node node) {
    tn_asset *asset = from->whole->asset;
    tn_sandbox_spend(tn_sandbox_of(lua), 4.0 * sizeof node);
    node.parent = from->node;
    node.local = from->node == TN_NONE ? node.local : tn_compose(&from->from_prop, &node.local);
    tn_push(asset->arena, &asset->nodes, node);
    return asset->nodes.count - 1;
}

static const char *name_of(lua_State *lua, const char *what) {
    if (lua_type(lua, 2) != LUA_TSTRING || lua_rawlen(lua, 2) == 0 ||
        lua_rawlen(lua, 2) > MAX_NAME_BYTES)
        tn_lua_fail(lua, "%s needs a name first, of 1 to %d bytes", what, MAX_NAME_BYTES);
    return tn_valid_utf8(carrier_of(lua)->whole->asset->arena, lua_tostring(lua, 2));
}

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

uint32_t tn_lua_material_number(lua_State *lua, const tn_material *material) {
    tn_sandbox *sandbox = tn_sandbox_of(lua);
    for (uint32_t i = 0; i < sandbox->materials.count; i++)
        if (sandbox->materials.items[i] == material)
            return i;
    tn_push(sandbox->arena, &sandbox->materials, material);
    return sandbox->materials.count - 1;
}

static uint32_t texture_index(lua_State *lua, prop *self, uint32_t number) {
    tn_asset *asset = self->asset;
    for (uint32_t i = 0; i < self->textures.count; i++)
        if (self->textures.items[i] == number)
            return i;
    tn_push(asset->arena, &self->textures, number);
    tn_push(asset->arena, &asset->textures, *tn_sandbox_of(lua)->textures.items[number]);
    return self->textures.count - 1;
}

static uint32_t material_named(const tn_asset *asset, const char *name) {
    for (uint32_t i = 0; i < asset->materials.count; i++)
        if (tn_equal(asset->materials.items[i].name, name))
            return i;
    return TN_NONE;
}

/* A recipe cannot choose the names that its models bring, so those give way. */
static void settle_name(lua_State *lua, prop *self, tn_material *material, bool from_model) {
    tn_asset *asset = self->asset;
    const char *name = material->name, *unique = name;
    uint32_t namesake = material_named(asset, name);
    if (namesake == TN_NONE)
        return;
    if (!from_model && !self->from_model.items[namesake])
        tn_lua_fail(lua,
                    "two materials are named '%s'; make it once and share it, or name them apart",
                    name);
    for (uint32_t number = 2; material_named(asset, unique) != TN_NONE; number++)
        unique = tn_format(asset->arena, "%s_%u", name, number);
    (from_model ? material : &asset->materials.items[namesake])->name = unique;
}

static uint32_t material_index(lua_State *lua, prop *self, const tn_material *material,
                               bool from_model) {
    tn_asset *asset = self->asset;
    for (uint32_t i = 0; i < self->materials.count; i++)
        if (self->materials.items[i] == material)
            return i;
    tn_material own = material ? *material : tn_material_defaults("plain");
    own.color = material ? own.color : tn_v4(0.5F, 0.5F, 0.5F, 1);
    settle_name(lua, self, &own, from_model);
    if (self->materials.count == MAX_MATERIALS)
        tn_lua_fail(lua, "a prop may have at most %d materials", MAX_MATERIALS);
    for (tn_texture_use *use = own.slots; use < own.slots + TN_SLOT_COUNT; use++)
        if (use->texture != TN_NONE)
            use->texture = texture_index(lua, self, use->texture);
    tn_push(asset->arena, &self->materials, material);
    tn_push(asset->arena, &self->from_model, from_model);
    tn_push(asset->arena, &asset->materials, own);
    return self->materials.count - 1;
}

static void vary(tn_member *member, uint64_t seed) {
    tn_random random = {seed};
    member->seed = (uint32_t)tn_random_bits(&random);
    member->tone = (float)tn_random_between(&random, -1, 1);
}

/* A solid's details follow its member, and vary as it does. */
static uint32_t add_members(prop *self, const tn_solid *solid, tn_style style, uint64_t seed) {
    tn_asset *asset = self->asset;
    uint32_t collider = solid->style.collider != TN_NONE ? solid->style.collider : style.collider;
    tn_member member = solid->shape.member;
    member.collider = collider == TN_NONE ? TN_WANTS_UNSAID : (tn_collider_wish)collider;
    vary(&member, seed);
    tn_push(asset->arena, &asset->members, member);
    for (uint32_t i = 0; i < solid->shape.detail_count; i++) {
        const tn_member *detail = &solid->shape.details[i];
        member.make_high = detail->make_high;
        member.shape = detail->shape;
        member.high_frame = detail->high_frame;
        member.continues = true;
        tn_push(asset->arena, &asset->members, member);
    }
    return asset->members.count - 1 - solid->shape.detail_count;
}

/* With a key, the part's grain and tone do not depend on what was made before it. */
static tn_mesh *part_mesh(lua_State *lua, prop *self, tn_solids solids, tn_style style,
                          const char *key) {
    tn_arena *arena = self->asset->arena;
    const tn_sandbox *sandbox = tn_sandbox_of(lua);
    tn_placed_mesh *pieces = tn_new(arena, tn_placed_mesh, solids.count);
    for (uint32_t i = 0; i < solids.count; i++) {
        tn_solid solid = solids.items[i];
        tn_lua_spend_on_corners(lua, solid.shape.mesh->corner_count / 2.0);
        solid.shape = tn_shape_finished(arena, &solid.shape);
        uint32_t member = add_members(self, &solid, style,
                                      key ? tn_hash_pair(self->seed ^ tn_hash_text(key), i)
                                          : tn_hash_pair(self->seed, self->asset->members.count));
        const tn_material *usual = solid.style.material ? solid.style.material : style.material;
        const tn_mesh *own = solid.shape.mesh;
        bool from_model = tn_has_own_looks(own);
        if (from_model != tn_has_own_looks(solids.items[0].shape.mesh))
            tn_lua_fail(lua,
                        "a model that keeps its materials cannot share a part with other shapes");
        tn_mesh *mesh = tn_copy(arena, own, 1);
        mesh->face_materials = tn_new(arena, uint32_t, mesh->face_count);
        mesh->face_members = tn_new(arena, uint32_t, mesh->face_count);
        for (uint32_t face = 0; face < mesh->face_count; face++) {
            uint32_t number = tn_face_value(own->face_materials, face);
            uint32_t detail = tn_face_value(own->face_members, face);
            mesh->face_materials[face] = material_index(
                lua, self, number == TN_NONE ? usual : sandbox->materials.items[number],
                from_model);
            mesh->face_members[face] = detail == TN_NONE ? member : member + 1 + detail;
        }
        pieces[i] = (tn_placed_mesh){mesh, TN_IDENTITY};
    }
    return tn_mesh_join(arena, pieces, solids.count);
}

/* Reads (name, shape, style) from the arguments after the prop, and adds a part. */
static uint32_t add_part(lua_State *lua, const char *what, const char *key) {
    prop *self = carrier_of(lua)->whole;
    const char *name = name_of(lua, what);
    tn_solids solids = tn_lua_solids(lua, 3, what);
    tn_style style = lua_isnoneornil(lua, 4) ? TN_NO_STYLE : tn_lua_style(lua, 4, what);
    uint32_t part = tn_asset_add_mesh(self->asset, name, part_mesh(lua, self, solids, style, key));
    self->asset->nodes.count--;
    tn_lua_push_solids(lua, solids);
    return part;
}

static tn_asset *asset_of(lua_State *lua) {
    return carrier_of(lua)->whole->asset;
}

static int add(lua_State *lua) {
    uint32_t part = add_part(lua, "prop:add", NULL);
    hang(lua, carrier_of(lua),
         (tn_node){asset_of(lua)->parts.items[part].name, .part = part, .local = TN_IDENTITY});
    return 1;
}

static int define(lua_State *lua) {
    uint32_t part = add_part(lua, "prop:define", luaL_optstring(lua, 5, NULL));
    tn_lua_push_object(lua, "part", &part, sizeof part);
    return 1;
}

/* With a pivot, the part hangs from a node of that name, which is what a game turns. */
static int place(lua_State *lua) {
    carrier from = *carrier_of(lua);
    uint32_t part = *(const uint32_t *)luaL_checkudata(lua, 2, "part");
    tn_fields args = tn_fields_of(lua, 3, "prop:place", "origin x y z pivot");
    tn_node node = {asset_of(lua)->parts.items[part].name, .part = part,
                    .local = tn_lua_rigid_frame(args)};
    const char *pivot = tn_text_field(args, "pivot", NULL);
    if (pivot) {
        from.node =
            hang(lua, &from, (tn_node){pivot, .part = TN_NONE, .local = node.local, .moves = true});
        from.from_prop = node.local = TN_IDENTITY;
    }
    hang(lua, &from, node);
    return 0;
}

static int pivot(lua_State *lua) {
    const char *name = name_of(lua, "prop:pivot");
    tn_fields args = tn_fields_of(lua, 3, "prop:pivot", "at! axis");
    tn_dvec3 axis = tn_direction_field(args, "axis", tn_d3(0, 0, 1));
    tn_transform about = tn_frame(tn_point_field(args, "at", tn_d3(0, 0, 0)), axis,
                                  tn_d3(fabs(axis.x) < 0.9, fabs(axis.x) >= 0.9, 0));
    tn_node node = {name, .part = TN_NONE, .local = {about.y, about.z, about.x, about.origin},
                    .moves = true};
    carrier moving = {carrier_of(lua)->whole, hang(lua, carrier_of(lua), node),
                      tn_inverse(&node.local)};
    tn_lua_push_object(lua, "prop", &moving, sizeof moving);
    return 1;
}

static int socket(lua_State *lua) {
    const char *name = name_of(lua, "prop:socket");
    tn_transform pose = tn_lua_rigid_frame(tn_fields_of(lua, 3, "prop:socket", "origin x y z"));
    hang(lua, carrier_of(lua), (tn_node){name, .part = TN_NONE, .local = pose, .pinned = true});
    return 0;
}

static int light(lua_State *lua) {
    tn_node node = {name_of(lua, "prop:light"), .part = TN_NONE, .pinned = true};
    tn_fields args = tn_fields_of(lua, 3, "prop:light", "at! color intensity range toward cone");
    bool spot = tn_push_field(args, "toward");
    if (!spot && tn_push_field(args, "cone"))
        tn_field_fail(args, "cone", "is for a spot light, which needs 'toward'");
    tn_dvec3 way = tn_direction_field(args, "toward", tn_d3(0, 1, 0));
    tn_transform along = tn_frame(tn_point_field(args, "at", tn_d3(0, 0, 0)), way,
                                  tn_d3(0, fabs(way.z) >= 0.9, fabs(way.z) < 0.9));
    node.local = (tn_transform){along.z, along.x, along.y, along.origin};
    node.light.kind = spot ? TN_LIGHT_SPOT : TN_LIGHT_POINT;
    node.light.color = tn_min(tn_color_field(args, "color", 1), tn_v3(1, 1, 1));
    node.light.candelas = (float)tn_number_field(args, "intensity", TN_LUA_RANGE(0, 1e9), 10);
    node.light.range_m = (float)tn_number_field(args, "range", TN_LUA_LENGTH, 0);
    node.light.cone_radians =
        (float)(tn_number_field(args, "cone", TN_LUA_RANGE(1, 89), 45) * TN_DEGREE);
    hang(lua, carrier_of(lua), node);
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

/* A shape that is added to a pivot turns with it. */
static void keep_collider(lua_State *lua, tn_collider shape) {
    tn_asset *asset = asset_of(lua);
    uint32_t node = carrier_of(lua)->node;
    shape.carrier = node == TN_NONE ? 0 : node + 1;
    tn_push(asset->arena, &asset->colliders, shape);
}

static int add_block_collider(lua_State *lua) {
    tn_asset *asset = asset_of(lua);
    tn_block block = tn_lua_block(lua, 2, "prop:add_block_collider");
    tn_sandbox_spend(tn_sandbox_of(lua), 512);
    keep_collider(lua, (tn_collider){TN_COLLIDER_BOX, .name = asset->name, block.frame,
                                     block.half_size, .hull = NULL});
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
            keep_collider(lua, shape);
    }
    return 0;
}

void tn_lua_define_prop(lua_State *lua) {
    static const luaL_Reg methods[] = {{"add", add},
                                       {"define", define},
                                       {"place", place},
                                       {"pivot", pivot},
                                       {"socket", socket},
                                       {"light", light},
                                       {"set_origin", set_origin},
                                       {"separate_flush_faces", separate_flush_faces},
                                       {"add_collider", add_collider},
                                       {"add_block_collider", add_block_collider},
                                       {0}};
    tn_lua_define_type(lua, "part", (const luaL_Reg[]){{0}});
    tn_lua_define_type(lua, "prop", methods);
}

void tn_lua_push_prop(lua_State *lua, tn_asset *asset, uint64_t seed) {
    prop whole = {.asset = asset, .seed = seed};
    carrier root = {tn_copy(asset->arena, &whole, 1), TN_NONE, TN_IDENTITY};
    tn_lua_push_object(lua, "prop", &root, sizeof root);
}
