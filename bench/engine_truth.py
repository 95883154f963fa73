"""What a Unity or Godot project's own files say that each surface of a model looks like.

It shares nothing with Tenon's readers: assimp reads the models, PyYAML Unity's files, and regular
expressions Godot's."""

import ctypes
import json
import re
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator

import yaml  # type: ignore[import]

XXHASH = ctypes.CDLL("libxxhash.so.0")
XXHASH.XXH64.restype = ctypes.c_int64
XXHASH.XXH64.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64]

STANDARD = {"color": "_MainTex", "normal": "_BumpMap", "occlusion": "_OcclusionMap", "emissive": "_EmissionMap"}
URP_LIT = {"933532a4fcc9baf4fa0491de14d08ed7", "8d2bb70cbf9db8d4da26e15b26e74248"}
HDRP_LIT = {"6e4ae4064600d784cac1e41a9e6f2e59", "756bac9090102564582875f4c7e30202"}


@dataclass
class Material:
    name: str
    path: Path
    maps: dict[str, Path]  # those that it must have; for an unknown shader, at most the colour
    may_have: set[Path] = field(default_factory=set)
    see_through: bool | None = None  # None if the shader is unknown, or it glows


@dataclass
class Surface:
    node: str
    path: list[str]
    number: int
    material: str
    texture: str


