"""A full disk, a kill, or an output that is also an input loses nothing, whatever the command."""

import json
import os
import resource
import signal
import subprocess

from support import TENON, Case, main
from support.recipes import BARE, recipe_text
from support.tiny import FACE, PIXEL, TRIANGLE, gltf

STILL = ["--size", "16x16", "--samples", "1"]
BUILD = [*BARE, "--collider", "none", "--force"]
BARE_JOB = {"maps": "none", "lightmap": "none", "lods": "none", "collider": "none", "force": True}


def manifest(*jobs):
    return json.dumps({"format": 1, "options": BARE_JOB, "jobs": jobs})


class NothingLost(Case):
    def setUp(self):
        super().setUp()
        for folder in (".", "pack"):
            self.write(f"{folder}/oak.png", PIXEL)
            self.write(f"{folder}/a.mtl", "newmtl oak\nmap_Kd oak.png\n")
            self.write(f"{folder}/a.obj", f"mtllib a.mtl\n{TRIANGLE}{FACE}")
        self.write("pack/z.obj", TRIANGLE + FACE)
        self.write("mesha.inc", 'mesh { #include "part.inc" }')
        self.write("mesh/part.inc", "triangle { 0, x, y }")
        self.write("budgets.json", '{"format": 1, "rules": []}')
        self.write("rules.json", '{"format": 1}')
        self.write("m.json", manifest({"source": "a.obj", "outputs": "out.glb"}))

    def contents(self):
        return {name: (self.folder / name).read_bytes() for name in self.files()}

    def assert_refused(self, command, message="also an input", unless_in=(), **options):
        """Nothing changes but the files named in `unless_in`, and no draft is left."""
        before = self.contents()
        done = self.tenon(*command, exit=None, **options)
        self.assertIn(done.returncode, (1, 2), command)
        self.assertIn(message, done.stdout + done.stderr, command)
        changed = {name for name, _ in before.items() ^ self.contents().items()}
        self.assertEqual([name for name in changed if not name.startswith(unless_in)], [], command)

    def test_a_full_disk(self):
        for name in ("out.glb", "out.obj", "out.mtl", "out.png", "out.json", "mesha.comp", "made/a.glb"):
            self.write(name, "precious")
        for command in (["build", "a.obj", *BUILD, "-o", "out.json", "-o", "out.glb"],
                        ["build", "pack", *BUILD, "--out-dir", "made"],
                        ["convert", "a.obj", "-o", "out.obj"],
                        ["check", "a.obj", "-o", "out.json"],
                        ["check", "a.obj", "--write-budgets", "out.json"],
                        ["render", "a.obj", *STILL, "-o", "out.png"],
                        ["materials", "a.obj", "--textures", "pack", "-o", "out.glb"],
                        ["pov-rebuild", "mesha.inc"],
                        ["batch", "m.json", "-o", "out.json"],
                        ["new", "stool"]):
            self.assert_refused(command, "cannot write: File too large",
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))

    def test_an_output_that_is_a_link_to_an_input(self):
        self.write("prop.lua", recipe_text())
        self.write("fence.csv", "0,0\n3,0\n")
        cases = [("a.obj", "out.glb", ["build", "a.obj", *BUILD, "-o", "out.glb"]),
                 ("prop.lua", "out.json", ["build", "prop.lua", *BUILD, "-o", "out.json"]),
                 ("fence.csv", "out.glb", ["build", "picket-fence", "--input", "path=fence.csv", *BUILD, "-o", "out.glb"]),
                 ("a.mtl", "out.mtl", ["convert", "a.obj", "-o", "out.obj"]),
                 ("oak.png", "out.bin", ["convert", "a.obj", "-o", "out.gltf"]),
                 ("oak.png", "out.png", ["render", "a.obj", *STILL, "-o", "out.png"]),
                 ("oak.png", "out.png", ["check", "a.obj", *STILL, "-o", "out.png"]),
                 ("budgets.json", "out.json", ["check", "a.obj", "--budgets", "budgets.json", "-o", "out.json"]),
                 ("pack/z.obj", "out.json", ["check", "pack", "--write-budgets", "out.json"]),
                 ("rules.json", "out.json", ["materials", "--textures", "pack", "--rules", "rules.json", "-o", "out.json"]),
                 ("mesh/part.inc", "mesha.comp", ["pov-rebuild", "mesha.inc"]),
                 ("m.json", "out.glb", ["batch", "m.json"]),
                 ("a.mtl", "out.glb", ["batch", "m.json"])]
        for source, output, command in cases:
            for link in (os.symlink, os.link):
                with self.subTest(source=source, link=link.__name__):
                    link(self.folder / source, self.folder / output)
                    try:
                        self.assert_refused(command)
                    finally:
                        (self.folder / output).unlink()

    def test_an_image_that_is_only_listed_is_kept_too(self):
        (self.folder / "out.csv").symlink_to("pack/oak.png")
        self.assert_refused(["materials", "--textures", "pack", "--names-only", "-o", "out.csv"])

    def test_a_side_file_that_has_the_name_of_an_input(self):
        self.write("b.obj", f"mtllib a.mtl\n{TRIANGLE}{FACE}")
        (self.folder / "a.obj").unlink()
        self.assert_refused(["convert", "b.obj", "-o", "a.obj"])
        self.write("c.bin", bytes(36))
        self.write("b.gltf", gltf(buffer="c.bin"))
        self.assert_refused(["convert", "b.gltf", "-o", "c.gltf"])

    def test_a_texture_steps_round_an_input_of_its_name(self):
        os.link(self.folder / "a.mtl", self.folder / "out_oak.png")
        self.assertIn("out_oak_2.png", self.report("convert", "a.obj", "-o", "out.obj")["written"])
        self.assertEqual((self.folder / "out_oak.png").read_text(), "newmtl oak\nmap_Kd oak.png\n")

    def test_one_model_of_a_folder_cannot_replace_a_later_one(self):
        (self.folder / "made").mkdir()
        (self.folder / "made/a.glb").symlink_to("../pack/z.obj")
        self.assert_refused(["build", "pack", *BUILD, "--out-dir", "made"], unless_in="made/z.glb")

    def test_one_job_of_a_batch_cannot_replace_the_input_of_another(self):
        self.write("lane.obj", "v 0 0 0\nv 3 0 0\nl 1 2\n")
        self.write("m.json", manifest({"source": "pack/z.obj", "outputs": "lane.obj"},
                                      {"source": "picket-fence", "inputs": {"path": "lane.obj"}}))
        self.assert_refused(["batch", "m.json"], unless_in=".tenon/stamps")

    def test_new_keeps_a_recipe_that_exists(self):
        self.write("stool.lua", "precious")
        self.assert_refused(["new", "stool"], "exists already")

    def stop_while_writing(self, number):
        """Signals a conversion once it has drafts on the disk, and returns the files that changed."""
        self.write("many.pov", "".join(f"prism {{ 0, {i + 1}, 3, 0, u, v }}" for i in range(150)))
        command = [TENON, "convert", "many.pov", "-o", "out.pov", "--layout", "objects", "--quiet"]
        self.run_program(*command)
        whole = self.contents()
        for _ in range(100):
            self.write("out.pov", "precious")
            with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as process:
                while process.poll() is None and not self.drafts():
                    pass
                process.send_signal(signal.SIGSTOP)
                if process.returncode is None:
                    os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
                caught = self.drafts()
                process.send_signal(number if caught else signal.SIGCONT)
                process.send_signal(signal.SIGCONT)
            if caught:
                self.assertEqual(process.returncode, -number)
                return {name: data for name, data in self.contents().items() if whole.get(name) != data}
        return self.fail("it was never caught writing")

    def drafts(self):
        return [name for name in os.listdir(self.folder) if name.startswith(".tenon-")]

    def test_a_kill_leaves_each_file_old_or_whole(self):
        changed = self.stop_while_writing(signal.SIGKILL)
        self.assertIn({name: data for name, data in changed.items() if ".tenon-" not in name},
                      ({}, {"out.pov": b"precious"}))  # the first, if it was caught between two renames

    def test_a_polite_signal_leaves_no_drafts_either(self):
        self.assertIn(self.stop_while_writing(signal.SIGTERM), ({}, {"out.pov": b"precious"}))


main()
