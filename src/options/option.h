/* Settings that people give as text. One table serves the command line, its help and recipes. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* Stores `text` in the struct at `options`. The error says what was expected; the caller adds
 * the option's name. `text` is "true" for a flag, and lives as long as the arena. */
typedef bool tn_option_fn(tn_arena *arena, void *options, const char *text, tn_error *error);

typedef struct tn_option {
    const char *name;  /* "texture-size"; NULL ends a table */
    const char *value; /* for the help: "PX", or "keep|merge". NULL for a flag */
    const char *help;
    tn_option_fn *set;
} tn_option;

/* Names that people type match in any case, and with '_' and '-' alike. */
bool tn_same_name(const char *name, const char *typed);

/* NULL if the table has no such option. */
const tn_option *tn_option_find(const tn_option *table, const char *name);

/* Calls the option's function, and names the option in its error. */
bool tn_option_set(tn_arena *arena, const tn_option *option, void *options, const char *text,
                   tn_error *error);

/* Which of the choices, given as "keep|merge", the text is, in any case. */
bool tn_parse_choice(tn_arena *arena, const char *text, const char *choices, uint32_t *index,
                     tn_error *error);

/* The limits are included, and may be infinite. */
bool tn_parse_real(const char *text, double low, double high, double *value, tn_error *error);
bool tn_parse_count(const char *text, uint32_t low, uint32_t high, uint32_t *value,
                    tn_error *error);

/* true, yes, on or 1, and their opposites. */
bool tn_parse_switch(const char *text, bool *value, tn_error *error);

/* Exactly `count` numbers with commas between them. */
bool tn_parse_reals(tn_arena *arena, const char *text, uint32_t count, double *values,
                    tn_error *error);

/* A name and its value, as typed. */
typedef struct tn_setting {
    const char *name, *value;
} tn_setting;

typedef TN_LIST(tn_setting) tn_settings;
