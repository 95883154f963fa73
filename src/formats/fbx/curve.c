#include "formats/fbx/curve.h"

#include <string.h>

/* The bits of a key's flags. */
enum {
    STEP = 0x2,
    CUBIC = 0x8,
    STEP_EARLY = 0x100,
    FIRST_HANDLE = 0x1000000 /* it has a length of its own; the next bit is for the second */
};

static uint32_t as_bits(double whole) {
    return fabs(whole) <= UINT32_MAX ? (uint32_t)(int64_t)whole : 0;
}

/* Since version 7200, a text file spells these floats as the integers of their bits. */
static uint32_t bits_of_float(const fbx_scene *scene, double number) {
    float narrow = (float)number;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return scene->text && scene->version >= 7200 && number == floor(number) ? as_bits(number)
                                                                            : bits;
}

/* `data` has two slopes, and then the two handles' lengths packed in 16 bits each. */
static void set_segment(const fbx_scene *scene, fbx_key *key, uint32_t flags, const double *data) {
    key->easing = flags & STEP ? TN_EASE_STEP : flags & CUBIC ? TN_EASE_CUBIC : TN_EASE_LINEAR;
    key->steps_early = flags & STEP_EARLY;
    for (int end = 0; end < 2; end++) {
        uint32_t slope = bits_of_float(scene, data[end]),
                 length = bits_of_float(scene, data[2]) >> 16 * end & 0xffff;
        memcpy(&key->slopes[end], &slope, sizeof slope);
        key->slopes[end] = isfinite(key->slopes[end]) ? key->slopes[end] : 0;
        key->handles[end] =
            flags & (uint32_t)FIRST_HANDLE << end ? fminf((float)length / 9999, 1) : 1.0F / 3;
    }
}

/* Runs of keys share their flags and slopes. A key without any is linear. */
static void read_segments(const fbx_scene *scene, tn_arena *arena, const fbx_record *record,
                          fbx_curve *curve) {
    fbx_numbers runs = tn_fbx_array(scene->import, arena, record, "KeyAttrRefCount");
    fbx_numbers flags = tn_fbx_array(scene->import, arena, record, "KeyAttrFlags");
    fbx_numbers data = tn_fbx_array(scene->import, arena, record, "KeyAttrDataFloat");
    uint32_t run_count = TN_MIN(runs.count, TN_MIN(flags.count, data.count / 4));
    for (size_t run = 0, key = 0; run < run_count; run++)
        for (uint32_t i = 0; i < runs.items[run] && key < curve->count; i++)
            set_segment(scene, &curve->items[key++], as_bits(flags.items[run]),
                        data.items + 4 * run);
}

fbx_curve tn_fbx_read_curve(const fbx_scene *scene, tn_arena *arena, const fbx_object *object) {
    fbx_numbers ticks = tn_fbx_array(scene->import, arena, object->record, "KeyTime");
    fbx_numbers values = tn_fbx_array(scene->import, arena, object->record, "KeyValueFloat");
    const char *fault = ticks.count != values.count ? "has not one value for each time" : NULL;
    fbx_curve curve = {0};
    for (uint32_t i = 0; i < ticks.count && !fault; i++) {
        fault = !isfinite(ticks.items[i]) || !isfinite((float)values.items[i])
                    ? "has a key that is not finite"
                : i && ticks.items[i] < ticks.items[i - 1] ? "has times that go backward"
                                                           : NULL;
        tn_push(arena, &curve,
                (fbx_key){ticks.items[i] / FBX_TICKS_A_SECOND, .value = values.items[i]});
    }
    if (fault) {
        tn_import_error(scene->import, "the animation curve %lld %s",
                        (long long)value_at(object->record, 0).whole, fault);
        return (fbx_curve){0};
    }
    read_segments(scene, arena, object->record, &curve);
    return curve;
}

static double bezier(double a, double b, double c, double d, double t) {
    double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/* Time is itself a cubic of the parameter, which bisection finds. */
static double cubic_at(const fbx_key *key, double share) {
    double span = key[1].seconds - key->seconds, t = 0.5;
    for (int halving = 2; halving < 32; halving++)
        t +=
            ldexp(bezier(0, key->handles[0], 1 - key->handles[1], 1, t) < share ? 1 : -1, -halving);
    return bezier(key->value, key->value + key->slopes[0] * span * key->handles[0],
                  key[1].value - key->slopes[1] * span * key->handles[1], key[1].value, t);
}

double tn_fbx_curve_at(const fbx_curve *curve, double seconds) {
    uint32_t low = 0, high = curve->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(curve->items[middle].seconds <= seconds ? &low : &high) = middle;
    }
    const fbx_key *key = &curve->items[low];
    if (high == curve->count || seconds <= key->seconds)
        return key->value;
    double share = (seconds - key->seconds) / (key[1].seconds - key->seconds);
    switch (key->easing) {
    case TN_EASE_STEP: return key[key->steps_early].value;
    case TN_EASE_CUBIC: return cubic_at(key, share);
    default: return key->value + (key[1].value - key->value) * share;
    }
}
