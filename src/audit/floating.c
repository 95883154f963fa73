/* Pieces that touch neither the rest nor the ground. One shows as floating if a player can see
 * daylight through the gap, so the gap is looked at from the side. */
#include "audit/assembly.h"
#include "audit/viewer.h"
#include "base/parallel.h"

enum {
    MOST_LOOKED_AT = 512, /* of the clusters, largest first */
    BEARINGS = 16,
    RAYS_ACROSS = 9
};

/* A narrower gap, in radians, reads as a seam: it is about 5 pixels. */
static const double SEAM_ANGLE = 0.005;

/* A sheet is a decal if it stands off by less than this share of its width, or this angle. */
static const double DECAL_SHARE = 0.1, DECAL_ANGLE = 0.015;

/* A gap under this share of a piece's width shows only if it runs right under the piece. */
static const double TIGHT_SHARE = 0.05;

/* Shells with no more than seams between them. */
typedef struct cluster {
    tn_box bounds;
    bool grounded, is_card;
    uint32_t rank; /* the grounded come first, and then the largest */
    tn_gap gap;    /* to the nearest of a lower rank, or to the ground */
    double share;
} cluster;

typedef struct hovering {
    tn_viewer viewer;
    tn_components components;
    cluster *clusters;
    const uint32_t *order, *shell_ranks;
    uint32_t first_aloft; /* in the order */
    double ground;
} hovering;

static double lowest_face(const tn_anatomy *anatomy) {
    double ground = INFINITY;
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++)
        ground = fmin(ground, anatomy->shells[shell].bounds.low.z);
    return ground;
}

static bool is_grounded(const tn_shell *shell, double ground, double tolerance) {
    return shell->bounds.low.z - ground <= tolerance || fabs(shell->bounds.low.z) <= tolerance;
}

static bool is_flat(const tn_shell *shell) {
    tn_dvec3 sum = {0, 0, 0};
    for (uint32_t t = 0; t < shell->surface->triangle_count; t++) {
        tn_triangle triangle = tn_surface_triangle(shell->surface, t);
        sum = tn_add(sum, tn_triangle_area_vector(&triangle));
    }
    return tn_length(sum) / 2 > 0.9 * tn_surface_area(shell->surface);
}

/* The leaves of a tree are cards that hang in the air. */
static bool is_cut_out(const tn_anatomy *anatomy, uint32_t shell) {
    const tn_surface *surface = anatomy->shells[shell].surface;
    const tn_material *material =
        tn_face_material(anatomy, anatomy->labels[shell].instance, surface->faces[0]);
    return !surface->closed && material && material->alpha_mode != TN_ALPHA_OPAQUE;
}

static bool sees_past(const tn_viewer *viewer, tn_dvec3 eye, tn_dvec3 point, double run) {
    return tn_glance(viewer, eye, tn_unit(tn_sub(point, eye))).distance_m >
           tn_distance(eye, point) + run;
}

/* What is looked through. */
typedef struct slit {
    tn_dvec3 middle, along; /* `along` is the way from one side to the other */
    double height, width;
    double run; /* how far past the middle a line of sight must go */
} slit;

static slit slit_of(const tn_gap *gap, tn_dvec3 center, double width) {
    slit made = {tn_lerp(gap->from, gap->to, 0.5), tn_unit(tn_sub(gap->to, gap->from)),
                 fmin(gap->length, width), width, fmin(width / 2, 4 * gap->length)};
    if (gap->length < TIGHT_SHARE * width) {
        made.middle = tn_add(made.middle, tn_across(tn_sub(center, made.middle), made.along));
        made.run = width / 2;
    }
    return made;
}

