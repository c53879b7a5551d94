extends CharacterBody2D
## A character that walks an exported map: to a click, to a cell, or where it is steered.
## Make it a child of the map. It follows the ground's height and changes storey by itself.
## Each export writes this file again, so put your own code in a script that extends it.

signal entered(cell: Vector3i)
signal arrived(cell: Vector3i)

## In cells a second.
@export var speed := 4.0
## Whether it walks to where the left button clicks, and is steered by the arrow keys.
@export var is_player := true
## Whether it begins on the map's start, and not where you put it.
@export var begins_at_start := true
## The storey that it is on.
@export var level := 0
## Whether it opens the unlocked doors that it comes to.
@export var opens_doors := true

var map: Node2D
var cell := Vector3i(-1, -1, 0)
## How many pixels above its position its children are drawn.
var height := 0.0
## The way that it is steered on the screen, while it has no path.
var steering := Vector2.ZERO

var _path: Array[Vector3] = []
var _ignored: StaticBody2D
var _size: Vector2
var _has_picture := false


func _ready() -> void:
	map = get_parent()
	while map and not map.is_in_group("undercroft_map"):
		map = map.get_parent()
	if not map:
		push_error("%s must be a child of an exported map." % name)
		set_physics_process(false)
		set_process_unhandled_input(false)
		return
	motion_mode = MOTION_MODE_FLOATING
	wall_min_slide_angle = 0.0
	var tiles: TileSet = map.get_node("Ground").tile_set
	_size = tiles.tile_size
	if get_children().all(func(it): return not (it is CollisionShape2D or it is CollisionPolygon2D)):
		_add_shape(tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC)
	_has_picture = _lifted().any(func(it): return not (it is Camera2D or it is Light2D))
	if begins_at_start and not _has_picture:
		_take_figure()
	# Layer 1 is the walls', which a ray or another walker must not take it for.
	if collision_layer == 1:
		collision_layer = 2
	if begins_at_start:
		place(map.start)
	else:
		_enter(map.cell_at(global_position, level))
		_set_height(map.height_of(cell))


## Puts it in the middle of a cell.
func place(to: Vector3i) -> void:
	_path.clear()
	_jump(to)


## Walks to a cell, or as near to it as it can get.
func walk_to(to: Vector3i) -> void:
	_path = map.find_path(global_position, level, to)


func is_walking() -> bool:
	return not _path.is_empty()


func _unhandled_input(event: InputEvent) -> void:
	if is_player and event is InputEventMouseButton and event.pressed:
		var to: Vector3i = map.pick(get_canvas_transform().affine_inverse() * event.position)
		if event.button_index == MOUSE_BUTTON_LEFT and to != map.NO_CELL:
			walk_to(to)


func _physics_process(delta: float) -> void:
	var way := steering
	if is_player and way == Vector2.ZERO:
		way = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = Vector2.ZERO
	if way != Vector2.ZERO:
		_path.clear()
		velocity = _velocity(way * _size)
	elif is_walking():
		_follow_path(delta)
	if velocity != Vector2.ZERO:
		_open_doors()
		move_and_slide()
	var below: Vector3i = map.cell_at(global_position, level)
	if below != cell:
		var next: Vector3i = map.floor_beside(cell, below)
		_enter(below if next == map.NO_CELL else next)
	_set_height(move_toward(height, map.height_of(cell), speed * map.storey_height * delta * 0.75))


func _follow_path(delta: float) -> void:
	var to: Vector3i = map.cell_at(Vector2(_path[0].x, _path[0].y), int(_path[0].z))
	var way := Vector2(_path[0].x, _path[0].y) - global_position
	var is_in_middle: bool = global_position.distance_to(map.position_of(cell)) < 1.0
	if is_in_middle and map.teleporters.get(cell) == to:
		_jump(to)
	elif way.length() >= 0.5:
		velocity = _velocity(way).limit_length(way.length() / delta)
		return
	elif to.z != level:
		_enter(to)
	_path.pop_front()
	if is_walking():
		_follow_path(delta)
	else:
		arrived.emit(cell)


