"""`convert --compress meshopt` against gltfpack's `-cc -kn -km -kv`: size and time."""

import statistics
import tempfile
from pathlib import Path

from models import WEBASSEMBLY_SLOWDOWN, models, spread
from support import JUDGES, TENON, measure, show

GLTFPACK = ["node", JUDGES / "node_modules" / "gltfpack" / "cli.js"]


def main() -> None:
    sizes, times = [], []
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder) / "ours.glb", Path(folder) / "theirs.glb"
        start_up = measure(["node", "-e", ""]).seconds
        for model in models():
            seconds = measure([TENON, "convert", model, "--compress", "meshopt", "-o", ours], 3).seconds
            peer = measure([*GLTFPACK, "-i", model, "-o", theirs, "-cc", "-kn", "-km", "-kv"], 3).seconds
            sizes.append(ours.stat().st_size / theirs.stat().st_size)
            times.append(seconds / (max(peer - start_up, 1e-3) / WEBASSEMBLY_SLOWDOWN))
            print(f"{model.stem:<28} {ours.stat().st_size:>9} bytes, {sizes[-1]:.3f} of gltfpack's, in {times[-1]:.2f} of its time")
    show("Compressed size, of gltfpack's", spread(sizes), "median 1, most 1.1", statistics.median(sizes) <= 1 and max(sizes) <= 1.1)
    show("Time, of gltfpack's", spread(times), "median at most 1", statistics.median(times) <= 1)


if __name__ == "__main__":
    main()
