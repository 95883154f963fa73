/* Open edges that matter. Most game art leaves faces out where nobody can look, so an open edge
 * counts only if the back of a face can be seen from outside, which shows as a hole. How much of
 * the screen that takes is found by looking through each boundary loop, and at each open shell. */
#include "audit/viewer.h"
#include "base/map.h"
#include "base/parallel.h"
#include "base/random.h"

enum {
    RAYS = 32,
    LEAST_ESCAPES = 2,
    BATCH = 64,
    MOST_LOOKED_AT = 2000, /* of the loops, largest first */
    ENOUGH_NOTICED = 48    /* in one node, which has one finding however many more there are */
};

/* A loop that spans this share of its shell's area is the outline of a sheet, not a hole. */
static const double SHEET_SHARE = 0.4;

/* A surface's vector area over its area: 1 for a plane, and 0.5 for a dome. */
static const double FLAT_SHELL = 0.85, FLAT_RIM = 0.97;

/* The determinant of the normals' covariance: 0 for a bent sheet, and 0.037 for a box's corner. */
static const double DOUBLY_CURVED = 0.002;

/* Of the bounds. */
static const tn_dvec3 sides[] = {{0, 1, 0},  {0, -1, 0}, {1, 0, 0},
                                 {-1, 0, 0}, {0, 0, 1},  {0, 0, -1}};

enum {
    BACK_SIDE = 1 << 0,
    Y_SIDES = 3 << 0,
    X_SIDES = 3 << 2,
    UNDERSIDE = 1 << 5
};

typedef struct open_edge {
    tn_dvec3 from, to;
    uint32_t shell;
} open_edge;

/* The edges that meet end to end round one opening. */
typedef struct loop {
    const uint32_t *edges;
    uint32_t count, shell;
    tn_box bounds;
    tn_triangle_list cap; /* a fan that would close it, facing out */
    double area, share;
} loop;

/* A shell that has open edges. */
typedef struct open_shell {
    double area, share;
    const loop *first;   /* its largest loop */
    unsigned open_sides; /* a bit for each of the sides, if a loop lies in it */
} open_shell;

typedef struct peering {
    tn_viewer viewer;
    const tn_site *sites;
    uint32_t count;
    open_edge *edges;
    bool *escapes; /* for each edge: whether its own face's back is open to the outside */
    loop *loops;
    tn_indices batch; /* of the loops, to look at next */
    open_shell *shells;
    unsigned walls; /* the sides of the bounds that nobody stands beyond */
} peering;

/* A cut-out card or a pane is meant to be a sheet. */
static bool is_sheet(const tn_material *material) {
    return material && material->alpha_mode != TN_ALPHA_OPAQUE;
}

static const tn_mesh *mesh_of(const tn_anatomy *anatomy, const tn_site *site) {
    return anatomy->pieces.items[anatomy->instances.items[site->instance].piece].mesh;
}

static bool back_escapes(const tn_viewer *viewer, const tn_site *edge) {
    const tn_anatomy *anatomy = viewer->anatomy;
    tn_dvec3 back = tn_scale(tn_site_normal(anatomy, edge), -1);
    if (is_sheet(tn_face_material(anatomy, edge->instance, edge->face)) || !(tn_length2(back) > 0))
        return false;
    tn_dvec3 center = tn_transform_point(&anatomy->instances.items[edge->instance].placement,
                                         tn_face_center(mesh_of(anatomy, edge), edge->face));
    tn_dvec3 inside = tn_lerp(edge->position, center, 0.2);
    tn_vec3 from = tn_narrow(
        tn_step(tn_sub(inside, viewer->middle), back, 2e-6 * tn_box_diagonal(anatomy->bounds)));
    tn_transform frame = tn_frame(inside, back, tn_perpendicular(back));
    int escapes = 0;
    for (int i = 0; i < RAYS && escapes < LEAST_ESCAPES; i++) { /* a cosine-weighted spiral */
        double out = sqrt((i + 0.5) / RAYS), turn = i * TN_PI * (3 - sqrt(5));
        tn_dvec3 way = tn_transform_vector(
            &frame, tn_d3(sqrt(1 - out * out), out * cos(turn), out * sin(turn)));
        escapes += !tn_blocked(viewer->scene, &(tn_ray){from, tn_narrow(way), INFINITY});
    }
    return escapes == LEAST_ESCAPES;
}

static void peer(void *data, size_t batch, const tn_worker *worker) {
    (void)worker;
    const peering *job = data;
    for (size_t i = batch * BATCH; i < job->count && i < (batch + 1) * BATCH; i++)
        job->escapes[i] = back_escapes(&job->viewer, &job->sites[i]);
}

/* Loops -------------------------------------------------------------------------------------- */

