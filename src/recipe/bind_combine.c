/* The methods that combine shapes, and those that bevel or thicken one. */
#include "recipe/bindings.h"
#include "shape/combine.h"
#include "shape/freeform.h"

enum {
    MAX_OPERANDS = 10000,
    MAX_BEVEL_SEGMENTS = 16,
    ROUND_SEGMENTS = 3
};

#define SEAM_DEGREES 10 /* a new edge that bends by less is not worth a bevel */

typedef struct operation {
    lua_State *lua;
    const char *what;
    tn_boolean_kind kind;
    const tn_bevel *bevel; /* or NULL */
} operation;

static tn_bevel bevel_of(tn_fields args, const char *key, uint32_t segments, double degrees) {
    return (tn_bevel){
        tn_number_field(args, key, TN_LUA_LENGTH, 0),
        tn_count_field(args, "segments", TN_LUA_RANGE(1, MAX_BEVEL_SEGMENTS), segments),
        tn_number_field(args, "angle", TN_LUA_RANGE(1, 179), degrees) * TN_DEGREE, NULL};
}

static operation operation_of(lua_State *lua, const char *what, tn_boolean_kind kind) {
    operation job = {lua, what, kind, NULL};
    if (lua_isnoneornil(lua, 3))
        return job;
    tn_fields args = tn_fields_of(lua, 3, what, "bevel fillet segments");
    bool round = tn_push_field(args, "fillet");
    if (tn_push_field(args, "bevel") == round)
        tn_field_fail(args, "bevel", "or 'fillet' must be given, but not both");
    tn_bevel bevel =
        bevel_of(args, round ? "fillet" : "bevel", round ? ROUND_SEGMENTS : 1, SEAM_DEGREES);
    job.bevel = tn_copy(tn_lua_arena(lua), &bevel, 1);
    return job;
}

/* Its shape, with its own material on each face that has none. */
static tn_shape painted(lua_State *lua, const tn_solid *solid) {
    tn_shape shape = solid->shape;
    if (!solid->style.material)
        return shape;
    uint32_t number = tn_lua_material_number(lua, solid->style.material);
    shape.mesh = tn_copy(tn_lua_arena(lua), shape.mesh, 1);
    shape.mesh->face_materials = tn_new(tn_lua_arena(lua), uint32_t, shape.mesh->face_count);
    for (uint32_t face = 0; face < shape.mesh->face_count; face++) {
        uint32_t own = tn_face_value(solid->shape.mesh->face_materials, face);
        shape.mesh->face_materials[face] = own == TN_NONE ? number : own;
    }
    return shape;
}

typedef TN_LIST(tn_shape) shapes;

/* The solids that reach into `region`, as a few shapes that do not overlap themselves. */
static shapes batches_of(const operation *job, tn_solids solids, tn_box region,
                         const tn_material *usual) {
    tn_arena *arena = tn_lua_arena(job->lua);
    if (solids.count > MAX_OPERANDS)
        tn_lua_fail(job->lua, "%s: there are %u solids; the limit is %d", job->what, solids.count,
                    MAX_OPERANDS);
    shapes near = {0};
    for (const tn_solid *at = solids.items; at < solids.items + solids.count; at++) {
        if (!tn_boxes_overlap(tn_mesh_bounds(at->shape.mesh, NULL), region))
            continue;
        tn_lua_spend_on_corners(job->lua, at->shape.mesh->corner_count / 2.0);
        tn_push(arena, &near, at->style.material == usual ? at->shape : painted(job->lua, at));
    }
    tn_shape *batches = tn_new(arena, tn_shape, near.count);
    return (shapes){batches, tn_batch_shapes(arena, near.items, near.count, batches), near.count};
}

static void apply(const operation *job, tn_shape *shape, const tn_shape *other) {
    tn_error error;
    tn_lua_begin_work(job->lua);
    tn_lua_end_work(
        job->lua,
        tn_combine_shapes(tn_lua_arena(job->lua), shape, other, job->kind, job->bevel, &error),
        job->what, &error);
    tn_lua_spend_on_corners(job->lua, shape->mesh ? shape->mesh->corner_count / 2.0 : 0);
}

/* In pairs, so that no face is worked on more than a few times. */
static tn_shape united(const operation *job, const tn_shape *all, uint32_t count) {
    if (count == 1)
        return all[0];
    tn_shape first = united(job, all, count / 2);
    tn_shape second = united(job, all + count / 2, count - count / 2);
    if (first.mesh && second.mesh)
        apply(&(operation){job->lua, job->what, TN_UNION, NULL}, &first, &second);
    return first.mesh ? first : second;
}

