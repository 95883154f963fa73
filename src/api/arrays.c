/* A caller's arrays as a part of the job's asset. */
#include "api/job.h"
#include "base/text.h"
#include "formats/axes.h"
#include "formats/import.h"

#include <string.h>

enum {
    MAX_MATERIALS = 1 << 16
};

void tn_mesh_data_init(tn_mesh_data *mesh, size_t size) {
    memset(mesh, 0, size);
    mesh->struct_size = size;
}

static bool check_counts(const tn_asset *asset, const tn_mesh_data *mesh, tn_error *error) {
    if (mesh->triangle_count > TN_MAX_TRIANGLES || mesh->vertex_count > TN_MAX_VERTICES)
        return tn_fail(error, TN_ERROR_LIMIT, "it has more than %d triangles or %d vertices",
                       TN_MAX_TRIANGLES, TN_MAX_VERTICES);
    if (asset && asset->nodes.count >= TN_MAX_NODES)
        return tn_fail(error, TN_ERROR_LIMIT, "the job has its limit of %d meshes", TN_MAX_NODES);
    return (mesh->triangle_count || tn_fail(error, TN_ERROR_INPUT, "it has no triangles")) &&
           tn_require(mesh->positions, "positions", error) &&
           tn_require(mesh->indices, "indices", error);
}

static bool check_indices(const tn_mesh_data *mesh, uint32_t *material_count, tn_error *error) {
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c++)
        if (mesh->indices[c] >= mesh->vertex_count)
            return tn_fail(error, TN_ERROR_INPUT, "triangle %u uses vertex %u, and there are %u",
                           c / 3, mesh->indices[c], mesh->vertex_count);
    for (uint32_t t = 0; mesh->materials && t < mesh->triangle_count; t++) {
        if (mesh->materials[t] == TN_NONE)
            continue;
        if (mesh->materials[t] >= MAX_MATERIALS)
            return tn_fail(error, TN_ERROR_LIMIT, "triangle %u has material %u; the last is %d", t,
                           mesh->materials[t], MAX_MATERIALS - 1);
        *material_count = TN_MAX(*material_count, mesh->materials[t] + 1);
    }
    return true;
}

/* A value for each corner, from one of `width` floats for each vertex. NULL stays NULL. */
static void *by_corner(tn_arena *arena, const tn_mesh_data *mesh, const float *values,
                       size_t width) {
    size_t corners = (size_t)3 * mesh->triangle_count;
    float *spread = values ? tn_new(arena, float, corners *width) : NULL;
    for (size_t c = 0; spread && c < corners; c++)
        memcpy(spread + c * width, values + mesh->indices[c] * width, width * sizeof *spread);
    return spread;
}

static tn_mesh *mesh_from(tn_arena *arena, const tn_mesh_data *data) {
    tn_mesh *mesh =
        tn_mesh_new(arena, data->vertex_count, data->triangle_count, 3 * data->triangle_count);
    memcpy(mesh->positions, data->positions, mesh->vertex_count * sizeof *mesh->positions);
    memcpy(mesh->corner_vertices, data->indices, mesh->corner_count * sizeof *data->indices);
    mesh->normals = by_corner(arena, data, data->normals, 3);
    mesh->tangents = by_corner(arena, data, data->tangents, 4);
    mesh->colors = by_corner(arena, data, data->colors, 4);
    for (int set = 0; set < TN_UV_SETS; set++)
        mesh->uvs[set] = by_corner(arena, data, data->uvs[set], 2);
    mesh->face_materials = tn_copy(arena, data->materials, data->triangle_count);
    tn_arena *scratch = tn_arena_child(arena);
    tn_import_weld(scratch, mesh);
    tn_arena_free(scratch);
    return mesh;
}

/* The mesh as an asset of its own, in our axes, with a plain material for each index. */
static tn_asset *asset_from(const tn_call *call, const char *name, tn_error *error) {
    tn_mesh_data data = tn_mesh_defaults();
    uint32_t material_count = 0;
    if (!tn_adopt(&data, sizeof data, TN_SIZE_THROUGH(tn_mesh_data, materials), call->mesh,
                  error) ||
        !check_counts(call->job->gathered, &data, error) ||
        !check_indices(&data, &material_count, error))
        return NULL;
    const tn_plan *plan = tn_plan_files(call->arena, &call->job->request, NULL, NULL, error);
    if (!plan)
        return NULL;
    tn_asset *asset = tn_asset_new(call->arena, name);
    tn_asset_add_mesh(asset, name, mesh_from(call->arena, &data));
    for (uint32_t i = 0; i < material_count; i++)
        tn_push(call->arena, &asset->materials,
                tn_material_defaults(tn_format(call->arena, "material_%u", i)));
    asset->file_axes = plan->reading.override_axes ? plan->reading.axes : TN_Z_UP;
    tn_turn_asset(asset, asset->file_axes);
    return asset;
}

/* Makes all the room first, so that running out of memory changes nothing. */
static void absorb(tn_asset *asset, const tn_asset *addition) {
    tn_reserve(asset->arena, &asset->materials, addition->materials.count);
    tn_reserve(asset->arena, &asset->parts, 1);
    tn_reserve(asset->arena, &asset->nodes, 1);
    tn_asset_add_mesh(asset, addition->name, addition->parts.items[0].mesh);
    for (uint32_t i = asset->materials.count; i < addition->materials.count; i++)
        tn_push(asset->arena, &asset->materials, addition->materials.items[i]);
}

static bool add_mesh(tn_call *call, tn_error *error) {
    tn_job *job = call->job;
    if (!tn_require(call->name, "name", error) || !tn_require(call->mesh, "mesh", error))
        return false;
    if (job->state > TN_JOB_GATHERING || job->failed)
        return tn_fail(error, TN_ERROR_USAGE,
                       "mesh '%s': a job takes no meshes after a load, a check or a build",
                       call->name);
    if (tn_request_has(&job->request, "textures"))
        return tn_fail(error, TN_ERROR_USAGE, "mesh '%s': 'textures' is for a model file",
                       call->name);
    tn_asset *asset = asset_from(call, tn_valid_utf8(call->arena, call->name), error);
    if (!asset) {
        tn_error_locate(error, "mesh '%s'", call->name);
        return false;
    }
    if (job->gathered)
        absorb(job->gathered, asset);
    else
        job->gathered = asset;
    job->request.source = job->gathered->name;
    job->request.source_is_mesh = true;
    job->source.asset = job->gathered;
    job->state = TN_JOB_GATHERING;
    return true;
}

bool tn_job_add_mesh(tn_job *job, const char *name, const tn_mesh_data *mesh, tn_error *error) {
    return tn_enter(add_mesh, &(tn_call){job, name, .mesh = mesh}, error);
}
