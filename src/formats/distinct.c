#include "formats/distinct.h"

#include "base/list.h"
#include "base/map.h"
#include "base/random.h"

typedef struct table {
    TN_LIST(tn_column) columns;
    tn_map firsts_by_hash;
} table;

static void add_columns(table *rows, tn_arena *arena, const tn_column *columns, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (columns[i].items)
            tn_push(arena, &rows->columns, columns[i]);
}

static uint32_t word_at(const tn_column *column, uint32_t item, size_t offset) {
    uint32_t word;
    memcpy(&word, (const char *)column->items + item * column->size + offset, sizeof word);
    return word;
}

static bool same_row(const table *rows, uint32_t a, uint32_t b) {
    uint32_t difference = 0;
    for (uint32_t i = 0; i < rows->columns.count; i++) {
        const tn_column *column = &rows->columns.items[i];
        for (size_t offset = 0; offset < column->size; offset += sizeof difference)
            difference |= word_at(column, a, offset) ^ word_at(column, b, offset);
    }
    return difference == 0;
}

static uint64_t hash_row(const table *rows, uint32_t item) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < rows->columns.count; i++) {
        const tn_column *column = &rows->columns.items[i];
        for (size_t offset = 0; offset < column->size; offset += sizeof(uint32_t))
            hash = (hash ^ hash >> 32 ^ word_at(column, item, offset)) * TN_GOLDEN_GAMMA;
    }
    return hash;
}

/* Where the first item that equals `item` is kept. It holds TN_NONE if there has been none. */
static uint32_t *first_equal(table *rows, uint32_t item) {
    for (uint64_t key = hash_row(rows, item);; key++) {
        uint32_t *first = tn_map_slot(&rows->firsts_by_hash, key);
        if (*first == TN_NONE || same_row(rows, *first, item))
            return first;
    }
}

static void label(tn_distinct *distinct, uint32_t item, uint32_t *first) {
    if (*first == TN_NONE) {
        *first = item;
        distinct->labels[item] = distinct->count++;
    } else {
        distinct->labels[item] = distinct->labels[*first];
    }
}

static void list_firsts(tn_arena *arena, tn_distinct *distinct, uint32_t item_count) {
    distinct->firsts = tn_new(arena, uint32_t, distinct->count);
    for (uint32_t i = 0, next = 0; next < distinct->count && i < item_count; i++)
        if (distinct->labels[i] == next)
            distinct->firsts[next++] = i;
}

tn_distinct tn_find_distinct(tn_arena *arena, const tn_column *columns, size_t column_count,
                             uint32_t item_count) {
    tn_distinct distinct = {.labels = tn_new(arena, uint32_t, item_count)};
    tn_arena *scratch = tn_arena_child(arena);
    table rows = {.firsts_by_hash = tn_map_new(scratch, item_count / 4)};
    add_columns(&rows, scratch, columns, column_count);
    for (uint32_t i = 0; rows.columns.count && i < item_count; i++)
        label(&distinct, i, first_equal(&rows, i));
    tn_arena_free(scratch);
    list_firsts(arena, &distinct, item_count);
    return distinct;
}

/* Away from seams a corner equals the first at its vertex, and needs no hashing. */
tn_distinct tn_distinct_corners(tn_arena *arena, const tn_mesh *mesh, const tn_column *columns,
                                size_t column_count) {
    tn_distinct distinct = {.labels = tn_new(arena, uint32_t, mesh->corner_count)};
    tn_arena *scratch = tn_arena_child(arena);
    table rows = {.firsts_by_hash = tn_map_new(scratch, 0)};
    add_columns(&rows, scratch, &(tn_column){mesh->corner_vertices, sizeof(uint32_t)}, 1);
    add_columns(&rows, scratch, columns, column_count);
    uint32_t *firsts_by_vertex = tn_new_unset(scratch, mesh->vertex_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t *first = &firsts_by_vertex[mesh->corner_vertices[c]];
        bool seam = *first != TN_NONE && !same_row(&rows, *first, c);
        label(&distinct, c, seam ? first_equal(&rows, c) : first);
    }
    tn_arena_free(scratch);
    list_firsts(arena, &distinct, mesh->corner_count);
    return distinct;
}
