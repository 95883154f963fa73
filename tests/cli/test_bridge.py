"""The rope bridge, against the figures that define it."""

import json

from support import Case, glb_json, main

QUICK = ["--texture-size", "512", "--maps", "normal", "--lightmap", "none"]
FALSIFIERS = {
    "skip-decimate": ("lod1-ratio", 9), "stray-vert": ("hygiene", 15), "lift-z": ("grounded", 16),
    "float-post": ("supports", 16), "short-rails": ("hand-rope-bite", 17),
    "float-planks": ("plank-seat", 18), "loose-lashings": ("lashing-hoop", 18),
    "float-suspenders": ("one-assembly", 18), "lean-post": ("plumb", 19),
    "vee-deck": ("deck-parabola", 19), "drift-planks": ("plank-pitch", 19),
    "slack-rails": ("rail-height", 19), "sharp-plank": ("right-angle-edges", 20),
    "low-bake": ("island-texels", 21), "hull-collider": ("collider-fit", 23),
    "double-up": ("triangles", 4), "one-material": ("materials", 5), "spill-uvs": ("uv-bounds", 6),
    "overlap-uvs": ("uv-overlap", 7), "oversize": ("size", 8), "lossy-export": ("export", 13),
    "lift-lod": ("lod-assembly", 22), "short-ropes": ("foot-rope-bite", 17),
    "short-sills": ("sill-bite", 17), "deep-deck": ("deck-sag", 19),
    "drop-uvs": ("mesh-built", 3), "rope-posts": ("timber-faces", 5), "timber-rails": ("rope-faces", 5),
    "stall-lods": ("lod2-ratio", 9), "double-collider": ("collider-triangles", 11),
    "flat-bake": ("normal-bake", 12), "far-camera": ("framing", 10), "block-still": ("still-written", 14),
    **dict.fromkeys(("spill-island", "overlap-islands", "no-margin"), (None, 0)),  # QUICK has no lightmap
}


