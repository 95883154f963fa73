"""The Debian package holds a Tenon that works, and names what it needs."""

import gzip
import re

from support import Case, glb_json, main
from support.installed import BUILD
from support.studio import Studio

CONTENTS = """include/tenon/tenon.h lib*/libtenon.a lib*/libtenon.so lib*/libtenon.so.0
    lib*/pkgconfig/tenon.pc lib*/cmake/tenon/tenon-config.cmake share/doc/tenon/copyright
    share/doc/tenon/docs/lua.md share/tenon/recipes/types/tenon.lua
    share/tenon/engines/godot/tenon_import.gd share/bash-completion/completions/tenon
    share/zsh/vendor-completions/_tenon share/fish/vendor_completions.d/tenon.fish"""


class Package(Case):
    def test_the_package(self):
        self.run_program("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        package, = self.folder.glob("tenon_*.deb")
        self.run_program("dpkg-deb", "--extract", package, "root")
        usr = self.folder / "root" / "usr"

        self.run_program(usr / "bin/tenon", "build", "rope-bridge", "-o", "bridge.glb", env={})
        self.assertTrue(glb_json(self.folder / "bridge.glb")["images"])
        self.assertEqual([name for name in CONTENTS.split()
                          if not any(usr.glob(name.replace("lib*", "lib/**")))], [])
        self.assertIn(b".TH TENON", gzip.decompress((usr / "share/man/man1/tenon.1.gz").read_bytes()))

        studio = Studio(self.folder, "--no-open", "--port", "0", command=usr / "bin/tenon", env={})
        try:
            for name in ("", "main.js", "main.css", "anvil.webp"):
                self.assertEqual(studio.request("GET", studio.base + name)[0], 200)
            self.assertEqual(studio.send("geometry", source="anvil")["bytes"][:4], b"glTF")
        finally:
            studio.stop()

        depends, recommends = (self.run_program("dpkg-deb", "--field", package, field).stdout
                               for field in ("Depends", "Recommends"))
        for library in ("embree", "lua5.4", "jansson", "qhull", "microhttpd", "stb", "tiff", "tinyexr"):
            self.assertIn(f"lib{library}", depends)
        self.assertNotIn("assimp", depends)
        loaded = re.findall(rb"libassimp\.so\.(\d+)", (usr / "bin/tenon").read_bytes())[:1]
        self.assertEqual(recommends.split(), [f"libassimp{number.decode()}" for number in loaded])


if __name__ == "__main__":
    main()
