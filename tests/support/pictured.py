"""The examples in docs/modeling.md, each of which follows its picture."""

import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"


def pictured_examples() -> dict[Path, str]:
    """A whole recipe for each picture. The page's first block is the start of them all."""
    page = (DOCS / "modeling.md").read_text()
    start = re.findall(r"```lua\n(.*?)```", page, re.S)[0]
    return {DOCS / picture: f"{start}return tenon.recipe {{ format = 1, build = function(prop, p)\n{body}end }}\n"
            for picture, body in re.findall(r"\]\((images/[^)]+)\)\n\n```lua\n(.*?)```", page, re.S)}
