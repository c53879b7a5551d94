// Shows a TMJ export in a Phaser scene, isometric or top-down. See docs/engines.md.
//
// A game's logic and physics stay on the plan, where a cell is a square, as Tiled's objects do.
// Only pictures are put on the screen.

const ISOMETRIC = Phaser.Tilemaps.Orientation.ISOMETRIC;
// Each storey has a range of depths. Within it, each diagonal row of cells is 1 deeper.
const STOREY_DEPTH = 10_000;
// A figure is sorted with the next cell from this far outside it, or raised ground there would cover its feet.
const STRIDE = 0.2;

/** The properties of a map, a layer or an object, by name. */
export function properties(owner) {
  const list = Array.isArray(owner.properties) ? owner.properties : [];
  return Object.fromEntries(list.map(({ name, value }) => [name, value]));
}

/** Queues the map at `url` under `key`, and then its tilesets' pictures under their names. */
export function loadLevel(scene, key, url) {
  scene.load.tilemapTiledJSON(key, url);
  scene.load.once(`filecomplete-tilemapJSON-${key}`, () => {
    const beside = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), new URL(url, location)).href;
    for (const set of scene.cache.tilemap.get(key).data.tilesets) {
      const { name, image, tilewidth: frameWidth, tileheight: frameHeight, margin, spacing } = set;
      if (image) scene.load.spritesheet(name, beside(image), { frameWidth, frameHeight, margin, spacing });
      // Phaser makes a tileset of each picture in a collection.
      for (const { image, imagewidth: frameWidth, imageheight: frameHeight } of set.tiles ?? []) {
        if (image) scene.load.spritesheet(image, beside(image), { frameWidth, frameHeight });
      }
    }
  });
}

