#include "report/materials.h"

#include "base/path.h"
#include "base/text.h"
#include "report/report.h"

#include <string.h>

void tn_tally_materials(tn_materials_tally *tally, const tn_relinked *relinked) {
    tally->materials += relinked->materials.count;
    for (uint32_t i = 0; i < relinked->materials.count; i++) {
        const tn_choice *choice = &relinked->materials.items[i];
        tally->magenta += choice->finding == TN_MATERIAL_MAGENTA;
        tally->untextured += choice->finding == TN_MATERIAL_UNTEXTURED;
        tally->doubts += choice->doubts.count;
    }
}

const char *tn_finding_name(tn_material_finding finding) {
    static const char *const names[] = {
        [TN_MATERIAL_MAGENTA] = "magenta", [TN_MATERIAL_UNTEXTURED] = "untextured"};
    return names[finding];
}

static void append_count(tn_buffer *out, uint32_t count, const char *noun, const char *plural) {
    tn_appendf(out, "%s%u %s%s", out->size ? ", " : "", count, noun, count == 1 ? "" : plural);
}

const char *tn_materials_summary(tn_arena *arena, const tn_materials_report *report) {
    const tn_materials_tally *tally = &report->tally;
    tn_buffer out = {.arena = arena};
    if (report->error)
        return tn_printable(arena, report->error);
    if (tally->models)
        append_count(&out, tally->models, "model", "s");
    append_count(&out, tally->materials, "material", "s");
    if (tally->magenta)
        append_count(&out, tally->magenta, "magenta", "");
    if (tally->untextured)
        append_count(&out, tally->untextured, "untextured", "");
    append_count(&out, tally->doubts, "doubtful match", "es");
    if (!report->is_one_of_many)
        append_count(&out, report->unused.count, "unused image", "s");
    return out.data;
}

void tn_materials_text(tn_buffer *out, const tn_materials_report *report) {
    const tn_relinked *relinked = &report->relinked;
    if (report->is_one_of_many)
        tn_appendf(out, "%s\n", tn_printable(out->arena, report->source));
    for (uint32_t i = 0; i < relinked->materials.count; i++) {
        const tn_choice *choice = &relinked->materials.items[i];
        tn_appendf(out, "%s (%s%s%s)\n", tn_printable(out->arena, choice->name),
                   tn_kind_names[choice->kind], choice->finding ? ", " : "",
                   choice->finding ? tn_finding_name(choice->finding) : "");
        tn_append_lines(out, "  ", choice->reasons);
        tn_append_lines(out, "  doubtful, not linked: ", choice->doubts);
    }
    tn_append_lines(out, "Unused: ", report->unused);
    tn_append_lines(out, "Clean-up: ", relinked->changes);
    tn_appendf(out, "%s\n", tn_materials_summary(out->arena, report));
    tn_append_lines(out, "Wrote ", report->written);
    tn_append_text(out, report->is_one_of_many ? "\n" : "");
}

/* Reports are long, so they are written as they go, with no tree. */
static void append_string(tn_buffer *out, const char *text) {
    const char *at = text;
    while (*at > 0 && *at < 0x7f)
        at++;
    text = *at ? tn_valid_utf8(out->arena, text) : text;
    tn_append_text(out, "\"");
    for (at = text; *at; at++) {
        if ((uint8_t)*at >= ' ' && *at != '"' && *at != '\\')
            continue;
        tn_append(out, text, (size_t)(at - text));
        tn_appendf(out, "\\u%04x", (unsigned)*at);
        text = at + 1;
    }
    tn_append_text(out, text);
    tn_append_text(out, "\"");
}

static void append_optional(tn_buffer *out, const char *key, const char *text) {
    tn_appendf(out, ", \"%s\": %s", key, text ? "" : "null");
    if (text)
        append_string(out, text);
}

static void append_list(tn_buffer *out, const char *key, tn_strings texts) {
    tn_appendf(out, ", \"%s\": [", key);
    for (uint32_t i = 0; i < texts.count; i++) {
        tn_append_text(out, i ? ", " : "");
        append_string(out, texts.items[i]);
    }
    tn_append_text(out, "]");
}

