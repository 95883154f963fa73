#include "audit/tally.h"

#include "base/groups.h"
#include "base/map.h"
#include "base/random.h"
#include "base/text.h"

enum {
    MAX_FINDINGS = 20000,
    PICTURED_FINDINGS = 8,
    MAX_MARKS = 3 * 20000
};

bool tn_breaks(tn_tally *tally, double value) {
    tn_outcome *outcome = tally->outcome;
    tally->last_value = value -= tally->check->target;
    outcome->measured =
        (tn_range){fmin(outcome->measured.low, value), fmax(outcome->measured.high, value)};
    bool holds = tn_in_range(outcome->budget->limit, value);
    if (outcome->status != TN_FAIL)
        outcome->status = holds ? TN_PASS : TN_FAIL;
    return !holds;
}

tn_place tn_place_on(const tn_anatomy *anatomy, uint32_t shell, tn_dvec3 position) {
    return (tn_place){anatomy->labels[shell].node, true, position, &anatomy->shells[shell]};
}

tn_place tn_place_of(const tn_anatomy *anatomy, uint32_t shell) {
    return tn_place_on(anatomy, shell, tn_box_center(anatomy->shells[shell].bounds));
}

/* The first few do, and any that is the worst so far. */
static bool takes_marks(const tn_tally *tally, const tn_finding *finding) {
    ptrdiff_t index = finding ? finding - tally->outcome->findings.items : -1;
    return finding && (index < PICTURED_FINDINGS || index == tally->worst) &&
           finding->marks.count < MAX_MARKS;
}

void tn_mark(tn_tally *tally, tn_finding *finding, tn_triangle triangle) {
    for (int i = 0; i < 3 && (i > 0 || takes_marks(tally, finding)); i++)
        tn_push(tally->results, &finding->marks, triangle.corners[i]);
}

static void mark_shell(tn_tally *tally, tn_finding *finding, const tn_shell *shell) {
    for (uint32_t i = 0; shell && i < shell->surface->triangle_count && takes_marks(tally, finding);
         i++)
        tn_mark(tally, finding, tn_shell_triangle(shell, i));
}

tn_finding *tn_find(tn_tally *tally, tn_place place, const char *format, ...) {
    tn_outcome *outcome = tally->outcome;
    outcome->status = TN_FAIL;
    if (outcome->findings.count == MAX_FINDINGS) {
        outcome->unlisted++;
        return NULL;
    }
    tn_buffer message = {.arena = tally->results};
    va_list arguments;
    va_start(arguments, format);
    tn_vappendf(&message, format, arguments);
    va_end(arguments);
    tn_push(tally->results, &outcome->findings,
            (tn_finding){.part = place.part ? tn_string(tally->results, place.part) : NULL,
                         .message = tn_buffer_text(&message),
                         .value = tally->last_value,
                         .located = place.located && tn_finite(place.position),
                         .position = place.position,
                         .kind = tn_hash_text(format),
                         .screen_share = NAN});
    tn_finding *finding = tn_last(&outcome->findings);
    if (tn_excess(outcome->budget->limit, finding->value) >
        tn_excess(outcome->budget->limit, outcome->findings.items[tally->worst].value))
        tally->worst = outcome->findings.count - 1;
    mark_shell(tally, finding, place.shell);
    return finding;
}

static void mark_face(tn_tally *tally, tn_finding *finding, const tn_site *site) {
    const tn_instance *instance = &tally->anatomy->instances.items[site->instance];
    const tn_mesh *mesh = tally->anatomy->pieces.items[instance->piece].mesh;
    mark_shell(tally, finding, site->shell);
    if (site->face == TN_NONE || site->shell)
        return;
    uint32_t first = mesh->face_starts[site->face];
    for (uint32_t c = first + 1; c + 1 < mesh->face_starts[site->face + 1]; c++) {
        tn_triangle local = {{tn_corner_position(mesh, first), tn_corner_position(mesh, c),
                              tn_corner_position(mesh, c + 1)}};
        tn_mark(tally, finding, tn_triangle_moved(&local, &instance->placement));
    }
}

static const char *site_node(const tn_anatomy *anatomy, const tn_site *site) {
    return tn_face_node(anatomy, &anatomy->instances.items[site->instance], site->face);
}

void tn_set_screen_share(tn_finding *finding, double share) {
    if (!finding)
        return;
    finding->screen_share = share;
    finding->minor = share < TN_NOTICED_SHARE;
}

/* `shares` falls from each site to the next, or is NULL if they were not measured. */
static void find_by_node(tn_tally *tally, const tn_sites *sites, const double *shares,
                         const char *one, const char *several) {
    tn_map numbers = tn_map_new(tally->scratch, 16);
    uint32_t *labels = tn_new(tally->scratch, uint32_t, sites->listed.count), node_count = 0;
    for (uint32_t i = 0; i < sites->listed.count; i++) {
        uint32_t *number =
            tn_map_slot(&numbers, tn_hash_text(site_node(tally->anatomy, &sites->listed.items[i])));
        labels[i] = *number = *number == TN_NONE ? node_count++ : *number;
    }
    tn_groups nodes = tn_group_by(tally->scratch, labels, sites->listed.count, node_count);
    for (uint32_t node = 0; node < node_count; node++) {
        uint32_t count = tn_group_size(&nodes, node), *members = tn_group_items(&nodes, node);
        const tn_site *first = &sites->listed.items[members[0]];
        tally->last_value = count;
        tn_finding *finding = tn_find(
            tally, (tn_place){site_node(tally->anatomy, first), true, first->position, NULL},
            "%s%u %s", sites->partial || sites->count > sites->listed.count ? "at least " : "",
            count, count == 1 ? one : several);
        if (!finding)
            continue;
        finding->kind = tn_hash_text(one);
        if (shares)
            tn_set_screen_share(finding, shares[members[0]]);
        for (uint32_t i = 0; i < count && takes_marks(tally, finding); i++)
            if (!shares || shares[members[i]] >= shares[members[0]] / 2)
                mark_face(tally, finding, &sites->listed.items[members[i]]);
    }
}

