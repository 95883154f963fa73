#include "jobs/prove.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "report/report.h"

typedef struct prove_options {
    uint32_t sweep_count;
    bool strict;
} prove_options;

static bool set_sweep(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_count(text, 0, 100000, &((prove_options *)data)->sweep_count, error);
}

static bool set_strict(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &((prove_options *)data)->strict, error);
}

static const tn_option prove_flags[] = {
    {"sweep", "N", "also build N seeded sets of parameters", set_sweep},
    {"strict", NULL, "fail on warnings too", set_strict},
    {0}};

static void append_settings(tn_buffer *line, const char *flag, tn_settings settings) {
    for (const tn_setting *at = settings.items; at < settings.items + settings.count; at++)
        tn_appendf(
            line, " %s %s", flag,
            tn_shell_word(line->arena, tn_format(line->arena, "%s=%s", at->name, at->value)));
}

/* The command that repeats a trial. */
static const char *command_for(const tn_invocation *call, const tn_trial *trial) {
    tn_arena *arena = call->arena;
    tn_buffer line = {.arena = arena};
    tn_appendf(&line, "tenon build %s", tn_shell_word(arena, call->request.source));
    append_settings(&line, "--set", trial->parameters);
    append_settings(&line, "--input", call->request.inputs);
    if (call->request.strict)
        tn_append_text(&line, " --strict");
    for (uint32_t i = 0; i < call->request.options.count; i++) {
        tn_setting option = call->request.options.items[i];
        tn_appendf(&line, " --%s=%s", option.name, tn_shell_word(arena, option.value));
    }
    if (trial->draws_still)
        tn_append_text(&line, " -o still.png");
    if (trial->falsifier)
        tn_appendf(&line, " --falsify %s", trial->falsifier->name);
    return tn_buffer_text(&line);
}

static void append_trial(tn_buffer *out, const tn_invocation *call, const tn_trial *trial) {
    tn_arena *arena = out->arena;
    const char *result = trial->first_failure ? tn_format(arena, "fails first on %s (exit %d)",
                                                          trial->first_failure, trial->exit)
                         : trial->exit        ? "could not run"
                                              : "passes";
    if (trial->falsifier && trial->status != TN_PASS)
        result = tn_format(arena,
                           trial->status == TN_SKIP ? "%s, since %s is not measured"
                                                    : "%s, but should fail first on %s",
                           result, trial->falsifier->trips);
    tn_appendf(out, "  %s  %-18s %s\n", tn_status_labels[trial->status],
               trial->falsifier ? trial->falsifier->name : "(sound)", tn_printable(arena, result));
    if (trial->status == TN_FAIL && trial->detail)
        tn_appendf(out, "          %s\n", tn_printable(arena, trial->detail));
    if (trial->status == TN_FAIL)
        tn_appendf(out, "          %s\n", tn_printable(arena, command_for(call, trial)));
}

static void append_text(tn_buffer *out, const tn_invocation *call, const tn_proof *proof) {
    uint32_t sweep_start = proof->trials.count - proof->sweep_count, swept[4] = {0};
    for (uint32_t i = 0; i < proof->trials.count; i++) {
        const tn_trial *trial = &proof->trials.items[i];
        swept[trial->status] += i >= sweep_start;
        if (trial->status == TN_FAIL || (i < sweep_start && !call->quiet))
            append_trial(out, call, trial);
    }
    if (proof->sweep_count)
        tn_appendf(out, "Sweep: %u passed, %u failed, %u refused by the recipe.\n", swept[TN_PASS],
                   swept[TN_FAIL], swept[TN_SKIP]);
    if (proof->untested.count && !call->quiet)
        tn_appendf(out, "No falsifier trips: %s.\n",
                   tn_printable(out->arena, tn_join(out->arena, proof->untested, ", ")));
    tn_appendf(out, "%s is %s.\n", tn_printable(out->arena, call->request.source),
               proof->exit ? "not proved" : "proved");
}

static void append_json(tn_buffer *out, const tn_invocation *call, const tn_proof *proof) {
    json_t *trials = json_array();
    for (const tn_trial *at = proof->trials.items; at < proof->trials.items + proof->trials.count;
         at++)
        tn_json_push(&trials,
                     json_pack("{ss? ss? ss si ss? so so}", "falsifier",
                               at->falsifier ? at->falsifier->name : NULL, "trips",
                               at->falsifier ? at->falsifier->trips : NULL, "status",
                               tn_status_names[at->status], "exit", at->exit, "first_failure",
                               at->first_failure, "detail", tn_json_text(at->detail), "command",
                               tn_json_text(command_for(call, at))));
    tn_json_append(out,
                   json_pack("{si so si so so}", "format", TN_REPORT_FORMAT, "source",
                             tn_json_text(call->request.source), "exit", proof->exit, "trials",
                             trials, "untested", tn_json_texts(proof->untested)),
                   false);
}

static bool prove(tn_invocation *call, tn_error *error) {
    const prove_options *options = call->own;
    call->request.strict = options->strict;
    tn_proof proof;
    if (!tn_run_prove(call->arena, &call->request, options->sweep_count, &proof, error))
        return false;
    tn_buffer out = {.arena = call->arena};
    (call->json ? append_json : append_text)(&out, call, &proof);
    tn_print(&out);
    call->exit = proof.exit;
    return true;
}

const tn_command tn_prove_command = {
    .name = "prove",
    .usage = "RECIPE",
    .summary = "Show that the sound build passes and each falsifier trips its budget",
    .least_arguments = 1,
    .most_arguments = 1,
    .flags = {{"Recipes", tn_recipe_flags},
              {NULL, prove_flags},
              TN_STAGE_FLAGS,
              {NULL, tn_write_option_table}},
    .own_flags = prove_flags,
    .own_size = sizeof(prove_options),
    .run = prove};
