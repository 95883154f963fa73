"""What recipes bake: opacity, layers, images, decals, tiling and rounded edges."""

from support import main
from support.pictures import Glb, png_bytes, rgba_rows
from support.recipes import CUBE, RecipeCase

START = 'local materials, pattern = require "tenon.materials", require "tenon.pattern"\n'
CARD = "shape.card { width = 1, height = 1 }"
BOX = "shape.box { size = { 1, 1, 1 } }"
KINDS = """timber paint iron stone canvas rope steel brass copper bark brick plaster concrete clay leather burlap
    plastic rubber glass wrought_iron galvanised leaf leaves bough needles grass moss rust dust snow""".split()


class Looks(RecipeCase):
    def bake(self, shape, material, size=64):
        """The one material, and its colour map's pixels with their alpha."""
        self.build(f'{START}prop:add("a", {shape}, {material})', arguments=[
            "--texture-size", size, "--lods", "none", "--lightmap", "none", "--collider", "none", "-o", "a.glb"])
        glb = Glb(self.folder / "a.glb")
        made, = glb.json["materials"]
        view = glb.image_view(made["pbrMetallicRoughness"]["baseColorTexture"])
        rows = rgba_rows(bytes(glb.binary[view.get("byteOffset", 0):][:view["byteLength"]]))
        return made, [pixel for row in rows for pixel in row]

    def share(self, pixels, test):
        return sum(map(test, pixels)) / len(pixels)

    def chances(self, mask, points):
        """Whether a scatter on a speck at each point keeps its place: a way to read a pattern."""
        return self.printed(START + "\n".join(
            f"print(#shape.box {{ size = vec(1, 1, 1) * 1e-3, center = {{ {x}, {y} }} }}:scatter {{ count = 1, mask = {mask} }})"
            for x, y in points))

    def test_a_fourth_component_is_opacity(self):
        made, _ = self.bake(BOX, '{ name = "m", color = { 1, 1, 1, 0.3 } }')
        self.assertEqual((made["alphaMode"], made["pbrMetallicRoughness"]["baseColorFactor"][3]), ("BLEND", 0.3))

    def test_a_cut_out_has_its_pattern_as_alpha(self):
        made, pixels = self.bake(CARD, """{ name = "m", cutoff = 0.4, double_sided = true,
            opacity = pattern.smoothstep(0.26, 0.24, pattern.grain.x) }""")
        self.assertEqual((made["alphaMode"], made["alphaCutoff"], made["doubleSided"]), ("MASK", 0.4, True))
        self.assertAlmostEqual(self.share(pixels, lambda pixel: pixel[3] > 127), 0.25, delta=0.04)

    def test_glass_transmits(self):
        made, _ = self.bake(BOX, "materials.glass()")
        self.assertEqual(made["extensions"]["KHR_materials_transmission"]["transmissionFactor"], 1)

    def test_every_coat_goes_over_every_material(self):
        names = self.printed(START + f"""for kind in ("{' '.join(KINDS)}"):gmatch "[%w_]+" do
              local top = materials[kind]()
              for _, coat in ipairs {{ "paint", "rust", "moss", "dust", "snow" }} do top = materials[coat] {{ over = top }} end
              print(top.name)
            end""")
        self.assertEqual(names, [f"snow on dust on moss on rust on paint on {kind}" for kind in KINDS])

    def test_paint_chips_to_what_is_under_it(self):
        coat = 'materials.paint {{ color = "#ff0000", wear = {}, over = {{ name = "m", color = "#0000ff" }} }}'
        new, old = (self.share(self.bake(BOX, coat.format(wear))[1], lambda pixel: pixel[2] > pixel[0]) for wear in (0, 1))
        self.assertTrue(new < 0.02 < 0.2 < old < 0.8, (new, old))

    def test_a_palette_takes_named_keys_and_notes_the_rest(self):
        palette = 'materials.palette(p, { a = { "plastic", color = "#00ff00", wear = 0, nonsense = 1 } }).a'
        self.assertEqual(self.share(self.bake(BOX, palette)[1], lambda pixel: pixel[1] > 3 * pixel[0]), 1)
        self.assertIn("'nonsense'", self.build(f"{START}local _ = {palette}\n{CUBE}")["notes"][0])

    def test_an_image_is_upright_and_tiles(self):
        self.write("a.png", png_bytes([[(255, 0, 0)] * 4 + [(0, 0, 0)] * 4] * 4 + [[(0, 0, 0)] * 8] * 4))
        image = "pattern.image {{ file = 'a.png', size = 2, tiled = {} }}.x"
        self.assertEqual(self.chances(image.format("true"), [(0.5, 1.5)]) + self.chances(image.format("true"), [(2.5, -0.5)])
                         + self.chances(image.format("true"), [(0.5, 0.5), (1.5, 1.5)])
                         + self.chances(image.format("false"), [(2.5, 1.5)]), ["1", "1", "0", "0"])

    def test_the_usual_maths(self):
        wrong = ("pattern.abs(pattern.sin(pattern.position.x) - 0.5) + pattern.abs(pattern.cos(pattern.position.y) - 0.5)"
                 " + pattern.abs(pattern.dot({ 1, 2, 3 }, pattern.clamp({ -1, 0.5, 9 }, 0, 1)) - 4)")
        for point, kept in (((0.5236, 1.0472), "0"), ((1.0472, 0.5236), "1")):
            self.assertEqual(self.chances(f"{wrong} - 0.01", [point]), [kept])

    def test_a_period_makes_noise_repeat(self):
        for noise in ("noise", "cells"):
            moved = f"pattern.{noise} {{{{ size = 0.13, at = pattern.grain + {{}} }}}}"
            color = f"4 * pattern.abs({moved.format(0)} - {moved.format(0.7)})"
            brightest = [max(self.bake(CARD, f'{{ name = "m", color = {color}, period = {period} }}')[1])[0]
                         for period in (0.7, 0.9)]
            self.assertTrue(brightest[0] <= 2 and brightest[1] > 200, brightest)

    def test_a_decal_moves_with_its_shape_and_shows_on_one_side(self):
        self.write("red.png", png_bytes([[(255, 0, 0, 255)]]))
        self.write("square.svg", '<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/></svg>')
        for file in ("red.png", "square.svg"):
            sheet = f"""shape.box {{ size = {{ 1, 0.01, 1 }} }}
                :decal {{ file = '{file}', color = "#ff0000", width = 0.5, at = {{ 0, 0, 0 }} }}:turned({{ 1, 2, 3 }}, 70):moved {{ 5, 0 }}"""
            _, pixels = self.bake(sheet, '{ name = "m", color = pattern.vector(0, 0, 1 + pattern.tone * 0) }', 128)
            red = self.share(pixels, lambda pixel: pixel[0] > 127)
            self.assertTrue(0.04 < red < 0.125, red)  # an eighth of the surface; the atlas is not all used
            self.assertEqual(self.share(self.bake(sheet.replace("at = {", "normal = { 1, 0 }, depth = 0.1, at = {"),
                                                  '{ name = "m", color = "#0000ff" }')[1], lambda pixel: pixel[0] > 127), 0)

    def test_a_decal_flakes_with_wear(self):
        self.write("red.png", png_bytes([[(255, 0, 0, 255)] * 256] * 256))

        def inked(wear):
            card = f"{CARD}:decal {{ file = 'red.png', width = 1, at = {{ 0, 0, 0.5 }}, wear = {wear} }}"
            return self.share(self.bake(card, '{ name = "m", color = "#0000ff" }', 256)[1], lambda pixel: pixel[0] > 188)
        self.assertGreater(inked(0), 0.97)
        self.assertAlmostEqual(inked(1), 0.5, delta=0.08)
        self.assertTrue(0.8 < inked(0.35) < 0.97)

    def test_a_carved_decal_shows_in_the_normal_map(self):
        def relief(bump):
            card = f"{CARD}:decal {{ text = 'H', font = 'serif', height = 0.5, at = {{ 0, 0, 0.5 }}, bump = {bump} }}"
            report = self.build(f'{START}prop:add("a", {card}, {{ name = "m", color = pattern.tone }})',
                                'budgets = { budget { name = "relief", min = 0, measure.normal_relief() } }',
                                ["--texture-size", 64, "--lods", "none", "--lightmap", "none"])
            return report["by_name"]["relief"]["measured"][1]
        self.assertLess(relief(0), 0.5)
        self.assertGreater(relief(-0.01), 3)

    def test_loop_is_the_length_of_a_closed_sweep(self):
        ring = "shape.sweep { path = curve.circle { radius = 0.5, segments = 24 }, section = { { 0, 0 }, { 0.2, 0 }, { 0, 0.2 } } }"
        _, pixels = self.bake(ring, '{ name = "m", color = pattern.abs(pattern.loop - 24 * math.sin(math.pi / 24)) * 100 }')
        self.assertLess(max(pixels)[0], 10)
        _, pixels = self.bake(BOX, '{ name = "m", color = pattern.loop }')
        self.assertEqual(max(pixels)[0], 0)

    def test_species_differ_and_an_unknown_one_is_named(self):
        def brightness(species):
            return sum(pixel[1] for pixel in self.bake(BOX, f'materials.timber {{ species = "{species}" }}')[1])
        self.assertTrue(brightness("walnut") < brightness("oak") < brightness("pine"))
        self.assertIn("not 'teak'", self.error_of(START + 'materials.timber { species = "teak" }'))

    def test_curvature_shows_on_cut_edges_and_not_on_flat_faces(self):
        material = '{ name = "m", color = pattern.smoothstep(5, 10, pattern.curvature) }'
        for shape in (f"{BOX}:subtract({BOX}:moved {{ 0.5, 0 }})", f"{BOX}:cut {{ 1, 0, 0 }}"):
            edges = self.share(self.bake(shape, material, 256)[1], lambda pixel: pixel[0] > 127)
            self.assertTrue(0.02 < edges < 0.6, edges)

    def test_a_flat_cap_has_no_curvature_inside_it(self):
        rings = ", ".join(f'{{ z = {z}, outline = require("tenon.stock").rectangle({w}, {w}, 0.01) }}'
                          for z, w in ((0, 0.4), (0.39, 0.4), (0.4, 0.38)))
        inside = "pattern.smoothstep(0.16, 0.15, pattern.max(pattern.abs(pattern.position.x), pattern.abs(pattern.position.y)))"
        _, pixels = self.bake(f"shape.loft {{ rings = {{ {rings} }} }}",
                              f'{{ name = "m", color = pattern.abs(pattern.curvature) * {inside} }}', 256)
        self.assertLess(max(pixels)[0], 10)

    def test_a_wide_chamfer_has_no_hard_edge_inside_an_island(self):
        def hard_corners(maps):
            self.build('prop:add("a", shape.box { size = { 1, 0.6, 0.58 }, chamfer = 0.05 })', arguments=[
                "--texture-size", 512, "--maps", maps, "--lods", "none", "--lightmap", "none", "--collider", "none", "-o", "a.obj"])
            lines = [line.split() for line in (self.folder / "a.obj").read_text().splitlines()]
            lists = [[tuple(words[1:]) for words in lines if words[:1] == [kind]] for kind in ("v", "vt", "vn")]
            corners = {tuple(own[int(number) - 1] for own, number in zip(lists, corner.split("/")))
                       for words in lines if words[:1] == ["f"] for corner in words[1:]}
            return len(corners) - len({corner[:2] for corner in corners})
        self.assertEqual(hard_corners("normal"), 0)
        self.assertGreater(hard_corners("none"), 24)

    def test_stock_takes_plain_points(self):
        self.build("""local stock = require "tenon.stock"
            prop:add("a", { stock.cylinder { from = { 0, 0, 0 }, to = { 0, 0, 1 }, radius = 0.1 }, stock.nail({ 0, 0, 1 }, { 0, 0, 1 }, 0.02),
              stock.angle_iron { corner = { 0, 0, 0.5 }, way = { 1, 1 }, arm = 0.2, height = 0.1, proud = 0.01, sunk = 0.01 } })""")


if __name__ == "__main__":
    main()
