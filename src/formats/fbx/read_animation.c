/* Each take becomes an animation. FBX has a curve for each Euler angle and pivot, which glTF cannot
 * hold, so a node is sampled at its keys and at every frame between them. */
#include "formats/fbx/curve.h"
#include "formats/fbx/reader.h"

#include "base/groups.h"
#include "formats/gltf/trs.h"

#include <string.h>

#define STEP_SECONDS 1e-3 /* that a step takes, as a line */

enum {
    MOST_KEYS = 50000000 /* in a file, once sampled */
};

/* A curve, and the number that it drives. */
typedef struct track {
    fbx_curve curve;
    const fbx_object *target; /* a model, or a blend shape's channel */
    fbx_term term;
    int axis;
} track;

typedef TN_LIST(double) moments;

typedef struct take {
    fbx_reader *reader;
    tn_arena *arena;
    double start, stop; /* in seconds */
    double frame_rate;
    TN_LIST(track) tracks;
    tn_groups by_target; /* by its place among the scene's objects */
    tn_animation animation;
} take;

/* Tracks ------------------------------------------------------------------------------------- */

/* TN_NONE if it is no part of a placement, nor a morph's weight. */
static uint32_t term_of(fbx_link target) {
    if (is_a(target.object, "Deformer", "BlendShapeChannel"))
        return 0;
    bool placed = is_a(target.object, "Model", NULL) && target.object->index != TN_NONE;
    return placed
               ? tn_strings_find((tn_strings){(const char **)tn_fbx_term_names, FBX_TERM_COUNT, 0},
                                 target.property)
               : TN_NONE;
}

static bool changes(const fbx_curve *curve) {
    for (uint32_t i = 1; i < curve->count; i++)
        if (curve->items[i].value != curve->items[0].value)
            return true;
    return false;
}

/* A curve node has a curve for each axis of one property, under names such as "d|X". */
static void add_tracks(take *job, const fbx_object *curves, bool base_layer) {
    const fbx_link *target = curves->owners.items, *end = target + curves->owners.count;
    while (target < end && !*target->property)
        target++;
    for (uint32_t i = 0; target < end && i < curves->members.count; i++) {
        fbx_link link = curves->members.items[i];
        if (!is_a(link.object, "AnimationCurve", NULL))
            continue;
        fbx_curve curve = tn_fbx_read_curve(&job->reader->scene, job->arena, link.object);
        int axis = tn_equal(link.property, "d|Y") ? 1 : tn_equal(link.property, "d|Z") ? 2 : 0;
        if (child_named(link.object->record, "Pre-Extrapolation") ||
            child_named(link.object->record, "Post-Extrapolation"))
            tn_import_loses(job->reader->import,
                            "the cycling of animation curves; bake it on export");
        if (base_layer && curve.count && term_of(*target) != TN_NONE)
            tn_push(job->arena, &job->tracks,
                    (track){curve, target->object, (fbx_term)term_of(*target), axis});
        else if (!base_layer && curve.count)
            tn_import_loses(job->reader->import,
                            "animation layers above the first; bake them on export");
        else if (changes(&curve) && !is_a(target->object, "Geometry", NULL)) /* a morph, repeated */
            tn_import_loses(job->reader->import, "the animation of '%s'", target->property);
    }
}

static void gather_tracks(take *job, const fbx_object *stack) {
    const fbx_scene *scene = &job->reader->scene;
    fbx_objects layers = tn_fbx_members(job->arena, stack, "AnimationLayer", NULL);
    for (uint32_t i = 0; i < layers.count; i++) {
        fbx_objects nodes = tn_fbx_members(job->arena, layers.items[i], "AnimationCurveNode", NULL);
        bool base_layer = job->tracks.count == 0;
        for (uint32_t k = 0; k < nodes.count; k++)
            add_tracks(job, nodes.items[k], base_layer);
    }
    uint32_t *targets = tn_new(job->arena, uint32_t, job->tracks.count);
    for (uint32_t i = 0; i < job->tracks.count; i++)
        targets[i] = (uint32_t)(job->tracks.items[i].target - scene->objects.items);
    job->by_target = tn_group_by(job->arena, targets, job->tracks.count, scene->objects.count);
}

