"""What the benchmarks on a folder of models share."""

import json
import statistics
import sys
from pathlib import Path

from support import TENON, run_once

ANY_VERDICT = [0, *range(3, 126)]
WEBASSEMBLY_SLOWDOWN = 1.5  # the most that was seen for xatlas, beside a native build


def models(most: int = 48) -> list[Path]:
    """The models under the folder that the command line names, evenly spread from small to large."""
    if len(sys.argv) != 2:
        raise SystemExit(f"usage: {sys.argv[0]} FOLDER_OF_MODELS")
    found = [path for path in Path(sys.argv[1]).rglob("*") if path.suffix in (".glb", ".gltf", ".obj")]
    found.sort(key=lambda path: (triangles(path), path))
    count = min(most, len(found))
    return [found[(2 * i + 1) * len(found) // (2 * count)] for i in range(count)]


def triangles(model: Path) -> int:
    report = run_once([TENON, "check", model, "--only", "has-faces", "--json"], ANY_VERDICT).stdout
    return int(json.loads(report)["measures"]["triangles"])


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f}, of {len(values)})"


def stage_seconds(model: Path, stage: str, *options: object) -> float:
    """The median time of one stage of `tenon build`, on the model as one mesh."""
    command = [TENON, "build", model, "--parts", "merge", "--collider", "none", "--json", *options]
    reports = [json.loads(run_once(command, ANY_VERDICT).stdout) for _ in range(3)]
    return float(statistics.median(report["seconds"][stage] for report in reports))


def as_obj(model: Path, folder: Path) -> Path:
    """The same triangles, in a form that every peer reads."""
    copy = folder / f"{model.stem}.obj"
    run_once([TENON, "convert", model, "-o", copy])
    return copy
