// The part of a map that is on screen. Leaflet pans and zooms it, and this converts between the map's pixels and the screen's.
import { CRS, DomUtil, Map as LeafletMap, Transformation, latLng, latLngBounds } from "leaflet";

/** @import { Box, Heading, Point } from "./types.js" */

// At zoom 0, a pixel of the picture is a pixel of the screen. Latitude is y, and grows downwards.
const PIXELS = { ...CRS.Simple, transformation: new Transformation(1, 0, 1, 0) };
const MARGIN = 16;
// Under this many of the screen's pixels a cell, the grid would only grey the picture.
const SMALLEST_CELL = 9;

/** @param {Point} point */
const toLatLng = ([x, y]) => latLng(y, x);

/** @param {Box} box */
export const toBounds = ([left, top, right, bottom]) => latLngBounds([top, left], [bottom, right]);

export class Stage {
  element = Object.assign(document.createElement("div"), { className: "map-stage", tabIndex: 0 });
  /** Its top left corner is the map's, and its `--scale` is the length of one of the map's pixels. `--pixel` is one of the screen's, in the map's. */
  pieces = Object.assign(document.createElement("div"), { className: "map-pieces" });
  leaflet = new LeafletMap(this.element, {
    crs: PIXELS,
    center: [0, 0],
    zoom: 0,
    zoomSnap: 0,
    wheelPxPerZoomLevel: 90,
    attributionControl: false,
    zoomControl: false,
    doubleClickZoom: false,
    boxZoom: false,
    keyboard: false,
    tapHold: false,
    trackResize: false,
    zoomAnimation: false,
    fadeAnimation: false,
    bounceAtZoomLimits: false,
  });
  #cell = 1;
  #sizes;

  /** @param {() => void} resized */
  constructor(resized) {
    // Leaflet gives an element that is not in the page yet a position of its own.
    this.element.style.position = "";
    this.element.setAttribute("role", "application");
    this.pieces.setAttribute("aria-hidden", "true");
    this.leaflet.getPane("markerPane")?.append(this.pieces);
    this.leaflet.on("zoom viewreset", () => this.#place());
    this.#sizes = new ResizeObserver(() => this.isVisible && (this.leaflet.invalidateSize({ pan: false }), resized()));
    this.#sizes.observe(this.element);
  }

  get isVisible() {
    return this.element.clientHeight > 0;
  }

  /** The screen's pixels for one of the map's. */
  get scale() {
    return 2 ** this.leaflet.getZoom();
  }

  /** @returns {Point} */
  get centre() {
    const { lng, lat } = this.leaflet.getCenter();
    return [lng, lat];
  }

  /** @param {MouseEvent} event @returns {Point} */
  pointOf(event) {
    const { lng, lat } = this.leaflet.mouseEventToLatLng(event);
    return [lng, lat];
  }

  /** Sets how far one can zoom: from the whole map on a phone, to twice its pixels or a cell that fills a thumb. @param {Heading} heading */
  limitTo({ width, height, grid }) {
    this.#cell = grid.size / 100;
    this.pieces.style.setProperty("--width", String(width));
    this.pieces.style.setProperty("--height", String(height));
    this.pieces.style.setProperty("--knob", `${0.4 * this.#cell}px`);
    Object.assign(this.leaflet.options, { minZoom: Math.min(0, Math.log2(160 / Math.max(width, height))), maxZoom: Math.max(1, Math.log2(160 / this.#cell)) });
    this.#place();
  }

  /** Shows a box. If cells would then be too small to tap, it shows the surroundings of `near` instead. @param {Box} box @param {Point} [near] */
  frame([left, top, right, bottom], near) {
    if (!this.isVisible) return;
    const { x, y } = this.leaflet.invalidateSize({ pan: false }).getSize();
    const fitting = Math.min(Math.max(x - 2 * MARGIN, 1) / (right - left), Math.max(y - 2 * MARGIN, 1) / (bottom - top), 72 / this.#cell);
    const isTooSmall = near && fitting * this.#cell < 28;
    const centre = toLatLng(isTooSmall ? near : [(left + right) / 2, (top + bottom) / 2]);
    this.leaflet.setView(centre, Math.log2(isTooSmall ? 36 / this.#cell : fitting), { animate: false });
  }

  /** Pans just enough to show a point. @param {Point} point */
  reveal(point) {
    if (this.isVisible) this.leaflet.panInside(toLatLng(point), { padding: [48, 48], animate: false });
  }

  /** @param {number} steps */
  zoom(steps) {
    this.leaflet.setZoom(this.leaflet.getZoom() + steps / 2);
  }

  close() {
    this.#sizes.disconnect();
    this.leaflet.remove();
  }

  #place() {
    const cell = this.#cell * this.scale;
    DomUtil.setPosition(this.pieces, this.leaflet.latLngToLayerPoint([0, 0]));
    this.pieces.style.setProperty("--scale", `${this.scale}px`);
    this.pieces.style.setProperty("--cell", `${cell}px`);
    this.pieces.style.setProperty("--pixel", `${1 / this.scale}px`);
    this.pieces.toggleAttribute("data-gridless", cell < SMALLEST_CELL);
    this.pieces.dataset.detail = cell < 24 ? "none" : cell < 34 ? "names" : cell < 80 ? "small" : "all";
  }
}
