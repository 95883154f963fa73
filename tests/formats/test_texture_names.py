"""A model finds its texture however the name is spelt."""

import unicodedata
from urllib.parse import quote

from support import Case, glb_json, main
from support.fbx import Fbx, layer
from support.tiny import FACE, PIXEL, PLY_HEADER, POV_MESH, TRIANGLE, gltf

NAME = "Gỗ sồi Д.tga"


def nfd(text):
    return unicodedata.normalize("NFD", text)


def fbx_with(name):
    fbx = Fbx()
    model, _ = fbx.square("board", layers=layer("UV", "UV", [0, 0, 1, 0, 1, 1, 0, 1]))
    fbx.add("Texture", "wood", owner=fbx.add("Material", "oak", owner=model), to="DiffuseColor",
            body=f'RelativeFilename: "{name}"\n')
    return fbx.text()


class TextureNames(Case):
    def models_naming(self, name):
        self.write("a.mtl", f"newmtl oak\nmap_Kd {name}\n")
        return {"a.obj": f"mtllib a.mtl\n{TRIANGLE}{FACE}", "a.gltf": gltf(image=name), "a.fbx": fbx_with(name),
                "a.ply": PLY_HEADER % (f"comment TextureFile {name}", 3, 1) + "0 0\n1 0\n0 1\n3 0 1 2\n",
                "a.pov": POV_MESH % f'pigment {{ uv_mapping image_map {{ tga "{name}" }} }}'}

    def test_every_spelling_in_every_format(self):
        path = str(self.write(nfd(f"Bản đồ/{NAME}"), PIXEL))
        for name in (f"Bản đồ/{NAME}", f"Bản đồ/{NAME}".upper(), f"file://{path}", f"FILE://localhost{quote(path)}",
                     f"file:{quote(path)}", "file:///C:/art/" + quote(f"bản đồ/{NAME}"), "file://server/" + quote(f"Bản đồ/{NAME}")):
            for model, text in self.models_naming(name).items():
                with self.subTest(name=name, model=model):
                    self.write(model, text)
                    self.assertNotIn("not found", self.tenon("convert", model, "-o", "out.glb").stderr)
                    self.assertEqual(len(glb_json(self.folder / "out.glb")["images"]), 1)

    def test_the_same_case_is_preferred(self):
        self.write(nfd("É.tga"), "not an image")
        self.write(nfd("é.tga"), PIXEL)
        self.write("a.gltf", gltf(image="é.tga"))
        self.assertNotIn("é.tga", self.tenon("convert", "a.gltf", "-o", "out.glb").stderr)

    def test_an_address_does_not_lead_out_of_the_folder(self):
        secret = self.write("secret.tga", PIXEL)
        self.write("m/a.mtl", f"newmtl oak\nmap_Kd {secret.as_uri()}\n")
        self.write("m/a.obj", f"mtllib a.mtl\n{TRIANGLE}{FACE}")
        self.assertIn("lies outside", self.tenon("convert", "m/a.obj", "-o", "out.glb").stderr)


main()
