"""Converts a GLB of a million triangles, beside glTF-Transform's copy.

If RELEASED names an earlier build of the command, that is timed too.
"""

import os
import tempfile
from pathlib import Path

from check import make
from support import JUDGES, TENON, measure, show


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, copy = make(Path(folder), 1, 707, 708), Path(folder) / "copy.glb"
        ours = measure([TENON, "convert", source, "-o", copy], 9)
        peer = measure(["node", JUDGES / "compress.js", "copy", source, copy], 9)
        show("Convert a million triangles", f"{ours.seconds:.2f} s, {ours.seconds / peer.seconds:.2f} of glTF-Transform's",
             "at most 1", ours.seconds <= peer.seconds)
        if "RELEASED" in os.environ:
            ratio = ours.seconds / measure([os.environ["RELEASED"], "convert", source, "-o", copy], 9).seconds
            show("", f"{ratio:.2f} of the released build's", "at most 1.1", ratio <= 1.1)


if __name__ == "__main__":
    main()
