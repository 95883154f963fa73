"""Godot loads what is built for it, and a player can cross the bridge there."""

import math
import sys

from support import SKIPPED, Case, godot, main
from support.gltf import HEIGHT, Document, rigged

QUICK = ["--target", "godot", "--texture-size", 128, "--force"]
IN_EVERY_LAYOUT = ("rope-bridge", "market-cart", "picket-fence", "stone-well", "treasure-chest", "tree")


def span(mesh):
    return tuple(round(metres, 2) for metres in mesh["range"])


class Godot(Case):
    def assert_levels(self, meshes, report):
        """Each distance has one level in sight, with fewer triangles than the one before."""
        ranges = sorted({span(mesh) for mesh in meshes})
        self.assertEqual([0, *(far for _, far in ranges[:-1])], [near for near, _ in ranges])
        triangles = [sum(mesh["triangles"] for mesh in meshes if span(mesh) == one) for one in ranges]
        self.assertEqual(triangles[0], report["measures"]["triangles"])
        self.assertEqual(triangles, sorted(set(triangles), reverse=True))
        return ranges

    def test_every_recipe_and_every_layout(self):
        reports = {}
        for recipe in self.report("list")["recipes"]:
            name = recipe["name"]
            for layout, flags in {"keep": ["--parts", "keep", "--instancing", "--maps", "color", "--texture-format", "webp"],
                                  "merge": ["--parts", "merge", "--lods", "0.5,0.22", "--maps", "none", "--compress", "meshopt"],
                                  "chunks": ["--parts", "merge", "--chunk-size", 2, "--maps", "none"]}.items():
                if layout != "keep" and name not in IN_EVERY_LAYOUT:
                    continue
                reports[f"{name}-{layout}.glb"] = self.report("build", name, *QUICK, "--texture-size", 512,
                                                              *flags, "-o", f"{name}-{layout}.glb", exit=None)
        for (name, report), found in zip(reports.items(), godot.inspect(self, [{"file": name} for name in reports])):
            with self.subTest(name):
                meshes = found["meshes"]
                self.assertTrue(all(mesh["uv2"] and mesh["lightmap_px"] >= 16 for mesh in meshes))
                self.assertTrue(found["shapes"])
                self.assertEqual({shape["body"] for shape in found["shapes"]}, {"StaticBody3D"})
                if "-merge" in name:
                    self.assertTrue(all(mesh["range"][1] > 0 for mesh in meshes))
                    self.assertEqual(sum(mesh["triangles"] for mesh in meshes if mesh["range"][0] == 0), report["measures"]["triangles"])
                else:
                    self.assertEqual(sum(mesh["triangles"] for mesh in meshes), report["measures"]["triangles"])
                if "-keep" in name:
                    self.assertTrue(all(material["textured"] for mesh in meshes for material in mesh["materials"]))

    def test_the_add_on_gives_both_layouts_the_same_ranges(self):
        gltf = Document()
        gltf.node("post", mesh=gltf.post("post"), scale=[3, 3, 3])
        self.write("a.gltf", gltf.text())
        report = self.report("build", "a.gltf", "-o", "generic.glb")
        self.tenon("convert", "generic.glb", "--target", "godot", "-o", "godot.glb")
        self.tenon("convert", "generic.glb", "-o", "b.gltf")
        ranges = [self.assert_levels(found["meshes"], report) for found in godot.inspect(self, [{"file": "generic.glb"}, {"file": "godot.glb"}])]
        self.assertEqual((len(ranges[0]), ranges[0]), (3, ranges[1]))
        # The last level ends when the diagonal is 4 of 1080 pixels.
        filling = math.hypot(*report["measures"]["size"]) / (2 * math.tan(math.radians(75 / 2)))
        self.assertGreaterEqual(ranges[0][-1][1], 0.999 * filling * 1080 / 4)

    def test_motion_moves_meshes_levels_and_shapes(self):
        self.write("a.gltf", rigged().text())
        self.tenon("build", "a.gltf", *QUICK, "--lods", "0.5,0.22", "-o", "a.glb")
        (found,) = godot.inspect(self, [{"file": "a.glb", "clip": "open"}])
        self.assertEqual(sorted(found["clips"]), ["bend", "lean", "open"])
        self.assertEqual([(mesh["skinned"], mesh["morphs"]) for mesh in found["meshes"] if "tail" in mesh["name"]], [(True, 1)] * 3)
        self.assertTrue(all(mesh["range"][1] > 0 for mesh in found["meshes"]))
        self.assertEqual([round(mesh["lean"]) for mesh in found["meshes"] if "lid" in mesh["name"]], [-1] * 3)
        self.assertIn(-1, {round(shape["lean"]) for shape in found["shapes"]})

    def test_the_lightmap_is_uv2_and_names_are_harmless(self):
        gltf = Document()
        material = gltf.add("materials", {"name": "leaf_alpha", "occlusionTexture": gltf.texture((255, 255, 255), texCoord=1)})
        gltf.node("cart_wheel", mesh=gltf.post("post", {"TEXCOORD_1": lambda x, y, z: (y / HEIGHT, 7)}, material=material))
        self.write("a.gltf", gltf.text())
        self.tenon("build", "a.gltf", *QUICK, "--strict", "--only", "export,lost-data", "-o", "a.glb")
        ((mesh,),) = (found["meshes"] for found in godot.inspect(self, [{"file": "a.glb"}]))
        self.assertEqual((mesh["name"], mesh["materials"][0]["name"]), ("cart_wheel_part", "leaf_alpha_material"))
        self.assertTrue(all(0 <= u <= 1 and 0 <= v <= 1 for u, v in mesh["uv2"]))

    def test_a_player_crosses_the_bridge(self):
        self.tenon("build", "rope-bridge", "--target", "godot", "--maps", "none", "-o", "bridge.glb")
        self.tenon("build", "rope-bridge", "--target", "godot", "--maps", "none", "--collider", "none", "-o", "bare.glb")
        walk = [[-1.7, 1.0, 0], [1.7, 1.0, 0]]
        solid, bare = (found["walk"] for found in godot.inspect(self, [{"file": name, "walk": walk} for name in ("bridge.glb", "bare.glb")]))
        self.assertGreater(solid[-1][0], 1.65)
        self.assertGreater(min(y for _, y, _ in solid), 0.1)
        self.assertLess(bare[-1][1], -5)


if not godot.GODOT:
    print("skipped: GODOT is not set, and there is no godot on the PATH")
    sys.exit(SKIPPED)
main()
