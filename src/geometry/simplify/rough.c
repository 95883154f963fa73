/* Each pass sorts the vertices by quadric error (Garland and Heckbert 1997), and moves the cheapest
 * on to a neighbour, where the link condition holds (Dey, Edelsbrunner, Guha and Nekhayev 1999). */
#include "geometry/simplify/rough.h"

#include "base/context.h"
#include "base/groups.h"
#include "geometry/simplify/draft.h"
#include "mesh/assemble.h"

/* Of a triangle's height over its longest side. */
static const float SLIVER = 0.02F;

/* The cosine of the most that a triangle may turn in one collapse. */
static const float LEAST_COSINE = 0.5F;

/* Where the surface is flat, this makes short edges go first. */
static const double LENGTH_WEIGHT = 1e-7;

typedef struct thinning {
    tn_mesh *mesh;   /* a dead triangle's first corner is TN_NONE, until the pass ends */
    tn_dvec3 middle; /* the quadrics' origin */
    tn_quadric *quadrics;
    tn_groups corners; /* by vertex, as the pass began */
    bool *touched;     /* in this pass, so that its corners are no longer those */
    uint32_t *marks, mark;
} thinning;

static tn_dvec3 place_of(const thinning *job, uint32_t vertex) {
    return tn_sub(tn_widen(job->mesh->positions[vertex]), job->middle);
}

static void add_quadrics(thinning *job) {
    const uint32_t *vertices = job->mesh->corner_vertices;
    for (const uint32_t *at = vertices; at < vertices + job->mesh->corner_count; at += 3) {
        tn_triangle face = {{place_of(job, at[0]), place_of(job, at[1]), place_of(job, at[2])}};
        tn_dvec3 area = tn_triangle_area_vector(&face);
        tn_quadric plane = tn_plane_quadric(tn_unit(area), face.corners[0], tn_length(area));
        for (int k = 0; k < 3; k++)
            tn_quadric_add(&job->quadrics[at[k]], &plane);
    }
}

/* The other two vertices of a corner's triangle. False if it is dead. */
static bool far_side(const thinning *job, uint32_t corner, uint32_t side[2]) {
    const uint32_t *vertices = job->mesh->corner_vertices;
    side[0] = vertices[tn_corner_after(corner)];
    side[1] = vertices[tn_corner_before(corner)];
    return vertices[corner - corner % 3] != TN_NONE;
}

static double cost_of(const thinning *job, uint32_t from, uint32_t to) {
    const tn_quadric *quadric = &job->quadrics[from];
    double area = quadric->diagonal.x + quadric->diagonal.y + quadric->diagonal.z;
    return fabs(tn_quadric_at(quadric, place_of(job, to))) / area +
           LENGTH_WEIGHT * tn_length2(tn_sub(job->mesh->positions[from], job->mesh->positions[to]));
}

/* Infinite for a vertex that is gone, or on a border, where its ring does not close. */
static double least_cost(const thinning *job, uint32_t vertex) {
    double least = INFINITY;
    uint32_t unmatched = 0, side[2];
    for (uint32_t i = 0; i < tn_group_size(&job->corners, vertex); i++) {
        far_side(job, tn_group_items(&job->corners, vertex)[i], side);
        unmatched ^= side[0] ^ side[1];
        double cost = cost_of(job, vertex, side[0]);
        least = cost < least ? cost : least;
    }
    return unmatched ? INFINITY : least;
}

/* The ends share only the two neighbours beside their edge, and are not of a tetrahedron. */
static bool keeps_topology(thinning *job, uint32_t from, uint32_t to) {
    uint32_t side[2], shared = 0, triangles = 0;
    job->mark++;
    for (uint32_t i = 0; i < tn_group_size(&job->corners, to); i++) {
        if (far_side(job, tn_group_items(&job->corners, to)[i], side)) {
            job->marks[side[0]] = job->marks[side[1]] = job->mark;
            triangles++;
        }
    }
    for (uint32_t i = 0; i < tn_group_size(&job->corners, from); i++) {
        if (far_side(job, tn_group_items(&job->corners, from)[i], side)) {
            shared += job->marks[side[0]] == job->mark;
            triangles++;
        }
    }
    return shared == 2 && triangles > 6;
}

static float plumpness(tn_vec3 area, tn_vec3 a, tn_vec3 b, tn_vec3 c) {
    float ab = tn_length2(tn_sub(a, b)), bc = tn_length2(tn_sub(b, c)),
          ca = tn_length2(tn_sub(c, a));
    return tn_length(area) / TN_MAX(ab, TN_MAX(bc, ca));
}

