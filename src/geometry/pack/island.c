#include "geometry/pack/island.h"

#include "base/parallel.h"
#include "mesh/assemble.h"

enum {
    ISLANDS_TO_A_BATCH = 256
};

/* Gives the island its frame and measures, and moves its outline into that frame. */
static void lay_lengthwise(tn_arena *scratch, tn_island *island) {
    tn_dvec2 *points = tn_new(scratch, tn_dvec2, island->segment_count);
    for (uint32_t i = 0; i < island->segment_count; i++)
        points[i] = island->outline[i].from;
    tn_enclosure box = tn_enclose(scratch, points, island->segment_count);
    island->axis = box.axis;
    island->origin = tn_turned(box.low, box.axis);
    island->size = box.size;
    for (uint32_t i = 0; i < island->segment_count; i++) {
        tn_segment *side = &island->outline[i];
        side->from = tn_island_point(island, tn_narrow2(side->from));
        side->to = tn_island_point(island, tn_narrow2(side->to));
        island->area += tn_cross(side->from, side->to) / 2;
        island->perimeter += tn_distance(side->from, side->to);
    }
    island->area = fabs(island->area);
}

typedef struct tracing {
    const tn_sheet *sheet;
    bool *inner; /* for each side: the island goes on beyond it */
    tn_groups faces;
    tn_island *islands;
} tracing;

static void trace_island(const tracing *job, uint32_t index, const tn_worker *worker) {
    const tn_mesh *mesh = job->sheet->mesh;
    const tn_vec2 *uvs = job->sheet->uvs;
    tn_island island = {.sheet = job->sheet,
                        .faces = tn_group_items(&job->faces, index),
                        .face_count = tn_group_size(&job->faces, index)};
    TN_LIST(tn_segment) outline = {0};
    for (uint32_t i = 0; i < island.face_count; i++) {
        uint32_t face = island.faces[i];
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++)
            if (!job->inner[c])
                tn_push(
                    worker->scratch, &outline,
                    (tn_segment){tn_widen2(uvs[c]), tn_widen2(uvs[tn_next_corner(mesh, face, c)])});
    }
    island.outline = tn_copy(worker->results, outline.items, outline.count);
    island.segment_count = outline.count;
    lay_lengthwise(worker->scratch, &island);
    job->islands[index] = island;
}

static void trace_batch(void *data, size_t batch, const tn_worker *worker) {
    const tracing *job = data;
    uint32_t first = (uint32_t)batch * ISLANDS_TO_A_BATCH;
    for (uint32_t i = first; i < job->faces.count && i < first + ISLANDS_TO_A_BATCH; i++)
        trace_island(job, i, worker);
}

static bool has_positive_area(const tn_sheet *sheet, uint32_t face) {
    const tn_vec2 *uvs = sheet->uvs + sheet->mesh->face_starts[face];
    double area = 0;
    for (uint32_t i = 2; i < tn_face_size(sheet->mesh, face); i++)
        area += tn_uv_area(uvs[0], uvs[i - 1], uvs[i]);
    return area > 0;
}

/* Joins the faces on two sides of an edge if they lie end to end in one chart. A fold joins them
 * but stays in the outline, so that the outline covers every face. */
static void join_sides(tracing *job, const tn_edges *edges, uint32_t *sets, uint32_t a,
                       uint32_t b) {
    const tn_sheet *sheet = job->sheet;
    uint32_t face_a = edges->corner_faces[a], face_b = edges->corner_faces[b];
    if (job->inner[a] || job->inner[b] ||
        tn_face_value(sheet->charts, face_a) != tn_face_value(sheet->charts, face_b) ||
        !tn_same(sheet->uvs[a], sheet->uvs[tn_next_corner(sheet->mesh, face_b, b)]) ||
        !tn_same(sheet->uvs[b], sheet->uvs[tn_next_corner(sheet->mesh, face_a, a)]))
        return;
    tn_sets_join(sets, face_a, face_b);
    job->inner[a] = job->inner[b] =
        has_positive_area(sheet, face_a) && has_positive_area(sheet, face_b);
}

