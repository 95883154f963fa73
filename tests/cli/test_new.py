"""tenon new --from."""

import re

from support import Case, main
from support.recipes import recipe_text

BARE = ["--maps", "none", "--lightmap", "none", "--lods", "none", "--collider", "none", "--force"]


class Copies(Case):
    def geometry(self, recipe):
        self.tenon("build", recipe, *BARE, "-o", "prop.stl", exit=None)
        triangles = (self.folder / "prop.stl").read_bytes()[80:]
        (self.folder / "prop.stl").unlink()
        return triangles

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        self.assertRegex(text, old)
        self.write(name, re.sub(old, new, text, count=1))

    def test_every_copy_has_its_new_name_and_needs_only_the_public_library(self):
        for recipe in (entry["name"] for entry in self.report("list")["recipes"]):
            with self.subTest(recipe):
                report = self.report("new", f"my-{recipe}", "--from", recipe)
                self.assertEqual(self.report("info", report["recipe"])["name"], f"my-{recipe}")
                for file in (report["recipe"], *report["modules"]):
                    self.assertNotRegex((self.folder / file).read_text(), r'"tenon\.(?!materials)\w+\.')

    def test_a_copy_builds_the_same_triangles_under_any_name(self):
        (self.folder / "props").mkdir()
        for name, recipe in (("props/my.fence", "picket-fence"), ('a "pipe" é', "pipe-run"), ("table", "table")):
            with self.subTest(recipe):
                self.assertIn(f"Wrote {name}.lua, a copy of {recipe}", self.tenon("new", name, "--from", recipe).stdout)
                self.assertEqual(self.geometry(f"{name}.lua"), self.geometry(recipe))

    def test_a_copy_uses_its_own_modules(self):
        self.assertEqual(self.report("new", "wall", "--from", "stone-wall")["modules"], ["wall_parts/layout.lua"])
        self.edit("wall_parts/layout.lua", "^", 'error("edited")\n')
        self.assertIn("wall_parts/layout.lua:1: edited", self.tenon("build", "wall.lua", exit=1).stderr)

    def test_a_copy_of_the_bridge_may_leave_the_reference_design(self):
        self.assertIn("only warn", self.tenon("new", "bridge", "--from", "rope-bridge").stdout)
        self.edit("bridge.lua", r"\n  build = build,", """
  build = function(prop, p, flaw)
    build(prop, p, flaw)
    prop:add("sign", shape.box { size = { 0.1, 0.1, 2 }, center = { 0, 0, 1 } })
  end,""")
        report = self.report("build", "bridge.lua", *BARE, "--only", "size,materials,grounded")
        self.assertEqual(report["by_name"]["size"]["status"], "warn")

    def test_a_strict_proof_counts_a_warning_as_the_first_failure(self):
        self.write("prop.lua", recipe_text(more='''budgets = {
            budget { name = "design", warn = true, max = 12, measure.triangles() },
            budget { name = "limit", max = 20, measure.triangles() } },
          falsifiers = { { name = "double-up", trips = "design" } }'''))
        quick = BARE[:-1]
        self.assertIn("fails first on limit", self.tenon("prove", "prop.lua", *quick, exit=3).stdout)
        self.assertIn("fails first on design", self.tenon("prove", "prop.lua", *quick, "--strict").stdout)

    def test_mistakes_write_nothing(self):
        self.write("wall_parts/layout.lua", "mine")
        for name, recipe, code, cause in (("a", "rope-brige", 2, "did you mean 'rope-bridge'"),
                                          ("a", "zzz", 2, "tenon list"),
                                          ("none/a", "stone-wall", 1, "no folder"),
                                          ("wall", "stone-wall", 1, "wall_parts/layout.lua: it exists already")):
            self.assertIn(cause, self.tenon("new", name, "--from", recipe, exit=code).stderr)
            self.assertEqual(self.files(), ["wall_parts/layout.lua"])


if __name__ == "__main__":
    main()
