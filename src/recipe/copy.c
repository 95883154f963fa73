/* The copy is made as text, so that it keeps its comments and layout. That rests on how the shipped
 * recipes are written: `name = "..."` in the declaration, and `require "..."` for each module. */
#include "recipe/copy.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"
#include "recipe/recipe.h"

#include <string.h>

#define REQUIRE "require \""

/* Its budgets hold a recipe to one design, which a copy is made in order to leave. */
#define REFERENCE_MODULE "reference"

typedef struct copying {
    tn_arena *arena;
    const char *folder;  /* of the copy */
    const char *package; /* the folder in that for its modules */
    tn_strings modules;  /* as they are shipped: "tenon.fence.layout" */
} copying;

static const char *replaced(tn_arena *arena, const char *text, const char *old, const char *new) {
    tn_buffer out = {.arena = arena};
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old)) {
        tn_append(&out, text, (size_t)(at - text));
        tn_append_text(&out, new);
    }
    tn_append_text(&out, text);
    return tn_buffer_text(&out);
}

/* For use between double quotes in Lua. */
static const char *escaped(tn_arena *arena, const char *text) {
    tn_buffer out = {.arena = arena};
    for (const char *at = text; *at; at++) {
        if ((unsigned char)*at < ' ')
            tn_appendf(&out, "\\%03d", *at);
        else
            tn_appendf(&out, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    }
    return tn_buffer_text(&out);
}

/* The text of a module, or of a recipe; NULL if none is shipped. */
static const char *shipped_text(tn_arena *arena, const char *module) {
    const tn_embedded_file *file =
        tn_embedded_find(tn_format(arena, "recipes/%s.lua", replaced(arena, module, ".", "/")));
    return file ? (const char *)file->bytes.data : NULL;
}

/* "tenon.fence.layout" is a recipe's own, since there is no library module "tenon.fence". */
static bool is_own_module(tn_arena *arena, const char *module) {
    const char *parent = tn_path_stem(arena, module);
    return strchr(parent, '.') && shipped_text(arena, module) && !shipped_text(arena, parent);
}

/* Points each `require` of an own module at its copy, and lists that module. */
static const char *redirected(copying *job, const char *text) {
    tn_buffer out = {.arena = job->arena};
    for (const char *at; (at = strstr(text, REQUIRE));) {
        at += strlen(REQUIRE);
        tn_append(&out, text, (size_t)(at - text));
        const char *module = tn_substring(job->arena, at, strcspn(at, "\""));
        text = at;
        if (!is_own_module(job->arena, module))
            continue;
        if (tn_strings_find(job->modules, module) == TN_NONE)
            tn_push(job->arena, &job->modules, module);
        tn_appendf(&out, "%s.%s", escaped(job->arena, job->package), tn_path_extension(module));
        text += strlen(module);
    }
    tn_append_text(&out, text);
    return tn_buffer_text(&out);
}

static const char *renamed(tn_arena *arena, const char *text, const char *old, const char *new) {
    const char *key = tn_format(arena, "name = \"%s\"", old);
    const char *at = strstr(strstr(text, "tenon.recipe"), key);
    return !at ? text
               : tn_format(arena, "%.*sname = \"%s\"%s", (int)(at - text), text,
                           escaped(arena, new), at + strlen(key));
}

/* Without what `require` would refuse, or take for a separator. */
static const char *package_for(tn_arena *arena, const char *name) {
    char *package = tn_format(arena, "%s_parts", name);
    for (char *at = package; (at = strpbrk(at, ".:\\"));)
        *at = '_';
    return package;
}

static tn_output file_of(const char *path, const char *text, bool make_folders) {
    return (tn_output){path, {(const uint8_t *)text, strlen(text)}, make_folders};
}

static void copy_module(copying *job, const char *module, tn_recipe_copy *copy) {
    tn_arena *arena = job->arena;
    const char *name = tn_path_extension(module);
    const char *text = redirected(job, shipped_text(arena, module));
    const char *path =
        tn_path_join(arena, job->folder, tn_format(arena, "%s/%s.lua", job->package, name));
    if (tn_equal(name, REFERENCE_MODULE)) {
        text = replaced(arena, text, "budget { ", "budget { warn = true, ");
        copy->reference = path;
    }
    tn_push(arena, &copy->files, file_of(path, text, true));
}

bool tn_copy_recipe(tn_arena *arena, const char *shipped, const char *path, tn_recipe_copy *copy,
                    tn_error *error) {
    tn_strings known = tn_shipped_recipes(arena);
    if (tn_strings_find(known, shipped) == TN_NONE) {
        const char *hint = tn_suggestion(arena, shipped, known);
        return tn_fail(error, TN_ERROR_USAGE, "unknown recipe '%s'%s", shipped,
                       *hint ? hint : "; `tenon list` names those that can be copied");
    }
    const char *name = tn_path_stem(arena, path);
    copying job = {arena, tn_path_folder(arena, path), .package = package_for(arena, name)};
    const char *text = redirected(&job, shipped_text(arena, shipped));
    *copy = (tn_recipe_copy){0};
    tn_push(arena, &copy->files,
            file_of(path, renamed(arena, text, shipped, tn_valid_utf8(arena, name)), false));
    for (uint32_t i = 0; i < job.modules.count; i++) /* the list grows as they are read */
        copy_module(&job, job.modules.items[i], copy);
    return true;
}
