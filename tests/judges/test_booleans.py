"""Seeded chains of booleans, against Manifold. TENON_CHAINS asks for more than the usual 300."""

import json
import os
import random

from support import main
from support.recipes import BARE, RecipeCase
from support.solids import is_manifold, objects_in, volume

BATCH = 100
RUNNER = """
local function solid(sides, size, turn, at)
  local unit = sides == 0 and shape.box { size = { 1, 1, 1 } }
    or shape.cone { from = { 0, 0, -0.5 }, to = { 0, 0, 0.5 }, radius = 0.5, end_radius = 0.5, segments = sides }
  return unit:scaled(size):turned(vec(1), turn[1]):turned(vec(0, 1), turn[2]):turned(vec(0, 0, 1), turn[3]):moved(at)
end
for number, chain in ipairs(chains) do
  local made, result = pcall(function()
    local result
    for _, step in ipairs(chain) do
      local other = solid(table.unpack(step, 2)):turned(vec(1, 2, 3), chain.degrees)
      result = result and result[step[1]](result, other) or other
    end
    return result
  end)
  assert(made or result:find("nothing is left"), result)
  if made then prop:add("chain" .. number, result) end
end"""


def random_chain(seed):
    """Even seeds are on a grid, where faces coincide."""
    draw = random.Random(seed)

    def step():
        kind = draw.choice(["union"] * 4 + ["subtract"] * 3 + ["intersect"])
        if seed % 2:
            return dict(kind=kind, sides=draw.choice([0, 0, 5, 12]), size=[draw.uniform(0.5, 3) for _ in range(3)],
                        turn=[draw.uniform(0, 360) for _ in range(3)], at=[draw.uniform(-1, 1) for _ in range(3)])
        size = [draw.randint(1, 3) for _ in range(3)]
        return dict(kind=kind, sides=draw.choice([0, 0, 0, 8]), size=size, turn=[0, 0, 0],
                    at=[draw.randint(-2, 0) + side / 2 for side in size])
    return [step() for _ in range(draw.randint(3, 9))]


def as_lua(chain, degrees):
    steps = json.dumps([[step[key] for key in ("kind", "sides", "size", "turn", "at")] for step in chain])
    return f"{{ degrees = {degrees}, {steps[1:].replace('[', '{').replace(']', '}')}"


class Booleans(RecipeCase):
    def check_batch(self, seeds):
        chains = [random_chain(seed) for seed in seeds]
        # Manifold gets each chain square to the axes. We get every other one turned as a whole.
        listed = ",\n".join(as_lua(chain, seed if seed % 4 > 1 else 0) for seed, chain in zip(seeds, chains))
        self.build(f"local chains = {{ {listed} }}{RUNNER}", "budgets = { tenon.standard_budgets { 'finite' } }",
                   [*BARE, "--collider", "none", "--mapping", "box", "-o", "chains.obj"])
        made = objects_in(self.folder / "chains.obj")
        volumes = self.node("manifold.js", "chains", self.write("chains.json", json.dumps(chains)))
        for number, (seed, expected) in enumerate(zip(seeds, volumes), 1):
            triangles = made.get(f"chain{number}")
            with self.subTest(seed=seed):
                if triangles:
                    self.assertTrue(is_manifold(triangles))
                    self.assertAlmostEqual(volume(triangles), expected, delta=1e-3)
                else:  # we stop at the first step that leaves nothing
                    starts = [chains[number - 1][:end] for end in range(2, 10)]
                    self.empties.append((seed, starts))

    def test_chains_are_manifold_and_have_manifolds_volume(self):
        self.empties = []
        for first in range(0, int(os.environ.get("TENON_CHAINS", 300)), BATCH):
            self.check_batch(range(first, first + BATCH))
        for seed_batch in (self.empties[i:i + BATCH] for i in range(0, len(self.empties), BATCH)):
            starts = [start for _, own in seed_batch for start in own]
            volumes = self.node("manifold.js", "chains", self.write("chains.json", json.dumps(starts)))
            for i, (seed, _) in enumerate(seed_batch):
                self.assertLess(min(volumes[8 * i:8 * i + 8]), 1e-6, seed)


if __name__ == "__main__":
    main()
