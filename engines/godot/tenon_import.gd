@tool
extends EditorScenePostImport
## Sets lightmap sizes, and the ranges of any LODs, on a glTF file built with `--target godot`.
## The add-on in addons/tenon does the same for every file. This needs the editor, and was not run.

## Godot's default camera, for turning a share of the screen into a distance.
const FIELD_OF_VIEW_DEGREES := 75.0


func _post_import(scene: Node) -> Object:
	var document := _read_json(get_source_file())
	for node: Dictionary in document.get("nodes", []):
		var found := scene.find_child(str(node.get("name", "")).validate_node_name(), true, false)
		if found is MeshInstance3D and node.has("mesh"):
			var extras: Dictionary = document["meshes"][int(node["mesh"])].get("extras", {})
			if extras.has("lightmap_px"):
				found.mesh.lightmap_size_hint = Vector2i.ONE * int(extras["lightmap_px"])
		var coverage: Array = node.get("extras", {}).get("MSFT_screencoverage", [])
		if found and coverage:
			_set_ranges(found, coverage)
	return scene


## The importer does not pass on every kind of extras, so they are read from the file.
func _read_json(path: String) -> Dictionary:
	var bytes := FileAccess.get_file_as_bytes(path)
	if bytes.slice(0, 4).get_string_from_ascii() == "glTF":
		bytes = bytes.slice(20, 20 + bytes.decode_u32(12))
	return JSON.parse_string(bytes.get_string_from_utf8())


func _meshes_under(top: Node) -> Array[Node]:
	var meshes := top.find_children("*", "MeshInstance3D", true, false)
	if top is MeshInstance3D:
		meshes.append(top)
	return meshes


## The scene is not in a tree yet, so its nodes have no global transforms.
func _diagonal_of(top: Node) -> float:
	var bounds := AABB()
	for mesh in _meshes_under(top):
		var box: AABB = mesh.get_aabb()
		var above: Node = mesh
		while above != top.get_parent():
			box = above.transform * box
			above = above.get_parent()
		bounds = bounds.merge(box) if bounds.has_surface() else box
	return bounds.size.length()


## `first` is Name_LOD0, and the other levels are its siblings.
func _set_ranges(first: Node, coverage: Array) -> void:
	var filling_distance := _diagonal_of(first) / (2 * tan(deg_to_rad(FIELD_OF_VIEW_DEGREES) / 2))
	var near := 0.0
	for level in coverage.size():
		var far: float = filling_distance / coverage[level]
		for mesh in _meshes_under(first.get_parent().get_node(str(first.name).left(-1) + str(level))):
			mesh.visibility_range_begin = near
			mesh.visibility_range_end = far
		near = far
