"""Measures that a recipe writes in Lua."""

from support import main
from support.recipes import BARE, RecipeCase

BLOCKS = """prop:add("small", shape.box { size = { 1, 1, 1 }, center = { 0, 0, 0.5 } })
prop:add("large", shape.box { size = { 1, 2, 3 }, center = { 5, 0, 1.5 } })"""


def budgets(body, keys="", limit="max = 2", count=1):
    one = "budget {{ name = 'own{}', exit = 85, {}, measure.custom {{ {} function(shells, report, others) {} end }} }}"
    return f"budgets = {{ {', '.join(one.format(i or '', limit, keys, body) for i in range(count))} }}"


class CustomMeasures(RecipeCase):
    def test_a_value_beyond_the_limit_is_a_finding_on_its_shell(self):
        body = "for _, shell in ipairs(shells) do report { value = shell:volume(), shell = shell, message = 'is bulky' } end"
        own = self.build(BLOCKS, budgets(body, "unit = 'm3',"), exit=85)["by_name"]["own"]
        self.assertEqual((own["unit"], own["measured"]), ("m3", [1, 6]))
        self.assertEqual([(found["part"], found["message"]) for found in own["findings"]], [("large", "is bulky")])
        self.build(BLOCKS, budgets(body, "of = { part = 'small' },"))

    def test_it_sees_the_mesh_as_placed_on_any_thread(self):
        body = """local points, sum = others[1]:vertices(), 0
            for _, at in ipairs(others[1]:triangles()) do sum = sum + points[at[1]]:dot(points[at[2]]:cross(points[at[3]])) end
            report { value = sum / 6 + others[1]:top().z + others[1]:center().x + others[1]:area() + #shells }"""
        report = self.build(BLOCKS, budgets(body, "over = { part = 'large' },", "min = 37.999, max = 38.001", 12),
                            [*BARE, "--threads", 4])
        self.assertEqual([own["status"] for own in report["budgets"]], ["pass"] * 12)

    def test_not_a_number_fails(self):
        self.build(BLOCKS, budgets("report { value = 0 / 0 }"), exit=85)

    def test_errors_give_the_line(self):
        for body, cause in {"error 'broken'": "broken", "report { shell = {}, value = 1 }": "must be one of those",
                            "KEPT = KEPT or shells[1]; KEPT:vertices()": "has ended"}.items():
            error = self.error_of(BLOCKS, budgets(body, count=3))
            self.assertIn("prop.lua:6: ", error)
            self.assertIn(cause, error)


if __name__ == "__main__":
    main()
