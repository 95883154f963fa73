"""The budgets on textures, materials and lightmaps."""

import json
import math

from support import Case, main
from support.pictures import png_bytes
from support.sample_gltf import gltf_of, paint
from support.sample_meshes import box, crate

PAINTED = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}
BUMPY = paint(0.5, 0.5, 0.5, normalTexture={"index": 0})
TAN = [[(200, 150, 100)] * 16] * 16


def bumps(green):
    """The normals of sin x sin y, where y runs up the image. `green` is 1 for up and -1 for down."""
    def pixel(x, y):
        normal = (-0.6 * math.cos(x) * math.sin(y), -0.6 * green * math.sin(x) * math.cos(y), 1)
        return tuple(round(127.5 * (1 + part / math.hypot(*normal))) for part in normal)

    return [[pixel(column / 3, -row / 3) for column in range(48)] for row in range(48)]


class Looks(Case):
    def messages(self, budget, material, *images):
        self.write("a.gltf", gltf_of((crate(), material), images=images))
        found = self.report("check", "a.gltf", "--only", budget)["by_name"][budget]
        return " ".join(finding["message"] for finding in found["findings"]) if found["status"] == "warn" else ""

    def test_a_texture_that_is_missing_or_cut_short(self):
        self.assertEqual(self.messages("missing-textures", PAINTED, TAN), "")
        self.assertEqual(self.messages("missing-textures", PAINTED, TAN, "unused.png"), "")
        self.assertIn("cannot be read", self.messages("missing-textures", PAINTED, png_bytes(bumps(1))[:200]))
        self.assertIn("'gone.png' is missing", self.messages("missing-textures", PAINTED, "gone.png"))
        self.tenon("check", "a.gltf", "--strict", exit=51)

    def test_normal_maps(self):
        for good in (bumps(1), [[(128, 128, 255)] * 8] * 8):
            self.assertEqual(self.messages("normal-maps", BUMPY, good), "")
        self.write("b.gltf", gltf_of((crate(), BUMPY), images=[bumps(1)]))
        self.tenon("build", "b.gltf", "--only", "normal-maps", "--strict", "--falsify", "flip-green", exit=53)
        self.assertIn("DirectX", self.messages("normal-maps", BUMPY, bumps(-1)))
        for other in (TAN, [[(8 * x,) for x in range(32)]] * 32):
            self.assertIn("holds no tangent-space normals", self.messages("normal-maps", BUMPY, other))

    def test_values_that_no_real_material_has(self):
        for real in (paint(0.03, 0.03, 0.03), paint(0.85, 0.85, 0.9), paint(1, 0.77, 0.34, metal=1),
                     paint(0, 0, 0, emissiveFactor=[1, 0.5, 0]), paint(1, 1, 1), paint(0.5, 0.5, 0.5, metal=0.4)):
            self.assertEqual(self.messages("material-values", real), "")
        for words, unreal in (("charcoal", paint(0, 0, 0)), ("snow", paint(0.99, 0.99, 0.99)),
                              ("half metal", paint(0.5, 0.5, 0.5, metal=0.5)), ("any metal", paint(0.1, 0.05, 0, metal=1))):
            self.assertIn(words, self.messages("material-values", unreal))
        self.assertIn("charcoal", self.messages("material-values", PAINTED, [[(3, 3, 3)] * 4] * 4))

    def test_draw_calls_and_texture_memory_wait_for_a_limit(self):
        self.write("a.gltf", gltf_of((crate(), PAINTED), (box("lid", (0, 2, 0), (1, 3, 1)), PAINTED), images=[TAN]))
        self.assertFalse({"draw-calls", "texture-memory"} & set(self.report("check", "a.gltf")["by_name"]))
        self.write("team.json", json.dumps({"format": 1, "rules": [{"limits": {"draw-calls": 1, "texture-memory": 1000}}]}))
        found = self.report("check", "a.gltf", "--budgets", "team.json", exit=75)["by_name"]
        self.assertEqual([(found[name]["status"], found[name]["measured"][0]) for name in ("draw-calls", "texture-memory")],
                         [("fail", 2), ("fail", 16 * 16 * 4 * 4 // 3)])

    def test_lightmap_islands_that_touch_warn_and_are_repacked(self):
        def panels(gap):
            """Two squares a metre apart, with their lightmap islands `gap` apart."""
            file = json.loads(gltf_of(*("o a\n" + "".join(
                f"v {x + step * i} {y} 0\n" for i in range(2) for x, y in ((0, 0), (0.4, 0), (0.4, 1), (0, 1)))
                + "f -8 -7 -6 -5\nf -4 -3 -2 -1\n" for step in (1.4, 0.4 + gap))))
            model, layout = (mesh["primitives"][0]["attributes"] for mesh in file["meshes"])
            model["TEXCOORD_1"] = layout["TEXCOORD_0"]
            file["scenes"][0]["nodes"] = [0]
            return json.dumps(file)

        for gap, status in ((0.05, "pass"), (0, "warn")):
            self.write("a.gltf", panels(gap))
            self.assertEqual(self.report("check", "a.gltf")["by_name"]["lightmap-touching"]["status"], status)
        self.tenon("build", "a.gltf", "--lods", "none", "-o", "b.glb")
        self.tenon("check", "b.glb", "--strict", "--only", "lightmap")


if __name__ == "__main__":
    main()