/* The share of the screen in which an eye sees through it. */
static double daylight(const tn_viewer *viewer, const slit *gap, tn_dvec3 way) {
    tn_dvec3 eye;
    if (!tn_find_eye(viewer, gap->middle, way, &eye) ||
        !sees_past(viewer, eye, gap->middle, gap->run))
        return 0;
    tn_dvec3 across = tn_unit(tn_cross(gap->along, tn_sub(eye, gap->middle)));
    int clear = 0;
    for (int i = 0; i < RAYS_ACROSS; i++)
        clear += sees_past(
            viewer, eye, tn_step(gap->middle, across, gap->width * ((i + 0.5) / RAYS_ACROSS - 0.5)),
            gap->run);
    return gap->height * gap->width * clear / RAYS_ACROSS /
           (viewer->distance_m * viewer->distance_m);
}

/* From all round the gap: level with it, and as far to each side as still sees through. */
static double most_daylight(const tn_viewer *viewer, slit gap) {
    tn_transform frame = tn_frame(gap.middle, gap.along, tn_perpendicular(gap.along));
    double most = 0, slope = gap.height / gap.width;
    for (int i = 0; i < 3 * BEARINGS; i++) {
        double turn = TN_TAU * i / (3 * BEARINGS);
        tn_dvec3 way =
            tn_transform_vector(&frame, tn_d3(slope * (i % 3 - 1), cos(turn), sin(turn)));
        most = fmax(most, daylight(viewer, &gap, tn_unit(way)));
    }
    return fmin(most, 1);
}

static void look_at_cluster(void *data, size_t turn, const tn_worker *worker) {
    (void)worker;
    const hovering *job = data;
    const tn_anatomy *anatomy = job->viewer.anatomy;
    uint32_t index = job->order[job->first_aloft + turn];
    cluster *piece = &job->clusters[index];
    piece->gap = tn_gap_below_rank(anatomy, &job->components, index, job->shell_ranks);
    double width = fmin(tn_box_diagonal(piece->bounds) / sqrt(3), job->viewer.distance_m);
    double height = piece->bounds.low.z - job->ground;
    tn_gap gap = piece->gap;
    if (height < gap.length) {
        gap.from = gap.to = tn_box_center(piece->bounds);
        gap.from.z = piece->bounds.low.z;
        gap.to.z = job->ground;
        gap.length = height;
    }
    bool is_decal = piece->is_card &&
                    gap.length < fmax(DECAL_SHARE * width, DECAL_ANGLE * job->viewer.distance_m);
    if (gap.length > 0 && width > 0 && !is_decal)
        piece->share =
            most_daylight(&job->viewer, slit_of(&gap, tn_box_center(piece->bounds), width));
}

static void rank_clusters(tn_arena *arena, hovering *job) {
    const tn_anatomy *anatomy = job->viewer.anatomy;
    const tn_groups *groups = &job->components.shells;
    double *keys = tn_new(arena, double, groups->count);
    bool hung = tn_hangs_on_wall(anatomy);
    job->clusters = tn_new(arena, cluster, groups->count);
    for (uint32_t i = 0; i < groups->count; i++) {
        cluster piece = {TN_EMPTY_BOX, .is_card = true};
        bool foliage = true;
        for (uint32_t k = groups->starts[i]; k < groups->starts[i + 1]; k++) {
            const tn_shell *shell = &anatomy->shells[groups->items[k]];
            piece.bounds = tn_box_union(piece.bounds, shell->bounds);
            piece.grounded |= is_grounded(shell, job->ground, job->components.tolerance);
            piece.is_card = piece.is_card && is_flat(shell);
            foliage &= is_cut_out(anatomy, groups->items[k]);
        }
        piece.grounded |=
            hung && anatomy->bounds.high.y - piece.bounds.high.y <= job->components.tolerance;
        piece.grounded |= foliage || (i == job->components.largest && piece.bounds.low.z < 0 &&
                                      piece.bounds.high.z > 0);
        keys[i] = piece.grounded ? -INFINITY : -tn_box_diagonal(piece.bounds);
        job->first_aloft += piece.grounded;
        job->clusters[i] = piece;
    }
    job->order = tn_order_by(arena, keys, groups->count);
    for (uint32_t i = 0; i < groups->count; i++)
        job->clusters[job->order[i]].rank = i;
    uint32_t *ranks = tn_new(arena, uint32_t, anatomy->shell_count);
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++)
        ranks[shell] = job->clusters[job->components.labels[shell]].rank;
    job->shell_ranks = ranks;
}