static int push_left(const operation *job, tn_solids solids) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < solids.count; i++)
        if (solids.items[i].shape.mesh)
            solids.items[kept++] = solids.items[i];
    if (kept == 0)
        tn_lua_fail(job->lua, "%s: nothing is left%s", job->what,
                    job->kind == TN_INTERSECT ? ", since the shapes do not overlap" : "");
    solids.count = kept;
    tn_lua_push_solids(job->lua, solids);
    return 1;
}

/* An open operand is an error even where it is out of reach. */
static tn_solids closed(const operation *job, tn_solids solids) {
    for (uint32_t i = 0; i < solids.count; i++)
        if (solids.items[i].shape.open)
            tn_lua_fail(job->lua, "%s: an open shape has no inside; thicken it first", job->what);
    return solids;
}

int tn_lua_shape_union(lua_State *lua) {
    operation job = operation_of(lua, "shape:union", TN_UNION);
    tn_solids own = closed(&job, tn_lua_copy_of_self(lua));
    tn_box everywhere = tn_box_padded((tn_box){0}, INFINITY);
    const tn_material *usual = own.items[0].style.material;
    tn_solids others =
        lua_isnoneornil(lua, 2) ? (tn_solids){0} : closed(&job, tn_lua_solids(lua, 2, job.what));
    shapes first = batches_of(&job, own, everywhere, usual);
    shapes second = batches_of(&job, others, everywhere, usual);
    tn_shape *shape = &own.items[0].shape;
    *shape = united(&job, first.items, first.count);
    tn_shape other = second.count ? united(&job, second.items, second.count) : (tn_shape){0};
    if (shape->mesh && other.mesh)
        apply(&job, shape, &other);
    own.count = 1;
    return push_left(&job, own);
}

/* Each solid is cut by itself, so that boards stay boards. */
static int push_cut(operation job) {
    tn_solids solids = closed(&job, tn_lua_copy_of_self(job.lua));
    tn_solids cutters = closed(&job, tn_lua_solids(job.lua, 2, job.what));
    for (tn_solid *at = solids.items; at < solids.items + solids.count; at++) {
        tn_lua_check_time(job.lua);
        shapes near =
            batches_of(&job, cutters, tn_mesh_bounds(at->shape.mesh, NULL), at->style.material);
        if (near.count > 1 && (job.kind == TN_INTERSECT || job.bevel || near.count > 8)) {
            near.items[0] = united(&job, near.items, near.count);
            near.count = near.items[0].mesh != NULL;
        }
        if (near.count == 0 && job.kind == TN_INTERSECT)
            at->shape.mesh = NULL;
        for (uint32_t i = 0; i < near.count && at->shape.mesh; i++)
            apply(&job, &at->shape, &near.items[i]);
    }
    return push_left(&job, solids);
}

int tn_lua_shape_subtract(lua_State *lua) {
    return push_cut(operation_of(lua, "shape:subtract", TN_SUBTRACT));
}

int tn_lua_shape_intersect(lua_State *lua) {
    return push_cut(operation_of(lua, "shape:intersect", TN_INTERSECT));
}

int tn_lua_shape_beveled(lua_State *lua) {
    tn_solids solids = tn_lua_copy_of_self(lua);
    tn_fields args = tn_fields_of(lua, 2, "shape:beveled", "width! segments angle");
    tn_bevel bevel = bevel_of(args, "width", 1, 30);
    for (tn_solid *at = solids.items; at < solids.items + solids.count; at++) {
        tn_error error;
        tn_lua_spend_on_corners(lua, at->shape.mesh->corner_count * (2.0 + 4 * bevel.segments));
        tn_lua_begin_work(lua);
        tn_lua_end_work(lua, tn_bevel_shape(tn_lua_arena(lua), &at->shape, &bevel, &error),
                        args.what, &error);
    }
    tn_lua_push_solids(lua, solids);
    return 1;
}

int tn_lua_shape_thickened(lua_State *lua) {
    tn_solids solids = tn_lua_copy_of_self(lua);
    double thickness = tn_lua_number(lua, 2, "shape:thickened: the thickness", TN_LUA_LENGTH);
    for (tn_solid *at = solids.items; at < solids.items + solids.count; at++) {
        tn_error error;
        tn_lua_spend_on_corners(lua, 4.0 * at->shape.mesh->corner_count);
        tn_lua_begin_work(lua);
        tn_lua_end_work(lua, tn_thicken_shape(tn_lua_arena(lua), &at->shape, thickness, &error),
                        "shape:thickened", &error);
    }
    tn_lua_push_solids(lua, solids);
    return 1;
}
