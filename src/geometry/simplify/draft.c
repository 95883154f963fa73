#include "geometry/simplify/draft.h"

#include "base/guard.h"
#include "geometry/simplify/borders.h"
#include "geometry/simplify/contrast.h"
#include "geometry/simplify/deformation.h"
#include "geometry/simplify/exposure.h"
#include "mesh/weld.h"
#include "spatial/contact.h"

enum {
    FEWEST_LEAVES = 24 /* a part with fewer shells is no foliage */
};

/* A faint pull toward where each vertex began. It makes every quadric solvable, and on a plane it
 * has the short edges go first. */
static const double HOME_WEIGHT = 1e-5;

/* A vertex this near the lowest point stands on the ground: in metres, or if less, as a share of
 * the asset's height. */
static const double GROUND_BAND = 5e-5;

/* A seam across a flat surface is seldom there for unwrapping: it outlines a patch of colour.
 * That is the guess where the colours are not known. */
static const double PAINTED_EDGE_FACTOR = 25;

/* How many of the original's triangles those round a vertex of a coarse LOD stand for. */
static const double USUAL_TRIANGLES = 24;

/* How firmly an edge holds its course, as a multiple of its squared length. */
static const double BORDER_WEIGHT = 0.2, CREASE_WEIGHT = 0.005;

/* Modellers leave vertices a rounding error apart where they meant one, as along a mirror. */
static double weld_radius(const tn_draft_part *part) {
    return fmin(1e-6 * part->size, GROUND_BAND / 4 / part->scale);
}

/* Welded, so that a mesh whose faces do not share vertices cannot crack. */
static tn_mesh *join_parts(tn_draft *draft) {
    size_t vertices = 0, triangles = 0;
    for (uint32_t i = 0; i < draft->part_count; i++) {
        vertices += draft->parts[i].mesh->vertex_count;
        triangles += tn_triangle_count(draft->parts[i].mesh);
    }
    if (vertices >= TN_NONE || triangles >= TN_NONE / 4)
        tn_abandon(TN_ERROR_LIMIT, "cannot simplify more than a billion triangles");
    tn_mesh *joined =
        tn_mesh_new(draft->arena, (uint32_t)vertices, (uint32_t)triangles, 3 * (uint32_t)triangles);
    tn_arena *scratch = tn_arena_child(draft->arena);
    for (uint32_t i = 0, vertex = 0, triangle = 0; i < draft->part_count; i++) {
        const tn_mesh *mesh = draft->parts[i].mesh;
        uint32_t *labels = tn_new(scratch, uint32_t, mesh->vertex_count);
        tn_draft_part *part = &draft->parts[i];
        part->triangles = tn_triangulate(draft->arena, mesh);
        for (tn_attribute_walk walk = {.mesh = mesh}; tn_next_attribute(&walk);)
            if (walk.at.domain == TN_PER_CORNER && walk.at.interpolation != TN_DIRECTION)
                tn_push(draft->arena, &part->paint, walk.at);
        part->size = tn_box_diagonal(tn_mesh_bounds(mesh, NULL));
        part->first_triangle = triangle;
        part->first_vertex = vertex;
        part->vertex_count =
            tn_weld(scratch, labels, mesh->positions, mesh->vertex_count, weld_radius(part));
        part->vertex_count = tn_unweld_by_deformation(scratch, mesh, labels, part->vertex_count);
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            joined->positions[vertex + labels[v]] = mesh->positions[v];
        for (uint32_t c = 0; c < 3 * part->triangles.count; c++)
            joined->corner_vertices[3 * triangle + c] =
                vertex + labels[mesh->corner_vertices[part->triangles.corners[c]]];
        vertex += part->vertex_count;
        triangle += part->triangles.count;
        tn_arena_clear(scratch);
    }
    tn_arena_free(scratch);
    return joined;
}

static double lowest_along(const tn_mesh *mesh, tn_dvec3 up) {
    double lowest = INFINITY;
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        double height = tn_dot(up, tn_corner_position(mesh, c));
        lowest = TN_MIN(lowest, height);
    }
    return lowest;
}

/* Fills in each part's uses, scale and ground. */
static void place_parts(tn_draft *draft) {
    double *lowest = tn_new(draft->arena, double, draft->part_count), ground = INFINITY;
    for (uint32_t i = 0; i < draft->placements.count; i++) {
        uint32_t index = draft->placements.items[i].part;
        const tn_transform *world = &draft->placements.items[i].world;
        tn_draft_part *part = &draft->parts[index];
        tn_dvec3 up = {world->x.z, world->y.z, world->z.z};
        double bottom = part->uses && tn_same(up, part->up) ? lowest[index] - part->above_ground
                                                            : lowest_along(part->mesh, up);
        if (part->uses++ == 0 || bottom + world->origin.z < lowest[index]) {
            lowest[index] = bottom + world->origin.z;
            part->up = up;
            part->above_ground = world->origin.z;
        }
        part->scale += tn_mean_scale(world);
        ground = fmin(ground, lowest[index]);
    }
    for (tn_draft_part *part = draft->parts; part < draft->parts + draft->part_count; part++) {
        part->scale = part->uses ? part->scale / part->uses : 1;
        part->above_ground -= part->uses ? ground : 0;
    }
}

