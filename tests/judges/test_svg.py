"""The curves of an SVG lie where Chromium draws its strokes, and nowhere else."""

from support import glb_json, main
from support.recipes import BARE, CUBE, RecipeCase

SIDE = 120
PAGE = (f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{SIDE}" '
        f'height="{SIDE}" fill="none" stroke="#000" %s>%s</svg>')
A, B, C = (f'<path %s d="M10 {y}h40v8"/>' for y in (10, 30, 50))
BODIES = [
    '<style>.off{display:none} .on{display:inline}</style><g class="x off">' + A % 'class="on"' + "</g>" + B % "",
    '<style><![CDATA[ #a{stroke:red} path{stroke:none} g>path.k{stroke:blue} ]]></style>'
    + A % 'id="a"' + "<g>" + B % 'class="k"' + "</g>" + C % 'class="k" stroke="red"',
    '<style>/* } */ .a{stroke:none!important} @media print{path{display:none}} path+path[id^=z]{opacity:0}</style>'
    + A % 'class="a" style="stroke:red"' + B % "" + C % 'id="zed"',
    '<g visibility="hidden">' + A % "" + B % 'style="VISIBILITY : visible"' + "</g>" + C % 'stroke-width="0"',
    A % 'stroke="rgba(0,0,0,0)"' + B % 'stroke="#0008"' + C % 'stroke-opacity="0"' + '<rect width="99" height="99" stroke="none"/>',
    '<g style="transform: translate(20px, 10%) rotate(0.05turn) scaleY(1.5)">' + A % "" + "</g>",
    A % 'transform="translate(30)" style="transform: translate(5, 50)"' + B % 'transform="scale(9)" style="transform: none"',
    B % 'style="transform: rotate(90deg); transform-origin: center"',
    "<g style='transform: rotate(40deg); transform-box: fill-box; transform-origin: bottom right'>" + C % "" + "</g>",
    B % 'style="translate: 30px 5px; rotate: 20deg; scale: 1.2" transform="skewX(10)"',
    '<defs>' + A % 'id="a"' + '</defs><use href="#a" x="20" y="40" transform="rotate(10)"/><use xlink:href="#a" stroke="none"/>',
    '<g id="g">' + A % "" + '</g><g id="h"><use href="#g" y="30"/></g><use href="#h" x="50" y="20"/>',
    '<symbol id="s" viewBox="0 0 20 20"><circle cx="10" cy="10" r="8"/></symbol><use href="#s" x="30" y="20" width="60" height="30"/>',
    '<svg x="10" y="10" width="50%" height="90" viewBox="0 0 60 60" preserveAspectRatio="xMinYMax">' + B % "" + "</svg>",
    '<switch><g requiredExtensions="x">' + A % "" + "</g>" + B % "" + C % "" + "</switch>",
    '<clipPath id="c"><rect width="99" height="24"/></clipPath><g clip-path="url(#c)">' + A % "" + C % "" + "</g>",
    "<unknown>" + A % "" + "</unknown><a>" + B % "" + '</a><path d="M200 9h9"/>',
    '<style>circle{r:30px;cx:50%} #p{d:path("M5 5L40 20")}</style><circle cy="60" r="3"/><path id="p" d="M0 0v99"/>',
    '<ellipse cx="50%" cy="50%" ry="20"/><rect x="10%" y="5" width="1in" height="10mm" ry="9"/>',
]
DRAWINGS = [PAGE % ("", body) for body in BODIES] + [
    PAGE % (f'viewBox="-5 0 70 90" preserveAspectRatio="{rule}"', A % "" + C % "")
    for rule in ("xMidYMid", "xMaxYMin meet", "xMinYMin slice", "none")]

TRACE = """
for _, line in ipairs(p.path:curves { scale = 96 / 0.0254 }) do
  for _, point in ipairs(line:resampled(1):points()) do prop:socket("dot", { origin = point }) end
end
"""


def strays(pixels, others):
    near = {(x + i, y + k) for x, y in others for i in range(-2, 3) for k in range(-2, 3)}
    return sorted(set(pixels) - near)


class Browser(RecipeCase):
    def traced(self, name):
        self.build(TRACE + CUBE, 'inputs = { { name = "path" } }',
                   [*BARE, "--collider", "none", "--input", f"path={name}", "-o", "dots.glb"])
        dots = [node["translation"] for node in glb_json(self.folder / "dots.glb")["nodes"] if node["name"].startswith("dot")]
        return [(int(x), int(SIDE + z)) for x, _, z in dots]

    def test_curves_are_where_the_ink_is(self):
        names = [self.write(f"{i}.svg", text).name for i, text in enumerate(DRAWINGS)]
        for name, text, ink in zip(names, DRAWINGS, self.node("svg_ink.js", *names)):
            with self.subTest(text):
                ink, traced = list(map(tuple, ink)), self.traced(name)
                self.assertGreater(len(ink), 30)
                self.assertEqual((strays(ink, traced)[:3], strays(traced, ink)[:3]), ([], []))


if __name__ == "__main__":
    main()
