extends "case.gd"


func test_a_thrown_body_makes_a_hole_that_a_ray_passes() -> void:
	ground()
	var target := wall()
	var breaks := heard(target.broke)
	await ticks(3)
	expect(across(0, 1) == target, "a ray meets the whole wall")
	var thrown := ball(Vector3(0, 1.1, 3), Vector3(0, 0, -20), 50)
	await ticks(120)
	expect(not breaks.is_empty() and target.is_broken(), "it broke")
	expect(across(0, 1) == null, "a ray passes the hole")
	expect(across(1.4, 0.1) == target, "its corner stands")
	expect(thrown.position.z < -0.5, "the ball went through, to %s" % thrown.position)
	expect(breaks[0].material == "plaster" and breaks[0].other == thrown and breaks[0].node == target, "who and what")
	expect(breaks[0].position.distance_to(Vector3(0, 1, 0.1)) < 0.4 and breaks[0].size > 0.1, "where and how much")
	expect(Sunder.get_statistics().particles > 0, "there was dust")


func test_it_works_with_no_setup() -> void:
	var cube: SunderDestructible = put(SunderDestructible.new())
	await ticks(30)
	expect_near(ray(Vector3(0, 0, 3), Vector3.ZERO).position.z, 0.5, 0.01, "the face of the cube")
	ball(Vector3(0, 0.1, 3), Vector3(0, 0, -20), 1)
	await ticks(30)
	expect(cube.is_broken(), "it broke")


func test_a_slow_body_bounces_off_once() -> void:
	var target := wall()
	var thrown := ball(Vector3(0, 1, 1), Vector3(0, 0, -3), 1)
	thrown.gravity_scale = 0
	thrown.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	thrown.physics_material_override = PhysicsMaterial.new()
	thrown.physics_material_override.bounce = 0.5
	thrown.contact_monitor = true
	var touched := heard(thrown.body_entered)
	await ticks(40)
	expect(not target.is_broken(), "it is whole")
	expect_near(thrown.linear_velocity.z, 1.5, 0.1, "the rebound")
	expect(touched == [target], "the ball was told of it once: %s" % [touched])


func test_a_body_sleeps_on_it_and_falls_when_it_goes() -> void:
	ground()
	var table := wall({mesh = box_mesh(Vector3(2, 2, 2))})
	var crate := solid(RigidBody3D.new(), box_shape(Vector3.ONE * 0.4), Vector3(0, 2.3, 0))
	await ticks(150)
	expect_near(crate.position.y, 2.2, 0.02, "the height of the crate")
	expect(crate.sleeping, "it sleeps")
	table.free()
	await ticks(90)
	expect_near(crate.position.y, 0.2, 0.03, "its height with no table")


func test_a_ray_leads_back_to_the_piece() -> void:
	var target := wall()
	await ticks(3)
	for x in [-1.2, 0.1, 0.9]:
		var hit := ray(Vector3(x, 1.5, 1), Vector3(x, 1.5, -1))
		var piece: int = hit.collider.get_piece(hit.rid, hit.shape)
		expect(target.get_piece_position(piece).distance_to(hit.position) < 0.5, "the piece is where the ray met it")
		target.remove_piece(piece)
		await ticks(3)
		expect(not target.get_piece_position(piece).is_finite(), "it is gone")
		expect(ray(Vector3(x, 1.5, 1), Vector3(x, 1.5, 0.099)).is_empty(), "so is its collision")


func test_an_area_meets_rubble() -> void:
	ground()
	var area: Area3D = put(Area3D.new(), Vector3(0, 0.5, 0))
	put(CollisionShape3D.new(), Vector3.ZERO, {shape = box_shape(Vector3.ONE)}, area)
	area.collision_mask = 2
	var entered := heard(area.body_entered)
	var falling := block(Vector3(0, 2, 0), {collision_layer = 2})
	await ticks(10)
	expect(entered.is_empty(), "not while it is above")
	await ticks(50)
	expect(entered == [falling], "the area met it: %s" % [entered])


