/* Surface nets (Gibson 1998): a vertex in each cell that the surface crosses, and a quad on each
 * edge of the grid that it does. Only bricks of samples near the surface are worked out. */
#include "base/map.h"
#include "base/parallel.h"
#include "geometry/field/field.h"
#include "geometry/halfedge.h"

#define GRADIENT_STEP 0.3F /* of a cell */

enum {
    BORDER = 2,  /* cells round the bounds, which are all outside */
    BRICK_X = 4, /* a brick is one batch of samples */
    BRICK_Y = 4,
    BRICK_Z = TN_BATCH / (BRICK_X * BRICK_Y),
    VERTICES_PER_BATCH = TN_BATCH / 4
};

typedef struct place {
    uint32_t at[3];
} place;

typedef struct vertex {
    tn_vec3 point, normal;
    float crossings;
} vertex;

typedef struct meshing {
    tn_arena *arena;
    const tn_field *field;
    tn_vec3 origin;
    float cell;
    uint32_t bricks[3];
    uint32_t span;         /* the sides of the blocks in hand, in bricks */
    TN_LIST(place) blocks; /* by their first samples */
    float *values;         /* at each block's centre; at last, at each brick's samples */
    uint32_t *slots;       /* for each brick of the grid: its place in `blocks`, or TN_NONE */
    tn_map cell_vertices;
    TN_LIST(vertex) vertices;
    tn_indices quads;
} meshing;

static const uint32_t brick_sides[] = {BRICK_X, BRICK_Y, BRICK_Z};

static tn_vec3 point_at(const meshing *job, place sample) {
    return tn_step(job->origin,
                   tn_v3((float)sample.at[0], (float)sample.at[1], (float)sample.at[2]), job->cell);
}

static void set_point(tn_field_batch *batch, uint32_t i, tn_vec3 point) {
    batch->x[i] = point.x;
    batch->y[i] = point.y;
    batch->z[i] = point.z;
}

/* From a block's first sample to its centre. */
static tn_vec3 half_block(const meshing *job) {
    tn_vec3 samples = tn_scale(tn_v3(BRICK_X, BRICK_Y, BRICK_Z), (float)job->span);
    return tn_scale(tn_sub(samples, tn_v3(1, 1, 1)), job->cell / 2);
}

static void sample_centres(void *data, size_t index, const tn_worker *worker) {
    const meshing *job = data;
    tn_field_batch batch;
    for (uint32_t i = 0; i < TN_BATCH; i++) {
        size_t block = TN_MIN(index * TN_BATCH + i, (size_t)job->blocks.count - 1);
        set_point(&batch, i, tn_add(point_at(job, job->blocks.items[block]), half_block(job)));
    }
    tn_sample_field(worker->scratch, job->field, &batch, 0, job->values + index * TN_BATCH);
}

/* Keeps the blocks that a cell on the surface could have a corner in. */
static void drop_far_blocks(meshing *job) {
    size_t batches = (job->blocks.count + TN_BATCH - 1) / TN_BATCH;
    job->values = tn_new(job->arena, float, batches *TN_BATCH);
    tn_parallel_for(job->arena, batches, sample_centres, job);
    double reach = tn_length(half_block(job)) + 1.8 * job->cell + tn_field_relief(job->field);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < job->blocks.count; i++)
        if (fabsf(job->values[i]) <= reach)
            job->blocks.items[kept++] = job->blocks.items[i];
    job->blocks.count = kept;
}

static void split_blocks(meshing *job) {
    uint32_t count = job->blocks.count;
    const place *whole = tn_copy(job->arena, job->blocks.items, count);
    job->span /= 2;
    job->blocks.count = 0;
    for (uint32_t i = 0; i < 8 * count; i++) {
        place part = whole[i / 8];
        bool inside = true;
        for (uint32_t axis = 0; axis < 3; axis++) {
            part.at[axis] += (i >> axis & 1) * job->span * brick_sides[axis];
            inside &= part.at[axis] < job->bricks[axis] * brick_sides[axis];
        }
        if (inside)
            tn_push(job->arena, &job->blocks, part);
    }
}

static place sample_of(place brick, uint32_t i) {
    return (place){{brick.at[0] + i % BRICK_X, brick.at[1] + i / BRICK_X % BRICK_Y,
                    brick.at[2] + i / (BRICK_X * BRICK_Y)}};
}

