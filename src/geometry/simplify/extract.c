/* A wedge takes its paint from the nearest point of the triangles that it began on. Those are all
 * of one island, so no UV leaves its island and no triangle spans two. */
#include "geometry/simplify/extract.h"

#include "base/map.h"
#include "base/parallel.h"
#include "geometry/simplify/deformation.h"
#include "geometry/simplify/shading.h"
#include "mesh/assemble.h"
#include "mesh/tangents.h"

/* The most that a leaf is lengthened to cover for others. */
static const double GREATEST_GROWTH = 3;

/* Corners and triangles are numbered from the part's first. */
typedef struct extraction {
    const tn_draft *draft;
    const tn_draft_part *part;
    tn_mesh *mesh;
    tn_attribute *paint; /* the mesh's, in the order of the part's */
    uint32_t *corners;   /* the part's corner for each of the mesh's */
    tn_arena *scratch;
} extraction;

static uint32_t wedge_of(const extraction *job, uint32_t corner) {
    uint32_t first = 3 * job->part->first_triangle;
    return tn_sets_root(job->draft->wedges[TN_WEDGE_PAINT], first + corner) - first;
}

static const tn_draft_vertex *vertex_at(const extraction *job, uint32_t corner) {
    const tn_draft *draft = job->draft;
    return &draft->vertices[draft->corner_vertices[3 * job->part->first_triangle + corner]];
}

/* Fills in `corners`, and makes a mesh whose attributes are those that each corner began with. */
static void take_live_triangles(tn_arena *arena, extraction *job) {
    const tn_draft_part *part = job->part;
    const tn_draft *draft = job->draft;
    uint32_t count = 0, vertex_count = 0;
    for (uint32_t t = 0; t < part->triangles.count; t++)
        count += tn_draft_has(draft, part->first_triangle + t);
    uint32_t *numbers = tn_new_unset(job->scratch, part->vertex_count);
    uint32_t *corner_sources = tn_new(job->scratch, uint32_t, 3 * count);
    uint32_t *face_sources = tn_new(job->scratch, uint32_t, count);
    tn_mesh *mesh = job->mesh =
        tn_mesh_new(arena, TN_MIN(part->vertex_count, 3 * count), count, 3 * count);
    job->corners = tn_new(job->scratch, uint32_t, 3 * count);
    for (uint32_t c = 0, out = 0; c < 3 * part->triangles.count; c++) {
        if (!tn_draft_has(draft, part->first_triangle + c / 3))
            continue;
        const tn_draft_vertex *vertex = vertex_at(job, c);
        uint32_t *number = &numbers[vertex - draft->vertices - part->first_vertex];
        if (*number == TN_NONE)
            mesh->positions[ *number = vertex_count++] = vertex->position;
        mesh->corner_vertices[out] = *number;
        corner_sources[out] = part->triangles.corners[c];
        face_sources[out / 3] = part->triangles.faces[c / 3];
        job->corners[out++] = c;
    }
    mesh->vertex_count = vertex_count;
    tn_mesh_gather_attributes(arena, mesh, part->mesh, corner_sources, face_sources);
}

/* The mesh's first corner in each wedge whose vertex has changed; TN_NONE for other wedges. */
static uint32_t *wedge_leaders(const extraction *job) {
    uint32_t *leaders = tn_new_unset(job->scratch, 3 * job->part->triangles.count);
    for (uint32_t c = job->mesh->corner_count; c-- > 0;)
        if (vertex_at(job, job->corners[c])->changed)
            leaders[wedge_of(job, job->corners[c])] = c;
    return leaders;
}

/* Paints a corner of the mesh as the nearest point of one of the part's triangles is painted. */
static void paint_from(const extraction *job, uint32_t corner, uint32_t triangle) {
    const uint32_t *from = job->part->triangles.corners + 3 * triangle;
    tn_mesh *mesh = job->mesh;
    tn_triangle at = tn_source_triangle(job->draft, job->part->first_triangle + triangle);
    tn_vec3 weights =
        tn_weights_in(&at, tn_nearest_on_triangle(&at, tn_corner_position(mesh, corner)));
    for (uint32_t i = 0; i < job->part->paint.count; i++)
        tn_interpolate(tn_value_at(&job->paint[i], corner), &job->part->paint.items[i], from,
                       weights);
}

static void copy_paint(const extraction *job, uint32_t to, uint32_t from) {
    for (const tn_attribute *at = job->paint; at < job->paint + job->part->paint.count; at++)
        memcpy(tn_value_at(at, to), tn_value_at(at, from), tn_value_size(at));
}

