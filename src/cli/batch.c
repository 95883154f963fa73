#include "jobs/batch.h"

#include "base/file.h"
#include "base/guard.h"
#include "base/output.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/commands.h"
#include "jobs/reservations.h"
#include "jobs/stamp.h"
#include "options/manifest.h"

#define STAMP_FOLDER ".tenon/stamps"

typedef struct batch {
    tn_invocation *call;
    uint32_t shard, shards; /* the first shard is 1; both are 0 for all */
    const char *depfile;
    TN_LIST(tn_batch_item) items;
    tn_reservations reserved;
    tn_batch_summary summary;
} batch;

static bool set_shard(tn_arena *arena, void *data, const char *text, tn_error *error) {
    batch *self = data;
    tn_strings parts = tn_split(arena, text, '/');
    if (parts.count != 2)
        return tn_fail(error, TN_ERROR_USAGE, "'%s' is not K/N, such as 1/4", text);
    return tn_parse_count(parts.items[1], 1, TN_MAX_VARIANTS, &self->shards, error) &&
           tn_parse_count(parts.items[0], 1, self->shards, &self->shard, error);
}

static bool set_depfile(tn_arena *arena, void *data, const char *text, tn_error *error) {
    ((batch *)data)->depfile = text;
    return tn_output_check(arena, text, error);
}

static const tn_option batch_flags[] = {
    {"shard", "K/N", "build only the Kth of N shares, counted from 1", set_shard},
    {"depfile", "FILE", "list what the first output depends on, for Make or Ninja", set_depfile},
    {0}};

static bool check_outputs(const batch *self, tn_error *error) {
    tn_strings paths = self->call->request.outputs;
    for (uint32_t i = 0; i < paths.count; i++) {
        if (!tn_path_has_extension(paths.items[i], "json") &&
            !tn_path_has_extension(paths.items[i], "html"))
            return tn_fail(error, TN_ERROR_USAGE,
                           "%s: a batch writes a .json summary or an .html gallery; the manifest "
                           "names the assets",
                           paths.items[i]);
        if (!tn_output_check(self->call->arena, paths.items[i], error))
            return false;
    }
    return !self->depfile || paths.count ||
           tn_fail(error, TN_ERROR_USAGE, "--depfile needs a target: add -o summary.json");
}

/* A key to the settings of all the kit's props, since a change to one moves the others' UVs. */
static const char *kit_key(tn_arena *arena, tn_variants variants) {
    tn_strings words = {0};
    for (const tn_variant *at = variants.items; at < variants.items + variants.count; at++)
        for (uint32_t i = 0; at->kit && i <= at->words.count; i++)
            tn_push(arena, &words, i ? at->words.items[i - 1] : at->kit);
    return tn_stamp_path(arena, STAMP_FOLDER, words);
}

/* Every shard parses every variant, so that all refuse a wrong manifest alike. The kit is dealt to
 * the shards as one variant. */
static bool plan(batch *self, tn_variants variants, tn_error *error) {
    tn_arena *arena = self->call->arena;
    self->reserved =
        tn_reserve_outputs(arena, tn_path_folder(arena, self->summary.manifest), variants);
    const char *key = kit_key(arena, variants);
    uint32_t dealt = 0, kit_turn = 0, kit_props = 0;
    for (uint32_t i = 0; i < variants.count; i++) {
        const tn_variant *variant = &variants.items[i];
        tn_invocation build = {.arena = arena,
                               .request.kit = variant->kit,
                               .request.side_tags = self->reserved.side_tags[i]};
        if (!tn_parse_arguments(&build, &tn_build_command, variant->words, error)) {
            error->kind = TN_ERROR_INPUT;
            tn_error_locate(error, "%s", variant->place);
            return false;
        }
        tn_strings words = variant->words;
        if (variant->kit) {
            kit_turn = kit_props ? kit_turn : dealt++;
            words = (tn_strings){0};
            tn_push(arena, &words, tn_format(arena, "%s %u", key, kit_props++));
        }
        if (build.request.side_tags)
            tn_push(arena, &words, tn_format(arena, "tags %u", build.request.side_tags));
        uint32_t turn = variant->kit ? kit_turn : dealt++;
        if (self->shards && turn % self->shards != self->shard - 1)
            continue;
        tn_push(arena, &self->items,
                (tn_batch_item){build.request, tn_stamp_path(arena, STAMP_FOLDER, words),
                                self->reserved.owners[i]});
        tn_push(arena, &self->summary.rows, (tn_batch_row){.label = variant->label});
    }
    return true;
}

