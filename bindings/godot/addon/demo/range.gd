extends Node3D
## The weapons of the range. Each is asked of the server, which is this game itself until it joins another.

enum Weapon { SHOOT, THROW, BLAST, SLICE, CUT, RESET }

const KEYS: Dictionary[Key, Weapon] = {KEY_E: Weapon.BLAST, KEY_Q: Weapon.SLICE, KEY_C: Weapon.CUT, KEY_R: Weapon.RESET}
const SAVE: String = "user://sunder_range.save"
const ADDRESS: String = "127.0.0.1"
const PORT: int = 24816
const REACH: float = 100.0

@onready var _eye: Camera3D = $Player/Eye


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var button: InputEventMouseButton = event as InputEventMouseButton
	var key: InputEventKey = event as InputEventKey
	if key != null:
		_press(key.physical_keycode)
	elif Input.mouse_mode != Input.MOUSE_MODE_CAPTURED:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif button != null and button.button_index <= MOUSE_BUTTON_RIGHT:
		use.rpc_id(1, Weapon.SHOOT if button.button_index == MOUSE_BUTTON_LEFT else Weapon.THROW, _eye.global_transform)


@rpc("any_peer", "call_local", "reliable")
func use(weapon: Weapon, eye: Transform3D) -> void:
	var ahead: Vector3 = -eye.basis.z
	var aimed: Dictionary = get_world_3d().direct_space_state.intersect_ray(
		PhysicsRayQueryParameters3D.create(eye.origin + ahead * 0.5, eye.origin + ahead * REACH)
	)
	var point: Vector3 = aimed.get("position", eye.origin + ahead * REACH)
	match weapon:
		Weapon.SHOOT:
			Sunder.shoot(eye.origin, ahead, 400.0, 0.03)
		Weapon.THROW:
			_throw.rpc(eye.origin + ahead, ahead * 22.0)
		Weapon.BLAST:
			Sunder.blast(point, 2.5, 9.0)
		Weapon.SLICE when aimed.get("collider") is SunderDestructible:
			var target: SunderDestructible = aimed["collider"]
			target.slice(point, eye.basis.y + 0.6 * eye.basis.x)
		Weapon.CUT:
			_cut(eye.origin, point)
		Weapon.RESET:
			Sunder.reset()


func _press(key: Key) -> void:
	match key:
		KEY_ESCAPE:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		KEY_F5:
			FileAccess.open(SAVE, FileAccess.WRITE).store_buffer(Sunder.save_damage())
		KEY_F9 when FileAccess.file_exists(SAVE) and multiplayer.is_server():
			Sunder.load_damage(FileAccess.get_file_as_bytes(SAVE))
		KEY_H, KEY_J:
			var peer: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
			peer.set_bind_ip(ADDRESS)
			if (peer.create_server(PORT) if key == KEY_H else peer.create_client(ADDRESS, PORT)) == OK:
				multiplayer.multiplayer_peer = peer
		_ when KEYS.has(key):
			use.rpc_id(1, KEYS[key], _eye.global_transform)


func _cut(from: Vector3, to: Vector3) -> void:
	const STEP: float = 0.2
	var cables: Array[Node] = find_children("*", "SunderCable")
	for step: int in ceili(from.distance_to(to) / STEP) + 1:
		for cable: SunderCable in cables:
			if cable.cut_near(from.move_toward(to, step * STEP), STEP):
				return


@rpc("authority", "call_local", "reliable")
func _throw(from: Vector3, velocity: Vector3) -> void:
	var ball: RigidBody3D = preload("ball.tscn").instantiate()
	ball.position = from
	ball.linear_velocity = velocity
	add_child(ball)
	get_tree().create_timer(15.0).timeout.connect(ball.queue_free)
