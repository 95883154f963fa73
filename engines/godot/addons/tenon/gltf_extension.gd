@tool
extends GLTFDocumentExtension
## Sets the visibility ranges of LODs, and the size hints of lightmaps, in files that Tenon wrote.
##
## Godot renames nodes and replaces their types as it imports, so what is learnt from the file is
## put in each node's metadata, and acted on once the scene is whole.

## Godot's default camera, for turning a share of the screen into a distance.
const FIELD_OF_VIEW_DEGREES := 75.0

const LEVEL := "tenon_level"  # the glTF index of its LOD0, and its own level
const LIGHTMAP := "tenon_lightmap_px"


func _get_supported_extensions() -> PackedStringArray:
	return ["MSFT_lod"]


func _import_preflight(state: GLTFState, _extensions: PackedStringArray) -> Error:
	if not str(state.json.get("asset", {}).get("generator", "")).begins_with("Tenon"):
		return ERR_SKIP
	state.set_additional_data(LEVEL, _gather_levels(state.json))
	return OK


func _import_node(state: GLTFState, _gltf_node: GLTFNode, json: Dictionary, node: Node) -> Error:
	if json.has(LEVEL):
		node.set_meta(LEVEL, json[LEVEL])
	if json.has("mesh"):
		var size_px: int = state.json["meshes"][int(json["mesh"])].get("extras", {}).get("lightmap_px", 0)
		node.set_meta(LIGHTMAP, size_px if size_px else null)
	return OK


func _import_post(state: GLTFState, root: Node) -> Error:
	var coverages: Dictionary = state.get_additional_data(LEVEL)
	var levels := {}  # from a level's key to its top node
	for node: Node in [root] + root.find_children("*", "", true, false):
		if node.has_meta(LIGHTMAP) and _is_mesh(node):
			node.mesh.set_lightmap_size_hint(Vector2i.ONE * node.get_meta(LIGHTMAP))
		if node.has_meta(LEVEL):
			levels[node.get_meta(LEVEL)] = node
		node.remove_meta(LIGHTMAP)
		node.remove_meta(LEVEL)
	for first: int in coverages:
		_set_ranges(levels, first, coverages[first])
	return OK


## Marks each level's top node, and brings those of MSFT_lod into the scene beside their LOD0.
## Returns each LOD0's screen coverages, by its index.
func _gather_levels(json: Dictionary) -> Dictionary:
	var nodes: Array = json.get("nodes", [])
	var lists: Array = nodes.map(func(node: Dictionary) -> Array: return node.get("children", []))
	lists.append(json["scenes"][int(json.get("scene", 0))].get("nodes", []))
	var coverages := {}
	for siblings: Array in lists:
		var by_name := {}
		for index: int in siblings:
			by_name[nodes[index].get("name", "")] = index
		for first: int in siblings.duplicate():
			var extras: Variant = nodes[first].get("extras")
			if not (extras is Dictionary and extras.has("MSFT_screencoverage")):
				continue
			coverages[first] = extras["MSFT_screencoverage"]
			var lower: Array = nodes[first].get("extensions", {}).get("MSFT_lod", {}).get("ids", [])
			siblings.append_array(lower)
			var tops: Array = [first] + lower
			var stem := str(nodes[first].get("name", "")).left(-1)
			while not lower and by_name.has(stem + str(tops.size())):
				tops.append(by_name[stem + str(tops.size())])
			for level in tops.size():
				nodes[int(tops[level])][LEVEL] = Vector2i(first, level)
	return coverages


## The editor's importer has its own type of mesh node.
func _is_mesh(node: Node) -> bool:
	return (node is MeshInstance3D or node is ImporterMeshInstance3D) and node.mesh != null


func _meshes_under(top: Node) -> Array:
	return ([top] + top.find_children("*", "", true, false)).filter(_is_mesh)


## The scene is not in a tree yet, so its nodes have no global transforms.
func _bounds_of(node: Node3D) -> AABB:
	var box: AABB = (node.mesh.get_mesh() if node.mesh is ImporterMesh else node.mesh).get_aabb()
	var above: Node = node
	while above is Node3D:
		box = above.transform * box
		above = above.get_parent()
	return box


## A file whose lower levels are files of their own has only its LOD0 here, which stays in sight.
func _set_ranges(levels: Dictionary, first: int, coverage: Array) -> void:
	if not levels.has(Vector2i(first, 0)) or not levels.has(Vector2i(first, 1)):
		return
	var boxes := _meshes_under(levels[Vector2i(first, 0)]).map(_bounds_of)
	if not boxes:
		return
	var diagonal: float = boxes.reduce(func(a: AABB, b: AABB) -> AABB: return a.merge(b)).size.length()
	var filling_distance := diagonal / (2 * tan(deg_to_rad(FIELD_OF_VIEW_DEGREES) / 2))
	var near := 0.0
	for level in coverage.size():
		var far: float = filling_distance / coverage[level]
		if levels.has(Vector2i(first, level)):
			for mesh: Node in _meshes_under(levels[Vector2i(first, level)]):
				mesh.visibility_range_begin = near
				mesh.visibility_range_end = far
		near = far
