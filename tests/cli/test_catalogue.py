"""The shipped generators: what all of them promise, and true sizes for each."""

import math

from support import PROJECT, Case, glb_json, main
from support.solids import objects_in

GEOMETRY = ["--maps", "none", "--lightmap", "none", "--lods", "none"]
FENCE = PROJECT / "examples" / "fence"

# Each recipe's own budgets, every one of which a falsifier must trip.
OWN = {
    "anvil": {"weight", "steady"}, "street-lantern": {"headroom"}, "signpost": {"board-fixing", "boards-apart"},
    "grain-sack": {"tied-tight"}, "clay-pot": {"steady", "handle-joint"}, "treasure-chest": {"lid-swing"},
    "table": {"steady", "knee-room"}, "chair": {"steady"}, "boulder": {"bedded"},
    "tree": {"upright", "leaves-attached"}, "stone-wall": {"founded", "tiles", "arch-clear"},
    "wooden-door": {"door-swing"}, "staircase": {"riser", "going"}, "fire-hydrant": {"wrench-room", "caps-on"},
    "oil-drum": {"capacity"}, "road-sign": {"headroom", "clamped"}, "sci-fi-crate": {"lid-swing", "stacks"},
    "pipe-run": {"supported"},
}


class Catalogue(Case):
    def build(self, recipe, *more, **parameters):
        settings = [word for name, value in parameters.items() for word in ("--set", f"{name}={value}")]
        return self.report("build", recipe, *settings, *GEOMETRY, *more)

    def size(self, recipe, **parameters):
        return self.build(recipe, **parameters)["measures"]["size"]

    def corners(self, recipe, **parameters):
        self.build(recipe, "--collider", "none", "--parts", "keep", "-o", "a.obj", **parameters)
        return {name: [corner for triangle in triangles for corner in triangle]
                for name, triangles in objects_in(self.folder / "a.obj").items()}

    def assert_near(self, found, truth, delta):
        for one, true in zip(found, truth, strict=True):
            self.assertAlmostEqual(one, true, delta=delta, msg=found)


class Promises(Catalogue):
    def test_each_proves(self):
        for recipe, budgets in OWN.items():
            with self.subTest(recipe):
                proof = self.report("prove", recipe, *GEOMETRY, "--sweep", 1)
                self.assertLessEqual(budgets, {trial["first_failure"] for trial in proof["trials"]})
                self.assertEqual(proof["untested"], [])

    def test_a_variant_skips_the_falsifier_of_a_budget_that_it_lacks(self):
        proof = self.report("prove", "table", *GEOMETRY, "--set", "legs=trestle")
        self.assertEqual([trial["falsifier"] for trial in proof["trials"] if trial["status"] == "skip"], ["deep-apron"])

    def test_seed_and_wear_each_change_the_shape(self):
        for recipe in OWN:
            with self.subTest(recipe):
                new = self.corners(recipe, wear=0)
                self.assertTrue(new != self.corners(recipe, wear=1) != self.corners(recipe, wear=1, seed=7))

    def test_box_mapping_fails_no_budget(self):
        for recipe in ("rope-bridge", "wooden-barrel", "shipping-crate", "stone-well"):
            report = self.build(recipe, "--mapping", "box")
            self.assertEqual(report["by_name"]["uv-overlap"]["status"], "skip")


class Sizes(Catalogue):
    def test_an_anvil_grows_with_the_cube_root_of_its_weight(self):
        light, heavy = (self.size("anvil", weight=weight, stump="false", hammer="false") for weight in (25, 200))
        self.assert_near(heavy, [2 * side for side in light], 1e-4)

    def test_a_drum_of_208_litres_has_the_standard_size(self):
        self.assert_near(self.size("oil-drum", wear=0), (0.595, 0.595, 0.88), 0.015)

    def test_furniture_is_the_size_that_is_asked(self):
        self.assert_near(self.size("table", length=2, width=1, height=0.9, wear=0), (2, 1, 0.9), 0.007)
        self.assertAlmostEqual(self.size("chair", seat_height=0.5, back_height=0.6)[2], 1.1, delta=0.02)
        self.assertAlmostEqual(self.size("chair", style="stool", seat_height=0.7)[2], 0.7, delta=0.005)

    def test_a_stair_has_the_fewest_steps_that_can_be_climbed(self):
        for form in ("straight", "spiral"):
            report = self.build("staircase", form=form, rise=2.7)
            self.assertEqual(report["measures"]["parts"]["tread"], math.ceil(2.7 / 0.19))
            self.assert_near(report["by_name"]["riser"]["measured"], (0.18, 0.18), 0.002)

    def test_what_moves_hangs_from_a_node_at_its_hinge(self):
        for recipe, name, at in (("wooden-door", "door", (-0.5, 0, 0.017)), ("treasure-chest", "lid", (0, 0.401, -0.268))):
            self.build(recipe, "-o", "a.glb")
            (hinge,) = (node for node in glb_json(self.folder / "a.glb")["nodes"] if node["name"] == name)
            self.assert_near(hinge["translation"], at, 1e-4)

    def test_toothed_walls_of_two_seeds_bond(self):
        def ends(seed, pick):
            reach = {}
            for name, corners in self.corners("stone-wall", ends="toothed", arches=0, length=3, seed=seed).items():
                if not name.startswith("coping"):
                    course = round(sum(y for _, y, _ in corners) / len(corners) / 0.19 - 0.55)
                    reach[course] = pick(*(x for x, _, _ in corners), *([reach[course]] if course in reach else []))
            return [reach[course] for course in range(6)]
        rights, lefts = ends(1, max), ends(2, min)
        self.assertGreater(rights[1] - rights[0], 0.15)
        self.assert_near([right - left for right, left in zip(rights, lefts)], [3.02] * 6, 0.03)

    def test_walls_and_pipes_follow_a_path_over_a_hill(self):
        site = ["--input", f"path={self.write('line.csv', 'x,y' + chr(10) + chr(10).join(['2,2', '9,2', '9,8']))}",
                "--input", f"ground={FENCE / 'hill.png'}", "--set", "ground_size=30", "--set", "ground_height=2"]
        wall = self.build("stone-wall", *site, arches=2)
        self.assertEqual([wall["by_name"][name]["status"] for name in ("founded", "arch-clear")], ["pass"] * 2)
        self.assertIn("pier", wall["measures"]["parts"])
        self.assert_near(wall["measures"]["size"][:2], (7.37, 6.37), 0.06)
        self.assertEqual(self.build("pipe-run", *site)["by_name"]["supported"]["status"], "pass")

    def test_too_many_places_are_refused(self):
        self.assertIn("1 to 5 names", self.report("build", "signpost", "--set", "places=a,b,c,d,e,f", exit=2)["error"])


if __name__ == "__main__":
    main()
