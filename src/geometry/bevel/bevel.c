/* The faces draw back to their rails. A strip then spans each beveled edge, with a circular
 * profile, and a patch closes each corner where three or more meet. */
#include "geometry/bevel/bevel.h"

#include "geometry/bevel/rails.h"
#include "geometry/resample.h"
#include "mesh/assemble.h"
#include "mesh/attribute.h"
#include "mesh/topology.h"
#include "spatial/surface.h"

#define SMOOTH_COSINE 0.9995F
#define DOME 0.77 /* puts the middle of a cube's corner patch on its sphere */

typedef struct corner {
    uint32_t vertex;
    tn_vec3 normal, grain;
} corner;

typedef struct beveling {
    tn_arena *arena;
    tn_rails rails;
    uint32_t segments;
    tn_surface surface; /* these three are of the source */
    tn_groups vertex_corners;
    uint32_t *patches;  /* for each triangle */
    corner *at_sides;   /* for each side: its triangle's corner */
    uint32_t *profiles; /* for each beveled side: where its arc starts in `arcs` */
    tn_indices arcs;    /* the vertices across the side at its start, from its right to its left */
    TN_LIST(tn_vec3) positions;
    TN_LIST(corner) corners;
    tn_indices labels;
} beveling;

static uint32_t add_vertex(beveling *job, tn_dvec3 point) {
    tn_push(job->arena, &job->positions, tn_narrow(point));
    return job->positions.count - 1;
}

static tn_dvec3 point_of(const beveling *job, uint32_t vertex) {
    return tn_widen(job->positions.items[vertex]);
}

static void add_triangle(beveling *job, corner a, corner b, corner c, uint32_t side) {
    if (a.vertex == b.vertex || b.vertex == c.vertex || c.vertex == a.vertex)
        return;
    tn_push(job->arena, &job->corners, a);
    tn_push(job->arena, &job->corners, b);
    tn_push(job->arena, &job->corners, c);
    tn_push(job->arena, &job->labels, job->rails.mesh.labels.items[side / 3]);
}

/* Edits may have brought the side's triangle to a vertex that was not its own. This is the corner
 * that the vertex had on the most alike of its faces. */
static uint32_t source_corner(const beveling *job, uint32_t side) {
    const tn_rails *rails = &job->rails;
    uint32_t vertex = rails->mesh.vertices.items[rails->mesh.starts.items[side]].origin;
    const uint32_t *corners = tn_group_items(&job->vertex_corners, vertex);
    tn_dvec3 own = rails->normals[rails->mesh.labels.items[side / 3]];
    uint32_t best = corners[0];
    for (uint32_t i = 1; i < tn_group_size(&job->vertex_corners, vertex); i++)
        if (tn_dot(own, rails->normals[corners[i] / 3]) > tn_dot(own, rails->normals[best / 3]))
            best = corners[i];
    return best;
}

/* The source's normal where the corner has moved to, on the smooth patch that it started on. */
static tn_vec3 normal_at(const beveling *job, uint32_t side) {
    const tn_mesh *source = job->rails.source;
    uint32_t start = source_corner(job, side), nearest = TN_NONE;
    tn_dvec3 point = job->rails.points[side], foot = point;
    double least2 = tn_length2(tn_sub(point, tn_corner_position(source, start)));
    for (tn_bvh_search s = tn_bvh_start(&job->surface.tree);
         least2 > 0 && tn_bvh_next_near(&s, point, least2);) {
        if (job->patches[s.item] != job->patches[start / 3])
            continue;
        tn_triangle triangle = tn_surface_triangle(&job->surface, s.item);
        tn_dvec3 on_it = tn_nearest_on_triangle(&triangle, point);
        if (tn_length2(tn_sub(on_it, point)) < least2) {
            least2 = tn_length2(tn_sub(on_it, point));
            nearest = s.item;
            foot = on_it;
        }
    }
    if (nearest == TN_NONE)
        return source->normals[start];
    const tn_vec3 *at = source->normals + 3 * (size_t)nearest;
    tn_vec3 weights = tn_weights_in(source, nearest, foot);
    return tn_unit(tn_step(tn_lerp(at[0], at[1], weights.y), tn_sub(at[2], at[0]), weights.z));
}

static corner corner_at(const beveling *job, uint32_t side, uint32_t vertex) {
    const tn_mesh *source = job->rails.source;
    uint32_t label = job->rails.mesh.labels.items[side / 3];
    tn_vec3 weights = tn_weights_in(source, label, job->rails.points[side]);
    corner found = {.vertex = vertex, .normal = normal_at(job, side)};
    for (uint32_t k = 0; k < 3; k++)
        found.grain = tn_step(found.grain, source->grain[3 * label + k], tn_axis(weights, (int)k));
    return found;
}

/* Gives each sector round a vertex a vertex of its own. */
static void add_sectors(beveling *job, uint32_t leaving) {
    const tn_rails *rails = &job->rails;
    uint32_t start = tn_next_beveled(rails, leaving);
    const corner *before = NULL;
    TN_EACH_SIDE_ROUND(side, &rails->mesh, start == TN_NONE ? leaving : start) {
        before = tn_side_is_beveled(rails, side) ? NULL : before;
        corner *own = &job->at_sides[side];
        *own = corner_at(job, side, before ? before->vertex : add_vertex(job, rails->points[side]));
        before = own;
    }
}

