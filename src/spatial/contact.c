#include "spatial/contact.h"

#include "base/map.h"
#include "base/parallel.h"
#include "base/random.h"
#include "mesh/assemble.h"
#include "mesh/topology.h"

typedef struct splitting {
    tn_mesh bare; /* without attributes */
    tn_groups faces;
    tn_surface *surfaces;
} splitting;

/* Closed means that every side is walked as often one way as the other, so the hashes cancel. */
static bool is_closed(const tn_surface *surface) {
    uint64_t balance = 0;
    for (size_t i = 0; i < 3 * (size_t)surface->triangle_count; i++) {
        uint32_t from = surface->triangles[i], to = surface->triangles[i % 3 == 2 ? i - 2 : i + 1];
        balance += tn_hash((uint64_t)from << 32 | to) - tn_hash((uint64_t)to << 32 | from);
    }
    return balance == 0;
}

static void make_surface(void *data, size_t index, const tn_worker *worker) {
    const splitting *job = data;
    const uint32_t *faces = tn_group_items(&job->faces, (uint32_t)index);
    uint32_t count = tn_group_size(&job->faces, (uint32_t)index);
    tn_mesh shell = *tn_mesh_select(worker->scratch, &job->bare, faces, count);
    shell.positions = tn_copy(worker->results, shell.positions, shell.vertex_count);
    tn_surface surface = tn_surface_of(worker->results, &shell);
    uint32_t *source_faces = tn_new(worker->results, uint32_t, surface.triangle_count);
    for (uint32_t i = 0; i < surface.triangle_count; i++)
        source_faces[i] = faces[surface.faces[i]];
    surface.faces = source_faces;
    surface.closed = is_closed(&surface);
    job->surfaces[index] = surface;
}

tn_surfaces tn_shell_surfaces(tn_arena *arena, const tn_mesh *mesh) {
    tn_arena *scratch = tn_arena_child(arena);
    splitting job = {.bare = {.vertex_count = mesh->vertex_count,
                              .face_count = mesh->face_count,
                              .corner_count = mesh->corner_count,
                              .positions = mesh->positions,
                              .face_starts = mesh->face_starts,
                              .corner_vertices = mesh->corner_vertices},
                     .faces = tn_find_shells(scratch, mesh).faces};
    job.surfaces = tn_new(arena, tn_surface, job.faces.count);
    tn_parallel_for(arena, job.faces.count, make_surface, &job);
    tn_arena_free(scratch);
    return (tn_surfaces){job.surfaces, job.faces.count};
}

tn_shell tn_shell_placed(const tn_surface *surface, const tn_transform *placement) {
    tn_shell shell = {surface, *placement, surface->bounds};
    if (!tn_is_identity(placement)) {
        shell.bounds = TN_EMPTY_BOX;
        for (uint32_t v = 0; v < surface->vertex_count; v++)
            shell.bounds = tn_box_with(shell.bounds, tn_shell_vertex(&shell, v));
    }
    return shell;
}

tn_transform tn_into_frame_of(const tn_shell *host, const tn_shell *guest) {
    tn_transform to_host = tn_inverse(&host->placement);
    return tn_compose(&to_host, &guest->placement);
}

bool tn_visit_near_triangles(const tn_shell *a, const tn_shell *b, double margin, tn_pair_fn *visit,
                             void *data) {
    tn_transform a_to_b = tn_into_frame_of(b, a), b_to_a = tn_into_frame_of(a, b);
    tn_box region = tn_box_padded(tn_transform_box(&b_to_a, b->surface->bounds), margin);
    for (tn_bvh_search s = tn_bvh_start(&a->surface->tree); tn_bvh_next_in(&s, &region);) {
        tn_triangle local = tn_surface_triangle(a->surface, s.item);
        if (!tn_boxes_overlap(tn_triangle_bounds(&local), region))
            continue;
        tn_triangle_pair pair = {.a_index = s.item, .a = tn_triangle_moved(&local, &a_to_b)};
        tn_box near = tn_box_padded(tn_triangle_bounds(&pair.a), margin);
        for (tn_bvh_search t = tn_bvh_start(&b->surface->tree); tn_bvh_next_in(&t, &near);) {
            pair.b_index = t.item;
            pair.b = tn_surface_triangle(b->surface, t.item);
            if (tn_boxes_overlap(tn_triangle_bounds(&pair.b), near) && visit(data, &pair))
                return true;
        }
    }
    return false;
}

typedef struct touch {
    double tolerance;
    tn_dvec3 where;
} touch;

static bool pair_touches(void *data, const tn_triangle_pair *pair) {
    touch *test = data;
    return tn_triangles_touch(&pair->a, &pair->b, test->tolerance, &test->where);
}

