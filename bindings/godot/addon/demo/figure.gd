@tool
extends Node3D
## A skinned figure that walks on the spot, in place of a model from a file.

## Each bone's name, parent and place, then the far end and the radius of its flesh.
const BONES: Array[Array] = [
	["hips", "", Vector3(0, 0.95, 0), Vector3(0, 1.1, 0), 0.15],
	["chest", "hips", Vector3(0, 1.2, 0), Vector3(0, 1.4, 0), 0.17],
	["head", "chest", Vector3(0, 1.62, 0), Vector3(0, 1.7, 0), 0.11],
	["arm_l", "chest", Vector3(0.23, 1.44, 0), Vector3(0.26, 1.18, 0), 0.055],
	["forearm_l", "arm_l", Vector3(0.26, 1.16, 0), Vector3(0.27, 0.9, 0.05), 0.045],
	["arm_r", "chest", Vector3(-0.23, 1.44, 0), Vector3(-0.26, 1.18, 0), 0.055],
	["forearm_r", "arm_r", Vector3(-0.26, 1.16, 0), Vector3(-0.27, 0.9, 0.05), 0.045],
	["thigh_l", "hips", Vector3(0.1, 0.88, 0), Vector3(0.1, 0.52, 0.02), 0.08],
	["shin_l", "thigh_l", Vector3(0.1, 0.49, 0.02), Vector3(0.1, 0.07, 0), 0.06],
	["thigh_r", "hips", Vector3(-0.1, 0.88, 0), Vector3(-0.1, 0.52, 0.02), 0.08],
	["shin_r", "thigh_r", Vector3(-0.1, 0.49, 0.02), Vector3(-0.1, 0.07, 0), 0.06],
]
## How far a bone swings about X, where its swing is centred, and when in the stride.
const SWINGS: Dictionary[String, Vector3] = {
	"thigh_l": Vector3(0.45, 0, 0),
	"thigh_r": Vector3(0.45, 0, PI),
	"shin_l": Vector3(0.4, 0.4, -PI / 2),
	"shin_r": Vector3(0.4, 0.4, PI / 2),
	"arm_l": Vector3(0.5, 0, PI),
	"arm_r": Vector3(0.5, 0, 0),
}

var skeleton: Skeleton3D = Skeleton3D.new()
var player: AnimationPlayer = AnimationPlayer.new()


func _init() -> void:
	skeleton.name = "Skeleton3D"
	var surface: SurfaceTool = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for row: Array in BONES:
		_add_bone.callv([surface] + row)
	skeleton.reset_bone_poses()
	var skin: MeshInstance3D = MeshInstance3D.new()
	var cloth: StandardMaterial3D = StandardMaterial3D.new()
	cloth.albedo_color = Color(0.9, 0.5, 0.15)
	surface.set_material(cloth)
	skin.mesh = surface.commit()
	skin.skeleton = ^".."
	skin.skin = skeleton.create_skin_from_rest_transforms()
	skeleton.add_child(skin)
	add_child(skeleton)

	var library: AnimationLibrary = AnimationLibrary.new()
	library.add_animation("walk", _walk())
	player.add_animation_library("", library)
	if not Engine.is_editor_hint():
		player.autoplay = "walk"
	add_child(player)


func _add_bone(surface: SurfaceTool, called: String, parent: String, from: Vector3, to: Vector3, radius: float) -> void:
	var bone: int = skeleton.add_bone(called)
	var above: int = skeleton.find_bone(parent)
	skeleton.set_bone_parent(bone, above)
	var origin: Vector3 = BONES[above][2] if above >= 0 else Vector3.ZERO
	skeleton.set_bone_rest(bone, Transform3D(Basis.IDENTITY, from - origin))

	var flesh: CapsuleMesh = CapsuleMesh.new()
	flesh.radius = radius
	flesh.height = from.distance_to(to) + 2.0 * radius
	flesh.radial_segments = 12
	flesh.rings = 3
	var turn: Basis = Basis(Quaternion(Vector3.UP, (to - from).normalized() * signf(to.y - from.y)))
	var arrays: Array = flesh.get_mesh_arrays()
	var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var normals: PackedVector3Array = arrays[Mesh.ARRAY_NORMAL]
	for index: int in arrays[Mesh.ARRAY_INDEX]:
		surface.set_bones([bone, 0, 0, 0])
		surface.set_weights([1, 0, 0, 0])
		surface.set_normal(turn * normals[index])
		surface.add_vertex((from + to) / 2.0 + turn * points[index])


func _walk() -> Animation:
	var walk: Animation = Animation.new()
	walk.loop_mode = Animation.LOOP_LINEAR
	for bone: String in SWINGS:
		var swing: Vector3 = SWINGS[bone]
		var track: int = walk.add_track(Animation.TYPE_ROTATION_3D)
		walk.track_set_path(track, "Skeleton3D:" + bone)
		for key: int in 12:
			var angle: float = swing.y + swing.x * sin(TAU * key / 12.0 + swing.z)
			walk.rotation_track_insert_key(track, key / 12.0, Quaternion(Vector3.RIGHT, angle))
	return walk
