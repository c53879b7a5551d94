## What the tests' scripts share.


## Adds a scene, and waits for its bodies and its navigation.
static func add(tree: SceneTree, scene: Node) -> void:
	# Threads would finish after any number of frames.
	NavigationServer2D.map_set_use_async_iterations(tree.root.world_2d.navigation_map, false)
	for region in scene.find_children("*", "NavigationRegion2D", true, false):
		NavigationServer2D.region_set_use_async_iterations(region.get_rid(), false)
	await tree.process_frame
	tree.root.add_child(scene)
	await settle(tree)


static func settle(tree: SceneTree) -> void:
	for frame in 4:
		await tree.physics_frame
