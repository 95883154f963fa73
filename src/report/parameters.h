/* A recipe's parameters, as `tenon info --json` lists them. */
#pragma once

#include "base/json.h"
#include "options/parameter.h"

json_t *tn_parameters_json(tn_arena *arena, tn_parameters parameters);
