/* The built-in functions. Those that need the renderer, such as trace, give NaN. */
#include "formats/pov/parser.h"

#include "base/text.h"

#include <string.h>

enum {
    MOST_ARGUMENTS = 32,
    LONGEST_STRING = 65536
};

typedef struct call {
    pov_parser *pov;
    const pov_token *name;
    pov_value arguments[MOST_ARGUMENTS];
    int count;
} call;

static double number(const call *given, int index) {
    return index < given->count ? term_of(&given->arguments[index], 0) : NAN;
}

static tn_dvec3 vector(const call *given, int index) {
    return xyz_of(&given->arguments[index]);
}

static const char *text(const call *given, int index) {
    return given->arguments[index].kind == POV_TEXT ? given->arguments[index].text : "";
}

static int whole(const call *given, int index, int low, int high) {
    double value = number(given, index);
    return (int)TN_CLAMP(value, low, high);
}

tn_transform tn_pov_rotation(tn_dvec3 degrees) {
    tn_transform x = tn_rotation(tn_d3(1, 0, 0), degrees.x * TN_DEGREE);
    tn_transform y = tn_rotation(tn_d3(0, 1, 0), degrees.y * TN_DEGREE);
    tn_transform z = tn_rotation(tn_d3(0, 0, 1), degrees.z * TN_DEGREE), first = tn_compose(&y, &x);
    return tn_compose(&z, &first);
}

static double radians(double angle) {
    return angle * TN_DEGREE;
}

static double degrees(double angle) {
    return angle / TN_DEGREE;
}

static double divide(double a, double b) {
    return trunc(a / b);
}

static bool call_plain(const call *given, double *result) {
    static const struct {
        const char *name;
        double (*of_one)(double), (*of_many)(double, double);
    } functions[] = {{"abs", fabs, NULL},        {"acos", acos, NULL},       {"acosh", acosh, NULL},
                     {"asin", asin, NULL},       {"asinh", asinh, NULL},     {"atan", atan, NULL},
                     {"atanh", atanh, NULL},     {"ceil", ceil, NULL},       {"cos", cos, NULL},
                     {"cosh", cosh, NULL},       {"degrees", degrees, NULL}, {"exp", exp, NULL},
                     {"floor", floor, NULL},     {"int", trunc, NULL},       {"ln", log, NULL},
                     {"log", log10, NULL},       {"sin", sin, NULL},         {"sinh", sinh, NULL},
                     {"radians", radians, NULL}, {"sqrt", sqrt, NULL},       {"tan", tan, NULL},
                     {"tanh", tanh, NULL},       {"atan2", NULL, atan2},     {"div", NULL, divide},
                     {"max", NULL, fmax},        {"min", NULL, fmin},        {"mod", NULL, fmod},
                     {"pow", NULL, pow}};
    for (size_t i = 0; i < TN_COUNT(functions); i++) {
        if (!is_word(given->name, functions[i].name))
            continue;
        *result = functions[i].of_one ? functions[i].of_one(number(given, 0)) : number(given, 0);
        for (int k = 1; functions[i].of_many && k < given->count; k++)
            *result = functions[i].of_many(*result, number(given, k));
        return true;
    }
    return false;
}

/* The same linear congruential stream as POV-Ray's, so that scattered objects lie where they did.
 */
static double call_random(const call *given) {
    tn_indices *streams = &given->pov->random_streams;
    double argument = number(given, 0);
    if (is_word(given->name, "seed")) {
        tn_push(given->pov->arena, streams, (uint32_t)whole(given, 0, INT32_MIN, INT32_MAX));
        return streams->count - 1;
    }
    if (!(argument >= 0 && argument < streams->count))
        return NAN;
    uint32_t *state = &streams->items[(uint32_t)argument];
    *state = *state * 1812433253U + 12345U;
    return *state / (double)UINT32_MAX;
}

static double call_dimension(const call *given) {
    const pov_value *array = &given->arguments[0];
    int wanted = given->count > 1 ? whole(given, 1, 0, 8) : 8, depth = 0;
    for (; array->kind == POV_ARRAY && array->size && depth < wanted; array = array->items)
        if (++depth == wanted)
            return array->size;
    return given->count > 1 ? 0 : depth;
}

static bool call_number(const call *given, double *result) {
    const pov_token *name = given->name;
    double first = number(given, 0);
    if (is_word(name, "select"))
        *result = number(given, first < 0 ? 1 : first == 0 || given->count < 4 ? 2 : 3);
    else if (tn_pov_is_among(name, "seed rand "))
        *result = call_random(given);
    else if (tn_pov_is_among(name, "dimension_size dimensions "))
        *result = call_dimension(given);
    else if (is_word(name, "vlength"))
        *result = tn_length(vector(given, 0));
    else if (is_word(name, "vdot"))
        *result = tn_dot(vector(given, 0), vector(given, 1));
    else if (is_word(name, "strcmp"))
        *result = (strcmp(text(given, 0), text(given, 1)) > 0) -
                  (strcmp(text(given, 0), text(given, 1)) < 0);
    else if (is_word(name, "strlen"))
        *result = (double)strlen(text(given, 0));
    else if (is_word(name, "asc"))
        *result = (unsigned char)*text(given, 0);
    else if (is_word(name, "val"))
        *result = tn_scan_number(text(given, 0) + strspn(text(given, 0), " "), &first) ? first : 0;
    else if (is_word(name, "file_exists"))
        *result =
            tn_pov_spend(given->pov, POV_STEPS_TO_SEARCH) &&
            tn_pov_find(given->pov->import, name->place.file, text(given, 0), &(const char *){0});
    else
        return call_plain(given, result);
    return true;
}