static void find_shells(tn_draft *draft) {
    tn_face_sets shells = tn_find_shells(draft->arena, draft->source);
    draft->shell_triangles = shells.faces;
    draft->surfaces = tn_shell_surfaces(draft->arena, draft->source).items;
    draft->shells = tn_new(draft->arena, tn_draft_shell, shells.faces.count);
    for (uint32_t i = 0; i < draft->part_count; i++) {
        tn_draft_part *part = &draft->parts[i];
        for (uint32_t t = part->first_triangle; t < part->first_triangle + part->triangles.count;
             t++) {
            tn_draft_shell *shell = &draft->shells[shells.labels[t]];
            if (shell->live_triangles++ == 0) {
                shell->part = i;
                shell->origin = tn_corner_position(draft->source, 3 * t);
                part->live_shells++;
            }
            for (uint32_t c = 3 * t; c < 3 * t + 3; c++) {
                tn_draft_vertex *vertex = &draft->vertices[draft->corner_vertices[c]];
                vertex->shell = shells.labels[t];
                draft->next_corners[c] = vertex->first_corner;
                vertex->first_corner = c;
            }
        }
        draft->placed_triangles += (uint64_t)part->uses * part->triangles.count;
    }
}

static double height_of(const tn_draft *draft, const tn_draft_vertex *vertex) {
    const tn_draft_part *part = &draft->parts[draft->shells[vertex->shell].part];
    bool counts = vertex->first_corner != TN_NONE && part->uses;
    return counts ? tn_height_above_ground(part, tn_widen(vertex->position)) : NAN;
}

static void mark_ground(tn_draft *draft) {
    tn_draft_vertex *end = draft->vertices + draft->source->vertex_count;
    double top = 0;
    for (const tn_draft_vertex *vertex = draft->vertices; vertex < end; vertex++)
        top = fmax(top, height_of(draft, vertex));
    for (tn_draft_vertex *vertex = draft->vertices; vertex < end; vertex++) {
        vertex->grounded = height_of(draft, vertex) <= GROUND_BAND * fmin(top, 1);
        draft->grounded_shells += vertex->grounded && !draft->shells[vertex->shell].grounded;
        draft->shells[vertex->shell].grounded |= vertex->grounded;
    }
}

static tn_draft_shell *shell_of(const tn_draft *draft, uint32_t corner) {
    return &draft->shells[draft->vertices[draft->source->corner_vertices[corner]].shell];
}

static void add_face_quadrics(tn_draft *draft, uint32_t triangle) {
    tn_draft_shell *shell = shell_of(draft, 3 * triangle);
    tn_triangle at = tn_source_triangle(draft, triangle);
    tn_dvec3 normal = tn_triangle_area_vector(&at);
    double area = tn_length(normal) / 2;
    double scale = draft->parts[shell->part].scale;
    draft->usual_area += USUAL_TRIANGLES * area * scale * scale / draft->source->face_count;
    shell->area += area;
    draft->source_normals[triangle] = tn_narrow(tn_unit(normal));
    for (uint32_t i = 0; i < 3; i++) {
        tn_draft_vertex *vertex = &draft->vertices[draft->corner_vertices[3 * triangle + i]];
        tn_quadric *sum = &draft->quadrics[vertex - draft->vertices];
        tn_quadric plane = tn_plane_quadric(tn_unit(normal), tn_sub(at.corners[0], shell->origin),
                                            vertex->weight * area / 3);
        tn_quadric home =
            tn_point_quadric(tn_sub(at.corners[i], shell->origin), HOME_WEIGHT * area);
        tn_quadric_add(sum, &plane);
        tn_quadric_add(sum, &home);
        vertex->area += area / 3;
        shell->shown_area += vertex->weight * area / 3;
    }
}

/* Holds a side to its course with a plane through it, square to its triangle. */
static void add_fence(tn_draft *draft, uint32_t side, double weight) {
    tn_triangle at = tn_source_triangle(draft, side / 3);
    tn_dvec3 from = at.corners[side % 3], along = tn_sub(at.corners[(side + 1) % 3], from);
    uint32_t start = draft->corner_vertices[side],
             end = draft->corner_vertices[tn_corner_after(side)];
    weight *= (draft->vertices[start].weight + draft->vertices[end].weight) / 2;
    tn_quadric fence =
        tn_plane_quadric(tn_unit(tn_cross(along, tn_triangle_area_vector(&at))),
                         tn_sub(from, shell_of(draft, side)->origin), weight * tn_length2(along));
    tn_quadric_add(&draft->quadrics[start], &fence);
    tn_quadric_add(&draft->quadrics[end], &fence);
}

