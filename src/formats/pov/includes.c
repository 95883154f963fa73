/* #include, and where files are looked for. */
#include "formats/pov/parser.h"

#include "base/path.h"
#include "base/random.h"
#include "base/text.h"

/* An allowed folder doubles as a library path. */
const char *tn_pov_find(tn_import *import, const char *including_file, const char *name,
                        const char **why) {
    tn_arena *arena = import->scratch;
    const char *near = tn_path_folder(arena, including_file),
               *top = tn_path_folder(arena, import->path);
    const char *folders[] = {top, near, tn_path_join(arena, near, "mesh"),
                             tn_path_join(arena, top, "mesh")};
    tn_strings allowed = import->options->allowed_paths;
    *why = tn_not_found;
    for (uint32_t i = 0; i < 2 * (TN_COUNT(folders) + allowed.count); i++) {
        uint32_t k = i % ((uint32_t)TN_COUNT(folders) + allowed.count);
        const char *folder =
            k < TN_COUNT(folders) ? folders[k] : allowed.items[k - TN_COUNT(folders)];
        const char *reason = NULL;
        const char *path = tn_import_find(
            import, folder, i == k ? name : tn_format(arena, "%s.inc", name), &reason);
        if (path)
            return path;
        *why = *why == tn_not_found ? reason : *why;
    }
    return NULL;
}

bool tn_pov_is_standard_include(const char *name) {
    pov_token stem = {POV_NAME, (int)strcspn(name, "."), .text = name};
    return tn_pov_is_among(
        &stem,
        "arrays chars colors colors_ral consts debug finish functions glass glass_old golds "
        "ior logo makegrass math meshmaker metals rad_def rand screen shapes shapes2 shapes3 "
        "shapes_old shapesq skies stage1 stars stdcam stdinc stoneold stones stones1 stones2 "
        "strings sunpos textures transforms woodmaps woods ");
}

void tn_pov_open(pov_parser *pov, const char *path, const pov_place *from) {
    uint32_t *number = tn_map_slot(&pov->file_numbers, tn_hash_text(path));
    if (*number == TN_NONE) {
        tn_bytes file = pov->import->file;
        if (path != pov->import->path && !tn_import_load(pov->import, path, &file))
            return;
        *number = pov->files.count;
        tn_push(pov->arena, &pov->files, tn_decode_text(pov->arena, file));
        pov->steps_left += (int64_t)file.size;
    }
    const char *text = (const char *)pov->files.items[*number].data;
    tn_pov_push_frame(
        pov, (pov_cursor){text, text + pov->files.items[*number].size, {path, 1, from}}, true);
}

/* The standard files hold no meshes, so a scene can do without them. The plainest colours are
 * known, and the other names are then passed over. */
static void stand_in_for(pov_parser *pov, const char *name, pov_place place) {
    static const char colors[] =
        "#declare Black = rgb 0; #declare White = rgb 1; #declare Clear = rgbf 1;"
        "#declare Red = rgb x; #declare Green = rgb y; #declare Blue = rgb z;"
        "#declare Cyan = rgb y + z; #declare Magenta = rgb x + z; #declare Yellow = rgb x + y;";
    tn_import_warn(pov->import,
                   "POV-Ray's own '%s' was not read; to use it, pass its folder to --allow-path",
                   name);
    pov->lacks_library = true;
    if (pov->version == 0) /* each ends with a #version, for the one that it found */
        pov->version = 3.7;
    if (strncmp(name, "colors", 6) == 0)
        tn_pov_push_frame(pov, (pov_cursor){colors, colors + sizeof colors - 1, place}, false);
}

/* A file may include itself once behind a guard, but a third time is a cycle. */
static bool may_open(pov_parser *pov, const char *path, pov_place place) {
    uint32_t open = 0, same = 0;
    for (uint32_t i = 0; i < pov->frame_count; i++) {
        open += pov->frames[i].is_file;
        same += pov->frames[i].is_file && tn_equal(pov->frames[i].cursor.place.file, path);
    }
    if (same >= 2)
        tn_pov_error(pov, place, "a cycle of includes: '%s' includes itself", path);
    else if (open > POV_MAX_INCLUDES)
        tn_pov_error(pov, place, "over the limit of %d includes within includes", POV_MAX_INCLUDES);
    return !pov->import->failed;
}

void tn_pov_include(pov_parser *pov, pov_place place) {
    bool computed = tn_pov_peek(pov)->kind != POV_STRING;
    const char *name = tn_pov_text(pov), *why;
    if (!tn_pov_spend(pov, POV_STEPS_TO_SEARCH))
        return;
    const char *path = tn_pov_find(pov->import, place.file, name, &why);
    if (path && may_open(pov, path, place)) {
        tn_pov_open(pov, path, tn_copy(pov->arena, &place, 1));
    } else if (!path && tn_pov_is_standard_include(name)) {
        stand_in_for(pov, name, place);
    } else if (!path) {
        pov->needs_context = computed;
        tn_pov_error(pov, place, "the file '%s' %s", name, why);
    }
}
