/* What relinking decided, in each of its forms. */
#pragma once

#include "base/buffer.h"
#include "relink/relink.h"

/* A zeroed one is empty. */
typedef struct tn_materials_tally {
    uint32_t models; /* 0 unless it is of a whole run */
    uint32_t materials, magenta, untextured, doubts;
} tn_materials_tally;

/* Of one model or a folder alone. Where there are many models, each has one that lists no unused
 * images, and a last one without materials has those and the whole run's tally. */
typedef struct tn_materials_report {
    const char *source;
    tn_relinked relinked;
    tn_materials_tally tally;
    tn_strings unused, written, notes;
    bool is_one_of_many;
    int exit;
    const char *error; /* NULL unless the model could not be read or written */
} tn_materials_report;

typedef void tn_materials_writer(tn_buffer *out, const tn_materials_report *report);

/* A file is its opening, its reports and its closing. The first and the last may be NULL. */
typedef struct tn_materials_format {
    const char *extension;
    void (*open)(tn_buffer *out);
    tn_materials_writer *add;
    void (*close)(tn_buffer *out);
} tn_materials_format;

tn_materials_writer tn_materials_text, tn_materials_json;
extern const tn_materials_format tn_materials_page;

/* By the path's extension; NULL if it is not a report's. */
const tn_materials_format *tn_materials_format_for(const char *path);

void tn_tally_materials(tn_materials_tally *tally, const tn_relinked *relinked);

/* "3 materials, 1 magenta, 1 doubtful match, 2 unused images" */
const char *tn_materials_summary(tn_arena *arena, const tn_materials_report *report);

/* NULL if the material is sound. */
const char *tn_finding_name(tn_material_finding finding);

/* NULL if the material has no such map. */
static inline const char *tn_map_path(const tn_relinked *relinked, const tn_choice *choice,
                                      tn_image_role role) {
    return tn_has_map(choice, role) ? relinked->folder->files.items[choice->files[role]].path
                                    : NULL;
}
