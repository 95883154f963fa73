/* Builds trees of objects, and keeps for each its bounds and a key to its content. */
#include "formats/pov/parser.h"

#include "base/random.h"
#include "base/text.h"

#define EVERYWHERE ((tn_box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}})

pov_object *tn_pov_new_object(pov_parser *pov, const char *kind, pov_form form) {
    tn_pov_spend(pov, sizeof(pov_object) / 8);
    pov_object *object = tn_new(pov->arena, pov_object, 1);
    *object = (pov_object){.kind = kind, .transform = TN_IDENTITY};
    tn_pov_set_form(object, form, NULL);
    return object;
}

void tn_pov_set_form(pov_object *object, pov_form form, pov_mesh *mesh) {
    bool half_space = form == POV_PLANE || form == POV_DISC, all = form == POV_INTERSECTION;
    object->form = form;
    object->mesh = mesh;
    object->children = (pov_objects){0};
    object->key = tn_hash_pair(form, (uintptr_t)mesh);
    object->triangles = mesh ? mesh->mesh->face_count : 0;
    object->unmeasured = form == POV_UNREAD;
    object->extent = (pov_extent){form == POV_PLANE ? EVERYWHERE
                                  : mesh            ? mesh->bounds
                                                    : TN_EMPTY_BOX,
                                  .confines = !half_space && !all, .surrounds = all};
}

static pov_extent opposite(pov_extent extent) {
    return (pov_extent){extent.box, extent.surrounds, extent.confines};
}

static pov_extent common(pov_extent a, pov_extent b) {
    tn_box box = a.confines && b.confines ? tn_pov_box_overlap(a.box, b.box)
                 : a.confines             ? a.box
                 : b.confines             ? b.box
                                          : tn_box_union(a.box, b.box);
    return (pov_extent){box, a.confines || b.confines, a.surrounds && b.surrounds};
}

pov_extent tn_pov_own_extent(const pov_object *object) {
    pov_extent extent = object->inverse ? opposite(object->extent) : object->extent;
    if (!object->clips.count)
        return extent;
    /* A clip is not drawn, so a plane does not make the surface endless. */
    return object->clips_extent.confines ? common(extent, object->clips_extent)
                                         : (pov_extent){extent.box, .confines = extent.confines};
}

pov_extent tn_pov_extent(const pov_object *object) {
    pov_extent extent = tn_pov_own_extent(object);
    if (!tn_pov_is_endless(extent.box))
        extent.box = tn_transform_box(&object->transform, extent.box);
    return extent;
}

static uint64_t placed_key(const pov_object *object) {
    uint64_t place = tn_hash_bytes(&object->transform, sizeof object->transform);
    uint64_t look = tn_hash_pair(tn_pov_texture_key(object->texture), object->no_image);
    return tn_hash_pair(tn_pov_own_key(object), tn_hash_pair(place, look));
}

uint64_t tn_pov_own_key(const pov_object *object) {
    return tn_hash_pair(tn_hash_pair(object->key, object->clips_key),
                        2U * object->inverse + object->cutaway);
}

void tn_pov_add_child(pov_parser *pov, pov_object *group, const pov_object *child) {
    pov_extent had = group->extent, more = tn_pov_extent(child);
    if (group->form == POV_INTERSECTION)
        group->extent = common(had, more);
    else /* the surfaces of a union are all drawn, even those inside an endless child */
        group->extent = (pov_extent){tn_box_union(had.box, more.box), had.confines && more.confines,
                                     had.surrounds || more.surrounds};
    tn_push(pov->arena, &group->children, child);
    group->key = tn_hash_pair(group->key, placed_key(child));
    group->triangles = TN_MIN(group->triangles + child->triangles, (uint64_t)UINT32_MAX);
    group->depth = TN_MAX(group->depth, child->depth + 1);
    group->has_meshes |= child->has_meshes;
    group->unmeasured |= child->unmeasured && !child->inverse;
}

