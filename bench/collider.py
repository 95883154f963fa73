"""Fits colliders beside CoACD, with both held to 32 vertices a hull.

Times are CPU seconds. Tenon aims at what a player can feel, so it should take fewer shapes than
CoACD, and may fit less closely. Fit is measured both ways, as a share of the diagonal: from the
collider's outer surface to the solid, and from the mesh to the collider.
"""

import importlib
import json
import statistics
import time
from pathlib import Path
from typing import Any

from models import models, spread
from support import TENON, run_once, show

np: Any = importlib.import_module("numpy")
spatial: Any = importlib.import_module("scipy.spatial")
coacd: Any = importlib.import_module("coacd")
Array = Any

MOST_MODELS = 12  # CoACD takes up to a minute on each


def samples_on(triangles: Array, count: int) -> Array:
    random = np.random.default_rng(1)
    sides = triangles[:, 1:] - triangles[:, :1]
    areas = np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1)
    chosen = random.choice(len(triangles), count, p=areas / areas.sum())
    return np.einsum("ij,ijk->ik", random.dirichlet((1, 1, 1), count), triangles[chosen])


def is_inside(triangles: Array, point: Array) -> bool:
    """By the generalised winding number (Jacobson, Kavan and Sorkine-Hornung 2013)."""
    rays = triangles - point
    a, b, c = (rays / np.linalg.norm(rays, axis=2, keepdims=True)).transpose(1, 0, 2)
    below = 1 + (a * b + b * c + c * a).sum(axis=1)
    return bool(np.arctan2((a * np.cross(b, c)).sum(axis=1), below).sum() > np.pi)


def outside_by(hulls: list[Any], points: Array) -> Array:
    """For each point, how far it is beyond the nearest hull; negative inside one."""
    return np.min([(points @ hull.equations[:, :3].T + hull.equations[:, 3]).max(axis=1)
                   for hull in hulls], axis=0)


def misfit(triangles: Array, shapes: list[Array]) -> tuple[float, float]:
    """The root mean square and the greatest of the distances, in percent of the diagonal."""
    diagonal = np.linalg.norm(np.ptp(triangles.reshape(-1, 3), axis=0))
    hulls = [spatial.ConvexHull(np.array(shape), qhull_options="QJ") for shape in shapes]
    skin = samples_on(np.concatenate([hull.points[hull.simplices] for hull in hulls]), 4000)
    skin = skin[outside_by(hulls, skin) > -1e-4 * diagonal]
    surface = samples_on(triangles, 400_000)
    off = spatial.cKDTree(surface).query(skin)[0]
    for i in np.flatnonzero(off > 0.004 * diagonal):
        off[i] *= not is_inside(triangles, skin[i])
    uncovered = np.maximum(outside_by(hulls, surface[:20_000]), 0)
    rms = np.sqrt((np.mean(off**2) + np.mean(uncovered**2)) / 2)
    return 100 * rms / diagonal, 100 * max(off.max(), uncovered.max()) / diagonal


def run_coacd(triangles: Array) -> tuple[float, list[Array]]:
    vertices, corners = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
    coacd.set_log_level("error")
    start = time.process_time()
    parts = coacd.run_coacd(coacd.Mesh(vertices, corners.reshape(-1, 3)), decimate=True,
                            max_ch_vertex=32)
    return time.process_time() - start, [points for points, _ in parts]


def compare(model: Path) -> tuple[float, float, float, float]:
    """Our speed, shapes, RMS distance and greatest distance, each over CoACD's."""
    ours = json.loads(run_once([TENON.parent / "bench_collider", model]).stdout)
    triangles = np.array(ours["corners"]).reshape(-1, 3, 3)
    seconds, theirs = run_coacd(triangles)
    ratio = seconds / ours["seconds"]
    rms, most = misfit(triangles, ours["shapes"])
    peer_rms, peer_most = misfit(triangles, theirs)
    print(f"{model.stem}: {ours['seconds']:.2f} s against {seconds:.1f}; {len(ours['shapes'])} shapes against "
          f"{len(theirs)}; RMS {rms:.2f}% against {peer_rms:.2f}; most {most:.2f}% against {peer_most:.2f}", flush=True)
    return ratio, len(ours["shapes"]) / len(theirs), rms / peer_rms, most / peer_most


def main() -> None:
    speeds, shapes, rms, most = (list(column) for column in zip(*map(compare, models(MOST_MODELS))))
    show("median, speed over CoACD's", spread(speeds), "50 times", statistics.median(speeds) >= 50)
    show("median, shapes over CoACD's", spread(shapes), "at most 1", statistics.median(shapes) <= 1)
    print(f"median, distance over CoACD's: RMS {spread(rms)}; greatest {spread(most)}")


if __name__ == "__main__":
    main()
