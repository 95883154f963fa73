"""Each parameter of the fence, measured on the exported mesh."""

import json
import math

from support import glb_json, main
from support.fences import FenceCase, arc, csv, terrain
from support.recipes import BARE

SQUARE = [[(0, 0), (2, 0), (2, 2), (0, 2), (0, 0)]]
LONG = [[(0, 0), (24, 0)]]


def heights(pieces):
    return sorted({round(piece.middle[2], 4) for piece in pieces})


def tilt(picket):
    """Degrees, from the two lowest corners of a picket that stands along X."""
    middle = [point for point in picket.points if point[2] < picket.low[2] + 0.3]
    top = max(picket.points, key=lambda point: point[2])
    foot = [sum(point[axis] for point in middle) / len(middle) for axis in range(3)]
    return abs(math.degrees(math.atan2(top[0] - foot[0], top[2] - foot[2])))


class Dimensions(FenceCase):
    def test_defaults(self):
        fence = self.fence()
        post, picket, rail = fence["post"][0], fence["picket"][0], fence["rail"][0]
        self.near(sorted(each.middle[0] for each in fence["post"]), [0, 2.4, 4.8])
        self.near(post.size + [post.low[2]], [0.089, 0.089, 1.2, -0.15])
        self.near(picket.size + [picket.high[2]], [0.089, 0.019, 1, 1.05])
        self.near(rail.size[1:] + heights(fence["rail"]), [0.038, 0.089, 0.25, 0.85])
        self.near(picket.high[1] - rail.low[1], 0.002)
        self.assertEqual(len(fence["picket"]), 30)

    def test_one_length_each(self):
        for name, value, part, field, axis, expected in [
            ("post_depth", 0.14, "post", "size", 0, 0.14),
            ("post_width", 0.12, "post", "size", 1, 0.12),
            ("post_height", 1.5, "post", "high", 2, 1.5),
            ("post_burial_depth", 0.4, "post", "low", 2, -0.4),
            ("picket_depth", 0.05, "picket", "size", 0, 0.05),
            ("picket_width", 0.03, "picket", "size", 1, 0.03),
            ("picket_height", 0.9, "picket", "low", 2, 0.15),
            ("picket_top_offset", 0.1, "picket", "high", 2, 1.15),
            ("picket_burial_depth", 0.1, "picket", "low", 2, -0.1),
            ("rail_scale", 1.5, "rail", "size", 2, 0.1335),
            ("rail_offset", 0.053, "rail", "middle", 1, -0.053),
            ("bottom_rail_height", 0.4, "rail", "middle", 2, 0.4),
            ("mirror_distance", 0.005, "rail", "size", 1, 0.048),
            ("path_scale", 2, "picket", "high", 2, 1.05),
            ("path_origin", "0,0,3", "post", "high", 2, 4.05),
        ]:
            with self.subTest(name):
                self.near(getattr(self.fence(**{name: value})[part][0], field)[axis], expected)

    def test_path_scale_and_up(self):
        self.near(max(post.middle[0] for post in self.fence(path_scale=0.5)["post"]), 2.4)
        end = self.fence([[(0, 0, 0), (0, 1, 2)]], path_up="y")["post"][1]
        self.near([end.middle[1], end.high[2]], [-2, 2.05])

    def test_adjustments(self):
        tall = self.fence(height_adjust=1.05)
        self.near([tall["post"][0].high[2], tall["post"][0].low[2], tall["picket"][0].low[2]],
                  [2.1, -0.3, 0.05])
        self.near(heights(tall["rail"]), [0.5, 1.9])
        stout = self.fence(bulk_adjust=1)
        self.near(stout["picket"][0].size + stout["rail"][0].size[1:], [0.178, 0.038, 2, 0.076, 0.178])
        self.near(stout["post"][0].high[2], 2.1)
        counts = [len(self.fence(density_adjust=value)["picket"]) for value in (-0.5, 0.5, 3)]
        self.assertEqual(counts, [14, 44, 50])

    def test_gaps_are_even(self):
        pickets = [each for each in self.fence(picket_gap=0.2)["picket"] if each.middle[0] < 2.4]
        edges = [0.0445, *(x for each in pickets for x in (each.low[0], each.high[0])), 2.3555]
        self.near([b - a for a, b in zip(edges[::2], edges[1::2])], [0.211] * 8, 0.002)

    def test_nails_are_on_the_face_over_each_rail(self):
        for side, face in (("right", -0.036), ("left", 0.036)):
            picket = self.fence(side=side)["picket"][0]
            pits = sorted(z for _, y, z in picket.points if abs(abs(y - face) - 0.0008) < 1e-5)
            self.near(pits, [0.236, 0.264, 0.836, 0.864])
        self.assertEqual(len(self.fence(nails="false")["picket"][0].points), 20)

    def test_straight_rails(self):
        def over(height, **more):
            ground = {"ground": self.write("ground.obj", terrain(lambda x, y: height * (abs(x - 1) < 0.1), reach=3, cells=6))}
            fence = self.fence([[(0, 0), (2, 0)]], inputs=ground, **more)
            return len(fence["post"]), len(fence["rail"][0].points)
        straight = len(self.fence()["rail"][0].points)
        self.assertGreater(over(0.1)[1], straight)
        self.assertEqual([over(hump, straight_rails="true") for hump in (0.1, 0.3)], [(2, straight), (3, straight)])

    def test_post_spacing(self):
        self.near(sorted(post.middle[0] for post in self.fence(post_spacing=2)["post"]), [0, 1.6, 3.2, 4.8])
        crowded = self.fence(post_spacing=0)
        self.assertEqual((len(crowded["post"]), len(crowded["picket"])), (27, 26))

    def test_rails(self):
        self.near(heights(self.fence(rail_count=4)["rail"]), [0.25, 0.45, 0.65, 0.85])
        self.near(heights(self.fence(rails_vertical_offset=-0.05)["rail"]), [0.2, 0.8])
        self.assertEqual(set(self.fence(rail_count=0)), {"post", "picket"})
        self.assertEqual(set(self.fence(pickets="false")), {"post", "rail"})

    def test_profile_seam(self):
        def section(**parameters):
            file = self.write("half.csv", "0,-0.04\n0.02,0\n0.002,0.04\n")
            rail = self.fence(inputs={"profile": file}, **parameters)["rail"][0]
            self.near(rail.size[1:], [0.04, 0.08])
            return len(rail.points) // 2
        self.assertEqual([section(), section(snap_distance=0.003), section(consolidate_seam=0.005),
                          section(consolidate_seam=0.003)], [5, 4, 4, 5])

    def test_tops_and_caps(self):
        def top_width(piece):
            xs = [x for x, _, z in piece.points if z > piece.high[2] - 1e-5]
            return max(xs) - min(xs)
        tops = {style: self.fence(picket_top=style)["picket"][0]
                for style in ("flat", "dog-ear", "pointed", "round")}
        self.near([top_width(top) for top in tops.values()], [0.089, 0.0445, 0, 0])
        shoulder = [(x - tops["round"].middle[0], z - 1.0055) for x, _, z in tops["round"].points if z > 1]
        self.near([math.hypot(*point) for point in shoulder], [0.0445] * 36, 0.002)
        caps = [self.fence(post_cap=style)["post"][0] for style in ("flat", "pyramid", "ball")]
        self.near([top_width(cap) for cap in caps[:2]] + [caps[2].high[2]], [0.08, 0.007, 1.143], 0.001)

    def test_side(self):
        for way in (SQUARE, [SQUARE[0][::-1]]):
            for side, reach in (("outward", 1.0265), ("inward", 0.9735)):
                for picket in self.fence(way, side=side)["picket"]:
                    self.near(max(abs(picket.middle[0] - 1), abs(picket.middle[1] - 1)), reach, 0.001)
        self.near([self.fence(side=side)["picket"][0].middle[1] for side in ("left", "right")],
                  [0.0265, -0.0265])

    def test_corners(self):
        bent = [[(0, 0), (1, 0), (2, 0.55)]]
        self.assertEqual([len(self.fence(bent, corner_angle=angle)["post"]) for angle in (25, 35)], [3, 2])
        self.assertEqual(len(self.fence(SQUARE)["post"]), 4)
        neighbours = self.fence(SQUARE + [[(2, 0), (4, 0), (4, 2), (2, 2), (2, 0)]])
        self.assertEqual((len(neighbours["post"]), len(neighbours["rail"])), (6, 14))
        for picket in self.fence([arc(2, 360, 90)])["picket"]:
            self.near(math.hypot(*picket.middle[:2]), 2.0265, 0.015)

    def test_slope(self):
        ground = {"ground": self.write("ground.obj", terrain(lambda x, y: 0.25 * x))}
        for picket in self.fence(inputs=ground)["picket"]:
            self.near([picket.high[2] - 0.25 * picket.middle[0], picket.size[0]], [1.05, 0.089], 0.002)
        stepped = self.fence(inputs=ground, slope="stepped")
        self.near(heights(stepped["rail"]), [0.85, 1.45, 2.05])
        for post in stepped["post"]:
            self.near(0.25 * post.low[0] - post.low[2], 0.16, 0.0101)

    def test_gate(self):
        fence = self.fence(gates=2, gate_width=1.2)
        posts = sorted(fence["post"], key=lambda post: post.middle[0])
        self.near([posts[1].high[0], posts[2].low[0]], [1.4, 2.6])
        self.assertFalse([each for each in fence["picket"] if 1.4 < each.middle[0] < 2.6])
        self.near(fence["gate"][0].high[0], 2.588)
        self.tenon("build", "picket-fence", *BARE, "--input", "path=path.csv", "--set", "gates=2",
                   "-o", "merged.glb")
        hinge, = [node for node in glb_json(self.folder / "merged.glb")["nodes"] if node["name"] == "hinge"]
        self.near(hinge["translation"], [1.512, 0, -0.028])


