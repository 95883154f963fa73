#include "shape/rework.h"

#include "mesh/attribute.h"
#include "mesh/triangulate.h"
#include "shape/builder.h"
#include "shape/high.h"

#define CAVITY "cavity"

typedef struct reworked {
    tn_member before;
    tn_rework rework;
} reworked;

static tn_indices triangles_of(tn_arena *arena, const tn_high_mesh *high) {
    if (!high->strip_rows)
        return (tn_indices){high->triangles, 3 * high->triangle_count, 0};
    tn_high_builder strips = {.arena = arena};
    while (strips.positions.count < high->vertex_count) {
        strips.positions.count += high->strip_rows * high->strip_columns;
        tn_span_high_grid(&strips, high->strip_rows, high->strip_columns, false);
    }
    return strips.triangles;
}

static tn_mesh *as_mesh(tn_arena *arena, const tn_high_mesh *high) {
    tn_indices triangles = triangles_of(arena, high);
    tn_mesh *mesh = tn_mesh_new(arena, 0, triangles.count / 3, triangles.count);
    mesh->vertex_count = high->vertex_count;
    mesh->positions = high->positions;
    mesh->normals = tn_new(arena, tn_vec3, triangles.count);
    mesh->grain = tn_new(arena, tn_vec3, triangles.count);
    float *cavity = high->cavity ? tn_new(arena, float, triangles.count) : NULL;
    tn_mesh_set_attribute(arena, mesh, (tn_attribute){CAVITY, TN_PER_CORNER, TN_LINEAR, 1, cavity});
    for (uint32_t c = 0; c < triangles.count; c++) {
        uint32_t vertex = mesh->corner_vertices[c] = triangles.items[c];
        mesh->normals[c] = high->normals[vertex];
        mesh->grain[c] = high->grain ? high->grain[vertex] : high->positions[vertex];
        if (cavity)
            cavity[c] = high->cavity[vertex];
    }
    return mesh;
}

tn_high_mesh tn_mesh_as_high(tn_arena *arena, const tn_mesh *mesh, double reach_m) {
    tn_triangles triangles = tn_triangulate(arena, mesh);
    const float *cavity = tn_attribute_values(mesh, CAVITY);
    tn_high_mesh high = {.vertex_count = mesh->corner_count,
                         .triangle_count = triangles.count,
                         .positions = tn_new(arena, tn_vec3, (size_t)mesh->corner_count + 1),
                         .normals = tn_copy(arena, mesh->normals, mesh->corner_count),
                         .grain = tn_copy(arena, mesh->grain, mesh->corner_count),
                         .triangles = triangles.corners,
                         .reach_m = reach_m,
                         .cavity = tn_copy(arena, cavity, mesh->corner_count)};
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        high.positions[c] = mesh->positions[mesh->corner_vertices[c]];
    return high;
}

static tn_high_mesh reworked_high(tn_arena *arena, const void *shape, double detail_m) {
    const reworked *job = shape;
    const tn_transform *frame = &job->before.high_frame;
    double scale = fmax(tn_length(frame->x), fmax(tn_length(frame->y), tn_length(frame->z)));
    tn_arena *scratch = tn_arena_child(arena);
    tn_high_mesh high = job->before.make_high(scratch, job->before.shape, detail_m / scale);
    tn_mesh *mesh = as_mesh(scratch, &high);
    bool grained = high.grain != NULL;
    tn_mesh_transform(mesh, frame);
    high = tn_mesh_as_high(arena, job->rework.apply(scratch, mesh, job->rework.how),
                           high.reach_m * scale * job->rework.stretch + job->rework.strays_m);
    high.grain = grained ? high.grain : NULL;
    tn_arena_free(scratch);
    return high;
}

static tn_member reworked_member(tn_arena *arena, const tn_member *member, tn_rework rework) {
    reworked job = {*member, rework};
    tn_member after = *member;
    after.make_high = member->make_high ? reworked_high : NULL;
    after.shape = tn_copy(arena, &job, 1);
    after.high_frame = TN_IDENTITY;
    return after;
}

tn_shape tn_reworked_shape(tn_arena *arena, const tn_shape *shape, tn_mesh *mesh,
                           tn_rework rework) {
    tn_shape after = *shape;
    tn_member *details = tn_new(arena, tn_member, shape->detail_count);
    for (uint32_t i = 0; i < shape->detail_count; i++)
        details[i] = reworked_member(arena, &shape->details[i], rework);
    after.mesh = mesh;
    after.member = reworked_member(arena, &shape->member, rework);
    after.details = details;
    after.reworks++;
    return after;
}

static tn_high_mesh own_high(tn_arena *arena, const void *mesh, double detail_m) {
    return tn_mesh_as_high(arena, mesh, detail_m / 4);
}

void tn_supply_high_mesh(tn_shape *shape) {
    if (shape->member.make_high)
        return;
    shape->member.make_high = own_high;
    shape->member.shape = shape->mesh;
    shape->member.high_frame = TN_IDENTITY;
}
