/* An SVG file as a tree of elements. */
#include "base/guard.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/curves/svg.h"

#include <expat.h>
#include <string.h>

typedef struct parsing {
    tn_arena *arena;
    XML_Parser parser;
    svg_document *document;
    svg_element *open;
    /* What Expat is reporting. Work on it is guarded, since a jump must not cross Expat. */
    const char *text, **attributes;
    size_t length;
    tn_error failure;
} parsing;

const char *tn_svg_attribute(const svg_element *element, const char *name) {
    for (const char **at = element->attributes; *at; at += 2)
        if (tn_equal(*at, name))
            return at[1];
    return "";
}

svg_element *tn_svg_find(const svg_document *document, const char *reference) {
    if (strncmp(reference, "url(", 4) == 0)
        reference += 4;
    reference += strspn(reference, " '\"");
    if (*reference++ != '#')
        return NULL;
    uint32_t index =
        tn_map_get(&document->by_id, tn_hash_bytes(reference, strcspn(reference, " '\")")));
    return index == TN_NONE ? NULL : document->named.items[index];
}

static const char **copy_attributes(tn_arena *arena, const char **attributes) {
    size_t count = 0;
    while (attributes[count])
        count++;
    const char **copy = tn_new(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        const char *colon = i % 2 ? NULL : strchr(attributes[i], ':');
        copy[i] = colon && tn_equal(colon, ":href") ? "href" : tn_string(arena, attributes[i]);
    }
    return copy;
}

/* A script's XML writer may give SVG's own namespace any prefix. The root shows which. */
static const char *local_name(const parsing *job, const char *name) {
    const char *colon = strchr(name, ':');
    if (!colon || !job->open)
        return colon ? colon + 1 : name;
    char *declaration = tn_format(job->arena, "xmlns:%.*s", (int)(colon - name), name);
    bool ours =
        strncmp(name, "svg:", 4) == 0 ||
        tn_equal(tn_svg_attribute(job->document->root, declaration), "http://www.w3.org/2000/svg");
    return ours ? colon + 1 : name;
}

static bool open_element(void *data, tn_error *error) {
    (void)error;
    parsing *job = data;
    svg_document *document = job->document;
    svg_element *element = tn_new(job->arena, svg_element, 1), *parent = job->open;
    *element = (svg_element){tn_string(job->arena, local_name(job, job->text)),
                             copy_attributes(job->arena, job->attributes),
                             (uint32_t)XML_GetCurrentLineNumber(job->parser), parent,
                             .previous = parent ? parent->last_child : NULL};
    if (parent)
        parent->last_child =
            *(element->previous ? &element->previous->next : &parent->first_child) = element;
    else
        document->root = element;
    job->open = element;
    const char *id = tn_svg_attribute(element, "id");
    if (*id && tn_map_get(&document->by_id, tn_hash_text(id)) == TN_NONE) {
        *tn_map_slot(&document->by_id, tn_hash_text(id)) = document->named.count;
        tn_push(job->arena, &document->named, element);
    }
    return true;
}

static bool keep_css(void *data, tn_error *error) {
    (void)error;
    parsing *job = data;
    tn_append(&job->document->css, job->text, job->length);
    return true;
}

static void guarded(parsing *job, tn_work *work) {
    if (job->failure.kind == TN_ERROR_NONE && !tn_guard(work, job, &job->failure))
        XML_StopParser(job->parser, false);
}

static void on_start(void *data, const char *name, const char **attributes) {
    parsing *job = data;
    job->text = name;
    job->attributes = attributes;
    guarded(job, open_element);
}

static void on_end(void *data, const char *name) {
    (void)name;
    parsing *job = data;
    job->open = job->open ? job->open->parent : NULL;
}

static void on_text(void *data, const char *text, int length) {
    parsing *job = data;
    job->text = text;
    job->length = (size_t)length;
    if (job->open && tn_equal(job->open->name, "style") &&
        !tn_equal_any_case(tn_svg_attribute(job->open, "media"), "print"))
        guarded(job, keep_css);
}

static void on_instruction(void *data, const char *target, const char *content) {
    (void)content;
    ((parsing *)data)->document->has_outside_css |= tn_equal(target, "xml-stylesheet");
}

static void free_parser(void *parser) {
    XML_ParserFree(parser);
}

bool tn_svg_parse(const tn_sketch *sketch, tn_bytes text, svg_document *document, tn_error *error) {
    tn_arena *arena = sketch->arena;
    *document = (svg_document){.by_id = tn_map_new(arena, 16), .css.arena = arena};
    parsing job = {arena, XML_ParserCreate("UTF-8"), document, .open = NULL};
    if (!job.parser)
        tn_abandon(TN_ERROR_LIMIT, "out of memory");
    tn_arena_defer(arena, free_parser, job.parser);
    XML_SetUserData(job.parser, &job);
    XML_SetElementHandler(job.parser, on_start, on_end);
    XML_SetCharacterDataHandler(job.parser, on_text);
    XML_SetProcessingInstructionHandler(job.parser, on_instruction);
    const char *whole = tn_valid_utf8(arena, (const char *)text.data),
               *xml = whole + strspn(whole, SVG_SPACES);
    bool parsed = XML_Parse(job.parser, xml, (int)strlen(xml), true) == XML_STATUS_OK;
    if (job.failure.kind != TN_ERROR_NONE)
        tn_abandon(job.failure.kind, "%s", job.failure.message);
    if (XML_GetErrorCode(job.parser) == XML_ERROR_NO_MEMORY)
        tn_abandon(TN_ERROR_LIMIT, "out of memory while reading XML");
    return parsed || tn_fail(error, TN_ERROR_INPUT, "%s:%lu: %s", sketch->path,
                             (unsigned long)XML_GetCurrentLineNumber(job.parser),
                             XML_ErrorString(XML_GetErrorCode(job.parser)));
}