/* For each of the components, the cluster that shows it floating, or NULL. */
static const cluster **find_daylight(tn_tally *tally, const tn_components *components) {
    const tn_anatomy *anatomy = tally->anatomy;
    const cluster **shown = tn_new(tally->scratch, const cluster *, components->shells.count);
    if (!tn_finite(tn_box_size(anatomy->bounds)))
        return shown;
    double seam = fmax(SEAM_ANGLE * tn_viewing_distance(anatomy), components->tolerance);
    hovering job = {.viewer.anatomy = anatomy,
                    .components = tn_find_components(tally->scratch, anatomy, seam),
                    .ground = tn_ground_height(anatomy)};
    rank_clusters(tally->scratch, &job);
    uint32_t aloft =
        TN_MIN(job.components.shells.count - job.first_aloft, (uint32_t)MOST_LOOKED_AT);
    if (aloft == 0)
        return shown;
    job.viewer = tn_viewer_of(tally);
    job.viewer.lowest_eye = job.ground; /* only from down there does a gap under a piece show */
    tn_parallel_for(tally->scratch, aloft, look_at_cluster, &job);
    for (const cluster *at = job.clusters; at < job.clusters + job.components.shells.count; at++)
        if (at->share > 0)
            shown[components->labels[at->gap.shell]] = at;
    return shown;
}

/* The worst first, since only the first few findings are marked for a picture. */
static void find_floaters(tn_tally *tally, const tn_components *components, const bool *held,
                          const cluster **shown) {
    uint32_t count = components->shells.count;
    double *keys = tn_new(tally->scratch, double, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = shown[i] ? -shown[i]->share : 0;
    const uint32_t *order = tn_order_by(tally->scratch, keys, count);
    for (const uint32_t *i = order; i < order + count; i++)
        if (!held[*i])
            tn_set_screen_share(tn_find_stray(tally, tally->anatomy, components, *i,
                                              shown[*i] ? &shown[*i]->gap : NULL, ""),
                                fabs(keys[*i]));
}

/* Vertices that a file holds as points are meant. */
static uint64_t count_loose_vertices(const tn_anatomy *anatomy) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < anatomy->instances.count; i++)
        count += anatomy->pieces.items[anatomy->instances.items[i].piece].loose_vertices.count;
    return count;
}

/* Unlike `components`, this lets several pieces stand side by side on the ground. The largest is
 * taken to be in its place, unless it is seen to float. */
void tn_measure_floating_pieces(tn_tally *tally) {
    const tn_anatomy *anatomy = tally->anatomy;
    if (anatomy->shell_count == 0)
        return;
    tn_components components = tn_components_within(
        tally, fmax(tally->check->within, tally->survey->components.tolerance));
    uint32_t count = components.shells.count, aloft = 0;
    double ground = lowest_face(anatomy);
    bool *held = tn_new(tally->scratch, bool, count);
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++)
        held[components.labels[shell]] |=
            is_grounded(&anatomy->shells[shell], ground, components.tolerance);
    for (uint32_t i = 0; i < count; i++)
        aloft += !held[i];
    const cluster **shown = aloft ? find_daylight(tally, &components) : NULL;
    const cluster *largest = aloft ? shown[components.largest] : NULL;
    if (!held[components.largest] && !(largest && largest->share >= TN_NOTICED_SHARE)) {
        held[components.largest] = true;
        aloft--;
    }
    uint64_t strays = count_loose_vertices(anatomy);
    if (!tn_breaks(tally, (double)(aloft + strays)))
        return;
    tally->last_value = 1;
    if (shown)
        find_floaters(tally, &components, held, shown);
    if (strays)
        tn_find_minor_sites(tally, &tally->survey->faults[TN_FAULT_loose_vertices], "loose vertex",
                            "loose vertices");
}
