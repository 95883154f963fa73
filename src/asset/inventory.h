/* What a model file holds besides its surfaces, as items that two files can be compared by. */
#pragma once

#include "base/list.h"

/* What a flag may give up. */
typedef enum tn_waiver {
    TN_WAIVE_NAMES = 1,   /* of nodes */
    TN_WAIVE_MAPS = 2,    /* the five core maps, and what is baked into them */
    TN_WAIVE_LENGTHS = 4, /* of materials */
    TN_WAIVE_VALUES = 8,  /* of the vertices' attributes */
    TN_WAIVE_IMAGES = 16, /* their bytes, and those that are offered in other formats */
    TN_WAIVE_MATERIAL_NAMES = 32
} tn_waiver;

typedef struct tn_holding {
    uint64_t key;       /* equal in two files if the item is */
    const char *what;   /* such as "the extension KHR_materials_sheen" */
    const char *owner;  /* the name of what has it; may be "" */
    unsigned waived_by; /* of tn_waiver */
    bool counted;       /* each one needs its own match; otherwise one serves for all */
} tn_holding;

typedef TN_LIST(tn_holding) tn_inventory;
