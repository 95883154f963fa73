"""Small files, and files that suit their engine."""

import json
import math
import random

from support import Case, main
from support.gltf import HEIGHT, Document, Written, data_uri, rigged
from support.pictures import png_bytes, read_png
from support.sample_meshes import ball

QUICK = ["--collider", "none", "--lods", "none", "--lightmap", 128]


def painted(rows, slot="baseColorTexture", names=("paint",)):
    gltf = Document()
    use = {"index": gltf.add("textures", {"source": gltf.add("images", {"uri": data_uri(png_bytes(rows))})})}
    for x, name in enumerate(names):
        material = {slot: use} if slot == "normalTexture" else {"pbrMetallicRoughness": {slot: use}}
        gltf.node(name, translation=[x, 0, 0], mesh=gltf.post(name, rings=1, material=gltf.add("materials", {"name": name, **material})))
    return gltf


class Delivery(Case):
    def convert(self, gltf, *flags):
        self.write("a.gltf", gltf.text())
        self.notes = "\n".join(self.report("convert", "a.gltf", "-o", "b.glb", *flags)["notes"])
        return Written(self.folder / "b.glb")

    def unpacked(self, *flags):
        """The last file, read by Tenon and written plainly."""
        self.tenon("convert", "b.glb", "-o", "c.glb", *flags)
        return Written(self.folder / "c.glb")


class Compression(Delivery):
    def test_parts_that_meet_do_not_crack(self):
        generator = random.Random(1)
        for _ in range(5):
            gltf, seam = Document(), [(generator.uniform(0.9, 1.1), generator.uniform(0, 0.2), z / 7) for z in range(8)]
            for name, far in (("left", -generator.uniform(1, 9)), ("right", generator.uniform(2, 90))):
                shift = [generator.uniform(-3, 3) for _ in range(3)]
                corners = [corner for a, b in zip(seam, seam[1:]) for corner in (a, b, (far, 0, a[2]))]
                positions = gltf.accessor([[value - offset for value, offset in zip(corner, shift)] for corner in corners])
                gltf.node(name, translation=shift, mesh=gltf.add("meshes", {"name": name, "primitives": [{"attributes": {"POSITION": positions}}]}))
            self.convert(gltf, "--compress", "meshopt")
            plain = self.unpacked()
            for name in ("left", "right"):
                placed = [[*map(sum, zip(vertex["POSITION"], plain.named("nodes", name)["translation"]))] for vertex in plain.vertices(name)]
                self.assertLess(max(min(math.dist(point, other) for other in placed) for point in seam), 5e-5)

    def test_nothing_collapses_and_data_stays_exact(self):
        gltf = Document()
        gltf.node("post", mesh=gltf.post("post", {"TEXCOORD_1": lambda x, y, z: (x / 3, y / 7), "_WIND": lambda x, y, z: y / 9}))
        sliver = gltf.accessor([(0, 0, 0), (9, 0, 0), (4, 3e-5, 0), (0, 1, 0), (2e-5, 1, 0), (0, 1, 1)])
        gltf.node("sliver", mesh=gltf.add("meshes", {"primitives": [{"attributes": {"POSITION": sliver}}]}))
        exact = {(vertex["TEXCOORD_1"], vertex["_WIND"]) for vertex in self.convert(gltf).vertices("post")}
        plain_size = (self.folder / "b.glb").stat().st_size
        self.convert(gltf, "--compress", "meshopt")
        self.assertLess((self.folder / "b.glb").stat().st_size, plain_size)
        self.assertEqual({(vertex["TEXCOORD_1"], vertex["_WIND"]) for vertex in self.unpacked().vertices("post")}, exact)
        areas = [self.report("check", name, "--only", "has-faces")["measures"]["zero_area_faces"] for name in ("a.gltf", "b.glb")]
        self.assertEqual(areas[0], areas[1])

    def test_a_lightmap_keeps_its_gaps(self):
        self.write("a.obj", ball("ball"))
        sets = []
        for flags in ([], ["--compress", "meshopt"]):
            self.tenon("build", "a.obj", *QUICK, *flags, "-o", "b.glb")
            sets.append({vertex["TEXCOORD_1"] for vertex in self.unpacked().vertices("ball")})
        self.assertEqual(*sets)

    def test_what_is_unused_is_not_written_and_what_is_equal_is_written_once(self):
        gltf = painted([[(9, 9, 9)]], names=("a", "b"))
        gltf.add("materials", {"name": "spare", "emissiveTexture": gltf.texture((1, 2, 3))})
        out = self.convert(gltf, "--compress", "meshopt").json
        self.assertEqual((len(out["materials"]), len(out["images"]), len(out["accessors"])), (2, 1, 3))

    def test_a_level_that_is_a_subset_shares_its_vertices(self):
        gltf = Document()
        gltf.node("post_LOD0", mesh=gltf.post("post"))
        coarse = {**gltf["meshes"][0]["primitives"][0], "indices": gltf.accessor([12, 15, 56, 15, 60, 56], 5123)}
        gltf.node("post_LOD1", mesh=gltf.add("meshes", {"primitives": [coarse]}))
        written = self.convert(gltf, "--target", "generic")
        fine, coarse = (mesh["primitives"][0] for mesh in written.json["meshes"])
        self.assertEqual(fine["attributes"], coarse["attributes"])
        heights = [written.rows(fine["attributes"]["POSITION"])[index][1] for index, in written.rows(coarse["indices"])]
        self.assertEqual([round(y * 12 / HEIGHT) for y in heights], [0, 0, 4, 0, 4, 4])


