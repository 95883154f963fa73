"""Clues from a model's own names, findings, and many models in one run."""

import csv
import json
import shutil

from support import Case, glb_json, main
from support.gltf import laden
from support.images import tiff
from support.level import Result, flat, quad

SQUARE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]


class Models(Case):
    def model(self, path, *materials):
        """Each material is NAME or NAME=LINK."""
        entries = [material.partition("=") for material in materials]
        library = path.rpartition("/")[2] + ".mtl"
        self.write(path + ".mtl", "".join(f"newmtl {name}\n" + (f"map_Kd {link}\n" if link else "") for name, _, link in entries))
        self.write(path, f"mtllib {library}\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                   + ("".join(quad("q", name, SQUARE) for name, _, _ in entries) or quad("q", "(null)", SQUARE)))

    def test_what_the_first_material_takes(self):
        """Each line has a model, its materials, the colour map that it takes or -, and other files."""
        for line in """
            crate.obj||crate_diffuse.png|barrel_diffuse.png
            SM_Crate_low.obj|lambert1|T_Crate_BC.png|T_Barrel_BC.png
            crate.obj|a,b|-|crate_diffuse.png
            Gun.obj|Grip,Barrel|Gun_Grip_BaseColor.png|Grip_BaseColor.png|Axe_Grip_BaseColor.png
            Gun.obj|M_Grip,Barrel|Gun_low_Grip_BaseColor.png
            Gun1.obj|Grip,Barrel|-|Gun2_Grip_BaseColor.png
            Gun.obj|wire_1|Gun_DefaultMaterial_BaseColor.png|Axe_DefaultMaterial_BaseColor.png
            a.obj|m=old/water canal.png,n|t/WaterCanal.png
            a.obj|m=oak.psd,n|t/T_Oak_Albedo_2k.png
            a.obj|m=Plywood0066_4_S.jpg,n|Plywood.png
            a.obj|m=Wall_C.png,n|-|Wall_A.png
            a.obj|m=Wall2.png,n|-|Wall.png
            a.obj|Canal=gone.png,n|Canal.png
            b/a.obj|m=diffuse.png,n|b/maps/diffuse.png|a/maps/diffuse.png|c/maps/diffuse.png
            b/a.obj|Oak,n|b/maps/oak.png|a/maps/oak.png
            b/a.obj|Oak,n|-|a/maps/oak.png|a/other.obj
            b/a.obj|Oak,n|maps/oak.png|a/other.obj
            b/a.obj|m|b/x_albedo.png|c/y_albedo.png
            b/source/a.obj|m|b/textures/x_albedo.png|c/y_albedo.png
            b/a.obj|m|-|b/x_albedo.png|b/y_albedo.png
            b/a.obj|m|-|b/x_albedo.png|b/x.obj
            b/a.obj|m|b/palette.png|b/x.obj
            b/a.obj|m|-|b/Screenshot.png""".split("\n")[1:]:
            model, materials, wanted, *others = line.strip().split("|")
            shutil.rmtree(self.folder / "p", ignore_errors=True)
            self.model("p/" + model, *filter(None, materials.split(",")))
            for name in {wanted, *others} - {"-"}:
                self.write("p/" + name, "")
            with self.subTest(line):
                report = self.report("materials", "p/" + model, "--textures", "p", "--names-only")
                self.assertEqual(report["materials"][0]["maps"].get("color", "-"), wanted)

    def test_findings_fail_only_if_strict(self):
        self.write("t/oak.png", flat(1, 2, 3))
        self.model("a.obj", "oak", "bare", "lost=gone.png")
        command = ("materials", "a.obj", "--textures", "t", "-o", "a.glb", "-o", "a.json")
        self.assertEqual(self.report(*command, "--strict", exit=51)["written"], ["a.json"])
        self.assertEqual(json.loads((self.folder / "a.json").read_text())["exit"], 51)
        self.assertIn("a.glb", self.report(*command, "--strict", "--force", exit=51)["written"])
        self.assertEqual([material["finding"] for material in self.report(*command)["materials"]], [None, "untextured", "magenta"])
        self.assertIn("1 magenta, 1 untextured", self.tenon(*command).stdout)
        budgets = self.report("build", "a.obj", "--textures", "t", "--lods", "none", "--collider", "none", exit=None)["by_name"]
        self.assertEqual(budgets["missing-textures"]["status"], "warn")
        self.write("r.json", json.dumps({"format": 1, "materials": {name: {"maps": {"color": None}} for name in ("bare", "lost")}}))
        self.tenon(*command, "--strict", "--rules", "r.json")

    def test_other_layers_keep_their_maps(self):
        self.write("t/none.png", flat(1))
        self.write("a.gltf", laden().text())
        self.tenon("convert", "a.gltf", "-o", "plain.glb")
        self.tenon("materials", "a.gltf", "--textures", "t", "-o", "a.glb")
        before, after = ([glb.image(use) for layer in glb.material("glass")["extensions"].values()
                          for key, use in layer.items() if key.endswith("Texture")]
                         for glb in (Result(self.folder / name) for name in ("plain.glb", "a.glb")))
        self.assertTrue(before)
        self.assertEqual(after, before)

    def test_a_folder_gives_what_each_model_gives_alone(self):
        self.write("p/t/oak_d.tif", tiff([[(1, 2, 3), (4, 5, 6)]]))
        self.write("p/t/oak_gloss.png", flat(195))
        self.write("p/t/elm_d.png", flat(7, 8, 9))
        self.write("p/t/spare_n.png", flat(7, 8, 9))
        names = {"a": ["oak"], "b": ["m=oak_d.tif", "n=gone.png"], "c": ["elm", "oak"]}
        for name, materials in names.items():
            self.model(f"p/{name}.obj", *materials)
        self.write("p/broken.glb", "no")
        done = self.tenon("materials", "p", "--out-dir", "out", "-o", "r.csv", "-o", "r.html", "-o", "r.json", "--json", exit=1)
        reports = {report["source"]: report for report in map(json.loads, done.stdout.splitlines())}
        self.assertEqual((reports["p"]["unused"], reports["p/broken.glb"]["exit"]), (["t/spare_n.png"], 1))
        self.assertEqual([json.loads(line)["source"] for line in (self.folder / "r.json").read_text().splitlines()], [*reports])
        for name in names:
            alone = json.loads(self.tenon("materials", f"p/{name}.obj", "--textures", "p", "--out-dir", "alone", "--json").stdout.splitlines()[0])
            self.assertEqual(reports[f"p/{name}.obj"]["materials"], alone["materials"])
            self.assertEqual(glb_json(self.folder / f"out/{name}.glb"), glb_json(self.folder / f"alone/{name}.glb"))
        self.assertEqual(len(list(self.folder.glob("out/textures/*"))), 3)
        with open(self.folder / "r.csv", encoding="utf-8-sig", newline="") as file:
            self.assertEqual([row["source"] for row in csv.DictReader(file)], ["p/a.obj", *["p/b.obj"] * 2, "p/broken.glb", *["p/c.obj"] * 2])
        self.assertEqual((self.folder / "r.html").read_text().count("<!doctype"), 1)
        self.tenon("build", "p", "--textures", "p", "--out-dir", "built", "--lods", "none", "--collider", "none", "--force", exit=None)
        self.assertEqual(glb_json(self.folder / "built/a.glb")["images"], glb_json(self.folder / "out/a.glb")["images"])
        self.assertIn("--out-dir", self.tenon("materials", "p", "-o", "a.glb", exit=2).stderr)


main()
