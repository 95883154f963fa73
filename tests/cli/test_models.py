"""`tenon build` on models that were read from files."""

import json

from support import Case, glb_json, main
from support.sample_meshes import QUADS, ball, box, crate

BARE = ["--lods", "none", "--lightmap", "none", "--collider", "none"]


class Models(Case):
    def build(self, text, *arguments, exit=0):
        self.write("a.obj", text)
        return self.report("build", "a.obj", *arguments, exit=exit)

    def test_the_defaults_add_lods_a_lightmap_and_one_fitting_shape(self):
        report = self.build(ball("ball"), "--repair", "-o", "a.glb")
        self.assertEqual([b["name"] for b in report["budgets"] if b["status"] in ("warn", "fail")], [])
        gltf = glb_json(self.folder / "a.glb")
        self.assertEqual(len(gltf["meshes"]), 3)
        self.assertTrue(all("TEXCOORD_1" in mesh["primitives"][0]["attributes"] for mesh in gltf["meshes"]))
        self.assertEqual([shape["type"] for shape in gltf["extensions"]["OMI_physics_shape"]["shapes"]], ["sphere"])

    def test_size_and_pivot(self):
        text = box("a", (10, 5, 10), (12, 9, 11)) + box("b", (10.5, 8, 10.2), (11, 13, 10.8))
        for flags, size, lowest in [(["--scale", 0.5], [1, 0.5, 4], 2.5), (["--height", 2, "--pivot", "ground"], [0.5, 0.25, 2], 0),
                                    (["--pivot", "center"], [2, 1, 8], -4)]:
            self.build(text, *BARE, *flags, "-o", "a.glb")
            measures = self.report("check", "a.glb")["measures"]
            self.assertEqual((measures["size"], measures["lowest"]), (size, lowest))
        self.assertIn("give one", self.build(text, "--scale", 2, "--height", 2, exit=2)["error"])

    def test_the_sources_faults_only_warn_and_repair_mends_them(self):
        broken = crate(quads=[QUADS[0], *(quad[::-1] for quad in QUADS[1:])]) + "f 1 2 2\nv 9 9 9\n"
        self.assertEqual(self.build(crate(quads=[quad[::-1] for quad in QUADS]), *BARE)["by_name"]["inside-out"]["status"], "warn")
        report = self.build(broken, *BARE, "--repair", "--strict")
        self.assertIn("faces dropped 1, faces turned over 5", report["notes"][0])
        self.assertEqual(report["measures"]["size"], [2, 2, 2])

    def test_what_cannot_be_built_is_refused(self):
        self.assertIn("no faces", self.build("v 0 0 0\nv 1 0 0\nl 1 2\n", exit=1)["error"])
        self.assertIn("is for a model", self.report("build", "rope-bridge", "--height", 2, exit=2)["error"])

    def test_reducing_bakes_the_original_on_to_the_result(self):
        report = self.build(ball("ball", rings=48, bump=0.02), *BARE, "--triangles", 400, "--texture-size", 128, "-o", "a.glb")
        self.assertTrue(380 <= report["measures"]["triangles"] <= 400)
        self.assertEqual(report["by_name"]["bake-misses"]["status"], "pass")
        gltf = glb_json(self.folder / "a.glb")
        self.assertIn("normalTexture", gltf["materials"][0])
        self.assertIn("baseColorTexture", gltf["materials"][0]["pbrMetallicRoughness"])
        self.assertNotIn("COLOR_0", gltf["meshes"][0]["primitives"][0]["attributes"])

    def test_bake_misses_are_measured_from_the_maps(self):
        flags = [*BARE, "--triangles", 60, "--texture-size", 128, "--only", "bake-misses"]
        bumpy = ball("ball", rings=48, bump=0.05)
        self.assertEqual(self.build(bumpy, *flags)["by_name"]["bake-misses"]["status"], "pass")
        self.assertEqual(self.build(bumpy, *flags, "--falsify", "flat-bake")["by_name"]["bake-misses"]["status"], "warn")

    def test_one_file_may_hold_both_the_low_and_the_high_mesh(self):
        text = ball("ball_low", rings=8) + ball("ball_high", rings=48, bump=0.02)
        report = self.build(text, *BARE, "--high", "a.obj", "--height", 0.5, "--texture-size", 128, "-o", "a.glb")
        self.assertEqual(report["measures"]["parts"], {"ball_low": 1})
        self.assertEqual(report["by_name"]["bake-misses"]["status"], "pass")
        self.assertIn("normalTexture", glb_json(self.folder / "a.glb")["materials"][0])

    def test_each_fidelity_budget_has_a_falsifier_and_fails_once_it_has_a_limit(self):
        arch = ball("ball") + box("bar", (0, 0.9, -0.1), (4, 1.1, 0.1))
        flags = ["--repair", "--lightmap", "none", "--triangles", 1200, "--texture-size", 128]
        for falsifier, budget, exit in [("shrink-lod", "lod-distance", 60), ("blacken-lod", "lod-appearance", 61),
                                        ("hull-collider", "collider-excess", 62), ("shift-collider", "collider-shortfall", 63),
                                        ("misplace-source", "bake-misses", 64)]:
            with self.subTest(falsifier):
                self.assertEqual(self.build(arch, *flags, "--only", budget)["by_name"][budget]["status"], "pass")
                self.assertEqual(self.build(arch, *flags, "--only", budget, "--falsify", falsifier)["by_name"][budget]["status"], "warn")
                self.write("b.json", json.dumps({"format": 1, "rules": [{"limits": {budget: "fail"}}]}))
                self.build(arch, *flags, "--only", budget, "--falsify", falsifier, "--budgets", "b.json", exit=exit)

    def test_a_collider_inside_a_body_of_open_pieces_is_no_excess(self):
        halves = ball("ball", rings=12).splitlines()
        points, faces = halves[1:1 + 13 * 24], halves[1 + 13 * 24:]
        upper, lower = ([f"o {name}", *points, *part] for name, part in
                        (("upper", faces[:len(faces) // 2]), ("lower", faces[len(faces) // 2:])))
        text = "\n".join(upper + lower) + "\n" + box("UCX_upper_00", (-0.3, 0.7, -0.3), (0.3, 1.3, 0.3))
        self.write("whole.obj", text)
        self.write("cap.obj", "\n".join(upper) + "\n" + text[text.index("o UCX"):])
        for name, status in (("whole.obj", "pass"), ("cap.obj", "warn")):
            report = self.report("build", name, "--lods", "none", "--lightmap", "none", "--only", "collider-excess")
            self.assertEqual(report["by_name"]["collider-excess"]["status"], status)

    def test_a_pack_goes_through_whole_or_split(self):
        self.write("pack/crate.obj", crate())
        self.write("pack/bad.stl", "not a model")
        self.write("pack/set/two.obj", box("../up", (4, 1, 0), (5, 2, 1)) + box("Lid", (0, 0, 0), (1, 3, 1)))
        for _ in range(2):  # the second run does not take the first's outputs for sources
            self.tenon("build", "pack", "--out-dir", "pack/out", *BARE, exit=1)
        self.tenon("build", "pack/set/two.obj", "--split", "--pivot", "ground", "--out-dir", "split", *BARE)
        self.tenon("build", "pack/set/two.obj", "--split", "-o", "each.glb", *BARE)
        self.assertEqual([name for name in self.files() if name.endswith(".glb")],
                         ["each_Lid.glb", "each__._up.glb", "pack/out/crate.glb", "pack/out/set_two.glb", "split/Lid.glb", "split/_._up.glb"])
        report = self.report("check", "split/_._up.glb", "--strict")
        self.assertEqual((report["measures"]["size"], report["measures"]["lowest"]), ([1, 1, 1], 0))
        self.assertIn("--out-dir", self.tenon("build", "pack", exit=2).stderr)


if __name__ == "__main__":
    main()
