/* Aligns the smaller chart to the larger along their seam; the larger stays fixed. If that distorts
 * too much, both are relaxed (after Maggiordomo, Cignoni and Tarini 2021). */
#include "geometry/unwrap/join.h"

#include "base/groups.h"
#include "base/map.h"
#include "geometry/hull2d.h"
#include "geometry/unwrap/patch.h"

enum {
    RELAXING_STEPS = 4,
    CHEAP_RELAX_FACES = 256, /* past this, a chart is relaxed only for one an eighth of its size */
    MOST_FACES_RELAXED = 16384
};

/* The shares of a chart's hollows, and of its rectangle's corners, that packing fails to fill. */
static const double HOLLOW_WASTE = 0.6, CORNER_WASTE = 0.15;

/* As a share of the square's side: longer charts are hard to place. */
static const double LONGEST_CHART = 0.5;

/* The two sides of a seam may miss each other by this share of the smaller chart's size. */
static const double MOST_MISFIT = 0.12;

/* A very small chart may stretch this much, which the whole chart's sum would not notice. */
static const double MOST_SMALLER_STRETCH = 0.5;

typedef struct joining {
    tn_arena *scratch;
    tn_charting *charting;
    const tn_chart *larger, *smaller;
    tn_indices seam;     /* the smaller chart's sides that are to be sewn */
    tn_indices boundary; /* of the two together */
    double room_apart;   /* what the two cost as they were, seam and all */
    double longest_apart;
    tn_distortion distortion;
} joining;

double tn_seam_worth(const tn_charting *charting, uint32_t side) {
    uint32_t face = charting->corner_faces[side],
             other = charting->corner_faces[charting->mates[side]];
    tn_vec3 normal = charting->normals[face], beyond = charting->normals[other];
    const tn_mesh *mesh = charting->mesh;
    tn_dvec3 along = tn_sub(tn_corner_position(mesh, tn_side_end(charting, side)),
                            tn_corner_position(mesh, side));
    bool concave = tn_dot(tn_widen(tn_cross(normal, beyond)), along) < 0;
    return charting->gap_m * (tn_dot(normal, beyond) > 0.7F ? 1 : concave ? -0.5 : -0.25);
}

typedef struct motion {
    tn_dvec2 from, turn, to;
    double misfit; /* the root mean square of what is left */
} motion;

static tn_dvec2 moved(const motion *by, tn_dvec2 point) {
    return tn_add(tn_turned(tn_sub(point, by->from), by->turn), by->to);
}

/* The smaller chart's corner at one end of a side, and the larger chart's corner that it is to
 * meet. */
typedef struct stitch {
    uint32_t smaller, larger;
} stitch;

static stitch stitch_at(const tn_charting *charting, tn_indices seam, uint32_t index) {
    uint32_t side = seam.items[index / 2], mate = charting->mates[side];
    return index % 2 ? (stitch){tn_side_end(charting, side), mate}
                     : (stitch){side, tn_side_end(charting, mate)};
}

/* The rigid motion that best lays the smaller chart's side of a seam on the larger chart's. */
static motion fit_along(const tn_charting *charting, tn_indices seam) {
    motion fit = {0};
    uint32_t count = 2 * seam.count;
    for (uint32_t i = 0; i < count; i++) {
        stitch at = stitch_at(charting, seam, i);
        fit.from = tn_step(fit.from, charting->flat[at.smaller], 1.0 / count);
        fit.to = tn_step(fit.to, charting->flat[at.larger], 1.0 / count);
    }
    double spread = 0;
    for (uint32_t i = 0; i < count; i++) {
        stitch at = stitch_at(charting, seam, i);
        tn_dvec2 a = tn_sub(charting->flat[at.smaller], fit.from),
                 b = tn_sub(charting->flat[at.larger], fit.to);
        fit.turn = tn_add(fit.turn, tn_d2(tn_dot(a, b), tn_cross(a, b)));
        spread += tn_length2(a) + tn_length2(b);
    }
    double agreement = tn_length(fit.turn);
    fit.misfit = agreement > 0 ? sqrt(fmax(spread - 2 * agreement, 0) / count) : INFINITY;
    fit.turn = tn_unit(fit.turn);
    return fit;
}

