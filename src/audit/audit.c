#include "audit/audit.h"

#include "audit/costs.h"
#include "audit/swatches.h"
#include "base/map.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/text.h"
#include "mesh/topology.h"
#include "mesh/weld.h"

typedef struct auditing {
    tn_tally tally;
    const uint32_t *order;
    tn_outcome *outcomes;
} auditing;

static void measure_one(void *data, size_t turn, const tn_worker *worker) {
    const auditing *job = data;
    tn_tally tally = job->tally;
    tally.scratch = worker->scratch;
    tally.results = worker->results;
    tally.outcome = &job->outcomes[job->order[turn]];
    tn_measure_budget(tally, &tally.budgets.items[job->order[turn]]);
}

/* The export's audit is as long as all the others together, and the LODs' come next. */
static const uint32_t *longest_first(tn_arena *arena, tn_budgets budgets) {
    double *ranks = tn_new(arena, double, budgets.count);
    for (uint32_t i = 0; i < budgets.count; i++) {
        tn_group group = tn_budget_measure(&budgets.items[i])->group;
        ranks[i] = group == TN_GROUP_EXPORT ? 0 : group == TN_GROUP_GEOMETRY ? 2 : 1;
    }
    return tn_order_by(arena, ranks, budgets.count);
}

/* The census counts components as the first budget on them does. */
static double contact_tolerance(tn_budgets budgets, double fallback) {
    const tn_check *check = tn_find_check(budgets, TN_MEASURE_components);
    return check ? check->within : fallback;
}

static void count_part(tn_arena *arena, tn_map *lines, tn_tally_lines *parts, const char *name,
                       uint64_t count) {
    uint32_t *line = tn_map_slot(lines, tn_hash_text(name));
    if (*line == TN_NONE) {
        *line = parts->count;
        tn_push(arena, parts, (tn_tally_line){name, 0});
    }
    parts->items[*line].count += count;
}

static tn_census take_census(tn_arena *arena, const tn_survey *survey) {
    const tn_anatomy *anatomy = survey->anatomy;
    tn_census census = {.triangles = tn_asset_triangles(anatomy->asset, 0),
                        .shells = anatomy->shell_count,
                        .components = survey->components.count,
                        .bounds = anatomy->bounds};
    tn_map lines = tn_map_new(arena, 16);
    for (uint32_t i = 0; i < anatomy->asset->origins.count; i++)
        count_part(arena, &lines, &census.parts, anatomy->asset->origins.items[i].part, 1);
    for (const tn_instance *at = anatomy->instances.items;
         at < anatomy->instances.items + anatomy->instances.count; at++) {
        const tn_mesh *mesh = anatomy->pieces.items[at->piece].mesh;
        census.faces += mesh->face_count;
        if (!mesh->face_origins)
            count_part(arena, &lines, &census.parts, at->part, 1);
    }
    for (int fault = 0; fault < TN_FAULT_COUNT; fault++)
        census.faults[fault] = survey->faults[fault].count;
    return census;
}

static void count_islands(tn_arena *arena, const tn_asset *asset, tn_tally_lines *lines) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_map numbers = tn_map_new(arena, 16);
    uint32_t set = tn_asset_lightmap_set(asset);
    for (uint32_t i = 0; i < asset->parts.count && set != TN_NONE; i++) {
        const tn_part *part = &asset->parts.items[i];
        if (part->mesh->uvs[set])
            count_part(arena, &numbers, lines, part->name,
                       tn_find_islands(scratch, tn_mesh_welded(scratch, part->mesh, 0),
                                       part->mesh->uvs[set])
                           .faces.count);
        tn_arena_clear(scratch);
    }
    tn_arena_free(scratch);
}

static uint64_t part_key(const char *part) {
    return part ? tn_hash_text(part) : 0;
}