def surfaces_of(model: Path) -> list[Surface]:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "a.gltf"
        subprocess.run(["assimp", "export", model, out, "-fgltf2"], capture_output=True, check=False)
        if model.suffix == ".glb":
            data = model.read_bytes()
            gltf = json.loads(data[20:20 + int.from_bytes(data[12:16], "little")])
        else:
            gltf = json.loads(out.read_text(errors="replace"), strict=False) if out.exists() else {}

    def walk(index: int, above: list[str]) -> Iterator[Surface]:
        node = gltf["nodes"][index]
        name = node.get("name", "")
        path = above if name == "RootNode" or "$Assimp" in name else [*above, name]
        for number, primitive in enumerate(gltf["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []):
            material = gltf["materials"][primitive["material"]] if "material" in primitive else {}
            use = material.get("pbrMetallicRoughness", {}).get("baseColorTexture")
            image = gltf["images"][gltf["textures"][use["index"]].get("source", 0)] if use else {}
            texture = re.split(r"[/\\]", image.get("uri", image.get("name", "")))[-1].rpartition(".")[0]
            yield Surface(name, path, number, material.get("name", ""), texture)
        for child in node.get("children", []):
            yield from walk(child, path)

    return [surface for scene in gltf.get("scenes", [])[:1] for top in scene.get("nodes", [])
            for surface in walk(top, [])]


def text_of(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""


def load_yaml(text: str) -> Any:
    numbers = iter(range(len(text)))
    try:  # Unity 5 repeats the key "data"
        return yaml.load(re.sub(r"(?m)^( +data):$", lambda key: f"{key[1]}{next(numbers)}:", text), yaml.CBaseLoader)
    except yaml.YAMLError:
        return None


def unity_objects(path: Path, classes: str) -> dict[str, tuple[str, Any]]:
    found = {}
    for number, body in re.findall(rf"(?ms)^--- !u!(?:{classes}) &(-?\d+)[^\n]*\n(.*?)(?=^--- |\Z)", text_of(path)):
        for kind, values in (load_yaml(body) or {}).items():
            found[number] = kind, values
    return found


def saved(properties: Any) -> dict[str, Any]:
    items = list(properties.values()) if isinstance(properties, dict) else properties or []
    pairs = [(item["first"]["name"], item["second"]) if "first" in item else next(iter(item.items())) for item in items]
    return dict(pairs)


def file_id(kind: str, path: str) -> str:
    text = f"Type:{kind}->{path}0".encode()
    return str(XXHASH.XXH64(text, len(text), 0))


class Unity:
    def __init__(self, top: Path) -> None:
        self.files = {found[1]: meta.with_suffix("") for meta in top.rglob("*.meta")
                      if (found := re.search(r"(?m)^guid: (\w+)", text_of(meta)))}
        self.materials = {guid: material for guid, path in self.files.items()
                          if path.suffix == ".mat" and (material := self.read_material(path))}
        self.uses: dict[str, list[tuple[str, str, int, str]]] = defaultdict(list)
        for path in [*top.rglob("*.prefab"), *top.rglob("*.unity")]:
            self.read_uses(path)

    def read_material(self, path: Path) -> Material | None:
        for _, source in unity_objects(path, "21").values():
            lists = source["m_SavedProperties"]
            numbers, colors = saved(lists.get("m_Floats")), saved(lists.get("m_Colors"))
            textures = {name: file for name, slot in saved(lists.get("m_TexEnvs")).items()
                        if (file := self.files.get(slot["m_Texture"].get("guid"))) and file.is_file()}
            shader, number = source["m_Shader"].get("guid", ""), source["m_Shader"]["fileID"]
            glows = "_EMISSION" in str(source.get("m_ValidKeywords", source.get("m_ShaderKeywords")))
            specular = number == "45" or shader.startswith("8d2b") or (shader in URP_LIT and numbers.get("_WorkflowMode") == "0")
            finish = {"specular": "_SpecGlossMap"} if specular else {"metallic": "_MetallicGlossMap"}
            if number in ("45", "46"):
                slots, switches = {**STANDARD, **finish}, ["_Mode"]
            elif shader in URP_LIT:
                slots, switches = {**STANDARD, **finish, "color": "_BaseMap"}, ["_Surface", "_AlphaClip"]
            elif shader in HDRP_LIT:
                slots = {"color": "_BaseColorMap", "normal": "_NormalMap", "mask": "_MaskMap", "emissive": "_EmissiveColorMap"}
                switches, glows = ["_SurfaceType", "_AlphaCutoffEnable"], True
            else:
                code = text_of(self.files[shader]) if shader in self.files else " ".join(textures)
                main = [name for name in ("_BaseColorMap", "_BaseMap", "_MainTex") if name in textures and name in code]
                maps = {"color": textures[main[0]]} if main and number != "10755" else {}
                return Material(path.stem, path, maps, set(textures.values()))
            glow = colors.get("_EmissiveColor" if shader in HDRP_LIT else "_EmissionColor", {})
            glows = glows and any(float(glow.get(channel, 0)) > 0 for channel in "rgb")
            maps = {role: textures[name] for role, name in slots.items() if name in textures and (glows or role != "emissive")}
            return Material(path.stem, path, maps, set(), None if glows else any(numbers.get(name, "0") != "0" for name in switches))
        return None

    def read_uses(self, path: Path) -> None:
        objects = unity_objects(path, "1|23|33|137|1001")
        meshes = {values["m_GameObject"]["fileID"]: values["m_Mesh"] for _, values in objects.values()
                  if "m_Mesh" in values and "m_GameObject" in values}
        for _, values in objects.values():
            owner = values.get("m_GameObject", {}).get("fileID")
            for number, material in enumerate(values.get("m_Materials") or [] if owner in meshes else []):
                name = objects.get(owner, ("", {}))[1].get("m_Name", "")
                self.uses[meshes[owner].get("guid")].append((meshes[owner]["fileID"], name, number, material.get("guid")))
            for change in values.get("m_Modification", {}).get("m_Modifications") or []:
                if found := re.fullmatch(r"m_Materials.Array.data\[(\d+)\]", change["propertyPath"]):
                    self.uses[change["target"].get("guid")].append(
                        (change["target"]["fileID"], "", int(found[1]), change["objectReference"].get("guid")))

    def named(self, model: Path, settings: dict[str, str], surface: Surface) -> list[Material]:
        if settings.get("materialLocation") == "1" or settings.get("importMaterials") != "1":
            return []
        name = {"0": surface.texture or surface.material, "1": surface.material,
                "2": f"{model.stem}-{surface.material}"}.get(settings.get("materialName", ""), "")
        namesakes = [material for material in self.materials.values()
                     if material.name.lower() == re.sub(r'[:/\\*?"<>|]', "_", name).lower()]
        for folder in model.parents:
            if near := [material for material in namesakes if material.path.parent == folder / "Materials"]:
                return near
        return namesakes if settings.get("materialSearch") == "2" else []

    def choices(self, model: Path, surfaces: list[Surface]) -> Iterator[list[Material]]:
        meta = load_yaml(text_of(Path(f"{model}.meta"))) or {}
        importer = meta.get("ModelImporter", {})
        remaps = {item["first"]["name"]: item["second"].get("guid") for item in importer.get("externalObjects") or []}
        names = dict(importer.get("fileIDToRecycleName") or {})
        names |= {next(iter(item["first"].values())): item["second"] for item in importer.get("internalIDToNameTable") or []}
        nodes = {surface.node for surface in surfaces}
        for surface in surfaces:
            ids = {file_id(kind, path) for kind in ("Mesh", "MeshRenderer", "SkinnedMeshRenderer")
                   for path in (surface.node, *("/".join(["//RootNode/root", *surface.path[top:], kind]) for top in (0, 1)))}
            guids = [remaps.get(surface.material)] + [
                guid for target, owner, number, guid in self.uses.get(meta.get("guid", ""), [])
                if number == surface.number and (len(nodes) == 1 or target in ids or names.get(target, owner) == surface.node)]
            found = [self.materials[guid] for guid in dict.fromkeys(guids) if guid in self.materials]
            yield found + ([] if surface.material in remaps else self.named(model, importer.get("materials", {}), surface))


class Godot:
    """Godot 4, by each model's import settings."""

    def __init__(self, top: Path) -> None:
        self.uids = {found[1]: path for path in top.rglob("*.tres") if (found := re.match(r'.*uid="(.*?)"', text_of(path)))}

    def locate(self, near: Path, path: str) -> Path:
        top = next(folder for folder in near.parents if (folder / "project.godot").exists())
        return self.uids.get(path, top / path.removeprefix("res://"))

    def read_material(self, path: Path) -> Material:
        text = text_of(path)
        files = {number: self.locate(path, file) for file, number in re.findall(r'\[ext_resource .*?path="(.*?)" id="?(\w+)', text)}
        values = dict(re.findall(r"(?m)^(\S+) = (.*)", text.partition("[resource]")[2]))
        textures = {key: files[found[1]] for key, value in values.items()
                    if (found := re.match(r'ExtResource\(\W*(\w+)', value)) and files[found[1]].is_file()}
        if "ShaderMaterial" in text.partition("\n")[0]:
            return Material(path.stem, path, {}, set(textures.values()))
        slots = {"color": "albedo", "normal": "normal", "roughness": "roughness", "metallic": "metallic",
                 "orm": "orm", "occlusion": "ao", "emissive": "emission"}
        maps = {role: textures[f"{name}_texture"] for role, name in slots.items() if f"{name}_texture" in textures
                and (name not in ("normal", "ao", "emission") or f"{name}_enabled" in values)}
        return Material(path.stem, path, maps, set(), None if "emission_enabled" in values else "transparency" in values)

    def choices(self, model: Path, surfaces: list[Surface]) -> Iterator[list[Material]]:
        remaps = dict(re.findall(r'"([^"]*)": \{\s*"use_external/enabled": true,\s*"use_external/\w*path": "(.*?)"',
                                 text_of(Path(f"{model}.import"))))
        for surface in surfaces:
            path = self.locate(model, remaps[surface.material]) if surface.material in remaps else model
            yield [self.read_material(path)] if path.suffix == ".tres" and path.is_file() else []
