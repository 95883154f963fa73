/* What every measure is given, and how it reports. */
#pragma once

#include "audit/audit.h"
#include "audit/survey.h"

typedef struct tn_tally {
    tn_arena *scratch, *results;
    const tn_subject *subject;
    const tn_survey *survey;
    const tn_anatomy *anatomy;          /* the survey's */
    const struct tn_swatches *swatches; /* NULL unless several measures need them */
    const tn_check *check;
    tn_indices of, hosts; /* the shells that the check picks; never empty if it names them */
    tn_outcome *outcome;
    tn_budgets budgets; /* all of the run's */
    double last_value;
    uint32_t worst; /* the finding that is furthest outside the limit */
} tn_tally;

typedef void tn_measure_fn(tn_tally *tally);

#define TN_DECLARE_MEASURE(name, group, unit, keys) tn_measure_fn tn_measure_##name;
TN_MEASURES(TN_DECLARE_MEASURE)

/* Records a value, and returns whether it is outside the limit. If it is, say where with tn_find.
 * A measure that records nothing and finds nothing is skipped. */
bool tn_breaks(tn_tally *tally, double value);

typedef struct tn_place {
    const char *part;
    bool located;
    tn_dvec3 position;
    const tn_shell *shell; /* to mark in red; may be NULL */
} tn_place;

#define TN_NOWHERE ((tn_place){0})

tn_place tn_place_on(const tn_anatomy *anatomy, uint32_t shell, tn_dvec3 position);
tn_place tn_place_of(const tn_anatomy *anatomy, uint32_t shell);

/* Adds a finding, which fails the budget whatever the values were. It carries the last value that
 * was recorded. Returns NULL once the list is full. */
tn_finding *tn_find(tn_tally *tally, tn_place place, const char *format, ...) TN_PRINTF(3);

/* Marks a triangle in red, if the finding is among those that are pictured. */
void tn_mark(tn_tally *tally, tn_finding *finding, tn_triangle triangle);

/* One finding for each part that has any of the sites: "3 open edges". */
void tn_find_sites(tn_tally *tally, const tn_sites *sites, const char *one, const char *several);

/* If the search for coplanar pairs was partial, says so and fails: no limit is then proved. */
void tn_find_unfinished_search(tn_tally *tally, const tn_sites *pairs);

/* A fault that changes less of the screen than this is minor: about 200 pixels at 1080p. */
#define TN_NOTICED_SHARE 1e-4

/* Says how much of the screen a finding changes, and so whether it is minor. It may be NULL. */
void tn_set_screen_share(tn_finding *finding, double share);

typedef struct tn_seen_sites {
    tn_sites sites;
    TN_LIST(double) shares; /* of the screen, for each that is listed */
} tn_seen_sites;

void tn_add_seen_site(tn_arena *arena, tn_seen_sites *seen, tn_site site, double share);

/* As tn_find_sites, but each finding is placed at its part's worst site, and has that share. Only
 * sites that are nearly as bad are marked. */
void tn_find_seen_sites(tn_tally *tally, const tn_seen_sites *seen, const char *one,
                        const char *several);

/* The same for sites that change no pixel. */
void tn_find_minor_sites(tn_tally *tally, const tn_sites *sites, const char *one,
                         const char *several);

/* Runs all of a budget's checks. `tally` has everything but the check and its shells. */
void tn_measure_budget(tn_tally tally, const tn_budget *budget);

/* How many LODs are meant to have the prop's shape: all, but for cards that were asked for. */
uint32_t tn_solid_lod_count(const tn_subject *subject);
