-- Draws an exported map, isometric or top-down, and walks a goblin along each of its routes.
-- Page Up and Page Down change the highest storey that is shown.
--
--   undercroft convert dungeons/winding-road.ron examples/love/map.lua
--   love examples/love

local CELLS_A_SECOND = 2
local FLAT = { ground = true, cover = true }

local map = require("map")
local isometric = map.orientation == "isometric"
local tiles, animations, goblin = {}, {}, {}
local storeys, mobs = {}, {}
local lowest, highest, shown = 0, 0, 0

-- The bottom left corner of a cell's box, which is where Tiled puts that of a tile.
local function corner(x, y)
  if isometric then
    return (x - y + map.height - 1) * map.tilewidth / 2, (x + y + 2) * map.tileheight / 2
  end
  return x * map.tilewidth, (y + 1) * map.tileheight
end

local function add_tile(set, number, image, x, y, width, height)
  tiles[set.firstgid + number] = {
    image = image,
    quad = love.graphics.newQuad(x, y, width, height, image:getDimensions()),
    width = width,
    height = height,
    x = set.tileoffset.x,
    y = set.tileoffset.y,
  }
end

-- A tileset has one picture or, in some maps that came from Tiled, one for each tile.
local function load_tileset(set)
  local sheet = set.image and love.graphics.newImage(set.image)
  for number = 0, sheet and set.tilecount - 1 or -1 do
    local x = set.margin + number % set.columns * (set.tilewidth + set.spacing)
    local y = set.margin + math.floor(number / set.columns) * (set.tileheight + set.spacing)
    add_tile(set, number, sheet, x, y, set.tilewidth, set.tileheight)
  end
  for _, tile in ipairs(set.tiles) do
    local image = tile.image and love.graphics.newImage(tile.image)
    if image then add_tile(set, tile.id, image, 0, 0, image:getDimensions()) end
    if tile.animation then animations[set.firstgid + tile.id] = { first = set.firstgid, frames = tile.animation } end
    if tile.type == "goblin" then goblin[tile.properties.facing] = set.firstgid + tile.id end
  end
end

local function load_tiles(layer, order, storey)
  local holds = layer.properties.holds
  for index, number in ipairs(layer.data) do
    local id, flips = number % 2 ^ 28, math.floor(number / 2 ^ 29)
    if tiles[id] then
      local x, y = (index - 1) % map.width, math.floor((index - 1) / map.width)
      local is_flat = FLAT[holds] and layer.offsety == 0
      local sprite = { id = id, flips = flips, x = x, y = y, lift = layer.offsety, order = order }
      table.insert(holds == "roof" and storey.roofs or is_flat and storey.flat or storey.standing, sprite)
      if holds == "raised" then storey.lifts[index] = layer.offsety end
    end
  end
end

-- A tile object's position is on the screen, with its storey's offset. On an isometric map it counts
-- from half the map's width in cells left of the top corner, as Simple Tiled Implementation does.
local function load_object(object, orders, storey)
  local own = object.properties
  local id = own["undercroft.animation"] or object.gid % 2 ^ 28
  local left = object.x + (isometric and (map.height - map.width) * map.tilewidth / 2 or 0)
  local bottom = object.y - storey.lift
  local across, down = left / map.tilewidth, bottom / map.tileheight - 1
  if isometric then across, down = down + across - (map.height - 1) / 2, down - across + (map.height - 1) / 2 end
  if not tiles[id] then return end
  table.insert(storey.standing, {
    id = id,
    flips = math.floor(object.gid / 2 ^ 29),
    left = left,
    bottom = bottom,
    size = { object.width, object.height },
    x = own["undercroft.x"] or across,
    y = own["undercroft.y"] or down,
    order = (orders[tostring(own.zone):lower()] or storey.center) + 0.25,
  })
end

