"""The formats that artists keep decode to the pixels that were put in."""

import random
import struct

from support import main
from support.fences import FenceCase
from support.images import bmp, dds, exr, psd, samples, tiff
from support.level import Result, quad
from support.pictures import rgba_rows

CHANCE = random.Random(1)
RGBA = [[tuple(CHANCE.randrange(1, 256) for _ in range(4)) for _ in range(5)] for _ in range(3)]


def each(rows, change):
    return [[tuple(change(pixel)) for pixel in row] for row in rows]


RGB, GREY = each(RGBA, lambda p: p[:3]), each(RGBA, lambda p: p[:1])


def scaled(rows, white):
    return each(rows, lambda p: (s * white // 255 if white > 1 else s / 255 for s in p))


def opaque(rows):
    return each(rows, lambda p: (p * 3)[:3] + (255,) if len(p) < 4 else p)


class Formats(FenceCase):
    def convert(self, data, statement="norm"):
        self.write("image", data)
        self.write("a.mtl", f"newmtl m\n{statement} image\n")
        self.write("a.obj", "mtllib a.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                   + quad("q", "m", [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]))
        return self.tenon("convert", "a.obj", "-o", "a.glb", exit=None).stderr

    def decoded(self, data, statement="norm", slot="normal"):
        self.assertEqual(self.convert(data, statement), "")
        return rgba_rows(Result(self.folder / "a.glb").file("m", slot))

    def test_each_layout_gives_its_pixels(self):
        for number, (data, rows) in enumerate([
                (tiff(RGB), RGB), (tiff(RGBA, order=">"), RGBA), (tiff(RGBA, planar=True), RGBA), (tiff(GREY), GREY),
                (tiff(each(RGBA, lambda p: p + (7, 8))), RGBA), (tiff(each(GREY, lambda p: [255 - p[0]]), t262=0), GREY),
                (tiff(scaled(RGB, 65535), "H", ">"), RGB), (tiff(scaled(GREY, 2 ** 32 - 1), "I"), GREY),
                *((tiff(scaled(RGB, 1), code), RGB) for code in "efd"),
                (tiff(RGB[::-1], t274=4), RGB), (tiff([row[::-1] for row in RGB[::-1]], t274=3), RGB),
                (tiff([*zip(*RGB)], t274=5), RGB), (tiff([*zip(*RGB)][::-1], t274=6), RGB),
                (psd(RGB), RGB), (psd(RGBA, packed=True), RGBA), (psd(GREY), GREY), (psd([[(9,)] * 5], packed=True), [[(9,)] * 5]),
                (psd(scaled(RGBA, 65535), "H", packed=True), RGBA), (psd(scaled(RGB, 1), "f"), RGB),
                (psd(GREY, palette=bytes(range(256)) + bytes(256) + bytes([7] * 256)), each(GREY, lambda p: (p[0], 0, 7))),
                (bmp(RGB), RGB), (exr(scaled(RGB, 1)), RGB), (exr(scaled(GREY, 1), "Y", "e"), GREY),
                (exr(scaled(RGB, 1), ["x.R", "x.G", "x.B"]), RGB), (exr(scaled(RGB, 1), tile=2), RGB),
                (dds(5, 3, bytes(samples(each(RGB, reversed)))), RGB), (dds(5, 3, bytes(samples(RGBA)), dxgi=28), RGBA)]):
            with self.subTest(number):
                self.assertEqual(self.decoded(data), opaque(rows))

    def test_a_matte_is_removed(self):
        for data in (tiff([[(40, 20, 0, 51)]], t338=1), psd([[(244, 224, 204, 51)]], transparent=True),
                     exr([[(40 / 255, 20 / 255, 0, 0.2)]], "RGBA")):
            self.assertEqual(self.decoded(data), [[(200, 100, 0, 51)]])

    def test_floats_are_linear_light_only_as_colours(self):
        for data in (exr([[(0.216, 0, 3)]]), tiff([[(0.216, 0, 3)]], "f")):
            self.assertEqual(self.decoded(data, "map_Kd", "baseColor"), [[(128, 0, 255, 255)]])
            self.assertEqual(self.decoded(data), [[(55, 0, 255, 255)]])
        self.write("t/m_color.exr", exr([[(0.216, 0, 3)]]))
        self.write("t/m_rough.exr", exr([[(0.216,)]], "Y"))
        self.write("a.mtl", "newmtl m\n")
        self.tenon("materials", "a.obj", "--textures", "t", "-o", "b.glb")
        glb = Result(self.folder / "b.glb")
        self.assertEqual((glb.texel("m", "baseColor"), glb.surface("m")), ((128, 0, 255, 255), (55, 0)))

    def test_blocks(self):
        red_to_blue = struct.pack("<HH4B", 0xf800, 0x001f, *[0b11100100] * 4)
        self.assertEqual(self.decoded(dds(4, 1, red_to_blue, "DXT1")),
                         [[(255, 0, 0, 255), (0, 0, 255, 255), (170, 0, 85, 255), (85, 0, 170, 255)]])
        self.assertEqual(self.decoded(dds(1, 1, struct.pack("<HHI", 0, 1, 3), "DXT1")), [[(0, 0, 0, 0)]])
        self.assertEqual(self.decoded(dds(1, 1, bytes([70, 0, 2, 0, 0, 0, 0, 0]) + red_to_blue, "DXT5")), [[(255, 0, 0, 60)]])
        self.assertEqual(self.decoded(dds(1, 1, bytes([204] + [0] * 7 + [128] + [0] * 7), "ATI2")), [[(204, 128, 229, 255)]])
        self.assertEqual(self.decoded(dds(1, 1, bytes(16), "BC5S")), [[(128, 128, 255, 255)]])

    def test_what_is_not_read_is_named(self):
        for data, cause in [(psd(RGB, merged=False), "Maximize Compatibility"), (psd(RGB)[:-1], "damaged PSD"),
                            (exr(scaled(RGB, 1), compression=8), "ZIP, PIZ"), (exr(scaled(RGB, 1))[:-9], "damaged EXR"),
                            (dds(4, 4, bytes(16), dxgi=95), "BC7"), (dds(8, 4, bytes(15), "DXT1"), "cut short"),
                            (bmp(RGB)[:-9], "cut short"), (tiff(RGB, t273=999), "damaged TIFF"),
                            (tiff(RGB, t256=20000), "16384"), (dds(4, 20000, bytes(8), "DXT1"), "16384")]:
            with self.subTest(cause):
                self.assertRegex(self.convert(data), f"(?s)image.*{cause}|{cause}.*image")

    def test_height_maps(self):
        """The posts stand a quarter and three quarters of the way up a slope of 2 m."""
        for name, data in [("a.tif", tiff([[(65535,)] * 2, [(0,)] * 2], "H")), ("a.exr", exr([[(1,)] * 2, [(0,)] * 2], "Y")),
                           ("a.psd", psd([[(65535,)] * 2, [(0,)] * 2], "H")), ("a.tiff", tiff([[(412,)] * 2, [(410,), (-9999,)]], "h"))]:
            with self.subTest(name):
                fence = self.fence([[(1, 1), (1, 3)]], inputs={"ground": self.write(name, data)}, ground_size="8,4", ground_height=2)
                self.near([post.high[2] for post in fence["post"]], [1.55, 2.55])
        self.assertIn("410 to 412", self.tenon("build", "picket-fence", "--input", "ground=a.tiff", "--maps", "none", "--lods",
                                               "none", "--lightmap", "none", "--only", "triangles", exit=None).stderr)


main()
