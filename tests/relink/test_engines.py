"""Unity's and Godot's own files say what each material is."""

import json

from support import Case, main
from support.engines import HDRP, HEAD, URP, instance, mat, meta, model_settings, reference, renderer, tres
from support.fbx import Fbx, layer
from support.level import Result, bumps, flat, leaves, png

MODEL = "Assets/Models/Prop.fbx"
# File IDs that Unity gives to the mesh "Cube", and to a renderer on a model's root, now and before.
CUBE, ROOT_RENDERER, OLDER_ROOT_RENDERER = -5495902117074765545, -7511558181221131132, -1504981713932161579


def split(left, right):
    return png(lambda x, y: right if x else left, 2)


IMAGES = {"1.png": flat(9, 8, 7), "2.png": png(bumps), "3.png": split((200, 90, 0, 200), (0, 255, 0, 0)),
          "4.png": png(lambda x, y: (1, 2, 3, leaves(x, y))), "5.png": flat(70, 60, 50)}


def fbx(**meshes):
    """Each mesh has one material, and those of one name share it."""
    scene, materials = Fbx(), {}
    for name, material in meshes.items():
        model, _ = scene.square(name, layers=layer("UV", "UV", [0, 0, 1, 0, 1, 1, 0, 1]))
        if material not in materials:
            materials[material] = scene.add("Material", material)
        scene.link(materials[material], model)
    return scene.text()


class Project(Case):
    def rebuild(self, *options, model=MODEL, textures="Assets", exit=0):
        self.last = self.report("materials", model, "--textures", textures, "-o", "a.glb", *options, exit=exit)
        self.glb = Result(self.folder / "a.glb")
        return {material["name"]: material["material_file"] for material in self.last["materials"]}

    def on_meshes(self):
        model = self.glb.json
        return {node["name"]: [model["materials"][part["material"]]["name"] for part in model["meshes"][node["mesh"]]["primitives"]]
                for node in model["nodes"] if "mesh" in node}

    def assert_near(self, values, wanted, delta=0.002):
        self.assertEqual(len(values), len(wanted))
        for value, other in zip(values, wanted):
            self.assertAlmostEqual(value, other, delta=delta)


