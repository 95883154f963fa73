/* A kit's shared atlas, in place of the steps that would give each prop its own. */
#pragma once

#include "pipeline/make.h"

typedef struct tn_kit_share {
    const tn_plan *plan;
    tn_asset *asset;
} tn_kit_share;

/* The last step that the kit stands in for. Each prop goes on from there by itself. */
#define TN_LAST_KIT_STEP (&tn_transfer_step)

/* A fork of the source whose UV set 0 is charts in metres. A model is reduced and unwrapped. */
tn_asset *tn_chart_for_kit(tn_arena *arena, const tn_plan *plan, const tn_asset *source,
                           tn_stopwatch *watch, tn_error *error);

/* Packs those charts into one atlas at one density, and bakes it, as the first plan says. The
 * assets then point to textures in `arena`. */
bool tn_texture_kit(tn_arena *arena, const tn_kit_share *shares, uint32_t count, tn_error *error);
