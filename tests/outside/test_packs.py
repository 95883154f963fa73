"""Professionally made models seldom warn, and their colliders are light."""

import json
import statistics

from support import Case, glb_json, main, shared


class Packs(Case):
    def test_few_warn(self):
        reports = list(map(json.loads, self.tenon("check", shared("data/packs/halloween"), "--json").stdout.splitlines()))
        warned = [report["source"] for report in reports if any(b["status"] == "warn" for b in report["budgets"])]
        self.assertLessEqual(len(warned), 0.12 * len(reports), warned)

    def test_the_median_collider_is_light(self):
        counts = []
        for model in sorted(shared("data/packs/platformer").glob("*.glb")):
            self.tenon("build", model, "--lods", "none", "--lightmap", "none", "--only", "collider", "-o", "a.glb")
            bodies = [node.get("extensions", {}).get("OMI_physics_body", {}) for node in glb_json(self.folder / "a.glb")["nodes"]]
            counts.append(sum("collider" in body for body in bodies))
        self.assertGreaterEqual(min(counts), 1)
        self.assertLessEqual(statistics.median(counts), 4)


if __name__ == "__main__":
    main(needs_shared=True)
