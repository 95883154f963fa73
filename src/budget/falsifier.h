/* Ways to break an asset on purpose, to show that a budget can fail. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* Those that need no knowledge of the prop, which the pipeline carries out. */
typedef enum tn_sabotage {
    TN_SABOTAGE_NONE, /* the recipe's own flaw, or no falsifier at all */
    TN_SABOTAGE_SKIP_DECIMATE,
    TN_SABOTAGE_STRAY_VERT,
    TN_SABOTAGE_LIFT_Z,
    TN_SABOTAGE_LOW_BAKE,
    TN_SABOTAGE_HULL_COLLIDER,
    TN_SABOTAGE_OPEN_PART,
    TN_SABOTAGE_ONE_MATERIAL,
    TN_SABOTAGE_DROP_LIGHTMAP,
    TN_SABOTAGE_SWAP_UV_ROLES,
    TN_SABOTAGE_CLOBBER_UV0,
    TN_SABOTAGE_SPILL_ISLAND,
    TN_SABOTAGE_OVERLAP_ISLANDS,
    TN_SABOTAGE_NO_MARGIN,
    TN_SABOTAGE_SHRINK_LOD,
    TN_SABOTAGE_BLACKEN_LOD,
    TN_SABOTAGE_SHIFT_COLLIDER,
    TN_SABOTAGE_MISPLACE_SOURCE,
    TN_SABOTAGE_DOUBLE_UP,
    TN_SABOTAGE_OVERSIZE,
    TN_SABOTAGE_SPILL_UVS,
    TN_SABOTAGE_OVERLAP_UVS,
    TN_SABOTAGE_LIFT_LOD,
    TN_SABOTAGE_LOSSY_EXPORT,
    TN_SABOTAGE_SHIFT_EXPORT_UVS,
    TN_SABOTAGE_CRUSH_TEXTURES,
    TN_SABOTAGE_BARE_EXPORT,
    TN_SABOTAGE_DROP_UVS,
    TN_SABOTAGE_STRETCH_UVS,
    TN_SABOTAGE_FLAT_BAKE,
    TN_SABOTAGE_STALL_LODS,
    TN_SABOTAGE_DOUBLE_COLLIDER,
    TN_SABOTAGE_NAN_NORMAL,
    TN_SABOTAGE_INSIDE_OUT,
    TN_SABOTAGE_NO_FACES,
    TN_SABOTAGE_STRAY_FIN,
    TN_SABOTAGE_EMPTY_FACE,
    TN_SABOTAGE_WRONG_UNITS,
    TN_SABOTAGE_RESERVED_NAME,
    TN_SABOTAGE_FAR_CAMERA,
    TN_SABOTAGE_BLOCK_STILL,
    TN_SABOTAGE_LIFT_COLLIDER,
    TN_SABOTAGE_LOSE_TEXTURES,
    TN_SABOTAGE_FLIP_GREEN,
    TN_SABOTAGE_BLACK_METAL,
    TN_SABOTAGE_COUNT
} tn_sabotage;

typedef struct tn_falsifier {
    const char *name, *help;
    const char *trips; /* the budget that must be the first to fail */
    tn_sabotage sabotage;
} tn_falsifier;

typedef TN_LIST(tn_falsifier) tn_falsifiers;

/* By tn_sabotage; the first has no name. A recipe may say that one trips another budget. */
extern const tn_falsifier tn_general_falsifiers[TN_SABOTAGE_COUNT];

bool tn_find_general_falsifier(tn_arena *arena, const char *name, tn_sabotage *sabotage,
                               tn_error *error);
