"""--watch reruns only the steps whose inputs changed, and writes what a fresh build would."""

import contextlib
import json
import subprocess
import unicodedata

from support import TENON, glb_json, main
from support.recipes import BARE, CUBE, RecipeCase, recipe_text
from support.tiny import FACE, PIXEL, TRIANGLE

SMALL = ["--texture-size", "128", "--force"]


def log(color="#806040", chamfer=0.01):
    return recipe_text(f"""prop:add("log", shape.box {{ size = {{ 1, 0.3, 0.3 }}, chamfer = {chamfer} }},
      {{ material = {{ name = "bark", color = "{color}" }}, collider = "hull" }})""")


class Watch(RecipeCase):
    @contextlib.contextmanager
    def watching(self, *arguments):
        """Gives a function that waits for the next report."""
        with subprocess.Popen([TENON, "build", *arguments, "--watch", "--json"], cwd=self.folder,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
            try:
                yield lambda: json.loads(process.stdout.readline())
            finally:
                process.terminate()

    def test_edits_to_a_recipe(self):
        geometry = ["uv", "collider", "lod", "lightmap"]
        every = ["uv", "bake", "collider", "lod", "proxy", "lightmap"]
        self.write("prop.lua", log())
        with self.watching("prop.lua", *SMALL, "-o", "a.glb") as next_report:
            self.assertEqual(next_report()["reused"], [])
            for text, reused in ((log(color="#204080"), geometry), ("return nonsense(", None),
                                 (log(chamfer=0.03), []), (log(), every)):
                self.write("prop.lua", text)
                report = next_report()
                self.assertEqual(report.get("reused"), reused)
                if reused is not None:
                    fresh = self.report("build", "prop.lua", *SMALL, "-o", "b.glb", exit=None)
                    self.assertEqual(report["notes"], fresh["notes"])
                    self.assertEqual((self.folder / "a.glb").read_bytes(), (self.folder / "b.glb").read_bytes())

    def test_an_edit_to_a_texture_that_macos_named(self):
        image = unicodedata.normalize("NFD", "gỗ.tga")
        self.write("a.obj", "mtllib a.mtl\n" + TRIANGLE + FACE)
        self.write("a.mtl", "newmtl oak\nmap_Kd gỗ.tga\n")
        self.write(image, PIXEL)
        with self.watching("a.obj", "-o", "a.glb", "--force") as next_report:
            next_report()
            before = (self.folder / "a.glb").read_bytes()
            self.write(image, PIXEL[:-1] + b"\0")
            self.assertEqual(next_report()["reused"], ["collider", "lightmap"])
            self.assertNotEqual((self.folder / "a.glb").read_bytes(), before)

    def test_a_module_that_appears(self):
        self.write("prop.lua", recipe_text(f"require 'parts.leg'\n{CUBE}"))
        with self.watching("prop.lua", *BARE) as next_report:
            self.assertIn("cannot require", next_report()["error"])
            self.write("parts/leg.lua", "print 'a leg'")
            self.assertIn("a leg", next_report()["notes"][0])

    def test_textures_that_appear(self):
        self.write("a.obj", "mtllib a.mtl\n" + TRIANGLE + FACE)
        self.write("a.mtl", "newmtl oak\nmap_Kd oak.tga\n")
        for slot, name, flags in (("baseColorTexture", "textures/OAK.tga", []),
                                  ("emissiveTexture", "maps/oak_emission.tga", ["--textures", "."])):
            with self.watching("a.obj", "-o", "a.glb", "--force", *flags) as next_report:
                next_report()
                self.assertNotIn(slot, str(glb_json(self.folder / "a.glb")))
                (self.folder / name).parent.mkdir()
                self.write(".draft", PIXEL).rename(self.folder / name)
                next_report()
                self.assertIn(slot, str(glb_json(self.folder / "a.glb")))


if __name__ == "__main__":
    main()
