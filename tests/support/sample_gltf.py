"""Small glTF models, put together from OBJ text with Y up."""

import base64
import json
import struct

from support.pictures import png_bytes


def triangles_of(text):
    """The corners of OBJ text whose indices count back from the last vertex."""
    vertices, corners = [], []
    for key, *words in map(str.split, text.splitlines()):
        if key == "v":
            vertices.append(tuple(map(float, words[:3])))
        elif key == "f":
            face = [vertices[int(word)] for word in words]
            corners += [corner for i in range(1, len(face) - 1) for corner in (face[0], face[i], face[i + 1])]
    return corners


def card(name, *corners):
    return "".join([f"o {name}\n", *("v %r %r %r\n" % tuple(corner) for corner in corners), "f -4 -3 -2 -1\n"])


def paint(red, green, blue, metal=0, **more):
    return {"pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, 1], "metallicFactor": metal}, **more}


def data_uri(data):
    return "data:;base64," + base64.b64encode(data).decode()


def gltf_of(*parts, images=(), swinging=None):
    """A node for each part, which is OBJ text, or that and a material. UVs are x and y.

    An image is rows of pixels, a file's bytes or a URI. The node named `swinging` turns a quarter
    about Y in a second.
    """
    file = {"asset": {"version": "2.0"}, "scenes": [{"nodes": list(range(len(parts)))}],
            **{key: [] for key in ("nodes", "meshes", "materials", "buffers", "bufferViews", "accessors")}}

    def accessor(rows):
        data, index = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows), len(file["accessors"])
        file["buffers"].append({"byteLength": len(data), "uri": data_uri(data)})
        file["bufferViews"].append({"buffer": index, "byteLength": len(data)})
        file["accessors"].append({"bufferView": index, "componentType": 5126, "count": len(rows),
                                  "type": f"VEC{len(rows[0])}".replace("VEC1", "SCALAR"),
                                  "min": list(map(min, zip(*rows))), "max": list(map(max, zip(*rows)))})
        return index

    for index, part in enumerate(parts):
        text, material = (part, paint(0.5, 0.5, 0.5)) if isinstance(part, str) else part
        name, corners = text.split()[1], triangles_of(text)
        attributes = {"POSITION": accessor(corners), "TEXCOORD_0": accessor([corner[:2] for corner in corners])}
        file["materials"].append(material)
        file["meshes"].append({"name": name, "primitives": [{"attributes": attributes, "material": index}]})
        file["nodes"].append({"name": name, "mesh": index})
        if name == swinging:
            turns = {"input": accessor([[0], [1]]), "output": accessor([(0, 0, 0, 1), (0, 0.5**0.5, 0, 0.5**0.5)])}
            file["animations"] = [{"name": "open", "samplers": [turns],
                                   "channels": [{"sampler": 0, "target": {"node": index, "path": "rotation"}}]}]
    if images:
        file["images"] = [{"uri": image if isinstance(image, str) else
                           data_uri(image if isinstance(image, bytes) else png_bytes(image))} for image in images]
        file["textures"] = [{"source": index} for index in range(len(images))]
    return json.dumps(file)