/* For each leader, the nearest of the triangles that its wedge began on. */
static uint32_t *nearest_triangles(const extraction *job, const uint32_t *leaders) {
    const tn_mesh *mesh = job->mesh;
    uint32_t count = 3 * job->part->triangles.count, first = job->part->first_triangle;
    uint32_t *nearest = tn_new_unset(job->scratch, mesh->corner_count);
    uint32_t *corner_leaders = tn_new(job->scratch, uint32_t, count);
    double *least = tn_new(job->scratch, double, mesh->corner_count);
    for (uint32_t c = 0; c < count; c++) { /* the nearest corner rules most triangles out */
        uint32_t leader = corner_leaders[c] = leaders[wedge_of(job, c)];
        if (leader == TN_NONE)
            continue;
        double distance2 = tn_length2(tn_sub(tn_corner_position(job->draft->source, 3 * first + c),
                                             tn_corner_position(mesh, leader)));
        if (nearest[leader] == TN_NONE || distance2 < least[leader]) {
            least[leader] = distance2;
            nearest[leader] = c / 3;
        }
    }
    for (uint32_t t = 0; t < count / 3; t++) {
        const uint32_t *three = corner_leaders + 3 * t;
        tn_triangle at = tn_source_triangle(job->draft, first + t);
        tn_box bounds = tn_triangle_bounds(&at);
        for (int i = 0; i < 3; i++) {
            if (three[i] == TN_NONE ||
                (i > 0 && (three[i] == three[0] || three[i] == three[i - 1])))
                continue;
            tn_dvec3 point = tn_corner_position(mesh, three[i]);
            if (tn_box_distance2(bounds, point) >= least[three[i]])
                continue;
            double distance2 = tn_length2(tn_sub(tn_nearest_on_triangle(&at, point), point));
            if (distance2 < least[three[i]]) {
                least[three[i]] = distance2;
                nearest[three[i]] = t;
            }
        }
    }
    return nearest;
}

static void repaint(const extraction *job) {
    tn_mesh *mesh = job->mesh;
    const uint32_t *leaders = wedge_leaders(job);
    const uint32_t *nearest = nearest_triangles(job, leaders);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t leader = leaders[wedge_of(job, job->corners[c])];
        if (leader == c)
            paint_from(job, c, nearest[leader]);
        else if (leader != TN_NONE)
            copy_paint(job, c, leader);
    }
}

/* Enlarges each leaf about its middle by the area that it has inherited, but not into the ground.
 */
static void grow_leaves(const extraction *job) {
    tn_mesh *mesh = job->mesh;
    tn_map numbers = tn_map_new(job->scratch, 0);
    TN_LIST(tn_box) bounds = {0};
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t shell = vertex_at(job, job->corners[c])->shell;
        if (job->draft->shells[shell].heritage == 0)
            continue;
        uint32_t *number = tn_map_slot(&numbers, shell);
        if (*number >= bounds.count) {
            *number = bounds.count;
            tn_push(job->scratch, &bounds, TN_EMPTY_BOX);
        }
        bounds.items[*number] = tn_box_with(bounds.items[*number], tn_corner_position(mesh, c));
    }
    const tn_draft_part *part = job->part;
    for (uint32_t c = 0; c < mesh->corner_count && bounds.count; c++) {
        const tn_draft_vertex *vertex = vertex_at(job, job->corners[c]);
        const tn_draft_shell *leaf = &job->draft->shells[vertex->shell];
        if (leaf->heritage == 0)
            continue;
        tn_dvec3 middle = tn_box_center(bounds.items[tn_map_get(&numbers, vertex->shell)]);
        double growth = fmin(sqrt(1 + leaf->heritage / leaf->area), GREATEST_GROWTH);
        tn_dvec3 was = tn_widen(vertex->position), grown = tn_lerp(middle, was, growth);
        double above = tn_height_above_ground(part, was),
               after = tn_height_above_ground(part, grown);
        if (after < 0 || vertex->grounded)
            grown = vertex->grounded ? was : tn_lerp(was, grown, above / (above - after));
        mesh->positions[mesh->corner_vertices[c]] = tn_narrow(grown);
    }
}

static tn_mesh *extract_part(tn_arena *arena, tn_arena *scratch, const tn_draft *draft,
                             uint32_t part) {
    extraction job = {.draft = draft, .part = &draft->parts[part], .scratch = scratch};
    take_live_triangles(arena, &job);
    tn_mesh *mesh = job.mesh;
    job.paint = tn_copy(scratch, job.part->paint.items, job.part->paint.count);
    for (uint32_t i = 0; i < job.part->paint.count; i++)
        job.paint[i].values = tn_attribute_values(mesh, job.paint[i].name);
    if (job.part->paint.count)
        repaint(&job);
    tn_rebind_deformation(scratch, draft, job.part, job.corners, mesh);
    if (mesh->normals)
        tn_fit_normals(scratch, draft, job.part, mesh, job.corners);
    grow_leaves(&job);
    if (mesh->tangents && mesh->normals && mesh->uvs[0])
        mesh->tangents = tn_mikk_tangents(arena, mesh, mesh->uvs[0]);
    return mesh;
}

typedef struct asset_extraction {
    const tn_draft *draft;
    tn_asset *asset;
} asset_extraction;

static void replace_part(void *data, size_t index, const tn_worker *worker) {
    const asset_extraction *job = data;
    tn_part *part = &job->asset->parts.items[index];
    tn_mesh *mesh = extract_part(worker->results, worker->scratch, job->draft, (uint32_t)index);
    /* Nothing is left of a part whose every triangle names a vertex twice. */
    part->mesh = mesh->face_count ? mesh : tn_mesh_copy(worker->results, part->mesh);
    part->lods.count = 0;
}

tn_asset *tn_extract_asset(tn_arena *arena, const tn_draft *draft, const tn_asset *asset) {
    asset_extraction job = {draft, tn_asset_fork_parts(arena, asset)};
    tn_parallel_for(arena, asset->parts.count, replace_part, &job);
    return job.asset;
}