-- A route's `path` lists the cells where it turns, so a mob can go straight from one to the next.
local function load_route(route)
  local turns, moves = {}, false
  for x, y, level in (route.properties.path or ""):gmatch("(%d+),(%d+),?(%S*)") do
    table.insert(turns, { x = tonumber(x), y = tonumber(y), level = tonumber(level) or 0 })
    moves = moves or turns[#turns].x ~= turns[1].x or turns[#turns].y ~= turns[1].y
  end
  if moves then
    table.insert(mobs, { turns = turns, goal = 2, x = turns[1].x, y = turns[1].y })
  end
end

-- A map of several storeys has a group of layers for each. Any other map is one such group.
local function load_storey(group, level)
  local storey = { flat = {}, standing = {}, roofs = {}, lifts = {}, lift = group.offsety or 0 }
  local orders = {}
  for order, layer in ipairs(group.layers) do orders[layer.properties.holds or ""] = order end
  storey.center = orders.center or #group.layers
  for order, layer in ipairs(group.layers) do
    if layer.data and layer.visible then load_tiles(layer, order, storey) end
    for _, object in ipairs(layer.objects or {}) do
      if object.type == "route" then load_route(object) end
      if object.gid and object.visible and layer.visible then load_object(object, orders, storey) end
    end
  end
  storeys[level], lowest, highest = storey, math.min(lowest, level), math.max(highest, level)
end

function love.load()
  love.graphics.setDefaultFilter("linear", "nearest")
  love.graphics.setBackgroundColor(0.07, 0.06, 0.1)
  for _, set in ipairs(map.tilesets) do load_tileset(set) end
  for _, layer in ipairs(map.layers) do
    local level = layer.layers and layer.properties["undercroft.storey"]
    if level then load_storey(layer, level) end
  end
  if not storeys[0] then load_storey(map, 0) end
end

local function walk(mob, distance)
  local goal = mob.turns[mob.goal]
  local east, south = goal.x - mob.x, goal.y - mob.y
  local left = math.abs(east) + math.abs(south)
  if distance >= left then
    local is_last = mob.goal == #mob.turns
    local from = is_last and mob.turns[1] or goal
    mob.x, mob.y, mob.goal = from.x, from.y, is_last and 2 or mob.goal + 1
    return walk(mob, distance - left)
  end
  mob.x, mob.y = mob.x + east / left * distance, mob.y + south / left * distance
  mob.id = goblin[east > 0 and "East" or east < 0 and "West" or south > 0 and "South" or "North"]
  mob.storey = storeys[mob.turns[mob.goal - 1].level]
  mob.order = mob.storey.center + 0.5
  mob.lift = mob.storey.lifts[math.floor(mob.y + 0.5) * map.width + math.floor(mob.x + 0.5) + 1] or 0
end

-- A mob between two cells is drawn with the nearer one, whose ground would cover its feet.
local function is_behind(a, b)
  local depth_a, depth_b = math.ceil(a.x + a.y), math.ceil(b.x + b.y)
  if isometric and depth_a ~= depth_b then return depth_a < depth_b end
  if a.order ~= b.order then return a.order < b.order end
  return a.x < b.x
end

local clock = 0

function love.update(seconds)
  clock = clock + seconds
  for _, mob in ipairs(mobs) do walk(mob, seconds * CELLS_A_SECOND) end
end

-- The tile that shows `id` now.
local function frame_of(id)
  local animation, length = animations[id], 0
  for _, frame in ipairs(animation and animation.frames or {}) do length = length + frame.duration end
  if length == 0 then return tiles[id] end
  local left = clock * 1000 % length
  for _, frame in ipairs(animation.frames) do
    left = left - frame.duration
    if left < 0 then return tiles[animation.first + frame.tileid] end
  end
end

-- The bits of `flips` are Tiled's: 4 horizontal, 2 vertical and 1 diagonal.
local function draw_tile(tile, flips, x, y, size)
  local width, height = size and size[1] or tile.width, size and size[2] or tile.height
  local turn, across, down = 0, flips >= 4 and -1 or 1, flips % 4 >= 2 and -1 or 1
  if flips % 2 == 1 then turn, across, down = math.pi / 2, down, -across end
  x, y = x + tile.x + width / 2, y + tile.y - height / 2
  across, down = across * width / tile.width, down * height / tile.height
  love.graphics.draw(tile.image, tile.quad, x, y, turn, across, down, tile.width / 2, tile.height / 2)
end

local function draw(sprites)
  for _, sprite in ipairs(sprites) do
    local tile, x, y = frame_of(sprite.id), corner(sprite.x, sprite.y)
    if tile then
      draw_tile(tile, sprite.flips or 0, sprite.left or x, sprite.bottom or y + sprite.lift, sprite.size)
    else -- a mob, on a map whose tilesets have no goblin
      love.graphics.circle("fill", x + map.tilewidth / 2, y - map.tileheight / 2, map.tileheight / 3)
    end
  end
end

local function draw_storey(storey, is_roofed)
  local standing = {}
  for index, sprite in ipairs(storey.standing) do standing[index] = sprite end
  for _, mob in ipairs(mobs) do
    if mob.storey == storey then table.insert(standing, mob) end
  end
  table.sort(standing, is_behind)
  love.graphics.translate(0, storey.lift)
  draw(storey.flat)
  draw(standing)
  if is_roofed then draw(storey.roofs) end
  love.graphics.translate(0, -storey.lift)
end

-- The map is drawn at its own size and scaled once, so that no seams open between tiles.
local canvas

function love.draw()
  local margin = (isometric and 4 + 1.5 * math.max(highest, -lowest) or 1) * map.tileheight
  local span = (map.width + map.height) / 2
  local width = (isometric and span or map.width) * map.tilewidth + 2 * margin
  local height = (isometric and span or map.height) * map.tileheight + 2 * margin
  canvas = canvas or love.graphics.newCanvas(width, height)
  canvas:renderTo(function()
    love.graphics.clear()
    love.graphics.translate(margin, margin)
    for level = lowest, math.min(shown, highest) do draw_storey(storeys[level], level < shown) end
    love.graphics.origin()
  end)
  local room_x, room_y = love.graphics.getDimensions()
  local scale = math.min(room_x / width, room_y / height)
  love.graphics.draw(canvas, room_x / 2, room_y / 2, 0, scale, scale, width / 2, height / 2)
end

function love.keypressed(key)
  if key == "pageup" then shown = math.min(shown + 1, highest + 1) end
  if key == "pagedown" then shown = math.max(shown - 1, lowest) end
  if key == "escape" then love.event.quit() end
end
