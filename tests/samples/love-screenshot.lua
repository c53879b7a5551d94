-- Runs the LÖVE example, as example.lua, for one frame, and saves its canvas under the first argument.

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

local canvas
local new_canvas = love.graphics.newCanvas
function love.graphics.newCanvas(...)
  canvas = new_canvas(...)
  return canvas
end

require("example")

function love.run()
  love.load()
  love.update(0.01)
  love.draw()
  local file = assert(io.open(arg[2], "wb"))
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
  return function() return 0 end
end
