"""Mistakes give one clear message, and leave existing files alone."""

import json
import os
import pty
import resource
import signal
import subprocess
import time

from support import TENON, Case, main

QUICK = ["--maps", "none", "--lightmap", "none", "--lods", "none"]


class Usage(Case):
    def test_each_mistake_gives_one_line(self):
        kept = self.write("kept.glb", "precious")
        (self.folder / "folder.glb").mkdir()
        for arguments, exit, words in [
            ("rope-bridge", 2, "did you mean `tenon build rope-bridge`"),
            ("kept.glb", 2, "did you mean `tenon build kept.glb`"),
            ("--json list", 2, "flags go after the command"),
            ("build rope-bridge bridge.glb", 2, "an output needs -o"),
            ("build rope-bridge -j4", 2, "see `tenon build --help`"),
            *((f"{command} rope-bridge", 2, f"is a recipe, and {command} takes a model")
              for command in ("check", "convert", "render", "materials")),
            ("biuld", 2, "did you mean 'build'"),
            ("build rope-brige", 2, "did you mean 'rope-bridge'"),
            ("build rope-bridge --texture-sise 512", 2, "did you mean '--texture-size'"),
            ("build rope-bridge --vee-dek", 2, "did you mean '--vee-deck'"),
            ("build rope-bridge --span 5", 2, "--set span=VALUE"),
            ("build rope-bridge span=5", 2, "needs --set"),
            ("build rope-bridge --falsify lift", 2, "did you mean 'lift-z'"),
            ("build rope-bridge --set spam=5", 2, "did you mean 'span'"),
            ("build rope-bridge --set span=50", 2, "'span': 50 is out of range; it must be from 2 to 12"),
            ("build rope-bridge --set span=3,5", 2, "write decimals with a point"),
            ("build rope-bridge --set span=nan", 2, "not a number"),
            ("build rope-bridge --set planks=7.5", 2, "not a whole number"),
            ("build rope-bridge --set planks=100", 2, "100 planks do not fit a span of 3.6"),
            ("build rope-bridge --set tint=reddish", 2, "not a colour"),
            ("build rope-bridge --set span", 2, "not NAME=VALUE"),
            ("build rope-bridge --target unty", 2, "did you mean 'unity'"),
            ("build rope-bridge --lods 0.2,0.5", 2, "below the one before"),
            ("build rope-bridge --texture-size 99999", 2, "from 32 to 8192"),
            ("build rope-bridge --threads --json", 2, "--threads needs a value"),
            ("build rope-bridge --only geometri", 2, "did you mean 'geometry'"),
            ("build rope-bridge -o a.gbl", 2, "did you mean 'glb'"),
            ("build rope-bridge -o missing/a.glb", 1, "there is no folder 'missing'"),
            ("build rope-bridge -o folder.glb", 1, "it is a folder"),
            ("build absent.lua", 1, "absent.lua: cannot read"),
            ("build", 2, "usage: tenon build SOURCE"),
        ]:
            with self.subTest(arguments):
                done = self.tenon(*arguments.split(), "-o", "kept.glb", exit=exit)
                self.assertIn(words, done.stderr)
                self.assertEqual(done.stderr.count("\n"), 1)
        self.assertEqual(kept.read_text(), "precious")
        self.assertEqual(self.files(), ["kept.glb"])

    def test_a_recipe_named_without_its_extension(self):
        self.tenon("new", "stool")
        self.assertIn("did you mean 'stool.lua'", self.tenon("build", "stool", exit=2).stderr)

    def test_an_error_is_json_too(self):
        report = self.report("build", "rope-bridge", "--set", "span=0", exit=2)
        self.assertEqual((report["format"], report["exit"]), (1, 2))
        self.assertIn("out of range", report["error"])

    def test_a_failing_build_writes_reports_but_no_asset_unless_forced(self):
        kept = self.write("a.glb", "precious")
        command = ["build", "rope-bridge", "--lift-z", *QUICK, "-o", "a.glb", "-o", "a.json"]
        self.assertIn("--force", self.tenon(*command, exit=16).stderr)
        self.assertEqual(kept.read_text(), "precious")
        self.assertEqual(json.loads((self.folder / "a.json").read_text())["exit"], 16)
        self.tenon(*command, "--force", exit=16)
        self.assertEqual(kept.read_bytes()[:4], b"glTF")

    def test_a_write_that_fails_midway_changes_nothing(self):
        kept = [self.write(name, "precious") for name in ("a.json", "a.glb")]
        done = self.tenon("build", "rope-bridge", *QUICK, "-o", "a.json", "-o", "a.glb", exit=1,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50000, 50000)))
        self.assertIn("a.glb: cannot write", done.stderr)
        self.assertEqual([path.read_text() for path in kept], ["precious"] * 2)
        self.assertEqual(self.files(), ["a.glb", "a.json"])

    def test_an_input_is_never_replaced(self):
        self.tenon("build", "rope-bridge", *QUICK, "-o", "a.glb")
        before = (self.folder / "a.glb").read_bytes()
        os.symlink("a.glb", self.folder / "link.glb")
        for output in ("a.glb", "./link.glb"):
            done = self.tenon("build", "a.glb", *QUICK, "--collider", "none", "-o", output, exit=1)
            self.assertIn("also an input", done.stderr)
        self.assertEqual((self.folder / "a.glb").read_bytes(), before)

    def test_long_work_shows_a_bar_and_ctrl_c_leaves_nothing(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([TENON, "build", "rope-bridge", *QUICK, "-o", "a.glb", "-o", "a.png", "--samples", "4000"],
                              cwd=self.folder, stderr=terminal,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            os.close(terminal)
            shown = b""
            while b"%" not in shown:
                shown += os.read(screen, 200)
            time.sleep(0.05)
            process.send_signal(signal.SIGINT)
        self.assertRegex(shown, rb"\[[# ]{30}\] +\d+%")
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual(self.files(), [])

    def test_help_version_list_and_info(self):
        self.assertRegex(self.tenon("--version").stdout, r"^tenon \d+\.\d+\.\d+\n$")
        self.assertIn("prove RECIPE", self.tenon("--help").stdout)
        self.assertIn("--texture-size PX", self.tenon("build", "--help").stdout)
        self.assertIn("rope-bridge", self.tenon("list").stdout)
        self.assertRegex(self.tenon("info", "rope-bridge").stdout, r"span +3\.6 +2 to 12 m")
        info = self.report("info", "rope-bridge", "--set", "sag=0.3")
        self.assertEqual(info["by_name"]["deck-sag"]["limit"], [0.285, 0.315])
        self.assertIn("lossy-export", [falsifier["name"] for falsifier in info["falsifiers"]])


if __name__ == "__main__":
    main()
