"""What Tenon does not change goes through it whole."""

import json
import math
import struct

from support import Case, main
from support.gltf import HEIGHT, Document, Written, data_uri, laden, lean, rigged, upper_weight
from support.sample_meshes import ball

QUICK = ["--collider", "none", "--lightmap", 128]
KTX2 = b"\xabKTX 20\xbb\r\n\x1a\n" + struct.pack("<13I5Q", 0, 1, 4, 4, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 104, 16, 16) + bytes(16)


def without_indices(value):
    if not isinstance(value, dict):
        return value
    return {key: without_indices(item) for key, item in value.items() if key != "index"}


class Carrying(Case):
    def through(self, gltf, *flags, command="build"):
        self.write("a.gltf", gltf.text())
        self.verdict = self.report(command, "a.gltf", "-o", "b.glb", *(QUICK if command == "build" else []), *flags)
        return Written(self.folder / "b.glb")

    def losses(self):
        return [finding["message"] for finding in self.verdict["by_name"]["lost-data"].get("findings", [])]


class Metadata(Carrying):
    def test_everything_is_kept(self):
        source = laden()
        for command in ("convert", "build"):
            with self.subTest(command):
                written = self.through(source, command=command)
                out, glass = written.json, written.named("materials", "glass")
                self.assertEqual(without_indices(glass["extensions"]), without_indices(source["materials"][0]["extensions"]))
                self.assertEqual(written.image(glass["extensions"]["KHR_materials_specular"]["specularColorTexture"])[0][0][:3], (9, 99, 199))
                self.assertEqual(glass["extras"], {"sound": "clink"})
                self.assertEqual({**out["asset"], "generator": 0}, {**source["asset"], "generator": 0})
                self.assertEqual((out["extensions"], out["cameras"]), (source["extensions"], source["cameras"]))
                for node in source["nodes"]:
                    for key in {"translation", "extras", "extensions", "camera"} & set(node):
                        self.assertEqual(written.named("nodes", node["name"])[key], node[key])
                (spare,) = written.named("scenes", "spare")["nodes"]
                self.assertEqual(out["meshes"][out["nodes"][spare]["mesh"]]["name"], "spare")
        self.assertEqual(self.losses(), [])
        for mesh in ("vase", "vase_LOD2"):
            primitive = written.named("meshes", mesh)["primitives"][0]
            (mapping,) = primitive["extensions"]["KHR_materials_variants"]["mappings"]
            self.assertEqual((out["materials"][mapping["material"]]["name"], primitive["extras"]), ("gold", {"slot": 3}))
            for vertex in written.vertices(mesh):
                share = vertex["POSITION"][1] / HEIGHT
                for found in vertex["TEXCOORD_1"][0], vertex["COLOR_1"][0], vertex["_WIND"][0] / HEIGHT:
                    self.assertAlmostEqual(found, share, delta=1e-6 if mesh == "vase" else 0.1)
                self.assertIn("TEXCOORD_2", vertex)

    def test_a_socket_is_not_repeated_in_the_levels(self):
        gltf = Document()
        gltf.node("post", mesh=gltf.post("post"), children=[gltf.node("socket", top=False, extras={"spawn": "fire"})])
        for flags in ([], ["--target", "godot"], ["--parts", "merge"]):
            nodes = self.through(gltf, *flags).json["nodes"]
            self.assertEqual([node["name"] for node in nodes if "spawn" in node.get("extras", {})], ["socket"])

    def test_what_cannot_be_kept_is_named_and_fails_when_strict(self):
        gltf = laden()
        gltf.use("ACME_rig")
        gltf["extensions"]["ACME_rig"] = {"rootNode": 1}
        self.through(gltf)
        self.assertEqual(self.losses(), ["b.glb lacks the extension ACME_rig"])
        self.tenon("build", "a.gltf", *QUICK, "--strict", "--only", "lost-data", exit=59)

    def test_new_uvs_lose_the_maps_that_a_bake_cannot_hold(self):
        written = self.through(laden(), "--triangles", 150, "--texture-size", 64, "--lods", "none")
        self.assertIn("b.glb lacks the map transmissionTexture", self.losses())
        self.assertIn("b.glb lacks a material variant", self.losses())
        self.assertEqual(written.named("materials", "glass")["extensions"]["KHR_materials_transmission"], {"transmissionFactor": 0.75})
        self.assertIn("_WIND", written.vertices("vase")[0])

    def test_other_formats_name_what_they_leave_out(self):
        self.write("a.gltf", laden().text())
        notes = "\n".join(self.report("convert", "a.gltf", "-o", "b.obj")["notes"])
        for loss in ("KHR_materials_sheen", "cameras", "_WIND", "extras", "outside the default scene"):
            self.assertIn(loss, notes)

    def test_ktx2_is_carried_untouched(self):
        gltf = Document()
        texture = gltf.add("textures", {"extensions": {"KHR_texture_basisu": {"source": gltf.add("images", {"uri": data_uri(KTX2)})}}})
        gltf.use("KHR_texture_basisu")
        gltf.node("post", mesh=gltf.post("post", material=gltf.add("materials", {"pbrMetallicRoughness": {"baseColorTexture": {"index": texture}}})))
        written = self.through(gltf)
        self.assertIn(KTX2, written.binary)
        self.assertEqual(written.json["extensionsRequired"], ["KHR_texture_basisu"])
        self.assertIn("cannot read the KTX2", self.report("build", "a.gltf", "--triangles", 100, exit=1)["error"])


