/* What the source held and a written file does not. */
#include "audit/tally.h"

#include "base/random.h"
#include "base/text.h"
#include "mesh/attribute.h"

enum {
    SAMPLES = 256 /* of one attribute of one part */
};

/* Like losses make one finding. */
typedef struct loss {
    const char *what, *owner;
    uint32_t count;
} loss;

typedef struct ledger {
    tn_arena *arena;
    TN_LIST(loss) losses;
    tn_map by_what;
} ledger;

static void lose(ledger *book, const char *what, const char *owner) {
    uint32_t *index = tn_map_slot(&book->by_what, tn_hash_text(what));
    if (*index == TN_NONE) {
        *index = book->losses.count;
        tn_push(book->arena, &book->losses, (loss){what, owner, 0});
    }
    loss *known = &book->losses.items[*index];
    known->count += !known->count || !tn_equal(owner, known->owner);
}

static void compare_inventories(ledger *book, tn_inventory had, tn_inventory has, unsigned waived) {
    tn_map left = tn_map_new(book->arena, has.count);
    for (const tn_holding *item = has.items; item < has.items + has.count; item++) {
        uint32_t *count = tn_map_slot(&left, item->key);
        *count = *count == TN_NONE ? 1 : *count + 1;
    }
    for (const tn_holding *item = had.items; item < had.items + had.count; item++) {
        uint32_t count = tn_map_get(&left, item->key);
        if (item->waived_by & waived)
            continue;
        if (count == TN_NONE || (count == 0 && item->counted))
            lose(book, item->what, item->owner);
        else if (item->counted)
            *tn_map_slot(&left, item->key) = count - 1;
    }
}

/* Attributes --------------------------------------------------------------------------------- */

/* glTF's name for an attribute whose values a build must leave alone; NULL for the others. */
static const char *precious_name(const tn_subject *subject, const tn_attribute *attribute) {
    static const char *const sets[][2] = {
        {"uv1", "TEXCOORD_1"}, {"uv2", "TEXCOORD_2"}, {"uv3", "TEXCOORD_3"}};
    bool rebaked = subject->waived & TN_WAIVE_MAPS;
    for (uint32_t set = 1; set <= TN_COUNT(sets); set++)
        if (tn_equal(attribute->name, sets[set - 1][0]))
            return set == tn_asset_lightmap_set(subject->source) ||
                           (rebaked && !(subject->source->data_uv_sets >> set & 1))
                       ? NULL
                       : sets[set - 1][1];
    if (tn_equal(attribute->name, "color"))
        return rebaked ? NULL : "COLOR_0";
    return tn_is_carried(attribute) ? attribute->name : NULL;
}

/* A target may move the UV sets after the first. */
static uint64_t name_key(const tn_attribute *attribute) {
    bool later_set = strncmp(attribute->name, "uv", 2) == 0 && attribute->name[2] != '0';
    return tn_hash_text(later_set ? "uv" : attribute->name);
}

/* 0 for a value that no file could hold. */
static uint64_t value_key(const tn_attribute *attribute, uint64_t name, uint32_t corner) {
    float value[4] = {0};
    for (uint32_t k = 0; k < attribute->width; k++)
        if (!isfinite(value[k] = ((const float *)tn_value_at(attribute, corner))[k] + 0))
            return 0;
    return tn_hash_pair(name, tn_hash_bytes(value, sizeof value));
}

typedef struct wanted_value {
    const char *name, *part;
    bool found;
} wanted_value;

typedef struct value_search {
    TN_LIST(wanted_value) values;
    tn_map by_key; /* a name's own hash stands for any of its values */
} value_search;

static void want(tn_arena *arena, value_search *search, uint64_t key, wanted_value value) {
    uint32_t *index = tn_map_slot(&search->by_key, key);
    if (key && *index == TN_NONE) {
        *index = search->values.count;
        tn_push(arena, &search->values, value);
    }
}

static value_search sample_source(tn_arena *arena, const tn_subject *subject) {
    value_search search = {.by_key = tn_map_new(arena, 0)};
    const tn_asset *source = subject->source;
    for (const tn_part *part = source->parts.items;
         part < source->parts.items + source->parts.count; part++) {
        for (tn_attribute_walk walk = {.mesh = part->mesh}; tn_next_attribute(&walk);) {
            wanted_value value = {precious_name(subject, &walk.at), part->name, false};
            uint32_t corners = value.name ? part->mesh->corner_count : 0;
            uint64_t name = name_key(&walk.at);
            if (corners)
                want(arena, &search, name, value);
            for (uint32_t c = 0; c < corners && !(subject->waived & TN_WAIVE_VALUES);
                 c += 1 + corners / SAMPLES)
                want(arena, &search, value_key(&walk.at, name, c), value);
        }
    }
    return search;
}

static bool tick_off(value_search *search, uint64_t key) {
    uint32_t index = tn_map_get(&search->by_key, key);
    return index != TN_NONE && (search->values.items[index].found = true);
}

/* Vertices are split, merged and reordered, so a value is looked for anywhere in the file. */
static void compare_attributes(ledger *book, const tn_subject *subject, const tn_asset *written) {
    value_search search = sample_source(book->arena, subject);
    for (const tn_part *part = written->parts.items;
         part < written->parts.items + written->parts.count; part++) {
        for (tn_attribute_walk walk = {.mesh = part->mesh}; tn_next_attribute(&walk);) {
            uint64_t name = name_key(&walk.at);
            uint32_t corners = tick_off(&search, name) ? part->mesh->corner_count : 0;
            for (uint32_t c = 0; c < corners; c++)
                tick_off(&search, value_key(&walk.at, name, c));
        }
    }
    for (const wanted_value *at = search.values.items;
         at < search.values.items + search.values.count; at++) {
        bool morph = strncmp(at->name, TN_MORPH_PREFIX, strlen(TN_MORPH_PREFIX)) == 0;
        if (!at->found)
            lose(book,
                 morph ? "morph targets"
                       : tn_format(book->arena, "the attribute %s",
                                   tn_printable(book->arena, at->name)),
                 at->part);
    }
}

/* A format that holds only surfaces was asked for by name, so it has notes and no findings. */
void tn_measure_lost_data(tn_tally *tally) {
    const tn_subject *subject = tally->subject;
    for (const tn_exported *file = subject->exports.items;
         subject->source && file < subject->exports.items + subject->exports.count; file++) {
        if (!file->whole || !file->asset)
            continue;
        ledger book = {tally->scratch, .by_what = tn_map_new(tally->scratch, 0)};
        compare_inventories(&book, subject->source_inventory, file->inventory, subject->waived);
        compare_attributes(&book, subject, file->asset);
        for (uint32_t i = 0; i < subject->source->unread.count; i++)
            if (tn_map_get(&book.by_what, tn_hash_text(subject->source->unread.items[i])) ==
                TN_NONE)
                lose(&book, subject->source->unread.items[i], "");
        if (!tn_breaks(tally, book.losses.count))
            continue;
        for (const loss *at = book.losses.items; at < book.losses.items + book.losses.count; at++)
            tn_find(tally, (tn_place){.part = *at->owner ? at->owner : NULL}, "%s lacks %s%s",
                    file->name, at->what, at->count > 1 ? ", here and elsewhere" : "");
    }
}