static void sample_brick(void *data, size_t index, const tn_worker *worker) {
    const meshing *job = data;
    tn_field_batch batch;
    for (uint32_t i = 0; i < TN_BATCH; i++)
        set_point(&batch, i, point_at(job, sample_of(job->blocks.items[index], i)));
    tn_sample_field(worker->scratch, job->field, &batch, job->cell, job->values + index * TN_BATCH);
}

static uint32_t *slot_of(const meshing *job, place sample) {
    size_t x = sample.at[0] / BRICK_X, y = sample.at[1] / BRICK_Y, z = sample.at[2] / BRICK_Z;
    return &job->slots[(z * (job->bricks[1] + 1) + y) * (job->bricks[0] + 1) + x];
}

static bool sample_bricks(meshing *job) {
    tn_push(job->arena, &job->blocks, (place){{0}});
    for (job->span = TN_MAX_FIELD_CELLS / 2; job->span > 1 && job->blocks.count;) {
        split_blocks(job);
        drop_far_blocks(job);
    }
    if (job->blocks.count > TN_MAX_FIELD_VERTICES / 4)
        return false;
    job->slots = tn_new_unset(job->arena, (size_t)(job->bricks[0] + 1) * (job->bricks[1] + 1) *
                                              (job->bricks[2] + 1));
    for (uint32_t i = 0; i < job->blocks.count; i++)
        *slot_of(job, job->blocks.items[i]) = i;
    job->values = tn_new(job->arena, float, (size_t)job->blocks.count *TN_BATCH);
    tn_parallel_for(job->arena, job->blocks.count, sample_brick, job);
    return true;
}

/* `far` stands for a sample that was not worked out. */
static float value_at(const meshing *job, place sample, float far) {
    uint32_t slot = *slot_of(job, sample);
    uint32_t within = sample.at[0] % BRICK_X +
                      BRICK_X * (sample.at[1] % BRICK_Y + BRICK_Y * (sample.at[2] % BRICK_Z));
    return slot == TN_NONE ? far : job->values[(size_t)slot * TN_BATCH + within];
}

/* On the edge from a sample along an axis, which the surface crosses at `point`. */
static void add_quad(meshing *job, place sample, int axis, tn_vec3 point, bool leaves) {
    for (uint32_t k = 0; k < 4; k++) {
        uint32_t turn = leaves ? k : 3 - k;
        place cell = sample;
        cell.at[(axis + 1) % 3] += turn == 1 || turn == 2;
        cell.at[(axis + 2) % 3] += turn >= 2;
        cell.at[axis]++;
        uint32_t *number =
            tn_map_slot(&job->cell_vertices, cell.at[0] | cell.at[1] << 10 | cell.at[2] << 20);
        if (*number == TN_NONE) {
            *number = job->vertices.count;
            tn_push(job->arena, &job->vertices, (vertex){0});
        }
        vertex *own = &job->vertices.items[*number];
        own->point = tn_lerp(own->point, point, 1 / ++own->crossings);
        tn_push(job->arena, &job->quads, *number);
    }
}

static bool add_quads(meshing *job) {
    job->cell_vertices = tn_map_new(job->arena, 12 * (size_t)job->blocks.count);
    for (size_t i = 0; i < (size_t)job->blocks.count * TN_BATCH; i++) {
        place sample = sample_of(job->blocks.items[i / TN_BATCH], i % TN_BATCH);
        float value = job->values[i];
        for (int axis = 0; axis < 3; axis++) {
            place next = sample;
            next.at[axis]++;
            float other = value_at(job, next, value);
            if ((value < 0) != (other < 0))
                add_quad(
                    job, sample, axis,
                    tn_lerp(point_at(job, sample), point_at(job, next), value / (value - other)),
                    value < 0);
        }
        if (job->vertices.count > TN_MAX_FIELD_VERTICES)
            return false;
    }
    return true;
}

/* Four samples on a tetrahedron give the gradient, and a step of Newton's method on to the
 * surface. */
