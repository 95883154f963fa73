/* A surface element of area A covers A cos / r^2 steradians, and a screen is about one steradian.
 * Many viewpoints are tried with a few rays each, and the most promising are measured with more. */
#include "audit/viewer.h"

#include "base/random.h"

enum {
    POINTS = 256,
    VIEWPOINTS = 96,
    SCOUTING_POINTS = 12,
    FINALISTS = 3,
    LOOKOUT_RAYS = 48
};

static const double FURTHEST_M = 3, NEAREST_INDOORS_M = 1, WALL_CLEARANCE_M = 0.3;

/* A prop whose underside is this high hangs over the player; any other may stand on a table. */
static const double OVERHEAD_M = 1;

double tn_viewing_distance(const tn_anatomy *anatomy) {
    return fmin(1.2 * tn_box_diagonal(anatomy->bounds), FURTHEST_M);
}

double tn_ground_height(const tn_anatomy *anatomy) {
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++)
        bounds = tn_box_union(bounds, anatomy->shells[shell].bounds);
    tn_dvec3 size = tn_box_size(bounds);
    bool rooted = -bounds.low.z < 0.2 * size.z;
    bool tile = fabs(bounds.high.z) < 0.2 * size.z && size.z < 0.6 * fmin(size.x, size.y);
    return bounds.low.z < 0 && (rooted || tile) ? 0 : bounds.low.z;
}

bool tn_hangs_on_wall(const tn_anatomy *anatomy) {
    tn_box bounds = anatomy->bounds;
    tn_dvec3 size = tn_box_size(bounds);
    return size.y < 0.5 * fmax(size.x, size.z) && bounds.high.y < 0.15 * size.y &&
           fabs(bounds.low.z) > 0.05 * tn_length(size);
}

tn_viewer tn_viewer_of(const tn_tally *tally) {
    const tn_anatomy *anatomy = tally->anatomy;
    tn_viewer viewer = {anatomy, tn_asset_placements(tally->scratch, anatomy->asset),
                        .middle = tn_box_center(anatomy->bounds),
                        .distance_m = tn_viewing_distance(anatomy),
                        .skin_m = TN_COPLANAR_M * tally->survey->scale};
    double ground = viewer.ground = tn_ground_height(anatomy);
    viewer.lowest_eye = ground - (ground > OVERHEAD_M ? OVERHEAD_M : 0) + 0.1 * viewer.distance_m;
    tn_placed_mesh *pieces = tn_new(tally->scratch, tn_placed_mesh, anatomy->instances.count);
    for (uint32_t i = 0; i < anatomy->instances.count; i++) {
        const tn_instance *instance = &anatomy->instances.items[i];
        pieces[i] =
            (tn_placed_mesh){anatomy->pieces.items[instance->piece].mesh, instance->placement};
        pieces[i].placement.origin = tn_sub(instance->placement.origin, viewer.middle);
    }
    viewer.scene = tn_scene_of(tally->scratch, pieces, anatomy->instances.count);
    return viewer;
}

tn_glimpse tn_glance(const tn_viewer *viewer, tn_dvec3 from, tn_dvec3 way) {
    tn_ray ray = {tn_narrow(tn_sub(from, viewer->middle)), tn_narrow(way), INFINITY};
    tn_hit hit = tn_cast(viewer->scene, &ray);
    if (hit.piece == TN_NONE)
        return (tn_glimpse){TN_NONE, TN_NONE, .distance_m = INFINITY};
    const tn_instance *instance = &viewer->anatomy->instances.items[hit.piece];
    const tn_mesh *mesh = viewer->anatomy->pieces.items[instance->piece].mesh;
    const tn_triangles *triangles = tn_scene_triangles(viewer->scene, hit.piece);
    const uint32_t *corners = triangles->corners + 3 * (size_t)hit.triangle;
    tn_dvec3 normal =
        tn_area_vector(tn_corner_position(mesh, corners[0]), tn_corner_position(mesh, corners[1]),
                       tn_corner_position(mesh, corners[2]));
    return (tn_glimpse){hit.piece, triangles->faces[hit.triangle], hit.distance,
                        tn_step(from, way, hit.distance),
                        tn_transform_vector(&instance->placement, tn_unit(normal))};
}

/* The nth of `count`, on a Fibonacci spiral over the sphere. */
static tn_dvec3 nth_direction(uint32_t index, uint32_t count) {
    double up = 1 - (2 * index + 1.0) / count, out = sqrt(1 - up * up);
    double turn = index * TN_PI * (3 - sqrt(5));
    return tn_d3(out * cos(turn), out * sin(turn), up);
}

/* Whether there is room for a head. Inside a solid, many ways lead to the back of a face, though
 * others lead to the fronts of what pokes into it. Where no way leads out, only a finished room has
 * no backs at all. */
