#include "base/file.h"
#include "base/guard.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "recipe/recipe.h"

#include <stdio.h>
#include <string.h>

typedef struct program {
    tn_strings words;
    tn_arena *arena;
    tn_invocation call;
    tn_error failure;
} program;

static const tn_command *find_command(tn_arena *arena, const char *name, tn_error *error) {
    tn_strings names = {0};
    for (const tn_command *const *command = tn_commands; *command; command++) {
        if (tn_equal((*command)->name, name))
            return *command;
        tn_push(arena, &names, (*command)->name);
    }
    tn_push(arena, &names, "--help");
    tn_push(arena, &names, "--version");
    const char *hint = tn_suggestion(arena, name, names);
    if (tn_is_recipe(arena, name) || tn_is_file(name))
        hint = tn_format(arena, "; did you mean `tenon build %s`?", tn_shell_word(arena, name));
    else if (strncmp(name, "--", 2) == 0 && tn_option_find(tn_common_flags, name + 2))
        hint = "; flags go after the command";
    tn_error_set(error, TN_ERROR_USAGE, "unknown command '%s'%s", name, hint);
    return NULL;
}

static bool asks_for_help(tn_strings words) {
    uint32_t end = tn_strings_find(words, "--");
    return tn_strings_find(words, "--help") < end || tn_strings_find(words, "-h") < end;
}

static bool dispatch(void *data, tn_error *error) {
    program *self = data;
    tn_buffer out = {.arena = self->arena};
    const char *first = self->words.count ? self->words.items[0] : "help";
    bool help = tn_equal(first, "help") || tn_equal(first, "--help") || tn_equal(first, "-h");
    if (tn_equal(first, "--version")) {
        tn_appendf(&out, "tenon %s\n", tn_version());
    } else if (help && self->words.count < 2) {
        tn_append_overview(&out);
        self->call.exit = self->words.count ? 0 : 2;
    } else {
        const tn_command *command = find_command(self->arena, self->words.items[help], error);
        tn_strings rest = {self->words.items + 1, self->words.count - 1, 0};
        if (!command)
            return false;
        if (!help && !asks_for_help(rest)) {
            if (!tn_parse_arguments(&self->call, command, rest, error))
                return false;
            self->call.arena = tn_open_work(self->arena, &self->call, NULL);
            return command->run(&self->call, error);
        }
        tn_append_help(&out, command);
    }
    tn_print(&out);
    return true;
}

static bool sign_off(void *data, tn_error *error) {
    program *self = data;
    if (!self->call.json)
        tn_complain_of_warnings(self->call.arena);
    if (self->failure.kind != TN_ERROR_NONE) {
        self->call.exit = tn_exit_for(&self->failure);
        tn_report_error(&self->call, self->call.request.source, &self->failure);
    }
    return !ferror(stdout) || tn_fail(error, TN_ERROR_IO, "cannot write to standard output");
}

int main(int count, const char **words) {
    tn_keep_freed_memory();
    tn_context *context = tn_context_create((tn_context_options){.threads = 1});
    if (!context)
        return 1;
    program self = {.words = {words + 1, count > 0 ? (uint32_t)count - 1 : 0, 0},
                    .arena = tn_context_arena(context)};
    self.call.arena = self.arena;
    tn_error error;
    if (!tn_guard(dispatch, &self, &error))
        self.failure = error;
    if (!tn_guard(sign_off, &self, &error)) {
        fprintf(stderr, "tenon: error: %s\n", error.message);
        self.call.exit = 1;
    }
    tn_context_destroy(context);
    return self.call.exit;
}
