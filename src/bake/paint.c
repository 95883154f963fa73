/* Bump and curvature come from differences between neighbouring samples, so that a pattern is
 * evaluated only once for each (the surface gradient of Mikkelsen 2010). */
#include "bake/paint.h"

#include "bake/bake.h"
#include "pattern/picture.h"

unsigned tn_outputs_for_maps(unsigned maps) {
    return (maps & TN_MAP_COLOR ? TN_WANT_COLOR : 0U) | (maps & TN_MAP_ORM ? TN_WANT_SHINE : 0U) |
           (maps & TN_MAP_NORMAL ? TN_WANT_BUMP : 0U);
}

/* The samples on either side of one, along u or v, and the gradient of the step between them. */
typedef struct neighbours {
    const tn_sample *before, *after;
    tn_vec3 gradient;
} neighbours;

static bool continues(const tn_sample *sample, const tn_sample *other) {
    return other->facet && other->facet->member == sample->facet->member &&
           other->facet->material == sample->facet->material;
}

static inline neighbours neighbours_of(const tn_patch *patch, const tn_sample *sample, bool down) {
    uint32_t index = (uint32_t)(sample - patch->samples), stride = down ? TN_PATCH_STRIDE : 1;
    uint32_t place = down ? index / TN_PATCH_STRIDE : index % TN_PATCH_STRIDE;
    bool before = place > 0 && continues(sample, sample - stride);
    bool after = place + 1 < TN_PATCH_STRIDE && continues(sample, sample + stride);
    return (neighbours){before ? sample - stride : sample, after ? sample + stride : sample,
                        tn_scale(down ? sample->facet->v_gradient : sample->facet->u_gradient,
                                 (float)patch->grid_side * (before && after ? 0.5F : 1))};
}

static float curvature_at(const tn_patch *patch, const tn_sample *sample) {
    neighbours u = neighbours_of(patch, sample, false), v = neighbours_of(patch, sample, true);
    return tn_dot(tn_sub(u.after->normal, u.before->normal), u.gradient) +
           tn_dot(tn_sub(v.after->normal, v.before->normal), v.gradient);
}

static void apply_bump(const tn_patch *patch, tn_sample *sample) {
    neighbours u = neighbours_of(patch, sample, false), v = neighbours_of(patch, sample, true);
    tn_vec3 rise = tn_step(tn_scale(u.gradient, u.after->bump_m - u.before->bump_m), v.gradient,
                           v.after->bump_m - v.before->bump_m);
    sample->normal = tn_sub(tn_scale(sample->normal, 1 + tn_dot(rise, sample->normal)), rise);
}

typedef struct painter {
    const tn_facets *facets;
    const tn_patch *patch;
    tn_evaluator *evaluator;
    unsigned reads; /* the inputs that it needs */
} painter;

static void set_vector(tn_evaluator *evaluator, tn_pattern_input first, uint32_t index, tn_vec3 v) {
    evaluator->inputs[first][index] = v.x;
    evaluator->inputs[first + 1][index] = v.y;
    evaluator->inputs[first + 2][index] = v.z;
}

static void set_placed_inputs(const painter *job, uint32_t index, const tn_sample *sample) {
    tn_evaluator *evaluator = job->evaluator;
    const tn_transform *world = tn_part_placement(job->facets, sample->facet->part, 0);
    tn_dvec3 position = tn_transform_point(world, tn_widen(sample->position));
    tn_transform cofactors = {tn_cross(world->y, world->z),
                              tn_cross(world->z, world->x),
                              tn_cross(world->x, world->y),
                              {0, 0, 0}};
    tn_vec3 normal = tn_narrow(tn_transform_vector(&cofactors, tn_widen(sample->normal)));
    float scale = copysignf(1 / tn_length(normal), (float)tn_dot(world->x, cofactors.x));
    set_vector(evaluator, TN_IN_POSITION_X, index, tn_narrow(position));
    set_vector(evaluator, TN_IN_NORMAL_X, index, tn_scale(normal, scale));
    evaluator->inputs[TN_IN_HEIGHT][index] = (float)(position.z - job->facets->ground_z);
}

static void set_inputs(const painter *job, tn_sample **batch, uint32_t count) {
    tn_evaluator *evaluator = job->evaluator;
    for (uint32_t i = 0; i < count; i++) {
        const tn_sample *sample = batch[i];
        uint32_t index = sample->facet->member;
        const tn_member *member =
            index == TN_NONE ? NULL : &job->facets->asset->members.items[index];
        set_vector(evaluator, TN_IN_GRAIN_X, i, sample->grain);
        evaluator->inputs[TN_IN_END_GRAIN][i] = sample->end_grain;
        evaluator->inputs[TN_IN_CAVITY][i] = sample->cavity;
        evaluator->inputs[TN_IN_OCCLUSION][i] = 1 - sample->finish.openness;
        evaluator->inputs[TN_IN_LOOP][i] = member ? member->loop_m : 0;
        evaluator->inputs[TN_IN_TONE][i] = member ? member->tone : 0;
        evaluator->inputs[TN_IN_SEED][i] =
            member ? (float)((member->seed + 1) * 0x9e3779b9U >> 8) * 0x1p-24F : 0.5F;
    }
    if (job->reads & 1U << TN_IN_CURVATURE)
        for (uint32_t i = 0; i < count; i++)
            evaluator->inputs[TN_IN_CURVATURE][i] = curvature_at(job->patch, batch[i]);
    if (job->reads & (7U << TN_IN_POSITION_X | 7U << TN_IN_NORMAL_X | 1U << TN_IN_HEIGHT))
        for (uint32_t i = 0; i < count; i++)
            set_placed_inputs(job, i, batch[i]);
}

