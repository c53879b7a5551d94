function love.conf(game)
  game.window.title = "An undercroft map in LÖVE"
  game.window.width, game.window.height = 1280, 720
  game.window.resizable = true
  game.modules.audio, game.modules.sound = false, false
end
