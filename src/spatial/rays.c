/* Embree (Wald, Woop, Benthin, Johnson and Ernst 2014), version 3 or 4. */
#include "spatial/rays.h"

#include "base/context.h"
#include "base/guard.h"
#include "base/map.h"
#include "base/text.h"
#include "mesh/copies.h"

#include <stdatomic.h>

#if TN_EMBREE == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

enum {
    PACKET = 8,
    PIECE_STEPS = 512,
    /* Copies trace faster than instances, so a mesh is copied until its copies are this large. */
    MAX_COPIED_TRIANGLES = 200000
};

#define FARTHEST 1e18F /* Embree's own limit on coordinates */

struct tn_scene {
    RTCScene handle;
    const tn_triangles **triangles; /* of each piece */
};

/* Calls one of Embree's queries, whose trailing or middle argument differs between versions. */
#if TN_EMBREE == 3
static struct RTCIntersectContext *prepared(struct RTCIntersectContext *context) {
    rtcInitIntersectContext(context);
    return context;
}
#define QUERY(call, rays, ...) call(__VA_ARGS__, prepared(&(struct RTCIntersectContext){0}), rays)
#else
#define QUERY(call, rays, ...) call(__VA_ARGS__, rays, NULL)
#endif

static void release_device(void *device) {
    rtcReleaseDevice(device);
}

static void release_scene(void *scene) {
    rtcReleaseScene(scene);
}

/* Embree reports what it takes and gives back. Memory that it has already taken cannot be refused,
 * and it is reported again when it is freed. */
static bool count_memory(void *context, ssize_t bytes, bool already_taken) {
    if (bytes < 0)
        tn_context_refund(context, (size_t)-bytes);
    else if (already_taken)
        return tn_context_overdraw(context, (size_t)bytes);
    return bytes <= 0 || tn_context_charge(context, (size_t)bytes);
}

static void *open_device(tn_arena *arena) {
    uint32_t threads = tn_context_threads(tn_context_of(arena));
    RTCDevice device =
        rtcNewDevice(tn_format(arena, "threads=%u,user_threads=%u,hugepages=0", threads, threads));
    if (!device)
        tn_abandon(TN_ERROR_LIMIT, "Embree cannot start: error %d", (int)rtcGetDeviceError(NULL));
    tn_arena_defer(arena, release_device, device);
    if (tn_context_memory_cap(tn_context_of(arena)))
        rtcSetDeviceMemoryMonitorFunction(device, count_memory, tn_context_of(arena));
    return device;
}

static RTCDevice device_of(tn_arena *arena) {
    return tn_context_shared(tn_context_of(arena), open_device);
}

/* Embree keeps a thread's error until it is read, and the thread may serve another run next. So it
 * is read before a cancelled run is abandoned. */
static void check_device(tn_arena *arena) {
    enum RTCError status = rtcGetDeviceError(device_of(arena));
    tn_checkpoint(tn_context_of(arena));
    if (status == RTC_ERROR_OUT_OF_MEMORY)
        tn_abandon(TN_ERROR_LIMIT, "out of memory for ray tracing");
    if (status != RTC_ERROR_NONE)
        tn_abandon(TN_ERROR_LIMIT, "Embree failed with error %d", (int)status);
}

static RTCScene open_scene(tn_arena *arena) {
    RTCScene scene = rtcNewScene(device_of(arena));
    if (scene)
        tn_arena_defer(arena, release_scene, scene);
    check_device(arena);
    return scene;
}

/* TBB orders Embree's threads with ours in a way that ThreadSanitizer cannot see. Touching this on
 * each side of their use of the context states the same order. It is static because setting up a
 * local one would itself be a write that nothing orders. */
static atomic_uint baton;

static bool keep_building(void *context, double share) {
    (void)share;
    atomic_fetch_add(&baton, 1);
    bool cancelled = tn_cancelled(context);
    atomic_fetch_add(&baton, 1);
    return !cancelled;
}