class Wear(FenceCase):
    def test_amounts(self):
        for parameters, missing, variation, degrees in [
            ({"wear_adjust": 1}, 0.25, 0.08, 6), ({"wear_adjust": 0.4}, 0.1, 0.032, 2.4),
            ({"wear_adjust": 1, "missing_chance": 0.5, "height_variation": 0.02, "max_tilt": 1}, 0.5, 0.02, 1),
        ]:
            pickets = self.fence(LONG, max_lean=0, **parameters)["picket"]
            self.near(len(pickets), 150 * (1 - missing), 0.5)
            self.near(max(abs(each.high[2] - 1.05) for each in pickets) / variation, 0.93, 0.1)
            self.near(max(map(tilt, pickets)) / degrees, 0.85, 0.151)

    def test_seed(self):
        first, second = [[each.middle for each in self.fence(wear_adjust=1, seed=seed)["picket"]]
                         for seed in (1, 2)]
        self.assertEqual(len(first), len(second))
        self.assertNotEqual(first, second)

    def test_editing_one_curve_leaves_the_other(self):
        def kept(other):
            fence = self.fence([other, [(0, 0), (6, 0)]], wear_adjust=1)
            pieces = fence["picket"] + fence["post"] + fence["rail"]
            return [(each.points, each.uvs) for each in pieces if each.middle[1] < 1]
        self.assertEqual(kept([(0, 5), (3, 5)]), kept([(1, 4), (3, 5), (9, 9)]))
        self.assertEqual(kept([(0, 5), (3, 5)]), kept([(0, 5), (6, 5)]))

    def test_posts_lean_and_rails_break(self):
        fence = self.fence(LONG, wear_adjust=1, broken_chance=1)
        sways = [math.hypot(post.size[0] - 0.089, post.size[1] - 0.089) for post in fence["post"]]
        self.assertTrue(0.05 < max(sways) <= 1.2 * math.tan(math.radians(5)), sways)
        self.near(heights(fence["rail"]), [0.85])
        slipped = self.fence(LONG, pickets="false", broken_chance=1)["rail"]
        self.assertTrue(10 <= len(slipped) < 20)
        self.near([rail.size[2] for rail in slipped if rail.high[2] > 0.8], [0.36 + 0.089] * 10, 0.01)

    def test_a_gate_sags_at_its_far_end(self):
        leaf = self.fence(gates=2, gate_sag=0.1)["gate"][0]
        tops = [max(z for x, _, z in leaf.points if low < x < low + 0.12) for low in (1.5, 2.38)]
        self.assertTrue(0.05 < tops[0] - tops[1] < 0.1, tops)
        self.assertGreater(leaf.low[2], 0.019)

    def test_surface(self):
        def baked(setting):
            self.tenon("build", "picket-fence", *BARE, "--maps", "color", "--texture-size", 32,
                       "--set", setting, "-o", "fence.glb")
            file = self.folder / "fence.glb"
            return glb_json(file)["materials"][0]["name"], file.read_bytes()
        results = [baked(each) for each in ("finish=painted", "finish=bare", "wear=1", "tint=#f00")]
        self.assertEqual([name for name, _ in results], ["paint", "timber", "paint", "paint"])
        self.assertEqual(len(set(results)), 4)


