"""Scores `tenon materials` on Unity and Godot projects, by the projects' own files.

Usage: engine_projects.py FOLDER [FLAG]... Each subfolder is a project, and the flags go to Tenon.
A material is right if it has just the maps and the mode of a material file that the project gives
that surface. It is wrong if it has a map or a mode that none of them has, and else it falls short."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any, Iterator

from engine_truth import Godot, Material, Unity, surfaces_of
from support import TENON, run_once, show

MODELS = (".fbx", ".obj", ".dae", ".glb", ".gltf")
UNITY_TEMPLATES = ("ExampleAssets", "SampleSceneAssets", "Standard Assets")  # many projects have these
GRADES = ("right", "right, but its colour image is absent", "short", "wrong")


def grade(project: Path, found: dict[str, Any], wanted: Material) -> str:
    maps = {role: project / file for role, file in found["maps"].items() if role != "height"}
    ours, theirs = set(maps.values()), set(wanted.maps.values())
    if wanted.may_have:
        stray = ours - wanted.may_have or ("color" in maps and maps["color"] != wanted.maps.get("color", maps["color"]))
    else:
        stray = ours - theirs or any(maps[role] != wanted.maps.get(role) for role in ("color", "normal") if role in maps)
    if stray or (wanted.see_through is False and found["kind"] != "opaque"):
        return "wrong"
    has_values = bool(ours) or str(wanted.path).endswith(found.get("material_file") or "?")
    if not ours and not theirs and not has_values and found.get("material_file"):
        return "wrong"
    has_mode = not wanted.see_through or found["kind"] == "transparent"
    if not (theirs <= ours and has_values and has_mode):
        return "short"
    return GRADES[found["finding"] == "magenta"]


def grades_of(project: Path, truth: Unity | Godot, report: dict[str, Any]) -> Iterator[str]:
    model = Path(report["source"])
    surfaces = surfaces_of(model)
    ours = report.get("materials", [])
    distinct = {(surface.material, *(str(choice.path) for choice in choices)): choices
                for surface, choices in zip(surfaces, truth.choices(model, surfaces)) if choices}
    for (name, *paths), choices in distinct.items():
        own = [found for found in ours if found["name"] == name or (name in ("", "DefaultMaterial") and found["name"] == model.stem)]
        split = [found for found in ours if found["name"] in [choice.name for choice in choices]]
        candidates = split + own or (ours if len(ours) == 1 else [])
        best = min((grade(project, found, choice) for found in candidates for choice in choices), key=GRADES.index, default="short")
        if best in ("short", "wrong"):
            print(f"{best}: {model.relative_to(project)}: '{name}' is {[Path(path).name for path in paths]}, and we have",
                  report.get("error") or [(found.get("material_file"), found["kind"], found["maps"]) for found in candidates])
        yield best


def score(project: Path, flags: list[str]) -> Counter[str]:
    truth: Unity | Godot = Unity(project) if any(project.rglob("*.mat")) else Godot(project)
    models = [path for path in sorted(project.rglob("*")) if path.suffix.lower() in MODELS and path.is_file()
              and not set(path.relative_to(project).parts) & set(UNITY_TEMPLATES)]
    run = run_once([TENON, "materials", *models, "--textures", project, "--json", *flags], exits=(0, 1))
    reports = [json.loads(line) for line in run.stdout.splitlines()][:len(models)]
    return Counter(found for report in reports for found in grades_of(project, truth, report))


def show_score(name: str, grades: Counter[str]) -> None:
    count, absent = grades.total(), grades[GRADES[1]]
    right, wrong = grades["right"] + absent, grades["wrong"]
    show(name, f"{right} of {count} right ({absent} lack their colour image), {wrong} wrong",
         "85% right, under 1% wrong", right >= 0.85 * count and wrong < 0.01 * count)


def main() -> None:
    scores = {project.name: score(project.resolve(), sys.argv[2:]) for project in sorted(Path(sys.argv[1]).iterdir())}
    for name, grades in scores.items():
        show_score(name, grades)
    show_score("all projects", sum(scores.values(), Counter()))


if __name__ == "__main__":
    main()