static void commit_scene(tn_arena *arena, RTCScene scene) {
    rtcSetSceneProgressMonitorFunction(scene, keep_building, tn_context_of(arena));
    atomic_fetch_add(&baton, 1);
    rtcCommitScene(scene);
    atomic_fetch_add(&baton, 1);
    rtcSetSceneProgressMonitorFunction(scene, NULL, NULL);
    check_device(arena);
}

static void attach(RTCScene scene, RTCGeometry geometry, uint32_t id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

static void attach_triangles(tn_arena *arena, RTCScene scene, uint32_t id,
                             const tn_high_mesh *mesh) {
    if (!mesh->triangle_count)
        return;
    RTCGeometry geometry = rtcNewGeometry(device_of(arena), RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               mesh->positions, 0, sizeof(tn_vec3), mesh->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               mesh->triangles, 0, 3 * sizeof(uint32_t), mesh->triangle_count);
    attach(scene, geometry, id);
}

static void attach_instance(tn_arena *arena, RTCScene scene, uint32_t id, RTCScene original,
                            const tn_transform *placement) {
    tn_vec3 columns[] = {tn_narrow(placement->x), tn_narrow(placement->y), tn_narrow(placement->z),
                         tn_narrow(placement->origin)};
    RTCGeometry geometry = rtcNewGeometry(device_of(arena), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, original);
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns);
    attach(scene, geometry, id);
}

/* Embree counts a grid's rows in 15 bits, so a long strip is cut into pieces. */
static uint32_t pieces_to_a_strip(const tn_high_mesh *mesh) {
    return (mesh->strip_rows - 2) / PIECE_STEPS + 1;
}

static struct RTCGrid strip_piece(const tn_high_mesh *mesh, uint32_t index) {
    uint32_t pieces = pieces_to_a_strip(mesh), row = index % pieces * PIECE_STEPS;
    return (struct RTCGrid){(index / pieces * mesh->strip_rows + row) * mesh->strip_columns,
                            mesh->strip_columns, (uint16_t)mesh->strip_columns,
                            (uint16_t)TN_MIN(mesh->strip_rows - row, PIECE_STEPS + 1U)};
}

static void attach_strips(tn_arena *arena, RTCScene scene, const tn_high_mesh *mesh) {
    uint32_t count =
        mesh->vertex_count / mesh->strip_rows / mesh->strip_columns * pieces_to_a_strip(mesh);
    struct RTCGrid *grids = tn_new(arena, struct RTCGrid, count + 1);
    for (uint32_t i = 0; i < count; i++)
        grids[i] = strip_piece(mesh, i);
    RTCGeometry geometry = rtcNewGeometry(device_of(arena), RTC_GEOMETRY_TYPE_GRID);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               mesh->positions, 0, sizeof(tn_vec3), mesh->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_GRID, 0, RTC_FORMAT_GRID, grids, 0,
                               sizeof *grids, count);
    attach(scene, geometry, 0);
}

void tn_high_triangle(const tn_high_mesh *mesh, tn_hit *hit, uint32_t vertices[3]) {
    if (!mesh->strip_rows) {
        for (size_t k = 0; k < 3; k++)
            vertices[k] = mesh->triangles[3 * (size_t)hit->triangle + k];
        return;
    }
    struct RTCGrid grid = strip_piece(mesh, hit->triangle);
    float x = hit->weights.x * (float)(grid.width - 1),
          y = hit->weights.y * (float)(grid.height - 1);
    uint32_t column = (uint32_t)TN_CLAMP(x, 0.0F, (float)(grid.width - 2));
    uint32_t row = (uint32_t)TN_CLAMP(y, 0.0F, (float)(grid.height - 2));
    uint32_t first = grid.startVertexID + row * grid.stride + column;
    x -= (float)column;
    y -= (float)row;
    bool far = x + y > 1;
    vertices[0] = far ? first + grid.stride + 1 : first;
    vertices[1] = far ? first + grid.stride : first + 1;
    vertices[2] = far ? first + 1 : first + grid.stride;
    hit->weights = far ? tn_v2(1 - x, 1 - y) : tn_v2(x, y);
}

