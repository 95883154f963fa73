/* Corrects a map's role from its pixels, where its name misleads. */
#include "base/text.h"
#include "relink/relinking.h"

enum {
    BLACK = 8,
    LEAST_COVERAGE = 32 /* of 255: a grey image that is darker still is a glow, not a cut-out */
};

static bool fits(const tn_image_file *file, const tn_traits *traits, tn_image_role role) {
    const tn_ending *ending = file->reading.ending;
    bool sure = ending && !ending->weak && ending->meaning_count == 1;
    switch (role) {
    case TN_ROLE_COLOR: return false;
    case TN_ROLE_NORMAL: return traits->normals != TN_NOT_NORMALS;
    case TN_ROLE_EMISSIVE:
    case TN_ROLE_SPECULAR: return true;
    case TN_ROLE_ORM: return sure || !traits->grey;
    case TN_ROLE_MASK:
        return (ending && ending->has_channels) || sure || (!traits->grey && tn_has_alpha(traits));
    case TN_ROLE_OPACITY: return sure || (traits->grey && traits->mean[1] >= LEAST_COVERAGE);
    default: return sure || traits->grey;
    }
}

static void recast(tn_relinking *job, tn_image_role role) {
    tn_choice *choice = job->choice;
    uint32_t index = choice->files[role];
    const tn_image_file *file = &job->files[index];
    const tn_ending *ending = file->reading.ending;
    choice->files[role] = TN_NONE;
    for (uint32_t i = 0; ending && i < ending->meaning_count; i++) {
        tn_image_role other = ending->meanings[i];
        if (other == TN_ROLE_NONE || tn_has_map(choice, other) || tn_is_given(choice, other) ||
            !fits(file, tn_traits_at(job, index), other))
            continue;
        choice->files[other] = index;
        tn_add_reason(job->arena, choice, "%s: %s, since its pixels suit that and not %s",
                      tn_role_names[other], file->path, tn_role_names[role]);
        return;
    }
    tn_add_doubt(job->arena, choice, "%s: %s has the name, but not the pixels, of such a map",
                 tn_role_names[role], file->path);
}

static void drop_unreadable(tn_relinking *job) {
    for (tn_image_role role = 0; role < TN_ROLE_NONE; role++) {
        uint32_t *file = &job->choice->files[role];
        if (*file == TN_NONE || !job->pictures[*file].fault)
            continue;
        tn_add_reason(job->arena, job->choice, "%s: %s cannot be read, and is left out",
                      tn_role_names[role], job->files[*file].path);
        job->lost_color |= role == TN_ROLE_COLOR;
        *file = TN_NONE;
    }
}

/* People put heights in an engine's slot for normals, too. */
static void recast_defined_heights(tn_relinking *job) {
    uint32_t *files = job->choice->files, bump = files[TN_ROLE_NORMAL];
    if (!job->definition || bump == TN_NONE || tn_traits_at(job, bump)->normals != TN_NOT_NORMALS)
        return;
    tn_add_reason(job->arena, job->choice, "height: %s, since its pixels are not normals",
                  job->files[bump].path);
    files[TN_ROLE_HEIGHT] = bump;
    files[TN_ROLE_NORMAL] = TN_NONE;
}

void tn_weigh_pixels(tn_relinking *job) {
    tn_choice *choice = job->choice;
    drop_unreadable(job);
    recast_defined_heights(job);
    for (tn_image_role role = TN_ROLE_NORMAL; role < TN_ROLE_NONE; role++) {
        uint32_t file = choice->files[role];
        if (file != TN_NONE && !tn_is_given(choice, role) &&
            !fits(&job->files[file], tn_traits_at(job, file), role))
            recast(job, role);
    }
    uint32_t glow = choice->files[TN_ROLE_EMISSIVE];
    if (glow == TN_NONE || tn_is_given(choice, TN_ROLE_EMISSIVE))
        return;
    const uint8_t *high = tn_traits_at(job, glow)->high;
    if (high[0] < BLACK && high[1] < BLACK && high[2] < BLACK) {
        tn_add_reason(job->arena, choice, "emissive: %s is all black, and is left out",
                      job->files[glow].path);
        choice->files[TN_ROLE_EMISSIVE] = TN_NONE;
    }
}
