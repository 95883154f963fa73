/* Pigments and finishes as metallic-roughness materials. A pattern becomes the mean of its colours.
 */
#include "formats/pov/parser.h"

#include "base/path.h"
#include "base/random.h"
#include "formats/pov/finish.h"
#include "image/srgb.h"

#define SURFACES "texture material pigment finish color_map colour_map "
#define MAPS "texture_map pigment_map "

/* The colours met in one block. */
typedef struct blend {
    double sums[4];
    uint32_t count;
} blend;

static void add_color(blend *mix, tn_vec4 color) {
    const float terms[4] = {color.x, color.y, color.z, color.w};
    for (int i = 0; i < 4; i++)
        mix->sums[i] += terms[i];
    mix->count++;
}

static void note_undeclared(pov_parser *pov) {
    if (pov->unknown && !pov->lacks_library)
        tn_import_warn(pov->import, "'%s' is not declared; a plain material stands in",
                       pov->unknown);
}

static void take_color(pov_parser *pov, blend *mix) {
    pov_value value = tn_pov_expression(pov);
    tn_vec3 rgb = tn_narrow(xyz_of(&value));
    double clear = value.size > 3 ? term_of(&value, 3) + term_of(&value, 4) : 0;
    if (tn_finite(rgb))
        add_color(mix, tn_v4(rgb.x, rgb.y, rgb.z, (float)(1 - TN_CLAMP(clear, 0, 1))));
    else
        note_undeclared(pov);
}

static float take_amount(pov_parser *pov, float otherwise) {
    if (!tn_pov_at_value(pov))
        return otherwise;
    tn_dvec3 v = tn_pov_vector(pov);
    return tn_finite(v) ? (float)((v.x + v.y + v.z) / 3) : otherwise;
}

static void copy_finish(pov_texture *to, const pov_texture *from) {
    to->metal = from->metal;
    to->highlight = from->highlight;
    to->exponent = from->exponent;
    to->glow = from->glow;
}

static void take_finish(pov_parser *pov, pov_texture *texture) {
    while (tn_pov_inside(pov, '}')) {
        const pov_value *named = tn_pov_lookup(pov, &pov->token);
        if (named && named->kind == POV_FINISH && named->texture)
            copy_finish(texture, named->texture);
        if (tn_pov_accept_word(pov, "specular") || tn_pov_accept_word(pov, "phong")) {
            tn_pov_accept_word(pov, "albedo");
            texture->highlight = take_amount(pov, 0);
        } else if (tn_pov_accept_word(pov, "roughness")) {
            texture->exponent = 1 / fmaxf(take_amount(pov, 0.05F), 1e-6F);
        } else if (tn_pov_accept_word(pov, "phong_size")) {
            texture->exponent = 4 * take_amount(pov, 40); /* Phong's angle is twice Blinn's */
        } else if (tn_pov_accept_word(pov, "metallic")) {
            texture->metal = take_amount(pov, 1);
        } else if (tn_pov_accept_word(pov, "emission")) {
            texture->glow = take_amount(pov, 0);
        } else {
            tn_pov_skip(pov);
        }
    }
}

/* An allowed folder doubles as a library path. If none has the image, it is the scene's. */
static const char *folder_of_image(pov_parser *pov, const char *including, const char *name) {
    tn_strings allowed = pov->import->options->allowed_paths;
    const char *own[] = {tn_path_folder(pov->arena, including),
                         tn_path_folder(pov->arena, pov->import->path)};
    for (uint32_t i = 0; i < TN_COUNT(own) + allowed.count; i++) {
        const char *folder = i < TN_COUNT(own) ? own[i] : allowed.items[i - TN_COUNT(own)], *why;
        if (tn_import_find(pov->import, folder, name, &why))
            return folder;
    }
    return own[1];
}

static void take_image(pov_parser *pov, pov_texture *texture) {
    tn_texture_use use = tn_texture_use_defaults(TN_NONE);
    tn_pov_expect(pov, '{');
    const char *including = tn_pov_peek(pov)->place.file;
    if (tn_pov_is_among(&pov->token, "png jpeg tga gif tiff bmp ppm pgm iff sys exr hdr "))
        tn_pov_take(pov);
    const char *name = is_word(tn_pov_peek(pov), "function") ? "" : tn_pov_text(pov);
    if (*name && tn_pov_spend(pov, POV_STEPS_TO_SEARCH))
        use.texture =
            tn_import_texture_file(pov->import, folder_of_image(pov, including, name), name);
    use.nearest = true;
    while (tn_pov_inside(pov, '}')) {
        use.nearest &= !is_word(&pov->token, "interpolate");
        if (is_word(&pov->token, "once"))
            use.wrap_u = use.wrap_v = TN_WRAP_CLAMP;
        tn_pov_skip(pov);
    }
    texture->image = use;
    texture->color = tn_v4(1, 1, 1, 1);
    texture->frame = TN_IDENTITY;
    texture->patterned = false;
}

