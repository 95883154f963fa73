"""A batch builds again whatever a fresh build would make differently, and nothing else."""

import json

from support import Case, main
from support.locks import held_before_renaming
from support.recipes import CUBE, recipe_text
from support.tiny import FACE, PIXEL, TRIANGLE

BARE = {"lightmap": "none", "lods": "none", "collider": "none", "force": True}
NO_MAPS = {"maps": "none"}


class Stamps(Case):
    def setUp(self):
        super().setUp()
        self.write("a.obj", f"mtllib a.mtl\n{TRIANGLE}{FACE}")

    def manifest(self, *jobs, **more):
        self.write("m.json", json.dumps({"format": 1, "options": BARE, "jobs": jobs, **more}))

    def assert_builds(self, count):
        """It builds so many variants, and is then up to date."""
        self.assertEqual([self.report("batch", "m.json", exit=None)["built"] for _ in range(2)], [count, 0])

    def test_an_input_saved_in_the_middle_of_a_batch(self):
        for kit, built in (({}, 1), ({"kit": {"name": "k", "texture-size": 64}}, 2)):
            with self.subTest(kit):
                for name in ("first.lua", "last.lua"):
                    self.write(name, recipe_text())
                self.manifest({"source": ["first.lua", "last.lua"], "options": {} if kit else NO_MAPS,
                               "outputs": "out/{source}.gltf"}, **kit)
                with held_before_renaming(self.folder, self.folder / "out", [["batch", "m.json", "--threads", "1"]], 2):
                    self.write("last.lua" if kit else "first.lua", recipe_text(CUBE.replace("cube", "saved")))
                model = self.folder / ("out/last.gltf" if kit else "out/first.gltf")
                self.assertNotIn("saved", model.read_text())
                self.assert_builds(built)
                self.assertIn("saved", model.read_text())

    def test_files_that_appear_where_a_model_looked(self):
        self.manifest({"source": "a.obj", "options": NO_MAPS, "outputs": "a.gltf"})
        self.assert_builds(1)
        for name, content, built in [("notes.txt", "", 0), ("A.MTL", "newmtl oak\nmap_Kd C:\\art\\chêne.tga\n", 1),
                                     ("Textures/other.tga", PIXEL, 0), ("Textures/CHÊNE.tga", PIXEL, 1),
                                     ("art/chêne.tga", PIXEL[:-1] + b"\0", 1), ("a.mtl", "newmtl oak\n", 1)]:
            with self.subTest(name):
                self.write(name, content)
                self.assert_builds(built)

    def test_a_module_that_a_recipe_can_do_without(self):
        self.write("prop.lua", recipe_text(f"pcall(require, 'parts.extra')\n{CUBE}"))
        self.manifest({"source": "prop.lua", "options": NO_MAPS})
        self.assert_builds(1)
        self.write("parts/extra.lua", "return 1")
        self.assert_builds(1)

    def test_a_folder_of_textures_that_holds_the_outputs_too(self):
        self.write("a.mtl", "newmtl oak\n")
        self.write("maps/oak_color.tga", PIXEL)
        job = {"source": "a.obj", "options": {"textures": ".", **NO_MAPS}}
        self.manifest({**job, "outputs": "out/a.gltf"}, {**job, "outputs": "out/b.glb"})
        self.assert_builds(2)
        self.write("maps/notes.txt", "")
        self.assert_builds(0)
        self.write("maps/new/oak_emission.tga", PIXEL)
        self.assert_builds(2)
        self.assertIn("emissiveTexture", (self.folder / "out/a.gltf").read_text())

    def test_a_missing_texture_of_a_kit(self):
        self.write("a.mtl", "newmtl oak\nmap_Kd oak.tga\n")
        self.write("prop.lua", recipe_text())
        self.manifest({"source": ["prop.lua", "a.obj"], "outputs": "{source}.glb"}, kit={"name": "k", "texture-size": 64})
        self.assert_builds(2)
        self.write("textures/oak.tga", PIXEL)
        self.assert_builds(2)


main()
