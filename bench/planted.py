"""Plants faults in sound models at random, and counts those that `tenon check` names.

A fault is kept if a rasteriser of our own shows it on a thousandth of the screen, from one of
twelve places round the model. usage: planted.py FOLDER_OF_GLTF_MODELS [SEED [EACH]]
"""

import json
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from models import ANY_VERDICT
from support import TENON, run_once, show
from triangles import Array, Model, draw, np, read, write

SIDE, LEAST_SHARE, GOAL = 96, 0.001, 0.98
Random = Any
Planting = Callable[[Model, Random], Model | None]


def diagonal(model: Model) -> float:
    return float(np.linalg.norm(np.ptp(model.positions, axis=0)))


def shows(model: Model, chosen: Array) -> bool:
    """Whether the chosen faces are seen."""
    center = (model.positions.min(axis=0) + model.positions.max(axis=0)) / 2
    for view in range(12):
        turn, up = 2.4 * view, (0.15, 0.5, 0.9)[view % 3]
        way = np.array([np.cos(turn) * np.cos(up), np.sin(up), np.sin(turn) * np.cos(up)])
        faces, _ = draw(model, center + 1.2 * diagonal(model) * way, center, SIDE)
        if chosen[faces[faces >= 0]].sum() >= LEAST_SHARE * SIDE**2:
            return True
    return False


def grown(model: Model, random: Random, rings: int) -> Array:
    """A random face, and those within so many rings of it."""
    corners = np.unique(model.positions, axis=0, return_inverse=True)[1].ravel()[model.faces]
    chosen = np.arange(len(corners)) == random.integers(len(corners))
    for _ in range(rings):
        before, chosen = chosen, np.isin(corners, corners[chosen]).any(axis=1)
        if (before == chosen).all():
            break
    return chosen


def a_shell(model: Model, random: Random) -> Array:
    return grown(model, random, len(model.faces))


def without(model: Model, chosen: Array) -> Model:
    return replace(model, faces=model.faces[~chosen], materials=model.materials[~chosen])


def with_copy(model: Model, chosen: Array, positions: Array, materials: Array) -> Model:
    """Adds the chosen faces again, with their corners at `positions`."""
    corners = model.faces[chosen].ravel()
    return replace(model, positions=np.concatenate([model.positions, positions.reshape(-1, 3)]),
                   normals=np.concatenate([model.normals, model.normals[corners]]),
                   uvs=np.concatenate([model.uvs, model.uvs[corners]]),
                   faces=np.concatenate([model.faces, len(model.positions) + np.arange(len(corners)).reshape(-1, 3)]),
                   materials=np.concatenate([model.materials, materials]))


def points_on(triangles: Array, count: int, random: Random) -> Array:
    areas = np.linalg.norm(np.cross(*(triangles[:, 1:] - triangles[:, :1]).transpose(1, 0, 2)), axis=1)
    chosen = random.choice(len(triangles), count, p=areas / areas.sum())
    inner = np.einsum("ij,ijk->ik", random.dirichlet((1, 1, 1), count), triangles[chosen])
    return np.concatenate([inner, np.unique(triangles.reshape(-1, 3), axis=0)])


def hole(model: Model, random: Random) -> Model | None:
    chosen = grown(model, random, random.integers(2))
    return without(model, chosen) if chosen.sum() < len(chosen) / 4 and shows(model, chosen) else None


