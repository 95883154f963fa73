"""How LODs look beside gltfpack's, and beside those of an earlier Tenon if TENON_BASELINE names one.

Each model is reduced to 0.22 and drawn at 128 px, and to a few triangles and drawn at 64 px.
"""

import json
import os
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from models import ANY_VERDICT, models, spread, triangles
from support import JUDGES, TENON, blender_startup, measure, run_once, show

GLTFPACK = JUDGES / "node_modules" / ".bin" / "gltfpack"
BASELINE = os.environ.get("TENON_BASELINE")
FEW = 300  # triangles, or a tenth of a small model's


def look_error(model: Path, reduced: Path, px: int, wanted: float) -> float | None:
    """None if the level has over a tenth more triangles than were wanted."""
    result = json.loads(run_once([TENON.with_name("bench_likeness"), model, reduced, px]).stdout)
    return float(result["error"]) if result["triangles"] <= 1.1 * wanted else None


def with_tenon(tenon: object, model: Path, ratio: float, result: Path) -> Path:
    run_once([tenon, "build", model, "--parts", "merge", "--collider", "none", "--lightmap", "none",
              "--lods", f"{ratio:.5f}", "--force", "-o", result], ANY_VERDICT)
    return result


def with_gltfpack(model: Path, ratio: float, result: Path) -> Path:
    run_once([GLTFPACK, "-i", model, "-o", result, "-noq", "-sp", "-si", ratio, "-se", 1])
    return result


def compare(model: Path, folder: Path, shares: dict[str, list[float]]) -> None:
    whole, result = triangles(model), folder / "reduced.glb"
    for size, ratio, px in (("0.22", 0.22, 128), ("few", min(FEW / whole, 0.1), 64)):
        ours = look_error(model, with_tenon(TENON, model, ratio, result), px, ratio * whole)
        peers = {"gltfpack": look_error(model, with_gltfpack(model, ratio, result), px, ratio * whole)}
        if BASELINE:
            peers["the baseline"] = look_error(model, with_tenon(BASELINE, model, ratio, result), px,
                                               ratio * whole)
        for peer, theirs in peers.items():
            if ours is not None and theirs:
                shares[f"at {size}, over {peer}'s"].append(ours / theirs)
                show(f"{model.stem}, at {size}", f"{ours:.4f}, {ours / theirs:.2f} of {peer}'s",
                     "at most 1", ours <= theirs)
            else:
                print(f"{model.stem}, at {size}: {peer if ours is not None else 'Tenon'} has no such level")


def main(folder: Path) -> None:
    shares: dict[str, list[float]] = defaultdict(list)
    paths = models()
    for path in paths:
        if path.suffix != ".obj":
            compare(path, folder, shares)
    for name, values in shares.items():
        goal = 1 if "gltfpack" in name else 0.6 if "few" in name else 0.75
        show(f"median {name}", spread(values), f"at most {goal}", statistics.median(values) <= goal)
    middle = paths[len(paths) // 2]
    cost = measure([TENON, "build", middle, "--force", "-o", folder / "prop.glb"], exits=ANY_VERDICT)
    startups = cost.seconds / blender_startup()
    show(f"default build of {middle.stem}", f"{startups:.2f} Blender start-ups, {cost.megabytes:.0f} MB",
         "1 start-up, 500 MB", startups <= 1 and cost.megabytes < 500)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