class Textures(Delivery):
    def stored(self, rows, slot, *flags):
        written = self.convert(painted(rows, slot), *flags)
        self.mime_type = written.json["images"][0]["mimeType"]
        self.tenon("convert", "b.glb", "--texture-format", "png", "-o", "c.gltf")
        return read_png(self.folder / json.loads((self.folder / "c.gltf").read_text())["images"][0]["uri"])

    def test_metal_never_flips(self):
        generator = random.Random(2)
        rows = [[(255, generator.randrange(256), 255 * generator.randrange(2)) for _ in range(64)] for _ in range(64)]
        for format in ("webp", "jpeg"):
            stored = self.stored(rows, "metallicRoughnessTexture", "--texture-format", format)
            self.assertEqual(self.mime_type, f"image/{format}")
            self.assertLess(max(abs(a[2] - b[2]) for pair in zip(rows, stored) for a, b in zip(*pair)), 24)

    def test_colour_shrinks_as_light_and_normals_stay_unit(self):
        stripes = [[(255 * (x % 2),) * 3 for x in range(8)]] * 4
        self.assertEqual(self.stored(stripes, "baseColorTexture", "--max-texture", 2), [[(188, 188, 188)] * 2])
        self.assertEqual(self.stored(stripes, "metallicRoughnessTexture", "--max-texture", 2), [[(128, 128, 128)] * 2])
        ridges = [[(218 if x % 2 else 38, 128, 218) for x in range(8)]] * 4
        self.assertEqual(self.stored(ridges, "normalTexture", "--max-texture", 2), [[(128, 128, 255)] * 2])


class Engines(Delivery):
    def test_what_an_engine_refuses_is_given_up_with_a_note(self):
        gltf = painted([[(9, 9, 9)]])
        for target, flags, note in (("godot", ["--instancing"], "Godot refuses GPU instancing"), ("godot", ["--compress", "meshopt"], "Godot refuses meshopt"),
                                    ("unity", ["--texture-format", "webp"], "glTFast refuses WebP")):
            self.assertNotIn("extensionsRequired", self.convert(gltf, "--target", target, *flags).json)
            self.assertIn(note, self.notes)
        self.convert(gltf, "--texture-format", "webp")
        self.assertEqual(self.unpacked("--target", "unity").json["images"][0]["mimeType"], "image/png")

    def test_an_engine_finds_the_lightmap_in_set_1(self):
        gltf = Document()
        material = gltf.add("materials", {"occlusionTexture": gltf.texture((255, 255, 255), texCoord=1)})
        gltf.node("post", mesh=gltf.post("post", {"TEXCOORD_1": lambda x, y, z: (y, 7)}, material=material))
        self.write("a.gltf", gltf.text())
        self.tenon("build", "a.gltf", *QUICK, "-o", "b.glb")
        for written, used in ((self.unpacked(), 1), (self.unpacked("--target", "unity"), 2), (self.unpacked("--target", "unreal"), 2)):
            self.assertEqual(written.json["materials"][0]["occlusionTexture"]["texCoord"], used)
            self.assertEqual({vertex[f"TEXCOORD_{used}"][1] for vertex in written.vertices("post")}, {7})

    def test_no_level_of_msft_lod_repeats_a_placement(self):
        self.write("a.gltf", rigged().text())
        self.write("b.pov", "mesh { triangle { 0, x, y } triangle { x, x + y, y } translate 5 * x }")
        for source in ("a.gltf", "b.pov"):
            self.tenon("build", source, "--collider", "none", "-o", "b.glb")
            nodes = Written(self.folder / "b.glb").json["nodes"]
            levels = [nodes[i] for node in nodes for i in node.get("extensions", {}).get("MSFT_lod", {}).get("ids", [])]
            self.assertEqual([node for node in levels if {"translation", "rotation", "scale"} & set(node)], [])

    def test_materials_that_differ_only_in_name_become_one(self):
        gltf = painted([[(9, 9, 9)]], names=("oak", "elm", "wet"))
        gltf["materials"][2]["pbrMetallicRoughness"] = {**gltf["materials"][2]["pbrMetallicRoughness"], "roughnessFactor": 0.1}
        self.write("a.gltf", gltf.text())
        for flags, calls in (([], 3), (["--materials", "merge"], 2), (["--target", "web"], 2), (["--target", "web", "--materials", "keep"], 3)):
            report = self.report("build", "a.gltf", *QUICK, "--parts", "merge", *flags, "--strict", "--only", "export,lost-data", "-o", "b.glb")
            self.assertEqual((report["measures"]["draw_calls"], report["measures"]["texture_memory"]), (calls, 5))
            self.assertEqual(len(Written(self.folder / "b.glb").json["meshes"][0]["primitives"]), calls)


main()
