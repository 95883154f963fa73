"""Booleans against Manifold, whose WebAssembly time is divided by 1.5, and a blended field."""

import json
import statistics
import tempfile
from pathlib import Path

from support import JUDGES, TENON, blender, measure, run_once, show

JOBS = {"sponge": "a level-3 Menger sponge", "plate": "200 holes in a plate",
        "spheres": "two spheres of 100,000 triangles"}
BLOBS = """local tenon = require "tenon"
return tenon.recipe { format = 1, build = function(prop)
  local draw, limbs = tenon.random("limbs"), {}
  for i = 1, 24 do
    local tip = tenon.vec(draw(-1, 1), draw(-1, 1), draw(-1, 1)):unit() * 0.45
    limbs[i] = tenon.field.capsule { from = tip * 0.3, to = tip, radius = 0.08, end_radius = 0.04 }
  end
  local body = tenon.field.sphere { radius = 0.25 }:union(limbs, { blend = 0.06 })
  prop:add("body", body:mesh { cells = 256, triangles = 5000 })
end }"""


def compare(job: str) -> None:
    runs = [run_once([TENON.with_name("bench_boolean"), job]) for _ in range(5)]
    seconds = statistics.median(float(run.stdout.split()[0]) for run in runs)
    peer = json.loads(run_once(["node", JUDGES / "manifold.js", "time", job]).stdout)
    if abs(float(runs[0].stdout.split()[1]) / peer["volume"] - 1) > 1e-3:
        raise SystemExit(f"{job}: the volumes differ: {runs[0].stdout} {peer}")
    ratio = seconds / (peer["seconds"] / 1.5)
    show(JOBS[job], f"{seconds:.3f} CPU s, {ratio:.2f} of Manifold's, {runs[0].megabytes:.0f} MB",
         "2, under 1 GB", ratio <= 2 and runs[0].megabytes < 1024)


def time_field() -> None:
    with tempfile.TemporaryDirectory() as folder:
        recipe = Path(folder) / "blobs.lua"
        recipe.write_text(BLOBS)
        cost = measure([TENON, "build", recipe, "-o", recipe.with_suffix(".glb"), "--maps", "normal",
                        "--texture-size", 1024, "--lods", "none", "--lightmap", "none", "--collider", "none"], 3)
    ratio = cost.cpu_seconds / measure(blender("--python-expr", "pass")).cpu_seconds
    show("a blended field of 256 cells, baked", f"{cost.cpu_seconds:.2f} CPU s, {ratio:.2f} Blender start-ups",
         "2", ratio <= 2)


if __name__ == "__main__":
    for name in JOBS:
        compare(name)
    time_field()