func test_the_node_follows_a_free_one_and_can_move_it() -> void:
	ground()
	var falling := block(Vector3(0, 6, 0))
	await ticks(31)
	expect_near(falling.position.y, 6 - 9.8 * 0.5 * 0.5 / 2, 0.15, "its height after half a second")
	await ticks(120)
	falling.position = Vector3(5, 1, 0)
	await ticks(90)
	expect(ray(Vector3(5, 3, 0), Vector3(5, 0.1, 0)).get("collider") == falling, "it lies where it was put")
	expect_near(falling.position.y, 0.2, 0.01, "its height at rest")


func test_a_character_walks_over_rubble() -> void:
	ground()
	var slab := wall({mesh = box_mesh(Vector3(4, 0.08, 3)), position = Vector3(0, 0.04, 0), pieces = 12})
	slab.shatter(0.3)
	await ticks(60)
	var walker := character(Vector3(0, 0, 3))
	var highest: float = await walk(walker, Vector3(0, 0, -2), 200)
	expect(Sunder.get_statistics().debris >= 12, "it is rubble")
	expect(highest > 0.07, "the character stood on it, %f m up" % highest)
	expect(walker.position.z < -2.5, "and got across, to %s" % walker.position)


func test_a_character_rides_on_what_moves() -> void:
	var ice := PhysicsMaterial.new()
	ice.friction = 0
	ground().physics_material_override = ice
	var raft := block(Vector3.UP * 0.1, {mesh = box_mesh(Vector3(3, 0.2, 3)), start_velocity = Vector3.RIGHT})
	var rider := character(Vector3.UP * 0.21)
	await walk(rider, Vector3.ZERO, 120)
	expect(raft.position.x > 1.5, "the raft slides")
	expect_near(rider.position.x, raft.position.x, 0.2, "where its rider is")


func test_a_character_does_not_shove_a_boulder() -> void:
	ground()
	var boulder := block(Vector3.UP * 0.75, {mesh = box_mesh(Vector3.ONE * 1.5)})
	var runner := character(Vector3(0, 0, 3))
	await walk(runner, Vector3(0, 0, -5), 90)
	expect_near(boulder.position.z, 0, 0.01, "where the boulder lies")
	expect_near(runner.position.z, 1.05, 0.03, "where the character stands")


func test_a_running_character_is_stopped_by_a_wall() -> void:
	ground()
	var target := wall({pieces = 150, substance = load("res://addons/sunder/substances/brick.tres")})
	var runner := character(Vector3(0, 0, 3))
	await walk(runner, Vector3(0, 0, -5), 90)
	expect(not target.is_broken(), "the wall is whole")
	expect_near(runner.position.z, 0.4, 0.03, "where the character stands")


func test_child_meshes_and_csg_make_one_solid() -> void:
	var both: SunderDestructible = put(SunderDestructible.new(), Vector3.UP)
	put(MeshInstance3D.new(), Vector3.LEFT, {mesh = box_mesh(Vector3(2, 2, 0.2))}, both)
	var carved := put(CSGBox3D.new(), Vector3.RIGHT, {size = Vector3(2, 2, 0.2)}, both)
	put(CSGBox3D.new(), Vector3.ZERO, {operation = CSGShape3D.OPERATION_SUBTRACTION}, carved)
	await ticks(3)
	expect(across(-1, 1) == both and across(1.8, 1) == both, "both parts are there")
	expect(across(1, 1) == null, "so is the window")


func test_precut_meshes_are_its_pieces() -> void:
	var stack: SunderDestructible = put(SunderDestructible.new(), Vector3.ZERO, {precut = true})
	for level in 3:
		put(MeshInstance3D.new(), Vector3.UP * (level + 0.5), {mesh = BoxMesh.new()}, stack)
	expect(stack.get_piece_count() == 3, "three pieces")
	expect_near(stack.get_piece_position(2).y, 2.5, 0.001, "the top one")


func test_an_anchor_holds_and_a_foundation_yields() -> void:
	ground()
	for holder in [SunderAnchor.new(), SunderFoundation.new()]:
		var target := wall()
		put(holder, Vector3(1.5, 0.9, 0), {size = Vector3(0.2, 0.2, 1)}, target)
		await ticks(20)
		expect(across(-1.4, 1.9) == target and not target.is_broken(), "it hangs from its corner")
		Sunder.blast(Vector3(1, 1.5, 1), 5, 15)
		await ticks(60)
		expect((across(1.48, 1.9) == target) == (holder is SunderAnchor), "the corner, held by %s" % holder.get_class())
		target.free()


