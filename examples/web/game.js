// A small game on any TMJ export: a hero opens doors and chests and climbs stairs, while mobs
// walk the routes. `?map=NAME.tmj` chooses another file than map.tmj. See docs/engines.md.

import { Level, loadLevel, properties } from "./level.js";

// In cells, and cells a second.
const HERO_WIDTH = 0.45;
const HERO_SPEED = 3.5;
const MOB_SPEED = 1.5;
const STEPS = { North: [0, -1], East: [1, 0], South: [0, 1], West: [-1, 0] };

const MAP = new URLSearchParams(location.search).get("map") ?? "map.tmj";
const title = (text) => (document.querySelector("h1").textContent = text);
const say = (text) => (document.querySelector("p").textContent = text);
const facing = ({ x, y }) => (Math.abs(x) > Math.abs(y) ? (x > 0 ? "East" : "West") : y > 0 ? "South" : "North");

class Dungeon extends Phaser.Scene {
  carried = new Set();

  preload() {
    loadLevel(this, "level", MAP);
  }

  create() {
    if (!this.cache.tilemap.has("level")) {
      title(`There is no ${MAP}`);
      return say("undercroft convert dungeons/crypt-in-the-pines.ron examples/web/map.tmj");
    }
    this.level = new Level(this, "level");
    title(properties(this.level.map).name || MAP);
    say("Walk with the arrow keys, or hold the pointer.");
    this.addHero();
    this.mobs = this.objects("routes").filter((route) => route.fields.path).map((route) => this.addMob(route));
    this.glows = this.objects("lights").filter((light) => light.fields.lit).map((light) => this.addGlow(light));
    // Stairs come first, as their edge may also be a cliff for someone on the floor beyond.
    this.addCollider(this.objects("collision").filter((shape) => shape.type === "stairs"));
    this.addCollider(this.objects("collision").filter((shape) => shape.type !== "stairs"));
    this.keys = this.input.keyboard.createCursorKeys();
    this.level.showUpTo(this.hero.level);
    this.cameras.main.setZoom(this.level.cell > 48 ? 1 : 2).startFollow(this.hero.image, true, 0.15, 0.15);
  }

  /** The objects of the layers called `name` on all storeys. Each is told its level. */
  objects(name) {
    const own = ([level, { objects }]) => (objects[name] ?? []).map((object) => Object.assign(object, { level }));
    return [...this.level.storeys].flatMap(own);
  }

  middleOf({ fields }) {
    return this.level.middle(fields["undercroft.x"], fields["undercroft.y"]);
  }

  /** A figure of this `kind` or, if the tileset lacks that, of any other. */
  addFigure(kind, level) {
    const first = this.level.findTile((it) => it.kind === kind) ?? this.level.findTile((it) => it.Figure);
    const image = first ? this.level.addImage(first, level) : this.add.circle(0, 0, this.level.cell / 4, 0xffc85a);
    const turned = (way) => this.level.findTile((it) => it.kind === this.level.tile(first).kind && it.facing === way);
    const tiles = Object.fromEntries(first ? Object.keys(STEPS).map((way) => [way, turned(way)]) : []);
    return { image, tiles, level };
  }

  showFigure({ image, tiles, level }, at, way, time) {
    const isWalking = way.x !== 0 || way.y !== 0;
    if (isWalking && tiles[facing(way)]) this.level.setTile(image, tiles[facing(way)]);
    this.level.stand(image, at, level).setVisible(level <= this.hero.level);
    if (isWalking && this.level.isometric) image.y -= 2 * Math.abs(Math.sin(time / 90));
  }

  addHero() {
    const { level, physics } = this;
    const all = [...this.objects("markers"), ...this.objects("elements")].filter((it) => it.gid);
    const start = all.find((it) => level.tile(it.gid).Start) ?? all.find((it) => level.tile(it.gid).PartyStart);
    const [x, y] = this.objects("routes")[0]?.fields.path?.split(/[, ]/) ?? [level.map.width >> 1, level.map.height >> 1];
    const at = start ? this.middleOf(start) : level.middle(Number(x), Number(y));
    // A figure that stands at the start is the hero.
    const isThere = (it) => it.level === start?.level && Phaser.Math.Distance.BetweenPoints(this.middleOf(it), at) === 0;
    const figure = all.find((it) => it.image && level.tile(it.gid).Figure && isThere(it));
    if (figure) this.take(figure);
    this.hero = this.addFigure(figure?.type ?? "knight", start?.level ?? 0);
    this.hero.feet = physics.add.existing(this.add.zone(at.x, at.y, HERO_WIDTH * level.cell, HERO_WIDTH * level.cell));
    this.showFigure(this.hero, at, Phaser.Math.Vector2.ZERO, 0);
  }

  // A route's `path` lists the cells where it turns.
  addMob(route) {
    const cells = route.fields.path.split(" ").map((cell) => cell.split(",").map(Number));
    const turns = cells.map(([x, y, level = 0]) => ({ ...this.level.middle(x, y), level }));
    return { ...this.addFigure("goblin", turns[0].level), turns, next: 0, at: new Phaser.Math.Vector2(turns[0]) };
  }