static bool have_same_paint(const tn_draft_part *part, uint32_t a, uint32_t b) {
    const tn_mesh *mesh = part->mesh;
    if (tn_face_value(mesh->face_materials, part->triangles.faces[a / 3]) !=
        tn_face_value(mesh->face_materials, part->triangles.faces[b / 3]))
        return false;
    a = part->triangles.corners[a];
    b = part->triangles.corners[b];
    for (const tn_attribute *at = part->paint.items; at < part->paint.items + part->paint.count;
         at++)
        if (at->values != mesh->grain && !tn_same_values(at, a, b)) /* grain shows only in a bake */
            return false;
    return true;
}

/* Joins the wedges of two corners at one vertex where they agree. Returns whether the paint did. */
static bool join_wedges(tn_draft *draft, uint32_t a, uint32_t b) {
    const tn_draft_part *part = &draft->parts[shell_of(draft, a)->part];
    const uint32_t *corners = part->triangles.corners, first = 3 * part->first_triangle;
    const tn_vec3 *normals = part->mesh->normals;
    if (normals && tn_dot(normals[corners[a - first]], normals[corners[b - first]]) > 0.9999F)
        tn_sets_join(draft->wedges[TN_WEDGE_NORMAL], a, b);
    bool same = have_same_paint(part, a - first, b - first);
    if (same)
        tn_sets_join(draft->wedges[TN_WEDGE_PAINT], a, b);
    return same;
}

/* Returns whether the paint runs on from one side to the other. */
static bool join_sides(tn_draft *draft, uint32_t a, uint32_t b) {
    bool opposed = draft->corner_vertices[a] != draft->corner_vertices[b];
    bool at_start = join_wedges(draft, a, opposed ? tn_corner_after(b) : b);
    return join_wedges(draft, tn_corner_after(a), opposed ? b : tn_corner_after(b)) && at_start;
}

static void read_edge(tn_draft *draft, const uint32_t *sides, uint32_t count) {
    const tn_vec3 *normals = draft->source_normals;
    bool seam = false;
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t j = i - TN_MIN(i, 3U); j < i; j++)
            seam |= !join_sides(draft, sides[i], sides[j]);
    double weight = count == 1 ? BORDER_WEIGHT : seam ? draft->options.seam_weight : 0;
    /* The rim of a sheet with two sides is a border too, though every edge there has two faces. */
    if (count > 1) {
        double bend = count > 2 ? 0 : tn_dot(normals[sides[0] / 3], normals[sides[1] / 3]);
        if (seam && bend > 0.995 && !draft->options.sampler)
            weight *= PAINTED_EDGE_FACTOR;
        if (count == 2 && draft->options.seam_weight > 0)
            weight += tn_contrast_weight(draft, &draft->parts[shell_of(draft, sides[0])->part],
                                         sides, seam);
        weight += tn_deformation_weight(&draft->parts[shell_of(draft, sides[0])->part], sides);
        weight = fmax(weight, bend < -0.9 ? BORDER_WEIGHT : bend < 0.5 ? CREASE_WEIGHT : 0);
    }
    for (uint32_t i = 0; i < count && weight > 0; i++)
        add_fence(draft, sides[i], weight / count);
    if (count == 1) {
        shell_of(draft, sides[0])->open = true;
        draft->vertices[draft->corner_vertices[sides[0]]].on_border = true;
        draft->vertices[draft->corner_vertices[tn_corner_after(sides[0])]].on_border = true;
    }
}

static void read_edges(tn_draft *draft, tn_box bounds) {
    tn_arena *scratch = tn_arena_child(draft->arena);
    tn_edges edges = tn_find_edges(scratch, draft->source);
    draft->edge_count = edges.sides.count;
    draft->corner_edges = tn_copy(draft->arena, edges.corner_edges, draft->source->corner_count);
    tn_indices open_sides = {0};
    for (uint32_t edge = 0; edge < edges.sides.count; edge++) {
        read_edge(draft, tn_group_items(&edges.sides, edge), tn_group_size(&edges.sides, edge));
        uint32_t side = *tn_group_items(&edges.sides, edge);
        if (tn_group_size(&edges.sides, edge) == 1 && !shell_of(draft, side)->leaf)
            tn_push(scratch, &open_sides, side);
    }
    draft->has_held_borders = tn_hold_borders(draft, bounds, open_sides);
    tn_arena_free(scratch);
}

