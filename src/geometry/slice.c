/* Slab k lies just behind plane k. A vertex's rank is 2k inside that slab and 2k + 1 on that plane,
 * so whole numbers settle every question of side, and neighbouring faces always agree. */
#include "geometry/slice.h"

#include "base/context.h"
#include "base/groups.h"
#include "base/map.h"
#include "base/random.h"
#include "mesh/assemble.h"
#include "mesh/attribute.h"
#include "mesh/triangulate.h"

#define SHORTEST_SIDE_M 1e-4

/* A new corner, a share of the way between two old ones. */
typedef struct blend {
    uint32_t from, to;
    double share;
    uint32_t vertex;
} blend;

typedef struct slicing {
    tn_arena *scratch;
    const tn_mesh *mesh;
    const tn_planes *planes;
    double *heights; /* of each old vertex, above the first plane */
    uint32_t *ranks;
    tn_map vertices; /* new ones, by old vertex or by edge and plane */
    TN_LIST(tn_vec3) positions;
    TN_LIST(blend) corners;
    tn_indices face_ends, faces;
} slicing;

static uint32_t rank_of(const tn_planes *planes, double height) {
    double nearest = TN_CLAMP(round(height / planes->spacing), 0.0, planes->count - 1.0);
    double above = height - nearest * planes->spacing;
    return 2 * (uint32_t)nearest + (above >= -planes->snap) + (above > planes->snap);
}

static uint32_t corner_rank(const slicing *job, uint32_t corner) {
    return job->ranks[job->mesh->corner_vertices[corner]];
}

static blend with_vertex(slicing *job, blend corner, uint64_t key) {
    uint32_t *vertex = tn_map_slot(&job->vertices, key);
    if (*vertex == TN_NONE) {
        *vertex = job->positions.count;
        tn_push(job->scratch, &job->positions,
                tn_narrow(tn_lerp(tn_corner_position(job->mesh, corner.from),
                                  tn_corner_position(job->mesh, corner.to), corner.share)));
    }
    corner.vertex = *vertex;
    return corner;
}

/* Always from the lower corner, so that both faces on the edge get the same bits. */
static blend crossing(slicing *job, uint32_t a, uint32_t b, uint32_t plane) {
    uint32_t from = corner_rank(job, a) < corner_rank(job, b) ? a : b, to = a + b - from;
    uint32_t low = job->mesh->corner_vertices[from], high = job->mesh->corner_vertices[to];
    double rise = plane * job->planes->spacing - job->heights[low];
    return with_vertex(job, (blend){from, to, rise / (job->heights[high] - job->heights[low]), 0},
                       tn_hash_pair(tn_pair_key(low, high), plane));
}

/* A convex polygon, as a fan of quads. */
static void add_polygon(slicing *job, uint32_t face, const blend *corners, uint32_t count) {
    for (uint32_t first = 1; first + 1 < count; first += 2) {
        tn_push(job->scratch, &job->corners, corners[0]);
        for (uint32_t i = first; i < TN_MIN(first + 3, count); i++)
            tn_push(job->scratch, &job->corners, corners[i]);
        tn_push(job->scratch, &job->face_ends, job->corners.count);
        tn_push(job->scratch, &job->faces, face);
    }
}

typedef struct polygon {
    uint32_t face, count, corners[4];
    uint32_t lowest, highest; /* ranks */
} polygon;

static polygon polygon_of(const slicing *job, uint32_t face, const uint32_t *corners,
                          uint32_t count) {
    polygon whole = {face, count, .lowest = TN_NONE};
    for (uint32_t i = 0; i < count; i++) {
        whole.corners[i] = corners[i];
        whole.lowest = TN_MIN(whole.lowest, corner_rank(job, corners[i]));
        whole.highest = TN_MAX(whole.highest, corner_rank(job, corners[i]));
    }
    return whole;
}

static void add_part_in_slab(slicing *job, const polygon *whole, uint32_t slab) {
    blend kept[12];
    uint32_t count = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        uint32_t a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        uint32_t from = corner_rank(job, a), to = corner_rank(job, b);
        if (from + 1 >= 2 * slab && from <= 2 * slab + 1)
            kept[count++] = with_vertex(job, (blend){a, a, 0, 0}, job->mesh->corner_vertices[a]);
        for (uint32_t turn = 0; turn < 2; turn++) {
            uint32_t above = slab + (from < to ? turn : 1 - turn); /* the slab above the plane */
            if (TN_MIN(from, to) + 1 < 2 * above && TN_MAX(from, to) >= 2 * above)
                kept[count++] = crossing(job, a, b, above - 1);
        }
    }
    add_polygon(job, whole->face, kept, count);
}

static void add_parts(slicing *job, const polygon *whole) {
    uint32_t first = (whole->lowest + 1) / 2;
    uint32_t last = job->planes->only_back ? 0 : TN_MAX(first, whole->highest / 2);
    for (uint32_t slab = first; slab <= last; slab++)
        add_part_in_slab(job, whole, slab);
}

/* Whether a face can be divided as it is: it is flat and convex, and no side runs along a plane
 * that crosses it. */
static bool divides_whole(const slicing *job, const polygon *whole) {
    if (whole->count == 3 || (whole->lowest % 2 == 0 && whole->lowest == whole->highest))
        return true;
    bool crossed = (whole->lowest + 1) / 2 < whole->highest / 2;
    tn_dvec3 normal = tn_unit(tn_face_area_vector(job->mesh, whole->face));
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t a = whole->corners[i], b = whole->corners[(i + 1) % 4], rank = corner_rank(job, a);
        bool along_plane = rank % 2 && rank == corner_rank(job, b);
        tn_dvec3 turn =
            tn_area_vector(tn_corner_position(job->mesh, a), tn_corner_position(job->mesh, b),
                           tn_corner_position(job->mesh, whole->corners[(i + 2) % 4]));
        if (crossed && tn_dot(tn_unit(turn), normal) < 1 - 1e-8)
            return false;
        if (along_plane && (rank == corner_rank(job, whole->corners[(i + 2) % 4]) ||
                            (rank > whole->lowest && rank < whole->highest)))
            return whole->lowest == whole->highest;
    }
    return true;
}