static tn_indices tracks_of(const take *job, const fbx_object *target) {
    uint32_t place = (uint32_t)(target - job->reader->scene.objects.items);
    return (tn_indices){tn_group_items(&job->by_target, place),
                        tn_group_size(&job->by_target, place), 0};
}

/* A take that gives no length lasts from its first key to its last. */
static void find_length(take *job, const fbx_object *stack) {
    job->start = tn_fbx_number(stack, "LocalStart", 0) / FBX_TICKS_A_SECOND;
    job->stop = tn_fbx_number(stack, "LocalStop", 0) / FBX_TICKS_A_SECOND;
    if (job->stop > job->start && isfinite(job->stop - job->start))
        return;
    job->start = INFINITY;
    job->stop = -INFINITY;
    for (const track *at = job->tracks.items; at < job->tracks.items + job->tracks.count; at++) {
        job->start = fmin(job->start, at->curve.items[0].seconds);
        job->stop = fmax(job->stop, tn_last(&at->curve)->seconds);
    }
}

/* Times -------------------------------------------------------------------------------------- */

static void add_key_times(const take *job, tn_arena *arena, moments *times,
                          const fbx_curve *curve) {
    for (const fbx_key *key = curve->items; key < curve->items + curve->count; key++) {
        tn_push(arena, times, TN_CLAMP(key->seconds, job->start, job->stop));
        if (key->easing != TN_EASE_STEP || key == tn_last(curve))
            continue;
        double edge =
            key->steps_early ? key->seconds + STEP_SECONDS : key[1].seconds - STEP_SECONDS;
        tn_push(arena, times, TN_CLAMP(edge, job->start, job->stop));
    }
}

/* The keys' times in order, and frames between those far apart. Each differs as a float. */
static moments sample_times(const take *job, tn_arena *arena, moments keys) {
    const uint32_t *order = tn_order_by(arena, keys.items, keys.count);
    moments times = {0};
    tn_push(arena, &times, job->start);
    for (uint32_t i = 0; i <= keys.count; i++) {
        double from = *tn_last(&times), to = i < keys.count ? keys.items[order[i]] : job->stop;
        uint32_t frames = i > 0 && i < keys.count
                              ? (uint32_t)TN_CLAMP((to - from) * job->frame_rate + 0.5, 1, 1e4)
                              : 1;
        if ((job->reader->key_count += frames) > MOST_KEYS) {
            tn_import_over_limit(job->reader->import, "frames of animation", MOST_KEYS);
            break;
        }
        for (uint32_t frame = 1; frame <= frames; frame++) {
            double next = frame < frames ? from + (to - from) * frame / frames : to;
            if ((float)(next - job->start) > (float)(*tn_last(&times) - job->start))
                tn_push(arena, &times, next);
        }
    }
    return times;
}

/* Channels ----------------------------------------------------------------------------------- */

static bool is_near(const float *a, const float *b, uint32_t width) {
    for (uint32_t k = 0; k < width; k++)
        if (!(fabsf(a[k] - b[k]) <= 2e-6F * fmaxf(1, fabsf(a[k]))))
            return false;
    return true;
}

/* Values for each of some times. */
typedef struct samples {
    moments times;
    const float *values;
    uint32_t width;
} samples;

static bool stays_at(samples run, const float *rest) {
    for (size_t i = 0; i < run.times.count; i++)
        if (!is_near(run.values + i * run.width, rest, run.width))
            return false;
    return true;
}

/* Leaves out the keys in the middle of a hold. */
static void add_channel(take *job, uint32_t node, tn_channel_path path, samples run) {
    tn_arena *kept = job->reader->import->asset->arena;
    TN_LIST(float) times = {0}, values = {0};
    size_t size = run.width * sizeof(float);
    for (size_t i = 0; i < run.times.count; i++) {
        const float *at = run.values + i * run.width;
        if (i > 0 && i + 1 < run.times.count && !memcmp(at, at - run.width, size) &&
            !memcmp(at, at + run.width, size))
            continue;
        tn_push(kept, &times, (float)(run.times.items[i] - job->start));
        for (uint32_t k = 0; k < run.width; k++) {
            tn_push(kept, &values, at[k]);
            if (!isfinite(at[k]))
                tn_import_error(job->reader->import,
                                "the animation '%s' has a value that is not finite",
                                job->animation.name);
        }
    }
    uint32_t width = path == TN_PATH_WEIGHTS ? 1 : TN_MAX(run.width, 1);
    tn_push(kept, &job->animation.channels,
            (tn_channel){node + 1,
                         path,
                         TN_EASE_LINEAR,
                         {times.items, times.count, 1},
                         {values.items, values.count / width, width},
                         0});
}

