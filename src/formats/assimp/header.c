/* The counts that OFF and Collada files state, which assimp would act on before we saw them. */
#include "formats/assimp/assimp.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/lines.h"

#include <string.h>

/* An optional keyword such as COFF, and then the numbers of vertices and of faces. */
static bool expect_off(tn_import *import) {
    tn_lines lines = tn_lines_open(import, import->file);
    double counts[2] = {0};
    if (tn_text_has_more(&lines) && !tn_try_number(&lines, &(double){0}))
        tn_take_word(&lines);
    else
        lines = tn_lines_open(import, import->file);
    for (size_t i = 0; i < TN_COUNT(counts) && tn_text_has_more(&lines); i++)
        tn_try_number(&lines, &counts[i]);
    import->line = 0;
    return counts[0] > TN_MAX_VERTICES ? tn_import_over_limit(import, "vertices", TN_MAX_VERTICES)
                                       : tn_import_expect(import, counts[1]);
}

static bool opens_primitives(const char *tag) {
    static const char *const names[] = {"<triangles", "<polylist", "<polygons",  "<tristrips",
                                        "<trifans",   "<lines",    "<linestrips"};
    size_t length = 1 + strcspn(tag + 1, " \t\r\n<>");
    for (size_t i = 0; i < TN_COUNT(names); i++)
        if (strlen(names[i]) == length && strncmp(tag, names[i], length) == 0)
            return true;
    return false;
}

/* The tag's attribute `count`, or 0. */
static double count_in(const char *tag) {
    double count = 0;
    for (const char *at = tag + 1; *at && !strchr("<>", *at); at++)
        if (strchr(" \t\r\n", *at) && strncmp(at + 1, "count", 5) == 0)
            tn_scan_number(at + 6 + strspn(at + 6, " =\"'"), &count);
    return count;
}

static bool expect_collada(tn_import *import) {
    const char *at = (const char *)import->file.data;
    while (at && (at = strchr(at, '<'))) {
        if (opens_primitives(at) && !tn_import_expect(import, count_in(at)))
            return false;
        at = strncmp(at, "<!--", 4) == 0 ? strstr(at, "-->") : at + 1;
    }
    return true;
}

bool tn_assimp_read_header(tn_import *import) {
    if (tn_path_has_extension(import->path, "off"))
        return expect_off(import);
    return !tn_path_has_extension(import->path, "dae") || expect_collada(import);
}
