#include "pipeline/plan.h"

// clang-format off
const tn_option_group tn_option_groups[] = {
    {tn_read_option_table,     offsetof(tn_plan, reading),   TN_PHASE_READING, false},
    {tn_uv_set_option_table,   offsetof(tn_plan, reading),   TN_PHASE_READING, true},
    {tn_relink_option_table,   offsetof(tn_plan, relinking), TN_PHASE_READING, true},
    {tn_model_option_table,    offsetof(tn_plan, model),     TN_PHASE_STEPS,   true},
    {tn_fitting_option_table,  offsetof(tn_plan, collider),  TN_PHASE_STEPS,   false},
    {tn_uv_option_table,       offsetof(tn_plan, uv),        TN_PHASE_STEPS,   false},
    {tn_bake_option_table,     offsetof(tn_plan, bake),      TN_PHASE_STEPS,   false},
    {tn_lightmap_option_table, offsetof(tn_plan, lightmap),  TN_PHASE_STEPS,   false},
    {tn_lod_option_table,      offsetof(tn_plan, lods),      TN_PHASE_STEPS,   false},
    {tn_collider_option_table, offsetof(tn_plan, collider),  TN_PHASE_STEPS,   false},
    {tn_layout_option_table,   offsetof(tn_plan, layout),    TN_PHASE_STEPS,   false},
    {tn_write_option_table,    offsetof(tn_plan, writing),   TN_PHASE_WRITING, false},
    {tn_still_option_table,    offsetof(tn_plan, still),     TN_PHASE_WRITING, false},
    {0}};
// clang-format on

tn_plan *tn_plan_new(tn_arena *arena) {
    tn_plan *plan = tn_new(arena, tn_plan, 1);
    plan->uv = tn_uv_defaults();
    plan->bake = tn_bake_defaults();
    plan->lods = tn_lod_defaults();
    plan->lightmap = tn_lightmap_defaults();
    plan->still = tn_still_defaults();
    return plan;
}

bool tn_plan_apply(tn_arena *arena, tn_plan *plan, tn_phase phase, tn_settings settings,
                   tn_error *error) {
    for (const tn_setting *at = settings.items; at < settings.items + settings.count; at++) {
        for (const tn_option_group *group = tn_option_groups; group->table; group++) {
            const tn_option *option =
                group->phase == phase ? tn_option_find(group->table, at->name) : NULL;
            if (option &&
                !tn_option_set(arena, option, (char *)plan + group->offset, at->value, error))
                return false;
        }
    }
    return true;
}
