#include "formats/assimp/unit.h"

#include "base/path.h"
#include "base/text.h"

#include <expat.h>
#include <minizip/unzip.h>
#include <stdio.h>
#include <string.h>

typedef struct declaration {
    XML_Parser parser;
    char unit[16];
} declaration;

/* Only the first element counts. */
static void note_unit(void *data, const char *element, const char **attributes) {
    declaration *found = data;
    (void)element;
    for (; *attributes; attributes += 2)
        if (tn_equal(attributes[0], "unit"))
            snprintf(found->unit, sizeof found->unit, "%s", attributes[1]);
    XML_StopParser(found->parser, false);
}

/* The main part is the model nearest the top of the package. */
static bool open_main_part(unzFile package) {
    char name[512], best[sizeof name] = "";
    for (int more = unzGoToFirstFile(package); more == UNZ_OK; more = unzGoToNextFile(package)) {
        memset(name, 0, sizeof name);
        unzGetCurrentFileInfo(package, &(unz_file_info){0}, name, sizeof name - 1, NULL, 0, NULL,
                              0);
        if (tn_path_has_extension(name, "model") &&
            (!*best || tn_path_name(name) - name < tn_path_name(best) - best))
            memcpy(best, name, sizeof name);
    }
    return unzLocateFile(package, best, 1) == UNZ_OK && unzOpenCurrentFile(package) == UNZ_OK;
}

static void read_declaration(const char *path, declaration *found) {
    unzFile package = unzOpen64(path);
    if (package && open_main_part(package) && (found->parser = XML_ParserCreate(NULL))) {
        XML_SetUserData(found->parser, found);
        XML_SetStartElementHandler(found->parser, note_unit);
        char text[4096];
        for (int size; (size = unzReadCurrentFile(package, text, sizeof text)) > 0;)
            if (XML_Parse(found->parser, text, size, false) != XML_STATUS_OK)
                break;
        XML_ParserFree(found->parser);
    }
    unzClose(package);
}

double tn_3mf_unit_m(tn_import *import) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"micron", 1e-6}, {"millimeter", 1e-3}, {"centimeter", 0.01},
                 {"inch", 0.0254}, {"foot", 0.3048},     {"meter", 1}};
    declaration found = {.unit = "millimeter"};
    read_declaration(import->path, &found);
    for (size_t i = 0; i < TN_COUNT(units); i++)
        if (tn_equal(found.unit, units[i].name))
            return units[i].metres;
    tn_import_error(import, "'%s' is not one of 3MF's units", found.unit);
    return 1;
}