const tn_scene *tn_scene_of_high_mesh(tn_arena *arena, const tn_high_mesh *mesh) {
    tn_scene *scene = tn_new(arena, tn_scene, 1);
    scene->handle = open_scene(arena);
    if (mesh->strip_rows)
        attach_strips(arena, scene->handle, mesh);
    else
        attach_triangles(arena, scene->handle, 0, mesh);
    commit_scene(arena, scene->handle);
    return scene;
}

/* One mesh, however many pieces place it. */
typedef struct original {
    const tn_mesh *mesh;
    uint32_t placement_count;
    tn_triangles triangles;
    uint32_t *vertices; /* three to each triangle */
    RTCScene scene;     /* NULL if its pieces are copies */
} original;

/* Embree passes over a triangle with a vertex that is out of range, and the others keep their ids.
 */
static void hide_surplus_copies(tn_arena *arena, tn_high_mesh *mesh, tn_copy_filter *filter) {
    const tn_vec3 *at = mesh->positions;
    uint32_t *own = NULL;
    for (size_t c = 0; c < 3 * (size_t)mesh->triangle_count; c += 3) {
        const uint32_t *vertices = mesh->triangles + c;
        if (!tn_is_surplus_copy(filter, at[vertices[0]], at[vertices[1]], at[vertices[2]]))
            continue;
        if (!own)
            mesh->triangles = own =
                tn_copy(arena, mesh->triangles, 3 * (size_t)mesh->triangle_count + 1);
        own[c] = TN_NONE;
    }
}

static void attach_copy(tn_arena *arena, RTCScene scene, uint32_t id, const original *source,
                        const tn_transform *placement, tn_copy_filter *filter) {
    const tn_mesh *mesh = source->mesh;
    tn_high_mesh copy = {mesh->vertex_count, source->triangles.count,
                         tn_new(arena, tn_vec3, mesh->vertex_count + (size_t)1),
                         .triangles = source->vertices};
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        copy.positions[v] = tn_narrow(tn_transform_point(placement, tn_widen(mesh->positions[v])));
    hide_surplus_copies(arena, &copy, filter);
    attach_triangles(arena, scene, id, &copy);
}

static void prepare_original(tn_arena *arena, original *source, bool crowded) {
    source->triangles = tn_triangulate(arena, source->mesh);
    size_t count = source->triangles.count;
    source->vertices = tn_new(arena, uint32_t, 3 * count + 1);
    for (size_t i = 0; i < 3 * count; i++)
        source->vertices[i] = source->mesh->corner_vertices[source->triangles.corners[i]];
    if (crowded && source->placement_count > 1) {
        source->scene = open_scene(arena);
        tn_copy_filter filter = tn_copy_filter_new(arena, count);
        attach_copy(arena, source->scene, 0, source, &TN_IDENTITY, &filter);
        commit_scene(arena, source->scene);
    }
}

const tn_scene *tn_scene_of(tn_arena *arena, const tn_placed_mesh *pieces, uint32_t count) {
    original *originals = tn_new(arena, original, count); /* at each mesh's first piece */
    tn_map firsts = tn_map_new(arena, 16);
    uint64_t copied = 0, placed = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *first = tn_map_slot(&firsts, (uintptr_t)pieces[i].mesh);
        if (*first == TN_NONE)
            *first = i;
        else
            copied += tn_triangle_count(pieces[i].mesh);
        placed += tn_triangle_count(pieces[i].mesh);
        originals[*first].mesh = pieces[i].mesh;
        originals[*first].placement_count++;
    }
    tn_scene *scene = tn_new(arena, tn_scene, 1);
    scene->handle = open_scene(arena);
    scene->triangles = tn_new(arena, const tn_triangles *, count);
    tn_copy_filter filter = tn_copy_filter_new(arena, placed);
    for (uint32_t i = 0; i < count; i++) {
        if (originals[i].mesh)
            prepare_original(arena, &originals[i], copied > MAX_COPIED_TRIANGLES);
        const original *source = &originals[tn_map_get(&firsts, (uintptr_t)pieces[i].mesh)];
        scene->triangles[i] = &source->triangles;
        if (!source->scene)
            attach_copy(arena, scene->handle, i, source, &pieces[i].placement, &filter);
        else if (isnormal(tn_determinant(&pieces[i].placement)))
            attach_instance(arena, scene->handle, i, source->scene, &pieces[i].placement);
    }
    commit_scene(arena, scene->handle);
    return scene;
}

