/* Connectivity: components, and pieces that float. */
#include "audit/tally.h"
#include "base/context.h"
#include "base/text.h"
#include "mesh/topology.h"

static uint32_t largest_component(tn_arena *arena, const tn_anatomy *anatomy,
                                  const tn_groups *components) {
    if (components->count < 2)
        return 0;
    double *less_area = tn_new(arena, double, components->count);
    for (uint32_t i = 0; i < components->count; i++)
        for (uint32_t k = components->starts[i]; k < components->starts[i + 1]; k++)
            less_area[i] -= tn_surface_area(anatomy->shells[components->items[k]].surface);
    return tn_order_by(arena, less_area, components->count)[0];
}

tn_components tn_find_components(tn_arena *arena, const tn_anatomy *anatomy, double tolerance) {
    tn_arena *scratch = tn_arena_child(arena);
    uint32_t *sets = tn_sets_new(arena, anatomy->shell_count);
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++) {
        tn_box near = tn_box_padded(anatomy->shells[shell].bounds, tolerance);
        tn_dvec3 where;
        for (tn_bvh_search s = tn_bvh_start(&anatomy->tree); tn_bvh_next_in(&s, &near);)
            if (s.item > shell && tn_sets_root(sets, shell) != tn_sets_root(sets, s.item) &&
                tn_shells_touch(&anatomy->shells[shell], &anatomy->shells[s.item], tolerance,
                                &where))
                tn_sets_join(sets, shell, s.item);
        tn_checkpoint(tn_context_of(arena));
    }
    uint32_t count = tn_sets_label(sets, anatomy->shell_count);
    tn_components found = {tolerance, count, sets,
                           tn_group_by(arena, sets, anatomy->shell_count, count), 0};
    found.largest = largest_component(scratch, anatomy, &found.shells);
    for (uint32_t i = 0; i < anatomy->instances.count; i++) {
        const tn_piece *piece = &anatomy->pieces.items[anatomy->instances.items[i].piece];
        found.count += piece->loose_vertices.count;
        if (piece->mesh->strokes)
            found.count += tn_find_shells(scratch, piece->mesh->strokes).faces.count;
    }
    tn_arena_free(scratch);
    return found;
}

/* Coarse shells may pass each other far from any vertex, so bisect on the tolerance for contact. */
static double true_gap(const tn_shell *a, const tn_shell *b, double at_most) {
    const double most_pairs = 4e6; /* finer shells have a vertex near enough */
    double apart = 0;
    tn_dvec3 where;
    for (int i = 0;
         i < 12 && (double)a->surface->triangle_count * b->surface->triangle_count < most_pairs;
         i++) {
        double middle = (apart + at_most) / 2;
        *(tn_shells_touch(a, b, middle, &where) ? &at_most : &apart) = middle;
    }
    return at_most;
}

/* "0.003 m from plank_004": how near a component comes to another. */
static const char *nearest_neighbour(tn_tally *tally, const tn_anatomy *anatomy,
                                     const tn_components *components, uint32_t component) {
    enum {
        VERTICES_TRIED = 256,
        SHELLS_TRIED = 16
    };
    const uint32_t *shells = tn_group_items(&components->shells, component);
    uint32_t nearest = TN_NONE, own = shells[0];
    double least = INFINITY;
    for (uint32_t i = 0; i < tn_group_size(&components->shells, component) && i < SHELLS_TRIED;
         i++) {
        const tn_shell *shell = &anatomy->shells[shells[i]];
        for (uint32_t v = 0; v < shell->surface->vertex_count;
             v += 1 + shell->surface->vertex_count / VERTICES_TRIED) {
            tn_dvec3 point = tn_shell_vertex(shell, v);
            for (tn_bvh_search s = tn_bvh_start(&anatomy->tree);
                 tn_finite(point) && tn_bvh_next_near(&s, point, least * least);) {
                if (components->labels[s.item] == component)
                    continue;
                tn_transform to_other = tn_inverse(&anatomy->shells[s.item].placement);
                double distance = tn_surface_nearest(anatomy->shells[s.item].surface,
                                                     tn_transform_point(&to_other, point), least)
                                      .distance;
                own = distance < least ? shells[i] : own;
                nearest = distance < least ? s.item : nearest;
                least = fmin(least, distance);
            }
        }
    }
    if (nearest == TN_NONE)
        return "free";
    const char *other = anatomy->labels[nearest].node;
    return tn_format(tally->scratch, "%.2g m from %s",
                     true_gap(&anatomy->shells[own], &anatomy->shells[nearest], least),
                     tn_equal(other, anatomy->labels[own].node) ? "the rest" : other);
}

