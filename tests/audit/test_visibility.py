"""What a player could see warns. The rest is minor, and fails only when that is asked for."""

import json
import math
from random import Random

from support import Case, main
from support.sample_gltf import card, gltf_of, paint
from support.sample_meshes import QUADS, box, crate

RED, BOTH_SIDES = paint(0.8, 0.1, 0.1), paint(0.5, 0.5, 0.5, doubleSided=True)
FLAG = card("flag", (0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0))
SIGN = box("sign", (0, 1, 0), (1, 1.5, 0.5))  # flush with the crate's side
LEFT, RIGHT, BOTTOM, TOP, BACK, FRONT = range(6)


def without(side):
    return QUADS[:side] + QUADS[side + 1:]


def poster(gap):
    return card("poster", *((x, y, 1 + gap) for x, y in ((-0.5, 0.5), (0.5, 0.5), (0.5, 1.5), (-0.5, 1.5))))


def shingles(gap):
    return [box(f"shingle{i}", (-1, 2 + gap + i * (0.02 + gap), -1), (1, 2 + (i + 1) * (0.02 + gap), 1 - i / 4))
            for i in range(4)]


class Visibility(Case):
    def check(self, parts, *flags, exit=0):
        self.write("a.gltf", gltf_of(*parts))
        return self.report("check", "a.gltf", *flags, exit=exit)["by_name"]

    def warnings(self, parts):
        return [name for name, budget in self.check(parts).items() if budget["status"] == "warn"]

    def test_each_quiet_case_has_a_twin_that_warns(self):
        fin = card("fin", (-1, 0, -1), (-1, 2, -1), (0, 2, 0), (0, 0, 0))
        for why, budget, quiet, loud in [
            ("a double-sided card", "open-edges", [(FLAG, BOTH_SIDES)], [FLAG]),
            ("a back against a wall", "open-edges", [box("shelf", (-1, 0, 0), (1, 2, 0.4), without(BACK))],
             [box("shelf", (-1, 0, 0), (1, 2, 0.4), without(FRONT))]),
            ("a banner", "open-edges", [card("a", (0, 1, 0.4), (1, 1, 0.4), (1, 3, 0.5), (0, 3, 0.5))], [FLAG]),
            ("a kit's rail", "open-edges", [box("rail", (-2, 0, -0.2), (2, 1, 0.2), QUADS[2:])],
             [box("rail", (-2, 0, -0.2), (2, 1, 0.2), without(LEFT))]),
            ("a double-sided awning, and a broken box", "open-edges",
             [(crate(quads=[QUADS[LEFT], QUADS[TOP]]), BOTH_SIDES)],
             [(crate(quads=[QUADS[LEFT], QUADS[TOP], QUADS[FRONT]]), BOTH_SIDES)]),
            ("no underside", "open-edges", [crate(quads=without(BOTTOM))], [crate(quads=without(TOP))]),
            ("a decal", "floating-pieces", [crate(), (poster(0.002), RED)], [crate(), (poster(0.3), RED)]),
            ("shingles", "floating-pieces", [crate(), *shingles(0.001)], [crate(), *shingles(0.05)]),
            ("one colour", "flicker", [crate(), SIGN], [crate(), (SIGN, RED)]),
            ("a pivot", "pivot", [box("a", (-1, -1, -1), (1, 1, 1))], [box("a", (20, 0, 0), (22, 2, 2))]),
            ("an inner fin", "non-manifold-edges", [crate() + fin], [crate(quads=[QUADS[0][::-1], *QUADS[1:]])]),
        ]:
            with self.subTest(why):
                self.assertIn(budget, self.warnings(loud))
                self.assertEqual(self.warnings(quiet), [])
                found = self.check(quiet)[budget]
                self.assertEqual({finding["minor"] for finding in found["findings"]}, {True})
                self.check(quiet, "--strict", "--only", budget, exit=found["exit"])

    def test_a_budget_file_that_names_a_budget_gets_all_of_it(self):
        for limit, status, exit in (("warn", "warn", 0), ("fail", "fail", 42), (0, "fail", 42)):
            self.write("team.json", json.dumps({"format": 1, "rules": [{"limits": {"flicker": limit}}]}))
            self.assertEqual(self.check([crate(), SIGN], "--budgets", "team.json", exit=exit)["flicker"]["status"], status)

    def test_the_share_of_the_screen_is_the_solid_angle(self):
        (finding,) = self.check([crate(), (SIGN, RED)])["flicker"]["findings"]
        self.assertAlmostEqual(finding["screen_share"], 0.5 * 0.5 / 3**2, delta=0.005)

    def test_random_faults_are_named_at_any_size_and_bearing(self):
        for seed in range(12):
            random = Random(seed)
            scale, turn = 10 ** random.uniform(-1.3, 1), random.uniform(0, math.tau)
            low = (random.uniform(-0.9, 0.4), random.uniform(0.2, 1.4), 0.7)

            def knob(reach, quads=QUADS, start=0.7):
                return box("knob", (*low[:2], start), (low[0] + 0.4, low[1] + 0.4, reach), quads, scale)

            budget, exit, part = [("open-edges", 0, knob(1.3, without(FRONT))), ("flicker", 0, (knob(1), RED)),
                                  ("floating-pieces", 0, knob(1.5, start=1.15)),
                                  ("inside-out", 31, knob(1.3, [quad[::-1] for quad in QUADS]))][seed % 4]
            file = json.loads(gltf_of(crate(scale), part))
            for node in file["nodes"]:
                node["rotation"] = [0, math.sin(turn / 2), 0, math.cos(turn / 2)]
            self.write("a.gltf", json.dumps(file))
            with self.subTest(budget, seed=seed):
                self.assertNotEqual(self.report("check", "a.gltf", exit=exit)["by_name"][budget]["status"], "pass")


