extends SceneTree
## Reports the nodes of the scene that job.json names, each value with its type, and works a locked door.


func _initialize() -> void:
	var scene: Node = load(JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))).instantiate()
	await preload("support.gd").add(self, scene)
	var map: Node2D = get_first_node_in_group("undercroft_map")
	var report := {"title": map.title, "map": describe(map)}
	for node in map.get_node("Objects").get_children() + map.get_node("Routes").get_children():
		report[node.name] = describe(node)
	var gate: Node = map.find_id("gate")
	report.door = [state_of(map, gate)]
	for change in [map.set_locked.bind(gate, false), map.set_open.bind(gate), map.set_locked.bind(gate)]:
		change.call()
		await preload("support.gd").settle(self)
		report.door.append(state_of(map, gate))
	print("report: ", JSON.stringify(report))
	quit()


func describe(node: Node) -> Dictionary:
	var all := {"type": node.get_class(), "groups": node.get_groups()}
	all.children = node.get_children().map(func(it): return it.name)
	for key in node.get_meta_list():
		all[key] = typed(node, node.get_meta(key))
	for property in node.get_script().get_script_property_list() if node.get_script() else []:
		if property.usage & PROPERTY_USAGE_EDITOR:
			all["script." + property.name] = typed(node, node.get(property.name))
	return all


func typed(node: Node, value: Variant) -> Variant:
	match typeof(value):
		TYPE_ARRAY: return value.map(func(it): return typed(node, it))
		TYPE_DICTIONARY: return value.keys().map(func(it): return [it, typed(node, value[it])])
		TYPE_NODE_PATH: return "NodePath " + (node.get_node(value).name if value else &"")
		TYPE_COLOR: return "Color " + value.to_html(false)
	return "%s %s" % [type_string(typeof(value)), value]


## What it stops, and whether it is drawn open. It is on the east of its cell.
func state_of(map: Node2D, door: Node2D) -> Dictionary:
	var beyond: Vector3i = map.cell_of(door) + Vector3i(1, 0, 0)
	var ray := PhysicsRayQueryParameters2D.create(door.global_position, map.position_of(beyond), 1)
	var end: Vector3 = map.find_path(door.global_position, 0, beyond)[-1]
	return {
		"rays": not root.world_2d.direct_space_state.intersect_ray(ray).is_empty(),
		"paths": map.cell_at(Vector2(end.x, end.y)) != beyond,
		"light": door.get_node("Doorway/Occluder1").is_visible_in_tree(),
		"drawn_open": door.get_node("Open").visible and not door.get_node("Closed").visible,
	}
