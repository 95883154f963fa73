/* What the HTML pages and the XML report share. */
#pragma once

#include "base/buffer.h"
#include "budget/verdict.h"

/* For text, or for a quoted attribute. */
void tn_append_escaped(tn_buffer *out, const char *text);

/* `text` is escaped, and the markup round it is not. */
void tn_append_element(tn_buffer *out, const char *open, const char *text, const char *close);

/* A small label in the colour of the status. */
void tn_append_tag(tn_buffer *out, tn_status status, const char *label);

void tn_append_inline_picture(tn_buffer *out, tn_bytes webp, const char *description);

typedef enum tn_page_pictures {
    TN_PICTURES_INLINE, /* the page is then allowed to load nothing at all */
    TN_PICTURES_LINKED
} tn_page_pictures;

/* A page has the one style sheet, and can run no script. */
void tn_open_page(tn_buffer *out, const char *title, tn_page_pictures pictures);
void tn_close_page(tn_buffer *out);
