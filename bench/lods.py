"""The LOD stage beside Blender's Decimate and meshoptimizer, each making levels at 0.5 and 0.22.

Our time also covers keeping contacts and measuring each level's error.
"""

import json
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from models import ANY_VERDICT, WEBASSEMBLY_SLOWDOWN, as_obj, models, spread, stage_seconds
from support import JUDGES, PROJECT, TENON, blender, run_once, show

RATIOS = (0.5, 0.22)
EXACT = 1e-4  # percent: distances below this are rounding


def decimate_seconds(model: Path, result: Path) -> float:
    script = PROJECT / "bench" / "blender" / "decimate.py"
    lines = run_once(blender("--python", script, "--", model, result, *RATIOS)).stdout.splitlines()
    return float(sum(json.loads(next(line for line in lines if line.startswith("seconds "))[8:])))


def meshoptimizer_seconds(model: Path, result: Path) -> float:
    printed = run_once(["node", JUDGES / "simplify.js", model, result, *RATIOS]).stdout
    return float(printed) / WEBASSEMBLY_SLOWDOWN


def rms_percent(original: Path, simplified: Path) -> float:
    printed = run_once([TENON.with_name("bench_distance"), original, simplified]).stdout
    return 100 * float(json.loads(printed)["rms"])


def compare(model: Path, folder: Path, ratios: dict[str, list[float]]) -> None:
    options = ["--lods", ",".join(map(str, RATIOS)), "--lod-method", "collapse", "--lightmap", "none"]
    seconds = stage_seconds(model, "lod", *options)
    run_once([TENON, "build", model, "--parts", "merge", "--collider", "none", "--force", *options,
              "-o", folder / "ours.glb"], ANY_VERDICT)
    rms, source = rms_percent(model, folder / "ours.glb"), as_obj(model, folder)
    for peer, run in (("Blender", decimate_seconds), ("meshoptimizer", meshoptimizer_seconds)):
        speed = run(source, folder / "theirs.obj") / seconds
        share = max(rms, EXACT) / max(rms_percent(source, folder / "theirs.obj"), EXACT)
        ratios[f"speed over {peer}'s"].append(speed)
        ratios[f"distance over {peer}'s"].append(share)
        show(f"{model.stem}, LODs", f"{1000 * seconds:.0f} ms, {speed:.2f} times {peer}'s speed",
             "1 times", speed >= 1)
        show(f"{model.stem}, LOD at {RATIOS[-1]}", f"RMS {rms:.4f}%, {share:.2f} of {peer}'s",
             "at most 1", share <= 1)


def main(folder: Path) -> None:
    ratios: dict[str, list[float]] = defaultdict(list)
    for path in models():
        compare(path, folder, ratios)
    for name, values in ratios.items():
        median, faster = statistics.median(values), name.startswith("speed")
        show(f"median, {name}", spread(values), "1 times" if faster else "at most 1",
             median >= 1 if faster else median <= 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
