/* Transforms, and the camera, whose own say which way is up. */
#include "formats/pov/parser.h"

static tn_transform take_matrix(pov_parser *pov) {
    double m[12];
    tn_pov_expect(pov, '<');
    for (int i = 0; i < 12; i++) {
        m[i] = tn_pov_float(pov);
        tn_pov_accept(pov, ',');
    }
    tn_pov_expect(pov, '>');
    return (tn_transform){
        {m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}, {m[9], m[10], m[11]}};
}

/* A name from a missing library may be a transform, and then the place is not known. */
void tn_pov_named_transform(pov_parser *pov, tn_transform *transform) {
    pov_place place = tn_pov_peek(pov)->place;
    pov_value value = tn_pov_expression(pov);
    if (value.kind == POV_TRANSFORM)
        *transform = tn_compose(value.transform, transform);
    else if (value.kind == POV_VECTOR && isnan(value.terms[0]))
        transform->origin.x = NAN;
    else
        tn_pov_error(pov, place, "a transform should be here");
}

static tn_transform take_transform_block(pov_parser *pov) {
    tn_transform block = TN_IDENTITY;
    if (!tn_pov_accept(pov, '{')) {
        tn_pov_named_transform(pov, &block);
        return block;
    }
    bool inverse = false;
    for (tn_pov_descend(pov); tn_pov_inside(pov, '}');) {
        if (tn_pov_accept_word(pov, "inverse"))
            inverse = true;
        else if (!tn_pov_transform(pov, &block))
            tn_pov_named_transform(pov, &block);
    }
    pov->nesting--;
    return inverse ? tn_inverse(&block) : block;
}

bool tn_pov_transform(pov_parser *pov, tn_transform *transform) {
    tn_transform step;
    if (tn_pov_accept_word(pov, "translate")) {
        step = tn_translation(tn_pov_vector(pov));
    } else if (tn_pov_accept_word(pov, "rotate")) {
        step = tn_pov_rotation(tn_pov_vector(pov));
    } else if (tn_pov_accept_word(pov, "scale")) {
        tn_dvec3 by = tn_pov_vector(pov);
        step = tn_scaling(tn_d3(by.x == 0 ? 1 : by.x, by.y == 0 ? 1 : by.y, by.z == 0 ? 1 : by.z));
    } else if (tn_pov_accept_word(pov, "matrix")) {
        step = take_matrix(pov);
    } else if (tn_pov_accept_word(pov, "transform")) {
        step = take_transform_block(pov);
    } else {
        return false;
    }
    *transform = tn_compose(&step, transform);
    return true;
}

const pov_camera *tn_pov_camera(pov_parser *pov) {
    pov_camera camera = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 0}, false};
    tn_transform moved = TN_IDENTITY;
    tn_pov_take(pov);
    tn_pov_expect(pov, '{');
    while (tn_pov_inside(pov, '}')) {
        const pov_value *named = tn_pov_lookup(pov, tn_pov_peek(pov));
        if (named && named->kind == POV_CAMERA)
            camera = *named->camera;
        camera.aimed |= is_word(&pov->token, "look_at");
        if (tn_pov_accept_word(pov, "right"))
            camera.right = tn_pov_vector(pov);
        else if (tn_pov_accept_word(pov, "up"))
            camera.up = tn_pov_vector(pov);
        else if (tn_pov_accept_word(pov, "direction"))
            camera.direction = tn_pov_vector(pov);
        else if (tn_pov_accept_word(pov, "sky"))
            camera.sky = tn_pov_vector(pov);
        else if (!tn_pov_transform(pov, &moved))
            tn_pov_skip(pov);
    }
    if (tn_determinant(&moved) < 0)
        camera.right = tn_scale(camera.right, -1);
    return tn_copy(pov->arena, &camera, 1);
}
