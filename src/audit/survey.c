#include "audit/survey.h"

#include "base/parallel.h"
#include "mesh/topology.h"
#include "mesh/weld.h"

/* Adds the sites that were found in a piece's own frame, for one placement of it. */
static void place_sites(tn_arena *arena, tn_sites *sites, const tn_sites *local,
                        const tn_anatomy *anatomy, uint32_t instance) {
    const tn_transform *placement = &anatomy->instances.items[instance].placement;
    for (uint32_t i = 0; i < local->listed.count && sites->listed.count < TN_MAX_LISTED_SITES;
         i++) {
        const tn_site *site = &local->listed.items[i];
        tn_push(arena, &sites->listed,
                (tn_site){instance, site->face, tn_transform_point(placement, site->position),
                          .corner = site->corner});
    }
    sites->count += local->count;
}

/* The search of one piece. */
typedef struct inspection {
    const tn_worker *worker;
    const tn_piece *piece;
    double scale;
    tn_sites *faults;
} inspection;

static void note(const inspection *job, tn_fault fault, uint32_t face, tn_dvec3 position) {
    tn_add_site(job->worker->results, &job->faults[fault],
                (tn_site){0, face, .position = position});
}

static void inspect_loose(const inspection *job) {
    const tn_mesh *mesh = job->piece->mesh, *strokes = mesh->strokes;
    for (uint32_t i = 0; i < job->piece->loose_vertices.count; i++)
        note(job, TN_FAULT_loose_vertices, TN_NONE,
             tn_widen(mesh->positions[job->piece->loose_vertices.items[i]]));
    for (uint32_t i = 0; strokes && i < strokes->face_count; i++)
        note(job, tn_face_size(strokes, i) == 1 ? TN_FAULT_loose_vertices : TN_FAULT_loose_edges,
             TN_NONE, tn_face_center(strokes, i));
}

/* Drops the sides of collapsed faces, which go there and back along one edge. Returns the rest. */
static uint32_t drop_collapsed(const tn_edges *edges, uint32_t *corners, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + 1 < count && edges->corner_faces[corners[i]] == edges->corner_faces[corners[i + 1]])
            i++;
        else
            corners[kept++] = corners[i];
    }
    return kept;
}

static void inspect_edges(const inspection *job) {
    const tn_mesh *mesh = job->piece->mesh;
    tn_edges edges = tn_find_edges(job->worker->scratch, mesh);
    for (uint32_t edge = 0; edge < edges.sides.count; edge++) {
        uint32_t *corners = tn_group_items(&edges.sides, edge);
        uint32_t sides = drop_collapsed(&edges, corners, tn_group_size(&edges.sides, edge));
        /* Two faces that run the same way along an edge disagree about which side is out. */
        if (sides == 0 ||
            (sides == 2 && mesh->corner_vertices[corners[0]] != mesh->corner_vertices[corners[1]]))
            continue;
        uint32_t face = edges.corner_faces[corners[0]];
        tn_dvec3 middle =
            tn_lerp(tn_corner_position(mesh, corners[0]),
                    tn_corner_position(mesh, tn_next_corner(mesh, face, corners[0])), 0.5);
        tn_fault fault = sides == 1 ? TN_FAULT_open_edges : TN_FAULT_non_manifold_edges;
        tn_add_site(job->worker->results, &job->faults[fault],
                    (tn_site){0, face, middle, .corner = corners[0]});
    }
}

static void inspect_faces(const inspection *job) {
    const tn_mesh *mesh = job->piece->mesh;
    double least = 2 * TN_ZERO_AREA_M2 * job->scale * job->scale;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        if (tn_length2(tn_face_area_vector(mesh, face)) <= least * least)
            note(job, TN_FAULT_zero_area_faces, face, tn_face_center(mesh, face));
        if (tn_face_size(mesh, face) > 4)
            note(job, TN_FAULT_ngons, face, tn_face_center(mesh, face));
    }
}

static void inspect_doubles(const inspection *job) {
    const tn_mesh *mesh = job->piece->mesh;
    uint32_t *labels = tn_new(job->worker->scratch, uint32_t, mesh->vertex_count);
    if (tn_weld(job->worker->scratch, labels, mesh->positions, mesh->vertex_count,
                TN_DOUBLES_M * job->scale) == mesh->vertex_count)
        return;
    uint32_t *faces = tn_new_unset(job->worker->scratch, mesh->vertex_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++)
            faces[mesh->corner_vertices[c]] = face;
    for (uint32_t v = 0, fresh = 0; v < mesh->vertex_count; v++) {
        if (labels[v] == fresh)
            fresh++;
        else
            note(job, TN_FAULT_doubles, faces[v], tn_widen(mesh->positions[v]));
    }
}

