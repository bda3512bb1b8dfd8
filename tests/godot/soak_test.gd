extends "case.gd"
## Does anything to any node, in any order.

const Figure := preload("res://addons/sunder/demo/figure.gd")

var random := RandomNumberGenerator.new()


func somewhere() -> Vector3:
	return Vector3(random.randf_range(-2, 2), random.randf_range(0.5, 3), random.randf_range(-2, 2))


func any_node() -> Node3D:
	var nodes := get_children() + find_children("*", "SunderPane", true, false)
	return nodes[random.randi_range(1, nodes.size() - 1)]


func spawn() -> void:
	match random.randi() % 7:
		0:
			put(SunderPane.new(), Vector3.UP, {rays = 5, rings = 2}, wall({position = somewhere(), pieces = 8}))
		1:
			block(somewhere(), {solidity = 1, refracture_depth = 1})
		2:
			put(SunderPane.new(), somewhere(), {rays = 5, rings = 2})
		3:
			put(SunderCable.new(), somewhere()).attach_end(ball(somewhere(), Vector3.ZERO))
		4:
			put(SunderTongue.new(), somewhere() + Vector3.UP, {bones = 6})
		5:
			var body := character(somewhere())
			put(SunderRagdoll.new(), Vector3.ZERO, {}, put(Figure.new(), Vector3.ZERO, {}, body))
		6:
			ball(somewhere(), somewhere() * 5)


func meddle(node: Node3D) -> void:
	match random.randi() % 12:
		0:
			node.free()
		1:
			node.queue_free()
		2:
			node.reparent(self)
		3:
			var parent := node.get_parent()
			parent.remove_child(node)
			Sunder.get_statistics()
			parent.add_child(node)
		4:
			node.position = somewhere()
		5 when not node is PhysicsBody3D:
			node.scale = Vector3.ONE * random.randf_range(0.5, 1.5)
		6 when node.has_method("reset"):
			node.call("reset")
		7:
			Sunder.blast(somewhere(), 1.5, 5)
		8:
			Sunder.shoot(somewhere() * 3, node.global_position - somewhere() * 3, 300, 0.1)
		9 when node is SunderDestructible:
			node.slice(node.global_position, somewhere())
		10 when node is SunderCable:
			node.cut()
		11 when random.randi() % 4 == 0:
			expect(Sunder.load_damage(Sunder.save_damage()), "a save opens")


func test_nothing_crashes_complains_or_is_left() -> void:
	random.seed = int(OS.get_environment("SUNDER_SEED"))
	ground()
	for turn in 300:
		while get_child_count() < 10:
			spawn()
		meddle(any_node())
		await ticks(random.randi_range(1, 2))
	for node in get_children():
		node.free()
	await ticks(2)
	var left := Sunder.get_statistics()
	expect(left.objects + left.proxies + left.colliders + left.debris + left.draw_calls == 0, "left over: %s" % left)
