/* Works out the mesh of a difference, an intersection, a merge or a clipped object.
 *
 * Planes are endless, and booleans lose precision as their operands grow. So each object is made
 * only within a window, a box round the result, and may be anything outside it. */
#include "formats/pov/parser.h"

#include "base/random.h"
#include "formats/pov/body.h"
#include "mesh/assemble.h"

#define WINDOW_MARGIN 0.0625 /* of its diagonal */
#define SEARCH_REACHES 256   /* how far off planes are looked at, to see if they close */

#define COARSE_RADII 1.5 /* of the result's: a round shape that is larger needs more sides */

enum {
    MOST_MERGED = 2500000 /* in place of POV_MAX_COMBINED, for a merge */
};

typedef struct evaluator {
    pov_parser *pov;
    pov_combiner combiner;
    pov_mesh *result;
    tn_map texture_numbers;
    const tn_mesh *cube;
    double radius;   /* half the result's longest side, once that is known */
    double roundest; /* the largest radius of a round shape in it */
    bool counts;     /* shapes that are left out */
} evaluator;

/* What an object takes from those above it. */
typedef struct setting {
    tn_transform frame; /* to the result's */
    tn_box window;
    pov_texture *texture; /* NULL for that of the whole result */
} setting;

static uint32_t number_of(evaluator *job, pov_texture *texture) {
    if (!texture)
        return TN_NONE;
    uint32_t *number = tn_map_slot(&job->texture_numbers, tn_pov_texture_key(texture));
    if (*number == TN_NONE) {
        *number = job->result->textures.count;
        tn_push(job->pov->arena, &job->result->textures, texture);
    }
    return *number;
}

/* A copy in the result's frame and with its textures. `owner` may be NULL. */
static tn_mesh *placed(evaluator *job, const tn_mesh *mesh, const pov_mesh *owner,
                       const setting *at) {
    if (!tn_pov_afford(&job->combiner, mesh->face_count / 4) ||
        !tn_pov_spend(job->pov, mesh->face_count / 4))
        return NULL;
    tn_mesh *copy = tn_mesh_join(job->combiner.arena, &(tn_placed_mesh){mesh, at->frame}, 1);
    uint32_t bare = number_of(job, at->texture);
    for (uint32_t face = 0; face < copy->face_count; face++) {
        uint32_t *material = &copy->face_materials[face];
        if (*material == TN_NONE)
            *material = bare;
        else if (owner && *material < owner->textures.count)
            *material = number_of(job, owner->textures.items[*material]);
    }
    if (!tn_mesh_is_finite(copy) && !job->combiner.failed)
        job->combiner.failed =
            !tn_fail(&job->combiner.error, TN_ERROR_INPUT, "a shape in it is too large for floats");
    return copy->face_count && !job->combiner.failed ? copy : NULL;
}

static tn_mesh *cuboid(evaluator *job, tn_box box, setting at) {
    tn_transform fit = tn_scaling(tn_scale(tn_box_size(box), 0.5));
    fit.origin = tn_box_center(box);
    at.frame = tn_compose(&at.frame, &fit);
    return tn_determinant(&fit) > 0 ? placed(job, job->cube, NULL, &at) : NULL;
}

static tn_box padded(tn_box window) {
    return tn_box_padded(window, WINDOW_MARGIN * tn_box_diagonal(window));
}

/* The window and a margin, in the object's own frame. */
static tn_box own_window(const setting *at) {
    tn_transform back = tn_inverse(&at->frame);
    return tn_transform_box(&back, padded(at->window));
}

static pov_body box_body(evaluator *job, const setting *at) {
    tn_box unit = {{-1, -1, -1}, {1, 1, 1}};
    return (pov_body){.solid = cuboid(job, tn_pov_box_overlap(unit, own_window(at)), *at)};
}

