/* Channel packing: from whatever each map holds to glTF's channels. */
#include "base/text.h"
#include "image/srgb.h"
#include "relink/relinking.h"

#define WATER_ROUGHNESS 0.09F
#define UNKNOWN_ROUGHNESS 0.75F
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
        return channel == TN_RED && !(ending && file->role == role && !ending->has_channels)
                   ? TN_ROLE_NONE
                   : orm[channel];
    if (ending && ending->has_channels && file->role == role)
        return ending->channels[channel];
    switch (role) {
    case TN_ROLE_COLOR:
        return channel == TN_ALPHA && !job->definition && job->choice->kind != TN_KIND_TRANSPARENT
                   ? job->rules->color_alpha
                   : TN_ROLE_NONE;
    case TN_ROLE_ORM: return orm[channel];
    case TN_ROLE_MASK: return hdrp[channel];
    case TN_ROLE_METALLIC:
        return channel == TN_RED ? role : channel == TN_ALPHA ? TN_ROLE_GLOSS : TN_ROLE_NONE;
    case TN_ROLE_OPACITY:
        return channel == (tn_has_alpha(traits) ? TN_ALPHA : TN_RED) ? role : TN_ROLE_NONE;
    default: return channel == TN_RED ? role : TN_ROLE_NONE;
    }
}

