"""Has Godot load models, with Tenon's add-on."""

import json
import os
import shutil
import subprocess

from support import PROJECT

GODOT = os.environ.get("GODOT") or shutil.which("godot")


def inspect(case, jobs):
    """What tests/judges/godot/inspect.gd found for each job. An error or warning from Godot is a failure."""
    project = case.folder / "godot"
    shutil.copytree(PROJECT / "tests" / "judges" / "godot", project, dirs_exist_ok=True)
    shutil.copytree(PROJECT / "engines" / "godot" / "addons", project / "addons", dirs_exist_ok=True)
    for job in jobs:
        shutil.copy(case.folder / job["file"], project)
    (project / "jobs.json").write_text(json.dumps(jobs))
    (project / ".godot").mkdir()  # the editor would have made this
    (project / ".godot" / "global_script_class_cache.cfg").write_text("list=[]\n")
    with open(project / "said.txt", "w+") as log:  # a pipe may lose what is printed just before it quits
        subprocess.run([GODOT, "--headless", "--path", project], stdout=log, stderr=log, timeout=300)
        log.seek(0)
        said = log.read().splitlines()
    shutil.rmtree(project)
    case.assertIn("FINISHED", said, [line[:200] for line in said[-9:]])
    said = said[:said.index("FINISHED")]  # some builds complain as they shut down, whatever they ran
    case.assertEqual([line for line in said if line.startswith(("ERROR", "WARNING", "SCRIPT ERROR"))], [])
    found = [json.loads(line[6:]) for line in said if line.startswith("FOUND ")]
    case.assertEqual([one["error"] for one in found], [0] * len(jobs))
    return found
