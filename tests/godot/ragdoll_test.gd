extends "case.gd"

const Figure := preload("res://addons/sunder/demo/figure.gd")

var figure := Figure.new()
var ragdoll := SunderRagdoll.new()
## The bones as Godot skins them, with every modifier applied.
var drawn := {}


func stand(parent: Node = self) -> void:
	ground()
	put(figure, Vector3.ZERO, {}, parent)
	put(ragdoll, Vector3.ZERO, {}, figure)
	figure.skeleton.skeleton_updated.connect(note_bones)


func note_bones() -> void:
	var skeleton := figure.skeleton
	for bone in skeleton.get_bone_count():
		drawn[skeleton.get_bone_name(bone)] = skeleton.global_transform * skeleton.get_bone_global_pose(bone).origin


## How far a bone swings to and fro, against another, in a second.
func swing_of(bone: String, against: String) -> float:
	var gaps := []
	for tick in 60:
		await ticks(1)
		gaps.append(drawn[bone].z - drawn[against].z)
	return gaps.max() - gaps.min()


func test_it_follows_its_animation_falls_and_gets_up() -> void:
	stand()
	await ticks(20)
	expect(ragdoll.get_bone_position("shin_l").distance_to(drawn.shin_l) < 0.05, "its bodies follow the walk")
	ragdoll.go_limp()
	ragdoll.react("chest", Vector3(60, 0, 0))
	ragdoll.go_limp()
	await ticks(180)
	expect(drawn.head.y < 0.4 and drawn.head.y > 0, "it lies on the ground, with its head at %s" % drawn.head)
	var lay: Vector3 = drawn.hips
	ragdoll.get_up()
	await ticks(90)
	expect_near(drawn.head.y, 1.62, 0.05, "the height of its head")
	expect(Vector2(lay.x - drawn.hips.x, lay.z - drawn.hips.z).length() < 0.3, "it rose where it lay")


func test_one_arm_hangs_under_an_animation_tree() -> void:
	figure.player.autoplay = ""
	stand()
	var tree := AnimationTree.new()
	tree.tree_root = AnimationNodeAnimation.new()
	tree.tree_root.animation = "walk"
	tree.anim_player = figure.player.get_path()
	figure.add_child(tree)
	await ticks(5)
	figure.rotation.x = 0.001
	ragdoll.go_limp("arm_l")
	await ticks(180)
	var limp: float = await swing_of("forearm_l", "chest")
	var animated: float = await swing_of("forearm_r", "chest")
	expect(limp < 0.08 and animated > 0.24, "the arms swing by %f and %f m" % [limp, animated])


func test_a_shot_names_the_bone() -> void:
	stand(character(Vector3.ZERO))
	await ticks(5)
	var hits := Sunder.shoot(Vector3(0, 1.68, 5), Vector3.FORWARD)
	expect(hits[0].node == ragdoll and ragdoll.get_bone_name(hits[0].piece) == "head", "a head shot")


func test_a_tongue_catches_and_hoists_a_walking_character() -> void:
	var walker := character(Vector3(0, 0, 2))
	stand(walker)
	var tongue: SunderTongue = put(SunderTongue.new(), Vector3(0, 4.2, 0))
	var caught := heard(tongue.caught)
	var released := heard(ragdoll.released)
	await walk(walker, Vector3(0, 0, -1.5), 420)
	expect(caught.size() == 1 and caught[0].other == ragdoll and tongue.get_victim() == ragdoll, "it was caught once")
	expect(released.is_empty() and ragdoll.is_held(), "and is still held")
	expect_near(drawn.chest.y, 4.2 - 0.7, 0.1, "the height of its chest")
	expect(drawn.chest.distance_to(tongue.get_tip_position()) < 0.03, "its chest is drawn on the tip")
	expect(walker.position.y > 2, "its body came along")
	var arm: float = await swing_of("forearm_r", "chest")
	var leg: float = await swing_of("shin_r", "hips")
	expect(arm > 0.2 and leg < 0.15, "its arms walk on, by %f m, and its legs dangle, by %f" % [arm, leg])
	tongue.catch_radius = 0
	tongue.release()
	await walk(walker, Vector3.ZERO, 120)
	expect(released.size() == 1 and walker.is_on_floor(), "it was let go, and has landed")
	expect(walker.basis.y.angle_to(Vector3.UP) < 0.01, "upright")


func test_a_figure_falls_when_its_tongue_is_freed() -> void:
	stand()
	figure.scale = Vector3.ONE * 0.5
	var tongue: SunderTongue = put(SunderTongue.new(), Vector3(0.5, 3.5, 0))
	expect(tongue.grab(figure), "it is grabbed")
	tongue.reel(1, 2)
	await ticks(150)
	expect_near(drawn.chest.y, 2.5, 0.1, "the height of its chest")
	tongue.free()
	await ticks(150)
	expect_near(figure.position.y, 0, 0.05, "the height of its feet")
	expect(figure.scale.is_equal_approx(Vector3.ONE * 0.5), "it has kept its scale")


func test_a_tongue_on_a_skeleton_moves_its_bones() -> void:
	figure.free()
	var skeleton: Skeleton3D = put(Skeleton3D.new(), Vector3(0, 5, 0))
	for bone in 9:
		skeleton.add_bone("bone_%d" % bone)
		skeleton.set_bone_parent(bone, bone - 1)
		skeleton.set_bone_rest(bone, Transform3D(Basis.IDENTITY, Vector3(0.25, -0.02, 0) if bone > 0 else Vector3.ZERO))
	skeleton.reset_bone_poses()
	put(ragdoll, Vector3.ZERO, {}, skeleton)
	put(SunderTongue.new(), Vector3.ZERO, {rig = ragdoll.get_path(), first_bone = "bone_1", last_bone = "bone_8"})
	skeleton.skeleton_updated.connect(func(): drawn.tip = skeleton.get_bone_global_pose(8).origin)
	await ticks(240)
	expect(drawn.tip.y < -1, "its tip hangs down, at %s" % drawn.tip)


func test_no_skeleton_is_an_error() -> void:
	figure.free()
	put(ragdoll)
	await ticks(3)
	expect_error("no Skeleton3D")
