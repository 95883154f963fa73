#include "geometry/halfedge.h"

#include "base/groups.h"

uint32_t tn_halfedges_add_vertex(tn_halfedges *mesh, tn_dvec3 point) {
    uint32_t vertex = mesh->vertices.count;
    tn_push(mesh->arena, &mesh->vertices, (tn_halfedge_vertex){point, TN_NONE, vertex, TN_NONE});
    return vertex;
}

void tn_halfedges_add_triangle(tn_halfedges *mesh, uint32_t a, uint32_t b, uint32_t c,
                               uint32_t label) {
    if (a == b || b == c || c == a)
        return;
    tn_push(mesh->arena, &mesh->starts, a);
    tn_push(mesh->arena, &mesh->starts, b);
    tn_push(mesh->arena, &mesh->starts, c);
    tn_push(mesh->arena, &mesh->labels, label);
}

tn_halfedges tn_halfedges_of(tn_arena *arena, const tn_mesh *triangles) {
    uint32_t sides = triangles->corner_count, count = triangles->face_count;
    tn_halfedges mesh = {
        .arena = arena,
        .starts = {tn_copy(arena, triangles->corner_vertices, sides), sides, sides},
        .labels = {tn_sets_new(arena, count), count, count}};
    tn_reserve(arena, &mesh.vertices, triangles->vertex_count);
    for (uint32_t v = 0; v < triangles->vertex_count; v++)
        tn_halfedges_add_vertex(&mesh, tn_widen(triangles->positions[v]));
    return mesh;
}

tn_mesh *tn_halfedges_mesh(tn_arena *arena, const tn_halfedges *mesh) {
    uint32_t *numbers = tn_new(mesh->arena, uint32_t, mesh->vertices.count), vertices = 0,
             sides = 0;
    for (uint32_t v = 0; v < mesh->vertices.count; v++)
        numbers[v] = mesh->vertices.items[v].side == TN_NONE ? TN_NONE : vertices++;
    for (uint32_t side = 0; side < mesh->starts.count; side++)
        sides += tn_side_is_live(mesh, side);
    tn_mesh *plain = tn_mesh_new(arena, vertices, sides / 3, sides);
    for (uint32_t v = 0; v < mesh->vertices.count; v++)
        if (numbers[v] != TN_NONE)
            plain->positions[numbers[v]] = tn_narrow(mesh->vertices.items[v].point);
    for (uint32_t side = 0, corner = 0; side < mesh->starts.count; side++)
        if (tn_side_is_live(mesh, side))
            plain->corner_vertices[corner++] = numbers[mesh->starts.items[side]];
    return plain;
}

static void pair(tn_halfedges *mesh, uint32_t a, uint32_t b) {
    mesh->twins[a] = b;
    mesh->twins[b] = a;
}

static void anchor(tn_halfedges *mesh, uint32_t side) {
    mesh->vertices.items[mesh->starts.items[side]].side = side;
}

/* Gives the fan that `first` is in a copy of its vertex. */
static uint32_t split_fan(tn_halfedges *mesh, uint32_t first) {
    tn_halfedge_vertex copy = mesh->vertices.items[mesh->starts.items[first]];
    copy.side = first;
    tn_push(mesh->arena, &mesh->vertices, copy);
    TN_EACH_SIDE_ROUND(side, mesh, first) {
        mesh->starts.items[side] = mesh->vertices.count - 1;
    }
    return mesh->vertices.count - 1;
}

void tn_remove_triangle(tn_halfedges *mesh, uint32_t triangle) {
    for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++) {
        mesh->vertices.items[mesh->starts.items[side]].side = TN_NONE;
        mesh->starts.items[side] = TN_NONE;
    }
}

/* Removes a shell that is just two triangles, back to back. */
static bool remove_pillow(tn_halfedges *mesh, uint32_t side) {
    uint32_t other = mesh->twins[side] / 3;
    if (mesh->twins[tn_side_after(side)] / 3 != other ||
        mesh->twins[tn_side_before(side)] / 3 != other)
        return false;
    tn_remove_triangle(mesh, side / 3);
    tn_remove_triangle(mesh, other);
    return true;
}

/* Two sides that leave the vertex for the same neighbour; false if there are none. */
static bool find_double(tn_halfedges *mesh, uint32_t vertex, uint32_t found[2]) {
    TN_EACH_SIDE_ROUND(side, mesh, mesh->vertices.items[vertex].side) {
        uint32_t end = tn_side_end(mesh, side), seen = mesh->vertices.items[end].mark;
        if (seen != TN_NONE && seen != side && mesh->starts.items[seen] == vertex &&
            tn_side_end(mesh, seen) == end) {
            found[0] = seen;
            found[1] = side;
            return true;
        }
        mesh->vertices.items[end].mark = side;
    }
    return false;
}

