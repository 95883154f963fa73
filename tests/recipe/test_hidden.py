"""--hidden-density: which faces give up their texels."""

import math

from support import main
from support.recipes import BARE, RecipeCase

BOX = "shape.box { size = { 1, 1, 1 } }"
CORE = f'prop:add("core", {BOX}:scaled(0.9))'
SPREAD = 'budgets = { budget { name = "spread", min = 0, measure.density_spread() } }'


class Hidden(RecipeCase):
    def spread(self, build, density=0.25):
        arguments = [*BARE, "--maps", "normal", "--texture-size", 128, "--hidden-density", density]
        return self.build(build, SPREAD, arguments)["by_name"]["spread"]["measured"][1]

    def test_what_is_shut_in_gets_the_share(self):
        self.assertAlmostEqual(self.spread(f'prop:add("case", {BOX}) {CORE}'), 4, delta=0.01)
        self.assertAlmostEqual(self.spread(f'prop:add("case", {BOX}) {CORE}', 1), 1, delta=0.01)

    def test_glass_lids_and_the_ground_hide_nothing(self):
        for case in (f'prop:add("case", {BOX}, require("tenon.materials").glass())',
                     f'prop:pivot("hinge", {{ at = {{ 0, 0 }} }}):add("case", {BOX})',
                     f'prop:add("case", {BOX}:moved {{ 3, 0 }})'):
            self.assertAlmostEqual(self.spread(f"{case} {CORE}"), 1, delta=0.01, msg=case)

    def test_it_gives_way_where_its_islands_would_not_fit(self):
        self.tenon("build", "wooden-barrel", *BARE, "--texture-size", 256)

    def test_a_stated_density_is_that_of_what_shows(self):
        def texture_side(density):
            return self.build(f'prop:add("case", {BOX}) {CORE}',
                              'budgets = { budget { name = "side", min = 0, measure.texture_size() } }',
                              [*BARE, "--maps", "normal", "--texel-density", 256 / math.sqrt(14),
                               "--hidden-density", density])["by_name"]["side"]["measured"][1]
        self.assertEqual((texture_side(0.25), texture_side(1)), (256, 512))


if __name__ == "__main__":
    main()
