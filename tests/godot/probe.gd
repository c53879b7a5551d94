extends SceneTree
## Loads each scene that job.json lists, and reports what Godot's own rays and paths find there.


func _initialize() -> void:
	var reports := []
	for job in JSON.parse_string(FileAccess.get_file_as_string("res://job.json")):
		var map: Node2D = load(job.scene).instantiate()
		# None of this may need the export's script.
		var stride: float = map.navigation_stride
		var masks: Array = job.levels.map(func(level): return map.storey_mask(int(level)))
		map.set_script(null)
		await preload("support.gd").add(self, map)
		reports.append(probe(map, job, stride, masks))
		map.free()
	print("report: ", JSON.stringify(reports))
	quit()


func probe(map: Node2D, job: Dictionary, stride: float, masks: Array) -> Dictionary:
	var ground: TileMapLayer = map.get_node("Ground")
	var point := func(x, y, level): return ground.map_to_local(Vector2i(x, y)) + Vector2(0, level * stride)
	var start: Vector2 = point.callv(job.start)
	var report := {"hits": [], "reached": [], "crossings": 0, "routes": {}}
	report.ground = ground.get_used_cells().map(func(it): return [it.x, it.y, 0])
	for nth in job.levels.size():
		var level := int(job.levels[nth])
		for y in range(-1, job.height):
			for x in range(-1, job.width):
				for to in [[x + 1, y, level], [x, y + 1, level]]:
					if hits(point.call(x, y, 0), point.call(to[0], to[1], 0), masks[nth]):
						report.hits.append([[x, y, level], to])
				var goal: Vector2 = point.call(x, y, level)
				var navigation := root.world_2d.navigation_map
				if NavigationServer2D.map_get_closest_point(navigation, goal).distance_to(goal) > 0.5:
					continue
				var path := NavigationServer2D.map_get_path(navigation, start, goal, true)
				# A path that fails ends as near as it can, which may be on a link between storeys
				# that runs over the goal. It can't run over a point beside that too.
				var is_reached := func(beside: Vector2):
					return ends_at(NavigationServer2D.map_get_path(navigation, start, beside, true), beside)
				var besides := [goal + Vector2(3, 0), goal - Vector2(3, 0)]
				if ends_at(path, goal) and (job.levels.size() == 1 or besides.any(is_reached)):
					report.reached.append([x, y, level])
					report.crossings += crossings(path, job, stride, masks, point)
	for route in map.get_node("Routes").get_children():
		var turns := range(route.curve.point_count).map(route.curve.get_point_position).map(ground.local_to_map)
		report.routes[route.name] = turns.map(func(it): return [it.x, it.y, 0])
	return report


func ends_at(path: PackedVector2Array, goal: Vector2) -> bool:
	return path.size() > 0 and path[-1].distance_to(goal) < 0.5


## How many stretches of a path go through a wall.
func crossings(path: PackedVector2Array, job: Dictionary, stride: float, masks: Array, point: Callable) -> int:
	var count := 0
	var pads: Array = job.teleporters.map(point.callv)
	for nth in path.size() - 1:
		var level := floorf(path[nth].y / stride)
		var shift := Vector2(0, level * stride)
		var is_jump := pads.any(func(it): return it.distance_to(path[nth]) < 0.5)
		if level == floorf(path[nth + 1].y / stride) and not is_jump:
			count += int(hits(path[nth] - shift, path[nth + 1] - shift, masks[job.levels.find(level)]))
	return count


func hits(from: Vector2, to: Vector2, mask: int) -> bool:
	var ray := PhysicsRayQueryParameters2D.create(from, to, mask)
	return not root.world_2d.direct_space_state.intersect_ray(ray).is_empty()
