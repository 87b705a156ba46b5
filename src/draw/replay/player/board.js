// The grid on a canvas, in the same artwork as the pictures.

/** @import { Art } from "./recording.js" */
/** @import { Grid, Painter, View } from "./timeline.js" */
/** @typedef {{ x: number, y: number }} Square */

/** A square's side, in the units that sprites are drawn in. */
const SQUARE = 40;
/** The share of the canvas that the coordinates take. */
const MARGIN = 0.05;
const DIRECTIONS = ["north", "east", "south", "west"];
/** @type {Record<string, Square>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Board {
  #canvas;
  #context;
  #art;
  #sprites;
  #hasCoordinates;
  /** The square that the keyboard has picked. @type {Square | null} */
  selected = null;
  /** Squares that are wrong. @type {Square[]} */
  marked = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Art} art
   */
  constructor(canvas, art, { hasCoordinates = true } = {}) {
    this.#hasCoordinates = hasCoordinates;
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#art = art;
    this.#sprites = new Map(
      art.sprites.map(({ name, shapes }) => [name, shapes.map((shape) => ({ ...shape, path: new Path2D(shape.path) }))]),
    );
  }

  /**
   * @param {MouseEvent} event
   * @param {Grid} grid
   * @returns {Square | null}
   */
  squareAt(event, grid) {
    const { margin, pixels } = this.#layout(grid);
    const density = this.#canvas.width / this.#canvas.clientWidth;
    const [x, y] = [event.offsetX, event.offsetY].map((offset) => Math.floor((offset * density - margin) / pixels));
    return isOnGrid({ x, y }, grid) ? { x, y } : null;
  }

  /**
   * Moves the keyboard's square, if an arrow key leads to one.
   * @param {string} key
   * @param {Grid} grid
   */
  moveSelection(key, grid) {
    const { selected } = this;
    const next = selected ? { x: selected.x + ARROWS[key].x, y: selected.y + ARROWS[key].y } : { x: 0, y: 0 };
    if (isOnGrid(next, grid)) this.selected = next;
  }

  /** @param {View} view */
  draw({ stage: { grid, showsBuckets }, painters }) {
    if (!grid || !this.#canvas.clientWidth) return;
    // Setting the size also clears the canvas.
    this.#canvas.width = this.#canvas.height = Math.round(this.#canvas.clientWidth * devicePixelRatio);
    const { margin, pixels } = this.#layout(grid);
    this.#context.setTransform(pixels / SQUARE, 0, 0, pixels / SQUARE, margin, margin);
    Object.assign(this.#context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });

    const isDetailed = grid.side <= this.#art.maxDetailedSide;
    const buckets = showsBuckets ? [...grid.buckets] : [];
    this.#drawGround(grid, isDetailed);
    for (const [square, color] of grid.paint) this.#fill(squareOf(square, grid), color);
    for (const [square] of buckets) {
      if (isDetailed) this.#stamp("bucket", squareOf(square, grid));
      else this.#fill(squareOf(square, grid), this.#art.bucket);
    }
    if (isDetailed) this.#drawLines(grid);
    if (this.#hasCoordinates) this.#drawCoordinates(grid, (margin / pixels) * SQUARE);
    for (const square of this.marked) this.#stamp("mark", square);
    this.#drawPainters([...painters.values()], grid, isDetailed);
    if (this.selected) this.#stamp("mark", this.selected);
    for (const [square, units] of isDetailed ? buckets : []) this.#badge(units, squareOf(square, grid), 7, this.#art.ink);
  }

  /**
   * Squares are whole pixels where they can be, which leaves no seams.
   * @param {Grid} grid
   */
  #layout(grid) {
    const margin = this.#hasCoordinates ? Math.round(this.#canvas.width * MARGIN) : 0;
    const exact = (this.#canvas.width - margin - 1) / grid.side;
    return { margin, pixels: exact >= 8 && this.#hasCoordinates ? Math.floor(exact) : exact };
  }

  /**
   * @param {Grid} grid
   * @param {boolean} isDetailed
   */
  #drawGround(grid, isDetailed) {
    // Filling everything first hides the seams between the thin rows of a huge grid.
    this.#context.fillStyle = grid.runs[0][1];
    this.#context.fillRect(0, 0, grid.side * SQUARE, grid.side * SQUARE);
    let start = 0;
    for (const [length, ground, sprite] of grid.runs) {
      this.#fill(squareOf(start, grid), ground, length);
      for (let offset = 0; isDetailed && sprite && offset < length; offset++) {
        this.#stamp(sprite, squareOf(start + offset, grid));
      }
      start += length;
    }
  }

  /** @param {Grid} grid */
  #drawLines({ side }) {
    this.#context.fillStyle = `${this.#art.ink}21`;
    for (let at = 0; at <= side * SQUARE; at += SQUARE) {
      this.#context.fillRect(at - 0.5, 0, 1, side * SQUARE);
      this.#context.fillRect(0, at - 0.5, side * SQUARE, 1);
    }
  }

  /**
   * @param {Grid} grid
   * @param {number} margin
   */
  #drawCoordinates({ side }, margin) {
    const step = [1, 2, 5, 10, 20, 50].find((step) => side <= step * 20) ?? 100;
    this.#context.fillStyle = getComputedStyle(this.#canvas).color;
    this.#context.font = `${margin * 0.55}px system-ui, sans-serif`;
    for (let index = 0; index < side; index += step) {
      const along = (index + 0.5) * SQUARE;
      this.#context.fillText(String(index), along, -margin / 2, margin * 0.9);
      this.#context.fillText(String(index), -margin / 2, along, margin * 0.9);
    }
  }

  /**
   * @param {Painter[]} painters
   * @param {Grid} grid
   * @param {boolean} isDetailed
   */
  #drawPainters(painters, grid, isDetailed) {
    const visible = painters.filter((painter) => painter.isVisible && isOnGrid(painter, grid));
    const onTop = new Map(visible.map((painter) => [painter.y * grid.side + painter.x, painter]));
    for (const painter of onTop.values()) {
      const tint = tintOf(painter, this.#art);
      const turns = DIRECTIONS.indexOf(painter.direction);
      this.#stamp("painter", painter, { tint, turns, scale: isDetailed ? 1 : grid.side / 32 });
      if (painters.length > 1 && isDetailed) this.#badge(painter.number, painter, SQUARE - 7, tint);
    }
  }

  /**
   * @param {Square} square
   * @param {string} color
   */
  #fill({ x, y }, color, length = 1) {
    this.#context.fillStyle = color;
    this.#context.fillRect(x * SQUARE, y * SQUARE, length * SQUARE, SQUARE);
  }

  /**
   * @param {string} name
   * @param {Square} square
   */
  #stamp(name, { x, y }, { tint = "", turns = 0, scale = 1 } = {}) {
    const context = this.#context;
    context.save();
    context.translate((x + 0.5) * SQUARE, (y + 0.5) * SQUARE);
    context.rotate((turns * Math.PI) / 2);
    context.scale(scale, scale);
    context.translate(-SQUARE / 2, -SQUARE / 2);
    for (const { path, color, stroke } of this.#sprites.get(name) ?? []) {
      context.fillStyle = context.strokeStyle = color ?? tint;
      context.lineWidth = stroke ?? 1;
      if (stroke) context.stroke(path);
      else context.fill(path);
    }
    context.restore();
  }

  /**
   * A white number on a pill, at a square's east side.
   * @param {number} number
   * @param {Square} square
   * @param {number} down
   * @param {string} color
   */
  #badge(number, { x, y }, down, color) {
    const context = this.#context;
    context.font = "bold 9.5px system-ui, sans-serif";
    const width = Math.min(SQUARE - 2, context.measureText(String(number)).width + 8);
    const [left, middle] = [(x + 1) * SQUARE - 1 - width, y * SQUARE + down];
    context.fillStyle = color;
    context.beginPath();
    context.roundRect(left, middle - 6, width, 12, 6);
    context.fill();
    context.fillStyle = "white";
    context.fillText(String(number), left + width / 2, middle + 0.5, width - 4);
  }
}

/**
 * @param {Painter} painter
 * @param {Art} art
 */
export function tintOf(painter, art) {
  return art.painters[painter.index % art.painters.length];
}

/**
 * @param {Square} square
 * @param {Grid} grid
 */
function isOnGrid({ x, y }, { side }) {
  return x >= 0 && y >= 0 && x < side && y < side;
}

/**
 * @param {number} index
 * @param {Grid} grid
 */
function squareOf(index, { side }) {
  return { x: index % side, y: Math.floor(index / side) };
}