/* For each face of a piece, which of its shells has it. */
static const uint32_t *face_shells(tn_arena *arena, const tn_piece *piece) {
    uint32_t *shells = tn_new(arena, uint32_t, piece->mesh->face_count);
    for (uint32_t i = 0; i < piece->surfaces.count; i++)
        for (uint32_t t = 0; t < piece->surfaces.items[i].triangle_count; t++)
            shells[piece->surfaces.items[i].faces[t]] = i;
    return shells;
}

/* Fills in the edges, and groups those that share a vertex. */
static tn_groups trace_loops(tn_arena *arena, const peering *job) {
    const tn_anatomy *anatomy = job->viewer.anatomy;
    const uint32_t **shells = tn_new(arena, const uint32_t *, anatomy->pieces.count);
    uint32_t *sets = tn_sets_new(arena, job->count);
    tn_map ends = tn_map_new(arena, job->count);
    for (uint32_t i = 0; i < job->count; i++) {
        const tn_site *site = &job->sites[i];
        const tn_instance *instance = &anatomy->instances.items[site->instance];
        const tn_mesh *mesh = mesh_of(anatomy, site);
        if (!shells[instance->piece])
            shells[instance->piece] = face_shells(arena, &anatomy->pieces.items[instance->piece]);
        uint32_t corners[] = {site->corner, tn_next_corner(mesh, site->face, site->corner)};
        job->edges[i] = (open_edge){
            tn_transform_point(&instance->placement, tn_corner_position(mesh, corners[0])),
            tn_transform_point(&instance->placement, tn_corner_position(mesh, corners[1])),
            instance->first_shell + shells[instance->piece][site->face]};
        for (int end = 0; end < 2; end++) {
            uint32_t *met = tn_map_slot(
                &ends, tn_pair_key(site->instance, mesh->corner_vertices[corners[end]]));
            *met = *met == TN_NONE ? i : *met;
            tn_sets_join(sets, i, *met);
        }
    }
    return tn_group_by(arena, sets, job->count, tn_sets_label(sets, job->count));
}

static loop loop_of(tn_arena *arena, const peering *job, const uint32_t *edges, uint32_t count) {
    loop made = {edges, count, job->edges[edges[0]].shell, .bounds = TN_EMPTY_BOX};
    tn_dvec3 center = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        center = tn_step(center, job->sites[edges[i]].position, 1.0 / count);
        made.bounds = tn_box_with(made.bounds, job->edges[edges[i]].from);
    }
    for (uint32_t i = 0; i < count; i++) {
        tn_triangle blade = {{center, job->edges[edges[i]].to, job->edges[edges[i]].from}};
        tn_push(arena, &made.cap, blade);
        made.area += tn_length(tn_triangle_area_vector(&blade)) / 2;
    }
    return made;
}

static double outermost(tn_box bounds, tn_dvec3 side) {
    return fmax(tn_dot(side, bounds.low), tn_dot(side, bounds.high));
}

/* The bit of the side of the bounds at which an edge's face ends, or 0. A sheet lies along a side.
 */
static unsigned side_at(const peering *job, uint32_t edge) {
    tn_box all = job->viewer.anatomy->bounds;
    tn_dvec3 normal = tn_site_normal(job->viewer.anatomy, &job->sites[edge]);
    for (unsigned side = 0; side < TN_COUNT(sides); side++) {
        double inner = fmin(tn_dot(sides[side], job->edges[edge].from),
                            tn_dot(sides[side], job->edges[edge].to));
        if (outermost(all, sides[side]) - inner < 0.01 * tn_box_diagonal(all) &&
            fabs(tn_dot(sides[side], normal)) < 0.9)
            return 1U << side;
    }
    return 0;
}

/* None, unless the whole loop runs along the sides. */
static unsigned sides_left_open(const peering *job, const loop *opening) {
    unsigned open = 0;
    for (uint32_t i = 0; i < opening->count; i++) {
        unsigned side = side_at(job, opening->edges[i]);
        if (!side)
            return 0;
        open |= side;
    }
    return open & ~(unsigned)UNDERSIDE;
}

/* A shell's open sides, if all go against a wall, a ceiling or the next piece of a kit: the one
 * that the pivot is on, the back of a shallow prop, or both ends of a shell that runs right
 * through. */
static unsigned walled_sides(tn_box bounds, unsigned open) {
    if (open == X_SIDES || open == Y_SIDES)
        return open;
    tn_dvec3 size = tn_box_size(bounds);
    unsigned walled = size.y < 0.8 * fmax(size.x, size.z) ? BACK_SIDE : 0;
    for (unsigned side = 0; side < TN_COUNT(sides); side++) {
        double most_sunk = fmin(0.08 * tn_length(size), 0.15 * fabs(tn_dot(sides[side], size)));
        walled |= fabs(outermost(bounds, sides[side])) < most_sunk ? 1U << side : 0;
    }
    return (open & ~walled) == 0 ? open : 0;
}

