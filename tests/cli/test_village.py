"""The barrel, the crate and the well: their proofs, and sizes that follow their parameters."""

import math

from support import Case, main
from support.pictures import read_png

GEOMETRY = ["--maps", "none", "--lightmap", "none", "--lods", "none"]


class Village(Case):
    def prove(self, recipe, falsifiers):
        proof = self.report("prove", recipe, "--maps", "none", "--lods", "0.5", "--sweep", 2)
        exits = {trial["falsifier"]: trial["exit"] for trial in proof["trials"]}
        self.assertEqual({name: exits[name] for name in falsifiers}, falsifiers)
        self.assertEqual(proof["untested"], [])

    def size(self, recipe, **parameters):
        settings = [word for name, value in parameters.items() for word in ("--set", f"{name}={value}")]
        return self.report("build", recipe, *settings, *GEOMETRY)["measures"]["size"]

    def test_close_ups_of_a_closed_prop_are_taken_from_outside(self):
        for recipe in ("wooden-barrel", "shipping-crate"):
            self.tenon("build", recipe, *GEOMETRY, "--view", "sheet", "--size", "192x108", "-o", "a.png")
            rows = read_png(self.folder / "a.png")
            for panel in (rows[5:49], rows[59:103]):
                self.assertGreater(max(pixel[0] for row in panel for pixel in row[133:187]), 80, recipe)

    def test_the_barrel_proves(self):
        self.prove("wooden-barrel", {"small-heads": 17, "loose-hoops": 17, "large-heads": 17, "squash-staves": 19})

    def test_the_crate_proves(self):
        self.prove("shipping-crate", {"short-boards": 17, "loose-irons": 17, "shift-handles": 19})

    def test_the_well_proves(self):
        self.prove("stone-well", {"float-coping": 17, "slide-roof": 19, "swing-bucket": 19, "drop-bucket": 18})

    def test_no_two_stones_lie_on_one_plane(self):
        chance = ["--set", "diameter=1.66", "--set", "wall_height=0.8173", "--set", "seed=742644307"]
        self.assertEqual(self.report("build", "stone-well", *chance, *GEOMETRY)["measures"]["coplanar_pairs"], 0)

    def test_the_barrel_is_as_tall_and_wide_as_asked(self):
        width, _, height = self.size("wooden-barrel", height=1.1, diameter=0.8, staves=24)
        self.assertAlmostEqual(width, 0.8, delta=0.002)
        self.assertAlmostEqual(height, 1.1, delta=1e-4)

    def test_the_crate_grows_by_what_is_added(self):
        small = self.size("shipping-crate", length=0.7, width=0.5, height=0.5)
        large = self.size("shipping-crate", length=1.5, width=0.9, height=0.7)
        for before, after, added in zip(small, large, (0.8, 0.4, 0.2)):
            self.assertAlmostEqual(after - before, added, delta=1e-4)

    def test_the_ridge_of_the_well_rises_with_its_wall_posts_and_span(self):
        low = self.size("stone-well", diameter=1.2, wall_height=0.6, post_height=1.1)[2]
        high = self.size("stone-well", diameter=1.8, wall_height=0.9, post_height=1.5)[2]
        wider_gable = 0.3 / math.sqrt(2) * math.tan(math.radians(36))
        self.assertAlmostEqual(high - low, 0.3 + 0.4 + wider_gable, delta=1e-4)


if __name__ == "__main__":
    main()
