// The two layers of tiles: the picture, which is fetched, and what the page paints over it.
// Both are canvases that change in place, so that nothing blinks when the fog lifts.
import { GridLayer } from "leaflet";
import { piecesIn } from "./geometry.js";
import { paint } from "./paint.js";
import { toBounds } from "./stage.js";

/** @import { Coords, GridLayerOptions, TileEvent } from "leaflet" */
/** @import { Painting } from "./paint.js" */
/** @import { Box, Plan, Source } from "./types.js" */
/** @typedef {{ canvas: HTMLCanvasElement, box: Box, column: number, row: number, zoom: number, holds?: string, loading?: AbortController }} Tile */

const RETRY_MS = 3_000;
const PAINTED_SIDE = 256;
const density = () => (devicePixelRatio > 1.4 ? 2 : 1);

class CanvasLayer extends GridLayer {
  /** @type {Map<HTMLElement, Tile>} */
  tiles = new Map();

  /** @param {number} side of a canvas, in its own pixels @param {GridLayerOptions} options @param {(tile: Tile) => void} fill */
  constructor(side, options, fill) {
    super({ minZoom: -Infinity, keepBuffer: 1, updateWhenIdle: false, updateWhenZooming: false, ...options });
    this.side = side;
    this.fill = fill;
    this.on("tileunload", (event) => {
      const { tile } = /** @type {TileEvent} */ (event);
      this.tiles.get(tile)?.loading?.abort();
      this.tiles.delete(tile);
      // Safari counts a canvas against its limit until it is emptied.
      tile.width = tile.height = 0;
    });
  }

  /** @param {Coords} coords */
  createTile({ x, y, z }) {
    const canvas = Object.assign(document.createElement("canvas"), { width: this.side, height: this.side });
    const span = this.getTileSize().x / 2 ** z;
    /** @type {Tile} */
    const tile = { canvas, box: [x * span, y * span, (x + 1) * span, (y + 1) * span], column: x, row: y, zoom: z };
    this.tiles.set(canvas, tile);
    this.fill(tile);
    return canvas;
  }

  refresh() {
    this.tiles.forEach(this.fill);
  }
}

/** @param {Plan} plan @param {() => { plan: Plan, source: Source, isMasked: boolean }} current */
export function pictureLayer({ width, height, tile: side, levels }, current) {
  // A dense screen takes its tiles from the next level.
  const finer = density() - 1;
  /** @param {Tile} tile */
  async function fill(tile) {
    const [{ plan, source, isMasked }, { canvas, box, column, row, zoom }] = [current(), tile];
    const holds = isMasked ? piecesIn(plan.lifted, box).join() : "all";
    if (holds === tile.holds) return;
    tile.holds = holds;
    tile.loading?.abort();
    const { signal } = (tile.loading = new AbortController());
    canvas.toggleAttribute("data-loading", true);
    try {
      const picture = holds ? await source.tile(-zoom - finer, column, row, signal) : undefined;
      if (signal.aborted) return;
      const context = canvas.getContext("2d");
      context?.clearRect(0, 0, side, side);
      if (picture) context?.drawImage(picture, 0, 0);
      picture?.close();
      canvas.toggleAttribute("data-loading", false);
    } catch {
      setTimeout(() => signal.aborted || fill(Object.assign(tile, { holds: undefined })), RETRY_MS);
    }
  }
  const zooms = { minNativeZoom: 1 - levels - finer, maxNativeZoom: -finer };
  return new CanvasLayer(side, { ...zooms, tileSize: side / density(), bounds: toBounds([0, 0, width, height]), className: "map-picture", zIndex: 1 }, fill);
}

/** @param {Plan} plan @param {() => Painting} current */
export function paintedLayer({ width, height }, current) {
  const side = PAINTED_SIDE * density();
  /** @param {Tile} tile */
  function fill({ canvas, box, zoom }) {
    const [context, scale] = [canvas.getContext("2d"), side / (box[2] - box[0])];
    if (!context) return;
    context.resetTransform();
    context.clearRect(0, 0, side, side);
    context.setTransform(scale, 0, 0, scale, -box[0] * scale, -box[1] * scale);
    paint(context, current(), box, 2 ** -zoom);
  }
  // The margin is for walls along the map's edge.
  return new CanvasLayer(side, { tileSize: PAINTED_SIDE, bounds: toBounds([-8, -8, width + 8, height + 8]), zIndex: 2 }, fill);
}
