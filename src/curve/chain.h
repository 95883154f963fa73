/* Joins loose lines and arcs into whole paths. */
#pragma once

#include "curve/plan.h"

/* Joins open curves end to end wherever just two ends meet, within about `within`. A chain runs the
 * way of its earliest curve, and takes that one's place in the order. */
tn_curves tn_chain_curves(tn_arena *arena, tn_curves curves, double within);
