/* Objects and their modifiers. */
#include "formats/pov/meshes.h"

#include <string.h>

#define UNIONS "union composite light_group "
#define CUTS "difference intersection "
#define MESHES "mesh mesh2 vertex_vectors "
#define TRIANGLES "triangle smooth_triangle "
#define SHAPES                                                                                  \
    "sphere cylinder box cone torus disc plane prism lathe sor polygon superellipsoid "         \
    "sphere_sweep bicubic_patch blob cubic height_field isosurface julia_fractal light_source " \
    "ovus parametric poly polynomial quadric quartic text "

/* An object whose closing brace is still to come. */
typedef struct draft {
    pov_object *object;
    pov_mesh_lists *lists; /* its own triangles, until they are made a mesh; may be NULL */
    pov_objects bounds;    /* its bounded_by, which only clipped_by may want */
    pov_objects clips;     /* in its own frame */
} draft;

/* A list in braces, after its keyword. `bounded_by` in it stands for `same`. */
static pov_objects take_objects(pov_parser *pov, pov_objects same) {
    pov_objects objects = {0};
    tn_pov_expect(pov, '{');
    while (tn_pov_inside(pov, '}')) {
        const pov_object *object;
        if (tn_pov_accept_word(pov, "bounded_by"))
            for (uint32_t i = 0; i < same.count && tn_pov_spend(pov, 1); i++)
                tn_push(pov->arena, &objects, same.items[i]);
        else if (!tn_pov_member(pov, NULL, &object))
            tn_pov_skip(pov);
        else if (object)
            tn_push(pov->arena, &objects, object);
    }
    return objects;
}

/* Adds to a list in the object's own frame, so that its later transforms move these too. */
static void attach(pov_parser *pov, const pov_object *object, pov_objects more, pov_objects *list) {
    tn_transform back = tn_inverse(&object->transform);
    for (uint32_t i = 0; i < more.count; i++)
        tn_push(pov->arena, list, tn_pov_moved(pov, more.items[i], &back));
}

static void take_clips(pov_parser *pov, draft *made) {
    pov_objects bounds = {0};
    for (uint32_t i = 0; i < made->bounds.count; i++)
        tn_push(pov->arena, &bounds,
                tn_pov_moved(pov, made->bounds.items[i], &made->object->transform));
    attach(pov, made->object, take_objects(pov, bounds), &made->clips);
}

/* A flag may be followed by `on` or `off`. */
static bool take_switch(pov_parser *pov) {
    const pov_token *next = tn_pov_peek(pov);
    return !(next->kind == POV_NUMBER || tn_pov_is_among(next, "on off true false yes no ")) ||
           tn_pov_float(pov) != 0;
}

/* Takes one modifier, which may be one that changes nothing here. */
static void take_modifier(pov_parser *pov, draft *made) {
    pov_object *object = made->object;
    if (tn_pov_transform(pov, &object->transform) || tn_pov_surface(pov, &object->texture))
        return;
    const pov_token *next = tn_pov_peek(pov);
    if (tn_pov_accept_word(pov, "uv_mapping"))
        object->uv_mapped = true;
    else if (tn_pov_accept_word(pov, "inverse"))
        object->inverse ^= true;
    else if (tn_pov_accept_word(pov, "cutaway_textures"))
        object->cutaway = true;
    else if (tn_pov_accept_word(pov, "no_image"))
        object->no_image = take_switch(pov);
    else if (tn_pov_accept_word(pov, "clipped_by"))
        take_clips(pov, made);
    else if (tn_pov_accept_word(pov, "bounded_by"))
        attach(pov, object, take_objects(pov, (pov_objects){0}), &made->bounds);
    else if (next->kind == POV_NAME && !may_be_keyword(next) && !tn_pov_lookup(pov, next))
        tn_pov_named_transform(pov, &object->transform);
    else
        tn_pov_skip(pov);
}

static void take_copy(pov_parser *pov, pov_object *object) {
    pov_place place = tn_pov_peek(pov)->place;
    pov_value value = {POV_OBJECT, .object = tn_pov_object(pov)};
    if (!value.object)
        value = tn_pov_expression(pov);
    if (value.kind == POV_OBJECT) {
        value.object->reused = true;
        *object = *value.object;
        object->reused = false;
    } else if (value.kind != POV_VECTOR || !isnan(value.terms[0])) {
        tn_pov_error(pov, place, "an object should be here");
    }
}

/* As POV-Ray's own transforms.inc names them. */
static bool names_a_transform(const pov_token *name) {
    return name->length > 6 && strncmp(name->text + name->length - 6, "_Trans", 6) == 0;
}

/* In a group of shapes, a name from a missing library is taken for an object. */
static bool take_unknown_member(pov_parser *pov, const pov_object *group,
                                const pov_object **child) {
    const pov_token *next = tn_pov_peek(pov);
    if (next->kind != POV_NAME || may_be_keyword(next) || tn_pov_lookup(pov, next) ||
        group->has_meshes || names_a_transform(next))
        return false;
    tn_pov_expression(pov);
    *child = tn_pov_new_object(pov, pov->unknown ? pov->unknown : "object", POV_UNREAD);
    return true;
}

