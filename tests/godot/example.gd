extends SceneTree
## Plays the example: clicks on each cell that job.json lists, and reports where the hero ends up.


func _initialize() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	NavigationServer2D.map_set_use_async_iterations(root.world_2d.navigation_map, false)
	node_added.connect(func(node):
		if node is NavigationRegion2D:
			NavigationServer2D.region_set_use_async_iterations(node.get_rid(), false))
	await preload("support.gd").add(self, main)
	var report := []
	for order in JSON.parse_string(FileAccess.get_file_as_string("res://job.json")):
		if order.has("keys"):
			Input.action_press(order.keys[0])
			for frame in order.keys[1]:
				await physics_frame
			Input.action_release(order.keys[0])
		elif order.has("click"):
			click(main, Vector3i(order.click[0], order.click[1], order.click[2]))
		else:
			main.hero.walk_to(Vector3i(order.go[0], order.go[1], order.go[2]))
		for frame in 6000:
			await physics_frame
			if not main.hero.is_walking():
				break
		for frame in 20:
			await physics_frame
		var cell: Vector3i = main.hero.cell
		var opened := get_nodes_in_group("Door").filter(func(it): return it.get_meta("is_open"))
		report.append({
			"cell": [cell.x, cell.y, cell.z], "height": main.hero.height,
			"level": main.map.title, "open_doors": opened.size()})
	print("report: ", JSON.stringify(report))
	quit()


func click(main: Node, cell: Vector3i) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = true
	event.position = root.canvas_transform * (main.map.position_of(cell) - Vector2(0, main.map.height_of(cell)))
	root.push_input(event, true)