/* A full alpha is what an exporter writes where there was none, so it says nothing. */
static tn_tap tap_in(const tn_relinking *job, tn_image_role role, tn_image_role quantity) {
    uint32_t file = job->choice->files[role];
    for (uint16_t channel = TN_RED; file != TN_NONE && channel <= TN_ALPHA; channel++) {
        tn_image_role held = held_in(job, role, channel);
        bool inverted = quantity == TN_ROLE_ROUGHNESS && held == TN_ROLE_GLOSS;
        if ((held == quantity || inverted) &&
            (channel != TN_ALPHA || tn_has_alpha(tn_traits_at(job, file))))
            return (tn_tap){file, channel, inverted, 0};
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
        return (tn_tap){color, TN_ALPHA, 0, 0};
    return tap;
}

/* In a grey image any channel will do, and the one that glTF reads saves making a new image. */
static tn_tap tap_for(tn_relinking *job, tn_image_role quantity, uint16_t wanted) {
    tn_tap tap = tn_find_channel(job, quantity);
    if (tap.file == TN_NONE)
        return tap;
    if (tap.channel != TN_ALPHA && wanted != TN_ALPHA && tn_traits_at(job, tap.file)->grey &&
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
    if (job->has_defined_mode) {
        if (material->alpha_mode != TN_ALPHA_OPAQUE)
            job->mixes[TN_SLOT_COLOR].taps[TN_ALPHA] = tap_for(job, TN_ROLE_OPACITY, TN_ALPHA);
        return;
    }
    bool as_had =
        job->rules->color_alpha == TN_ROLE_OPACITY && material->alpha_mode != TN_ALPHA_OPAQUE;
    bool glows_through = kind == TN_KIND_EMISSIVE && (as_had || material->color.w < 1 ||
                                                      tn_has_map(job->choice, TN_ROLE_OPACITY));
    if (kind != TN_KIND_TRANSPARENT && kind != TN_KIND_WATER && !glows_through) {
        material->alpha_mode = TN_ALPHA_OPAQUE;
        return;
    }
    tn_tap tap = job->mixes[TN_SLOT_COLOR].taps[TN_ALPHA] = tap_for(job, TN_ROLE_OPACITY, TN_ALPHA);
    if (as_had && job->from_gltf)
        return;
    bool cut_out = kind != TN_KIND_WATER && material->color.w >= 1 && tap.file != TN_NONE &&
                   tn_traits_at(job, tap.file)->two_tone[tap.channel];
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
        if (job->had[TN_SLOT_COLOR] == TN_NONE && !job->definition)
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
    if (job->definition && tn_is_given(job->choice, TN_ROLE_NORMAL))
        return job->flips_green ? "its import settings" : NULL;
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
    mix->taps[TN_RED].channel = packing == TN_NORMALS_UNITY ? TN_ALPHA : TN_RED;
    mix->taps[TN_GREEN].inverted = flipped != NULL;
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

/* The tap and the factor whose product is the ramp. A channel that is all one value needs no tap.
 */
static tn_tap tap_of_ramp(const tn_relinking *job, tn_ramp ramp, float *factor) {
    uint32_t file = job->choice->files[ramp.map];
    const tn_traits *traits = tn_traits_at(job, file);
    uint8_t low = traits->low[ramp.channel];
    if (low == traits->high[ramp.channel] || ramp.at_black == ramp.at_white) {
        *factor = ramp.at_black + (ramp.at_white - ramp.at_black) * (float)low / 255;
        return TN_NO_TAP;
    }
    *factor = fmaxf(ramp.at_black, ramp.at_white);
    return (tn_tap){file, ramp.channel, ramp.at_black > ramp.at_white,
                    tn_unit_to_byte(fminf(ramp.at_black, ramp.at_white) / *factor)};
}

/* A rule's map, or one of an unknown shader, is read as its name says. If a map is lost, its white
 * might be a mirror, so the factor is then `if_lost`. */
static tn_tap defined_tap(tn_relinking *job, tn_image_role quantity, tn_ramp ramp, uint16_t wanted,
                          float if_lost, float *factor) {
    const tn_choice *choice = job->choice;
    bool defined = tn_defines_map(job->definition, ramp.map);
    bool ruled = ramp.map != quantity && tn_has_map(choice, quantity);
    if (defined && !ruled && tn_has_map(choice, ramp.map)) {
        const tn_traits *traits = tn_traits_at(job, choice->files[ramp.map]);
        ramp.channel = traits->grey && ramp.channel != TN_ALPHA ? wanted : ramp.channel;
        return tap_of_ramp(job, ramp, factor);
    }
    bool by_name = job->definition->guessed || tn_has_map(choice, quantity);
    tn_tap tap = by_name ? tap_for(job, quantity, wanted) : TN_NO_TAP;
    *factor = tap.file != TN_NONE ? 1 : defined ? if_lost : ramp.at_white;
    return tap;
}

static void tap_defined_surface(tn_relinking *job, tn_tap *packed, tn_tap *occlusion) {
    const tn_definition *definition = job->definition;
    tn_material *material = job->material;
    tn_ramp shade = definition->occlusion;
    material->occlusion_strength = tn_defines_map(definition, shade.map) ? 1 - shade.at_black : 1;
    shade.at_black = 0;
    *occlusion = defined_tap(job, TN_ROLE_OCCLUSION, shade, TN_RED, 1, &(float){0});
    packed[TN_GREEN] = defined_tap(job, TN_ROLE_ROUGHNESS, definition->roughness, TN_GREEN,
                                   UNKNOWN_ROUGHNESS, &material->roughness);
    packed[TN_BLUE] =
        defined_tap(job, TN_ROLE_METALLIC, definition->metal, TN_BLUE, 0, &material->metal);
}

static void tap_named_surface(tn_relinking *job, tn_tap *packed, tn_tap *occlusion) {
    tn_material *material = job->material;
    *occlusion = tap_for(job, TN_ROLE_OCCLUSION, TN_RED);
    packed[TN_GREEN] = tap_for(job, TN_ROLE_ROUGHNESS, TN_GREEN);
    packed[TN_BLUE] = tap_for(job, TN_ROLE_METALLIC, TN_BLUE);
    bool unsaid = job->rules->color_alpha == TN_ROLE_METALLIC;
    bool found_one = packed[TN_GREEN].file != TN_NONE || packed[TN_BLUE].file != TN_NONE;
    if (packed[TN_GREEN].file == TN_NONE && unsaid)
        material->roughness = 1;
    if (packed[TN_BLUE].file == TN_NONE && (unsaid || (found_one && material->metal >= 1)))
        material->metal = 0;
    settle_factor(job, packed[TN_GREEN], &material->roughness);
    settle_factor(job, packed[TN_BLUE], &material->metal);
}

static void plan_surface(tn_relinking *job) {
    tn_material *material = job->material;
    tn_tap *packed = job->mixes[TN_SLOT_METAL_ROUGH].taps,
           *occlusion = job->mixes[TN_SLOT_OCCLUSION].taps;
    if (job->choice->kind == TN_KIND_WATER) {
        occlusion[TN_RED] = tap_for(job, TN_ROLE_OCCLUSION, TN_RED);
        material->roughness = WATER_ROUGHNESS;
        material->metal = 0;
        material->ior = WATER_IOR;
        return;
    }
    (job->definition ? tap_defined_surface : tap_named_surface)(job, packed, &occlusion[TN_RED]);
    bool found_one = packed[TN_GREEN].file != TN_NONE || packed[TN_BLUE].file != TN_NONE;
    /* One image serves both slots if it came as one. */
    bool together = occlusion[TN_RED].file == packed[TN_GREEN].file ||
                    occlusion[TN_RED].file == packed[TN_BLUE].file;
    if (found_one && occlusion[TN_RED].file != TN_NONE && together) {
        packed[TN_RED] = occlusion[TN_RED];
        job->mixes[TN_SLOT_OCCLUSION] = job->mixes[TN_SLOT_METAL_ROUGH];
    }
}

/* A factor does not cancel a channel that no tap fills, unless it is 0. */
static void shield_unread_channels(tn_relinking *job) {
    tn_mix *mix = &job->mixes[TN_SLOT_METAL_ROUGH];
    bool rough_is_unread = mix->taps[TN_GREEN].file == TN_NONE,
         metal_is_unread = mix->taps[TN_BLUE].file == TN_NONE;
    bool shared = mix->taps[TN_RED].file != TN_NONE;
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
    if (file == TN_NONE && job->definition && tn_defines_map(job->definition, TN_ROLE_EMISSIVE) &&
        job->has_defined_mode) {
        job->material->emission = tn_v3(0, 0, 0); /* without its map, all of it would glow */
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