/* Judged by up to 256 of its vertices. */
static bool lies_within(const tn_shell *inner, const tn_shell *outer) {
    uint32_t count = inner->surface->vertex_count;
    for (uint32_t v = 0; v < count; v += 1 + count / 256)
        if (!tn_surface_holds(outer->surface, tn_in_shell_frame(outer, tn_shell_vertex(inner, v))))
            return false;
    return true;
}

/* A shell that faces inward from inside another is the wall of a hollow. */
static bool lines_a_hollow(const tn_anatomy *anatomy, uint32_t shell) {
    tn_box bounds = anatomy->shells[shell].bounds;
    tn_dvec3 point = tn_shell_vertex(&anatomy->shells[shell], 0);
    for (tn_bvh_search s = tn_bvh_start(&anatomy->tree);
         tn_bvh_next_in(&s, &(tn_box){point, point});) {
        const tn_shell *other = &anatomy->shells[s.item];
        if (s.item != shell && other->surface->closed &&
            tn_box_distance2(other->bounds, bounds.low) == 0 &&
            tn_box_distance2(other->bounds, bounds.high) == 0 &&
            lies_within(&anatomy->shells[shell], other))
            return true;
    }
    return false;
}

static tn_sites find_inverted_shells(tn_arena *arena, const tn_anatomy *anatomy) {
    tn_sites sites = {0};
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++) {
        const tn_surface *surface = anatomy->shells[shell].surface;
        double noise = 1e-7 * pow(tn_box_diagonal(surface->bounds), 3); /* of a two-sided sheet */
        if (surface->closed && tn_surface_volume(surface) < -noise &&
            !lines_a_hollow(anatomy, shell))
            tn_add_site(arena, &sites,
                        (tn_site){anatomy->labels[shell].instance, surface->faces[0],
                                  .position = tn_box_center(anatomy->shells[shell].bounds),
                                  .shell = &anatomy->shells[shell]});
    }
    return sites;
}

typedef struct surveying {
    tn_survey *survey;
    double contact_m;
    tn_sites (*piece_faults)[TN_FAULT_COUNT];
} surveying;

enum {
    COPLANAR_TASK,
    COMPONENT_TASK,
    INVERTED_TASK,
    WHOLE_ASSET_TASKS
};

static void (*const inspections[])(const inspection *) = {inspect_edges, inspect_doubles,
                                                          inspect_faces, inspect_loose};

static void run_task(void *data, size_t task, const tn_worker *worker) {
    const surveying *job = data;
    tn_survey *survey = job->survey;
    const tn_anatomy *anatomy = survey->anatomy;
    if (task == COPLANAR_TASK) {
        survey->faults[TN_FAULT_coplanar_pairs] = tn_find_coplanar_pairs(
            worker->results, anatomy, (tn_coplanar_test){.plane_m = TN_COPLANAR_M * survey->scale});
    } else if (task == COMPONENT_TASK) {
        survey->components = tn_find_components(worker->results, anatomy, job->contact_m);
    } else if (task == INVERTED_TASK) {
        survey->faults[TN_FAULT_inverted_shells] = find_inverted_shells(worker->results, anatomy);
    } else {
        size_t piece = (task - WHOLE_ASSET_TASKS) / TN_COUNT(inspections),
               kind = (task - WHOLE_ASSET_TASKS) % TN_COUNT(inspections);
        inspections[kind](&(inspection){worker, &anatomy->pieces.items[piece], survey->scale,
                                        job->piece_faults[piece]});
    }
}

const tn_survey *tn_survey_of(tn_arena *arena, const tn_anatomy *anatomy, double scale,
                              double contact_m) {
    tn_survey *survey = tn_new(arena, tn_survey, 1);
    *survey = (tn_survey){.anatomy = anatomy, .scale = scale};
    surveying job = {survey, contact_m,
                     tn_allocate(arena, anatomy->pieces.count, sizeof *job.piece_faults)};
    tn_parallel_for(arena, WHOLE_ASSET_TASKS + anatomy->pieces.count * TN_COUNT(inspections),
                    run_task, &job);
    for (uint32_t i = 0; i < anatomy->instances.count; i++)
        for (int fault = 0; fault < TN_FAULT_COUNT; fault++)
            place_sites(arena, &survey->faults[fault],
                        &job.piece_faults[anatomy->instances.items[i].piece][fault], anatomy, i);
    return survey;
}
