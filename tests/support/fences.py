"""Paths and grounds for fences, and the pieces of a finished one."""

import math
import struct
from collections import defaultdict

from support import Case
from support.recipes import BARE


def csv(*curves):
    rows = [f"{x!r},{y!r},{rest[0] if rest else 0!r},c{number}"
            for number, points in enumerate(curves) for x, y, *rest in points]
    return "\n".join(["x,y,z,curve", *rows]) + "\n"


def arc(radius, degrees, steps, center=(0, 0), start=0):
    angles = [math.radians(start + degrees * i / steps) for i in range(steps + 1)]
    return [(center[0] + radius * math.cos(a), center[1] + radius * math.sin(a)) for a in angles]


def terrain(height, reach=40, cells=2, center=(0, 0)):
    """A square of ground as OBJ, which is Y up."""
    steps = [reach * (2 * i / cells - 1) for i in range(cells + 1)]
    lines = [f"v {center[0] + x} {height(x, y)} {-center[1] - y}" for y in steps for x in steps]
    firsts = [row * (cells + 1) + column + 1 for row in range(cells) for column in range(cells)]
    return "\n".join(lines + [f"f {a} {a + 1} {a + cells + 2} {a + cells + 1}" for a in firsts])


def raw_heights(rows):
    return b"".join(struct.pack(f"<{len(row)}H", *row) for row in rows)


def settings(parameters):
    return [word for name, value in parameters.items() for word in ("--set", f"{name}={value}")]


class Piece:
    """One placed part, with Z up."""

    def __init__(self, points, uvs):
        self.points, self.uvs = points, uvs
        self.low, self.high = [list(map(pick, zip(*points))) for pick in (min, max)]
        self.size = [b - a for a, b in zip(self.low, self.high)]
        self.middle = [(a + b) / 2 for a, b in zip(self.low, self.high)]


class FenceCase(Case):
    def fence(self, path=None, *more, inputs=None, **parameters):
        """The exported pieces by part name. The path is 4.8 m along X unless one is given."""
        files = {"path": self.write("path.csv", csv(*(path or [[(0, 0), (4.8, 0)]]))), **(inputs or {})}
        given = [word for name, file in files.items() for word in ("--input", f"{name}={file}")]
        self.tenon("build", "picket-fence", *BARE, "--collider", "none", "--parts", "keep",
                   "--ignore", "export", "-o", "fence.obj", *given, *settings(parameters), *more)
        objects = []
        for line in (self.folder / "fence.obj").read_text().splitlines():
            if line.startswith("o "):
                objects.append((line[2:].split("_")[0], [], []))
            elif line.startswith("vt "):
                objects[-1][2].append(line)
            elif line.startswith("v "):
                x, up, back = map(float, line.split()[1:4])
                objects[-1][1].append((x, -back, up))
        parts = defaultdict(list)
        for name, points, uvs in objects:
            parts[name].append(Piece(points, uvs))
        return parts

    def near(self, found, expected, within=1e-4):
        found, expected = [v if isinstance(v, (list, tuple)) else [v] for v in (found, expected)]
        self.assertEqual(len(found), len(expected), (found, expected))
        self.assertTrue(all(abs(a - b) <= within for a, b in zip(found, expected)), (found, expected))


def wander(luck, steps, stride, turn):
    points, heading = [(luck.uniform(-2, 2), luck.uniform(-2, 2))], luck.uniform(0, 7)
    for _ in range(steps):
        heading += luck.uniform(-turn, turn)
        length = luck.choice(stride)
        points.append((points[-1][0] + length * math.cos(heading),
                       points[-1][1] + length * math.sin(heading)))
    return points


def random_curve(luck):
    gap, radius = luck.choice([0, 0.01, 0.1, 0.3]), luck.choice([0.05, 0.3, 1, 2])
    polygon = wander(luck, luck.randint(2, 4), [1, 2, 3], 2)
    return luck.choice([
        polygon,
        polygon + polygon[:1],
        wander(luck, 1, [0.01, 0.1, 0.3, 5], 0),
        wander(luck, 12, [0, 0.002, 0.02, 0.1, 1.5], 2.5),
        wander(luck, 60, [0.03, 0.1], 0.35),
        arc(radius, 360, luck.choice([5, 16, 48])),
        [(0, 0), (3, 0), (0.4, gap)],
        [(-2, -gap), *arc(gap, 180, 12, start=-90), (-2, gap)],
        [(0, 0), (2, 0), (2, 2), (0, 2), (0, 0)],
    ])
