"""A change of tint to the rope bridge under --watch, beside the first build of the same run."""

import json
import re
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import IO, Any

from support import PROJECT, TENON, show

GEOMETRY = ["uv", "collider", "lod", "lightmap"]
TINTS = ("#ffd0a0", "#a0d0ff", "#d0ffa0", "#ffa0d0", "#c0c0c0")


def tinted(tint: str) -> str:
    recipe = (PROJECT / "recipes" / "rope-bridge.lua").read_text()
    parameter = f'{{ name = "tint", type = "color", default = "{tint}" }},'
    return re.sub(r"^  parameters = \{$", rf"\g<0> {parameter}", recipe, flags=re.M)


def next_report(stream: IO[str]) -> Any:
    report = json.loads(stream.readline())
    if report["exit"]:
        raise SystemExit(f"the build exited {report['exit']}: {report.get('error')}")
    return report


def main(folder: Path) -> None:
    recipe = folder / "bridge.lua"
    recipe.write_text(tinted("#ffffff"))
    command = [TENON, "build", recipe, "-o", folder / "bridge.glb", "--watch", "--json"]
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as process:
        assert process.stdout
        try:
            first, later = next_report(process.stdout), []
            for tint in TINTS:
                recipe.write_text(tinted(tint))
                later.append(next_report(process.stdout))
        finally:
            process.terminate()
    reused = [stage for stage in GEOMETRY if all(stage in report["reused"] for report in later)]
    show("watch, stages that a tint reuses", ", ".join(reused), "all four", reused == GEOMETRY)
    for name, stages in (("those stages", GEOMETRY), ("the whole build", list(first["seconds"]))):
        cold, *warm = (sum(report["seconds"][stage] for stage in stages) for report in (first, *later))
        seconds = statistics.median(warm)
        show(f"watch, {name}", f"{seconds * 1000:.0f} ms, {seconds / cold:.2f} of the first build's",
             "under 1", seconds < cold)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
