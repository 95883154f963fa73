"""Builds small glTF files, and reads the numbers in those that Tenon writes."""

import base64
import json
import math
import struct

from support.pictures import Glb, png_bytes

WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
CODES = {5121: "B", 5123: "H", 5125: "I", 5126: "f"}
HEIGHT = 2


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


class Document(dict):
    """A glTF file's JSON, with a buffer that grows."""

    def __init__(self):
        super().__init__(asset={"version": "2.0"}, scene=0, scenes=[{"nodes": []}])
        self.binary = b""

    def add(self, key, entry):
        self.setdefault(key, []).append(entry)
        return len(self[key]) - 1

    def use(self, *extensions):
        self["extensionsUsed"] = sorted({*self.get("extensionsUsed", []), *extensions})

    def accessor(self, rows, component=5126):
        rows = [row if isinstance(row, (list, tuple)) else [row] for row in rows]
        data = b"".join(struct.pack(f"<{len(row)}{CODES[component]}", *row) for row in rows)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data + bytes(-len(data) % 4)
        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{CODES[component]}", data)))
        return self.add("accessors", {
            "bufferView": view, "componentType": component, "count": len(rows),
            "type": next(name for name, width in WIDTHS.items() if width == len(rows[0])),
            "min": [*map(min, columns)], "max": [*map(max, columns)]})

    def texture(self, color, **more):
        uri = data_uri(png_bytes([[color] * 4] * 4)).replace("application/octet-stream", "image/png")
        return {"index": self.add("textures", {"source": self.add("images", {"uri": uri})}), **more}

    def post(self, name, attributes=None, rings=12, sides=10, **primitive):
        """Adds a closed, bulging post. `attributes` maps a name to a function of a vertex's position."""
        points, uvs = [], []
        for ring in range(-1, rings + 2):
            y = HEIGHT * min(max(ring, 0), rings) / rings
            radius = (0.2 + 0.05 * math.sin(3 * y)) * (0 <= ring <= rings)
            for side in range(sides + 1):
                angle = math.tau * (side % sides) / sides
                points.append((radius * math.sin(angle) + 0.0, y, radius * math.cos(angle) + 0.0))
                uvs.append((side / sides, (ring + 1) / (rings + 2)))
        corners = []
        for ring in range(rings + 2):
            for a in range(ring * (sides + 1), ring * (sides + 1) + sides):
                corners += [a, a + 1, a + sides + 1] * (ring > 0)
                corners += [a + 1, a + sides + 2, a + sides + 1] * (ring <= rings)
        columns = {"POSITION": self.accessor(points), "TEXCOORD_0": self.accessor(uvs)}
        for key, value in (attributes or {}).items():
            columns[key] = self.accessor([value(*point) for point in points], 5121 if "JOINTS" in key else 5126)
        if "targets" in primitive:
            primitive["targets"] = [{"POSITION": self.accessor([offset(*point) for point in points])}
                                    for offset in primitive["targets"]]
        return self.add("meshes", {"name": name, "primitives": [
            {"attributes": columns, "indices": self.accessor(corners, 5123), **primitive}]})

    def node(self, name, top=True, **more):
        index = self.add("nodes", {"name": name, **more})
        self["scenes"][0]["nodes"] += [index] * top
        return index

    def animate(self, name, node, path, values):
        times = self.accessor([0, 1])
        self.add("animations", {"name": name, "samplers": [{"input": times, "output": self.accessor(values)}],
                                "channels": [{"sampler": 0, "target": {"node": node, "path": path}}]})

    def text(self):
        return json.dumps({**self, "buffers": [{"byteLength": len(self.binary), "uri": data_uri(self.binary)}]})


QUARTER_TURN = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]


def upper_weight(y):
    return min(max(y - 0.5, 0), 1)


def lean(x, y, z):
    return 0.25 * y, 0, 0.125 * y * y


def rigged(**size):
    """A post that bends at its middle and leans, and beside it a base with a lid that swings."""
    gltf = Document()
    mesh = gltf.post("tail", {"JOINTS_0": lambda x, y, z: (0, int(upper_weight(y) > 0), 0, 0),
                              "WEIGHTS_0": lambda x, y, z: (1 - upper_weight(y), upper_weight(y), 0, 0)},
                     targets=[lean], **size)
    gltf["meshes"][mesh].update(weights=[0], extras={"targetNames": ["lean"]})
    upper = gltf.node("upper", top=False, translation=[0, 1, 0])
    lower = gltf.node("lower", children=[upper])
    binds = gltf.accessor([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1] for y in (0, 1)])
    tail = gltf.node("tail", mesh=mesh, skin=gltf.add("skins", {"joints": [lower, upper], "inverseBindMatrices": binds}))
    plain = gltf.post("plain", **size)
    knob = gltf.node("knob", top=False, mesh=plain, translation=[0, 2, 0], scale=[0.3, 0.1, 0.3])
    lid = gltf.node("lid", top=False, mesh=plain, translation=[0, 2, 0], children=[knob])
    gltf.node("base", mesh=plain, translation=[0.4, 0, 0], children=[lid])
    gltf.animate("bend", upper, "rotation", [[0, 0, 0, 1], QUARTER_TURN])
    gltf.animate("lean", tail, "weights", [0, 1])
    gltf.animate("open", lid, "rotation", [[0, 0, 0, 1], QUARTER_TURN])
    return gltf


