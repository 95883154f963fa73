#include "report/parameters.h"

#include "base/text.h"

json_t *tn_parameters_json(tn_arena *arena, tn_parameters parameters) {
    tn_strings types = tn_split(arena, TN_PARAMETER_TYPES, '|');
    json_t *list = json_array();
    for (const tn_parameter *at = parameters.items; at < parameters.items + parameters.count; at++)
        tn_json_push(
            &list,
            json_pack("{ss ss ss so so so so ss}", "name", at->name, "type", types.items[at->type],
                      "unit", at->unit, "default", tn_json_text(at->fallback), "min",
                      tn_json_figure(at->range.low), "max", tn_json_figure(at->range.high),
                      "choices",
                      at->choices ? tn_json_texts(tn_split(arena, at->choices, '|')) : json_null(),
                      "help", at->help));
    return list;
}
