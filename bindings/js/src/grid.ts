/** Grids of tiles. */

import { cellNumbers, checkOptions, distance, listOf, tileNumber, whole } from "./checks.js";
import { core } from "./core.js";
import type { Answer } from "./exchange.js";
import { PixelMask } from "./mask.js";
import { read, readAll, readAny, sendVector, write } from "./numbers.js";
import {
  Kind,
  readShape,
  type Shape,
  type ShapeLike,
  shapeOf,
  shapeReaders,
  Slot,
  StoredShape,
  writeOptionalShape,
  writeShape,
} from "./shape.js";
import type { Rect } from "./shapes.js";
import type { Cell, Vec2 } from "./values.js";

/** What a tile number stands for. With neither `shape` nor `empty`, it is the whole cell. */
export interface TileOptions {
  /** In the cell's own coordinates, from zero to the cell's size. It may overhang. */
  shape?: ShapeLike;
  empty?: boolean;
  /** Points to the only side from which the tile is solid. */
  oneWay?: Vec2;
  /** A sensor is reported, but never blocks. */
  sensor?: boolean;
  /** The tile is on only those of its body's layers that are among these. The default is all. */
  layers?: number;
}

/** A tile number, or a function of a cell and its old tile that gives one. */
export type TileChoice = number | ((cell: Cell, tile: number) => number);

/** @internal Asks for the new tile of each listed cell, before any is changed. */
export function chooseTiles(listed: Answer, choose: (cell: Cell, tile: number) => number): [Cell, number][] {
  const cells = readAll(listed, (it) => ({ cell: it.cell(), tile: it.number() }));
  return cells.map(({ cell, tile }) => [cell, tileNumber(choose({ ...cell }, tile))]);
}

function newGrid(columns: number, rows: number, cellSize: Vec2, tiles: Uint16Array): Slot {
  const size = sendVector(cellSize, "cellSize");
  return Slot.of(core().newGrid(whole(columns, "columns", 1, 65_536), whole(rows, "rows", 1, 65_536), size, tiles));
}

/**
 * Cells in columns and rows, each with a tile number, and no seams. Tile 0 is empty, and the rest are full until defined.
 * A world keeps a copy of its own: edit that through its body.
 */
export class Grid extends StoredShape {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: Readonly<Vec2>;

  /** An empty grid whose first cell starts at the origin. */
  constructor(columns: number, rows: number, cellSize: Vec2);
  /** @internal */
  constructor(slot: Slot);
  constructor(given: number | Slot, rows?: number, cellSize?: Vec2) {
    super(
      Kind.grid,
      given instanceof Slot ? given : newGrid(given, rows as number, cellSize as Vec2, new Uint16Array()),
    );
    const size = read(core().gridSize(this.slot.index));
    this.columns = size.number();
    this.rows = size.number();
    this.cellSize = size.vector();
  }

  /** A grid of these tile numbers, in rows of equal length. */
  static fromRows(rows: Iterable<Iterable<number>>, cellSize: Vec2): Grid {
    const lists = listOf(rows, "rows").map((row, index) => listOf(row, `rows[${index}]`));
    const columns = lists[0]?.length ?? 0;
    const odd = lists.findIndex((row) => row.length !== columns);
    if (odd >= 0) throw new RangeError(`row ${odd} of \`rows\` is not as long as the first`);
    return new Grid(newGrid(columns, lists.length, cellSize, Uint16Array.from(lists.flat(), tileNumber)));
  }

  /** A grid with a cell for each pixel, for terrain that can be blasted: tile 1 where the pixel is set. */
  static fromPixels(pixels: PixelMask, cellSize: Vec2): Grid {
    return new Grid(Slot.of(core().gridFromPixels(PixelMask.raw(pixels, "pixels"), sendVector(cellSize, "cellSize"))));
  }

  get(cell: Cell): number {
    return core().gridGet(this.slot.index, ...cellNumbers(cell));
  }

  set(cell: Cell, tile: number): void {
    core().gridSet(this.slot.index, ...cellNumbers(cell), tileNumber(tile));
  }

  /** A copy of all the tile numbers, row by row. */
  tiles(): Uint16Array {
    return core().gridTiles(this.slot.index);
  }

  /** Says what a tile number stands for, also in the cells that already have it. */
  define(tile: number, options: TileOptions): void {
    checkOptions(options, ["shape", "empty", "oneWay", "sensor", "layers"]);
    const out = write().flag(options.empty).flag(options.sensor).optionalVector(options.oneWay, "oneWay");
    writeOptionalShape(out.optionalBits(options.layers, "layers"), options.shape);
    core().gridDefine(this.slot.index, tileNumber(tile), out.send());
  }

  /** What a tile number stands for, as `define` takes it. */
  definition(tile: number): TileOptions & { shape?: Shape } {
    const it = read(core().gridDefinition(this.slot.index, tileNumber(tile)));
    return {
      empty: it.flag(),
      sensor: it.flag(),
      oneWay: it.flag() ? it.vector() : undefined,
      layers: it.flag() ? it.number() : undefined,
      shape: it.flag() ? readShape(it) : undefined,
    };
  }

  /** Puts a tile in every cell that a shape overlaps. */
  fill(shape: ShapeLike, tile: TileChoice): void {
    const area = writeShape(write(), shape, "shape").send();
    if (typeof tile !== "function") {
      core().gridFill(this.slot.index, area, tileNumber(tile));
      return;
    }
    for (const [cell, chosen] of chooseTiles(core().gridFill(this.slot.index, area), tile)) this.set(cell, chosen);
  }

  /** The cell that holds a point, or null outside the grid. */
  cellAt(point: Vec2): Cell | null {
    return readAny(core().gridCellAt(this.slot.index, sendVector(point, "point")), (it) => it.cell());
  }

  /** The cell that a hit's `part` is. */
  cellOf(part: number): Cell {
    whole(part, "part", 0, this.columns * this.rows - 1);
    return { column: part % this.columns, row: Math.floor(part / this.columns) };
  }

  /** The smallest rect that holds a cell. */
  cellBounds(cell: Cell): Rect {
    return shapeOf(core().gridCellBounds(this.slot.index, ...cellNumbers(cell))) as Rect;
  }

  /** The normal of the ground within `radius` of a point, smoothed over its steps: what a bounce on pixels needs. */
  slopeNormal(point: Vec2, radius: number): Vec2 | null {
    const normal = core().gridSlopeNormal(this.slot.index, sendVector(point, "point"), distance(radius, "radius"));
    return readAny(normal, (it) => it.vector());
  }
}

shapeReaders[Kind.grid] = (it) => new Grid(new Slot(it.number()));
