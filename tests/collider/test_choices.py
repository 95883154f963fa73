"""What gets a collider, and of what kind, through the command."""

import json
import math
from random import Random

from support import glb_json, main
from support.buildings import KINDS, extrusion, random_building
from support.recipes import BARE, CUBE, RecipeCase
from support.sample_gltf import card, gltf_of, paint
from support.sample_meshes import ball, box

PLAIN = ["--lods", "none", "--lightmap", "none", "--only", "collider"]
TARGETS = ("generic", "unity", "godot", "unreal")


def wall(length, door=0.9):
    """Its doorway is from x = 0 to `door`, and 2.1 m high."""
    end = length / 2
    return extrusion([(-end, 0), (0, 0), (0, 2.1), (door, 2.1), (door, 0), (end, 0), (end, 4), (-end, 4)], 0.3)


def disc(radius, thickness):
    return extrusion([(radius * math.cos(i * math.tau / 24), radius * (1 + math.sin(i * math.tau / 24)))
                      for i in range(24)], thickness)


class Colliders(RecipeCase):
    def shapes(self, source, *flags, exit=0):
        """The kind, and the size in the file's axes, of each shape."""
        self.last = self.report("build", source, *PLAIN, "--target", "unity", "-o", "out.glb", "--force", *flags, exit=exit)
        file = glb_json(self.folder / "out.glb")
        nodes = [file["nodes"][child] for node in file["nodes"] if node["name"].endswith("_Collider")
                 for child in node["children"]]
        boxes = [file["accessors"][file["meshes"][node["mesh"]]["primitives"][0]["attributes"]["POSITION"]] for node in nodes]
        return [(node["name"].split("_")[-2], [round(high - low, 2) for low, high in zip(bounds["min"], bounds["max"])])
                for node, bounds in zip(nodes, boxes)]

    def kinds(self, source, *flags, exit=0):
        return [kind for kind, _ in self.shapes(source, *flags, exit=exit)]


class Fitting(Colliders):
    def test_a_coin_is_one_box_unless_its_fit_is_insisted_on(self):
        self.write("coin.obj", disc(0.1, 0.02))
        self.assertEqual(self.shapes("coin.obj"), [("Box", [0.2, 0.2, 0.02])])
        self.assertEqual(self.last["by_name"]["collider-excess"]["status"], "pass")
        self.assertEqual(self.kinds("coin.obj", "--strict"), ["Hull"])

    def test_a_doorway_is_open_in_a_wall_of_any_length(self):
        for length in (3, 20, 300):
            self.write("wall.obj", wall(length))
            self.assertEqual(self.kinds("wall.obj", "--strict"), ["Box"] * 3)

    def test_only_an_opening_that_the_player_fits_costs_shapes(self):
        self.write("wall.obj", wall(40, door=0.4))
        self.assertEqual(self.kinds("wall.obj"), ["Box"])
        self.assertEqual(self.kinds("wall.obj", "--player", "0.35,1"), ["Box"] * 3)

    def test_the_budget_names_a_blocked_doorway_and_a_ramp_for_stairs(self):
        self.write("wall.obj", wall(20))
        self.assertEqual(self.kinds("wall.obj", "--collider", "simple", "--strict", exit=65), ["Box"])
        for finding in self.last["by_name"]["collider-passages"]["findings"]:
            self.assertLess(math.dist(finding["position"][::2], (0.45, 0)), 0.7)
        self.write("stairs.obj", random_building(Random(1), "stairs").text)
        self.shapes("stairs.obj", "--collider-shapes", 1)
        self.assertIn("stand above the floor", json.dumps(self.last["by_name"]["collider-passages"]["findings"]))

    def test_random_ways_pass_the_budget_as_shapes_and_as_a_mesh(self):
        for seed in range(100, 108):
            self.write("a.obj", random_building(Random(seed), KINDS[seed % len(KINDS)]).text)
            with self.subTest(seed=seed):
                self.assertLess(len(self.kinds("a.obj", "--strict")), 20)
                self.assertEqual(self.kinds("a.obj", "--strict", "--collider", "mesh"), ["Mesh"])

    def test_terrain_gets_a_mesh(self):
        side = 24
        self.write("hills.obj", "".join(
            [f"v {x} {math.sin(x / 2) * math.cos(z / 2)} {z}\n" for x in range(side) for z in range(side)]
            + [f"f {i + 1} {i + 2} {i + side + 2} {i + side + 1}\n" for i in range(side * side - side) if (i + 1) % side]))
        self.assertEqual(self.kinds("hills.obj", "--strict"), ["Mesh"])
        self.assertIn("its collider is a mesh", self.last["notes"][0])

    def test_simple_is_the_one_shape_that_suits(self):
        for kind, text in (("Sphere", ball("ball", 0.4, rings=10)), ("Box", wall(6, door=0.1)),
                           ("Hull", extrusion([(0, 0), (2, 0), (0, 1)], 1))):
            self.write("a.obj", text)
            self.assertEqual(self.kinds("a.obj", "--collider", "simple"), [kind])

    def test_a_mesh_is_reduced_and_reads_back_from_every_target(self):
        self.write("ball.obj", ball("ball", rings=32))
        for target in TARGETS:
            self.tenon("build", "ball.obj", "--lods", "none", "--lightmap", "none", "--collider", "mesh", "--strict",
                       "--target", target, "-o", "a.glb")
            self.tenon("convert", "a.glb", "--target", "generic", "-o", "b.glb")
            file = glb_json(self.folder / "b.glb")
            (shape,) = file["extensions"]["OMI_physics_shape"]["shapes"]
            corners = file["accessors"][file["meshes"][shape["trimesh"]["mesh"]]["primitives"][0]["indices"]]["count"]
            self.assertLess(corners / 3, 3968 / 5)

    def test_mistakes_in_the_player(self):
        self.write("a.obj", wall(3))
        for player in ("1", "0,2", "2,1", "nan,2", "a,b"):
            self.assertIn("--player", self.tenon("build", "a.obj", "--player", player, exit=2).stderr)


