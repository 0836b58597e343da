// A map's picture, as tiles that are fetched. They change in place, so that nothing blinks when the fog lifts.
import { DomUtil, GridLayer } from "leaflet";
import { piecesIn } from "./geometry.js";
import { toBounds } from "./stage.js";

/** @import { Coords } from "leaflet" */
/** @import { Plan, Source } from "./types.js" */
/** @typedef {{ image: HTMLImageElement, coords: Coords, holds?: string, loading?: AbortController }} Tile */

const RETRY_MS = 3_000;

/** Shows a file, or nothing. @param {HTMLImageElement} image @param {Blob | undefined} file @param {number} density its pixels for one of the layer's @param {AbortSignal} signal frees the file */
async function load(image, file, density, signal) {
  if (!file) return image.removeAttribute("srcset");
  const url = URL.createObjectURL(file);
  image.srcset = `${url} ${density}x`;
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  await image.decode();
  image.hidden = false;
}

export class Picture extends GridLayer {
  /** @type {Map<HTMLElement, Tile>} */
  #tiles = new Map();
  /** A pan brings a whole row of tiles at once. They are asked for one a frame, so that no frame is late. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #finer;
  #current;

  /** @param {Plan} plan @param {() => { plan: Plan, source: Source, isMasked: boolean }} current */
  constructor({ width, height, tile: side, levels }, current) {
    // A dense screen takes its tiles from the next level.
    const finer = devicePixelRatio > 1.4 ? 1 : 0;
    const zooms = { minZoom: -Infinity, minNativeZoom: 1 - levels - finer, maxNativeZoom: -finer };
    const updates = { keepBuffer: 1, updateInterval: 100, updateWhenIdle: false, updateWhenZooming: false };
    super({ ...zooms, ...updates, tileSize: side / 2 ** finer, bounds: toBounds([0, 0, width, height]), className: "map-picture" });
    this.#finer = finer;
    this.#current = current;
    // Leaflet's 3D transform would make each image a layer of its own, scaled again at each frame. Without it, the browser scales them once, into one.
    this.on("tileloadstart", ({ tile }) => {
      const { x, y } = DomUtil.getPosition(tile);
      Object.assign(tile.style, { transform: "", left: `${x}px`, top: `${y}px` });
    });
    this.on("tileunload", ({ tile }) => {
      this.#tiles.get(tile)?.loading?.abort();
      this.#tiles.delete(tile);
    });
  }

  /** @param {Coords} coords */
  createTile(coords) {
    // It is hidden until it is decoded, so that the page is painted once for it.
    const tile = { image: Object.assign(new Image(), { alt: "", hidden: true }), coords };
    this.#tiles.set(tile.image, tile);
    this.#fill(tile);
    return tile.image;
  }

  /** Fetches again the tiles whose fog has changed. */
  refresh() {
    this.#tiles.forEach((tile) => this.#fill(tile));
  }

  /** @param {Tile} tile */
  async #fill(tile) {
    const [{ plan, source, isMasked }, { image, coords: { x, y, z } }] = [this.#current(), tile];
    const span = this.getTileSize().x / 2 ** z;
    const holds = isMasked ? piecesIn(plan.lifted, [x * span, y * span, (x + 1) * span, (y + 1) * span]).join() : "all";
    if (holds === tile.holds) return;
    tile.holds = holds;
    tile.loading?.abort();
    const { signal } = (tile.loading = new AbortController());
    image.toggleAttribute("data-loading", true);
    try {
      if (holds) await (this.#queue = this.#queue.then(() => (signal.aborted ? 0 : new Promise(requestAnimationFrame))));
      const file = holds && !signal.aborted ? await source.tile(-z - this.#finer, x, y, signal) : undefined;
      if (!signal.aborted) await load(image, file, 2 ** this.#finer, signal);
      if (!signal.aborted) image.toggleAttribute("data-loading", false);
    } catch {
      setTimeout(() => signal.aborted || this.#fill(Object.assign(tile, { holds: undefined })), RETRY_MS);
    }
  }
}
