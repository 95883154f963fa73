/* Sorts a folder's images into sets, each of one stem in one subfolder, and gives each a role. */
#pragma once

#include "base/groups.h"
#include "relink/folder.h"

typedef struct tn_set {
    uint32_t first;    /* one of its files, for the stem and the place */
    uint32_t roles;    /* a bit for each role that it has */
    uint32_t claims;   /* how many other sets' colour maps are one step from its stem */
    uint32_t namesake; /* the next of the folder's own sets that has this stem; or TN_NONE */
    uint32_t next;     /* the next set of this stem that has no colour map; or TN_NONE */
} tn_set;

typedef struct tn_set_index {
    const tn_folder *folder;
    const tn_rules *rules;
    uint32_t counted_sides; /* see reading.h */
    TN_LIST(tn_set) all;
    tn_groups files;
    tn_map by_place; /* from a place and a stem's key */
    tn_map by_stem;  /* from a stem's key, to the first of the folder's own sets */
    tn_map spare;    /* from a stem's key, to the sets without a colour map */
    tn_map longer;   /* from such a set's stem less one word, to that set or to TN_SEVERAL */
    tn_map shared;   /* the same, where that word is "shared" or the like */
    tn_map colors;   /* from a place, to how many colour maps it has */
} tn_set_index;

#define TN_SEVERAL (TN_NONE - 1)

/* Reads the names of the folder's own files, once for all the models that it serves. */
void tn_read_names(tn_arena *arena, tn_folder *folder, const tn_rules *rules);

/* Its own files, whose names it reads if need be, and those that a model has added. */
const tn_set_index *tn_sort_into_sets(tn_arena *arena, tn_folder *folder, const tn_rules *rules);

/* The set of that stem in that place, or TN_NONE. */
uint32_t tn_set_at(const tn_set_index *sets, uint64_t place, uint64_t key);

/* The same; or failing that, the only spare set of that stem in any place. */
uint32_t tn_set_near(const tn_set_index *sets, uint64_t place, uint64_t key);

static inline bool tn_set_has(const tn_set *set, tn_image_role role) {
    return set->roles >> role & 1;
}
