@tool
extends EditorPlugin
## Uses the add-on in the editor, and quits.

const Gizmos := preload("res://addons/sunder/editor/gizmos.gd")
const Toolbar := preload("res://addons/sunder/editor/toolbar.gd")

var failures := []


func _ready() -> void:
	if not "--check" in OS.get_cmdline_user_args():
		return
	await frames(10)
	# In a new project the editor ends its start by opening the main scene.
	while EditorInterface.get_edited_scene_root() == null:
		await frames(10)
	EditorInterface.open_scene_from_path("res://addons/sunder/demo/range.tscn")
	await frames(10)
	var scene := EditorInterface.get_edited_scene_root()
	await check_previews(scene)
	await check_warnings(scene)
	await check_menu(scene)
	check_handles(scene)
	check_import()
	await check_help()
	print("editor: ", "FAILED " + str(failures) if failures else "ok")
	get_tree().quit(1 if failures else 0)


func expect(truth: bool, what: String) -> void:
	if not truth:
		failures.append(what)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func check_previews(scene: Node) -> void:
	var pillar: SunderDestructible = scene.get_node("Pillar")
	var rail: SunderCable = scene.get_node("Bridge/LeftRail")
	var pane: SunderPane = scene.get_node("Windows/Web")
	var sag := rail.get_preview_mesh().get_aabb().size.y
	expect(pane.get_preview_mesh().get_aabb().size.is_equal_approx(Vector3(1.5, 2.2, 0.004)), "the pane is drawn")
	expect(not pane.get_gizmos().is_empty(), "the pane has a gizmo")
	pillar.preview_explode = 1
	rail.slack = 0.2
	await frames(2)
	expect(pillar.get_preview_mesh().get_aabb().size.y > 1.7, "the pillar is drawn apart")
	expect(sag > 0.2 and rail.get_preview_mesh().get_aabb().size.y > 4 * sag, "the rail sags, and more with slack")
	var packed := PackedScene.new()
	packed.pack(scene)
	var again := packed.instantiate()
	expect(again.get_node("Pillar").preview_explode == 0, "a preview is not saved")
	again.free()


func check_warnings(scene: Node) -> void:
	var globe: SunderDestructible = scene.get_node("Globe")
	expect(globe.get_warnings().is_empty(), "a sound mesh has no warning")
	globe.mesh = PlaneMesh.new()
	await frames(2)
	expect("set `thickness`" in "".join(globe.get_warnings()), "a flat one names its cure")
	var ragdoll: SunderRagdoll = scene.get_node("Lair/Walker/Ragdoll")
	ragdoll.skeleton = ^"../Shape"
	await frames(2)
	expect("no Skeleton3D" in "".join(ragdoll.get_warnings()), "so does a ragdoll with no skeleton")


func check_menu(scene: Node) -> void:
	var menus := EditorInterface.get_base_control().find_children("*", "MenuButton", true, false)
	var menu: Toolbar = menus.filter(func(each): return each is Toolbar)[0]
	var history := get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(scene))
	var monster: Node3D = scene.get_node("Lair/Monster")
	var before := [monster.get_path(), monster.get_index(), monster.global_transform]
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(monster)
	await frames(2)
	menu.perform(Toolbar.Action.MAKE_DESTRUCTIBLE)
	var made := monster.get_parent() as SunderDestructible
	expect(made != null and made.owner == scene and monster.owner == scene, "the mesh is under a destructible")
	expect(monster.global_transform == before[2], "where it was")
	await frames(2)
	menu.perform(Toolbar.Action.COOK)
	await frames(2)
	menu.perform(Toolbar.Action.ADD_FOUNDATION)
	await frames(2)
	expect(made.cooked != null and made.get_child(1) is SunderFoundation, "which is cooked and founded")
	expect(made.get_warnings().is_empty(), "with no warning")
	made.pieces = 7
	expect("Cook it again" in "".join(made.get_warnings()), "until the cooked asset is stale")
	for action in 3:
		history.undo()
	expect([monster.get_path(), monster.get_index(), monster.global_transform] == before, "undo puts the mesh back")
	expect(made.cooked == null and not made.is_inside_tree() and monster.owner == scene, "and takes the rest away")
	history.redo()
	expect(monster.get_parent() == made and made.is_inside_tree() and made.owner == scene, "redo works")


func check_handles(scene: Node) -> void:
	var pane: SunderPane = scene.get_node("Windows/Web")
	var gizmo: EditorNode3DGizmo = pane.get_gizmos().filter(func(each): return each.get_plugin() is Gizmos)[0]
	var plugin: Gizmos = gizmo.get_plugin()
	var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	camera.look_at_from_position(pane.to_global(Vector3(0, 0, 5)), pane.global_position)
	var before: Variant = plugin._get_handle_value(gizmo, 0, false)
	plugin._set_handle(gizmo, 0, false, camera, camera.unproject_position(pane.to_global(Vector3(2, 0, 0))))
	plugin._commit_handle(gizmo, 0, false, before, false)
	expect(pane.size.distance_to(Vector2(4, 2.2)) < 0.03, "a handle widens the pane, to %s" % pane.size)
	get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(scene)).undo()
	expect(pane.size == Vector2(1.5, 2.2), "which can be undone")


func check_import() -> void:
	var asset: SunderAsset = load("res://model.sunder")
	expect(asset.data == FileAccess.get_file_as_bytes("res://model.sunder"), "a cooked file is imported")


func check_help() -> void:
	EditorInterface.get_script_editor().goto_help("class_name:SunderPane")
	var has_help := func(page): return "Its width and height." in page.get_parsed_text()
	for attempt in 100:
		if EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false).any(has_help):
			return
		await frames(1)
	failures.append("a property has no help")
