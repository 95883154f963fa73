#include "pipeline/gallery.h"

#include "base/text.h"
#include "image/thumbnail.h"
#include "render/render.h"

/* Each picture is a little larger than the page shows it. Tracing them is most of a page's cost. */
enum {
    STILL_WIDTH = 640,
    STILL_HEIGHT = 360,
    STILL_SAMPLES = 3,
    FINDING_WIDTH = 320,
    FINDING_HEIGHT = 240,
    SQUARE_PX = 384
};
enum {
    MOST_FINDINGS = 4, /* unless more budgets than that have one */
    MOST_LAYOUTS = 12,
    MOST_TEXTURES = 48
};

typedef struct gallery {
    tn_arena *arena;
    const tn_asset *asset;
    tn_verdict *verdict;
} gallery;

static tn_bytes webp_of(tn_arena *arena, const tn_image *image) {
    tn_bytes file = {0};
    tn_error error;
    return tn_image_encode(arena, image, TN_IMAGE_WEBP, &file, &error) ? file : (tn_bytes){0};
}

static void add_picture(const gallery *page, tn_picture_kind kind, const char *caption,
                        const tn_image *image) {
    tn_push(page->arena, &page->verdict->pictures,
            (tn_picture){kind, caption, image ? webp_of(page->arena, image) : (tn_bytes){0}});
}

static void add_still(const gallery *page, const tn_drawable *drawable, tn_view view,
                      double turn_degrees, const char *caption) {
    tn_still_options options = tn_still_defaults();
    options.width = STILL_WIDTH;
    options.height = STILL_HEIGHT;
    options.samples = STILL_SAMPLES;
    options.view = view;
    options.camera.azimuth_degrees += turn_degrees;
    tn_still still = tn_render(page->arena, drawable, &options);
    add_picture(page, TN_PICTURE_STILL, caption, &still.image);
}

/* Marks that are specks or slivers would not show, so those findings get a ring. */
static tn_spot spot_of(const tn_finding *finding) {
    tn_spot spot = {finding->position, 0, (const tn_triangle *)finding->marks.items,
                    finding->marks.count / 3};
    tn_box bounds = TN_EMPTY_BOX;
    double area = 0;
    for (uint32_t i = 0; i < spot.triangle_count; i++) {
        bounds = tn_box_union(bounds, tn_triangle_bounds(&spot.triangles[i]));
        area += tn_length(tn_triangle_area_vector(&spot.triangles[i])) / 2;
    }
    if (!(sqrt(area) > 0.1 * tn_box_diagonal(bounds)))
        spot.triangle_count = 0;
    return spot;
}

static bool is_worth_a_picture(const tn_outcome *outcome, uint32_t rank) {
    if ((outcome->status != TN_FAIL && outcome->status != TN_WARN) ||
        rank >= outcome->findings.count)
        return false;
    const tn_finding *findings = outcome->findings.items;
    return findings[rank].located && findings[rank].minor == findings[0].minor;
}

/* The worst of every budget, then the second worst of each, and so on. */
static void picture_findings(const gallery *page, const tn_drawable *drawable) {
    tn_outcome *first = page->verdict->outcomes.items, *end = first + page->verdict->outcomes.count;
    for (uint32_t rank = 0, drawn = 0; rank < MOST_FINDINGS; rank++) {
        for (tn_outcome *at = first; at < end && (rank == 0 || drawn < MOST_FINDINGS); at++) {
            if (!is_worth_a_picture(at, rank))
                continue;
            tn_spot spot = spot_of(&at->findings.items[rank]);
            tn_image image =
                tn_render_spot(page->arena, drawable, &spot, FINDING_WIDTH, FINDING_HEIGHT);
            at->findings.items[rank].picture = webp_of(page->arena, &image);
            drawn++;
        }
    }
}

/* What a part's first face is textured with; parts that agree share one square. */
static uint32_t first_texture(const tn_asset *asset, const tn_mesh *mesh) {
    uint32_t material = mesh->face_count ? tn_face_value(mesh->face_materials, 0) : TN_NONE;
    for (int slot = 0; slot < TN_SLOT_COUNT && material != TN_NONE; slot++)
        if (asset->materials.items[material].slots[slot].texture != TN_NONE)
            return asset->materials.items[material].slots[slot].texture;
    return TN_NONE;
}

static void add_layouts(const gallery *page, uint32_t set, bool lightmap) {
    const tn_asset *asset = page->asset;
    const tn_part *parts = asset->parts.items;
    bool *shown = tn_new(page->arena, bool, asset->parts.count);
    for (uint32_t i = 0, drawn = 0; i < asset->parts.count && drawn < MOST_LAYOUTS; i++) {
        if (shown[i] || !parts[i].mesh->uvs[set])
            continue;
        TN_LIST(const tn_mesh *) meshes = {0};
        for (uint32_t k = i; k < (lightmap ? i + 1 : asset->parts.count); k++) {
            if (first_texture(asset, parts[k].mesh) == first_texture(asset, parts[i].mesh)) {
                tn_push(page->arena, &meshes, parts[k].mesh);
                shown[k] = true;
            }
        }
        tn_image image = tn_draw_uv_layout(page->arena, meshes.items, meshes.count, set, SQUARE_PX);
        const char *others =
            meshes.count > 1 ? tn_format(page->arena, " and %u more", meshes.count - 1) : "";
        add_picture(page, TN_PICTURE_LAYOUT,
                    tn_format(page->arena, "%s UVs of %s%s", lightmap ? "Lightmap" : "Texture",
                              *parts[i].name ? parts[i].name : "a mesh", others),
                    &image);
        drawn++;
    }
}

static void add_texture(const gallery *page, const tn_texture *texture) {
    tn_arena *scratch = tn_arena_child(page->arena);
    tn_image image = texture->image;
    tn_error error;
    const char *name = *texture->name || !texture->path ? texture->name : texture->path;
    if (image.pixels || tn_image_decode(scratch, texture->file, false, &image, &error)) {
        const char *caption =
            tn_format(page->arena, "%s, %u x %u", name, image.width, image.height);
        image = tn_image_thumbnail(scratch, &image, SQUARE_PX);
        add_picture(page, TN_PICTURE_TEXTURE, caption, &image);
    } else {
        add_picture(page, TN_PICTURE_TEXTURE, tn_format(page->arena, "%s could not be read", name),
                    NULL);
    }
    tn_arena_free(scratch);
}

void tn_fill_gallery(tn_arena *arena, const tn_asset *asset, tn_verdict *verdict) {
    const gallery *page = &(gallery){arena, asset, verdict};
    tn_error nothing_to_draw;
    const tn_drawable *drawable = tn_drawable_new(page->arena, asset, &nothing_to_draw);
    if (drawable) {
        add_still(page, tn_drawable_on_floor(arena, drawable, tn_ground_level(arena, asset, false)),
                  TN_VIEW_BEAUTY, 0, "From the front");
        add_still(page, drawable, TN_VIEW_WIRE, 180, "From behind, with its edges");
        if (tn_asset_lod_count(asset))
            add_still(page, drawable, TN_VIEW_LODS, 0, "LODs");
        if (asset->colliders.count)
            add_still(page, drawable, TN_VIEW_COLLIDER, 0, "Collider");
        picture_findings(page, drawable);
    }
    for (uint32_t set = 0; set < TN_UV_SETS; set++)
        add_layouts(page, set, set == tn_asset_lightmap_set(asset));
    for (uint32_t i = 0; i < asset->textures.count && i < MOST_TEXTURES; i++)
        add_texture(page, &asset->textures.items[i]);
}
