#include "geometry/simplify/deformation.h"

#include "base/random.h"
#include "base/text.h"

/* Of an edge across which the surface passes wholly from one joint to another. */
static const double BENDING_WEIGHT = 0.05;

static bool is_morph(const tn_attribute *attribute) {
    return strncmp(attribute->name, TN_MORPH_PREFIX, strlen(TN_MORPH_PREFIX)) == 0 &&
           strstr(attribute->name, ":POSITION");
}

static bool deforms(const tn_attribute *attribute) {
    return is_morph(attribute) || strncmp(attribute->name, "JOINTS_", 7) == 0 ||
           strncmp(attribute->name, "WEIGHTS_", 8) == 0;
}

/* For each corner, a hash of how it moves. NULL if the mesh is rigid. */
static uint64_t *motion_keys(tn_arena *arena, const tn_mesh *mesh) {
    uint64_t *keys = NULL;
    for (uint32_t i = 0; i < mesh->extra_count; i++) {
        const tn_attribute *at = &mesh->extras[i];
        if (!deforms(at))
            continue;
        keys = keys ? keys : tn_new(arena, uint64_t, mesh->corner_count);
        for (uint32_t c = 0; c < mesh->corner_count; c++) {
            for (uint32_t k = 0; k < at->width; k++) {
                float coarse = roundf(((const float *)tn_value_at(at, c))[k] * 0x1p14F) + 0;
                keys[c] = tn_hash_pair(keys[c], tn_hash_bytes(&coarse, sizeof coarse));
            }
        }
    }
    return keys;
}

const tn_mesh *tn_split_by_deformation(tn_arena *arena, const tn_mesh *mesh) {
    const uint64_t *keys = motion_keys(arena, mesh);
    if (!keys)
        return mesh;
    tn_mesh *split = tn_copy(arena, mesh, 1);
    tn_map numbers = tn_map_new(arena, mesh->vertex_count);
    TN_LIST(tn_vec3) positions = {0};
    split->corner_vertices = tn_new(arena, uint32_t, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t *number = tn_map_slot(&numbers, tn_hash_pair(keys[c], mesh->corner_vertices[c]));
        if (*number == TN_NONE) {
            *number = positions.count;
            tn_push(arena, &positions, mesh->positions[mesh->corner_vertices[c]]);
        }
        split->corner_vertices[c] = *number;
    }
    split->positions = positions.items;
    split->vertex_count = positions.count;
    return split;
}

uint32_t tn_unweld_by_deformation(tn_arena *scratch, const tn_mesh *mesh, uint32_t *labels,
                                  uint32_t label_count) {
    const uint64_t *keys = motion_keys(scratch, mesh);
    if (!keys)
        return label_count;
    const uint32_t *welded = tn_copy(scratch, labels, mesh->vertex_count);
    tn_map numbers = tn_map_new(scratch, mesh->vertex_count);
    label_count = 0;
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t vertex = mesh->corner_vertices[c];
        uint32_t *number = tn_map_slot(&numbers, tn_hash_pair(keys[c], welded[vertex]));
        labels[vertex] = *number = *number == TN_NONE ? label_count++ : *number;
    }
    return label_count;
}

/* The share of their four heaviest weights that two corners do not have in common. */
static double skin_difference(const tn_mesh *mesh, size_t a, size_t b) {
    const float *joints = tn_attribute_values(mesh, "JOINTS_0"),
                *weights = tn_attribute_values(mesh, "WEIGHTS_0");
    double difference = 0;
    for (size_t i = 4 * a; joints && weights && i < 4 * a + 4; i++) {
        float theirs = 0;
        for (size_t k = 4 * b; k < 4 * b + 4; k++)
            theirs += joints[k] == joints[i] ? weights[k] : 0;
        difference += fmaxf(weights[i] - theirs, 0);
    }
    return difference;
}

/* The most that one target changes the line between two corners, as a share of its length. */
static double morph_difference(const tn_mesh *mesh, uint32_t a, uint32_t b) {
    double most = 0;
    for (uint32_t i = 0; i < mesh->extra_count; i++) {
        const tn_vec3 *offsets = mesh->extras[i].values;
        if (is_morph(&mesh->extras[i]))
            most = fmax(most, tn_distance(offsets[a], offsets[b]));
    }
    return most > 0 ? most / tn_distance(tn_corner_position(mesh, a), tn_corner_position(mesh, b))
                    : 0;
}

double tn_deformation_weight(const tn_draft_part *part, const uint32_t sides[2]) {
    if (!part->mesh->extra_count)
        return 0;
    uint32_t a = part->triangles.corners[tn_corner_before(sides[0]) - 3 * part->first_triangle];
    uint32_t b = part->triangles.corners[tn_corner_before(sides[1]) - 3 * part->first_triangle];
    return BENDING_WEIGHT *
           fmin(skin_difference(part->mesh, a, b) + morph_difference(part->mesh, a, b), 1);
}

static uint32_t nearest_member(const tn_draft *draft, uint32_t vertex) {
    const tn_vec3 *began = draft->source->positions, now = draft->vertices[vertex].position;
    uint32_t best = vertex;
    for (uint32_t at = vertex; (at = draft->vertices[at].next_member) != vertex;)
        best = tn_distance(began[at], now) < tn_distance(began[best], now) ? at : best;
    return best;
}

/* For each vertex of the decimated mesh, a corner of the original that it should move like. */
static uint32_t *find_models(tn_arena *scratch, const tn_draft *draft, const tn_draft_part *part,
                             const uint32_t *corners, const tn_mesh *mesh) {
    uint32_t first = 3 * part->first_triangle;
    uint32_t *vertex_corners = tn_new(scratch, uint32_t, part->vertex_count);
    for (uint32_t c = 0; c < 3 * part->triangles.count; c++)
        vertex_corners[draft->source->corner_vertices[first + c] - part->first_vertex] =
            part->triangles.corners[c];
    uint32_t *models = tn_new_unset(scratch, mesh->vertex_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t *model = &models[mesh->corner_vertices[c]];
        if (*model == TN_NONE)
            *model =
                vertex_corners[nearest_member(draft, draft->corner_vertices[first + corners[c]]) -
                               part->first_vertex];
    }
    return models;
}

/* A shader may move vertices by any attribute, as for wind, so one that has no seam must get none.
 */
static bool is_seamless(tn_arena *scratch, const tn_mesh *mesh, const tn_attribute *attribute) {
    uint32_t *firsts = tn_new_unset(scratch, mesh->vertex_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t *first = &firsts[mesh->corner_vertices[c]];
        *first = TN_MIN(*first, c);
        if (!tn_same_values(attribute, *first, c))
            return false;
    }
    return true;
}

void tn_rebind_deformation(tn_arena *scratch, const tn_draft *draft, const tn_draft_part *part,
                           const uint32_t *corners, tn_mesh *mesh) {
    const uint32_t *models = NULL;
    for (uint32_t i = 0; i < part->mesh->extra_count; i++) {
        tn_attribute from = part->mesh->extras[i], to = from;
        if (!deforms(&from) && !(tn_is_carried(&from) && is_seamless(scratch, part->mesh, &from)))
            continue;
        models = models ? models : find_models(scratch, draft, part, corners, mesh);
        to.values = tn_attribute_values(mesh, from.name);
        for (uint32_t c = 0; c < mesh->corner_count; c++)
            memcpy(tn_value_at(&to, c), tn_value_at(&from, models[mesh->corner_vertices[c]]),
                   tn_value_size(&from));
    }
}
