extends Node3D
## The game that is exported. It quits while rubble is still in the air.


func _ready() -> void:
	var query := PhysicsRayQueryParameters3D.create(Vector3(0, 0, 2), Vector3(0, 0, -0.15))
	var blocked := []
	for wait in [2, 60]:
		for tick in wait:
			await get_tree().physics_frame
		blocked.append(not get_world_3d().direct_space_state.intersect_ray(query).is_empty())
	var broken: bool = $Pane.is_broken() and $Wall.is_broken()
	var passed := broken and blocked == [true, false] and OS.has_feature("template")
	print("exported game: ", "ok" if passed else "FAILED")
	get_tree().quit(0 if passed else 1)
