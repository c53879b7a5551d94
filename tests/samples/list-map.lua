-- Prints the kind of each cell's ground in an exported map, and then the text of each note.
local map = dofile(arg[1])
local set, kinds = map.tilesets[1], { [0] = "" }
assert(not set.filename and set.tilecount * set.tilewidth * set.tileheight == set.imagewidth * set.imageheight)
for _, tile in ipairs(set.tiles) do kinds[set.firstgid + tile.id] = tile.type end
local storeys = map.layers[1].properties["undercroft.storey"] and map.layers or { map }
for _, storey in ipairs(storeys) do
  for _, id in ipairs(storey.layers[1].data) do io.write(kinds[id], "\n") end
end

for _, storey in ipairs(storeys) do
  local names = {}
  for _, layer in ipairs(storey.layers) do
    assert(not names[layer.name], layer.name)
    names[layer.name] = layer
  end
  for _, note in ipairs(names.notes.objects) do io.write(note.properties.text, "\n") end
end
