/* Our assets and verdicts, as the public header's plain data. */
#pragma once

#include "asset/asset.h"
#include "budget/verdict.h"

/* Later changes to the asset do not show in it. It shares the asset's names. */
const tn_prop_data *tn_describe_asset(tn_arena *arena, const tn_asset *asset);

const tn_report_data *tn_describe_verdict(tn_arena *arena, const tn_verdict *verdict);
