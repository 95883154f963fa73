"""Measures against answers worked out on paper, and the standard budgets in a recipe."""

import math

from support import main
from support.recipes import BARE, CUBE, RecipeCase, recipe_text


def block(name, size, center, then=""):
    return f'prop:add("{name}", shape.box {{ size = vec{size}, center = vec{center} }}{then})\n'


class Measures(RecipeCase):
    def check(self, build, measure, expected):
        """The highest value is as expected, and limits just to either side of it pass and fail."""
        for part in "ab":
            measure = measure.replace(f"@{part}", f'{{ part = "{part}" }}')
        limits = {"above": expected + 2e-5, "below": expected - 2e-5}
        budgets = ", ".join(f'budget {{ name = "{name}", max = {limit}, measure.{measure} }}' for name, limit in limits.items())
        found = self.build(build, f"budgets = {{ {budgets} }}", exit=3)["by_name"]
        self.assertEqual((found["above"]["status"], found["below"]["status"]), ("pass", "fail"), found["above"])
        return found["below"]["findings"][0]

    def test_bite_sees_faces_that_pass_through(self):
        post = block("b", (1, 1, 4), (0, 0, 0))
        self.check(post + block("a", (4, 0.2, 0.2), (0, 0, 0)), "bite { of = @a, into = @b }", 0.4)
        self.check(post + block("a", (4, 0.2, 0.2), (0, 0.85, 0)), "bite { of = @a, into = @b }", -math.hypot(1.5, 0.25))

    def test_clearance_is_found_between_faces_corners_and_crossed_edges(self):
        cube, measure = block("a", (1, 1, 1), (0, 0, 0)), "clearance { of = @a, from = @b }"
        self.check(cube + block("b", (9, 9, 1), (0, 0, 1.3)) + block("b", (1, 1, 1), (3, 0, 0)), measure, 0.3)
        self.check(cube + block("b", (1, 1, 1), (2, 3, 3)), measure, 3)
        self.check(cube + block("b", (3, 3, 3), (0, 0, 0)), measure, 0)
        crossed = (block("a", (9, 1, 1), (0, 0, 0), ":turned(vec(1), 45)")
                   + block("b", (1, 9, 1), (0, 0, 0), ":turned(vec(0, 1), 45):moved(vec(0, 0, 2))"))
        self.check(crossed, measure, 2 - math.sqrt(2))

    def test_breakout_is_what_comes_out_on_the_far_side(self):
        board, measure = block("b", (2, 2, 0.2), (0, 0, 1.1)), "breakout { of = @a, through = @b }"
        self.check(board + block("a", (0.1, 0.1, 1.19), (0, 0, 0.595)), measure, 0)
        finding = self.check(board + block("a", (0.1, 0.1, 1.25), (0, 0, 0.625)), measure, 0.05)
        self.assertAlmostEqual(finding["position"][2], 1.25, delta=1e-5)
        posts = block("b", (0.2, 1, 1), (1, 0, 0), ":paired(vec(1))")
        self.check(posts + block("a", (2, 0.1, 0.1), (0, 0, 0)), measure, 0)
        self.check(posts + block("a", (2.1, 0.1, 0.1), (0.08, 0, 0)), measure, 0.03)

    def test_mirror_error_is_the_distance_of_the_image(self):
        pair = block("a", (1, 1, 1), (2, 0, 0), ":paired(vec(1), vec(5))")
        self.check(pair, 'mirror_error { axis = "x", at = 5 }', 0)
        self.check(pair, 'mirror_error { axis = "x", at = 5.05 }', 0.1)
        self.check(pair + block("b", (1, 1, 1), (0, 0.2, 9)), 'mirror_error { axis = "y" }', 0.4)

    def test_circle_error_finds_an_oval_of_shells(self):
        ring = block("a", (0.1, 0.1, 0.1), (0, 2, 0), ":radial(4, vec(1))%s:moved(vec(1, 7, 9))")
        self.check(ring % "", 'circle_error { of = @a, axis = "x" }', 0)
        self.check(ring % ":scaled(vec(1, 1, 1.1))", 'circle_error { of = @a, axis = "x" }', 0.1)
        in_line = self.build(block("a", (1, 1, 1), (0, 0, 0), ":repeated(5, vec(2))"),
                             'budgets = { budget { name = "c", max = 9, measure.circle_error { of = {}, axis = "z" } } }', exit=3)
        self.assertIn("not in line", in_line["by_name"]["c"]["findings"][0]["message"])

    def test_roundness_error_of_a_square_and_an_ellipse(self):
        self.check(block("a", (2, 5, 2), (3, 0, 1)), 'roundness_error { of = @a, axis = "y" }', math.sqrt(2) - 1)
        disc = "shape.lathe { profile = { { 0, 0 }, { 1, 0 }, { 0, 1 } }, segments = 720 }"
        self.check(f'prop:add("a", {disc}:scaled(vec(1.2, 1, 1)))', 'roundness_error { of = @a, axis = "z" }', 0.2)

    def test_balance_weighs_each_shell_by_its_volume(self):
        base = block("a", (2, 4, 1), (0, 0, 0.5))
        self.check(base, "balance()", 1)
        self.check(base + block("b", (2, 1, 1), (1.5, 0, 1.4)), "balance()", 1 - 1.5 * 2 / 10)
        self.check(base + block("b", (8, 1, 1), (4, 0, 1.4)), "balance { on = @a }", -1)
        self.check(base + block("b", (8, 1, 1), (4, 0, 1.4)), "balance { of = @b, on = @a }", -3)
        cone = "shape.lathe { profile = { { 0, 0 }, { 1, 0 }, { 0, 4 } }, axis = vec(1), at = vec(0, 0, 3) }"
        self.check(block("a", (6, 9, 1), (0, 0, 0.5)) + f'prop:add("b", {cone})', "balance { of = @b, on = @a }", 2)
        on_a_point = "shape.lathe { profile = { { 0, 0 }, { 1, 1 }, { 0, 1 } } }:transformed { z = vec(1, 0, 1) }"
        self.check(f'prop:add("a", {on_a_point})', "balance()", -0.75)


