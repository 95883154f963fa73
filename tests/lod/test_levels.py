"""Proxies, cards, chosen levels and switch distances, through the command."""

import json
import math
import random

from support import Case, glb_json, main
from support.gltf import Document, data_uri
from support.sample_meshes import box

RECIPE = """local tenon, materials = require "tenon", require "tenon.materials"
local box, r = tenon.shape.box, tenon.random("r")
return tenon.recipe { format = 1, options = { texture_size = 256 },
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


def house():
    """A box whose every side has nine windows, in its own plane."""
    lines = ["mtllib house.mtl"]
    for side in range(6):
        for cell in range(49):
            i, j = divmod(cell, 7)
            for u, v in ((i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1))[::1 if side < 3 else -1]:
                point = [u, v, 7 * (side < 3)]
                lines.append("v %d %d %d" % tuple(point[side % 3:] + point[:side % 3]))
            lines += ["usemtl " + ("pane" if i % 2 and j % 2 else "wall"), "f -4 -3 -2 -1"]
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

    def status(self, report, *names):
        return {report["by_name"][name]["status"] for name in names}

    def meshes_at(self, gltf, number):
        return sum(mesh["name"].endswith(f"_LOD{number}") for mesh in gltf["meshes"])

    def test_a_wall_of_blocks_gets_one_proxy_and_its_spikes_are_caught(self):
        self.write("wall.lua", WALL)
        spiky, _ = self.build("wall.lua", "--lods", "0.15", "--lod-method", "collapse")
        self.assertEqual(self.status(spiky, "lod-appearance"), {"warn"})
        report, gltf = self.build("wall.lua", "--lods", "0.15", "-o", "out.obj")
        self.assertEqual(self.status(report, "lod-appearance", "lod-distance", "export"), {"pass"})
        triangles, materials = self.level(gltf, 1)
        self.assertAlmostEqual(triangles / report["measures"]["triangles"], 0.15, delta=0.005)
        self.assertEqual([m["name"] for m in materials], ["wall_proxy1"])
        self.assertNotIn("proxy", (self.folder / "out.mtl").read_text())

    def test_parts_that_are_kept_or_move_are_never_joined(self):
        self.write("wall.lua", WALL)
        self.tenon("build", "wall.lua", *QUICK, "--lods", "none", "--maps", "none", "-o", "wall.gltf")
        flags = ("--lods", "0.3", "--lod-method", "proxy", "--only", "export")
        self.assertEqual(self.meshes_at(self.build("wall.gltf", *flags, "--parts", "keep")[1], 1), 49)
        document = json.loads((self.folder / "wall.gltf").read_text())
        mover = Document()
        keys = {"input": mover.accessor([0, 1]), "output": mover.accessor([(0, 0, 0), (0, 1, 0)])}
        for view in mover["bufferViews"]:
            view["buffer"] = 1
        for accessor in mover["accessors"]:
            accessor["bufferView"] += len(document["bufferViews"])
        document["animations"] = [{
            "samplers": [{key: index + len(document["accessors"]) for key, index in keys.items()}],
            "channels": [{"sampler": 0, "target": {"node": 5, "path": "translation"}}]}]
        document["buffers"].append({"byteLength": len(mover.binary), "uri": data_uri(mover.binary)})
        for key in ("bufferViews", "accessors"):
            document[key] += mover[key]
        self.write("wall.gltf", json.dumps(document))
        self.assertEqual(self.meshes_at(self.build("wall.gltf", *flags)[1], 1), 49)

    def test_a_pile_of_parts_is_reduced_as_one(self):
        self.write("wall.lua", WALL)
        self.tenon("build", "wall.lua", *QUICK, "--lods", "none", "--maps", "none", "-o", "wall.glb")
        report, _ = self.build("wall.glb", "--triangles", 60, "--texture-size", 128, "--lods", "none")
        self.assertLessEqual(report["measures"]["triangles"], 60)
        self.assertEqual(self.status(report, "bake-misses", "open-edges"), {"pass"})
        self.assertIn("the parts are merged", " ".join(report["notes"]))

    def test_windows_are_baked_unless_they_are_glass(self):
        self.write("house.obj", house())
        self.write("house.mtl", "newmtl wall\nKd 0.8 0.7 0.5\nnewmtl pane\nKd 0.05 0.1 0.2\n")
        report, _ = self.build("house.obj", "--lods", "0.3", "--target", "unreal")
        self.assertEqual(self.status(report, "lod-appearance", "export"), {"pass"})
        level = glb_json(self.folder / "out_LOD1.glb")
        proxy = level["materials"][level["meshes"][0]["primitives"][0]["material"]]
        self.assertIn("baseColorTexture", proxy["pbrMetallicRoughness"])
        self.write("house.mtl", "newmtl wall\nKd 0.8 0.7 0.5\nnewmtl pane\nKd 0.05 0.1 0.2\nd 0.8\n")
        smeared, gltf = self.build("house.obj", "--lods", "0.3")
        self.assertEqual([m["name"] for m in gltf["materials"]], ["wall", "pane"])
        self.assertEqual(self.status(smeared, "lod-appearance"), {"warn"})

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
        self.assertEqual(self.status(report, "export", "lod-appearance"), {"pass"})
        self.assertGreaterEqual(self.coverage(gltf)[0] * 1080, 16)
        refused = self.tenon("build", "bush.obj", "--lods", "cards,0.5", exit=2)
        self.assertIn("only the last level", refused.stderr)

    def test_a_box_stays_a_box(self):
        self.write("box.lua", RECIPE % 'prop:add("a", box { size = {2, 1, 0.6}, center = {0, 0, 0.3}, chamfer = 0.01 })')
        report, gltf = self.build("box.lua", "--lods", "0.5,0.1,0.05")
        self.assertEqual([self.level(gltf, n)[0] for n in (1, 2, 3)], [22, 12, 0])
        self.assertIn("it takes 12 to hold the shape", " ".join(report["notes"]))
        self.assertEqual(self.level(self.build("box.lua", "--lods", "auto")[1], 1)[0], 0)

    def test_many_copies_of_a_box_stay_boxes(self):
        self.write("cube.obj", box("cube", (0, 0, 0), (1, 1, 1)))
        self.tenon("convert", "cube.obj", "-o", "row.gltf")
        document = json.loads((self.folder / "row.gltf").read_text())
        document["nodes"] = [{"mesh": 0, "translation": [2 * i, 0, 0]} for i in range(12)]
        document["scenes"] = [{"nodes": list(range(12))}]
        self.write("row.gltf", json.dumps(document))
        report, gltf = self.build("row.gltf")
        self.assertEqual(self.level(gltf, 1)[0], 0)
        self.assertIn("it takes 144 to hold the shape", " ".join(report["notes"]))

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
