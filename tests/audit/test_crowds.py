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


if __name__ == "__main__":
    main()
