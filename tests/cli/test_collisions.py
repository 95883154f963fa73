"""No output replaces another, within a batch or a pack, or between two runs."""

import json
import random
import re
import signal
import unicodedata

from support import Case, main
from support.locks import held_before_renaming
from support.recipes import BARE
from support.tiny import FACE, PIXEL, TRIANGLE, gltf

OPTIONS = {"maps": "none", "lightmap": "none", "lods": "none", "collider": "none", "force": True}
BUILD = [*BARE, "--collider", "none", "--force"]


def caseless(name):
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


class Collisions(Case):
    def model(self, number, texture="color"):
        """Its shape and its texture are its own."""
        self.write(f"in/{number}/{texture}.tga", PIXEL[:-1] + bytes([number]))
        self.write(f"in/{number}/m.mtl", f"newmtl oak\nmap_Kd {texture}.tga\n")
        self.write(f"in/{number}/m.obj", "mtllib m.mtl\n" + TRIANGLE.replace("v 1", f"v {number + 1}") + FACE)
        return f"in/{number}/m.obj"

    def manifest(self, *jobs):
        self.write("m.json", json.dumps({"format": 1, "options": OPTIONS, "jobs": jobs}))
        return "m.json"

    def contents(self, folder):
        return {name[len(folder):]: (self.folder / name).read_bytes() for name in self.files() if name.startswith(folder)}

    def test_each_variant_keeps_its_own_side_files(self):
        outputs = [("a.gltf", "color"), ("a.obj", "color"), ("A.ply", "color"), ("a.pov", "color"),
                   ("b c.obj", "color"), ("b_c.obj", "color"), ("柵.gltf", "color"), ("門.gltf", "color"),
                   ("crate.gltf", "lid_color"), ("crate_lid.gltf", "color"), ("d.gltf", "color"),
                   ("maine.pov", "color"), ("e.pov", "color")]
        jobs = [{"source": self.model(number, texture), "outputs": f"out/{name}", "options": {"layout": "objects"}}
                for number, (name, texture) in enumerate(outputs)]
        self.manifest(*jobs, {**jobs[0], "outputs": "out/d_color.png", "options": {"size": "16x16", "samples": 1}})
        variants = self.report("batch", "m.json", exit=None)["variants"]
        self.assertEqual([v["name"] for v in variants if not any(n.endswith(".png") for n in v["outputs"])], [])
        written = [caseless(name) for variant in variants for name in variant["outputs"]]
        self.assertEqual(len(written), len(set(written)))
        self.assertLessEqual({"out/a_color.png", "out/a.mtl", "out/crate_lid_color.png"}, set(written))
        self.assertEqual(self.report("batch", "m.json", exit=None)["built"], 0)
        whole = self.contents("out/")
        (self.folder / "out").rename(self.folder / "whole")
        for shard in ("2/2", "1/2"):
            self.tenon("batch", "m.json", "--shard", shard, exit=None)
        self.assertEqual(self.contents("out/"), whole)
        for name in ("a.obj", "b_c.obj", "門.gltf", "e.pov"):
            self.assertNotIn("not found", self.tenon("convert", f"out/{name}", "-o", "back.glb").stderr)

    def test_a_side_file_cannot_replace_the_output_of_another_variant(self):
        self.manifest({"source": self.model(0), "outputs": "a.pov", "options": {"layout": "parts"}},
                      {"source": self.model(1), "outputs": "cama.inc"})
        first, second = self.report("batch", "m.json", exit=1)["variants"]
        self.assertIn("cama.inc: cannot write: it is also another build's output", first["verdict"])
        self.assertIn("cama.inc", second["outputs"])
        self.assertFalse((self.folder / "a.pov").exists())

    def test_two_spellings_of_one_output_are_refused(self):
        source = self.model(0)
        (self.folder / "link").symlink_to("o")
        (self.folder / "alias.glb").symlink_to("link/é.glb")
        for spelling in ("o/../o/é.glb", f"{self.folder}/o/é.glb", f"../{self.folder.name}/o/./é.glb", "link/é.glb",
                         "alias.glb", "O/É.GLB", "o/e\u0301.glb"):
            self.manifest({"source": source, "outputs": "o/é.glb"}, {"source": source, "outputs": spelling})
            self.assertIn("would both write", self.report("batch", "m.json", exit=1)["error"], spelling)
        self.manifest({"source": source, "outputs": "in/1/../0/m.obj"})
        self.assertIn("is also an output", self.report("batch", "m.json", exit=1)["error"])
        self.assertFalse((self.folder / "o").exists())

    def test_two_runs_that_write_one_gltf_leave_the_whole_set_of_one(self):
        sources, sets = [self.model(number) for number in range(2)], []
        for number, source in enumerate(sources):
            (self.folder / f"alone{number}").mkdir()
            self.tenon("convert", source, "-o", f"alone{number}/a.gltf")
            sets.append(self.contents(f"alone{number}/"))
        commands = [["convert", source, "-o", "out/a.gltf"] for source in sources]
        with held_before_renaming(self.folder, self.folder / "out", commands, 6) as runs:
            self.assertEqual(list((self.folder / "out").glob("a*")), [])
        self.assertEqual([run.returncode for run in runs], [0, 0])
        self.assertIn(self.contents("out/"), sets)

    def test_a_run_that_waits_for_another_can_be_stopped(self):
        command = ["convert", self.model(0), "-o", "out/a.gltf"]
        with held_before_renaming(self.folder, self.folder / "out", [command], 3) as (run,):
            run.terminate()
            self.assertEqual(run.wait(), -signal.SIGTERM)
        self.assertEqual(list(self.contents("out/")), [".tenon-lock"])

    def test_split_gives_names_that_any_system_takes(self):
        dice = random.Random(23)
        pieces = ["con", "NUL", "Com1", "lpt²", "é", "e\u0301", "É", "ß", "SS", "_2", "\uffff", "柵" * 50, *'. /\\:*?"<>|\t']
        names = ["CON", "aux.old", "nul .x", "Ünï", "ünï", "a b", "a_b", "é" * 300, "é" * 301, "..", "plain",
                 *("".join(dice.choices(pieces, k=dice.randint(1, 3))) for _ in range(40))]
        self.write("all.gltf", gltf(nodes=[{"name": name, "mesh": 0} for name in names]))
        self.tenon("build", "all.gltf", "--split", "--out-dir", "out", "-o", "any.obj", *BUILD, exit=None)
        files = list(self.contents("out/"))
        self.assertIn("plain.obj", files)
        self.assertEqual(len({caseless(name) for name in files if name.endswith(".obj")}), len(names))
        for name in files:
            self.assertNotRegex(name, r'[\x00-\x1f/\\:*?"<>|\uffff]|^\.|[. ]$')
            self.assertNotRegex(name, re.compile(r"^(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *\.", re.I))
            self.assertLessEqual(len(unicodedata.normalize("NFD", name).encode()), 255)

    def test_the_models_of_a_folder_keep_their_own_mtl_files(self):
        for number, name in enumerate(("a b", "a_b")):
            self.write(f"pack/{number}.mtl", f"newmtl oak\nKd {number} 0 0\n")
            self.write(f"pack/{name}.obj", f"mtllib {number}.mtl\n{TRIANGLE}{FACE}")
        self.tenon("build", "pack", "--out-dir", "out", "-o", "any.obj", *BUILD, exit=None)
        self.assertEqual(len({data for name, data in self.contents("out/").items() if name.endswith(".mtl")}), 2)

    def test_a_still_of_one_object_cannot_replace_a_texture_of_another(self):
        self.write("color.tga", PIXEL)
        self.write("all.gltf", gltf(image="color.tga", nodes=[{"name": name, "mesh": 0} for name in ("a", "a_color")]))
        done = self.tenon("build", "all.gltf", "--split", "-o", "p.gltf", "-o", "p.png", "--size", "16x16", "--samples", 1,
                          *BUILD, exit=None)
        self.assertIn("p_a_color.png: cannot write: it is also another build's output", done.stderr)
        self.assertEqual((self.folder / "p_a_color.png").read_bytes()[16:24], bytes([0, 0, 0, 1] * 2))


main()