static bool is_open_air(const tn_viewer *viewer, tn_dvec3 point) {
    if (tn_box_distance2(viewer->anatomy->bounds, point) > 0)
        return true;
    uint32_t backs = 0, ways_out = 0;
    for (uint32_t i = 0; i < LOOKOUT_RAYS; i++) {
        tn_dvec3 way = nth_direction(i, LOOKOUT_RAYS);
        tn_glimpse seen = tn_glance(viewer, point, way);
        backs += tn_dot(seen.normal, way) > 0;
        ways_out += seen.instance == TN_NONE && way.z > -0.1;
        if (backs > LOOKOUT_RAYS / 5 || seen.distance_m < 0.05 * viewer->distance_m)
            return false;
    }
    return ways_out > 0 || backs == 0;
}

/* False if the floor leaves no room to stand back. */
static bool stand_back(const tn_viewer *viewer, tn_dvec3 point, tn_dvec3 way, tn_dvec3 *eye) {
    double distance = viewer->distance_m;
    if (distance > NEAREST_INDOORS_M + WALL_CLEARANCE_M) {
        tn_glimpse wall = tn_glance(viewer, tn_step(point, way, NEAREST_INDOORS_M), way);
        if (wall.distance_m > WALL_CLEARANCE_M && tn_dot(wall.normal, way) < 0)
            distance = fmin(distance, NEAREST_INDOORS_M + wall.distance_m - WALL_CLEARANCE_M);
    }
    *eye = tn_step(point, way, distance);
    eye->z = fmax(eye->z, viewer->lowest_eye);
    return tn_distance(*eye, point) > distance / 2;
}

bool tn_find_eye(const tn_viewer *viewer, tn_dvec3 point, tn_dvec3 way, tn_dvec3 *eye) {
    return stand_back(viewer, point, way, eye) && is_open_air(viewer, *eye);
}

static void add_facets(tn_face_stack *found, const tn_viewer *viewer, uint32_t index,
                       tn_dvec3 point) {
    const tn_shell *shell = &viewer->anatomy->shells[index];
    tn_dvec3 local = tn_in_shell_frame(shell, point);
    tn_box near = tn_box_padded((tn_box){local, local}, viewer->skin_m);
    for (tn_bvh_search s = tn_bvh_start(&shell->surface->tree);
         found->count < TN_COUNT(found->items) && tn_bvh_next_in(&s, &near);) {
        tn_triangle triangle = tn_surface_triangle(shell->surface, s.item);
        if (!(tn_distance(tn_nearest_on_triangle(&triangle, local), local) <= viewer->skin_m))
            continue;
        triangle = tn_triangle_moved(&triangle, &shell->placement);
        found->items[found->count++] =
            (tn_placed_face){index, shell->surface->faces[s.item], triangle,
                             tn_unit(tn_triangle_area_vector(&triangle))};
    }
}

tn_face_stack tn_faces_at(const tn_viewer *viewer, tn_dvec3 point) {
    tn_face_stack found;
    found.count = 0;
    tn_box near = tn_box_padded((tn_box){point, point}, viewer->skin_m);
    for (tn_bvh_search s = tn_bvh_start(&viewer->anatomy->tree);
         found.count < TN_COUNT(found.items) && tn_bvh_next_in(&s, &near);)
        add_facets(&found, viewer, s.item, point);
    return found;
}

bool tn_is_bare_back(const tn_viewer *viewer, const tn_glimpse *glimpse, tn_dvec3 way) {
    if (!(tn_dot(glimpse->normal, way) > 0))
        return false;
    tn_face_stack there = tn_faces_at(viewer, glimpse->point);
    for (uint32_t i = 0; i < there.count; i++)
        if (tn_dot(there.items[i].normal, way) < 0)
            return false;
    return true;
}

const tn_material *tn_face_material(const tn_anatomy *anatomy, uint32_t instance, uint32_t face) {
    const tn_mesh *mesh = anatomy->pieces.items[anatomy->instances.items[instance].piece].mesh;
    uint32_t material = tn_face_value(mesh->face_materials, face);
    return material == TN_NONE ? NULL : &anatomy->asset->materials.items[material];
}

bool tn_back_is_drawn(const tn_viewer *viewer, const tn_glimpse *glimpse) {
    const tn_material *material =
        tn_face_material(viewer->anatomy, glimpse->instance, glimpse->face);
    const tn_mesh *mesh =
        viewer->anatomy->asset->parts.items[viewer->placed.items[glimpse->instance].part].mesh;
    if (!material || !material->double_sided)
        return false;
    tn_dvec3 front = tn_unit(tn_face_area_vector(mesh, glimpse->face));
    for (uint32_t c = mesh->face_starts[glimpse->face]; c < mesh->face_starts[glimpse->face + 1];
         c++)
        if (!mesh->normals || !(tn_dot(tn_widen(mesh->normals[c]), front) < -0.5))
            return true;
    return false;
}

