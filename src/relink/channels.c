/* Channel packing: from whatever each map holds to glTF's channels. */
#include "base/text.h"
#include "relink/relinking.h"

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA
};

#define WATER_ROUGHNESS 0.09F
#define WATER_IOR 1.333F
#define LOUD_COLOR tn_v4(1, 0, 1, 1)

static const char *const channel_names[] = {"red", "green", "blue", "alpha"};

static tn_image_role held_in(const tn_relinking *job, tn_image_role role, uint32_t channel) {
    static const tn_image_role orm[] = {TN_ROLE_OCCLUSION, TN_ROLE_ROUGHNESS, TN_ROLE_METALLIC,
                                        TN_ROLE_NONE},
                               hdrp[] = {TN_ROLE_METALLIC, TN_ROLE_OCCLUSION, TN_ROLE_NONE,
                                         TN_ROLE_GLOSS};
    const tn_image_file *file = &job->files[job->choice->files[role]];
    const tn_traits *traits = tn_traits_at(job, job->choice->files[role]);
    const tn_ending *ending = file->reading.ending;
    /* Whatever the model's own map was named, its red may be anything. */
    if (role == TN_ROLE_ORM && job->choice->files[role] == job->had[TN_SLOT_METAL_ROUGH])
        return channel == RED && !(ending && file->role == role && !ending->has_channels)
                   ? TN_ROLE_NONE
                   : orm[channel];
    if (ending && ending->has_channels && file->role == role)
        return ending->channels[channel];
    switch (role) {
    case TN_ROLE_COLOR:
        return channel == ALPHA && job->choice->kind != TN_KIND_TRANSPARENT
                   ? job->rules->color_alpha
                   : TN_ROLE_NONE;
    case TN_ROLE_ORM: return orm[channel];
    case TN_ROLE_MASK: return hdrp[channel];
    case TN_ROLE_METALLIC:
        return channel == RED ? role : channel == ALPHA ? TN_ROLE_GLOSS : TN_ROLE_NONE;
    case TN_ROLE_OPACITY:
        return channel == (tn_has_alpha(traits) ? ALPHA : RED) ? role : TN_ROLE_NONE;
    default: return channel == RED ? role : TN_ROLE_NONE;
    }
}

/* A full alpha is what an exporter writes where there was none, so it says nothing. */
static tn_tap tap_in(const tn_relinking *job, tn_image_role role, tn_image_role quantity) {
    uint32_t file = job->choice->files[role];
    for (uint16_t channel = RED; file != TN_NONE && channel <= ALPHA; channel++) {
        tn_image_role held = held_in(job, role, channel);
        bool inverted = quantity == TN_ROLE_ROUGHNESS && held == TN_ROLE_GLOSS;
        if ((held == quantity || inverted) &&
            (channel != ALPHA || tn_has_alpha(tn_traits_at(job, file))))
            return (tn_tap){file, channel, inverted};
    }
    return TN_NO_TAP;
}

/* What the model links comes first, but for a channel that it left white. */
static tn_tap linked_channel(const tn_relinking *job, tn_image_role quantity) {
    tn_tap tap = tn_is_given(job->choice, TN_ROLE_ORM) && !tn_is_given(job->choice, quantity)
                     ? tap_in(job, TN_ROLE_ORM, quantity)
                     : TN_NO_TAP;
    return tap.file != TN_NONE && tn_traits_at(job, tap.file)->low[tap.channel] < 255 ? tap
                                                                                      : TN_NO_TAP;
}

tn_tap tn_find_channel(const tn_relinking *job, tn_image_role quantity) {
    const tn_image_role order[] = {quantity,         TN_ROLE_GLOSS,    TN_ROLE_ORM,
                                   TN_ROLE_MASK,     TN_ROLE_METALLIC, TN_ROLE_ROUGHNESS,
                                   TN_ROLE_SPECULAR, TN_ROLE_COLOR};
    tn_tap tap = linked_channel(job, quantity);
    for (size_t i = 0; i < TN_COUNT(order) && tap.file == TN_NONE; i++)
        tap = tap_in(job, order[i], quantity);
    uint32_t color = job->choice->files[TN_ROLE_COLOR];
    if (tap.file == TN_NONE && quantity == TN_ROLE_OPACITY && color != TN_NONE &&
        tn_has_alpha(tn_traits_at(job, color)))
        return (tn_tap){color, ALPHA, 0};
    return tap;
}

