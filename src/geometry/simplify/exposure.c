#include "geometry/simplify/exposure.h"

#include "base/parallel.h"
#include "base/random.h"
#include "mesh/assemble.h"
#include "spatial/hemisphere.h"
#include "spatial/rays.h"

enum {
    RAYS_IN_ALL = 12000,
    MOST_RAYS = 16,        /* from one triangle */
    FEWEST_TRIANGLES = 32, /* a smaller part hides too little to look into */
    BATCH = 256
};

/* A vertex that sees this share of the sky is fully exposed. */
static const float OPEN_FROM = 0.4F;

/* What a ray that escapes downward is worth: few look at a prop from below. */
static const float FROM_BELOW = 0.4F;

typedef struct exposing {
    const tn_draft *draft;
    const tn_asset *asset;
    uint32_t rays;
    float *skies; /* for each triangle, the share of its rays that escape */
} exposing;

typedef struct part_job {
    const exposing *whole;
    const tn_draft_part *part;
    const tn_scene *scene;
    float reach;
} part_job;

static const tn_material *material_of(const tn_asset *asset, const tn_mesh *mesh, uint32_t face) {
    uint32_t index = tn_face_value(mesh->face_materials, face);
    return index < asset->materials.count ? &asset->materials.items[index] : NULL;
}

static float sky_from(const part_job *job, const tn_triangle *at, tn_vec3 normal, uint32_t seed) {
    tn_random random = {seed};
    float sky = 0;
    for (uint32_t i = 0; i < job->whole->rays; i++) {
        tn_dvec3 far = tn_lerp(at->corners[1], at->corners[2], tn_random_between(&random, 0, 1));
        tn_dvec3 point = tn_lerp(at->corners[0], far, sqrt(tn_random_between(&random, 0, 1)));
        float rise = (float)(tn_random_between(&random, i, i + 1) / job->whole->rays);
        tn_vec2 square = {rise, (float)tn_random_between(&random, 0, 1)};
        tn_ray ray = {tn_lifted(tn_narrow(point), normal, 1e-5F * job->reach),
                      tn_about(normal, tn_cosine_direction(square)), job->reach};
        if (!tn_blocked(job->scene, &ray))
            sky += tn_dot(job->part->up, tn_widen(ray.direction)) < -0.5 * job->part->scale
                       ? FROM_BELOW
                       : 1;
    }
    return sky / (float)job->whole->rays;
}

static void expose_batch(void *data, size_t batch, const tn_worker *worker) {
    (void)worker;
    const part_job *job = data;
    const tn_draft_part *part = job->part;
    for (uint32_t t = (uint32_t)batch * BATCH;
         t < TN_MIN((batch + 1) * BATCH, part->triangles.count); t++) {
        tn_triangle at = tn_source_triangle(job->whole->draft, part->first_triangle + t);
        tn_vec3 normal = tn_narrow(tn_unit(tn_triangle_area_vector(&at)));
        const tn_material *material =
            material_of(job->whole->asset, part->mesh, part->triangles.faces[t]);
        float sky = sky_from(job, &at, normal, t);
        if (material && material->double_sided && sky < OPEN_FROM)
            sky += sky_from(job, &at, tn_scale(normal, -1), t);
        job->whole->skies[part->first_triangle + t] = sky;
    }
}

static void expose_part(void *data, size_t index, const tn_worker *worker) {
    const exposing *job = data;
    const tn_draft_part *part = &job->draft->parts[index];
    tn_indices opaque = {0};
    for (uint32_t face = 0; face < part->mesh->face_count; face++) {
        const tn_material *material = material_of(job->asset, part->mesh, face);
        if (!material || material->alpha_mode == TN_ALPHA_OPAQUE)
            tn_push(worker->scratch, &opaque, face);
    }
    if (part->triangles.count < FEWEST_TRIANGLES || opaque.count == 0)
        return;
    tn_mesh bare = tn_bare_mesh(part->mesh);
    tn_placed_mesh cover = {tn_mesh_select(worker->scratch, &bare, opaque.items, opaque.count),
                            TN_IDENTITY};
    part_job own = {job, part, tn_scene_of(worker->scratch, &cover, 1),
                    (float)tn_box_diagonal(tn_mesh_bounds(part->mesh, NULL))};
    tn_parallel_for(worker->scratch, (part->triangles.count + BATCH - 1) / BATCH, expose_batch,
                    &own);
}

float *tn_vertex_exposures(tn_arena *arena, const tn_draft *draft, const tn_asset *asset) {
    const tn_mesh *source = draft->source;
    float *exposures = tn_new(arena, float, source->vertex_count);
    tn_arena *scratch = tn_arena_child(arena);
    exposing job = {draft, asset,
                    TN_CLAMP(RAYS_IN_ALL / source->face_count, 1U, (uint32_t)MOST_RAYS),
                    tn_new(scratch, float, source->face_count)};
    for (uint32_t t = 0; t < source->face_count; t++)
        job.skies[t] = 1;
    tn_parallel_for(scratch, draft->part_count, expose_part, &job);
    float *counts = tn_new(scratch, float, source->vertex_count);
    for (uint32_t c = 0; c < source->corner_count; c++) {
        exposures[source->corner_vertices[c]] += job.skies[c / 3];
        counts[source->corner_vertices[c]]++;
    }
    for (uint32_t v = 0; v < source->vertex_count; v++)
        exposures[v] = fminf(exposures[v] / fmaxf(counts[v], 1) / OPEN_FROM, 1);
    tn_arena_free(scratch);
    return exposures;
}
