"""Proxies, cards, chosen levels and switch distances, through the command."""

import json
import math
import random

from support import Case, glb_json, main

RECIPE = """local tenon, materials = require "tenon", require "tenon.materials"
local box, r = tenon.shape.box, tenon.random("r")
return tenon.recipe { format = 1, options = { parts = "merge", texture_size = 256 },
  build = function(prop) %s end }"""

WALL = RECIPE % """local stone = materials.stone()
  prop:add("core", box { size = {2.9, 0.24, 1.96}, center = {0, 0, 0.98} }, stone)
  for i = 0, 5 do for k = 0, 7 do
    prop:add("block", box { size = {r(0.42, 0.48), 0.34, 0.23}, chamfer = 0.015,
      center = {i * 0.5 - 1.25, 0, 0.115 + k * 0.25} }, stone)
  end end"""

GRATE = RECIPE % """for i = 0, 15 do
    prop:add("bar", box { size = {0.025, 0.025, 1}, center = {i / 15, 0, 0.5} })
    prop:add("rail", box { size = {1, 0.02, 0.025}, center = {0.5, 0, 0.02 + i / 15.7} })
  end"""

QUICK = ("--lightmap", "none", "--collider", "none")


def sheet(name, n, vertex, first=1):
    """An OBJ object of n by n quads. `vertex` gives the numbers of each, from its u and v."""
    lines = [f"o {name}"]
    lines += ["v " + " ".join(map(str, vertex(i / n, j / n))) for i in range(n + 1) for j in range(n + 1)]
    corners = (first + i * (n + 1) + j for i in range(n) for j in range(n))
    return "\n".join(lines + [f"f {c} {c + 1} {c + n + 2} {c + n + 1}" for c in corners]) + "\n"


def ball(u, v):
    ring = math.sin(math.pi * v)
    return ring * math.cos(math.tau * u), 1 + math.cos(math.pi * v), -ring * math.sin(math.tau * u)


def bush():
    """Leaves that are each two faces back to back, all through a ball."""
    pick, lines = random.Random(3), []
    for leaf in range(500):
        way = [pick.gauss(0, 1) for _ in range(3)]
        middle = [x / math.hypot(*way) * pick.random() ** (1 / 3) for x in way]
        for _ in range(3):
            lines.append("v " + " ".join(str(x + pick.uniform(-0.15, 0.15)) for x in middle) + " 0.1 0.6 0.1")
        a = 3 * leaf + 1
        lines += [f"f {a} {a + 1} {a + 2}", f"f {a} {a + 2} {a + 1}"]
    return "\n".join(lines) + "\n"


class Levels(Case):
    def build(self, source, *options):
        """The report, and the glTF's JSON."""
        report = self.report("build", source, *QUICK, "--target", "unity", "-o", "out.glb", *options)
        return report, glb_json(self.folder / "out.glb")

    def level(self, gltf, number):
        """Its triangles, and its materials."""
        primitives = [p for mesh in gltf["meshes"] if mesh["name"].endswith(f"_LOD{number}")
                      for p in mesh["primitives"]]
        return (sum(gltf["accessors"][p["indices"]]["count"] for p in primitives) // 3,
                [gltf["materials"][p["material"]] for p in primitives if "material" in p])

    def coverage(self, gltf):
        return next(node["extras"]["MSFT_screencoverage"] for node in gltf["nodes"]
                    if "MSFT_screencoverage" in node.get("extras", {}))

    def test_a_wall_of_blocks_gets_a_proxy_and_its_spikes_are_caught(self):
        self.write("wall.lua", WALL)
        spiky, _ = self.build("wall.lua", "--lods", "0.15", "--lod-method", "collapse")
        self.assertEqual(spiky["by_name"]["lod-appearance"]["status"], "warn")
        report, gltf = self.build("wall.lua", "--lods", "0.15")
        for name in ("lod-appearance", "lod-distance", "export"):
            self.assertEqual(report["by_name"][name]["status"], "pass", name)
        triangles, materials = self.level(gltf, 1)
        self.assertAlmostEqual(triangles / report["measures"]["triangles"], 0.15, delta=0.005)
        self.assertEqual([m["name"] for m in materials], ["wall_proxy1"])

    def test_a_proxy_is_the_same_at_any_thread_count(self):
        self.write("wall.lua", WALL)
        files = []
        for threads in (1, 3):
            self.build("wall.lua", "--lods", "0.05", "--lod-method", "proxy", "--threads", threads)
            files.append((self.folder / "out.glb").read_bytes())
        self.assertEqual(files[0], files[1])

    def test_a_grate_becomes_a_cut_out_sheet(self):
        self.write("grate.lua", GRATE)
        _, gltf = self.build("grate.lua", "--lods", "0.1")
        triangles, materials = self.level(gltf, 1)
        self.assertLessEqual(triangles, 96)
        self.assertEqual([m.get("alphaMode") for m in materials], ["MASK"])

    def test_a_bush_ends_as_cards(self):
        self.write("bush.obj", bush())
        report, gltf = self.build("bush.obj", "--lods", "cards")
        triangles, materials = self.level(gltf, 1)
        self.assertLessEqual(triangles, 38)
        self.assertEqual([m.get("alphaMode") for m in materials], ["MASK"])
        self.assertEqual(report["by_name"]["export"]["status"], "pass")
        refused = self.tenon("build", "bush.obj", "--lods", "cards,0.5", exit=2)
        self.assertIn("only the last level", refused.stderr)

    def test_a_box_stays_a_box(self):
        self.write("box.lua", RECIPE % 'prop:add("a", box { size = {2, 1, 0.6}, center = {0, 0, 0.3}, chamfer = 0.01 })')
        report, gltf = self.build("box.lua", "--lods", "0.5,0.1,0.05")
        self.assertEqual([self.level(gltf, n)[0] for n in (1, 2, 3)], [22, 12, 0])
        self.assertIn("it takes 12 to hold the shape", " ".join(report["notes"]))
        self.assertEqual(self.level(self.build("box.lua", "--lods", "auto")[1], 1)[0], 0)

    def test_chosen_levels_each_save_and_switch_apart(self):
        self.write("ball.obj", sheet("ball", 48, ball))
        report, gltf = self.build("ball.obj", "--lods", "auto", "--lod-method", "collapse")
        shares = self.coverage(gltf)[:-1]
        counts = [report["measures"]["triangles"]] + [self.level(gltf, n + 1)[0] for n in range(len(shares))]
        self.assertGreaterEqual(len(shares), 2)
        self.assertTrue(all(b <= 0.75 * a for a, b in zip(counts, counts[1:])), counts)
        self.assertTrue(all(b <= a / 1.5 for a, b in zip(shares, shares[1:])), shares)
        self.assertGreaterEqual(shares[-1] * 1080, 24)

    def test_a_scaled_node_switches_where_a_scaled_mesh_does(self):
        self.write("ball.obj", sheet("ball", 24, ball))
        self.tenon("convert", "ball.obj", "-o", "ball.gltf")
        plain = self.coverage(self.build("ball.gltf", "--lod-method", "collapse")[1])
        document = json.loads((self.folder / "ball.gltf").read_text())
        document["nodes"][0]["scale"] = [32, 32, 32]
        self.write("ball.gltf", json.dumps(document))
        scaled = self.coverage(self.build("ball.gltf", "--lod-method", "collapse")[1])
        for a, b in zip(plain, scaled, strict=True):
            self.assertAlmostEqual(b / a, 1, delta=0.25)


if __name__ == "__main__":
    main()
