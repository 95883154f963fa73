"""The Khronos validator, three.js, Blender, glTF-Transform and gltfpack judge what goes through."""

import json
import math
import zipfile

from support import PROJECT, fbx, main
from support.gltf import Written, laden, rigged
from support.models import ModelCase
from support.pictures import Glb

TIMES = [0, 0.375, 0.75]

# A bar that bends and swells, and a painted cube that turns, each under a parent that is out of true.
SCENE = """
import bpy, json
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.frame_start, scene.frame_end = 0, 24

def key(owner, path, *values):
    for frame, value in zip((0, 24), values):
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)

bpy.ops.object.armature_add(location=(1, 2, 0), rotation=(0, 0, 0.5))
rig = bpy.context.object
rig.pose.bones[0].rotation_mode = "XYZ"
key(rig.pose.bones[0], "rotation_euler", (0, 0, 0), (1, 0.5, 0))
bpy.ops.mesh.primitive_cylinder_add(vertices=5, radius=0.2, location=(0, 0, 1))
bar = bpy.context.object
bar.parent = rig
bar.vertex_groups.new(name="Bone").add(range(10), 1, "REPLACE")
bar.modifiers.new("", "ARMATURE").object = rig
bar.shape_key_add()
swell = bar.shape_key_add(name="swell")
swell.data[0].co.x += 1
key(swell, "value", 0, 1)

bpy.ops.object.empty_add(location=(-3, 0, 1), rotation=(0.3, 0, 0))
parent = bpy.context.object
bpy.ops.mesh.primitive_cube_add(location=(0, 1, 0))
cube = bpy.context.object
cube.parent, cube.scale = parent, (0.5, 1, 1.5)
key(cube, "rotation_euler", (0, 0, 0), (0, 2, 5))
for item in cube.data.color_attributes.new("paint", "FLOAT_COLOR", "CORNER").data:
    item.color = 0.2, 0.5, 0.8, 1
steel = bpy.data.materials.new("steel")
steel.use_nodes = True
for name, value in (("Base Color", (0.1, 0.2, 0.3, 1)), ("Metallic", 0.75), ("Roughness", 0.25)):
    steel.node_tree.nodes["Principled BSDF"].inputs[name].default_value = value
cube.data.materials.append(steel)

poses = []
for seconds in %r:
    scene.frame_set(round(24 * seconds))
    shown = [item.evaluated_get(bpy.context.evaluated_depsgraph_get()) for item in (bar, cube)]
    poses.append([(x, z, -y) for item in shown for x, y, z in (item.matrix_world @ v.co for v in item.data.vertices)])
json.dump(poses, open("truth.json", "w"))
scene.frame_set(0)
for name, options in {"usual": {}, "z-up": {"axis_up": "Z", "axis_forward": "Y"}, "x-forward": {"axis_up": "Z", "axis_forward": "X"},
                      "metres": {"apply_scale_options": "FBX_SCALE_ALL", "axis_up": "-X", "axis_forward": "Z"}}.items():
    bpy.ops.export_scene.fbx(filepath=name + ".fbx", bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False,
                             bake_anim_simplify_factor=0, **options)
""" % TIMES

BLOCK = """<?xml version="1.0"?><model %s xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>
<object id="1" type="model"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="3" y="0" z="0"/><vertex x="0" y="0" z="1"/></vertices>
<triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object></resources><build><item objectid="1"/></build></model>"""
RELATIONS = """<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r"
Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>"""


