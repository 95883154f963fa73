#include "formats/curves/heading.h"

#include "base/text.h"

#include <string.h>

static const struct term {
    tn_meaning meaning;
    tn_certainty certainty;
    const char *words;
} terms[] = {
    {TN_MEANS_X, TN_LITERAL, "x"},
    {TN_MEANS_Y, TN_LITERAL, "y"},
    {TN_MEANS_Z, TN_LITERAL, "z"},
    {TN_MEANS_X, TN_SYNONYM, "east easting eastings rechtswert ostwert ost este"},
    {TN_MEANS_Y, TN_SYNONYM, "north northing northings hochwert nordwert nord norte"},
    {TN_MEANS_Z, TN_SYNONYM, "height elevation elev ele altitude alt level h\u00f6he hoehe cota"},
    {TN_MEANS_X, TN_ANGLE, "lon lng long longitude longitud l\u00e4ngengrad"},
    {TN_MEANS_Y, TN_ANGLE, "lat latitude latitud breitengrad"},
    {TN_MEANS_X, TN_INITIAL, "e"},
    {TN_MEANS_Y, TN_INITIAL, "n"},
    {TN_MEANS_Z, TN_INITIAL, "h el rl"},
    {TN_MEANS_WIDTH, TN_LITERAL, "width"},
    {TN_MEANS_WIDTH, TN_SYNONYM, "span opening breite"},
    {TN_MEANS_WIDTH, TN_INITIAL, "w"},
    {TN_MEANS_ORDER, TN_SYNONYM, "order seq sequence"},
    {TN_MEANS_UNIT, TN_SYNONYM, "unit units"},
    {TN_MEANS_CURVE, TN_LITERAL, "curve"},
    {TN_MEANS_CURVE, TN_SYNONYM,
     "line polyline path string fence part ring track trkseg seg shape feature orig group run"}};

/* Words that add nothing to a coordinate's name, and those that only number or name a thing. */
static const char FILLERS[] =
    "point pt pos position coord coords coordinate coordinates koordinate "
    "location loc local world global grid map utm gps vertex value p "
    "decimal axis us survey international intl wgs";
static const char LABELS[] = "id fid no nr num number name index layer label";

typedef struct word {
    const char *text; /* in lower case */
    bool bracketed;
} word;

typedef TN_LIST(word) words;

typedef enum letter_class {
    OTHER,
    DIGIT,
    SMALL,
    CAPITAL
} letter_class;

static letter_class class_of(char letter) {
    if (letter >= '0' && letter <= '9')
        return DIGIT;
    if (letter >= 'A' && letter <= 'Z')
        return CAPITAL;
    return (letter >= 'a' && letter <= 'z') || (unsigned char)letter >= 0x80 ? SMALL : OTHER;
}

static bool continues_word(const char *at) {
    letter_class before = class_of(at[-1]), next = class_of(*at);
    return before == next || (before == CAPITAL && next == SMALL);
}

/* Splits at punctuation, at digits, and where a capital follows a small letter. */
static words words_of(tn_arena *arena, const char *text) {
    words found = {0};
    bool bracketed = false;
    for (const char *at = text, *end; *at; at = end) {
        bracketed = strchr("([{", *at) || (bracketed && !strchr(")]}", *at));
        for (end = at + 1; class_of(*at) != OTHER && continues_word(end);)
            end++;
        if (class_of(*at) != OTHER)
            tn_push(
                arena, &found,
                (word){tn_caseless(arena, tn_substring(arena, at, (size_t)(end - at))), bracketed});
    }
    return found;
}

static const struct term *term_for(const char *text) {
    for (const struct term *term = terms; term < terms + TN_COUNT(terms); term++)
        if (tn_is_among(text, term->words))
            return term;
    return NULL;
}

/* Also finds the axis in "xcoord" and "posx". */
static const struct term *term_in(tn_arena *arena, const char *text) {
    size_t length = strlen(text);
    if (strchr("xyz", *text) && tn_is_among(text + 1, FILLERS))
        return term_for(tn_substring(arena, text, 1));
    if (strchr("xyz", text[length - 1]) &&
        tn_is_among(tn_substring(arena, text, length - 1), FILLERS))
        return term_for(text + length - 1);
    return term_for(text);
}

