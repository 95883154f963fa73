"""Random walls with a way through them, and stairs, as OBJ text with Y up."""

import math
from dataclasses import dataclass

from support.sample_meshes import box

KINDS = ("doorway", "arch", "tunnel", "stairs")


@dataclass
class Building:
    text: str
    route: list  # points (x, height of the floor, z) that a player can walk, in order
    barred: list  # two points on the ground with the wall between them


def extrusion(outline, depth):
    """One shell from a counter-clockwise outline in x and y."""
    count = len(outline)
    lines = [f"v {x!r} {y!r} {z!r}" for z in (depth / 2, -depth / 2) for x, y in outline]
    front, back = range(-2 * count, -count), range(-count, 0)
    faces = [front, back[::-1], *((front[i], back[i], back[i - count + 1], front[i - count + 1]) for i in range(count))]
    return "\n".join(["o wall", *lines, *("f " + " ".join(map(str, face)) for face in faces), ""])


def pierced_wall(random, kind, length, player):
    half = (player[0] + random.choice((0.04, 0.1, 0.3, 0.8))) / 2
    top = player[1] + random.choice((0.05, 0.2, 0.7))
    height = top + random.uniform(0.3, 1 + length / 10)
    depth = random.uniform(2, 8) if kind == "tunnel" else random.uniform(0.03, 0.8)
    middle = random.uniform(-1, 1) * max(length / 2 - half - 1.2, 0)
    left, right = middle - half, middle + half
    head = [(left, top), (right, top)]
    if kind == "arch" or (kind == "tunnel" and random.random() < 0.5):
        sides = random.choice((6, 12, 24))
        head = [(middle - half * math.cos(math.pi * i / sides), top - half + half * math.sin(math.pi * i / sides))
                for i in range(sides + 1)]
    end = length / 2
    if len(head) == 2 and random.random() < 0.5:
        text = "".join(box("wall", (x0, y, -depth / 2), (x1, height, depth / 2))
                       for x0, x1, y in ((-end, left, 0), (left, right, top), (right, end, 0)))
    else:
        text = extrusion([(-end, 0), (left, 0), *head, (right, 0), (end, 0), (end, height), (-end, height)], depth)
    out, solid = depth / 2 + 1, (right + end) / 2
    return Building(text, [(middle, 0, -out), (middle, 0, 0), (middle, 0, out)], [(solid, 0, -out), (solid, 0, out)])


def stairs(random, length):
    """A flight up to the walk on top of a thick wall."""
    steps, rise, going = random.randint(5, 14), random.uniform(0.12, 0.2), random.uniform(0.26, 0.4)
    start, depth = -length / 2, random.uniform(1, 3)
    end = max(length / 2, start + steps * going + 2)
    profile = [(start + step * going, (step + up) * rise) for step in range(steps) for up in (0, 1)]
    text = extrusion([(end, 0), (end, steps * rise), *profile[::-1]], depth)
    treads = [(start + (step + 0.6) * going, (step + 1) * rise, 0) for step in range(steps)]
    return Building(text, [(start - 1, 0, 0), *treads], [(end - 0.7, 0, -depth), (end - 0.7, 0, depth)])


def random_building(random, kind, player=(0.6, 1.8)):
    """3 to 100 m long, at any bearing."""
    length = 3 * (100 / 3) ** random.random()
    plain = stairs(random, length) if kind == "stairs" else pierced_wall(random, kind, length, player)
    angle = random.choice((0, random.uniform(0, math.tau)))

    def turned(x, y, z):
        return x * math.cos(angle) + z * math.sin(angle), y, z * math.cos(angle) - x * math.sin(angle)

    lines = ["v %r %r %r" % turned(*map(float, line.split()[1:])) if line.startswith("v ") else line
             for line in plain.text.splitlines()]
    return Building("\n".join(lines) + "\n", [turned(*at) for at in plain.route], [turned(*at) for at in plain.barred])