/* Drops the findings that the user knows of. A budget with no others passes. */
static void accept_known(tn_arena *arena, tn_outcome *outcome) {
    const tn_budget *budget = outcome->budget;
    if (budget->known.count == 0 || outcome->findings.count == 0)
        return;
    tn_known *left = tn_copy(arena, budget->known.items, budget->known.count);
    tn_map by_part = tn_map_new(arena, budget->known.count);
    for (uint32_t i = 0; i < budget->known.count; i++)
        *tn_map_slot(&by_part, part_key(left[i].part)) = i;
    uint32_t kept = 0;
    for (const tn_finding *at = outcome->findings.items;
         at < outcome->findings.items + outcome->findings.count; at++) {
        uint32_t index = tn_map_get(&by_part, part_key(at->part));
        tn_known *known = index == TN_NONE ? NULL : &left[index];
        const double rounding = 1e-6; /* of a value in a budget file */
        if (known && known->count &&
            (isnan(known->value) || tn_excess(budget->limit, at->value) <=
                                        tn_excess(budget->limit, known->value) + rounding))
            known->count--;
        else
            outcome->findings.items[kept++] = *at;
    }
    outcome->accepted = outcome->findings.count - kept;
    outcome->findings.count = kept;
    if (kept + outcome->unlisted == 0)
        outcome->status = TN_PASS;
}

/* Minor findings go last. The rest go by what they change on the screen or, if that is not
 * measured, by how far they are outside the limit. */
static void put_worst_first(tn_arena *arena, tn_outcome *outcome) {
    uint32_t count = outcome->findings.count, placed = 0;
    const tn_finding *found = tn_copy(arena, outcome->findings.items, count);
    double *keys = tn_new(arena, double, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = isnan(found[i].screen_share) ? -tn_excess(outcome->budget->limit, found[i].value)
                                               : -found[i].screen_share;
    const uint32_t *order = tn_order_by(arena, keys, count);
    for (int minor = 0; minor < 2; minor++)
        for (uint32_t i = 0; i < count; i++)
            if (found[order[i]].minor == minor)
                outcome->findings.items[placed++] = found[order[i]];
}

/* For a budget that only warns. Its findings are in order. */
static tn_status lenient_status(const tn_outcome *outcome) {
    bool all_minor = outcome->findings.count && outcome->findings.items[0].minor;
    return all_minor && outcome->budget->lenient ? TN_PASS : TN_WARN;
}

static bool needs_swatches(tn_budgets budgets) {
    for (uint32_t i = 0; i < budgets.count; i++)
        if (tn_budget_measure(&budgets.items[i])->group == TN_GROUP_MATERIAL)
            return true;
    return false;
}

void tn_audit(tn_arena *arena, const tn_subject *subject, tn_budgets budgets, bool strict,
              tn_verdict *verdict) {
    const tn_anatomy *anatomy = tn_anatomy_of(arena, subject->asset, 0);
    double diagonal = tn_box_diagonal(anatomy->bounds);
    bool relative = subject->as_found && diagonal > 0 && isfinite(diagonal);
    const tn_survey *survey =
        tn_survey_of(arena, anatomy, relative ? diagonal / TN_USUAL_DIAGONAL_M : 1,
                     contact_tolerance(budgets, relative ? TN_RESTING_SHARE * diagonal : 0));
    auditing job = {{.subject = subject, .survey = survey, .anatomy = anatomy, .budgets = budgets},
                    longest_first(arena, budgets),
                    tn_new(arena, tn_outcome, budgets.count)};
    if (needs_swatches(budgets))
        job.tally.swatches = tn_swatches_of(arena, subject->asset);
    tn_parallel_stage(arena, "audit", budgets.count, measure_one, &job);
    for (tn_outcome *outcome = job.outcomes; outcome < job.outcomes + budgets.count; outcome++) {
        put_worst_first(arena, outcome);
        accept_known(arena, outcome);
        if (outcome->status == TN_FAIL && outcome->budget->warns && !strict)
            outcome->status = lenient_status(outcome);
        tn_push(arena, &verdict->outcomes, *outcome);
    }
    verdict->census = take_census(arena, survey);
    verdict->census.draw_calls = tn_draw_calls(arena, subject);
    verdict->census.texture_bytes = tn_texture_memory(arena, subject);
    verdict->census.file_bytes =
        subject->exports.count ? subject->exports.items[0].bytes : subject->file_bytes;
    if (subject->lightmap)
        count_islands(arena, subject->asset, &verdict->census.lightmap_islands);
    verdict->exit = tn_first_failure(verdict) ? tn_first_failure(verdict)->budget->exit : 0;

    tn_transform to_asset = tn_axes_to_asset(subject->asset->file_axes),
                 to_file = tn_inverse(&to_asset);
    tn_transform shift = tn_translation(subject->asset->origin);
    verdict->to_source = tn_compose(&to_file, &shift);
}
