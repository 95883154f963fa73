/* Rebuilds a material as its engine's file defines it. */
#include "base/context.h"
#include "base/path.h"
#include "base/text.h"
#include "relink/relinking.h"
#include "relink/words.h"

const tn_image_role tn_role_of_slot[TN_CORE_SLOTS] = {TN_ROLE_COLOR, TN_ROLE_NORMAL, TN_ROLE_ORM,
                                                      TN_ROLE_OCCLUSION, TN_ROLE_EMISSIVE};

/* The folder's image for a map that the definition has, or TN_NONE. For a path that leads outside
 * the folder or nowhere, it is the image of that name. */
static uint32_t image_of(const tn_project *project, tn_defined_map map) {
    uint32_t image = map.file == TN_NONE ? TN_NONE : project->files.items[map.file].image;
    return image == TN_NONE && map.name[tn_length_before_extension(map.name)]
               ? tn_folder_find(project->folder, map.name)
               : image;
}

bool tn_has_all_images(const tn_project *project, const tn_definition *definition) {
    for (tn_image_role role = 0; role < TN_ROLE_NONE; role++)
        if (tn_defines_map(definition, role) &&
            image_of(project, definition->maps[role]) == TN_NONE)
            return false;
    return true;
}

static bool says_nothing(const tn_definition *definition) {
    bool has_map = false;
    for (tn_image_role role = 0; role < TN_ROLE_NONE; role++)
        has_map |= tn_defines_map(definition, role);
    return definition->has_unplaced_map && !has_map;
}

const tn_definition *tn_usable_definition(const tn_binding *binding) {
    const tn_definition *definition = binding->definition;
    return definition && !definition->fault && !says_nothing(definition) ? definition : NULL;
}

/* A map that cannot be had leaves the model's own in its place. */
void tn_take_defined_values(const tn_project *project, const tn_definition *definition,
                            tn_material *material) {
    tn_material defined = definition->values;
    defined.name = material->name;
    defined.varies = material->varies;
    defined.id = material->varies ? material->id : 0;
    for (tn_slot slot = TN_CORE_SLOTS; slot-- > 0;) {
        tn_defined_map map = definition->maps[tn_role_of_slot[slot]];
        tn_texture_use *use = &defined.slots[slot];
        *use = definition->values.slots[TN_SLOT_COLOR];
        if (map.name && image_of(project, map) == TN_NONE)
            use->texture = material->slots[slot].texture;
        const tn_project_file *file = map.name && map.file != TN_NONE
                                          ? &project->files.items[map.file]
                                          : &(tn_project_file){0};
        use->wrap_u = file->clamps_u ? TN_WRAP_CLAMP : use->wrap_u;
        use->wrap_v = file->clamps_v ? TN_WRAP_CLAMP : use->wrap_v;
        use->nearest |= file->nearest;
    }
    if (defined.alpha_mode == TN_ALPHA_OPAQUE)
        defined.color.w = 1;
    *material = defined;
}

static void note_lost_map(tn_relinking *job, tn_image_role role, tn_defined_map map) {
    const char *fault = map.file == TN_NONE ? "is not in the project"
                        : map.name[tn_length_before_extension(map.name)]
                            ? "lies outside the folder of images"
                            : "is not an image";
    tn_add_reason(job->arena, job->choice, "%s: %s %s", tn_role_names[role], map.name, fault);
    if (role == TN_ROLE_COLOR && !tn_has_map(job->choice, role)) {
        job->lost_color = true;
        job->color_name = map.name;
    }
}

void tn_take_defined_maps(tn_relinking *job, const tn_project *project, const tn_binding *binding) {
    const tn_definition *definition = job->definition = tn_usable_definition(binding);
    tn_choice *choice = job->choice;
    if (!binding->definition)
        return;
    const char *path = binding->definition->path, *fault = binding->definition->fault;
    if (fault)
        tn_warn(tn_context_of(job->arena), "%s %s", tn_printable(job->arena, path), fault);
    tn_add_reason(job->arena, choice, "%s %s%s", path, binding->why,
                  fault         ? ", but cannot be used"
                  : !definition ? ", but its shader is unknown and it has no map that names tell"
                  : definition->guessed ? "; its shader is unknown, so names tell what its maps are"
                                        : "");
    choice->material_file = definition ? path : NULL;
    for (tn_image_role role = 0; definition && role < TN_ROLE_NONE; role++) {
        tn_defined_map map = definition->maps[role];
        uint32_t image = map.name ? image_of(project, map) : TN_NONE;
        bool dark = role == TN_ROLE_EMISSIVE && tn_length2(definition->values.emission) == 0;
        if (map.name && image == TN_NONE && !dark) {
            note_lost_map(job, role, map);
            /* Without the images' .meta files no GUID leads anywhere, and names must do. */
            choice->given |= (uint32_t)project->knows_images << role;
            continue;
        }
        choice->given |= 1U << role;
        choice->files[role] = dark ? TN_NONE : image;
        if (tn_has_map(choice, role))
            tn_add_reason(job->arena, choice, "%s: %s is in the material file", tn_role_names[role],
                          job->files[image].path);
        job->flips_green |= role == TN_ROLE_NORMAL && map.name && map.file != TN_NONE &&
                            project->files.items[map.file].flips_green;
    }
}