def layers(gltf):
    moved = {"KHR_texture_transform": {"offset": [0.25, 0.5], "rotation": 0.5, "scale": [2, 4]}}
    return {"KHR_materials_" + name: values for name, values in {
        "transmission": {"transmissionFactor": 0.75, "transmissionTexture": gltf.texture((250, 0, 0), extensions=moved)},
        "volume": {"thicknessFactor": 0.25, "attenuationDistance": 2, "attenuationColor": [0.5, 1, 1]},
        "clearcoat": {"clearcoatFactor": 1, "clearcoatNormalTexture": gltf.texture((128, 128, 255), scale=0.5)},
        "sheen": {"sheenColorFactor": [1, 0, 0.5], "sheenRoughnessFactor": 0.5},
        "specular": {"specularFactor": 0.5, "specularColorTexture": gltf.texture((9, 99, 199))},
        "iridescence": {"iridescenceFactor": 1, "iridescenceThicknessMaximum": 500},
        "anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": 1},
        "dispersion": {"dispersion": 2},
        "ior": {"ior": 1.25},
    }.items()}


def laden(**size):
    """A post with one of each thing that Tenon only carries."""
    gltf = Document()
    glass = gltf.add("materials", {"name": "glass", "extensions": layers(gltf), "extras": {"sound": "clink"},
                                   "normalTexture": gltf.texture((128, 128, 254))})
    gold = gltf.add("materials", {"name": "gold", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.75, 0, 1]}})
    variants = {"KHR_materials_variants": {"mappings": [{"material": gold, "variants": [0]}]}}
    mesh = gltf.post("vase", {"TEXCOORD_1": lambda x, y, z: (y / HEIGHT, 0.5), "_WIND": lambda x, y, z: y,
                              "COLOR_0": lambda x, y, z: (1, 1, 1, 1), "COLOR_1": lambda x, y, z: (y / HEIGHT, 0, 0, 1)},
                     material=glass, extensions=variants, extras={"slot": 3}, **size)
    socket = gltf.node("socket", top=False, translation=[0, 2, 0], extras={"spawn": "fire", "id": 2 ** 63 - 1})
    gltf.node("vase", mesh=mesh, children=[socket], extensions={"ACME_notes": {"text": "<b>\"fragile\"</b>"}})
    gltf.node("lamp", translation=[1, 1, 0], extensions={"KHR_lights_punctual": {"light": 0}})
    gltf.node("eye", translation=[0, 1, 5], camera=gltf.add("cameras", {"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1}}))
    gltf.add("scenes", {"name": "spare", "nodes": [gltf.node("spare", top=False, mesh=gltf.post("spare", rings=1, sides=3))]})
    gltf["asset"].update(copyright="© A maker", extras={"license": "CC-BY-4.0"})
    gltf["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "golden"}]},
                          "KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 20}]}}
    gltf.use(*gltf["extensions"], *gltf["materials"][glass]["extensions"], "KHR_texture_transform", "ACME_notes")
    return gltf


class Written(Glb):
    def rows(self, index):
        accessor = self.json["accessors"][index]
        form = f"<{WIDTHS[accessor['type']]}{CODES[accessor['componentType']]}"

        def unpacked(form, place, count):
            view = self.json["bufferViews"][place["bufferView"]]
            stride = view.get("byteStride", struct.calcsize(form))
            return [struct.unpack_from(form, self.binary, view["byteOffset"] + i * stride) for i in range(count)]

        if "sparse" not in accessor:
            return unpacked(form, accessor, accessor["count"])
        sparse = accessor["sparse"]
        changed = dict(zip(unpacked("<I", sparse["indices"], sparse["count"]), unpacked(form, sparse["values"], sparse["count"])))
        return [changed.get((i,), (0, 0, 0)) for i in range(accessor["count"])]

    def named(self, key, name):
        (found,) = [entry for entry in self.json[key] if entry.get("name") == name]
        return found

    def vertices(self, mesh):
        """Each vertex of a mesh's first primitive, as its attributes by name; a morph target by number."""
        primitive = self.named("meshes", mesh)["primitives"][0]
        columns = {**primitive["attributes"], **{i: target["POSITION"] for i, target in enumerate(primitive.get("targets", []))}}
        return [dict(zip(columns, values)) for values in zip(*map(self.rows, columns.values()))]
