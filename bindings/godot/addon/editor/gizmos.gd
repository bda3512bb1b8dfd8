@tool
extends EditorNode3DGizmoPlugin
## Outlines and handles for the add-on's nodes, and what a click selects them by.

const LEAST_SIZE: float = 0.01
const FAR: float = 4096.0

var _undo: EditorUndoRedoManager


func _init(undo: EditorUndoRedoManager) -> void:
	_undo = undo
	create_material("SunderAnchor", Color(1.0, 0.45, 0.25), false, true)
	create_material("SunderFoundation", Color(1.0, 0.85, 0.3), false, true)
	create_material("SunderPane", Color(0.5, 0.9, 0.9))
	create_material("SunderTongue", Color(1.0, 0.5, 0.6))
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "Sunder"


func _has_gizmo(node: Node3D) -> bool:
	return node.get_class().begins_with("Sunder")


# Godot gives a node a gizmo from every plug-in that has one for it, so a destructible keeps that of its mesh.
func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node: Node3D = gizmo.get_node_3d()
	var preview: Mesh = node.call("get_preview_mesh") if node.has_method("get_preview_mesh") else null
	if preview != null and preview.get_surface_count() > 0:
		gizmo.add_collision_triangles(preview.generate_triangle_mesh())
	var lines: PackedVector3Array = _outline_of(node)
	if not lines.is_empty():
		gizmo.add_lines(lines, get_material(node.get_class(), gizmo))
		gizmo.add_collision_segments(lines)
	var handles: PackedVector3Array = _handles_of(node)
	if not handles.is_empty():
		gizmo.add_handles(handles, get_material("handles", gizmo), [])


func _get_handle_name(gizmo: EditorNode3DGizmo, _id: int, _secondary: bool) -> String:
	return _property_of(gizmo.get_node_3d()).capitalize()


func _get_handle_value(gizmo: EditorNode3DGizmo, _id: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().get(_property_of(gizmo.get_node_3d()))


func _set_handle(gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, point: Vector2) -> void:
	var node: Node3D = gizmo.get_node_3d()
	var from: Vector3 = camera.project_ray_origin(point)
	var ray: Vector3 = camera.project_ray_normal(point)
	if node is SunderCable:
		var facing: Plane = Plane(camera.global_basis.z, node.to_global(_handles_of(node)[0]))
		var found: Variant = facing.intersects_ray(from, ray)
		if found is Vector3:
			var end: Vector3 = found
			node.set("end_position", node.to_local(end).snappedf(LEAST_SIZE))
		return

	var axis: Vector3 = _handles_of(node)[id].normalized()
	var nearest: PackedVector3Array = Geometry3D.get_closest_points_between_segments(
		Vector3.ZERO, axis * FAR, node.to_local(from), node.to_local(from + ray * FAR)
	)
	var reach: float = maxf(snappedf(nearest[0].length(), LEAST_SIZE / 2.0), LEAST_SIZE)
	if node is SunderTongue:
		node.set("length", reach)
	else:
		var size: Variant = node.get("size")
		size[id] = 2.0 * reach
		node.set("size", size)


func _commit_handle(gizmo: EditorNode3DGizmo, _id: int, _secondary: bool, before: Variant, cancel: bool) -> void:
	var node: Node3D = gizmo.get_node_3d()
	var property: String = _property_of(node)
	if cancel:
		node.set(property, before)
		return
	_undo.create_action("Set %s" % property)
	_undo.add_do_property(node, property, node.get(property))
	_undo.add_undo_property(node, property, before)
	_undo.commit_action()


static func _property_of(node: Node3D) -> String:
	if node is SunderCable:
		return "end_position"
	return "length" if node is SunderTongue else "size"


## Zero for a node that is no box or pane.
static func _size_of(node: Node3D) -> Vector3:
	if node is SunderPane:
		var pane: SunderPane = node
		return Vector3(pane.size.x, pane.size.y, 0.0) if pane.outline.is_empty() else Vector3.ZERO
	if node is SunderAnchor or node is SunderFoundation:
		return node.get("size")
	return Vector3.ZERO


static func _handles_of(node: Node3D) -> PackedVector3Array:
	if node is SunderCable:
		var cable: SunderCable = node
		return [cable.end_position] if cable.end_node.is_empty() else []
	if node is SunderTongue:
		var tongue: SunderTongue = node
		return [Vector3.DOWN * tongue.length] if tongue.rig.is_empty() else []
	var half: Vector3 = _size_of(node) / 2.0
	if half == Vector3.ZERO:
		return []
	var handles: PackedVector3Array = [Vector3.RIGHT * half.x, Vector3.UP * half.y]
	if not node is SunderPane:
		handles.append(Vector3.BACK * half.z)
	return handles


static func _outline_of(node: Node3D) -> PackedVector3Array:
	var lines: PackedVector3Array = []
	if node is SunderTongue:
		var tongue: SunderTongue = node
		for step: int in 48:
			var rim: Vector3 = Vector3.RIGHT.rotated(Vector3.UP, TAU * ceilf(step / 2.0) / 24.0)
			lines.append(rim * (tongue.catch_radius + tongue.radius) + Vector3.DOWN * tongue.length)
	var size: Vector3 = _size_of(node)
	for corner: int in 8 if size != Vector3.ZERO else 0:
		for axis: int in [1, 2, 4]:
			if corner & axis == 0:
				lines.append(AABB(-size / 2.0, size).get_endpoint(corner))
				lines.append(AABB(-size / 2.0, size).get_endpoint(corner | axis))
	return lines
