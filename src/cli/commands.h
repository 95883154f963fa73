/* Every command, in the order of the help. */
#pragma once

#include "cli/cli.h"

#ifdef TN_STUDIO
#define TN_STUDIO_COMMAND(X) X(studio)
#else
#define TN_STUDIO_COMMAND(X)
#endif

// clang-format off
#define TN_COMMANDS(X)                                                           \
    TN_STUDIO_COMMAND(X)                                                         \
    X(build) X(check) X(prove) X(convert) X(render) X(materials) X(pov_rebuild)  \
    X(batch) X(list) X(info) X(new)
// clang-format on

#define TN_DECLARE_COMMAND(name) extern const tn_command tn_##name##_command;
TN_COMMANDS(TN_DECLARE_COMMAND)

/* Ends with NULL. */
extern const tn_command *const tn_commands[];

/* Its name and usage: "info RECIPE". */
const char *tn_synopsis(tn_arena *arena, const tn_command *command);

/* The command's own groups, then the general one, then one whose table is NULL. */
tn_flag_group tn_flag_group_at(const tn_command *command, uint32_t index);

typedef TN_LIST(const tn_option *) tn_flags;

/* Those of all its groups. */
tn_flags tn_flags_of(tn_arena *arena, const tn_command *command);
