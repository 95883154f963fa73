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


class Swing(RecipeCase):
    """A leaf 1 m long and 20 mm thick lies along x, on a hinge at the origin."""
    LEAF = ('local door = prop:pivot("hinge", { at = vec(0, 0, 0), axis = vec(%s) })\n'
            'door:add("a", shape.box { size = vec(1, 0.02, 1), center = vec(0.5, 0, 0) })\n')
    DOOR = LEAF % "0, 0, 1"

    def swing(self, build, keys, exit=0, arguments=BARE):
        budgets = f'budget {{ name = "swing", max = 1e-4, measure.swing {{ {keys} }} }}, tenon.standard_budgets {{ "export" }}'
        return self.build(build, f"budgets = {{ {budgets} }}", arguments, exit)["by_name"]["swing"]

    def test_the_depth_is_that_of_the_corner_in_a_wall(self):
        wall = block("b", (9, 1, 9), (0, 1.3, 0))
        self.assertEqual(self.swing(self.DOOR + wall, "turn = { -180, 52 }")["status"], "pass")
        finding = self.swing(self.DOOR + wall, "turn = { 0, 60 }", exit=3)["findings"][0]
        self.assertAlmostEqual(finding["value"], math.sin(math.pi / 3) + 0.01 * math.cos(math.pi / 3) - 0.8, delta=1e-5)
        self.assertIn("into b when turned by 60.0", finding["message"])
        self.swing(self.LEAF % "0, 0, -1" + wall, "turn = { 0, 180 }")

    def test_a_thin_rod_is_met_wherever_it_stands_in_the_range(self):
        for degrees in (7.3, 44.9, 101.6):
            at = (0.9 * math.cos(math.radians(degrees)), 0.9 * math.sin(math.radians(degrees)), 0)
            rod = block("b", (0.004, 0.004, 3), at)
            self.swing(self.DOOR + rod, "turn = { 0, 110 }", exit=3)
            self.swing(self.DOOR + rod, f"turn = {{ 0, {degrees - 1} }}")

    def test_the_hinge_itself_and_what_turns_with_the_leaf_do_not_count(self):
        pin = block("b", (0.02, 0.02, 2), (0, 0, 0))
        latch = 'door:pivot("latch", { at = vec(1) }):add("c", shape.box { size = vec(0.1, 0.1, 0.1), center = vec(1) })\n'
        self.swing(self.DOOR + pin + latch, 'of = { part = "a" }, turn = { 0, 90 }', exit=3)
        self.swing(self.DOOR + pin + latch, 'of = { part = "a" }, turn = { 0, 90 }, within = 0.015')
        self.swing(self.DOOR + pin + block("c", (1, 1, 1), (5, 0, 0)), 'turn = { 0, 90 }, from = { part = "c" }')

    def test_a_lid_opens_but_does_not_shut_into_a_hollow_chest(self):
        chest = """prop:add("b", shape.box { size = vec(1, 1, 1), center = vec(0, -0.5, -0.5) }
            :subtract(shape.box { size = vec(0.9, 0.9, 1), center = vec(0, -0.5, -0.4) }))
          prop:pivot("hinge", { at = vec(), axis = vec(-1) }):add("a", shape.box { size = vec(1, 1, 0.1), center = vec(0, -0.5, 0.05) })"""
        for parts in ("keep", "merge"):
            self.swing(chest, "turn = { 0, 110 }", arguments=[*BARE, "--parts", parts])
        self.swing(chest, "turn = { -1, 0 }", exit=3)

    def test_a_part_with_no_pivot_is_a_finding(self):
        found = self.swing(block("a", (1, 1, 1), (0, 0, 0)), 'of = { part = "a" }, turn = { 0, 90 }', exit=3)
        self.assertIn("no pivot", found["findings"][0]["message"])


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
