#include "geometry/weighted_normals.h"

#include "mesh/topology.h"

#define FLAT_COSINE 0.99999
#define CHAMFER_COSINE 0.55 /* of 57 degrees */
#define DOMINANCE 12        /* in area */

typedef struct surface {
    const tn_mesh *mesh;
    tn_edges edges;
    tn_dvec3 *normals; /* for each face */
    uint32_t *regions; /* for each face: its flat region */
    double *areas;     /* for each region */
    uint32_t *fans;    /* disjoint sets of corners that share a normal */
} surface;

static uint32_t next_corner(const surface *job, uint32_t corner) {
    return tn_next_corner(job->mesh, job->edges.corner_faces[corner], corner);
}

static surface surface_of(tn_arena *arena, const tn_mesh *mesh) {
    surface job = {mesh,
                   tn_find_edges(arena, mesh),
                   tn_new(arena, tn_dvec3, mesh->face_count),
                   tn_sets_new(arena, mesh->face_count),
                   tn_new(arena, double, mesh->face_count),
                   tn_sets_new(arena, mesh->corner_count)};
    const uint32_t *faces = job.edges.corner_faces;
    for (uint32_t face = 0; face < mesh->face_count; face++)
        job.normals[face] = tn_unit(tn_face_area_vector(mesh, face));
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t twin = tn_opposite_side(&job.edges, c);
        if (twin == TN_NONE || mesh->corner_vertices[twin] == mesh->corner_vertices[c])
            continue;
        if (tn_dot(job.normals[faces[c]], job.normals[faces[twin]]) > FLAT_COSINE)
            tn_sets_join(job.regions, faces[c], faces[twin]);
        if (tn_same(mesh->normals[c], mesh->normals[next_corner(&job, twin)]))
            tn_sets_join(job.fans, c, next_corner(&job, twin));
    }
    tn_sets_label(job.regions, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        job.areas[job.regions[face]] += tn_length(tn_face_area_vector(mesh, face));
    return job;
}

static uint32_t region_at(const surface *job, uint32_t corner) {
    return job->regions[job->edges.corner_faces[corner]];
}

/* For each fan, by its root: a corner on its largest region. */
static uint32_t *leaders_of(tn_arena *arena, const surface *job) {
    uint32_t *leaders = tn_sets_new(arena, job->mesh->corner_count);
    for (uint32_t c = 0; c < job->mesh->corner_count; c++) {
        uint32_t *leader = &leaders[tn_sets_root(job->fans, c)];
        *leader = job->areas[region_at(job, c)] > job->areas[region_at(job, *leader)] ? c : *leader;
    }
    return leaders;
}

void tn_favour_flat_faces(tn_arena *arena, tn_mesh *mesh) {
    tn_arena *scratch = tn_arena_child(arena);
    surface job = surface_of(scratch, mesh);
    const uint32_t *leaders = leaders_of(scratch, &job);
    bool *contested = tn_new(scratch, bool, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t fan = tn_sets_root(job.fans, c), largest = region_at(&job, leaders[fan]);
        contested[fan] |= region_at(&job, c) != largest &&
                          DOMINANCE * job.areas[region_at(&job, c)] >= job.areas[largest];
    }
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t fan = tn_sets_root(job.fans, c);
        if (!contested[fan] && job.areas[region_at(&job, leaders[fan])] > 0)
            mesh->normals[c] = tn_narrow(job.normals[job.edges.corner_faces[leaders[fan]]]);
    }
    tn_arena_free(scratch);
}

/* How far the side's face reaches from it, in UV set 0. */
static double uv_width(const surface *job, uint32_t side) {
    const tn_vec2 *uvs = job->mesh->uvs[0];
    tn_vec2 along = tn_unit(tn_sub(uvs[next_corner(job, side)], uvs[side]));
    double width = 0;
    for (uint32_t c = next_corner(job, side); c != side; c = next_corner(job, c))
        width = fmax(width, fabsf(tn_cross(along, tn_sub(uvs[c], uvs[side]))));
    return width;
}

static bool shows_a_hairline(const surface *job, uint32_t side, uint32_t twin, double least_width) {
    const tn_mesh *mesh = job->mesh;
    uint32_t beside = next_corner(job, twin);
    return mesh->corner_vertices[side] == mesh->corner_vertices[beside] &&
           !tn_same(mesh->normals[side], mesh->normals[beside]) &&
           tn_dot(mesh->normals[side], mesh->normals[beside]) > CHAMFER_COSINE &&
           tn_same(mesh->uvs[0][side], mesh->uvs[0][beside]) &&
           tn_same(mesh->uvs[0][twin], mesh->uvs[0][next_corner(job, side)]) &&
           fmin(uv_width(job, side), uv_width(job, twin)) >= least_width;
}

/* The map is to undo the change, which it cannot for a face that the normal only grazes. */
tn_vec3 *tn_softened_normals(tn_arena *arena, const tn_mesh *mesh, double least_width) {
    tn_arena *scratch = tn_arena_child(arena);
    surface job = surface_of(scratch, mesh);
    bool changes = false;
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t twin = tn_opposite_side(&job.edges, c);
        if (twin != TN_NONE && shows_a_hairline(&job, c, twin, least_width)) {
            tn_sets_join(job.fans, c, next_corner(&job, twin));
            changes = true;
        }
    }
    tn_vec3 *normals = changes ? tn_copy(arena, mesh->normals, mesh->corner_count) : NULL;
    const uint32_t *leaders = leaders_of(scratch, &job);
    for (uint32_t c = 0; normals && c < mesh->corner_count; c++) {
        tn_vec3 shared = mesh->normals[leaders[tn_sets_root(job.fans, c)]];
        normals[c] = tn_dot(shared, normals[c]) > CHAMFER_COSINE ? shared : normals[c];
    }
    tn_arena_free(scratch);
    return normals;
}
