"""Booleans, bevels, fields, subdivision, lettering and nodes, against what can be worked out."""

import math
import os
import random

from support import PROJECT, glb_json, main
from support.pictured import pictured_examples
from support.recipes import BARE, CUBE, RecipeCase
from support.solids import area, is_manifold, objects_in, volume

UNIT = "shape.box { size = { 1, 1, 1 } }"
QUICK = [*BARE, "--collider", "none"]
FRAME = """<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">
  <path d="M0 0 H40 V20 H0 Z M10 5 H30 V15 H10 Z"/></svg>"""


class Modeling(RecipeCase):
    def solids(self, *expressions):
        """The triangles of each, which must be manifold."""
        lines = [f'prop:add("s{i}", ({made}):moved {{ {8 * i}, 0 }})' for i, made in enumerate(expressions)]
        self.build(f"local unit, field = {UNIT}, tenon.field\n" + "\n".join(lines),
                   arguments=[*QUICK, "--mapping", "box", "-o", "solids.obj"])
        made = objects_in(self.folder / "solids.obj")
        for i, expression in enumerate(expressions):
            self.assertTrue(is_manifold(made[f"s{i}"]), expression)
        return [made[f"s{i}"] for i in range(len(expressions))]

    def check_volumes(self, share, expected):
        for (made, truth), triangles in zip(expected.items(), self.solids(*expected)):
            self.assertAlmostEqual(volume(triangles), truth, delta=share * truth, msg=made)