/* Looking ------------------------------------------------------------------------------------ */

typedef struct suspect {
    unsigned walls;     /* the sides beyond which no eye can be */
    double clearance_m; /* between an eye and those walls */
    uint32_t shell;
    bool inside_is_wrong; /* even where both sides are drawn */
} suspect;

/* Whether a back of the shell shows, at the target or through it. */
static bool shows_back(const tn_viewer *viewer, const void *data, tn_dvec3 eye,
                       const tn_target_point *target) {
    const suspect *job = data;
    for (unsigned side = 0; side < TN_COUNT(sides); side++)
        if (job->walls >> side & 1 && tn_dot(sides[side], eye) + job->clearance_m >
                                          outermost(viewer->anatomy->bounds, sides[side]))
            return false;
    tn_dvec3 way = tn_unit(tn_sub(target->point, eye));
    tn_glimpse seen = tn_glance(viewer, eye, way);
    if (seen.instance != viewer->anatomy->labels[job->shell].instance ||
        seen.distance_m < tn_distance(target->point, eye) - viewer->skin_m ||
        tn_box_distance2(viewer->anatomy->shells[job->shell].bounds, seen.point) >
            viewer->skin_m * viewer->skin_m)
        return false;
    const tn_material *material = tn_face_material(viewer->anatomy, seen.instance, seen.face);
    return !is_sheet(material) && (job->inside_is_wrong || !tn_back_is_drawn(viewer, &seen)) &&
           tn_is_bare_back(viewer, &seen, way);
}

/* The same, but only the side of the target that is turned away counts, so no pixel does twice. */
static bool shows_own_back(const tn_viewer *viewer, const void *data, tn_dvec3 eye,
                           const tn_target_point *target) {
    return tn_dot(target->normal, tn_sub(target->point, eye)) > 0 &&
           shows_back(viewer, data, eye, target);
}

typedef struct spread {
    double flatness, curvature;
} spread;

static spread spread_of(tn_triangle_list faces) {
    tn_transform covariance = {0};
    double area = 0;
    for (uint32_t t = 0; t < faces.count; t++) {
        tn_dvec3 facing = tn_triangle_area_vector(&faces.items[t]), normal = tn_unit(facing);
        covariance = (tn_transform){
            tn_step(covariance.x, facing, normal.x), tn_step(covariance.y, facing, normal.y),
            tn_step(covariance.z, facing, normal.z), tn_add(covariance.origin, facing)};
        area += tn_length(facing);
    }
    return (spread){tn_length(covariance.origin) / area,
                    tn_determinant(&covariance) / pow(area, 3)};
}

/* A flag, an awning or a bowl is made as a sheet. What is left of a broken solid curves both ways,
 * and has a ragged rim. */
static bool is_remnant(tn_triangle_list faces, const loop *rim) {
    spread shell = spread_of(faces);
    return shell.flatness < FLAT_SHELL && shell.curvature > DOUBLY_CURVED &&
           spread_of(rim->cap).flatness < FLAT_RIM;
}

/* A cap tells little of a bent sheet or of a shell that is inside out, so the shell is looked at
 * too, along with its largest loop. */
static void look_at_loop(void *data, size_t turn, const tn_worker *worker) {
    const peering *job = data;
    loop *opening = &job->loops[job->batch.items[turn]];
    open_shell *owner = &job->shells[opening->shell];
    const tn_shell *shell = &job->viewer.anatomy->shells[opening->shell];
    tn_triangle_list faces = {0};
    for (uint32_t t = 0; t < shell->surface->triangle_count && opening == owner->first; t++)
        tn_push(worker->scratch, &faces, tn_shell_triangle(shell, t));
    bool is_hole = opening->area < SHEET_SHARE * owner->area;
    tn_box bounds = job->viewer.anatomy->bounds;
    suspect sought = {job->walls, 0.01 * tn_box_diagonal(bounds), opening->shell, is_hole};
    if (!is_hole && tn_hangs_on_wall(job->viewer.anatomy)) {
        sought.walls |= BACK_SIDE;
        sought.clearance_m = job->viewer.distance_m / 2; /* nobody peers behind a banner */
    }
    tn_scatter cap = tn_scatter_over(worker->scratch, &job->viewer, opening->cap);
    opening->share = tn_screen_share(&job->viewer, &cap, shows_back, &sought);
    if (opening != owner->first)
        return;
    tn_scatter surface = tn_scatter_over(worker->scratch, &job->viewer, faces);
    sought.inside_is_wrong = !is_hole && is_remnant(faces, opening);
    owner->share = tn_screen_share(&job->viewer, &surface, shows_own_back, &sought);
}