/* The longest run of sides that follow one another on both sides. */
static tn_indices longest_run(tn_arena *arena, const tn_charting *charting, tn_indices sides) {
    const uint32_t *vertices = charting->mesh->corner_vertices;
    tn_map starting_at = tn_map_new(arena, sides.count);
    for (uint32_t i = 0; i < sides.count; i++)
        *tn_map_slot(&starting_at, vertices[sides.items[i]]) = i;
    uint32_t *runs = tn_sets_new(arena, sides.count), best = 0;
    for (uint32_t i = 0; i < sides.count; i++) {
        stitch end = stitch_at(charting, sides, 2 * i + 1);
        uint32_t next = tn_map_get(&starting_at, vertices[end.smaller]);
        stitch start = next == TN_NONE ? end : stitch_at(charting, sides, 2 * next);
        if (next != TN_NONE &&
            tn_same(charting->flat[start.smaller], charting->flat[end.smaller]) &&
            tn_same(charting->flat[start.larger], charting->flat[end.larger]))
            tn_sets_join(runs, i, next);
    }
    double *lengths = tn_new(arena, double, tn_sets_label(runs, sides.count));
    for (uint32_t i = 0; i < sides.count; i++) {
        lengths[runs[i]] += tn_side_length(charting, sides.items[i]);
        best = lengths[runs[i]] > lengths[best] ? runs[i] : best;
    }
    tn_indices run = {0};
    for (uint32_t i = 0; i < sides.count; i++)
        if (runs[i] == best)
            tn_push(arena, &run, sides.items[i]);
    return run;
}

/* The room that a chart with this boundary takes in the square beyond its own area. */
static double room_round(const joining *job, tn_indices boundary, double *longest) {
    const tn_charting *charting = job->charting;
    tn_dvec2 *points = tn_new(job->scratch, tn_dvec2, boundary.count);
    double area = 0, perimeter = 0;
    for (uint32_t i = 0; i < boundary.count; i++) {
        points[i] = charting->flat[boundary.items[i]];
        area += tn_cross(points[i], charting->flat[tn_side_end(charting, boundary.items[i])]) / 2;
        perimeter += tn_side_length(charting, boundary.items[i]);
    }
    tn_enclosure box = tn_enclose(job->scratch, points, boundary.count);
    *longest = fmax(*longest, box.size.x);
    return 0.6 * charting->gap_m * (perimeter + 2 * charting->gap_m) +
           HOLLOW_WASTE * (box.hull_area - area) +
           CORNER_WASTE * (box.size.x * box.size.y - box.hull_area);
}

static void set_sewn(const joining *job, bool sewn) {
    for (uint32_t i = 0; i < job->seam.count; i++)
        job->charting->sewn[job->seam.items[i]] =
            job->charting->sewn[job->charting->mates[job->seam.items[i]]] = sewn;
}

static void list_joint_boundary(joining *job) {
    set_sewn(job, true);
    const tn_chart *charts[] = {job->smaller, job->larger};
    tn_reserve(job->scratch, &job->boundary,
               (size_t)job->smaller->boundary.count + job->larger->boundary.count);
    for (int which = 0; which < 2; which++) {
        for (uint32_t i = 0; i < charts[which]->boundary.count; i++)
            if (!job->charting->sewn[charts[which]->boundary.items[i]])
                job->boundary.items[job->boundary.count++] = charts[which]->boundary.items[i];
    }
    set_sewn(job, false);
}

static bool is_worth_it(const joining *job) {
    double longest = 0;
    return job->boundary.count > 2 && room_round(job, job->boundary, &longest) < job->room_apart &&
           longest <= fmax(LONGEST_CHART * job->charting->side_m, 1.05 * job->longest_apart);
}

/* The smaller chart's part of the joint boundary, and whatever of the larger chart's comes near it.
 */
static tn_indices boundary_near_smaller(const joining *job, const tn_uv_patch *smaller) {
    const tn_charting *charting = job->charting;
    tn_dvec2 low = smaller->points[0], high = low, reach = {charting->gap_m, charting->gap_m};
    for (uint32_t point = 0; point < smaller->point_count; point++) {
        low = tn_min(low, tn_sub(smaller->points[point], reach));
        high = tn_max(high, tn_add(smaller->points[point], reach));
    }
    tn_indices near = {0};
    for (uint32_t i = 0; i < job->boundary.count; i++) {
        tn_dvec2 from = charting->flat[job->boundary.items[i]];
        tn_dvec2 to = charting->flat[tn_side_end(charting, job->boundary.items[i])];
        tn_dvec2 least = tn_min(from, to), most = tn_max(from, to);
        if (least.x <= high.x && least.y <= high.y && most.x >= low.x && most.y >= low.y)
            tn_push(job->scratch, &near, job->boundary.items[i]);
    }
    return near;
}

/* Pins the smaller chart's side on the larger chart's. False if one point would have to be in two
 * places. */
static bool pin_to_larger(const joining *job, tn_uv_patch *smaller) {
    for (uint32_t i = 0; i < 2 * job->seam.count; i++) {
        stitch at = stitch_at(job->charting, job->seam, i);
        uint32_t point = job->charting->slots[at.smaller];
        if (smaller->pinned[point] &&
            !tn_same(smaller->points[point], job->charting->flat[at.larger]))
            return false;
        smaller->points[point] = job->charting->flat[at.larger];
        smaller->pinned[point] = true;
    }
    return true;
}

/* `changed` is the part of the joint boundary that may have come to harm. */
static bool lies_clear(const joining *job, tn_indices changed) {
    set_sewn(job, true);
    bool clear = tn_boundary_has_one_outside(job->charting, job->boundary) &&
                 tn_boundary_is_clear(job->scratch, job->charting, changed);
    set_sewn(job, false);
    return clear;
}