class Solids(Modeling):
    def test_booleans(self):
        self.check_volumes(1e-3, {
            "unit:union(unit:moved { 0.5, 0 })": 1.5,
            "unit:union(unit:moved { 1, 1 })": 2,
            "unit:repeated(5, { 0.5, 0 }):union()": 3,
            "unit:subtract(unit:moved { 0.5, 0.5, 0.5 })": 0.875,
            "unit:subtract { unit:moved { 0.75, 0 }, unit:moved { 0, 0.75 }, unit:moved { 5, 0 } }": 0.5625,
            "unit:intersect(unit:turned({ 0, 0, 1 }, 45))": 2 * (math.sqrt(2) - 1),
            "unit:intersect(unit:scaled(0.5):repeated(2, { 0.25, 0 }))": 0.1875})

    def test_a_push_moves_the_volume_of_its_falloff(self):
        dent = "unit:pushed { at = { 0, 0, 0.5 }, by = { 0, 0, -0.1 }, radius = 0.4, segments = 24 }"
        self.check_volumes(3e-4, {dent: 1 - 0.1 * math.pi * 0.4 ** 2 / 3})
        self.assertIn("would fold", self.error_of(f"{UNIT}:pushed {{ at = {{ 0, 0 }}, by = {{ 1, 0 }}, radius = 1 }}"))

    def test_a_flush_pocket_leaves_no_film_when_turned(self):
        tray, = self.solids("unit:turned({ 1, 2, 3 }, 40):subtract(unit:scaled(0.5, { 0, 0, 0.5 }):turned({ 1, 2, 3 }, 40))")
        self.assertAlmostEqual(area(tray), 7, delta=1e-3)
        self.assertEqual(len(tray), 28)

    def test_bevels(self):
        w, core = 0.1, 0.8
        post = "unit:scaled { 0.5, 0.5, 1 }:moved { 0, 0, 0.5 }"
        self.check_volumes(1e-3, {
            "unit:beveled { width = 0.1 }": 1 - 6 * w * w * core - 8 * 5 / 6 * w ** 3,
            "unit:beveled { width = 0.1, segments = 12 }":
                core ** 3 + 6 * core ** 2 * w + 3 * math.pi * core * w * w + 4 / 3 * math.pi * w ** 3,
            f"unit:union({post}, {{ bevel = 0.1 }})": 1.125 + w * w + 4 / 3 * w ** 3,
            f"unit:subtract({post}, {{ bevel = 0.1 }})": 0.875 - w * w - 4 / 3 * w ** 3})

    def test_a_bevel_that_is_too_wide_narrows(self):
        for made in self.solids("unit:beveled { width = 0.8, segments = 3 }", "unit:beveled { width = 2 }"):
            self.assertTrue(0.15 < volume(made) < 0.9, volume(made))

    def test_seeded_bevels_stay_closed_and_near_their_shape(self):
        cut = ["unit:subtract(shape.sphere {{ radius = {0} }}:moved {{ 0.4, {0} - 0.3, 0.3 }}):union("
               "unit:scaled(0.6):turned({{ 1, 2, {0} }}, 300 * {0}):moved {{ -0.4, 0, 0.2 }})".format(0.3 + i / 30)
               for i in range(8)]
        made = self.solids(*cut, *(f"{each}:beveled {{ width = 0.03, segments = {1 + i % 3} }}" for i, each in enumerate(cut)))
        for plain, beveled in zip(made, made[len(cut):]):
            self.assertAlmostEqual(volume(beveled), volume(plain), delta=0.015)
            self.assertLess(area(beveled), area(plain))

    def test_primitives_lofts_and_sheets(self):
        square = "{{ {{ -1, -1, {0} }}, {{ 1, -1, {0} }}, {{ 1, 1, {0} }}, {{ -1, 1, {0} }} }}"
        self.check_volumes(0.01, {
            "shape.sphere { radius = 1, segments = 64 }": 4 / 3 * math.pi,
            "shape.cone { from = { 0, 0, 0 }, to = { 0, 3, 0 }, radius = 1, segments = 64 }": math.pi,
            "shape.torus { radius = 1, tube = 0.5, segments = 64, sides = 64 }": math.pi ** 2 / 2,
            "shape.mesh { vertices = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 0, 0, 1 } },"
            " faces = { { 1, 2, 3 }, { 1, 2, 4 }, { 1, 3, 4 }, { 2, 3, 4 } } }": 1 / 6,
            "shape.card { width = 2, height = 3, segments = 4 }:thickened(0.1)": 0.6,
            f"shape.loft {{ sections = {{ {square.format(0)}, {square.format(1)} }}, open = true }}:thickened(0.1)": 0.8,
            "shape.loft { sections = { curve.circle { radius = 1, axis = { 1, 0, 0 }, segments = 40 }, curve.circle"
            " { radius = 1, axis = { -1, 0, 0 }, center = { 2, 0 }, segments = 57, start = { 0, 1, 1 } } } }": 2 * math.pi})

    def test_fields(self):
        ball = "field.sphere { radius = 1 }"
        self.check_volumes(0.015, {f"{made}:mesh {{ cells = 64, triangles = 1500 }}": truth for made, truth in {
            ball: 4 / 3 * math.pi,
            f"{ball}:subtract({ball}:moved {{ 1, 0 }})": (4 / 3 - 5 / 12) * math.pi,
            f"{ball}:scaled {{ 1, 2, 1 }}:intersect(unit:scaled(8):moved {{ 0, 0, 4 }})": 4 / 3 * math.pi,
            f"{ball}:displaced {{ by = 0.5, depth = 0.4 }}": 4 / 3 * math.pi * 1.2 ** 3,
            "field.capsule { from = { 0, 0 }, to = { 1, 1, 1 }, radius = 0.5 }": math.pi * (math.sqrt(3) / 4 + 1 / 6),
            "field.cylinder { from = { 0, 0 }, to = { 0, 2 }, radius = 1 }": 2 * math.pi,
            "field.torus { radius = 1, tube = 0.5, axis = { 1, 0, 0 } }": math.pi ** 2 / 2,
            "field.of(unit):offset(0.25)": 1 + 1.5 + 3 * math.pi / 16 + math.pi / 48}.items()})

    def test_flat_faces_of_a_field_never_fold(self):
        for seed in range(int(os.environ.get("TENON_FIELDS", 4))):
            luck = random.Random(seed)

            def box(low, high):
                size = ", ".join(f"{luck.uniform(low, high):.3f}" for _ in range(3))
                return f"tenon.field.box {{ size = {{ {size} }} }}"

            made = luck.choice([
                box(0.1, 0.5), f"{box(0.1, 0.5)}:turned({{ 1, 2, 3 }}, {luck.uniform(0, 90)})",
                f"{box(0.1, 0.5)}:union({box(0.1, 0.5)}, {{ blend = 0.02 }})",
                f"{box(0.3, 0.5)}:subtract({box(0.2, 0.3)}:moved {{ 0.2, 0.2, 0.2 }})"])
            made += f":mesh {{ cells = {luck.randint(40, 140)}, triangles = {luck.randint(300, 3000)} }}"
            with self.subTest(made):
                report = self.build(f'prop:add("a", {made})', arguments=[*QUICK, "--strict"], exit=None)
                self.assertEqual(report["measures"]["shells"], 1)
                for name in ("flicker", "degenerate-faces", "open-edges", "non-manifold-edges"):
                    self.assertEqual(report["by_name"][name]["status"], "pass", name)

    def test_a_blend_adds_only_near_the_seam(self):
        pair = "field.sphere {{ radius = 1 }}:union(field.sphere {{ radius = 1, center = {{ {}, 0 }} }}, {{ blend = {} }})"
        sharp, blended, apart = map(volume, self.solids(
            *(pair.format(*case) + ":mesh { cells = 64 }" for case in ((1.5, 0), (1.5, 0.8), (4, 0.8)))))
        self.assertGreater(blended, 1.03 * sharp)
        self.assertAlmostEqual(apart, 8 / 3 * math.pi, delta=0.1)

    def test_subdivision(self):
        self.check_volumes(0.01, {
            "unit:subdivided { levels = 5 }": 0.3276,  # the limit surface of a cube
            "unit:subdivided { levels = 3, crease = 45 }": 1})
        soft, firm = map(volume, self.solids(
            *(f"unit:subdivided {{ levels = 4, crease = 45, sharpness = {level} }}" for level in (0.5, 2))))
        self.assertTrue(0.34 < soft < firm < 0.99, (soft, firm))

    def test_damage_takes_a_little_away(self):
        for made in self.solids("unit:chipped { count = 12, size = 0.2 }", "unit:dented { count = 12, size = 0.3 }"):
            self.assertTrue(0.97 < volume(made) < 0.9995, volume(made))

    def test_lettering(self):
        self.write("frame.svg", FRAME)
        self.check_volumes(1e-4, {"shape.svg { file = 'frame.svg', width = 4, thickness = 0.5 }": 3})
        letter, ring, carved = self.solids(
            "shape.text { text = 'H', height = 2, thickness = 0.1 }", "shape.text { text = 'O', height = 0.5, thickness = 0.2 }",
            "unit:subtract(shape.text { text = 'O', height = 0.5, thickness = 0.2 }:moved { 0, -0.5, -0.25 })")
        heights = [point[1] for triangle in letter for point in triangle]
        self.assertAlmostEqual(max(heights) - min(heights), 2, delta=1e-4)
        self.assertEqual(2 * len({point for triangle in ring for point in triangle}), len(ring))  # one hole
        self.assertAlmostEqual(volume(carved), 1 - volume(ring) / 2, delta=1e-4)


