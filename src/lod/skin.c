/* Voxelises the surface, closes the voxels morphologically and floods the outside (Nooruddin and
 * Turk 2003). The faces of what is left are then drawn in to their nearest points. */
#include "lod/skin.h"

#include "base/list.h"
#include "base/map.h"
#include "base/parallel.h"

#include <string.h>

enum {
    MOST_CELLS = 1 << 21,
    BATCH = 512
};

typedef enum cell_state {
    UNREACHED,
    NEAR, /* within `closing` cells of the surface */
    TOUCHED,
    OUTSIDE
} cell_state;

/* The skin stands this share of a cell off the surface, so that a sheet's two sides stay apart. */
static const double CLEARANCE = 0.02;

typedef struct grid {
    tn_dvec3 origin;
    double cell;
    uint32_t margin; /* of empty cells round the surface */
    uint32_t sides[3], strides[3], count;
    uint8_t *states;
} grid;

static grid grid_over(tn_arena *arena, tn_box bounds, double cell, uint32_t margin) {
    tn_dvec3 size = tn_box_size(bounds);
    double spare = 2.0 * margin + 2;
    while ((size.x / cell + spare) * (size.y / cell + spare) * (size.z / cell + spare) > MOST_CELLS)
        cell *= 1.1;
    grid made = {tn_box_padded(bounds, (margin + 0.25) * cell).low, cell, margin, .count = 1};
    for (int axis = 0; axis < 3; axis++) {
        made.sides[axis] = (uint32_t)(tn_axis(size, axis) / cell + spare);
        made.strides[axis] = made.count;
        made.count *= made.sides[axis];
    }
    made.states = tn_new(arena, uint8_t, made.count);
    return made;
}

static uint32_t coordinate(const grid *cells, uint32_t index, int axis) {
    return index / cells->strides[axis] % cells->sides[axis];
}

/* Points half a cell apart leave no way through for a flood that moves along the axes. */
static void touch_cells(const grid *cells, const tn_triangle *placed) {
    tn_dvec3 at[3];
    for (int i = 0; i < 3; i++)
        at[i] = tn_scale(tn_sub(placed->corners[i], cells->origin), 1 / cells->cell);
    int rows = 1 + (int)(2 * fmax(tn_distance(at[0], at[1]), tn_distance(at[0], at[2])));
    for (int row = 0; row <= rows; row++) {
        tn_dvec3 from = tn_lerp(at[0], at[1], (double)row / rows),
                 to = tn_lerp(at[0], at[2], (double)row / rows);
        int steps = 1 + (int)(2 * tn_distance(from, to));
        for (int step = 0; step <= steps; step++) {
            tn_dvec3 p = tn_lerp(from, to, (double)step / steps);
            cells->states[(uint32_t)p.x + (uint32_t)p.y * cells->strides[1] +
                          (uint32_t)p.z * cells->strides[2]] = TOUCHED;
        }
    }
}

/* Spreads a set by one cell, diagonals included. A row's end spreads into the next row's start,
 * which does no harm inside the margin. */
static void dilate(const grid *cells, bool *set, bool *spare) {
    for (int axis = 0; axis < 3; axis++) {
        uint32_t stride = cells->strides[axis];
        memcpy(spare, set, cells->count);
        for (uint32_t i = stride; i < cells->count; i++)
            set[i] |= spare[i - stride];
        for (uint32_t i = stride; i < cells->count; i++)
            set[i - stride] |= spare[i];
    }
}

/* Turns the cells in state `from` that lie within `steps` of one in state `seed` to state `to`.
 * It passes through no cell of another state. */
static void spread(tn_arena *scratch, const grid *cells, uint32_t steps, cell_state seed,
                   cell_state from, cell_state to) {
    bool *set = tn_new(scratch, bool, cells->count), *spare = tn_new(scratch, bool, cells->count);
    for (uint32_t i = 0; i < cells->count; i++)
        set[i] = cells->states[i] == seed;
    for (uint32_t step = 0; step < steps; step++) {
        dilate(cells, set, spare);
        for (uint32_t i = 0; i < cells->count; i++) {
            if (set[i] && cells->states[i] == from)
                cells->states[i] = (uint8_t)to;
            set[i] &= cells->states[i] == to || cells->states[i] == seed;
        }
    }
}

/* From the top corner. The layers under the surface are outside, but lead nowhere. */
static void flood(tn_arena *scratch, const grid *cells) {
    memset(cells->states, OUTSIDE, (size_t)cells->margin * cells->strides[2]);
    uint32_t *stack = tn_new(scratch, uint32_t, cells->count), depth = 0;
    cells->states[stack[depth++] = cells->count - 1] = OUTSIDE;
    while (depth) {
        uint32_t at = stack[--depth];
        for (int k = 0; k < 6; k++) {
            uint32_t next = k < 3 ? at + cells->strides[k] : at - cells->strides[k - 3];
            if (next < cells->count && cells->states[next] == UNREACHED)
                cells->states[stack[depth++] = next] = OUTSIDE;
        }
    }
}

/* Whether those of a block's 8 cells that are set hang together by their faces. */
static bool hangs_together(unsigned set) {
    unsigned reached = set & -set;
    for (int step = 0; step < 4; step++)
        reached |= set & ((reached & 0x55) << 1 | (reached & 0xaa) >> 1 | (reached & 0x33) << 2 |
                          (reached & 0xcc) >> 2 | (reached & 0x0f) << 4 | (reached & 0xf0) >> 4);
    return reached == set;
}

