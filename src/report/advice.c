#include "report/advice.h"

#define FOR(measure) [TN_MEASURE_##measure]

// clang-format off
static const char *const advice[TN_MEASURE_COUNT] = {
    FOR(triangles)          = "Decimate it, or build it with --triangles N.",
    FOR(faces)              = "Export the faces too: engines draw no points or lines.",
    FOR(materials)          = "Merge materials, or bake them into one atlas.",
    FOR(draw_calls)         = "Build it with --parts merge, and share materials between parts.",
    FOR(size)               = "Resize it, or check the units that it was exported in.",
    FOR(longest_side)       = "Export it in metres, or build it with --scale.",
    FOR(pivot_offset)       = "Move the model to its origin, or build it with --pivot ground.",
    FOR(hygiene)            = "Merge by distance, delete loose geometry and close the holes.",
    FOR(non_finite)         = "Delete or remake those faces; a scale of zero often causes this.",
    FOR(inverted_shells)    = "Recalculate its normals outward, and apply any negative scale.",
    FOR(unsealed_shells)    = "Close the holes, and recalculate the normals outward.",
    FOR(see_through_edges)  = "Fill the hole, or flip the faces. If it is a sheet, make its material double-sided.",
    FOR(non_manifold_edges) = "Recalculate the normals outward, and delete doubled or inner faces.",
    FOR(zero_area_faces)    = "Merge by distance, or dissolve the degenerate faces.",
    FOR(flickering_faces)   = "Delete one of the faces, or move it a millimetre or two off the other.",
    FOR(components)         = "Move the piece until it touches what carries it.",
    FOR(floating_pieces)    = "Move the piece until it touches what carries it, or delete it.",
    FOR(unmapped_parts)     = "Unwrap it, or let `tenon build` do so.",
    FOR(unmapped_normals)   = "Unwrap those faces, or give them a material with no normal map.",
    FOR(uv_bounds)          = "Pack the islands into the square.",
    FOR(uv_overlap)         = "Unwrap it again, and pack the islands apart.",
    FOR(density_spread)     = "Average the islands' scale, and pack them again.",
    FOR(lightmap_bounds)    = "Let `tenon build` make the lightmap UVs again.",
    FOR(lightmap_overlap)   = "Let `tenon build` make the lightmap UVs again.",
    FOR(lightmap_gap)       = "Build it with a larger --lightmap size or gap.",
    FOR(touching_islands)   = "Pack the islands with a margin, or let `tenon build` pack them again.",
    FOR(island_texels)      = "Build it with a larger --texture-size.",
    FOR(texture_size)       = "Scale the image down.",
    FOR(bake_misses)        = "Put the two meshes in one place, at one scale.",
    FOR(texture_memory)     = "Scale the largest images down, or share them between materials.",
    FOR(missing_textures)   = "Put the image where the model names it, or find it with `tenon materials`.",
    FOR(faulty_normal_maps) = "Use a tangent-space map with green up; invert the green of a DirectX one.",
    FOR(implausible_finish) = "Keep base colours between 30 and 245 in sRGB, metal at 0 or 1, and metals bright.",
    FOR(lod_growth)         = "Ask for fewer LODs: the mesh is about as simple as it can be.",
    FOR(lod_distance)       = "Give --lods larger shares, or ask for fewer levels.",
    FOR(lod_appearance)     = "Give --lods larger shares, or ask for fewer levels.",
    FOR(collider_excess)    = "Allow more --collider-shapes, or a smaller --collider-tolerance.",
    FOR(collider_shortfall) = "Allow more --collider-vertices, or give that part a collider.",
    FOR(collider_passages)  = "Allow more --collider-shapes, or build it with --collider mesh.",
    FOR(collider_triangles) = "Allow fewer --collider-shapes, or use boxes.",
    FOR(reserved_names)     = "Rename the node, unless Godot is meant to act on it.",
    FOR(texture_loss)       = "Build it with --texture-format png.",
    FOR(file_size)          = "Scale the textures down, or decimate the mesh.",
};
// clang-format on

const char *tn_advice_for(const tn_budget *budget) {
    return advice[budget->checks.items[0].measure];
}