static uint32_t side_on_right(const beveling *job, uint32_t side) {
    return tn_side_after(job->rails.mesh.twins[side]);
}

/* A rational quadratic Bézier curve: an arc that is tangent to both faces. */
static void add_profile(beveling *job, uint32_t side, bool mitred) {
    const tn_rails *rails = &job->rails;
    uint32_t right = side_on_right(job, side);
    tn_dvec3 tip = tn_side_point(&rails->mesh, side);
    tn_dvec3 a = tn_sub(rails->points[right], tip), b = tn_sub(rails->points[side], tip);
    tn_dvec3 along = tn_unit(tn_side_vector(&rails->mesh, side));
    tn_dvec3 control = tn_scale(along, mitred ? 0 : tn_dot(tn_lerp(a, b, 0.5), along));
    double weight = sin(tn_angle_between(tn_across(a, along), tn_across(b, along)) / 2);
    bool tapers = job->at_sides[right].vertex == job->at_sides[side].vertex;
    job->profiles[side] = job->arcs.count;
    tn_push(job->arena, &job->arcs, job->at_sides[right].vertex);
    for (uint32_t i = 1; i < job->segments; i++) {
        double t = (double)i / job->segments, s = 1 - t, middle = 2 * s * t * weight;
        tn_dvec3 sum = tn_step(tn_step(tn_scale(a, s * s), control, middle), b, t * t);
        uint32_t vertex = tapers ? job->at_sides[side].vertex
                                 : add_vertex(job, tn_step(tip, sum, 1 / (s * s + middle + t * t)));
        tn_push(job->arena, &job->arcs, vertex);
    }
    tn_push(job->arena, &job->arcs, job->at_sides[side].vertex);
}

static corner profile_corner(const beveling *job, uint32_t side, uint32_t step) {
    const corner *right = &job->at_sides[side_on_right(job, side)], *left = &job->at_sides[side];
    float share = (float)step / (float)job->segments;
    return (corner){job->arcs.items[job->profiles[side] + step],
                    tn_unit(tn_lerp(right->normal, left->normal, job->segments > 1 ? share : 0.5F)),
                    tn_lerp(right->grain, left->grain, share)};
}

typedef TN_LIST(corner) ring;

static corner middle_of(beveling *job, ring rim) {
    tn_dvec3 ends = {0}, middles = {0}, area = {0};
    corner middle = {0};
    double arcs = (double)rim.count / job->segments;
    for (uint32_t i = 0; i < rim.count; i++) {
        uint32_t step = i % job->segments;
        tn_dvec3 point = point_of(job, rim.items[i].vertex);
        ends = tn_step(ends, point, (step == 0) / arcs);
        middles =
            tn_step(middles, point,
                    ((step == job->segments / 2) + (step == (job->segments + 1) / 2)) / (2 * arcs));
        area = tn_add(area, tn_area_vector(point_of(job, rim.items[0].vertex), point,
                                           point_of(job, rim.items[(i + 1) % rim.count].vertex)));
        middle.grain = tn_step(middle.grain, rim.items[i].grain, 1 / (float)rim.count);
    }
    middle.normal = tn_narrow(tn_unit(area));
    if (rim.count > 3)
        middle.vertex = add_vertex(
            job, job->segments > 1 ? tn_step(middles, tn_sub(middles, ends), DOME) : ends);
    return middle;
}

static void add_patch(beveling *job, uint32_t first) {
    ring rim = {0};
    TN_EACH_SIDE_ROUND(side, &job->rails.mesh, first) {
        for (uint32_t i = 0; i < job->segments && tn_side_is_beveled(&job->rails, side); i++)
            tn_push(job->arena, &rim, profile_corner(job, side, i));
    }
    corner middle = middle_of(job, rim);
    for (uint32_t i = 0; i < rim.count && job->segments == 1; i++)
        rim.items[i].normal = middle.normal;
    if (rim.count == 3)
        add_triangle(job, rim.items[0], rim.items[1], rim.items[2], first);
    for (uint32_t i = 0; i < rim.count && rim.count > 3; i++)
        add_triangle(job, middle, rim.items[i], rim.items[(i + 1) % rim.count], first);
}

static void add_joint(beveling *job, uint32_t leaving) {
    uint32_t first = tn_next_beveled(&job->rails, leaving);
    if (first == TN_NONE)
        return;
    uint32_t second = tn_next_beveled(&job->rails, first);
    bool mitred = tn_next_beveled(&job->rails, second) == first;
    add_profile(job, first, mitred);
    if (mitred && second != first) { /* the two share one arc */
        job->profiles[second] = job->arcs.count;
        for (uint32_t i = job->segments + 1; i-- > 0;) {
            uint32_t vertex = job->arcs.items[job->profiles[first] + i];
            tn_push(job->arena, &job->arcs, vertex);
        }
    } else if (!mitred) {
        for (uint32_t side = second; side != first; side = tn_next_beveled(&job->rails, side))
            add_profile(job, side, false);
        add_patch(job, first);
    }
}