static fbx_placement placement_at(const take *job, const fbx_node *node, double seconds) {
    fbx_placement placement = node->placement;
    tn_indices own = tracks_of(job, node->model);
    for (uint32_t i = 0; i < own.count; i++) {
        const track *at = &job->tracks.items[own.items[i]];
        tn_dvec3 *term = &placement.terms[at->term];
        *(at->axis == 0   ? &term->x
          : at->axis == 1 ? &term->y
                          : &term->z) = tn_fbx_curve_at(&at->curve, seconds);
    }
    return placement;
}

/* A placement as glTF's three channels have it. */
typedef struct pose {
    float paths[TN_PATH_SCALE + 1][4];
} pose;

/* Of a rotation's two quaternions, it has the one nearer `before`'s. */
static pose pose_of(const fbx_placement *placement, tn_dvec3 parent_scale, const pose *before) {
    tn_transform rigid = tn_fbx_rigid_part(placement);
    tn_vec3 at = tn_narrow(rigid.origin),
            scale = tn_narrow(tn_fbx_scale_part(placement, parent_scale));
    pose made = {{{at.x, at.y, at.z}, {0}, {scale.x, scale.y, scale.z}}};
    tn_trs trs = tn_trs_of(&rigid);
    double likeness = 0;
    for (int k = 0; k < 4; k++)
        likeness += trs.rotation[k] * before->paths[TN_PATH_ROTATION][k];
    for (int k = 0; k < 4; k++)
        made.paths[TN_PATH_ROTATION][k] =
            (float)(likeness < 0 ? -trs.rotation[k] : trs.rotation[k]);
    return made;
}

/* A node that undoes its parent's scale moves when that does. */
static moments times_of_node(const take *job, tn_arena *arena, const fbx_node *node,
                             const fbx_node *parent) {
    moments keys = {0};
    tn_indices own = tracks_of(job, node->model), above = tracks_of(job, parent->model);
    for (uint32_t i = 0; i < own.count; i++)
        add_key_times(job, arena, &keys, &job->tracks.items[own.items[i]].curve);
    for (uint32_t i = 0; i < above.count && node->placement.inheritance == FBX_SCALE_IGNORED; i++)
        if (job->tracks.items[above.items[i]].term == FBX_SCALING)
            add_key_times(job, arena, &keys, &job->tracks.items[above.items[i]].curve);
    return keys.count ? sample_times(job, arena, keys) : keys;
}

/* Channels cannot shear a node. */
static void drop_shear(tn_import *import, tn_node *node, const pose *rest) {
    const float *at = rest->paths[TN_PATH_TRANSLATION], *turn = rest->paths[TN_PATH_ROTATION],
                *scale = rest->paths[TN_PATH_SCALE];
    node->local = tn_trs_compose(&(tn_trs){{at[0], at[1], at[2]},
                                           {turn[0], turn[1], turn[2], turn[3]},
                                           {scale[0], scale[1], scale[2]}});
    tn_import_loses(import, "the way that moving nodes inherit an uneven scale");
}

/* Exporters key what never moves, which is left out. A mirrored or flat node has no one rotation
 * and scale, so it gets all three channels or none. */
