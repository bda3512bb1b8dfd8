extends "case.gd"


func test_a_thrown_body_makes_a_hole_that_a_ray_passes() -> void:
	ground()
	var pane: SunderPane = put(SunderPane.new(), Vector3.UP)
	var breaks := heard(pane.broke)
	var everywhere := heard(Sunder.broke)
	await ticks(3)
	expect(across(0, 1) == pane, "a ray meets the glass")
	var thrown := ball(Vector3(0, 1.1, 2), Vector3(0, 0, -10), 1, 0.1)
	await ticks(60)
	expect(not breaks.is_empty() and breaks[0].material == "glass" and breaks[0].other == thrown, "it broke")
	expect(everywhere == breaks, "the singleton told of it too")
	expect(across(0, 0.95) == null, "a ray passes the hole")
	expect(thrown.position.z < -2, "the ball went through, to %s" % thrown.position)
	expect(Sunder.get_statistics().draw_calls <= 10, "the shards are drawn together: %s" % Sunder.get_statistics())
	for connection in Sunder.broke.get_connections():
		Sunder.broke.disconnect(connection.callable)


func test_a_fast_small_body_does_not_slip_through() -> void:
	var pane: SunderPane = put(SunderPane.new(), Vector3.UP)
	ball(Vector3(0, 1, 7), Vector3(0, 0, -120), 0.05, 0.02)
	await ticks(10)
	expect(pane.is_broken(), "it broke")


func test_a_character_runs_through_it() -> void:
	ground()
	for start in [3.0, 3.03, 3.06]:
		var pane: SunderPane = put(SunderPane.new(), Vector3(0, 1.25, 0), {size = Vector2(2, 2.5)})
		var runner := character(Vector3(0, 0, start))
		await walk(runner, Vector3(0, 0, -6), 60)
		expect(pane.is_broken(), "it broke")
		expect_near(runner.position.z, start - 6, 0.35, "where the character got to")
		pane.free()
		runner.free()


func test_a_strolling_character_is_stopped() -> void:
	ground()
	var pane: SunderPane = put(SunderPane.new(), Vector3(0, 1.25, 0), {size = Vector2(2, 2.5), thickness = 0.01})
	var walker := character(Vector3(0, 0, 1))
	await walk(walker, Vector3(0, 0, -1), 90)
	expect(not pane.is_broken(), "it is whole")
	expect_near(walker.position.z, 0.3, 0.03, "where the character stands")


func test_solid_glass_stops_a_runner() -> void:
	ground()
	var pane: SunderPane = put(SunderPane.new(), Vector3(0, 1.25, 0), {size = Vector2(2, 2.5), solidity = 20})
	await walk(character(Vector3(0, 0, 2)), Vector3(0, 0, -5), 60)
	expect(not pane.is_broken(), "it is whole")


func test_each_kind_breaks_and_is_reset() -> void:
	ground()
	for kind in 4:
		var pane: SunderPane = put(SunderPane.new(), Vector3.UP, {kind = kind})
		pane.strike(Vector3(0.1, 1, 0))
		expect(pane.is_broken(), "kind %d cracked" % kind)
		pane.shatter()
		await ticks(30)
		expect(pane.get_integrity() == 0 and across(0.4, 1.4) == null, "it is all down")
		pane.reset()
		await ticks(2)
		expect(pane.get_integrity() == 1 and across(0.1, 1) == pane, "it is whole again")
		pane.free()


func test_it_has_its_outline_and_follows_its_node() -> void:
	var outline := PackedVector2Array([Vector2(-1, 0), Vector2(1, 0), Vector2(0, 2)])
	var pane := put(SunderPane.new(), Vector3.ZERO, {outline = outline})
	await ticks(3)
	expect(across(0, 1.5) == pane and across(0.8, 1.5) == null, "a triangle")
	pane.position.x = 10
	await ticks(3)
	expect(across(10, 1.5) == pane and across(0, 1.5) == null, "it has moved")


func test_it_goes_with_the_wall_that_it_is_set_in() -> void:
	ground()
	var frame := wall()
	var pane: SunderPane = put(SunderPane.new(), Vector3(0, 1.5, 0), {}, frame)
	await ticks(3)
	frame.position.x = 5
	await ticks(3)
	expect(across(5, 2.7) == pane and not pane.is_broken(), "it has moved with the wall")
	Sunder.remove_pieces(AABB(Vector3(0, 0, -1), Vector3(10, 1.9, 2)))
	frame.shatter()
	await ticks(60)
	expect(pane.is_broken(), "it broke with the wall")
	frame.reset()
	await ticks(3)
	expect(across(5, 2.7) == pane and not pane.is_broken(), "it is reset with the wall")


func test_it_rides_on_a_door() -> void:
	var door := solid(AnimatableBody3D.new(), box_shape(Vector3(1, 0.1, 0.1)), Vector3.ZERO, {sync_to_physics = false})
	var pane: SunderPane = put(SunderPane.new(), Vector3.UP * 0.55, {}, door)
	for tick in 60:
		await ticks(1)
		door.position.x += 0.05
	await ticks(3)
	expect(across(3.45, 0.6) == pane and across(2.45, 0.6) == null and not pane.is_broken(), "it went 3 m, whole")


func test_a_pane_follows_a_mesh() -> void:
	var globe: SunderPane = put(SunderPane.new(), Vector3.UP, {mesh = SphereMesh.new(), kind = SunderPane.KIND_TEMPERED})
	await ticks(3)
	expect(across(0, 1) == globe, "a ray meets the globe")
	expect(across(0.45, 1.45) == null, "and passes the corner of its box")
	globe.strike(Vector3(0, 1, 0.5))
	await ticks(3)
	expect(globe.is_broken() and globe.get_integrity() == 0, "it came down")