static void add_strip(beveling *job, uint32_t side) {
    uint32_t twin = job->rails.mesh.twins[side], last = job->segments;
    for (uint32_t i = 0; i < last; i++) {
        corner near = profile_corner(job, side, i), far = profile_corner(job, twin, last - i - 1);
        uint32_t owner = 2 * i + 1 < last ? twin : side;
        add_triangle(job, near, profile_corner(job, twin, last - i), far, owner);
        add_triangle(job, near, far, profile_corner(job, side, i + 1), owner);
    }
}

static tn_mesh *finished_mesh(tn_arena *arena, const beveling *job) {
    tn_mesh *mesh = tn_mesh_new(arena, 0, job->labels.count, job->corners.count);
    tn_mesh labelled = tn_bare_mesh(job->rails.source);
    for (tn_attribute_walk walk = {.mesh = job->rails.source}; tn_next_attribute(&walk);)
        if (walk.at.domain == TN_PER_FACE)
            tn_mesh_set_attribute(job->arena, &labelled, walk.at);
    tn_mesh_gather_attributes(arena, mesh, &labelled, NULL, job->labels.items);
    mesh->vertex_count = job->positions.count;
    mesh->positions = tn_copy(arena, job->positions.items, job->positions.count);
    mesh->normals = tn_new(arena, tn_vec3, mesh->corner_count);
    mesh->grain = tn_new(arena, tn_vec3, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        mesh->corner_vertices[c] = job->corners.items[c].vertex;
        mesh->normals[c] = job->corners.items[c].normal;
        mesh->grain[c] = job->corners.items[c].grain;
    }
    return mesh;
}

static uint32_t *smooth_patches(tn_arena *arena, const tn_mesh *mesh) {
    tn_edges edges = tn_find_edges(arena, mesh);
    uint32_t *patches = tn_sets_new(arena, mesh->face_count);
    for (uint32_t side = 0; side < mesh->corner_count; side++) {
        uint32_t twin = tn_opposite_side(&edges, side);
        if (twin != TN_NONE &&
            tn_dot(mesh->normals[side], mesh->normals[tn_side_after(twin)]) > SMOOTH_COSINE)
            tn_sets_join(patches, side / 3, twin / 3);
    }
    tn_sets_label(patches, mesh->face_count);
    return patches;
}

static bool begin(beveling *job, tn_error *error) {
    tn_rails *rails = &job->rails;
    const tn_mesh *source = rails->source;
    rails->normals = tn_new(job->arena, tn_dvec3, source->face_count);
    rails->points = tn_new(job->arena, tn_dvec3, source->corner_count);
    rails->scales = tn_new(job->arena, double, source->vertex_count);
    job->vertex_corners = tn_group_by(job->arena, source->corner_vertices, source->corner_count,
                                      source->vertex_count);
    job->surface = tn_surface_of(job->arena, source);
    job->patches = smooth_patches(job->arena, source);
    job->at_sides = tn_new(job->arena, corner, source->corner_count);
    job->profiles = tn_new(job->arena, uint32_t, source->corner_count);
    for (uint32_t t = 0; t < source->face_count; t++) {
        tn_dvec3 area = tn_face_area_vector(source, t);
        rails->normals[t] = tn_length2(area) > 0 ? tn_unit(area) : tn_widen(source->normals[3 * t]);
    }
    for (uint32_t v = 0; v < source->vertex_count; v++)
        rails->scales[v] = 1;
    return tn_lay_rails(job->arena, rails) ||
           tn_fail(error, TN_ERROR_INPUT, "an open shape cannot be beveled; thicken it first");
}

static void build(beveling *job) {
    const tn_halfedges *mesh = &job->rails.mesh;
    for (uint32_t v = 0; v < mesh->vertices.count; v++) {
        if (mesh->vertices.items[v].side == TN_NONE)
            continue;
        add_sectors(job, mesh->vertices.items[v].side);
        add_joint(job, mesh->vertices.items[v].side);
    }
    for (uint32_t side = 0; side < mesh->starts.count; side++) {
        if (!tn_side_is_live(mesh, side))
            continue;
        const corner *at = &job->at_sides[side];
        if (side % 3 == 0)
            add_triangle(job, at[0], at[1], at[2], side);
        if (side < mesh->twins[side] && tn_side_is_beveled(&job->rails, side))
            add_strip(job, side);
    }
}

tn_mesh *tn_mesh_beveled(tn_arena *arena, const tn_mesh *mesh, const tn_bevel *bevel,
                         tn_error *error) {
    beveling job = {.arena = tn_arena_child(arena),
                    .rails = {.source = mesh, .bevel = bevel},
                    .segments = bevel->segments};
    tn_mesh *beveled = NULL;
    if (begin(&job, error)) {
        build(&job);
        beveled = finished_mesh(arena, &job);
    }
    tn_arena_free(job.arena);
    return beveled;
}
