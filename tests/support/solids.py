"""Measures the closed meshes in an OBJ file, without Tenon's help."""

import math
from collections import Counter


def objects_in(path):
    """Each object's triangles, as three points each, by its name."""
    points, objects, triangles = [], {}, None
    for words in map(str.split, path.read_text().splitlines()):
        if words[:1] == ["v"]:
            points.append(tuple(map(float, words[1:4])))
        elif words[:1] == ["o"]:
            triangles = objects.setdefault(words[1], [])
        elif words[:1] == ["f"]:
            face = [points[int(word.split("/")[0]) - 1] for word in words[1:]]
            triangles += [(face[0], face[i - 1], face[i]) for i in range(2, len(face))]
    return objects


def area_vector(a, b, c):
    u, v = [q - p for p, q in zip(a, b)], [q - p for p, q in zip(a, c)]
    return [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]


def volume(triangles):
    return sum(p * n for at in triangles for p, n in zip(at[0], area_vector(*at))) / 6


def area(triangles):
    return sum(math.hypot(*area_vector(*at)) for at in triangles) / 2


def is_manifold(triangles):
    """Whether, with equal points welded, each edge is run once each way."""
    sides = Counter((at[i - 1], at[i]) for at in triangles for i in range(3))
    return all(count == 1 and sides.get((b, a)) == 1 for (a, b), count in sides.items())