void tn_add_islands(tn_arena *arena, tn_islands *islands, const tn_sheet *sheet) {
    tn_arena *scratch = tn_arena_child(arena);
    const tn_mesh *mesh = sheet->mesh;
    tn_edges edges = tn_find_edges(scratch, mesh);
    tracing job = {.sheet = sheet, .inner = tn_new(scratch, bool, mesh->corner_count)};
    uint32_t *sets = tn_sets_new(scratch, mesh->face_count);
    for (uint32_t edge = 0; edge < edges.sides.count; edge++) {
        const uint32_t *sides = tn_group_items(&edges.sides, edge);
        uint32_t count = tn_group_size(&edges.sides, edge);
        for (uint32_t i = 1; i < count; i++)
            for (uint32_t j = i - TN_MIN(i, 8U); j < i; j++) /* any number may share an edge */
                join_sides(&job, &edges, sets, sides[i], sides[j]);
    }
    job.faces = tn_face_sets_from(arena, sets, mesh->face_count).faces;
    tn_reserve(arena, islands, (size_t)job.faces.count + 1);
    job.islands = islands->items + islands->count;
    islands->count += job.faces.count;
    tn_parallel_for(arena, job.faces.count / ISLANDS_TO_A_BATCH + 1, trace_batch, &job);
    tn_arena_free(scratch);
}

/* How far along the island the middle of each of its faces lies. */
static double *face_stations(tn_arena *arena, const tn_island *island) {
    const tn_mesh *mesh = island->sheet->mesh;
    double *stations = tn_new(arena, double, island->face_count);
    for (uint32_t i = 0; i < island->face_count; i++) {
        uint32_t face = island->faces[i];
        double low = INFINITY, high = -INFINITY;
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
            double x = tn_island_point(island, island->sheet->uvs[c]).x;
            low = TN_MIN(low, x);
            high = TN_MAX(high, x);
        }
        stations[i] = (low + high) / 2;
    }
    return stations;
}

/* Labels the faces 0 before the cut and 1 after it. The cut is near `ideal`, in a wide gap between
 * stations, so that it follows a ring of edges. NULL if there is no gap. */
static uint32_t *sides_of_cut(tn_arena *arena, const tn_island *island, double ideal) {
    const double *stations = face_stations(arena, island);
    const uint32_t *order = tn_order_by(arena, stations, island->face_count);
    uint32_t first_after = 0;
    double best = -INFINITY;
    for (uint32_t i = 1; i < island->face_count; i++) {
        double before = stations[order[i - 1]], after = stations[order[i]];
        double merit = after - before - fabs((before + after) / 2 - ideal) / 2;
        if (after - before > 1e-5 * island->size.x && merit > best) {
            best = merit;
            first_after = i;
        }
    }
    uint32_t *sides = first_after ? tn_new(arena, uint32_t, island->face_count) : NULL;
    for (uint32_t i = first_after; sides && i < island->face_count; i++)
        sides[order[i]] = 1;
    return sides;
}

/* The islands that are left when this one is cut between `sides`. */
static tn_islands pieces_of(tn_arena *arena, const tn_island *island, const uint32_t *sides) {
    const tn_mesh *mesh = island->sheet->mesh;
    tn_mesh bare = {.positions = mesh->positions,
                    .face_starts = mesh->face_starts,
                    .corner_vertices = mesh->corner_vertices,
                    .uvs = {island->sheet->uvs}};
    tn_mesh *alone = tn_mesh_select(arena, &bare, island->faces, island->face_count);
    tn_sheet sheet = {alone, alone->uvs[0], sides};
    tn_islands pieces = {0};
    tn_add_islands(arena, &pieces, &sheet);
    for (tn_island *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        uint32_t *faces = tn_new(arena, uint32_t, piece->face_count);
        for (uint32_t i = 0; i < piece->face_count; i++)
            faces[i] = island->faces[piece->faces[i]];
        piece->faces = faces;
        piece->sheet = island->sheet;
    }
    return pieces;
}

static void add_cut(tn_arena *arena, tn_islands *out, const tn_island *island, double longest) {
    double count = ceil(island->size.x / longest);
    const uint32_t *sides =
        count > 1 ? sides_of_cut(arena, island, island->size.x * floor(count / 2) / count) : NULL;
    if (!sides) {
        tn_push(arena, out, *island);
        return;
    }
    tn_islands pieces = pieces_of(arena, island, sides);
    for (uint32_t i = 0; i < pieces.count; i++)
        add_cut(arena, out, &pieces.items[i], longest);
}

tn_islands tn_cut_islands(tn_arena *arena, tn_islands islands, double longest) {
    tn_islands cut = {0};
    for (uint32_t i = 0; i < islands.count; i++)
        add_cut(arena, &cut, &islands.items[i], longest);
    return cut;
}