/* What lies below y = 0, as a box that is square in the result's frame, however skewed its own. */
static pov_body half_space(evaluator *job, setting at) {
    tn_dvec3 normal = tn_transform_normal(&at.frame, tn_d3(0, 1, 0));
    tn_dvec3 center = tn_box_center(at.window), across = tn_perpendicular(normal);
    double height = tn_dot(tn_sub(center, at.frame.origin), normal);
    double reach = tn_box_diagonal(padded(at.window)) / 2;
    if (fabs(height) > tn_box_diagonal(at.window) / 2)
        return (pov_body){.inverted = height < 0};
    at.frame = (tn_transform){across, normal, tn_cross(across, normal), center};
    tn_mesh *solid = cuboid(job, (tn_box){{-reach, -reach, -reach}, {reach, -height, reach}}, at);
    for (uint32_t face = 0; solid && face < solid->face_count; face++)
        if (tn_dot(tn_widen(solid->normals[3 * (size_t)face]), normal) < 0.5)
            solid->face_materials[face] = POV_BEYOND;
    return (pov_body){.solid = solid};
}

/* A lens is a small piece of two large spheres, and would show their facets. */
static const tn_mesh *fine_enough(evaluator *job, const pov_mesh *source,
                                  const tn_transform *frame) {
    tn_arena *arena = job->combiner.arena;
    double radius =
        tn_pov_is_round(source->standard) ? fmax(tn_length(frame->x), tn_length(frame->z)) : 0;
    job->roundest = fmax(job->roundest, radius);
    if (radius > COARSE_RADII * job->radius)
        return tn_pov_standard(arena, source->standard,
                               POV_SIDES_TO_A_TURN * (radius > 4 * job->radius ? 4 : 2));
    return source->solid ? source->solid : tn_pov_drawn_faces(arena, source->mesh);
}

static pov_body mesh_body(evaluator *job, pov_mesh *source, const setting *at) {
    tn_arena *arena = job->combiner.arena;
    source->used = true;
    const tn_mesh *mesh = placed(job, fine_enough(job, source, &at->frame), source, at);
    job->result->two_sided |= source->two_sided && !source->generated;
    if (mesh && (source->solid || source->has_inside))
        return (pov_body){.solid = tn_pov_closed(arena, mesh)};
    return (pov_body){.sheet = mesh};
}

/* A drill is often far longer than its hole. */
static pov_body cylinder_body(evaluator *job, pov_mesh *source, setting at) {
    tn_box window = own_window(&at);
    double low = fmax(window.low.y, 0), high = fmin(window.high.y, 1);
    tn_transform fit = {{1, 0, 0}, {0, high - low, 0}, {0, 0, 1}, {0, low, 0}};
    at.frame = tn_compose(&at.frame, &fit);
    return high > low ? mesh_body(job, source, &at) : (pov_body){0};
}

static pov_body body_of(evaluator *job, const pov_object *object, setting at);

static pov_texture *first_texture(const pov_object *object, pov_texture *texture) {
    for (; object; object = object->children.count ? object->children.items[0] : NULL) {
        texture = object->texture ? object->texture : texture;
        if (object->mesh && object->mesh->textures.count)
            texture = object->mesh->textures.items[0];
    }
    return texture;
}

static setting setting_of(const pov_object *object, setting at) {
    at.frame = tn_compose(&at.frame, &object->transform);
    at.texture = object->texture ? object->texture : at.texture;
    return at;
}

/* A child of the group's own form gives its children, so a chain of cuts is made in one go. */
static void add_operands(evaluator *job, const pov_object *group, setting at, pov_bodies *bodies) {
    for (uint32_t i = 0; i < group->children.count && tn_pov_spend(job->pov, 1); i++) {
        const pov_object *child = group->children.items[i];
        if (child->form == group->form && !child->inverse && !child->clips.count &&
            !child->no_image)
            add_operands(job, child, setting_of(child, at), bodies);
        else
            tn_push(job->combiner.arena, bodies, body_of(job, child, at));
        if (i == 0 && group->cutaway)
            at.texture = first_texture(child, at.texture);
    }
}

static pov_body group_body(evaluator *job, const pov_object *group, setting at) {
    pov_bodies bodies = {0};
    add_operands(job, group, at, &bodies);
    return group->form == POV_UNION   ? tn_pov_union(&job->combiner, bodies)
           : group->form == POV_MERGE ? tn_pov_merge(&job->combiner, bodies)
                                      : tn_pov_intersection(&job->combiner, bodies);
}

