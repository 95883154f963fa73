"""The studio's builds: previews, cancelling, and exports that match the command's."""

import json
import os
import random
import struct
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import TENON, tiny
from support.recipes import CUBE, recipe_text
from support.studio import QUICK, StudioCase, main

OAK = """local made = require("tenon.materials").palette(p, { oak = { "timber" } })
prop:add(p.label, shape.box { size = { p.side, 1, 1 }, center = { 0, 0, 0.5 } }, { material = made.oak })"""
DECLARED = """parameters = { { name = "side", default = 1, min = 0.5, max = 3 }, { name = "label", type = "string", default = "box" } },
budgets = { budget { name = "narrow", exit = 17, max = 2, measure.size { axis = "x" } } }"""


def glb_parts(data):
    length = struct.unpack_from("<I", data, 12)[0]
    return json.loads(data[20:20 + length]), data[28 + length:]


def image_sides(data):
    document, binary = glb_parts(data)
    views = [document["bufferViews"][image["bufferView"]] for image in document.get("images", [])]
    return {struct.unpack_from(">I", binary, view["byteOffset"] + 16)[0] for view in views}


class Builds(StudioCase):
    def setUp(self):
        super().setUp()
        self.write("top/prop.lua", recipe_text(OAK, DECLARED))

    def test_only_the_full_build_has_a_verdict(self):
        order = {"source": "prop.lua", "flags": [["set", "side=2.5"], *QUICK, ["texture-size", "300"]]}
        answers = [self.studio.send(route, **order) for route in ("geometry", "textures", "build")]
        self.assertEqual([image_sides(answer["bytes"]) for answer in answers], [set(), {256}, {300}])
        self.assertEqual([answer.get("verdict", {}).get("exit") for answer in answers], [None, None, 17])
        for answer in answers:
            self.assertIn(1.25, [accessor.get("max", [0])[0] for accessor in glb_parts(answer["bytes"])[0]["accessors"]])

    def test_an_export_is_what_its_command_writes(self):
        draw, path = random.Random(2), f"{Path(TENON).parent}:{os.environ['PATH']}"
        for turn, (target, ending) in enumerate([("generic", "glb"), ("web", "glb"), ("unity", "gltf"), ("unreal", "glb"), ("godot", "obj")]):
            odd = "".join(draw.sample(""" '"$`;&|*?()<>#~!é""", 8))
            source, output = f"{'-' * (turn % 2)}a{odd}.lua", f"{'-' * (turn % 3)}b{odd}.{ending}"
            self.write(f"top/{source}", recipe_text(OAK, DECLARED))
            flags = [["set", f"label=c{odd}"], ["set", f"side={1 + turn % 2 / 2}"], ["texture-size", "64"], ["target", target]]
            shown = [self.studio.send(route, source=source, flags=flags) for route in ("textures", "build")][1]["bytes"]
            order = {"source": source, "flags": [*flags, ["force", "true"], ["output", output]]}
            names = self.studio.send("export", **order)["written"]
            written = {name: (self.top / name).read_bytes() for name in names}
            for name in names:
                (self.top / name).unlink()
            self.run_program("sh", "-c", "cd top && " + self.studio.send("command", **order)["command"], env={**os.environ, "PATH": path})
            self.assertIn(output, written)
            self.assertEqual({name: (self.top / name).read_bytes() for name in names}, written)
            if target in ("generic", "web"):
                self.assertEqual(shown, written[output])

    def test_an_export_keeps_to_the_budgets_and_asks_before_it_replaces(self):
        def export(*flags, **more):
            return self.studio.send("export", source="prop.lua", flags=[*QUICK, ["output", "a.glb"], *flags], **more)

        self.assertEqual(export(["set", "side=3"])["written"], [])
        self.write("top/a.glb", "mine")
        self.assertEqual(export()["taken"], ["a.glb"])
        self.assertEqual((self.top / "a.glb").read_text(), "mine")
        self.assertEqual(export(["set", "side=3"], ["force", "true"], replace=True)["written"], ["a.glb"])

    def test_unsaved_text_is_built_and_not_written(self):
        answer = self.studio.send("build", source="prop.lua", flags=QUICK, unsaved=[["prop.lua", recipe_text(CUBE.replace("cube", "draft"))]])
        self.assertIn("draft", [node["name"] for node in glb_parts(answer["bytes"])[0]["nodes"]])
        self.assertEqual((self.top / "prop.lua").read_text(), recipe_text(OAK, DECLARED))

    def test_a_newer_change_cancels_the_older_build(self):
        self.write("top/endless.lua", recipe_text("while true do end"))
        with ThreadPoolExecutor() as pool:
            older = pool.submit(self.studio.send, "build", source="endless.lua", lane="view")
            self.studio.wait_for_lane("view")
            self.assertNotIn("error", self.studio.send("geometry", source="prop.lua", lane="other"))
            self.assertFalse(older.done())
            self.assertIn("verdict", self.studio.send("build", source="prop.lua", flags=QUICK, lane="view"))
            self.assertTrue(older.result()["cancelled"])

    def test_it_stops_in_the_middle_of_a_build(self):
        with ThreadPoolExecutor() as pool:
            pool.submit(self.studio.send, "build", source="prop.lua", flags=[["texture-size", "4096"]], lane="view")
            self.studio.wait_for_lane("view")
            code, errors = self.studio.stop()
        self.assertEqual(code, 0, errors)

    def test_a_broken_source_is_a_message(self):
        self.write("top/broken.lua", recipe_text("error('snap')"))
        self.write("top/broken.glb", b"glTF\2\0\0\0\xff\xff\xff\xff")
        self.write("top/sound.obj", tiny.TRIANGLE + tiny.FACE)
        self.assertIn("broken.lua:4: snap", self.studio.send("geometry", source="broken.lua")["error"])
        self.assertIn("broken.glb", self.studio.send("check", source="broken.glb")["error"])
        refused = self.studio.send("geometry", source="prop.lua", flags=[["set", "side=9"]])
        self.assertIn("'side'", refused["error"])
        self.assertEqual(refused["recipe"]["parameters"][0]["max"], 3)
        self.assertEqual(self.studio.send("check", source="sound.obj")["verdict"]["triangles"], 1)

    def test_the_terrain_comes_although_the_path_misses_it(self):
        self.write("top/slope.r16", struct.pack("<4H", 65535, 65535, 0, 0))
        self.write("top/far.csv", "x,y\n20,0\n23,0\n")
        flags = [["input", "ground=slope.r16"], ["input", "path=far.csv"], *(["set", pair] for pair in ("ground_size=8", "ground_height=2", "path_scale=2"))]
        self.assertIn("misses the ground", self.studio.send("geometry", source="picket-fence", flags=flags)["error"])
        site = self.studio.send("site", source="picket-fence", flags=flags)
        side, heights = site["terrain"]["side"], memoryview(site["bytes"]).cast("f")
        self.assertEqual([site["terrain"]["high"], heights[0], heights[side * (side // 2)], heights[-1]], [[8, 8, 2], 0, 1, 2])
        self.assertEqual(site["curves"]["path"], [{"points": [[40, 0, 0], [46, 0, 0]], "closed": False}])

    def test_a_copy_of_a_shipped_recipe_replaces_nothing(self):
        self.write("top/my-table.lua", "mine")
        self.assertEqual(self.studio.send("copy", source="table")["path"], "my-table-2.lua")
        self.assertNotIn("error", self.studio.send("geometry", source="my-table-2.lua"))
        self.assertEqual((self.top / "my-table.lua").read_text(), "mine")


if __name__ == "__main__":
    main()