/* Whether a box or a plane leaves all of `bounds` as it is. */
static bool spares(const pov_object *clip, tn_box bounds) {
    if ((clip->form != POV_BOX && clip->form != POV_PLANE) || clip->inverse || clip->clips.count ||
        tn_pov_is_endless(bounds))
        return false;
    tn_transform back = tn_inverse(&clip->transform);
    tn_box seen = tn_transform_box(&back, bounds);
    tn_dvec3 far = tn_max(tn_scale(seen.low, -1), seen.high);
    return clip->form == POV_PLANE ? seen.high.y < 0 : far.x < 1 && far.y < 1 && far.z < 1;
}

const pov_object *tn_pov_moved(pov_parser *pov, const pov_object *object, const tn_transform *by) {
    pov_object *copy = tn_pov_copy_object(pov, object);
    copy->transform = tn_compose(by, &object->transform);
    return copy;
}

pov_object *tn_pov_copy_object(pov_parser *pov, const pov_object *object) {
    tn_pov_spend(pov, sizeof *object / 8);
    pov_object *copy = tn_copy(pov->arena, object, 1);
    copy->reused = false;
    return copy;
}

/* Then those that the clip spares can still share their meshes. */
static void clip_children(pov_parser *pov, pov_object *group, const pov_object *clip) {
    pov_objects children = group->children;
    tn_pov_set_form(group, POV_UNION, NULL);
    for (uint32_t i = 0; i < children.count && !pov->import->failed; i++) {
        pov_object *child = tn_pov_copy_object(pov, children.items[i]);
        tn_transform back = tn_inverse(&child->transform);
        tn_pov_clip(pov, child, tn_pov_moved(pov, clip, &back));
        tn_pov_add_child(pov, group, child);
    }
}

void tn_pov_clip(pov_parser *pov, pov_object *object, const pov_object *clip) {
    if (clip->form == POV_UNREAD || !isfinite(tn_determinant(&clip->transform))) {
        tn_import_loses(pov->import,
                        "clipped_by a shape that is not read; the object is kept whole");
        return;
    }
    if (!tn_pov_may_combine(pov, object) || !tn_pov_may_combine(pov, clip))
        return;
    if (!object->inverse && spares(clip, object->extent.box))
        return;
    if (object->form == POV_UNION && !object->inverse && !object->clips.count) {
        clip_children(pov, object, clip);
        return;
    }
    pov_objects had = object->clips; /* which copies of the object share */
    pov_extent extent = tn_pov_extent(clip);
    object->clips_extent = had.count ? common(object->clips_extent, extent) : extent;
    object->clips = (pov_objects){tn_copy(pov->arena, had.items, had.count), had.count, had.count};
    tn_push(pov->arena, &object->clips, clip);
    object->clips_key = tn_hash_pair(object->clips_key, placed_key(clip));
    object->depth = TN_MAX(object->depth, clip->depth + 1);
    tn_pov_spend(pov, object->clips.count);
}

bool tn_pov_may_combine(pov_parser *pov, const pov_object *object) {
    return object->depth <= POV_MAX_CSG_DEPTH ||
           tn_pov_reach_limit(pov, "levels of objects in a cut or a merge", POV_MAX_CSG_DEPTH);
}

pov_mesh **tn_pov_known_mesh(pov_parser *pov, uint64_t key) {
    uint32_t number = tn_map_get(&pov->mesh_numbers, key);
    return number == TN_NONE ? NULL : &pov->meshes.items[number];
}

pov_mesh *tn_pov_keep_mesh(pov_parser *pov, uint64_t key, pov_mesh *mesh) {
    *tn_map_slot(&pov->mesh_numbers, key) = pov->meshes.count;
    tn_push(pov->arena, &pov->meshes, mesh);
    return mesh;
}

void tn_pov_leave_out(pov_parser *pov, const char *kind) {
    if (tn_equal(kind, "light_source")) {
        tn_import_loses(pov->import, "lights");
        return;
    }
    for (uint32_t i = 0; i < pov->omissions.count; i++) {
        if (pov->omissions.items[i].kind == kind) {
            pov->omissions.items[i].count++;
            return;
        }
    }
    tn_push(pov->arena, &pov->omissions, (pov_omission){kind, 1});
}
