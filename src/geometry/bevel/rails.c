#include "geometry/bevel/rails.h"

#include "base/context.h"

#define LONGEST_MITRE 3.0  /* in widths */
#define CREASE_COSINE 0.94 /* of 20 degrees: a sharper edge keeps its line */
#define LEAST_HEIGHT 0.01  /* of the width, or of the triangle's height if that is less */
#define NARROWING 0.7

enum {
    MAX_ROUNDS = 12, /* of edits, in each attempt */
    MAX_ATTEMPTS = 14
};

static tn_dvec3 normal_of(const tn_rails *rails, uint32_t side) {
    return rails->normals[rails->mesh.labels.items[side / 3]];
}

static double fold_cosine(const tn_rails *rails, uint32_t side) {
    return tn_dot(normal_of(rails, side), normal_of(rails, rails->mesh.twins[side]));
}

bool tn_side_is_beveled(const tn_rails *rails, uint32_t side) {
    const uint32_t *sides = rails->bevel->sides, *labels = rails->mesh.labels.items;
    double cosine = fold_cosine(rails, side);
    return cosine < 0.9999 && cosine < cos(rails->bevel->least_radians) &&
           (!sides || sides[labels[side / 3]] != sides[labels[rails->mesh.twins[side] / 3]]);
}

uint32_t tn_next_beveled(const tn_rails *rails, uint32_t side) {
    TN_EACH_SIDE_ROUND(next, &rails->mesh, tn_side_round(&rails->mesh, side)) {
        if (tn_side_is_beveled(rails, next))
            return next;
    }
    return TN_NONE;
}

static uint32_t beveled_count(const tn_rails *rails, uint32_t first) {
    uint32_t count = 0;
    TN_EACH_SIDE_ROUND(side, &rails->mesh, first) {
        count += tn_side_is_beveled(rails, side);
    }
    return count;
}

/* The move, for a width of 1, of the sector between two beveled sides: to the mitre of their two
 * rails, or along a crease that lies between them. */
static tn_dvec3 sector_move(const tn_rails *rails, uint32_t first, uint32_t last) {
    const tn_halfedges *mesh = &rails->mesh;
    tn_dvec3 a = tn_unit(tn_cross(normal_of(rails, first), tn_side_vector(mesh, first)));
    tn_dvec3 b = tn_unit(tn_cross(tn_side_vector(mesh, last), normal_of(rails, mesh->twins[last])));
    tn_dvec3 between = tn_unit(tn_add(a, b)), way = between;
    double sharpest = 0.9999;
    for (uint32_t side = tn_side_round(mesh, first); side != last;
         side = tn_side_round(mesh, side)) {
        tn_dvec3 along = tn_unit(tn_side_vector(mesh, side));
        double cosine = fold_cosine(rails, side);
        if (cosine < sharpest && tn_dot(along, between) > (cosine < CREASE_COSINE ? 0.3 : 0.95)) {
            sharpest = cosine;
            way = along;
        }
    }
    return tn_scale(way, 1 / fmax(tn_dot(way, tn_lerp(a, b, 0.5)), 1 / LONGEST_MITRE));
}

/* A bevel that ends at the vertex tapers to it. */
static void place_vertex(tn_rails *rails, uint32_t leaving) {
    const tn_halfedges *mesh = &rails->mesh;
    const tn_halfedge_vertex *vertex = &mesh->vertices.items[mesh->starts.items[leaving]];
    uint32_t start = tn_next_beveled(rails, leaving);
    tn_dvec3 point = vertex->point;
    TN_EACH_SIDE_ROUND(side, mesh, start == TN_NONE ? leaving : start) {
        uint32_t last = tn_side_is_beveled(rails, side) ? tn_next_beveled(rails, side) : side;
        if (last != side)
            point = tn_step(vertex->point, sector_move(rails, side, last),
                            rails->bevel->width * rails->scales[vertex->origin]);
        rails->points[side] = point;
    }
}

static double height_of(tn_dvec3 a, tn_dvec3 b, tn_dvec3 c, tn_dvec3 normal) {
    return tn_dot(tn_area_vector(a, b, c), normal) /
           (fmax(tn_distance(a, b), fmax(tn_distance(b, c), tn_distance(c, a))) + 1e-30);
}

static double height_on_rails(const tn_rails *rails, uint32_t side) {
    return height_of(rails->points[side], rails->points[tn_side_after(side)],
                     rails->points[tn_side_before(side)], normal_of(rails, side));
}

static bool has_moved(const tn_rails *rails, uint32_t side) {
    return !tn_same(rails->points[side], tn_side_point(&rails->mesh, side));
}

/* Whether a beveled side's rail runs backward, or all but. */
static bool is_reversed(const tn_rails *rails, uint32_t side) {
    tn_dvec3 edge = tn_side_vector(&rails->mesh, side);
    return tn_dot(tn_sub(rails->points[tn_side_after(side)], rails->points[side]), edge) <
               0.05 * tn_length2(edge) &&
           tn_side_is_beveled(rails, side);
}

static bool is_crushed(const tn_rails *rails, uint32_t side) {
    const tn_halfedges *mesh = &rails->mesh;
    if (!has_moved(rails, side) && !has_moved(rails, side + 1) && !has_moved(rails, side + 2))
        return false;
    if (is_reversed(rails, side) || is_reversed(rails, side + 1) || is_reversed(rails, side + 2))
        return true; /* if two are, it has turned half round, and still faces out */
    double before = height_of(tn_side_point(mesh, side), tn_side_point(mesh, side + 1),
                              tn_side_point(mesh, side + 2), normal_of(rails, side));
    return height_on_rails(rails, side) < LEAST_HEIGHT * fmin(fabs(before), rails->bevel->width);
}

