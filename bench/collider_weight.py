"""How light the default colliders of a pack are, and how many trip a budget.

usage: collider_weight.py FOLDER_OF_MODELS [FLAG...]
"""

import json
import statistics
import struct
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from models import ANY_VERDICT
from support import TENON, run_once, show


@dataclass
class Weight:
    name: str
    kinds: list[str]  # of each shape
    triangles: int  # as the unity target draws the shapes
    mesh_triangles: int
    tripped: list[str]


def weigh(model: Path, output: Path, flags: list[str]) -> Weight:
    report = json.loads(run_once([TENON, "build", model, "--lods", "none", "--lightmap", "none", "--only", "collider",
                                  "--target", "unity", "-o", output, "--force", "--json", *flags], ANY_VERDICT).stdout)
    data = output.read_bytes()
    file = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
    shapes = [file["nodes"][child] for node in file["nodes"] if node.get("name", "").endswith("_Collider")
              for child in node["children"]]
    corners = sum(file["accessors"][primitive["indices"]]["count"]
                  for shape in shapes for primitive in file["meshes"][shape["mesh"]]["primitives"])
    return Weight(model.stem, [shape["name"].split("_")[-2] for shape in shapes], corners // 3,
                  report["measures"]["triangles"],
                  [budget["name"] for budget in report["budgets"] if budget["status"] in ("warn", "fail")])


def show_share(job: str, names: list[str], count: int) -> None:
    show(job, f"{len(names)} of {count}", "at most 5%", len(names) <= 0.05 * count)
    print("   ", *names)


def main() -> None:
    folder, *flags = sys.argv[1:]
    paths = sorted(path for path in Path(folder).rglob("*") if path.suffix in (".glb", ".gltf", ".obj"))
    with tempfile.TemporaryDirectory() as scratch:
        weights = [weigh(path, Path(scratch) / "prop.glb", flags) for path in paths]
    counts = [len(weight.kinds) for weight in weights]
    show("shapes", f"median {statistics.median(counts):g}, most {max(counts)}", "a median of 4 at most",
         statistics.median(counts) <= 4)
    print("   ", dict(Counter(kind for weight in weights for kind in weight.kinds).most_common()))
    show_share("more triangles than the mesh",
               [f"{w.name}:{w.triangles}/{w.mesh_triangles}" for w in weights if w.triangles > w.mesh_triangles],
               len(weights))
    show_share("trip a collider budget", [f"{w.name}:{','.join(w.tripped)}" for w in weights if w.tripped], len(weights))


if __name__ == "__main__":
    main()
