"""Times matching by name, against Blender's start-up and against a tenth of the work; and a whole
project against one of its models."""

import hashlib
import json
import os
import tempfile
from pathlib import Path

from support import TENON, Cost, blender_startup, measure, show

ENDINGS = [("_D", "_N", "_G", "_AO"), ("_albedo", "_normal_2k", "_gloss", "_height"),
           (" [Albedo]", " [Normal]", " [Gloss]", " [Occlusion]")]
THINGS = ["container", "MetalDoor", "wall_panel", "box", "pipe_rusty", "Roof_Tiles", "crate"]


def write_scene(folder: Path, materials: int) -> None:
    """Ten files to a material: five colour variants, three maps for them all, and two strays."""
    (folder / "t").mkdir(parents=True)
    entries, faces = [], []
    for i in range(materials):
        stem, (color, *maps) = f"{THINGS[i % len(THINGS)]}{i}", ENDINGS[i % len(ENDINGS)]
        colors = [f"{stem}_{tint}{color}.png" for tint in ("red", "blue", "green", "tan", "dirty")]
        for name in (*colors, *(f"{stem}{end}.png" for end in maps), f"icon{i}.png", f"fx{i}_n.tga"):
            os.close(os.open(folder / "t" / name, os.O_CREAT))
        entries.append(f"newmtl m{i}\nmap_Kd {colors[i % 5]}\n")
        faces.append(f"usemtl m{i}\nf 1 2 3\n")
    (folder / "a.mtl").write_text("".join(entries))
    (folder / "a.obj").write_text("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n" + "".join(faces))


def match(materials: int) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_scene(folder, materials)
        cost = measure([TENON, "materials", folder / "a.obj", "--textures", folder / "t", "--names-only", "--json"])
    if [len(m["maps"]) for m in json.loads(cost.stdout)["materials"]] != [4] * materials:
        raise SystemExit("some materials did not find their maps")
    return cost


def write_project(folder: Path, models: int, materials: int) -> None:
    """A Unity project with three maps to a material. Half of its models are left to names."""
    def asset(path: str, text: str, settings: str = "") -> str:
        guid = hashlib.md5(path.encode()).hexdigest()
        (folder / path).write_text(text)
        (folder / f"{path}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{settings}")
        return f"{{fileID: 1, guid: {guid}, type: 2}}"

    files = []
    for i in range(materials):
        maps = "".join(f"    - {slot}:\n        m_Texture: {asset(f'thing{i}{ending}.png', '')}\n"
                       for slot, ending in (("_MainTex", "_D"), ("_BumpMap", "_N"), ("_OcclusionMap", "_AO")))
        files.append(asset(f"look{i}.mat", "--- !u!21 &1\nMaterial:\n  m_Shader: {fileID: 46, guid: "
                           f"0000000000000000f000000000000000}}\n  m_SavedProperties:\n    m_TexEnvs:\n{maps}"))
    for i in range(models):
        own = range(i, materials, models)
        remaps = "".join(f"  - first:\n      name: thing{k}\n    second: {files[k]}\n" for k in own if i % 2)
        asset(f"model{i}.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "".join(f"usemtl thing{k}\nf 1 2 3\n" for k in own),
              f"ModelImporter:\n  externalObjects:\n{remaps}")


def match_project() -> None:
    with tempfile.TemporaryDirectory() as name:
        write_project(Path(name), 200, 1000)
        flags = ["--textures", name, "--names-only", "--json"]
        one, whole = (measure([TENON, "materials", source, *flags]) for source in (f"{name}/model0.obj", name))
    if [len(m["maps"]) for line in whole.stdout.splitlines() for m in json.loads(line)["materials"]] != [3] * 1000:
        raise SystemExit("some of the project's materials did not find their maps")
    ratio = whole.seconds / one.seconds
    show("a project of 200 models and 1,000 materials", f"{whole.seconds:.2f} s, {ratio:.1f} times one model's", "under 10 times", ratio < 10)


def main() -> None:
    small, large, startup = match(5_000), match(50_000), blender_startup()
    share, growth = small.seconds / startup, large.seconds / small.seconds
    show("match 5,000 materials to 50,000 names", f"{small.seconds:.2f} s, {share:.2f} Blender start-ups", "under 1", share < 1)
    show("ten times as many", f"{large.seconds:.2f} s, {growth:.1f} times, {large.megabytes:.0f} MB", "at most 13 times", growth <= 13)
    match_project()


if __name__ == "__main__":
    main()
