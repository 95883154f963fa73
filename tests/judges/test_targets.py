"""Every target, with every flag that changes the file, is valid and opens where it should."""

import itertools
import json
import math

from support import godot, main
from support.gltf import laden, rigged
from support.models import ModelCase
from support.pictures import Glb, read_png

LAYOUTS = [[], ["--parts", "merge"], ["--instancing"]]
COMPRESSIONS = [["--compress", "none"], ["--compress", "meshopt"]]
TEXTURES = [[], ["--texture-format", "jpeg", "--materials", "merge"], ["--texture-format", "webp", "--max-texture", 2]]
REFUSED = {"godot": {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_mesh_quantization"}, "unity": {"EXT_texture_webp"},
           "unreal": {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_mesh_quantization", "EXT_texture_webp"}}


def posts():
    """Three of one textured post, so that there is something to instance."""
    gltf = laden(rings=4, sides=6)
    gltf["scenes"] = [{"nodes": []}]
    gltf["nodes"] = []
    gltf["meshes"].pop()
    gltf["materials"][0]["pbrMetallicRoughness"] = {"baseColorTexture": gltf.texture((200, 100, 0))}
    for x in range(3):
        gltf.node(f"post{x}", mesh=0, translation=[x - 1, 0, 0])
    return gltf


class Targets(ModelCase):
    def test_every_combination(self):
        self.write("a.gltf", posts().text())
        built = {}
        for target in ("generic", "unity", "godot", "unreal", "web"):
            for number, flags in enumerate(itertools.product(LAYOUTS, COMPRESSIONS, TEXTURES)):
                name = f"{target}{number}.glb"
                built[name] = self.report("build", "a.gltf", "--target", target, "--lods", "0.5", "--collider", "boxes", *sum(flags, []),
                                          "--strict", "--only", "export,lost-data,texture-loss", "-o", name)["measures"]
                self.assertFalse(REFUSED.get(target, set()) & set(Glb(self.folder / name).json.get("extensionsRequired", [])), name)
        verdicts = self.node("validate.js", *(name for name in self.files() if name.endswith(".glb")))
        self.assertEqual([verdict for verdict in verdicts if verdict["errors"]], [])

        for_browsers = [name for name in built if name.startswith(("generic", "web"))]
        for name, found in zip(for_browsers, self.node("three_props.js", json.dumps({"distances": [8]}), *for_browsers)):
            (drawn,) = found["drawn"]
            self.assertEqual((drawn["triangles"], drawn["calls"]), (built[name]["triangles"], built[name]["draw_calls"]), name)
            self.assertGreaterEqual(found["shapes"], 1)
        for_godot = [name for name in built if name.startswith("godot") and godot.GODOT]
        for name, found in zip(for_godot, godot.inspect(self, [{"file": name} for name in for_godot]) if for_godot else []):
            self.assertEqual(sum(mesh["triangles"] for mesh in found["meshes"] if mesh["range"][0] == 0), built[name]["triangles"], name)

    def test_every_shipped_recipe_is_valid_and_drawn_whole(self):
        built = {f"{recipe['name']}.glb": self.report("build", recipe["name"], "--target", "web", "--texture-size", 512, "--maps", "color",
                                                      "--lods", "none", "--lightmap", "none", "-o", f"{recipe['name']}.glb")["measures"]
                 for recipe in self.report("list")["recipes"]}
        self.assertEqual([verdict for verdict in self.node("validate.js", *built) if verdict["errors"]], [])
        for (name, measures), found in zip(built.items(), self.node("three_props.js", json.dumps({"distances": [60]}), *built)):
            self.assertEqual(found["drawn"][0]["triangles"], measures["triangles"], name)
            self.assertGreaterEqual(found["shapes"], 1, name)

    def test_the_helper_follows_motion(self):
        self.write("a.gltf", rigged().text())
        triangles = self.report("build", "a.gltf", "--target", "web", "-o", "a.glb")["measures"]["triangles"]
        (found,) = self.node("three_props.js", json.dumps({"distances": [10, 300]}), "a.glb")
        near, far = (drawn["triangles"] for drawn in found["drawn"])
        self.assertEqual(near, triangles)
        self.assertTrue(0 < far < 0.6 * near)
        self.assertAlmostEqual(max(found["turns"]), math.sqrt(0.5), delta=0.02)

    def test_the_bridge_for_the_web(self):
        self.tenon("build", "rope-bridge", "-o", "png.glb")
        measures = self.report("build", "rope-bridge", "--target", "web", "-o", "web.glb")["measures"]
        self.assertEqual(measures["file_size"], (self.folder / "web.glb").stat().st_size)
        self.assertLessEqual(measures["file_size"], 1.5e6)

        (found,) = self.node("three_props.js", json.dumps({"distances": [6 * 1.2 ** step for step in range(40)], "drop": [0, 1, 0]}), "web.glb")
        levels = [drawn["triangles"] for drawn in found["drawn"]]
        self.assertEqual((levels[0], levels[-1], len(set(levels)), found["drawn"][0]["calls"]), (8768, 0, 4, 1))
        self.assertEqual(levels, sorted(levels, reverse=True))
        self.assertTrue(0.1 < found["rests_at"] < 0.8, found)

        exact, small = Glb(self.folder / "png.glb"), Glb(self.folder / "web.glb")
        texture = small.json["textures"][small.json["materials"][0]["normalTexture"]["index"]]
        view = small.json["bufferViews"][small.json["images"][texture["extensions"]["EXT_texture_webp"]["source"]]["bufferView"]]
        self.write("normal.webp", bytes(small.binary[view["byteOffset"]:][:view["byteLength"]]))
        self.run_program("convert", "normal.webp", "-define", "png:color-type=2", "normal.png")
        angles = sorted(angle_between(a, b) for ours, theirs in zip(read_png(self.folder / "normal.png"), exact.image(exact.json["materials"][0]["normalTexture"]))
                        for a, b in zip(ours[::7], theirs[::7]))
        self.assertLess(angles[len(angles) * 99 // 100], 6)


def angle_between(*texels):
    a, b = ([(value - 127.5) / math.dist(texel[:3], [127.5] * 3) for value in texel[:3]] for texel in texels)
    return math.degrees(2 * math.asin(math.dist(a, b) / 2))


main()