class Carried(ModelCase):
    def assert_same_poses(self, found, expected, within=1e-4):
        for ours, theirs in zip(found, expected, strict=True):
            for a, b in ((ours, theirs), (theirs, ours)):
                self.assertLess(max(min(math.dist(p, q) for q in b) for p in a), within)

    def poses(self, *files):
        return self.node("poses.js", json.dumps(TIMES), *files)

    def test_every_layout_is_valid_and_moves_alike(self):
        self.write("laden.gltf", laden(rings=6, sides=6).text())
        self.write("rigged.gltf", rigged(rings=6, sides=6).text())
        self.write("flag.fbx", fbx.rigged().text())
        layouts = [["--target", name] for name in ("generic", "unity", "godot", "unreal")] + [
            ["--parts", "merge"], ["--instancing"], ["--scale", 2, "--pivot", "center"], ["--up", "z"], ["--repair"]]
        for source in ("laden.gltf", "rigged.gltf", "flag.fbx"):
            for number, flags in enumerate(layouts):
                self.tenon("build", source, *flags, "--strict", "--only", "lost-data,export", "-o", f"{source}{number}.glb")
        verdicts = self.node("validate.js", *(name for name in self.files() if name.endswith(".glb")))
        self.assertEqual([verdict for verdict in verdicts if verdict["errors"]], [])
        source, *built = self.poses("rigged.gltf", *(f"rigged.gltf{number}.glb" for number in (0, 4, 5)))
        self.assertGreater(max(map(math.dist, source[0], source[2])), 1)
        for poses in built:
            self.assert_same_poses(poses, source)

    def test_compressed_files_give_the_same_motion(self):
        self.write("a.gltf", rigged(rings=6, sides=6).text())
        self.node("compress.js", "draco", "a.gltf", "draco.glb")
        gltfpack = PROJECT / "tests" / "judges" / "node_modules" / "gltfpack" / "cli.js"
        for name, flags in (("ext", ["-cc"]), ("khr", ["-cz"])):
            self.run_program("node", gltfpack, "-i", "a.gltf", "-o", f"{name}.glb", *flags)
        for name, extension in (("draco", "KHR_draco_mesh"), ("ext", "EXT_meshopt"), ("khr", "KHR_meshopt")):
            self.assertIn(extension + "_compression", Glb(self.folder / f"{name}.glb").json["extensionsRequired"])
            self.tenon("convert", f"{name}.glb", "-o", f"plain-{name}.glb")
        source, *unpacked = self.poses("a.gltf", "plain-draco.glb", "plain-ext.glb", "plain-khr.glb")
        for poses in unpacked:
            self.assert_same_poses(poses, source, 5e-3)

        damaged = Glb(self.folder / "draco.glb")
        view = damaged.json["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"]["bufferView"]
        damaged.json["bufferViews"][view]["byteLength"] //= 2
        damaged.save(self.folder / "cut.glb")
        self.assertRegex(self.report("convert", "cut.glb", "-o", "none.glb", exit=1)["error"], r"cut\.glb: meshes\[0\]: its Draco data .* is damaged")
        self.assertNotIn("none.glb", self.files())

    def test_meshopt_colours(self):
        self.write("a.gltf", laden().text().replace("COLOR_0", "_WHITE").replace("COLOR_1", "COLOR_0"))
        self.run_program("node", PROJECT / "tests/judges/node_modules/gltfpack/cli.js", "-i", "a.gltf", "-o", "b.glb", "-cz", "-vpf", "-kn")
        self.assertIn('"COLOR"', json.dumps(Glb(self.folder / "b.glb").json))
        self.tenon("convert", "b.glb", "-o", "c.glb")
        written = Written(self.folder / "c.glb")
        columns = next(p["attributes"] for mesh in written.json["meshes"] for p in mesh["primitives"] if "COLOR_0" in p["attributes"])
        for color, position in zip(written.rows(columns["COLOR_0"]), written.rows(columns["POSITION"])):
            self.assertLess(math.dist(color, (position[1] / 2, 0, 0, 1)), 0.02)

    def test_an_fbx_is_what_blender_showed(self):
        self.run_program("env", "PATH=/usr/bin:/bin", "blender", "-b", "--factory-startup", "--python-exit-code", 1, "--python-expr", SCENE)
        names = ("usual", "z-up", "x-forward", "metres")
        for name in names:
            self.tenon("convert", f"{name}.fbx", "-o", f"{name}.glb")
        for poses in self.poses("usual.fbx", *(f"{name}.glb" for name in names)):
            self.assert_same_poses(poses, json.loads((self.folder / "truth.json").read_text()))
        written = Written(self.folder / "usual.glb")
        steel = written.named("materials", "steel")["pbrMetallicRoughness"]
        found = (*steel["baseColorFactor"], steel["metallicFactor"], steel["roughnessFactor"], *written.vertices("Cube")[0]["COLOR_0"])
        self.assertLess(math.dist(found, (0.1, 0.2, 0.3, 1, 0.75, 0.25, 0.2, 0.5, 0.8, 1)), 1e-3)

    def test_a_3mf_has_the_unit_that_it_declares(self):
        for declared, width in (('unit="inch"', 0.0762), ("unit='meter'", 3), ("", 0.003)):
            with zipfile.ZipFile(self.folder / "a.3mf", "w", zipfile.ZIP_DEFLATED) as package:
                package.writestr("_rels/.rels", RELATIONS)
                package.writestr("3D/3dmodel.model", BLOCK % declared)
            size = self.report("check", "a.3mf", "--only", "has-faces")["measures"]["size"]
            self.assertLess(math.dist(size, (width, 0, width / 3)), 1e-6 * width)


main()
