"""Outside tools judge lightmaps, LODs and colliders. The limits are the better peer's figures."""

import json

from support import Case, main, shared

# Coverage of a 1024 px lightmap, and RMS distance at 0.22 as a share of the diagonal.
PEERS = {"truck": (0.68, 0.00987), "chest": (0.60, 0.00615), "waterbottle": (0.65, 0.00076)}


class Geometry(Case):
    def build(self, source, *options):
        self.tenon("build", source, "--parts", "merge", "--collider", "none", "--target", "unity",
                   "-o", "out.glb", *options)

    def distance_of_lod2(self):
        return self.meshmetrics("distance", "out.glb", "out.glb", "--nodes-a", "*_LOD0",
                                "--nodes-b", "*_LOD2", "--samples", 10000)

    def sound_layout(self, uv_set, level):
        layout = self.meshmetrics("uv", "out.glb", "--set", uv_set, "--nodes", f"*_LOD{level}")
        for fault in ("overlap_texels", "flipped_triangles", "mirrored_islands",
                      "outside_triangles", "unmapped_triangles"):
            self.assertEqual(layout[fault], 0, fault)
        self.assertGreaterEqual(layout["min_gap_texels"], 4)
        self.assertLessEqual(layout["stretch_l2"], 1.05)
        self.assertLessEqual(layout["density_spread"], 1.3)
        return layout

    def test_real_art_matches_the_peers(self):
        for name, (coverage, rms) in PEERS.items():
            with self.subTest(name):
                self.build(shared(f"data/models/{name}.glb"), "--lightmap", 1024,
                           "--lod-method", "collapse")
                self.assertGreaterEqual(self.sound_layout(1, 0)["coverage"], coverage)
                self.sound_layout(1, 2)
                distance = self.distance_of_lod2()
                self.assertLessEqual(distance["rms"], rms)
                self.assertAlmostEqual(distance["triangles_b"] / distance["triangles_a"], 0.22,
                                       delta=0.011)

    def test_the_shortest_bridge_keeps_its_lashings(self):
        self.build("rope-bridge", "--set", "span=2", "--maps", "none", "--lightmap", "none")
        self.assertGreaterEqual(self.sound_layout(0, 0)["coverage"], 0.65)
        distance = self.distance_of_lod2()
        self.assertLessEqual(distance["rms"], 0.0006)
        self.assertLessEqual(distance["max"], 0.003)

    def test_a_ball_rolls_between_the_chairs_legs_and_one_stays_on_its_seat(self):
        self.tenon("build", shared("data/models/chair.glb"), "--lods", "none", "--lightmap", "none",
                   "--target", "unity", "-o", "chair.glb")
        balls = [{"radius": 0.1, "at": [0, 0.1, 1], "velocity": [0, 0, -1]},
                 {"radius": 0.1, "at": [0, 0.6, 0], "velocity": [0, 0, 0]}]
        rolled, dropped = self.node("rapier.js", "chair.glb", json.dumps(balls))
        self.assertLess(rolled[2], -0.6)
        self.assertAlmostEqual(rolled[0], 0, delta=0.01)
        self.assertGreater(dropped[1], 0.45)


if __name__ == "__main__":
    main(needs_shared=True)
