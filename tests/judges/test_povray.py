"""POV-Ray itself judges what we read, write and rebuild."""

import re
import shutil

from support import main
from support.models import ModelCase

HEAD = "#version 3.7; global_settings { assumed_gamma 1 }\n"
GLOW = "finish { emission 1 ambient 0 diffuse 0 }"
LISTS = "vertex_vectors { #include %s } face_indices { #include \"faces.inc\" }"

SHAPES = [
    "difference { box { -1, 1 R } sphere { <1, 1, -1>, 1 } cylinder { -2 * z, 2 * z, 0.4 B }",
    "intersection { plane { 1, 0.6 R } plane { x - y - z, 0.6 B } plane { y - x - z, 0.6 }"
    " plane { x + y - z, -0.6 inverse }",
    "sphere { 0, 1.2 clipped_by { plane { y, 0.4 } }",
    "difference { cylinder { -y, y, 1 open R } box { 0, <2, 2, -2> B }",
    "merge { sphere { 0, 0.9 R } cone { -x, 1, 1.4 * x, 0.1 open } torus { 1, 0.2 B }",
    "prism { -0.5, 0.5, 10, -1, <1, -1>, <1, 0.5>, <-1, 0.5>, -1,"
    " -0.5, <0.5, -0.5>, <0.5, 1.3>, <-0.5, 1.3>, -0.5 rotate 70 * x",
    "prism { conic_sweep cubic_spline 0.3, 1, 7, <-1, 1>, -1, <1, -1>, 0.2, <-1, 1>, -1, <1, -1>"
    " rotate 70 * x",
    "prism { bezier_spline -0.3, 0.3, 8, -u, <-1, 1.5>, <1, 1.5>, u, u, -2 * v, v, -u rotate 90 * x",
    "lathe { quadratic_spline 5, -v, <0.5, -1>, u, <0.3, 0.6>, <0.8, 1>",
    "sor { 6, -2 * v, <0.5, -1>, <1, -0.3>, <0.3, 0.5>, <0.7, 1>, <1, 2> open",
    "plane { -z, 0 clipped_by { torus { 0.8, 0.4 rotate 80 * x } }",
    "superellipsoid { <0.3, 1.5>",
    "sphere_sweep { b_spline 5, -2, 0.3, -x - y, 0.3, x - y, 0.2, 1, 0.4, y - x, 0.1",
    "difference { union { cylinder { -z, z, 1 open R } sphere { 0, 0.6 } } plane { -y, -0.3 B }",
    "union { sphere { -0.4 * x, 0.8 R } sphere { 0.4 * x, 0.8 } clipped_by { plane { -z, 0.3 } }",
    "union { disc { 0, y - z, 1.2, 0.6 R } polygon { 4, -1, <1, -1>, v, -1 }"]


def middle_of(picture, channel):
    """The mean column and row of the pixels in which one channel stands out."""
    spots = [(x, y) for y, row in enumerate(picture) for x, pixel in enumerate(row)
             if 2 * pixel[channel] > sum(pixel) + 30]
    return [sum(axis) / len(spots) for axis in zip(*spots)]


def turn_of(picture):
    """Whether red, green and blue run clockwise in the picture. A mirror changes that."""
    (rx, ry), (gx, gy), (bx, by) = (middle_of(picture, channel) for channel in range(3))
    return (gx - rx) * (by - ry) > (gy - ry) * (bx - rx)