class LeftOut(Colliders):
    def test_a_tree_gets_its_trunk_and_a_wire_fence_its_panel(self):
        cut_out = paint(0.1, 0.4, 0.1, alphaMode="MASK", doubleSided=True)
        trunk = box("trunk", (-0.2, 0, -0.2), (0.2, 4, 0.2))
        crown = "".join(card("crown", (0, 3, 0), (2 * math.cos(i), 3.5, 2 * math.sin(i)),
                             (2 * math.cos(i), 4.5, 2 * math.sin(i) + 1), (0, 4 + i / 9, 1)) for i in range(6))
        self.write("tree.gltf", gltf_of(trunk, (crown, cut_out)))
        self.assertEqual(self.shapes("tree.gltf", "--strict"), [("Box", [0.4, 4, 0.4])])
        self.assertIn("foliage", self.last["notes"][0])
        self.assertGreater(len(self.shapes("tree.gltf", "--collider-skip", "none")), 1)
        self.write("fence.gltf", gltf_of(trunk, (card("wire", (0, 0, 0), (3, 0, 0), (3, 4, 0), (0, 4, 0)), cut_out)))
        self.assertGreater(max(size[0] for _, size in self.shapes("fence.gltf")), 2.5)

    def test_parts_and_materials_by_name(self):
        self.write("a.gltf", gltf_of(box("post", (0, 0, 0), (1, 3, 1)), box("Rope_1", (3, 0, 0), (4, 1, 1)),
                                     (box("pane", (6, 0, 0), (7, 2, 1)), paint(0.5, 0.5, 0.5, name="Glass"))))
        self.assertEqual(len(self.shapes("a.gltf")), 3)
        for parts in ("keep", "merge"):
            self.assertEqual(self.shapes("a.gltf", "--collider-skip", "rope*,glass,typo", "--parts", parts, "--strict"),
                             [("Box", [1, 3, 1])])
            self.assertIn("no part or material is named 'typo'", self.last["notes"][0])


