"""`tenon check` on large GLBs, against Blender's import of the same file, and how it scales."""

import math
import tempfile
from pathlib import Path

from support import TENON, Cost, blender, measure, run_once, show

# One lathed vase of about 2 * rings * segments triangles, in each cell of a touching grid.
RECIPE = """
local tenon = require "tenon"
return tenon.recipe { format = 1, build = function(prop)
  local profile = { { 0, 0 } }
  for i = 1, %(rings)d do
    profile[#profile + 1] = { 0.52 + 0.01 * math.sin(i * 40 / %(rings)d), i / %(rings)d }
  end
  profile[#profile + 1] = { 0, 1.1 }
  for i = 0, %(count)d - 1 do
    local at = { i %% %(side)d, i // %(side)d, i %% 7 * 0.003 }
    prop:add("vase", tenon.shape.lathe { profile = profile, segments = %(segments)d, at = at })
  end
end, budgets = { tenon.budget { name = "any", min = 1, tenon.measure.shells() } } }
"""


def make(folder: Path, count: int, rings: int, segments: int) -> Path:
    recipe, model = folder / "vases.lua", folder / f"{count}x{rings}x{segments}.glb"
    recipe.write_text(RECIPE % {"count": count, "side": math.isqrt(count), "rings": rings,
                                "segments": segments})
    run_once([TENON, "build", recipe, "--mapping", "box", "--maps", "none", "--lods", "none",
              "--lightmap", "none", "--parts", "merge", "-o", model])
    return model


def scattered_boxes(folder: Path, count: int) -> Path:
    """A third of them float, and a third have no lid, so that the page has all its pictures."""
    quads = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (0, 2, 3, 1), (4, 5, 7, 6), (2, 6, 7, 3)]
    lines = []
    for i in range(count):
        x, y, z = i % 25, 0.3 * (i % 3 == 1), i // 25
        lines += [f"o box{i}", *(f"v {x + 0.7 * (k & 1)} {y + (k >> 1 & 1)} {z + 0.7 * (k >> 2)}" for k in range(8)),
                  *("f " + " ".join(str(k - 8) for k in quad) for quad in quads[:5 if i % 3 == 2 else 6])]
    (folder / "boxes.obj").write_text("\n".join(lines) + "\n")
    return folder / "boxes.obj"


def check(model: Path) -> Cost:
    return measure([TENON, "check", model])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large = make(folder, 1, 707, 708)
        ours = check(large)
        importing = f"import bpy, numpy; numpy.bool = bool; bpy.ops.import_scene.gltf(filepath={str(large)!r})"
        peer = run_once(blender("--python-expr", importing))
        show("check, a million triangles", f"{peer.seconds / ours.seconds:.1f}x Blender's import "
             f"({ours.seconds:.2f} s)", "over 1x", ours.seconds < peer.seconds)
        show("check, peak memory", f"{ours.megabytes:.0f} MB", "under 1 GB", ours.megabytes < 1024)
        growth = ours.seconds / check(make(folder, 1, 224, 224)).seconds
        show("check, ten times the triangles", f"{growth:.1f}x the time", "at most 13x", growth <= 13)
        growth = check(make(folder, 20000, 3, 8)).seconds / check(make(folder, 2000, 3, 8)).seconds
        show("check, ten times the shells", f"{growth:.1f}x the time", "at most 13x", growth <= 13)
        page = measure([TENON, "check", scattered_boxes(folder, 500), "-o", folder / "page.html"], runs=3)
        show("check, the page for 500 parts", f"{page.cpu_seconds:.1f} CPU s", "at most 3", page.cpu_seconds <= 3)


if __name__ == "__main__":
    main()