static void animate_node(take *job, tn_arena *arena, uint32_t index) {
    tn_node *made = &job->reader->import->asset->nodes.items[index];
    const fbx_node *node = &job->reader->nodes.items[index],
                   *parent = &job->reader->nodes.items[made->parent];
    moments times = times_of_node(job, arena, node, parent);
    if (!times.count)
        return;
    pose rest = pose_of(&node->placement, parent->placement.terms[FBX_SCALING], &(pose){0}),
         now = rest;
    float *values[] = {tn_new(arena, float, 3 * (size_t)times.count),
                       tn_new(arena, float, 4 * (size_t)times.count),
                       tn_new(arena, float, 3 * (size_t)times.count)};
    samples runs[] = {{times, values[0], 3}, {times, values[1], 4}, {times, values[2], 3}};
    bool sheared = tn_is_sheared(&made->local);
    for (size_t i = 0; i < times.count; i++) {
        fbx_placement placement = placement_at(job, node, times.items[i]);
        tn_dvec3 parent_scale = placement_at(job, parent, times.items[i]).terms[FBX_SCALING];
        sheared |= tn_fbx_needs_shear(&placement, parent_scale);
        now = pose_of(&placement, parent_scale, &now);
        for (int path = 0; path < 3; path++)
            memcpy(values[path] + i * runs[path].width, now.paths[path],
                   runs[path].width * sizeof(float));
    }
    bool moves[3];
    for (int path = 0; path < 3; path++)
        moves[path] = !stays_at(runs[path], rest.paths[path]);
    const float *scale = rest.paths[TN_PATH_SCALE];
    bool any = moves[0] || moves[1] || moves[2],
         all = any && !(scale[0] > 0 && scale[1] > 0 && scale[2] > 0);
    for (int path = 0; path < 3; path++)
        if (moves[path] || all)
            add_channel(job, index, (tn_channel_path)path, runs[path]);
    made->moves |= any;
    if (any && sheared)
        drop_shear(job->reader->import, made, &rest);
}

static void animate_morphs(take *job, tn_arena *arena, uint32_t index) {
    tn_import *import = job->reader->import;
    tn_part_rig rig = tn_rig_of_part(import->motion, import->asset->nodes.items[index].part + 1);
    fbx_objects channels = tn_fbx_morph_channels(
        arena, rig.morph_count ? job->reader->nodes.items[index].geometry : NULL);
    moments keys = {0};
    for (uint32_t k = 0; k < channels.count; k++)
        if (tracks_of(job, channels.items[k]).count)
            add_key_times(job, arena, &keys,
                          &job->tracks.items[*tracks_of(job, channels.items[k]).items].curve);
    if (!keys.count)
        return;
    moments times = sample_times(job, arena, keys);
    float *weights = tn_new(arena, float, (size_t)times.count *channels.count);
    for (uint32_t k = 0; k < channels.count; k++) {
        tn_indices own = tracks_of(job, channels.items[k]);
        double full = tn_fbx_full_weight(job->reader, channels.items[k]);
        for (size_t i = 0; i < times.count; i++)
            weights[i * channels.count + k] =
                own.count ? (float)(tn_fbx_curve_at(&job->tracks.items[*own.items].curve,
                                                    times.items[i]) /
                                    full)
                          : rig.weights[k];
    }
    samples run = {times, weights, channels.count};
    if (!stays_at(run, rig.weights))
        add_channel(job, index, TN_PATH_WEIGHTS, run);
}

/* By TimeMode. Drop frames, custom rates and those too high to be worth it get the nearest here. */
static double frame_rate_of(const fbx_scene *scene) {
    static const double rates[] = {30, 60, 50, 60, 50, 48, 30, 30, 30,
                                   30, 25, 24, 60, 24, 30, 48, 72, 60};
    double mode = tn_fbx_number(&scene->settings, "TimeMode", 0);
    return rates[mode > 0 && mode < (int)TN_COUNT(rates) ? (int)mode : 0];
}

static void read_take(fbx_reader *reader, const fbx_object *stack) {
    tn_import *import = reader->import;
    take job = {reader, tn_arena_child(import->scratch),
                .frame_rate = frame_rate_of(&reader->scene),
                .animation.name = tn_valid_utf8(import->asset->arena, stack->name)};
    tn_arena *scratch = tn_arena_child(job.arena);
    gather_tracks(&job, stack);
    find_length(&job, stack);
    for (uint32_t i = 1; i < reader->nodes.count && job.tracks.count && !import->failed; i++) {
        animate_node(&job, scratch, i);
        animate_morphs(&job, scratch, i);
        tn_arena_clear(scratch);
    }
    if (job.animation.channels.count) {
        tn_motion *motion = tn_import_motion(import);
        tn_push(import->asset->arena, &motion->animations, job.animation);
    }
    tn_arena_free(job.arena);
}

void tn_fbx_read_animations(fbx_reader *reader) {
    for (uint32_t i = 0; i < reader->scene.objects.count && !reader->import->failed; i++)
        if (is_a(&reader->scene.objects.items[i], "AnimationStack", NULL))
            read_take(reader, &reader->scene.objects.items[i]);
}
