extends SceneTree
## What the Godot add-on costs, with the house of its demo. `./dev godot bench` runs it.
##
## Runs are alike, so each frame counts with the least time that it took in any of them.

const RUNS: int = 5


func _initialize() -> void:
	ProjectSettings.set_setting("sunder/physics/threads", 1)
	await process_frame
	print(ProjectSettings.get_setting("physics/3d/physics_engine"))
	var bare: Vector3 = await _least(0, false, 120)
	var town: Vector3 = await _least(100, false, 120)
	print("A hundred standing houses: %.3f ms more in a frame" % (town.z - bare.z))
	var fall: Vector3 = await _least(1, true, 240)
	print("A house's collapse, in a frame:")
	print("  Sunder's step %.3f ms" % fall.x)
	print("  the add-on %.3f ms, which is %.0f%% of that" % [fall.y, 100.0 * fall.y / fall.x])
	print("  Godot's own step %.3f ms more" % (fall.z - fall.x - fall.y - bare.z))
	quit()


## The mean milliseconds of Sunder's step, of the add-on, and of the whole frame.
func _least(houses: int, falls: bool, frames: int) -> Vector3:
	var times: PackedVector3Array = []
	times.resize(frames)
	times.fill(Vector3.INF)
	for run: int in RUNS:
		var level: Node = _level(houses)
		root.add_child(level)
		for frame: int in 300:
			await process_frame
		if falls:
			# Shards cost Sunder's step much and the add-on little, so they would flatter it.
			for pane: Node in level.find_children("*", "SunderPane", true, false):
				pane.free()
			for corner: Vector3 in [Vector3(-3, 0, 2.5), Vector3(3, 0, 2.5), Vector3(3, 0, -2.5), Vector3(-3, 0, -2.5)]:
				Sunder.blast(corner, 3.0, 6.0)
		for frame: int in frames:
			times[frame] = times[frame].min(await _time_a_frame(falls))
		level.free()
	var sum: Vector3 = Vector3.ZERO
	for time: Vector3 in times:
		sum += time
	return sum / frames


func _time_a_frame(by_part: bool) -> Vector3:
	var before: Dictionary = Sunder.get_statistics() if by_part else {}
	var start: int = Time.get_ticks_usec()
	await process_frame
	var time: Vector3 = Vector3(0, 0, (Time.get_ticks_usec() - start) / 1e6)
	if by_part:
		var after: Dictionary = Sunder.get_statistics()
		time.x = after["step_seconds"] - before["step_seconds"]
		time.y = after["addon_seconds"] - before["addon_seconds"]
	return 1000.0 * time


func _level(houses: int) -> Node:
	var demo: Node = (load("res://addons/sunder/demo/range.tscn") as PackedScene).instantiate()
	var level: Node3D = Node3D.new()
	level.add_child(demo.get_node("Ground").duplicate())
	for number: int in houses:
		var house: Node3D = demo.get_node("House").duplicate()
		house.position = Vector3(number % 10, 0, floorf(number / 10.0)) * 9.0
		level.add_child(house)
	demo.free()
	return level
