class_name SunderSync
extends Node
## Keeps the wrecks of all peers the same, over Godot's own multiplayer API.
##
## Put one in your level, at the same path on every peer. The server decides what breaks, so have clients ask it to
## shoot. A peer that joins late gets the damage so far. Rigid bodies and characters are yours to synchronise.

## On a client: the server's damage so far has arrived.
signal joined

## The most that the server sends to each client.
@export_range(500, 100000, 100, "or_greater", "suffix:B/s") var bytes_per_second: int = 16000
## Between sends.
@export_range(0.02, 1.0, 0.01, "suffix:s") var interval: float = 0.1
## On a client: what lies near this node is sent first. By default, the camera.
@export var focus: Node3D

var _world: SunderWorld
var _places: Dictionary[int, Vector3] = {}
var _is_client: bool = false
var _waited: float = 0.0


func _enter_tree() -> void:
	_world = Sunder.get_world(self)
	multiplayer.peer_disconnected.connect(_forget)


func _exit_tree() -> void:
	multiplayer.peer_disconnected.disconnect(_forget)
	for peer: int in _places.keys():
		_forget(peer)
	_set_client(false)


func _physics_process(delta: float) -> void:
	var peer: MultiplayerPeer = multiplayer.multiplayer_peer
	var online: bool = peer != null and peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED
	_set_client(online and not is_multiplayer_authority())
	_waited += delta
	if not online or _waited < interval:
		return
	_waited = 0.0
	if _is_client:
		var eye: Node3D = focus if focus != null else get_viewport().get_camera_3d()
		_report_place.rpc_id(get_multiplayer_authority(), eye.global_position if eye != null else Vector3.ZERO)
	for client: int in _places:
		var packets: Dictionary = _world.collect(client, _places[client], bytes_per_second)
		if packets["records"]:
			_take_records.rpc_id(client, packets["records"])
		for poses: PackedByteArray in packets["poses"]:
			_take_poses.rpc_id(client, poses)


func _set_client(is_client: bool) -> void:
	if is_client == _is_client:
		return
	_is_client = is_client
	_world.set_replica(is_client)
	if is_client:
		_ask_to_join.rpc_id(get_multiplayer_authority())


func _forget(peer: int) -> void:
	if _places.erase(peer):
		_world.forget_peer(peer)


@rpc("any_peer", "reliable")
func _ask_to_join() -> void:
	if not is_multiplayer_authority():
		return
	var peer: int = multiplayer.get_remote_sender_id()
	_places[peer] = Vector3.ZERO
	_join.rpc_id(peer, _world.welcome(peer))


@rpc("any_peer", "unreliable")
func _report_place(place: Vector3) -> void:
	var peer: int = multiplayer.get_remote_sender_id()
	if not _places.has(peer):
		_ask_to_join() # It asked before this level was loaded.
	elif place.is_finite():
		_places[peer] = place


@rpc("authority", "reliable")
func _join(damage: PackedByteArray) -> void:
	if _world.join(damage):
		joined.emit()


@rpc("authority", "reliable")
func _take_records(records: Array) -> void:
	for record: PackedByteArray in records:
		_world.apply_record(record)


@rpc("authority", "unreliable")
func _take_poses(poses: PackedByteArray) -> void:
	_world.apply_poses(poses)
