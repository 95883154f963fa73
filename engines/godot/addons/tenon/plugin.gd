@tool
extends EditorPlugin
## Registers the extension for the editor's importer, and adds the autoload that does so in a game.

const AUTOLOAD := "TenonGLTF"

var _extension: GLTFDocumentExtension = preload("gltf_extension.gd").new()


func _enter_tree() -> void:
	GLTFDocument.register_gltf_document_extension(_extension)


func _exit_tree() -> void:
	GLTFDocument.unregister_gltf_document_extension(_extension)


func _enable_plugin() -> void:
	add_autoload_singleton(AUTOLOAD, get_script().resource_path.get_base_dir().path_join("autoload.gd"))


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)
