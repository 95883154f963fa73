/* What the page draws on: a recipe's terrain, and the curves in its input files. Only the recipe
 * knows where those go, so it is run, and asked afterwards what it has read. */
#include "jobs/plan.h"
#include "spatial/ground.h"
#include "studio/server.h"

enum {
    SIDE = 257 /* samples */
};

static json_t *point_json(tn_dvec3 point) {
    return json_pack("[ooo]", tn_json_figure(point.x), tn_json_figure(point.y),
                     tn_json_figure(point.z));
}

/* Floats in rows of rising y: heights above the box's floor, and NaN where there is no ground. */
static void answer_terrain(tn_exchange *exchange, const tn_ground *ground) {
    tn_box box = tn_ground_bounds(ground);
    tn_dvec3 step = tn_scale(tn_box_size(box), 1.0 / (SIDE - 1));
    float *heights = tn_new(exchange->arena, float, SIDE *SIDE);
    for (uint32_t row = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++) {
            tn_dvec3 above = {box.low.x + step.x * column, box.low.y + step.y * row, INFINITY};
            heights[row * SIDE + column] = (float)(tn_ground_below(ground, above) - box.low.z);
        }
    }
    exchange->download = (tn_bytes){(const uint8_t *)heights, sizeof *heights * SIDE * SIDE};
    tn_answer(exchange, "terrain",
              json_pack("{sososi}", "low", point_json(box.low), "high", point_json(box.high),
                        "side", SIDE));
}

static json_t *curves_json(tn_curves curves) {
    json_t *list = json_array();
    for (const tn_curve *curve = curves.items; curve < curves.items + curves.count; curve++) {
        json_t *points = json_array();
        for (uint32_t i = 0; i < curve->count; i++)
            tn_json_push(&points, point_json(curve->points[i]));
        tn_json_push(&list, json_pack("{sosb}", "points", points, "closed", curve->closed));
    }
    return list;
}

bool tn_site_route(tn_exchange *exchange, tn_error *error) {
    tn_request request;
    const tn_plan *plan = tn_read_order(exchange, &request, error)
                              ? tn_plan_shapes(exchange->arena, &request, NULL, error)
                              : NULL;
    if (!plan)
        return false;
    /* A path that misses the ground fails the build, and that is when the ground is most wanted. */
    tn_recipe_build(plan->recipe, NULL, &(tn_error){0});
    tn_checkpoint(tn_context_of(exchange->arena));
    const tn_ground *ground = NULL;
    json_t *curves = json_object();
    for (uint32_t i = 0; i < plan->recipe->inputs.count; i++) {
        const tn_input *input = &plan->recipe->inputs.items[i];
        tn_json_put(&curves, input->name, curves_json(input->curves));
        ground = ground ? ground : input->ground;
    }
    tn_answer(exchange, "curves", curves);
    if (ground)
        answer_terrain(exchange, ground);
    return true;
}
