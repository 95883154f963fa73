/* #declare, #local, arrays and macros. */
#include "formats/pov/parser.h"

enum {
    MOST_PARAMETERS = 64,
    MOST_DIMENSIONS = 5,
    STEPS_FOR_ITEM = 4 /* so that the limit on steps also bounds the memory of arrays */
};

typedef struct pov_macro {
    const char *name;
    TN_LIST(pov_symbol *) parameters;
    pov_cursor body;
} pov_macro;

/* A further dimension is an array in each item. */
static pov_value new_array(pov_parser *pov, const uint32_t *sizes, int dimensions) {
    if (!tn_pov_spend(pov, (uint64_t)sizes[0] * STEPS_FOR_ITEM))
        return (pov_value){.kind = POV_OTHER};
    pov_value array = {POV_ARRAY, sizes[0], .items = tn_new(pov->arena, pov_value, sizes[0])};
    for (uint32_t i = 0; dimensions > 1 && i < array.size && !pov->import->failed; i++)
        array.items[i] = new_array(pov, sizes + 1, dimensions - 1);
    return array;
}

static pov_value copy_of(pov_parser *pov, const pov_value *value) {
    if (value->kind != POV_ARRAY)
        return *value;
    pov_value copy = tn_pov_descend(pov) ? new_array(pov, &value->size, 1) : (pov_value){0};
    for (uint32_t i = 0; i < copy.size && !pov->import->failed; i++)
        copy.items[i] = copy_of(pov, &value->items[i]);
    pov->nesting--;
    return copy;
}

static void fill_array(pov_parser *pov, const pov_value *array) {
    tn_pov_expect(pov, '{');
    for (uint32_t i = 0; i < array->size && !pov->import->failed; i++) {
        if (array->items[i].kind == POV_ARRAY)
            fill_array(pov, &array->items[i]);
        else
            array->items[i] = tn_pov_any_value(pov);
        tn_pov_accept(pov, ',');
    }
    tn_pov_expect(pov, '}');
}

static pov_value take_array(pov_parser *pov) {
    uint32_t sizes[MOST_DIMENSIONS] = {0};
    int dimensions = 0;
    do {
        tn_pov_expect(pov, '[');
        double size = tn_pov_float(pov) + 1e-8;
        sizes[dimensions++] = (uint32_t)TN_CLAMP(size, 0, UINT32_MAX);
        tn_pov_expect(pov, ']');
    } while (dimensions < MOST_DIMENSIONS && is_sign(tn_pov_peek_after(pov), '['));
    pov_value array = new_array(pov, sizes, dimensions);
    if (is_sign(tn_pov_peek_after(pov), '{'))
        fill_array(pov, &array);
    return array;
}

/* A texture may be followed by more, as layers. The top one is kept. */
static pov_value take_surface(pov_parser *pov) {
    bool finish = is_word(tn_pov_peek(pov), "finish"),
         layered = is_word(tn_pov_peek(pov), "texture");
    pov_value value = {finish ? POV_FINISH : POV_TEXTURE, .texture = NULL};
    do
        tn_pov_surface(pov, &value.texture);
    while (layered && is_word(tn_pov_peek_after(pov), "texture"));
    return value;
}

static pov_value take_value(pov_parser *pov) {
    const pov_token *next = tn_pov_peek(pov);
    if (next->kind != POV_NAME || tn_pov_lookup(pov, next)) {
        pov_value value = tn_pov_expression(pov);
        if (value.kind == POV_OBJECT) {
            value.object->reused = true;
            value.object = tn_copy(pov->arena, value.object, 1);
            value.object->reused = false;
        }
        return copy_of(pov, &value);
    }
    if (tn_pov_is_among(next, "texture material pigment finish color_map colour_map "))
        return take_surface(pov);
    if (is_word(next, "camera"))
        return (pov_value){POV_CAMERA, .camera = tn_pov_camera(pov)};
    if (tn_pov_accept_word(pov, "array"))
        return take_array(pov);
    if (is_word(next, "transform")) {
        tn_transform transform = TN_IDENTITY;
        tn_pov_transform(pov, &transform);
        return (pov_value){POV_TRANSFORM, .transform = tn_copy(pov->arena, &transform, 1)};
    }
    pov_object *object = tn_pov_object(pov);
    if (object)
        return (pov_value){POV_OBJECT, .object = object};
    bool function = is_word(next, "function");
    if (!function && tn_pov_next_char(cursor_of(pov)) != '{')
        return tn_pov_expression(pov);
    tn_pov_take(pov);
    if (is_sign(tn_pov_peek(pov), '('))
        tn_pov_skip(pov);
    tn_pov_skip(pov);
    return (pov_value){.kind = POV_OTHER};
}

pov_value tn_pov_any_value(pov_parser *pov) {
    pov_value value = tn_pov_descend(pov) ? take_value(pov) : (pov_value){0};
    pov->nesting--;
    return value;
}

void tn_pov_end_statement(pov_parser *pov) {
    if (is_sign(tn_pov_peek_after(pov), ';'))
        tn_pov_take(pov);
}