static void settle_vertices(void *data, size_t index, const tn_worker *worker) {
    static const tn_vec3 tips[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    const meshing *job = data;
    vertex *vertices = job->vertices.items + index * VERTICES_PER_BATCH;
    uint32_t count = job->vertices.count - (uint32_t)index * VERTICES_PER_BATCH;
    float step = GRADIENT_STEP * job->cell, values[TN_BATCH];
    tn_field_batch batch;
    for (uint32_t i = 0; i < TN_BATCH; i++)
        set_point(&batch, i, tn_step(vertices[TN_MIN(i / 4, count - 1)].point, tips[i % 4], step));
    tn_sample_field(worker->scratch, job->field, &batch, job->cell, values);
    for (uint32_t v = 0; v < count && v < VERTICES_PER_BATCH; v++) {
        tn_vec3 gradient = {0};
        float mean = 0;
        for (uint32_t k = 0; k < 4; k++) {
            gradient = tn_step(gradient, tips[k], values[4 * v + k] / (4 * step));
            mean += values[4 * v + k] / 4;
        }
        float distance = mean / (tn_length(gradient) + 1e-6F);
        vertices[v].normal = tn_length2(gradient) > 0 ? tn_unit(gradient) : tn_v3(0, 0, 1);
        vertices[v].point =
            tn_step(vertices[v].point, vertices[v].normal, -TN_CLAMP(distance, -step, step));
    }
}

/* Linking parts the sheets that share a vertex, where the solid is thinner than a cell. */
static tn_mesh *manifold_mesh(tn_arena *arena, const meshing *job, tn_error *error) {
    tn_halfedges nets = {.arena = job->arena};
    const vertex *vertices = job->vertices.items;
    for (uint32_t v = 0; v < job->vertices.count; v++)
        tn_halfedges_add_vertex(&nets, tn_widen(vertices[v].point));
    for (const uint32_t *at = job->quads.items; at < job->quads.items + job->quads.count; at += 4) {
        int k = tn_distance(vertices[at[0]].point, vertices[at[2]].point) >
                tn_distance(vertices[at[1]].point, vertices[at[3]].point);
        tn_halfedges_add_triangle(&nets, at[k], at[k + 1], at[k + 2], 0);
        tn_halfedges_add_triangle(&nets, at[k], at[k + 2], at[(k + 3) % 4], 0);
    }
    if (!tn_halfedges_link(&nets)) {
        tn_error_set(error, TN_ERROR_INPUT,
                     "it is too small for its distance from the origin, or too distorted");
        return NULL;
    }
    tn_mesh *mesh = tn_halfedges_mesh(arena, &nets);
    mesh->normals = tn_new(arena, tn_vec3, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        mesh->normals[c] = vertices[nets.vertices.items[nets.starts.items[c]].origin].normal;
    return mesh;
}

static bool make_nets(meshing *job, tn_error *error) {
    if (!sample_bricks(job) || !add_quads(job))
        return tn_fail(error, TN_ERROR_LIMIT,
                       "it would have over %d vertices before decimation; ask for fewer cells",
                       TN_MAX_FIELD_VERTICES);
    if (job->quads.count == 0)
        return tn_fail(error, TN_ERROR_INPUT, "nothing is left that is as thick as a cell, %g m",
                       job->cell);
    tn_parallel_for(job->arena, (job->vertices.count + VERTICES_PER_BATCH - 1) / VERTICES_PER_BATCH,
                    settle_vertices, job);
    return true;
}

tn_mesh *tn_isosurface(tn_arena *arena, const tn_field *field, uint32_t cells, tn_error *error) {
    tn_box bounds = tn_field_bounds(field);
    tn_dvec3 size = tn_box_size(bounds);
    double cell = fmax(size.x, fmax(size.y, size.z)) / cells;
    /* Half a cell more keeps samples off the flat faces that lie on the bounds. */
    meshing job = {tn_arena_child(arena), field,
                   tn_narrow(tn_box_padded(bounds, (BORDER + 0.5) * cell).low),
                   .cell = (float)cell};
    for (int axis = 0; axis < 3; axis++)
        job.bricks[axis] =
            ((uint32_t)(tn_axis(size, axis) / cell) + 2 * BORDER + 2) / brick_sides[axis] + 1;
    tn_mesh *mesh = make_nets(&job, error) ? manifold_mesh(arena, &job, error) : NULL;
    tn_arena_free(job.arena);
    return mesh;
}
