#include "asset/foliage.h"

#include "base/map.h"
#include "base/random.h"
#include "base/text.h"
#include "mesh/assemble.h"
#include "mesh/topology.h"
#include "mesh/weld.h"

/* The share of a shell's area that faces one way: 1 for a plane, and 0.64 for a tube. */
static const double FLAT_SHARE = 0.75;

static const double PANEL_SHARE = 0.8; /* of a material's cards, by area */

typedef struct card {
    uint32_t material;
    tn_dvec3 center, facing; /* `facing` is as long as its area */
} card;

typedef TN_LIST(card) cards;

static bool is_cut_out(const tn_material *material) {
    return material->alpha_mode == TN_ALPHA_MASK ||
           (material->alpha_mode == TN_ALPHA_BLEND &&
            material->slots[TN_SLOT_COLOR].texture != TN_NONE);
}

static bool is_named_for_plants(const tn_material *material) {
    static const char *const words[] = {"leaf",  "leaves", "foliage", "grass", "fern",
                                        "frond", "needle", "flower",  "bush"};
    for (size_t i = 0; i < TN_COUNT(words); i++)
        if (tn_contains_any_case(material->name, words[i]))
            return true;
    return false;
}

/* False if the faces are not a card. */
static bool card_of(const tn_asset *asset, const tn_mesh *mesh, const tn_edges *edges,
                    const uint32_t *faces, uint32_t count, card *found) {
    *found = (card){.material = mesh->face_materials[faces[0]]};
    tn_box bounds = TN_EMPTY_BOX;
    double area = 0;
    bool open = false;
    for (uint32_t i = 0; i < count; i++) {
        tn_dvec3 facing = tn_face_area_vector(mesh, faces[i]);
        found->facing = tn_step(found->facing, facing, tn_dot(facing, found->facing) < 0 ? -1 : 1);
        area += tn_length(facing);
        for (uint32_t c = mesh->face_starts[faces[i]]; c < mesh->face_starts[faces[i] + 1]; c++) {
            bounds = tn_box_with(bounds, tn_corner_position(mesh, c));
            open |= tn_opposite_side(edges, c) == TN_NONE;
        }
    }
    found->center = tn_box_center(bounds);
    return open && (tn_length(found->facing) >= FLAT_SHARE * area ||
                    is_named_for_plants(&asset->materials.items[found->material]));
}

/* The faces that plain edges connect. Cards that only meet at a stem stay apart. */
static tn_groups sheets_of(tn_arena *arena, const tn_mesh *mesh, const tn_edges *edges) {
    uint32_t *sets = tn_sets_new(arena, mesh->face_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        if (tn_opposite_side(edges, c) != TN_NONE)
            tn_sets_join(sets, edges->corner_faces[c],
                         edges->corner_faces[tn_opposite_side(edges, c)]);
    return tn_face_sets_from(arena, sets, mesh->face_count).faces;
}

/* Lists a mesh's cards, and returns a flag for each face that is in one; or NULL. */
static bool *find_cards(tn_arena *arena, const tn_asset *asset, const tn_mesh *mesh, cards *found) {
    tn_indices cut_out = {0};
    for (uint32_t face = 0; mesh->face_materials && face < mesh->face_count; face++)
        if (mesh->face_materials[face] != TN_NONE &&
            is_cut_out(&asset->materials.items[mesh->face_materials[face]]))
            tn_push(arena, &cut_out, face);
    if (cut_out.count == 0)
        return NULL;
    bool *flags = tn_new(arena, bool, mesh->face_count);
    mesh = tn_mesh_welded(arena, tn_mesh_select(arena, mesh, cut_out.items, cut_out.count), 0);
    tn_edges edges = tn_find_edges(arena, mesh);
    tn_groups shells = sheets_of(arena, mesh, &edges);
    for (uint32_t shell = 0; shell < shells.count; shell++) {
        const uint32_t *faces = tn_group_items(&shells, shell);
        card next;
        if (!card_of(asset, mesh, &edges, faces, tn_group_size(&shells, shell), &next))
            continue;
        tn_push(arena, found, next);
        for (uint32_t i = 0; i < tn_group_size(&shells, shell); i++)
            flags[cut_out.items[faces[i]]] = true;
    }
    return flags;
}

/* Whether an earlier card has its middle here, to a centimetre, and faces another way. */
static bool crosses_another(tn_map *middles, const cards *all, uint32_t index) {
    tn_dvec3 at = tn_scale(all->items[index].center, 100);
    at = tn_add(tn_d3(round(at.x), round(at.y), round(at.z)), tn_d3(0, 0, 0)); /* no -0 */
    uint32_t *first = tn_map_slot(middles, tn_hash_bytes(&at, sizeof at));
    *first = *first == TN_NONE ? index : *first;
    return fabs(tn_dot(tn_unit(all->items[*first].facing), tn_unit(all->items[index].facing))) <
           0.9;
}

static bool *plant_materials(tn_arena *arena, const tn_asset *asset, const cards *by_part) {
    uint32_t count = asset->materials.count;
    double *areas = tn_new(arena, double, count), *panels = tn_new(arena, double, count);
    tn_placements placed = tn_asset_placements(arena, asset);
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        const cards *own = &by_part[at->part];
        tn_map middles = own->count ? tn_map_new(arena, own->count) : (tn_map){0};
        for (uint32_t i = 0; i < own->count; i++) {
            double area = tn_length(own->items[i].facing);
            double up = fabs(tn_transform_normal(&at->world, own->items[i].facing).z);
            areas[own->items[i].material] += area;
            if (!crosses_another(&middles, own, i) && (up < 0.05 || up > 0.998))
                panels[own->items[i].material] += area;
        }
    }
    bool *plants = tn_new(arena, bool, count);
    for (uint32_t i = 0; i < count; i++)
        plants[i] = areas[i] > 0 && (panels[i] < PANEL_SHARE * areas[i] ||
                                     is_named_for_plants(&asset->materials.items[i]));
    return plants;
}

tn_foliage tn_find_foliage(tn_arena *arena, const tn_asset *asset) {
    tn_foliage found = {.faces = tn_new(arena, bool *, asset->parts.count)};
    cards *by_part = tn_new(arena, cards, asset->parts.count);
    for (uint32_t i = 0; i < asset->parts.count; i++)
        found.faces[i] = find_cards(arena, asset, asset->parts.items[i].mesh, &by_part[i]);
    found.materials = plant_materials(arena, asset, by_part);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        const tn_mesh *mesh = asset->parts.items[i].mesh;
        for (uint32_t face = 0; found.faces[i] && face < mesh->face_count; face++)
            found.faces[i][face] =
                found.faces[i][face] && found.materials[mesh->face_materials[face]];
    }
    return found;
}