class Standard(RecipeCase):
    def listed(self, budgets, exit=0):
        report = self.build(block("a", (1, 1, 1), (0, 0, 6)), f"budgets = {{ {budgets} }}", [*BARE, "--collider", "none"], exit)
        return [(budget["name"], budget["exit"], budget["status"]) for budget in report["budgets"]]

    def test_all_of_them_are_those_of_a_recipe_with_no_budgets(self):
        self.assertEqual(self.listed("tenon.standard_budgets()"), self.listed(""))
        self.assertIn(("pivot", 46, "warn"), self.listed("tenon.standard_budgets()"))

    def test_they_keep_their_place_and_yield_to_the_recipes_own(self):
        self.assertEqual(self.listed("""tenon.standard_budgets { "pivot", "scale", "export", strict = true, exit = 9 },
            budget { name = "scale", max = 2, measure.longest_side() }, tenon.standard_budgets { "pivot", "bake" }""", exit=9),
            [("pivot", 9, "fail"), ("export", 9, "pass"), ("scale", 3, "pass"), ("bake-misses", 64, "skip")])

    def test_prove_keeps_only_the_notes_of_the_sound_build(self):
        self.write("prop.lua", recipe_text(f'{CUBE} tenon.note("built")', """falsifiers = { "stray-vert" },
            budgets = { budget { name = "hygiene", max = 0, measure.hygiene() }, tenon.standard_budgets { "export" } }"""))
        self.assertEqual(self.tenon("prove", "prop.lua", *BARE).stderr.splitlines(), ["tenon: note: built"])


if __name__ == "__main__":
    main()