static void find_stray(tn_tally *tally, const tn_anatomy *anatomy, const tn_components *components,
                       uint32_t component, const char *whose) {
    enum {
        DETAILED = 32
    }; /* findings that say what they are near */
    uint32_t count = tn_group_size(&components->shells, component),
             *shells = tn_group_items(&components->shells, component);
    const char *company = count > 1 ? tn_format(tally->scratch, ", with %u other shell%s",
                                                count - 1, count > 2 ? "s" : "")
                                    : "";
    const char *where = tally->outcome->findings.count < DETAILED
                            ? nearest_neighbour(tally, anatomy, components, component)
                            : "free";
    tn_finding *finding = tn_find(tally, tn_place_of(anatomy, shells[0]), "a piece floats %s%s%s",
                                  where, whose, company);
    for (uint32_t k = 1; k < count && finding && finding->marks.count; k++)
        for (uint32_t t = 0; t < anatomy->shells[shells[k]].surface->triangle_count; t++)
            tn_mark(tally, finding, tn_shell_triangle(&anatomy->shells[shells[k]], t));
}

/* A finding for each component but the largest. */
static void find_strays(tn_tally *tally, const tn_anatomy *anatomy, const tn_components *components,
                        const char *whose) {
    for (uint32_t i = 0; i < components->shells.count; i++)
        if (i != components->largest)
            find_stray(tally, anatomy, components, i, whose);
}

static tn_components components_within(const tn_tally *tally, double tolerance) {
    const tn_components *known = &tally->survey->components;
    return known->tolerance == tolerance
               ? *known
               : tn_find_components(tally->scratch, tally->anatomy, tolerance);
}

static void find_loose_vertices(tn_tally *tally) {
    tn_find_sites(tally, &tally->survey->faults[TN_FAULT_loose_vertices], "loose vertex",
                  "loose vertices");
}

void tn_measure_components(tn_tally *tally) {
    tn_components components = components_within(tally, tally->check->within);
    if (tn_breaks(tally, (double)components.count)) {
        find_strays(tally, tally->anatomy, &components, "");
        find_loose_vertices(tally);
    }
}

/* Unlike `components`, this lets several pieces stand side by side on the ground. */
void tn_measure_floating_pieces(tn_tally *tally) {
    const tn_anatomy *anatomy = tally->anatomy;
    tn_components components =
        components_within(tally, fmax(tally->check->within, tally->survey->components.tolerance));
    bool *held = tn_new(tally->scratch, bool, components.shells.count);
    double ground = INFINITY;
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++)
        ground = fmin(ground, anatomy->shells[shell].bounds.low.z);
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++) {
        double lowest = anatomy->shells[shell].bounds.low.z;
        held[components.labels[shell]] |= components.labels[shell] == components.largest ||
                                          lowest - ground <= components.tolerance ||
                                          fabs(lowest) <= components.tolerance;
    }
    uint64_t strays = 0; /* vertices that a file holds as points are meant */
    for (uint32_t i = 0; i < anatomy->instances.count; i++)
        strays += anatomy->pieces.items[anatomy->instances.items[i].piece].loose_vertices.count;
    uint64_t floating = strays;
    for (uint32_t i = 0; i < components.shells.count; i++)
        floating += !held[i];
    if (anatomy->shell_count == 0 || !tn_breaks(tally, (double)floating))
        return;
    tally->last_value = 1;
    for (uint32_t i = 0; i < components.shells.count; i++)
        if (!held[i])
            find_stray(tally, anatomy, &components, i, "");
    if (strays)
        find_loose_vertices(tally);
}

void tn_measure_lod_components(tn_tally *tally) {
    const double grounded_m = 1e-4;
    uint32_t levels = tn_asset_lod_count(tally->subject->asset);
    if (levels == 0 && !tally->subject->as_found)
        tn_find(tally, TN_NOWHERE, "the asset has no LODs");
    for (uint32_t level = 1; level <= levels; level++) {
        const tn_anatomy *anatomy = tn_anatomy_of(tally->scratch, tally->subject->asset, level);
        tn_components components =
            tn_find_components(tally->scratch, anatomy, tally->check->within);
        if (tn_breaks(tally, (double)components.count))
            find_strays(tally, anatomy, &components, tn_format(tally->scratch, " in LOD%u", level));
        double rise = anatomy->bounds.low.z - tally->anatomy->bounds.low.z;
        if (!(fabs(rise) <= grounded_m))
            tn_find(tally, TN_NOWHERE, "the lowest point of LOD%u is %.4f m %s that of LOD0", level,
                    fabs(rise), rise > 0 ? "above" : "below");
    }
}
