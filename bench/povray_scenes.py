"""How alike Tenon and POV-Ray draw the scenes that are named on the command line.

Both draw flat colours from two opposite sides. With `--keep FOLDER` first, the pictures stay there.
"""

import json
import math
import re
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator, Sequence

from pixels import rgba
from support import TENON, run_once, show

WIDTH, HEIGHT, LENS_MM, FILM_MM = 320, 240, 50, 36
VIEWS = ((0.5, 0.45, -0.74), (-0.62, -0.35, 0.7))  # toward the camera, in the scene's axes
LIBRARY = "/usr/share/povray-3.7/include"
OTHER_COLOUR = 32  # of 255, in any channel

Point = Sequence[float]


def without_floors(text: str) -> str:
    """An endless plane would fill POV-Ray's picture, and Tenon leaves it out."""
    kept, depth, floor = "", 0, ""
    for piece in re.split(r"((?<!= )\bplane\s*\{|[{}])", text):
        if floor or (depth == 0 and piece.startswith("plane")):
            floor += piece
        else:
            kept += piece
        depth += piece.endswith("{") - (piece == "}")
        if depth == 0:
            kept, floor = kept + floor * ("clipped_by" in floor), ""
    return kept


def moved(node: Any, point: Point) -> Point:
    if "matrix" in node:
        return [sum(v * m for v, m in zip((*point, 1), node["matrix"][k::4])) for k in range(3)]
    p = [v * s for v, s in zip(point, node.get("scale", (1, 1, 1)))]
    *q, w = node.get("rotation", (0, 0, 0, 1))
    t = [2 * (q[k - 2] * p[k - 1] - q[k - 1] * p[k - 2]) for k in range(3)]
    return [p[k] + w * t[k] + q[k - 2] * t[k - 1] - q[k - 1] * t[k - 2] + offset
            for k, offset in enumerate(node.get("translation", (0, 0, 0)))]


def corners(gltf: Any, index: int) -> Iterator[Point]:
    """Of the bounds of each mesh under a node, in its parent's frame."""
    node = gltf["nodes"][index]
    for primitive in gltf["meshes"][node["mesh"]]["primitives"] if "mesh" in node else ():
        bounds = gltf["accessors"][primitive["attributes"]["POSITION"]]
        for bits in range(8):
            yield moved(node, [bounds["max" if bits >> k & 1 else "min"][k] for k in range(3)])
    for child in node.get("children", ()):
        yield from (moved(node, point) for point in corners(gltf, child))


def flattened(gltf: Any, white: bool) -> str:
    """Opaque and unlit. A face that has one side is still unseen from behind."""
    materials = [*gltf.get("materials", ()), {}]
    flat = {"alphaMode": "OPAQUE", "extensions": {"KHR_materials_unlit": {}},
            "emissiveFactor": [0, 0, 0], **({"pbrMetallicRoughness": {}} if white else {})}
    meshes = [{"primitives": [
        {"material": len(materials) - 1, **primitive,
         "attributes": {name: values for name, values in primitive["attributes"].items()
                        if not (white and name == "COLOR_0")}}
        for primitive in mesh["primitives"]]} for mesh in gltf["meshes"]]
    return json.dumps({**gltf, "meshes": meshes, "extensionsUsed": ["KHR_materials_unlit"],
                       "materials": [{**material, **flat} for material in materials]})


def draw_with_povray(scene: Path, eye: Point, middle: Point, picture: Path) -> bytes:
    angle = math.degrees(2 * math.atan(FILM_MM / 2 / LENS_MM))
    copy = picture.with_suffix(".pov")
    copy.write_text(
        without_floors(scene.read_text(errors="replace"))
        + "\nbackground { rgbt <0, 0, 0, 1> } sky_sphere { pigment { rgbt 1 } }\n"
        + "camera { perspective location <%r, %r, %r> right %r * x up y sky y direction z angle %r "
          "look_at <%r, %r, %r> }\n" % (*eye, WIDTH / HEIGHT, angle, *middle))
    run_once(["env", "-C", picture.parent, "povray", "-D", "+Q1", "+UA", "+WT1", f"+W{WIDTH}",
              f"+H{HEIGHT}", "+A0.05", "+R3", "-J", f"+L{scene.parent}", f"+I{copy.name}",
              f"+O{picture.name}"])
    return rgba(picture)


def draw_with_tenon(model: Path, eye: Point, middle: Point, picture: Path) -> bytes:
    places = [f"{x},{z},{y}" for x, y, z in (eye, middle)]
    run_once([TENON, "render", model, "--lighting", "plain", "--size", f"{WIDTH}x{HEIGHT}",
              "--lens", LENS_MM, f"--camera={places[0]}", f"--look-at={places[1]}", "-o", picture])
    return rgba(picture)


def compare(scene: Path, folder: Path) -> None:
    model = folder / "model.gltf"
    run_once([TENON, "convert", scene, "--up", "y-left", "--allow-path", LIBRARY, "-o", model])
    gltf = json.loads(model.read_text())
    points = [point for root in gltf["scenes"][0]["nodes"] for point in corners(gltf, root)]
    low, high = ([end(axis) * sign for axis, sign in zip(zip(*points), (1, 1, -1))]
                 for end in (min, max))
    middle = [(a + b) / 2 for a, b in zip(low, high)]
    both = either = inner = alike = 0
    for number, view in enumerate(VIEWS):
        eye = [m + 1.6 * math.dist(low, high) * v for m, v in zip(middle, view)]
        name = f"{scene.parent.name}-{scene.stem}-{number}"
        theirs = draw_with_povray(scene, eye, middle, folder / f"{name}-povray.png")
        model.write_text(flattened(gltf, white=True))
        mask = draw_with_tenon(model, eye, middle, folder / "mask.png")
        model.write_text(flattened(gltf, white=False))
        ours = draw_with_tenon(model, eye, middle, folder / f"{name}-tenon.png")
        for i in range(0, len(ours), 4):
            covered = (theirs[i + 3] >= 128, mask[i] >= 188)  # half, and half in sRGB
            both += all(covered)
            either += any(covered)
            if theirs[i + 3] == mask[i] == 255:
                inner += 1
                alike += all(abs(ours[k] - theirs[k]) < OTHER_COLOUR for k in range(i, i + 3))
    overlap = both / max(either, 1)
    show(f"{scene.parent.name}/{scene.name}",
         f"silhouette {overlap:.3f}, colour {alike / max(inner, 1):.3f}", "0.95", overlap >= 0.95)


def main() -> None:
    keep = sys.argv[1:2] == ["--keep"]
    with tempfile.TemporaryDirectory() as folder:
        for scene in sys.argv[3 if keep else 1:]:
            compare(Path(scene).resolve(), Path(sys.argv[2] if keep else folder).resolve())


if __name__ == "__main__":
    main()
