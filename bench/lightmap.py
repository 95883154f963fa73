"""Times the lightmap stage beside xatlas, and weighs it on a million triangles."""

import json
import math
import statistics
import tempfile
from pathlib import Path

from models import ANY_VERDICT, WEBASSEMBLY_SLOWDOWN, as_obj, models, spread, stage_seconds
from support import JUDGES, TENON, run_once, show


def write_bumpy_torus(path: Path, around: int, across: int) -> None:
    with path.open("w") as out:
        for i in range(around):
            for j in range(across):
                u, v = math.tau * i / around, math.tau * j / across
                tube = 0.3 + 0.03 * math.sin(23 * u) * math.sin(11 * v)
                ring = 1 + tube * math.cos(v)
                out.write(f"v {ring * math.cos(u):.6f} {ring * math.sin(u):.6f} "
                          f"{tube * math.sin(v):.6f}\n")
        for i in range(around):
            for j in range(across):
                a, b, c, d = ((i + di) % around * across + (j + dj) % across + 1
                              for di, dj in ((0, 0), (1, 0), (1, 1), (0, 1)))
                out.write(f"f {a} {b} {c}\nf {a} {c} {d}\n")


def main(folder: Path) -> None:
    speeds = []
    for model in models():
        ours = stage_seconds(model, "lightmap", "--lods", "none", "--lightmap", 1024)
        peer = json.loads(run_once(["node", JUDGES / "xatlas.js", as_obj(model, folder)]).stdout)
        theirs = peer["seconds"] / WEBASSEMBLY_SLOWDOWN
        show(f"{model.stem}, lightmap", f"{ours:.3f} s, {theirs / ours:.1f} times xatlas's speed",
             "1 times", ours <= theirs)
        speeds.append(theirs / ours)
    show("median, lightmap speed", spread(speeds), "1 times", statistics.median(speeds) >= 1)
    write_bumpy_torus(folder / "million.obj", 1000, 500)
    cost = run_once([TENON, "build", folder / "million.obj", "--lods", "none", "--collider", "none",
                     "--lightmap", 2048], ANY_VERDICT)
    show("a million triangles, lightmap", f"{cost.megabytes:.0f} MB, {cost.seconds:.1f} s",
         "2000 MB", cost.megabytes < 2000)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
