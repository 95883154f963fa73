/* FreeType reads the glyphs. It is loaded only when there is text, so as not to slow every start.
 * Glyphs are set from left to right with the font's kerning pairs, and no other shaping. */
#include "formats/curves/font.h"

#include "base/library.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <string.h>
#include <utf8proc.h>

#define FREETYPE_CALLS(X) \
    X(FT_Init_FreeType)   \
    X(FT_Done_FreeType)   \
    X(FT_New_Memory_Face) \
    X(FT_Get_Char_Index) X(FT_Load_Glyph) X(FT_Get_Kerning) X(FT_Outline_Decompose)
#define DECLARE_CALL(name) __typeof__(name) *(name);
#define FIND_CALL(name) &&(font->name = (__typeof__(name) *)tn_library_function(library, #name))

enum {
    MAX_CURVE_STEPS = 32
};

typedef struct typeface {
    FREETYPE_CALLS(DECLARE_CALL)
    FT_Library library;
    FT_Face face;
} typeface;

typedef struct setting {
    tn_arena *arena;
    const tn_lettering *lettering;
    typeface *font;
    double scale; /* of the font's units */
    tn_dvec3 pen;
    TN_LIST(tn_dvec3) contour;
    uint32_t points;
    tn_curves *outlines;
} setting;

static void close_font(void *data) {
    const typeface *font = data;
    font->FT_Done_FreeType(font->library);
}

static bool open_font(tn_arena *arena, typeface *font, tn_bytes file, tn_error *error) {
    void *library = tn_library_open(TN_FREETYPE_LIBRARY);
    if (!(library FREETYPE_CALLS(FIND_CALL)) || font->FT_Init_FreeType(&font->library))
        return tn_fail(error, TN_ERROR_INPUT, "text needs FreeType, and %s cannot be loaded",
                       TN_FREETYPE_LIBRARY);
    tn_arena_defer(arena, close_font, font);
    if (font->FT_New_Memory_Face(font->library, file.data, (FT_Long)file.size, 0, &font->face) ||
        !FT_IS_SCALABLE(font->face) || font->face->units_per_EM == 0)
        return tn_fail(error, TN_ERROR_INPUT, "the font is not a TrueType or OpenType file");
    return true;
}

static bool load_glyph(const typeface *font, FT_UInt glyph) {
    return glyph && !font->FT_Load_Glyph(font->face, glyph, FT_LOAD_NO_SCALE) &&
           font->face->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
}

static double capital_height(const typeface *font) {
    bool has_h = load_glyph(font, font->FT_Get_Char_Index(font->face, 'H'));
    double height = has_h ? (double)font->face->glyph->metrics.horiBearingY : 0;
    return height > 0 ? height : 0.7 * font->face->units_per_EM;
}

static tn_dvec3 placed(const setting *job, const FT_Vector *point) {
    return tn_step(job->pen, tn_d3((double)point->x, (double)point->y, 0), job->scale);
}

static void end_contour(setting *job) {
    tn_curve curve = tn_curve_through(job->arena, job->contour.items, job->contour.count, true);
    if (curve.count > 2)
        tn_push(job->arena, job->outlines, curve);
    job->contour.count = 0;
}

static int add_point(setting *job, tn_dvec3 point) {
    tn_push(job->arena, &job->contour, point);
    return ++job->points > TN_MAX_TEXT_POINTS;
}

static int line_to(const FT_Vector *to, void *job) {
    return add_point(job, placed(job, to));
}

static int move_to(const FT_Vector *to, void *data) {
    setting *job = data;
    if (job->contour.count)
        end_contour(job);
    return line_to(to, job);
}