static void weigh_vertices(tn_draft *draft, const tn_asset *asset) {
    const float *exposures = tn_vertex_exposures(draft->arena, draft, asset);
    float hidden = (float)draft->options.hidden_weight;
    for (uint32_t v = 0; v < draft->source->vertex_count; v++)
        draft->vertices[v].weight = hidden + (1 - hidden) * exposures[v];
}

/* Whether it is nearly flat, and either one sheet or two back to back. */
static bool is_flat_sheet(const tn_draft *draft, uint32_t index) {
    const tn_draft_shell *shell = &draft->shells[index];
    const uint32_t *triangles = tn_group_items(&draft->shell_triangles, index);
    tn_dvec3 first = tn_widen(draft->source_normals[triangles[0]]), sum = {0, 0, 0}, folded = sum;
    double volume = 0;
    for (uint32_t k = 0; k < tn_group_size(&draft->shell_triangles, index); k++) {
        tn_triangle at = tn_source_triangle(draft, triangles[k]);
        tn_dvec3 area = tn_scale(tn_triangle_area_vector(&at), 0.5);
        sum = tn_add(sum, area);
        folded = tn_step(folded, area, tn_dot(area, first) < 0 ? -1 : 1);
        volume += tn_dot(area, tn_sub(at.corners[0], shell->origin)) / 3;
    }
    return tn_length(fabs(volume) < 1e-4 * pow(shell->area, 1.5) ? folded : sum) >
           0.7 * shell->area;
}

static void mark_leaves(tn_draft *draft) {
    for (uint32_t i = 0; i < draft->shell_triangles.count; i++) {
        tn_draft_shell *shell = &draft->shells[i];
        const tn_draft_part *part = &draft->parts[shell->part];
        shell->leaf = part->live_shells >= FEWEST_LEAVES &&
                      shell->area < part->size * part->size / 25 && is_flat_sheet(draft, i);
    }
}

void tn_draft_remove(tn_draft *draft, uint32_t triangle) {
    tn_draft_shell *shell = shell_of(draft, 3 * triangle);
    draft->corner_vertices[3 * triangle] = TN_NONE;
    draft->placed_triangles -= draft->parts[shell->part].uses;
    if (--shell->live_triangles == 0) {
        draft->parts[shell->part].live_shells--;
        draft->grounded_shells -= shell->grounded;
    }
}

tn_draft *tn_draft_new(tn_arena *arena, const tn_asset *asset, const tn_draft_options *options) {
    tn_draft *draft = tn_new(arena, tn_draft, 1);
    draft->arena = arena;
    draft->options = *options;
    draft->placements = tn_asset_placements(arena, asset);
    draft->part_count = asset->parts.count;
    draft->parts = tn_new(arena, tn_draft_part, draft->part_count);
    for (uint32_t i = 0; i < draft->part_count; i++)
        draft->parts[i] =
            (tn_draft_part){.mesh = tn_split_by_deformation(arena, asset->parts.items[i].mesh),
                            .above_ground = INFINITY};
    place_parts(draft);
    const tn_mesh *source = draft->source = join_parts(draft);
    draft->vertices = tn_new(arena, tn_draft_vertex, source->vertex_count);
    for (uint32_t v = 0; v < source->vertex_count; v++)
        draft->vertices[v] = (tn_draft_vertex){
            .position = source->positions[v], .first_corner = TN_NONE, .next_member = v};
    draft->quadrics = tn_new(arena, tn_quadric, source->vertex_count);
    draft->corner_vertices = tn_copy(arena, source->corner_vertices, source->corner_count);
    draft->source_normals = tn_new(arena, tn_vec3, source->face_count);
    draft->next_corners = tn_new(arena, uint32_t, source->corner_count);
    for (int kind = 0; kind < TN_WEDGE_KINDS; kind++)
        draft->wedges[kind] = tn_sets_new(arena, source->corner_count);
    if (source->face_count == 0)
        return draft;
    find_shells(draft);
    mark_ground(draft);
    weigh_vertices(draft, asset);
    for (uint32_t t = 0; t < source->face_count; t++)
        add_face_quadrics(draft, t);
    mark_leaves(draft);
    for (uint32_t i = 0; options->sampler && i < draft->shell_triangles.count; i++)
        draft->shells[i].tone = tn_shell_tone(draft, i);
    read_edges(draft, tn_asset_bounds(asset));
    /* A triangle that names a vertex twice has no area, and its sides make no edges. */
    for (uint32_t c = 0; c < source->corner_count; c++)
        if (draft->corner_edges[c] == TN_NONE && tn_draft_has(draft, c / 3))
            tn_draft_remove(draft, c / 3);
    return draft;
}
