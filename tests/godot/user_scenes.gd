extends SceneTree
## Saves two scenes as a user would: one inherits the export that job.json names, and one has it as a child.


func _initialize() -> void:
	var file: String = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	var heir := FileAccess.open("res://inherited.tscn", FileAccess.WRITE)
	heir.store_string('[gd_scene format=3]\n[ext_resource type="PackedScene" path="%s" id="1"]\n' % file)
	heir.store_string('[node name="Level" instance=ExtResource("1")]\n')
	heir.close()
	var inherited: Node = load("res://inherited.tscn").instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	save(inherited, inherited, "res://inherited.tscn")
	var game := Node2D.new()
	game.name = "Game"
	var map: Node = load(file).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	game.add_child(map)
	map.owner = game
	game.set_editable_instance(map, true)
	save(game, map, "res://instanced.tscn")
	print("report: null")
	quit()


func save(top: Node, map: Node, file: String) -> void:
	var goblin := map.get_node("Objects/a_b__c_")
	goblin.set_meta("gold", 99)
	var hat := Node2D.new()
	hat.name = "Hat"
	goblin.add_child(hat)
	hat.owner = top
	var scene := PackedScene.new()
	scene.pack(top)
	ResourceSaver.save(scene, file)
	top.free()
