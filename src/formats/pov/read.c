/* The top level of a scene. */
#include "formats/pov/meshes.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

static void place(pov_parser *pov, const pov_object *object) {
    if (object)
        tn_push(pov->arena, &pov->placed, (pov_placed){object, pov->default_texture});
}

static void take_settings(pov_parser *pov) {
    tn_pov_expect(pov, '{');
    while (tn_pov_inside(pov, '}')) {
        if (!tn_pov_accept_word(pov, "assumed_gamma")) {
            tn_pov_skip(pov);
        } else if (tn_pov_accept_word(pov, "srgb")) {
            pov->gamma = POV_SRGB;
        } else {
            double gamma = tn_pov_float(pov);
            pov->gamma = gamma > 0 && gamma < 10 ? gamma : pov->gamma;
        }
    }
}

static void take_statement(pov_parser *pov, pov_mesh_lists **loose) {
    pov_token next = *tn_pov_peek(pov);
    const pov_object *object;
    if (tn_pov_member(pov, loose, &object)) {
        place(pov, object);
    } else if (is_word(&next, "camera")) {
        pov->camera = tn_pov_camera(pov);
    } else if (tn_pov_accept_word(pov, "global_settings")) {
        take_settings(pov);
    } else if (next.kind == POV_NAME && tn_pov_next_char(cursor_of(pov)) == '{') {
        tn_pov_take(pov);
        tn_pov_skip(pov);
    } else if (next.kind == POV_NAME && tn_pov_lookup(pov, &next)) {
        tn_pov_expression(pov);
    } else if (next.kind == POV_NAME) {
        tn_pov_expression(pov);
        tn_import_loses(pov->import, "whatever '%.*s' makes", next.length, next.text);
    } else if (!tn_pov_accept(pov, ';')) {
        tn_pov_expected(pov, "an object or a directive");
    }
}

static void take_statements(pov_parser *pov) {
    pov_mesh_lists *loose = NULL;
    while (tn_pov_peek(pov)->kind != POV_END)
        take_statement(pov, &loose);
    place(pov, tn_pov_gathered(pov, loose));
    pov->has_token = false;
}

/* The meshes of a Povanim tree have their camera, and so their axes, in a file of its own. */
static void take_povanim_camera(pov_parser *pov) {
    tn_import *import = pov->import;
    const char *stem = tn_path_stem(pov->arena, import->path), *why;
    if (pov->camera || import->failed || strncmp(stem, "mesh", 4) != 0)
        return;
    const char *path = tn_import_find(import, tn_path_folder(pov->arena, import->path),
                                      tn_format(pov->arena, "cam%s.inc", stem + 4), &why);
    if (path) {
        pov->lacks_library = true; /* it may use names from the main file */
        tn_pov_open(pov, path, NULL);
        take_statements(pov);
    }
}

pov_parser *tn_pov_parse(tn_import *import) {
    pov_parser *pov = tn_new(import->scratch, pov_parser, 1);
    pov->import = import;
    pov->arena = import->scratch;
    pov->steps_left = POV_MAX_STEPS;
    pov->symbol_numbers = tn_map_new(pov->arena, 0);
    pov->file_numbers = tn_map_new(pov->arena, 0);
    pov->mesh_numbers = tn_map_new(pov->arena, 0);
    tn_pov_open(pov, import->path, NULL);
    tn_pov_declare_builtins(pov);
    take_statements(pov);
    return pov;
}

bool tn_pov_read(tn_import *import) {
    pov_parser *pov = tn_pov_parse(import);
    take_povanim_camera(pov);
    if (!import->failed)
        tn_pov_place(pov);
    return !import->failed;
}
