extends SceneTree
## Puts a magenta figure at each place that job.json lists, and reports how much of it is seen.

const SIZE := Vector2i(16, 36)


func _initialize() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	var map: Node2D = load(job.scene).instantiate()
	await preload("support.gd").add(self, map)
	var figure := CharacterBody2D.new()
	figure.set_script(load(job.scene.get_base_dir().path_join("undercroft_walker.gd")))
	figure.is_player = false
	var picture := Polygon2D.new()
	picture.polygon = [Vector2(-8, -36), Vector2(8, -36), Vector2(8, 0), Vector2(-8, 0)]
	picture.color = Color.MAGENTA
	picture.material = CanvasItemMaterial.new()
	picture.material.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	figure.add_child(picture)
	figure.add_child(Camera2D.new())
	map.add_child(figure)
	figure.set_physics_process(false)
	var report := []
	for place in job.places:
		figure.place(Vector3i(place[0], place[1], place[2]))
		figure.position += Vector2(place[3] - place[4], (place[3] + place[4]) / 2).round()
		for frame in 3:
			await RenderingServer.frame_post_draw
		var image := root.get_texture().get_image()
		var seen := 0
		for y in image.get_height():
			for x in image.get_width():
				seen += int(image.get_pixel(x, y).is_equal_approx(Color.MAGENTA))
		report.append(float(seen) / (SIZE.x * SIZE.y))
	print("report: ", JSON.stringify(report))
	quit()
