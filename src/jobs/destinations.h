/* The user's outputs, sorted by what their extensions ask for. */
#pragma once

#include "options/request.h"
#include "report/document.h"

typedef struct tn_destinations {
    tn_strings assets, stills;
    tn_documents documents;
    bool share_textures; /* with other assets in the same folder */
    unsigned side_tags;  /* from tn_claim_side_files */
} tn_destinations;

/* Checks that the assets and documents could be written, so that a long run fails at its start. */
bool tn_sort_outputs(tn_arena *arena, const tn_request *request, tn_destinations *to,
                     tn_error *error);
