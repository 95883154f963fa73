#include "pipeline/arrange.h"

#include "asset/scene.h"
#include "base/text.h"
#include "render/render.h"

#define USUAL_GAP 0.2 /* of the models' mean size */
#define FARTHEST_M 1e6

static bool choose(tn_arrangement *arrangement, tn_arrangement_kind kind, tn_error *error) {
    if (arrangement->kind != TN_ARRANGE_ROW && arrangement->kind != kind)
        return tn_fail(error, TN_ERROR_USAGE,
                       "give only one of --gap, --pitch, --place and --in-place");
    arrangement->kind = kind;
    return true;
}

static bool set_spacing(tn_arrangement *arrangement, tn_arrangement_kind kind, const char *text,
                        tn_error *error) {
    return choose(arrangement, kind, error) &&
           tn_parse_real(text, -FARTHEST_M, FARTHEST_M, &arrangement->spacing_m, error);
}

static bool set_gap(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return set_spacing(data, TN_ARRANGE_GAP, text, error);
}

static bool set_pitch(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return set_spacing(data, TN_ARRANGE_PITCH, text, error);
}

static bool add_place(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_arrangement *arrangement = data;
    uint32_t count = 1;
    for (const char *at = text; *at; at++)
        count += *at == ',';
    if (count < 2 || count > 4 || tn_split(arena, text, ',').count != count)
        return tn_fail(error, TN_ERROR_USAGE, "'%s' is not X,Y or X,Y,Z or X,Y,Z,DEGREES", text);
    double values[4] = {0};
    if (!choose(arrangement, TN_ARRANGE_PLACES, error) ||
        !tn_parse_reals(arena, text, count, values, error))
        return false;
    tn_transform place = tn_rotation(tn_d3(0, 0, 1), fmod(values[3], 360) * TN_DEGREE);
    place.origin = tn_d3(values[0], values[1], values[2]);
    tn_push(arena, &arrangement->places, place);
    return tn_length(place.origin) <= FARTHEST_M ||
           tn_fail(error, TN_ERROR_USAGE, "%s is more than %g m from the origin", text, FARTHEST_M);
}

static bool set_in_place(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    bool wanted = false;
    return tn_parse_switch(text, &wanted, error) &&
           (!wanted || choose(data, TN_ARRANGE_IN_PLACE, error));
}

const tn_option tn_arrangement_flags[] = {
    {"gap", "M", "stand them in a row along X, this far apart (a fifth of their size)", set_gap},
    {"pitch", "M", "in a row with this from origin to origin, as modules are laid", set_pitch},
    {"place", "X,Y[,Z[,DEGREES]]", "where the next file stands, and its turn; one for each",
     add_place},
    {"in-place", NULL, "leave each where its own coordinates put it", set_in_place},
    {0}};

bool tn_check_arrangement(const tn_arrangement *arrangement, uint32_t count, tn_error *error) {
    return arrangement->kind != TN_ARRANGE_PLACES || arrangement->places.count == count ||
           tn_fail(error, TN_ERROR_USAGE, "give one --place for each file: there are %u for %u",
                   arrangement->places.count, count);
}

static double usual_gap(const tn_box *boxes, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        tn_dvec3 size = tn_box_size(boxes[i]);
        sum += (size.x + size.y + size.z) / 3;
    }
    return USUAL_GAP * sum / count;
}

/* The first keeps its x. One that lies across y = 0 keeps its y, so that modules line up. */
static void line_up(tn_transform *places, const tn_box *boxes, uint32_t count, double gap_m) {
    double left = boxes[0].low.x;
    for (uint32_t i = 0; i < count; i++) {
        bool on_line = boxes[i].low.y <= 0 && boxes[i].high.y >= 0;
        places[i] = tn_translation(
            tn_d3(left - boxes[i].low.x, on_line ? 0 : -tn_box_center(boxes[i]).y, 0));
        left += tn_box_size(boxes[i]).x + gap_m;
    }
}

static tn_transform *places_of(tn_arena *arena, const tn_asset *const *models, const tn_box *boxes,
                               uint32_t count, const tn_arrangement *how) {
    if (how->kind == TN_ARRANGE_PLACES)
        return tn_copy(arena, how->places.items, count);
    tn_transform *places = tn_new(arena, tn_transform, count);
    if (how->kind == TN_ARRANGE_ROW || how->kind == TN_ARRANGE_GAP) {
        line_up(places, boxes, count,
                how->kind == TN_ARRANGE_GAP ? how->spacing_m : usual_gap(boxes, count));
        return places;
    }
    for (uint32_t i = 0; i < count; i++)
        places[i] = tn_translation(how->kind == TN_ARRANGE_PITCH
                                       ? tn_d3(i * how->spacing_m, 0, 0)
                                       : tn_sub(models[i]->origin, models[0]->origin));
    return places;
}

const tn_asset *tn_arrange(tn_arena *arena, const tn_asset *const *models, uint32_t count,
                           const tn_arrangement *arrangement, tn_still_options *still) {
    tn_box *boxes = tn_new(arena, tn_box, count);
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = tn_asset_bounds(models[i]);
    tn_transform *places = places_of(arena, models, boxes, count, arrangement);
    bool in_place = arrangement->kind == TN_ARRANGE_IN_PLACE;
    double floor_z = in_place ? INFINITY : 0;
    for (uint32_t i = 0; i < count; i++) {
        double ground_z = still->floor == TN_FLOOR_LOWEST
                              ? boxes[i].low.z
                              : tn_ground_level(arena, models[i], false);
        if (in_place)
            floor_z = fmin(floor_z, ground_z + places[i].origin.z);
        else
            places[i].origin.z -= ground_z;
    }
    if (still->floor == TN_FLOOR_AUTO) {
        still->floor = TN_FLOOR_GIVEN;
        still->floor_z = floor_z;
    }
    return tn_asset_scene(arena, models, places, count);
}
