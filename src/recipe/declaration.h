/* Reads the table that a recipe passes to tenon.recipe. */
#pragma once

#include "recipe/fields.h"
#include "recipe/recipe.h"

/* Fills in the name, parameters and falsifiers. */
void tn_read_declaration(lua_State *lua, int index, tn_recipe *recipe);

/* Turns a table of options into settings, and checks each as the command line would. */
tn_settings tn_lua_options(lua_State *lua, int index);
