/* From the words of a command line to an invocation. */
#include "base/file.h"
#include "base/text.h"
#include "cli/commands.h"
#include "recipe/recipe.h"

#include <string.h>

typedef struct parser {
    tn_invocation *call;
    const tn_command *command;
    tn_strings words;
    uint32_t next;
} parser;

static const tn_option *find_flag(const tn_command *command, const char *name,
                                  const tn_option **table) {
    for (uint32_t i = 0; (*table = tn_flag_group_at(command, i).table); i++)
        if (tn_option_find(*table, name))
            return tn_option_find(*table, name);
    return NULL;
}

/* The shipped recipe on the command line, whose falsifiers are flags too; NULL if there is none. */
static const tn_recipe *shipped_recipe(const parser *state) {
    tn_arena *arena = state->call->arena;
    tn_error ignored;
    for (uint32_t i = 0; i < state->words.count; i++)
        if (tn_strings_find(tn_shipped_recipes(arena), state->words.items[i]) != TN_NONE)
            return tn_recipe_load(arena, state->words.items[i], &ignored);
    return NULL;
}

static bool take_unlisted_flag(const parser *state, const char *word, const char *name,
                               tn_error *error) {
    tn_arena *arena = state->call->arena;
    const tn_option *table, *falsify = find_flag(state->command, "falsify", &table);
    const tn_recipe *recipe = shipped_recipe(state);
    tn_strings known = {0};
    tn_flags flags = tn_flags_of(arena, state->command);
    for (uint32_t i = 0; i < flags.count; i++)
        tn_push(arena, &known, tn_format(arena, "--%s", flags.items[i]->name));
    for (uint32_t i = 0; recipe && falsify && i < recipe->falsifiers.count; i++) {
        tn_push(arena, &known, tn_format(arena, "--%s", recipe->falsifiers.items[i].name));
        if (tn_equal(word, *tn_last(&known)))
            return falsify->set(arena, &state->call->request, name, error);
    }
    for (uint32_t i = 0; recipe && i < recipe->parameters.count; i++)
        if (tn_same_name(recipe->parameters.items[i].name, name))
            return tn_fail(error, TN_ERROR_USAGE,
                           "unknown flag '--%s'; did you mean '--set %s=VALUE'?", name,
                           recipe->parameters.items[i].name);
    const char *hint = strlen(name) < 3
                           ? "" /* anything short is near it */
                           : tn_suggestion(arena, tn_format(arena, "--%s", name), known);
    return tn_fail(error, TN_ERROR_USAGE, "unknown flag '%s'%s", word,
                   *hint ? hint
                         : tn_format(arena, "; see `tenon %s --help`", state->command->name));
}

static bool take_flag(parser *state, const char *word, tn_error *error) {
    tn_arena *arena = state->call->arena;
    const char *start = word + strspn(word, "-"), *equals = strchr(start, '='),
               *value = equals ? equals + 1 : NULL;
    const char *name =
        tn_equal(word, "-o") ? "output" : tn_substring(arena, start, strcspn(start, "="));
    const tn_option *table = NULL;
    const tn_option *flag =
        start == word + 2 || tn_equal(word, "-o") ? find_flag(state->command, name, &table) : NULL;
    if (!flag)
        return take_unlisted_flag(state, word, name, error);
    if (flag->value && !value) {
        if (state->next == state->words.count ||
            strncmp(state->words.items[state->next], "--", 2) == 0)
            return tn_fail(error, TN_ERROR_USAGE, "%s needs a value: %s", word, flag->value);
        value = state->words.items[state->next++];
    }
    value = value ? value : "true";
    if (table == tn_common_flags)
        return tn_option_set(arena, flag, state->call, value, error);
    if (table == state->command->own_flags)
        return tn_option_set(arena, flag, state->call->own, value, error);
    return tn_request_set(arena, &state->call->request, table, flag, value, error);
}

static bool check_count(const parser *state, tn_error *error) {
    const tn_command *command = state->command;
    tn_strings arguments = state->call->arguments;
    const char *usage = tn_synopsis(state->call->arena, command);
    if (arguments.count < command->least_arguments)
        return tn_fail(error, TN_ERROR_USAGE, "usage: tenon %s", usage);
    if (arguments.count <= command->most_arguments)
        return true;
    const tn_option *table;
    const char *extra = arguments.items[command->most_arguments], *hint = "";
    if (strchr(extra, '=') && find_flag(command, "set", &table))
        hint = " (a parameter needs --set before it)";
    else if (strchr(extra, '.') && find_flag(command, "output", &table))
        hint = " (an output needs -o before it)";
    return tn_fail(error, TN_ERROR_USAGE, "unexpected '%s'%s; usage: tenon %s", extra, hint, usage);
}

static bool check_sources(const parser *state, tn_error *error) {
    tn_arena *arena = state->call->arena;
    tn_strings sources = state->call->arguments;
    for (uint32_t i = 0; i < sources.count && state->command->models_only; i++)
        if (tn_is_recipe(arena, sources.items[i]) && !tn_is_folder(sources.items[i]))
            return tn_fail(
                error, TN_ERROR_USAGE, "%s is a recipe, and %s takes a model; use `tenon build %s`",
                sources.items[i], state->command->name, tn_shell_word(arena, sources.items[i]));
    return true;
}

bool tn_parse_arguments(tn_invocation *call, const tn_command *command, tn_strings words,
                        tn_error *error) {
    parser state = {call, command, words, 0};
    call->own = tn_allocate(call->arena, 1, command->own_size);
    for (bool flags_ended = false; state.next < words.count;) {
        const char *word = words.items[state.next++];
        if (flags_ended || word[0] != '-' || !word[1])
            tn_push(call->arena, &call->arguments, word);
        else if (tn_equal(word, "--"))
            flags_ended = true;
        else if (!take_flag(&state, word, error))
            return false;
    }
    call->request.source = call->arguments.count ? call->arguments.items[0] : NULL;
    return check_count(&state, error) && check_sources(&state, error);
}
