"""The shape tools as a recipe sees them: their results, their errors and their limits."""

import os

from support import PROJECT, main
from support.recipes import BARE, CUBE, RecipeCase, recipe_text
from support.sample_meshes import ball, box

BAR = "shape.box { size = { 2, 0.2, 0.2 }, center = { 1, 0, 0 } }"
SQUARE = "{ { 0, 0 }, { 4, 0 }, { 4, 4 }, { 0, 4 } }"
HOLE = "{ { 1, 1 }, { 2, 1 }, { 2, 2 } }"
SOUND = """budgets = { budget { name = "hygiene", max = 0, measure.hygiene() },
    budget { name = "uv-overlap", max = 0, measure.uv_overlap() }, tenon.standard_budgets { "texel-density", strict = true } }"""
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"


class Tools(RecipeCase):
    def test_arrays_cuts_and_warps_land_where_they_should(self):
        self.assertEqual(self.printed(f"""local bar = {BAR}
            local function show(made)
              local low, high = made:bounds()
              print(("%.3f "):rep(4):format(low.x + 5, low.y + 5, high.x + 5, high.y + 5))
            end
            show(bar:paired(vec(1), vec(3)))
            show(bar:repeated(3, vec(0, 1)))
            show(bar:radial(4, vec(0, 0, 1), vec(-1)))
            show(bar:repeated(3, vec(0, 1)):cut(vec(0, 1), vec(0, 1)))
            show(bar:bent {{ from = vec(), to = vec(math.pi / 2), toward = vec(0, -1), degrees = 90 }})
            show(bar:bent {{ from = vec(), to = vec(1), toward = vec(0, 1), degrees = 0 }})
            show(bar:tapered {{ from = vec(), to = vec(2), scales = {{ 1, 3, 1 }}, across = vec(0, 1) }})
            show(shape.sweep {{ path = {{ vec(), vec(1), vec(3) }}, section = {SQUARE}, up = vec(0, 0, 1),
              scales = {{ 0.25, {{ 0.5, 2 }}, 0.25 }} }})"""),
            ["5.000 4.900 11.000 5.100 ", "5.000 4.900 7.000 7.100 ", "1.000 2.000 7.000 8.000 ",
             "5.000 4.900 7.000 6.000 ", "5.000 3.571 6.100 5.100 ", "5.000 4.900 7.000 5.100 ",
             "5.000 4.700 7.000 5.300 ", "5.000 5.000 8.000 7.000 "])

    def test_the_example_is_sound_and_the_same_at_any_thread_count(self):
        self.write("judge.lua", recipe_text(more=SOUND))
        for threads in (1, 3):
            self.tenon("build", PROJECT / "examples" / "shapes.lua", "--budgets", "judge.lua", "--lods", "none",
                       "--texture-size", 256, "--threads", threads, "-o", f"{threads}.glb")
        self.assertEqual((self.folder / "1.glb").read_bytes(), (self.folder / "3.glb").read_bytes())

    def test_a_new_grain_turns_the_texture(self):
        def longest_in_u(grain):
            self.build(f'prop:add("bar", {BAR}:grained({grain}))', arguments=[*BARE, "--mapping", "box", "-o", "a.obj"])
            us = [float(line.split()[1]) for line in (self.folder / "a.obj").read_text().splitlines() if line[:3] == "vt "]
            return sum(abs(u - sum(us) / len(us)) > 0.5 for u in us) / len(us)
        self.assertGreater(longest_in_u("vec(1)"), 1.5 * longest_in_u("vec(0, 0, 1)"))

    def test_a_smooth_box_has_one_normal_at_each_vertex(self):
        def normals(smooth):
            self.build(f'prop:add("a", shape.box {{ size = {{ 1, 1, 1 }}, smooth = {smooth} }})', arguments=[*BARE, "-o", "a.obj"])
            return len({line for line in (self.folder / "a.obj").read_text().splitlines() if line[:3] == "vn "})
        self.assertEqual((normals(89), normals(91)), (6, 8))

    def test_bad_arguments_name_the_line_and_the_cause(self):
        extrude, line = f"shape.extrude {{ outline = {SQUARE}, thickness = 3,", "from = vec(), to = vec(2),"
        for code, words in [
            (f"{extrude} holes = {{ {HOLE}, {HOLE} }} }}", "number 2 does not"),
            (f"{extrude} holes = {{ {HOLE}, {{ {{ 5, 5 }}, {{ 6, 5 }}, {{ 6, 6 }} }} }} }}", "number 2 does not"),
            (f"{extrude} holes = {HOLE} }}", "'holes': point 1 must be"),
            (f"{extrude} holes = {{ {HOLE} }}, chamfer = 0.6 }}", "too wide for the wall beside hole 1"),
            (f"shape.sweep {{ path = {{ vec(), vec(1) }}, section = {SQUARE}, scales = {{ 1, 2, 3 }} }}", "has 3 items"),
            (f"{BAR}:cut(vec(1), vec(-1))", "nothing is left"),
            (f"{BAR}:cut(vec())", "cannot be zero"),
            (f"{BAR}:bent {{ {line} toward = vec(1), degrees = 9 }}", "must point across"),
            (f"{BAR}:bent {{ from = vec(), to = vec(0.1), toward = vec(0, 1), degrees = 90 }}", "fold the shape"),
            (f"{BAR}:tapered {{ {line} scales = {{ 1, 0 }} }}", "item 2 is not"),
            (f"{BAR}:tapered {{ {line} scales = {{ 1 }} }}", "from 2 to 256"),
            (f"{BAR}:roughened {{ depth = 1, size = 0.6 }}", "'depth' is 1, but must be from 0 to 0.1"),
            (f"{BAR}:radial(2.5)", "whole number"),
            (f"{BAR}:repeated(2)", "the step must be"),
            (f"local s = {BAR} for _ = 1, 40 do s = s:grained(vec(1)) end", "at most 32 times"),
            ("shape.box { size = { 1, 1, 1 } }:roughened { depth = 0, size = 1, segments = 256 }", "fewer segments"),
            ("require('tenon.stock').cylinder { from = vec(), to = vec(1) }", "'radius' is missing"),
            ("print(require('tenon.materials').palette(p, { oak = { 'timber' } }).oka)", "no 'oka'"),
            ("tenon.standard_budgets { 'lightmaps' }", "did you mean 'lightmap'?"),
        ]:
            with self.subTest(code):
                error = self.error_of(code)
                self.assertIn("prop.lua:4: ", error)
                self.assertIn(words, error)

    def test_arrays_count_against_the_recipes_memory(self):
        self.assertIn("512 MB", self.error_of(f"{BAR}:radial(1000):radial(10000)"))