class Unity(Project):
    def setUp(self):
        super().setUp()
        for name, data in IMAGES.items():
            self.asset("Assets/Art/" + name, data)
        for number, name in ((1, "A"), (5, "B")):
            self.asset(f"Assets/Looks/{name}.mat", mat(_MainTex=f"Assets/Art/{number}.png"))

    def asset(self, path, content, settings=""):
        self.write(path, content)
        self.write(path + ".meta", meta(path, settings))

    def define(self, text, *options, **more):
        """The material "m", which the model's settings remap to a file of this text."""
        self.asset("Assets/Looks/X.mat", text)
        self.asset(MODEL, fbx(Cube="m"), model_settings({"m": "Assets/Looks/X.mat"}))
        self.rebuild(*options, **more)
        return self.glb.material("m")

    def test_each_pipeline_gives_the_same_surface(self):
        color, normal, packed = (f"Assets/Art/{number}.png" for number in (1, 2, 3))
        tint, stale = (0.5, 1, 0, 1), "Assets/Art/5.png"
        common = {"tiling": (2, 3, 0.25, 0.5), "_BumpMap": normal, "_BumpScale": 0.5, "_MetallicGlossMap": packed, "_OcclusionMap": packed}
        standard = mat(_MainTex=color, _BaseMap=stale, _Color=tint, _GlossMapScale=0.5, _Glossiness=0.1, **common)
        for number, text in enumerate([
                standard, standard.replace("\n", "\r\n"), "\ufeff" + standard, standard.encode("utf-16"),
                mat(old=True, _MainTex=color, _Color=tint, _GlossMapScale=0.5, **common),
                mat(URP, _BaseMap=color, _MainTex=stale, _BaseColor=tint, _Smoothness=0.5, _GlossMapScale=1, **common),
                mat(HDRP, tiling=common["tiling"], _BaseColorMap=color, _BaseColor=tint, _NormalMap=normal, _NormalScale=0.5,
                    _MaskMap=packed, _MetallicRemapMax=1, _SmoothnessRemapMax=0.5, _EmissionColor=(1, 1, 1, 1))]):
            with self.subTest(number):
                material = self.define(text, "--strict")
                self.assertEqual((self.glb.texel("m", "baseColor"), self.last["notes"]), ((9, 8, 7, 255), []))
                self.assert_near(material["baseColorFactor"], [0.214, 1, 0, 1])
                self.assert_near([*self.glb.surface("m"), *self.glb.surface("m", 1)], [155, 200, 255, 0], 1)
                self.assertEqual((self.glb.texel("m", "occlusion")[0], material["normalTexture"]["scale"]), (90, 0.5))
                self.assertNotIn("emissiveFactor", material)
                for slot in ("baseColorTexture", "normalTexture", "metallicRoughnessTexture"):
                    self.assertEqual(material[slot]["extensions"]["KHR_texture_transform"], {"scale": [2, 3], "offset": [0.25, -2.5], "rotation": 0})

    def test_modes(self):
        for shader, switches, mode in [(None, {}, "OPAQUE"), (None, {"_Mode": 1}, "MASK"), (None, {"_Mode": 3}, "BLEND"),
                                       (URP, {"_Mode": 3}, "OPAQUE"), (URP, {"_AlphaClip": 1, "_Cull": 0}, "MASK"), (URP, {"_Surface": 1}, "BLEND"),
                                       (HDRP, {"_AlphaCutoffEnable": 1, "_DoubleSidedEnable": 1}, "MASK"), (HDRP, {"_SurfaceType": 1}, "BLEND")]:
            maps = dict.fromkeys(("_MainTex", "_BaseMap", "_BaseColorMap"), "Assets/Art/4.png")
            material = self.define(mat(*filter(None, [shader]), _Cutoff=0.25, _AlphaCutoff=0.25, **maps, **switches))
            self.assertEqual((material["alphaMode"], material.get("alphaCutoff"), material.get("doubleSided", False)),
                             (mode, 0.25 if mode == "MASK" else None, len(switches) == 2), switches)

    def test_a_plain_material_takes_no_map_and_glows_only_by_its_keyword(self):
        self.write("Assets/Art/prop_albedo.png", flat(1, 1, 1))
        values = {"_Metallic": 0.75, "_Glossiness": 0.25, "_EmissionColor": (1, 0.5, 0, 1)}
        material = self.define(mat(**values), "--strict")
        self.assertEqual((self.glb.surface("m"), self.last["materials"][0]["maps"], "emissiveFactor" in material), ((191, 191), {}, False))
        self.assert_near(self.define(mat(keywords="_EMISSION", **values))["emissiveFactor"], [1, 0.214, 0])

    def test_a_variant_inherits(self):
        material = self.define(mat(parent="Assets/Looks/A.mat", _Color=(1, 0, 0, 1)))
        self.assertEqual((self.glb.texel("m", "baseColor")[0], material["baseColorFactor"]), (9, [1, 0, 0, 1]))

    def test_an_unknown_shader_is_read_by_its_names(self):
        self.asset("Assets/Toon.shader", 'Shader "Toon" { Properties { _Albedo("", 2D) _Normals("", 2D) _Ramp("", 2D) } }')
        self.define(mat(reference("Assets/Toon.shader"), _MainTex="Assets/Art/5.png", _Ramp="Assets/Art/3.png",
                        _Albedo="Assets/Art/1.png", _Normals="Assets/Art/2.png"))
        self.assertEqual(self.last["materials"][0]["maps"], {"color": "Art/1.png", "normal": "Art/2.png"})

    def test_an_images_import_settings(self):
        self.asset("Assets/Art/2.png", png(bumps), "TextureImporter:\n  flipGreenChannel: 1\n  textureSettings:\n    filterMode: 0\n    wrapU: 1\n")
        self.define(mat(_BumpMap="Assets/Art/2.png"))
        self.assertEqual(self.glb.texel("m", "normal", 3, 1)[1], 255 - bumps(3, 1)[1])
        self.assertLessEqual({"magFilter": 9728, "wrapS": 33071}.items(), self.glb.json["samplers"][0].items())

    def test_a_lost_image_is_not_guessed_unless_no_image_has_a_guid(self):
        self.write("Assets/Art/prop_albedo.png", flat(1, 1, 1))
        self.write("Assets/Art/gone.psd.meta", meta("gone"))
        self.assertEqual(self.define(mat(_MainTex="gone"))["baseColorFactor"], [1, 0, 1, 1])
        self.assertIn("gone.psd", self.last["notes"][0])
        for path in self.folder.glob("Assets/Art/*.meta"):
            path.unlink()
        self.define(mat(_MainTex="gone"))
        self.assertEqual(self.last["materials"][0]["maps"], {"color": "Art/prop_albedo.png"})

    def test_a_binary_material_is_named_and_left_to_names(self):
        self.write("Assets/Art/prop_albedo.png", flat(1, 1, 1))
        self.define(b"\0\0\x07\x10\0\0\x13")
        self.assertRegex(self.last["notes"][0], "Looks/X.mat .*Force Text")
        self.assertEqual(self.last["materials"][0]["maps"], {"color": "Art/prop_albedo.png"})

    def test_rules_have_the_last_word(self):
        self.write("r.json", json.dumps({"format": 1, "materials": {"m": {"maps": {"color": "5.png"}}}}))
        self.define(mat(_MainTex="Assets/Art/1.png"), "--rules", "r.json")
        self.assertEqual(self.glb.texel("m", "baseColor")[0], 70)
        self.write("r.json", json.dumps({"format": 1, "material_files": False}))
        self.assertEqual(self.rebuild("--rules", "r.json"), {"m": None})

    def test_the_project_is_found_from_a_subfolder(self):
        self.write("Assets/Art.meta", meta("Assets/Art"))
        self.define(mat(_MainTex="Assets/Art/5.png"), textures="Assets/Art")
        self.assertEqual(self.last["materials"][0]["maps"], {"color": "5.png"})

    def test_a_remapped_name_may_be_quoted(self):
        self.asset(MODEL, fbx(Cube="Жук: 1", Lid="it's"), model_settings({'"\\u0416\\u0443\\u043A: 1"': "Assets/Looks/A.mat", "'it''s'": "Assets/Looks/B.mat"}))
        self.assertEqual(self.rebuild(), {"Жук: 1": "Looks/A.mat", "it's": "Looks/B.mat"})

    def test_older_settings_find_a_file_by_name(self):
        for path in ("Assets/Models/Materials/Prop-m.mat", "Assets/Models/Materials/m.mat", "Assets/Other/Materials/m.mat"):
            self.asset(path, mat())
        for naming, name in ((1, "m"), (2, "Prop-m")):
            self.asset(MODEL, fbx(Cube="m"), model_settings(materialLocation=0, materialName=naming))
            self.assertEqual(self.rebuild(), {"m": f"Models/Materials/{name}.mat"})

    def test_a_prefab_splits_a_shared_material(self):
        self.asset(MODEL, fbx(Cube="lambert1", Lid="lambert1", Leg="lambert1", Bare="lambert1"), model_settings(names={4300002: "Lid"}))
        self.asset("Assets/P.prefab", HEAD + renderer(1, "x", MODEL, CUBE, "Assets/Looks/A.mat")
                   + renderer(2, "y", MODEL, 4300002, "Assets/Looks/B.mat") + renderer(3, "Leg", MODEL, 99, "Assets/Looks/A.mat"))
        self.rebuild()
        self.assertEqual(self.on_meshes(), {"Cube": ["A"], "Lid": ["B"], "Leg": ["A"], "Bare": ["lambert1"]})
        self.assertEqual([self.glb.texel(name, "baseColor")[0] for name in "AB"], [9, 70])

    def test_surfaces_are_numbered_by_first_use(self):
        self.write("Assets/a.mtl", "newmtl p\nnewmtl q\n")
        self.asset("Assets/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl q\nf 1 2 3\nusemtl p\nf 3 2 1\n")
        self.asset("Assets/P.prefab", HEAD + renderer(1, "x", "Assets/a.obj", 1, "Assets/Looks/A.mat", "Assets/Looks/B.mat"))
        self.assertEqual(self.rebuild(model="Assets/a.obj"), {"q": "Looks/A.mat", "p": "Looks/B.mat"})

    def test_who_outvotes_whom(self):
        to_b = HEAD + instance(MODEL, {ROOT_RENDERER: "Assets/Looks/B.mat"})
        self.asset(MODEL, fbx(Cube="m"), model_settings({"m": "Assets/Looks/A.mat"}))
        self.asset("Assets/Ghost.prefab", to_b)
        self.assertEqual(self.rebuild(), {"m": "Looks/A.mat"})
        self.asset("Assets/Prop.prefab", to_b.replace(str(ROOT_RENDERER), str(OLDER_ROOT_RENDERER)))
        self.assertEqual(self.rebuild(), {"m": "Looks/B.mat"})
        self.asset("Assets/Prop.prefab", HEAD + instance(MODEL))
        self.asset(MODEL, fbx(Cube="Paint"), model_settings())
        self.assertEqual(self.rebuild(), {"Paint": None})

    def test_a_lod_follows_its_mesh(self):
        self.asset(MODEL, fbx(Rock_LOD0="m", Rock_LOD1="m"), model_settings())
        self.asset("Assets/S.unity", HEAD + renderer(1, "Rock_LOD0", MODEL, 1, "Assets/Looks/A.mat"))
        self.assertEqual(self.rebuild(), {"m": "Looks/A.mat"})
        self.asset("Assets/T.unity", HEAD + renderer(1, "Rock_LOD1", MODEL, 2, "Assets/Looks/B.mat"))
        self.assertEqual(self.rebuild(), {"A": "Looks/A.mat", "B": "Looks/B.mat"})


