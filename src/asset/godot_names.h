/* Godot's importer changes a node's type by the ending of its name. */
#pragma once

#include <stdbool.h>

/* Whether it would: cart_wheel_01 becomes a vehicle's wheel. A word counts in any case, after `-`
 * or `_` at the end of the name but for a number, or after `$` anywhere in it. Godot first
 * turns what a node's name may not hold, such as a dot, into `_`. */
bool tn_godot_reserves(const char *name);

/* The same for a material, which it would make transparent, or paint with vertex colours. */
bool tn_godot_reserves_material(const char *name);
