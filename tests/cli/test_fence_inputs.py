"""Paths, profiles and grounds as people save them, and --watch."""

import json
import math
import subprocess

from support import PROJECT, TENON, main
from support.fences import FenceCase, csv, raw_heights, terrain
from support.recipes import BARE, RecipeCase

CLEAN = [(0, 0), (2.5, 0), (2.5, 1.5)]
PAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="1000cm" height="10m" viewBox="0 0 10 10">%s</svg>'
LINE = {"type": "LineString", "coordinates": CLEAN}
PROJECTED = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::2056"}}

SAVED = {
    "bare.csv": "0,0\n2.5,0\n2.5,0\n2.5,1.5",
    "excel.CSV": "\ufeffsep=;\r\nGarten, 2024;;\r\n\r\nX;Y;Z\r\n0;0;0\r\n;;\r\n2,5;0;\r\n2,5;1,5;0\r\n",
    "commas.csv": "Plot\n0,0;0,0\n2,5;0,0\n2,5;1,5\n",
    "tabs.txt": "Point\tY (m)\tX (m)\r1\t0\t0\r2\t0\t2.5\r3\t1.5\t2.5\r".encode("utf-16"),
    "quoted.csv": '"x","y","Curve"\n"0","0","a, b"\n"2,5","0",\n "2,5" , "1,5","a, b"\n',
    "spaces.txt": "# survey\n 0   0\n2.5 0 \n2.5 1.5\n",
    "relative.svg": PAGE % '<path d="m0,10h2.5v-1.5"/>',
    "inkscape.svg": '\ufeff<?xml version="1.0"?>\r\n' + PAGE % (
        '<defs><path d="M0 0L5 5"/></defs><g style="display:none"><circle r="1"/></g>'
        '<g transform="translate(0,10) scale(.5)"><polyline transform="rotate(-90)" '
        'points="0,0 0,5 3e0,5"/></g>'),
    "projected.geojson": "\ufeff" + json.dumps({"type": "FeatureCollection", "crs": PROJECTED, "features": [
        {"type": "Feature", "geometry": None}, {"type": "Feature", "geometry": LINE}]}),
    "arcgis.csv": "OID_,POINT_X,POINT_Y\n0,0,0\n1,2.5,0\n2,2.5,1.5\n",
    "plan.dxf": "\r\n".join("""0 SECTION 2 HEADER 9 $INSUNITS 70 4 0 ENDSEC 0 SECTION 2 ENTITIES
        0 LWPOLYLINE 10 0 20 0 10 2500 20 0 10 2500 20 1500 0 ENDSEC 0 EOF""".split()),
    "blender.obj": "o Curve\nv 0 0 0\nv 2.5 0 0\nv 2.5 0 -1.5\nl 1 2\nl 3 2\n",
}


