/* A map that turns no triangle over is one to one if its boundary is (Lipman 2014). A box tree
 * of its sides is searched against itself, so only those that come near each other are compared. */
#include "geometry/unwrap/charting.h"

#include "spatial/bvh.h"

/* Two stretches of a boundary that lie within a third of a gap would bleed into each other, which
 * does no harm if they are within a gap or two on the surface as well, as the sides of a notch are.
 */
static const double BLEED_GAPS = 1.0 / 3, HARMLESS_GAPS = 2;

typedef struct span {
    uint32_t corners[2], next;
    tn_box flat;
} span;

static uint32_t next_on_boundary(const tn_charting *charting, uint32_t side) {
    side = tn_side_end(charting, side);
    while (charting->sewn[side])
        side = tn_side_end(charting, charting->mates[side]);
    return side;
}

static bool is_a_point(const tn_charting *charting, uint32_t side) {
    return tn_same(charting->flat[side], charting->flat[tn_side_end(charting, side)]);
}

/* For a side that has length: the next that has. */
static uint32_t next_span(const tn_charting *charting, uint32_t side) {
    do
        side = next_on_boundary(charting, side);
    while (is_a_point(charting, side));
    return side;
}

static bool keeps_off(const tn_charting *charting, uint32_t corner, const span *side) {
    uint32_t from = side->corners[0], to = side->corners[1];
    tn_dvec2 way = tn_sub(charting->flat[to], charting->flat[from]);
    tn_dvec2 offset = tn_sub(charting->flat[corner], charting->flat[from]);
    double share = TN_CLAMP(tn_dot(offset, way) / tn_length2(way), 0, 1);
    double distance = tn_length(tn_step(offset, way, -share));
    if (distance >= BLEED_GAPS * charting->gap_m && distance > charting->hair_m)
        return true;
    const tn_mesh *mesh = charting->mesh;
    tn_dvec3 nearest = tn_lerp(tn_corner_position(mesh, from), tn_corner_position(mesh, to), share);
    double apart = tn_distance(nearest, tn_corner_position(mesh, corner));
    /* The two ends of a very short side may be nearer than a hair. */
    bool at_an_end = share == 0 || share == 1;
    return apart <= HARMLESS_GAPS * charting->gap_m &&
           (distance > charting->hair_m / 2 || (at_an_end && distance >= apart / 2 && apart > 0));
}

static bool straddles(const tn_charting *charting, const span *side, const span *other) {
    tn_dvec2 from = charting->flat[side->corners[0]];
    tn_dvec2 way = tn_sub(charting->flat[side->corners[1]], from);
    double first = tn_cross(way, tn_sub(charting->flat[other->corners[0]], from));
    double second = tn_cross(way, tn_sub(charting->flat[other->corners[1]], from));
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

static bool are_clear(const tn_charting *charting, const span *a, const span *b) {
    bool a_leads = a->next == b->corners[0], b_leads = b->next == a->corners[0];
    return !(straddles(charting, a, b) && straddles(charting, b, a)) &&
           (a_leads ||
            (keeps_off(charting, a->corners[1], b) && keeps_off(charting, b->corners[0], a))) &&
           (b_leads ||
            (keeps_off(charting, a->corners[0], b) && keeps_off(charting, b->corners[1], a)));
}

typedef struct span_tree {
    const tn_charting *charting;
    const span *spans;
    tn_bvh flat;
    tn_box *on_surface; /* of each node's spans */
} span_tree;

static tn_box surface_box(const span_tree *tree, const tn_bvh_node *node) {
    if (node->count == 0)
        return tn_box_union(tree->on_surface[node->first], tree->on_surface[node->first + 1]);
    tn_box box = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < 2 * node->count; i++) {
        const span *side = &tree->spans[tree->flat.items[node->first + i / 2]];
        box = tn_box_with(box, tn_corner_position(tree->charting->mesh, side->corners[i % 2]));
    }
    return box;
}

