extends SceneTree
## Takes the pictures of the Godot demo that docs/godot.md shows, into the folder that is named after "--":
##
##     ./dev godot play --fixed-fps 60 --resolution 800x450 --script $PWD/tools/godot-pictures.gd -- $PWD/out

var _demo: Node3D


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	_demo = (load("res://addons/sunder/demo/range.tscn") as PackedScene).instantiate()
	root.add_child(_demo)
	await _take("range", 240, Vector3(0, 3, 15), Vector3(0, 1.2, 0))
	(_demo.get_node("Help") as Label).hide()
	(_demo.get_node("Sight") as Label).hide()
	await _take("monster", 30, Vector3(-7.5, 2, -0.8), Vector3(-9, 2.6, -6))
	await _take("bridge", 1, Vector3(4.5, 3.6, 6), Vector3(9, 1.8, 2))
	for pane: SunderPane in _demo.get_node("Windows").find_children("*", "SunderPane"):
		Sunder.shoot(pane.to_global(Vector3(0.1, 0.2, -2)), pane.global_basis.z, 400.0, 0.03)
	await _take("windows", 16, Vector3(-5.2, 1.5, 7.3), Vector3(-7.4, 1.2, 3.9))
	for corner: Vector3 in [Vector3(-2.5, 0.5, -1.8), Vector3(2.5, 0.5, -1.8)]:
		Sunder.blast(corner, 2.5, 7.0)
	await _take("house", 24, Vector3(4.5, 2.2, 3.5), Vector3(0, 1.6, -3))
	await _take("ruin", 200, Vector3(4.5, 2.2, 3.5), Vector3(0, 1.6, -3))
	quit()


func _take(called: String, after_ticks: int, from: Vector3, towards: Vector3) -> void:
	for tick: int in after_ticks:
		await physics_frame
	root.get_camera_3d().look_at_from_position(from, towards)
	await process_frame
	await process_frame
	RenderingServer.force_draw()
	root.get_texture().get_image().save_jpg(OS.get_cmdline_user_args()[0].path_join("godot-%s.jpg" % called), 0.85)
