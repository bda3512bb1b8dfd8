@tool
extends EditorPlugin
## The add-on's tools in the editor. The extension starts this, so there is nothing to enable.

const Gizmos := preload("gizmos.gd")
const Importer := preload("importer.gd")
const Toolbar := preload("toolbar.gd")

var _gizmos: Gizmos = Gizmos.new(get_undo_redo())
var _importer: Importer = Importer.new()
var _toolbar: Toolbar = Toolbar.new(get_undo_redo())


func _enter_tree() -> void:
	add_node_3d_gizmo_plugin(_gizmos)
	add_import_plugin(_importer)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _toolbar)


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(_gizmos)
	remove_import_plugin(_importer)
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _toolbar)
	_toolbar.free()
