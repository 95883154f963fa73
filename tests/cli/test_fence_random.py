"""Seeded random fences pass all their budgets. TENON_FENCES sets how many, and one in every
TENON_FENCE_STAGES also gets LODs and lightmap UVs."""

import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

from support import Case, main
from support.fences import csv, random_curve, settings, terrain
from support.recipes import BARE

PLACEMENT = ("path_", "ground_", "ray_start", "tint", "gates", "gate_layers")


def random_value(luck, parameter):
    if parameter["choices"]:
        return luck.choice(parameter["choices"])
    if parameter["type"] == "boolean":
        return luck.choice(["true", "false"])
    low, high = parameter["min"], parameter["max"]
    value = luck.choice([low, high, luck.uniform(low, high)])
    return int(value) if parameter["type"] == "integer" else round(value, 6)


class RandomFences(Case):
    def arguments(self, seed, parameters):
        luck = random.Random(seed)
        east, north = luck.choice([(0, 0), (0, 0), (512345.5, 5412345.25)])
        climb = luck.choice([0, 0, 0.3])
        curves = [[(east + x, north + y, climb * x) for x, y in random_curve(luck)]
                  for _ in range(luck.choice([1, 1, 2, 3]))]
        words = ["--input", f"path={self.write(f'{seed}.csv', csv(*curves))}"]
        if luck.random() < 0.6:
            slope, bumps = luck.choice([0, 0.3, 1, 2.5]), luck.choice([0, 0.1, 0.6])
            ground = terrain(lambda x, y: slope * x + luck.uniform(-bumps, bumps), 22, 40, (east, north))
            words += ["--input", f"ground={self.write(f'{seed}.obj', ground)}"]
        share = luck.choice([0, 0.1, 0.3, 0.9])
        values = {each["name"]: random_value(luck, each) for each in parameters
                  if luck.random() < share and not each["name"].startswith(PLACEMENT)}
        values.setdefault("wear_adjust", luck.choice([0, 0.5, 1]))
        values["gates"] = luck.choice(["none", "none", "1", "0.2,3"])
        values["gates_at"] = luck.choice(["none", "none", f"{east + 1},{north},1.6,double"])
        stages = ["--maps", "none"] if seed % int(os.environ.get("TENON_FENCE_STAGES", 25)) == 0 else BARE
        return [*words, *settings(values), *stages, "--parts", luck.choice(["keep", "merge"])]

    def test_all_budgets_hold(self):
        parameters = self.report("info", "picket-fence")["parameters"]

        def fault(seed):
            words = self.arguments(seed, parameters)
            done = self.tenon("build", "picket-fence", *words, "--json", "--threads", 1, exit=None)
            if done.returncode == 0:
                return None
            failed = [(each["name"], each["findings"][:1])
                      for each in json.loads(done.stdout or "{}").get("budgets", [])
                      if each["status"] == "fail"]
            return f"seed {seed}: {failed[:1] or done.stderr} {' '.join(words)}"

        with ThreadPoolExecutor(2) as pool:
            faults = list(filter(None, pool.map(fault, range(int(os.environ.get("TENON_FENCES", 200))))))
        self.assertEqual(len(faults), 0, "\n" + "\n".join(faults))


if __name__ == "__main__":
    main()
