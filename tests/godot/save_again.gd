extends SceneTree
## Writes the resource that job.json names again, as the editor does when it saves a scene that uses it.


func _initialize() -> void:
	var file: String = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	print("report: ", ResourceSaver.save(load(file), file))
	quit()