static double area_of(const tn_triangle *triangle) {
    return tn_length(tn_triangle_area_vector(triangle)) / 2;
}

tn_scatter tn_scatter_over(tn_arena *arena, const tn_viewer *viewer, tn_triangle_list triangles) {
    double area = 0, owed = 0.5;
    for (uint32_t t = 0; t < triangles.count; t++)
        area += area_of(&triangles.items[t]);
    tn_scatter scatter = {.area_each = area / POINTS};
    if (!(area >= TN_NOTICED_SHARE * viewer->distance_m * viewer->distance_m) || isinf(area))
        return scatter;
    tn_random random = {0};
    for (const tn_triangle *at = triangles.items; at < triangles.items + triangles.count; at++) {
        owed += area_of(at) / scatter.area_each;
        while (owed >= 1) {
            tn_dvec3 base =
                tn_lerp(at->corners[1], at->corners[2], tn_random_between(&random, 0, 1));
            tn_target_point next = {
                tn_lerp(at->corners[0], base, sqrt(tn_random_between(&random, 0, 1))),
                tn_unit(tn_triangle_area_vector(at))};
            tn_push(arena, &scatter.points, next);
            tn_target_point *other = /* shuffled as they come */
                &scatter.points.items[tn_random_below(&random, scatter.points.count)];
            *tn_last(&scatter.points) = *other;
            *other = next;
            owed--;
        }
    }
    return scatter;
}

typedef struct viewing {
    const tn_viewer *viewer;
    const tn_scatter *scatter;
    tn_shows_fn *shows;
    const void *data;
} viewing;

typedef struct viewpoint {
    tn_dvec3 eye;
    double share;
} viewpoint;

/* The ground is open only where the model is set into it. */
static bool is_behind_ground(const tn_viewer *viewer, tn_dvec3 eye, tn_dvec3 point) {
    if (!(point.z < viewer->ground && eye.z > viewer->ground))
        return false;
    tn_dvec3 crossing = tn_lerp(eye, point, (eye.z - viewer->ground) / (eye.z - point.z));
    crossing.z = point.z;
    return tn_box_distance2(viewer->anatomy->bounds, crossing) > viewer->skin_m * viewer->skin_m;
}

/* Estimated from a run of the points, which may wrap round. */
static double share_from(const viewing *job, tn_dvec3 eye, uint32_t first, uint32_t count) {
    uint32_t all = job->scatter->points.count;
    double nearest2 = job->viewer->distance_m * job->viewer->distance_m, sum = 0;
    count = TN_MIN(count, all);
    for (uint32_t i = 0; i < count; i++) {
        const tn_target_point *target = &job->scatter->points.items[(first + i) % all];
        tn_dvec3 line = tn_sub(target->point, eye);
        if (!is_behind_ground(job->viewer, eye, target->point) &&
            job->shows(job->viewer, job->data, eye, target))
            sum += fabs(tn_dot(target->normal, tn_unit(line))) / fmax(tn_length2(line), nearest2);
    }
    return sum * job->scatter->area_each * all / count;
}

double tn_screen_share(const tn_viewer *viewer, const tn_scatter *scatter, tn_shows_fn *shows,
                       const void *data) {
    const viewing job = {viewer, scatter, shows, data};
    viewpoint finalists[FINALISTS] = {0}; /* best first */
    for (uint32_t i = 0; i < VIEWPOINTS && scatter->points.count; i++) {
        uint32_t first = i * (SCOUTING_POINTS + 1) % scatter->points.count;
        viewpoint tried;
        if (!stand_back(viewer, scatter->points.items[first].point, nth_direction(i, VIEWPOINTS),
                        &tried.eye))
            continue;
        tried.share = share_from(&job, tried.eye, first, SCOUTING_POINTS);
        /* Last, because it takes more rays than the scouting. */
        if (!(tried.share > finalists[FINALISTS - 1].share) || !is_open_air(viewer, tried.eye))
            continue;
        for (viewpoint *at = finalists; at < finalists + FINALISTS; at++) {
            viewpoint worse = tried.share > at->share ? *at : tried;
            *at = tried.share > at->share ? tried : *at;
            tried = worse;
        }
    }
    double most = 0;
    for (const viewpoint *at = finalists; at < finalists + FINALISTS && at->share > 0; at++)
        most = fmax(most, share_from(&job, at->eye, 0, POINTS));
    return fmin(most, 1);
}
