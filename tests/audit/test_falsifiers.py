"""Every shipped budget can fail."""

import json
import re

from support import PROJECT, main
from support.recipes import BARE, CUBE, RecipeCase
from support.sample_meshes import ball, crate

STANDARD = {
    "finite": "nan-normal", "inside-out": "inside-out", "normal-map-uvs": "drop-uvs",
    "lightmap-bounds": "spill-island", "lightmap-overlap": "overlap-islands", "lightmap-gap": "no-margin",
    "uv0-drift": "clobber-uv0", "export": "lossy-export", "has-faces": "no-faces",
    "floating-pieces": "stray-vert", "flicker": "double-up", "open-edges": "open-part",
    "non-manifold-edges": "stray-fin", "degenerate-faces": "empty-face", "pivot": "lift-z",
    "scale": "wrong-units", "texel-density": "uneven-uvs", "lods-shrink": "stall-lods",
    "godot-names": "reserved-name", "lod-distance": "shrink-lod", "lod-appearance": "blacken-lod",
    "collider-excess": "shift-collider", "collider-shortfall": "shift-collider",
    "collider-passages": "lift-collider", "missing-textures": "lose-textures", "normal-maps": None,
    "material-values": "black-metal", "bake-misses": "misplace-source", "lost-data": None,
    "texture-loss": "crush-textures",
}
TEAM_LIMITS = {"triangles": 10, "materials": 0, "texture-size": 32, "file-size": 999, "width": 1, "depth": 1,
               "height": 1, "draw-calls": 0, "texture-memory": 999}


class Falsifiers(RecipeCase):
    def statuses(self, *arguments):
        report = self.report("build", "ball.obj", "--triangles", 1000, "--texture-size", 128, "--texture-format", "jpeg", *arguments, exit=None)
        return {budget["name"]: budget["status"] for budget in report["budgets"]}

    def test_each_standard_budget(self):
        self.write("ball.obj", ball("ball"))
        self.assertEqual(self.statuses("--strict"), dict.fromkeys(STANDARD, "pass"))
        for budget, falsifier in STANDARD.items():
            if not falsifier:
                continue  # an OBJ has nothing to lose, and a ball no relief
            # The ball's last face is underneath, where nobody would miss it.
            self.write("ball.obj", crate() if budget == "open-edges" else ball("ball"))
            with self.subTest(budget):
                self.assertEqual(self.statuses("--only", budget, "--strict", "--falsify", falsifier)[budget], "fail")

    def test_the_budgets_that_compare_files(self):
        self.write("ball.obj", ball("ball", rings=6))
        self.tenon("build", "ball.obj", *BARE, "--triangles", 50, "--texture-size", 64, "-o", "a.gltf")
        gltf = json.loads((self.folder / "a.gltf").read_text())
        gltf["asset"]["extras"] = {"license": "CC0"}
        self.write("a.gltf", json.dumps(gltf))
        for budget, falsifier, exit in ("lost-data", "bare-export", 59), ("export", "shift-export-uvs", 37):
            self.tenon("build", "a.gltf", *BARE, "--strict", "--only", budget)
            self.tenon("build", "a.gltf", *BARE, "--strict", "--only", budget, "--falsify", falsifier, exit=exit)

    def test_the_budgets_that_wait_for_a_limit(self):
        table = (PROJECT / "src" / "budget" / "standard.c").read_text()
        self.assertEqual(set(re.findall(r'ROW\("(.*?)"', table)), {*STANDARD, *TEAM_LIMITS, "lightmap-touching"})
        self.write("ball.obj", ball("ball"))
        self.write("team.json", json.dumps({"format": 1, "rules": [{"limits": TEAM_LIMITS}]}))
        self.assertEqual(self.statuses("--budgets", "team.json", "--only", ",".join(TEAM_LIMITS)),
                         dict.fromkeys(TEAM_LIMITS, "fail"))

    def test_each_budget_of_each_shipped_recipe_has_a_falsifier(self):
        for recipe in self.report("list")["recipes"]:
            info = self.report("info", recipe["name"])
            tripped = {falsifier["trips"] for falsifier in info["falsifiers"]}
            self.assertEqual(set(info["by_name"]) - set(STANDARD), tripped - set(STANDARD), recipe["name"])

    def test_a_measure_counts_wherever_it_stands_in_its_budget(self):
        more = """falsifiers = { "lossy-export" }, budgets = {
          budget { name = "export", exit = 13, max = 0, measure.reserved_names(), measure.export_faults() } }"""
        self.build(CUBE, more)
        self.build(CUBE, more, [*BARE, "--falsify", "lossy-export"], exit=13)

    def test_the_files_that_are_written_are_the_ones_judged(self):
        self.write("ball.obj", ball("ball", rings=6))
        for outputs in (["a.stl"], ["a.ply"], ["a.obj"], ["a.pov"], ["a.inc"], ["a.gltf", "a.stl"]):
            command = ["build", "ball.obj", *(word for name in outputs for word in ("-o", name))]
            self.assertEqual(self.report(*command)["by_name"]["export"]["status"], "pass")
            findings = self.report(*command, "--falsify", "lossy-export", exit=37)["by_name"]["export"]["findings"]
            self.assertEqual([finding["message"] for finding in findings],
                             [f"{name} has 119 triangles, and the asset 120" for name in outputs])


if __name__ == "__main__":
    main()