static void append_material(tn_buffer *out, const tn_relinked *relinked, const tn_choice *choice) {
    tn_append_text(out, "{\"name\": ");
    append_string(out, choice->name);
    tn_appendf(out, ", \"kind\": \"%s\", \"maps\": {", tn_kind_names[choice->kind]);
    const char *comma = "";
    for (tn_image_role role = 0; role < TN_ROLE_NONE; role++)
        if (tn_has_map(choice, role)) {
            tn_appendf(out, "%s\"%s\": ", comma, tn_role_names[role]);
            append_string(out, tn_map_path(relinked, choice, role));
            comma = ", ";
        }
    tn_append_text(out, "}");
    append_optional(out, "material_file", choice->material_file);
    append_optional(out, "finding", tn_finding_name(choice->finding));
    append_list(out, "reasons", choice->reasons);
    append_list(out, "doubtful", choice->doubts);
    tn_append_text(out, "}");
}

void tn_materials_json(tn_buffer *out, const tn_materials_report *report) {
    const tn_relinked *relinked = &report->relinked;
    if (report->error) {
        tn_report_json_error(out, report->source, report->exit, report->error);
        return;
    }
    tn_appendf(out, "{\"format\": %d, \"source\": ", TN_REPORT_FORMAT);
    append_string(out, report->source);
    tn_appendf(out, ", \"exit\": %d, \"materials\": [", report->exit);
    for (uint32_t i = 0; i < relinked->materials.count; i++) {
        tn_append_text(out, i ? ", " : "");
        append_material(out, relinked, &relinked->materials.items[i]);
    }
    tn_append_text(out, "]");
    append_list(out, "unused", report->unused);
    append_list(out, "cleanup", relinked->changes);
    append_list(out, "written", report->written);
    append_list(out, "notes", report->notes);
    tn_append_text(out, "}\n");
}

/* RFC 4180. An apostrophe keeps a spreadsheet from running what looks like a formula. */
static void append_cell(tn_buffer *out, const char *text, const char *after) {
    text = tn_printable(out->arena, text ? text : "");
    char first = text[strspn(text, " ")];
    tn_append_text(out, first && strchr("=+-@", first) ? "\"'" : "\"");
    for (const char *at = text; *at; at++)
        tn_append(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    tn_appendf(out, "\"%s", after);
}

static void open_csv(tn_buffer *out) {
    tn_append_text(out, "\xef\xbb\xbfname,kind,"); /* without the mark, Excel does not read UTF-8 */
    for (tn_image_role role = 0; role < TN_ROLE_NONE; role++)
        tn_appendf(out, "%s,", tn_role_names[role]);
    tn_append_text(out, "reasons,doubtful,finding,material_file,source\r\n");
}

/* A model that could not be read has one row, with the error as its finding. */
static void add_csv(tn_buffer *out, const tn_materials_report *report) {
    const tn_relinked *relinked = &report->relinked;
    if (report->error) {
        for (int column = 0; column < TN_ROLE_COUNT + 4; column++)
            append_cell(out, NULL, ",");
        append_cell(out, report->error, ",,");
        append_cell(out, report->source, "\r\n");
    }
    for (uint32_t i = 0; i < relinked->materials.count; i++) {
        const tn_choice *choice = &relinked->materials.items[i];
        append_cell(out, choice->name, ",");
        append_cell(out, tn_kind_names[choice->kind], ",");
        for (tn_image_role role = 0; role < TN_ROLE_NONE; role++)
            append_cell(out, tn_map_path(relinked, choice, role), ",");
        append_cell(out, tn_join(out->arena, choice->reasons, ". "), ",");
        append_cell(out, tn_join(out->arena, choice->doubts, ". "), ",");
        append_cell(out, tn_finding_name(choice->finding), ",");
        append_cell(out, choice->material_file, ",");
        append_cell(out, report->source, "\r\n");
    }
}

const tn_materials_format *tn_materials_format_for(const char *path) {
    static const tn_materials_format text = {"txt", .add = tn_materials_text},
                                     json = {"json", .add = tn_materials_json},
                                     csv = {"csv", open_csv, .add = add_csv};
    static const tn_materials_format *const formats[] = {&text, &json, &csv, &tn_materials_page};
    for (size_t i = 0; i < TN_COUNT(formats); i++)
        if (tn_path_has_extension(path, formats[i]->extension))
            return formats[i];
    return NULL;
}
