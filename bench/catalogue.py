"""The default build of every shipped prop, with all its stages, in Blender start-ups."""

import json
import statistics
import tempfile
from pathlib import Path

from support import TENON, blender_startup, measure, run_once, show

if __name__ == "__main__":
    listed = json.loads(run_once([TENON, "list", "--json"]).stdout)["recipes"]
    startup = blender_startup()
    with tempfile.TemporaryDirectory() as folder:
        costs = {recipe["name"]: measure([TENON, "build", recipe["name"], "-o", Path(folder) / "a.glb"], 3)
                 for recipe in listed if recipe["name"] != "uv-display"}
    for name, cost in costs.items():
        show(name, f"{cost.seconds / startup:.2f} start-ups, {cost.cpu_seconds:.1f} CPU s, {cost.megabytes:.0f} MB",
             "4, under 1 GB", cost.seconds <= 4 * startup and cost.megabytes < 1024)
    median = statistics.median(cost.seconds for cost in costs.values()) / startup
    show(f"the median of {len(costs)}", f"{median:.2f} start-ups of {startup:.2f} s", "1.5", median <= 1.5)