class Moving(Colliders):
    FRAME = "".join(box("wall", (left, low, -0.15), (right, 4, 0.15))
                    for left, right, low in ((-4, 0, 0), (0, 0.9, 2.1), (0.9, 4, 0)))

    def shapes_on(self, name, *flags):
        """How many hang from that node, and how many there are."""
        self.tenon("build", "a.gltf", *PLAIN, "--strict", "-o", "a.glb", *flags)
        nodes = glb_json(self.folder / "a.glb")["nodes"]
        is_shape = ["Box" in node["name"] or "UBX" in node["name"] for node in nodes]

        def under(index):
            return is_shape[index] + sum(map(under, nodes[index].get("children", [])))

        return sum(under(i) for i, node in enumerate(nodes) if node["name"] == name), sum(is_shape)

    def test_an_animated_parts_shape_hangs_from_it_in_every_target(self):
        self.write("a.gltf", gltf_of(self.FRAME, box("slab", (0, 0, -0.03), (0.9, 2.1, 0.03)), swinging="slab"))
        for target in TARGETS:
            self.assertEqual(self.shapes_on("slab", "--target", target), (1, 4))
            self.assertEqual(b"kinematic" in (self.folder / "a.glb").read_bytes(), target == "generic")

    def test_a_door_may_have_its_files_name(self):
        self.write("a.gltf", gltf_of(self.FRAME, box("a", (0, 0, -0.03), (0.9, 2.1, 0.03)), swinging="a"))
        self.tenon("build", "a.gltf", "--target", "unity", "--only", "export", "-o", "a.glb")
        self.shapes_on("a", "--target", "unreal")
        names = sorted(node["name"][:-3] for node in glb_json(self.folder / "a.glb")["nodes"] if "UBX" in node["name"])
        self.assertEqual(names, ["UBX_a", "UBX_wall", "UBX_wall", "UBX_wall"])

    def test_a_name_or_a_hinge_tells_what_a_game_will_move(self):
        for name, left, is_child, moves in (("porte", -0.9, True, True), ("FrontDoor.001", -0.45, False, True),
                                            ("porte", -0.45, True, False), ("doorway", -0.9, False, False)):
            file = json.loads(gltf_of(self.FRAME, box(name, (left, 0, -0.03), (left + 0.9, 2.1, 0.03))))
            file["nodes"][1]["translation"] = [-left, 0, 0]
            if is_child:
                file["scenes"][0]["nodes"], file["nodes"][0]["children"] = [0], [1]
            self.write("a.gltf", json.dumps(file))
            with self.subTest(name, left=left):
                self.assertEqual(self.shapes_on(name), (int(moves), 4))
                self.assertEqual(self.shapes_on(name, "--parts", "merge"), (0, 4))


class Recipes(Colliders):
    def recipe_kinds(self, build, *flags):
        self.build(build, arguments=[*BARE, "--collider", "none"])
        return self.kinds("prop.lua", "--maps", "none", "--strict", *flags)

    def test_a_recipe_that_declares_none_gets_one_fitted(self):
        self.assertEqual(self.recipe_kinds(CUBE), ["Box"])
        self.assertEqual(self.recipe_kinds(CUBE, "--collider", "hulls"), ["Hull"])

    def test_any_shape_may_ask_for_the_fitter(self):
        ring = """prop:add("ring", shape.lathe { segments = 16, at = { 3, 0, 0 },
          profile = { { 0.8, 0 }, { 1, 0 }, { 1, 1 }, { 0.8, 1 }, { 0.8, 0 } } }, { collider = "fit" })"""
        kinds = self.recipe_kinds(CUBE[:-1] + ', { collider = "hull" })' + ring)
        self.assertEqual(kinds[0], "Hull")
        self.assertGreater(len(kinds), 4)

    def test_a_declared_hull_holds_its_rock(self):
        rock = """local random = tenon.random("rock", p.seed)
          local rock = shape.lathe { profile = curve.arc { radius = 1, from = -90, to = 90, segments = 10 }, segments = 16 }
          for _ = 1, 10 do
            local out = vec(random(-1, 1), random(-1, 1), random(-1, 1)):unit()
            rock = rock:cut(out, out * random(0.7, 0.9))
          end
          prop:add("rock", rock:roughened { depth = 0.1, size = 0.7, seed = p.seed }:cut { 0, 0, -1 }, { collider = "hull" })"""
        for seed in range(6):
            self.build(rock, arguments=[*BARE, "--set", f"seed={seed}", "--only", "collider-shortfall", "--strict"])


if __name__ == "__main__":
    main()
