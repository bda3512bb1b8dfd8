extends "case.gd"
## Godot's colliders, as Sunder's things meet them.


func expect_top_at(height: float, what: String, place := Vector3.ZERO, properties := {}) -> void:
	var dropped := block(place + Vector3.UP * (height + 0.4), properties)
	await ticks(50)
	expect_near(dropped.position.y - 0.2, height, 0.02, "the top of " + what)
	dropped.free()


func expect_nothing(what: String, properties := {}) -> void:
	var dropped := block(Vector3.UP * 0.5, properties)
	await ticks(50)
	expect(dropped.position.y < -1, "it falls through " + what)
	dropped.free()


func test_every_shape_stops_rubble() -> void:
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 2
	var slab := box_mesh(Vector3(4, 2, 4))
	var plane := WorldBoundaryShape3D.new()
	plane.plane = Plane(Vector3.UP, 1)
	for shape in [box_shape(slab.size), cylinder, slab.create_convex_shape(), slab.create_trimesh_shape(), plane]:
		var body := solid(StaticBody3D.new(), shape, Vector3.ZERO)
		await expect_top_at(1, shape.get_class())
		body.free()


func test_a_scaled_body_stops_rubble() -> void:
	solid(StaticBody3D.new(), box_shape(Vector3.ONE), Vector3.ZERO, {scale = Vector3(8, 3, 8)})
	await expect_top_at(1.5, "a scaled box", Vector3(3, 0, 3))


func test_terrain_stops_rubble() -> void:
	var terrain := HeightMapShape3D.new()
	terrain.map_width = 9
	terrain.map_depth = 7
	var heights := PackedFloat32Array(range(63).map(func(i): return 2.0 if i % 9 > 4 and i >= 36 else 0.5))
	terrain.map_data = heights
	solid(StaticBody3D.new(), terrain, Vector3.ZERO)
	await expect_top_at(2, "the hill", Vector3(2.5, 0, 2))
	await expect_top_at(0.5, "the plain", Vector3(-2.5, 0, 2))
	heights[31] = NAN
	terrain.map_data = heights
	await expect_nothing("a hole")
	await expect_top_at(2, "the hill beside it", Vector3(2.5, 0, 2))


func test_csg_stops_rubble_and_can_change() -> void:
	var slab := put(CSGBox3D.new(), Vector3.DOWN, {size = Vector3(6, 2, 6), use_collision = true})
	await expect_top_at(0, "a CSG box")
	put(CSGBox3D.new(), Vector3.ZERO, {size = Vector3(2, 3, 2), operation = CSGShape3D.OPERATION_SUBTRACTION}, slab)
	await expect_nothing("a hole that is cut in it")


func test_a_grid_map_stops_rubble_and_can_change() -> void:
	var library := MeshLibrary.new()
	library.create_item(3)
	library.set_item_shapes(3, [box_shape(Vector3(2, 1, 2)), Transform3D(Basis.IDENTITY, Vector3.UP * 0.5)])
	var grid: GridMap = put(GridMap.new(), Vector3(-1, -2, -1), {mesh_library = library})
	grid.set_cell_item(Vector3i.ZERO, 3)
	grid.set_cell_item(Vector3i(2, 1, 0), 3, grid.get_orthogonal_index_from_basis(Basis(Vector3.RIGHT, PI)))
	await expect_top_at(0, "a cell")
	await expect_top_at(1, "one that is upside down", Vector3(4, 0, 0))
	grid.set_cell_item(Vector3i.ZERO, GridMap.INVALID_CELL_ITEM)
	await ticks(30)
	await expect_nothing("a cell that is cleared")


func test_a_body_with_no_node_is_added_by_hand() -> void:
	var shape := box_shape(Vector3(4, 1, 4))
	var body := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(body, shape, Transform3D(Basis.IDENTITY, Vector3.DOWN * 0.5))
	Sunder.add_collider(body)
	await expect_top_at(0, "the body")
	Sunder.remove_collider(body)
	PhysicsServer3D.free_rid(body)
	await expect_nothing("where it was")


func test_layers_and_masks_mean_what_they_do_in_godot() -> void:
	var level := ground()
	level.collision_layer = 4
	await expect_nothing("a layer that is not in its mask")
	await expect_top_at(0, "one that is", Vector3.ZERO, {collision_mask = 6})
	var pane: SunderPane = put(SunderPane.new(), Vector3.UP * 3, {collision_layer = 8})
	var ghost := ball(Vector3(0, 3, 1), Vector3(0, 0, -10))
	ghost.collision_layer = 2
	await ticks(20)
	expect(not pane.is_broken() and ghost.position.z < -1, "a body on other layers passes through glass")
	expect(ray(Vector3(0, 3, 1), Vector3(0, 3, -1), 1).is_empty(), "as a ray does")
	expect(not ray(Vector3(0, 3, 1), Vector3(0, 3, -1), 8).is_empty(), "unless it looks at that layer")


func test_changes_to_a_static_body_are_noticed() -> void:
	var level := ground()
	await expect_top_at(0, "the ground")
	level.get_child(0).shape.size.y = 2
	await expect_top_at(0.5, "thicker ground")
	level.position.y = -1
	await expect_top_at(0, "lowered ground")
	level.get_child(0).disabled = true
	await expect_nothing("a disabled shape")


func test_a_lift_carries_rubble() -> void:
	var lift := solid(AnimatableBody3D.new(), box_shape(Vector3(2, 1, 2)), Vector3(0, -0.5, 0))
	var carried := block(Vector3.UP * 0.2)
	await ticks(60)
	for tick in 100:
		lift.position.y += 0.01
		await ticks(1)
	await ticks(30)
	expect_near(carried.position.y, 1.2, 0.03, "the height of the block")


func test_a_frozen_body_breaks_glass_once_it_is_thrown() -> void:
	var pane: SunderPane = put(SunderPane.new(), Vector3.UP)
	var held := ball(Vector3(0, 1, 1), Vector3.ZERO)
	held.freeze = true
	await ticks(10)
	held.freeze = false
	held.linear_velocity = Vector3(0, 0, -15)
	await ticks(20)
	expect(pane.is_broken() and held.position.z < -1, "it went through, to %s" % held.position)


func test_momentum_passes_between_the_engines() -> void:
	var struck := block(Vector3(0, 50, 0))
	var thrown := ball(Vector3(-0.7, 50, 0), Vector3(3, 0, 0), 100)
	thrown.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	await ticks(20)
	var before := struck.position.x
	await ticks(6)
	var speed := (struck.position.x - before) * 10
	expect(speed > 1, "the block was pushed")
	expect_near(100 * thrown.linear_velocity.x + 0.4 ** 3 * 400 * speed, 300, 9, "the momentum")


func test_a_blast_throws_a_sleeping_body() -> void:
	ground()
	var crate := solid(RigidBody3D.new(), box_shape(Vector3.ONE * 0.4), Vector3(1, 0.2, 0))
	await ticks(90)
	Sunder.blast(Vector3.ZERO, 3, 10)
	await ticks(20)
	expect(crate.position.x > 1.8, "it flew, to %s" % crate.position)