func test_scripts_shoot_slice_damage_and_reset() -> void:
	ground()
	var target := wall({pieces = 200})
	var harms := {
		shoot = func(): Sunder.shoot(Vector3(0, 1, 5), Vector3.FORWARD, 300, 1),
		detonate = func(): Sunder.detonate(Vector3(0, 1, 0.3), 2),
		strike = func(): Sunder.strike(Vector3(0, 1, 0.1), 0.3, 5000, Vector3(0, 0, -200)),
		damage = func(): target.damage(Vector3(0, 1, 0.1), 5000, Vector3(0, 0, -200)),
		slice = func(): target.slice(Vector3(0, 0.6, 0), Vector3(0, 1, 1.5), 2),
		collapse = func(): target.collapse(0.3),
		remove = func(): Sunder.remove_pieces(AABB(Vector3(-0.2, 0.8, -1), Vector3(0.4, 0.4, 2))),
	}
	for harm in harms:
		harms[harm].call()
		await ticks(60)
		expect(target.is_broken() and target.get_integrity() < 1, "%s broke it" % harm)
		target.reset()
		await ticks(2)
		expect(not target.is_broken() and across(0, 1.5) == target, "it is whole again after %s" % harm)
		expect(Sunder.get_statistics().debris == 0, "and its rubble is gone")


func test_a_shot_says_what_it_struck() -> void:
	var pane := put(SunderPane.new(), Vector3(0, 1, 2))
	var target := wall()
	var hits: Array[SunderEvent] = Sunder.shoot(Vector3(0, 1, 5), Vector3.FORWARD)
	expect(hits.map(func(hit): return hit.node) == [pane, target], "the pane and then the wall")
	expect_near(hits[1].position.z, 0.1, 0.002, "where it met the wall")


func test_a_wreck_is_two_draw_calls() -> void:
	ground()
	wall({pieces = 200}).shatter()
	await ticks(10)
	expect(Sunder.get_statistics().draw_calls == 2, "its own material and the inner one")
	expect(get_child(1).get_child_count(true) == 0, "no piece has a node")


func test_a_cooked_asset_gives_the_same_pieces_at_any_scale() -> void:
	var pattern := SunderPattern.new()
	pattern.kind = SunderPattern.KIND_BRICKS
	pattern.cell_size = Vector3(0.5, 0.25, 1)
	var source := wall({pattern = pattern})
	ResourceSaver.save(source.cook(), "user://wall.res")
	var places := piece_positions(source)
	source.free()
	var copy := wall({mesh = null, cooked = load("user://wall.res")})
	expect(piece_positions(copy) == places and places.size() >= 48, "the same bricks")
	copy.scale = Vector3.ONE * 2
	expect(copy.get_piece_position(5).distance_to((places[5] - Vector3.UP) * 2 + Vector3.UP) < 0.001, "scaled")


func test_a_preset_and_a_split_choose_the_pieces() -> void:
	var gate := wall({preset = SunderDestructible.PRESET_TIMBER, pieces = 1})
	var batten := MeshInstance3D.new()
	batten.name = "Batten"
	batten.mesh = box_mesh(Vector3(4, 0.3, 0.4))
	gate.add_child(batten)
	gate.pieces = 2
	await ticks(3)
	expect(gate.get_piece_count() == 2, "a piece for each part, not %d" % gate.get_piece_count())

	var rule := SunderRule.new()
	rule.node = "Bat*"
	rule.role = SunderRule.ROLE_DECORATION
	var rules: Array[SunderRule] = [rule]
	gate.rules = rules
	await ticks(3)
	expect(across(1.8, 1) == null and across(1, 1) == gate, "decoration has no collider")


func test_a_hollow_one_has_pieces_only_in_its_walls() -> void:
	var hut := wall({mesh = box_mesh(Vector3.ONE * 2), hollow = 0.1, pieces = 60})
	await ticks(3)
	expect(hut.get_piece_count() >= 60, "it is fractured")
	for place: Vector3 in piece_positions(hut):
		expect(place.distance_to(hut.position) > 0.7, "a piece at %s is in the room" % place)
