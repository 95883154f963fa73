/* The lines and points of a model. */
#include "base/groups.h"
#include "formats/curves/sketch.h"
#include "formats/formats.h"
#include "mesh/weld.h"

/* The lines of a model, whose ends are numbered as its corners are. */
typedef struct network {
    const tn_mesh *lines;
    const uint32_t *joints; /* of each end */
    tn_groups ends;         /* at each joint */
    const uint32_t *others; /* the end across the line; TN_NONE for a point */
    bool *drawn;
    tn_dvec3 origin;
} network;

/* Goes on through each joint at which just two lines meet. */
static void follow(tn_sketch *sketch, const network *net, uint32_t end) {
    tn_draw_to(sketch, tn_add(net->origin, tn_corner_position(net->lines, end)));
    while (!net->drawn[end]) {
        uint32_t far = net->others[end];
        net->drawn[end] = net->drawn[far] = true;
        tn_draw_to(sketch, tn_add(net->origin, tn_corner_position(net->lines, far)));
        const uint32_t *met = tn_group_items(&net->ends, net->joints[far]);
        if (tn_group_size(&net->ends, net->joints[far]) == 2)
            end = met[met[0] == far];
    }
    tn_lift_pen(sketch, false);
}

static void draw_lines(tn_sketch *sketch, const tn_mesh *lines, tn_dvec3 origin) {
    tn_arena *arena = sketch->arena;
    uint32_t count = lines->corner_count, *labels = tn_new(arena, uint32_t, lines->vertex_count);
    uint32_t joint_count = tn_weld(arena, labels, lines->positions, lines->vertex_count, 0);
    uint32_t *joints = tn_new_unset(arena, count), *others = tn_new_unset(arena, count);
    for (uint32_t line = 0; line < lines->face_count; line++) {
        uint32_t first = lines->face_starts[line];
        const uint32_t *vertices = lines->corner_vertices + first;
        if (tn_face_size(lines, line) == 1)
            tn_draw_marker(sketch,
                           (tn_marker){.at = tn_add(origin, tn_corner_position(lines, first))});
        if (tn_face_size(lines, line) != 2 || labels[vertices[0]] == labels[vertices[1]])
            continue;
        for (uint32_t k = 0; k < 2; k++) {
            joints[first + k] = labels[vertices[k]];
            others[first + k] = first + 1 - k;
        }
    }
    network net = {lines,
                   joints,
                   tn_group_by(arena, joints, count, joint_count),
                   others,
                   tn_new(arena, bool, count),
                   origin};
    for (int loops = 0; loops < 2; loops++)
        for (uint32_t end = 0; end < count; end++)
            if (others[end] != TN_NONE && !net.drawn[end] &&
                (loops || tn_group_size(&net.ends, joints[end]) != 2))
                follow(sketch, &net, end);
}

bool tn_draw_model(tn_sketch *sketch, tn_error *error) {
    tn_curve_up up = sketch->options->up;
    tn_read_options options = {.override_axes = up != TN_CURVE_UP_AUTO,
                               .axes = up == TN_CURVE_UP_Y ? TN_Y_UP : TN_Z_UP,
                               .allowed_paths = sketch->options->allowed_paths,
                               .ignore_losses = true};
    const tn_asset *asset = tn_asset_read(sketch->arena, sketch->path, &options, error);
    if (!asset)
        return false;
    tn_placements placed = tn_asset_placements(sketch->arena, asset);
    for (uint32_t i = 0; i < placed.count && !tn_sketch_is_full(sketch); i++) {
        const tn_mesh *strokes = asset->parts.items[placed.items[i].part].mesh->strokes;
        if (!strokes || !tn_wants_layer(sketch, asset->nodes.items[placed.items[i].node].name))
            continue;
        tn_mesh *lines = tn_mesh_copy(sketch->arena, strokes);
        tn_transform turn = placed.items[i].world;
        turn.origin = tn_d3(0, 0, 0); /* which is added in doubles */
        for (uint32_t v = 0; v < lines->vertex_count; v++)
            lines->positions[v] =
                tn_narrow(tn_transform_point(&turn, tn_widen(lines->positions[v])));
        draw_lines(sketch, lines, tn_add(asset->origin, placed.items[i].world.origin));
    }
    return true;
}