class Reports(Case):
    def test_the_worst_comes_first_and_like_findings_are_one_group(self):
        lids = [box(f"lid{i}", (i / 4 - 1, 2.1, 0), (i / 4 - 0.9, 2.2 + i / 50, 0.1)) for i in range(8)]
        self.write("a.gltf", gltf_of(crate(quads=without(FRONT)), *lids))
        text = self.tenon("check", "a.gltf").stdout
        self.assertRegex(text, r"(?s)measured\n  WARN  open-edges.*Fix: Fill the hole.*WARN  floating-pieces.*"
                               r"and 5 more like it, on lid.*Fix: Move the piece.*pass  finite")
        shares = [f["screen_share"] for f in self.report("check", "a.gltf")["by_name"]["floating-pieces"]["findings"]]
        self.assertEqual((len(shares), shares), (8, sorted(shares, reverse=True)))

    def test_a_folder_gets_one_summary(self):
        for name, parts in {"sound": [crate()], "minor": [crate(), SIGN], "<b>": [crate(), (SIGN, RED)],
                            "turned": [crate(quads=[quad[::-1] for quad in QUADS])]}.items():
            self.write(f"props/{name}.gltf", gltf_of(*parts))
        self.write("props/broken.gltf", "{")
        text = self.tenon("check", "props", "-o", "r.html", "-o", "r.txt", "--size", "32x32", exit=1).stdout
        table = r"budget +failed +warned +minor\n +inside-out +1 +0 +0\n +flicker +0 +1 +1\n\n3 of 5 are sound\. 1 of those has"
        self.assertRegex(text, table)
        self.assertNotIn("sound.gltf", text)
        self.assertRegex((self.folder / "r.txt").read_text(), "^ +" + table)
        page = (self.folder / "r.html").read_text()
        places = [page.index(words) for words in ("3 of 5 are sound", "turned.gltf", "&#60;b&#62;.gltf", "minor.gltf",
                                                  "Minor findings", "sound.gltf")]
        self.assertEqual(places, sorted(places))


if __name__ == "__main__":
    main()
