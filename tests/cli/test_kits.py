"""Kits: the variants of a manifest, baked into one set of textures."""

import functools
import json
import math
import random
import shutil
import statistics

from support import Case, main
from support.gltf import Written
from support.pictures import read_png, rgba_rows
from support.sample_meshes import box

BLOCK = """local tenon = require "tenon"
local pattern = require "tenon.pattern"
return tenon.recipe { format = 1,
  parameters = { { name = "side", default = 1, min = 0.1, max = 9 }, { name = "lift", default = 0, min = 0, max = 9 } },
  options = { texture_size = 64, mapping = "box", lods = "0.5,cards" },
  build = function(prop, p)
    local paint = tenon.material { name = "paint", %s }
    prop:add("block", tenon.shape.box { size = { p.side, p.side, p.side }, center = { 0, 0, p.lift + p.side / 2 } },
      paint)
  end,
  budgets = { tenon.budget { name = "small", exit = 8, max = 5, tenon.measure.size { axis = "x" } } },
}
"""
RED, GREEN = "color = { 1, 0, 0 }", "color = { 0, 1, 0 }"
decoded = functools.cache(rgba_rows)


def block(name, side=1, **more):
    return {"source": f"{name}.lua", "set": {"side": side}, "outputs": f"out/{name}-{side}.glb", **more}


def cross(a, b, c):
    u, v = ([q - p for p, q in zip(a, other)] for other in (b, c))
    return [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]


