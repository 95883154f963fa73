#include "cli/written.h"

#include "base/json.h"
#include "base/text.h"
#include "report/report.h"

enum {
    MOST_LISTED = 12
};

bool tn_report_written(const tn_invocation *call, tn_outputs files) {
    tn_arena *arena = call->arena;
    tn_strings written = {0};
    for (uint32_t i = 0; i < files.count; i++)
        tn_push(arena, &written, files.items[i].path);
    tn_buffer out = {.arena = arena};
    if (call->json) {
        tn_json_append(&out,
                       json_pack("{sisosisoso}", "format", TN_REPORT_FORMAT, "source",
                                 tn_json_text(call->request.source), "exit", 0, "written",
                                 tn_json_texts(written), "notes",
                                 tn_json_texts(tn_context_warnings(tn_context_of(arena)))),
                       false);
    } else if (!call->quiet) {
        for (uint32_t i = 0; i < files.count && i < MOST_LISTED; i++)
            tn_appendf(&out, "Wrote %s\n", tn_printable(arena, files.items[i].path));
        if (written.count > MOST_LISTED)
            tn_appendf(&out, "and %u more\n", written.count - MOST_LISTED);
    }
    tn_print(&out);
    return true;
}
