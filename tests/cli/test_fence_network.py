"""Junctions, gates, and the user's own members."""

import json
import math
import random

from support import glb_json, main
from support.fences import FenceCase, arc, csv, settings, terrain
from support.recipes import BARE
from support.sample_meshes import box

MAIN = [(0, 0), (9, 0)]
SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4), (0, 0)]


def posts_near(fence, x, y, within=0.4):
    return [post.middle[:2] for post in fence["post"] if math.dist(post.middle[:2], (x, y)) < within]


class Junctions(FenceCase):
    def test_a_branch_gets_one_post_whether_it_falls_short_or_overshoots(self):
        for miss in (0, 0.03, 0.15, -0.15):
            for curves in ([MAIN, [(4.2, miss), (4.2, 5)]], [[(4.2, 5), (4.2, miss)], MAIN]):
                with self.subTest(curves):
                    post, = posts_near(self.fence(curves), 4.2, 0)
                    self.near(post, [4.2, 0])

    def test_curves_cross_at_one_post(self):
        luck = random.Random(1)
        for _ in range(8):
            x, angle = luck.uniform(2, 7), math.radians(luck.uniform(15, 165))
            other = [(x + reach * math.cos(angle), reach * math.sin(angle)) for reach in (-2, 3)]
            post, = posts_near(self.fence([MAIN, other], wear_adjust=luck.choice([0, 1]), max_lean=0), x, 0)
            self.near(post, [x, 0])
        post, = posts_near(self.fence([[(0, 0), (6, 4), (6, 0), (0, 4)]]), 3, 2)
        self.near(post, [3, 2])

    def test_a_stretch_that_two_fields_share_is_fenced_once(self):
        fence = self.fence([SQUARE, [(4, 1), (7, 1), (7, 6), (4, 6), (4, 1)]], rail_count=1)
        self.near(sorted(post.middle[1] for post in fence["post"] if abs(post.middle[0] - 4) < 0.1), [0, 1, 2.5, 4, 6])
        self.assertEqual(sum(abs(rail.middle[0] - 4) < 0.1 for rail in fence["rail"]), 4)

    def test_floors_do_not_meet(self):
        self.assertEqual(posts_near(self.fence([MAIN, [(3.4, -1, 6), (3.4, 1, 6)]]), 3.4, 0), [])


class Gates(FenceCase):
    def openings(self, fence):
        """The ends of each leaf along X."""
        return [x for leaf in sorted(fence["gate"], key=lambda leaf: leaf.low[0]) for x in (leaf.low[0], leaf.high[0])]

    def built(self, curves, *more, **parameters):
        self.write("path.csv", csv(*curves))
        return self.report("build", "picket-fence", *BARE, "--input", "path=path.csv", *settings(parameters), *more)

    def test_each_has_its_own_width_and_leaves_however_it_is_given(self):
        typed = self.openings(self.fence([MAIN], gates_at="2,0.3; 6,-1,2.4,double"))
        self.near(typed, [1.5, 2.488, 4.8, 5.994, 6.006, 7.2], 0.003)
        features = [{"properties": each, "geometry": {"type": "Point", "coordinates": at}}
                    for at, each in (([2, 0], None), ([6, 0], {"width_cm": 240, "type": "Double gate"}))]
        files = {
            "gates.csv": "Name,X,Y,Width (mm),Leaves\nside,2,0,,\ndrive,6,0,2400,2\n",
            "gates.geojson": json.dumps({"crs": {"properties": {"name": "EPSG:2056"}}, "features": features})}
        for name, text in files.items():
            self.near(self.openings(self.fence([MAIN], inputs={"gate_points": self.write(name, text)})), typed)
        drawn = self.write("gates.svg", '<svg width="9m" height="1m" viewBox="0 0 9 1"><path d="M4.8 1h2.4"/></svg>')
        self.near(self.openings(self.fence([MAIN], inputs={"gate_points": drawn}, gate_leaves="double")), typed[2:])

    def test_points_in_degrees_line_up_with_the_path(self):
        files = {"path": self.write("gps.csv", "lon,lat\n7,45\n7.0001,45\n"),
                 "gate_points": self.write("gate.csv", "lat,lon\n45,7.00005\n")}
        self.near(self.openings(self.fence(inputs=files))[0], 7.8847 / 2 - 0.5, 0.003)

    def test_a_gate_at_a_junction_stands_beside_its_post(self):
        fence = self.fence([MAIN, [(4.2, 0), (4.2, 5)]], gates=4.2)
        self.assertEqual(len(posts_near(fence, 4.2, 0)), 1)
        self.near(self.openings(fence)[1], 4.2 - 0.0445 - 0.012)

    def test_a_gate_in_a_shared_fence_is_not_fenced_over(self):
        for where in ({"gates_at": "4,2"}, {"gates": 30}):
            fence = self.fence([SQUARE, [(x + 4, y) for x, y in SQUARE]], **where)
            self.assertEqual(len(fence["gate"]), 1)
            self.assertEqual([each for each in fence["picket"] if math.dist(each.middle[:2], (4, 2)) < 0.5], [])

    def test_it_opens_the_way_that_is_clear(self):
        def side(curves, **more):
            return math.copysign(1, self.fence(curves, gates_at="4,0", **more)["hook"][0].middle[1])
        uphill = {"ground": self.write("ground.obj", terrain(lambda x, y: 0.3 * y))}
        self.assertEqual([side([MAIN]), side([MAIN, [(0, 0.6), (9, 0.6)]]), side([MAIN], inputs=uphill)], [1, -1, -1])
        boxed_in = self.built([MAIN, [(0, 0.6), (9, 0.6)], [(0, -0.6), (9, -0.6)]], gates_at="4,0")
        self.assertIn("no room to swing", boxed_in["notes"][0])

    def test_gates_swing_on_a_bend_at_a_corner_and_when_worn(self):
        for curves, where in (([arc(2, 360, 90)], "2,0.3,1.6,double"), ([SQUARE], "0.1,0; 0,2,2,double")):
            report = self.built(curves, gates_at=where, wear_adjust=1)
            self.assertEqual(report["by_name"]["gate-swing"]["status"], "pass")
            self.assertFalse([note for note in report["notes"] if "left out" in note])

    def test_the_budget_sees_the_ground(self):
        self.write("bank.obj", terrain(lambda x, y: 0.3 * y))
        self.write("path.csv", csv(MAIN))
        report = self.report("build", "picket-fence", *BARE, "--input", "path=path.csv", "--input", "ground=bank.obj",
                             "--set", "gates=4", "--falsify", "backward-gate", exit=13)
        self.assertIn("into the ground", report["by_name"]["gate-swing"]["findings"][0]["message"])

    def test_faults_are_named(self):
        self.assertIn("over 2 m from the fence", self.built([MAIN], gates_at="4,3")["notes"][0])
        self.assertIn("'4,0,triple' is not x,y", self.tenon("build", "picket-fence", "--set", "gates_at=4,0,triple", exit=2).stderr)
        self.write("wide.csv", "x,y,width\n0,-1.2,1200\n")
        self.assertIn("wide.csv: the gate at (0.00, -1.20) is 1200 m wide",
                      self.tenon("build", "picket-fence", "--input", "gate_points=wide.csv", exit=1).stderr)


