@tool
extends MenuButton
## The "Sunder" menu above the 3D view. It acts on the selected nodes, and all that it does can be undone.

enum Action { MAKE_DESTRUCTIBLE, ADD_FOUNDATION, ADD_ANCHOR, ADD_RAGDOLL, COOK }

const LABELS: Array[String] = ["Make Destructible", "Add Foundation", "Add Anchor", "Add Ragdoll", "Cook Fracture"]
const FOOTING_HEIGHT: float = 0.1

var _undo: EditorUndoRedoManager


func _init(undo: EditorUndoRedoManager) -> void:
	_undo = undo
	text = "Sunder"
	flat = false
	theme_type_variation = "FlatMenuButton"
	for label: String in LABELS:
		get_popup().add_item(label)
	get_popup().index_pressed.connect(perform)


func _ready() -> void:
	EditorInterface.get_selection().selection_changed.connect(_refresh)
	_refresh()


func perform(action: Action) -> void:
	var nodes: Array[Node3D] = _targets(action)
	if nodes.is_empty():
		return
	_undo.create_action(LABELS[action], UndoRedo.MERGE_DISABLE, nodes[0], true)
	var made: Array[Node] = []
	for node: Node3D in nodes:
		match action:
			Action.MAKE_DESTRUCTIBLE:
				made.append(_wrap(node))
			Action.ADD_FOUNDATION:
				made.append(_add_footing(node, SunderFoundation.new()))
			Action.ADD_ANCHOR:
				made.append(_add_footing(node, SunderAnchor.new()))
			Action.ADD_RAGDOLL:
				made.append(_add(node, SunderRagdoll.new()))
			Action.COOK:
				_undo.add_do_property(node, "cooked", node.call("cook"))
				_undo.add_undo_property(node, "cooked", node.get("cooked"))
				made.append(node)
	_undo.commit_action()
	EditorInterface.get_selection().clear()
	for node: Node in made:
		EditorInterface.get_selection().add_node(node)


func _refresh() -> void:
	visible = false
	for action: Action in Action.values():
		get_popup().set_item_disabled(action, _targets(action).is_empty())
		visible = visible or not get_popup().is_item_disabled(action)


func _targets(action: Action) -> Array[Node3D]:
	var nodes: Array[Node3D] = []
	for node: Node in EditorInterface.get_selection().get_transformable_selected_nodes():
		if node is Node3D and _suits(action, node):
			nodes.append(node)
	return nodes


static func _suits(action: Action, node: Node) -> bool:
	match action:
		Action.MAKE_DESTRUCTIBLE:
			var own: bool = node.owner == EditorInterface.get_edited_scene_root()
			var free: bool = not (node is SunderDestructible or node.get_parent() is SunderDestructible)
			return own and free and (_has(node, "MeshInstance3D") or _has(node, "CSGShape3D"))
		Action.ADD_RAGDOLL:
			return _has(node, "Skeleton3D") and not _has(node, "SunderRagdoll")
	return node is SunderDestructible


static func _has(node: Node, type: String) -> bool:
	return node.is_class(type) or not node.find_children("*", type, true, false).is_empty()


func _add(parent: Node, child: Node3D) -> Node3D:
	child.name = child.get_class()
	_undo.add_do_method(parent, "add_child", child, true)
	_undo.add_do_property(child, "owner", EditorInterface.get_edited_scene_root())
	_undo.add_do_reference(child)
	_undo.add_undo_method(parent, "remove_child", child)
	return child


## The node keeps its type, script and name, under a destructible that takes its place.
func _wrap(node: Node3D) -> Node3D:
	var parent: Node = node.get_parent()
	var wrapper: Node3D = _add(parent, SunderDestructible.new())
	wrapper.name = "Breakable" + node.name
	wrapper.transform = node.transform
	_undo.add_do_method(parent, "move_child", wrapper, node.get_index())
	_undo.add_undo_method(parent, "move_child", node, node.get_index())
	_undo.add_do_method(node, "reparent", wrapper, false)
	_undo.add_undo_method(node, "reparent", parent, false)
	_undo.add_do_property(node, "transform", Transform3D.IDENTITY)
	_undo.add_undo_property(node, "transform", node.transform)
	return wrapper


## A slab under all of its meshes.
func _add_footing(node: Node3D, footing: Node3D) -> Node3D:
	var box: AABB = AABB(-Vector3.ONE / 2.0, Vector3.ONE)
	var first: bool = true
	for part: GeometryInstance3D in [node] + node.find_children("*", "GeometryInstance3D", true, false):
		if part.get_aabb().has_surface():
			var own: AABB = node.global_transform.affine_inverse() * part.global_transform * part.get_aabb()
			box = own if first else box.merge(own)
			first = false
	footing.set("size", Vector3(box.size.x + FOOTING_HEIGHT, FOOTING_HEIGHT, box.size.z + FOOTING_HEIGHT))
	footing.position = Vector3(box.get_center().x, box.position.y, box.get_center().z)
	return _add(node, footing)
