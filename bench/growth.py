"""How each stage's time grows on meshes that crowd faces, edges or corners into one place."""

import argparse
import json
import math
import random
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Iterable, Sequence

from support import TENON, blender, measure, run_once, show

MOST_GROWTH, MOST_STARTUPS, MOST_MEGABYTES = 15, 5, 1024
NOISE_SECONDS = 0.02  # a stage that takes less is counted as taking this long
VERDICTS = [0, *range(3, 126)]  # awkward meshes may fail their budgets

Point = tuple[float, float, float]


@dataclass
class Obj:
    """The text of an OBJ file. Y is up."""
    lines: list[str] = field(default_factory=lambda: ["vt 0 0", "vt 1 0", "vt 1 1", "vt 0 1"])
    vertex_count: int = 0

    def vertices(self, points: Iterable[Point]) -> range:
        added = ["v %.7f %.7f %.7f" % point for point in points]
        self.lines += added
        self.vertex_count += len(added)
        return range(self.vertex_count - len(added) + 1, self.vertex_count + 1)

    def face(self, corners: Iterable[int]) -> None:
        self.lines.append("f " + " ".join(map(str, corners)))

    def card(self, corners: Sequence[int]) -> None:
        """A quad that shows the whole texture."""
        self.lines.append("f %d/1 %d/2 %d/3 %d/4" % tuple(corners))

    def band(self, lower: Sequence[int], upper: Sequence[int]) -> None:
        """Quads between two rings, which run counter-clockwise from above."""
        for i in range(len(lower)):
            self.face((lower[i - 1], lower[i], upper[i], upper[i - 1]))


def polar(radius: float, angle: float, height: float) -> Point:
    return radius * math.cos(angle), height, -radius * math.sin(angle)


def prism(obj: Obj, radii: Sequence[float], height: float) -> list[Sequence[int]]:
    """Writes the wall, and returns the outlines of the caps."""
    lower, upper = (obj.vertices(polar(radius, math.tau * i / len(radii), y) for i, radius in enumerate(radii))
                    for y in (0, height))
    obj.band(lower, upper)
    return [lower[::-1], upper]


def boulder(obj: Obj, triangles: int, roughness: float) -> None:
    """A lumpy ball. Its vertices stray in and out by `roughness` times the distance between rings."""
    rings, dice = math.isqrt(triangles // 4), random.Random(7)

    def point(ring: int, step: int) -> Point:
        down, around = math.pi * ring / rings, math.pi * step / rings
        radius = 0.6 + 0.04 * math.sin(4 * down) * math.sin(3 * around)
        radius += roughness * dice.uniform(-1, 1) * 0.6 * math.pi / rings
        return polar(radius * math.sin(down), around, 0.6 + radius * math.cos(down))

    top, bottom = obj.vertices([(0, 1.2, 0), (0, 0, 0)])
    rows = [obj.vertices(point(ring, step) for step in range(2 * rings)) for ring in range(1, rings)]
    for i in range(2 * rings):
        obj.face((rows[0][i - 1], rows[0][i], top))
        obj.face((rows[-1][i], rows[-1][i - 1], bottom))
        for upper, lower in zip(rows, rows[1:]):
            obj.face((lower[i - 1], lower[i], upper[i]))
            obj.face((lower[i - 1], upper[i], upper[i - 1]))


def stack(obj: Obj, count: int) -> None:
    """Crates, all on one spot."""
    for i in range(count):
        obj.lines.append(f"o crate_{i}")
        lower, upper = (obj.vertices((x, y, z) for x, z in ((0, 0), (0, 0.8), (1.2, 0.8), (1.2, 0)))
                        for y in (0, 0.9))
        obj.band(lower, upper)
        obj.face(lower[::-1])
        obj.face(upper)


def foliage(obj: Obj, count: int) -> None:
    """Leaf cards that cross each other in a crown 2 m wide."""
    dice = random.Random(7)
    for _ in range(count):
        x, y, z = dice.uniform(-1, 1), dice.uniform(0, 2), dice.uniform(-1, 1)
        heading, droop = dice.uniform(0, math.tau), dice.uniform(-1.4, 1.4)
        along = polar(0.14 * math.cos(droop), heading, 0.14 * math.sin(droop))
        across = polar(0.08, heading + math.pi / 2, dice.uniform(-0.06, 0.06))
        obj.card(obj.vertices((x + u * along[0] + v * across[0], y + u * along[1] + v * across[1],
                               z + u * along[2] + v * across[2])
                              for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))))


