/* What a run found, as plain data for the reports. */
#pragma once

#include "base/buffer.h"
#include "base/transform.h"
#include "budget/budget.h"

typedef TN_LIST(tn_dvec3) tn_marks; /* triangles in the asset's frame, three points to each */

typedef struct tn_finding {
    const char *part; /* NULL if it concerns the whole asset */
    const char *message;
    double value; /* the measurement or count behind it */
    bool located;
    tn_dvec3 position;   /* in the asset's frame */
    tn_marks marks;      /* what to show in red; only the first few findings have any */
    tn_bytes picture;    /* a WebP file, for the report page; may be empty */
    uint64_t kind;       /* the same for findings that are worded alike */
    double screen_share; /* of the pixels that it changes for a player; NaN if not measured */
    bool minor;          /* true, but no player would see it and no engine trip on it */
} tn_finding;

typedef struct tn_outcome {
    const tn_budget *budget;
    tn_status status;
    tn_range measured;            /* TN_NO_VALUES if nothing was */
    TN_LIST(tn_finding) findings; /* worst first; a budget that passes may have minor ones */
    uint64_t unlisted;            /* findings beyond the list's cap */
    uint32_t accepted;            /* known findings, which are not listed and do not count */
} tn_outcome;

// clang-format off
/* X(key in the JSON report, one, several). */
#define TN_FAULTS(X)                                                        \
    X(loose_vertices,     "loose vertex",      "loose vertices")            \
    X(loose_edges,        "loose edge",        "loose edges")               \
    X(open_edges,         "open edge",         "open edges")                \
    X(non_manifold_edges, "non-manifold edge", "non-manifold edges")        \
    X(zero_area_faces,    "face with no area", "faces with no area")        \
    X(doubles,            "doubled vertex",    "doubled vertices")          \
    X(ngons,              "n-gon",             "n-gons")                    \
    X(coplanar_pairs,     "pair of faces on one plane", "pairs of faces on one plane") \
    X(inverted_shells,    "inside-out shell",  "inside-out shells")

#define TN_FAULT_CONSTANT(key, one, several) TN_FAULT_##key,
typedef enum tn_fault { TN_FAULTS(TN_FAULT_CONSTANT) TN_FAULT_COUNT } tn_fault;
// clang-format on

typedef struct tn_tally_line {
    const char *name;
    uint64_t count;
} tn_tally_line;

typedef TN_LIST(tn_tally_line) tn_tally_lines;

/* Of LOD0, counting every placement. */
typedef struct tn_census {
    uint64_t triangles, faces, shells, components;
    tn_box bounds;
    tn_tally_lines parts;
    tn_tally_lines lightmap_islands; /* of each part that has a lightmap set */
    uint64_t faults[TN_FAULT_COUNT];
    uint64_t draw_calls, texture_bytes; /* as it is to ship */
    uint64_t file_bytes;                /* with the files that go with it; 0 if there is none */
} tn_census;

typedef struct tn_timing {
    const char *stage;
    double seconds;
    bool reused; /* its result came from the cache */
} tn_timing;

typedef TN_LIST(tn_timing) tn_timings;

typedef enum tn_picture_kind {
    TN_PICTURE_STILL,
    TN_PICTURE_LAYOUT,
    TN_PICTURE_TEXTURE
} tn_picture_kind;

/* For the report page. */
typedef struct tn_picture {
    tn_picture_kind kind;
    const char *caption;
    tn_bytes file; /* WebP; empty if it could not be made */
} tn_picture;

typedef struct tn_verdict {
    const char *source;
    int exit;
    tn_census census;
    TN_LIST(tn_outcome) outcomes;
    tn_timings timings;
    tn_strings notes, written;
    TN_LIST(tn_picture) pictures;

    tn_transform to_source; /* from the asset's frame to the axes that the user knows */
} tn_verdict;

/* The outcome that sets the exit code; NULL if none failed. */
static inline const tn_outcome *tn_first_failure(const tn_verdict *verdict) {
    for (uint32_t i = 0; i < verdict->outcomes.count; i++)
        if (verdict->outcomes.items[i].status == TN_FAIL)
            return &verdict->outcomes.items[i];
    return NULL;
}