/* A triangle that is a sliver already may stay one, but may not get thinner. */
static bool keeps_facing(const thinning *job, uint32_t from, uint32_t to) {
    const tn_vec3 *points = job->mesh->positions;
    for (uint32_t i = 0, side[2]; i < tn_group_size(&job->corners, from); i++) {
        if (!far_side(job, tn_group_items(&job->corners, from)[i], side) || side[0] == to ||
            side[1] == to)
            continue;
        tn_vec3 a = points[side[0]], b = points[side[1]], along = tn_sub(b, a);
        tn_vec3 before = tn_cross(along, tn_sub(points[from], a)),
                after = tn_cross(along, tn_sub(points[to], a));
        float plump = plumpness(after, a, b, points[to]);
        if (tn_dot(before, after) <= LEAST_COSINE * tn_length(before) * tn_length(after) ||
            (plump < SLIVER && plump < plumpness(before, a, b, points[from])))
            return false;
    }
    return true;
}

static void collapse(thinning *job, uint32_t from, uint32_t to) {
    uint32_t *vertices = job->mesh->corner_vertices;
    for (uint32_t i = 0, side[2]; i < tn_group_size(&job->corners, from); i++) {
        uint32_t corner = tn_group_items(&job->corners, from)[i];
        if (!far_side(job, corner, side))
            continue;
        vertices[corner] = to;
        if (side[0] == to || side[1] == to)
            vertices[corner - corner % 3] = TN_NONE;
    }
    tn_quadric_add(&job->quadrics[to], &job->quadrics[from]);
    job->touched[from] = job->touched[to] = true;
}

/* On to the cheapest neighbour that is allowed, and costs at most `limit`. */
static bool try_vertex(thinning *job, uint32_t from, double limit) {
    uint32_t best = TN_NONE;
    for (uint32_t i = 0, side[2]; i < tn_group_size(&job->corners, from); i++) {
        if (!far_side(job, tn_group_items(&job->corners, from)[i], side) || job->touched[side[0]])
            continue;
        double cost = cost_of(job, from, side[0]);
        if (cost <= limit && keeps_facing(job, from, side[0]) &&
            keeps_topology(job, from, side[0])) {
            best = side[0];
            limit = cost;
        }
    }
    if (best != TN_NONE)
        collapse(job, from, best);
    return best != TN_NONE;
}

static void drop_dead_triangles(tn_mesh *mesh) {
    uint32_t *out = mesh->corner_vertices;
    for (const uint32_t *at = out; at < mesh->corner_vertices + mesh->corner_count; at += 3) {
        if (at[0] != TN_NONE) {
            memmove(out, at, 3 * sizeof *at);
            out += 3;
        }
    }
    mesh->corner_count = (uint32_t)(out - mesh->corner_vertices);
    mesh->face_count = mesh->corner_count / 3;
}

/* Tries the cheaper half of the vertices, or fewer as the goal comes near. They are visited in
 * their own order, which keeps memory close. Returns how many went. */
static uint32_t make_pass(tn_arena *scratch, thinning *job, uint32_t goal) {
    tn_mesh *mesh = job->mesh;
    job->corners =
        tn_group_by(scratch, mesh->corner_vertices, mesh->corner_count, mesh->vertex_count);
    job->touched = tn_new(scratch, bool, mesh->vertex_count);
    uint32_t *movable = tn_new(scratch, uint32_t, mesh->vertex_count), count = 0, gone = 0;
    double *costs = tn_new(scratch, double, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        movable[count] = v;
        costs[count] = least_cost(job, v);
        count += costs[count] < INFINITY;
    }
    if (count == 0)
        return 0;
    double limit = costs[tn_order_by(scratch, costs, count)[TN_MIN(count / 2, 2 * goal)]];
    for (uint32_t i = 0; i < count; i++)
        gone +=
            costs[i] <= limit && !job->touched[movable[i]] && try_vertex(job, movable[i], limit);
    drop_dead_triangles(mesh);
    return gone;
}

tn_mesh *tn_roughly_decimated(tn_arena *arena, const tn_mesh *mesh, size_t wanted) {
    tn_arena *whole = tn_arena_child(arena), *scratch = tn_arena_child(whole);
    tn_mesh work = tn_bare_mesh(mesh);
    work.corner_vertices = tn_copy(whole, mesh->corner_vertices, mesh->corner_count);
    thinning job = {&work, tn_box_center(tn_mesh_bounds(mesh, NULL)),
                    tn_new(whole, tn_quadric, mesh->vertex_count),
                    .marks = tn_new(whole, uint32_t, mesh->vertex_count)};
    add_quadrics(&job);
    for (bool paying = true; paying && work.face_count > wanted;) {
        tn_checkpoint(tn_context_of(arena));
        uint32_t goal = (uint32_t)(work.face_count - wanted) / 2, least = work.face_count / 100;
        paying = make_pass(scratch, &job, goal) > least;
        tn_arena_clear(scratch);
    }
    uint32_t *faces = tn_sets_new(whole, work.face_count); /* 0, 1, 2 and so on */
    tn_mesh *fewer = tn_mesh_select(arena, &work, faces, work.face_count);
    tn_arena_free(whole);
    return fewer;
}
