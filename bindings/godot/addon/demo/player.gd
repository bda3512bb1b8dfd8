extends CharacterBody3D
## A first-person controller that knows nothing of Sunder.

const WALK: float = 4.0
const RUN: float = 7.0
const JUMP: float = 4.5
const TURN_FOR_A_PIXEL: float = 0.0025

@onready var eye: Camera3D = $Eye


func _unhandled_input(event: InputEvent) -> void:
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if motion != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-motion.relative.x * TURN_FOR_A_PIXEL)
		eye.rotation.x = clampf(eye.rotation.x - motion.relative.y * TURN_FOR_A_PIXEL, -1.5, 1.5)


func _physics_process(delta: float) -> void:
	var wish: Vector3 = basis * Vector3(_axis(KEY_A, KEY_D), 0, _axis(KEY_W, KEY_S)).normalized()
	wish *= RUN if Input.is_physical_key_pressed(KEY_SHIFT) else WALK
	velocity = Vector3(wish.x, velocity.y, wish.z) + get_gravity() * delta
	if is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE):
		velocity.y = JUMP
	move_and_slide()


static func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
