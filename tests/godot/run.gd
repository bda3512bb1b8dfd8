extends SceneTree
## Runs each test_ method of each *_test.gd beside it, in a scene of its own. Words after "--" choose tests by name.

const Case := preload("case.gd")


## Whatever Godot prints as an error or a warning fails the test that did not expect it.
class Console:
	extends Logger

	## Godot's own Jolt says this when a busy machine starves its threads. It waits for them, and loses nothing.
	const STARVED := "Jolt Physics job system exceeded the maximum number of jobs"

	var messages: Array[String] = []

	func _log_error(
		_function: String, _file: String, _line: int, code: String, reason: String, _notify: bool, _type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		if STARVED not in code + reason:
			messages.append(code + reason)


func _initialize() -> void:
	var console := Console.new()
	OS.add_logger(console)
	await process_frame
	var folder: String = get_script().resource_path.get_base_dir()
	var wanted := Array(OS.get_cmdline_user_args())
	var ran := 0
	var failed := 0
	for file in DirAccess.get_files_at(folder):
		# Only the tests of drawing have a window.
		if not file.ends_with("_test.gd") or file.begins_with("drawing") == (DisplayServer.get_name() == "headless"):
			continue
		var script: GDScript = load(folder.path_join(file))
		if not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			var title: String = file.get_basename() + "." + method.name
			if not method.name.begins_with("test_") or (wanted and not wanted.any(func(word): return word in title)):
				continue
			console.messages.clear()
			var case: Case = script.new()
			case.name = "Case"
			case.console = console.messages
			root.add_child(case)
			await case.call(method.name)
			var failures := case.failures
			case.free()
			await physics_frame
			await physics_frame
			failures.append_array(console.messages.map(func(message): return "Godot printed: " + message))
			print("FAILED " if failures else "ok     ", title, "".join(failures.map(func(f): return "\n    " + f)))
			ran += 1
			failed += 1 if failures else 0
	print("%d of %d failed on %s" % [failed, ran, ProjectSettings.get_setting("physics/3d/physics_engine")])
	OS.remove_logger(console)
	quit(1 if failed > 0 or ran == 0 else 0)
