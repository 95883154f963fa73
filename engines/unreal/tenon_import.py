"""Imports a glTF file built with `--target unreal`, with its LOD files, into Unreal Engine 5.

In the editor's console:  py tenon_import.py C:/props/bridge.glb /Game/Props/Bridge
It has not been run in Unreal. docs/engines.md describes the layout that it relies on.
"""

import json
import struct
import sys
from pathlib import Path
from typing import Any

import unreal


def read_json(path: Path) -> dict[str, Any]:
    data = path.read_bytes()
    if data.startswith(b"glTF"):
        data = data[20:20 + struct.unpack_from("<I", data, 12)[0]]
    return json.loads(data)


def import_meshes(path: Path, folder: str) -> list[unreal.StaticMesh]:
    """In order of name, which is the same for every LOD."""
    task = unreal.AssetImportTask()
    task.filename = str(path)
    task.destination_path = folder
    task.automated = task.replace_existing = True
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
    meshes = [asset for asset in task.get_objects() if isinstance(asset, unreal.StaticMesh)]
    return sorted(meshes, key=lambda mesh: mesh.get_name())


def keep_lightmap(editor: unreal.StaticMeshEditorSubsystem, mesh: unreal.StaticMesh,
                  size_px: int) -> None:
    """Left alone, Unreal would pack a lightmap set of its own over ours."""
    for level in range(editor.get_lod_count(mesh)):
        settings = editor.get_lod_build_settings(mesh, level)
        settings.set_editor_property("generate_lightmap_u_vs", False)
        editor.set_lod_build_settings(mesh, level, settings)
    mesh.set_editor_property("light_map_coordinate_index", 1)
    mesh.set_editor_property("light_map_resolution", size_px)


def use_mesh_colliders(meshes: list[unreal.StaticMesh]) -> list[unreal.StaticMesh]:
    """Gives each UTM_Name_00 to Name as its only collision. Returns the meshes that are drawn."""
    drawn = {mesh.get_name(): mesh for mesh in meshes if not mesh.get_name().startswith("UTM_")}
    for mesh in meshes:
        owner = drawn.get(mesh.get_name()[len("UTM_"):].rpartition("_")[0])
        if owner and mesh.get_name() not in drawn:
            owner.set_editor_property("complex_collision_mesh", mesh)
            owner.get_editor_property("body_setup").set_editor_property(
                "collision_trace_flag", unreal.CollisionTraceFlag.CTF_USE_COMPLEX_AS_SIMPLE)
    return list(drawn.values())


def add_level(editor: unreal.StaticMeshEditorSubsystem, meshes: list[unreal.StaticMesh], path: Path,
              level: int, folder: str) -> None:
    """The folder stays only if the level is a proxy, whose material is then there."""
    has_own_material = False
    for mesh, source in zip(meshes, import_meshes(path, folder)):
        editor.set_lod_from_static_mesh(mesh, level, source, 0, True)
        for section in range(mesh.get_num_sections(level)):
            slot = source.static_materials[editor.get_lod_material_slot(source, 0, section)]
            index = mesh.get_material_index(slot.material_slot_name)
            if "_proxy" in str(slot.material_slot_name):
                has_own_material = True
                if index < 0:
                    index = mesh.get_material_index(mesh.add_material(slot.material_interface))
            editor.set_lod_material_slot(mesh, max(index, 0), level, section)
    if not has_own_material:
        unreal.EditorAssetLibrary.delete_directory(folder)


def import_prop(path: Path, folder: str) -> None:
    editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    document = read_json(path)
    coverage = document["nodes"][0].get("extras", {}).get("MSFT_screencoverage", [])
    sizes = {mesh["name"]: mesh["extras"]["lightmap_px"] for mesh in document["meshes"]
             if "lightmap_px" in mesh.get("extras", {})}
    meshes = use_mesh_colliders(import_meshes(path, folder))
    for level in range(1, len(coverage)):
        add_level(editor, meshes, path.with_stem(f"{path.stem}_LOD{level}"), level,
                  f"{folder}/TenonLod{level}")
    for mesh in meshes:
        if coverage:  # Unreal gives the size at which a level starts, not that at which it ends
            editor.set_lod_screen_sizes(mesh, [1.0, *coverage[:-1]])
        if sizes:
            keep_lightmap(editor, mesh, sizes.get(mesh.get_name(), max(sizes.values())))
    unreal.EditorAssetLibrary.save_directory(folder)


if __name__ == "__main__":
    import_prop(Path(sys.argv[1]), sys.argv[2])
