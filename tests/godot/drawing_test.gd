extends "case.gd"
## Looks at pixels, through a camera that sees 4 m by 4 m from along Z.


func look() -> void:
	var environment := Environment.new()
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color.BLACK
	put(Camera3D.new(), Vector3(0, 1, 5), {environment = environment}).set_orthogonal(4, 0.1, 20)
	put(DirectionalLight3D.new())


func paint(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	return material


func picture() -> Image:
	await ticks(2)
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()


## In square metres.
func area_of(color: Color) -> float:
	var image := await picture()
	var count := 0
	for y in image.get_height():
		for x in image.get_width():
			var seen := image.get_pixel(x, y)
			count += int(Vector3(seen.r - color.r, seen.g - color.g, seen.b - color.b).length() < 0.1)
	return 16.0 * count / (image.get_width() * image.get_height())


func test_a_wreck_has_its_own_material_and_the_inner_one() -> void:
	look()
	var pattern := SunderPattern.new()
	pattern.kind = SunderPattern.KIND_GRID
	pattern.cell_size = Vector3(1, 1, 0.1)
	var target := wall({pattern = pattern, inner_material = paint(Color.GREEN)})
	target.set_surface_override_material(0, paint(Color.RED))
	expect_near(await area_of(Color.RED), 6, 0.01, "the area of the whole wall")
	Sunder.remove_pieces(AABB(Vector3(-1.1, 1.4, 0.05), Vector3(0.2, 0.2, 1)))
	Sunder.remove_pieces(AABB(Vector3(0.9, 1.4, -1), Vector3(0.2, 0.2, 2)))
	expect_near(await area_of(Color.RED), 4, 0.01, "the area of what is left of its face")
	expect_near(await area_of(Color.GREEN), 1, 0.01, "the area of its inside")
	target.set_surface_override_material(0, paint(Color.BLUE))
	expect_near(await area_of(Color.BLUE), 4, 0.01, "the area of a new material")
	target.hide()
	expect_near(await area_of(Color.BLACK), 16, 0.01, "the empty area when it is hidden")
	target.show()
	Sunder.remove_pieces(AABB(-Vector3.ONE * 9, Vector3.ONE * 18))
	expect_near(await area_of(Color.BLACK), 16, 0.01, "the empty area when all of it is removed")
	target.reset()
	expect_near(await area_of(Color.BLUE), 6, 0.01, "the area after a reset")


func test_shards_start_where_the_glass_was_and_fall() -> void:
	look()
	var white := paint(Color.WHITE)
	var settings := {size = Vector2(2, 2), material_override = white, edge_material = white}
	var pane: SunderPane = put(SunderPane.new(), Vector3.UP, settings)
	expect_near(await area_of(Color.WHITE), 4, 0.01, "the area of the pane")
	pane.strike(Vector3.UP, Vector3.FORWARD, 5)
	expect_near(await area_of(Color.WHITE), 4, 0.2, "the area of its shards")
	pane.shatter()
	await ticks(90)
	expect_near(await area_of(Color.BLACK), 16, 0.01, "the empty area once they have fallen")


func test_a_cable_and_a_tongue_are_as_long_and_wide_as_they_are_told() -> void:
	look()
	var settings := {end_position = Vector3(0, -3, 0), end_free = true, slack = 0, width = 0.25}
	var cable: SunderCable = put(SunderCable.new(), Vector3(-1, 2.5, 0), settings)
	cable.material_override = paint(Color.RED)
	put(SunderTongue.new(), Vector3(1, 2.5, 0), {radius = 0.125, material_override = paint(Color.GREEN)})
	expect_near(await area_of(Color.RED), 0.75, 0.05, "the area of the cable")
	expect_near(await area_of(Color.GREEN), 0.75, 0.15, "the area of the tongue")
	cable.reel(1, 4)
	await ticks(90)
	expect_near(await area_of(Color.RED), 0.25, 0.05, "the area of the cable, reeled in")


func test_the_default_materials_and_dust_show() -> void:
	look()
	for node in [SunderPane.new(), SunderCable.new(), SunderTongue.new(), SunderDestructible.new()]:
		put(node, Vector3.UP)
		expect(await area_of(Color.BLACK) < 15.98, "a %s shows" % node.get_class())
		node.free()
	var hidden := wall({visible = false})
	hidden.damage(Vector3(0, 1, 0.1), 20000)
	await ticks(15)
	expect(await area_of(Color.BLACK) < 15.9, "dust shows")
