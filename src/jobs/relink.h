/* Rebuilds the materials of one model or many from a folder of images, and reports on them. */
#pragma once

#include "jobs/pack.h"
#include "report/materials.h"

typedef struct tn_report_file {
    const tn_materials_format *format;
    const char *path;
    tn_buffer text;
} tn_report_file;

/* What the models of one run share. The caller sets the first three, and zeroes the rest. */
typedef struct tn_relink_run {
    tn_arena *arena;
    bool names_only; /* open no image */
    tn_pack *pack;   /* names each model's outputs; NULL for a single source */
    tn_strings models;
    TN_LIST(tn_report_file) reports;
    tn_materials_tally tally;
    bool *in_use; /* for each of the folder's images */
} tn_relink_run;

/* Sorts the request's outputs, and checks that they could be written. */
bool tn_start_relink_run(tn_relink_run *run, const tn_request *request, tn_error *error);

/* Relinks the request's source, which may be NULL, and writes its models. A single source's reports
 * are written with them. Under --strict a finding sets the exit code, and withholds the models. */
bool tn_run_relink(tn_arena *arena, tn_relink_run *run, const tn_request *request,
                   tn_materials_report *report, tn_error *error);

/* After the last of many: reports on the folder, and writes the reports. */
bool tn_finish_relink_run(tn_relink_run *run, const tn_request *request, int exit,
                          tn_materials_report *report, tn_error *error);
