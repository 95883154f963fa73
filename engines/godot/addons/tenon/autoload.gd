extends Node
## Registers the extension for files that a game loads with GLTFDocument.

var _extension: GLTFDocumentExtension = preload("gltf_extension.gd").new()


func _enter_tree() -> void:
	GLTFDocument.register_gltf_document_extension(_extension)


func _exit_tree() -> void:
	GLTFDocument.unregister_gltf_document_extension(_extension)
