"""`tenon check`, on small models with one known fault each."""

import base64
import json
import math
import struct
from xml.etree import ElementTree

from support import Case, main
from support.pictures import png_bytes
from support.sample_meshes import QUADS, box, crate


def noise_png():
    """A normal map with no two pixels alike in a row."""
    return png_bytes([[(98 + (x * x * 7 + y * 13) % 61, 128, 250) for x in range(128)] for y in range(128)])


HALVES = [(0, 0), (0, 1), (1, 0), (1, 1), (1, 0), (0, 1)]


def floor_gltf(sets, material=None, height=0.0):
    """Two triangles that make a square metre, with these UV sets."""
    def uri(data):
        return "data:application/octet-stream;base64," + base64.b64encode(data).decode()

    lists = [[(u, height if u == v == 1 else 0, v) for u, v in HALVES], *sets]
    blobs = [struct.pack(f"<{6 * len(rows[0])}f", *(x for row in rows for x in row)) for rows in lists]
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "floor", "mesh": 0}],
        "buffers": [{"byteLength": len(blob), "uri": uri(blob)} for blob in blobs],
        "bufferViews": [{"buffer": i, "byteLength": len(blob)} for i, blob in enumerate(blobs)],
        "accessors": [{"bufferView": i, "componentType": 5126, "count": 6, "type": f"VEC{len(rows[0])}"}
                      for i, rows in enumerate(lists)],
        "images": [{"uri": uri(noise_png())}], "textures": [{"source": 0}], "materials": [material or {}],
        "meshes": [{"primitives": [{"material": 0, "attributes": {
            "POSITION": 0, **{f"TEXCOORD_{i}": i + 1 for i in range(len(sets))}}}]}]})


class Checking(Case):
    def trouble(self, text, *arguments, name="a.obj", exit=0):
        """The budgets that warn or fail, by name."""
        self.write(name, text)
        report = self.report("check", name, *arguments, exit=exit)
        return {b["name"]: b for b in report["budgets"] if b["status"] in ("warn", "fail")}