def floating_part(model: Model, random: Random) -> Model | None:
    """A shell is moved until it is 3% of the diagonal from the rest, and from the ground."""
    chosen, size, way = a_shell(model, random), diagonal(model), random.normal(size=3)
    if chosen.all():
        return None
    moved = model.positions[model.faces[chosen]] + way / np.linalg.norm(way) * size * random.uniform(0.04, 0.3)
    rest = without(model, chosen)
    own, others = points_on(moved, 400, random), points_on(rest.positions[rest.faces], 4000, random)
    gap2 = ((own**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * own @ others.T).min()
    if min(gap2**0.5, own[:, 1].min() - max(others[:, 1].min(), 0)) < 0.03 * size:
        return None
    both = with_copy(model, chosen, moved, model.materials[chosen])
    planted = without(both, np.concatenate([chosen, np.zeros(chosen.sum(), bool)]))
    return planted if shows(planted, np.arange(len(planted.faces)) >= len(rest.faces)) else None


def z_fighting(model: Model, random: Random) -> Model | None:
    """Faces are there again in magenta: exactly, or a little smaller."""
    chosen = grown(model, random, random.integers(2))
    if not shows(model, chosen):
        return None
    corners = model.positions[model.faces[chosen]]
    corners = corners + random.choice([0, 0.1]) * (corners.mean(axis=1, keepdims=True) - corners)
    materials = model.looks["materials"]
    magenta = {"pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.05, 0.8, 1], "metallicFactor": 0}}
    return replace(with_copy(model, chosen, corners, np.full(chosen.sum(), len(materials))),
                   looks=model.looks | {"materials": [*materials, magenta]})


def flipped_shell(model: Model, random: Random) -> Model | None:
    """Its winding is reversed, and its normals are left as they were or follow."""
    chosen = a_shell(model, random)
    if not shows(model, chosen):
        return None
    two_sided = any(material.get("doubleSided") for material in model.looks["materials"])
    normals = model.normals.copy()
    if not two_sided and random.integers(2):  # with both sides drawn, that would look the same
        normals[np.unique(model.faces[chosen])] *= -1
    return replace(model, faces=np.where(chosen[:, None], model.faces[:, ::-1], model.faces), normals=normals)


def lost_texture(model: Model, random: Random) -> Model | None:
    """The file is gone, or cut short."""
    images = [image[:random.integers(2) * len(image) // 2] for image in model.images]
    return replace(model, images=images) if images else None


FAULTS: list[tuple[Planting, set[str]]] = [
    (hole, {"open-edges"}), (floating_part, {"floating-pieces"}), (z_fighting, {"flicker"}),
    (flipped_shell, {"inside-out", "open-edges"}), (lost_texture, {"missing-textures"})]


def troubles(folder: Path, *options: str) -> dict[Path, set[str]]:
    """For each model, the budgets that warn or fail."""
    reports = map(json.loads, run_once([TENON, "check", folder, "--json", *options], ANY_VERDICT).stdout.splitlines())
    return {Path(report["source"]): {b["name"] for b in report["budgets"] if b["status"] in ("warn", "fail")}
            for report in reports}


def missed(sound: list[Path], plant: Planting, budgets: set[str], random: Random, count: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        made = 0
        for _ in range(100 * count):
            source = sound[random.integers(len(sound))]
            if made < count and (planted := plant(read(source), random)):
                write(planted, Path(folder) / f"{source.stem}-{made}.gltf")
                made += 1
        if made < count:
            raise SystemExit(f"these models have no room for {count} of {plant.__name__}")
        return [path.stem for path, found in troubles(Path(folder), "--only", ",".join(budgets)).items() if not found]


def main() -> None:
    folder, seed, each = [*sys.argv[1:], *["1", "100"][len(sys.argv) - 2:]]
    before = troubles(Path(folder))
    sound = [path for path, found in before.items() if not found and path.suffix in (".gltf", ".glb")]
    warned = sum(map(bool, before.values()))
    show("models that warn", f"{warned} of {len(before)}", "at most 12%", warned <= 0.12 * len(before))
    for index, (plant, budgets) in enumerate(FAULTS):
        names = missed(sound, plant, budgets, np.random.default_rng([int(seed), index]), int(each))
        show(f"{plant.__name__.replace('_', ' ')}, named", f"{int(each) - len(names)} of {each} {' '.join(names)}",
             f"{GOAL:.0%}", len(names) <= (1 - GOAL) * int(each))


if __name__ == "__main__":
    main()