/* Fills cells until no two meet by an edge or a corner alone, which makes their faces a manifold
 * (Latecki 1997). It never leaves the box round the cells that were full. */
static void compose_well(const grid *cells) {
    static const unsigned faces[] = {0x55, 0xaa, 0x33, 0xcc, 0x0f, 0xf0, 0xff};
    uint8_t to_fill[256] = {0};
    for (unsigned open = 0; open < 256; open++)
        for (size_t i = 0; i < TN_COUNT(faces) && !to_fill[open]; i++)
            if (!hangs_together(open & faces[i]) || !hangs_together(~open & faces[i]))
                to_fill[open] = (uint8_t)(open & faces[i]);
    uint32_t offsets[8];
    for (uint32_t k = 0; k < 8; k++)
        offsets[k] = (k & 1) + (k >> 1 & 1) * cells->strides[1] + (k >> 2) * cells->strides[2];
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t at = 0; at + offsets[7] < cells->count; at++) {
            unsigned open = 0;
            for (uint32_t k = 0; k < 8; k++)
                open |= (unsigned)(cells->states[at + offsets[k]] == OUTSIDE) << k;
            if (to_fill[open]) {
                cells->states[at + offsets[__builtin_ctz(to_fill[open])]] = NEAR;
                changed = true;
            }
        }
    }
}

/* Each corner is the index of the cell whose lowest corner it is. */
static tn_indices list_corners(tn_arena *scratch, const grid *cells) {
    tn_indices corners = {0};
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t at = cells->strides[axis]; at < cells->count; at++) {
            bool open = cells->states[at] == OUTSIDE;
            if (open == (cells->states[at - cells->strides[axis]] == OUTSIDE))
                continue;
            uint32_t u = cells->strides[(axis + 2 - open) % 3],
                     v = cells->strides[(axis + 1 + open) % 3];
            const uint32_t quad[] = {at, at + u, at + u + v, at, at + u + v, at + v};
            for (int i = 0; i < 6; i++)
                tn_push(scratch, &corners, quad[i]);
        }
    }
    return corners;
}

static tn_mesh *faces_of(tn_arena *arena, tn_arena *scratch, const grid *cells) {
    tn_indices corners = list_corners(scratch, cells), vertices = {0};
    tn_map numbers = tn_map_new(scratch, corners.count / 6);
    for (uint32_t c = 0; c < corners.count; c++) {
        uint32_t *number = tn_map_slot(&numbers, corners.items[c]);
        if (*number == TN_NONE) {
            *number = vertices.count;
            tn_push(scratch, &vertices, corners.items[c]);
        }
        corners.items[c] = *number;
    }
    tn_mesh *mesh = tn_mesh_new(arena, vertices.count, corners.count / 3, corners.count);
    for (uint32_t c = 0; c < corners.count; c++)
        mesh->corner_vertices[c] = corners.items[c];
    for (uint32_t v = 0; v < vertices.count; v++) {
        uint32_t at = vertices.items[v];
        tn_dvec3 steps = {coordinate(cells, at, 0), coordinate(cells, at, 1),
                          coordinate(cells, at, 2)};
        mesh->positions[v] = tn_narrow(tn_step(cells->origin, steps, cells->cell));
    }
    return mesh;
}

typedef struct wrapping {
    const tn_surface *surface;
    tn_mesh *skin;
    double cell;
} wrapping;

/* A vertex that bridges a gap has nothing near, and stays. */
static void draw_in(void *data, size_t batch, const tn_worker *worker) {
    (void)worker;
    const wrapping *job = data;
    for (size_t v = batch * BATCH; v < TN_MIN((batch + 1) * BATCH, job->skin->vertex_count); v++) {
        tn_dvec3 point = tn_widen(job->skin->positions[v]);
        tn_nearest near = tn_surface_nearest(job->surface, point, 1.8 * job->cell);
        if (near.triangle != TN_NONE)
            point = tn_step(near.point, tn_unit(tn_sub(point, near.point)), CLEARANCE * job->cell);
        tn_box bounds = tn_box_padded(job->surface->bounds, CLEARANCE * job->cell);
        job->skin->positions[v] = tn_narrow(tn_max(bounds.low, tn_min(bounds.high, point)));
    }
}

tn_mesh *tn_skin_of(tn_arena *arena, const tn_surface *surface, double cell, uint32_t closing) {
    tn_arena *scratch = tn_arena_child(arena);
    grid cells = grid_over(scratch, surface->bounds, cell, closing + 1);
    for (uint32_t t = 0; t < surface->triangle_count; t++) {
        tn_triangle at = tn_surface_triangle(surface, t);
        touch_cells(&cells, &at);
    }
    if (closing)
        spread(scratch, &cells, closing, TOUCHED, UNREACHED, NEAR);
    flood(scratch, &cells);
    if (closing)
        spread(scratch, &cells, closing, OUTSIDE, NEAR, OUTSIDE);
    compose_well(&cells);
    wrapping job = {surface, faces_of(arena, scratch, &cells), cells.cell};
    tn_parallel_for(scratch, (job.skin->vertex_count + BATCH - 1) / BATCH, draw_in, &job);
    tn_arena_free(scratch);
    return job.skin;
}