## It is as fast over the ground whichever way it goes.
func _velocity(way: Vector2) -> Vector2:
	var stretch := sqrt(2.0) if map.storey_height > 0 else 1.0
	return (way / _size).normalized() * _size * speed / stretch * map.global_scale


func _open_doors() -> void:
	var ahead := global_position + velocity.normalized() * _size.y * 0.75
	var next: Vector3i = map.floor_beside(cell, map.cell_at(ahead, level))
	for door in map.doors_at(cell) if opens_doors and next != cell else []:
		if door in map.doors_at(next) and not door.get_meta("is_open") and not door.get_meta("is_locked"):
			map.set_open(door)


func _jump(to: Vector3i) -> void:
	global_position = map.position_of(to)
	_set_height(map.height_of(to))
	_enter(to)


func _enter(to: Vector3i) -> void:
	collision_mask = collision_mask & ~map.storey_mask(cell.z) | map.storey_mask(to.z)
	cell = to
	level = to.z
	var beside: Array = map.SIDES.values().map(func(side): return map.floor_beside(cell, cell + side))
	beside = beside.filter(func(it): return it != map.NO_CELL and it.z != level)
	if _ignored:
		remove_collision_exception_with(_ignored)
	_ignored = null if beside.is_empty() else map.stair_edges(level)
	if _ignored:
		add_collision_exception_with(_ignored)
	var upright := 2 << posmod(level, 2)
	for node in [self] + find_children("*", "Node2D", true, false):
		node.light_mask = upright
		if node is Light2D:
			node.range_item_cull_mask = upright | map.storey_mask(level)
			node.shadow_item_cull_mask = map.storey_mask(level)
	z_index = 2 * (level + 1 if _reaches_next_storey() else level)
	if is_player:
		map.reveal(cell)
	entered.emit(cell)


## High on stairs, its head is in front of the floor above.
func _reaches_next_storey() -> bool:
	if map.height_of(cell) < (level + 0.45) * map.storey_height or map.is_covered(cell):
		return false
	for x in range(-2, 1):
		for y in range(-2, 1):
			if map.ground_of(cell + Vector3i(x, y, 1)):
				return true
	return false


func _set_height(to: float) -> void:
	if to != height:
		for child in _lifted():
			child.position.y -= to - height
		height = to
		queue_redraw()


func _lifted() -> Array[Node]:
	return get_children().filter(func(it): return it is Node2D and not (
			it is CollisionShape2D or it is CollisionPolygon2D or it is CollisionObject2D))


## A figure on the start gives the hero its look.
func _take_figure() -> void:
	for figure in map.objects_at(map.start):
		if figure.is_in_group("Figure") and figure.has_node("Picture") and figure.visible:
			var picture: Node2D = figure.get_node("Picture").duplicate()
			picture.position.y = map.height_of(map.start)
			add_child(picture)
			figure.hide()
			_has_picture = true
			return


## A square on the plan, a little smaller than the room that paths leave.
func _add_shape(is_isometric: bool) -> void:
	var corners := [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
	if not is_isometric:
		corners = [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	var shape := CollisionPolygon2D.new()
	shape.polygon = PackedVector2Array(corners.map(func(it): return it * _size * 9.0 / 32.0))
	add_child(shape)


## A pawn, until it is given a picture.
func _draw() -> void:
	if _has_picture or not map:
		return
	draw_set_transform(Vector2(0, -height), 0.0, Vector2.ONE * _size.x / 64.0)
	for layer in [[1.0, Color("20182c")], [0.0, Color("ffd75a")]]:
		var rim: float = layer[0]
		var body := [Vector2(-8 - rim, rim), Vector2(0, 3 + rim), Vector2(8 + rim, rim), Vector2(0, -28)]
		draw_colored_polygon(PackedVector2Array(body), layer[1])
		draw_circle(Vector2(0, -26), 6 + rim, layer[1])