static bool leaves_are_clear(const span_tree *tree, const tn_bvh_node *a, const tn_bvh_node *b,
                             double reach) {
    for (uint32_t i = a->first; i < a->first + a->count; i++) {
        const span *one = &tree->spans[tree->flat.items[i]];
        tn_box near = tn_box_padded(one->flat, reach);
        for (uint32_t j = a == b ? i + 1 : b->first; j < b->first + b->count; j++) {
            const span *other = &tree->spans[tree->flat.items[j]];
            if (tn_boxes_overlap(near, other->flat) && !are_clear(tree->charting, one, other))
                return false;
        }
    }
    return true;
}

/* Spans that are close on the surface may bleed, so those need only be a hair apart. That spares a
 * finely divided boundary from comparing each side with its hundreds of neighbours. */
static bool branches_are_clear(const span_tree *tree, uint32_t first, uint32_t second,
                               double reach) {
    const tn_charting *charting = tree->charting;
    const tn_bvh_node *a = &tree->flat.nodes[first], *b = &tree->flat.nodes[second];
    if (reach > charting->hair_m &&
        tn_box_diagonal(tn_box_union(tree->on_surface[first], tree->on_surface[second])) <
            HARMLESS_GAPS * charting->gap_m)
        reach = charting->hair_m;
    if (tn_bvh_node_distance2(a, tn_bvh_node_box(b)) > reach * reach)
        return true;
    if (a->count && b->count)
        return leaves_are_clear(tree, a, b, reach);
    if (a == b)
        return branches_are_clear(tree, a->first, a->first, reach) &&
               branches_are_clear(tree, a->first + 1, a->first + 1, reach) &&
               branches_are_clear(tree, a->first, a->first + 1, reach);
    bool opens_a = b->count || (!a->count && tn_length2(tn_sub(a->high, a->low)) >
                                                 tn_length2(tn_sub(b->high, b->low)));
    uint32_t child = opens_a ? a->first : b->first, whole = opens_a ? second : first;
    return branches_are_clear(tree, child, whole, reach) &&
           branches_are_clear(tree, child + 1, whole, reach);
}

bool tn_boundary_is_clear(tn_arena *scratch, const tn_charting *charting, tn_indices sides) {
    span *spans = tn_new(scratch, span, sides.count);
    tn_box *boxes = tn_new(scratch, tn_box, sides.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sides.count; i++) {
        uint32_t from = sides.items[i], to = tn_side_end(charting, from);
        if (is_a_point(charting, from))
            continue;
        tn_dvec2 low = tn_min(charting->flat[from], charting->flat[to]),
                 high = tn_max(charting->flat[from], charting->flat[to]);
        boxes[count] = (tn_box){{low.x, low.y, 0}, {high.x, high.y, 0}};
        spans[count] = (span){{from, to}, next_span(charting, from), boxes[count]};
        count++;
    }
    span_tree tree = {charting, spans, tn_bvh_build(scratch, boxes, count), NULL};
    tree.on_surface = tn_new(scratch, tn_box, tree.flat.node_count);
    for (uint32_t node = tree.flat.node_count; node-- > 0;)
        tree.on_surface[node] = surface_box(&tree, &tree.flat.nodes[node]);
    return !tree.flat.nodes ||
           branches_are_clear(&tree, 0, 0, fmax(BLEED_GAPS * charting->gap_m, charting->hair_m));
}

bool tn_boundary_has_one_outside(tn_charting *charting, tn_indices boundary) {
    for (uint32_t i = 0; i < boundary.count; i++)
        charting->slots[boundary.items[i]] = TN_NONE;
    uint32_t outsides = 0;
    for (uint32_t i = 0; i < boundary.count; i++) {
        tn_dvec2 origin = charting->flat[boundary.items[i]];
        double twice_area = 0;
        for (uint32_t side = boundary.items[i]; charting->slots[side] == TN_NONE;
             side = next_on_boundary(charting, side)) {
            charting->slots[side] = i;
            twice_area += tn_cross(tn_sub(charting->flat[side], origin),
                                   tn_sub(charting->flat[tn_side_end(charting, side)], origin));
        }
        outsides += twice_area > charting->hair_m * charting->hair_m;
    }
    return outsides == 1;
}
