extends Node3D
## The scene of one test, with what tests have in common.

var failures: Array[String] = []
var console: Array[String] = []


func expect(truth: bool, what: String) -> void:
	if not truth:
		failures.append(what)


func expect_near(value: float, wanted: float, tolerance: float, what: String) -> void:
	expect(absf(value - wanted) <= tolerance, "%s is %f, not %f within %f" % [what, value, wanted, tolerance])


## Godot has printed one error since the last call, with these words in it.
func expect_error(words: String) -> void:
	expect(console.size() == 1 and words in console[0], "wanted one error with \"%s\", got %s" % [words, console])
	console.clear()


func ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


func put(node: Node3D, place := Vector3.ZERO, properties := {}, parent: Node = self) -> Node3D:
	node.position = place
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func solid(body: PhysicsBody3D, shape: Shape3D, place: Vector3, properties := {}) -> PhysicsBody3D:
	put(CollisionShape3D.new(), Vector3.ZERO, {shape = shape}, body)
	return put(body, place, properties)


func box_shape(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func box_mesh(size: Vector3) -> BoxMesh:
	var mesh := BoxMesh.new()
	mesh.size = size
	return mesh


## Its top is at zero.
func ground() -> StaticBody3D:
	return solid(StaticBody3D.new(), box_shape(Vector3(60, 1, 60)), Vector3(0, -0.5, 0))


func ball(place: Vector3, velocity: Vector3, mass := 20.0, radius := 0.25) -> RigidBody3D:
	var shape := SphereShape3D.new()
	shape.radius = radius
	return solid(RigidBody3D.new(), shape, place, {mass = mass, linear_velocity = velocity})


## 3 m wide and 2 m high, on the ground.
func wall(properties := {}) -> SunderDestructible:
	return put(SunderDestructible.new(), Vector3.UP, {mesh = box_mesh(Vector3(3, 2, 0.2))}.merged(properties, true))


## A cube that falls.
func block(place: Vector3, properties := {}) -> SunderDestructible:
	var defaults := {mesh = box_mesh(Vector3.ONE * 0.4), pieces = 4, solidity = 20}
	defaults.support = SunderDestructible.SUPPORT_NONE
	return put(SunderDestructible.new(), place, defaults.merged(properties, true))


func character(place: Vector3) -> CharacterBody3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = 1.8
	var body := CharacterBody3D.new()
	put(CollisionShape3D.new(), Vector3.UP * 0.9, {shape = capsule}, body)
	return put(body, place)


## As Godot's template for a character does. Gives the greatest height that it reached.
func walk(body: CharacterBody3D, velocity: Vector3, count: int) -> float:
	var highest := -INF
	for tick in count:
		await get_tree().physics_frame
		body.velocity = Vector3(velocity.x, body.velocity.y - 9.8 / 60, velocity.z)
		body.move_and_slide()
		highest = maxf(highest, body.position.y)
	return highest


func ray(from: Vector3, to: Vector3, mask := 0xFFFFFFFF) -> Dictionary:
	return get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to, mask))


## What a ray along Z meets within half a metre of the XY plane.
func across(x: float, y: float) -> Object:
	return ray(Vector3(x, y, 0.5), Vector3(x, y, -0.5)).get("collider")


## The arguments of a signal, as they come.
func heard(from: Signal) -> Array:
	var events := []
	from.connect(func(event): events.append(event))
	return events


func piece_positions(node: SunderDestructible) -> Array:
	return range(node.get_piece_count()).map(node.get_piece_position)