/* In a grey image any channel will do, and the one that glTF reads saves making a new image. */
static tn_tap tap_for(tn_relinking *job, tn_image_role quantity, uint16_t wanted) {
    tn_tap tap = tn_find_channel(job, quantity);
    if (tap.file == TN_NONE)
        return tap;
    if (tap.channel != ALPHA && wanted != ALPHA && tn_traits_at(job, tap.file)->grey &&
        tap.file == job->choice->files[quantity])
        tap.channel = wanted;
    else if (tap.inverted || tap.channel != wanted)
        tn_add_reason(job->arena, job->choice, "%s is %sthe %s of %s", tn_role_names[quantity],
                      tap.inverted ? "1 minus " : "", channel_names[tap.channel],
                      job->files[tap.file].path);
    return tap;
}

static void plan_alpha(tn_relinking *job) {
    tn_material *material = job->material;
    tn_material_kind kind = job->choice->kind;
    bool as_had =
        job->rules->color_alpha == TN_ROLE_OPACITY && material->alpha_mode != TN_ALPHA_OPAQUE;
    bool glows_through = kind == TN_KIND_EMISSIVE && (as_had || material->color.w < 1 ||
                                                      tn_has_map(job->choice, TN_ROLE_OPACITY));
    if (kind != TN_KIND_TRANSPARENT && kind != TN_KIND_WATER && !glows_through) {
        material->alpha_mode = TN_ALPHA_OPAQUE;
        return;
    }
    tn_tap tap = job->mixes[TN_SLOT_COLOR].taps[ALPHA] = tap_for(job, TN_ROLE_OPACITY, ALPHA);
    if (as_had && job->from_gltf)
        return;
    bool cut_out = kind != TN_KIND_WATER && material->color.w >= 1 && tap.file != TN_NONE &&
                   tn_is_two_tone(&job->pictures[tap.file].image, tap.channel);
    material->alpha_mode = cut_out ? TN_ALPHA_MASK : TN_ALPHA_BLEND;
    material->double_sided |= cut_out;
    if (kind != TN_KIND_WATER)
        tn_add_reason(job->arena, job->choice, "%s",
                      cut_out ? "MASK: its alpha is nearly all 0 or 1"
                              : "BLEND: its alpha has values between 0 and 1");
}

static void plan_color(tn_relinking *job) {
    tn_material *material = job->material;
    if (tn_has_map(job->choice, TN_ROLE_COLOR)) {
        job->mixes[TN_SLOT_COLOR] = tn_mix_of(job->choice->files[TN_ROLE_COLOR]);
        if (job->had[TN_SLOT_COLOR] == TN_NONE)
            material->color = tn_v4(1, 1, 1, material->color.w);
    } else if (job->lost_color) {
        material->color = LOUD_COLOR;
    }
    plan_alpha(job);
}

/* Why the green of a normal map runs down the image; NULL if it runs up. */
static const char *why_flipped(const tn_relinking *job, uint32_t index) {
    const tn_image_file *file = &job->files[index];
    const tn_traits *traits = tn_traits_at(job, index);
    if (job->from_gltf && index == job->had[TN_SLOT_NORMAL])
        return NULL;
    if (file->green)
        return file->green == TN_GREEN_DOWN ? "its name" : NULL;
    if (job->rules->green)
        return job->rules->green == TN_GREEN_DOWN ? "the rules" : NULL;
    if (traits->green)
        return traits->green == TN_GREEN_DOWN ? "its slopes" : NULL;
    return file->unreal && traits->normals != TN_NORMALS_UNITY ? "its Unreal name" : NULL;
}

static void plan_normal(tn_relinking *job) {
    uint32_t file = job->choice->files[TN_ROLE_NORMAL];
    if (file == TN_NONE)
        return;
    tn_mix *mix = &job->mixes[TN_SLOT_NORMAL];
    tn_normal_packing packing = tn_traits_at(job, file)->normals;
    const char *flipped = why_flipped(job, file);
    *mix = tn_mix_of(file);
    mix->rebuild_z = packing == TN_NORMALS_UNITY || packing == TN_NORMALS_XY;
    mix->taps[RED].channel = packing == TN_NORMALS_UNITY ? ALPHA : RED;
    mix->taps[GREEN].inverted = flipped != NULL;
    if (mix->rebuild_z)
        tn_add_reason(job->arena, job->choice, "the normal map has %s, so Z is rebuilt",
                      packing == TN_NORMALS_UNITY ? "X in alpha, as Unity packs it" : "no blue");
    if (flipped)
        tn_add_reason(job->arena, job->choice,
                      "the normal map is DirectX by %s, so green is flipped", flipped);
}

