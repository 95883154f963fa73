"""A stranger's recipe cannot reach out, run for ever, or vary from run to run."""

import os

from support import main
from support.recipes import BARE, CUBE, RecipeCase, recipe_text


class Sandbox(RecipeCase):
    def test_nothing_that_reaches_outside_is_there(self):
        names = "io, os, debug, package, load, loadfile, dofile, collectgarbage, string.dump"
        self.assertEqual(self.printed(f"print({names})"), [" ".join(["nil"] * 9)])

    def test_functions_that_only_some_builds_of_lua_have_are_not_there(self):
        self.assertEqual(self.printed("print(math.pow, math.log10, 2 ^ 3, math.log(100, 10))"), ["nil nil 8.0 2.0"])

    def test_require_stays_under_the_recipes_folder(self):
        self.write("secret.lua", "return 1")
        self.write("props/parts/leg.lua", "return { height = 0.7 }")
        self.write("props/loop.lua", "require 'loop'")
        self.write("props/compiled.lua", b"\x1bLuaT\x00")
        os.symlink("../secret.lua", self.folder / "props/link.lua")

        def run(code, exit):
            self.write("props/a.lua", recipe_text(f"{code}\n{CUBE}"))
            return self.tenon("build", "props/a.lua", *BARE, exit=exit).stderr

        self.assertIn("printed: 0.7", run("print(require('parts.leg').height)", 0))
        for module, words in [("../secret", "own folder"), (self.folder / "secret", "own folder"),
                              ("link", "leads out"), ("os", "no such shipped module"),
                              ("loop", "requires itself"), ("compiled", "binary chunk")]:
            self.assertIn(words, run(f"require '{module}'", 1))

    def test_an_endless_loop_is_stopped(self):
        self.assertIn("prop.lua:4: stopped: the recipe ran for more than 8 seconds", self.error_of("while true do end"))

    def test_work_that_no_hook_could_interrupt_is_refused(self):
        for code, words in [
            ("setmetatable({}, { __gc = function() while true do end end })", "cannot use __gc"),
            ("getmetatable(vec()).__gc = print", "attempt to index a boolean"),
            ("('a'):rep(40):find(('a*'):rep(40) .. 'b')", "this pattern"),
            ("('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40))", "this pattern"),
            ("('a'):rep(1e6):gsub('.-b', '')", "this pattern"),
            ("table.move({}, 1, 1 << 60, 2)", "so many items"),
            ("table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)", "__len"),
            ("string.rep('', 1 << 60)", "so many repeats"),
            ("local function deep() return 1 + deep() end deep()", "stack overflow"),
            ("local s = 'x' while true do pcall(function() s = s .. s end) end", "512 MB"),
            ("shape.rope { path = curve.circle { radius = 9e3, segments = 1e5 }, radius = 1, sides = 1000 }", "512 MB"),
        ]:
            with self.subTest(code):
                self.assertIn(words, self.error_of(f";{code}"))

    def test_ordinary_patterns_still_work(self):
        code = "print(('plank 12, 7.5 m'):rep(8):match('^(%a+)%s*(%d+)%s*,%s*([%d.+-]+)'))"
        self.assertEqual(self.printed(code), ["plank 12 7.5"])

    def test_lua_is_repeatable(self):
        self.assertEqual(self.printed("""
            local a, b, keys = {}, {}, {}
            local mixed = { z = 1, [b] = "b", m = 2, [2] = 3, [true] = 4, [a] = "a", [-1.5] = 5 }
            for _, value in pairs(mixed) do keys[#keys + 1] = value end
            print(table.concat(keys, " "), next(mixed), (next(mixed, "m")))
            local items, stable = {}, true
            for i = 1, 500 do items[i] = { rank = i % 3, born = i } end
            table.sort(items, function(x, y) return x.rank < y.rank end)
            for i = 2, 500 do
              local x, y = items[i - 1], items[i]
              stable = stable and (x.rank < y.rank or x.rank == y.rank and x.born < y.born)
            end
            print(stable, tostring({}), ("%s"):format(print))"""),
            ["5 3 2 1 4 a b -1.5 z", "true table function"])

    def test_random_numbers_follow_the_seed(self):
        code = f"print(math.random(1000000), tenon.random('a', 1)(), tenon.random('a', 2)())\n{CUBE}"
        draws = [self.build(code, arguments=[*BARE, "--set", f"seed={seed}"])["notes"][0].split()[2:]
                 for seed in (1, 1, 2)]
        self.assertEqual(draws[0], draws[1])
        self.assertEqual(len({*draws[0], *draws[2]}), 6)


if __name__ == "__main__":
    main()