class Output(FenceCase):
    def built(self, *more):
        self.write("path.csv", csv([(0, 0), (48, 0)]))
        self.tenon("build", "picket-fence", "--maps", "none", "--input", "path=path.csv",
                   "-o", "fence.glb", *more)
        return glb_json(self.folder / "fence.glb")

    def test_meshes(self):
        self.assertEqual(len(self.built(*BARE, "--chunk-size", 25)["meshes"]), 2)
        kept = self.built(*BARE, "--parts", "keep")
        self.assertLessEqual(len(kept["meshes"]), 13)
        self.assertLessEqual({"post_021", "picket_300", "rail_040"}, {n["name"] for n in kept["nodes"]})
        self.assertEqual(json.dumps(kept["nodes"]).count('"collider":'), 20)
        self.assertIn("EXT_mesh_gpu_instancing",
                      self.built(*BARE, "--parts", "keep", "--instancing")["extensionsUsed"])

    def test_same_bytes_at_any_thread_count(self):
        def content(threads):
            self.tenon("build", "picket-fence", "--texture-size", 32, "--set", "wear_adjust=1",
                       "--set", "gates=4", "--threads", threads, "-o", "fence.glb")
            return (self.folder / "fence.glb").read_bytes()
        self.assertEqual(content(1), content(3))

    def test_falsifiers(self):
        self.tenon("prove", "picket-fence", "--maps", "none")


if __name__ == "__main__":
    main()
