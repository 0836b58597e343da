// The two layers of tiles: the picture, which is fetched, and what the page paints over it.
// Tiles change in place, so that nothing blinks when the fog lifts.
// Neither layer is scaled again at each frame of a pan, which is most of a frame's cost without a graphics card.
import { DomUtil, GridLayer } from "leaflet";
import { piecesIn } from "./geometry.js";
import { paint } from "./paint.js";
import { toBounds } from "./stage.js";

/** @import { Coords, GridLayerOptions, TileEvent } from "leaflet" */
/** @import { Painting } from "./paint.js" */
/** @import { Box, Plan, Source } from "./types.js" */
/** @template E @typedef {{ element: E, box: Box, column: number, row: number, zoom: number, holds?: string, loading?: AbortController }} Tile */

const RETRY_MS = 3_000;
const PAINTED_SIDE = 256;
const density = () => (devicePixelRatio > 1.4 ? 2 : 1);

/** @template {HTMLImageElement | HTMLCanvasElement} E */
class RefillingLayer extends GridLayer {
  /** @type {Map<HTMLElement, Tile<E>>} */
  tiles = new Map();
  /** A pan brings a whole row of new tiles at once. They are filled one a frame, so that no frame is late. @type {Tile<E>[]} */
  #waiting = [];
  #isPanning = false;

  /** @param {GridLayerOptions} options @param {() => E} create @param {(tile: Tile<E>) => void} fill */
  constructor(options, create, fill) {
    super({ minZoom: -Infinity, keepBuffer: 1, updateInterval: 100, updateWhenIdle: false, updateWhenZooming: false, ...options });
    this.create = create;
    this.fill = fill;
    this.on("tileunload", (event) => {
      const { tile } = /** @type {TileEvent} */ (event);
      this.tiles.get(tile)?.loading?.abort();
      this.tiles.delete(tile);
    });
  }

  /** @param {Coords} coords */
  createTile({ x, y, z }) {
    const [element, span] = [this.create(), this.getTileSize().x / 2 ** z];
    /** @type {Tile<E>} */
    const tile = { element, box: [x * span, y * span, (x + 1) * span, (y + 1) * span], column: x, row: y, zoom: z };
    this.tiles.set(element, tile);
    if (!this.#isPanning) this.fill(tile);
    else if (this.#waiting.push(tile) === 1) requestAnimationFrame(() => this.#fillNext());
    return element;
  }

  getEvents() {
    return { ...super.getEvents?.(), dragstart: () => (this.#isPanning = true), dragend: () => (this.#isPanning = false) };
  }

  #fillNext() {
    const tile = this.#waiting.shift();
    if (this.#waiting.length) requestAnimationFrame(() => this.#fillNext());
    if (tile && this.tiles.has(tile.element)) this.fill(tile);
  }

  refresh() {
    this.tiles.forEach(this.fill);
  }
}

/** Shows a file, or nothing. @param {HTMLImageElement} image @param {Blob | undefined} file @param {number} density its pixels for one of the layer's @param {AbortSignal} signal frees the file */
async function load(image, file, density, signal) {
  if (!file) return image.removeAttribute("srcset");
  const url = URL.createObjectURL(file);
  image.srcset = `${url} ${density}x`;
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  await image.decode();
}

/** @param {Plan} plan @param {() => { plan: Plan, source: Source, isMasked: boolean }} current */
export function pictureLayer({ width, height, tile: side, levels }, current) {
  // A dense screen takes its tiles from the next level.
  const finer = density() - 1;
  /** @param {Tile<HTMLImageElement>} tile */
  async function fill(tile) {
    const [{ plan, source, isMasked }, { element, box, column, row, zoom }] = [current(), tile];
    const holds = isMasked ? piecesIn(plan.lifted, box).join() : "all";
    if (holds === tile.holds) return;
    tile.holds = holds;
    tile.loading?.abort();
    const { signal } = (tile.loading = new AbortController());
    element.toggleAttribute("data-loading", true);
    try {
      const file = holds ? await source.tile(-zoom - finer, column, row, signal) : undefined;
      if (!signal.aborted) await load(element, file, 2 ** finer, signal);
      if (!signal.aborted) element.toggleAttribute("data-loading", false);
    } catch {
      setTimeout(() => signal.aborted || fill(Object.assign(tile, { holds: undefined })), RETRY_MS);
    }
  }
  const zooms = { minNativeZoom: 1 - levels - finer, maxNativeZoom: -finer };
  const options = { ...zooms, tileSize: side / density(), bounds: toBounds([0, 0, width, height]), className: "map-picture", zIndex: 1 };
  // Leaflet's 3D transform would make each image a layer of its own. Without it, the browser scales them once, into one.
  return new RefillingLayer(options, () => Object.assign(new Image(), { alt: "" }), fill).on("tileloadstart", ({ tile }) => {
    const { x, y } = DomUtil.getPosition(tile);
    Object.assign(tile.style, { transform: "", left: `${x}px`, top: `${y}px` });
  });
}

/** @param {Plan} plan @param {() => Painting} current */
export function paintedLayer({ width, height }, current) {
  const side = PAINTED_SIDE * density();
  // Each tile is painted here, then handed over. Without a graphics card, Chromium copies every 2D canvas on screen at each frame.
  const create = () => Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = create().getContext("2d");
  /** @param {Tile<HTMLCanvasElement>} tile */
  async function fill({ element, box, zoom }) {
    if (!context) return;
    const scale = side / (box[2] - box[0]);
    context.resetTransform();
    context.clearRect(0, 0, side, side);
    context.setTransform(scale, 0, 0, scale, -box[0] * scale, -box[1] * scale);
    paint(context, current(), box, 2 ** -zoom);
    const bitmap = await createImageBitmap(context.canvas);
    if (layer.tiles.has(element)) element.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
    else bitmap.close();
  }
  // The margin is for walls along the map's edge.
  const options = { tileSize: PAINTED_SIDE, bounds: toBounds([-8, -8, width + 8, height + 8]), zIndex: 2 };
  const layer = new RefillingLayer(options, create, fill);
  layer.on("tileunload", ({ tile }) => {
    // Safari counts a canvas against its limit until it is emptied.
    if (tile instanceof HTMLCanvasElement) tile.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
    tile.width = tile.height = 0;
  });
  // Tiles are painted at the exact zoom. Leaflet has no option for that: it rounds the zoom, then passes it through this method.
  return Object.assign(layer, {
    /** @this {{ _map: import("leaflet").Map }} */
    _clampZoom() {
      return this._map.getZoom();
    },
  });
}