class Bridge(Case):
    def bridge(self, *arguments, **options):
        return self.report("build", "rope-bridge", *arguments, **options)

    def test_the_default_bridge(self):
        report = self.bridge("-o", "bridge.glb")
        measures, budgets = report["measures"], report["by_name"]
        self.assertEqual([measures[key] for key in ("triangles", "faces", "shells", "components")],
                         [8768, 4704, 60, 1])
        self.assertEqual(measures["parts"], {"post": 4, "stake": 4, "sill": 2, "plank": 20, "foot-rope": 2,
                                             "hand-rope": 2, "suspender": 14, "lashing": 12})
        for name, value in {"timber-faces": 1356, "rope-faces": 3348, "collider-triangles": 360,
                            "plank-seat": 0.004, "deck-parabola": 0.00297, "deck-sag": 0.22037,
                            "rail-height": 0.86521}.items():
            self.assertAlmostEqual(budgets[name]["measured"][1], value, delta=2e-5, msg=name)
        self.assertEqual({b["group"] for b in report["budgets"] if b["status"] != "pass"}, {"still"})
        self.assertEqual(self.files(), ["bridge.glb"])

    def test_each_falsifier_trips_its_own_budget(self):
        proof = self.report("prove", "rope-bridge", *QUICK)
        found = {trial["falsifier"]: (trial["first_failure"], trial["exit"]) for trial in proof["trials"]}
        self.assertEqual(found, {None: (None, 0), **FALSIFIERS})

    def test_a_failure_names_the_part_and_the_place(self):
        report = self.bridge("--lean-post", *QUICK, exit=19)
        plumb = report["by_name"]["plumb"]
        self.assertAlmostEqual(plumb["measured"][1], 0.0194, delta=1e-4)
        (finding,) = plumb["findings"]
        self.assertEqual(finding["part"], "post_001")
        for found, true in zip(finding["position"], (-1.78, -0.46, 1.45)):
            self.assertAlmostEqual(found, true, delta=0.01)
        self.assertEqual(self.bridge("--float-suspenders", *QUICK, exit=18)["measures"]["components"], 15)

    def test_spans_from_2_to_12_pass_over_20_seeds(self):
        for seed in range(20):
            span = 2 + 10 * seed / 19
            report = self.bridge("--set", f"span={span}", "--set", f"seed={seed}", "--maps", "none",
                                 "--lightmap", "none")
            self.assertAlmostEqual(report["measures"]["size"][0], span + 1.019, delta=0.01)

    def test_random_parameters_pass(self):
        proof = self.report("prove", "rope-bridge", "--sweep", 16, "--maps", "none", "--lightmap", "none")
        self.assertGreater([trial["status"] for trial in proof["trials"][-16:]].count("pass"), 8)

    def test_planks_stay_evenly_spaced_on_the_tightest_bend(self):
        steep = ["span=2", "width=0.5", "sag=0.4", "planks=6", "end_height=-1"]
        report = self.bridge(*(word for setting in steep for word in ("--set", setting)), "--maps", "none")
        self.assertLess(report["by_name"]["plank-pitch"]["measured"][1], 0.002)

    def test_close_planks_keep_their_chamfers_off_one_plane(self):
        resonant = ["span=10.402", "width=1.508", "sag=0.4", "planks=93", "end_height=0.819", "seed=559"]
        self.bridge(*(word for setting in resonant for word in ("--set", setting)), "--maps", "none", "--lightmap", "none", "--lods", "none")

    def test_parameters_shape_the_mesh(self):
        report = self.bridge("--set", "width=1.4", "--set", "sag=0.1", "--set", "planks=12",
                             "--set", "end-height=-0.6", *QUICK)
        self.assertAlmostEqual(report["measures"]["size"][1], 1.673, delta=0.005)
        self.assertAlmostEqual(report["measures"]["size"][2], 2.08, delta=1e-4)
        self.assertAlmostEqual(report["by_name"]["deck-sag"]["measured"][0], 0.1, delta=0.002)
        self.assertEqual(report["measures"]["parts"]["plank"], 12)

    def test_the_bytes_depend_on_the_seed_and_not_on_threads(self):
        for name, arguments in {"1": ["--threads", 1], "2": ["--threads", 2], "8": ["--threads", 8],
                                "again": ["--threads", 8], "other": ["--set", "seed=5"]}.items():
            self.bridge("--texture-size", 512, "-o", f"{name}.glb", *arguments)
        made = {path.stem: path.read_bytes() for path in self.folder.iterdir()}
        self.assertTrue(made["1"] == made["2"] == made["8"] == made["again"] != made["other"])

    def test_kept_parts_have_unique_names_and_pass(self):
        self.bridge("--parts", "keep", *QUICK, "-o", "parts.glb")
        names = [node["name"] for node in glb_json(self.folder / "parts.glb")["nodes"]]
        self.assertEqual(len(names), len(set(names)))
        self.assertIn("plank_020", names)

    def test_budgets_follow_the_stages(self):
        report = self.bridge("--lods", "none", "--collider", "none", "--maps", "none", "--lightmap", "none")
        self.assertEqual({b["group"] for b in report["budgets"] if b["status"] == "pass"},
                         {"geometry", "uv", "export"})
        report = self.bridge("--lods", "0.8", "--collider", "hulls", *QUICK)
        self.assertAlmostEqual(report["by_name"]["lod1-ratio"]["measured"][0], 0.8, delta=0.01)
        self.assertEqual(report["by_name"]["lod2-ratio"]["status"], "skip")

    def test_a_texel_density_picks_a_power_of_two(self):
        def texture_sizes(density):
            self.bridge("--texel-density", density, "--maps", "normal", "--lightmap", "none", "-o", "a.glb")
            self.write("size.json", json.dumps({"format": 1, "rules": [{"limits": {"texture-size": 9999}}]}))
            return self.report("check", "a.glb", "--budgets", "size.json")["by_name"]["texture-size"]["measured"]

        self.assertEqual(texture_sizes(100), [512, 512])
        self.assertEqual(texture_sizes(200), [1024, 1024])

    def test_a_still_is_judged(self):
        small = [*QUICK, "--size", "160x90", "--samples", 1]
        self.assertEqual(self.bridge(*small, "-o", "a.png")["by_name"]["framing"]["status"], "pass")
        self.assertEqual(self.bridge(*small, "--zoom", 3, "-o", "a.png")["by_name"]["framing"]["status"], "skip")
        self.bridge(*small, "-o", "missing/a.png", "-o", "a.glb", exit=14)
        self.assertEqual(self.files(), ["a.png"])


if __name__ == "__main__":
    main()