/* Where a plane crosses a sliver, its two crossings become one vertex. */
static uint32_t *join_close_crossings(const slicing *job) {
    uint32_t *sets = tn_sets_new(job->scratch, job->positions.count);
    const blend *corners = job->corners.items;
    for (uint32_t face = 0, start = 0; face < job->faces.count; face++) {
        uint32_t end = job->face_ends.items[face];
        for (const blend *a = corners + start, *b = corners + end - 1; a < corners + end; b = a++)
            if ((a->from != a->to || b->from != b->to) &&
                tn_distance(job->positions.items[a->vertex], job->positions.items[b->vertex]) <
                    fmin(job->planes->snap, SHORTEST_SIDE_M))
                tn_sets_join(sets, a->vertex, b->vertex);
        start = end;
    }
    return sets;
}

/* In place. A face that is left with under three corners goes too. */
static void drop_short_sides(slicing *job) {
    uint32_t *labels = join_close_crossings(job), count = job->positions.count, vertices = 0;
    job->positions.count = tn_sets_label(labels, count);
    for (uint32_t v = 0; v < count; v++)
        if (labels[v] == vertices)
            job->positions.items[vertices++] = job->positions.items[v];
    uint32_t faces = 0, kept = 0;
    for (uint32_t face = 0, c = 0; face < job->faces.count; face++) {
        uint32_t first = kept, end = job->face_ends.items[face];
        for (uint32_t before = labels[job->corners.items[end - 1].vertex]; c < end; c++) {
            blend corner = job->corners.items[c];
            corner.vertex = labels[corner.vertex];
            if (corner.vertex != before)
                job->corners.items[kept++] = corner;
            before = corner.vertex;
        }
        if (kept - first < 3) {
            kept = first;
            continue;
        }
        job->faces.items[faces] = job->faces.items[face];
        job->face_ends.items[faces++] = kept;
    }
    job->faces.count = job->face_ends.count = faces;
    job->corners.count = kept;
}

static void blend_attributes(tn_mesh *sliced, const tn_mesh *mesh, const blend *corners) {
    for (tn_attribute_walk walk = {.mesh = mesh}; tn_next_attribute(&walk);) {
        tn_attribute blended = walk.at;
        blended.values = tn_attribute_values(sliced, blended.name);
        for (uint32_t c = 0; blended.domain == TN_PER_CORNER && c < sliced->corner_count; c++) {
            float share = (float)corners[c].share;
            const uint32_t ends[] = {corners[c].from, corners[c].to, corners[c].from};
            if (share != 0)
                tn_interpolate(tn_value_at(&blended, c), &walk.at, ends,
                               tn_v3(1 - share, share, 0));
        }
    }
}

static tn_mesh *finished_mesh(tn_arena *arena, const slicing *job) {
    tn_mesh *sliced =
        tn_mesh_new(arena, job->positions.count, job->faces.count, job->corners.count);
    uint32_t *sources = tn_new(job->scratch, uint32_t, job->corners.count);
    for (uint32_t v = 0; v < job->positions.count; v++)
        sliced->positions[v] = job->positions.items[v];
    for (uint32_t face = 0; face < job->faces.count; face++)
        sliced->face_starts[face + 1] = job->face_ends.items[face];
    for (uint32_t c = 0; c < job->corners.count; c++) {
        sliced->corner_vertices[c] = job->corners.items[c].vertex;
        sources[c] = job->corners.items[c].from;
    }
    tn_mesh_gather_attributes(arena, sliced, job->mesh, sources, job->faces.items);
    blend_attributes(sliced, job->mesh, job->corners.items);
    return sliced;
}

tn_mesh *tn_mesh_sliced(tn_arena *arena, const tn_mesh *mesh, const tn_planes *planes,
                        uint32_t max_corners) {
    tn_arena *scratch = tn_arena_child(arena);
    slicing job = {scratch,
                   mesh,
                   planes,
                   tn_new(scratch, double, mesh->vertex_count),
                   tn_new(scratch, uint32_t, mesh->vertex_count),
                   .vertices = tn_map_new(scratch, mesh->vertex_count)};
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        job.heights[v] =
            tn_dot(tn_sub(tn_widen(mesh->positions[v]), planes->origin), planes->normal);
        job.ranks[v] = rank_of(planes, job.heights[v]);
    }
    const uint32_t *triangles = tn_triangulate(scratch, mesh).corners;
    for (uint32_t face = 0; face < mesh->face_count && job.corners.count <= max_corners; face++) {
        uint32_t c = mesh->face_starts[face], size = tn_face_size(mesh, face);
        polygon whole = polygon_of(&job, face, (uint32_t[]){c, c + 1, c + 2, c + 3}, size);
        bool as_it_is = divides_whole(&job, &whole);
        if (as_it_is)
            add_parts(&job, &whole);
        for (uint32_t i = 2; i < size; i++, triangles += 3) {
            polygon half = polygon_of(&job, face, triangles, 3);
            if (!as_it_is)
                add_parts(&job, &half);
        }
        tn_checkpoint(tn_context_of(arena));
    }
    if (job.faces.count)
        drop_short_sides(&job);
    tn_mesh *sliced = job.corners.count <= max_corners ? finished_mesh(arena, &job) : NULL;
    tn_arena_free(scratch);
    return sliced;
}
