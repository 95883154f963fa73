#include "uv/lightmap.h"

#include "base/parallel.h"
#include "geometry/pack/pack.h"
#include "geometry/unwrap/flatten.h"
#include "uv/soundness.h"

enum {
    FEW_ISLANDS = 64,   /* these pack well only by luck, so they get more tries */
    MANY_ISLANDS = 512, /* and these at almost the first */
    SMALLEST_CHOSEN_PX = 64,
    LARGEST_CHOSEN_PX = 2048 /* unless the islands fit no such square */
};

/* A size is chosen to give about this density, and doubled while the square is mostly gaps. */
static const double CHOSEN_TEXELS_PER_M = 40;

/* One mesh of one part. */
typedef struct task {
    tn_part *part;
    tn_mesh **mesh;
    const tn_transform *stretch;
    bool is_lod0;
    tn_vec2 *uvs; /* the result; NULL if the mesh keeps what it has */
    uint32_t size_px;
    tn_error *error; /* if it failed */
} task;

typedef struct stage {
    const tn_lightmap_options *options;
    uint32_t set;
    task *tasks;
} stage;

static uint32_t size_for_area(double area_m2) {
    uint32_t size = SMALLEST_CHOSEN_PX;
    while (size < LARGEST_CHOSEN_PX && size < CHOSEN_TEXELS_PER_M * sqrt(area_m2))
        size *= 2;
    return size;
}

static tn_pack_options packing_for(const stage *job, const task *work, tn_islands islands) {
    /* The search is longest where it saves the most texels. */
    uint32_t rounds = !work->is_lod0                 ? 1
                      : islands.count > MANY_ISLANDS ? 2
                      : work->size_px < 512          ? 3
                      : islands.count < FEW_ISLANDS  ? 5
                                                     : 4;
    return (tn_pack_options){.size_px = work->size_px,
                             .gap_px = job->options->gap_px,
                             .min_island_px = 1,
                             .longest_share = 0.7,
                             .any_angle = true,
                             .rounds = rounds};
}

static tn_islands islands_of(tn_arena *arena, const stage *job, const task *work,
                             const tn_mesh *mesh) {
    tn_flatten_options options = {.area_m2 = tn_mesh_area(mesh),
                                  .gap_share = fmax(job->options->gap_px, 1) / work->size_px,
                                  .hints = mesh->uvs[0]};
    tn_sheet *sheet = tn_new(arena, tn_sheet, 1);
    *sheet = tn_flatten(arena, mesh, &options);
    tn_islands islands = {0};
    tn_add_islands(arena, &islands, sheet);
    return islands;
}

/* Whether the margins would take more of the square than the islands themselves. */
static bool is_mostly_gaps(tn_islands islands, double gap_share) {
    double area = 0, perimeter = 0;
    for (uint32_t i = 0; i < islands.count; i++) {
        area += islands.items[i].area;
        perimeter += islands.items[i].perimeter;
    }
    const double half = 0.42; /* of what packing can fill */
    return perimeter * sqrt(half / area) * gap_share / 2 + islands.count * gap_share * gap_share >
           half;
}

static void run_task(void *data, size_t index, const tn_worker *worker) {
    const stage *job = data;
    task *work = &job->tasks[index];
    tn_arena *scratch = worker->scratch;
    const tn_mesh *mesh = tn_mesh_stretched(scratch, *work->mesh, work->stretch);
    bool choosing = job->options->size_px == 0;
    bool may_keep = choosing && (work->is_lod0 || !work->part->lightmap_px);
    if (mesh->face_count == 0 ||
        (may_keep && tn_is_sound_lightmap(scratch, mesh, mesh->uvs[job->set])))
        return;
    work->size_px = !choosing                                   ? job->options->size_px
                    : !work->is_lod0 && work->part->lightmap_px ? work->part->lightmap_px
                                                                : size_for_area(tn_mesh_area(mesh));
    tn_islands islands = islands_of(scratch, job, work, mesh);
    while (choosing && work->is_lod0 && work->size_px < LARGEST_CHOSEN_PX &&
           is_mostly_gaps(islands, job->options->gap_px / work->size_px))
        work->size_px *= 2;
    tn_pack_options packing = packing_for(job, work, islands);
    while (tn_pack(scratch, islands, &packing).texels_per_m == 0) {
        if (!choosing || work->size_px >= TN_LARGEST_SQUARE_PX) {
            work->error = tn_new(worker->results, tn_error, 1);
            tn_fail_to_pack(scratch, islands, &packing, "lightmap", work->error);
            tn_error_locate(work->error, "part '%s'", work->part->name);
            return;
        }
        packing.size_px = work->size_px *= 2;
    }
    work->uvs = tn_copy(worker->results, islands.items[0].sheet->uvs, mesh->corner_count);
}

typedef TN_LIST(task) task_list;

/* The LOD0s, or all the other levels. */
static task_list list_tasks(tn_arena *arena, tn_asset *asset, const tn_transform *stretches,
                            bool lod0) {
    task_list tasks = {0};
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_part *part = &asset->parts.items[i];
        for (uint32_t level = 0; level < (lod0 ? 1 : part->lods.count); level++)
            tn_push(arena, &tasks,
                    (task){.part = part,
                           .mesh = lod0 ? &part->mesh : &part->lods.items[level].mesh,
                           .stretch = &stretches[i],
                           .is_lod0 = lod0});
    }
    return tasks;
}

/* Changes a copy, since a fork of the asset may share the mesh. */
static void adopt(const tn_asset *asset, const task *work, uint32_t set) {
    tn_arena *arena = asset->arena;
    tn_mesh *mesh = *work->mesh = tn_copy(arena, *work->mesh, 1);
    mesh->uvs[set] = work->uvs;
    for (uint32_t earlier = 0; earlier < set; earlier++)
        if (!mesh->uvs[earlier])
            mesh->uvs[earlier] = asset->data_uv_sets >> earlier & 1
                                     ? tn_new(arena, tn_vec2, mesh->corner_count)
                                     : tn_copy(arena, work->uvs, mesh->corner_count);
    /* Gaps only widen at a larger size, so the largest suits every level. */
    if (work->is_lod0 || work->part->lightmap_px)
        work->part->lightmap_px =
            TN_MAX(work->size_px, work->is_lod0 ? 0 : work->part->lightmap_px);
}

static bool run_tasks(tn_asset *asset, stage job, task_list tasks, tn_error *error) {
    job.tasks = tasks.items;
    tn_parallel_for(asset->arena, tasks.count, run_task, &job);
    for (uint32_t i = 0; i < tasks.count; i++) {
        if (tasks.items[i].error) {
            *error = *tasks.items[i].error;
            return false;
        }
        if (tasks.items[i].uvs)
            adopt(asset, &tasks.items[i], job.set);
    }
    return true;
}

bool tn_make_lightmaps(tn_asset *asset, const tn_lightmap_options *options, tn_error *error) {
    stage job = {.options = options, .set = tn_asset_lightmap_set(asset)};
    if (job.set == TN_NONE)
        return tn_fail(error, TN_ERROR_INPUT,
                       "materials sample every UV set, so none is left for a lightmap");
    tn_arena *scratch = tn_arena_child(asset->arena);
    const tn_transform *stretches = tn_part_stretches(scratch, asset);
    bool made = run_tasks(asset, job, list_tasks(scratch, asset, stretches, true), error) &&
                run_tasks(asset, job, list_tasks(scratch, asset, stretches, false), error);
    tn_arena_free(scratch);
    return made;
}
