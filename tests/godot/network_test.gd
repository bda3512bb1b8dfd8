extends "case.gd"
## Peers on loopback, each with a viewport, a world and a multiplayer API of its own.

const Sync := preload("res://addons/sunder/sunder_sync.gd")


func level(peer: ENetMultiplayerPeer) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var api := SceneMultiplayer.new()
	api.multiplayer_peer = peer
	get_tree().set_multiplayer(api, viewport.get_path())
	viewport.tree_exiting.connect(func(): get_tree().set_multiplayer.call_deferred(null, api.root_path))
	put(CSGBox3D.new(), Vector3.DOWN * 0.5, {size = Vector3(60, 1, 60), use_collision = true}, viewport)
	put(SunderDestructible.new(), Vector3.UP, {name = "Wall", mesh = box_mesh(Vector3(3, 2, 0.2))}, viewport)
	put(SunderPane.new(), Vector3(5, 1, 0), {name = "Pane", kind = SunderPane.KIND_ANNEALED}, viewport)
	put(SunderCable.new(), Vector3(9, 3, 0), {name = "Cable"}, viewport)
	var sync := Sync.new()
	sync.name = "Sync"
	viewport.add_child(sync)
	return viewport


## ENet keeps real time, and on a busy machine it delays packets and drops poses, which come again seconds later.
func until(condition: Callable) -> void:
	for tick in 4000:
		if condition.call():
			return
		await ticks(1)
		OS.delay_msec(1)


func client_of(server: ENetMultiplayerPeer) -> SubViewport:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	peer.create_client("127.0.0.1", server.host.get_local_port())
	var viewport := level(peer)
	var joined := []
	viewport.get_node("Sync").joined.connect(func(): joined.append(true))
	await until(func(): return not joined.is_empty())
	expect(not joined.is_empty(), "the client joined")
	return viewport


func worst_gap(server: Node, client: Node) -> float:
	var ours := piece_positions(server.get_node("Wall"))
	var theirs := piece_positions(client.get_node("Wall"))
	return range(ours.size()).map(func(piece): return ours[piece].distance_to(theirs[piece])).max()


func expect_same(server: Node, client: Node, who: String) -> void:
	await until(func(): return worst_gap(server, client) < 0.01)
	var gap := worst_gap(server, client)
	expect(gap < 0.01, "%s has each piece within a centimetre: the worst is %f m off" % [who, gap])
	for path in ["Wall", "Pane"]:
		var standing: float = server.get_node(path).get_integrity()
		expect(standing < 1 and client.get_node(path).get_integrity() == standing, "%s has the same %s" % [who, path])
	expect(client.get_node("Cable").get_strand_count() == 2, "%s has the cut" % who)


func test_peers_end_with_the_same_wreck() -> void:
	var host := ENetMultiplayerPeer.new()
	host.set_bind_ip("127.0.0.1")
	host.create_server(0)
	var server := level(host)
	var early := await client_of(host)
	Sunder.get_world(early).blast(Vector3(0, 1, 0), 3, 10)
	expect(not early.get_node("Wall").is_broken(), "a client breaks nothing itself")

	ball(Vector3(0, 1.2, 2), Vector3(0, 0, -20), 60).reparent(server)
	Sunder.get_world(server).shoot(Vector3(5, 1, 3), Vector3.FORWARD)
	server.get_node("Cable").cut()
	for tick in 480:
		await ticks(1)
		OS.delay_usec(200)
	await expect_same(server, early, "the first client")

	var late := await client_of(host)
	await ticks(30)
	await expect_same(server, late, "a late one")

	server.get_node("Wall").reset()
	await until(func(): return not early.get_node("Wall").is_broken())
	expect(not early.get_node("Wall").is_broken(), "a reset reaches the clients")
