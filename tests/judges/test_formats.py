"""The Khronos validator and three.js judge the files that we write."""

from support import main
from support.models import ModelCase

TARGETS = ("generic", "unity", "godot", "unreal")


class Formats(ModelCase):
    def build(self, *options):
        self.tenon("build", "rope-bridge", "--texture-size", 512, "--maps", "normal", *options)

    def test_every_target_is_valid(self):
        for parts in ("merge", "keep"):
            self.build("--parts", parts, "-o", f"{parts}.glb")
            for target in TARGETS:
                self.tenon("convert", f"{parts}.glb", "--target", target, "-o",
                           f"{parts}-{target}.glb", "-o", f"{parts}-{target}.gltf")
        self.tenon("convert", "keep.glb", "--instancing", "-o", "instanced.glb")
        self.assert_valid(*(name for name in self.files() if name.endswith((".glb", ".gltf"))))
        merged, *others = self.node("measure.js", "merge.glb", "keep-generic.gltf", "instanced.glb")
        self.assertEqual(merged["triangles"], 8768)
        for other in others:
            self.assert_same_measures(other, merged)

    def test_the_older_formats_hold_the_same_shape(self):
        self.build("-o", "a.glb")
        self.tenon("convert", "a.glb", "-o", "a.obj", "-o", "a.ply", "-o", "a.stl")
        y_up, obj, ply, stl = self.node("measure.js", "a.glb", "a.obj", "a.ply", "a.stl")
        (left, bottom, back), (right, top, front) = y_up["low"], y_up["high"]
        z_up = {**y_up, "low": [left, -front, bottom], "high": [right, -back, top]}
        self.assert_same_measures(obj, y_up)
        self.assert_same_measures(ply, z_up)
        self.assert_same_measures(stl, z_up)

    def test_a_faulty_source_still_gives_a_valid_file(self):
        self.write("n.tga", bytes([0, 0, 2] + [0] * 9 + [1, 0, 1, 0, 24, 0, 255, 128, 128]))
        self.write("a.mtl", "newmtl \"a\\\x01\nKd 2 -1 0\nKe 9 1 0\nNi 0.2\nd 3\n"
                            "norm n.tga\nmap_Kd gone.png\n")
        self.write("a.obj", b"mtllib a.mtl\no \xff\"\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 0 5 5 5\n"
                            b"vn 0 0 0\nvn nan 0 0\nvt inf 0\nusemtl \"a\\\x01\nf 1//1 2//2 3//1\n"
                            b"f 1 1 4\nl 1 2\np 3\no b\nf 1/1 2/1 3/1\n")
        self.write("empty.obj", "# nothing\n")
        self.write("shear.pov", "mesh { triangle { 0, x, y } matrix <1,0,0, 1,1,0, 0,0,-1, 0,0,0> }")
        self.write("wide.obj", "".join(f"v {i} {i % 2} 0\n" for i in range(65536))
                   + "".join(f"f {i + 1} {i + 2} {i + 3}\n" for i in range(65534)))
        sources = ("a.obj", "empty.obj", "shear.pov", "wide.obj")
        for source in sources:
            self.tenon("convert", source, "-o", source + ".glb")
        self.assert_valid(*(source + ".glb" for source in sources))

    def test_assimp_formats_keep_their_shape(self):
        self.build("-o", "a.obj")
        for extension in ("dae", "x"):
            self.run_program("assimp", "export", "a.obj", f"b.{extension}")
            done = self.tenon("convert", f"b.{extension}", "-o", "b.glb", exit=None)
            if "built without it" in done.stderr:
                self.skipTest("built without assimp")
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assert_same_measures(*self.node("measure.js", "b.glb", "a.obj"))
        self.write("c.dae", "not a model")
        self.assertIn("c.dae: assimp cannot read it",
                      self.tenon("convert", "c.dae", "-o", "c.glb", exit=1).stderr)


main()