static bool has_word(words all, const char *list) {
    for (uint32_t i = 0; i < all.count; i++)
        if (tn_is_among(all.items[i].text, list))
            return true;
    return false;
}

/* "in" is inches only at the end, and not in "x in m". */
static const tn_unit_info *unit_at(words all, uint32_t index) {
    const char *text = all.items[index].text;
    const tn_unit_info *unit =
        tn_equal(text, "in") && index + 1 < all.count ? NULL : tn_unit_named(text);
    bool survey = unit == &tn_units[TN_UNIT_FOOT] && has_word(all, "us");
    return survey ? &tn_units[TN_UNIT_US_FOOT] : unit;
}

/* Which of two terms in one heading gives its meaning. Some surveys call north "X", and then say
 * so. NULL if they disagree. */
static const struct term *stronger(const struct term *a, const struct term *b) {
    if (a->meaning == TN_MEANS_CURVE || b->meaning == TN_MEANS_CURVE)
        return a->meaning == TN_MEANS_CURVE && b->certainty != TN_INITIAL ? b : a;
    if (a->meaning > TN_MEANS_Z || b->meaning > TN_MEANS_Z)
        return NULL;
    if ((a->certainty == TN_LITERAL) != (b->certainty == TN_LITERAL))
        return a->certainty == TN_LITERAL ? b : a;
    return a->meaning == b->meaning ? a : NULL;
}

tn_heading tn_heading_of(tn_arena *arena, const char *text) {
    tn_heading heading = {TN_MEANS_NOTHING, .unit = NULL};
    words all = words_of(arena, text);
    const struct term *best = NULL;
    bool strange = false, labelled = false;
    for (uint32_t i = 0; i < all.count; i++) {
        word next = all.items[i];
        const struct term *term = next.bracketed ? term_for(next.text) : term_in(arena, next.text);
        if (term && best)
            strange |= (term->meaning == TN_MEANS_CURVE) != (best->meaning == TN_MEANS_CURVE);
        if (term && !(best = best ? stronger(best, term) : term))
            return heading;
        heading.unit = unit_at(all, i) ? unit_at(all, i) : heading.unit;
        labelled |= tn_is_among(next.text, LABELS);
        if (term || unit_at(all, i) || tn_is_among(next.text, FILLERS) ||
            tn_is_among(next.text, LABELS) || tn_equal(next.text, "in"))
            continue;
        *(next.bracketed ? &heading.has_remark : &strange) = true;
    }
    if (!best || (best->certainty == TN_INITIAL && (strange || labelled))) {
        heading.meaning = !best && labelled ? TN_MEANS_CURVE : TN_MEANS_NOTHING;
        return heading;
    }
    heading.meaning = best->meaning;
    heading.certainty = strange ? TN_GUESSED : best->certainty;
    heading.unit = best->certainty == TN_ANGLE ? &tn_units[TN_UNIT_DEGREE] : heading.unit;
    return heading;
}

const tn_unit_info *tn_unit_in_cell(tn_arena *arena, const char *text) {
    return tn_heading_of(arena, text).unit;
}

const tn_unit_info *tn_unit_in_title(tn_arena *arena, const char *text) {
    words all = words_of(arena, text);
    bool announced = false;
    for (uint32_t i = 0; i < all.count; i++) {
        bool after_number =
            i > 0 && all.items[i - 1].bracketed && class_of(*all.items[i - 1].text) == DIGIT;
        bool alone = all.items[i].bracketed && (i + 1 == all.count || !all.items[i + 1].bracketed);
        if ((announced || (alone && !after_number)) && unit_at(all, i))
            return unit_at(all, i);
        announced = tn_is_among(all.items[i].text, "unit units in") ||
                    (announced && (tn_is_among(all.items[i].text, FILLERS) ||
                                   tn_is_among(all.items[i].text, "are is")));
    }
    return NULL;
}
