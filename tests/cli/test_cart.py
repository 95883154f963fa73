"""The market cart, against the figures that define it."""

from support import Case, glb_json, main

QUICK = ["--texture-size", 64, "--lods", "none"]
FALSIFIERS = {
    "drop-lightmap": 3, "swap-uv-roles": 4, "clobber-uv0": 5, "spill-island": 6, "overlap-islands": 7,
    "no-margin": 8, "open-part": 9, "one-material": 11, "short-posts": 12, "lossy-export": 13,
    "stray-vert": 15, "lift-z": 16, "loose-caps": 18, "far-camera": 10,
    "lift-lod": 0,  # which has no LODs to lift here
}


class Cart(Case):
    def test_it_has_24_sibling_parts_each_with_two_uv_sets(self):
        report = self.report("build", "market-cart", "--texture-size", 64, "-o", "cart.glb")
        self.assertAlmostEqual(report["measures"]["size"][1], 1.65, delta=0.01)
        self.assertTrue(2.5 <= report["measures"]["size"][2] <= 2.8)
        islands = report["measures"]["lightmap_islands"]
        self.assertEqual(len(islands), 24)
        self.assertLess(sum(islands.values()), 3400 / 4)

        gltf = glb_json(self.folder / "cart.glb")
        (root,) = gltf["scenes"][0]["nodes"]
        lod0 = gltf["nodes"][gltf["nodes"][root]["children"][0]]
        parts = [gltf["nodes"][i] for i in lod0["children"]]
        self.assertEqual({part["name"] for part in parts}, set(islands))
        for part in parts:
            self.assertFalse({"matrix", "translation", "rotation", "scale"} & set(part))
            for primitive in gltf["meshes"][part["mesh"]]["primitives"]:
                self.assertLessEqual({"TEXCOORD_0", "TEXCOORD_1"}, set(primitive["attributes"]))
        self.assertEqual({m["name"] for m in gltf["materials"]}, {"wood", "dark wood", "groove", "iron", "canvas"})

    def test_each_falsifier_trips_its_own_budget(self):
        proof = self.report("prove", "market-cart", *QUICK)
        self.assertEqual({trial["falsifier"]: trial["exit"] for trial in proof["trials"]}, {None: 0, **FALSIFIERS})

    def test_its_size_follows_its_parameters(self):
        usual, larger = (self.report("build", "market-cart", "--maps", "none", "--lods", "none", *more)["measures"]["size"]
                         for more in ([], ["--set", "length=2.8", "--set", "width=1.4", "--set", "wheel_diameter=1.1"]))
        for before, after, added in zip(usual, larger, (0.6, 0.2, 0.08 + 0.375 * 0.2)):
            self.assertAlmostEqual(after - before, added, delta=0.003)

    def test_its_wheels_turn_on_request(self):
        self.tenon("build", "market-cart", *QUICK, "--set", "turning_wheels=true", "-o", "cart.glb")
        nodes = glb_json(self.folder / "cart.glb")["nodes"]
        (wheel,) = (node for node in nodes if node["name"] == "Cart.Wheel.L")
        self.assertEqual([round(metres, 3) for metres in wheel["translation"]], [-0.2, 0.47, -0.71])
        self.assertIn("Cart.Wheel.L.Tyre", [nodes[child]["name"] for child in wheel["children"]])

    def test_it_passes_merged_and_as_an_atlas(self):
        self.tenon("build", "market-cart", "--parts", "merge", *QUICK)
        bare = self.report("build", "market-cart", "--set", "mapping=atlas", "--maps", "none", "--lods", "none")
        self.assertEqual(bare["by_name"]["uv-roles"]["status"], "skip")  # there is no texture to judge


if __name__ == "__main__":
    main()
