extends CharacterBody3D
## Walks to and fro under the monster, which drops it again after a while.

const SPEED: float = 1.3
const TURNS_AT: float = 4.0
const SECONDS_HELD: float = 6.0

var _since_caught: float = -INF

@onready var _ragdoll: SunderRagdoll = $Ragdoll
@onready var _tongue: SunderTongue = $"../Tongue"


func _ready() -> void:
	_tongue.caught.connect(_on_caught)


func _physics_process(delta: float) -> void:
	_since_caught += delta
	if _ragdoll.is_held() and _since_caught > SECONDS_HELD:
		_tongue.release()
	if _since_caught > 1.5 * SECONDS_HELD:
		_since_caught = -INF
		_tongue.reel(_tongue.length)
	if _ragdoll.is_held():
		return
	if absf(position.z) > TURNS_AT:
		rotation.y = Vector2(-position.z, -position.x).angle()
	var ahead: Vector3 = global_basis.z * SPEED if is_on_floor() else Vector3.ZERO
	velocity = Vector3(ahead.x, velocity.y, ahead.z) + get_gravity() * delta
	move_and_slide()


func _on_caught(_event: SunderEvent) -> void:
	_since_caught = 0.0
