extends Node2D
## The root of an exported map: its cells, paths and doors, and which storeys are shown.
## A cell is Vector3i(x, y, level). A position is on the plan, and so ignores height.
## Each export writes this file again, so put your own code in another.

## A door, a chest or a lever has been opened, closed, locked or unlocked.
signal state_changed(node: Node)

## What the functions that look for a cell give when there is none.
const NO_CELL := Vector3i(-1, -1, 0)
const STOREY_STEPS := 4
const SIDES := {
	"north": Vector3i(0, -1, 0),
	"east": Vector3i(1, 0, 0),
	"south": Vector3i(0, 1, 0),
	"west": Vector3i(-1, 0, 0),
}

## Whether a closed door stops bodies even if it isn't locked.
@export var solid_doors := false
@export_group("From the dungeon")
@export var title := ""
@export_multiline var story := ""
@export var start := Vector3i.ZERO
## In pixels.
@export var storey_height := 48.0
## How far down each storey's navigation is from that of the storey below.
@export var navigation_stride := 0.0
## The cell that each teleporter's cell leads to.
@export var teleporters := {}

var _floors := {}
var _doors := {}
var _top := INF


func _enter_tree() -> void:
	_floors = {0: $Ground}
	for child in get_children():
		if child.name.begins_with("Storey") and child.has_node("Floor"):
			_floors[child.get_meta("storey")] = child.get_node("Floor")


func _ready() -> void:
	for node in $Objects.get_children():
		if node.has_node("Doorway"):
			for link in node.get_node("Doorway").get_children():
				if link is NavigationLink2D:
					for end in [link.start_position, link.end_position]:
						var cell := _cell_of_navigation(node.position + end)
						_doors.get_or_add(cell, []).append(node)
			if solid_doors:
				_show_state(node)


## The physics layer of a storey, as a mask. Its occluders have the same bit.
static func storey_mask(level: int) -> int:
	if level == 0:
		return 1
	return 1 << (15 + level if level > 0 else 16 + level if level > -16 else 31)


## The cell of a storey at a global position.
func cell_at(point: Vector2, level := 0) -> Vector3i:
	var at: Vector2i = $Ground.local_to_map(to_local(point))
	return Vector3i(at.x, at.y, level)


## The global position of the middle of a cell.
func position_of(cell: Vector3i) -> Vector2:
	return to_global($Ground.map_to_local(Vector2i(cell.x, cell.y)))


## The cell of one of the nodes under Objects.
func cell_of(node: Node2D) -> Vector3i:
	return cell_at(node.global_position, node.get_meta("storey", 0))


## The node of the element with this id, or null.
func find_id(id: String) -> Node:
	for node in $Objects.get_children():
		if str(node.get_meta("id", "")) == id:
			return node
	return null


## The nodes under Objects that are in a cell.
func objects_at(cell: Vector3i) -> Array[Node]:
	return $Objects.get_children().filter(func(it): return it is Node2D and cell_of(it) == cell)


## The doors that a step from a cell may pass.
func doors_at(cell: Vector3i) -> Array:
	return _doors.get(cell, []).filter(is_instance_valid)


## The tile of a cell's ground, or null. Its custom data are kind, walkable, elevation and height.
func ground_of(cell: Vector3i) -> TileData:
	var layer: TileMapLayer = _floors.get(cell.z)
	return layer.get_cell_tile_data(Vector2i(cell.x, cell.y)) if layer else null


func is_walkable(cell: Vector3i) -> bool:
	var ground := ground_of(cell)
	return ground != null and ground.get_custom_data("walkable")


## How many pixels above its position the feet of a figure in a cell are drawn.
func height_of(cell: Vector3i) -> float:
	var ground := ground_of(cell)
	return cell.z * storey_height + (ground.get_custom_data("height") if ground else 0.0)


## The floor in the column and row of [param to] that is within one step up or down of [param from].
func floor_beside(from: Vector3i, to: Vector3i) -> Vector3i:
	for level in [from.z] + _floors.keys():
		var cell := Vector3i(to.x, to.y, level)
		if is_walkable(cell) and absi(_steps(cell) - _steps(from)) <= 1:
			return cell
	return NO_CELL


## The body that closes the edges where stairs leave a storey.
func stair_edges(level: int) -> StaticBody2D:
	return _floors[level].get_parent().get_node("StairEdges") if _floors.has(level) else null


## The highest shown floor that is drawn at a global position, as for a click.
func pick(point: Vector2) -> Vector3i:
	var levels := _floors.keys().filter(func(level): return level <= _top)
	levels.sort()
	levels.reverse()
	var step := storey_height / STOREY_STEPS
	for level in levels:
		for half_steps in range(8 * STOREY_STEPS, -2, -1):
			var height: float = level * storey_height + half_steps * step / 2
			var cell := cell_at(to_global(to_local(point) + Vector2(0, height)), level)
			if ground_of(cell) and height_of(cell) >= height - step / 4:
				return cell
	return NO_CELL


