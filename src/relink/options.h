/* What the user says about a folder of images. */
#pragma once

#include "options/option.h"
#include "relink/rules.h"

typedef struct tn_relink_flags {
    const char *textures, *preset, *rules;
    bool has_cleanup, cleanup[TN_CLEANUP_STEPS];
} tn_relink_flags;

/* --textures, --preset, --rules and --cleanup, which set a tn_relink_flags. */
extern const tn_option tn_relink_option_table[];
