extends Node2D
## Walks an exported map by clicking. The hero reads signs, takes keys, and follows stairs to other levels.

@export_file("*.tscn") var first_level := "res://maps/map.tscn"

var map: Node2D
var hero: CharacterBody2D


func _ready() -> void:
	if ResourceLoader.exists(first_level):
		enter(first_level, "")
	else:
		$Hud/Message.text = "Export a dungeon as %s first." % first_level


## Loads a level, and puts the hero on the element with the id [param marker], or on the start.
func enter(file: String, marker: String) -> void:
	if map:
		map.free()
	map = load(file).instantiate()
	add_child(map)
	hero = load("res://hero.tscn").instantiate()
	map.add_child(hero)
	if marker and map.find_id(marker):
		hero.place(map.cell_of(map.find_id(marker)))
	hero.arrived.connect(_use_things)
	$Hud/Message.text = "%s. Click to walk." % map.title


func _use_things(cell: Vector3i) -> void:
	for thing in map.objects_at(cell):
		if thing.is_in_group("Sign"):
			$Hud/Message.text = thing.get_meta("text", "")
		elif thing.is_in_group("Key"):
			_take_key(thing)
		elif thing.has_meta("leads_to"):
			var file: String = map.scene_file_path.get_base_dir().path_join(thing.get_meta("leads_to"))
			if ResourceLoader.exists(file):
				enter.call_deferred(file, thing.get_meta("arrives_at", ""))


func _take_key(key: Node) -> void:
	for door in get_tree().get_nodes_in_group("Door"):
		if door.has_meta("lock") and door.get_meta("lock") == key.get_meta("key", ""):
			map.set_locked(door, false)
	$Hud/Message.text = "You take a key."
	key.queue_free()
