extends "case.gd"


func test_the_range_stands_until_it_is_attacked() -> void:
	var demo := put(load("res://addons/sunder/demo/range.tscn").instantiate())
	await ticks(330)
	for node in demo.find_children("*", "SunderDestructible") + demo.find_children("*", "SunderPane"):
		expect(not node.is_broken() and node.get_warnings().is_empty(), "%s is whole, with no warning" % node.name)
	expect(demo.get_node("Lair/Walker").position.y > 1, "the monster has hoisted the walker")

	var bridge: Node3D = demo.get_node("Bridge")
	var crosser := character(bridge.to_global(Vector3(0, 2, 4)))
	await walk(crosser, -bridge.global_basis.z * 3, 170)
	var reached := bridge.to_local(crosser.position)
	expect(reached.z < -3.2 and reached.y > 1.8, "a character crosses the bridge, to %s" % reached)

	var eye := Transform3D(Basis.IDENTITY, Vector3(-2.7, 1, 3))
	for weapon in demo.Weapon.values():
		demo.use(weapon, eye)
		await ticks(10)
		if weapon == demo.Weapon.BLAST:
			expect(demo.get_node("House").is_broken(), "the house is broken")
	expect(not demo.get_node("House").is_broken(), "and reset")
