#include "base/embedded.h"
#include "base/file.h"
#include "base/json.h"
#include "base/output.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "recipe/copy.h"
#include "report/report.h"

#include <string.h>

#define MODULES "recipes/"

static const char editor_settings[] = "{\n"
                                      "  \"runtime.version\": \"Lua 5.4\",\n"
                                      "  \"workspace.library\": [\".tenon/lua\"]\n"
                                      "}\n";

/* The definitions and the Lua library, for an editor to read. Builds never use these copies. */
static void add_editor_files(tn_arena *arena, const char *folder, tn_outputs *files) {
    const char *settings = tn_path_join(arena, folder, ".luarc.json");
    if (!tn_real_path(arena, settings))
        tn_push(arena, files,
                (tn_output){
                    settings, {(const uint8_t *)editor_settings, strlen(editor_settings)}, false});
    for (const tn_embedded_file *file = tn_embedded_files; file->path; file++) {
        if (!tn_glob_matches(MODULES "*/*.lua", file->path))
            continue;
        const char *copy = tn_format(arena, ".tenon/lua/%s", file->path + strlen(MODULES));
        tn_push(arena, files, (tn_output){tn_path_join(arena, folder, copy), file->bytes, true});
    }
}

static bool set_from(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena, (void)error;
    *(const char **)data = text;
    return true;
}

static const tn_option new_flags[] = {
    {"from", "RECIPE", "copy this shipped recipe, with its own modules (a plain stool)", set_from},
    {0}};

static void report(const tn_invocation *call, const char *from, const tn_recipe_copy *recipe) {
    tn_arena *arena = call->arena;
    const char *path = recipe->files.items[0].path;
    tn_strings modules = {0};
    for (uint32_t i = 1; i < recipe->files.count; i++)
        tn_push(arena, &modules, recipe->files.items[i].path);
    tn_buffer out = {.arena = arena};
    if (call->json) {
        tn_json_append(&out,
                       json_pack("{sisoso}", "format", TN_REPORT_FORMAT, "recipe",
                                 tn_json_text(path), "modules", tn_json_texts(modules)),
                       false);
        tn_print(&out);
        return;
    }
    tn_appendf(&out, "Wrote %s%s%s.", tn_printable(arena, path), from ? ", a copy of " : "",
               from ? from : "");
    for (uint32_t i = 0; i < modules.count; i++)
        tn_appendf(&out, "\nWrote %s.", tn_printable(arena, modules.items[i]));
    if (recipe->reference)
        tn_appendf(&out,
                   "\nThe budgets in %s measure the original design, so here they only warn; "
                   "`tenon prove` needs --strict to trip them.",
                   tn_printable(arena, recipe->reference));
    const char *still = tn_format(arena, "%s.png", tn_path_stem(arena, path));
    tn_appendf(&out, "%sTo see it:\n  tenon build %s -o %s\n", modules.count ? "\n" : " ",
               tn_printable(arena, tn_shell_word(arena, path)),
               tn_printable(arena, tn_shell_word(arena, still)));
    tn_print(&out);
}

static bool start_recipe(tn_invocation *call, tn_error *error) {
    tn_arena *arena = call->arena;
    const char *name = call->request.source, *from = *(const char **)call->own;
    const char *path = tn_path_has_extension(name, "lua") ? name : tn_format(arena, "%s.lua", name);
    if (tn_equal(tn_path_name(path), ".lua"))
        return tn_fail(error, TN_ERROR_USAGE, "the recipe needs a name");
    tn_recipe_copy recipe = {0};
    if (!from)
        tn_push(arena, &recipe.files,
                (tn_output){path, tn_embedded_find("src/cli/starter.lua")->bytes, false});
    else if (!tn_copy_recipe(arena, from, path, &recipe, error))
        return false;
    tn_outputs files = {0};
    for (uint32_t i = 0; i < recipe.files.count; i++) {
        if (tn_real_path(arena, recipe.files.items[i].path))
            return tn_fail(error, TN_ERROR_IO, "%s: it exists already; choose another name",
                           recipe.files.items[i].path);
        tn_push(arena, &files, recipe.files.items[i]);
    }
    add_editor_files(arena, tn_path_folder(arena, path), &files);
    if (!tn_outputs_write(arena, files, error))
        return false;
    report(call, from, &recipe);
    return true;
}

const tn_command tn_new_command = {.name = "new",
                                   .usage = "NAME",
                                   .summary = "Start a recipe, or copy a shipped one to edit",
                                   .least_arguments = 1,
                                   .most_arguments = 1,
                                   .flags = {{"Recipe", new_flags}},
                                   .own_flags = new_flags,
                                   .own_size = sizeof(const char *),
                                   .run = start_recipe};