static bool bend_smaller(joining *job, tn_uv_patch *smaller, bool fits_exactly) {
    if (!pin_to_larger(job, smaller))
        return false;
    if (!fits_exactly)
        tn_uv_patch_relax(job->scratch, smaller, 2);
    tn_distortion own = tn_uv_patch_distortion(smaller);
    job->distortion = tn_distortion_sum(job->larger->distortion, own);
    if (!tn_is_tolerable(job->distortion, 1) || own.stretch > MOST_SMALLER_STRETCH * own.area)
        return false;
    tn_uv_patch_store(smaller);
    return lies_clear(job, boundary_near_smaller(job, smaller));
}

static tn_dvec2 *save_flat(tn_arena *arena, const tn_uv_patch *patch) {
    tn_dvec2 *saved = tn_new(arena, tn_dvec2, patch->corners.count);
    for (uint32_t i = 0; i < patch->corners.count; i++)
        saved[i] = patch->charting->flat[patch->corners.items[i]];
    return saved;
}

static void restore_flat(const tn_uv_patch *patch, const tn_dvec2 *saved, const motion *by) {
    for (uint32_t i = 0; i < patch->corners.count; i++)
        patch->charting->flat[patch->corners.items[i]] = by ? moved(by, saved[i]) : saved[i];
}

static void append(tn_arena *arena, tn_indices *list, tn_indices more) {
    tn_reserve(arena, list, more.count);
    for (uint32_t i = 0; i < more.count; i++)
        list->items[list->count++] = more.items[i];
}

static bool bend_both(joining *job) {
    uint32_t larger_count = job->larger->faces.count, smaller_count = job->smaller->faces.count;
    if (larger_count > TN_MAX(CHEAP_RELAX_FACES, 8 * smaller_count) ||
        larger_count + smaller_count > MOST_FACES_RELAXED)
        return false;
    tn_indices faces = {0};
    append(job->scratch, &faces, job->larger->faces);
    append(job->scratch, &faces, job->smaller->faces);
    set_sewn(job, true);
    tn_uv_patch both = tn_uv_patch_of(job->scratch, job->charting, faces);
    set_sewn(job, false);
    tn_uv_patch_relax(job->scratch, &both, RELAXING_STEPS);
    job->distortion = tn_uv_patch_distortion(&both);
    if (!tn_is_tolerable(job->distortion, 1))
        return false;
    const tn_dvec2 *saved = save_flat(job->scratch, &both);
    tn_uv_patch_store(&both);
    if (lies_clear(job, job->boundary))
        return true;
    restore_flat(&both, saved, NULL);
    return false;
}

static bool lay_together(joining *job, const motion *fit) {
    tn_uv_patch smaller = tn_uv_patch_of(job->scratch, job->charting, job->smaller->faces);
    const tn_dvec2 *saved = save_flat(job->scratch, &smaller);
    for (uint32_t point = 0; point < smaller.point_count; point++)
        smaller.points[point] = moved(fit, smaller.points[point]);
    tn_uv_patch_store(&smaller);
    if (is_worth_it(job)) {
        bool exact = fit->misfit < 1e-3 * sqrt(job->smaller->distortion.area);
        /* Where the two are alike in size, sharing the strain leaves room for later charts. */
        bool alike = !exact && 3 * job->smaller->distortion.area > job->larger->distortion.area;
        if (!alike && bend_smaller(job, &smaller, exact))
            return true;
        restore_flat(&smaller, saved, fit);
        if (bend_both(job))
            return true;
    }
    restore_flat(&smaller, saved, NULL);
    return false;
}

bool tn_join_charts(tn_arena *arena, tn_arena *scratch, tn_charting *charting, tn_chart *larger,
                    tn_chart *smaller, tn_indices shared) {
    joining job = {scratch, charting, larger, smaller, .seam = shared};
    double most_misfit = MOST_MISFIT * sqrt(smaller->distortion.area);
    motion fit = fit_along(charting, job.seam);
    if (!(fit.misfit <= most_misfit) && shared.count > 1) { /* as round a tube */
        job.seam = longest_run(scratch, charting, shared);
        fit = fit_along(charting, job.seam);
    }
    if (!(fit.misfit <= most_misfit))
        return false;
    job.room_apart = room_round(&job, larger->boundary, &job.longest_apart) +
                     room_round(&job, smaller->boundary, &job.longest_apart);
    for (uint32_t i = 0; i < job.seam.count; i++)
        job.room_apart += tn_seam_worth(charting, job.seam.items[i]) *
                          tn_side_length(charting, job.seam.items[i]);
    list_joint_boundary(&job);
    if (!lay_together(&job, &fit))
        return false;
    set_sewn(&job, true);
    append(arena, &larger->faces, smaller->faces);
    larger->boundary.count = smaller->faces.count = smaller->boundary.count = 0;
    append(arena, &larger->boundary, job.boundary);
    larger->distortion = job.distortion;
    return true;
}