/* Collapses a beveled edge whose rail runs backward, if that takes no corner off the shape. */
static bool drop_reversed(tn_rails *rails, uint32_t side) {
    tn_halfedges *mesh = &rails->mesh;
    if (!is_reversed(rails, side))
        return false;
    uint32_t best = TN_NONE;
    double least = 0.25 * rails->bevel->width;
    for (int end = 0; end < 2; end++, side = mesh->twins[side]) {
        if (beveled_count(rails, side) != 2)
            continue;
        tn_dvec3 ahead = tn_side_vector(mesh, side);
        tn_dvec3 back = tn_side_vector(mesh, tn_next_beveled(rails, side));
        double loss = tn_length(tn_cross(ahead, back)) / tn_distance(ahead, back);
        if (tn_dot(ahead, back) < 0 && loss < least) {
            least = loss;
            best = side;
        }
    }
    if (best != TN_NONE)
        tn_collapse_side(mesh, best);
    return best != TN_NONE;
}

/* Collapses a vertex that the rail has run over into the rail. */
static bool drop_overrun(tn_rails *rails, uint32_t side) {
    tn_halfedges *mesh = &rails->mesh;
    for (int end = 0; end < 2; end++, side = mesh->twins[side]) {
        tn_dvec3 edge = tn_side_vector(mesh, side);
        tn_dvec3 move =
            tn_sub(rails->points[tn_side_after(side)], tn_side_point(mesh, tn_side_after(side)));
        if (tn_length2(move) > 0 && tn_length2(edge) < 9 * tn_length2(move) &&
            tn_dot(edge, move) < 0 && -tn_dot(edge, move) < 1.3 * tn_length2(move) &&
            beveled_count(rails, side) == 0) {
            tn_collapse_side(mesh, side);
            return true;
        }
    }
    return false;
}

static bool flip_if_better(tn_rails *rails, uint32_t side) {
    tn_halfedges *mesh = &rails->mesh;
    uint32_t twin = mesh->twins[side];
    if (tn_side_is_beveled(rails, side) || fold_cosine(rails, side) < 0.85)
        return false;
    tn_dvec3 a = rails->points[side], b = rails->points[twin];
    tn_dvec3 c = rails->points[tn_side_before(side)], d = rails->points[tn_side_before(twin)];
    tn_dvec3 normal = tn_unit(tn_add(normal_of(rails, side), normal_of(rails, twin)));
    if (fmin(height_of(c, a, d, normal), height_of(d, b, c, normal)) <=
        fmin(height_of(a, b, c, normal), height_of(b, a, d, normal)) + 1e-9 * rails->bevel->width)
        return false;
    tn_flip_side(mesh, side);
    return true;
}

static bool make_room(tn_rails *rails, uint32_t first) {
    static bool (*const edits[])(tn_rails *, uint32_t) = {drop_reversed, drop_overrun,
                                                          flip_if_better};
    for (size_t i = 0; i < TN_COUNT(edits); i++)
        for (uint32_t side = first; side < first + 3; side++)
            if (edits[i](rails, side))
                return true;
    return false;
}

static void place_vertices(tn_rails *rails, const uint32_t *vertices, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t side = rails->mesh.vertices.items[vertices ? vertices[i] : i].side;
        if (side != TN_NONE)
            place_vertex(rails, side);
    }
}

/* Edits round each crushed triangle, and lists the vertices of those that no edit helps. Returns
 * the number of edits. */
static uint32_t untangle(tn_rails *rails, tn_indices *stuck) {
    tn_halfedges *mesh = &rails->mesh;
    uint32_t edits = 0;
    for (uint32_t first = 0; first < mesh->starts.count; first += 3) {
        if (!tn_side_is_live(mesh, first) || !is_crushed(rails, first))
            continue;
        uint32_t near[6];
        for (uint32_t k = 0; k < 3; k++) {
            near[k] = mesh->starts.items[first + k];
            near[k + 3] = mesh->starts.items[tn_side_before(mesh->twins[first + k])];
        }
        if (make_room(rails, first)) {
            place_vertices(rails, near, TN_COUNT(near));
            edits++;
            continue;
        }
        for (uint32_t k = 0; k < 3; k++)
            tn_push(mesh->arena, stuck, mesh->vertices.items[near[k]].origin);
    }
    return edits;
}

/* Edits that suit one width may not suit a narrower, so each attempt starts from the source. */
bool tn_lay_rails(tn_arena *arena, tn_rails *rails) {
    tn_halfedges *mesh = &rails->mesh;
    uint32_t *narrowed = tn_new_unset(arena, rails->source->vertex_count); /* in which attempt */
    tn_arena *scratch = tn_arena_child(arena);
    for (uint32_t attempt = 0;; attempt++, tn_arena_clear(scratch)) {
        *mesh = tn_halfedges_of(scratch, rails->source);
        if (!tn_halfedges_link(mesh))
            return false;
        tn_indices stuck = {0};
        for (uint32_t round = 0, edits = 1; edits && round < MAX_ROUNDS; round++) {
            stuck.count = 0;
            place_vertices(rails, NULL, mesh->vertices.count);
            edits = untangle(rails, &stuck);
            tn_checkpoint(tn_context_of(arena));
        }
        if (stuck.count == 0 || attempt == MAX_ATTEMPTS)
            break;
        for (uint32_t i = 0; i < stuck.count; i++) {
            rails->scales[stuck.items[i]] *= narrowed[stuck.items[i]] == attempt ? 1 : NARROWING;
            narrowed[stuck.items[i]] = attempt;
        }
    }
    place_vertices(rails, NULL, mesh->vertices.count);
    return true;
}
