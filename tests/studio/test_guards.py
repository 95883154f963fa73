"""Who may talk to the studio, and which files it will touch."""

import json
import os
import random
import time
from pathlib import Path

from support import tiny
from support.recipes import recipe_text
from support.studio import QUICK, StudioCase, main

MODEL = tiny.TRIANGLE + tiny.FACE


class Requests(StudioCase):
    def test_it_listens_on_loopback_alone(self):
        self.assertRegex(self.studio.address, r"^http://127\.0\.0\.1:\d+/[0-9a-f]{32}/$")
        rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
        port = f":{self.studio.port:04X}"
        self.assertEqual([row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"], [f"0100007F{port}"])

    def test_every_request_needs_this_run_s_token(self):
        base, other = self.studio.base, self.start("--no-open", "--port", "0").base
        near = base[:-2] + ("0" if base[-2] != "0" else "1") + "/"
        body = b'{"path": "a.txt", "version": ""}\nwords'
        for prefix in ("/", other, near, base[:-2] + "/", base[:-1], "//" + base):
            for method, name in (("GET", ""), ("GET", "main.js"), ("POST", "save")):
                self.assertEqual(self.studio.request(method, prefix + name, body)[0], 403, prefix + name)
        self.assertEqual(self.files(), [])
        self.assertEqual(self.studio.request("POST", base + "save", body)[0], 200)
        self.assertEqual(self.files(), ["top/a.txt"])

    def test_a_foreign_host_or_origin_is_refused(self):
        port, base = self.studio.port, self.studio.base
        hosts = ["", "example.test", f"example.test:{port}", f"127.0.0.1.example.test:{port}", "127.0.0.1", f"localhost:{port}0"]
        origins = ["null", "http://example.test", f"https://127.0.0.1:{port}", f"http://127.0.0.1:{port + 1}"]
        for headers in [{"Host": host} for host in hosts] + [{"Origin": origin} for origin in origins]:
            for method, name in (("GET", ""), ("POST", "home")):
                self.assertEqual(self.studio.request(method, base + name, b"{}", headers)[0], 403, headers)
        for host in (f"127.0.0.1:{port}", f"localhost:{port}"):
            status, _, headers = self.studio.request("GET", base, None, {"Host": host, "Origin": f"http://{host}"})
            self.assertEqual(status, 200)
            self.assertIn("default-src 'none'", headers["Content-Security-Policy"])

    def test_an_upload_over_the_limit_is_refused_before_it_is_sent(self):
        limit = self.studio.send("home")["uploadLimit"]
        status, body, _ = self.studio.request("POST", self.studio.base + "save", None, {"Content-Length": str(2 * limit)})
        self.assertEqual((status, body), (413, b"The limit for one file is %d MiB.\n" % (limit >> 20)))
        chunked = self.studio.request("POST", self.studio.base + "save", None, {"Transfer-Encoding": "chunked"})
        self.assertEqual(chunked[0], 411)

    def test_any_request_gets_an_answer(self):
        draw = random.Random(1)
        values = [None, 7, True, "", "a", "é/ü", [], [[]], [["set"]], [["set", "x"]], [["lods", "9"]], [[1, 2]], {"a": 1}, "x" * 5000]
        keys = "path version source flags unsaved lane paths of stem ending replace".split()
        routes = "read save vacancy copy poll cancel geometry textures build check export command site lost".split()
        for _ in range(400):
            self.assertIn("bytes", self.studio.send(draw.choice(routes), **{key: draw.choice(values) for key in draw.sample(keys, 7)}))
        for body in (b"", b"\n", b"[", b"[]", b"\xff\xfe{", b'{"a": "\0"}'):
            reply = self.studio.request("POST", self.studio.base + "geometry", body)[1]
            self.assertIn("error", json.loads(reply))


class Folder(StudioCase):
    def setUp(self):
        super().setUp()
        self.write("out/secret.obj", MODEL)
        self.write("out/secret.lua", recipe_text())
        self.write("top/.hidden/secret.lua", recipe_text())
        self.write("top/model.obj", MODEL)
        self.write("top/prop.lua", recipe_text(more='inputs = { { name = "path" } }'))
        (self.top / "door").symlink_to(self.folder / "out")
        for name in ("secret.obj", "secret.lua", "absent.glb"):
            (self.top / name).symlink_to(self.folder / "out" / name)

    def ways_out(self, name):
        return [f"../out/{name}", str(self.folder / "out" / name), f"door/{name}", name, f"new/../../out/{name}"]

    def assert_refused(self, answer):
        self.assertIn("outside the folder", answer.get("error", ""))
        self.assertEqual(answer["bytes"], b"")

    def test_nothing_outside_is_read(self):
        send = self.studio.send
        for path in self.ways_out("secret.lua"):
            self.assert_refused(send("read", path=path))
            for route in ("geometry", "textures", "build", "site", "command"):
                self.assert_refused(send(route, source=path))
        for path in self.ways_out("secret.obj"):
            self.assertEqual(send("poll", paths=[path])["versions"], [""])
            self.assert_refused(send("check", source=path))
            self.assert_refused(send("geometry", source="prop.lua", flags=[["input", f"path={path}"]]))
            for flag in ("high", "rules", "textures", "allow-path"):
                self.assert_refused(send("build", source="model.obj", flags=[[flag, path]]))
        self.assertIn("no flag", send("build", source="model.obj", flags=[["budgets", "../out/secret.lua"]])["error"])
        self.assertIn("hidden", send("read", path=".hidden/secret.lua")["error"])
        self.assertEqual([file["path"] for file in send("home")["files"]], ["model.obj", "prop.lua"])

    def test_a_model_cannot_lead_it_outside(self):
        self.write("out/far.mtl", "newmtl oak\nKd 1 0 0\n")
        self.write("top/model.obj", "mtllib ../out/far.mtl\n" + MODEL)
        self.write("project.godot", "")
        self.write("oak.tres", '[gd_resource type="StandardMaterial3D" format=3]\n[resource]\nalbedo_color = Color(0, 1, 0, 1)\n')
        self.write("top/images/oak_color.tga", tiny.PIXEL)
        answer = self.studio.send("build", source="model.obj", flags=[["textures", "images"], *QUICK], lane="a")
        self.assertIn("verdict", answer)
        self.assertEqual([path for path, _ in answer["read"] if self.top not in (self.top / path).resolve().parents], [])

    def test_nothing_outside_is_written(self):
        before = self.files()
        for path in self.ways_out("absent.glb"):
            self.assert_refused(self.studio.send("save", b"words", path=path, version=""))
            self.assert_refused(self.studio.send("export", source="prop.lua", flags=[["output", path], *QUICK], replace=True))
        self.assertEqual(self.files(), before)
        (self.top / "prop.bin").symlink_to(self.folder / "out" / "secret.obj")
        self.assert_refused(self.studio.send("export", source="prop.lua", flags=[["output", "prop.gltf"], *QUICK], replace=True))
        self.assertEqual((self.folder / "out" / "secret.obj").read_text(), MODEL)

    def test_a_save_names_the_version_that_it_replaces(self):
        send, first = self.studio.send, self.studio.send("read", path="prop.lua")["version"]
        self.assertTrue(send("save", b"new", path="prop.lua", version="")["conflict"])
        second = send("save", b"mine", path="prop.lua", version=first)["version"]
        self.write("top/prop.lua", "theirs")
        self.assertTrue(send("save", b"mine again", path="prop.lua", version=second)["conflict"])
        self.assertEqual((self.top / "prop.lua").read_text(), "theirs")
        self.assertEqual(send("vacancy", stem="prop", ending=".lua")["path"], "prop-2.lua")


class Starting(StudioCase):
    def test_what_cannot_be_opened_is_an_error(self):
        self.write("far.obj", MODEL)
        for words, code, message in ((["rope-brige"], 2, "rope-bridge"), (["lost.glb"], 1, "no such file"), (["."], 1, "a folder"),
                                     (["../far.obj"], 2, "outside"), (["--port", "65536"], 2, "65535"),
                                     (["--port", self.studio.port], 1, f"port {self.studio.port}")):
            done = self.run_program("sh", "-c", 'cd top && exec "$@"', "-", self.studio.process.args[0], "studio", "--no-open", *words, exit=code)
            self.assertIn(message, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_the_address_as_json(self):
        printed = json.loads(self.start("--no-open", "--port", "0", "--json").address)
        self.assertRegex(printed["address"], r"^http://127\.0\.0\.1:\d+/\w+/$")

    def test_it_opens_the_browser_at_its_source(self):
        self.write("top/in/a.obj", MODEL)
        self.write("bin/xdg-open", f'#!/bin/sh\necho "$1" >{self.folder}/part && mv {self.folder}/part {self.folder}/opened\n').chmod(0o755)
        studio = self.start(self.top / "in" / "a.obj", "--port", "0", env={**os.environ, "PATH": f"{self.folder}/bin:{os.environ['PATH']}"})
        self.assertEqual(studio.send("home")["source"], "in/a.obj")
        for _ in range(1000):
            if (self.folder / "opened").exists():
                break
            time.sleep(0.01)
        self.assertEqual((self.folder / "opened").read_text().strip(), studio.address)


if __name__ == "__main__":
    main()
