"""Writes the text files of Unity and Godot projects, as the editors lay them out."""

import hashlib

HEAD = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
STANDARD = "{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}"
URP = "{fileID: 4800000, guid: 933532a4fcc9baf4fa0491de14d08ed7, type: 3}"
HDRP = "{fileID: 4800000, guid: 6e4ae4064600d784cac1e41a9e6f2e59, type: 3}"


def guid(path):
    return hashlib.md5(path.encode()).hexdigest()


def reference(path, file_id=2100000):
    """Wrapped, as Unity wraps a long line."""
    return f"{{fileID: {file_id}, guid: {guid(path)},\n            type: 2}}"


def meta(path, body=""):
    return f"fileFormatVersion: 2\nguid: {guid(path)}\n{body}"


def model_settings(remaps={}, names={}, **materials):
    return ("ModelImporter:\n  fileIDToRecycleName:\n" + "".join(f"    {id}: {name}\n" for id, name in names.items())
            + "  externalObjects:\n" + "".join(
                f"  - first:\n      type: UnityEngine:Material\n      name: {name}\n    second: {reference(path)}\n"
                for name, path in remaps.items())
            + "  materials:\n" + "".join(f"    {key}: {value}\n" for key, value in
                                         {"importMaterials": 1, "materialLocation": 1, **materials}.items()))


def mat(shader=STANDARD, keywords="", parent=None, tiling=(1, 1, 0, 0), old=False, **properties):
    """A string is a texture's path, and a tuple a colour. `old` is Unity 5's layout."""
    def entry(name, value):
        if isinstance(value, str):
            lines = [f"m_Texture: {reference(value, 2800000)}", "m_Scale: {x: %g, y: %g}" % tiling[:2], "m_Offset: {x: %g, y: %g}" % tiling[2:]]
            value = "".join("\n" + " " * (10 if old else 8) + line for line in lines)
        else:
            value = " {r: %g, g: %g, b: %g, a: %g}" % value if isinstance(value, tuple) else f" {value}"
        return f"      data:\n        first:\n          name: {name}\n        second:{value}\n" if old else f"    - {name}:{value}\n"

    lists = {"m_TexEnvs": str, "m_Floats": (int, float), "m_Colors": tuple}
    return (f"{HEAD}--- !u!114 &-5\nMonoBehaviour:\n  m_Name: \n--- !u!21 &2100000\nMaterial:\n  m_Shader: {shader}\n"
            + (f"  m_Parent: {reference(parent)}\n" if parent else "")
            + f"  m_ShaderKeywords: _FIRST\n    {keywords}\n  m_SavedProperties:\n"
            + "".join(f"    {key}:\n" + "".join(entry(*item) for item in properties.items() if isinstance(item[1], kind))
                      for key, kind in lists.items()))


def renderer(number, name, model, mesh_id, *materials):
    return (f"--- !u!23 &{number}1\nMeshRenderer:\n  m_GameObject: {{fileID: {number}}}\n  m_Materials:\n"
            + "".join(f"  - {reference(path)}\n" for path in materials)
            + f"  m_Enabled: 1\n--- !u!33 &{number}2\nMeshFilter:\n  m_GameObject: {{fileID: {number}}}\n"
            f"  m_Mesh: {reference(model, mesh_id)}\n--- !u!1 &{number}\nGameObject:\n  m_Name: {name}\n")


def instance(model, overrides={}):
    """`overrides` gives a renderer's file ID a material."""
    return ("--- !u!1001 &7\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n" + "".join(
        f"    - target: {reference(model, id)}\n      propertyPath: m_Materials.Array.data[0]\n      value: \n"
        f"      objectReference: {reference(path)}\n" for id, path in overrides.items())
        + f"  m_SourcePrefab: {reference(model, 100100000)}\n--- !u!4 &8 stripped\nTransform:\n  m_PrefabInstance: {{fileID: 7}}\n")


def tres(kind="StandardMaterial3D", uid="uid://none", **values):
    """A value that starts with res:// is a texture."""
    files = [value for value in values.values() if str(value).startswith("res://")]
    refer = "ExtResource( %d )" if kind == "SpatialMaterial" else 'ExtResource("%d")'
    return (f'[gd_resource type="{kind}" format=3 uid="{uid}"]\n\n'
            + "".join(f'[ext_resource type="Texture2D" path="{path}" id="{i}"]\n' for i, path in enumerate(files))
            + "\n[resource]\n" + "".join(f"{key} = {refer % files.index(value) if value in files else value}\n"
                                         for key, value in values.items()))
