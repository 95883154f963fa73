"""From a changed parameter to a GLB at the studio's client, and the server's memory over 1,000 changes."""

import http.client
import json
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from support import TENON, blender_startup, show

CHANGES = 1000
WARM_UP = 100  # changes, which fill the cache


class Client:
    """Asks as the page does, over one connection."""

    def __init__(self, address: str) -> None:
        self.base = urlsplit(address).path
        self.connection = http.client.HTTPConnection(urlsplit(address).netloc)

    def send(self, route: str, **asked: Any) -> Any:
        self.connection.request("POST", self.base + route, json.dumps(asked))
        answer = json.loads(self.connection.getresponse().read().partition(b"\n")[0])
        if "error" in answer:
            raise SystemExit(f"{route} {asked}: {answer['error']}")
        return answer

    def change(self, source: str, flags: list[list[str]], routes: list[str]) -> list[float]:
        """The seconds from the change to the end of each route's answer."""
        start, seconds = time.perf_counter(), []
        for route in routes:
            self.send(route, source=source, flags=flags, lane="view")
            seconds.append(time.perf_counter() - start)
        return seconds


def nudged(parameters: list[Any], turn: int) -> list[list[str]]:
    """A new seed, and the first slider moved a little, so that nothing comes from the cache."""
    sliders = [one for one in parameters if one["type"] == "number" and one["default"] != "auto" and one["max"] is not None]
    moved = [f"{one['name']}={float(one['default']) + (one['max'] - float(one['default'])) * turn / 50}" for one in sliders[:1]]
    return [["set", text] for text in (f"seed={turn + 1}", *moved)]


def time_catalogue(client: Client) -> None:
    medians: dict[str, list[float]] = {}
    for name in (recipe["name"] for recipe in client.send("home")["catalogue"]):
        parameters = client.send("geometry", source=name)["recipe"]["parameters"]
        runs = [client.change(name, nudged(parameters, turn), ["geometry", "textures"]) for turn in (1, 2, 3)]
        medians[name] = [statistics.median(stage) for stage in zip(*runs)]
    startup = blender_startup()
    for index, (stage, goal) in enumerate((("geometry", 0.1), ("quick textures", 0.5))):
        seconds = statistics.median(times[index] for times in medians.values())
        slowest = max(medians, key=lambda name: medians[name][index])
        show(f"studio, {stage}, median recipe", f"{seconds * 1000:.0f} ms, {seconds / startup:.3f} of Blender's start-up",
             f"at most {goal}", seconds <= goal * startup)
        print(f"  the slowest is {slowest}, {medians[slowest][index] * 1000:.0f} ms")


def resident_megabytes(process: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1024


def watch_memory(client: Client, process: int) -> None:
    """As in dragging a slider: each change gets its geometry, and each tenth is built in full."""
    draw, samples = random.Random(1), []
    for turn in range(1, WARM_UP + CHANGES + 1):
        flags = [["set", f"height={draw.uniform(0.3, 0.8)}"], ["texture-size", "256"]]
        client.change("stool.lua", flags, ["geometry"] if turn % 10 else ["geometry", "textures", "build"])
        if turn % 10 == 0:
            client.send("poll")  # the build's memory is freed after its answer, and before this one
            samples.append(resident_megabytes(process))
    before, after = statistics.median(samples[WARM_UP // 10 - 5:WARM_UP // 10]), statistics.median(samples[-5:])
    show(f"studio, memory over {CHANGES:,} changes", f"{before:.1f} MB, then {after:.1f} MB", "no growth, within 5%", after <= 1.05 * before)


def main(folder: Path) -> None:
    subprocess.run([TENON, "new", "stool"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    for measures_memory in (False, True):
        command = [str(TENON), "studio", "--no-open", "--quiet", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            try:
                client = Client(process.stdout.readline().strip())
                if measures_memory:
                    watch_memory(client, process.pid)
                else:
                    time_catalogue(client)
            finally:
                process.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