static double share_of(const peering *job, const loop *opening) {
    const open_shell *owner = &job->shells[opening->shell];
    return fmax(opening->share, opening == owner->first ? owner->share : 0);
}

static uint32_t *noticed_in_node(const peering *job, tn_map *counts, uint32_t opening) {
    const char *node = job->viewer.anatomy->labels[job->loops[opening].shell].node;
    uint32_t *count = tn_map_slot(counts, tn_hash_text(node));
    *count = *count == TN_NONE ? 0 : *count;
    return count;
}

/* In batches, so that where it stops does not depend on the threads. */
static void look_at_loops(tn_arena *arena, peering *job, const uint32_t *order, uint32_t count) {
    tn_map noticed = tn_map_new(arena, 16);
    for (uint32_t next = 0, left = MOST_LOOKED_AT; next < count && left; left -= job->batch.count) {
        for (job->batch.count = 0; next < count && job->batch.count < TN_MIN(left, (uint32_t)BATCH);
             next++)
            if (*noticed_in_node(job, &noticed, order[next]) < ENOUGH_NOTICED)
                tn_push(arena, &job->batch, order[next]);
        tn_parallel_for(arena, job->batch.count, look_at_loop, job);
        for (uint32_t i = 0; i < job->batch.count; i++)
            *noticed_in_node(job, &noticed, job->batch.items[i]) +=
                share_of(job, &job->loops[job->batch.items[i]]) >= TN_NOTICED_SHARE;
    }
}

/* For each open edge, the share of the screen that its opening changes. */
static double *edge_shares(tn_arena *arena, peering *job) {
    const tn_anatomy *anatomy = job->viewer.anatomy;
    tn_groups traced = trace_loops(arena, job);
    double *keys = tn_new(arena, double, traced.count);
    job->loops = tn_new(arena, loop, traced.count);
    for (uint32_t i = 0; i < traced.count; i++) {
        job->loops[i] = loop_of(arena, job, tn_group_items(&traced, i), tn_group_size(&traced, i));
        keys[i] = -job->loops[i].area;
    }
    const uint32_t *order = tn_order_by(arena, keys, traced.count);
    job->shells = tn_new(arena, open_shell, anatomy->shell_count);
    for (uint32_t i = 0; i < traced.count; i++) {
        const loop *opening = &job->loops[order[i]];
        open_shell *owner = &job->shells[opening->shell];
        if (!owner->first)
            *owner = (open_shell){tn_surface_area(anatomy->shells[opening->shell].surface),
                                  .first = opening};
        owner->open_sides |= sides_left_open(job, opening);
    }
    for (const open_shell *at = job->shells; at < job->shells + anatomy->shell_count; at++)
        job->walls |= walled_sides(anatomy->bounds, at->open_sides);
    look_at_loops(arena, job, order, traced.count);

    /* What shows of a shell goes to its largest loop, unless some loop accounts for it. */
    for (const loop *at = job->loops; at < job->loops + traced.count; at++)
        if (at->share >= fmax(job->shells[at->shell].share / 4, TN_NOTICED_SHARE))
            job->shells[at->shell].share = 0;
    double *shares = tn_new(arena, double, job->count);
    for (const loop *at = job->loops; at < job->loops + traced.count; at++)
        for (uint32_t i = 0; i < at->count; i++)
            shares[at->edges[i]] = share_of(job, at);
    return shares;
}

/* The edges whose own backs show, and all those of an opening that shows in some other way. */
static tn_seen_sites find_holes(tn_tally *tally, const tn_sites *open) {
    tn_arena *arena = tally->scratch;
    uint32_t count = open->listed.count;
    peering job = {tn_viewer_of(tally), open->listed.items, count, tn_new(arena, open_edge, count),
                   .escapes = tn_new(arena, bool, count)};
    tn_parallel_for(arena, ((size_t)count + BATCH - 1) / BATCH, peer, &job);
    const double *shares = edge_shares(arena, &job);
    tn_seen_sites holes = {0};
    for (uint32_t i = 0; i < count; i++)
        if (job.escapes[i] || shares[i] >= TN_NOTICED_SHARE)
            tn_add_seen_site(arena, &holes, job.sites[i], shares[i]);
    return holes;
}

void tn_measure_see_through_edges(tn_tally *tally) {
    const tn_sites *open = &tally->survey->faults[TN_FAULT_open_edges];
    tn_seen_sites holes = {0};
    if (open->count && tn_finite(tn_box_size(tally->anatomy->bounds)))
        holes = find_holes(tally, open);
    if (tn_breaks(tally, (double)holes.sites.count))
        tn_find_seen_sites(tally, &holes, "open edge shows the back of a face",
                           "open edges show the backs of faces");
}
