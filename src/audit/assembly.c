/* Connectivity: components, and the gaps between them. */
#include "audit/assembly.h"

#include "base/text.h"
#include "mesh/topology.h"
#include "spatial/clusters.h"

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
    uint32_t *sets =
        tn_touching_sets(arena, anatomy->shells, anatomy->shell_count, &anatomy->tree, tolerance);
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

static tn_dvec3 nearest_on(const tn_shell *shell, tn_dvec3 point) {
    tn_nearest found =
        tn_surface_nearest(shell->surface, tn_in_shell_frame(shell, point), INFINITY);
    return tn_transform_point(&shell->placement, found.point);
}

/* Coarse shells may pass each other far from any vertex. */
static void narrow_gap(const tn_anatomy *anatomy, tn_gap *gap) {
    const double most_pairs = 4e6; /* finer shells have a vertex near enough */
    const tn_shell *a = &anatomy->shells[gap->shell], *b = &anatomy->shells[gap->other];
    tn_dvec3 where;
    double length = (double)a->surface->triangle_count * b->surface->triangle_count < most_pairs
                        ? tn_shells_distance(a, b, gap->length, &where)
                        : gap->length;
    gap->to = nearest_on(b, length < gap->length ? where : gap->from);
    gap->length = length;
    gap->from = nearest_on(a, gap->to);
}

tn_gap tn_gap_below_rank(const tn_anatomy *anatomy, const tn_components *components,
                         uint32_t component, const uint32_t *ranks) {
    enum {
        VERTICES_TRIED = 1024,
        SHELLS_TRIED = 64
    };
    const uint32_t *shells = tn_group_items(&components->shells, component);
    uint32_t count = tn_group_size(&components->shells, component);
    uint32_t each = VERTICES_TRIED / TN_CLAMP(count, 4, (uint32_t)SHELLS_TRIED);
    tn_gap gap = {shells[0], TN_NONE, .length = INFINITY};
    for (uint32_t i = 0; i < count; i += 1 + count / SHELLS_TRIED) {
        const tn_shell *shell = &anatomy->shells[shells[i]];
        for (uint32_t v = 0; v < shell->surface->vertex_count;
             v += 1 + shell->surface->vertex_count / each) {
            tn_dvec3 point = tn_shell_vertex(shell, v);
            for (tn_bvh_search s = tn_bvh_start(&anatomy->tree);
                 tn_finite(point) && tn_bvh_next_near(&s, point, gap.length * gap.length);) {
                const tn_shell *other = &anatomy->shells[s.item];
                if (components->labels[s.item] == component ||
                    (ranks && ranks[s.item] > ranks[shells[0]]))
                    continue;
                double distance =
                    tn_surface_nearest(other->surface, tn_in_shell_frame(other, point), gap.length)
                        .distance;
                if (distance < gap.length)
                    gap = (tn_gap){shells[i], s.item, distance, .from = point};
            }
        }
    }
    if (gap.other != TN_NONE)
        narrow_gap(anatomy, &gap);
    return gap;
}

/* "0.003 m from plank_004". */
static const char *gap_text(tn_arena *arena, const tn_anatomy *anatomy, const tn_gap *gap) {
    if (gap->other == TN_NONE)
        return "free";
    const char *other = anatomy->labels[gap->other].node;
    return tn_format(arena, "%.2g m from %s", gap->length,
                     tn_equal(other, anatomy->labels[gap->shell].node) ? "the rest" : other);
}

tn_finding *tn_find_stray(tn_tally *tally, const tn_anatomy *anatomy,
                          const tn_components *components, uint32_t component, const tn_gap *gap,
                          const char *whose) {
    enum {
        DETAILED = 32
    }; /* findings for which the gap is sought */
    uint32_t count = tn_group_size(&components->shells, component),
             *shells = tn_group_items(&components->shells, component);
    const char *company = count > 1 ? tn_format(tally->scratch, ", with %u other shell%s",
                                                count - 1, count > 2 ? "s" : "")
                                    : "";
    tn_gap nearest = gap ? *gap
                     : tally->outcome->findings.count < DETAILED
                         ? tn_gap_below_rank(anatomy, components, component, NULL)
                         : (tn_gap){.other = TN_NONE};
    tn_finding *finding = tn_find(tally, tn_place_of(anatomy, shells[0]), "a piece floats %s%s%s",
                                  gap_text(tally->scratch, anatomy, &nearest), whose, company);
    for (uint32_t k = 1; k < count && finding && finding->marks.count; k++)
        for (uint32_t t = 0; t < anatomy->shells[shells[k]].surface->triangle_count; t++)
            tn_mark(tally, finding, tn_shell_triangle(&anatomy->shells[shells[k]], t));
    return finding;
}

/* A finding for each component but the largest. */
static void find_strays(tn_tally *tally, const tn_anatomy *anatomy, const tn_components *components,
                        const char *whose) {
    for (uint32_t i = 0; i < components->shells.count; i++)
        if (i != components->largest)
            tn_find_stray(tally, anatomy, components, i, NULL, whose);
}

tn_components tn_components_within(const tn_tally *tally, double tolerance) {
    const tn_components *known = &tally->survey->components;
    return known->tolerance == tolerance
               ? *known
               : tn_find_components(tally->scratch, tally->anatomy, tolerance);
}

void tn_measure_components(tn_tally *tally) {
    tn_components components = tn_components_within(tally, tally->check->within);
    if (tn_breaks(tally, (double)components.count)) {
        find_strays(tally, tally->anatomy, &components, "");
        tn_find_sites(tally, &tally->survey->faults[TN_FAULT_loose_vertices], "loose vertex",
                      "loose vertices");
    }
}

void tn_measure_lod_components(tn_tally *tally) {
    const double grounded_m = 1e-4;
    uint32_t levels = tn_asset_lod_count(tally->subject->asset);
    if (levels == 0 && !tally->subject->as_found)
        tn_find(tally, TN_NOWHERE, "the asset has no LODs");
    for (uint32_t level = 1; level <= tn_solid_lod_count(tally->subject); level++) {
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
