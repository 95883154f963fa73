"""The studio's page, used in Chromium. The tests themselves are under studio/."""

from support import PROJECT, Case
from support.studio import main


class Page(Case):
    def test_the_page(self):
        print(self.run_program("node", "--test-reporter=spec", PROJECT / "tests/judges/studio/page.js").stdout)

    def test_the_curves(self):
        print(self.run_program("node", "--test-reporter=spec", PROJECT / "tests/judges/studio/curves.js").stdout)


if __name__ == "__main__":
    main()
