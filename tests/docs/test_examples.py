"""Runs the manual's examples as written, against an installed Tenon. CONTRIBUTING.md has the rules."""

import json
import re
import shlex
from pathlib import Path

from stand_ins import STAND_INS
from support import PROJECT, main
from support.installed import InstalledCase

PAGES = [PROJECT / "README.md", PROJECT / "CONTRIBUTING.md", *sorted(PROJECT.glob("docs/*.md"))]

# A block is not run if one of its lines starts with one of these.
EXCEPTED = {
    "brew ": "needs macOS",
    "wsl ": "needs Windows",
    "sbatch ": "needs a Slurm cluster",
    "sudo ": "changes the system; tests/install does the same in a scratch folder",
    "tenon studio": "serves until it is stopped; tests/studio runs it",
    "scripts/": "builds, tests, fuzzes or times the checkout itself",
    "bench/": "times the checkout against its peers",
}
# A piece of a recipe is compiled, and not run.
FRAGMENT = 'return require("tenon").recipe { format = 1, build = function()\n%send }'
FILE_NAME =  r"([-\w./]+\.\w+)"


def blocks(page):
    """The language and text of each fenced block, and the file that it names, if any."""
    for before, language, text in re.findall(r"(.*?)^```(\w*)\n(.*?)^```$", page.read_text(), re.M | re.S):
        named = re.match(rf"(?:--|//) {FILE_NAME}\s", text) or re.search(rf"`{FILE_NAME}`:\s*\Z", before)
        yield language, text, named and named[1]


def checking_exit_codes(script):
    """A command whose comment says `exit 17` or `exits 17` must do so, and any other must pass."""
    return "set -eo pipefail\n" + re.sub(r"\s+#.*\bexits?(?: with| code)? ([1-9]\d*).*",
                                         r" && exit 1 || test $? = \1", script)


class Examples(InstalledCase):
    def supply_stand_ins(self, script):
        for name, make in STAND_INS.items():
            read = re.search(rf"(?<!-o)(?<!--out-dir) {re.escape(name)}", script)
            if read and not (self.folder / name).exists():
                make(self)

    def run_page(self, page):
        here = self.folder
        for language, text, name in blocks(page):
            reasons = [why for start, why in EXCEPTED.items() if f"\n{start}" in f"\n{text}"]
            if name:
                self.write(here / name, text)
            elif language == "json":
                json.loads(text)
            elif language == "lua":
                self.write("fragment.lua", FRAGMENT % text)
                self.tenon("info", "fragment.lua")
            elif language == "sh" and reasons:
                print(f"{page.name}: not run, as it {reasons[0]}: {text.splitlines()[0]}")
            elif language == "sh":
                self.supply_stand_ins(text)
                printed = self.shell(f"cd {shlex.quote(str(here))}\n{checking_exit_codes(text)}echo; pwd")
                here = Path(printed.splitlines()[-1])

    def test_a_wrong_example_fails(self):
        for line in ("tenon build no-such-recipe", "tenon list  # exits 2", "tenon lost  # exits 3"):
            with self.subTest(line), self.assertRaises(AssertionError):
                self.run_page(self.write("page.md", f"```sh\n{line}\ntenon list\n```\n"))
        self.run_page(self.write("page.md", "```sh\ntenon lost  # exits 2\n```\n"))


for path in PAGES:
    setattr(Examples, f"test_{path.stem.lower()}", lambda self, page=path: self.run_page(page))

if __name__ == "__main__":
    main()
