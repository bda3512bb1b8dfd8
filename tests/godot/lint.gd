extends SceneTree
## Godot's own checker, with its warnings as errors. The add-on must also give every declaration a type.

const PREFIX := "debug/gdscript/warnings/"
const OF_TYPES := ["untyped_declaration", "unsafe_property_access", "unsafe_method_access", "unsafe_cast"]
const AS_ERROR := 2


func _initialize() -> void:
	ProjectSettings.set_setting(PREFIX + "directory_rules", {})
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with(PREFIX) and setting.type == TYPE_INT and ProjectSettings.get_setting(setting.name):
			ProjectSettings.set_setting(setting.name, AS_ERROR)
	await process_frame
	var failed := failures_in("res://tests")
	for warning in OF_TYPES:
		ProjectSettings.set_setting(PREFIX + warning, AS_ERROR)
	await process_frame
	quit(mini(failed + failures_in("res://addons/sunder"), 1))


func failures_in(folder: String) -> int:
	var failed := 0
	for inner in DirAccess.get_directories_at(folder):
		failed += failures_in(folder.path_join(inner))
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		if file.get_extension() == "gd" and path != get_script().resource_path:
			var script: GDScript = load(path)
			failed += int(script.reload() != OK)
	return failed