/* A factor multiplies its map, so one that stood in for a map must become 1. */
static void settle_factor(const tn_relinking *job, tn_tap tap, float *factor) {
    if (tap.file != TN_NONE && tap.file != job->had[TN_SLOT_METAL_ROUGH])
        *factor = 1;
}

static void plan_surface(tn_relinking *job) {
    tn_material *material = job->material;
    tn_tap *packed = job->mixes[TN_SLOT_METAL_ROUGH].taps,
           *occlusion = job->mixes[TN_SLOT_OCCLUSION].taps;
    occlusion[RED] = tap_for(job, TN_ROLE_OCCLUSION, RED);
    if (job->choice->kind == TN_KIND_WATER) {
        material->roughness = WATER_ROUGHNESS;
        material->metal = 0;
        material->ior = WATER_IOR;
        return;
    }
    packed[GREEN] = tap_for(job, TN_ROLE_ROUGHNESS, GREEN);
    packed[BLUE] = tap_for(job, TN_ROLE_METALLIC, BLUE);
    bool unsaid = job->rules->color_alpha == TN_ROLE_METALLIC;
    bool found_one = packed[GREEN].file != TN_NONE || packed[BLUE].file != TN_NONE;
    if (packed[GREEN].file == TN_NONE && unsaid)
        material->roughness = 1;
    if (packed[BLUE].file == TN_NONE && (unsaid || (found_one && material->metal >= 1)))
        material->metal = 0;
    settle_factor(job, packed[GREEN], &material->roughness);
    settle_factor(job, packed[BLUE], &material->metal);
    /* One image serves both slots if it came as one. */
    bool together =
        occlusion[RED].file == packed[GREEN].file || occlusion[RED].file == packed[BLUE].file;
    if (found_one && occlusion[RED].file != TN_NONE && together) {
        packed[RED] = occlusion[RED];
        job->mixes[TN_SLOT_OCCLUSION] = job->mixes[TN_SLOT_METAL_ROUGH];
    }
}

/* A factor does not cancel a channel that no tap fills, unless it is 0. */
static void shield_unread_channels(tn_relinking *job) {
    tn_mix *mix = &job->mixes[TN_SLOT_METAL_ROUGH];
    bool rough_is_unread = mix->taps[GREEN].file == TN_NONE,
         metal_is_unread = mix->taps[BLUE].file == TN_NONE;
    bool shared = mix->taps[RED].file != TN_NONE;
    mix->must_be_made =
        rough_is_unread != metal_is_unread && (rough_is_unread || job->material->metal > 0);
    if (shared)
        job->mixes[TN_SLOT_OCCLUSION] = *mix;
}

static void plan_emission(tn_relinking *job) {
    uint32_t file = job->choice->files[TN_ROLE_EMISSIVE];
    bool dark = tn_length2(job->material->emission) == 0;
    if (job->choice->kind != TN_KIND_EMISSIVE) {
        job->material->emission = tn_v3(0, 0, 0);
        return;
    }
    if (file == TN_NONE && dark)
        file = job->choice->files[TN_ROLE_COLOR];
    if (file != TN_NONE)
        job->mixes[TN_SLOT_EMISSION] = tn_mix_of(file);
    if (dark && (file == TN_NONE || file != job->had[TN_SLOT_EMISSION]))
        job->material->emission = file == TN_NONE ? tn_xyz(job->material->color) : tn_v3(1, 1, 1);
}

void tn_plan_channels(tn_relinking *job) {
    for (int slot = 0; slot < TN_CORE_SLOTS; slot++)
        job->mixes[slot] = tn_mix_of(TN_NONE);
    plan_color(job);
    plan_normal(job);
    plan_surface(job);
    shield_unread_channels(job);
    plan_emission(job);
    if (tn_has_map(job->choice, TN_ROLE_HEIGHT) || tn_has_map(job->choice, TN_ROLE_SPECULAR))
        tn_add_reason(job->arena, job->choice,
                      "height and specular are listed, but the material has no slot for them");
}