void tn_find_sites(tn_tally *tally, const tn_sites *sites, const char *one, const char *several) {
    find_by_node(tally, sites, NULL, one, several);
}

void tn_find_unfinished_search(tn_tally *tally, const tn_sites *pairs) {
    if (pairs->partial)
        tn_find(tally, TN_NOWHERE,
                "so many faces overlap on one plane that the search for them stopped early");
}

void tn_find_minor_sites(tn_tally *tally, const tn_sites *sites, const char *one,
                         const char *several) {
    find_by_node(tally, sites, tn_new(tally->scratch, double, sites->listed.count), one, several);
}

void tn_add_seen_site(tn_arena *arena, tn_seen_sites *seen, tn_site site, double share) {
    tn_add_site(arena, &seen->sites, site);
    if (seen->shares.count < seen->sites.listed.count)
        tn_push(arena, &seen->shares, share);
}

void tn_find_seen_sites(tn_tally *tally, const tn_seen_sites *seen, const char *one,
                        const char *several) {
    uint32_t count = seen->shares.count;
    double *keys = tn_new(tally->scratch, double, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = -seen->shares.items[i];
    const uint32_t *order = tn_order_by(tally->scratch, keys, count);
    tn_seen_sites sorted = {0};
    for (uint32_t i = 0; i < count; i++)
        tn_add_seen_site(tally->scratch, &sorted, seen->sites.listed.items[order[i]],
                         seen->shares.items[order[i]]);
    sorted.sites.count = seen->sites.count;
    sorted.sites.partial = seen->sites.partial;
    find_by_node(tally, &sorted.sites, sorted.shares.items, one, several);
}

static const char *describe(tn_arena *arena, const tn_selector *selector) {
    static const char *const sizes[] = {"width", "depth", "height"}, *const axes[] = {"x", "y",
                                                                                      "z"};
    tn_strings terms = {0};
    if (selector->part)
        tn_push(arena, &terms, tn_format(arena, "part '%s'", selector->part));
    if (selector->material)
        tn_push(arena, &terms, tn_format(arena, "material '%s'", selector->material));
    for (int i = 0; i < 6; i++) {
        tn_range range = i < 3 ? selector->size[i] : selector->center[i - 3];
        if (isfinite(range.low) || isfinite(range.high))
            tn_push(arena, &terms,
                    tn_format(arena, "%s %s", i < 3 ? sizes[i] : axes[i - 3],
                              tn_range_text(arena, range)));
    }
    return terms.count ? tn_join(arena, terms, ", ") : "any size";
}

static bool picks(const tn_selector *selector, const tn_shell_label *label, tn_box bounds) {
    for (int axis = 0; axis < 3; axis++)
        if (!tn_in_range(selector->size[axis], tn_axis(tn_box_size(bounds), axis)) ||
            !tn_in_range(selector->center[axis], tn_axis(tn_box_center(bounds), axis)))
            return false;
    return (!selector->part || tn_glob_matches(selector->part, label->part)) &&
           (!selector->material || tn_contains_any_case(label->material, selector->material));
}

static tn_indices select_shells(tn_arena *arena, const tn_anatomy *anatomy,
                                const tn_selector *selector) {
    tn_indices picked = {0};
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++)
        if (!selector->given ||
            picks(selector, &anatomy->labels[shell], anatomy->shells[shell].bounds))
            tn_push(arena, &picked, shell);
    return picked;
}

/* Returns whether there is anything to measure. */
static bool pick(tn_tally *tally, const tn_selector *selector, tn_indices *shells) {
    *shells = select_shells(tally->scratch, tally->anatomy, selector);
    tally->last_value = shells->count;
    if (selector->given && !tn_in_range(selector->count, shells->count))
        tn_find(tally, TN_NOWHERE, "found %u shells with %s; there should be %s", shells->count,
                describe(tally->scratch, selector), tn_range_text(tally->scratch, selector->count));
    return !selector->given || shells->count > 0;
}

static bool was_asked_for(const tn_subject *subject, const tn_check *check) {
    switch (tn_measures[check->measure].group) {
    case TN_GROUP_LIGHTMAP: return subject->lightmap;
    case TN_GROUP_BAKE: return subject->maps;
    case TN_GROUP_LOD: return subject->lod_count >= TN_MAX(check->level, 1);
    case TN_GROUP_COLLIDER: return subject->collider;
    case TN_GROUP_STILL: return subject->has_stills;
    default: return true;
    }
}

void tn_measure_custom(tn_tally *tally) {
    tally->check->script.run(tally);
}

void tn_measure_budget(tn_tally tally, const tn_budget *budget) {
#define MEASURE_FUNCTION(name, group, unit, keys) tn_measure_##name,
    static tn_measure_fn *const functions[] = {TN_MEASURES(MEASURE_FUNCTION)};
    tally.worst = 0;
    *tally.outcome = (tn_outcome){.budget = budget, .status = TN_SKIP, .measured = TN_NO_VALUES};
    for (uint32_t i = 0; i < budget->checks.count; i++) {
        tally.check = &budget->checks.items[i];
        if (!was_asked_for(tally.subject, tally.check))
            continue;
        bool has_shells = pick(&tally, &tally.check->of, &tally.of);
        if ((!tally.check->host.given || pick(&tally, &tally.check->host, &tally.hosts)) &&
            has_shells)
            functions[tally.check->measure](&tally);
    }
}