class SpareUvs(Carrying):
    def sets(self, second, *flags):
        gltf = Document()
        gltf.node("post", mesh=gltf.post("post", {"TEXCOORD_1": second}))
        vertices = self.through(gltf, *flags).vertices("post")
        kept = all(math.dist(vertex["TEXCOORD_1"], second(*vertex["POSITION"])) < 1e-6 for vertex in vertices)
        return kept, "TEXCOORD_2" in vertices[0]

    def test_data_is_overwritten_only_when_asked(self):
        for data in (lambda x, y, z: (0.25, 0.75), lambda x, y, z: (y / 2, 0), lambda x, y, z: (9 * x, 9 * y), lambda x, y, z: (x + 0.5, y / 2)):
            self.assertEqual(self.sets(data), (True, True))
        self.assertEqual(self.sets(data, "--lightmap-set", 1), (False, False))
        self.assertEqual(self.losses(), [])

    def test_a_lightmap_is_not_given_a_second(self):
        gltf = Document()
        gltf.node("post", mesh=gltf.post("post"))
        written = self.through(gltf, "--lods", "none")
        del written.json["meshes"][0]["extras"]
        written.save(self.folder / "c.glb")
        self.tenon("build", "c.glb", *QUICK, "-o", "d.glb")
        self.assertNotIn("TEXCOORD_2", Written(self.folder / "d.glb").vertices("post")[0])