/* A declared texture replaces all that came before; a pigment or a map is one of the colours. */
static void take_named(pov_parser *pov, pov_texture *texture, blend *mix, bool whole) {
    pov_value value = tn_pov_expression(pov);
    if (value.kind == POV_TEXTURE && value.texture) {
        pov_texture before = *texture;
        *texture = *value.texture;
        texture->uv_mapped |= before.uv_mapped;
        if (!whole)
            copy_finish(texture, &before);
        add_color(mix, texture->color);
    } else if (value.kind == POV_VECTOR && isnan(value.terms[0])) {
        texture->name = pov->unknown;
        note_undeclared(pov);
    }
}

static void take_block(pov_parser *pov, pov_texture *texture, const pov_token *opener);

static void take_item(pov_parser *pov, pov_texture *texture, blend *mix, const pov_token *opener) {
    pov_token next = pov->token;
    const pov_value *named = tn_pov_lookup(pov, &next);
    bool in_map = !tn_pov_is_among(opener, "texture material pigment ");
    if (tn_pov_is_among(&next, SURFACES MAPS)) {
        tn_pov_take(pov);
        take_block(pov, texture, &next);
        if (!is_word(&next, "finish"))
            add_color(mix, texture->color);
    } else if (tn_pov_accept_word(pov, "image_map")) {
        take_image(pov, texture);
        *mix = (blend){0};
    } else if (tn_pov_accept_word(pov, "uv_mapping")) {
        texture->uv_mapped = true;
    } else if (tn_pov_accept(pov, '[')) {
        tn_pov_float(pov);
    } else if (tn_pov_at_color(pov) || (in_map && is_sign(&next, '<'))) {
        take_color(pov, mix);
    } else if (named ? named->kind == POV_TEXTURE || named->kind == POV_ARRAY
                     : next.kind == POV_NAME && !may_be_keyword(&next)) {
        take_named(pov, texture, mix, !is_word(opener, "pigment"));
    } else if (!tn_pov_transform(pov, &texture->frame)) {
        texture->bumped |= is_word(&next, "normal");
        tn_pov_skip(pov);
    }
}

/* An undeclared name in lower case is told from a keyword by standing alone in its braces. */
static void take_first(pov_parser *pov, pov_texture *texture, blend *mix, const pov_token *opener) {
    const pov_token *next = tn_pov_peek(pov);
    if (is_word(opener, "pigment") && is_sign(next, '<'))
        take_color(pov, mix);
    else if (is_word(opener, "texture") && next->kind == POV_NAME &&
             tn_pov_next_char(cursor_of(pov)) == '}')
        take_named(pov, texture, mix, true);
}

static void take_block(pov_parser *pov, pov_texture *texture, const pov_token *opener) {
    blend mix = {0};
    tn_pov_expect(pov, '{');
    if (tn_pov_descend(pov) && is_word(opener, "finish")) {
        take_finish(pov, texture);
    } else {
        take_first(pov, texture, &mix, opener);
        while (tn_pov_inside(pov, '}'))
            take_item(pov, texture, &mix, opener);
    }
    pov->nesting--;
    if (mix.count == 0 || (mix.count > 1 && tn_pov_is_among(opener, "texture material ")))
        return;
    texture->patterned |= mix.count > 1;
    texture->color = tn_v4((float)(mix.sums[0] / mix.count), (float)(mix.sums[1] / mix.count),
                           (float)(mix.sums[2] / mix.count), (float)(mix.sums[3] / mix.count));
}

pov_texture tn_pov_plain_texture(void) {
    return (pov_texture){.color = {1, 1, 1, 1},
                         .image = tn_texture_use_defaults(TN_NONE),
                         .frame = TN_IDENTITY,
                         .exponent = 20};
}