class Povray(ModelCase):
    def test_no_camera_mirrors_the_model(self):
        """Three coloured spikes on the axes, which both scenes show from the side they point to."""
        spikes = "".join(
            f"mesh {{ triangle {{ 0.2, {a}, {b} * 0.3 }} triangle {{ 0.2, {a}, {c} * 0.3 }} "
            f"pigment {{ rgb {a} }} {GLOW} }}\n" for a, b, c in ("xyz", "yzx", "zxy"))
        for camera in ("", "right -x", "sky z", "sky z right -x", "sky z up z",
                       "sky z up z direction y", "sky x", "sky -y right -x"):
            with self.subTest(camera):
                self.write("a.pov", f"{HEAD}camera {{ location 1.5 {camera} look_at 0 }}\n{spikes}")
                red, green, blue = (max((corner[:3] for face in faces for corner in face),
                                        key=lambda point: sum(v * v for v in point))
                                    for faces in zip(*[iter(self.obj_triangles("a.pov"))] * 2))
                volume = sum(red[i] * (green[i - 2] * blue[i - 1] - green[i - 1] * blue[i - 2])
                             for i in range(3))
                self.assertEqual(volume < 0, turn_of(self.povray("a.pov", 64, 48)))

    def test_shapes_and_cuts_look_as_their_meshes_do(self):
        """POV-Ray draws each shape in flat colours, and then what we made of it."""
        view = HEAD + "camera { orthographic location -9 * z right 12 * x up 12 * y }\n"
        colours = "#macro R() pigment { rgb x } #end #macro B() pigment { rgb z } #end\n"
        self.write("a.pov", view + colours + "".join(
            re.sub(r"\b[RB]\b", r"\g<0>()", shape) + " pigment { rgb y } rotate <-20, 15, 0> "
            f"translate <{i % 4 * 3 - 4.5}, {4.5 - i // 4 * 3}, 0> }}\n"
            for i, shape in enumerate(SHAPES)))
        self.tenon("convert", "a.pov", "-o", "meshes.inc")
        self.write("b.pov", view + '#include "meshes.inc" object { A_all }')
        true, ours = (self.povray(name, 256, 256, "+Q1", quiet=False) for name in ("a.pov", "b.pov"))
        for i, shape in enumerate(SHAPES):
            pairs = [[tuple(value > 0 for value in picture[i // 4 * 64 + y][i % 4 * 64 + x])
                      for picture in (true, ours)] for y in range(64) for x in range(64)]
            drawn = [a == b for a, b in pairs if any(a + b)]
            self.assertGreater(len(drawn), 300, shape)
            self.assertGreater(sum(drawn) / len(drawn), 0.96, shape)

    def test_a_written_texture_is_not_mirrored(self):
        self.write("flag.tga", bytes([0, 0, 2] + [0] * 9 + [2, 0, 2, 0, 24, 32])
                   + bytes([0, 0, 255, 0, 255, 0, 255, 0, 0, 0, 0, 0]))  # red, green over blue
        self.write("a.mtl", "newmtl flag\nmap_Kd -s 0.6 0.6 1 -o 0.2 0.2 0 flag.tga\n")
        self.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
                            "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl flag\nf 1/1 2/2 3/3 4/4\n")
        self.tenon("convert", "a.obj", "-o", "a.pov")
        picture = self.povray("a.pov")
        red, green, blue = (middle_of(picture, channel) for channel in range(3))
        self.assertLess(red[0] + 20, green[0])
        self.assertLess(red[1] + 20, blue[1])

    def test_expressions_and_random_numbers_agree(self):
        vectors = ["<rand(S), rand(S), rand(S)>", "vaxis_rotate(<1, 2, 3>, <1, 1, 0>, 40)",
                   "<div(-7, 2), mod(-7, 2), int(-2.5)>", "vcross(x + 2, <3, 1, 0>) / 2 - -z",
                   "<select(0, 1, 2), select(1, 1, 2, 3), degrees(atan2(1, 2))>",
                   "<C.gray, C.filter, C.transmit>"]
        self.write("a.pov", HEAD + "#declare S = seed(12); #declare C = srgbt <0.2, 0.5, 1, 0.3>;\n"
                   "#macro Say(V) #debug concat(\"\\nsaid \", vstr(3, V, \" \", 0, 7), \"\\n\") V #end\n"
                   "camera { right -x } mesh2 { vertex_vectors { 6, "
                   + ", ".join(f"Say({vector})" for vector in vectors)
                   + " } face_indices { 2, <0, 1, 2>, <3, 4, 5> } }")
        log = self.run_program("povray", "-D", "-F", "+W2", "+H2", "a.pov").stderr
        said = [tuple(map(float, line.split())) for line in re.findall(r"said (.*)", log)]
        self.assert_same_triangles(self.obj_triangles("a.pov"), [said[:3], said[3:]])

    def test_recipes_render_and_read_back(self):
        for recipe in ("rope-bridge", "market-cart"):
            with self.subTest(recipe):
                self.tenon("build", recipe, "--maps", "color", "--texture-size", 512,
                           "--lods", "none", "--only", "export", "-o", "prop.glb")
                self.assert_povray_shows("prop.glb")

    def test_trees_with_macros_and_frames_rebuild(self):
        for layout in ("objects", "single"):
            self.write(f"{layout}/mesh/faces.inc", "1, <0, 1, 2> // no end of line")
            for frame in (1, 2):
                self.write(f"{layout}/mesh/sail{frame:03}.inc", f"3, 0, x * {frame}, y")
                self.write(f"{layout}/mesh/pose{frame}.inc",
                           "#declare Pose = mesh2 { %s }" % LISTS % f'"sail{3 - frame:03}.inc"')
            self.write(f"{layout}/meshboat.inc", "\n".join([
                "#macro Sail(Name) #local Cloth = mesh2 { %s }"
                % LISTS % 'concat(Name, str(Frame, -3, 0), ".inc")',
                "object { Cloth } #end",
                '#include concat("pose", str(Frame, 0, 0), ".inc")',
                f'union {{ Sail("sail") object {{ Pose rotate 180 * z }} pigment {{ rgb 1 }} {GLOW} }}']))
            expected = self.frames(layout, "meshboat.inc", "+Lmesh")
            self.assertNotEqual(*expected)
            self.tenon("pov-rebuild", f"{layout}/meshboat.inc", "--layout", layout)
            shutil.rmtree(self.folder / layout / "mesh")
            self.assertEqual(self.frames(layout, "meshboat.comp"), expected)

    def frames(self, folder, meshes, *options):
        scene = self.write(f"{folder}/main.pov",
                           f'{HEAD}camera {{ location -4 * z }}\n#include "{meshes}"')
        return [self.povray(scene, 48, 36, f"Declare=Frame={frame}", *options) for frame in (1, 2)]


main()
