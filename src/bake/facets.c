#include "bake/facets.h"

#include "bake/bake.h"
#include "mesh/attribute.h"
#include "mesh/triangulate.h"

/* Each vertex's normals, weighted by the angles of their corners. */
static tn_vec3 *cage_directions(tn_arena *arena, const tn_mesh *mesh) {
    tn_vec3 *cage = tn_new(arena, tn_vec3, mesh->vertex_count);
    const uint32_t *vertices = mesh->corner_vertices;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        for (uint32_t corner = mesh->face_starts[face]; corner < mesh->face_starts[face + 1];
             corner++) {
            tn_vec3 at = mesh->positions[vertices[corner]];
            tn_vec3 next = mesh->positions[vertices[tn_next_corner(mesh, face, corner)]];
            tn_vec3 previous = mesh->positions[vertices[tn_previous_corner(mesh, face, corner)]];
            float cosine = tn_dot(tn_unit(tn_sub(next, at)), tn_unit(tn_sub(previous, at)));
            cage[vertices[corner]] = tn_step(cage[vertices[corner]], mesh->normals[corner],
                                             acosf(TN_CLAMP(cosine, -1, 1)));
        }
    }
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        cage[vertex] = tn_unit(cage[vertex]);
    return cage;
}

static void add_facet(tn_facets *facets, tn_facet facet) {
    tn_dvec3 first = tn_widen(tn_facet_position(&facet, 0));
    tn_dvec3 a = tn_sub(tn_widen(tn_facet_position(&facet, 1)), first);
    tn_dvec3 b = tn_sub(tn_widen(tn_facet_position(&facet, 2)), first);
    tn_dvec2 s = tn_widen2(tn_sub(tn_facet_uv(&facet, 1), tn_facet_uv(&facet, 0)));
    tn_dvec2 t = tn_widen2(tn_sub(tn_facet_uv(&facet, 2), tn_facet_uv(&facet, 0)));
    tn_dvec3 across = tn_cross(a, b);
    if (!isnormal(tn_length2(across)) || !isnormal(tn_cross(s, t)))
        return;
    tn_dvec3 to_second = tn_scale(tn_cross(b, across), 1 / tn_length2(across));
    tn_dvec3 to_third = tn_scale(tn_cross(across, a), 1 / tn_length2(across));
    facet.normal = tn_narrow(tn_unit(across));
    tn_dvec3 sides[] = {tn_sub(b, a), b, a};
    for (int k = 0; k < 3; k++)
        facet.heights_m[k] = (float)(facet.scale * tn_length(across) / tn_length(sides[k]));
    facet.u_gradient = tn_narrow(tn_step(tn_scale(to_second, s.x), to_third, t.x));
    facet.v_gradient = tn_narrow(tn_step(tn_scale(to_second, s.y), to_third, t.y));
    facets->items[facets->count++] = facet;
    facets->area_m2 += tn_length(across) / 2 * facet.scale * facet.scale;
    facets->uv_area += fabs(tn_cross(s, t)) / 2;
}

static void add_part(tn_arena *arena, tn_facets *facets, uint32_t part) {
    const tn_mesh *mesh = facets->asset->parts.items[part].mesh;
    const tn_asset *shaped = facets->asset->unsoftened ? facets->asset->unsoftened : facets->asset;
    tn_triangles triangles = tn_triangulate(arena, mesh);
    const tn_vec3 *cage = cage_directions(arena, mesh);
    float scale = (float)tn_mean_scale(tn_part_placement(facets, part, 0));
    for (uint32_t i = 0; i < triangles.count; i++)
        add_facet(facets,
                  (tn_facet){.mesh = mesh,
                             .corners = triangles.corners + 3 * (size_t)i,
                             .normals = shaped->parts.items[part].mesh->normals,
                             .cage = cage,
                             .part = part,
                             .scale = scale,
                             .material = tn_face_value(mesh->face_materials, triangles.faces[i]),
                             .member = tn_face_value(mesh->face_members, triangles.faces[i])});
}

tn_facets tn_find_facets(tn_arena *arena, const tn_asset *asset) {
    tn_facets facets = {.asset = asset,
                        .placements = tn_asset_placements(arena, asset),
                        .ground_z = tn_asset_bounds(asset).low.z};
    uint32_t *parts = tn_new(arena, uint32_t, facets.placements.count);
    for (uint32_t i = 0; i < facets.placements.count; i++)
        parts[i] = facets.placements.items[i].part;
    facets.part_placements = tn_group_by(arena, parts, facets.placements.count, asset->parts.count);

    size_t most = 0;
    for (uint32_t part = 0; part < asset->parts.count; part++)
        most += tn_triangle_count(asset->parts.items[part].mesh);
    facets.items = tn_new(arena, tn_facet, most);
    for (uint32_t part = 0; part < asset->parts.count; part++)
        if (tn_group_size(&facets.part_placements, part) &&
            asset->parts.items[part].mesh->face_count)
            add_part(arena, &facets, part);
    return facets;
}

void tn_center_facets(tn_facets *facets) {
    facets->center = tn_box_center(tn_asset_bounds(facets->asset));
    facets->ground_z -= facets->center.z;
    for (uint32_t i = 0; i < facets->placements.count; i++) {
        tn_transform *world = &facets->placements.items[i].world;
        world->origin = tn_sub(world->origin, facets->center);
    }
}
