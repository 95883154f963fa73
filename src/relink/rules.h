/* Naming rules for texture files: a preset, and a user's file that extends it. */
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "base/map.h"
#include "image/green.h"
#include "relink/roles.h"

#define TN_PRESET_NAMES "common|unity-rip|tarkov"

enum {
    TN_RULES_FORMAT = 1,
    TN_MAX_MEANINGS = 4
};

typedef struct tn_ending {
    const char *text;                        /* folded, with nothing between its words */
    tn_image_role meanings[TN_MAX_MEANINGS]; /* the likeliest first */
    uint32_t meaning_count;
    uint32_t layer;            /* which file gave the meanings: a later one replaces them */
    bool weak;                 /* it may as well be part of an asset's name */
    bool has_channels;         /* else they follow from the role */
    tn_image_role channels[4]; /* red, green, blue and alpha */
} tn_ending;

/* The first four are the kinds. */
typedef enum tn_keyword_list {
    TN_KEYWORDS_ATLAS = TN_KIND_UNDECIDED,
    TN_KEYWORDS_OPAQUE_ATLAS,
    TN_KEYWORDS_VARIANT,
    TN_KEYWORDS_SHARED,
    TN_KEYWORDS_PLAIN_WORD,
    TN_KEYWORDS_HELPER,
    TN_KEYWORD_LISTS
} tn_keyword_list;

typedef struct tn_keyword {
    const char *written, *pattern;
    enum {
        TN_MATCH_WORDS,
        TN_MATCH_FILE,
        TN_MATCH_GLOB
    } match;
} tn_keyword;

#define TN_CLEANUP_NAMES "scale|empty-nodes|lods|helpers|merge"

typedef enum tn_cleanup_step {
    TN_CLEAN_SCALE,
    TN_CLEAN_EMPTY_NODES,
    TN_CLEAN_LODS,
    TN_CLEAN_HELPERS,
    TN_CLEAN_MERGE,
    TN_CLEANUP_STEPS
} tn_cleanup_step;

/* The user's last word on one material. */
typedef struct tn_override {
    const char *material, *place;
    tn_material_kind kind;
    const char *maps[TN_ROLE_COUNT]; /* NULL to search; "" to have none */
} tn_override;

typedef struct tn_rules {
    TN_LIST(tn_ending) endings;
    tn_map ending_index;
    TN_LIST(tn_keyword) keywords[TN_KEYWORD_LISTS];
    TN_LIST(tn_override) overrides;
    tn_image_role color_alpha; /* what the alpha of a solid material's colour map holds */
    tn_green green;            /* of a normal map whose name does not say */
    bool material_files;       /* whether an engine's are read */
    bool cleanup[TN_CLEANUP_STEPS];
    double scale;
    uint32_t layers;
} tn_rules;

/* Either may be NULL. `preset` stands in for the one that the file names. */
const tn_rules *tn_rules_load(tn_arena *arena, const char *preset, const char *path,
                              tn_error *error);

/* NULL if the folded text is no ending. */
const tn_ending *tn_ending_find(const tn_rules *rules, const char *text);

/* A name, ready to be searched for keywords. */
typedef struct tn_label {
    const char *folded, *phrase; /* without an image's extension */
} tn_label;

tn_label tn_label_of(tn_arena *arena, const char *name);

/* The first keyword of a list that the name has, as written; or NULL. */
const char *tn_keyword_in(const tn_rules *rules, uint32_t list, tn_label label);

/* Whether one folded word is a keyword of the list. */
bool tn_word_is_keyword(const tn_rules *rules, uint32_t list, const char *word);
