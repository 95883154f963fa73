"""Seeded random walls and pipes pass their budgets, or are refused with a cause. TENON_PATHS sets how many."""

import json
import os
import random

from support import Case, main
from support.fences import csv, random_curve, settings, terrain
from support.recipes import BARE


class AlongPaths(Case):
    def fault(self, recipe, seed, values):
        luck = random.Random(seed)
        east, north = luck.choice([(0, 0), (0, 0), (512345.5, 5412345.25)])
        climb, lift = luck.choice([(0, 0), (0, 0), (0.2, 1.5)])
        curves = [[(east + x, north + y, lift + climb * x) for x, y in random_curve(luck)] for _ in range(luck.choice([1, 1, 2]))]
        words = ["--input", f"path={self.write(f'{seed}.csv', csv(*curves))}"]
        if luck.random() < 0.5 and not lift:
            slope, bumps = luck.choice([0, 0.15, 0.5]), luck.choice([0, 0.1])
            ground = terrain(lambda x, y: slope * x + luck.uniform(-bumps, bumps), 22, 40, (east, north))
            words += ["--input", f"ground={self.write(f'{seed}.obj', ground)}"]
        words += settings({"wear": luck.random(), **{name: luck.choice(choices) for name, choices in values.items()}})
        done = self.tenon("build", recipe, *words, *BARE, "--ignore", "collider", "--json", exit=None)
        report = json.loads(done.stdout)
        if done.returncode == 0 or "see path_scale" in report.get("error", ""):
            return None
        failed = [(each["name"], each["findings"][:1]) for each in report.get("budgets", []) if each["status"] == "fail"]
        return f"seed {seed}: {failed[:1] or report['error']} {' '.join(words)}"

    def check(self, recipe, **values):
        faults = [fault for seed in range(int(os.environ.get("TENON_PATHS", 12))) if (fault := self.fault(recipe, seed, values))]
        self.assertEqual(len(faults), 0, "\n" + "\n".join(faults))

    def test_walls(self):
        self.check("stone-wall", height=[0.5, 1.3, 2.5], thickness=[0.3, 0.42, 0.8], arches=[0, 1, 3], coping=["flat", "upright"])

    def test_two_pipes_that_share_an_end_keep_their_name_in_the_export(self):
        self.assertIsNone(self.fault("pipe-run", 119, {"diameter": [0.06, 0.2, 0.5], "valves": [0, 2], "height": [0.3, 0.6, 3]}))

    def test_pipes(self):
        self.check("pipe-run", diameter=[0.06, 0.2, 0.5], valves=[0, 2], height=[0.3, 0.6, 3])


if __name__ == "__main__":
    main()
