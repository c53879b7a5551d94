-- Holds a Lua export to what Simple Tiled Implementation 1.2.3 was seen to do with one. It prints how
-- many tiles, tile objects and colliders it has checked.

local map = dofile(arg[1])
local isometric, width, height = map.orientation == "isometric", map.tilewidth, map.tileheight
local counts = { 0, 0, 0 }

-- It counts tiles from the pictures' sizes, and makes a collider of every `collidable` tile shape.
local sets, animated, gid = {}, {}, 1
for _, set in ipairs(map.tilesets) do
  assert(set.firstgid == gid, "a gap before " .. set.name)
  for _ = 1, (set.imagewidth / set.tilewidth) * (set.imageheight / set.tileheight) do
    sets[gid], gid = set, gid + 1
  end
  for _, tile in ipairs(set.tiles) do
    animated[set.firstgid + tile.id] = tile.animation
    assert(not tile.properties.collidable)
    for _, shape in ipairs(tile.objectGroup and tile.objectGroup.objects or {}) do assert(not shape.properties.collidable) end
  end
end

-- The top left of a tile's picture by the manual's formula, moved sideways to STI's origin.
local function documented(set, x, y, lift)
  local left, bottom = x * width, (y + 1) * height
  if isometric then left, bottom = (x - y + map.width - 1) * width / 2, (x + y + 2) * height / 2 end
  return left + set.tileoffset.x, bottom + set.tileoffset.y + lift - set.tileheight
end

local function assert_at(what, x, y, wanted_x, wanted_y)
  local is_near = math.abs(x - wanted_x) + math.abs(y - wanted_y) < 0.01
  assert(is_near, ("%s is at %g, %g and not at %g, %g"):format(what, x, y, wanted_x, wanted_y))
end

local function check_tiles(layer, lift)
  for index, id in ipairs(layer.data) do
    local set, x, y = sets[id], (index - 1) % map.width, math.floor((index - 1) / map.width)
    if id ~= 0 then
      local left, top = x * width, (y + 1) * height - set.tileheight
      if isometric then left, top = (x - y + map.width - 1) * width / 2, (x + y) * height / 2 end
      left, top = left + set.tileoffset.x + layer.x, top + set.tileoffset.y + layer.y + lift
      assert_at(layer.name, left, top, documented(set, x, y, lift))
      counts[1] = counts[1] + 1
    end
  end
end

local function check_objects(layer, lift, is_drawn)
  -- It adds a layer's offset to a shape before it projects that, and not at all to a tile object.
  local x, y = layer.x, layer.y + lift
  if isometric then x, y = (x - y) / height * width / 2, (x + y) / 2 end
  assert_at(layer.name, x, y, 0, lift)
  for _, object in ipairs(layer.objects) do
    local set, own = sets[object.gid], object.properties
    local is_ours = layer.properties.holds
    assert(set or not (is_ours and is_drawn and object.visible), object.name .. " would be painted")
    assert(not animated[object.gid], object.name .. " would jump")
    if set then
      local rise = (own["undercroft.lift"] or 0) * height / 32
      local left, top = object.x + set.tileoffset.x, object.y + set.tileoffset.y - object.height
      assert_at(object.name, left, top, documented(set, own["undercroft.x"], own["undercroft.y"], lift - rise))
      counts[2] = counts[2] + 1
    elseif layer.properties.collidable then
      -- Its bump plugin takes nothing else.
      assert(object.shape == "rectangle" and lift == 0, object.name)
      counts[3] = counts[3] + 1
    end
  end
end

local function check(layers, group)
  for _, layer in ipairs(layers) do
    local lift = layer.offsety + (group and group.offsety or 0)
    local is_drawn = (group or layer).visible and layer.opacity > 0
    assert(layer.visible or not is_drawn, layer.name .. " would be drawn")
    assert(not (layer.properties.collidable and group and group.properties["undercroft.storey"] ~= 0))
    if layer.layers then check(layer.layers, layer) end
    if layer.data then check_tiles(layer, lift) end
    if layer.objects then check_objects(layer, lift, is_drawn) end
  end
end

check(map.layers)
print(unpack(counts))