class Models(RecipeCase):
    def part(self, file, more=SOUND, arguments=BARE, exit=0):
        return self.build(f'prop:add("part", shape.model {{ file = {file} }})', more, arguments, exit)

    def test_a_model_gets_sound_uvs_whatever_it_came_with(self):
        stacked = TETRAHEDRON + "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 3/2 2/3\nf 1/1 2/2 4/3\nf 2/1 3/2 4/3\nf 1/1 4/2 3/3\n"
        self.write("parts/stacked.obj", stacked)
        self.write("parts/ball.obj", ball("ball", rings=12, bump=0.02))
        self.write("parts/inside-out.obj", TETRAHEDRON + "f 1 2 3\nf 1 4 2\nf 2 4 3\nf 1 4 3\n")
        self.tenon("convert", "parts/ball.obj", "-o", "parts/ball.stl")
        self.build(CUBE, arguments=[*BARE, "-o", "parts/mapped.glb"])
        for name in ("stacked.obj", "ball.obj", "inside-out.obj", "ball.stl", "mapped.glb"):
            with self.subTest(name):
                self.assertEqual(self.part(f'"parts/{name}"')["measures"]["shells"], 1)

    def test_an_input_is_turned_z_up_and_can_be_cut(self):
        self.write("slab.obj", box("slab", (0, 0, 0), (1, 2, 3)))
        more, given = f'inputs = {{ {{ name = "slab" }} }}, {SOUND}', [*BARE, "--input", "slab=slab.obj"]
        self.assertEqual(self.part("p.slab, scale = 0.5", more, given)["measures"]["size"], [0.5, 1.5, 1])
        halved = 'prop:add("half", shape.model { file = p.slab, up = "z" }:cut(vec(0, 0, 1), vec(0, 0, 1.5)))'
        self.assertEqual(self.build(halved, more, given)["measures"]["size"], [1, 2, 1.5])
        self.assertIn("was not given", self.part("p.slab", more, exit=1)["error"])
        self.assertIn("input", self.part("p.slab", more, [*given, "-o", "slab.obj"], exit=1)["error"])

    def test_an_open_model_must_be_asked_for_and_cannot_be_cut(self):
        self.write("leaf.obj", TETRAHEDRON + "f 1 3 2\nf 1 2 4\n")
        self.assertEqual(self.part('"leaf.obj", open = true', more="")["measures"]["open_edges"], 4)
        self.assertIn("no inside to cap", self.error_of('shape.model { file = "leaf.obj", open = true }:cut(vec(1), vec(0.5))'))

    def test_a_bad_model_is_named(self):
        for name, text, words in [
            ("open.obj", TETRAHEDRON + "f 1 3 2\nf 1 2 4\n", "is not closed"),
            ("empty.obj", TETRAHEDRON, "from 1 to 200000"),
            ("flat.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "any area"),
            ("nan.obj", "v nan 0 0\nv 1 0 0\nv 2 1 0\nf 1 2 3\n", "not finite"),
            ("dense.obj", TETRAHEDRON + "f 1 2 3\n" * 200001, "200001 triangles"),
            ("cut.glb", "glTF", "cut.glb"),
            ("scene.pov", "", "must be glTF, OBJ, PLY or STL"),
        ]:
            with self.subTest(name):
                self.write(name, text)
                error = self.part(f'"{name}"', exit=1)["error"]
                self.assertIn("prop.lua:4: shape.model: ", error)
                self.assertIn(words, error)

    def test_a_model_comes_only_from_under_the_recipes_folder(self):
        outside = self.write("outside.obj", box("a", (0, 0, 0), (1, 1, 1)))
        self.write("props/a.lua", "")
        os.symlink("../outside.obj", self.folder / "props/link.obj")
        for name in ("../outside.obj", outside, "link.obj", "../absent.obj"):
            self.write("props/a.lua", recipe_text(f'prop:add("a", shape.model {{ file = "{name}" }})'))
            self.assertIn("no such file under the recipe's own folder", self.tenon("build", "props/a.lua", exit=1).stderr)


if __name__ == "__main__":
    main()
