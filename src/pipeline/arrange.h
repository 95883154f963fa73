/* Lays out several models as one scene, to be drawn. */
#pragma once

#include "asset/asset.h"
#include "render/options.h"

typedef enum tn_arrangement_kind {
    TN_ARRANGE_ROW,     /* along x, with a gap to suit their sizes */
    TN_ARRANGE_GAP,     /* likewise, with `spacing_m` between their boxes */
    TN_ARRANGE_PITCH,   /* along x, with `spacing_m` between their origins */
    TN_ARRANGE_PLACES,  /* each at its own of `places` */
    TN_ARRANGE_IN_PLACE /* where their own coordinates put them */
} tn_arrangement_kind;

/* Zero is the default. */
typedef struct tn_arrangement {
    tn_arrangement_kind kind;
    double spacing_m;
    TN_LIST(tn_transform) places; /* of the point at ground level under each model's origin */
} tn_arrangement;

extern const tn_option tn_arrangement_flags[];

/* Whether it suits this many models. */
bool tn_check_arrangement(const tn_arrangement *arrangement, uint32_t count, tn_error *error);

/* The scene shares the models' meshes and textures. Unless they stay in place, each stands on
 * z = 0, by its ground level or, if `still` asks, its lowest point. A floor that `still` leaves
 * open is settled. */
const tn_asset *tn_arrange(tn_arena *arena, const tn_asset *const *models, uint32_t count,
                           const tn_arrangement *arrangement, tn_still_options *still);
