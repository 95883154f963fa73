"""Reads the public surface from what was built. Each name is one line of text."""

import json
import re
import runpy
import subprocess
import tempfile
from pathlib import Path

from support import PROJECT, TENON

BUILD = Path(TENON).parent
HEADER = PROJECT / "include" / "tenon" / "tenon.h"
REFERENCE = runpy.run_path(str(PROJECT / "scripts" / "lua-reference"))
QUICK = ["--maps", "none", "--lods", "none"]
KEYED_BY_USERS = {"parts", "lightmap_islands", "seconds", "maps"}


def output(*command, cwd=None):
    done = subprocess.run([str(word) for word in command], cwd=cwd, capture_output=True, text=True)
    assert done.stdout, f"{command} printed nothing:\n{done.stderr}"
    return done.stdout


def symbols(*arguments):
    lines = output("nm", "--extern-only", "--defined-only", *arguments).splitlines()
    # C++ templates leave weak symbols, which cannot clash with a user's.
    return {words[2] for words in map(str.split, lines) if len(words) == 3 and words[1] not in "VW"}


def exported():
    return symbols("--dynamic", BUILD / "libtenon.so")


def header_text():
    """Without comments or directives, and on one line."""
    text = re.sub(r"/\*.*?\*/|//[^\n]*", "", HEADER.read_text(), flags=re.S).replace("\\\n", "")
    return " ".join(re.sub(r'^(#.*|extern "C" \{)', "", text, flags=re.M).split())


def enum_values(text):
    """As the compiler counts them."""
    names = [name for body in re.findall(r"\benum \w* ?\{(.*?)\}", text)
             for name in re.findall(r"(?:^|,) ?(\w+)", body)]
    prints = "".join(f'printf("c enum {name} = %d\\n", (int){name});' for name in names)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-x", "c", "-", "-include", HEADER, "-o", f"{folder}/values"],
                       input=f"#include <stdio.h>\nint main(void) {{{prints}}}", text=True, check=True)
        return output(f"{folder}/values").splitlines()


def c_names():
    text = header_text()
    yield from (f"c symbol {name}" for name in exported())
    yield from (f"c macro {name}" for name in re.findall(r"#\s*define (TN_\w+)", HEADER.read_text()))
    yield from enum_values(text)
    for name, body in re.findall(r"\bstruct (\w+) \{(.*?)\}", text):
        for place, declaration in enumerate(body.split(";")[:-1]):
            yield f"c struct {name} {place:02} {declaration.strip()}"
    for declaration in re.findall(r"(?:TN_API|typedef|static inline) ([^;{]*\))", text):
        yield "c call " + re.sub(r"(?<=[\w ][ *])\w+(?=[,)\[])", "", declaration).replace(" ,", ",") \
            .replace(" )", ")")


def commands():
    return re.findall(r"^  ([a-z][-a-z]*)", output(TENON, "--help"), re.M)


def flags(command):
    """Each with the usage of its value."""
    return re.findall(r"^  (--\S+) (\S*)", output(TENON, command, "--help"), re.M)


def command_names():
    for command in commands():
        yield f"command {command}"
        for flag, usage in flags(command):
            yield f"command {command} {flag}"
            yield from (f"choice {flag} {choice}" for choice in re.split("[|,]", usage)
                        if re.fullmatch("[-a-z]+", choice))


def library_names():
    """Such as `name tenon.vec`, `method vec:dot`, `measure seat of! on!` and `budget pivot ...`."""
    modules = [section.title for section in REFERENCE["read_all"]() if "." in section.title]
    return output(BUILD / "tests" / "print_names", *modules).splitlines() + [
        f"measure {name} {keys.replace(',', '')}" for name, keys in
        re.findall(r'^define\("(\w+)", "(.*?)"', (PROJECT / "src/recipe/measures.lua").read_text(), re.M)]


def recipe_api_names():
    for line in library_names():
        kind, name, *keys = line.split()
        if kind == "measure":
            yield from (f"lua key tenon.measure.{name}.{key.rstrip('!')}" for key in keys if key != "...")
        else:
            yield line if kind == "budget" else f"lua {line}"
    for section in REFERENCE["read_all"]():
        yield from (f"lua key {kind.name}.{member.name.rstrip('?')}" for kind in section.types
                    for member in kind.members if not member.type.startswith("fun(self"))


def recipe_names():
    for recipe in json.loads(output(TENON, "list", "--json"))["recipes"]:
        info = json.loads(output(TENON, "info", recipe["name"], "--json"))
        start = f"recipe {recipe['name']}"
        yield start
        for item in info["parameters"]:
            yield f"{start} parameter {item['name']} {item['type']} {item['unit']}".strip()
            yield from (f"{start} parameter {item['name']}={choice}" for choice in item["choices"] or [])
        yield from (f"{start} input {item['name']}" for item in info["inputs"])
        yield from (f"{start} budget {item['name']} exit {item['exit']}" for item in info["budgets"])
        yield from (f"{start} falsifier {item['name']}" for item in info["falsifiers"])


def key_paths(value, path):
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, path)
    elif isinstance(value, dict) and path.rpartition(".")[2] not in KEYED_BY_USERS:
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from key_paths(item, f"{path}.{key}")


def report_names():
    """The keys of each kind of JSON report."""
    runs = {
        "new": ["new", "stool"],
        "build": ["build", "wooden-barrel", *QUICK, "--falsify", "stray-vert", "--force",
                  "-o", "prop.gltf"],
        "fault": ["build", "wooden-barrel", *QUICK, "--falsify", "double-up", "--force",
                  "-o", "faulty.glb"],
        "check": ["check", "faulty.glb"],
        "prove": ["prove", "stool.lua", *QUICK],
        "convert": ["convert", "prop.gltf", "-o", "prop.obj"],
        "render": ["render", "prop.gltf", "--size", "32x32", "-o", "still.png"],
        "materials": ["materials", "prop.obj", "--textures", "."],
        "batch": ["batch", "batch.json"],
        "list": ["list"],
        "info": ["info", "picket-fence"],
        "error": ["check", "missing.glb"],
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "batch.json").write_text(json.dumps({"format": 1, "jobs": [
            {"source": "stool.lua", "options": {"maps": "none"}, "outputs": ["batch.glb"]}]}))
        for kind, arguments in runs.items():
            report = json.loads(output(TENON, *arguments, "--json", cwd=folder))
            assert ("error" in report) == (kind == "error"), report
            yield from key_paths(report, f"json {arguments[0] if kind == 'fault' else kind}")


def everything():
    return {*c_names(), *command_names(), *recipe_api_names(), *recipe_names(), *report_names()}
