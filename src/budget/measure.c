#include "budget/measure.h"

#define MEASURE_INFO(name, group, unit, keys) {#name, TN_GROUP_##group, unit, keys},
#define GROUP_NAME(constant, name) name,

const tn_measure_info tn_measures[TN_MEASURE_COUNT] = {TN_MEASURES(MEASURE_INFO)};
const char *const tn_group_names[TN_GROUP_COUNT] = {TN_GROUPS(GROUP_NAME)};
