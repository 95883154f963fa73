"""FBX files whose right reading can be worked out on paper."""

import base64
import math
import struct

from support import Case, main
from support.fbx import SECOND, Fbx, array, layer, rigged
from support.gltf import Written
from support.pictures import png_bytes

UVS = layer("UV", "UV", [0, 0, 1, 0, 1, 1, 0, 1])


class Reading(Case):
    def read(self, fbx):
        self.write("a.fbx", fbx.text())
        self.notes = "\n".join(self.report("convert", "a.fbx", "-o", "b.glb", "-o", "b.obj").get("notes", []))
        return Written(self.folder / "b.glb")

    def assert_near(self, found, expected, within=1e-5):
        self.assertLess(math.dist(found, expected), within, f"{found} is not {expected}")

    def assert_spans(self, name, low, high):
        """Of an object of the file that was last read, with Y up."""
        (text,) = [part for part in (self.folder / "b.obj").read_text().split("\no ") if part.startswith(name + "\n")]
        axes = list(zip(*(map(float, line.split()[1:4]) for line in text.splitlines() if line.startswith("v "))))
        self.assert_near([*map(min, axes), *map(max, axes)], [*low, *high])


class Transforms(Reading):
    def test_each_term(self):
        for values, low, high in [
            ({"Lcl_Rotation": (90, 90, 0)}, (0, 0, -1), (1, 0, 0)),
            ({"Lcl_Rotation": (90, 90, 0), "RotationOrder": 3}, (0, 0, 0), (0, 1, 1)),
            ({"PreRotation": (0, 0, 90), "Lcl_Rotation": (90, 0, 0)}, (0, 0, 0), (0, 1, 1)),
            ({"PreRotation": (0, 0, 90), "RotationActive": 0}, (0, 0, 0), (1, 1, 0)),
            ({"PostRotation": (0, 0, 90)}, (0, -1, 0), (1, 0, 0)),
            ({"Lcl_Rotation": (0, 0, 180), "RotationPivot": (2, 0, 0), "RotationOffset": (0, 0, 1)}, (3, -1, 1), (4, 0, 1)),
            ({"Lcl_Scaling": (3, 1, 1), "ScalingPivot": (1, 0, 0), "ScalingOffset": (0, 1, 0)}, (-2, 1, 0), (1, 2, 0)),
        ]:
            with self.subTest(values):
                fbx = Fbx()
                fbx.square("a", **values)
                self.read(fbx)
                self.assert_spans("a", low, high)

    def test_a_geometric_transform_is_not_inherited(self):
        fbx = Fbx()
        parent, _ = fbx.square("parent", Lcl_Translation=(1, 0, 0), GeometricTranslation=(0, 0, 2), GeometricScaling=(2, 2, 2))
        fbx.square("child", parent, Lcl_Translation=(3, 0, 0))
        self.read(fbx)
        self.assert_spans("parent", (1, 0, 2), (3, 2, 2))
        self.assert_spans("child", (4, 0, 0), (5, 1, 0))

    def test_the_three_ways_to_inherit_scale(self):
        for kind, low, high in ((0, (2, 0, 0), (3, 3, 0)), (1, (0, 0, 0), (3, 1, 0)), (2, (2, 0, 0), (3, 1, 0))):
            fbx = Fbx()
            parent = fbx.add("Model", "parent", "Null", 0, Lcl_Scaling=(3, 1, 1))
            fbx.square("a", parent, Lcl_Translation=(1, 0, 0), Lcl_Rotation=(0, 0, 90), InheritType=kind)
            self.read(fbx)
            self.assert_spans("a", low, high)

    def test_axes_and_units(self):
        for settings, low, high in [
            ({"UnitScaleFactor": 2.54}, (0, 0, 0.0762), (0.0254, 0.0508, 0.0762)),
            ({"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1}, (0, 3, -2), (1, 3, 0)),
            ({"UpAxis": 2, "FrontAxis": 0, "FrontAxisSign": 1, "CoordAxis": 1}, (0, 3, 0), (2, 3, 1)),
            ({"FrontAxisSign": -1}, (0, 0, -3), (1, 2, -3)),
        ]:
            fbx = Fbx(**settings)
            fbx.square("a", Lcl_Scaling=(1, 2, 1), Lcl_Translation=(0, 0, 3))
            self.read(fbx)
            self.assert_spans("a", low, high)

    def test_what_is_hidden_is_kept_but_not_drawn(self):
        fbx = Fbx()
        fbx.square("shown")
        fbx.square("under", fbx.square("hidden", Visibility=0)[0])
        written = self.read(fbx)
        self.assertEqual([node["name"] for node in written.json["nodes"] if "mesh" in node], ["shown"])
        self.assertEqual(len(written.json["meshes"]), 3)
        self.assertIn("hidden objects are not drawn (2)", self.notes)

    def test_a_lod_group_gives_levels_whatever_their_names(self):
        fbx = Fbx()
        group = fbx.add("Model", "rock", "LodGroup", 0)
        for name, shown in (("near", 0), ("middle", 1), ("far", 0)):
            fbx.square(name, group, Visibility=shown)
        nodes = self.read(fbx).json["nodes"]
        self.assertEqual([len(node["extensions"]["MSFT_lod"]["ids"]) for node in nodes if "extensions" in node], [2])
        self.assert_spans("near", (0, 0, 0), (1, 1, 0))


class Materials(Reading):
    def material(self, values, maps=None, creator="FBX SDK", layers=UVS, **placing):
        fbx = Fbx(creator)
        material = fbx.add("Material", "m", owner=fbx.square("a", layers=layers)[0], **values)
        for to, grey in (maps or {}).items():
            content = base64.b64encode(png_bytes([[(grey,) * 3]])).decode()
            texture = fbx.add("Texture", "", owner=material, to=to, body=f'RelativeFilename: "{grey}.png"\n', **placing)
            fbx.add("Video", "", owner=texture, body=f'Content: ,\n"{content}"\n')
        self.written = self.read(fbx)
        found = self.written.named("materials", "m")
        return {**found, **found["pbrMetallicRoughness"]}

    def test_each_programs_values(self):
        phong = {"DiffuseColor": (0.5, 0.25, 0), "ShininessExponent": 64, "ReflectionFactor": 0.75, "TransparencyFactor": 0.5}
        stingray = {"Maya|base_color": (0, 1, 0), "Maya|metallic": 1, "Maya|roughness": 0.3, "Maya|emissive": (0, 0, 0)}
        physical = {f"3dsMax|Parameters|{name}": value for name, value in {
            "base_color": (1, 1, 0), "base_weight": 0.5, "metalness": 0.25, "roughness": 0.9, "roughness_inv": 1,
            "emit_color": (1, 1, 1), "emission": 0, "transparency": 1}.items()}
        for values, creator, expected in [(phong, "Blender", (0.5, 0.25, 0, 0.5, 0.75, 0.2)), (phong, "FBX SDK", (0.5, 0.25, 0, 0.5, 0, 0.2)),
                                          (stingray, "FBX SDK", (0, 1, 0, 1, 1, 0.3)), (physical, "FBX SDK", (0.5, 0.5, 0, 1, 0.25, 0.1))]:
            found = self.material(values, creator=creator)
            self.assert_near((*found["baseColorFactor"], found["metallicFactor"], found["roughnessFactor"]), expected)
            self.assertNotIn("emissiveFactor", found)
        self.assertEqual(found["extensions"], {"KHR_materials_transmission": {"transmissionFactor": 1}})

    def test_a_shininess_map_is_gloss_unless_blender_wrote_it(self):
        for creator, roughness in (("Blender", 51), ("FBX SDK", 204)):
            found = self.material({}, {"ShininessExponent": 51, "ReflectionFactor": 255}, creator)
            self.assertEqual(self.written.image(found["metallicRoughnessTexture"])[0][0][1:3], (roughness, 255))
            self.assertEqual((found["metallicFactor"], found["roughnessFactor"]), (1, 1))

    def test_a_texture_is_placed_and_finds_its_uv_set(self):
        second = layer("UV", "UV", [0] * 8, more='Name: "detail"\n')
        for creator, scaling, angle in (("FBX SDK", (2, 4, 1), 90), ("Blender", (0.5, 0.25, 1), -math.pi / 2)):
            use = self.material({}, {"DiffuseColor": 9}, creator, UVS + second, UVSet="detail", WrapModeU=1,
                                Scaling=scaling, Rotation=(0, 0, angle), Translation=(0.1, 0.2, 0))["baseColorTexture"]
            placed = use["extensions"]["KHR_texture_transform"]
            # FBX's (1, 1) goes to (-4, 2) + (0.1, 0.2), and glTF's v is 1 less each of FBX's.
            u, v, turn = placed["scale"][0], 0, placed["rotation"]
            self.assert_near((math.cos(turn) * u + math.sin(turn) * v + placed["offset"][0],
                              math.cos(turn) * v - math.sin(turn) * u + placed["offset"][1]), (-3.9, -1.2))
            self.assertEqual((use["texCoord"], self.written.json["samplers"][0]["wrapS"]), (1, 33071))

    def test_vertex_colours_are_srgb(self):
        self.material({}, layers=layer("Color", "Colors", [0.4845, 0, 1, 0.5], "AllSame") + layer("Color", "Colors", [1] * 16, "ByVertice"))
        vertex = self.written.vertices("a")[0]
        self.assert_near(vertex["COLOR_0"] + vertex["COLOR_1"], (0.2, 0, 1, 0.5, 1, 1, 1, 1), 1e-3)


class Motion(Reading):
    def keys(self, written, path):
        (animation,) = written.json["animations"]
        (sampler,) = [animation["samplers"][channel["sampler"]] for channel in animation["channels"] if channel["target"]["path"] == path]
        return {round(time, 4): value for (time,), value in zip(written.rows(sampler["input"]), written.rows(sampler["output"]))}

    def test_a_whole_turn_about_a_pivot(self):
        fbx = Fbx()
        model, _ = fbx.square("wheel", RotationPivot=(1, 0, 0))
        take = fbx.take("spin", LocalStart=SECOND, LocalStop=3 * SECOND)
        fbx.curve(take, model, "Lcl Rotation", "Z", {1: 0, 3: 360})
        fbx.curve(take, fbx.square("still")[0], "Lcl Translation", "X", {1: 0, 3: 0})
        written = self.read(fbx)
        self.assert_near(self.keys(written, "translation")[1], (2, 0, 0))
        self.assert_near(self.keys(written, "rotation")[1] + self.keys(written, "rotation")[2], (0, 0, 1, 0, 0, 0, 0, -1))

    def test_steps_and_cubics(self):
        (slope,) = struct.unpack("<i", struct.pack("<f", 4))
        for flags, halfway in ((0x2, 0), (0x102, 1), (0x4, 0.5), (0x8, 1)):
            fbx = Fbx()
            fbx.curve(fbx.take("slide"), fbx.square("a")[0], "Lcl Translation", "Y", {0: 0, 1: 1},
                      array("KeyAttrFlags", [flags]) + array("KeyAttrDataFloat", [slope, 0, 0, 0]) + array("KeyAttrRefCount", [2]))
            keys = self.keys(self.read(fbx), "translation")
            self.assert_near(keys[max(time for time in keys if time <= 0.501)], (0, halfway, 0), 1e-3)

    def test_a_skin_and_a_blend_shape(self):
        written = self.read(rigged())
        joints = [written.json["nodes"][joint]["name"] for joint in written.json["skins"][0]["joints"]]
        for vertex in written.vertices("flag"):
            self.assertEqual((joints[vertex["JOINTS_0"][0]], vertex["WEIGHTS_0"][0]), ("bone" if vertex["POSITION"][1] else "flag", 1))
            self.assertEqual(vertex[0], (0, 0, 2) if vertex["POSITION"] == (1, 0, 0) else (0, 0, 0))
        self.assertEqual(written.named("meshes", "flag")["extras"], {"targetNames": ["droop"]})
        self.assertEqual(self.keys(written, "weights")[1], (0.5,))


class BadFiles(Case):
    def test_errors_name_the_place_and_the_cause(self):
        good = rigged().text()
        for cause, text in {
            "a.fbx:1: this is not an FBX file": "not a model",
            "FBX version 6100": good.replace("7400", "6100"),
            "the file ends": good[:good.index("PolygonVertexIndex") + 28],
            "the index 8 is past its 4 vertices": good.replace("2,-4", "2,-9"),
            "the skin of 'flag' lacks": good.replace("a: 0.5,0.5", "a: 0.5"),
            "times that go backward": good.replace(f"a: 0,{SECOND}", f"a: {SECOND},0"),
            "is not finite": good.replace("a: 0,90", "a: 0,1.#INF"),
            "the blend shape 'droop' has unfit or too few Vertices": good.replace("a: 0,0,2\n", "a: 0,0\n"),
            "cut short or damaged at byte": "Kaydara FBX Binary  \0\x1a\0\x4c\x1d\0\0\x7f\0\0",
        }.items():
            self.write("a.fbx", text)
            self.assertIn(cause, self.report("convert", "a.fbx", "-o", "b.glb", exit=1)["error"])
            self.assertEqual(self.files(), ["a.fbx"])

    def test_text_as_people_save_it(self):
        good = rigged().text().replace("flag", "ドア &quot;1&quot;")
        outputs = set()
        for data in (good.encode(), good.encode("utf-8-sig"), good.replace("\n", "\r\n").encode("utf-16")):
            self.write("a.fbx", data)
            self.tenon("convert", "a.fbx", "-o", "b.glb")
            outputs.add((self.folder / "b.glb").read_bytes())
        self.assertEqual(len(outputs), 1)
        self.assertIn("mesh", Written(self.folder / "b.glb").named("nodes", 'ドア "1"'))


main()