/* Two edges between the same vertices ring a neck. Swapping their twins cuts through it. */
static void cut_necks(tn_halfedges *mesh, uint32_t vertex) {
    for (uint32_t sides[2];
         mesh->vertices.items[vertex].side != TN_NONE && find_double(mesh, vertex, sides);) {
        uint32_t twins[] = {mesh->twins[sides[0]], mesh->twins[sides[1]]};
        pair(mesh, sides[0], twins[1]);
        pair(mesh, sides[1], twins[0]);
        anchor(mesh, sides[0]);
        anchor(mesh, twins[1]);
        split_fan(mesh, twins[0]);
        cut_necks(mesh, split_fan(mesh, sides[1]));
    }
}

static bool pair_sides(tn_arena *scratch, tn_halfedges *mesh) {
    uint32_t count = mesh->starts.count;
    const uint32_t *starts = mesh->starts.items;
    uint32_t *lower = tn_new(scratch, uint32_t, count), *below = tn_new(scratch, uint32_t, count);
    for (uint32_t side = 0; side < count; side++)
        lower[side] = TN_MIN(starts[side], tn_side_end(mesh, side));
    /* Among the sides at one lower vertex, those that wait for a twin are stacked by the upper. */
    tn_groups sides = tn_group_by(scratch, lower, count, mesh->vertices.count);
    uint32_t *waiting = tn_new_unset(scratch, mesh->vertices.count), unpaired = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t side = sides.items[i];
        if (unpaired && lower[side] != lower[sides.items[i - 1]])
            return false;
        uint32_t *top = &waiting[TN_MAX(starts[side], tn_side_end(mesh, side))];
        if (*top != TN_NONE && starts[*top] != starts[side]) {
            pair(mesh, side, *top);
            *top = below[*top];
            unpaired--;
        } else {
            below[side] = *top;
            *top = side;
            unpaired++;
        }
    }
    return unpaired == 0;
}

static void give_each_fan_a_vertex(tn_arena *scratch, tn_halfedges *mesh) {
    bool *seen = tn_new(scratch, bool, mesh->starts.count);
    for (uint32_t first = 0; first < mesh->starts.count; first++) {
        if (seen[first])
            continue;
        TN_EACH_SIDE_ROUND(side, mesh, first) {
            seen[side] = true;
        }
        if (mesh->vertices.items[mesh->starts.items[first]].side == TN_NONE)
            anchor(mesh, first);
        else
            split_fan(mesh, first);
    }
}

bool tn_halfedges_link(tn_halfedges *mesh) {
    tn_arena *scratch = tn_arena_child(mesh->arena);
    mesh->twins = tn_new(mesh->arena, uint32_t, mesh->starts.count);
    bool closed = pair_sides(scratch, mesh);
    if (closed)
        give_each_fan_a_vertex(scratch, mesh);
    for (uint32_t vertex = 0; closed && vertex < mesh->vertices.count; vertex++)
        cut_necks(mesh, vertex);
    tn_arena_free(scratch);
    return closed;
}

/* Takes out a triangle of which `side` has shrunk to nothing, and joins its two neighbours. */
static void close_over(tn_halfedges *mesh, uint32_t side) {
    uint32_t inward = mesh->twins[tn_side_after(side)], outward = mesh->twins[tn_side_before(side)];
    tn_remove_triangle(mesh, side / 3);
    pair(mesh, inward, outward);
    anchor(mesh, inward);
    anchor(mesh, outward);
}

void tn_collapse_side(tn_halfedges *mesh, uint32_t side) {
    if (remove_pillow(mesh, side))
        return;
    uint32_t kept = tn_side_end(mesh, side), twin = mesh->twins[side];
    mesh->vertices.items[mesh->starts.items[side]].side = TN_NONE;
    TN_EACH_SIDE_ROUND(moved, mesh, side) {
        mesh->starts.items[moved] = kept;
    }
    close_over(mesh, side);
    close_over(mesh, twin);
    cut_necks(mesh, kept);
}

void tn_flip_side(tn_halfedges *mesh, uint32_t side) {
    if (remove_pillow(mesh, side))
        return;
    uint32_t ab = side, bc = tn_side_after(ab), ca = tn_side_after(bc);
    uint32_t ba = mesh->twins[ab], ad = tn_side_after(ba), db = tn_side_after(ad);
    uint32_t beyond_ca = mesh->twins[ca], beyond_db = mesh->twins[db], *starts = mesh->starts.items;
    starts[ab] = starts[db];
    starts[ba] = starts[ca];
    pair(mesh, ab, beyond_db);
    pair(mesh, ba, beyond_ca);
    pair(mesh, ca, db);
    anchor(mesh, ab);
    anchor(mesh, bc);
    anchor(mesh, ba);
    anchor(mesh, ad);
    cut_necks(mesh, starts[ca]);
}