def hair(obj: Obj, count: int) -> None:
    """Strips of eight cards, which follow a scalp and then hang."""
    dice = random.Random(7)
    for _ in range(count):
        heading, root, radius = dice.uniform(0, math.tau), dice.uniform(0.1, 1.1), dice.uniform(0.11, 0.12)
        rungs = []
        for step in range(9):
            down = root + 0.18 * step
            bend = min(down, math.pi / 2)
            height = 0.3 + radius * (math.cos(bend) - (down - bend))
            rungs.append(obj.vertices(polar(radius * math.sin(bend), heading + side - 0.025 * step, height)
                                      for side in (-0.075, 0.075)))
        for upper, lower in zip(rungs, rungs[1:]):
            obj.card((lower[0], lower[1], upper[1], upper[0]))


def dup(obj: Obj, triangles: int) -> None:
    """Every triangle twice."""
    for _ in range(2):
        boulder(obj, triangles // 2, 0)


def scan(obj: Obj, triangles: int) -> None:
    """Noise as deep as the triangles are wide."""
    boulder(obj, triangles, 0.9)


def fan(obj: Obj, sides: int) -> None:
    """A cylinder whose caps are fans from one corner."""
    for cap in prism(obj, [0.4] * sides, 1.5):
        for i in range(2, sides):
            obj.face((cap[0], cap[i - 1], cap[i]))


def ngon(obj: Obj, sides: int) -> None:
    """A cylinder whose caps are convex polygons."""
    for cap in prism(obj, [0.4] * sides, 1.5):
        obj.face(cap)


def gear(obj: Obj, corners: int) -> None:
    """A disc whose caps are concave polygons."""
    for cap in prism(obj, [0.6 - 0.035 * (i // 2 % 2) for i in range(corners)], 0.12):
        obj.face(cap)


Shape = Callable[[Obj, int], None]
SMALL_SIZES: dict[Shape, int] = {stack: 50, foliage: 2000, hair: 300, dup: 10000, scan: 10000,
                                 fan: 2000, ngon: 5000, gear: 5000}


@dataclass
class Build:
    stages: dict[str, float]  # CPU seconds
    cpu_seconds: float
    megabytes: float


def build(shape: Shape, size: int, runs: int) -> Build:
    """The median run on one thread. Stages report wall time, which is scaled to the run's CPU time."""
    obj = Obj()
    shape(obj, size)
    with tempfile.TemporaryDirectory() as name:
        model = Path(name) / "shape.obj"
        model.write_text("\n".join(obj.lines) + "\n")
        command = [TENON, "build", model, "--threads", 1, "--json", "-o", model.with_suffix(".glb")]
        cost = sorted((run_once(command, VERDICTS) for _ in range(runs)),
                      key=lambda run: run.cpu_seconds)[runs // 2]
    stages = {stage: seconds * cost.cpu_seconds / cost.seconds
              for stage, seconds in json.loads(cost.stdout)["seconds"].items()}
    return Build(stages, cost.cpu_seconds, cost.megabytes)


def compare(shape: Shape, startup: float, runs: int) -> None:
    size = SMALL_SIZES[shape]
    small, large = build(shape, size, runs), build(shape, 10 * size, runs)
    growth = {stage: seconds / max(small.stages.get(stage, 0), NOISE_SECONDS)
              for stage, seconds in large.stages.items()}
    worst = max(growth, key=lambda stage: growth[stage])
    show(f"{shape.__name__}, from {size:,} to {10 * size:,}", f"{growth[worst]:.1f} times, in {worst}",
         f"at most {MOST_GROWTH} times", growth[worst] <= MOST_GROWTH)
    print("    " + ", ".join(f"{stage} {large.stages[stage]:.2f} s ({times:.1f} times)"
                             for stage, times in growth.items() if times > 1))
    startups = large.cpu_seconds / startup
    show(f"{shape.__name__}, {small.cpu_seconds:.1f} and {large.cpu_seconds:.1f} CPU s",
         f"{startups:.1f} start-ups, {large.megabytes:.0f} MB", f"{MOST_STARTUPS} start-ups, 1 GB",
         startups <= MOST_STARTUPS and large.megabytes < MOST_MEGABYTES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of each build, for the median")
    parser.add_argument("--shape", action="append", choices=[shape.__name__ for shape in SMALL_SIZES])
    options = parser.parse_args()
    startup = measure(blender("--python-expr", "pass")).cpu_seconds
    print(f"A Blender start-up takes {startup:.2f} CPU s")
    for shape in SMALL_SIZES:
        if not options.shape or shape.__name__ in options.shape:
            compare(shape, startup, options.runs)


if __name__ == "__main__":
    main()