/* False if the object has a shape that is not read, or an endless one. */
static bool call_extent(const call *given, tn_dvec3 *result) {
    if (given->arguments[0].kind != POV_OBJECT)
        return false;
    const pov_object *object = given->arguments[0].object;
    tn_box box = tn_pov_extent(object).box;
    *result = is_word(given->name, "min_extent") ? box.low : box.high;
    return !object->unmeasured && tn_finite(*result);
}

static bool call_vector(const call *given, tn_dvec3 *result) {
    if (tn_pov_is_among(given->name, "min_extent max_extent "))
        return call_extent(given, result);
    if (is_word(given->name, "vnormalize")) {
        *result = tn_unit(vector(given, 0));
    } else if (is_word(given->name, "vcross")) {
        *result = tn_cross(vector(given, 0), vector(given, 1));
    } else if (tn_pov_is_among(given->name, "vrotate vaxis_rotate ")) {
        tn_transform turn = is_word(given->name, "vrotate")
                                ? tn_pov_rotation(vector(given, 1))
                                : tn_rotation(tn_unit(vector(given, 1)), radians(number(given, 2)));
        *result = tn_transform_vector(&turn, vector(given, 0));
    } else {
        return false;
    }
    return true;
}

/* str(value, width, places): a negative width pads with zeros. */
static void append_number(tn_buffer *out, const call *given) {
    int width = whole(given, 1, -64, 64), places = whole(given, 2, -1, 64);
    if (width < 0)
        tn_appendf(out, "%0*.*f", -width, places, number(given, 0));
    else
        tn_appendf(out, "%*.*f", width, places, number(given, 0));
    for (char *comma = out->data; (comma = strchr(comma, ','));)
        *comma = '.';
}

static bool call_text(const call *given, tn_buffer *out) {
    const pov_token *name = given->name;
    const char *first = text(given, 0);
    if (is_word(name, "concat")) {
        for (int i = 0; i < given->count; i++)
            tn_append_text(out, text(given, i));
    } else if (is_word(name, "str")) {
        append_number(out, given);
    } else if (is_word(name, "chr")) {
        tn_appendf(out, "%c", whole(given, 0, 1, 127));
    } else if (is_word(name, "substr")) {
        int length = (int)strlen(first), start = whole(given, 1, 1, length + 1) - 1;
        tn_append(out, first + start, (size_t)whole(given, 2, 0, length - start));
    } else if (tn_pov_is_among(name, "strlwr strupr ")) {
        for (bool up = is_word(name, "strupr"); *first; first++)
            tn_appendf(out, "%c",
                       up && *first >= 'a' && *first <= 'z' ? *first - 'a' + 'A'
                       : up                                 ? *first
                                                            : tn_lower(*first));
    } else {
        return tn_pov_is_among(name, "vstr datetime ");
    }
    return true;
}

static bool evaluate(const call *given, pov_value *result) {
    tn_buffer made = {.arena = given->pov->arena};
    double scalar;
    tn_dvec3 v;
    for (int i = 0; i < given->count; i++)
        tn_pov_spend(given->pov, strlen(text(given, i)) / POV_BYTES_TO_A_STEP);
    if (call_number(given, &scalar))
        *result = float_value(scalar);
    else if (call_vector(given, &v))
        *result = (pov_value){POV_VECTOR, 3, .terms = {v.x, v.y, v.z}};
    else if (call_text(given, &made))
        *result = (pov_value){POV_TEXT, .text = tn_buffer_text(&made)};
    else
        return false;
    if (made.size > LONGEST_STRING)
        tn_pov_error(given->pov, given->name->place, "over the limit of %d bytes in a string",
                     LONGEST_STRING);
    tn_pov_spend(given->pov, made.size / 2);
    return true;
}

bool tn_pov_call(pov_parser *pov, const pov_token *name, pov_value *result) {
    if (is_word(name, "defined")) {
        *result = float_value(tn_pov_is_defined(pov));
        return true;
    }
    if (!may_be_keyword(name) || tn_pov_next_char(cursor_of(pov)) != '(')
        return false;
    call given = {.pov = pov, .name = name};
    tn_pov_expect(pov, '(');
    while (tn_pov_inside(pov, ')')) {
        if (given.count == MOST_ARGUMENTS)
            tn_pov_error(pov, name->place, "over the limit of %d arguments", MOST_ARGUMENTS);
        else
            given.arguments[given.count++] = tn_pov_argument(pov);
        tn_pov_accept(pov, ',');
    }
    if (evaluate(&given, result))
        return true;
    *result = tn_pov_unknown(pov, name);
    return tn_pov_is_among(name, "min_extent max_extent trace inside vturbulence bitwise_and "
                                 "bitwise_or bitwise_xor ");
}
