/* Prints the CPU seconds of one boolean job, with every attribute carried, and its volume. */
#include "program.h"

#include "base/text.h"
#include "shape/combine.h"
#include "spatial/surface.h"

#include <stdlib.h>
#include <time.h>

typedef TN_LIST(tn_shape) shapes;

static tn_shape box(tn_arena *arena, tn_dvec3 size, tn_dvec3 center) {
    tn_transform frame = tn_translation(center);
    return tn_box_shape(arena, &frame, size, 0);
}

static tn_shape lathe(tn_arena *arena, tn_outline profile, uint32_t segments, tn_dvec3 center) {
    return tn_lathe_shape(
        arena, &(tn_lathe){tn_frame(center, tn_d3(0, 0, 1), tn_d3(1, 0, 0)), profile, segments, 1});
}

static shapes sponge(tn_arena *arena) {
    shapes all = {0};
    tn_push(arena, &all, box(arena, tn_d3(1, 1, 1), tn_d3(0, 0, 0)));
    for (int axis = 0; axis < 3; axis++) {
        for (int count = 1; count < 27; count *= 3) {
            for (int i = 0; i < count * count; i++) {
                double size[] = {1.0 / count / 3, 1.0 / count / 3, 1.0 / count / 3}, at[3] = {0};
                div_t cell = div(i, count);
                size[axis] = 1;
                at[(axis + 1) % 3] = (cell.rem + 0.5) / count - 0.5;
                at[(axis + 2) % 3] = (cell.quot + 0.5) / count - 0.5;
                tn_push(arena, &all,
                        box(arena, tn_d3(size[0], size[1], size[2]), tn_d3(at[0], at[1], at[2])));
            }
        }
    }
    return all;
}

static shapes plate(tn_arena *arena) {
    static tn_dvec2 drill[] = {{0, -0.1}, {0.03, -0.1}, {0.03, 0.1}, {0, 0.1}};
    shapes all = {0};
    tn_push(arena, &all, box(arena, tn_d3(2, 1, 0.05), tn_d3(0, 0, 0)));
    for (int row = 0; row < 10; row++)
        for (int column = 0; column < 20; column++)
            tn_push(arena, &all,
                    lathe(arena, (tn_outline){4, false, drill}, 32,
                          tn_d3(column / 10.0 - 0.95, row / 10.0 - 0.45, 0)));
    return all;
}

static shapes spheres(tn_arena *arena) {
    enum {
        RINGS = 160,
        SEGMENTS = 316
    };
    tn_outline arc = {RINGS + 1, false, tn_new(arena, tn_dvec2, RINGS + 1)};
    for (int i = 0; i <= RINGS; i++)
        arc.points[i] = tn_d2(i % RINGS ? sin(TN_PI * i / RINGS) : 0, -cos(TN_PI * i / RINGS));
    shapes all = {0};
    tn_push(arena, &all, lathe(arena, arc, SEGMENTS, tn_d3(0, 0, 0)));
    tn_push(arena, &all, lathe(arena, arc, SEGMENTS, tn_d3(0.5, 0.3, 0.2)));
    return all;
}

static bool run(tn_arena *arena, tn_strings words, tn_error *error) {
    if (words.count != 1)
        return tn_fail(error, TN_ERROR_USAGE, "usage: bench_boolean sponge|plate|spheres");
    shapes all = tn_equal(words.items[0], "sponge")  ? sponge(arena)
                 : tn_equal(words.items[0], "plate") ? plate(arena)
                                                     : spheres(arena);
    clock_t start = clock();
    tn_shape *batches = tn_new(arena, tn_shape, all.count);
    uint32_t count = tn_batch_shapes(arena, all.items + 1, all.count - 1, batches);
    for (uint32_t i = 0; i < count; i++)
        if (!tn_combine_shapes(arena, all.items, &batches[i], TN_SUBTRACT, NULL, error))
            return false;
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    tn_surface surface = tn_surface_of(arena, all.items[0].mesh);
    printf("%f %f\n", seconds, tn_surface_volume(&surface));
    return true;
}
