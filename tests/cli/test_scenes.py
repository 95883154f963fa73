"""Stills of several files, and the floor that hides what is buried."""

import random

from support import Case, main
from support.pictures import read_png
from support.recipes import recipe_text
from support.sample_meshes import box

SMALL = ("--size", "64x48", "--samples", 1, "--threads", 1)


def obj(*boxes):
    """Boxes, given by their corners with Z up."""
    lines = []
    for low, high in boxes:
        lines += [f"v {x} {z} {-y}" for z in (low[2], high[2]) for y in (low[1], high[1]) for x in (low[0], high[0])]
        lines += ["f " + " ".join(str(int(corner) - 8) for corner in face)
                  for face in ("0231", "4576", "0154", "2673", "0462", "1375")]
    return "\n".join(lines) + "\n"


def cube(x=0, y=0, z=0):
    return (x, y, z), (x + 1, y + 1, z + 1)


def post(depth):
    """A slab on a leg that reaches this far down."""
    return ((0, 0, 0.3), (2, 0.5, 1.5)), ((0.9, 0.2, -depth), (1.1, 0.3, 0.3))


class Stills(Case):
    def still(self, *arguments, command="render"):
        self.tenon(command, *arguments, *SMALL, "-o", "still.png")
        return read_png(self.folder / "still.png")

    def still_of(self, boxes, *flags):
        self.write("expected.obj", obj(*boxes))
        return self.still("expected.obj", *flags)

    def unlike(self, a, b):
        """How many pixels clearly differ."""
        return sum(max(abs(p - q) for p, q in zip(*pair)) > 24 for rows in zip(a, b) for pair in zip(*rows))

    def assert_alike(self, a, b):
        self.assertLessEqual(self.unlike(a, b), 6)

    def assert_unlike(self, a, b):
        self.assertGreater(self.unlike(a, b), 40)


class Scenes(Stills):
    def setUp(self):
        super().setUp()
        self.write("cube.obj", obj(cube()))
        self.write("far.obj", obj(cube(5, 3, 2)))

    def test_each_arrangement_draws_as_one_file_of_those_boxes_does(self):
        for words, boxes in (
                ("cube.obj cube.obj", [cube(), cube(1.2)]),
                ("cube.obj far.obj cube.obj --gap 0.5", [cube(), cube(1.5, -0.5), cube(3)]),
                ("cube.obj cube.obj --gap 0", [cube(), cube(1)]),
                ("cube.obj cube.obj cube.obj --pitch 2.5", [cube(), cube(2.5), cube(5)]),
                ("cube.obj far.obj --in-place", [cube(), cube(5, 3, 2)]),
                ("cube.obj cube.obj --place -2,1 --place 1,0,0.5,90", [cube(-2, 1), cube(0, 0, 0.5)])):
            with self.subTest(words):
                self.assert_alike(self.still(*words.split()), self.still_of(boxes))
        self.assert_unlike(self.still("cube.obj", "cube.obj", "--gap", 0.5), self.still_of([cube(), cube(1.2)]))

    def test_random_places_and_quarter_turns(self):
        luck = random.Random(1)
        for _ in range(4):
            words, boxes = [], []
            for x in (-3, 0, 3):
                y, turns = luck.uniform(-2, 2), luck.randrange(-4, 8)
                words += ["cube.obj", "--place", f"{x},{y},0,{90 * turns}"]
                boxes.append(cube(x - (turns % 4 in (1, 2)), y - (turns % 4 in (2, 3))))
            self.assert_alike(self.still(*words), self.still_of(boxes))

    def test_each_file_keeps_its_materials(self):
        for name, color in (("red", "1 0 0"), ("blue", "0 0 1")):
            self.write(f"{name}.mtl", f"newmtl paint\nKd {color}\n")
            self.write(f"{name}.obj", f"mtllib {name}.mtl\nusemtl paint\n" + box(name, (0, 0, 0), (1, 1, 1)))
        row = self.still("red.obj", "blue.obj", "red.obj", "--view", "top")[24]
        self.assertEqual([pixel.index(max(pixel)) for pixel in (row[12], row[32], row[52])], [0, 2, 0])

    def test_a_prop_that_is_placed_lower_sinks_into_the_floor(self):
        self.assert_alike(self.still("cube.obj", "cube.obj", "--place", "0,0", "--place", "2,0,-0.5"),
                          self.still_of([cube(), ((2, 0, 0), (3, 1, 0.5))]))

    def test_mistakes_write_nothing(self):
        self.write("lines.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n")
        for words, code, cause in (
                ("cube.obj --place 1,2", 2, "one --place for each file"),
                ("--place 1", 2, "X,Y"),
                ("--place 1,,2", 2, "X,Y"),
                ("cube.obj --gap 1 --pitch 2", 2, "only one of"),
                ("cube.obj --view atlas", 2, "one file"),
                ("--floor low", 2, "--floor"),
                ("gone.obj", 1, "gone.obj"),
                ("lines.obj", 1, "lines.obj")):
            with self.subTest(words):
                self.assertIn(cause, self.tenon("render", "cube.obj", *words.split(), "-o", "a.png", exit=code).stderr)
                self.assertNotIn("a.png", self.files())


class Floor(Stills):
    def test_a_buried_post_draws_as_one_that_is_cut_off_at_the_ground(self):
        for view in ("beauty", "top", "clay"):
            self.assert_alike(self.still_of(post(0.7), "--view", view), self.still_of(post(0), "--view", view))
        self.assert_unlike(self.still_of(post(0.7), "--floor", "lowest"), self.still_of(post(0)))

    def test_the_floor_may_be_given(self):
        self.assert_alike(self.still_of([cube()], "--floor", 0.5), self.still_of([((0, 0, 0), (1, 1, 0.5))]))

    def test_a_model_with_its_origin_inside_it_is_shown_whole(self):
        for depth in (0.5, 0.35, 0.25, 0.9):
            self.assert_alike(self.still_of([cube(z=-depth)]), self.still_of([cube()]))
        self.assertEqual(self.still_of(post(1.5)), self.still_of(post(1.5), "--floor", "lowest"))

    def test_nothing_is_hidden_from_below_or_in_plain_light(self):
        for flags in (("--orbit", "30,-20"), ("--lighting", "plain")):
            self.assertEqual(self.still_of(post(0.7), *flags), self.still_of(post(0.7), *flags, "--floor", "lowest"))

    def test_a_recipe_stands_on_zero_unless_it_is_centred_on_it(self):
        def built(low, high):
            self.write("prop.lua", recipe_text(
                f'prop:add("block", shape.box {{ size = {{ 1, 1, {high - low} }}, center = {{ 0, 0, {(low + high) / 2} }} }})'))
            return self.still("prop.lua", "--maps", "none", "--lods", "none", command="build")

        standing = built(0, 1)
        for low, high in ((-0.6, 1), (-2, 1), (-0.5, 0.5)):
            self.assert_alike(built(low, high), standing)

    def test_the_fence_stands_on_the_floor_as_built_and_as_read(self):
        built = self.still("picket-fence", "--maps", "none", "--lods", "none", "--lightmap", "none",
                           "-o", "fence.glb", command="build")
        self.assert_alike(self.still("fence.glb"), built)
        self.assertEqual(self.still("fence.glb"), self.still("fence.glb", "--floor", 0))
        self.assert_unlike(self.still("fence.glb", "--floor", "lowest"), built)


if __name__ == "__main__":
    main()
