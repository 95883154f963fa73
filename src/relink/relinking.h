/* One material while it is rebuilt, and the steps that it goes through in order. */
#pragma once

#include "relink/choice.h"
#include "relink/engine/binding.h"
#include "relink/folder.h"
#include "relink/pictures.h"

typedef struct tn_relinking {
    tn_arena *arena;
    const tn_rules *rules;
    const tn_image_file *files;
    const tn_picture_file *pictures; /* one for each file; NULL if no image is opened */
    bool from_gltf;                  /* so what the material has already means what it says */
    const tn_definition *definition; /* its engine's; may be NULL */
    bool flips_green;                /* the engine does, as it imports the normal map */
    bool has_defined_mode;           /* no rule overrides the definition's kind */
    tn_choice *choice;
    tn_material *material;
    uint32_t had[TN_CORE_SLOTS]; /* the file that the model had in each slot, or TN_NONE */
    const char *color_name;      /* of the colour texture, even a missing one; else "" */
    bool lost_color;             /* it names a colour texture that cannot be had */
    tn_mix mixes[TN_CORE_SLOTS];
} tn_relinking;

/* In defined.c. */
extern const tn_image_role tn_role_of_slot[TN_CORE_SLOTS];

/* NULL if the binding has none, or one with a fault, or one that says nothing. */
const tn_definition *tn_usable_definition(const tn_binding *binding);

bool tn_has_all_images(const tn_project *project, const tn_definition *definition);

/* Replaces all but the material's name. */
void tn_take_defined_values(const tn_project *project, const tn_definition *definition,
                            tn_material *material);

/* Settles each role but those whose images cannot be had. */
void tn_take_defined_maps(tn_relinking *job, const tn_project *project, const tn_binding *binding);

/* In evidence.c. Drops or recasts the maps whose pixels belie their names. */
void tn_weigh_pixels(tn_relinking *job);

/* In kind.c. */
void tn_decide_kind(tn_relinking *job);

/* In channels.c. The channel that holds a quantity, from the map that says it most directly.
 * Roughness may come from gloss. */
tn_tap tn_find_channel(const tn_relinking *job, tn_image_role quantity);

/* In channels.c. Sets the material's factors and the mixes of its slots. Needs the pictures. */
void tn_plan_channels(tn_relinking *job);

static inline const tn_traits *tn_traits_at(const tn_relinking *job, uint32_t file) {
    return &job->pictures[file].traits;
}