static pov_body plain_body(evaluator *job, const pov_object *object, const setting *at) {
    pov_body body = {0};
    switch (object->form) {
    case POV_UNREAD: break;
    case POV_MESH:
        return tn_pov_is_cylinder(object->mesh->standard) ? cylinder_body(job, object->mesh, *at)
                                                          : mesh_body(job, object->mesh, at);
    case POV_BOX: return box_body(job, at);
    case POV_PLANE: return half_space(job, *at);
    case POV_DISC: /* its inside is that of its plane */
        body = tn_pov_unseen(job->combiner.arena, half_space(job, *at), POV_HIDDEN);
        body.sheet = mesh_body(job, object->mesh, at).sheet;
        break;
    default: return group_body(job, object, *at);
    }
    return body;
}

/* Without the object's own transform and texture, which `at` has. */
static pov_body own_body(evaluator *job, const pov_object *object, const setting *at) {
    tn_arena *arena = job->combiner.arena;
    pov_bodies bodies = {0};
    tn_push(arena, &bodies, plain_body(job, object, at));
    bodies.items[0].inverted ^= object->inverse;
    for (uint32_t i = 0; i < object->clips.count; i++)
        tn_push(arena, &bodies,
                tn_pov_unseen(arena, body_of(job, object->clips.items[i], *at), POV_HIDDEN));
    return bodies.count > 1 ? tn_pov_intersection(&job->combiner, bodies) : bodies.items[0];
}

static pov_body body_of(evaluator *job, const pov_object *object, setting at) {
    at = setting_of(object, at);
    if (object->form == POV_UNREAD && job->counts)
        tn_pov_leave_out(job->pov, object->kind);
    if (!tn_pov_spend(job->pov, 1) || job->combiner.failed || !isnormal(tn_determinant(&at.frame)))
        return (pov_body){.inverted = object->inverse};
    pov_extent extent = tn_pov_own_extent(object);
    bool settled = (extent.confines || extent.surrounds) && !tn_pov_is_endless(extent.box);
    if (settled && !object->unmeasured &&
        !tn_boxes_overlap(tn_transform_box(&at.frame, extent.box), at.window))
        return (pov_body){.inverted = extent.surrounds};
    pov_body body = own_body(job, object, &at);
    return object->no_image ? tn_pov_unseen(job->combiner.arena, body, POV_HIDDEN) : body;
}

/* Round the planes' nearest points to the frame's origin, and all else that is finite. */
static tn_box landmarks(pov_parser *pov, const pov_object *object, const tn_transform *frame) {
    if (object->form == POV_PLANE && !object->clips.count)
        return (tn_box){frame->origin, frame->origin};
    tn_box box = tn_pov_own_extent(object).box;
    if (!tn_pov_is_endless(box))
        return tn_transform_box(frame, box);
    box = TN_EMPTY_BOX;
    for (int list = 0; list < 2; list++) {
        pov_objects members = list ? object->clips : object->children;
        for (uint32_t i = 0; i < members.count && tn_pov_spend(pov, 1); i++) {
            tn_transform inner = tn_compose(frame, &members.items[i]->transform);
            box = tn_box_union(box, landmarks(pov, members.items[i], &inner));
        }
    }
    return object->form == POV_PLANE ? tn_box_with(box, frame->origin) : box;
}

/* What is drawn within a window. Floats are finest near 0, so a far window is moved there, and
 * the result's origin says from where. */
static tn_mesh *surface_in(evaluator *job, const pov_object *object, tn_box window, bool trim) {
    tn_arena *arena = job->combiner.arena;
    tn_dvec3 center = tn_box_center(window);
    tn_dvec3 origin = job->result->origin =
        tn_length(center) > tn_box_diagonal(window) ? center : tn_d3(0, 0, 0);
    setting at = {tn_translation(tn_scale(origin, -1)),
                  {tn_sub(window.low, origin), tn_sub(window.high, origin)},
                  NULL};
    pov_body bodies[2] = {own_body(job, object, &at)};
    if (trim) {
        at.frame = TN_IDENTITY;
        bodies[1] =
            tn_pov_unseen(arena, (pov_body){.solid = cuboid(job, at.window, at)}, POV_BEYOND);
        bodies[0] = tn_pov_intersection(&job->combiner, (pov_bodies){bodies, 2, 2});
    }
    bool open;
    tn_mesh *mesh = tn_pov_surface_of(arena, bodies[0], &open);
    job->result->two_sided |= open;
    return mesh;
}