/* For shells whose surfaces do not cross, one vertex tells. */
static bool holds(const tn_shell *host, const tn_shell *guest, tn_dvec3 *where) {
    if (!host->surface->closed || guest->surface->triangle_count == 0)
        return false;
    tn_transform to_host = tn_inverse(&host->placement);
    *where = tn_shell_vertex(guest, guest->surface->triangles[0]);
    return tn_surface_holds(host->surface, tn_transform_point(&to_host, *where));
}

bool tn_shells_touch(const tn_shell *a, const tn_shell *b, double tolerance, tn_dvec3 *where) {
    if (!tn_boxes_overlap(tn_box_padded(a->bounds, tolerance), b->bounds))
        return false;
    touch test = {.tolerance = tolerance};
    if (!tn_visit_near_triangles(a, b, tolerance, pair_touches, &test))
        return holds(a, b, where) || holds(b, a, where);
    *where = tn_transform_point(&b->placement, test.where);
    return true;
}

tn_bvh tn_shell_tree(tn_arena *arena, const tn_shell *shells, uint32_t count) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_box *boxes = tn_new(scratch, tn_box, count);
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = shells[i].bounds;
    tn_bvh tree = tn_bvh_build(arena, boxes, count);
    tn_arena_free(scratch);
    return tree;
}

static bool are_copies(const tn_shell *a, const tn_shell *b) {
    const tn_surface *one = a->surface, *other = b->surface;
    if (one->triangle_count != other->triangle_count)
        return false;
    for (uint32_t t = 0; t < one->triangle_count; t++) {
        tn_triangle ours = tn_shell_triangle(a, t), theirs = tn_shell_triangle(b, t);
        for (int i = 0; i < 3; i++)
            if (!tn_same(ours.corners[i], theirs.corners[i]))
                return false;
    }
    return true;
}

tn_bvh tn_distinct_shell_tree(tn_arena *arena, const tn_shell *shells, uint32_t count) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_box *boxes = tn_new(scratch, tn_box, count);
    tn_map latest = tn_map_new(scratch, count); /* the last shell kept with each box */
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *twin = tn_map_slot(&latest, tn_hash_bytes(&shells[i].bounds, sizeof(tn_box)));
        bool copy = *twin != TN_NONE && are_copies(&shells[*twin], &shells[i]);
        boxes[i] = copy ? TN_EMPTY_BOX : shells[i].bounds;
        *twin = copy ? *twin : i;
    }
    tn_bvh tree = tn_bvh_build(arena, boxes, count);
    tn_arena_free(scratch);
    return tree;
}

typedef struct approach {
    double distance;
    tn_dvec3 where;
} approach;

static bool try_sides(void *data, const tn_triangle_pair *pair) {
    approach *nearest = data;
    tn_dvec3 where = {0};
    double distance = tn_sides_distance(&pair->a, &pair->b, &where);
    if (distance < nearest->distance)
        *nearest = (approach){distance, where};
    return false;
}

static void try_vertices(const tn_shell *of, const tn_shell *other, approach *nearest) {
    for (uint32_t v = 0; v < of->surface->vertex_count; v++) {
        tn_dvec3 vertex = tn_shell_vertex(of, v);
        double distance =
            tn_surface_nearest(other->surface, tn_in_shell_frame(other, vertex), nearest->distance)
                .distance;
        if (distance < nearest->distance)
            *nearest = (approach){distance, vertex};
    }
}

double tn_shells_distance(const tn_shell *a, const tn_shell *b, double reach, tn_dvec3 *where) {
    if (tn_shells_touch(a, b, 0, where))
        return 0;
    approach vertices = {reach, {0, 0, 0}};
    try_vertices(a, b, &vertices);
    try_vertices(b, a, &vertices);
    approach sides = vertices;
    tn_visit_near_triangles(a, b, vertices.distance, try_sides, &sides);
    *where = sides.distance < vertices.distance ? tn_transform_point(&b->placement, sides.where)
                                                : vertices.where;
    return sides.distance;
}

tn_mass tn_shell_mass(const tn_shell *shell) {
    tn_dvec3 hub = tn_box_center(shell->bounds), moment = {0};
    double volume = 0;
    for (uint32_t i = 0; shell->surface->closed && i < shell->surface->triangle_count; i++) {
        tn_triangle base = tn_shell_triangle(shell, i);
        tn_dvec3 out = tn_sub(tn_triangle_center(&base), hub);
        double cone = tn_dot(out, tn_triangle_area_vector(&base)) / 6;
        moment = tn_step(moment, out, 0.75 * cone);
        volume += cone;
    }
    return (tn_mass){volume, volume != 0 ? tn_step(hub, moment, 1 / volume) : hub};
}
