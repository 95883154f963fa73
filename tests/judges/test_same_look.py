"""In three.js, public samples look the same before and after a default build."""

import json
import shutil

from support import Case, main, shared
from support.pictures import Glb, read_png


class SameLook(Case):
    def changed_share(self, one, other):
        """Of the pixels, by more than 8 levels."""
        a, b = ([pixel for row in read_png(self.folder / path) for pixel in row] for path in (one, other))
        return sum(max(abs(p - q) for p, q in zip(left, right)) > 8 for left, right in zip(a, b)) / len(a)

    def assert_same(self, name, spoil, **settings):
        """The built file must match, and the same one after `spoil` must not."""
        shutil.copy(shared(f"data/beyond-core/{name}.glb"), self.folder / "before.glb")
        report = self.report("build", "before.glb", "-o", "after.glb")
        self.assertEqual(report["by_name"]["lost-data"]["status"], "pass")
        spoilt = Glb(self.folder / "after.glb")
        spoil(spoilt.json)
        spoilt.save(self.folder / "spoilt.glb")
        pictures = self.node("three_views.js", json.dumps(settings), "before.glb", "after.glb", "spoilt.glb")
        count = len(pictures) // 3
        for before, after, wrong in zip(pictures[:count], pictures[count:], pictures[2 * count:]):
            self.assertLess(self.changed_share(before, after), 0.001)
            self.assertGreater(self.changed_share(before, wrong), 0.01)

    def test_glass_and_car_paint(self):
        def drop_layers(gltf):
            for material in gltf["materials"]:
                material.pop("extensions", None)

        for name in ("GlassBrokenWindow", "ClearCoatCarPaint"):
            with self.subTest(name):
                self.assert_same(name, drop_layers)

    def test_three_moments_of_the_foxs_walk(self):
        self.assert_same("Fox", lambda gltf: gltf.pop("animations"), clip="Walk", times=[0.1, 0.3, 0.55])


main(needs_shared=True)
