extends "case.gd"


func hang(weight: RigidBody3D, properties := {}) -> SunderCable:
	return put(SunderCable.new(), Vector3(0, 5, 0), {end_node = weight.get_path()}.merged(properties))


func test_it_sags_as_a_catenary_with_no_setup() -> void:
	var cable: SunderCable = put(SunderCable.new())
	await ticks(60)
	var points := cable.get_points()
	expect(points[0].is_zero_approx() and points[-1].is_equal_approx(Vector3(2, 0, 0)), "its ends are held")
	# sinh(u) / u = 1.05 at u = 0.5437, and the sag is (cosh(u) - 1) / u.
	expect_near(points[8].y, -0.2786, 0.01, "its sag")
	expect(Sunder.get_statistics().draw_calls == 1, "it is drawn")


func test_it_lifts_a_rigid_body_off_the_ground() -> void:
	ground()
	var crate: RigidBody3D = solid(RigidBody3D.new(), box_shape(Vector3.ONE), Vector3(0, 0.5, 0), {mass = 200})
	var cable := hang(crate, {end_offset = Vector3(0, 0.5, 0)})
	await ticks(90)
	cable.reel(2, 2)
	await ticks(150)
	expect_near(crate.position.y, 2.5, 0.03, "the height of the crate")
	expect_near(cable.get_tension(), 201 * 9.8, 100, "the tension")
	var cuts := heard(cable.broke)
	expect(not cable.cut_near(Vector3(1, 4, 0)), "a blade that misses does not cut")
	expect(not cable.slice(Vector3(0, 100, 0), Vector3.UP), "nor does a plane that misses")
	expect(cable.cut_near(Vector3(0.1, 4, 0)), "one that is near does")
	await ticks(90)
	expect(cuts.size() == 1 and cable.get_strand_count() == 2, "it is in two")
	expect_near(crate.position.y, 0.5, 0.03, "the height of the crate after the cut")


func test_a_pendulum_has_its_period() -> void:
	var bob := ball(Vector3(0.4, 5 - sqrt(4 - 0.16), 0), Vector3.ZERO, 50, 0.1)
	hang(bob)
	var crossings := []
	for tick in 300:
		var before := bob.position.x
		await ticks(1)
		if before > 0 and bob.position.x <= 0:
			crossings.append(tick / 60.0)
	expect_near(crossings[1] - crossings[0], TAU * sqrt(2 / 9.8), 0.05, "the period")


func test_it_tears_under_too_great_a_load() -> void:
	var light := ball(Vector3(0, 3, 0), Vector3.ZERO, 20)
	var cable := hang(light, {tear_tension = 1000})
	await ticks(60)
	expect(cable.get_strand_count() == 1, "it bears 20 kg")
	light.mass = 200
	light.sleeping = false
	await ticks(60)
	expect(cable.get_strand_count() == 2 and light.position.y < 2, "but not 200")


func test_it_follows_its_node_and_lets_go_of_what_is_freed() -> void:
	var bob := ball(Vector3(0, 3, 0), Vector3.ZERO)
	var cable := hang(bob)
	var losses := heard(cable.detached)
	for tick in 60:
		await ticks(1)
		cable.position.y += 0.02
	await ticks(60)
	expect_near(bob.position.y, 4.2, 0.05, "the height of the load")
	bob.free()
	await ticks(5)
	expect(losses.size() == 1, "it says that the load is gone")
	var other := ball(Vector3(0, 4.2, 0), Vector3.ZERO)
	cable.attach_end(other)
	await ticks(60)
	expect_near(other.position.y, 4.2, 0.05, "the height of the next load")
	cable.release_end()
	await ticks(60)
	expect(other.position.y < 1, "which falls when it is let go")


func test_a_tie_bears_a_body() -> void:
	var lamp := ball(Vector3(2, 4, 0), Vector3.ZERO, 5, 0.05)
	var ties: Array[NodePath] = [lamp.get_path()]
	put(SunderCable.new(), Vector3(0, 5, 0), {end_position = Vector3(4, 0, 0), ties = ties, slack = 0})
	await ticks(120)
	expect_near(lamp.position.y, 4, 0.05, "the height of the lamp")


func test_a_missing_end_is_an_error() -> void:
	put(SunderCable.new(), Vector3.ZERO, {end_node = ^"../Nothing"})
	await ticks(5)
	expect_error("`end_node` is \"../Nothing\"")
