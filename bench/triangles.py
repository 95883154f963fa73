"""A glTF file as arrays that can be changed and saved, and a small rasteriser to look at them.

It shares no code with Tenon, so it can judge what `tenon check` should see.
"""

import base64
import importlib
import json
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

np: Any = importlib.import_module("numpy")
Array = Any

COMPONENTS = {5121: "u1", 5123: "u2", 5125: "u4", 5126: "f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}


@dataclass
class Model:
    """Y is up. `looks` has the file's materials, textures, samplers and images."""

    positions: Array
    normals: Array
    uvs: Array
    faces: Array
    materials: Array  # of each face
    looks: dict[str, Any]
    images: list[bytes]


def local_matrix(node: dict[str, Any]) -> Array:
    if "matrix" in node:
        return np.reshape(node["matrix"], (4, 4)).T
    *axis, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.cross(np.eye(3), axis)
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", (1, 1, 1))
    matrix[:3, 3] = node.get("translation", (0, 0, 0))
    return matrix


def read(path: Path) -> Model:
    """For files with indices, normals and UVs."""
    data = path.read_bytes()
    size = struct.unpack_from("<I", data, 12)[0] if data.startswith(b"glTF") else None
    file = json.loads(data[20:20 + size] if size else data)

    def linked(uri: str) -> bytes:
        inline = uri.startswith("data:")
        return base64.b64decode(uri.partition(",")[2]) if inline else (path.parent / unquote(uri)).read_bytes()

    buffers = [linked(buffer["uri"]) if "uri" in buffer else data[28 + (size or 0):] for buffer in file["buffers"]]

    def view(index: int) -> bytes:
        part = file["bufferViews"][index]
        return bytes(buffers[part["buffer"]][part.get("byteOffset", 0):][:part["byteLength"]])

    def values(index: int) -> Array:
        accessor = file["accessors"][index]
        kind, width = np.dtype(COMPONENTS[accessor["componentType"]]), WIDTHS[accessor["type"]]
        stride = file["bufferViews"][accessor["bufferView"]].get("byteStride", kind.itemsize * width)
        return np.ndarray((accessor["count"], width), kind, view(accessor["bufferView"]),
                          accessor.get("byteOffset", 0), (stride, kind.itemsize))

    pieces: list[tuple[Array, ...]] = []
    pending = [(index, np.eye(4)) for index in file["scenes"][0]["nodes"]]
    for index, parent in pending:
        node = file["nodes"][index]
        world = parent @ local_matrix(node)
        pending += [(child, world) for child in node.get("children", [])]
        for primitive in file["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
            position, normal, uv = (values(primitive["attributes"][name])
                                    for name in ("POSITION", "NORMAL", "TEXCOORD_0"))
            faces = values(primitive["indices"]).reshape(-1, 3).astype(int)
            faces = faces[:, ::-1] if np.linalg.det(world) < 0 else faces
            pieces.append((position @ world[:3, :3].T + world[:3, 3],
                           normal @ np.linalg.inv(world[:3, :3]), uv,
                           faces + sum(len(piece[0]) for piece in pieces),
                           np.full(len(faces), primitive["material"])))
    positions, normals, uvs, faces, materials = (np.concatenate(column) for column in zip(*pieces))
    return Model(positions, normals, uvs, faces, materials,
                 {key: file[key] for key in ("materials", "textures", "samplers") if key in file},
                 [linked(image["uri"]) if "uri" in image else view(image["bufferView"])
                  for image in file.get("images", [])])


def write(model: Model, path: Path) -> None:
    """As a .gltf file, with its images beside it. An empty image is named but not written."""
    file: dict[str, Any] = {
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "model", "mesh": 0}],
        "buffers": [], "bufferViews": [], "accessors": [], **model.looks}

    def accessor(values: Array, kind: str, component: int) -> int:
        data, index = values.astype(COMPONENTS[component]).tobytes(), len(file["accessors"])
        file["buffers"].append({"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()})
        file["bufferViews"].append({"buffer": index, "byteLength": len(data)})
        file["accessors"].append({"bufferView": index, "componentType": component, "type": kind,
                                  "count": len(values)})
        return index

    def primitive(material: int) -> dict[str, Any]:
        used, corners = np.unique(model.faces[model.materials == material], return_inverse=True)
        return {"material": material, "indices": accessor(corners.ravel(), "SCALAR", 5125), "attributes": {
            "POSITION": accessor(model.positions[used], "VEC3", 5126),
            "NORMAL": accessor(model.normals[used], "VEC3", 5126),
            "TEXCOORD_0": accessor(model.uvs[used], "VEC2", 5126)}}

    file["meshes"] = [{"primitives": [primitive(int(material)) for material in np.unique(model.materials)]}]
    file["images"] = [{"uri": f"{path.stem}_{i}.png"} for i in range(len(model.images))]
    for image, data in zip(file["images"], model.images):
        if data:
            (path.parent / image["uri"]).write_bytes(data)
    path.write_text(json.dumps(file))


def draw(model: Model, eye: Array, target: Array, side: int) -> tuple[Array, Array]:
    """With a 60 degree lens: the nearest face in each pixel, or -1, and whether it is its back.

    Where a back and a front are on one plane, the front wins. The eye is outside the model.
    """
    forward = (target - eye) / np.linalg.norm(target - eye)
    right = np.cross(forward, (0, 1, 0))
    right /= np.linalg.norm(right)
    seen = (model.positions - eye) @ np.transpose([right, np.cross(forward, right), forward])
    corners = ((seen[:, :2] / seen[:, 2:] * 3**0.5 + 1) * side / 2)[model.faces]
    low = np.clip(np.ceil(corners.min(axis=1) - 0.5), 0, side).astype(int)
    size = np.clip(np.floor(corners.max(axis=1) + 0.5), 0, side).astype(int) - low
    counts = size.prod(axis=1)
    face = np.repeat(np.arange(len(counts)), counts)
    place = np.arange(len(face)) - np.repeat(counts.cumsum() - counts, counts)
    pixel = low[face] + np.transpose([place % size[face, 0], place // size[face, 0]])
    arms = corners[face] - (pixel + 0.5)[:, None]
    after, before = np.roll(arms, -1, axis=1), np.roll(arms, 1, axis=1)
    weights = after[..., 0] * before[..., 1] - after[..., 1] * before[..., 0]
    inside = (weights > 0).all(axis=1) | (weights < 0).all(axis=1)
    face, pixel, weights = face[inside], pixel[inside], weights[inside]
    back = weights[:, 0] > 0
    nearness = (weights / seen[model.faces[face], 2]).sum(axis=1) / weights.sum(axis=1)
    order = np.argsort(nearness * (1 - 1e-4 * back))
    faces, backs = np.full((side, side), -1), np.zeros((side, side), bool)
    faces[pixel[order, 1], pixel[order, 0]] = face[order]
    backs[pixel[order, 1], pixel[order, 0]] = back[order]
    return faces, backs