class OwnMembers(FenceCase):
    def model(self, name, *boxes):
        """An OBJ of boxes, each with the one textured material, and UVs that are all (0.25, 0.75)."""
        lines = "".join(box(name, low, high) for low, high in boxes).splitlines()
        lines = ["f " + " ".join(f"{word.split('/')[0]}/1" for word in line.split()[1:]) if line.startswith("f ") else line
                 for line in lines if line[:2] in ("v ", "f ")]
        self.write(f"{name}.mtl", f"newmtl skin\nKd 0.5 0.25 0.125\nmap_Kd {name}.tga\n")
        self.write(f"{name}.tga", bytes([0, 0, 2, *[0] * 9, 1, 0, 1, 0, 24, 0, len(name), 99, 200]))
        return self.write(f"{name}.obj", "\n".join([f"mtllib {name}.mtl", "vt 0.25 0.75", "usemtl skin", *lines]) + "\n")

    def members(self):
        return {"post": self.model("post", ((-0.1, 0, -0.1), (0.1, 1.4, 0.1)), ((-0.12, 1.39, -0.12), (0.12, 1.5, 0.12))),
                "picket": self.model("picket", ((5, 2, 0), (5.02, 3.1, 0.06))),
                "rail": self.model("rail", ((0, 0, 0), (0.04, 0.07, 2)))}

    def test_they_keep_their_size_and_uvs(self):
        fence = self.fence(inputs=self.members())
        post, picket, rail = fence["post"][0], fence["picket"][0], fence["rail"][0]
        self.near(post.size + [post.low[2]], [0.24, 0.24, 1.5, -0.15])
        self.near(picket.size + [picket.low[2]], [0.06, 0.02, 1.1, 0.05])
        self.near(rail.size[1:], [0.04, 0.07])
        self.assertEqual({uv for piece in (post, picket, rail) for uv in piece.uvs}, {"vt 0.25 0.75"})
        self.near(self.fence(inputs=self.members(), post_height=2.85)["post"][0].size, [0.48, 0.48, 3])

    def test_they_keep_their_materials_beside_ours(self):
        given = [word for name, file in self.members().items() for word in ("--input", f"{name}={file}")]
        for mapping in ("box", "atlas"):
            report = self.report("build", "picket-fence", *given, "--mapping", mapping, "--texture-size", 128,
                                 "--lods", "none", "--lightmap", "none", "--strict", "-o", "own.glb")
            self.assertEqual(report["by_name"]["gate-swing"]["status"], "pass")
            skins = [each["pbrMetallicRoughness"] for each in glb_json(self.folder / "own.glb")["materials"]
                     if each["name"].startswith("skin")]
            self.assertEqual(len({each["baseColorTexture"]["index"] for each in skins}), 3)
            self.assertEqual([sorted(each) for each in skins], [sorted(skins[0])] * 3)
            self.assertNotIn("metallicRoughnessTexture", skins[0])

    def test_a_post_with_an_arm_stands_on_its_foot(self):
        post = self.model("post", ((-0.05, 0, -0.05), (0.05, 1.5, 0.05)), ((-0.04, 1.3, -0.4), (0.04, 1.4, 0.04)))
        fence = self.fence(inputs={"post": post})
        self.near([fence["post"][0].low[1], fence["post"][0].high[1]], [-0.05, 0.4])

    def test_a_post_of_several_shells_is_still_judged(self):
        for falsifier, exit in (("double-post", 4), ("float-post", 5)):
            self.tenon("build", "picket-fence", *BARE, "--input", f"post={self.members()['post']}",
                       "--falsify", falsifier, exit=exit)


if __name__ == "__main__":
    main()
