"""Shells that crowd one place get a verdict, which says when a search stopped early."""

from support import main
from support.recipes import BARE, RecipeCase

STOPPED = "the search for them stopped early"


def stack(count: int) -> str:
    return f"""local cube = shape.box {{ size = {{ 1, 1, 1 }}, center = {{ 0, 0, 0.5 }} }}
for _ = 1, {count} do prop:add("cube", cube) end"""


def hygiene(most: int) -> str:
    return f"budgets = {{ budget {{ name = 'clean', exit = 20, max = {most}, measure.hygiene() }} }}"


class Crowds(RecipeCase):
    def test_a_small_stack_is_counted_in_full(self) -> None:
        report = self.build(stack(20), hygiene(10 ** 9))
        self.assertEqual(report["measures"]["coplanar_pairs"], 6 * 20 * 19 // 2)
        self.assertNotIn(STOPPED, str(report))

    def test_a_search_that_stops_proves_no_limit_and_stops_alike_on_any_threads(self) -> None:
        one, four = (self.build(stack(200), hygiene(10 ** 9), [*BARE, "--collider", "none", "--threads", threads],
                                exit=20) for threads in (1, 4))
        self.assertIn(STOPPED, str(one["by_name"]["clean"]))
        self.assertLess(one["measures"]["coplanar_pairs"], 6 * 200 * 199 // 2)
        self.assertEqual(one["measures"]["components"], 1)
        self.assertEqual(one["measures"], four["measures"])
        self.assertEqual(one["budgets"], four["budgets"])

    def test_small_shells_on_one_plane_are_found_however_they_lie(self) -> None:
        pairs = """local slab, random = shape.box { size = { 0.4, 0.3, 0.1 } }, tenon.random("slabs")
for i = 1, 40 do
  local axis, degrees = vec(random(-1, 1), random(-1, 1), 1), random(0, 360)
  local other = slab:turned(vec(0, 0, 1), random(10, 80)):moved(vec(0.05, 0.02, %g))
  for _, one in ipairs { slab, other } do prop:add("slab", one:turned(axis, degrees):moved(vec(i, 0, 1))) end
end"""
        for parts in ("keep", "merge"):
            for lift, found in ((0.00005, 80), (0.0003, 0)):
                report = self.build(pairs % lift, hygiene(100), [*BARE, "--collider", "none", "--parts", parts])
                self.assertEqual(report["measures"]["coplanar_pairs"], found)

    def test_a_crowd_of_cards_hides_no_smaller_hole_in_another_part(self) -> None:
        cards = [(x + dx, y + dy) for x in range(50) for y in range(50) for dx, dy in ((0, 0), (0.8, 0), (0.8, 0.8), (0, 0.8))]
        self.write("cards.obj", "o cards\n" + "".join(f"v {x / 10} {y / 10} 0\n" for x, y in cards)
                   + "".join(f"f {i} {i + 1} {i + 2} {i + 3}\n" for i in range(1, len(cards), 4))
                   + "o flag\nv 6 1 0\nv 6.07 1 0\nv 6.07 1.07 0\nv 6 1.07 0\nf -4 -3 -2 -1\n")
        edges = self.report("check", "cards.obj")["by_name"]["open-edges"]
        self.assertEqual(edges["measured"][1], len(cards) + 4)
        self.assertEqual({found["part"]: found["minor"] for found in edges["findings"]}, {"cards": False, "flag": False})


if __name__ == "__main__":
    main()