## The way from a global position on a storey to a cell, or to the nearest place that can be reached.
## Each point is a global position, with its level as z.
func find_path(from: Vector2, level: int, to: Vector3i) -> Array[Vector3]:
	var query := NavigationPathQueryParameters2D.new()
	query.map = get_world_2d().navigation_map
	query.start_position = to_global(to_local(from) + Vector2(0, level * navigation_stride))
	query.target_position = to_global(to_local(position_of(to)) + Vector2(0, to.z * navigation_stride))
	query.set("path_search_max_polygons", 0)
	var result := NavigationPathQueryResult2D.new()
	NavigationServer2D.query_path(query, result)
	var path: Array[Vector3] = []
	for point in result.path:
		var storey := _cell_of_navigation(to_local(point)).z
		var on_plan := to_global(to_local(point) - Vector2(0, storey * navigation_stride))
		path.append(Vector3(on_plan.x, on_plan.y, storey))
	return path


## Opens or closes a door, a chest or a lever. Opening it unlocks it.
func set_open(node: Node, is_open := true) -> void:
	node.set_meta("is_open", is_open)
	node.set_meta("is_locked", node.get_meta("is_locked", false) and not is_open)
	_show_state(node)
	state_changed.emit(node)


## Locks or unlocks it. Locking it closes it.
func set_locked(node: Node, is_locked := true) -> void:
	node.set_meta("is_locked", is_locked)
	node.set_meta("is_open", node.get_meta("is_open", false) and not is_locked)
	_show_state(node)
	state_changed.emit(node)


## Hides the storeys above a cell, and the roofs of its own, if any of them would hide a figure there.
func reveal(cell: Vector3i) -> void:
	show_up_to(cell.z if is_covered(cell) else INF)


## Hides the storeys above a level and that level's roofs, and cuts its near walls low. INF shows all.
func show_up_to(top: float) -> void:
	if top == _top:
		return
	_top = top
	for level in _floors:
		if level != 0:
			_floors[level].get_parent().visible = level <= top
	# The others keep their own visibility, which is the game's to change.
	for node in get_children() + $Objects.get_children():
		var is_ours: bool = node is TileMapLayer or node.has_meta("storey")
		if is_ours and node is CanvasItem:
			node.modulate.a = 1.0 if node.get_meta("storey", 0) <= top else 0.0
	for group in ["undercroft_covered", "undercroft_uncovered"]:
		for node in get_tree().get_nodes_in_group(group).filter(is_ancestor_of):
			node.visible = (_storey_of(node) == top) == (group == "undercroft_uncovered")


## Whether a floor or a roof is over a cell, or between it and the viewer.
func is_covered(cell: Vector3i) -> bool:
	var feet := height_of(cell)
	for level in _floors:
		var roofs: TileMapLayer = _floors[level].get_parent().get_node_or_null("Roofs")
		if level > cell.z and _hides(_floors[level], cell, level * storey_height - feet):
			return true
		if level >= cell.z and roofs and _hides(roofs, cell, (level + 1) * storey_height - feet):
			return true
	return false


func _hides(layer: TileMapLayer, cell: Vector3i, rise: float) -> bool:
	for steps in ceili(maxf(rise, 0) / layer.tile_set.tile_size.y + 0.01):
		if layer.get_cell_source_id(Vector2i(cell.x + steps, cell.y + steps)) != -1:
			return true
	return false


func _show_state(node: Node) -> void:
	var is_open: bool = node.get_meta("is_open", false)
	var is_locked: bool = node.get_meta("is_locked", false)
	node.set("is_open", is_open)
	node.set("is_locked", is_locked)
	if node.has_node("Open") and node.has_node("Closed"):
		node.get_node("Open").visible = is_open
		node.get_node("Closed").visible = not is_open
	if not node.has_node("Doorway"):
		return
	for part in node.get_node("Doorway").get_children():
		if part is NavigationLink2D:
			part.enabled = not is_locked
		elif part is LightOccluder2D:
			part.visible = not is_open
		elif part is StaticBody2D:
			var is_solid := is_locked or solid_doors and not is_open
			part.get_node("Shape").set_deferred("disabled", not is_solid)


func _steps(cell: Vector3i) -> int:
	var ground := ground_of(cell)
	return cell.z * STOREY_STEPS + (ground.get_custom_data("elevation") if ground else 0)


func _storey_of(node: Node) -> int:
	while node != self and not node.has_meta("storey"):
		node = node.get_parent()
	return 0 if node == self else node.get_meta("storey")


func _cell_of_navigation(point: Vector2) -> Vector3i:
	var level := floori(point.y / navigation_stride)
	return cell_at(to_global(point - Vector2(0, level * navigation_stride)), level)
