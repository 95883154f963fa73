"""Runs `tenon studio` on a free port, and talks to it as its page does."""

import http.client
import json
import subprocess
import sys
import time
from urllib.parse import urlsplit

import support
from support import SKIPPED, TENON, Case

QUICK = [["texture-size", "64"], ["lods", "none"], ["lightmap", "none"]]


class Studio:
    def __init__(self, folder, *arguments, command=TENON, env=None):
        self.process = subprocess.Popen([command, "studio", *arguments], cwd=folder, env=env, text=True,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]
        self.port, self.base = urlsplit(self.address).port, urlsplit(self.address).path

    def stop(self):
        """Its exit code, and what it wrote to standard error."""
        self.process.terminate()
        errors = self.process.communicate(timeout=60)[1]
        return self.process.returncode, errors

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read(), response.headers
        finally:
            connection.close()

    def send(self, route, upload=b"", **asked):
        status, body, _ = self.request("POST", self.base + route, json.dumps(asked).encode() + b"\n" + upload)
        assert status == 200, body
        line, _, rest = body.partition(b"\n")
        return {**json.loads(line), "bytes": rest}

    def wait_for_lane(self, lane):
        for _ in range(3000):
            if self.send("poll", paths=[], of=lane)["stage"] is not None:
                return
            time.sleep(0.01)
        raise AssertionError(f"nothing ran in the lane {lane}")


class StudioCase(Case):
    """The studio runs in the folder `top`, so that the test's own folder is outside its reach."""

    def setUp(self):
        super().setUp()
        self.top = self.folder / "top"
        self.top.mkdir()
        self.studio = self.start("--no-open", "--port", "0")

    def start(self, *arguments, **options):
        studio = Studio(self.top, *arguments, **options)

        def stop():
            if studio.process.returncode is None:
                code, errors = studio.stop()
                self.assertEqual(code, 0, errors)

        self.addCleanup(stop)
        return studio


def main():
    if subprocess.run([TENON, "studio", "--help"], capture_output=True, check=False).returncode:
        print("skipped: this build has no studio")
        sys.exit(SKIPPED)
    support.main()