class StandardBudgets(Checking):
    def test_sound_models_raise_nothing(self):
        corners = crate().splitlines()[1:9]
        for why, text in {
            "a box": crate(),
            "one resting on another": crate() + box("lid", (-0.5, 2, -0.5), (0.5, 2.2, 0.5)),
            "two on the ground": crate() + box("sack", (2, 0, 0), (3, 1, 1)),
            "an open end that is buried": crate() + box("peg", (0, 1, 0), (0.1, 3, 0.1), QUADS[:2] + QUADS[3:]),
            "a hollow": crate() + box("inner", (-0.5, 1, -0.5), (0.5, 1.5, 0.5), [q[::-1] for q in QUADS]),
            "faces that share no vertices": "".join(
                "\n".join(corners[i] for i in quad) + "\nf -4 -3 -2 -1\n" for quad in QUADS),
        }.items():
            with self.subTest(why):
                self.assertEqual(list(self.trouble(text, "--strict")), [])

    def test_each_fault_raises_its_own_budget_at_any_size(self):
        for scale in (0.01, 1, 40):
            sound = crate(scale)
            for name, exit, text in [
                ("inside-out", 31, crate(scale, quads=[quad[::-1] for quad in QUADS])),
                ("floating-pieces", 41, sound + box("lid", (-0.5, 2.004, -0.5), (0.5, 2.2, 0.5), scale=scale)),
                ("flicker", 42, sound + box("sign", (0, 1, 0), (1, 1.5, 0.5), scale=scale)),
                ("open-edges", 43, crate(scale, quads=QUADS[1:])),
                ("non-manifold-edges", 44, crate(scale, quads=[QUADS[0][::-1], *QUADS[1:]])),
                ("degenerate-faces", 45, sound + "f 1 2 2\n"),
                ("pivot", 46, box("crate", (-1, -1, -1), (1, 1, 1), scale=scale)),
                ("godot-names", 50, sound.replace("crate", "cart_wheel_01")),
            ]:
                with self.subTest(name, scale=scale):
                    self.assertEqual(list(self.trouble(text, "--strict", exit=exit)), [name])
        self.assertEqual(list(self.trouble(crate(200))), ["scale"])
        self.trouble(crate(200), "--strict", exit=47)

    def test_a_finding_is_in_the_files_own_axes(self):
        text = crate() + box("lid", (-0.5, 2.1, 0.25), (0.5, 2.3, 0.75))
        (finding,) = self.trouble(text)["floating-pieces"]["findings"]
        self.assertEqual(finding["part"], "lid")
        self.assertLess(math.dist(finding["position"], (0, 2.2, 0.5)), 1e-6)
        self.assertIn("0.1 m from crate", finding["message"])

    def test_uv_faults(self):
        def scaled(first, second):
            return [(u * (first, second)[i // 3], v * (first, second)[i // 3]) for i, (u, v) in enumerate(HALVES)]

        bumpy, stacked = {"normalTexture": {"index": 0}}, HALVES[:3] * 2
        for names, exit, text in [
            ([], 0, floor_gltf([HALVES, HALVES], bumpy)),
            ([], 0, floor_gltf([HALVES, stacked], {"occlusionTexture": {"index": 0, "texCoord": 1}})),
            (["finite"], 30, floor_gltf([HALVES], height=math.nan)),
            (["normal-map-uvs"], 32, floor_gltf([scaled(1, 0)], bumpy)),
            (["lightmap-bounds"], 33, floor_gltf([HALVES, scaled(1.02, 1.02)])),
            ([], 0, floor_gltf([HALVES, stacked])),  # too unlike a lightmap to be taken for one
            (["texel-density"], 0, floor_gltf([scaled(1, 0.1)], bumpy)),
        ]:
            with self.subTest(names):
                self.assertEqual(list(self.trouble(text, "--ignore", "open-edges", name="a.gltf", exit=exit)), names)
        self.assertIn("lightmap-overlap",
                      self.trouble(floor_gltf([HALVES, stacked]), "--lightmap-set", 1, name="a.gltf", exit=34))


class BudgetFiles(Checking):
    def budgets(self, *rules, **top):
        self.write("budgets.json", json.dumps({"format": 1, "rules": rules, **top}))
        return "--budgets", "budgets.json"

    def test_limits_go_by_pattern_and_later_rules_win(self):
        flags = self.budgets({"limits": {"triangles": 10}},
                             {"files": "hero/**/*.obj", "limits": {"triangles": 100, "height": {"min": 3, "level": "warn"}}})
        self.assertEqual(list(self.trouble(crate(), *flags, exit=70)), ["triangles"])
        for name in ("hero/a.obj", "Hero/deep/A.OBJ"):
            self.assertEqual(list(self.trouble(crate(), *flags, name=name)), ["height"])

    def test_levels_file_size_and_textures(self):
        flags = self.budgets({"limits": {"open-edges": "off", "texture-size": 64, "file-size": 100, "materials": 1}})
        found = self.trouble(floor_gltf([HALVES], {"normalTexture": {"index": 0}}), *flags, name="a.gltf", exit=72)
        self.assertEqual({name: budget["measured"][0] for name, budget in found.items()},
                         {"texture-size": 128, "file-size": (self.folder / "a.gltf").stat().st_size})

    def test_a_recorded_file_fails_only_on_what_gets_worse(self):
        lid = box("lid", (-0.5, 2.1, 0), (0.5, 2.3, 1))
        self.assertEqual(len(self.trouble(crate(quads=QUADS[1:]) + lid, "--write-budgets", "today.json", name="m/a.obj")), 2)
        for text, exit in [(crate(quads=QUADS[1:]) + lid, 0), (crate(quads=QUADS[1:]), 0), (crate(quads=QUADS[2:]) + lid, 43),
                           (crate(quads=QUADS[1:]) + lid.replace("lid", "cap"), 41), (crate() + lid, 70)]:
            self.assertEqual(len(self.trouble(text, "--budgets", "today.json", "--ignore", "file-size", name="m/a.obj", exit=exit)), exit != 0)

    def test_a_file_as_people_save_it_means_the_same(self):
        text = ('// ours\r\n{"Format": 1,\r\n"rules": [{"files": ".\\\\*.OBJ", "comment": "é // \\",]", /* } */'
                '"limits": {"Texture_Size": 9, "TRIANGLES": 10,}},\r\n]}\r\n')
        for encoding in ("utf-8-sig", "utf-16"):
            self.write("b.JSON", text.encode(encoding))
            self.trouble(crate(), "--budgets", "b.JSON", exit=70)

    def test_mistakes_say_where(self):
        self.write("a.obj", crate())
        for text, words in [
            ('{"format": 1,\n"rules": [,]}', "b.json:2:11: not valid JSON"),
            ('{"format": 2, "rules": []}', "a newer one is needed"),
            ('{"rules": []}', "format: expected the number 1"),
            ('{"format": 1, "rules": [{}, {"limits": {"triangels": 5}}]}', "rules[1].limits: unknown budget 'triangels'; did you mean 'triangles'?"),
            ('{"format": 1, "rules": [{"limits": {"file-size": "2 MB"}}]}', "rules[0].limits.file-size: expected a number"),
            ('{"format": 1, "rules": [{"file": "a"}]}', "did you mean 'files'?"),
        ]:
            self.write("b.json", text)
            self.assertIn(words, self.tenon("check", "a.obj", "--budgets", "b.json", exit=1).stderr)


class ManyFiles(Checking):
    def test_a_folder_gives_a_line_each_and_goes_on_past_a_bad_file(self):
        self.write("m/a.obj", crate())
        self.write("m/b.glb", "glTF")
        self.write("m/notes.txt", "no model")
        self.write("m/sub/<c>&.obj", crate(quads=[quad[::-1] for quad in QUADS]).replace("crate", "]]>\x01<x>"))
        lines = self.tenon("check", "m", "--json", "-o", "junit.xml", exit=1).stdout.splitlines()
        self.assertEqual([(r["source"], r["exit"]) for r in map(json.loads, lines)],
                         [("m/a.obj", 0), ("m/b.glb", 1), ("m/sub/<c>&.obj", 31)])
        suites = ElementTree.parse(self.folder / "junit.xml").getroot()
        self.assertEqual([(s.get("name"), s.get("failures"), s.get("errors")) for s in suites],
                         [("m/a.obj", "0", "0"), ("m/b.glb", "0", "1"), ("m/sub/<c>&.obj", "1", "0")])
        self.assertIn("<x>", suites.find(".//failure").text)


if __name__ == "__main__":
    main()