static float unit_output(const tn_evaluator *evaluator, int output, uint32_t index) {
    float value = evaluator->outputs[output][index];
    return TN_CLAMP(value, 0.0F, 1.0F);
}

static tn_vec3 color_output(const tn_evaluator *evaluator, int red, uint32_t index) {
    return tn_v3(unit_output(evaluator, red, index), unit_output(evaluator, red + 1, index),
                 unit_output(evaluator, red + 2, index));
}

void tn_take_outputs(const tn_evaluator *evaluator, uint32_t index, tn_finish *finish,
                     float *bump_m) {
    if (evaluator->outputs[TN_OUT_RED]) {
        finish->color = color_output(evaluator, TN_OUT_RED, index);
        finish->alpha = unit_output(evaluator, TN_OUT_OPACITY, index);
        finish->emission = color_output(evaluator, TN_OUT_EMIT_RED, index);
    }
    if (evaluator->outputs[TN_OUT_ROUGHNESS]) {
        finish->roughness = unit_output(evaluator, TN_OUT_ROUGHNESS, index);
        finish->metal = unit_output(evaluator, TN_OUT_METAL, index);
    }
    const float *bumps = evaluator->outputs[TN_OUT_BUMP];
    *bump_m = bumps && isfinite(bumps[index]) ? bumps[index] : 0;
}

static void paint_pattern(const painter *job, tn_sample **samples, uint32_t count) {
    for (uint32_t first = 0; first < count; first += TN_BATCH) {
        tn_sample **batch = samples + first;
        uint32_t size = TN_MIN(count - first, (uint32_t)TN_BATCH);
        set_inputs(job, batch, size);
        tn_evaluate(job->evaluator);
        for (uint32_t i = 0; i < size; i++)
            tn_take_outputs(job->evaluator, i, &batch[i]->finish, &batch[i]->bump_m);
    }
}

static void paint_plain(const tn_material *material, tn_sample **samples, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        samples[i]->finish.color = tn_xyz(material->color);
        samples[i]->finish.alpha = material->color.w;
        samples[i]->finish.roughness = material->roughness;
        samples[i]->finish.metal = material->metal;
    }
}

static void apply_decals(const tn_member *member, tn_sample *sample, float footprint_m) {
    tn_finish *finish = &sample->finish;
    for (const tn_decal *at = member->decals; at < member->decals + member->decal_count; at++) {
        tn_vec4 ink = tn_sample_decal(at, sample->position, sample->facet->normal, footprint_m);
        finish->color = tn_lerp(finish->color, tn_xyz(ink), ink.w);
        finish->roughness += (at->roughness - finish->roughness) * ink.w;
        finish->metal *= 1 - ink.w;
        sample->bump_m += at->bump_m * ink.w;
        finish->alpha += (1 - finish->alpha) * ink.w;
    }
}

void tn_paint_patch(tn_arena *scratch, const tn_facets *facets, tn_patch *patch, unsigned wanted,
                    float footprint_m) {
    painter job = {.facets = facets, .patch = patch};
    tn_material plain = tn_material_defaults("");
    for (uint32_t first = 0, count; first < patch->covered_count; first += count) {
        tn_sample **run = patch->covered + first;
        uint32_t index = run[0]->facet->material;
        for (count = 1;
             first + count < patch->covered_count && run[count]->facet->material == index;)
            count++;
        const tn_material *material =
            index == TN_NONE ? &plain : &facets->asset->materials.items[index];
        if (!material->pattern) {
            paint_plain(material, run, count);
            continue;
        }
        if (!job.evaluator || job.evaluator->pattern != material->pattern) {
            job.evaluator = tn_evaluator_new(scratch, material->pattern, wanted,
                                             (tn_pattern_scale){.footprint_m = footprint_m});
            job.reads = tn_pattern_reads(material->pattern, wanted);
        }
        paint_pattern(&job, run, count);
    }
    for (uint32_t i = 0; i < patch->covered_count; i++)
        if (patch->covered[i]->facet->member != TN_NONE)
            apply_decals(&facets->asset->members.items[patch->covered[i]->facet->member],
                         patch->covered[i], footprint_m);
    if (job.evaluator && wanted & TN_WANT_BUMP)
        for (uint32_t i = 0; i < patch->covered_count; i++)
            apply_bump(patch, patch->covered[i]);
}