class Tools(Modeling):
    def test_curves(self):
        lengths = self.printed("""
            print(curve.helix { from = { 0, 0 }, to = { 0, 0, 3 }, radius = 1, turns = 2, segments = 200 }:length())
            print(curve.through { points = { { 0, 0 }, { 2, 0 }, { 2, 2 }, { 0, 2 } }, closed = true }:filleted(0.5, 50):length())
            print(curve.spline { points = curve.circle { radius = 1, segments = 24 }:points(), closed = true }:length())""")
        for found, truth in zip(lengths, (math.hypot(4 * math.pi, 3), 4 + math.pi, 2 * math.pi), strict=True):
            self.assertAlmostEqual(float(found), truth, delta=2e-3)

    def test_an_inset_outline_parts_and_vanishes(self):
        self.assertEqual(self.printed("""local bell = curve.through { closed = true, points = { { 0, 0 }, { 0, 3 }, { 3, 3 }, { 3, 2 },
              { 4, 2 }, { 4, 3 }, { 7, 3 }, { 7, 0 }, { 4, 0 }, { 4, 1 }, { 3, 1 }, { 3, 0 } } }
            for _, distance in ipairs { 0.25, 1, 2, -0.5, -1 } do
              local parts, area = bell:inset(distance), 0
              for _, part in ipairs(parts) do area = area + part:area() end
              print(("%d %.3f"):format(#parts, area))
            end"""), ["1 13.250", "2 2.000", "0 0.000", "1 32.000", "1 45.000"])

    def test_scatter_keeps_to_its_mask_and_its_spacing(self):
        self.assertEqual(self.printed(f"""local up = require("tenon.pattern").normal.z
            local places = {UNIT}:scatter {{ count = 30, spacing = 0.1, mask = up }}
            for i, place in ipairs(places) do
              assert(place.origin.z == 0.5 and place.z.z == 1)
              for k = 1, i - 1 do assert((places[k].origin - place.origin):length() >= 0.1) end
            end
            print(#places, #{UNIT}:scatter {{ count = 9, mask = function(at) return at.x > 2 end }})"""), ["30 0"])

    def test_faces_keep_their_materials(self):
        self.build(f"""prop:add("a", {UNIT}:subtract({UNIT}:moved {{ 0.5, 0.5 }}:styled {{ name = "cut" }})
            :union(shape.rope {{ path = {{ {{ -1, 0 }}, {{ 0, -0.2 }} }}, radius = 0.1 }}), {{ material = {{ name = "host" }}, collider = "box" }})""",
                   arguments=["--lods", "none", "--texture-size", 64, "-o", "a.glb"])
        made = glb_json(self.folder / "a.glb")
        self.assertEqual(sorted(material["name"] for material in made["materials"]), ["cut", "host"])
        self.assertEqual(len(made["extensions"]["OMI_physics_shape"]["shapes"]), 1)

    def test_triangles_reduces_a_recipe(self):
        report = self.build('prop:add("a", shape.sphere { radius = 1, segments = 48 }, { name = "m", color = "#804020" })',
                            "budgets = { budget { name = 'count', min = 250, max = 300, measure.triangles() } }",
                            ["--triangles", 300, "--texture-size", 64, "--lods", "none", "-o", "a.glb"])
        self.assertEqual(report["by_name"]["count"]["status"], "pass")
        self.assertIn("normalTexture", glb_json(self.folder / "a.glb")["materials"][0])

    def test_pivots_sockets_and_lights_survive_a_merge(self):
        self.build(f"""{CUBE}
            local door = prop:pivot("hinge", {{ at = {{ 0.5, 0.5, 0 }} }})
            door:add("door", {UNIT}:moved {{ 0.9, 0, 0.5 }})
            door:socket("handle", {{ origin = {{ 1.5, 0.5, 0.25 }} }})
            prop:light("lamp", {{ at = {{ 0, 0, 2 }}, toward = {{ 0, 1, 0 }}, cone = 30, intensity = 5 }})""",
                   arguments=["--maps", "none", "--parts", "merge", "-o", "a.glb"])
        made = glb_json(self.folder / "a.glb")
        nodes = {node["name"]: node for node in made["nodes"]}
        self.assertEqual(nodes["hinge"]["translation"], [0.5, 0, -0.5])
        self.assertEqual(nodes["handle"]["translation"], [1, 0.25, 0])
        self.assertIn("handle", [made["nodes"][child]["name"] for child in nodes["hinge"]["children"]])
        light, = made["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual((light["intensity"], nodes["lamp"].get("rotation")), (5, None))
        self.assertAlmostEqual(light["spot"]["outerConeAngle"], math.pi / 6, places=5)

    def test_a_collider_that_is_added_to_a_pivot_turns_with_it(self):
        self.build(f"""{CUBE}
            local door = prop:pivot("hinge", {{ at = {{ 0.5, 0.5, 0 }} }})
            door:add_collider(door:add("door", {UNIT}:moved {{ 0.9, 0, 0.5 }}))
            door:add_block_collider {{ origin = {{ 0.9, 0, 0.5 }}, size = {{ 1, 1, 1 }} }}""",
                   arguments=[*BARE, "--target", "unreal", "-o", "a.glb"])
        nodes = glb_json(self.folder / "a.glb")["nodes"]
        shapes = [node["name"] for node in nodes if node["name"].startswith("UBX_")]
        self.assertEqual(len(shapes), 2)
        self.assertTrue(all("door" in name for name in shapes), shapes)

    def test_a_shape_that_wants_no_collider_is_not_missed(self):
        def shortfall(collider):
            rod = f'prop:add("rod", shape.beam {{ from = {{ 0, 0, 0.5 }}, to = {{ 2, 0, 0.5 }}, width = 0.2 }}, {collider})'
            return self.build(f"prop:add_collider({CUBE})\n{rod}")["by_name"]["collider-shortfall"]["status"]
        self.assertEqual((shortfall("nil"), shortfall('{ collider = "none" }')), ("warn", "pass"))

    def test_a_recipe_may_merge_its_materials_and_leave_a_list_of_budgets_empty(self):
        report = self.build(f'prop:add("a", {{ {UNIT}:styled {{ name = "x" }}, {UNIT}:moved {{ 0.9, 0.1, 0.1 }}:styled {{ name = "y" }} }})',
                            'options = { materials = "merge" }, budgets = { {}, tenon.standard_budgets() }')
        self.assertEqual(report["measures"]["draw_calls"], 1)

    def test_a_string_parameter(self):
        report = self.build(f"print(p.title)\n{CUBE}", "parameters = { { name = 'title', default = 'Inn' } }",
                            [*BARE, "--set", "title=Café, 1 mile"])
        self.assertIn("prop.lua printed: Café, 1 mile", report["notes"])

    def test_errors_give_the_line(self):
        self.write("not.ttf", "no font")
        for made, cause in {
                f"{UNIT}:subtract({UNIT})": "nothing is left",
                f"{UNIT}:intersect({UNIT}:moved {{ 1, 0 }})": "do not overlap",
                f"{UNIT}:union(shape.card {{ width = 1, height = 1 }})": "an open shape",
                f"{UNIT}:union({UNIT}, {{ bevel = 1, fillet = 1 }})": "not both",
                f"{UNIT}:subdivided {{ edges = {{ {{ {{ 0, 0 }}, {{ 9, 9 }} }} }} }}": "on no edge",
                "shape.sphere { radius = 1, segments = 200 }:subdivided { levels = 6 }": "the limit is",
                "shape.mesh { vertices = { { 0, 0 }, { 1, 0 }, { 0, 1 } }, faces = { { 1, 2, 3 } } }": "not closed",
                "shape.mesh { vertices = { { 0, 0 } }, faces = { { 1, 2, 3 } } }": "from 1 to 1",
                "shape.cone { from = 1, to = { 0, 1 }, radius = 1 }": "'from' must be a point",
                "tenon.field.sphere { radius = 1 }": "field:mesh() makes one",
                f"{UNIT}:rotated({{ 0, 0, 1 }}, 30)": "did you mean 'turned'?",
                "shape.cylinder { radius = 1 }": "did you mean 'stock.cylinder'?",
                "tenon.field.sphere { radius = 1 }:offset(-2):mesh()": "nothing is left",
                "shape.text { text = '漢', height = 1, thickness = 1 }": "no glyph for '漢' (U+6F22)",
                "shape.text { text = ' ', height = 1, thickness = 1 }": "nothing to show",
                "shape.text { text = ('a'):rep(2000), height = 1, thickness = 1 }": "at most 1024",
                "shape.text { text = 'a', font = 'not.ttf', height = 1, thickness = 1 }": "not a TrueType",
                "shape.text { text = 'a', font = '../a.ttf', height = 1, thickness = 1 }": "recipe's own folder",
                f"{UNIT}:decal {{ at = {{ 0, 0 }}, file = 'not.ttf', width = 1 }}": "cannot be read"}.items():
            with self.subTest(made):
                self.assertRegex(self.error_of(f'prop:add("a", {made})'), "^prop.lua:4: ")
                self.assertIn(cause, self.error_of(f'prop:add("a", {made})'))


class Examples(RecipeCase):
    def check_sound(self, recipe, *more):
        budgets = self.report("build", recipe, *QUICK, "--maps", "normal", "--texture-size", 256, *more)["by_name"]
        for name in ("inside-out", "non-manifold-edges", "degenerate-faces", "texel-density"):
            self.assertEqual(budgets[name]["status"], "pass", f"{recipe}: {budgets[name]}")

    def test_each_pictured_example_is_sound(self):
        for picture, text in pictured_examples().items():
            self.check_sound(self.write(f"{picture.stem}.lua", text))

    def test_whole_props_are_short_sound_and_the_same_at_any_thread_count(self):
        for name in ("anvil", "lantern", "sign"):
            path = PROJECT / "examples" / f"{name}.lua"
            self.assertLess(len(path.read_text().splitlines()), 60)
            for threads in (1, 3):
                self.check_sound(path, "--threads", threads, "-o", f"{threads}.glb")
            self.assertEqual((self.folder / "1.glb").read_bytes(), (self.folder / "3.glb").read_bytes())


if __name__ == "__main__":
    main()
