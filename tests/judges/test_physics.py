"""Colliders in a real physics engine, Rapier."""

import json
import math
import os
from random import Random

from support import Case, main
from support.buildings import KINDS, random_building

WALKS = int(os.environ.get("TENON_WALKS", 16))


class Physics(Case):
    def test_a_ball_dropped_on_the_bridge_rests_on_the_planks(self):
        self.tenon("build", "rope-bridge", "--maps", "none", "--lightmap", "none",
                   "--target", "unity", "-o", "bridge.glb")
        ball = {"radius": 0.1, "at": [0, 1, 0], "velocity": [0, 0, 0]}
        [(x, y, z)] = self.node("rapier.js", "bridge.glb", json.dumps([ball]))
        # At midspan the ropes hang 0.22 below the sills at 0.5, and the planks lie on them.
        self.assertAlmostEqual(y - ball["radius"], 0.335, delta=0.02)
        self.assertLess(max(abs(x), abs(z)), 0.1)

    def walks(self, seeds, *flags, player=(0.6, 1.8)):
        buildings, walks = [], []
        for seed in seeds:
            buildings.append(random_building(Random(seed), KINDS[seed % len(KINDS)], player))
            self.write(f"{seed}.obj", buildings[-1].text)
            with self.subTest("budgets", seed=seed):
                self.tenon("build", f"{seed}.obj", "--lods", "none", "--lightmap", "none", "--only", "collider",
                           "--player", "%g,%g" % player, *flags, "--target", "unity", "-o", f"{seed}.glb", "--strict")
            walks += [{"file": f"{seed}.glb", "width": player[0], "height": player[1], "ground": 0,
                       "route": [(x, z) for x, _, z in route]} for route in (buildings[-1].route, buildings[-1].barred)]
        ends = self.node("walk.js", self.write("walks.json", json.dumps(walks)))
        for seed, building, through, [stopped] in zip(seeds, buildings, ends[::2], ends[1::2]):
            with self.subTest(KINDS[seed % len(KINDS)], seed=seed):
                for wanted, reached in zip(building.route[1:], through, strict=True):
                    self.assertLess(math.dist(wanted, reached), 0.05)
                self.assertGreater(math.dist(building.barred[1], stopped), 1)

    def test_a_capsule_walks_through_every_way_and_not_through_the_wall(self):
        self.walks(range(WALKS))

    def test_the_same_on_a_mesh_collider(self):
        self.walks(range(500, 504), "--collider", "mesh")

    def test_a_player_of_another_size(self):
        self.walks(range(1000, 1003), player=(0.3, 1))


if __name__ == "__main__":
    main()
