#include "bake/members.h"

#include "base/parallel.h"

enum {
    RAYS_AT_ONCE = 64
};

struct tn_high_member {
    bool used;
    tn_high_mesh mesh; /* in its part's frame */
    const tn_scene *scene;
};

typedef struct making {
    const tn_asset *asset;
    tn_high_member *members;
    double detail_m;
} making;

static void move_high_mesh(tn_high_mesh *mesh, const tn_transform *frame) {
    bool rigid = tn_is_rigid(frame);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        tn_dvec3 normal = tn_widen(mesh->normals[v]);
        mesh->positions[v] = tn_narrow(tn_transform_point(frame, tn_widen(mesh->positions[v])));
        mesh->normals[v] = tn_narrow(rigid ? tn_transform_vector(frame, normal)
                                           : tn_transform_normal(frame, normal));
    }
}

static void make_member(void *data, size_t index, const tn_worker *worker) {
    const making *job = data;
    const tn_member *member = &job->asset->members.items[index];
    tn_high_member *high = &job->members[index];
    if (!high->used || !member->make_high)
        return;
    const tn_transform *frame = &member->high_frame;
    double scale = fmax(tn_length(frame->x), fmax(tn_length(frame->y), tn_length(frame->z)));
    high->mesh = member->make_high(worker->results, member->shape, job->detail_m / scale);
    high->mesh.reach_m *= scale;
    if (!tn_is_identity(frame))
        move_high_mesh(&high->mesh, frame);
    high->scene = high->mesh.shade ? NULL : tn_scene_of_high_mesh(worker->results, &high->mesh);
}

const tn_high_member *tn_make_high_members(tn_arena *arena, const tn_facets *facets,
                                           double detail_m) {
    uint32_t count = facets->asset->members.count;
    making job = {facets->asset, tn_new(arena, tn_high_member, count), detail_m};
    for (uint32_t i = 0; i < facets->count; i++)
        if (facets->items[i].member != TN_NONE)
            job.members[facets->items[i].member].used = true;
    tn_parallel_for(arena, count, make_member, &job);
    return job.members;
}

static inline void take_grain(tn_sample *sample, const tn_vec3 *grain, const uint32_t *at,
                              tn_vec2 weights) {
    sample->grain = tn_blend(grain[at[0]], grain[at[1]], grain[at[2]], weights);
    tn_vec3 across =
        tn_cross(tn_sub(grain[at[1]], grain[at[0]]), tn_sub(grain[at[2]], grain[at[0]]));
    sample->end_grain = across.x * across.x / (tn_length2(across) + 1e-36F);
}

static void take_own_grain(tn_sample *sample) {
    const tn_facet *facet = sample->facet;
    if (facet->mesh->grain)
        take_grain(sample, facet->mesh->grain, facet->corners, sample->weights);
    else
        sample->grain = sample->position;
}

static void stay_on_game_mesh(tn_sample *sample) {
    const tn_facet *facet = sample->facet;
    sample->normal = tn_unit(tn_facet_blend(facet, facet->normals, sample->weights));
    take_own_grain(sample);
}

static void land(tn_sample *sample, const tn_high_mesh *mesh, const tn_ray *ray, tn_hit *hit) {
    uint32_t at[3];
    tn_high_triangle(mesh, hit, at);
    const tn_vec3 *normals = mesh->normals;
    sample->position = tn_step(ray->origin, ray->direction, hit->distance);
    sample->normal = tn_blend(normals[at[0]], normals[at[1]], normals[at[2]], hit->weights);
    if (mesh->cavity)
        sample->cavity = mesh->cavity[at[0]] * (1 - hit->weights.x - hit->weights.y) +
                         mesh->cavity[at[1]] * hit->weights.x +
                         mesh->cavity[at[2]] * hit->weights.y;
    if (mesh->grain)
        take_grain(sample, mesh->grain, at, hit->weights);
    else
        take_own_grain(sample);
}

static void probe_run(const tn_high_member *high, tn_sample **samples, uint32_t count) {
    tn_ray rays[RAYS_AT_ONCE] = {0};
    tn_hit hits[RAYS_AT_ONCE];
    float reach = 1.5F * (float)high->mesh.reach_m; /* the cage leans rays away from the normal */
    for (uint32_t i = 0; i < count; i++) {
        tn_vec3 out = tn_sample_outward(samples[i]);
        rays[i] = (tn_ray){tn_step(samples[i]->position, out, reach), tn_scale(out, -1), 2 * reach};
    }
    tn_cast_all(high->scene, rays, count, hits);
    for (uint32_t i = 0; i < count; i++) {
        if (hits[i].triangle == TN_NONE)
            stay_on_game_mesh(samples[i]);
        else
            land(samples[i], &high->mesh, &rays[i], &hits[i]);
    }
    for (uint32_t i = 0; i < count; i++) /* apart, so that the square roots overlap */
        samples[i]->normal = tn_unit(samples[i]->normal);
}

void tn_probe_members(const tn_high_member *members, tn_patch *patch) {
    for (uint32_t first = 0, count; first < patch->covered_count; first += count) {
        tn_sample **run = patch->covered + first;
        uint32_t member = run[0]->facet->member;
        count = 1;
        if (!members || member == TN_NONE || !members[member].scene) {
            stay_on_game_mesh(run[0]);
            const tn_high_mesh *high = members && member != TN_NONE ? &members[member].mesh : NULL;
            if (high && high->shade)
                run[0]->normal = high->shade(high->shading, run[0]->position, run[0]->normal);
            continue;
        }
        while (count < RAYS_AT_ONCE && first + count < patch->covered_count &&
               run[count]->facet->member == member)
            count++;
        probe_run(&members[member], run, count);
    }
}