/* Planes alone may close round a solid, which shows only once they are cut. False if they don't. */
static bool find_bounds(evaluator *job, const pov_object *object, tn_box *bounds) {
    tn_box marks = landmarks(job->pov, object, &TN_IDENTITY);
    tn_dvec3 center = tn_box_center(marks);
    double size = tn_box_diagonal(marks), reach = SEARCH_REACHES * (size > 0 ? size : 1);
    const tn_mesh *rough =
        surface_in(job, object, tn_box_padded((tn_box){center, center}, reach), true);
    tn_transform back = tn_translation(job->result->origin);
    *bounds = tn_mesh_bounds(rough, &back);
    job->result->two_sided = false;
    return tn_box_is_empty(*bounds) ||
           tn_box_diagonal(*bounds) + tn_distance(center, tn_box_center(*bounds)) < reach / 2;
}

static pov_mesh *evaluate(evaluator *job, const pov_object *object) {
    pov_mesh *result = job->result;
    tn_box bounds = tn_pov_own_extent(object).box;
    bool endless = tn_pov_is_endless(bounds);
    if (endless && !find_bounds(job, object, &bounds))
        return NULL;
    job->counts = true;
    bounds = tn_box_is_empty(bounds) ? (tn_box){{0, 0, 0}, {0, 0, 0}} : padded(bounds);
    const tn_mesh *mesh = surface_in(job, object, bounds, endless);
    tn_dvec3 size = tn_box_size(tn_mesh_bounds(mesh, NULL));
    job->radius = fmax(size.x, fmax(size.y, size.z)) / 2;
    job->counts = false;
    if (object->form == POV_INTERSECTION && job->roundest > COARSE_RADII * job->radius)
        mesh = surface_in(job, object, bounds, endless);
    result->mesh = tn_mesh_copy(job->pov->arena, mesh);
    for (uint32_t face = 0; face < result->mesh->face_count; face++)
        result->has_bare_faces |= result->mesh->face_materials[face] == TN_NONE;
    return result;
}

/* A merge that takes too much work is no error, since a union has the same outside. */
static void report_failure(pov_parser *pov, const pov_object *object, const tn_error *error) {
    if (object->form == POV_MERGE && !object->clips.count) {
        tn_import_warn(pov->import, "a large merge keeps its inner faces, as a union does");
    } else if (!pov->import->failed) {
        tn_pov_error(pov, object->place, "this %s cannot be made: %s", object->kind,
                     error->message);
        pov->import->error->kind = error->kind;
    }
}

static pov_mesh *combine(pov_parser *pov, const pov_object *object) {
    tn_arena *scratch = tn_arena_child(pov->arena);
    int64_t budget =
        object->form == POV_MERGE && !object->clips.count ? MOST_MERGED : POV_MAX_COMBINED;
    evaluator job = {pov,
                     {.arena = scratch, .triangles_left = budget},
                     tn_new(pov->arena, pov_mesh, 1),
                     tn_map_new(scratch, 0),
                     tn_pov_standard(scratch, (pov_standard){.shape = POV_CUBE}, 0),
                     .radius = INFINITY};
    *job.result = (pov_mesh){.name = object->name ? object->name : object->kind, .generated = true};
    pov_mesh *result =
        tn_pov_afford(&job.combiner, object->triangles) ? evaluate(&job, object) : NULL;
    if (job.combiner.failed)
        report_failure(pov, object, &job.combiner.error);
    if (object->triangles <= (uint64_t)budget)
        tn_pov_spend(pov, (uint64_t)(budget - TN_MAX(job.combiner.triangles_left, 0)));
    tn_arena_free(scratch);
    return job.combiner.failed ? NULL : result;
}

pov_mesh *tn_pov_combined(pov_parser *pov, const pov_object *object) {
    uint64_t key = tn_pov_own_key(object);
    pov_mesh **known = tn_pov_known_mesh(pov, key);
    if (known)
        return *known;
    return tn_pov_may_combine(pov, object) ? tn_pov_keep_mesh(pov, key, combine(pov, object))
                                           : NULL;
}
