// Draws a grid JSON export, and walks a mob along its route. See docs/web.md.
"use strict";

const CELLS_A_SECOND = 3;
const GROUND = ["#43754a", "#b39266", "#1c1930"]; // buildable, road, neither
// The bit of each side in `walls` and `doors`, and its ends within the cell.
const SIDES = [[1, 0, 0, 1, 0], [2, 1, 0, 1, 1], [4, 0, 1, 1, 1], [8, 0, 0, 0, 1]];

const heading = document.querySelector("h1");
const canvas = document.querySelector("canvas");
let frame = 0;

function eachCell(table, visit) {
  table?.forEach((row, y) => row.forEach((value, x) => visit(value, x, y)));
}

function disc(pen, x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

// Only `data` is needed. The other tables are drawn where the file has them.
function scenery(map, side) {
  const picture = new OffscreenCanvas(map.data[0].length * side, map.data.length * side);
  const pen = picture.getContext("2d");
  pen.scale(side, side);
  eachCell(map.data, (square, x, y) => {
    pen.fillStyle = GROUND[square];
    pen.fillRect(x + 0.02, y + 0.02, 0.96, 0.96);
  });
  for (const { cell: [x, y] } of map.props ?? []) disc(pen, x, y, 0.28, "#565669");
  for (const [table, colour] of [[map.walls, "#e4dbc0"], [map.doors, "#f47820"]]) {
    pen.beginPath();
    eachCell(table, (bits, x, y) => {
      for (const [bit, x0, y0, x1, y1] of SIDES) {
        if (!(bits & bit)) continue;
        pen.moveTo(x + x0, y + y0);
        pen.lineTo(x + x1, y + y1);
      }
    });
    Object.assign(pen, { strokeStyle: colour, lineWidth: 0.16, lineCap: "square" });
    pen.stroke();
  }
  return picture;
}

// The straight stretches from each waypoint of `mobpath` to the next.
function legs(map) {
  const stops = [];
  eachCell(map.mobpath, (number, x, y) => number && stops.push({ number, x, y }));
  stops.sort((a, b) => a.number - b.number);
  return stops.slice(1).map((to, index) => {
    const from = stops[index];
    return { from, to, length: Math.hypot(to.x - from.x, to.y - from.y) };
  });
}

// Where a mob is after walking `distance` cells.
function along(route, distance) {
  for (const { from, to, length } of route) {
    const share = distance / length;
    if (share <= 1) return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
    distance -= length;
  }
  return route.at(-1).to;
}

function play(map) {
  const side = Math.min(48, Math.ceil(2048 / Math.max(map.data.length, map.data[0].length)));
  const picture = scenery(map, side);
  const route = legs(map);
  const length = route.reduce((sum, leg) => sum + leg.length, 0);
  const pen = canvas.getContext("2d");
  const start = performance.now();
  heading.textContent = map.name || "Untitled";
  [canvas.width, canvas.height] = [picture.width, picture.height];

  function draw() {
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(picture, 0, 0);
    if (route.length === 0) return;
    const { x, y } = along(route, ((performance.now() - start) / 1000 * CELLS_A_SECOND) % length);
    pen.scale(side, side);
    disc(pen, x, y, 0.38, "#fff8e4");
    disc(pen, x, y, 0.3, "#cc3a3c");
    frame = requestAnimationFrame(draw);
  }
  cancelAnimationFrame(frame);
  draw();
}

document.querySelector("input").onchange = ({ target }) =>
  target.files[0]?.text().then(JSON.parse).then(play).catch(() => (heading.textContent = "That is not grid JSON"));

// A page opened from the disk may not read the file beside it, and then waits for one to be chosen.
fetch("map.json").then((reply) => reply.json()).then(play, () => {});
