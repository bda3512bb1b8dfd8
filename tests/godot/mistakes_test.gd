extends "case.gd"
## Each is an error in the console, once, and the game goes on.


func mesh_of(points: Array, primitive := Mesh.PRIMITIVE_TRIANGLES) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(points)
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(primitive, arrays)
	return mesh


func test_a_flat_mesh_names_its_cure() -> void:
	var sheet := wall({mesh = QuadMesh.new()})
	await ticks(10)
	expect_error("set `thickness`")
	sheet.shatter()
	expect_error("shatter() does nothing")
	sheet.thickness = 0.1
	await ticks(3)
	expect(across(0, 1) == sheet, "with a thickness it is a wall")


func test_bad_meshes() -> void:
	var lines := mesh_of([Vector3.ZERO, Vector3.UP], Mesh.PRIMITIVE_LINES)
	var point := mesh_of([Vector3.ONE, Vector3.ONE, Vector3.ONE])
	var lost := mesh_of([Vector3.ZERO, Vector3.UP, Vector3(NAN, 0, 0)])
	for mesh in [ArrayMesh.new(), lines, point, lost]:
		var bad := wall({mesh = mesh, name = "Bad"})
		await ticks(3)
		expect_error("SunderDestructible \"/root/Case/Bad\"")
		bad.free()


func test_all_of_godots_own_solids_break() -> void:
	ground()
	var text := TextMesh.new()
	text.text = "Ao"
	text.pixel_size = 0.1
	text.depth = 0.2
	var cup := CylinderMesh.new()
	cup.cap_top = false
	for mesh in [SphereMesh.new(), CapsuleMesh.new(), TorusMesh.new(), PrismMesh.new(), cup, text]:
		var thing := wall({mesh = mesh, pieces = 20})
		thing.shatter()
		await ticks(5)
		expect(Sunder.get_statistics().debris >= 15, "a %s is in pieces" % mesh.get_class())
		thing.free()


func test_bad_settings() -> void:
	var junk := SunderAsset.new()
	junk.data = PackedByteArray([1, 2, 3])
	var weightless := SunderMaterial.new()
	weightless.density = -1
	for row in [
		[SunderDestructible, "pieces", -3, "piece"],
		[SunderDestructible, "pieces", 100000000, "piece"],
		[SunderDestructible, "solidity", NAN, "solidity"],
		[SunderDestructible, "support", 7, "none of"],
		[SunderDestructible, "cooked", junk, "cooked asset"],
		[SunderDestructible, "substance", weightless, "density"],
		[SunderPane, "size", Vector2(0, -1), "SunderPane"],
		[SunderPane, "rays", 1, "rays"],
		[SunderCable, "segments", 0, "segments"],
		[SunderCable, "width", INF, "width"],
		[SunderTongue, "bones", -1, "bones"],
	]:
		var bad := put(row[0].new(), Vector3.ZERO, {row[1]: row[2]})
		await ticks(3)
		expect_error(row[3])
		bad.free()


func test_bad_calls() -> void:
	var target := wall()
	var loose := SunderPane.new()
	for row in [
		[Sunder.shoot.bind(Vector3.ZERO, Vector3.ZERO), "direction"],
		[Sunder.blast.bind(Vector3.INF), "blast"],
		[Sunder.join.bind(PackedByteArray()), "join"],
		[Sunder.collect.bind(5), "welcome()"],
		[target.slice.bind(Vector3.UP, Vector3.ZERO), "normal"],
		[target.remove_piece.bind(-1), "piece"],
		[put(SunderTongue.new(), Vector3.UP * 9).grab.bind(null), "SunderRagdoll"],
		[loose.shatter, "not in the scene tree"],
	]:
		row[0].call()
		expect_error(row[1])
	loose.free()
	expect(not target.is_broken() and not target.get_piece_position(9999).is_finite(), "nothing has changed")


func test_warnings_name_the_cure() -> void:
	var target := wall()
	expect(target.get_warnings().is_empty(), "there are none by default")
	put(SunderAnchor.new(), Vector3.UP * 9, {name = "Far"}, target)
	put(StaticBody3D.new(), Vector3.ZERO, {name = "Imported"}, target)
	var warnings := target.get_warnings()
	expect(warnings.size() == 2 and "Far\" reaches no part" in warnings[0] and "Imported" in warnings[1], str(warnings))
	target.free()
	expect("Raise `length`" in put(SunderCable.new(), Vector3.ZERO, {length = 1}).get_warnings()[0], "a short cable")