  addGlow(light) {
    const { radius, colour, height, flicker } = light.fields;
    if (!this.textures.exists("glow")) {
      const texture = this.textures.createCanvas("glow", 128, 128);
      const fade = texture.context.createRadialGradient(64, 64, 0, 64, 64, 64);
      [1, 0.45, 0.18, 0.05, 0].forEach((alpha, step) => fade.addColorStop(step / 4, `rgba(255, 255, 255, ${alpha})`));
      texture.context.fillStyle = fade;
      texture.context.fillRect(0, 0, 128, 128);
      texture.refresh().setFilter(Phaser.Textures.FilterMode.LINEAR);
    }
    const glow = this.level.stand(this.add.image(0, 0, "glow"), light, light.level);
    glow.y -= this.level.isometric ? height : 0;
    glow.setDisplaySize(radius * 1.2, radius * 1.2).setTint(parseInt(colour.slice(-6), 16));
    glow.setBlendMode(Phaser.BlendModes.ADD).setAlpha(0.4).depth += 8;
    if (flicker) this.tweens.add({ targets: glow, alpha: 0.3, duration: Phaser.Math.Between(120, 260), yoyo: true, repeat: -1 });
    return glow;
  }

  addCollider(shapes) {
    const zones = shapes.map((shape) => this.add.zone(shape.x, shape.y, shape.width, shape.height).setOrigin(0).setData({ shape }));
    const stops = (_, zone) => this.meet(zone.getData("shape"));
    this.physics.add.collider(this.hero.feet, this.physics.add.staticGroup(zones), null, stops);
  }

  /** Deals with a shape that the hero has walked into, and says whether it is in the way. */
  meet(shape) {
    const { type, name, fields, level } = shape;
    if (level !== this.hero.level) return false;
    const thing = name === type ? null : this.objects("elements").find((it) => it.name === name);
    if (fields.locked && !this.carried.has(thing?.fields.lock)) {
      say(thing?.fields.lock ? `This needs the ${thing.fields.lock} key.` : "It won't open.");
      return true;
    }
    if (thing) this.use(thing);
    if (type === "stairs") return !this.climb(shape);
    return type !== "door";
  }

  use(thing) {
    const { kind, zone, facing, open } = this.level.tile(thing.gid);
    const opened = open || this.level.findTile((it) => it.open && it.kind === kind && it.zone === zone && it.facing === facing);
    if (!open && opened && thing.image) this.level.setTile(thing.image, (thing.gid = opened));
    if (thing.fields.text) say(thing.fields.text);
  }

  /** Takes the hero across the edge of `stairs`, from their side of it, and says whether it did. */
  climb(stairs) {
    const way = new Phaser.Math.Vector2(...STEPS[stairs.fields.direction]);
    const { center, velocity } = this.hero.feet.body;
    const gap = way.dot({ x: stairs.x + stairs.width / 2 - center.x, y: stairs.y + stairs.height / 2 - center.y });
    if (gap < 0 || way.dot(velocity) <= 0) return false;
    const beyond = way.scale(gap + 0.35 * this.level.cell).add(center);
    this.hero.feet.body.reset(beyond.x, beyond.y);
    this.hero.level = stairs.fields.storey;
    this.level.showUpTo(this.hero.level);
    return true;
  }

  take(thing) {
    this.level.remove(thing.image);
    thing.image = null;
  }

  pickUp() {
    for (const thing of this.level.storeys.get(this.hero.level).objects.elements ?? []) {
      if (!thing.image || !(this.level.tile(thing.gid).Key || this.level.tile(thing.gid).Treasure)) continue;
      if (Phaser.Math.Distance.BetweenPoints(this.middleOf(thing), this.hero.feet) > this.level.cell / 2) continue;
      if (thing.fields.key) this.carried.add(thing.fields.key);
      say(`You found the ${thing.fields.key ?? ""} ${thing.type}.`);
      this.take(thing);
    }
  }

  /** The way on the screen that the player asks for. */
  steering() {
    const { left, right, up, down } = this.keys;
    const pointer = this.input.activePointer;
    if (!pointer.isDown) return { x: right.isDown - left.isDown, y: (down.isDown - up.isDown) / (this.level.isometric ? 2 : 1) };
    const way = pointer.positionToCamera(this.cameras.main).subtract(this.hero.image);
    return way.length() > this.level.cell / 4 ? way : Phaser.Math.Vector2.ZERO;
  }

  walk(mob, distance, time) {
    const goal = mob.turns[mob.next];
    const way = new Phaser.Math.Vector2(goal).subtract(mob.at);
    if (way.length() <= distance) {
      mob.next = (mob.next + 1) % mob.turns.length;
      const from = mob.next === 0 ? mob.turns[0] : goal;
      mob.at.copy(from);
      mob.level = from.level;
    } else {
      mob.at.add(way.setLength(distance));
    }
    this.showFigure(mob, mob.at, way, time);
  }

  update(time, milliseconds) {
    if (!this.level) return;
    const { hero, level } = this;
    const velocity = level.unproject(this.steering()).setLength(HERO_SPEED * level.cell);
    hero.feet.body.velocity.copy(velocity);
    this.showFigure(hero, hero.feet, velocity, time);
    this.pickUp();
    for (const mob of this.mobs) this.walk(mob, (MOB_SPEED * level.cell * milliseconds) / 1000, time);
  }
}

export const game = new Phaser.Game({
  // The canvas renderer misplaces the tiles of a tileset that has an offset.
  type: Phaser.WEBGL,
  pixelArt: true,
  backgroundColor: "#100e1c",
  scale: { mode: Phaser.Scale.RESIZE },
  physics: { default: "arcade" },
  audio: { noAudio: true },
  scene: Dungeon,
});