/* The name is raw, or a macro of that name would be called. Gives the item if it has subscripts. */
static pov_value *take_target(pov_parser *pov, pov_symbol **symbol) {
    pov_token name = tn_pov_raw(pov);
    if (is_word(&name, "deprecated"))
        do
            name = tn_pov_raw(pov);
        while (name.kind == POV_STRING || is_word(&name, "once"));
    if (name.kind != POV_NAME)
        tn_pov_error(pov, name.place, "found '%.*s' where a name should be", name.length,
                     name.text);
    *symbol = tn_pov_symbol(pov, name.text, (size_t)name.length);
    if (!tn_pov_value_of(*symbol) || tn_pov_next_char(cursor_of(pov)) != '[')
        return NULL;
    pov->token = name;
    pov->has_token = true;
    return tn_pov_reference(pov);
}

static void give_name(pov_parser *pov, pov_value *value, const char *name) {
    if (value->kind == POV_TEXTURE && value->texture) {
        value->texture = tn_copy(pov->arena, value->texture, 1);
        value->texture->name = name;
    } else if (value->kind == POV_OBJECT) {
        value->object->name = name;
        if (value->object->mesh && !value->object->mesh->name)
            value->object->mesh->name = name;
        if (value->object->triangles)
            tn_push(pov->arena, &pov->declared, value->object);
    }
}

void tn_pov_declare(pov_parser *pov, bool local) {
    uint32_t frame = pov->frame_count - 1;
    pov_symbol *symbol;
    pov_value *target = take_target(pov, &symbol);
    tn_pov_expect(pov, '=');
    if (!target && !local)
        target = tn_pov_value_of(symbol);
    pov->declaring = pov->frame_count;
    pov_value value = tn_pov_any_value(pov);
    tn_pov_end_statement(pov);
    give_name(pov, &value, symbol->name);
    *(target ? target : tn_pov_bind(pov, symbol, local ? frame : 0, NULL)) = value;
}

bool tn_pov_is_defined(pov_parser *pov) {
    tn_pov_expect(pov, '(');
    pov_symbol *symbol;
    const pov_value *item = take_target(pov, &symbol);
    bool defined = item ? item->kind != POV_NOTHING : tn_pov_value_of(symbol) != NULL;
    while (tn_pov_inside(pov, ')'))
        tn_pov_skip(pov);
    return defined;
}

void tn_pov_define_macro(pov_parser *pov) {
    pov_macro *macro = tn_new(pov->arena, pov_macro, 1);
    pov_token name = tn_pov_raw(pov), token = tn_pov_raw(pov);
    bool opened = name.kind == POV_NAME && is_sign(&token, '(');
    while (opened && ((token = tn_pov_raw(pov)).kind == POV_NAME || is_sign(&token, ',')))
        if (token.kind == POV_NAME)
            tn_push(pov->arena, &macro->parameters,
                    tn_pov_symbol(pov, token.text, (size_t)token.length));
    if (!opened || !is_sign(&token, ')') || macro->parameters.count > MOST_PARAMETERS)
        tn_pov_error(pov, name.place, "#macro needs a name, and up to %d parameters in brackets",
                     MOST_PARAMETERS);
    macro->body = *cursor_of(pov);
    pov_token end = tn_pov_skip_to(pov, "");
    if (pov->import->failed)
        return;
    for (macro->body.end = end.text; *macro->body.end != '#';)
        macro->body.end--;
    pov_symbol *symbol = tn_pov_symbol(pov, name.text, (size_t)name.length);
    macro->name = symbol->name;
    *tn_pov_bind(pov, symbol, 0, NULL) = (pov_value){POV_MACRO, .macro = macro};
}

/* A name alone is passed by reference, so that the macro can change it. */
static pov_value *take_shared(pov_parser *pov, uint32_t frame_count) {
    pov_value *value = tn_pov_lookup(pov, tn_pov_peek(pov));
    char after = tn_pov_next_char(cursor_of(pov));
    if (!value || pov->frame_count != frame_count || (after != ',' && after != ')') ||
        tn_pov_is_among(&pov->token, "x y z t u v pi on off true false yes no clock "))
        return NULL;
    tn_pov_take(pov);
    return value;
}

void tn_pov_call_macro(pov_parser *pov, const pov_macro *macro, pov_place place) {
    pov_value values[MOST_PARAMETERS], *shared[MOST_PARAMETERS];
    uint32_t count = 0, frame_count = pov->frame_count;
    tn_pov_expect(pov, '(');
    for (; count < MOST_PARAMETERS && !is_sign(tn_pov_peek(pov), ')') && !pov->import->failed;
         count++) {
        shared[count] = take_shared(pov, frame_count);
        values[count] = shared[count] ? *shared[count] : tn_pov_any_value(pov);
        tn_pov_accept(pov, ',');
    }
    tn_pov_expect(pov, ')');
    if (count != macro->parameters.count)
        tn_pov_error(pov, place, "the macro %s takes %u arguments, not %u", macro->name,
                     macro->parameters.count, count);
    if (pov->import->failed || !tn_pov_push_frame(pov, macro->body, false))
        return;
    for (uint32_t i = 0; i < count; i++) {
        pov_value *parameter =
            tn_pov_bind(pov, macro->parameters.items[i], pov->frame_count - 1, shared[i]);
        if (!shared[i])
            *parameter = values[i];
    }
}
