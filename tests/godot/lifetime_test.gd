extends "case.gd"
## What games do to nodes.


func ruin() -> SunderDestructible:
	ground()
	var target := wall({name = "Wall"})
	target.damage(Vector3(0, 1.2, 0.1), 500, Vector3(0, 0, -200))
	await ticks(5)
	return target


func test_all_can_be_freed_in_mid_break() -> void:
	ground()
	for wait in [0, 1, 2, 10]:
		var target := wall()
		var pane := put(SunderPane.new(), Vector3(0, 1.5, 0), {}, target)
		put(SunderCable.new(), Vector3.UP * 4, {end_node = pane.get_path()}, target)
		put(SunderTongue.new(), Vector3(1, 0.9, 0.1), {}, target)
		Sunder.blast(Vector3(0, 1.5, 0.5), 3, 10)
		await ticks(wait)
		target.free()
		await ticks(2)
		var left := Sunder.get_statistics()
		expect(left.objects + left.colliders + left.debris + left.draw_calls == 0, "nothing is left: %s" % left)


func test_a_signal_may_free_reset_and_break_things() -> void:
	var pane := put(SunderPane.new(), Vector3(0, 1, 2))
	var target := wall()
	var other := wall({position = Vector3(9, 1, 0)})
	pane.broke.connect(func(_event): target.free(), CONNECT_ONE_SHOT)
	pane.broke.connect(func(_event): other.shatter(), CONNECT_ONE_SHOT)
	target.broke.connect(func(_event): expect(false, "a freed node has no signals"))
	other.broke.connect(func(event): event.node.reset())
	Sunder.shoot(Vector3(0, 1, 5), Vector3.FORWARD, 300, 1)
	await ticks(5)
	expect(not is_instance_valid(target) and across(9, 1) == other and not other.is_broken(), "all took effect")


func test_damage_survives_a_move_in_the_tree() -> void:
	var target := await ruin()
	var standing := target.get_integrity()
	var places := piece_positions(target)
	target.reparent(put(Node3D.new(), Vector3(3, 4, 5), {rotation = Vector3(0.3, 1, 0)}))
	expect(piece_positions(target) == places, "no piece has moved")
	await ticks(120)
	standing = target.get_integrity()
	var parent := target.get_parent()
	parent.remove_child(target)
	await ticks(3)
	expect(across(1.4, 0.1) == null, "it is gone while it is out of the tree")
	parent.add_child(target)
	await ticks(3)
	expect(standing > 0 and standing < 1 and across(1.4, 0.1) == target, "it is back")
	expect_near(target.get_integrity(), standing, 1e-5, "what stands of it")


func test_a_change_of_layer_keeps_the_damage() -> void:
	var target := await ruin()
	target.collision_layer = 2
	await ticks(3)
	expect(target.is_broken() and not ray(Vector3(1.4, 0.1, 1), Vector3(1.4, 0.1, -1), 2).is_empty(), "on layer 2")


func test_duplicates_and_saved_scenes_are_whole_and_apart() -> void:
	var target := await ruin()
	var wood := SunderMaterial.new()
	wood.preset = SunderMaterial.PRESET_WOOD
	wood.density = 400
	var copy: SunderDestructible = put(target.duplicate(), Vector3(10, 1, 0), {substance = wood, pieces = 20})
	put(SunderPane.new(), Vector3(0, 2, 0), {size = Vector2(2, 1)}, copy).owner = copy
	var scene := PackedScene.new()
	scene.pack(copy)
	ResourceSaver.save(scene, "user://wall.tscn")
	var loaded: SunderDestructible = put(load("user://wall.tscn").instantiate(), Vector3(20, 1, 0))
	await ticks(3)
	expect(across(10, 1.2) == copy and across(20, 1.2) == loaded, "both are whole")
	expect(across(20.9, 3) == loaded.get_child(0), "with their panes")
	expect(loaded.substance.name == "wood" and loaded.substance.density == 400, "and their substance")
	expect(loaded.get_piece_count() == copy.get_piece_count() and copy.get_piece_count() < 30, "and their pieces")


func test_scale_counts_from_any_parent_and_may_be_a_mirror() -> void:
	var parent := put(Node3D.new(), Vector3.ZERO, {scale = Vector3(-2, 3, 1)})
	var lopsided := put(SunderDestructible.new(), Vector3.ZERO, {}, parent)
	put(MeshInstance3D.new(), Vector3.RIGHT, {mesh = box_mesh(Vector3(1, 1, 0.2))}, lopsided)
	var pane := put(SunderPane.new(), Vector3.LEFT * 2, {}, parent)
	await ticks(3)
	expect(across(-2.9, 1.4) == lopsided and across(2, 0) == null, "the mesh is mirrored and stretched")
	expect(across(4.9, 1.4) == pane and across(5.1, 1.4) == null, "so is the pane")
	parent.scale = Vector3.ONE
	await ticks(3)
	expect(across(1.4, 0.4) == lopsided and across(1.4, 0.6) == null and across(-2, 0) == pane, "both follow a change")


func test_a_pause_stops_it() -> void:
	var target := await ruin()
	get_tree().paused = true
	await ticks(1)
	var places := piece_positions(target)
	await ticks(20)
	expect(piece_positions(target) == places, "nothing moves")
	get_tree().paused = false
	await ticks(3)
	expect(piece_positions(target) != places, "and then it does")


func test_slow_motion_is_smooth_and_in_time() -> void:
	var falling := block(Vector3.ZERO)
	var beside := ball(Vector3.RIGHT * 3, Vector3.ZERO)
	await ticks(20)
	Engine.time_scale = 0.25
	await ticks(8)
	for tick in 60:
		var before := falling.position.y
		await ticks(1)
		expect(falling.position.y < before, "it moves in every frame")
	Engine.time_scale = 1
	expect_near(falling.position.y, beside.position.y, 0.15, "its height beside Godot's own body")


func test_a_viewport_has_a_world_of_its_own() -> void:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var inside: SunderPane = put(SunderPane.new(), Vector3.ZERO, {}, viewport)
	var outside: SunderPane = put(SunderPane.new())
	Sunder.get_world(inside).shoot(Vector3.BACK, Vector3.FORWARD)
	expect(inside.is_broken() and not outside.is_broken(), "a shot stays in its world")
	await ticks(5)
	inside.reparent(self)
	viewport.free()
	await ticks(5)
	expect(inside.is_broken(), "a node takes its damage to another")


func test_a_saved_game_gives_the_same_wreck() -> void:
	var target := await ruin()
	put(SunderPane.new(), Vector3(5, 1, 0), {name = "Pane"}).strike(Vector3(5, 1, 0))
	put(SunderCable.new(), Vector3(9, 3, 0), {name = "Cable"}).cut()
	await ticks(240)
	var saved := Sunder.save_damage()
	var own := target.save_damage()
	var places := piece_positions(target)
	var glass: float = $Pane.get_integrity()
	Sunder.reset()
	expect(not target.is_broken() and not $Pane.is_broken() and $Cable.get_strand_count() == 1, "all is whole")
	expect(target.load_damage(own) and piece_positions(target) == places and not $Pane.is_broken(), "one is loaded")
	target.free()
	expect(Sunder.load_damage(saved), "all are loaded")
	target = wall({name = "Wall"})
	expect(piece_positions(target) == places, "so is one that comes later")
	expect($Pane.get_integrity() == glass and $Cable.get_strand_count() == 2, "the pane and the cable too")
	saved[saved.size() >> 1] ^= 1
	expect(not Sunder.load_damage(saved), "damaged bytes are refused")
	expect_error("load_damage")