bool tn_pov_surface(pov_parser *pov, pov_texture **texture) {
    pov_token opener = *tn_pov_peek(pov);
    if (!tn_pov_is_among(&opener, SURFACES))
        return false;
    tn_pov_take(pov);
    pov_texture *made = tn_new(pov->arena, pov_texture, 1);
    if (*texture && !tn_pov_is_among(&opener, "texture material "))
        *made = **texture;
    else
        *made = pov->default_texture ? *pov->default_texture : tn_pov_plain_texture();
    bool in_texture = pov->in_texture;
    uint32_t declaring = pov->declaring;
    pov->in_texture = true;
    pov->declaring = 0;
    take_block(pov, made, &opener);
    pov->in_texture = in_texture;
    pov->declaring = declaring;
    tn_pov_spend(pov, sizeof *made / 16);
    *texture = made;
    return true;
}

void tn_pov_take_default(pov_parser *pov) {
    tn_pov_expect(pov, '{');
    while (tn_pov_inside(pov, '}'))
        if (!tn_pov_surface(pov, &pov->default_texture))
            tn_pov_skip(pov);
    if (pov->default_texture) /* or every later texture would have it */
        pov->default_texture->name = NULL;
}

/* POV-Ray moves the image, where glTF moves the UVs; and v runs the other way. */
static void place_image(tn_texture_use *use, const tn_transform *frame) {
    tn_transform back = tn_inverse(frame);
    double a = back.x.x, b = -back.y.x, c = -back.x.y, d = back.y.y;
    double turn = fabs(c) < 1e-9 ? 0 : atan2(-c, a);
    if (!isfinite(a + b + c + d + back.origin.x + back.origin.y))
        return;
    use->rotation = (float)turn;
    use->scale = tn_narrow2(tn_d2(a * cos(turn) - c * sin(turn), b * sin(turn) + d * cos(turn)));
    use->offset = tn_narrow2(tn_d2(back.origin.x - b, 1 - d - back.origin.y));
}

static const char *name_of(const pov_texture *texture) {
    return texture->on_corners ? "blend" : texture->name ? texture->name : "texture";
}

uint64_t tn_pov_texture_key(const pov_texture *texture) {
    if (!texture)
        return 0;
    const tn_texture_use *image = &texture->image;
    tn_vec4 color = texture->on_corners ? tn_v4(1, 1, 1, texture->color.w < 1) : texture->color;
    const float facts[] = {color.x,        color.y,
                           color.z,        color.w,
                           texture->metal, texture->highlight > 0 ? texture->exponent : -1,
                           texture->glow};
    uint64_t key = tn_hash_pair(tn_hash_text(name_of(texture)), tn_hash_bytes(facts, sizeof facts));
    if (image->texture == TN_NONE)
        return key;
    const uint32_t sampling[] = {image->texture, image->wrap_u, image->nearest};
    return tn_hash_pair(key ^ tn_hash_bytes(sampling, sizeof sampling),
                        tn_hash_bytes(&texture->frame, sizeof texture->frame));
}

static float decoded(float term, double gamma) {
    if (gamma == 1 || !(term > 0) || term == 1)
        return term;
    return gamma == POV_SRGB ? tn_srgb_to_linear(term) : powf(term, (float)gamma);
}

tn_vec4 tn_pov_linear(tn_vec4 color, double gamma) {
    return tn_v4(decoded(color.x, gamma), decoded(color.y, gamma), decoded(color.z, gamma),
                 color.w);
}

tn_material tn_pov_material(const pov_texture *texture, double gamma) {
    tn_material material = tn_material_defaults(name_of(texture));
    material.color = tn_pov_linear(texture->color, gamma);
    material.slots[TN_SLOT_COLOR] = texture->image;
    material.metal = texture->metal;
    material.roughness = texture->highlight > 0 ? tn_roughness_of_exponent(texture->exponent) : 1;
    material.emission = tn_scale(tn_xyz(material.color), texture->glow);
    material.alpha_mode = material.color.w < 1 ? TN_ALPHA_BLEND : TN_ALPHA_OPAQUE;
    if (material.slots[TN_SLOT_COLOR].texture != TN_NONE)
        place_image(&material.slots[TN_SLOT_COLOR], &texture->frame);
    if (texture->glow > 0)
        material.slots[TN_SLOT_EMISSION] = material.slots[TN_SLOT_COLOR];
    if (texture->on_corners)
        material.color = tn_v4(1, 1, 1, 1);
    return material;
}