/* In even steps, as many as Wang's bound asks for. */
static int add_cubic(setting *job, tn_dvec3 b, tn_dvec3 c, tn_dvec3 d) {
    tn_dvec3 a = *tn_last(&job->contour);
    double bend =
        fmax(tn_length(tn_step(tn_add(a, c), b, -2)), tn_length(tn_step(tn_add(b, d), c, -2)));
    int steps = (int)fmin(ceil(sqrt(0.75 * bend / job->lettering->tolerance)), MAX_CURVE_STEPS);
    for (int i = 1; i < steps; i++) {
        double t = (double)i / steps;
        tn_dvec3 middle = tn_lerp(b, c, t);
        add_point(job, tn_lerp(tn_lerp(tn_lerp(a, b, t), middle, t),
                               tn_lerp(middle, tn_lerp(c, d, t), t), t));
    }
    return add_point(job, d);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *job) {
    return add_cubic(job, placed(job, first), placed(job, second), placed(job, to));
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *data) {
    setting *job = data;
    tn_dvec3 middle = placed(job, control), end = placed(job, to);
    return add_cubic(job, tn_lerp(*tn_last(&job->contour), middle, 2.0 / 3),
                     tn_lerp(end, middle, 2.0 / 3), end);
}

static bool set_character(setting *job, int32_t code, FT_UInt *previous, tn_error *error) {
    static const FT_Outline_Funcs tracing = {move_to, line_to, conic_to, cubic_to, 0, 0};
    const typeface *font = job->font;
    FT_UInt glyph = font->FT_Get_Char_Index(font->face, (FT_ULong)code);
    if (!load_glyph(font, glyph)) {
        utf8proc_uint8_t spelling[5] = {0};
        utf8proc_encode_char(code < ' ' ? '?' : code, spelling);
        return tn_fail(error, TN_ERROR_INPUT, "the font has no glyph for '%s' (U+%04X)", spelling,
                       (unsigned)code);
    }
    FT_Vector kerning = {0};
    if (*previous)
        font->FT_Get_Kerning(font->face, *previous, glyph, FT_KERNING_UNSCALED, &kerning);
    job->pen.x += job->scale * (double)kerning.x;
    if (font->FT_Outline_Decompose(&font->face->glyph->outline, &tracing, job))
        return tn_fail(error, TN_ERROR_LIMIT, "the glyphs are damaged, or have over %d points",
                       TN_MAX_TEXT_POINTS);
    if (job->contour.count)
        end_contour(job);
    job->pen.x += job->scale * (double)font->face->glyph->advance.x;
    *previous = glyph;
    return true;
}

/* Its outlines are those from `first` on. */
static void end_line(setting *job, uint32_t first) {
    for (uint32_t i = first; i < job->outlines->count; i++)
        for (uint32_t k = 0; k < job->outlines->items[i].count; k++)
            job->outlines->items[i].points[k].x -= job->lettering->align * job->pen.x;
    job->pen = tn_d3(0, job->pen.y - job->scale * job->font->face->height, 0);
}

static bool set_text(setting *job, tn_error *error) {
    int32_t codes[TN_MAX_TEXT_CHARACTERS];
    const utf8proc_option_t composed = UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_STABLE;
    utf8proc_ssize_t count = utf8proc_decompose((const utf8proc_uint8_t *)job->lettering->text, 0,
                                                codes, TN_MAX_TEXT_CHARACTERS, composed);
    if (count < 0 || count > TN_MAX_TEXT_CHARACTERS)
        return tn_fail(error, TN_ERROR_INPUT, "the text must be UTF-8, of at most %d characters",
                       TN_MAX_TEXT_CHARACTERS);
    count = utf8proc_normalize_utf32(codes, count, composed | UTF8PROC_NLF2LF);
    job->scale = 1 / capital_height(job->font);
    FT_UInt previous = 0;
    for (uint32_t i = 0, first = 0; i <= count; i++) {
        if (i < count && codes[i] != '\n') {
            if (!set_character(job, codes[i], &previous, error))
                return false;
            continue;
        }
        end_line(job, first);
        first = job->outlines->count;
        previous = 0;
    }
    return job->outlines->count || tn_fail(error, TN_ERROR_INPUT, "the text has nothing to show");
}

bool tn_text_outlines(tn_arena *arena, const tn_lettering *lettering, tn_curves *outlines,
                      tn_error *error) {
    tn_arena *scratch = tn_arena_child(arena);
    setting job = {arena, lettering, tn_new(scratch, typeface, 1), .outlines = outlines};
    *outlines = (tn_curves){0};
    bool set = open_font(scratch, job.font,
                         lettering->font.size ? lettering->font : tn_default_font, error) &&
               set_text(&job, error);
    tn_arena_free(scratch);
    return set;
}