class Inputs(FenceCase):
    def numbers(self, fence):
        return [x for pieces in fence.values() for piece in pieces for x in piece.low + piece.high]

    def error(self, **files):
        given = [word for name, file in files.items() for word in ("--input", f"{name}={file}")]
        return self.report("build", "picket-fence", *BARE, *given, exit=1)["error"]

    def test_saved_files_give_the_clean_fence(self):
        clean = self.numbers(self.fence([CLEAN]))
        for name, content in SAVED.items():
            with self.subTest(name):
                self.near(self.numbers(self.fence(inputs={"path": self.write(name, content)})), clean, 0.0015)
        self.tenon("convert", "blender.obj", "-o", "lines.glb")
        self.near(self.numbers(self.fence(inputs={"path": "lines.glb"})), clean, 0.0015)

    def test_degrees_become_metres(self):
        """At 45 degrees north, a degree is 78847 m east and 111132 m north."""
        places = [[7, 45], [7.0001, 45], [7.0001, 45.0001]]
        file = self.write("gps.geojson", json.dumps({"type": "LineString", "coordinates": places}))
        self.near(self.fence(inputs={"path": file})["post"][2].middle[:2], [7.8847, 11.1132], 0.001)

    def test_height_maps(self):
        file = self.write("slope.r16", raw_heights([[65535, 65535], [0, 0]]))
        fence = self.fence([[(11, 21), (11, 23)]], inputs={"ground": file}, ground_size="8,4",
                           ground_height=2, ground_origin="10,20,5")
        self.near([post.high[2] for post in fence["post"]], [6.55, 7.55])
        hill = self.fence([[(8.5, 9), (9, 9)]], inputs={"ground": PROJECT / "examples/fence/hill.png"},
                          ground_size=16, ground_height=6.5535)
        self.near(hill["post"][0].high[2], 1.05 + 6.2 + 0.15 * math.sin(8.5) * math.cos(5.6), 0.007)

    def test_stills_show_the_ground(self):
        def still(*more):
            self.tenon("build", "picket-fence", *BARE, "--view", "top", "--size", "64x64",
                       "--samples", 1, "-o", "top.png", *more)
            return (self.folder / "top.png").read_bytes()
        self.write("level.obj", terrain(lambda x, y: 0))
        self.assertNotEqual(still(), still("--input", "ground=level.obj"))

    def test_survey_coordinates_are_kept(self):
        far = (500000, 5400000)
        ground = self.write("site.obj", terrain(lambda x, y: 400 + 0.1 * x, center=far))
        post = self.fence([[far, (far[0] + 2, far[1])]], inputs={"ground": ground})["post"][1]
        self.near(post.middle[:2] + [post.high[2], post.size[0]], [500002, 5400000, 401.25, 0.089], 0.001)

    def test_a_stated_origin_lines_the_path_up_with_the_ground(self):
        ground = self.write("site.obj", terrain(lambda x, y: 0.1 * x, reach=12))
        degrees = self.write("gps.csv", "lon,lat\n7.0001,45\n7,45\n")
        feet = self.write("grid.csv", "x (ft),y (ft)\n900025.868,200000\n900000,200000\n")
        for path, anchor in ((degrees, "7,45"), (feet, "900000,200000")):
            post = self.fence(inputs={"path": path, "ground": ground}, path_anchor=anchor, path_origin="101,0",
                              ground_origin="100,0,5")["post"][0]
            self.near(post.middle[:2] + [post.high[2]], [108.8847, 0, 6.9385], 0.001)

    def test_instances_far_apart_read_back(self):
        self.write("far.csv", csv([(0, 0), (5, 0)], [(96000, 20000), (96004, 20003)]))
        self.tenon("build", "picket-fence", *BARE, "--input", "path=far.csv", "--parts", "keep", "--instancing")

    def test_ray_start_height(self):
        roof = "\nv -9 3 9\nv 9 3 9\nv 9 3 -9\nv -9 3 -9\nf -4 -3 -2 -1\n"
        ground = {"ground": self.write("cave.obj", terrain(lambda x, y: 0) + roof)}
        self.near([self.fence(inputs=ground, ray_start_height=lift)["post"][0].high[2]
                   for lift in ("auto", 1)], [4.05, 1.05])

    def test_errors_say_where(self):
        self.write("ground.obj", terrain(lambda x, y: 0, reach=3))
        for role, name, content, expected in [
            ("path", "empty.csv", "x,y\n", "empty.csv: it holds no curve"),
            ("path", "typo.csv", "x,y\n0,0\n\n1,o\n", "typo.csv:4: y is 'o'"),
            ("path", "cut.svg", PAGE % '\n<path d="M0 0 L1 x"/>', "cut.svg:2: cannot read the <path> at 'L1 x'"),
            ("path", "bad.geojson", '{"features": [{"geometry": {"type": "LineString", "coordinates": [[1]]}}]}',
             "bad.geojson: feature 1: position 1"),
            ("path", "off.csv", csv([(0, 0), (1, 0)], [(0, 1), (4, 1)]),
             "off.csv: curve 2 misses the ground at (4.000, 1.000)"),
            ("profile", "bow.csv", "0,0\n0.04,0.04\n0.04,0\n0,0.04\n", "bow.csv: the profile crosses itself at (0.02, 0.02)"),
            ("ground", "odd.raw", b"123456", "odd.raw: 6 bytes are not a square"),
        ]:
            with self.subTest(name):
                self.write(name, content)
                self.assertIn(expected, self.error(**{"ground": "ground.obj", role: name}))
        self.assertIn("did you mean 'path'",
                      self.tenon("build", "picket-fence", "--input", "paht=a.csv", exit=2).stderr)

    def test_watch_outlives_an_error(self):
        self.write("path.csv", "0,0\n2,0\n")
        command = [TENON, "build", "picket-fence", *BARE, "--input", "path=path.csv", "--watch", "--json"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, text=True) as process:
            try:
                reports = [json.loads(process.stdout.readline())]
                for text in ("0,0\nbroken,0\n", "0,0\n4,0\n"):
                    self.write("path.csv", text)
                    reports.append(json.loads(process.stdout.readline()))
            finally:
                process.terminate()
        self.assertEqual([report["exit"] for report in reports], [0, 1, 0])
        self.assertEqual([report["measures"]["parts"]["post"] for report in reports[::2]], [2, 3])


class CurveTools(RecipeCase):
    def test_svg_shapes_have_their_true_lengths(self):
        shapes = {
            '<circle cx="5" cy="5" r="2"/>': 4 * math.pi,
            '<rect width="4" height="2" rx="0.5"/>': 8 + math.pi,
            '<path d="M1 0a1 1 0 11-1-1"/>': 1.5 * math.pi,
            '<path d="M0 0Q1 2 2 0T4 0"/>': 2 * math.sqrt(5) + math.asinh(2),
            '<path d="M0 0C0 1 1 1 1 0S2-1 2 0"/>': 4,
            '<polygon points="0,0 3,0 3,4" transform="matrix(0 2 2 0 1 1)"/>': 24,
        }
        self.write("shapes.svg", PAGE % "".join(shapes))
        notes = self.build(
            'for _, each in ipairs(p.path:curves()) do print(each:length()) end\n'
            'prop:add("cube", shape.box { size = { 1, 1, 1 }, center = { 0, 0, 0.5 } })',
            'inputs = { { name = "path" } }', [*BARE, "--input", "path=shapes.svg"])["notes"]
        self.assertIn("kept whole", notes.pop(0))
        self.assertEqual(len(notes), len(shapes))
        for note, length in zip(notes, shapes.values()):
            self.assertAlmostEqual(float(note.split()[-1]), length, delta=0.003)

    def test_plan_tools_on_a_square(self):
        self.assertEqual(self.printed("""
            local square = curve.through { points = { {0, 0}, {2, 0}, {2, 2}, {0, 2} } }:closed()
            print(("%g %g %d %d %g %g"):format(square:area(), square:offset(0.5):area(),
              #square:corners(89), #square:resampled(0.5):points(), square:frames({0, 0, 1})[2].z.z,
              curve.through { points = { {0, 0, 0}, {3, 0, 4} } }:in_plan():at(1.5).point.z))"""),
            ["4 1 4 16 1 2"])


if __name__ == "__main__":
    main()
