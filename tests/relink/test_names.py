"""Matching by name alone."""

import csv
import json
import random
import shutil
import unicodedata

from support import Case, main


class Names(Case):
    def sets(self, names, *options):
        shutil.rmtree(self.folder / "t", ignore_errors=True)
        for name in names.split("|") if isinstance(names, str) else names:
            self.write("t/" + name, "")
        self.listing = self.report("materials", "--textures", "t", "--names-only", *options)
        return {material["maps"].pop("color"): material["maps"] for material in self.listing["materials"]}

    def test_composed_and_decomposed_spellings_match(self):
        for stem in ("gỗ", "나무", "ドア", "Ёлка", "Straße"):
            colour, normal = f"{stem}_albedo.png", unicodedata.normalize("NFD", f"{stem}_normal.png")
            self.assertEqual(self.sets([colour, normal]), {colour: {"normal": normal}})

    def test_a_voicing_mark_makes_another_word(self):
        self.assertEqual(self.sets("ドア_albedo.png|トア_albedo.png|トア_normal.png"),
                         {"ドア_albedo.png": {}, "トア_albedo.png": {"normal": "トア_normal.png"}})

    def test_what_one_colour_map_takes(self):
        """Each line has the colour map, the maps that it takes, and files that it leaves."""
        for line in """
            box_DIF.png|gloss=box_gloss.tga|normal=Box_n.PNG|box10_r.png|box10_d.png
            box [Albedo].png|gloss=box [Gloss].png|normal=box [Normal].png
            box1_d.png|box10_n.png|box1_2_n.png
            container_red_D.png|normal=container_N.png|gloss=container_G.png|container_blue_D.png
            car_red_D.png|normal=car_N.png|car_D.png|car_E.png
            knob_brass_d.png|normal=knob_brass_n.png|roughness=knob_common_r.png|knob_steel_d.png
            rock_d.png|normal=rock_512_n.png
            rock7_red_d.png|rock511_d.png|rock512_n.png
            rock7_red_d.png|normal=rock7_n.png|rock_h.png
            door_frame_d.png|door_d.png|door_n.png
            door_d.png|normal=door_steel_n.png
            door_d.png|door_steel_n.png|door_steel_d.png
            door_d.png|door_steel_n.png|door_wood_n.png
            door_d.png|door_frame_metal.png
            crate_D_0.png|normal=crate_N.png|crate_D.png
            crate_D.png|normal=crate_N (1).png
            gun_LOD1_diff.png|normal=gun_LOD1_nrm.png|gloss=gun_gloss_2k.png|gun_LOD0_nrm.png
            rust_metal.png|normal=rust_metal_normal.png|roughness=rust_metal_roughness.png
            a_diff_1k.jpg|normal=a_nor_gl_1k.exr|orm=a_arm_1k.jpg|height=a_disp_1k.png|a_nor_dx_1k.jpg
            Bark01_1K-JPG_Color.jpg|normal=Bark01_1K-JPG_NormalGL.jpg|Bark01_1K-JPG_NormalDX.jpg
            xy_2K_Albedo.jpg|normal=xy_2K_Normal_LOD0.jpg|occlusion=xy_2K_AO.jpg
            Hut_AlbedoTransparency.png|metallic=Hut_MetallicSmoothness.png
            Hut_BaseColor.png|mask=Hut_MaskMap.png|Hut_BentNormal.png
            T_Hut_D.png|orm=T_Hut_OcclusionRoughnessMetallic.png|emissive=T_Hut_E.png
            fern_D.png|opacity=fern_A.png|metallic=fern_M.png
            fern_A.png|mask=fern_M.png|metallic=fern_metallic.png
            rock_C.png|height=rock_D.png
            sign_E.png|sign_A.png|sign_B.png|sign_R.png
            ЯЩИК_d.png|normal=ящик_N.png
            Caf\u00c9_d.png|normal=cafe\u0301_n.png
            木箱_d.png|normal=木箱_n.png|木_r.png
            oak/albedo.png|normal=oak/normal.png|elm/albedo.png|elm/rough.png
            Albedo/brick.png|normal=Normals/brick.png
            paint/brick_d.png|normal=relief/brick_n.png
            a/brick_d.png|b/brick_d.png|b/brick_n.png
            diffuse_brick.png|normal=normal_brick.png
            brickdiffuse.png|normal=bricknormal.png""".split("\n")[1:]:
            entries = [entry.rpartition("=") for entry in line.strip().split("|")]
            with self.subTest(line):
                self.assertEqual(self.sets([name for _, _, name in entries])[entries[0][2]],
                                 {role: name for role, _, name in entries if role})

    def test_no_set_takes_anothers_maps(self):
        chance, expected = random.Random(1), {}
        endings = {"normal": "n N nrm Normal", "gloss": "g GLOS gloss", "occlusion": "AO occlusion"}
        for number in range(300):
            stem = f"{chance.choice(['metal_box', 'RoughWall', 'box'])}{number}"
            expected[f"{stem}_{chance.choice(['D', 'diff', 'Albedo'])}.png"] = {
                role: f"{stem}{chance.choice('_- ')}{chance.choice(words.split())}{chance.choice(['', '_2k'])}.tga"
                for role, words in endings.items() if chance.random() < 0.6}
        self.assertEqual(self.sets([*expected, *(name for maps in expected.values() for name in maps.values())]), expected)

    def test_doubts_and_unused_images_are_listed(self):
        self.assertEqual(self.sets("door_d.png|steel_d.png|door_steel_n.png|notes.txt")["door_d.png"], {})
        self.assertIn("door_steel_n.png", self.listing["materials"][0]["doubtful"][0])
        self.assertEqual(self.listing["unused"], ["door_steel_n.png"])

    def test_kinds(self):
        kinds = {"Chair_d.png": "opaque", "Hair_d.png": "transparent", "glass_d.png": "opaque",
                 "ChainFence.png": "transparent", "puddle_decal.png": "puddle", "tree_atlas.png": "transparent",
                 "posters_atlas.png": "opaque", "Woodbox_atlas_d.png": "opaque", "setka2.png": "transparent"}
        self.sets(kinds, "--preset", "tarkov")
        self.assertEqual({m["name"] + ".png": m["kind"] for m in self.listing["materials"]}, kinds)

    def test_rules_extend_a_preset(self):
        rules = {"format": 1, "endings": {"roughness": ["_Rauheit", "s"]}, "keywords": {"emissive": "neon"},
                 "materials": {"HUT": {"kind": "puddle", "maps": {"normal": "X_n.png", "height": None}}}}
        self.write("r.json", json.dumps(rules, indent=1).replace("\n", "\r\n").encode("utf-16"))
        sets = self.sets("hut.png|hut_rauheit.png|hut_h.png|x_n.png|neon.png|neon_S.png", "--rules", "r.json")
        self.assertEqual(sets, {"hut.png": {"normal": "x_n.png", "roughness": "hut_rauheit.png"},
                                "neon.png": {"roughness": "neon_S.png"}})
        self.assertEqual([m["kind"] for m in self.listing["materials"]], ["puddle", "emissive"])

    def test_a_bad_rule_is_named(self):
        self.write("t/a.png", "")
        for rules, message in [({"format": 2}, "newer"), ({"endings": {"nromal": "x"}}, "did you mean 'normal'"),
                               ({"keywords": {"puddle": ["a", 3]}}, "r.json: keywords.puddle[1]"),
                               ({"cleanup": {"scale": 0}}, "cleanup.scale"), ({"preset": "x"}, "unknown preset"),
                               ({"materials": {"a": {"maps": {"normal": "b.png"}}}}, "no image 'b.png'")]:
            self.write("r.json", json.dumps({"format": 1, **rules}))
            self.assertIn(message, self.tenon("materials", "--textures", "t", "--rules", "r.json", exit=1).stderr)

    def test_names_stay_text(self):
        name = '=1+"<b>\\\t'
        self.assertEqual(self.sets([name + ".png"], "-o", "r.csv", "-o", "r.html"), {name + ".png": {}})
        with open(self.folder / "r.csv", encoding="utf-8-sig", newline="") as file:
            self.assertTrue(next(csv.DictReader(file))["color"].startswith("'=1+\"<b>"))
        self.assertRegex((self.folder / "r.html").read_text(), r"&[#\w]+;b&[#\w]+;")


main()