static bool build_all(void *data, tn_error *error) {
    (void)error;
    batch *self = data;
    tn_run_batch(self->call->arena, self->items.items, &self->summary,
                 tn_path_name(self->summary.manifest), &self->reserved.outputs);
    return true;
}

static bool enter(const char *folder, tn_error *error) {
    return (folder && tn_change_folder(folder)) ||
           tn_fail(error, TN_ERROR_IO, "cannot work in the folder %s", folder ? folder : ".");
}

/* A build may have drafts on the disk at any moment, so Ctrl-C must cancel and not kill. */
static bool build_in(batch *self, const char *folder, tn_error *error) {
    tn_context *context = tn_context_of(self->call->arena);
    const char *home = tn_real_path(self->call->arena, ".");
    if (!enter(home, error) || !enter(folder, error))
        return false;
    tn_progress(context, TN_WRITE_STAGE, 0);
    bool ran = tn_guard(build_all, self, error);
    tn_progress(context, TN_WRITE_STAGE, 1);
    return ran && enter(home, error);
}

/* Nor may the summaries replace a file that a build read or wrote. */
static void protect_files(const batch *self, const char *folder) {
    tn_arena *arena = self->call->arena;
    for (uint32_t i = 0; i < self->summary.rows.count; i++) {
        const tn_batch_row *row = &self->summary.rows.items[i];
        const tn_strings lists[] = {row->read, row->written};
        for (size_t l = 0; l < TN_COUNT(lists); l++)
            for (uint32_t f = 0; f < lists[l].count; f++)
                tn_context_add_input(tn_context_of(arena),
                                     tn_path_join(arena, folder, lists[l].items[f]));
    }
}

static bool write_summaries(const batch *self, const char *folder, tn_error *error) {
    tn_arena *arena = self->call->arena;
    tn_strings paths = self->call->request.outputs;
    tn_outputs files = {0};
    for (uint32_t i = 0; i < paths.count + (self->depfile != NULL); i++) {
        const char *path = i < paths.count ? paths.items[i] : self->depfile;
        const char *from = tn_real_path(arena, tn_path_folder(arena, path));
        const char *to = tn_real_path(arena, folder);
        tn_buffer out = {.arena = arena};
        if (i == paths.count)
            tn_batch_depfile(&out, &self->summary, paths.items[0]);
        else if (tn_path_has_extension(path, "json"))
            tn_batch_json(&out, &self->summary);
        else
            tn_batch_gallery(&out, &self->summary,
                             from && to ? tn_path_between(arena, from, to) : folder);
        tn_push(arena, &files, (tn_output){path, tn_buffer_bytes(&out), false});
    }
    protect_files(self, folder);
    return tn_outputs_write(arena, files, error);
}

static bool run(tn_invocation *call, tn_error *error) {
    batch self = *(const batch *)call->own;
    self.call = call;
    self.summary.manifest = call->request.source;
    const char *folder = tn_path_folder(call->arena, call->request.source);
    tn_variants variants = {0};
    if (!check_outputs(&self, error) ||
        !tn_manifest_read(call->arena, call->request.source, &variants, error) ||
        !plan(&self, variants, error) || !build_in(&self, folder, error) ||
        !write_summaries(&self, folder, error))
        return false;
    tn_buffer out = {.arena = call->arena};
    (call->json ? tn_batch_json : tn_batch_text)(&out, &self.summary);
    tn_print(&out);
    call->exit = tn_batch_exit(&self.summary);
    return true;
}

const tn_command tn_batch_command = {.name = "batch",
                                     .usage = "MANIFEST [-o FILE]...",
                                     .summary =
                                         "Build every variant in a manifest that is not up to date",
                                     .least_arguments = 1,
                                     .most_arguments = 1,
                                     .flags = {{"Outputs", tn_output_flags}, {NULL, batch_flags}},
                                     .own_flags = batch_flags,
                                     .own_size = sizeof(batch),
                                     .run = run};
