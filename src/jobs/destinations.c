#include "jobs/destinations.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/formats.h"

#define STILL_EXTENSIONS "png,webp,jpg,jpeg"

static bool add_document(tn_arena *arena, tn_destinations *to, const tn_document_format *format,
                         const char *path, tn_error *error) {
    tn_push(arena, &to->documents, (tn_document){format, path, .sections.arena = arena});
    return tn_output_check(arena, path, error);
}

static bool add_output(tn_arena *arena, tn_destinations *to, const char *path, tn_error *error) {
    tn_strings known = tn_writable_extensions(arena),
               stills = tn_split(arena, STILL_EXTENSIONS, ',');
    uint32_t models = known.count;
    for (uint32_t i = 0; i < stills.count; i++)
        tn_push(arena, &known, stills.items[i]);
    for (uint32_t i = 0; i < known.count; i++) {
        if (tn_path_has_extension(path, known.items[i])) {
            tn_push(arena, i < models ? &to->assets : &to->stills, path);
            return i >= models || tn_output_check(arena, path, error);
        }
    }
    for (const tn_document_format *const *format = tn_document_formats; *format; format++) {
        if (tn_path_has_extension(path, (*format)->extension))
            return add_document(arena, to, *format, path, error);
        tn_push(arena, &known, (*format)->extension);
    }
    const char *extension = tn_path_extension(path);
    if (!*extension)
        return tn_fail(error, TN_ERROR_USAGE, "%s: an output needs an extension: %s", path,
                       tn_join(arena, known, ", "));
    return tn_fail(error, TN_ERROR_USAGE, "%s: cannot write '%s' files%s", path, extension,
                   tn_suggestion(arena, extension, known));
}

bool tn_sort_outputs(tn_arena *arena, const tn_request *request, tn_destinations *to,
                     tn_error *error) {
    *to = (tn_destinations){.side_tags = request->side_tags};
    for (uint32_t i = 0; i < request->outputs.count; i++)
        if (tn_strings_find(request->outputs, request->outputs.items[i]) == i &&
            !add_output(arena, to, request->outputs.items[i], error))
            return false;
    return !request->write_budgets ||
           add_document(arena, to, &tn_baseline_format, request->write_budgets, error);
}