static void take_children(pov_parser *pov, draft *made, const pov_token *opener) {
    pov_object *group = made->object;
    bool cut = tn_pov_is_among(opener, CUTS);
    pov_mesh_lists *loose = NULL;
    tn_pov_set_form(group,
                    cut                        ? POV_INTERSECTION
                    : is_word(opener, "merge") ? POV_MERGE
                                               : POV_UNION,
                    NULL);
    while (tn_pov_inside(pov, '}')) {
        const pov_object *child = NULL;
        if (!tn_pov_member(pov, cut ? NULL : &loose, &child) &&
            !take_unknown_member(pov, group, &child))
            take_modifier(pov, made);
        if (child && group->children.count && is_word(opener, "difference")) {
            pov_object *cutter = tn_pov_copy_object(pov, child);
            cutter->inverse ^= true;
            child = cutter;
        }
        if (child)
            tn_pov_add_child(pov, group, child);
    }
    const pov_object *triangles = tn_pov_gathered(pov, loose);
    if (triangles)
        tn_pov_add_child(pov, group, triangles);
}

/* A file may hold only the body of a mesh2, to be included within one. */
static void take_mesh(pov_parser *pov, draft *made, bool braced) {
    made->lists = tn_pov_new_lists(pov);
    made->object->has_meshes = true;
    while (braced ? tn_pov_inside(pov, '}') : tn_pov_peek(pov)->kind != POV_END)
        if (!tn_pov_mesh_item(pov, made->lists))
            take_modifier(pov, made);
}

static void take_body(pov_parser *pov, draft *made, const pov_token *opener) {
    pov_object *object = made->object;
    bool read = true;
    if (is_word(opener, "object")) {
        take_copy(pov, object);
    } else if (tn_pov_is_among(opener, MESHES)) {
        take_mesh(pov, made, !is_word(opener, "vertex_vectors"));
        return;
    } else if (tn_pov_is_among(opener, UNIONS CUTS "merge ")) {
        take_children(pov, made, opener);
        return;
    } else if (tn_pov_is_among(opener, TRIANGLES)) {
        made->lists = tn_pov_new_lists(pov);
        if (!tn_pov_corners(pov, made->lists, is_word(opener, "smooth_triangle")))
            object->transform.origin.x = NAN;
    } else {
        read = tn_pov_shape(pov, object);
    }
    while (tn_pov_inside(pov, '}')) {
        if (read)
            take_modifier(pov, made);
        else
            tn_pov_skip(pov);
    }
}

/* A mesh must have a place. A shape that has none is left out. */
static void check_place(pov_parser *pov, draft *made, pov_place place) {
    pov_object *object = made->object;
    if (tn_finite(object->transform.origin) && isfinite(tn_determinant(&object->transform)))
        return;
    if (object->has_meshes)
        tn_pov_not_finite(pov, place, "this object's place");
    else if (object->form != POV_UNREAD || pov->unknown)
        tn_import_loses(pov->import, "shapes that cannot be worked out%s%s%s",
                        pov->unknown ? " without '" : "", pov->unknown ? pov->unknown : "",
                        pov->unknown ? "'" : "");
    *object = *tn_pov_new_object(pov, object->kind, POV_UNREAD);
    *made = (draft){.object = object};
}

static bool take_draft(pov_parser *pov, draft *made) {
    pov_token opener = *tn_pov_peek(pov);
    bool fragment = is_word(&opener, "vertex_vectors") && pov->nesting == 0;
    if (!fragment &&
        (!may_be_keyword(&opener) ||
         !tn_pov_is_among(&opener, "object mesh mesh2 merge " TRIANGLES UNIONS CUTS SHAPES)))
        return false;
    const char *kind = tn_pov_symbol(pov, opener.text, (size_t)opener.length)->name;
    *made = (draft){.object = tn_pov_new_object(pov, kind, POV_UNREAD)};
    made->object->place = opener.place;
    uint32_t declaring = pov->declaring;
    pov->declaring = 0;
    if (!fragment) {
        tn_pov_take(pov);
        tn_pov_expect(pov, '{');
    }
    if (tn_pov_descend(pov))
        take_body(pov, made, &opener);
    pov->nesting--;
    pov->declaring = declaring;
    check_place(pov, made, opener.place);
    return true;
}

static pov_object *finish(pov_parser *pov, const draft *made) {
    if (made->lists) {
        tn_pov_finish_mesh(pov, made->lists, made->object);
        tn_pov_give_back_lists(pov, made->lists);
    }
    for (uint32_t i = 0; i < made->clips.count; i++)
        tn_pov_clip(pov, made->object, made->clips.items[i]);
    made->object->cutaway &= !made->object->texture; /* which its cutters take instead */
    return made->object;
}

pov_object *tn_pov_object(pov_parser *pov) {
    draft made;
    return take_draft(pov, &made) ? finish(pov, &made) : NULL;
}

bool tn_pov_member(pov_parser *pov, pov_mesh_lists **loose, const pov_object **object) {
    draft made;
    *object = NULL;
    if (take_draft(pov, &made)) {
        if (!loose || made.clips.count || !tn_pov_gather(pov, loose, made.object, made.lists))
            *object = finish(pov, &made);
        else if (made.lists)
            tn_pov_give_back_lists(pov, made.lists);
        return true;
    }
    const pov_value *named = tn_pov_lookup(pov, &pov->token);
    if (!named || (named->kind != POV_OBJECT && named->kind != POV_ARRAY))
        return false;
    named = tn_pov_reference(pov);
    if (named->kind == POV_OBJECT) {
        named->object->reused = true;
        *object = named->object;
    }
    return true;
}

void tn_pov_not_finite(pov_parser *pov, pov_place place, const char *what) {
    if (pov->unknown)
        tn_pov_error(pov, place, "%s cannot be worked out without '%s'", what, pov->unknown);
    else
        tn_pov_error(pov, place, "%s is not finite", what);
}
