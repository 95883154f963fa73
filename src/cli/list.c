#include "base/json.h"
#include "cli/commands.h"
#include "recipe/recipe.h"
#include "report/report.h"

static bool list(tn_invocation *call, tn_error *error) {
    tn_strings names = tn_shipped_recipes(call->arena);
    const char **abouts = tn_new(call->arena, const char *, names.count);
    for (uint32_t i = 0; i < names.count; i++) {
        const tn_recipe *recipe = tn_recipe_load(call->arena, names.items[i], error);
        if (!recipe)
            return false;
        abouts[i] = recipe->about;
    }
    tn_buffer out = {.arena = call->arena};
    if (call->json) {
        json_t *recipes = json_array();
        for (uint32_t i = 0; i < names.count; i++)
            tn_json_push(&recipes, json_pack("{ssss}", "name", names.items[i], "about", abouts[i]));
        tn_json_append(&out, json_pack("{siso}", "format", TN_REPORT_FORMAT, "recipes", recipes),
                       false);
    }
    for (uint32_t i = 0; i < names.count && !call->json; i++)
        tn_appendf(&out, "%-16s%s\n", names.items[i], abouts[i]);
    tn_print(&out);
    return true;
}

const tn_command tn_list_command = {
    .name = "list", .usage = "", .summary = "List the shipped recipes", .run = list};
