/* The faults and the components of an anatomy, which the census and several measures share. */
#pragma once

#include "base/groups.h"
#include "budget/verdict.h"
#include "geometry/coplanar.h"

/* Shells joined by contact. Each loose vertex and each run of lines is a component too. */
typedef struct tn_components {
    double tolerance;
    uint64_t count;
    const uint32_t *labels; /* for each shell */
    tn_groups shells;       /* the components that are made of shells */
    uint32_t largest;       /* of those, by surface area */
} tn_components;

tn_components tn_find_components(tn_arena *arena, const tn_anatomy *anatomy, double tolerance);

/* With TN_COPLANAR_M, the limits below which geometry is faulty, in metres. */
#define TN_DOUBLES_M 1e-5
#define TN_ZERO_AREA_M2 1e-10

/* Where limits follow the model's size, they are those above for a model this large. */
#define TN_USUAL_DIAGONAL_M 5.0

/* And shells rest on each other if they are within this share of the diagonal. */
#define TN_RESTING_SHARE 1e-4

typedef struct tn_survey {
    const tn_anatomy *anatomy;
    double scale; /* multiplies those limits; 1 unless they follow the model's size */
    tn_sites faults[TN_FAULT_COUNT];
    tn_components components;
} tn_survey;

const tn_survey *tn_survey_of(tn_arena *arena, const tn_anatomy *anatomy, double scale,
                              double contact_m);