// Phaser calls a layer in a group "storey 1/ground".
const levelOf = (layer) => Number(layer.name.match(/^storey (-?\d+)\//)?.[1] ?? 0);

export class Level {
  /** By their levels. Each has its `objects`, by the names of their layers. */
  storeys = new Map();
  #animated = new Map();

  constructor(scene, key) {
    const map = (this.map = scene.make.tilemap({ key, insertNull: true }));
    this.scene = scene;
    this.isometric = map.orientation === ISOMETRIC;
    /** The side of a cell on the plan. */
    this.cell = map.tileHeight;
    const stated = scene.cache.tilemap.get(key).data.tilesets;
    for (const set of map.tilesets) {
      map.addTilesetImage(set.name);
      // Phaser subtracts the offset that Tiled adds, and hangs a tile from the top of its cell.
      const { x, y } = stated.find((it) => it.name === set.name)?.tileoffset ?? { x: 0, y: 0 };
      set.tileOffset.set(-x, set.tileHeight - map.tileHeight - y);
    }
    map.layers.forEach((layer, index) => this.#addTiles(layer, index));
    for (const layer of map.objects) this.#addObjects(layer);
    scene.events.on("update", (time) => this.#animate(time));
  }

  /** The point of the screen for one of the plan, on the ground of level 0. */
  project({ x, y }) {
    if (!this.isometric) return { x, y };
    return { x: (((x - y) / this.cell + 1) * this.map.tileWidth) / 2, y: (x + y) / 2 };
  }

  /** The way on the plan that looks like `x`, `y` on the screen. */
  unproject({ x, y }) {
    const across = (x * this.cell) / this.map.tileWidth;
    return this.isometric ? new Phaser.Math.Vector2(y + across, y - across) : new Phaser.Math.Vector2(x, y);
  }

  /** The middle of a cell, on the plan. */
  middle(x, y) {
    return { x: (x + 0.5) * this.cell, y: (y + 0.5) * this.cell };
  }

  /** The properties of the tile `gid`. */
  tile(gid) {
    return this.#tileset(gid).getTileProperties(gid) ?? {};
  }

  /** The id of the first tile whose properties pass `test`. */
  findTile(test) {
    for (const set of this.map.tilesets) {
      const found = Object.entries(set.tileProperties).find(([, tile]) => test(tile));
      if (found) return set.firstgid + Number(found[0]);
    }
  }

  /** A picture of the tile `gid`, whose position is the middle of its cell. */
  addImage(gid, level) {
    const image = this.setTile(this.scene.add.image(0, 0), gid);
    this.#storey(level).pictures.add(image);
    return image;
  }

  setTile(image, gid) {
    if (image.gid === gid) return image;
    const set = this.#tileset(gid);
    this.#animated.delete(image);
    this.#watch(image, gid, (frame) => image.setFrame(frame - set.firstgid, false, false));
    image.setTexture(set.name, gid - set.firstgid).gid = gid;
    return image.setDisplayOrigin(set.tileOffset.x + this.map.tileWidth / 2, set.tileOffset.y + this.map.tileHeight / 2);
  }

  remove(image) {
    this.#animated.delete(image);
    image.destroy();
  }

  /** Stands a figure's `image` on the ground at a point of the plan, sorted against the walls. */
  stand(image, at, level) {
    const storey = this.#storey(level);
    const [x, y] = [at.x / this.cell, at.y / this.cell];
    const lift = storey.lifts.get(`${Math.floor(x)},${Math.floor(y)}`) ?? storey.lift;
    const point = this.project(at);
    const among = (((x + y + 2 * STRIDE) % 2) + 2) / 8;
    storey.pictures.add(image);
    image.setPosition(point.x, point.y + lift);
    return image.setDepth(this.#depth(level, Math.floor(x + STRIDE), Math.floor(y + STRIDE), storey.center + among));
  }

  /** Hides the storeys above `level`, and its roof. */
  showUpTo(level) {
    for (const [own, { pictures, roofs }] of this.storeys) {
      pictures.setVisible(own <= level);
      roofs.setVisible(own < level);
    }
  }

  #tileset(gid) {
    return this.map.tilesets.find((set) => set.containsTileIndex(gid));
  }

  #storey(level) {
    if (!this.storeys.has(level)) {
      const [pictures, roofs] = [this.scene.add.group(), this.scene.add.group()];
      // `orders` has the place of each zone's last layer among all, and `lifts` the offsets of raised cells.
      const center = this.map.layers.length - 1;
      this.storeys.set(level, { pictures, roofs, objects: {}, orders: {}, center, lift: 0, lifts: new Map() });
    }
    return this.storeys.get(level);
  }

  // Cell by cell from the back and, within a cell, in the order of the layers.
  #depth(level, x, y, order) {
    return level * STOREY_DEPTH + (this.isometric ? x + y + 1 : 0) + order / (this.map.layers.length + 1);
  }

  #addTiles(layer, order) {
    const [level, { holds }] = [levelOf(layer), properties(layer)];
    const storey = this.#storey(level);
    if (holds === "ground") storey.lift = layer.y;
    storey.orders[holds] = order;
    storey.center = storey.orders.center ?? storey.center;
    if (!layer.visible) return;
    const tiles = layer.data.flat().filter(Boolean);
    // A figure may pass behind what stands, so each such tile is a picture with a depth of its own.
    const isFlat = !holds || (["ground", "cover"].includes(holds) && layer.y === storey.lift);
    if (this.isometric && !isFlat && holds !== "roof") {
      for (const { index, x, y, flipX } of tiles) {
        const point = this.project(this.middle(x, y));
        const image = this.addImage(index, level).setPosition(point.x + layer.x, point.y + layer.y);
        image.setFlipX(flipX).setAlpha(layer.alpha).setDepth(this.#depth(level, x, y, order));
        if (holds === "raised") storey.lifts.set(`${x},${y}`, layer.y);
      }
      return;
    }
    const shown = this.map.createLayer(order, this.map.tilesets).setCullPadding(3, 6);
    shown.setDepth(holds === "roof" ? (level + 1) * STOREY_DEPTH - 1 : this.#depth(level, -1, 0, order));
    (holds === "roof" ? storey.roofs : storey.pictures).add(shown);
    for (const tile of tiles) this.#watch(tile, tile.index, (frame) => (tile.index = frame));
  }

  // Each object gains its `fields` and, if it shows a tile, its `image`.
  #addObjects(layer) {
    const level = levelOf(layer);
    const storey = this.#storey(level);
    storey.objects[layer.name.split("/").at(-1)] = layer.objects;
    for (const object of layer.objects) {
      // Phaser has added the storey's offset, which is on the screen, to this place on the plan.
      object.y -= storey.lift;
      object.fields = properties(object);
      if (!object.gid || !layer.visible || !object.visible) continue;
      const { tileOffset, tileHeight } = this.#tileset(object.gid);
      const point = this.project(object);
      // Tiled puts the bottom middle of the picture there or, from above, its bottom left.
      const left = point.x - tileOffset.x - (this.isometric ? object.width / 2 : 0);
      const top = point.y + storey.lift + tileHeight - this.map.tileHeight - tileOffset.y - object.height;
      const image = (object.image = this.addImage(object.gid, level));
      image.setDisplaySize(object.width, object.height).setFlip(object.flippedHorizontal, object.flippedVertical);
      image.setPosition(left + image.displayOriginX * image.scaleX, top + image.displayOriginY * image.scaleY);
      const [x, y] = ["x", "y"].map((axis) => object.fields[`undercroft.${axis}`] ?? Math.floor(object[axis] / this.cell));
      const order = storey.orders[object.fields.zone?.toLowerCase()] ?? storey.center;
      image.setDepth(this.#depth(level, x, y, order + 0.125));
    }
  }

  // Phaser reads tiles' animations, but doesn't play them.
  #watch(owner, gid, show) {
    const set = this.#tileset(gid);
    const frames = set.getTileData(gid)?.animation;
    const length = frames?.reduce((sum, frame) => sum + frame.duration, 0);
    if (length) this.#animated.set(owner, { frames, length, first: set.firstgid, show });
  }

  #animate(time) {
    for (const { frames, length, first, show } of this.#animated.values()) {
      let left = time % length;
      show(first + frames.find(({ duration }) => (left -= duration) < 0).tileid);
    }
  }
}
