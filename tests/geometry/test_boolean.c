/* Boxes on a grid make solids whose volume and area can be counted, cell by cell. A film would add
 * area, so the count also finds those. */
#include "support/check.h"

#include "base/random.h"
#include "geometry/boolean/boolean.h"
#include "mesh/weld.h"
#include "shape/shape.h"
#include "spatial/surface.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 5
};

typedef struct solid {
    tn_mesh *mesh;
    bool cells[SIDE + 2][SIDE + 2][SIDE + 2]; /* with an empty border */
} solid;

#define EACH_CELL                       \
    for (int x = 0; x <= SIDE; x++)     \
        for (int y = 0; y <= SIDE; y++) \
            for (int z = 0; z <= SIDE; z++)

static tn_mesh *box_between(tn_arena *arena, tn_dvec3 low, tn_dvec3 high) {
    tn_transform frame = tn_translation(tn_lerp(low, high, 0.5));
    return tn_box_shape(arena, &frame, tn_sub(high, low), 0).mesh;
}

static solid random_box(tn_arena *arena, tn_random *random, const tn_transform *turn) {
    int low[3], high[3];
    for (int k = 0; k < 3; k++) {
        low[k] = (int)tn_random_below(random, SIDE - 1);
        high[k] = low[k] + 1 + (int)tn_random_below(random, (uint32_t)(SIDE - low[k]));
    }
    solid box = {.mesh = box_between(arena, tn_d3(low[0], low[1], low[2]),
                                     tn_d3(high[0], high[1], high[2]))};
    tn_mesh_transform(box.mesh, turn);
    EACH_CELL
    box.cells[x][y][z] =
        x > low[0] && x <= high[0] && y > low[1] && y <= high[1] && z > low[2] && z <= high[2];
    return box;
}

static void combine(tn_arena *arena, solid *a, const solid *b, tn_boolean_kind kind) {
    tn_error error;
    check_ok(a->mesh = tn_boolean(arena, a->mesh, b->mesh, kind, &error), error);
    EACH_CELL {
        bool *cell = &a->cells[x][y][z], other = b->cells[x][y][z];
        *cell = kind == TN_UNION ? *cell || other : *cell && other == (kind == TN_INTERSECT);
    }
}

/* With `nested`, some operands are themselves chains. */
static solid random_chain(tn_arena *arena, tn_random *random, const tn_transform *turn, int steps,
                          bool nested) {
    static const tn_boolean_kind kinds[] = {TN_UNION,    TN_UNION,    TN_UNION,    TN_UNION,
                                            TN_SUBTRACT, TN_SUBTRACT, TN_SUBTRACT, TN_INTERSECT};
    solid chain = random_box(arena, random, turn);
    for (int step = 0; step < steps; step++) {
        solid other = random_chain(arena, random, turn, nested && step % 2 ? 3 : 0, false);
        combine(arena, &chain, &other, kinds[tn_random_below(random, TN_COUNT(kinds))]);
    }
    return chain;
}

/* What is wrong with it, or NULL. */
static const char *fault_of(tn_arena *arena, const solid *made) {
    double volume = 0, area = 0;
    EACH_CELL {
        bool cell = made->cells[x][y][z];
        volume += cell;
        area += (cell != made->cells[x + 1][y][z]) + (cell != made->cells[x][y + 1][z]) +
                (cell != made->cells[x][y][z + 1]);
    }
    tn_surface surface = tn_surface_of(arena, made->mesh);
    if (tn_unsealed_corner(arena, made->mesh) != TN_NONE)
        return "it is not closed";
    if (!(fabs(tn_surface_volume(&surface) - volume) < 1e-3))
        return "its volume is wrong";
    if (!(fabs(tn_surface_area(&surface) - area) < 1e-3))
        return "its area is wrong";
    for (uint32_t c = 0; c < made->mesh->corner_count; c++)
        if (!(tn_length(tn_face_area_vector(made->mesh, c / 3)) >
              5e-6 * tn_distance(
                         tn_corner_position(made->mesh, c),
                         tn_corner_position(made->mesh, tn_next_corner(made->mesh, c / 3, c)))))
            return "it has a sliver";
    tn_mesh *welded = tn_mesh_welded(arena, tn_mesh_unpinched(arena, made->mesh), 0);
    return tn_unsealed_corner(arena, welded) == TN_NONE ? NULL : "it is not manifold when welded";
}

/* TENON_CHAINS asks for more than the usual few hundred. */
static void check_chains(tn_arena *arena, bool turned, bool nested) {
    const char *wanted = getenv("TENON_CHAINS");
    uint64_t count = wanted ? strtoull(wanted, NULL, 10) : 100, faults = 0;
    for (uint64_t seed = 0; seed < count; seed++) {
        tn_arena *scratch = tn_arena_child(arena);
        tn_random random = {tn_hash_pair(seed, 2U * turned + nested)};
        tn_dvec3 axis = tn_unit(tn_d3(1, tn_random_between(&random, -2, 2), 0.5));
        tn_transform turn = tn_rotation(axis, turned * tn_random_between(&random, 0, TN_TAU));
        solid chain = random_chain(scratch, &random, &turn, 8, nested);
        const char *fault = fault_of(scratch, &chain);
        if (fault)
            fprintf(stderr, "chain %llu: %s\n", (unsigned long long)seed, fault);
        faults += fault != NULL;
        tn_arena_free(scratch);
    }
    check_between(faults, 0, 0);
}

TEST(chains_on_a_grid_are_exact) {
    check_chains(arena, false, false);
}

TEST(turned_chains_leave_no_film_or_sliver) {
    check_chains(arena, true, false);
}

TEST(operands_may_touch_themselves) {
    check_chains(arena, true, true);
}

TEST(a_flush_pocket_has_only_the_vertices_that_it_needs) {
    tn_error error;
    tn_mesh *tray =
        tn_boolean(arena, box_between(arena, tn_d3(0, 0, 0), tn_d3(3, 3, 2)),
                   box_between(arena, tn_d3(1, 1, 1), tn_d3(2, 2, 2)), TN_SUBTRACT, &error);
    check(tray && tray->vertex_count == 16 && tray->face_count == 28);
    for (uint32_t c = 0; c < tray->corner_count; c++)
        check_near(tn_dot(tn_widen(tray->normals[c]), tn_unit(tn_face_area_vector(tray, c / 3))), 1,
                   1e-6);
}

TEST(an_open_operand_is_refused) {
    tn_mesh *box = box_between(arena, tn_d3(0, 0, 0), tn_d3(1, 1, 1)), open = *box;
    open.corner_count = open.face_starts[--open.face_count];
    tn_error error;
    check(!tn_boolean(arena, box, &open, TN_UNION, &error));
    check_contains(error.message, "open");
}

RUN_TESTS(CASE(chains_on_a_grid_are_exact), CASE(turned_chains_leave_no_film_or_sliver),
          CASE(operands_may_touch_themselves),
          CASE(a_flush_pocket_has_only_the_vertices_that_it_needs),
          CASE(an_open_operand_is_refused))