class Motion(Carrying):
    def drawn_under(self, out, index):
        node = out["nodes"][index]
        below = [*node.get("children", []), *node.get("extensions", {}).get("MSFT_lod", {}).get("ids", [])]
        return ("mesh" in node) + sum(self.drawn_under(out, child) for child in below)

    def test_levels_keep_weights_and_morphs(self):
        for flags in ([], ["--parts", "merge"], ["--triangles", 500, "--texture-size", 64], ["--scale", 3]):
            with self.subTest(flags):
                written = self.through(rigged(), *flags)
                self.assertEqual(self.losses(), [])
                for mesh in ("tail", "tail_LOD1", "tail_LOD2"):
                    motions = {}
                    for vertex in written.vertices(mesh):
                        motion = vertex["JOINTS_0"], vertex["WEIGHTS_0"], vertex[0]
                        self.assertEqual(motions.setdefault(vertex["POSITION"], motion), motion, "it would tear at a seam")
                        upper = sum(weight for joint, weight in zip(vertex["JOINTS_0"], vertex["WEIGHTS_0"]) if joint == 1)
                        self.assertAlmostEqual(sum(vertex["WEIGHTS_0"]), 1, places=6)
                        self.assertAlmostEqual(upper, upper_weight(vertex["POSITION"][1]), delta=0.2)
                        self.assertLess(math.dist(vertex[0], lean(*vertex["POSITION"])), 0.1)
                leaning = [written.json["nodes"][channel["target"]["node"]] for channel in written.named("animations", "lean")["channels"]]
                self.assertEqual([node["skin"] for node in leaning], [0, 0, 0])

    def test_what_moves_apart_is_never_merged(self):
        for flags, drawn in (([], 6), (["--target", "unity"], 6), (["--parts", "merge"], 3)):
            written = self.through(rigged(), *flags)
            (channel,) = written.named("animations", "open")["channels"]
            self.assertEqual(written.json["nodes"][channel["target"]["node"]]["name"], "lid")
            self.assertEqual(self.drawn_under(written.json, channel["target"]["node"]), drawn)

    def test_shells_that_touch_at_rest_follow_their_own_joints(self):
        gltf = rigged()
        halves = [gltf.post("half", {"JOINTS_0": lambda *_: (joint, 0, 0, 0), "WEIGHTS_0": lambda *_: (1, 0, 0, 0)}) for joint in (0, 1)]
        gltf["meshes"][0] = {"name": "tail", "primitives": [gltf["meshes"][half]["primitives"][0] for half in halves]}
        del gltf["animations"]
        written = self.through(gltf)
        joints = [vertex["JOINTS_0"][0] for vertex in written.vertices("tail_LOD2")]
        corners = [joints[index] for index, in written.rows(written.named("meshes", "tail_LOD2")["primitives"][0]["indices"])]
        self.assertEqual(set(zip(corners[0::3], corners[1::3], corners[2::3])), {(0, 0, 0), (1, 1, 1)})

    def test_the_audit_measures_the_rest_pose(self):
        gltf = rigged()
        gltf["scenes"][0]["nodes"].pop()
        gltf["nodes"][0]["translation"] = [0, 1.5, 0]
        self.write("a.gltf", gltf.text())
        self.assertAlmostEqual(self.report("check", "a.gltf")["measures"]["size"][2], 2.5, places=5)
        top = max(vertex["POSITION"][1] for vertex in self.through(gltf, command="convert").vertices("tail"))
        self.assertAlmostEqual(top, HEIGHT, places=5)

    def test_a_split_object_takes_its_joints_and_channels(self):
        self.write("a.gltf", rigged().text())
        self.tenon("build", "a.gltf", *QUICK, "--split", "--out-dir", "out", "--strict", "--only", "lost-data,export")
        for name, animations in (("tail", ["bend", "lean"]), ("base", ["open"])):
            out = Written(self.folder / "out" / f"{name}.glb").json
            self.assertEqual([animation["name"] for animation in out["animations"]], animations)

    def test_damage_is_an_error_and_nothing_is_written(self):
        def sampler(gltf):
            return gltf["animations"][0]["samplers"][0]

        for cause, spoil in {
            "animations[0]: its times go backward": lambda g: sampler(g).update(input=g.accessor([1, 0])),
            "needs 2 values, and has 1": lambda g: sampler(g).update(output=g.accessor([[0, 0, 0, 1]])),
            "is not finite": lambda g: sampler(g).update(input=g.accessor([0, math.inf])),
            "nodes[99]": lambda g: g["animations"][0]["channels"][0]["target"].update(node=99),
            "uses joint 1, but its skin has 1": lambda g: g["skins"][0]["joints"].pop(),
            "3 joints, but 2 inverse bind matrices": lambda g: g["skins"][0]["joints"].append(4),
        }.items():
            gltf = rigged(rings=2, sides=3)
            spoil(gltf)
            self.write("a.gltf", gltf.text().replace("Infinity", "0"))
            self.assertIn(cause, self.report("build", "a.gltf", "-o", "b.glb", exit=1)["error"])
            self.assertEqual(self.files(), ["a.gltf"])


class LodNames(Case):
    def test_the_common_namings(self):
        for pattern in ("Rock_LOD%d", "RockLOD%d", "rock.lod0%d", "LOD%d", "LOD_%d", "LOD%d_Rock", "Rock_LOD%d.001", "Rock-Lod%d"):
            self.write("a.obj", "".join(ball(pattern % level, rings=6 - 2 * level) for level in range(3)))
            self.tenon("convert", "a.obj", "--target", "generic", "-o", "b.gltf")
            levels = [node["extensions"]["MSFT_lod"]["ids"] for node in json.loads((self.folder / "b.gltf").read_text())["nodes"]
                      if "extensions" in node]
            self.assertEqual([*map(len, levels)], [2], pattern)


main()