class Kits(Case):
    def setUp(self):
        super().setUp()
        self.write("red.lua", BLOCK % RED)
        self.write("green.lua", BLOCK % GREEN)

    def manifest(self, *jobs, kit=None, **options):
        self.write("m.json", json.dumps({
            "format": 1, "kit": {"name": "set", **({"texture-size": 128} if kit is None else kit)},
            "options": {"lightmap": "none", **options}, "jobs": jobs}))
        return "m.json"

    def outputs(self):
        return {name: (self.folder / name).read_bytes() for name in self.files() if name.startswith("out/")}

    def built(self, *arguments, **options):
        return [v["built"] for v in self.report("batch", *arguments, **options)["variants"]]

    def triangles(self, name):
        """Those of LOD0 in a written file, each as its three positions and its three UVs."""
        glb = Written(self.folder / "out" / name)
        for primitive in glb.json["meshes"][0]["primitives"]:
            points, uvs = (glb.rows(primitive["attributes"][key]) for key in ("POSITION", "TEXCOORD_0"))
            corners = [index for (index,) in glb.rows(primitive["indices"])]
            for i in range(0, len(corners), 3):
                yield [points[k] for k in corners[i:i + 3]], [uvs[k] for k in corners[i:i + 3]]

    def texture(self, ending):
        return decoded((self.folder / f"out/textures/set_{ending}.png").read_bytes())

    def densities(self, name):
        side = len(self.texture("color"))
        return [side * math.sqrt(abs(cross(*[(*uv, 0) for uv in uvs])[2]) / math.hypot(*cross(*points)))
                for points, uvs in self.triangles(name)]

    def texels(self, name, ending):
        """The middle of each triangle, and the texel that is there."""
        rows = self.texture(ending)
        for points, uvs in self.triangles(name):
            u, v = (int(len(rows) * statistics.mean(values)) for values in zip(*uvs))
            yield [statistics.mean(values) for values in zip(*points)], tuple(rows[v][u])

    def test_props_of_any_size_have_one_density_and_their_own_texels(self):
        for seed in range(3):
            sides = random.Random(seed).sample([1, 1.1, 1.3, 1.5, 1.7, 2], 4)
            jobs = [block(name, side) for name, side in zip(("red", "green") * 2, sides)]
            self.tenon("batch", self.manifest(*jobs))
            names = [job["outputs"].removeprefix("out/") for job in jobs]
            found = [density for name in names for density in self.densities(name)]
            self.assertLess(max(found) / min(found), 1.001, sides)
            self.assertGreater(min(found), 0.6 * 128 / math.sqrt(sum(6 * side ** 2 for side in sides)))
            for name in names:
                self.assertEqual({texel[:3] for _, texel in self.texels(name, "color")},
                                 {(255, 0, 0) if "red" in name else (0, 255, 0)})

    def test_a_density_is_met_by_recipes_and_models_alike(self):
        self.write("blue.mtl", "newmtl blue\nKd 0 0 1\n")
        self.write("blue.obj", "mtllib blue.mtl\nusemtl blue\n" + box("blue", (0, 0, 0), (2, 1, 1)))
        self.tenon("batch", self.manifest(block("red"), {"source": "blue.obj", "outputs": "out/blue.glb"},
                                          kit={"texel-density": 24}))
        for density in self.densities("red-1.glb") + self.densities("blue.glb"):
            self.assertAlmostEqual(density, 24, delta=0.05)
        self.assertEqual({texel[:3] for _, texel in self.texels("blue.glb", "color")}, {(0, 0, 255)})

    def test_every_model_refers_to_the_same_files_and_brings_no_others(self):
        self.tenon("batch", self.manifest(block("red"), block("green", outputs="out/green.gltf"),
                                          {"source": "clay-pot", "outputs": "out/pot.glb"},
                                          block("red", 2, kit=False), kit={"texture-size": 256}))
        shared = [f"textures/set_{ending}.png" for ending in ("color", "normal", "orm")]
        self.assertEqual([name[4:] for name in self.outputs() if name.endswith(".png")], shared)
        pot = Written(self.folder / "out/pot.glb").json
        for gltf in (Written(self.folder / "out/red-1.glb").json, pot, json.loads(self.outputs()["out/green.gltf"])):
            self.assertEqual(sorted(image["uri"] for image in gltf["images"]), shared)
        self.assertIn("MSFT_lod", pot["extensionsUsed"])
        self.assertFalse(any("uri" in image for image in Written(self.folder / "out/red-2.glb").json.get("images", [])))

    def test_a_prop_is_neither_shaded_nor_measured_by_its_neighbours(self):
        """The small block lies wholly inside the large one, a metre above its base."""
        self.write("tall.lua", BLOCK % "color = { 1, 1, 1 }, roughness = pattern.height, metal = pattern.position.z / 2")
        self.tenon("batch", self.manifest(block("red", 2.5), block("tall", set={"lift": 1})))
        for (_, y, _), (openness, roughness, metal, *_) in self.texels("tall-1.glb", "orm"):
            self.assertAlmostEqual(roughness / 255, y - 1, delta=0.04)
            self.assertAlmostEqual(metal / 255, y / 2, delta=0.04)
            if y > 1.99:
                self.assertEqual(openness, 255)

    def test_cut_out_blended_and_glowing_materials_keep_their_looks(self):
        self.write("cut.lua", BLOCK % f'{RED}, opacity = pattern.height, cutoff = 0.5')
        self.write("glass.lua", BLOCK % f'{RED}, opacity = 0.4')
        self.write("lamp.lua", BLOCK % f"{RED}, emission = pattern.mix({{ 0, 0, 0 }}, {{ 0, 0, 1 }}, pattern.height)")
        self.tenon("batch", self.manifest(*map(block, ("cut", "glass", "lamp", "green"))))
        materials = {name: Written(self.folder / f"out/{name}-1.glb").json["materials"][0]
                     for name in ("cut", "glass", "lamp", "green")}
        self.assertEqual([material.get("alphaMode", "OPAQUE") for material in materials.values()],
                         ["MASK", "BLEND", "OPAQUE", "OPAQUE"])
        self.assertEqual([name for name in materials if "emissiveTexture" in materials[name]], ["lamp"])
        for (_, y, _), texel in self.texels("cut-1.glb", "color"):
            self.assertAlmostEqual(texel[3] / 255, y, delta=0.04)
        factor = materials["glass"]["pbrMetallicRoughness"].get("baseColorFactor", [1] * 4)[3]
        self.assertEqual({round(factor * texel[3]) for _, texel in self.texels("glass-1.glb", "color")}, {102})
        self.assertEqual({texel[:3] for (_, y, _), texel in self.texels("lamp-1.glb", "emission") if y > 0.99},
                         {(0, 0, 255)})

    def test_threads_and_shards_change_no_byte(self):
        self.manifest(block("red"), block("red", 2, kit=False), block("green"), block("green", 2, kit=False))
        self.tenon("batch", "m.json", "--threads", 1)
        whole = self.outputs()
        shutil.rmtree(self.folder / "out")
        shards = [[v["name"] for v in self.report("batch", "m.json", "--threads", 5, "--shard", f"{k}/3")["variants"]]
                  for k in (1, 2, 3)]
        self.assertEqual(shards, [["red.lua", "green.lua"], ["red.lua"], ["green.lua"]])
        self.assertEqual(self.outputs(), whole)
        self.assertEqual(self.built("m.json"), [False] * 4)

    def test_any_change_builds_the_whole_kit_and_nothing_else(self):
        apart = block("red", 2, kit=False)
        self.tenon("batch", self.manifest(block("red"), block("green"), apart))
        for change in (lambda: self.write("green.lua", BLOCK % RED),
                       lambda: self.write("out/textures/set_orm.png", "damaged"),
                       (self.folder / "out/green-1.glb").unlink,
                       lambda: self.manifest(block("red"), block("green", 2), apart)):
            change()
            self.assertEqual(self.built("m.json"), [True, True, False])
            self.assertEqual(self.built("m.json"), [False] * 3)

    def test_one_failure_leaves_every_model_and_texture_as_it_was(self):
        self.tenon("batch", self.manifest(block("red"), block("green")))
        before = self.outputs()
        large = block("green", 6, outputs=["out/green-1.glb", "why.json"])
        for _ in range(2):
            red, green = self.report("batch", self.manifest(block("red"), large), exit=8)["variants"]
            self.assertIn("green.lua in its kit", red["verdict"])
            self.assertEqual((red["exit"], red["outputs"], green["outputs"]), (8, [], ["why.json"]))
        self.write("bad.lua", "return nonsense()")
        self.assertIn("kit 'set': bad.lua", self.tenon("batch", self.manifest(block("red"), block("bad")), exit=1).stdout)
        self.assertEqual(self.outputs(), before)
        self.tenon("batch", self.manifest(block("red"), large, force=True), exit=8)
        self.assertNotEqual(self.outputs()["out/red-1.glb"], before["out/red-1.glb"])

    def test_mistakes_are_named_and_write_nothing(self):
        for kit, job, cause in (
                ({"name": "../up"}, {}, "kit.name"),
                ({"texture-sise": 64}, {}, "'texture-size'"),
                ({"texture-size": 64, "texel-density": 9}, {}, "not both"),
                ({"texture-size": 7}, {}, "texture-size"),
                ({"texel-density": 90000}, {}, "the limit is 8192"),
                ({"maps": "none"}, {}, "nothing to share"),
                ({}, {"options": {"texture_size": 64}}, "options.texture_size: the kit settles this"),
                ({}, {"options": {"falsify": "lift-z"}}, "falsif"),
                ({}, {"kit": "other"}, "true or false"),
                ({}, {"grid": {"seed": {"from": 1, "to": 257}}, "outputs": "{seed}.glb"}, "at most 256")):
            with self.subTest(cause):
                done = self.tenon("batch", self.manifest(block("red", **job), kit=kit), exit=None)
                self.assertIn(done.returncode, (1, 2))
                self.assertIn(cause, done.stdout + done.stderr)
                self.assertEqual(self.outputs(), {})

    def test_a_still_of_a_member_shows_its_own_colour(self):
        self.tenon("batch", self.manifest(block("red"), block("green", outputs="g.png"), size=32, samples=1))
        red, green, _ = read_png(self.folder / "g.png")[16][16]
        self.assertGreater(green, 2 * red)


if __name__ == "__main__":
    main()