const tn_triangles *tn_scene_triangles(const tn_scene *scene, uint32_t piece) {
    return scene->triangles[piece];
}

static bool is_traceable(const tn_ray *ray) {
    return tn_length2(ray->origin) + tn_length2(ray->direction) < FARTHEST * FARTHEST &&
           ray->reach > 0;
}

static struct RTCRay single(const tn_ray *ray) {
    return (struct RTCRay){.org_x = ray->origin.x,
                           .org_y = ray->origin.y,
                           .org_z = ray->origin.z,
                           .dir_x = ray->direction.x,
                           .dir_y = ray->direction.y,
                           .dir_z = ray->direction.z,
                           .tfar = ray->reach,
                           .mask = UINT32_MAX};
}

/* Embree's invalid id is TN_NONE. */
static uint32_t piece_of(uint32_t instance, uint32_t geometry) {
    return instance != TN_NONE ? instance : geometry;
}

tn_hit tn_cast(const tn_scene *scene, const tn_ray *ray) {
    struct RTCRayHit query = {single(ray),
                              {.primID = TN_NONE, .geomID = TN_NONE, .instID = {TN_NONE}}};
    if (is_traceable(ray))
        QUERY(rtcIntersect1, &query, scene->handle);
    return (tn_hit){piece_of(query.hit.instID[0], query.hit.geomID),
                    query.hit.primID,
                    query.ray.tfar,
                    {query.hit.u, query.hit.v}};
}

bool tn_blocked(const tn_scene *scene, const tn_ray *ray) {
    if (!is_traceable(ray))
        return false;
    struct RTCRay query = single(ray);
    QUERY(rtcOccluded1, &query, scene->handle);
    return query.tfar < 0;
}

typedef struct packet {
    struct RTCRayHit8 query;
    _Alignas(32) int active[PACKET];
} packet;

static void load_packet(packet *out, const tn_ray *rays, uint32_t count) {
    struct RTCRay8 *lanes = &out->query.ray;
    for (uint32_t i = 0; i < PACKET; i++) {
        const tn_ray *ray = &rays[i < count ? i : 0];
        out->active[i] = i < count && is_traceable(ray) ? -1 : 0;
        lanes->org_x[i] = ray->origin.x;
        lanes->org_y[i] = ray->origin.y;
        lanes->org_z[i] = ray->origin.z;
        lanes->dir_x[i] = ray->direction.x;
        lanes->dir_y[i] = ray->direction.y;
        lanes->dir_z[i] = ray->direction.z;
        lanes->tfar[i] = ray->reach;
        lanes->mask[i] = UINT32_MAX;
    }
}

void tn_cast_all(const tn_scene *scene, const tn_ray *rays, uint32_t count, tn_hit *hits) {
    packet group = {0};
    struct RTCHit8 *found = &group.query.hit;
    for (uint32_t first = 0; first < count; first += PACKET) {
        load_packet(&group, rays + first, count - first);
        for (uint32_t i = 0; i < PACKET; i++)
            found->primID[i] = found->geomID[i] = found->instID[0][i] = TN_NONE;
        QUERY(rtcIntersect8, &group.query, group.active, scene->handle);
        for (uint32_t i = 0; i < PACKET && first + i < count; i++)
            hits[first + i] = (tn_hit){piece_of(found->instID[0][i], found->geomID[i]),
                                       found->primID[i],
                                       group.query.ray.tfar[i],
                                       {found->u[i], found->v[i]}};
    }
}

void tn_blocked_all(const tn_scene *scene, const tn_ray *rays, uint32_t count, bool *blocked) {
    packet group = {0};
    for (uint32_t first = 0; first < count; first += PACKET) {
        load_packet(&group, rays + first, count - first);
        QUERY(rtcOccluded8, &group.query.ray, group.active, scene->handle);
        for (uint32_t i = 0; i < PACKET && first + i < count; i++)
            blocked[first + i] = group.active[i] && group.query.ray.tfar[i] < 0;
    }
}
