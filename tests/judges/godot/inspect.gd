extends Node3D
## Loads each model that jobs.json names, and prints a line of JSON about what Godot made of it.
## A job may ask for a "walk" from one point to another, or a "clip" to be played to its end.

const STEP_SECONDS := 1.0 / 60
const SPEED := 1.5


func _ready() -> void:
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		var document := GLTFDocument.new()
		var state := GLTFState.new()
		var found := {"error": document.append_from_file("res://" + job["file"], state)}
		if found["error"] == OK:
			var scene := document.generate_scene(state)
			add_child(scene)
			if job.has("clip"):
				_play(scene, job["clip"])
			found.merge(_describe(scene))
			if job.has("walk"):
				found["walk"] = await _walk(_vector(job["walk"][0]), _vector(job["walk"][1]))
			remove_child(scene)
			scene.free()
		print("FOUND ", JSON.stringify(found))
	print("FINISHED")
	get_tree().quit()


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _all(scene: Node, type: String) -> Array:
	return ([scene] + scene.find_children("*", "", true, false)).filter(func(node: Node) -> bool: return node.is_class(type))


func _play(scene: Node, clip: String) -> void:
	var player: AnimationPlayer = _all(scene, "AnimationPlayer")[0]
	player.play(clip)
	player.seek(player.current_animation_length, true)


func _describe_mesh(node: MeshInstance3D) -> Dictionary:
	var mesh: ArrayMesh = node.mesh
	var triangles := 0
	var materials := []
	for surface in mesh.get_surface_count():
		triangles += int(mesh.surface_get_array_index_len(surface) / 3.0)
		var material: BaseMaterial3D = mesh.surface_get_material(surface)
		if material:
			materials.append({"name": material.resource_name, "textured": material.albedo_texture != null})
	var uv2: Variant = mesh.surface_get_arrays(0)[Mesh.ARRAY_TEX_UV2]
	return {
		"name": node.name, "triangles": triangles, "materials": materials,
		"uv2": Array(uv2).map(func(uv: Vector2) -> Array: return [uv.x, uv.y]).slice(0, 50) if uv2 else [],
		"lightmap_px": mesh.lightmap_size_hint.x, "skinned": node.skin != null, "morphs": mesh.get_blend_shape_count(),
		"range": [node.visibility_range_begin, node.visibility_range_end], "lean": node.global_basis.y.x,
	}


func _describe(scene: Node) -> Dictionary:
	var shapes := _all(scene, "CollisionShape3D").map(func(node: CollisionShape3D) -> Dictionary:
		return {"type": node.shape.get_class(), "body": node.get_parent().get_class(), "lean": node.global_basis.y.x})
	var clips := []
	for player: AnimationPlayer in _all(scene, "AnimationPlayer"):
		clips.append_array(player.get_animation_list())
	return {"meshes": _all(scene, "MeshInstance3D").map(_describe_mesh), "shapes": shapes, "clips": clips}


## Returns the places that a player's feet pass through.
func _walk(from: Vector3, to: Vector3) -> Array:
	var player := CharacterBody3D.new()
	var body := CollisionShape3D.new()
	body.shape = CapsuleShape3D.new()
	body.shape.radius = 0.25
	body.shape.height = 1.8
	body.position.y = 0.9
	player.add_child(body)
	player.position = from
	add_child(player)
	var way := (to - from).normalized()
	var path := []
	while path.size() < 2 * from.distance_to(to) / SPEED / STEP_SECONDS and (to - player.position).dot(way) > 0:
		await get_tree().physics_frame
		var falling := 0.0 if player.is_on_floor() else player.velocity.y - 9.8 * STEP_SECONDS
		player.velocity = Vector3(way.x * SPEED, falling, way.z * SPEED)
		player.move_and_slide()
		path.append([player.position.x, player.position.y, player.position.z])
	player.free()
	return path
