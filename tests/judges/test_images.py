"""A texture looks the same in every layout that ImageMagick, Pillow or Blender knows."""

import random

import support
from support.images import dds
from support.level import Result
from support.pictures import pixels_of, png_bytes, rgba_rows

SHEET = ("mtllib sheet.mtl\nusemtl sheet\nv 0 0 0\nv 1 0 0\nv 1 0 -1\nv 0 0 -1\n"
         "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n")

LAYOUTS = [
    "PNG8:a.png", "PNG32:a.png", "PNG48:a.png", "-interlace PNG a.png",
    "-colorspace Gray -depth 2 a.png", "-colorspace Gray -define png:bit-depth=16 a.png",
    "-colorspace Gray -alpha opaque -define png:color-type=4 a.png",
    "a.jpg", "-interlace JPEG a.jpg", "-colorspace Gray a.jpg", "-colorspace CMYK a.jpg",
    "a.webp", "-define webp:lossless=true a.webp",
    "-orient top-left -type TrueColor a.tga", "-orient top-left -type TrueColorAlpha -compress RLE a.tga",
    "-orient top-left -type Palette a.tga", "-orient top-left -colorspace Gray a.tga",
    "-compress LZW a.tif", "-compress Zip -depth 16 a.tif", "-compress JPEG -colorspace YCbCr a.tif",
    "-type Palette a.tif", "-colorspace Gray -depth 4 a.tif", "-interlace Plane -define tiff:tile-geometry=16x16 a.tif",
    "TIFF64:a.tif", "-compress RLE a.psd", "-colorspace Gray -depth 16 a.psd", "-colorspace CMYK a.psd",
    "a.psb", "-type TrueColor a.bmp", "-type Palette -compress None BMP3:a.bmp", "-type TrueColor BMP2:a.bmp", "a.dds",
]


class Images(support.Case):
    def drawn_with(self, texture):
        self.write("sheet.mtl", f"newmtl sheet\nKd 1 1 1\nmap_Kd {texture}\n")
        done = self.tenon("render", "sheet.obj", "-o", "still.png", "--view", "top", "--size", 32,
                          "--lighting", "plain", "--samples", 1)
        self.assertEqual(done.stderr, "")
        return [sample for pixel in pixels_of(self.folder / "still.png") for sample in pixel]

    def test_each_layout_decodes_as_imagemagick_reads_it(self):
        self.write("sheet.obj", SHEET)
        self.write("source.png", png_bytes([[(19 * x, 25 * y, 90) for x in range(13)] for y in range(10)]))
        for layout in LAYOUTS:
            with self.subTest(layout):
                name = layout.split()[-1].split(":")[-1]
                self.run_program("convert", "source.png", *layout.split())
                self.run_program("convert", name + "[0]", "-colorspace", "sRGB", "PNG24:plain.png")
                ours, theirs = self.drawn_with(name), self.drawn_with("plain.png")
                self.assertGreater(max(theirs), 100)
                self.assertLessEqual(max(abs(a - b) for a, b in zip(ours, theirs)), 3)

    def converted(self, name):
        self.write("sheet.obj", SHEET)
        self.write("sheet.mtl", f"newmtl sheet\nmap_Kd {name}\n")
        self.assertEqual(self.tenon("convert", "sheet.obj", "-o", "a.glb").stderr, "")
        return [pixel for row in rgba_rows(Result(self.folder / "a.glb").file("sheet", "baseColor")) for pixel in row]

    def test_random_blocks_decode_as_pillow_reads_them(self):
        chance = random.Random(1)
        modes = b"".join(bytes([(chance.getrandbits(8) << 1 | 1) << i % 8 & 255]) + chance.randbytes(15) for i in range(4096))
        kinds = {"DXT1": 4, "DXT3": 4, "DXT5": 4, "ATI1": 3, "ATI2": 2, "BC7": 4}
        for kind in kinds:
            self.write(f"{kind}.dds", dds(254, 255, modes, dxgi=98) if kind == "BC7" else dds(30, 29, chance.randbytes(1024), kind))
        self.run_program("/usr/bin/python3", "-c", "import sys, PIL.Image as i\nfor n in sys.argv[1:]:"
                         " open(n, 'wb').write(i.open(n + '.dds').convert('RGBA').tobytes())", *kinds)
        for kind, channels in kinds.items():
            theirs = (self.folder / kind).read_bytes()
            ours = self.converted(f"{kind}.dds")
            self.assertEqual(sum(bytes(pixel[:channels]) != theirs[4 * i:4 * i + channels] for i, pixel in enumerate(ours)), 0, kind)

    def test_blenders_exr_files_have_the_colours_of_its_png(self):
        rows = [[(6 * x, 7 * y, 90) for x in range(40)] for y in range(35)]
        self.write("source.png", png_bytes(rows))
        codecs = ["ZIP", "ZIPS", "PIZ", "RLE", "NONE"]
        self.run_program("blender", "-b", "--factory-startup", "--python-exit-code", 1, "--python-expr", f"""import bpy
image, settings = bpy.data.images.load({str(self.folder / "source.png")!r}), bpy.context.scene.render.image_settings
for codec in {codecs}:
    settings.file_format, settings.exr_codec, settings.color_depth = "OPEN_EXR", codec, "32" if codec == "ZIP" else "16"
    image.save_render({str(self.folder)!r} + "/" + codec + ".exr")""")
        for codec in codecs:
            self.assertEqual([pixel[:3] for pixel in self.converted(f"{codec}.exr")], [pixel for row in rows for pixel in row], codec)


if __name__ == "__main__":
    support.main()