class Godot(Project):
    def setUp(self):
        super().setUp()
        self.write("game/project.godot", "")
        self.write("game/prop.fbx", fbx(Body="m", Lid="m"))
        for name, data in IMAGES.items():
            self.write("game/art/" + name, data)

    def define(self, text, textures="game"):
        self.write("game/looks/x.tres", text)
        self.write("game/prop.fbx.import", '[params]\n\n_subresources={\n"materials": {\n"m": {\n"use_external/enabled": true,\n'
                   '"use_external/path": "uid://none"\n}\n}\n}\n')
        self.assertEqual(self.rebuild(model="game/prop.fbx", textures=textures), {"m": "looks/x.tres"})
        return self.glb.material("m")

    def test_channels_factors_and_modes(self):
        shared = {"albedo_texture": "res://art/4.png", "albedo_color": "Color(0.5, 1, 0, 1)", "normal_texture": "res://art/2.png",
                  "metallic": 0.5, "metallic_texture": "res://art/3.png", "roughness_texture": "res://art/3.png",
                  "roughness_texture_channel": 1, "uv1_scale": "Vector3(2, 3, 1)"}
        for text in (tres(transparency=2, cull_mode=2, **shared),
                     tres("SpatialMaterial", params_use_alpha_scissor="true", params_cull_mode=2, **shared).replace("\n", "\r\n")):
            material = self.define(text, "game/art")
            self.assertEqual((self.glb.surface("m"), material["alphaMode"], material["doubleSided"]), ((90, 100), "MASK", True))
            self.assert_near(material["baseColorFactor"], [0.214, 1, 0, 1])
            self.assertEqual(material["baseColorTexture"]["extensions"]["KHR_texture_transform"]["scale"], [2, 3])
            self.assertNotIn("normalTexture", material)  # it is not enabled

    def test_orm_and_emission(self):
        material = self.define(tres("ORMMaterial3D", orm_texture="res://art/3.png", ao_enabled="true", emission_enabled="true",
                                    emission="Color(1, 0, 0, 1)", emission_energy_multiplier=0.5))
        self.assertEqual((self.glb.surface("m"), self.glb.texel("m", "occlusion")[0], material["emissiveFactor"]), ((90, 0), 200, [0.5, 0, 0]))

    def test_a_shaders_parameters_and_a_moved_image(self):
        self.define(tres("ShaderMaterial", **{"shader_parameter/texture_albedo": "res://old/1.png", "shader_parameter/noise": "res://art/3.png"}))
        self.assertEqual(self.last["materials"][0]["maps"], {"color": "art/1.png"})

    def test_a_file_of_the_materials_name(self):
        self.write("game/prop.fbx", fbx(Body="Oak"))
        self.write("game/oak_mat.tres", tres(albedo_texture="res://art/1.png"))
        self.assertEqual(self.rebuild(model="game/prop.fbx", textures="game"), {"Oak": "oak_mat.tres"})

    def test_a_scene_overrides_surfaces(self):
        self.write("game/oak.tres", tres(albedo_texture="res://art/1.png"))
        self.write("game/lidded.tscn", '[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://prop.fbx" id="1"]\n'
                   '[ext_resource type="Material" path="res://oak.tres" id="2"]\n[sub_resource type="StandardMaterial3D" id="a"]\n'
                   'albedo_color = Color(1, 0, 0, 1)\n[node name="Top" type="Node3D"]\n[node name="P" parent="." instance=ExtResource("1")]\n'
                   '[node name="Body" parent="P" index="0"]\nsurface_material_override/0 = ExtResource("2")\n'
                   '[node name="Lid" parent="P" index="1"]\nmaterial_override = SubResource("a")\n')
        self.rebuild(model="game/prop.fbx", textures="game")
        self.assertEqual((self.on_meshes(), self.glb.material("lidded")["baseColorFactor"]), ({"Body": ["oak"], "Lid": ["lidded"]}, [1, 0, 0, 1]))


main()
