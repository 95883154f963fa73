/* shape:scatter. */
#include "geometry/scatter.h"
#include "mesh/assemble.h"
#include "mesh/attribute.h"
#include "recipe/bind_pattern.h"
#include "recipe/bindings.h"

enum {
    MAX_POINTS = 100000,
    TRIES_PER_POINT = 200
};

typedef struct scattering {
    tn_fields args;
    tn_evaluator *mask; /* NULL unless it is a pattern */
    float ground_z;
    tn_scatter scatter;
    tn_spacing spacing;
} scattering;

static tn_mesh *whole_mesh(tn_arena *arena, lua_State *lua, tn_solids solids) {
    tn_placed_mesh *pieces = tn_new(arena, tn_placed_mesh, solids.count);
    for (uint32_t i = 0; i < solids.count; i++) {
        tn_mesh bare = tn_bare_mesh(solids.items[i].shape.mesh);
        tn_lua_spend_on_corners(lua, bare.corner_count);
        pieces[i] = (tn_placed_mesh){tn_copy(arena, &bare, 1), TN_IDENTITY};
    }
    return tn_mesh_join(arena, pieces, solids.count);
}

/* The chance that the batch's candidate `i` is kept. */
static double chance_of(const scattering *job, const tn_transform *frame, uint32_t i) {
    lua_State *lua = job->args.lua;
    if (job->mask)
        return job->mask->outputs[TN_OUT_BUMP][i];
    if (!tn_push_field(job->args, "mask"))
        return 1;
    tn_lua_push_vec(lua, frame->origin);
    tn_lua_push_vec(lua, frame->z);
    lua_call(lua, 2, 1);
    double chance = lua_isnumber(lua, -1) ? lua_tonumber(lua, -1) : lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return chance;
}

static void push_frame(lua_State *lua, const tn_transform *frame) {
    static const char *const keys[] = {"x", "y", "z", "origin"};
    const tn_dvec3 values[] = {frame->x, frame->y, frame->z, frame->origin};
    lua_createtable(lua, 0, 4);
    for (size_t i = 0; i < TN_COUNT(keys); i++) {
        tn_lua_push_vec(lua, values[i]);
        lua_setfield(lua, -2, keys[i]);
    }
}

/* Adds to the list on top of the stack, up to `count`. */
static void try_batch(scattering *job, uint32_t count) {
    lua_State *lua = job->args.lua;
    tn_transform frames[TN_BATCH];
    for (uint32_t i = 0; i < TN_BATCH; i++) {
        frames[i] = tn_scatter_next(&job->scatter);
        if (job->mask)
            tn_evaluator_set_point(job->mask, i, tn_narrow(frames[i].origin),
                                   tn_narrow(frames[i].z), job->ground_z);
    }
    if (job->mask)
        tn_evaluate(job->mask);
    for (uint32_t i = 0; i < TN_BATCH && lua_rawlen(lua, -1) < count; i++) {
        double luck = tn_random_between(&job->scatter.random, 0, 1);
        if (luck < chance_of(job, &frames[i], i) &&
            tn_spacing_admits(&job->spacing, frames[i].origin)) {
            push_frame(lua, &frames[i]);
            lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
        }
    }
    tn_lua_check_time(lua);
}

int tn_lua_shape_scatter(lua_State *lua) {
    tn_arena *arena = tn_lua_arena(lua);
    const tn_mesh *mesh = whole_mesh(arena, lua, tn_lua_copy_of_self(lua));
    tn_fields args = tn_fields_of(lua, 2, "shape:scatter", "count! spacing mask edges seed");
    uint32_t count = tn_count_field(args, "count", TN_LUA_RANGE(0, MAX_POINTS), 0);
    double degrees = tn_number_field(args, "edges", TN_LUA_RANGE(1, 179), 0);
    scattering job = {args, .ground_z = (float)tn_mesh_bounds(mesh, NULL).low.z};
    job.scatter = tn_scatter_new(arena, mesh, degrees * TN_DEGREE, tn_seed_field(args));
    job.spacing = tn_spacing_new(arena, tn_number_field(args, "spacing", TN_LUA_LENGTH, 0));
    if (tn_push_field(args, "mask") && !lua_isfunction(lua, -1))
        job.mask = tn_evaluator_new(arena, tn_pattern_field(args, "mask"), TN_WANT_BUMP,
                                    (tn_pattern_scale){.footprint_m = 1e-5F});
    lua_newtable(lua);
    for (uint32_t tries = 0; job.scatter.sites.count && lua_rawlen(lua, -1) < count &&
                             tries < 10 * count + TRIES_PER_POINT * TN_MIN(count, 2000U);
         tries += TN_BATCH)
        try_batch(&job, count);
    return 1;
}
