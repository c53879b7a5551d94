// Plays the Phaser example on the map.tmj in a folder, which also has that map as grid.json.
// It leaves there shown.png: level 0 and all below it, with no figures of the game's own.
//
//   node phaser.js FOLDER

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { withPage } from "./browser.js";

const folder = process.argv[2];
const example = new URL("../../examples/web/", import.meta.url);
const grid = JSON.parse(await readFile(path.join(folder, "grid.json")));

// The rest of the functions run in the page.
async function start() {
  const { game } = await import("./game.js");
  while (!game.scene.scenes[0]?.keys) await new Promise(requestAnimationFrame);
  // From here on, only `play` moves time.
  game.loop.stop();
  window.scene = game.scene.scenes[0];
  let now = 0;
  window.play = (frames) => {
    for (let frame = 0; frame < frames; frame++) game.headlessStep((now += 1000 / 60), 1000 / 60);
  };
}

// Pushes the hero from each cell towards each side, and lists where that ends otherwise than the tables say.
function wrongSteps(grid) {
  const { hero, level, physics } = scene;
  const links = new Set(grid.links.filter((it) => it.by === "stairs").map((it) => `${it.from} ${it.to.slice(0, 2)}`));
  const [wrong, counts] = [[], { open: 0, stopped: 0 }];
  for (const storey of [{ ...grid, level: 0 }, ...(grid.storeys ?? [])]) {
    const cells = storey.walkable.flatMap((row, y) => row.flatMap((is, x) => (is ? [[x, y]] : [])));
    for (const [x, y] of cells) {
      [[0, -1], [1, 0], [0, 1], [-1, 0]].forEach(([east, south], side) => {
        const from = level.middle(x, y);
        hero.level = storey.level;
        hero.feet.body.reset(from.x, from.y);
        for (let step = 0; step < 8 && hero.level === storey.level; step++) {
          hero.feet.body.setVelocity(east * level.cell * 6, south * level.cell * 6);
          physics.world.singleStep();
        }
        const { center } = hero.feet.body;
        const passed = Math.floor(center.x / level.cell) !== x || Math.floor(center.y / level.cell) !== y;
        const isStairs = links.has(`${x},${y},${storey.level} ${x + east},${y + south}`);
        const isOpen = isStairs || ((storey.exits[y][x] >> side) & 1) === 1;
        counts[isOpen ? "open" : "stopped"]++;
        if (passed !== isOpen || isStairs !== (hero.level !== storey.level)) wrong.push([x, y, storey.level, side]);
      });
    }
  }
  return { wrong, counts };
}

// For each wall on a cell's edge, whether a hero in that cell is drawn on the proper side of it.
function wallOrders() {
  const { hero, level } = scene;
  const pictures = level.storeys.get(0).pictures.getChildren();
  return pictures.filter((it) => it.gid && it !== hero.image && level.tile(it.gid).BlocksWalking).flatMap((wall) => {
    const { zone } = level.tile(wall.gid);
    const plan = level.unproject({ x: wall.x - level.map.tileWidth / 2, y: wall.y });
    const isOnFlatGround = [plan.x, plan.y].every((it) => Math.abs((it / level.cell) % 1) === 0.5);
    if (zone === "Center" || zone === "Bottom" || !isOnFlatGround) return [];
    return [level.stand(hero.image, plan, 0).depth > wall.depth === ["North", "West"].includes(zone)];
  });
}

function motion() {
  const frames = () => scene.children.list.map((it) => it.frame?.name ?? it.layer?.data.flat().map((tile) => tile?.index));
  const still = scene.mobs.splice(0);
  const before = JSON.stringify(frames());
  let animates = false;
  for (let step = 0; step < 8; step++) animates ||= (play(7), JSON.stringify(frames()) !== before);
  scene.mobs.push(...still);
  const starts = scene.mobs.map((mob) => mob.at.clone());
  const visited = scene.mobs.map(() => []);
  for (let step = 0; step < 30; step++) {
    play(10);
    scene.mobs.forEach(({ at }, nth) => visited[nth].push([at.x, at.y].map((it) => Math.floor(it / scene.level.cell))));
  }
  return { animates, visited, moved: scene.mobs.every((mob, nth) => !mob.at.equals(starts[nth])) };
}

// Draws the map as it was loaded, where Tiled would.
async function picture() {
  const { Level } = await import("./level.js");
  const { game } = scene;
  let level;
  game.scene.stop(scene);
  const bare = game.scene.add("bare", { create() { level = new Level(this, "level"); } }, true);
  const { width, height, tileWidth, tileHeight } = level.map;
  const [across, down] = level.isometric ? [(width + height) / 2, (width + height) / 2] : [width, height];
  level.showUpTo(0);
  game.scale.scaleMode = Phaser.Scale.NONE;
  game.scale.resize(across * tileWidth, down * tileHeight);
  bare.cameras.main.setSize(game.scale.width, game.scale.height);
  bare.cameras.main.setScroll(level.isometric ? ((1 - height) * tileWidth) / 2 : 0, 0);
  game.step(0, 0);
  return game.canvas.toDataURL().split(",")[1];
}

await withPage([folder, fileURLToPath(example)], async (page, { url, problems }) => {
  page.on("console", (message) => {
    if (message.type() === "warning" && message.location().url.includes("phaser")) problems.push(message.text());
  });
  await page.goto(url);
  await page.evaluate(start);
  assert.equal(await page.textContent("h1"), grid.name);

  const feet = () => page.evaluate(() => (play(6), [scene.hero.feet.x, scene.hero.feet.y].join()));
  const places = new Set([await feet()]);
  for (const key of ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"]) {
    await page.keyboard.down(key);
    places.add(await feet());
    await page.keyboard.up(key);
  }
  assert.ok(places.size > 2, "the keys don't move the hero");

  const { animates, visited, moved } = await page.evaluate(motion);
  const routes = grid.routes.filter((it) => it.cells).map((it) => it.cells.map(([x, y]) => `${x},${y}`));
  assert.ok(animates && moved && visited.length === routes.length, "something stands still");
  for (const cells of visited) assert.ok(routes.some((route) => cells.every((it) => route.includes(`${it}`))), `${cells}`);

  if (await page.evaluate(() => scene.level.isometric)) {
    const orders = await page.evaluate(wallOrders);
    assert.ok(orders.length > 0 && !orders.includes(false), "the hero is on the wrong side of a wall");
  }

  await page.evaluate(() => scene.carried.clear());
  const { wrong, counts } = await page.evaluate(wrongSteps, grid);
  assert.deepEqual(wrong, []);
  assert.ok(counts.open > 0 && counts.stopped > 0);
  await writeFile(path.join(folder, "shown.png"), await page.evaluate(picture), "base64");
});
