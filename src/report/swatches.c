/* The page of swatches: each material's finished textures, and the reasons for them. */
#include "report/markup.h"
#include "report/materials.h"

static void append_items(tn_buffer *out, const char *opening, tn_strings items) {
    for (uint32_t i = 0; i < items.count; i++)
        tn_append_element(out, opening, items.items[i], "</li>\n");
}

static void append_section(tn_buffer *out, const char *title, tn_strings items) {
    if (!items.count)
        return;
    tn_appendf(out, "<h2>%s</h2>\n<ul>\n", title);
    append_items(out, "<li>", items);
    tn_append_text(out, "</ul>\n");
}

static void append_card(tn_buffer *out, const tn_choice *choice) {
    static const char *const slots[TN_CORE_SLOTS] = {"colour", "normal", "rough, metal",
                                                     "occlusion", "emission"};
    tn_append_text(out, "<figure><div class=\"swatches faint\">");
    for (tn_slot slot = 0; slot < TN_CORE_SLOTS; slot++) {
        if (!choice->swatches[slot].size)
            continue;
        tn_append_text(out, "<div>");
        tn_append_inline_picture(out, choice->swatches[slot], "");
        tn_appendf(out, "%s</div>", slots[slot]);
    }
    tn_append_element(out, "</div><figcaption><b>", choice->name, "</b> ");
    tn_append_tag(out, TN_SKIP, tn_kind_names[choice->kind]);
    if (choice->finding)
        tn_append_tag(out, TN_WARN, tn_finding_name(choice->finding));
    tn_append_text(out, "<ul>\n");
    append_items(out, "<li>", choice->reasons);
    append_items(out, "<li><span class=\"tag warn\">not linked</span> ", choice->doubts);
    tn_append_text(out, "</ul></figcaption></figure>\n");
}

static void open_page(tn_buffer *out) {
    tn_open_page(out, "materials", TN_PICTURES_INLINE);
}

static void add_report(tn_buffer *out, const tn_materials_report *report) {
    const tn_relinked *relinked = &report->relinked;
    tn_append_element(out, "<h1>", report->source, "</h1>\n");
    tn_append_element(out, "<div class=\"faint\">", tn_materials_summary(out->arena, report),
                      "</div>\n");
    append_section(out, "Warnings", report->notes);
    append_section(out, "Clean-up", relinked->changes);
    tn_append_text(out, relinked->materials.count ? "<h2>Materials</h2>\n" : "");
    tn_append_text(out, "<div class=\"grid materials\">\n");
    for (uint32_t i = 0; i < relinked->materials.count; i++)
        append_card(out, &relinked->materials.items[i]);
    tn_append_text(out, "</div>\n");
    append_section(out, "Unused images", report->unused);
}

const tn_materials_format tn_materials_page = {"html", open_page, add_report, tn_close_page};
